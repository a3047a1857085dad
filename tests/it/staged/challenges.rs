//! Law 12: each way of challenging, from the first movement to the ruling.

use touchline::pitch::{
    Card, FoulKind, Happening, Manner, Offence, PlayerId, RestartKind::*, Side, TouchKind,
};

use super::{
    KEEPER, PLAY_ON,
    fouls::{COVER, fouled},
    offence, stage, staged, to_attack, to_defence,
};

fn foul(kind: FoulKind) -> impl Fn(Happening) -> bool {
    move |what| matches!(what, Happening::Foul(foul) if foul.kind == kind)
}

#[test]
fn a_standing_or_a_sliding_tackle_that_takes_the_ball_is_fair() {
    let wins =
        |what| matches!(what, Happening::Touch { touch, .. } if touch.kind == TouchKind::Tackle);
    let (ball, players) = fouled(8.0, "at: <11.5, 0.8>", "(0, Tackle)", COVER);
    stage(&ball, &players, PLAY_ON, wins);
    let runs_in = "at: <11.4, 4.5>, velocity: <0, -5>";
    let (ball, players) = fouled(8.0, runs_in, "(0, Run(<11.4, -20>, 5)), (0, Slide)", COVER);
    stage(&ball, &players, PLAY_ON, wins);
}

#[test]
fn a_shoulder_beside_the_ball_is_fair_and_hands_in_the_back_are_not() {
    let beside = "at: <8, 0.8>, velocity: <3, 0>";
    let (ball, players) = fouled(8.0, beside, "(0, Run(<20, 0.8>, 3)), (0.3, Charge)", COVER);
    stage(
        &ball,
        &players,
        PLAY_ON,
        |what| matches!(what, Happening::Challenge(it) if it.manner == Manner::Charge),
    );
    let behind = "at: <7.1, 0>, velocity: <3, 0>";
    let (ball, players) = fouled(8.0, behind, "(0, Run(<20, 0>, 3)), (0.3, Push)", COVER);
    stage(&ball, &players, to_attack(FreeKick, &[]), foul(FoulKind::Pushing));
}

#[test]
fn standing_in_a_runners_way_far_from_the_ball_is_impeding() {
    let players = format!(
        r#"{KEEPER} {COVER} "A:9": (at: <0, 0>, velocity: <5, 0>, script: [(0, Run(<20, 0>, 5))]),
        "D:4": (at: <5, 0>, facing: <1, 0>, script: [(0, Shield)])"#
    );
    stage(
        "at: <14, 0>, side: A",
        &players,
        to_attack(IndirectFreeKick, &[]),
        offence(Offence::Impeding),
    );
}

#[test]
fn a_forward_who_goes_down_untouched_is_cautioned() {
    let players = format!(
        r#"{KEEPER} "D:4": (at: <42, 1.5>),
        "A:9": (at: <39, 0>, velocity: <3, 0>, script: [(0, Run(<50, 0>, 3)), (0.8, GoDown)])"#
    );
    let outcome = (to_defence(IndirectFreeKick).0, vec![Card::Yellow]);
    stage(
        "at: <39.4, 0>, velocity: <3, 0, 0>, side: A",
        &players,
        outcome,
        offence(Offence::Simulation),
    );
}

#[test]
fn a_player_who_is_sent_off_walks_to_the_boards() {
    let (ball, players) = fouled(30.0, "at: <33, 0.8>", "(0, Trip)", "");
    let mut game = staged(&ball, &players, Side::Home, 1.0);
    let offender =
        PlayerId::all().find(|it| game.sheets().shirt(*it).to_string() == "away:4").unwrap();
    let mut places = Vec::new();
    while !game.is_over() {
        game.step();
        let figure = game.snapshot().players[offender.index()];
        places.extend((!figure.playing).then_some(figure.position));
    }
    let longest_step = places.windows(2).map(|it| it[0].distance(it[1])).fold(0.0, f32::max);
    assert!(longest_step < 0.1 && places[0].distance(places[places.len() - 1]) > 6.0, "{places:?}");
}
