//! Everything that a spectator can see at one tick.

use std::{
    f32::consts::TAU,
    ops::{Add, Mul},
};

use serde::{Deserialize, Serialize};

use super::{
    Call, Clock, Fading, Gesture, PLAYERS, PlayerId, Reach, Restart, Side, Tick, Vec2, Vec3,
};

/// One moment of a match. Viewers and exports read nothing else.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// When, from the start of the match.
    pub tick: Tick,
    /// When, on the referee's watch.
    pub clock: Clock,
    /// Home's goals, then away's.
    pub score: [u16; 2],
    /// The ball.
    pub ball: BallState,
    /// Who has it at his feet or in his hands.
    pub holder: Option<PlayerId>,
    /// The restart that play waits for. `None` while the ball is in play.
    pub restart: Option<Restart>,
    /// The players, by [`PlayerId::index`].
    pub players: [Figure; PLAYERS],
    /// The referee, then the assistants for the +x and −x halves.
    pub officials: [Figure; 3],
    /// The state of the shoot-out, if there is one.
    pub shoot_out: Option<ShootOut>,
}

impl Snapshot {
    /// The players who are on the pitch.
    pub(crate) fn playing(&self) -> impl Iterator<Item = (PlayerId, &Figure)> {
        PlayerId::all().zip(&self.players).filter(|(_, figure)| figure.playing)
    }

    pub(crate) fn is_playing(&self, player: PlayerId) -> bool {
        self.players[player.index()].playing
    }
}

/// Kicks from the penalty mark so far, home's and then away's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct ShootOut {
    pub taken: [u16; 2],
    pub scored: [u16; 2],
}

impl ShootOut {
    pub(crate) fn count(&mut self, side: Side, scored: bool) {
        let (taken, goals) = (&mut self.taken[side as usize], &mut self.scored[side as usize]);
        (*taken, *goals) = (taken.saturating_add(1), goals.saturating_add(scored.into()));
    }
}

/// The ball's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BallState {
    /// Its centre.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// In radians a second, about each axis.
    pub spin: Vec3,
}

impl BallState {
    /// Half a turn about the centre spot.
    pub(crate) fn turned(self) -> Self {
        let [position, velocity, spin] =
            [self.position, self.velocity, self.spin].map(|v| (-v).with_z(v.z));
        Self { position, velocity, spin }
    }
}

/// A player as others see him.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The point on the grass under his hips.
    pub position: Vec2,
    /// In m/s.
    pub velocity: Vec2,
    /// The unit direction of his chest.
    pub facing: Vec2,
    /// The unit direction of his eyes.
    pub gaze: Vec2,
    /// Where he is in a pair of steps, from 0 to 1.
    pub stride: f32,
    /// What his limbs do besides running.
    pub gesture: Gesture,
    /// How far through the gesture he is, from 0 to 1.
    pub progress: f32,
    /// From 1, fresh, to 0, spent.
    pub stamina: f32,
    /// How he carries himself, from −1, dejected, to 1, elated.
    pub spirit: f32,
    /// What he is shouting.
    pub call: Option<Call>,
    /// False while he is off the pitch.
    pub playing: bool,
    /// The number on his shirt. Officials have zero.
    pub number: u8,
    pub(crate) reach: Reach,
    pub(crate) fading: Fading,
    /// He has been sent off or replaced, and is still on his way out of the ground.
    pub(crate) is_leaving: bool,
    /// Zero for the standard height.
    pub(crate) height_cm: u8,
}

impl Figure {
    /// Steps in a metre, in a metre a second, in a full turn, and in anything from 0 to 1.
    const STEPS: [f32; 10] =
        [100.0, 100.0, 10.0, 10.0, 128.0 / TAU, 128.0 / TAU, 64.0, 64.0, 64.0, 32.0];

    /// The height that poses and reaches are given for.
    pub(crate) const STANDARD_CM: u8 = 178;

    /// The ground that a pair of steps covers at this speed, for a body of this [`Self::size`].
    pub(crate) fn stride_m<T>(speed: T, size: T) -> T
    where
        T: Mul<f32, Output = T> + Add<Output = T>,
    {
        size * 1.15 + speed * 0.4
    }

    /// His height as a share of the standard one.
    #[inline]
    pub(crate) fn size(&self) -> f32 {
        match self.height_cm {
            0 => 1.0,
            cm => f32::from(cm) / f32::from(Self::STANDARD_CM),
        }
    }

    /// His smooth quantities as whole numbers.
    pub(crate) fn steps(&self) -> [i16; 10] {
        let Self { position, velocity, stride, progress, stamina, spirit, .. } = *self;
        // Half a turn either way is one direction, and must come out as one number.
        let angle = |way: Vec2| match way.to_angle() {
            angle if angle < -0.498 * TAU => -angle,
            angle => angle,
        };
        let (facing, gaze) = (angle(self.facing), angle(self.gaze));
        let values = [
            position.x, position.y, velocity.x, velocity.y, facing, gaze, stride, progress,
            stamina, spirit,
        ];
        std::array::from_fn(|i| (values[i] * Self::STEPS[i] + 0.5_f32.copysign(values[i])) as i16)
    }

    /// Himself with the smooth quantities that [`Figure::steps`] gave.
    pub(crate) fn with_steps(self, steps: [i16; 10]) -> Self {
        let [x, y, run_x, run_y, facing, gaze, stride, progress, stamina, spirit] =
            std::array::from_fn(|i| f32::from(steps[i]) / Self::STEPS[i]);
        let (position, velocity) = (Vec2::new(x, y), Vec2::new(run_x, run_y));
        let (facing, gaze) = (Vec2::from_angle(facing), Vec2::from_angle(gaze));
        Self { position, velocity, facing, gaze, stride, progress, stamina, spirit, ..self }
    }

    /// Half a turn about the centre spot.
    pub(crate) fn turned(self) -> Self {
        let Self { position, velocity, facing, gaze, .. } = self;
        Self { position: -position, velocity: -velocity, facing: -facing, gaze: -gaze, ..self }
    }

    /// As he is drawn and recorded. The referee judges this too, so that a replay shows exactly
    /// what was judged.
    pub(crate) fn as_seen(&self) -> Self {
        let (reach, fading) = (self.reach.steps(), self.fading.steps());
        let (reach, fading) = (Reach::from_steps(reach), Fading::from_steps(fading));
        Self { reach, fading, ..self.with_steps(self.steps()) }
    }

    pub(crate) fn is_drawn(&self) -> bool {
        self.playing || self.is_leaving
    }

    /// Whether he has been knocked over, or has thrown himself down.
    pub(crate) fn is_down(&self) -> bool {
        self.gesture == Gesture::Tumble
    }

    /// A direction on the pitch as it is for him: forward, and to his left.
    pub(crate) fn sees(&self, way: Vec2) -> Vec2 {
        let facing = self.facing.normalize_or(Vec2::X);
        Vec2::new(facing.dot(way), facing.perp_dot(way))
    }
}
