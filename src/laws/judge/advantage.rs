//! Whose ball it is about to be, and whether a fouled team does better with it than with the kick.

use super::Judge;
use crate::pitch::{Foul, PlayerId, Severity, Side, Threat, Vec2};

/// The ground that a player is counted on to make in each second of an advantage.
const SURE_MPS: f32 = 2.0;

impl Judge<'_> {
    /// The team that will clearly get to a loose ball first and soon, when some start so many metres `behind`.
    pub(super) fn first_to_the_ball(&self, behind: &[(PlayerId, f32)]) -> Option<Side> {
        let ball = self.sight.spot() + self.sight.ball.velocity.truncate();
        let nearest = |team: Side| {
            let to_go = |player: PlayerId| {
                let figure = self.sight.figures[player.index()];
                let lost_m: f32 = behind.iter().filter(|it| it.0 == player).map(|it| it.1).sum();
                (figure.position + 0.5 * figure.velocity).distance(ball) + lost_m
            };
            self.sight.team(team).map(to_go).fold(100.0, f32::min)
        };
        Side::BOTH.into_iter().find(|&side| {
            let in_time = nearest(side) < SURE_MPS * self.referee.config.limits.advantage_s;
            in_time && nearest(side) + self.limits.advantage_lead_m < nearest(side.opponents())
        })
    }

    /// Play goes on when the fouled team will get to the ball first, well away from its own goal,
    /// and there is neither a penalty nor a sending-off to give.
    pub(super) fn is_advantage(&self, foul: &Foul, at: Vec2, behind: &[(PlayerId, f32)]) -> bool {
        let side = foul.by.side().opponents();
        let dismissal = foul.severity == Severity::ExcessiveForce
            || foul.stops == Threat::ObviousChance
            || self.referee.is_cautioned(foul.by) && foul.severity == Severity::Reckless;
        self.first_to_the_ball(behind) == Some(side)
            && !dismissal
            && side.turn(at).x > -10.0
            && !self.referee.field().in_penalty_area(side.turn(at))
    }
}
