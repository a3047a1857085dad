//! The referee's opinion of a contact between opponents, and of what fell just short of one.

use smallvec::SmallVec;

use super::{Judge, ball_path::Heading};
use crate::{
    body::Clash,
    laws::Fact,
    pitch::{Challenge, Effect, Foul, FoulKind, Manner, Offence, PlayerId, Severity},
};

/// The top of a standing player's shin.
const HIGH_M: f32 = 0.45;
/// A charge from further round than this is in the back, and no longer shoulder to shoulder.
const IN_THE_BACK: f32 = 0.8;
/// The ground that a lunge or a stumble costs in the race for the ball.
const OFF_BALANCE_M: f32 = 2.0;
/// A player who goes down further than this from any opponent deceives nobody.
const BELIEVABLE_M: f32 = 2.5;

impl Judge<'_> {
    pub(super) fn clash(&self, clash: Clash) -> SmallVec<[Fact; 3]> {
        let limits = &self.referee.config.challenges;
        let (offence, by, is_one) = match clash {
            Clash::Challenge(challenge) => return self.challenge(challenge),
            Clash::NearMiss { by, gap_m } => (Offence::DangerousPlay, by, gap_m < limits.danger_m),
            Clash::Screen { by, ball_m } => {
                (Offence::Impeding, by, ball_m > limits.playing_distance_m)
            }
            Clash::WentDown(by) => {
                let is_near = |it: PlayerId| {
                    self.sight.place(it).distance(self.sight.place(by)) < BELIEVABLE_M
                };
                (Offence::Simulation, by, self.sight.team(by.side().opponents()).any(is_near))
            }
        };
        is_one.then_some(Fact::Infringed(offence, by)).into_iter().collect()
    }

    pub(super) fn challenge(&self, challenge: Challenge) -> SmallVec<[Fact; 3]> {
        let (Challenge { by, on, .. }, at) = (challenge, challenge.at.truncate());
        let mut facts = SmallVec::from_iter([Fact::Challenged(challenge)]);
        let severity = self.severity(&challenge);
        let Some(kind) = self.offence(&challenge, severity) else { return facts };
        // A player who is fouled as he goes to play the ball was offside first.
        facts.extend(self.challenger([on].into_iter()).map(Fact::Interfered));
        let severity = self.overrule.severity.unwrap_or(severity);
        let stops = self.overrule.stops.unwrap_or_else(|| self.stopped_by_foul(by, on));
        let foul = Foul { by, on: Some(on), kind, severity, stops };
        let is_scoring =
            self.is_a_shot(on.side()) && self.heading(&self.sight.ball, on.side()) == Heading::In;
        let offender_m = match challenge.manner {
            Manner::Slide | Manner::Dive => f32::INFINITY,
            Manner::Tackle => OFF_BALANCE_M,
            _ => 0.0,
        };
        let victim_m =
            if challenge.effect == Effect::Falls { f32::INFINITY } else { OFF_BALANCE_M };
        let advantage =
            is_scoring || self.is_advantage(&foul, at, &[(by, offender_m), (on, victim_m)]);
        facts.push(Fact::Fouled {
            foul,
            at,
            advantage: self.overrule.advantage.unwrap_or(advantage),
        });
        facts
    }

    /// By his speed, with more for each thing that endangers the man.
    fn severity(&self, it: &Challenge) -> Severity {
        let limits = &self.referee.config.challenges;
        let with_a_leg = limits.studs_mps * f32::from(it.has_studs_up)
            + limits.straight_leg_mps * f32::from(it.has_studs_up && it.has_straight_leg)
            + limits.high_mps * f32::from(it.at.z > HIGH_M && it.has_studs_up)
            - limits.ball_first_mps * f32::from(it.played_ball_first);
        let force = it.speed + self.limits.from_behind_mps * it.from_behind;
        let force = match it.manner {
            _ if it.effect == Effect::StaysUp => return Severity::Careless,
            Manner::Hold | Manner::Push | Manner::Shield => return Severity::Careless,
            Manner::Jump if it.with.is_of_an_arm() && it.effect == Effect::Falls => {
                self.limits.reckless_mps
            }
            Manner::Tackle | Manner::Slide | Manner::Swing => force + with_a_leg,
            _ => force.min(self.limits.reckless_mps) - f32::from(it.effect < Effect::Falls),
        };
        match force {
            _ if force >= self.limits.excessive_mps => Severity::ExcessiveForce,
            _ if force >= self.limits.reckless_mps => Severity::Reckless,
            _ => Severity::Careless,
        }
    }

    /// `None` if it is fair. A touch that leaves a man on his feet and in his stride is no foul.
    fn offence(&self, it: &Challenge, severity: Severity) -> Option<FoulKind> {
        let is_off_the_ball = it.ball_m > self.referee.config.challenges.playing_distance_m;
        let (kind, is_fair) = match it.manner {
            Manner::Hold => return Some(FoulKind::Holding),
            Manner::Shield => return is_off_the_ball.then_some(FoulKind::Impeding),
            _ if it.effect == Effect::StaysUp => return None,
            Manner::Push => (FoulKind::Pushing, false),
            Manner::Jump if it.with.is_of_an_arm() => (FoulKind::Striking, false),
            // Two who jump together are bound to jostle.
            Manner::Jump => {
                (FoulKind::JumpingAt, it.effect < Effect::Falls || it.played_ball_first)
            }
            Manner::Charge | Manner::Run => {
                let is_ridden =
                    it.effect < Effect::Falls && it.from_behind < IN_THE_BACK && !is_off_the_ball;
                (FoulKind::Charging, is_ridden || it.played_ball_first)
            }
            Manner::Swing => (FoulKind::Kicking, it.played_ball_first),
            _ if it.has_studs_up => (FoulKind::Kicking, it.played_ball_first),
            _ => (FoulKind::Trip, it.played_ball_first),
        };
        (!is_fair || severity > Severity::Careless).then_some(kind)
    }
}
