//! A player's place now: what the cases of places give, moved by his coach's orders, his own
//! drift, his team-mates and the opponents, all as he believes them to be.

use bevy::math::{FloatExt, Vec4Swizzles};

use super::{
    Beliefs, Briefing,
    decision::PlaceSource,
    movement::Positioning,
    places::{LineAndSide, Phase},
    whims::Whim,
};
use crate::pitch::{Field, PlayerId, RestartKind, Vec2, geometry::GOAL};

/// The deviations from the last man of a formation to the first, and from wing to wing.
const FORMATION_SPAN: f32 = 3.0;
/// A player this many deviations from the middle is half of the back or the front line.
const IN_A_LINE: f32 = 0.7;
/// And one this many to a side is a wide man.
const WIDE: f32 = 1.0;
/// How far goal-side of the men near him, and of the ball, a defender wants to be.
const GOAL_SIDE_M: f32 = 2.0;

/// The opponents' outfield players, as he last saw them.
struct TheirTeam {
    count: f32,
    middle: Vec2,
    /// Their standard deviation across the pitch.
    spread: f32,
    /// The x of the one who is nearest to his goal line.
    front: f32,
}

/// Where a player lines up for a kick-off, attacking toward +x.
pub(crate) fn kick_off_place(player: PlayerId, briefing: &Briefing, field: &Field) -> Vec2 {
    if player.is_keeper() {
        return (-GOAL + Vec2::X * 6.0) * field.stretch();
    }
    let place = Vec2::from(briefing.position(player).defence);
    let spot = Vec2::new(-27.0 + 25.5 * place.x, 23.0 * place.y);
    (spot * field.stretch()).clamp_length_min(field.ten_yards() + 1.0)
}

/// From 0 to 1, how much a player so many deviations toward an end belongs to the line there.
fn in_the_line(deviations: f32) -> f32 {
    (0.5 + 2.0 * (deviations - IN_A_LINE)).clamp(0.0, 1.0)
}

impl Beliefs {
    /// Where the team wants him now.
    pub(crate) fn place(&self, briefing: &Briefing) -> Vec2 {
        self.place.unwrap_or_else(|| self.work_out_place(briefing))
    }

    pub(super) fn phase(&self) -> Phase {
        if self.is_attacking() { Phase::Attack } else { Phase::Defence }
    }

    /// Shares out the formation among those who are on the pitch.
    pub(super) fn note_formation(&mut self, briefing: &Briefing) {
        let mates = || self.me.side().players();
        self.formation = [Phase::Attack, Phase::Defence].map(|phase| {
            let usual = |player| briefing.position(player).place(phase);
            let outfield = mates().filter(|&mate| !mate.is_keeper() && self.is_playing(mate));
            let team = Vec::from_iter(outfield.map(usual));
            std::array::from_fn(|place| match PlayerId::new(self.me.side(), place) {
                keeper if keeper.is_keeper() => LineAndSide::KEEPER,
                mate => LineAndSide::among(usual(mate), team.iter().copied()),
            })
        });
    }

    /// What the cases of places are asked, for one of his team.
    fn situation_of(&self, mate: PlayerId, briefing: &Briefing) -> (Phase, Vec2, LineAndSide) {
        let phase = self.phase();
        let ball = match self.restart {
            Some(_) => self.rest_around(briefing).unwrap_or(self.ball_spot()),
            None => self.ball_in(briefing.movement.of(phase).anticipation_s).truncate(),
        };
        (phase, ball / self.field.stretch(), self.formation[phase as usize][mate.place()])
    }

    /// From 0 to 1, how much he belongs to the back line. The keeper does wholly.
    pub(super) fn share_in_the_back_line(&self) -> f32 {
        self.formation[self.phase() as usize][self.me.place()]
            .0
            .map_or(1.0, |part| in_the_line(-part.x))
    }

    fn lines_up(&self) -> bool {
        self.restart.is_some_and(|restart| restart.kind == RestartKind::KickOff)
    }

    /// `None` if he was put there by a coach or for a kick-off.
    pub(super) fn place_and_source(&self, briefing: &Briefing) -> Option<(PlaceSource, Vec2)> {
        if let Some((casting, [at, _])) = self.casting.zip(self.spots_of(self.me, briefing)) {
            return Some((PlaceSource::Routine(casting.routine), at));
        }
        (self.post.anchor.is_none() && !self.lines_up()).then(|| {
            (PlaceSource::Case(self.situation_of(self.me, briefing)), self.place(briefing))
        })
    }

    /// Where the cases alone would have a team-mate.
    pub(super) fn usual_place_of(&self, mate: PlayerId, briefing: &Briefing) -> Vec2 {
        briefing.places.blend(self.situation_of(mate, briefing)).0 * self.field.stretch()
    }

    pub(super) fn work_out_place(&self, briefing: &Briefing) -> Vec2 {
        let (side, field) = (self.me.side(), &self.field);
        let onside = self.onside_limit(briefing.skills.gaps.onside_m);
        match &self.post.anchor {
            None if self.lines_up() => kick_off_place(self.me, briefing, field),
            None => self.place_by_the_cases(onside, briefing),
            Some(_) if self.me.is_keeper() => -field.goal() + Vec2::X * 2.0,
            Some(anchor) => {
                let ball = self.situation_of(self.me, briefing).1 * field.stretch();
                let place = side.turn(anchor.place_for(side.turn(ball), field));
                field.within_lines(place.with_x(place.x.min(onside)), 0.2)
            }
        }
    }

    fn place_by_the_cases(&self, onside: f32, briefing: &Briefing) -> Vec2 {
        let (phase, ball, part) = self.situation_of(self.me, briefing);
        let (config, drifting) = (briefing.movement.of(phase), &briefing.movement.drifting);
        // A real team's own departures from its places are in its stance.
        let (stance, kept) = briefing.stance.map_or((Vec2::ZERO, 0.0), |stance| {
            (stance.offset(self.me, self.now), stance.share(self.now))
        });
        let whim = |whim, seconds| self.whims.wander(whim, self.now, seconds) * (1.0 - kept);
        let (own, stretch) = (whim(Whim::Drift, drifting.own_s), self.field.stretch());
        let Some(part) = part.0 else {
            let keeper = &briefing.movement.keeper;
            let (usual, scatter) = briefing.places.blend((phase, ball, part));
            let moved = Vec2::X
                * (config.keeper_upfield_m + 0.3 * self.ordered(ball, Vec2::ZERO, briefing).x);
            let place = (usual + moved + own.xy() * scatter * keeper.drift) * stretch;
            return self.field.within_lines(place + stance, 0.5);
        };
        let (team, theirs) = (whim(Whim::TeamShape, drifting.team_s), self.their_team(briefing));
        let answered = ball * Vec2::new(config.with_the_ball_along, config.with_the_ball_across);
        let (their_middle, their_spread) = briefing.places.block(phase.other(), -answered);
        // At a restart the takers set the shape, or the two teams would only follow each other.
        let follows =
            f32::from(theirs.count > 0.0 && !(self.restart.is_some() && self.is_attacking()));
        let wider = (theirs.spread / stretch.y / their_spread.max(1.0) - 1.0).clamp(-0.5, 0.5);
        let size = Vec2::new(config.length, config.width + follows * config.follow_width * wider)
            + team.zw() * Vec2::new(config.stretch_along, config.stretch_across);
        let (usual, scatter) =
            briefing.places.blend((phase, answered, LineAndSide(Some(part * size))));
        let together = team.xy() * Vec2::new(config.shift_along_m, config.shift_across_m)
            + self.ordered(ball, part, briefing)
            + Vec2::X * config.upfield_m
            + (theirs.middle / stretch + their_middle) * config.follow_block * follows;
        let drift = own.xy() * Vec2::new(config.drift_along, config.drift_across) * scatter
            + whim(Whim::Dart, drifting.dart_s).xy() * config.dart_m;
        let mut place = (usual + together + drift) * stretch + self.spacing(ball, config, briefing);
        place += self.toward_opponents(place, config, briefing);
        place.x = match in_the_line(-part.x) > 0.0 {
            true => {
                let last_man = LineAndSide(Some(Vec2::new(part.x * size.x, 0.0)));
                let line = briefing.places.blend((phase, answered, last_man)).0.x + together.x;
                self.in_the_back_line((place.x, line * stretch.x), part, &theirs, config)
                    + self.out_of_line(part, briefing) * config.dressing
            }
            false => self.on_their_line(place.x, part, config),
        };
        place += stance;
        let stray = if self.restart.is_some() { 0.0 } else { drifting.stray_offside_m };
        let furthest = onside + own.z * stray + self.line_coming(briefing);
        self.field.within_lines(place.with_x(place.x.min(furthest)), 1.0)
    }

    /// He reads a line that steps out, or he would be left offside.
    fn line_coming(&self, briefing: &Briefing) -> f32 {
        let coming = self.line_mps.min(0.0) * briefing.movement.drifting.reading_s;
        coming.max(-self.offside_line)
    }

    /// What the coach's line, length and width, and the team's strategy, move him by.
    fn ordered(&self, ball: Vec2, part: Vec2, briefing: &Briefing) -> Vec2 {
        let (tactics, part) = (&briefing.tactics, part / FORMATION_SPAN);
        let along =
            if self.is_attacking() { tactics.stretch_m.0 * part.x } else { tactics.line_m.0 };
        // No order moves a team that is pinned in front of its own goal.
        let freedom = ((ball.x + 45.0) / 40.0).clamp(0.0, 1.0);
        Vec2::new((self.orders.push_m + along) * freedom, tactics.width_m.0 * part.y)
    }

    fn their_team(&self, briefing: &Briefing) -> TheirTeam {
        let (mut sum, mut squares, mut count) = (Vec2::ZERO, 0.0, 0.0);
        let mut front = self.field.half_length;
        for opponent in
            self.me.side().opponents().players().skip(1).filter(|&it| self.is_playing(it))
        {
            let place = self.place_of(opponent, &briefing.mind.senses);
            (sum, squares, count) = (sum + place, squares + place.y * place.y, count + 1.0);
            front = if place.x < front { place.x } else { front };
        }
        let middle = sum / f32::max(count, 1.0);
        let spread = (squares / f32::max(count, 1.0) - middle.y * middle.y).max(0.0).sqrt();
        TheirTeam { count, middle, spread, front }
    }

    /// The push of the team-mates who are near him.
    fn spacing(&self, ball: Vec2, config: &Positioning, briefing: &Briefing) -> Vec2 {
        let range = config.spacing_range_m
            * self.field.scale
            * (1.0 + config.spacing_upfield * ball.x / GOAL.x);
        let pushes = self.me.side().players().skip(1).map(|mate| {
            let away = self.own.position - self.place_of(mate, &briefing.mind.senses);
            let counts = self.people[mate.index()].known & (mate != self.me);
            let gap = away.length().max(0.1);
            away * (f32::from(counts) * (1.0 / gap - 1.0 / range).max(0.0))
        });
        pushes.sum::<Vec2>() * config.spacing_m * self.field.scale
    }

    /// His share of the way to be goal-side of the opponents who are near his place.
    fn toward_opponents(&self, place: Vec2, config: &Positioning, briefing: &Briefing) -> Vec2 {
        let (mut pull, mut weights) = (Vec2::ZERO, 0.1);
        for opponent in self.me.side().opponents().players().skip(1) {
            let way = self.place_of(opponent, &briefing.mind.senses) - place;
            let nearness = (1.0 - way.length_squared() / config.opponents_range_m.powi(2)).max(0.0);
            let weight = nearness * nearness * f32::from(self.people[opponent.index()].known);
            (pull, weights) = (pull + (way - Vec2::X * GOAL_SIDE_M) * weight, weights + weight);
        }
        pull / weights * config.toward_opponents
    }

    fn on_their_line(&self, x: f32, part: Vec2, config: &Positioning) -> f32 {
        let hangs = self.offside_applies && self.restart.is_none();
        let share = f32::from(hangs) * in_the_line(part.x + 0.3) * config.hang_on_the_line;
        x.lerp(self.offside_line.min(x + 4.0 * GOAL_SIDE_M), share)
    }

    /// How far the middle of his back line is in front of him. A wide man minds only being behind it.
    fn out_of_line(&self, part: Vec2, briefing: &Briefing) -> f32 {
        let (mut sum, mut count) = (0.0, 0.01);
        for (mate, his) in self.me.side().players().zip(self.formation[self.phase() as usize]) {
            let his = his.0.unwrap_or_default();
            if his.x < -IN_A_LINE && his.y.abs() < WIDE && mate != self.me && self.is_playing(mate)
            {
                let gap = self.place_of(mate, &briefing.mind.senses).x - self.own.position.x;
                (sum, count) = (sum + gap, count + 1.0);
            }
        }
        let least = if part.y.abs() < WIDE { -3.0 * GOAL_SIDE_M } else { 0.0 };
        (sum / count).clamp(least, 3.0 * GOAL_SIDE_M) * in_the_line(-part.x)
    }

    /// He keeps level with `line`, which goes with their front man and stays behind the ball.
    /// A wide man may be in front of it.
    fn in_the_back_line(
        &self,
        (x, line): (f32, f32),
        part: Vec2,
        theirs: &TheirTeam,
        config: &Positioning,
    ) -> f32 {
        let behind_him = theirs.front - 0.5 * GOAL_SIDE_M;
        let step = (behind_him - line).clamp(-3.0 * GOAL_SIDE_M, 2.0 * GOAL_SIDE_M);
        let mut line = line + step * config.with_their_front_man;
        // Nobody is offside in his own half, so there the line cannot leave a man behind it.
        line = line.min(behind_him.clamp(-GOAL_SIDE_M, config.beyond_halfway_m));
        if !self.is_attacking() {
            let six_yards = self.field.goal_area().x - self.field.half_length;
            line = line.min((self.ball_spot().x - GOAL_SIDE_M).max(six_yards));
        }
        let is_free = part.y.abs() >= WIDE && x > line;
        x.lerp(line, in_the_line(-part.x) * if is_free { config.level_wide } else { config.level })
    }
}
