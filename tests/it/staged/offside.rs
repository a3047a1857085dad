//! Law 11.

use touchline::pitch::{Happening, RestartKind::*};

use super::{KEEPER, PLAY_ON, is_goal, stage, to_defence};

const BACK_LINE: &str = r#""D:1": (at: <51, 0>), "D:4": (at: <30, -20>, facing: <1, 0>),"#;

fn touch_by_place(place: usize) -> impl Fn(Happening) -> bool {
    move |what| matches!(what, Happening::Touch { touch, .. } if touch.by.index() % 11 == place)
}

fn is_offside(what: Happening) -> bool {
    matches!(what, Happening::Offside { .. })
}

/// A pass from (20, 0) to the number 9, who stands at `x`, with `others` in between.
fn through_ball(x: f32, others: &str) -> String {
    format!(
        r#"{BACK_LINE} {others} "A:8": (at: <19.6, 0>, script: [(0.1, Pass(<36, 0>, 3))]),
        "A:9": (at: <{x}, 3>, facing: <1, 0>, script: [(0.3, Chase(6)), (0.3, Control(<0, 0>))])"#
    )
}

const BALL_AT_20: &str = "at: <20, 0>, side: A";

#[test]
fn level_is_onside_and_five_centimetres_is_offside() {
    stage(BALL_AT_20, &through_ball(30.0, ""), PLAY_ON, touch_by_place(9));
    let by_five = |what| matches!(what, Happening::Offside { margin_m, .. } if margin_m == 0.05);
    stage(BALL_AT_20, &through_ball(30.05, ""), to_defence(IndirectFreeKick), by_five);
}

#[test]
fn a_sliced_clearance_plays_him_on_and_a_deflection_does_not() {
    let slices = r#""D:5": (at: <28, 0>, script: [(0, Pass(<34, 3>, 2))]),"#;
    stage(BALL_AT_20, &through_ball(33.0, slices), PLAY_ON, touch_by_place(9));
    let in_the_way = r#""D:5": (at: <23, -0.27>),"#;
    stage(BALL_AT_20, &through_ball(33.0, in_the_way), to_defence(IndirectFreeKick), is_offside);
}

#[test]
fn he_is_still_offside_after_the_keepers_punch() {
    let players = r#""D:1": (at: <50, 0.7>, script: [(0, Catch)]), "D:4": (at: <40, -20>),
        "A:8": (at: <35.6, 0>, script: [(0.1, Shoot(<52.5, 0, 1>, 31))]),
        "A:9": (at: <45, -4>, script: [(0.8, Chase(7)), (0.8, Control(<0, 0>))])"#;
    stage("at: <36, 0>, side: A", players, to_defence(IndirectFreeKick), is_offside);
}

#[test]
fn with_no_keeper_one_defender_cannot_play_him_on() {
    let players = through_ball(33.0, "").replace(KEEPER, r#""D:5": (at: <45, 20>),"#);
    stage(BALL_AT_20, &players, to_defence(IndirectFreeKick), is_offside);
}

#[test]
fn standing_in_the_keepers_line_of_sight_rules_out_a_goal() {
    let players = |y| {
        format!(
            r#""D:1": (at: <51.5, 0>), "D:4": (at: <42, -20>), "A:9": (at: <49, {y}>),
            "A:8": (at: <31.6, 0>, script: [(0.1, Shoot(<52.5, 2.5, 1>, 26))])"#
        )
    };
    stage("at: <32, 0>, side: A", &players(0), to_defence(IndirectFreeKick), is_offside);
    stage("at: <32, 0>, side: A", &players(12), to_defence(KickOff), is_goal);
}

#[test]
fn nobody_is_offside_from_a_throw_in() {
    let players = format!(
        r#"{BACK_LINE} "A:2": (at: <20, 34.3>, facing: <1, -1>, script: [(0, Catch), (1, Loft(<32, 28, 0.3>))]),
        "A:9": (at: <33, 27.5>, script: [(1.2, Chase(4)), (1.2, Control(<0, 0>))])"#
    );
    stage("at: <20, 34>, side: A, restart: ThrowIn", &players, PLAY_ON, touch_by_place(9));
}

#[test]
fn he_is_still_offside_after_a_defender_kicks_a_shot_off_the_line() {
    let players = r#""D:2": (at: <51, 0>, script: [(0, Clear(<40, -5>))]), "D:4": (at: <38, -20>),
        "A:8": (at: <35.6, 0>, script: [(0.1, Shoot(<52.5, 0, 0.3>, 24))]),
        "A:9": (at: <41, -5>, script: [(0.8, Chase(7)), (0.8, Control(<0, 0>))])"#;
    stage("at: <36, 0>, side: A", players, to_defence(IndirectFreeKick), is_offside);
}
