//! The referee's opinions, formed from the physics. The thresholds are in `config/referee.ron`.

mod ball_path;
mod chance;
mod touch;

use serde::Deserialize;
use smallvec::SmallVec;

use self::ball_path::Heading;
use super::{Fact, Referee, Sight, config::Judgement, facts::Arm};
use crate::{
    body::{Aerodynamics, Challenge, Contact},
    pitch::{
        BallState, Foul, FoulKind, Part, PlayerId, Purpose, Severity, Side, Threat, Touch,
        TouchKind, Vec2, geometry::nearest_along,
    },
};

/// Opinions that an instructor has fixed for a staged incident.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Overrule {
    pub severity: Option<Severity>,
    pub stops: Option<Threat>,
    pub advantage: Option<bool>,
    /// Whether a defender's failed touch is a deliberate play, and so ends an offside.
    pub controlled: Option<bool>,
    /// How a ball that comes off an arm got there.
    pub arm: Option<Arm>,
}

/// What the ball and the bodies did in one tick.
pub(crate) struct Observed<'a> {
    /// The ball as the tick began.
    pub before: BallState,
    /// The time since it was last touched.
    pub loose_s: f32,
    /// What it or a player met.
    pub contact: Option<Contact>,
    /// Where a player who struck it meant it to go, which the way he shaped up gives away.
    pub aim: Option<Vec2>,
    pub air: &'a Aerodynamics,
}

struct Judge<'a> {
    referee: &'a Referee,
    sight: &'a Sight<'a>,
    observed: &'a Observed<'a>,
    limits: &'a Judgement,
    overrule: &'a Overrule,
}

/// The facts of one tick.
pub(crate) fn judge(
    referee: &Referee,
    sight: &Sight,
    observed: &Observed,
    overrule: &Overrule,
) -> SmallVec<[Fact; 4]> {
    let judge = Judge { referee, sight, observed, limits: &referee.config.judgement, overrule };
    let Observed { before, contact, .. } = *observed;
    let mut facts = SmallVec::new();
    match contact {
        Some(Contact::Touch(touch)) => {
            let opponents = sight.team(touch.by.side().opponents());
            facts.extend(judge.challenger(opponents).map(Fact::Interfered));
            facts.push(Fact::Played(judge.play(touch)));
            facts.extend(judge.screen(touch).map(Fact::Interfered));
            let felled = touch.kind == TouchKind::Deflection && touch.part == Part::Head;
            let injured = felled && before.velocity.length() > judge.limits.head_injury_mps;
            let injury = || Fact::Injury { going_to: judge.first_to_the_ball(&[Some(touch.by)]) };
            facts.extend(injured.then(injury));
        }
        Some(Contact::Challenge(challenge)) => {
            // A player who is fouled as he goes to play the ball was offside first.
            facts.extend(judge.challenger([challenge.on].into_iter()).map(Fact::Interfered));
            facts.push(judge.foul(&challenge));
        }
        Some(Contact::Feint(by)) => facts.push(Fact::Feinted(by)),
        Some(Contact::Woodwork) => facts.push(Fact::Woodwork),
        Some(Contact::Referee) => facts.push(Fact::HitReferee),
        None => {}
    }
    // A throw-in is released outside the pitch, and has not yet moved in the tick of its release.
    if before.position != sight.ball.position || contact.is_none() {
        facts.push(Fact::Travelled { from: before.position, to: sight.ball.position });
    }
    let waited =
        referee.restart().and_then(|restart| restart.ready).map(|ready| sight.now.since(ready));
    facts.extend(waited.filter(|&waited| waited > judge.limits.stalling_s).map(|_| Fact::Stalling));
    facts
}

impl Judge<'_> {
    fn foul(&self, challenge: &Challenge) -> Fact {
        let Challenge { by, on, at, holds, speed, from_behind } = *challenge;
        let severity = match speed + self.limits.from_behind_mps * from_behind {
            _ if holds => Severity::Careless,
            force if force >= self.limits.excessive_mps => Severity::ExcessiveForce,
            force if force >= self.limits.reckless_mps => Severity::Reckless,
            _ => Severity::Careless,
        };
        let severity = self.overrule.severity.unwrap_or(severity);
        let stops = self.overrule.stops.unwrap_or_else(|| self.stopped_by_foul(by, on));
        let kind = if holds { FoulKind::Holding } else { FoulKind::Trip };
        let foul = Foul { by, on: Some(on), kind, severity, stops };
        let is_scoring =
            self.is_a_shot(on.side()) && self.heading(&self.sight.ball, on.side()) == Heading::In;
        let advantage = is_scoring || self.is_advantage(&foul, at);
        Fact::Fouled { foul, at, advantage: self.overrule.advantage.unwrap_or(advantage) }
    }

    /// Whether the ball is loose from a shot by `attackers`, whatever it has come off since.
    fn is_a_shot(&self, attackers: Side) -> bool {
        self.referee.phase.last_played.is_some_and(|touch| {
            touch.by.side() == attackers && touch.kind == TouchKind::Strike(Purpose::Shot)
        })
    }

    /// The team that will clearly get to a loose ball first and soon, without those who are `down`.
    fn first_to_the_ball(&self, down: &[Option<PlayerId>]) -> Option<Side> {
        let ball = self.sight.spot() + self.sight.ball.velocity.truncate();
        let nearest = |team: Side| {
            let others = self.sight.team(team).filter(|&player| !down.contains(&Some(player)));
            others.map(|player| self.sight.place(player).distance(ball)).fold(100.0, f32::min)
        };
        Side::BOTH.into_iter().find(|&side| {
            let in_time = nearest(side) < 3.0 * self.referee.config.limits.advantage_s;
            in_time && nearest(side) + self.limits.advantage_lead_m < nearest(side.opponents())
        })
    }

    /// Play goes on when a team-mate will get to the ball first, well away from his own goal, and
    /// there is neither a penalty nor a sending-off to give.
    fn is_advantage(&self, foul: &Foul, at: Vec2) -> bool {
        let side = foul.by.side().opponents();
        let dismissal = foul.severity == Severity::ExcessiveForce
            || foul.stops == Threat::ObviousChance
            || self.referee.is_cautioned(foul.by) && foul.severity == Severity::Reckless;
        let leads = self.first_to_the_ball(&[Some(foul.by), foul.on]) == Some(side);
        leads
            && !dismissal
            && side.turn(at).x > -10.0
            && !self.referee.field().in_penalty_area(side.turn(at))
    }

    /// One of `attackers` who is in an offside position and close enough to challenge for the ball.
    fn challenger(&self, attackers: impl Iterator<Item = PlayerId>) -> Option<PlayerId> {
        let near = |&player: &PlayerId| {
            self.sight.place(player).distance(self.sight.spot()) < self.limits.challenging_m
        };
        attackers.filter(near).find(|&player| self.referee.is_flagged(player))
    }

    /// A team-mate of the shooter who hides a goal-bound shot from the keeper.
    fn screen(&self, touch: Touch) -> Option<PlayerId> {
        let side = touch.by.side();
        if touch.kind != TouchKind::Strike(Purpose::Shot)
            || self.heading(&self.sight.ball, side) != Heading::In
        {
            return None;
        }
        let keeper =
            self.sight.place(self.sight.team(side.opponents()).find(|player| player.is_keeper())?);
        self.sight.team(side).filter(|&mate| mate != touch.by).find(|&mate| {
            let (place, ball) = (self.sight.place(mate), self.sight.spot());
            let along = nearest_along(ball, keeper, place);
            (0.5..1.0).contains(&along)
                && ball.lerp(keeper, along).distance(place) < self.limits.screening_m
        })
    }
}
