//! The ball between impacts: gravity, drag, swerve and rolling. Rapier has none of the last three.
//!
//! The same forces tell a player how hard to strike and where a ball is going.

use bevy::math::{BVec4A, Vec4};

use super::config::Aerodynamics;
use crate::pitch::{
    BallState, Flight, Tick, Vec2, Vec3,
    geometry::{BALL_RADIUS, GRAVITY_MPS2},
};

/// A ball that lands more slowly than this does not bounce again.
pub(super) const SETTLING_MPS: f32 = 0.9;
/// The backspin on a lofted ball, in radians a second.
const BACKSPIN: f32 = 15.0;
/// The most that a boot can put on it.
const MOST_SIDESPIN: f32 = 60.0;
/// The time step of a player's estimates.
const ESTIMATE_STEP_S: f32 = 0.05;

fn is_rolling(ball: &BallState) -> bool {
    ball.position.z <= BALL_RADIUS + 0.005 && ball.velocity.z.abs() < SETTLING_MPS
}

/// The ball's velocity and spin after `seconds` of air and grass. It is not moved.
pub(super) fn feel_forces(ball: &mut BallState, seconds: f32, air: &Aerodynamics) {
    let speed = ball.velocity.length();
    if is_rolling(ball) {
        let slowed =
            (speed - (air.rolling_mps2 + air.drag_per_m * speed * speed) * seconds).max(0.0);
        ball.velocity = ball.velocity.with_z(0.0) * (slowed / speed.max(1e-6));
        ball.position.z = BALL_RADIUS;
        ball.spin = Vec3::Z.cross(ball.velocity) / BALL_RADIUS;
    } else {
        let swerve = air.magnus * ball.spin.cross(ball.velocity);
        let drag = air.drag_per_m * speed * ball.velocity;
        ball.velocity += (swerve - drag - GRAVITY_MPS2 * Vec3::Z) * seconds;
        ball.spin *= 1.0 - air.spin_decay_per_s * seconds;
    }
}

/// A step of flight with the bounce that a player expects: that of a sphere on a rough plane.
fn estimate_step(ball: &mut BallState, air: &Aerodynamics) {
    let before = ball.velocity;
    feel_forces(ball, ESTIMATE_STEP_S, air);
    ball.position += (before + ball.velocity) * (0.5 * ESTIMATE_STEP_S);
    if ball.position.z < BALL_RADIUS && ball.velocity.z < 0.0 {
        let slip = ball.velocity.with_z(0.0) + ball.spin.cross(Vec3::NEG_Z * BALL_RADIUS);
        let grip = air.turf_friction * (1.0 + air.turf_bounce) * -ball.velocity.z;
        let impulse = (slip * (-2.0 / 7.0)).clamp_length_max(grip);
        ball.spin += Vec3::NEG_Z.cross(impulse) * (2.5 / BALL_RADIUS);
        ball.velocity = (ball.velocity + impulse).with_z(-ball.velocity.z * air.turf_bounce);
        ball.position.z = BALL_RADIUS;
    }
}

/// A short straight part of a ball's path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub begins_s: f32,
    pub from: Vec3,
    pub to: Vec3,
}

/// The path that an onlooker expects of a ball that nobody touches. A ball that stops lies there.
pub(crate) fn path(mut ball: BallState, air: &Aerodynamics) -> impl Iterator<Item = Leg> + use<'_> {
    const LONGEST_S: f32 = 12.0;
    (0..(LONGEST_S / ESTIMATE_STEP_S) as u16).map(move |step| {
        let from = ball.position;
        estimate_step(&mut ball, air);
        Leg { begins_s: f32::from(step) * ESTIMATE_STEP_S, from, to: ball.position }
    })
}

/// Where anyone who watches the ball expects it to go, if nobody touches it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    pub made: Tick,
    /// The x, y and z of four places at a time, since every race to the ball goes through them.
    blocks: [[Vec4; 3]; Self::POINTS / 4],
}

impl Forecast {
    const POINTS: usize = 52;
    const SPACING_S: f32 = 2.0 * ESTIMATE_STEP_S;

    pub(crate) fn new(mut ball: BallState, now: Tick, air: &Aerodynamics) -> Self {
        let mut forecast = Self::still(ball.position, now);
        for step in 1..Self::POINTS {
            if ball.velocity != Vec3::ZERO || !is_rolling(&ball) {
                estimate_step(&mut ball, air);
                estimate_step(&mut ball, air);
            }
            (0..3).for_each(|axis| forecast.blocks[step / 4][axis][step % 4] = ball.position[axis]);
        }
        forecast
    }

    pub(crate) fn still(position: Vec3, now: Tick) -> Self {
        Self { made: now, blocks: [position.to_array().map(Vec4::splat); _] }
    }

    #[inline]
    fn point(&self, step: usize) -> Vec3 {
        let [x, y, z] = &self.blocks[step / 4];
        Vec3::new(x.as_ref()[step % 4], y.as_ref()[step % 4], z.as_ref()[step % 4])
    }

    /// The ball's place `seconds` after `now`.
    pub(crate) fn at(&self, now: Tick, seconds: f32) -> Vec3 {
        let steps = ((now.since(self.made) + seconds) / Self::SPACING_S).max(0.0);
        let step = usize::from(steps as u8).min(Self::POINTS - 2);
        self.point(step).lerp(self.point(step + 1), (steps - step as f32).min(1.0))
    }

    /// The first step that is still to come.
    #[inline]
    fn next_step(&self, now: Tick) -> usize {
        (usize::from((now.since(self.made) / Self::SPACING_S) as u8) + 1).min(Self::POINTS - 1)
    }

    #[inline]
    fn timed(&self, step: usize, now: Tick) -> (f32, Vec3) {
        (
            (f32::from(step as u8) * Self::SPACING_S - now.since(self.made)).max(0.0),
            self.point(step),
        )
    }

    /// The places still to come, each with the seconds until then. Never empty.
    pub(crate) fn ahead(&self, now: Tick) -> impl Iterator<Item = (f32, Vec3)> + '_ {
        (self.next_step(now)..Self::POINTS).map(move |step| self.timed(step, now))
    }

    /// The first of those that passes a test, or else the last as an error. The test is given the
    /// seconds and the x, y and z of four at a time.
    pub(crate) fn first(
        &self,
        now: Tick,
        test: impl Fn(Vec4, &[Vec4; 3]) -> BVec4A,
    ) -> Result<(f32, Vec3), (f32, Vec3)> {
        let (next, age) = (self.next_step(now), now.since(self.made));
        let mut past = next % 4;
        for block in next / 4..self.blocks.len() {
            let steps = Vec4::new(0.0, 1.0, 2.0, 3.0) + f32::from(4 * block as u8);
            let seconds = (steps * Self::SPACING_S - age).max(Vec4::ZERO);
            let passed =
                test(seconds, &self.blocks[block]).bitmask() & (!0 << std::mem::take(&mut past));
            if passed != 0 {
                return Ok(self.timed(4 * block + passed.trailing_zeros() as usize, now));
            }
        }
        Err(self.timed(Self::POINTS - 1, now))
    }
}

/// The speed off the foot for a ball to roll `distance` and arrive at `arrival_speed`.
pub(crate) fn rolling_speed(distance: f32, arrival_speed: f32, air: &Aerodynamics) -> f32 {
    let balance = air.rolling_mps2 / air.drag_per_m;
    let growth = (2.0 * air.drag_per_m * distance.min(150.0)).exp();
    ((arrival_speed * arrival_speed + balance) * growth - balance).sqrt()
}

/// How a ball leaves the foot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Launch {
    pub heading: Vec2,
    /// Radians above the grass.
    pub elevation: f32,
    pub speed: f32,
    pub backspin: f32,
    pub sidespin: f32,
}

impl Launch {
    /// The perfect launch from `from` through `aim`, no faster than `hardest`.
    pub(super) fn aimed(
        from: Vec3,
        aim: Vec3,
        flight: Flight,
        hardest: f32,
        air: &Aerodynamics,
    ) -> Self {
        let way = (aim - from).truncate();
        let (heading, distance) = (way.normalize_or(Vec2::X), way.length().min(150.0));
        let flat = Self { heading, elevation: 0.0, speed: hardest, backspin: 0.0, sidespin: 0.0 };
        let solve = |(mut low, mut high): (f32, f32), launch: &dyn Fn(f32) -> Self| {
            for _ in 0..9 {
                let middle = 0.5 * (low + high);
                match launch(middle).passing(from, distance, air).z < aim.z {
                    true => low = middle,
                    false => high = middle,
                }
            }
            launch(0.5 * (low + high))
        };
        match flight {
            Flight::Ground { arrival_speed } => {
                Self { speed: rolling_speed(distance, arrival_speed, air).min(hardest), ..flat }
            }
            Flight::Lofted { angle } => {
                let elevation = angle.clamp(0.05, 1.3);
                solve((1.0, hardest), &|speed| Self {
                    elevation,
                    speed,
                    backspin: BACKSPIN,
                    ..flat
                })
            }
            Flight::Curled { angle, spin } => {
                let (elevation, sidespin) =
                    (angle.clamp(0.05, 1.3), spin.clamp(-MOST_SIDESPIN, MOST_SIDESPIN));
                let curled = solve((1.0, hardest), &|speed| Self {
                    elevation,
                    speed,
                    backspin: BACKSPIN,
                    sidespin,
                    ..flat
                });
                // He starts it as far outside the aim as it will bend.
                let drift = heading.perp_dot(curled.passing(from, distance, air).truncate());
                Self { heading: Vec2::from_angle(-drift.atan2(distance)).rotate(heading), ..curled }
            }
            Flight::Driven { speed } => {
                let speed = speed.clamp(1.0, hardest);
                solve((-0.7, 0.7), &|elevation| Self { elevation, speed, ..flat })
            }
        }
    }

    pub(super) fn ball(&self, position: Vec3) -> BallState {
        let (up, along) = self.elevation.sin_cos();
        BallState {
            position,
            velocity: (self.heading * along).extend(up) * self.speed,
            spin: (-self.heading.perp() * self.backspin).extend(self.sidespin),
        }
    }

    /// Where the ball is once it has covered `distance` from above the origin, as if there were no ground.
    fn passing(&self, from: Vec3, distance: f32, air: &Aerodynamics) -> Vec3 {
        const LIFTED_M: f32 = 10.0;
        let mut ball = self.ball(Vec3::Z * (from.z + LIFTED_M));
        while ball.position.z > 0.5 * LIFTED_M {
            let before = ball;
            estimate_step(&mut ball, air);
            let [start, end] = [before, ball].map(|at| at.position.truncate().dot(self.heading));
            if end >= distance {
                let along = (distance - start) / (end - start).max(1e-6);
                return before.position.lerp(ball.position, along) - Vec3::Z * LIFTED_M;
            }
        }
        ball.position.with_z(f32::NEG_INFINITY)
    }
}
