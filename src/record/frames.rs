//! Snapshots packed as columns of whole numbers, each stored as its change from the last frame.

use serde::{Deserialize, Serialize};

use crate::pitch::{
    BallState, Call, Clock, Fading, Figure, Gesture, PLAYERS, PlayerId, Reach, Restart, ShootOut,
    Snapshot, Tick, Vec3,
};

/// Steps in a metre and in a metre a second, for the ball.
const PER_METRE: f32 = 100.0;
const PER_MPS: f32 = 10.0;

const BALL_COLUMNS: usize = 9;
const FIGURE_COLUMNS: usize = 12;
const COLUMNS: usize = BALL_COLUMNS + (PLAYERS + 3) * FIGURE_COLUMNS;
/// A figure's reach, his fading gesture, and his height with whether he is leaving.
const FIGURE_LIMB_COLUMNS: usize = 12;
const LIMB_COLUMNS: usize = (PLAYERS + 3) * FIGURE_LIMB_COLUMNS;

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
pub(crate) struct Frames {
    states: Vec<State>,
    /// Column after column.
    changes: Vec<i16>,
    /// The same for the limbs' columns, or nothing if they are all zero.
    #[serde(default)]
    limb_changes: Vec<i16>,
}

fn limb_numbers(snapshot: &Snapshot) -> [i16; LIMB_COLUMNS] {
    let mut numbers = [0; LIMB_COLUMNS];
    let figures = snapshot.players.iter().chain(&snapshot.officials);
    for (numbers, figure) in numbers.chunks_exact_mut(FIGURE_LIMB_COLUMNS).zip(figures) {
        numbers[..4].copy_from_slice(&figure.reach.steps());
        numbers[4..11].copy_from_slice(&figure.fading.steps());
        numbers[11] = i16::from(figure.height_cm) << 1 | i16::from(figure.is_leaving);
    }
    numbers
}

fn changes_of<const N: usize>(rows: &[[i16; N]]) -> Vec<i16> {
    let mut changes = Vec::with_capacity(rows.len() * N);
    for column in 0..N {
        let mut last = 0;
        let values = rows.iter().map(|row| row[column]);
        changes.extend(values.map(|value| value.wrapping_sub(std::mem::replace(&mut last, value))));
    }
    changes
}

/// Brings a row up to this frame.
fn advance(row: &mut [i16], changes: &[i16], (frame, frames): (usize, usize)) {
    for (value, column) in row.iter_mut().zip(changes.chunks_exact(frames)) {
        *value = value.wrapping_add(column[frame]);
    }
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

fn snapshot(state: &State, numbers: &[i16; COLUMNS], limbs: &[i16; LIMB_COLUMNS]) -> Snapshot {
    let triple =
        |first: usize| Vec3::from_array([0, 1, 2].map(|axis| f32::from(numbers[first + axis])));
    let figure = |index: usize| {
        let numbers = &numbers[BALL_COLUMNS + index * FIGURE_COLUMNS..];
        let limbs = &limbs[index * FIGURE_LIMB_COLUMNS..];
        let flags = numbers[10] as u8;
        let discrete = Figure {
            gesture: Gesture::from_repr((numbers[10] >> 4) as u8).unwrap_or_default(),
            call: (flags >> 1 & 7).checked_sub(1).and_then(Call::from_repr),
            playing: flags & 1 == 1,
            number: numbers[11] as u8,
            reach: Reach::from_steps(std::array::from_fn(|column| limbs[column])),
            fading: Fading::from_steps(std::array::from_fn(|column| limbs[4 + column])),
            is_leaving: limbs[11] & 1 == 1,
            height_cm: (limbs[11] >> 1) as u8,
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
    pub(crate) fn pack(snapshots: &[Snapshot]) -> Self {
        let changes = changes_of(&Vec::from_iter(snapshots.iter().map(numbers)));
        let mut limb_changes = changes_of(&Vec::from_iter(snapshots.iter().map(limb_numbers)));
        if limb_changes.iter().all(|&change| change == 0) {
            limb_changes.clear();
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
        Self { states: states.collect(), changes, limb_changes }
    }

    pub(crate) fn unpack(&self) -> Result<Vec<Snapshot>, String> {
        let count = self.states.len();
        if self.changes.len() != count * COLUMNS
            || ![0, count * LIMB_COLUMNS].contains(&self.limb_changes.len())
        {
            return Err("a block's frames are incomplete".to_owned());
        }
        let (mut row, mut limbs) = ([0; COLUMNS], [0; LIMB_COLUMNS]);
        let snapshots = self.states.iter().enumerate().map(|(frame, state)| {
            advance(&mut row, &self.changes, (frame, count));
            advance(&mut limbs, &self.limb_changes, (frame, count));
            snapshot(state, &row, &limbs)
        });
        Ok(snapshots.collect())
    }
}
