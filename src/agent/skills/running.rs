//! Running off the ball, by an effort that goes smoothly from a stroll to a sprint.

use bevy::math::{FloatExt, Vec4Swizzles};

use super::Doing;
use crate::{
    agent::whims::Whim,
    pitch::{Controls, TICK_S, Vec2},
};

/// A pass sweeps him along no more than a ball this fast would.
const SWEEPING_MPS: f32 = 8.0;

/// `velocity`, easing off as it nears `cap`.
fn capped(velocity: Vec2, cap: f32) -> Vec2 {
    let excess = velocity.length_squared() / (cap * cap);
    velocity / (1.0 + excess * excess).sqrt().sqrt()
}

/// He runs smoothly at most efforts, and snatches only at the greatest.
fn all_out(effort: f32) -> f32 {
    effort.powi(5)
}

impl Doing<'_> {
    /// `effort` is from 0, drifting there, to 1, flat out.
    pub(super) fn run_to(&self, target: Vec2, effort: f32) -> Controls {
        self.follow((target, Vec2::ZERO), effort)
    }

    /// The same to a place that moves at a velocity.
    pub(super) fn follow(&self, (target, velocity): (Vec2, Vec2), effort: f32) -> Controls {
        let (beliefs, movement) = (self.beliefs, &self.briefing.movement);
        let (gait, times) = (&movement.gait, movement.of(beliefs.phase()));
        let target = self.allowed(target);
        if beliefs.restart.is_some_and(|restart| restart.ready.is_none()) {
            return self.walk_about(target);
        }
        // Nobody has to last ninety minutes in a drill.
        let effort = effort
            .lerp(1.0, f32::from(beliefs.post.anchor.is_some()) * movement.efforts.in_a_drill);
        let whim = beliefs.whims.wander(Whim::Gait, beliefs.now, gait.wander_s);
        let from_ball = beliefs.ball_spot().distance_squared(self.here());
        let near = 1.0 / (1.0 + from_ball / (gait.near_ball_m * gait.near_ball_m));
        let ease = 1.0 - effort;
        let readiness = times
            .far_s
            .lerp(times.near_s, near)
            .recip()
            .lerp(gait.urgent_s.recip(), all_out(effort));
        let swept = capped(beliefs.ball.velocity.truncate(), SWEEPING_MPS)
            * Vec2::new(gait.swept_along, gait.swept_across);
        let idling = (whim.xy() * gait.amble_mps + swept) * self.field().scale;
        let wanted = (target - self.here()) * readiness + velocity + idling * ease;
        let wanted = wanted + wanted.perp() * (whim.z * gait.veer_rad * ease);
        let vigour =
            (1.0 + gait.personal_pace * (beliefs.pace - 0.5)) * (1.0 + gait.vigour * whim.w);
        let cap = gait
            .far_cap_mps
            .lerp(gait.near_cap_mps, near)
            .lerp(self.config().paces.sprint_mps, effort);
        let run = self.eased(capped(wanted, cap) * vigour, near, effort);
        self.watching(self.within_the_laws(run))
    }

    /// Until a restart may be taken he walks, or jogs if he has far to go, and is never quite still.
    fn walk_about(&self, target: Vec2) -> Controls {
        let (movement, paces) = (&self.briefing.movement, &self.config().paces);
        let whim =
            self.beliefs.whims.wander(Whim::Gait, self.beliefs.now, 2.0 * movement.gait.wander_s);
        let way = target - self.here();
        let cap =
            (paces.walk_mps + movement.stoppages.hurry_per_s * way.length()).min(paces.jog_mps);
        let amble = whim.xy() * movement.stoppages.amble_mps * self.field().scale;
        let wanted = capped(way / 3.0 + amble, cap * (1.0 + movement.gait.vigour * whim.w));
        let run = self.within_the_laws(self.eased(wanted, 0.0, 0.0));
        let controls = self.watching(run);
        if way.length() > paces.stroll_m {
            Controls { face: Vec2::ZERO, ..controls }
        } else {
            controls
        }
    }

    /// His velocity after he has leaned toward `wanted` for as long as he has not attended.
    /// `near` is from 0, far from the ball, to 1, on top of it.
    pub(super) fn eased(&self, wanted: Vec2, near: f32, effort: f32) -> Vec2 {
        let (gait, velocity) = (&self.briefing.movement.gait, self.beliefs.own.velocity);
        let seconds = self.beliefs.unattended_s.max(TICK_S);
        let reaction_s = gait
            .far_reaction_s
            .lerp(gait.near_reaction_s, near)
            .lerp(gait.urgent_reaction_s, effort.powi(3));
        let grip = gait.easy_mps2.lerp(gait.urgent_mps2, effort * effort);
        let push = capped((wanted - velocity) / (reaction_s + 0.5 * seconds), grip);
        let way = velocity.normalize_or(wanted.normalize_or_zero());
        let along = push.dot(way);
        let readily = if along > 0.0 { gait.speeding_up } else { gait.braking };
        let held_back = (1.0 - readily) * (1.0 - all_out(effort));
        velocity + (push - way * along * held_back) * seconds.min(reaction_s)
    }
}
