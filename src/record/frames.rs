//! Snapshots packed as columns of whole numbers, each stored as its change from the last frame.

use serde::{Deserialize, Serialize};

use crate::pitch::{
    BallState, Call, Clock, Figure, Gesture, PLAYERS, PlayerId, Restart, ShootOut, Snapshot, Tick,
    Vec3,
};

/// Steps in a metre and in a metre a second, for the ball.
const PER_METRE: f32 = 100.0;
const PER_MPS: f32 = 10.0;

const BALL_COLUMNS: usize = 9;
const FIGURE_COLUMNS: usize = 12;
const COLUMNS: usize = BALL_COLUMNS + (PLAYERS + 3) * FIGURE_COLUMNS;

/// What is not a smooth number.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    tick: Tick,
    clock: Clock,
    score: [u16; 2],
    holder: Option<PlayerId>,
    restart: Option<Restart>,
    shoot_out: Option<ShootOut>,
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
    let mut numbers = [0; COLUMNS];
    let (for_ball, for_figures) = numbers.split_at_mut(BALL_COLUMNS);
    for (number, value) in for_ball.iter_mut().zip(ball.into_iter().flatten()) {
        *number = value.round() as i16;
    }
    let figures = snapshot.players.iter().chain(&snapshot.officials);
    for (numbers, figure) in for_figures.chunks_exact_mut(FIGURE_COLUMNS).zip(figures) {
        let call = figure.call.map_or(0, |call| 1 + call as u8);
        numbers[..10].copy_from_slice(&figure.steps());
        numbers[10] =
            (figure.gesture as i16) << 4 | i16::from(call << 1 | u8::from(figure.playing));
        numbers[11] = figure.number.into();
    }
    numbers
}

fn snapshot(state: &State, numbers: &[i16; COLUMNS]) -> Snapshot {
    let triple =
        |first: usize| Vec3::from_array([0, 1, 2].map(|axis| f32::from(numbers[first + axis])));
    let figure = |index: usize| {
        let numbers = &numbers[BALL_COLUMNS + index * FIGURE_COLUMNS..];
        let flags = numbers[10] as u8;
        let discrete = Figure {
            gesture: Gesture::from_repr((numbers[10] >> 4) as u8).unwrap_or_default(),
            call: (flags >> 1 & 7).checked_sub(1).and_then(Call::from_repr),
            playing: flags & 1 == 1,
            number: numbers[11] as u8,
            ..Figure::default()
        };
        discrete.with_steps(std::array::from_fn(|column| numbers[column]))
    };
    let (players, officials) =
        (std::array::from_fn(figure), std::array::from_fn(|index| figure(PLAYERS + index)));
    let State { tick, clock, score, holder, restart, shoot_out } = *state;
    let ball = BallState {
        position: triple(0) / PER_METRE,
        velocity: triple(3) / PER_MPS,
        spin: triple(6),
    };
    Snapshot { tick, clock, score, ball, holder, restart, players, officials, shoot_out }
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
        let states = snapshots.iter().map(
            |&Snapshot { tick, clock, score, holder, restart, shoot_out, .. }| State {
                tick,
                clock,
                score,
                holder,
                restart,
                shoot_out,
            },
        );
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
