//! A player's body on the move: his gestures, his dives, and room for others.

use bevy::{ecs::component::Component, math::Vec4};

use super::{
    Ability,
    config::BodyConfig,
    lanes::{LANES, Vec2s, four},
    motion::{Asked, Motion},
};
use crate::cbr::Slot;
use crate::pitch::{Act, Controls, Figure, Gesture, PLAYERS, TICK_S, Tick, Vec2};

/// Two players' centres come no closer than this.
const SHOULDER_WIDTH_M: f32 = 0.6;
/// Two players who are further apart than this cannot meet within so many ticks.
const CLEAR_M: f32 = 2.6;
const CLEAR_TICKS: u8 = 4;
/// How fast a crowded player gives way. Added to a sprint it stays a human speed.
const GIVE_WAY_MPS: f32 = 1.2;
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
    /// Nobody can run into him for this many ticks.
    clear_ticks: u8,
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
        Self { figure, ready_at: Tick(0), nerves: 1.0, progress_per_tick: 0.0, clear_ticks: 0 }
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
    pub(crate) fn run_all<const N: usize>(
        bodies: &mut [Self; N],
        controls: &[Controls; N],
        abilities: &[Ability; N],
        config: &BodyConfig,
    ) {
        bodies
            .iter_mut()
            .zip(controls)
            .for_each(|(body, asked)| body.follow_gesture(asked, config));
        for first in (0..N).step_by(LANES) {
            // The last of them fills any spare lanes.
            let at = four(|lane| (first + lane).min(N - 1));
            let mut motion = Motion::of(four(|lane| &bodies[at[lane]].figure));
            let asked = four(|lane| bodies[at[lane]].able(&controls[at[lane]]));
            motion.advance(asked, four(|lane| &abilities[at[lane]]), config);
            for (lane, index) in (first..N).take(LANES).enumerate() {
                motion.store(
                    lane,
                    &mut bodies[index].figure,
                    controls[index].look,
                    &config.running,
                );
            }
        }
    }

    #[inline]
    fn follow_gesture(&mut self, controls: &Controls, config: &BodyConfig) {
        self.figure.call = controls.call;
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
    }

    /// As much of what he asks as a man in his state can do.
    #[inline]
    fn able(&self, &Controls { run, face, look, .. }: &Controls) -> Asked {
        match self.is_off_his_feet() {
            false => Asked { run, face, look, footing: 1.0 },
            true => {
                let flies = self.is_diving() && self.figure.progress < DIVE_AIRBORNE;
                Asked { run: self.figure.velocity * f32::from(flies), face, look, footing: 0.0 }
            }
        }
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

/// Eases apart players who overlap.
pub(crate) fn keep_apart(bodies: &mut [Body; PLAYERS]) {
    // Those who are not there are far off, and far from each other.
    let places: [Vec2; PLAYERS.next_multiple_of(LANES)] = std::array::from_fn(|index| {
        let figure = bodies.get(index).map(|body| &body.figure).filter(|figure| figure.playing);
        figure.map_or(Vec2::splat(1e3 + index as f32), |figure| figure.position)
    });
    let fours: [_; PLAYERS.div_ceil(LANES)] =
        std::array::from_fn(|block| Vec2s::of(|lane| places[LANES * block + lane]));
    for (index, (body, place)) in bodies.iter_mut().zip(places).enumerate() {
        if let Some(left) = body.clear_ticks.checked_sub(1) {
            body.clear_ticks = left;
            continue;
        }
        let near = fours.iter().rfold(0, |near, &others| {
            let gaps = others - Vec2s::of(|_| place);
            near << LANES | gaps.dot(gaps).cmplt(Vec4::splat(CLEAR_M.powi(2))).bitmask()
        });
        let others =
            Slot::each(near & !(1 << index)).map(|other| place - places[usize::from(other.0)]);
        let touching = others.filter(|gap| gap.length_squared() < SHOULDER_WIDTH_M.powi(2));
        if let Some(away) = touching.reduce(|sum, gap| sum + gap) {
            body.figure.position += away.normalize_or(body.figure.facing) * GIVE_WAY_MPS * TICK_S;
        }
        body.clear_ticks = if near == 1 << index { CLEAR_TICKS } else { 0 };
    }
}
