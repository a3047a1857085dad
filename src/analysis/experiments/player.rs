//! A scripted person's match: how often he has the ball, what comes of his calls, and how long he waits.

use std::sync::Arc;

use serde::Serialize;

use super::{Lab, Results, rounded, series::Fixture};
use crate::{
    agent::Role,
    pilot::Pilot,
    pitch::{Call, Happening, PlayerId, TICK_S},
    playing::{Calls, Openness, Reply, ScriptedPerson, Stoppages, Turn},
    plot::chart::{Axis, COLOURS, Chart, Series},
    scenario::Setup,
    sim::{Instruction, Intervention, Match},
};

/// How often he calls from a marked place, so that there are such calls to count.
const HOPEFULNESS: f32 = 0.15;

#[derive(Serialize)]
pub(super) struct Row {
    position: &'static str,
    pub kicks_a_minute: f64,
    pub calls_answered: f64,
    one_twos_returned: f64,
    pub longest_wait_s: f64,
    pub marked_calls_answered: f64,
    calls: u32,
    one_twos: u32,
    marked_calls: u32,
}

#[derive(Clone, Copy)]
enum Asked {
    Open,
    OneTwo,
    Marked,
}

#[derive(Default)]
struct Tally {
    /// The ticks that a person would sit through.
    sat: u32,
    kicks: u32,
    longest_wait: u32,
    /// By [`Asked`]: those that were answered, and all.
    calls: [[u32; 2]; 3],
}

/// A call is open or marked as he begins it, and a one-two as his team-mate first touches the ball.
fn play(setup: &Setup, fixture: Fixture, role: Role) -> Tally {
    let has_the_role = |it: &PlayerId| setup.briefings[0].positions[it.index()].role == role;
    let player =
        fixture.side.players().find(has_the_role).unwrap_or(PlayerId::new(fixture.side, 1));
    let (mut game, mut pilot) =
        (Match::new(Arc::new(setup.clone()), fixture.seed), Pilot::new(player));
    for it in [Instruction::Brisk, Instruction::KeepBench(fixture.side), Instruction::Taker(player)]
    {
        game.intervene(Intervention::Instruction(it)).expect("those are never refused");
    }
    pilot.layout.clone_from(&setup.layout);
    let mut person = ScriptedPerson::new(pilot, fixture.seed);
    person.hopefulness = HOPEFULNESS;
    let (mut stoppages, mut calls, mut tally) =
        (Stoppages::new(true), Calls::default(), Tally::default());
    let (mut frame, mut waited, mut asked, mut is_sorted) = (game.snapshot(), 0, None, false);
    while !game.is_over() && frame.is_playing(player) {
        let turn = stoppages.turn(player, &game, &frame);
        let (is_his, is_seen) =
            (matches!(turn, Turn::His | Turn::ToTake), u32::from(turn != Turn::Cut));
        waited = if frame.restart.is_some() && turn != Turn::ToTake { waited + is_seen } else { 0 };
        (tally.sat, tally.longest_wait) = (tally.sat + is_seen, tally.longest_wait.max(waited));
        game.control(is_his.then(|| (player, person.controls(&frame, game.place_for(player)))));
        game.step();
        game.events().iter().filter(|_| is_his).for_each(|event| person.hear(event));
        let before = std::mem::replace(&mut frame, game.snapshot());
        let is_received = game.events().iter().any(|event| {
            matches!(event.what, Happening::Touch { touch, .. } if touch.by.side() == fixture.side && touch.by != player)
        });
        let openness = || Openness::of(player, &before);
        match frame.players[player.index()].call.filter(|_| is_his && !is_sorted) {
            Some(Call::ForBall) if before.players[player.index()].call.is_none() => {
                is_sorted = true;
                asked = [Some(Asked::Open), Some(Asked::Marked), None][openness() as usize];
            }
            Some(Call::OneTwo) if is_received => {
                (is_sorted, asked) =
                    (true, (openness() == Openness::Open).then_some(Asked::OneTwo));
            }
            _ => {}
        }
        let reply = calls.watch(player, &game, &frame);
        is_sorted &= calls.is_pending();
        if let Some(asked) = asked.take_if(|_| !is_sorted) {
            let [answered, all] = &mut tally.calls[asked as usize];
            (*answered, *all) = (*answered + u32::from(reply == Some(Reply::Answered)), *all + 1);
        }
    }
    Tally { kicks: person.pilot.strikes, ..tally }
}

pub(super) fn run(lab: &Lab) -> Results<Row> {
    let row = |(position, role)| {
        let all = lab.series((position, 12), |fixture| play(lab.setup, fixture, role));
        let sum = |of: &dyn Fn(&Tally) -> u32| all.iter().map(of).sum::<u32>();
        let counts = [0, 1, 2].map(|asked| [0, 1].map(|part| sum(&|it| it.calls[asked][part])));
        let shares =
            counts.map(|[answered, all]| rounded(f64::from(answered) / f64::from(all.max(1))));
        let seconds = |ticks: u32| f64::from(ticks) * f64::from(TICK_S);
        Row {
            position,
            kicks_a_minute: rounded(
                60.0 * f64::from(sum(&|it| it.kicks)) / seconds(sum(&|it| it.sat)),
            ),
            calls_answered: shares[0],
            one_twos_returned: shares[1],
            longest_wait_s: rounded(seconds(
                all.iter().map(|it| it.longest_wait).max().unwrap_or(0),
            )),
            marked_calls_answered: shares[2],
            calls: counts[0][1],
            one_twos: counts[1][1],
            marked_calls: counts[2][1],
        }
    };
    let rows = Vec::from([("midfielder", Role::Midfielder), ("striker", Role::Striker)].map(row));
    let mut chart = Chart::new(
        Axis::linear("Kicks a minute"),
        Axis::linear("Share of open calls that are answered"),
    );
    let dot = |(row, colour): (&Row, _)| Series {
        dots: 5.0,
        name: row.position,
        ..Series::new([(row.kicks_a_minute, row.calls_answered)], colour, 0.0)
    };
    chart.series = rows.iter().zip(COLOURS).map(dot).collect();
    Results { rows, charts: vec![chart] }
}
