//! A player's body on the move: acceleration, turning, stamina, and room for others.

use bevy::ecs::component::Component;

use super::{
    Ability,
    config::{BodyConfig, Running},
};
use crate::pitch::{
    Act, Controls, Figure, Gesture, PLAYERS, TICK_S, Tick, Vec2, geometry::RUN_OFF,
};

/// Two players' centres come no closer than this.
const SHOULDER_WIDTH_M: f32 = 0.6;
/// How fast a crowded player gives way. Added to a sprint it stays a human speed.
const GIVE_WAY_MPS: f32 = 1.2;
/// The cosine of the furthest that the eyes turn from the chest, 100 degrees.
const NECK_LIMIT_COS: f32 = -0.174;
/// Too small a turn to make.
const UNSEEN_RAD: f32 = 0.002;
const DIVE_S: f32 = 1.3;
/// The part of a dive that is spent in the air.
pub(super) const DIVE_AIRBORNE: f32 = 0.42;

/// A player's physical state.
#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Body {
    pub figure: Figure,
    /// He cannot play the ball again before this.
    pub ready_at: Tick,
    /// What his feelings multiply his errors by.
    pub nerves: f32,
    progress_per_tick: f32,
}

impl Body {
    pub(crate) fn standing(position: Vec2, facing: Vec2) -> Self {
        let figure = Figure {
            position,
            facing,
            gaze: facing,
            stamina: 1.0,
            playing: true,
            ..Figure::default()
        };
        Self { figure, ready_at: Tick(0), nerves: 1.0, progress_per_tick: 0.0 }
    }

    pub(crate) fn wearing(mut self, number: u8) -> Self {
        self.figure.number = number;
        self
    }

    /// Becomes `fresh`, with the tiredness that half-time does not cure.
    pub(crate) fn after_interval(&mut self, fresh: Self, config: &BodyConfig) {
        let Figure { stamina, playing, number, .. } = self.figure;
        *self = fresh.wearing(number);
        self.figure.stamina = stamina + (1.0 - stamina) * config.running.interval_recovery;
        self.figure.playing = playing;
    }

    /// Starts a gesture. One of infinite length is held until another replaces it.
    pub(crate) fn begin(&mut self, gesture: Gesture, seconds: f32) {
        self.figure.gesture = gesture;
        self.figure.progress = 0.0;
        self.progress_per_tick = TICK_S / seconds;
    }

    pub(super) fn is_diving(&self) -> bool {
        matches!(self.figure.gesture, Gesture::DiveLeft | Gesture::DiveRight)
    }

    pub(super) fn is_off_his_feet(&self) -> bool {
        self.is_diving() || matches!(self.figure.gesture, Gesture::Fall | Gesture::Tackle)
    }

    /// One tick of doing what the controls ask, as far as a body can.
    pub(crate) fn run(&mut self, controls: &Controls, ability: &Ability, config: &BodyConfig) {
        if self.figure.gesture != Gesture::None {
            self.figure.progress += self.progress_per_tick;
            if self.figure.progress >= 1.0 {
                self.begin(Gesture::None, f32::INFINITY);
            }
        }
        if let Act::Dive(toward) = controls.act
            && !self.is_off_his_feet()
        {
            self.dive(toward.truncate(), config);
        }
        let running = &config.running;
        let in_the_air = self.is_diving() && self.figure.progress < DIVE_AIRBORNE;
        let on_his_feet = !self.is_off_his_feet();
        let figure = &mut self.figure;
        let top = top_speed(ability, figure.stamina, running);
        if !in_the_air {
            let wanted = if on_his_feet { controls.run.clamp_length_max(top) } else { Vec2::ZERO };
            figure.velocity = accelerate(figure.velocity, wanted, top, running);
        }
        let speed = figure.velocity.length();
        figure.position =
            config.field.within_lines(figure.position + figure.velocity * TICK_S, 0.5 - RUN_OFF);
        figure.stride += speed * TICK_S / Figure::stride_m(speed);
        if figure.stride >= 1.0 {
            figure.stride -= 1.0;
        }
        let effort = speed / top;
        let drain = running.sprint_drain_per_s * effort.powi(3) * (1.5 - ability.stamina);
        let recovery = running.recovery_per_s * (1.0 - figure.stamina);
        figure.stamina = (figure.stamina + (recovery - drain) * TICK_S).clamp(0.0, 1.0);
        figure.call = controls.call;
        if on_his_feet {
            let free_to_face = speed < running.sidestep_mps && controls.face != Vec2::ZERO;
            let way = if free_to_face { controls.face } else { figure.velocity };
            figure.facing = turn(figure.facing, way, running.turn_rad_per_s * TICK_S);
        }
        figure.gaze = turn_head(figure, controls.look, running.head_turn_rad_per_s * TICK_S);
    }

    fn dive(&mut self, toward: Vec2, config: &BodyConfig) {
        let way = toward - self.figure.position;
        let to_cover = (way.length() - config.keeper.reach_m).max(0.3);
        let speed = (to_cover / 0.25).min(config.keeper.dive_mps);
        self.figure.velocity = way.normalize_or_zero() * speed;
        let left = self.figure.facing.perp_dot(way) > 0.0;
        self.begin(if left { Gesture::DiveLeft } else { Gesture::DiveRight }, DIVE_S);
    }
}

fn top_speed(ability: &Ability, stamina: f32, running: &Running) -> f32 {
    let spread = running.fastest_sprint_mps - running.slowest_sprint_mps;
    let freshness = running.spent_speed_share + (1.0 - running.spent_speed_share) * stamina;
    (running.slowest_sprint_mps + spread * ability.pace) * freshness
}

/// Speeding up gets harder toward top speed; braking and swerving are limited by grip.
fn accelerate(velocity: Vec2, wanted: Vec2, top: f32, running: &Running) -> Vec2 {
    let change = wanted - velocity;
    // No limit is ever below a tenth of his acceleration.
    if change.length_squared()
        < (0.1 * running.acceleration_mps2.min(running.braking_mps2) * TICK_S).powi(2)
    {
        return wanted;
    }
    let size = change.length();
    let speed_that_way = velocity.dot(change) / size;
    let limit = match speed_that_way < 0.0 {
        true => running.braking_mps2,
        false => running.acceleration_mps2 * (1.0 - 0.9 * speed_that_way / top).max(0.1),
    };
    velocity + change * (limit * TICK_S / size).min(1.0)
}

/// Turns a unit vector toward `wanted` by at most a small `angle`.
fn turn(from: Vec2, wanted: Vec2, angle: f32) -> Vec2 {
    let length_squared = wanted.length_squared();
    if length_squared < 0.01 {
        return from;
    }
    let (along, across) = (from.dot(wanted), from.perp_dot(wanted));
    // For small angles the tangent is the angle, which spares a sine for every player and tick.
    if across.abs() <= along * UNSEEN_RAD {
        from
    } else if across.abs() <= along * angle {
        wanted / length_squared.sqrt()
    } else {
        (from + from.perp() * angle.copysign(across)).normalize()
    }
}

fn turn_head(figure: &Figure, look: Vec2, angle: f32) -> Vec2 {
    let gaze = turn(figure.gaze, if look == Vec2::ZERO { figure.facing } else { look }, angle);
    if gaze.dot(figure.facing) >= NECK_LIMIT_COS {
        return gaze;
    }
    // Looking back, he uses the shoulder on the side of what he wants to see.
    let side = figure.facing.perp_dot(if look == Vec2::ZERO { gaze } else { look });
    let sine = (1.0 - NECK_LIMIT_COS * NECK_LIMIT_COS).sqrt();
    let limit = figure.facing.rotate(Vec2::new(NECK_LIMIT_COS, sine.copysign(side)));
    match side * figure.facing.perp_dot(gaze) >= 0.0 {
        true => limit,
        false => turn(figure.gaze, figure.facing, 2.0 * angle),
    }
}

/// Eases apart players who overlap.
pub(crate) fn keep_apart(bodies: &mut [Body; PLAYERS]) {
    // The places twice over, so that each player's next eleven are one run of whole vectors.
    const LANES: usize = PLAYERS.next_multiple_of(4);
    let (mut xs, mut ys) = ([0.0_f32; 2 * PLAYERS], [0.0_f32; 2 * PLAYERS]);
    for (index, Body { figure, .. }) in bodies.iter().enumerate() {
        let place = if figure.playing { figure.position } else { Vec2::splat(1e3 + index as f32) };
        (xs[index], ys[index]) = place.into();
        (xs[index + PLAYERS], ys[index + PLAYERS]) = place.into();
    }
    let touch = |one: usize, other: usize| {
        (xs[one] - xs[other]).powi(2) + (ys[one] - ys[other]).powi(2) < SHOULDER_WIDTH_M.powi(2)
    };
    let mut away = [None::<Vec2>; PLAYERS];
    for step in 1..=PLAYERS / 2 {
        if (0..LANES).fold(false, |any, one| any | touch(one, one + step)) {
            for one in (0..PLAYERS).filter(|&one| touch(one, one + step)) {
                let gap = Vec2::new(xs[one] - xs[one + step], ys[one] - ys[one + step]);
                *away[one].get_or_insert_default() += gap;
                *away[(one + step) % PLAYERS].get_or_insert_default() -= gap;
            }
        }
    }
    for (Body { figure, .. }, away) in bodies.iter_mut().zip(away) {
        if let Some(away) = away {
            figure.position += away.normalize_or(figure.facing) * GIVE_WAY_MPS * TICK_S;
        }
    }
}
