//! Laws 5 and 12: fouls, cards, advantage and the use of hands.

use touchline::pitch::{Card, Happening, Offence, PlayerId, RestartKind::*, Side};

use super::{KEEPER, PLAY_ON, offence, stage, staged, to_attack};

const DRIBBLER: &str = r#""A:9": (at: <X, 0>, velocity: <3, 0>, script: [(0, Run(<60, 0>, 3)), (0, Control(<3.5, 0>))]),"#;

fn is_foul(what: Happening) -> bool {
    matches!(what, Happening::Foul(_))
}

/// The number 9 dribbles from `x` into a defender who does `deed`.
pub(super) fn fouled(x: f32, defender: &str, deed: &str, others: &str) -> (String, String) {
    let dribbler = DRIBBLER.replace('X', &x.to_string());
    let players = format!(r#"{KEEPER} {others} {dribbler} "D:4": ({defender}, script: [{deed}])"#);
    (format!("at: <{}, 0>, velocity: <3, 0, 0>, side: A", x + 0.4), players)
}

pub(super) const COVER: &str =
    r#""D:2": (at: <44, 2>), "D:3": (at: <44, -2>), "D:5": (at: <46, 0>), "D:6": (at: <42, 0>),"#;

#[test]
fn a_standing_trip_is_careless_and_a_flying_one_is_reckless() {
    let (ball, players) = fouled(8.0, "at: <11, 0.8>", "(0, Trip)", COVER);
    stage(&ball, &players, to_attack(FreeKick, &[]), is_foul);
    let (ball, players) = fouled(
        8.0,
        "at: <9.5, 4.5>, velocity: <0, -7.8>",
        "(0, Run(<9.5, -20>, 9)), (0, Trip)",
        COVER,
    );
    stage(&ball, &players, to_attack(FreeKick, &[Card::Yellow]), is_foul);
}

#[test]
fn the_last_man_is_sent_off_outside_the_area_and_booked_inside_unless_he_holds() {
    for (x, deed, outcome) in [
        (30.0, "(0, Trip)", to_attack(FreeKick, &[Card::Red])),
        (39.0, "(0, Trip)", to_attack(Penalty, &[Card::Yellow])),
        (39.0, "(0, Hold)", to_attack(Penalty, &[Card::Red])),
    ] {
        let (ball, players) = fouled(x, &format!("at: <{}, 0.8>", x + 3.0), deed, "");
        stage(&ball, &players, outcome, is_foul);
    }
}

#[test]
fn advantage_is_played_when_a_team_mate_runs_on_and_called_back_when_he_does_not() {
    let mate = |script| format!(r#"{COVER} "A:10": (at: <14.5, -1.2>, script: [{script}]),"#);
    let (ball, players) =
        fouled(8.0, "at: <11, 0.8>", "(0, Trip)", &mate("(0.6, Chase(5)), (0.6, Control(<0, 0>))"));
    stage(&ball, &players, PLAY_ON, |what| matches!(what, Happening::Advantage { .. }));
    let (ball, players) = fouled(8.0, "at: <11, 0.8>", "(0, Trip)", &mate(""));
    stage(&ball, &players, to_attack(FreeKick, &[]), |what| {
        matches!(what, Happening::NoAdvantage { .. })
    });
}

#[test]
fn a_defender_who_saves_on_the_line_with_his_hand_is_sent_off() {
    let players = r#""D:2": (at: <52, 1>, script: [(0, Catch)]), "A:9": (at: <41.6, 0>, script: [(0.1, Shoot(<52.5, 1, 1.5>, 16))])"#;
    stage("at: <42, 0>, side: A", players, to_attack(Penalty, &[Card::Red]), is_foul);
}

#[test]
fn a_keeper_is_punished_for_a_back_pass_and_for_nine_seconds() {
    let keeper = r#""D:1": (at: <44, 6>, script: [(0, Catch)]),"#;
    let back_pass =
        format!(r#"{keeper} "D:4": (at: <29.6, 6>, script: [(0.1, Pass(<44, 6>, 5))])"#);
    stage(
        "at: <30, 6>, side: D",
        &back_pass,
        to_attack(IndirectFreeKick, &[]),
        offence(Offence::BackPass),
    );
    stage(
        "at: <40, 6>, velocity: <6, 0, 0>, side: A",
        keeper,
        to_attack(Corner, &[]),
        offence(Offence::HeldTooLong),
    );
}

#[test]
fn a_team_mate_goes_in_goal_for_a_keeper_who_is_sent_off() {
    let players = format!(
        r#"{} "D:1": (at: <33, 0.8>, script: [(0, Trip)]), "D:9": (at: <0, 9>)"#,
        DRIBBLER.replace('X', "30")
    );
    let mut game = staged("at: <30.4, 0>, velocity: <3, 0, 0>, side: A", &players, Side::Home, 1.0);
    while !game.is_over() {
        game.step();
    }
    let end = game.snapshot();
    let left =
        PlayerId::all().filter(|it| it.side() == Side::Away && end.players[it.index()].playing);
    let left: Vec<_> = left.map(|it| (it.is_keeper(), end.players[it.index()].number)).collect();
    assert_eq!(left, [(true, 9)]);
}

#[test]
fn handling_a_pass_that_would_put_a_forward_through_is_judged_by_who_could_cover() {
    let players = |others: &str| {
        format!(
            r#"{KEEPER} {others} "A:8": (at: <9.6, 0>, script: [(0.1, Pass(<30, 0>, 5))]),
            "A:9": (at: <19, 3>, velocity: <6, 0>, script: [(0, Run(<45, 1>, 7))]),
            "D:4": (at: <22, 0>, script: [(0, Catch)])"#
        )
    };
    let ball = "at: <10, 0>, side: A";
    stage(ball, &players(""), to_attack(FreeKick, &[Card::Red]), is_foul);
    stage(
        ball,
        &players(r#""D:2": (at: <44, 2>),"#),
        to_attack(FreeKick, &[Card::Yellow]),
        is_foul,
    );
    stage(ball, &players(COVER), to_attack(FreeKick, &[]), is_foul);
}
