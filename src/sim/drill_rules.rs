//! Watches a drill: counts touches and passes, and says which of its conditions hold.

use smallvec::SmallVec;

use crate::{
    laws::Fact,
    pitch::{
        Call, Figure, Happening, Layout, MatchEvent, PLAYERS, PlayerId, Purpose, RestartKind, Side,
        Tick, Touch, TouchKind, Vec2, Vec3,
    },
    scenario::drill::{Drill, When},
};

/// Two opponents further apart than this are not split by a pass between them.
const SPLIT_GAP_M: f32 = 6.0;
const ALONG_THE_GROUND_M: f32 = 1.0;
/// A pass goes backward if this share of its speed does.
const BACKWARD: f32 = 0.3;

/// What a condition counts from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Since {
    /// The passes in a row that had already been made.
    passes: u8,
    /// Where the ball was along the pitch.
    x: f32,
}

/// Something that happened in this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Sign {
    Kicked,
    Controls(PlayerId, Vec2),
    Split(Side),
    BackPass(Side),
    Goal(Side),
    Gate(Side),
    Saved(Side),
    Wins(Side),
    Offside(Side),
    Awarded(Side),
}

/// What he sees of one tick.
pub(super) struct Seen<'a> {
    pub now: Tick,
    pub figures: &'a [&'a Figure; PLAYERS],
    /// The ball's place as the tick began, and its place and velocity now.
    pub ball: [Vec3; 3],
    pub events: &'a [MatchEvent],
}

#[derive(Clone, Debug)]
pub(super) struct DrillRules {
    pub possession: Side,
    /// When it got the ball.
    pub began: Since,
    /// Those that the team in possession has completed in a row.
    pub passes: u8,
    /// The strike that is on its way, and whether it has gone between two opponents.
    strike: Option<(PlayerId, Purpose, bool)>,
    /// Who touched it last, and how often in a row.
    touches: Option<(PlayerId, u8)>,
    signs: SmallVec<[Sign; 4]>,
}

fn crosses([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let apart = |from: Vec2, to: Vec2, p: Vec2, q: Vec2| {
        (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) < 0.0
    };
    apart(a, b, c, d) && apart(c, d, a, b)
}

impl DrillRules {
    pub(super) fn new(possession: Side, ball: Vec3) -> Self {
        Self {
            possession,
            began: Since { passes: 0, x: ball.x },
            passes: 0,
            strike: None,
            touches: None,
            signs: SmallVec::new(),
        }
    }

    /// What the referee must rule on beyond the Laws: a mini goal, or a touch too many.
    pub(super) fn fact(
        &mut self,
        touch: Option<Touch>,
        [from, to]: [Vec3; 2],
        (drill, layout): (&Drill, &Layout),
    ) -> Option<Fact> {
        if let Some(Touch { by, kind, .. }) = touch {
            let before = self.touches.filter(|&(last, _)| last == by).map_or(0, |(_, count)| count);
            let counts =
                !matches!(kind, TouchKind::Deflection | TouchKind::Parry | TouchKind::Catch);
            let count = before.saturating_add(counts.into());
            self.touches = Some((by, count));
            if drill.rules.touches.is_some_and(|most| count > most) && !by.is_keeper() {
                return Some(Fact::Overplayed(by));
            }
        }
        let goal = layout.mini_goals.iter().find(|it| !it.is_gate && it.is_crossed(from, to));
        goal.map(|goal| Fact::Scored(goal.attacked_by))
    }

    pub(super) fn watch(&mut self, seen: &Seen, layout: &Layout) {
        self.signs.clear();
        for event in seen.events {
            match event.what {
                Happening::Touch { touch, .. } => self.see_touch(touch, seen),
                Happening::Goal { side, .. } => self.signs.push(Sign::Goal(side)),
                Happening::Offside { by, .. } => self.signs.push(Sign::Offside(by.side())),
                Happening::Awarded { kind, side } => {
                    *self = Self {
                        signs: std::mem::take(&mut self.signs),
                        ..Self::new(side, event.at)
                    };
                    self.signs
                        .extend((kind != RestartKind::KickOff).then_some(Sign::Awarded(side)));
                }
                _ => {}
            }
        }
        let [from, to, _] = seen.ball;
        let gates = layout.mini_goals.iter().filter(|it| it.is_gate && it.is_crossed(from, to));
        let last = self.touches.map_or(self.possession, |(last, _)| last.side());
        self.signs.extend(gates.filter(|it| it.attacked_by == last).map(|_| Sign::Gate(last)));
        if let Some((by, Purpose::Pass, splits @ false)) = &mut self.strike
            && to.z < ALONG_THE_GROUND_M
        {
            let outfield = by.side().opponents().players().filter(|player| !player.is_keeper());
            let places =
                outfield.map(|player| seen.figures[player.index()]).filter(|it| it.playing);
            let places: SmallVec<[Vec2; 10]> = places.map(|figure| figure.position).collect();
            let path = [from.truncate(), to.truncate()];
            *splits = places.iter().enumerate().any(|(index, &a)| {
                places[..index]
                    .iter()
                    .any(|&b| a.distance(b) <= SPLIT_GAP_M && crosses(path, [a, b]))
            });
        }
    }

    fn see_touch(&mut self, Touch { by, kind, .. }: Touch, seen: &Seen) {
        let (side, [_, at, velocity]) = (by.side(), seen.ball);
        match self.strike {
            Some((shooter, Purpose::Shot, _)) if by.is_keeper() && side != shooter.side() => {
                self.signs.push(Sign::Saved(shooter.side()));
            }
            Some((passer, Purpose::Pass, splits)) if passer.side() == side && passer != by => {
                if !kind.gives_possession() {
                    // He may yet bring it under control.
                    return;
                }
                self.passes = self.passes.saturating_add(1);
                self.signs.extend(splits.then_some(Sign::Split(side)));
            }
            _ => {}
        }
        self.strike = None;
        if !kind.gives_possession() {
            return;
        }
        if std::mem::replace(&mut self.possession, side) != side {
            (self.passes, self.began) = (0, Since { passes: 0, x: at.x });
            self.signs.push(Sign::Wins(side));
        }
        self.signs.push(Sign::Controls(by, at.truncate()));
        if let TouchKind::Strike(purpose) = kind {
            self.strike = Some((by, purpose, false));
            self.signs.push(Sign::Kicked);
            let goes_back = velocity.x * side.forward() < -BACKWARD * velocity.length();
            self.signs
                .extend((purpose == Purpose::Pass && goes_back).then_some(Sign::BackPass(side)));
        }
    }

    /// This tick, to count from.
    pub(super) fn now(&self, seen: &Seen) -> Since {
        Since { passes: self.passes, x: seen.ball[1].x }
    }

    pub(super) fn last_toucher(&self) -> Option<PlayerId> {
        self.touches.map(|(last, _)| last)
    }

    pub(super) fn holds(&self, when: &When, drill: &Drill, seen: &Seen) -> bool {
        self.holds_since(self.began, when, (drill, seen))
    }

    pub(super) fn holds_since(
        &self,
        since: Since,
        when: &When,
        (drill, seen): (&Drill, &Seen),
    ) -> bool {
        let saw = |sign: Sign| self.signs.contains(&sign);
        let inside =
            |name: &str, at: Vec2| drill.zone(name).is_some_and(|it| it.area().contains(at));
        let places = |who| Side::BOTH.into_iter().filter_map(move |side| drill.place_of(who, side));
        let mut touches = self.signs.iter().filter_map(|sign| match *sign {
            Sign::Controls(by, at) => Some((by, at)),
            _ => None,
        });
        match *when {
            When::After(seconds) => seen.now >= Tick::from_seconds(seconds),
            When::Calls(who) => {
                places(who).any(|it| seen.figures[it.index()].call == Some(Call::ForBall))
            }
            When::Kicked => saw(Sign::Kicked),
            When::Gets(who) => touches.any(|(by, _)| places(who).any(|place| place == by)),
            When::Passes(side, count) => {
                self.possession == side && self.passes.saturating_sub(since.passes) >= count
            }
            When::FarEnd(side) => {
                // From the middle, the far end is the one that the team attacks.
                let far = if since.x.abs() < 1.0 { side.forward() } else { -since.x.signum() };
                touches.any(|(by, at)| {
                    by.side() == side && at.x * far > When::AN_END * drill.pitch.x / 2.0
                })
            }
            When::Split(side) => saw(Sign::Split(side)),
            When::BackPass(side) => saw(Sign::BackPass(side)),
            When::Goal(side) => saw(Sign::Goal(side)),
            When::Gate(side) => saw(Sign::Gate(side)),
            When::OnTarget(side) => saw(Sign::Goal(side)) || saw(Sign::Saved(side)),
            When::Wins(side) => saw(Sign::Wins(side)),
            When::HasBallIn(side, ref zone) => {
                touches.any(|(by, at)| by.side() == side && inside(zone, at))
            }
            When::BallIn(ref zone) => inside(zone, seen.ball[1].truncate()),
            When::Enters(who, ref zone) => places(who)
                .map(|place| seen.figures[place.index()])
                .any(|figure| figure.playing && inside(zone, figure.position)),
            When::Offside(side) => saw(Sign::Offside(side)),
            When::Awarded(side) => saw(Sign::Awarded(side)),
        }
    }
}
