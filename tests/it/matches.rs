//! Whole matches, through the library.

use touchline::{
    pitch::{
        Act, Call, Controls, Flight, Happening, Offence, PlayerId, Purpose, Strike, Vec2, Vec3,
    },
    sim::Match,
};

use crate::support::short_match;

fn finish(mut game: Match) -> u64 {
    while !game.is_over() {
        game.step();
    }
    game.digest()
}

#[test]
fn a_seed_gives_one_match_and_another_seed_another() {
    let digests = [1, 1, 2].map(|seed| finish(short_match(1.0, seed)));
    assert_eq!(digests[0], digests[1], "something depends on time, hashing or query order");
    assert_ne!(digests[0], digests[2]);
}

#[test]
fn two_resumptions_of_a_saved_match_agree_with_the_original() {
    for ticks in [0, 777, 4_321] {
        let mut game = short_match(3.0, 5);
        (0..ticks).for_each(|_| game.step());
        let saved = game.save();
        let resumed = [(); 2].map(|()| finish(Match::resume(&saved)));
        assert_eq!(resumed, [finish(game); 2], "some state is missing from the saved match");
    }
}

#[test]
fn nobody_jumps_the_ball_is_never_teleported_in_play_and_every_restart_is_taken() {
    let mut game = short_match(30.0, 11);
    let (mut before, mut touches) = (game.snapshot(), 0);
    while !game.is_over() {
        game.step();
        let now = game.snapshot();
        if now.clock.period == before.clock.period {
            for (a, b) in before.players.iter().zip(&now.players) {
                // A collision can add a hand's breadth to a stride.
                let near = now.players.iter().filter(|it| it.position.distance(b.position) < 1.0);
                let most = 11.5 * 0.02 + if near.count() > 1 { 0.1 } else { 0.0 };
                let moved = a.position.distance(b.position);
                assert!(a.number != b.number || moved < most, "{moved} m at {:?}", now.tick);
            }
            let moved = before.ball.position.distance(now.ball.position);
            assert!(before.restart.is_some() || moved < 40.0 * 0.02, "{:?}", now.tick);
        }
        for event in game.events() {
            touches += u32::from(matches!(event.what, Happening::Touch { .. }));
            assert!(
                !matches!(event.what, Happening::Offence { offence: Offence::Delay, .. }),
                "{event:?}"
            );
        }
        before = now;
    }
    assert!(touches > 500, "{touches}");
    let effort = game.effort();
    assert!(effort.decisions_from_cases * 100 >= effort.decisions * 95);
}

#[test]
fn a_player_who_gives_the_ball_goes_on_with_his_plan() {
    let mut game = short_match(45.0, 3);
    let calls_for_the_return = |game: &Match| {
        game.snapshot().players.iter().any(|figure| figure.call == Some(Call::OneTwo))
    };
    while !game.is_over() && !calls_for_the_return(&game) {
        (0..25).for_each(|_| game.step());
    }
    assert!(!game.is_over(), "the second step of a give and go is never reached");
}

#[test]
fn a_person_can_run_to_the_ball_and_kick_off() {
    let (mut game, striker) = (short_match(2.0, 1), PlayerId::all().nth(9).unwrap());
    let flight = Flight::Ground { arrival_speed: 8.0 };
    let strike = Strike { purpose: Purpose::Pass, aim: Vec3::X * -20.0, flight, meant_for: None };
    let first_touch = (0..1000).find_map(|_| {
        let run = -game.snapshot().players[striker.index()].position * 2.0;
        game.control(Some((
            striker,
            Controls { run, act: Act::Strike(strike), ..Controls::default() },
        )));
        game.step();
        game.events().iter().find_map(|event| match event.what {
            Happening::Touch { touch, .. } => Some(touch.by),
            _ => None,
        })
    });
    assert_eq!(first_touch, Some(striker));
    assert!(game.snapshot().ball.velocity.x < -8.0 && game.explain(striker).is_none());
}

#[test]
fn controls_that_are_not_numbers_stand_still() {
    let (mut game, player) = (short_match(1.0, 1), PlayerId::all().nth(3).unwrap());
    let start = game.snapshot().players[3].position;
    game.control(Some((player, Controls { run: Vec2::NAN, ..Controls::default() })));
    (0..50).for_each(|_| game.step());
    assert_eq!(game.snapshot().players[3].position, start);
}
