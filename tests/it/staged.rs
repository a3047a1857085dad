//! Incidents staged in scenario files and played through the whole simulation, physics and all.
//!
//! Each is written for attackers going toward +x, and is played on both wings and by both teams.

use std::{fs, sync::Arc};

use tempfile::tempdir;
use touchline::{
    DataFolder,
    pitch::{Card, Happening, MatchEvent, Offence, RestartKind, RestartKind::*, Side},
    scenario::{Choices, Setup},
    sim::Match,
};

use crate::support::touchline;

const KEEPER: &str = r#""D:1": (at: <51, 0>),"#;
const BACK_LINE: &str = r#""D:1": (at: <51, 0>), "D:4": (at: <30, -20>, facing: <1, 0>),"#;
const DRIBBLER: &str = r#""A:9": (at: <X, 0>, velocity: <3, 0>, script: [(0, Run(<60, 0>, 3)), (0, Control(<3.5, 0>))]),"#;

/// Turns `<x, y>` into a point of this reflection, and `A` and `D` into teams.
fn reflected(text: &str, attackers: Side, wing: f32) -> String {
    let mut pieces = text.split(['<', '>']);
    let mut out = String::new();
    while let Some(plain) = pieces.next() {
        out += plain;
        let Some(point) = pieces.next() else { break };
        let signs = [attackers.forward(), attackers.forward() * wing, 1.0];
        let numbers = point
            .split(',')
            .zip(signs)
            .map(|(n, sign)| (n.trim().parse::<f32>().unwrap() * sign).to_string());
        out += &format!("({})", numbers.collect::<Vec<_>>().join(", "));
    }
    [("A", attackers), ("D", attackers.opponents())].iter().fold(out, |text, (letter, side)| {
        text.replace(&format!("\"{letter}:"), &format!("\"{side}:"))
            .replace(&format!("side: {letter}"), &format!("side: {side:?}"))
    })
}

/// What came of an incident: the first restart, whether the attackers have it, and the cards.
type Outcome = (Option<(RestartKind, bool)>, Vec<Card>);

#[track_caller]
fn stage(ball: &str, players: &str, expected: Outcome, also: impl Fn(Happening) -> bool) {
    for (attackers, wing) in
        [(Side::Home, 1.0), (Side::Home, -1.0), (Side::Away, 1.0), (Side::Away, -1.0)]
    {
        let folder = tempdir().unwrap();
        let path = folder.path().join("incident.ron");
        let text = format!(
            r#"(version: 1, home: "harbour", away: "uplands", stage: (seconds: 11, ball: ({ball}), players: {{{players}}}))"#
        );
        fs::write(&path, reflected(&text, attackers, wing)).unwrap();
        let mut choices = Choices::default();
        choices.scenario = Some(path.display().to_string());
        let mut game =
            Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), 1);
        let mut events = Vec::<MatchEvent>::new();
        let mut outcome: Outcome = (None, Vec::new());
        while !game.is_over() && outcome.0.is_none() {
            game.step();
            events.extend(game.events());
            for event in game.events() {
                match event.what {
                    Happening::Awarded { kind, side } => {
                        outcome.0 = Some((kind, side == attackers))
                    }
                    Happening::Card { card, .. } => outcome.1.push(card),
                    _ => {}
                }
            }
        }
        let story: Vec<_> = events
            .iter()
            .map(|event| format!("{:?} {} {:?}", event.tick, event.at, event.what))
            .collect();
        assert_eq!(outcome, expected, "{attackers} x {wing}: {story:#?}");
        assert!(events.iter().any(|event| also(event.what)), "{attackers} x {wing}: {story:#?}");
    }
}

fn to_attack(kind: RestartKind, cards: &[Card]) -> Outcome {
    (Some((kind, true)), cards.to_vec())
}

fn to_defence(kind: RestartKind) -> Outcome {
    (Some((kind, false)), Vec::new())
}

const PLAY_ON: Outcome = (None, Vec::new());

fn offence(wanted: Offence) -> impl Fn(Happening) -> bool {
    move |what| matches!(what, Happening::Offence { offence, .. } if offence == wanted)
}

fn touch_by_place(place: usize) -> impl Fn(Happening) -> bool {
    move |what| matches!(what, Happening::Touch { touch, .. } if touch.by.index() % 11 == place)
}

fn is_goal(what: Happening) -> bool {
    matches!(what, Happening::Goal { .. })
}

fn is_out(what: Happening) -> bool {
    matches!(what, Happening::Out { .. })
}

fn is_foul(what: Happening) -> bool {
    matches!(what, Happening::Foul(_))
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
fn a_throw_with_a_foot_on_the_pitch_goes_to_the_other_team() {
    let players = r#""A:2": (at: <10, 33.6>, facing: <0, -1>, script: [(0, Catch), (1, Loft(<12, 25, 0.3>))])"#;
    stage(
        "at: <10, 34>, side: A, restart: ThrowIn",
        players,
        to_defence(ThrowIn),
        offence(Offence::FoulThrow),
    );
}

/// The number 9 dribbles from `x` into a defender who does `deed`.
fn fouled(x: f32, defender: &str, deed: &str, others: &str) -> (String, String) {
    let dribbler = DRIBBLER.replace('X', &x.to_string());
    let players = format!(r#"{KEEPER} {others} {dribbler} "D:4": ({defender}, script: [{deed}])"#);
    (format!("at: <{}, 0>, velocity: <3, 0, 0>, side: A", x + 0.4), players)
}

const COVER: &str = r#""D:2": (at: <44, 2>), "D:3": (at: <44, -2>), "D:5": (at: <46, 0>),"#;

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
    let mate = |script| format!(r#"{COVER} "A:10": (at: <14, -3>, script: [{script}]),"#);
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
fn the_shipped_incidents_are_listed_with_law_and_margin() {
    let folder = tempdir().unwrap();
    let listed = |scenario: &str, option: &str| {
        touchline(folder.path(), &format!("simulate --scenario {scenario} --out .")).ok();
        touchline(folder.path(), &format!("incidents match-1.tlr {option}"))
    };
    let offside = &listed("tight-offside", "--json").json()[0];
    assert_eq!(
        (&offside["type"], &offside["law"], &offside["people"][0]),
        (&"offside".into(), &11.into(), &"home:9".into())
    );
    assert!(
        offside["margin_cm"].as_i64().unwrap() > 0 && offside["review_at"] == "00:01.00",
        "{offside}"
    );
    let foul = listed("last-man", "").ok();
    assert!(
        foul.contains("Law 12") && foul.contains("red card for away:4, direct free kick to home"),
        "{foul}"
    );
}

#[test]
fn a_stage_that_names_a_missing_shirt_or_a_place_off_the_ground_is_refused_with_its_line() {
    let folder = tempdir().unwrap();
    for (player, cause) in [
        (r#""home:77": (at: (0, 0))"#, "nobody wears home:77"),
        (r#""home:9": (at: (500, 0))"#, "out of range"),
    ] {
        let text = format!(
            "(version: 1, home: \"harbour\", away: \"uplands\",\nstage: (seconds: 1, ball: (at: (0, 0), side: Home), players: {{\n{player}}}))"
        );
        fs::write(folder.path().join("s.ron"), text).unwrap();
        touchline(folder.path(), "check s.ron").refuses(1, &["s.ron:3:", cause]);
    }
}
