//! A person's stoppages and calls, in real matches.

use std::sync::Arc;

use super::*;
use crate::{
    agent::context::Obstacle,
    files::{DataFolder, Source},
    pilot::{Aim, Intent, Order, Pilot},
    pitch::{Call, Happening, PlayerId, RestartKind, TICK_S, Vec2},
    scenario::{Activity, Choices, Setup},
    sim::{Instruction, Intervention, Match},
};

const STRIKER: PlayerId = PlayerId::at(9);

fn setup(minutes: f32) -> Setup {
    Setup::load(&DataFolder::shipped(), &Choices { minutes: Some(minutes), ..Choices::default() })
        .unwrap()
}

#[test]
fn one_who_runs_at_every_dead_ball_waits_under_four_seconds_spoils_no_kick_off_and_is_given_the_set_pieces()
 {
    let (mut game, mut stoppages) = (Match::new(Arc::new(setup(90.0)), 2), Stoppages::new(true));
    for instruction in [Instruction::Brisk, Instruction::Taker(STRIKER)] {
        game.intervene(Intervention::Instruction(instruction)).unwrap();
    }
    let (mut watched, mut takers, mut pilot) = (0_u16, Vec::new(), Pilot::new(STRIKER));
    while !game.is_over() {
        let frame = game.snapshot();
        let turn = stoppages.turn(STRIKER, &game, &frame);
        let is_waiting = frame.restart.is_some() && turn != Turn::ToTake;
        watched = if is_waiting { watched + u16::from(turn != Turn::Cut) } else { 0 };
        assert!(f32::from(watched) * TICK_S < 4.0, "{:?}", frame.restart);
        let run = (frame.ball.position.truncate() - frame.players[9].position).normalize_or_zero();
        let intent =
            Intent { run: run * f32::from(turn == Turn::His), sprint: true, ..Intent::default() };
        let is_his = matches!(turn, Turn::His | Turn::ToTake) && frame.restart.is_some();
        if turn == Turn::ToTake && frame.tick.0.is_multiple_of(100) {
            pilot.order(Order::Loft, Aim::At(Vec2::X * 40.0), 0.5, frame.tick);
        }
        game.control(is_his.then(|| (STRIKER, pilot.controls(&frame, &intent))));
        game.step();
        for event in game.events() {
            pilot.hear(event);
            match event.what {
                Happening::Touch {
                    touch,
                    restart:
                        Some(
                            RestartKind::Corner
                            | RestartKind::FreeKick
                            | RestartKind::IndirectFreeKick,
                        ),
                } if touch.by.side() == STRIKER.side() && event.at.x > 0.0 => takers.push(touch.by),
                Happening::Offence { by, .. }
                    if frame.restart.is_some_and(|it| it.kind == RestartKind::KickOff) =>
                {
                    assert_ne!(by, Some(STRIKER))
                }
                _ => {}
            }
        }
    }
    let his = takers.iter().filter(|&&it| it == STRIKER).count();
    assert!(his >= 4 && takers.len() - his <= 1, "{takers:?}");
}

/// Number 8 has the ball on the centre spot, and the striker stands at `place` and calls.
fn reply(place: Vec2, opponent: Vec2, seed: u64) -> Option<Reply> {
    let text = format!(
        r#"(seconds: 5, ball: (at: (0.4, 0), velocity: (1, 0, 0), side: Home), players: {{
            "home:8": (at: (0, 0), script: [(0, Control((1, 0))), (0.2, Free)]), "home:9": (at: ({}, {})),
            "away:1": (at: (50, 0)), "away:4": (at: (20, -25)), "away:5": (at: ({}, {}))}})"#,
        place.x, place.y, opponent.x, opponent.y
    );
    let mut setup = setup(90.0);
    setup.activity = Activity::Incident(Source { path: "a call".into(), text }.parse().unwrap());
    let (mut game, mut pilot, mut calls) =
        (Match::new(Arc::new(setup), seed), Pilot::new(STRIKER), Calls::default());
    pilot.call(Call::ForBall, game.tick());
    (0..200).find_map(|_| {
        game.control(Some((STRIKER, pilot.controls(&game.snapshot(), &Intent::default()))));
        game.step();
        calls.watch(STRIKER, &game, &game.snapshot())
    })
}

#[test]
fn a_good_call_is_answered_and_a_bad_one_is_told_why_not() {
    for (place, opponent, expected) in [
        ((10.0, 10.0), (15.0, -15.0), Reply::Answered),
        ((26.0, 5.0), (15.0, -15.0), Reply::Refused(Obstacle::Offside)),
        ((-12.0, 12.0), (-11.0, 11.0), Reply::Refused(Obstacle::Marked)),
        ((-10.0, 0.0), (-5.5, 0.0), Reply::Refused(Obstacle::NoLane)),
        ((-38.0, 20.0), (15.0, -15.0), Reply::Refused(Obstacle::NotSeen)),
    ] {
        let replies = [1, 2, 3, 4, 5].map(|seed| reply(place.into(), opponent.into(), seed));
        assert!(
            replies.iter().filter(|&&it| it == Some(expected)).count() >= 3,
            "{place:?}: {replies:?}"
        );
    }
}
