//! Snapshots packed as columns of whole numbers, each stored as its change from the last frame.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::pitch::{
    BallState, Call, Clock, Figure, Gesture, PLAYERS, PlayerId, Restart, Snapshot, Tick, Vec2, Vec3,
};

/// Steps in a metre, in a metre a second, in a full turn, and in anything from 0 to 1.
const PER_METRE: f32 = 100.0;
const PER_MPS: f32 = 10.0;
const PER_TURN: f32 = 128.0;
const PER_UNIT: f32 = 64.0;

const BALL_COLUMNS: usize = 9;
const FIGURE_COLUMNS: usize = 10;
const COLUMNS: usize = BALL_COLUMNS + PLAYERS * FIGURE_COLUMNS;

/// What is not a smooth number.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    tick: Tick,
    clock: Clock,
    score: [u16; 2],
    holder: Option<PlayerId>,
    restart: Option<Restart>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Frames {
    states: Vec<State>,
    /// Column after column.
    changes: Vec<i16>,
}

fn numbers(snapshot: &Snapshot) -> [i16; COLUMNS] {
    let BallState { position, velocity, spin } = snapshot.ball;
    let ball = [position * PER_METRE, velocity * PER_MPS, spin].map(|vector| vector.to_array());
    let figures = snapshot.players.iter().flat_map(|figure| {
        let call = figure.call.map_or(0, |call| 1 + call as u8);
        let flags = (figure.gesture as u8) << 3 | call << 1 | u8::from(figure.playing);
        [
            figure.position.x * PER_METRE,
            figure.position.y * PER_METRE,
            figure.velocity.x * PER_MPS,
            figure.velocity.y * PER_MPS,
            figure.facing.to_angle() / TAU * PER_TURN,
            figure.gaze.to_angle() / TAU * PER_TURN,
            figure.stride * PER_UNIT,
            figure.progress * PER_UNIT,
            figure.stamina * PER_UNIT,
            flags.into(),
        ]
    });
    let mut numbers = [0; COLUMNS];
    for (number, value) in numbers.iter_mut().zip(ball.into_iter().flatten().chain(figures)) {
        *number = (value + 0.5_f32.copysign(value)) as i16;
    }
    numbers
}

fn snapshot(state: &State, numbers: &[i16; COLUMNS]) -> Snapshot {
    let value = |column: usize| f32::from(numbers[column]);
    let triple = |first: usize| Vec3::new(value(first), value(first + 1), value(first + 2));
    let players = std::array::from_fn(|index| {
        let first = BALL_COLUMNS + index * FIGURE_COLUMNS;
        let value = |column: usize| value(first + column);
        let flags = numbers[first + 9] as u8;
        Figure {
            position: Vec2::new(value(0), value(1)) / PER_METRE,
            velocity: Vec2::new(value(2), value(3)) / PER_MPS,
            facing: Vec2::from_angle(value(4) / PER_TURN * TAU),
            gaze: Vec2::from_angle(value(5) / PER_TURN * TAU),
            stride: value(6) / PER_UNIT,
            progress: value(7) / PER_UNIT,
            stamina: value(8) / PER_UNIT,
            gesture: Gesture::from_repr(flags >> 3).unwrap_or_default(),
            call: [None, Some(Call::ForBall), Some(Call::ForSupport), None]
                [usize::from(flags >> 1 & 3)],
            playing: flags & 1 == 1,
        }
    });
    let State { tick, clock, score, holder, restart } = *state;
    let ball = BallState {
        position: triple(0) / PER_METRE,
        velocity: triple(3) / PER_MPS,
        spin: triple(6),
    };
    Snapshot { tick, clock, score, ball, holder, restart, players }
}

impl Frames {
    pub(super) fn pack(snapshots: &[Snapshot]) -> Self {
        let rows: Vec<_> = snapshots.iter().map(numbers).collect();
        let mut changes = Vec::with_capacity(rows.len() * COLUMNS);
        for column in 0..COLUMNS {
            let mut last = 0;
            let values = rows.iter().map(|row| row[column]);
            changes.extend(
                values.map(|value| value.wrapping_sub(std::mem::replace(&mut last, value))),
            );
        }
        let states =
            snapshots.iter().map(|&Snapshot { tick, clock, score, holder, restart, .. }| State {
                tick,
                clock,
                score,
                holder,
                restart,
            });
        Self { states: states.collect(), changes }
    }

    pub(super) fn unpack(&self) -> Result<Vec<Snapshot>, String> {
        let count = self.states.len();
        if self.changes.len() != count * COLUMNS {
            return Err("a block's frames are incomplete".to_owned());
        }
        let mut row = [0_i16; COLUMNS];
        let snapshots = self.states.iter().enumerate().map(|(frame, state)| {
            for (column, value) in row.iter_mut().enumerate() {
                *value = value.wrapping_add(self.changes[column * count + frame]);
            }
            snapshot(state, &row)
        });
        Ok(snapshots.collect())
    }
}
