//! A keeper's dive: his spring, and when and where his hands get to the ball.

use super::{Contest, Physique, action::Plan};
use crate::pitch::{Act, Figure, Gesture, PlayerId, Vec2, Vec3, geometry::BALL_RADIUS};

/// The longest that a diving keeper is in the air before the ball comes.
pub(super) const LONGEST_LEAP_S: f32 = 0.55;

impl Contest<'_> {
    /// How fast he throws himself, in the pitch's axes.
    pub(super) fn spring(&self, player: PlayerId, toward: Vec3) -> Vec2 {
        let (way, distance) =
            (toward.truncate() - self.figure(player).position).normalize_and_length();
        let keeper = &self.config.keeper;
        let Physique { size, speed, .. } = self.bodies[player.index()].physique;
        way * ((distance - keeper.reach_m * size).max(0.3) / 0.25).min(keeper.dive_mps * speed)
    }

    /// Whether the ball lies far off, so that a man who dives now can only guess.
    pub(super) fn is_yet_to_come(&self, offset: Vec3) -> bool {
        self.ball.state.velocity.length() < 1.0
            && offset.length() > 2.0 * self.config.keeper.dive_reach_m
    }

    pub(super) fn plan_a_dive(&self, player: PlayerId, toward: Vec3, path: [Vec3; 2]) -> Plan {
        let flying = Figure { velocity: self.spring(player, toward), ..*self.figure(player) };
        let least_s = self.least_s(player, Act::Dive(toward));
        let met = self.meeting(&flying, path, least_s, (0.0, f32::INFINITY));
        let to = flying.sees(toward.truncate() - flying.position).clamp_length_max(1.2);
        let is_early = self.is_yet_to_come(met.offset);
        let seconds =
            [if is_early { LONGEST_LEAP_S } else { met.seconds.min(LONGEST_LEAP_S) }, 1.05];
        let plan = Plan::new(Gesture::Leap, seconds, to.extend(toward.z.clamp(BALL_RADIUS, 2.4)));
        Plan {
            stretch: self.stretch(
                Gesture::Leap,
                if is_early { plan.reach.to } else { met.offset },
                flying.size(),
            ),
            ..plan
        }
    }
}
