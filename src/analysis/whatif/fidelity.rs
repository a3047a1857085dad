//! How far a what-if can be trusted: the simulation against what real players went on to do.

use rayon::prelude::*;
use serde::Serialize;

use super::{Change, Fork, Order, missing::unplayable, rates::percent, way_of_passing};
use crate::{
    analysis::interval::Interval,
    exchange::{EventKind, Plays},
    files::{DataFolder, FileError},
    pitch::{PLAYERS, Snapshot, Tick, Vec2},
    record::Recording,
    scenario::Setup,
};

const HORIZONS_S: [f32; 3] = [1.0, 3.0, 5.0];
/// Moments are taken this far apart, or further in a long match.
const EVERY_S: f32 = 2.0;
const MOST_MOMENTS: u32 = 200;
/// A frame this near to a horizon stands for it.
const NEAR: Tick = Tick(4);
/// The shortest pass of each band, in metres.
const BANDS_M: [f32; 5] = [0.0, 10.0, 20.0, 30.0, 40.0];

/// The mean distance in metres from where each player really was, so many seconds on.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Drift {
    pub seconds: f32,
    pub moments: usize,
    /// His mean place over the runs.
    pub mean_of_runs_m: f32,
    pub one_run_m: f32,
    /// If he kept his velocity, and stopped at the boards.
    pub constant_velocity_m: f32,
}

/// Real completed passes of one band of length, played again.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Completion {
    pub length_m: String,
    pub passes: usize,
    pub completed_pct: Option<Interval>,
}

/// The frames at each horizon, if the ball stays in play and in view until the last.
fn sequel(fork: &Fork, recording: &Recording) -> Option<[Snapshot; 3]> {
    let end = fork.moment.tick.after(HORIZONS_S[2]);
    let mut until = fork.happened.iter().take_while(|frame| frame.tick <= end);
    let is_live =
        until.all(|it| it.restart.is_none() && it.clock.period == fork.moment.clock.period);
    let [a, b, c] = HORIZONS_S.map(|seconds| {
        let gap = |frame: &&Snapshot| frame.tick.0.abs_diff(fork.moment.tick.after(seconds).0);
        fork.happened.iter().min_by_key(gap).filter(|frame| gap(frame) <= NEAR.0).cloned()
    });
    (is_live && recording.provenance().sees_ball(fork.moment.tick)).then_some([a?, b?, c?])
}

/// For each horizon, the three errors of [`Drift`] at one moment.
fn errors(fork: &Fork, real: &[Snapshot; 3], runs: u32) -> [[f32; 3]; 3] {
    let mut places = [const { Vec::<[Vec2; PLAYERS]>::new() }; 3];
    let branch = fork.branch(&Change::default());
    for seed in 0..runs {
        let mut game = branch.run(u64::from(seed));
        for (frame, places) in real.iter().zip(&mut places) {
            (game.tick().0..frame.tick.0).for_each(|_| game.step());
            places.push(game.snapshot().players.map(|it| it.position));
        }
    }
    std::array::from_fn(|horizon| {
        let (then, places) = (&real[horizon], &places[horizon]);
        let stays = |&index: &usize| {
            let [was, is] = [&fork.moment, then].map(|frame| &frame.players[index]);
            was.playing && is.playing && was.number == is.number
        };
        let players = Vec::from_iter((0..PLAYERS).filter(stays));
        let error = |guess: &dyn Fn(usize) -> Vec2| {
            let gaps = players.iter().map(|&it| guess(it).distance(then.players[it].position));
            gaps.sum::<f32>() / players.len().max(1) as f32
        };
        let coasting = |index: usize| {
            let figure = &fork.moment.players[index];
            let place = figure.position + figure.velocity * then.tick.since(fork.moment.tick);
            fork.setup.layout.field.within_lines(place, -2.0)
        };
        [
            error(&|index| places.iter().map(|run| run[index]).sum::<Vec2>() / runs as f32),
            places.iter().map(|run| error(&|index| run[index])).sum::<f32>() / runs as f32,
            error(&coasting),
        ]
    })
}

/// Plays on from moments of continuous tracking, knowing nothing of what came next.
pub(crate) fn drift(
    recording: &Recording,
    runs: u32,
    data: &DataFolder,
) -> Result<Vec<Drift>, FileError> {
    let (first, last) = (recording.first_tick().after(EVERY_S), recording.last_tick());
    let step = Tick::from_seconds(EVERY_S).0.max(last.0.saturating_sub(first.0) / MOST_MOMENTS);
    let ticks = Vec::from_iter((first.0..last.0).step_by(step as usize).map(Tick));
    let moments = ticks.into_par_iter().map(|tick| {
        let frames = recording.frames_between(tick, tick)?;
        let here = frames.iter().rfind(|frame| frame.tick <= tick && frame.tick + NEAR >= tick);
        if here.is_none_or(|frame| unplayable(frame, recording).is_some()) {
            return Ok(None);
        }
        let mut fork = Fork::at(recording, tick, 0.0, data)?;
        fork.played = None;
        Ok(sequel(&fork, recording).map(|real| errors(&fork, &real, runs)))
    });
    let moments: Vec<_> =
        moments.filter_map(Result::transpose).collect::<Result<_, FileError>>()?;
    let rows = HORIZONS_S.into_iter().enumerate().map(|(horizon, seconds)| {
        let [mean_of_runs_m, one_run_m, constant_velocity_m] = [0, 1, 2].map(|kind| {
            let sum: f32 = moments.iter().map(|errors| errors[horizon][kind]).sum();
            (100.0 * sum / moments.len() as f32).round() / 100.0
        });
        Drift { seconds, moments: moments.len(), mean_of_runs_m, one_run_m, constant_velocity_m }
    });
    Ok(rows.filter(|row| row.moments > 0).collect())
}

/// Plays each completed pass again, once, to the same receiver. The last row is all of them.
pub(crate) fn completion(plays: &Plays, teams: &Setup) -> Vec<Completion> {
    let layout = crate::pitch::Layout { field: plays.field, ..Default::default() };
    let teams = teams.clone().carrying_on(plays.sheets.clone(), &layout, teams.half_length());
    let played = plays.all.par_iter().zip(0..plays.all.len()).filter_map(|(play, seed)| {
        let (player, frame) = play.scene.clone()?;
        let mate = play
            .receiver
            .filter(|_| play.kind == EventKind::Pass && play.is_complete == Some(true))?;
        let length =
            frame.players[player.index()].position.distance(frame.players[mate.index()].position);
        let order = Order { player, skill: way_of_passing(&frame, player, mate), with: Some(mate) };
        let fork = Fork::of_a_still(Snapshot { restart: None, ..frame }, Some(order), &teams);
        // Even the shortest run follows the pass to its end.
        let run =
            fork.runs((&Change::default(), [seed as u64].into_iter()), fork.footing(0.0), || true)?
                [0];
        Some((length, percent(run.is_complete == Some(true))))
    });
    let played: Vec<_> = played.collect();
    let ends = BANDS_M[1..].iter().copied().chain([f32::INFINITY]);
    let bands = BANDS_M.into_iter().zip(ends).chain([(0.0, f32::INFINITY)]).map(|(from, to)| {
        let within = played.iter().filter(|(length, _)| (from..to).contains(length));
        let percents = Vec::from_iter(within.map(|&(_, percent)| percent));
        let length_m = match (from, to.is_finite()) {
            (0.0, false) => "all".to_owned(),
            (_, false) => format!("over {from}"),
            _ => format!("{from} to {to}"),
        };
        Completion {
            length_m,
            passes: percents.len(),
            completed_pct: Interval::within(0.0..=100.0, &percents).map(|it| it.rounded(1)),
        }
    });
    bands.filter(|band| band.passes > 0).collect()
}
