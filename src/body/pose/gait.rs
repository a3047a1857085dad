//! Walking, running, backpedalling and side-stepping, as one movement that blends by velocity.
//!
//! A pair of steps covers a known distance, so a foot that moves back under him at just that rate
//! stays where it was put.

use std::f32::consts::{PI, TAU};

use bevy::math::FloatExt;

use super::{
    BOOT_RADIUS,
    stance::{Arm, FLAT, Foot, OUTWARD, STANDING_M, Stance, ease},
};
use crate::pitch::{Figure, Vec2};

/// How far the body travels over a planted foot, when he goes forward, backward and sideways.
const FORWARD_M: f32 = 0.82;
const BACKWARD_M: f32 = 0.62;
const SIDEWAYS_M: f32 = 0.5;
/// Below this speed he shuffles to a stand, and his steps are shorter than the ground that he covers.
const SHUFFLE_MPS: f32 = 0.7;

/// What both legs share.
struct Gait {
    /// The unit direction in which he moves, as he sees it.
    way: Vec2,
    cycle_m: f32,
    /// The share of a cycle for which a foot is down.
    planted: f32,
    /// Each from 0 to 1.
    moving: f32,
    running: f32,
    effort: f32,
    forward: f32,
}

impl Gait {
    fn of(figure: &Figure) -> Self {
        let speed = figure.velocity.length();
        let way = figure.sees(figure.velocity).normalize_or(Vec2::X);
        let forward = ease(-0.3, 0.8, way.x);
        let reach_m =
            1.0 / (way / Vec2::new(BACKWARD_M.lerp(FORWARD_M, forward), SIDEWAYS_M)).length();
        let cycle_m = Figure::stride_m(speed, 1.0);
        Self {
            way,
            cycle_m,
            planted: (reach_m / cycle_m).min(0.6),
            moving: (speed / SHUFFLE_MPS).min(1.0),
            running: ease(1.7, 2.8, speed),
            effort: (speed / 8.0).min(1.0),
            forward,
        }
    }

    /// With its height from the grass. It lands at phase 0.
    fn foot(&self, side: usize, phase: f32) -> Foot {
        let Self { way, cycle_m, planted, moving, running, effort, forward } = *self;
        let (reach_m, heel) = (planted * cycle_m, (0.2 + (0.4 + 0.4 * running) * forward) * moving);
        let (along, lift, pitch) = if phase < planted {
            let share = phase / planted;
            (reach_m * (0.5 - share), 0.0, heel * ease(0.4, 1.0, share))
        } else {
            let share = (phase - planted) / (1.0 - planted);
            // It leaves and meets the grass nearly at rest, so it trails and then overreaches.
            let trail = (cycle_m - reach_m) * share * (1.0 - share) * (1.0 - 2.0 * share);
            let along = reach_m * (ease(0.0, 1.0, share) - 0.5) - 0.8 * way.x * way.x * trail;
            let arch = (PI * share.powf(0.75)).sin();
            let knee_lift = running * (0.04 + 0.36 * effort) * (0.3 + 0.7 * forward);
            let pitch = heel * (1.0 - ease(0.2, 0.9, share))
                + 1.5 * effort * running * forward * arch * (1.0 - share);
            (along, (0.06 + knee_lift) * arch, pitch)
        };
        let apart = 0.115 + moving * (0.15 * way.y.abs() - 0.035 * way.x.abs());
        let home =
            Vec2::new(0.15 - moving * forward * (0.05 + 0.05 * running), OUTWARD[side] * apart);
        let toe = (home + way * along * moving).extend(BOOT_RADIUS + lift * moving);
        Foot { toe, pitch: FLAT + pitch, yaw: 0.0 }
    }

    /// A walker is highest over his planted foot, and a runner lowest.
    fn height(&self, stride: f32) -> f32 {
        let over_the_foot = (2.0 * TAU * (stride - self.planted / 2.0)).cos();
        let going =
            (0.912 + 0.028 * over_the_foot).lerp(0.885 - 0.035 * over_the_foot, self.running);
        STANDING_M.lerp(going - 0.055 * (1.0 - self.forward), self.moving)
    }
}

pub(super) fn stance(figure: &Figure) -> Stance {
    let gait = Gait::of(figure);
    let Gait { way, moving, running, effort, forward, .. } = gait;
    // Going sideways, one foot closes up straight after the other, so that they never cross.
    let phases = [0.0, 0.5 + 0.2 * way.y].map(|lag| (figure.stride + lag).rem_euclid(1.0));
    let swing = moving * (0.28 + 0.62 * effort) * way.x;
    let leading = phases.map(|phase| (TAU * (phase + 0.08)).cos());
    // Mood shows while he walks: a dejected player stoops and hangs his head, and a proud one does not.
    let slump = -figure.spirit * (1.0 - 2.0 * effort).max(0.0);
    let height = gait.height(figure.stride);
    let out = 0.13 + 0.08 * running + 0.25 * moving * (1.0 - forward);
    Stance {
        height,
        offset: Vec2::ZERO,
        lean: Vec2::new(
            0.03 + 0.27 * effort + 0.12 * moving * (1.0 - forward) + (0.3 * slump).max(-0.08),
            0.08 * moving * way.y,
        ),
        twist: 0.3 * swing * leading[0],
        nod: (1.3 * slump).clamp(-0.2, 0.9) - 0.18 * effort,
        tip: Vec2::ZERO,
        feet: [0, 1].map(|side| {
            let foot = gait.foot(side, phases[side]);
            Foot { toe: foot.toe.with_z(foot.toe.z - height), ..foot }
        }),
        arms: leading.map(|leading| {
            let bend = 0.28 + 1.25 * running - 0.25 * swing * leading;
            Arm::new(
                -swing * leading - 0.28 * running - 0.05,
                bend,
                out,
                out - 0.1 - 0.28 * running,
            )
        }),
    }
}
