//! The referee's opinions, formed from the physics. The thresholds are in `config/referee.ron`.

mod advantage;
mod ball_path;
mod challenge;
mod chance;
mod misjudge;
mod touch;

use serde::Deserialize;
use smallvec::SmallVec;

use self::ball_path::Heading;
use super::{Fact, Referee, Sight, config::Judgement, facts::Arm};
use crate::{
    body::{Aerodynamics, Contact, Contacts},
    pitch::{
        BallState, Part, PlayerId, Purpose, Severity, Side, Threat, Touch, TouchKind, Vec2,
        geometry::nearest_along,
    },
};

pub(crate) use misjudge::misjudge;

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
    pub contacts: Contacts,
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
    let Observed { before, contacts, .. } = *observed;
    let mut facts = SmallVec::new();
    // The ball is met at the end of its way through the tick.
    if before.position != sight.ball.position || contacts == Contacts::default() {
        facts.push(Fact::Travelled { from: before.position, to: sight.ball.position });
    }
    match contacts.ball {
        Some(Contact::Touch(touch)) => {
            let opponents = sight.team(touch.by.side().opponents());
            facts.extend(judge.challenger(opponents).map(Fact::Interfered));
            facts.push(Fact::Played(judge.play(touch)));
            facts.extend(judge.screen(touch).map(Fact::Interfered));
            let felled = touch.kind == TouchKind::Deflection && touch.part == Part::Head;
            let injured = felled && before.velocity.length() > judge.limits.head_injury_mps;
            let injury =
                || Fact::Injury { going_to: judge.first_to_the_ball(&[(touch.by, f32::INFINITY)]) };
            facts.extend(injured.then(injury));
        }
        Some(Contact::Feint(by)) => facts.push(Fact::Feinted(by)),
        Some(Contact::Woodwork) => facts.push(Fact::Woodwork),
        Some(Contact::Referee) => facts.push(Fact::HitReferee),
        None => {}
    }
    if let Some(clash) = contacts.men {
        facts.extend(judge.clash(clash));
    }
    let waited =
        referee.restart().and_then(|restart| restart.ready).map(|ready| sight.now.since(ready));
    facts.extend(waited.filter(|&waited| waited > judge.limits.stalling_s).map(|_| Fact::Stalling));
    facts
}

impl Judge<'_> {
    /// Whether the ball is loose from a shot by `attackers`, whatever it has come off since.
    fn is_a_shot(&self, attackers: Side) -> bool {
        self.referee.phase.last_played.is_some_and(|touch| {
            touch.by.side() == attackers && touch.kind == TouchKind::Strike(Purpose::Shot)
        })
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
