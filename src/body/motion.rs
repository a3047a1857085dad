//! Acceleration, turning and stamina. They are worked out for four bodies at once, because they
//! are needed for everybody in every tick.

use bevy::math::Vec4;

use super::{
    Ability, Physique,
    config::{BodyConfig, Running},
    lanes::{LANES, Vec2s, gather},
};
use crate::pitch::{Figure, TICK_S, Vec2, geometry::RUN_OFF};

/// The cosine and the sine of the furthest that the eyes turn from the chest, 100 degrees.
const NECK_LIMIT: Vec2 = Vec2::new(-0.174, 0.9847);

/// What one body is asked for.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub run: Vec2,
    pub face: Vec2,
    pub look: Vec2,
    /// 1 on his feet, and 0 when he is off them and cannot turn.
    pub footing: f32,
}

/// The parts of four figures that running changes.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    position: Vec2s,
    velocity: Vec2s,
    facing: Vec2s,
    gaze: Vec2s,
    stride: Vec4,
    stamina: Vec4,
}

impl Motion {
    #[inline(always)]
    pub(super) fn of(figures: [&Figure; LANES]) -> Self {
        Self {
            position: Vec2s::of(|lane| figures[lane].position),
            velocity: Vec2s::of(|lane| figures[lane].velocity),
            facing: Vec2s::of(|lane| figures[lane].facing),
            gaze: Vec2s::of(|lane| figures[lane].gaze),
            stride: gather(|lane| figures[lane].stride),
            stamina: gather(|lane| figures[lane].stamina),
        }
    }

    /// One tick. Each part starts from what the last tick left, so that none waits for another.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        asked: [Asked; LANES],
        (abilities, physiques): ([&Ability; LANES], [&Physique; LANES]),
        config: &BodyConfig,
    ) {
        let (running, Self { velocity, facing, .. }) = (&config.running, *self);
        let top = top_speed(gather(|lane| abilities[lane].pace), self.stamina, running)
            * gather(|lane| physiques[lane].speed);
        let run = Vec2s::of(|lane| asked[lane].run);
        let wanted = run * (top / run.length()).min(Vec4::ONE);
        self.velocity = accelerate(self.velocity, wanted, top, running);
        let Vec2s { x, y } = self.position + self.velocity * Vec4::splat(TICK_S);
        let Vec2s { x: end, y: side } = Vec2s::of(|_| config.field.corner() + RUN_OFF - 0.5);
        self.position = Vec2s { x: x.clamp(-end, end), y: y.clamp(-side, side) };

        let speed = velocity.length();
        self.stride +=
            speed * TICK_S / Figure::stride_m(speed, gather(|lane| physiques[lane].size));
        self.stride -= Vec4::select(self.stride.cmpge(Vec4::ONE), Vec4::ONE, Vec4::ZERO);
        let (effort, frailty) = (speed / top, 1.5 - gather(|lane| abilities[lane].stamina));
        let drain = running.sprint_drain_per_s * effort * effort * effort * frailty;
        let recovery = running.recovery_per_s * (1.0 - self.stamina);
        self.stamina = (self.stamina + (recovery - drain) * TICK_S).clamp(Vec4::ZERO, Vec4::ONE);

        let (face, look) = (Vec2s::of(|lane| asked[lane].face), Vec2s::of(|lane| asked[lane].look));
        let is_given = |way: Vec2s| way.dot(way).cmpgt(Vec4::ZERO);
        let is_free_to_face = speed.cmplt(Vec4::splat(running.sidestep_mps)) & is_given(face);
        let angle = gather(|lane| asked[lane].footing) * (running.turn_rad_per_s * TICK_S);
        self.facing = turn(facing, Vec2s::select(is_free_to_face, face, velocity), angle);
        let look = Vec2s::select(is_given(look), look, facing);
        self.gaze = turn(self.gaze, look, Vec4::splat(running.head_turn_rad_per_s * TICK_S));
    }

    /// Gives one figure his own, with his eyes no further round than his neck allows.
    #[inline(always)]
    pub(super) fn store(&self, lane: usize, figure: &mut Figure, look: Vec2, running: &Running) {
        (figure.position, figure.velocity) = (self.position.lane(lane), self.velocity.lane(lane));
        (figure.stride, figure.stamina) = (self.stride.as_ref()[lane], self.stamina.as_ref()[lane]);
        let (facing, gaze) = (self.facing.lane(lane), self.gaze.lane(lane));
        figure.facing = facing;
        figure.gaze = match gaze.dot(facing) >= NECK_LIMIT.x {
            true => gaze,
            false => looking_back(figure, gaze, look, running),
        };
    }
}

#[inline(always)]
fn top_speed(pace: Vec4, stamina: Vec4, running: &Running) -> Vec4 {
    let spread = running.fastest_sprint_mps - running.slowest_sprint_mps;
    let freshness = running.spent_speed_share + (1.0 - running.spent_speed_share) * stamina;
    (running.slowest_sprint_mps + spread * pace) * freshness
}

/// Speeding up gets harder toward top speed; braking and swerving are limited by grip.
#[inline(always)]
fn accelerate(velocity: Vec2s, wanted: Vec2s, top: Vec4, running: &Running) -> Vec2s {
    let change = wanted - velocity;
    let per_size = change.length().recip();
    let speed_that_way = velocity.dot(change) * per_size;
    let push = running.acceleration_mps2 * (1.0 - 0.9 / top * speed_that_way).max(Vec4::splat(0.1));
    let limit =
        Vec4::select(speed_that_way.cmplt(Vec4::ZERO), Vec4::splat(running.braking_mps2), push);
    wanted - change * (1.0 - limit * TICK_S * per_size).max(Vec4::ZERO)
}

/// Turns unit vectors toward `wanted` by at most a small `angle`, for which the tangent will do.
#[inline(always)]
fn turn(from: Vec2s, wanted: Vec2s, angle: Vec4) -> Vec2s {
    let (along, across) = (from.dot(wanted), from.perp().dot(wanted));
    let step =
        Vec4::select(across.abs().cmplt(along * angle), across / along, angle.copysign(across));
    let step = Vec4::select(wanted.dot(wanted).cmplt(Vec4::splat(0.01)), Vec4::ZERO, step);
    let turned = from + from.perp() * step;
    // One step of Newton's method restores the length.
    turned * (1.5 - 0.5 * turned.dot(turned))
}

/// He uses the shoulder on the side of what he wants to see, and turns his head back if it is
/// over the other. `gaze` is where it would be with no neck to stop it.
fn looking_back(figure: &Figure, gaze: Vec2, look: Vec2, running: &Running) -> Vec2 {
    let shoulder = figure.facing.perp_dot(gaze).signum();
    match figure.facing.perp_dot(look) * shoulder >= 0.0 {
        true => figure.facing.rotate(NECK_LIMIT * Vec2::new(1.0, shoulder)),
        false => {
            let angle = 2.0 * running.head_turn_rad_per_s * TICK_S;
            (figure.gaze - figure.gaze.perp() * angle * shoulder).normalize()
        }
    }
}
