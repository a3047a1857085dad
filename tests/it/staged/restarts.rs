//! Laws 8 to 10 and 13 to 17: the ball over a line, and how each restart is taken.

use touchline::pitch::{Card, Happening, Offence, RestartKind::*, TouchKind};

use super::{PLAY_ON, is_goal, offence, stage, to_attack, to_defence};

fn is_out(what: Happening) -> bool {
    matches!(what, Happening::Out { .. })
}

#[test]
fn a_throw_with_a_foot_on_the_pitch_goes_to_the_other_team() {
    let players = r#""A:2": (at: <10, 33.6>, facing: <0, -1>, script: [(0, Catch), (1, Loft(<12, 25, 0.3>))])"#;
    stage(
        "at: <10, 34>, side: A, restart: ThrowIn",
        players,
        to_defence(ThrowIn),
        offence(Offence::FoulThrow),
    );
}

#[test]
fn a_ball_that_stops_on_the_line_is_in_and_one_that_rolls_a_little_further_is_out() {
    let rolled = |x, y| format!(r#""A:7": (at: <47.7, 30>, script: [(0.1, Pass(<{x}, {y}>, 0))])"#);
    stage("at: <48, 30>, side: A", &rolled(48.0, 34.05), PLAY_ON, |what| {
        matches!(what, Happening::Touch { .. })
    });
    stage("at: <48, 30>, side: A", &rolled(48.0, 34.3), to_defence(ThrowIn), is_out);
    stage("at: <48, 30>, side: A", &rolled(52.9, 30.0), to_defence(GoalKick), is_out);
}

#[test]
fn a_shot_that_glances_off_a_defender_is_a_corner() {
    let players = r#""D:4": (at: <47, 4.75>), "A:9": (at: <39.6, 5>, script: [(0.1, Shoot(<52.5, 5, 1>, 25))])"#;
    stage("at: <40, 5>, side: A", players, to_attack(Corner, &[]), is_out);
}

#[test]
fn a_direct_kick_scores_and_an_indirect_one_is_a_goal_kick() {
    let players = r#""A:8": (at: <34.6, 0>, script: [(0.1, Shoot(<52.5, 2, 1>, 25))])"#;
    stage("at: <35, 0>, side: A, restart: FreeKick", players, to_defence(KickOff), is_goal);
    stage("at: <35, 0>, side: A, restart: IndirectFreeKick", players, to_defence(GoalKick), is_out);
}

#[test]
fn the_taker_of_a_kick_off_may_not_run_with_it() {
    let players = r#""A:9": (at: <-0.4, 0>, script: [(0.1, Pass(<2, 0>, 0)), (0.5, Chase(3)), (0.5, Control(<1, 0>))])"#;
    stage(
        "at: <0, 0>, side: A, restart: KickOff",
        players,
        to_defence(IndirectFreeKick),
        offence(Offence::DoubleTouch),
    );
}

#[test]
fn an_attacker_may_not_stand_against_the_wall() {
    let players = r#""D:2": (at: <37.3, -0.65>), "D:3": (at: <37.3, 0>), "D:4": (at: <37.3, 0.65>), "A:9": (at: <36.6, 0>),
        "A:8": (at: <27.6, 0>, script: [(0.1, Shoot(<52.5, 3, 2>, 22))])"#;
    stage(
        "at: <28, 0>, side: A, restart: FreeKick",
        players,
        to_defence(IndirectFreeKick),
        offence(Offence::TooNearWall),
    );
}

#[test]
fn a_penalty_is_retaken_if_the_keeper_saves_it_off_his_line_and_lost_for_a_feint() {
    let ball = "at: <41.5, 0>, side: A, restart: Penalty";
    let players = |cue| {
        format!(
            r#""D:1": (at: <52.6, 0>, script: [(0.2, Run(<51.3, 0>, 3)), (0.2, Catch)]), "A:9": (at: <41.1, 0>, script: [(1.5, {cue})])"#
        )
    };
    stage(
        ball,
        &players("Shoot(<52.5, 0, 1>, 14)"),
        to_attack(Penalty, &[]),
        offence(Offence::OffTheLine),
    );
    stage(
        ball,
        &players("Feint"),
        (Some((IndirectFreeKick, false)), vec![Card::Yellow]),
        offence(Offence::Feint),
    );
}

#[test]
fn a_dropped_ball_in_the_area_is_left_to_the_keeper_though_a_defender_is_nearer() {
    let players =
        r#""D:4": (at: <49, 3>, script: [(0, Free)]), "D:1": (at: <52, -1>, script: [(0, Free)])"#;
    stage(
        "at: <50, 2>, side: D, restart: DroppedBall",
        players,
        PLAY_ON,
        |what| matches!(what, Happening::Touch { touch, .. } if touch.kind == TouchKind::Catch),
    );
}

#[test]
fn a_player_over_the_halfway_line_at_a_kick_off_is_said_to_be_in_the_wrong_half() {
    let players = r#""A:9": (at: <0.4, 0>, script: [(1.5, Pass(<-10, 0>, 3))]),
        "A:7": (at: <-0.5, 20>, script: [(0.5, Run(<20, 20>, 7))]), "D:1": (at: <51, 0>)"#;
    let ball = "at: <0, 0>, side: A, restart: KickOff";
    stage(ball, players, to_attack(KickOff, &[]), offence(Offence::WrongHalf));
}
