//! Figures from staged incidents, whose course does not depend on how the teams play.

use std::{fs, sync::Arc};

use super::{
    Scout,
    cases::Base,
    figures::{Fate, Figures},
    outcome::Outcome,
    season::pooled,
    sheet::Sheet,
    table::Row,
};
use crate::{
    analysis::statistics::METRICS,
    files::DataFolder,
    pitch::{Card, Clock, Happening, MatchEvent, ShootOut, Side, Tick, Vec2, Vec3},
    plot::drawing::Mark,
    record::{Recorder, Recording},
    scenario::{Choices, Setup},
    sim::Match,
};

/// Away's 8 passes to his 9, who scores into the empty goal from the left of the box.
const AWAY_SCORE: &str = r#"(version: 1, home: "harbour", away: "uplands", stage: (
    seconds: 6,
    ball: (at: (-40, 0), side: Away),
    players: {
        "away:8": (at: (-40.4, 0.3), script: [(0.2, Pass((-39, -10), 4))]),
        "away:9": (at: (-38.6, -10), script: [(0.8, Chase(3)), (0.8, Shoot((-52.5, 0, 0.5), 22))]),
        "home:4": (at: (-50, 30)),
        "home:5": (at: (-50, 28)),
    },
))"#;

fn start(choices: &Choices) -> Match {
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), choices).unwrap()), 1)
}

fn away_score() -> Figures {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("staged.ron");
    fs::write(&path, AWAY_SCORE).unwrap();
    let mut game =
        start(&Choices { scenario: path.to_str().map(Into::into), ..Choices::default() });
    let mut scout = Scout::at_kick_off(&game);
    while !game.is_over() {
        game.step();
        scout.watch(&game);
    }
    scout.figures()
}

fn row<'a>(sheet: &'a Sheet, label: &str) -> &'a Row {
    sheet.table.groups.iter().flat_map(|(_, rows)| rows).find(|row| row.label == label).unwrap()
}

/// A match whose periods ran for these minutes, each up to a whistle.
fn outcome(half_minutes: f32, periods: &[f32], shoot_out: Option<[u16; 2]>) -> Outcome {
    let game = start(&Choices::default());
    let mut outcome = Outcome::new(Tick::from_seconds(60.0 * half_minutes));
    let mut frame = game.snapshot();
    frame.shoot_out = shoot_out.map(|scored| ShootOut { taken: [5; 2], scored });
    for (minutes, period) in periods.iter().zip(1..) {
        let clock = Clock { period, elapsed: Tick::from_seconds(60.0 * minutes) };
        let what =
            Happening::PeriodEnd { is_last: period > 1 && periods.len() == usize::from(period) };
        let whistle = MatchEvent { tick: frame.tick, clock, at: Vec3::ZERO, what };
        outcome.see(&frame, &[whistle], game.sheets());
    }
    outcome
}

#[test]
fn the_window_and_the_page_have_the_same_figures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.tlr");
    let mut game = start(&Choices { minutes: Some(1.5), ..Choices::default() });
    let (mut live, mut recorder) =
        (Scout::at_kick_off(&game), Recorder::create(&path, &game).unwrap());
    while !game.is_over() {
        game.step();
        live.watch(&game);
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();
    let mut recorded = Scout::read(&Recording::open(&path).unwrap()).unwrap();
    recorded.know_cases(game.setup(), Base::AsPlayed);
    assert!(live.figures() == recorded.figures());
    let lists = live.figures().sheet().cases.unwrap().map(|used| used.most_used);
    assert!(lists.iter().any(|lists| lists.iter().all(|list| !list.rows.is_empty())), "{lists:?}");
}

#[test]
fn the_table_has_a_row_for_every_metric() {
    let groups = away_score().sheet().table.groups;
    assert_eq!(groups.iter().map(|(_, rows)| rows.len()).sum::<usize>(), METRICS.len());
}

#[test]
fn the_away_teams_pass_and_goal_are_mapped_as_if_it_attacked_to_the_right() {
    let figures = away_score();
    let [home, away] = &figures.teams;
    let [(from, Fate::Goal)] = away.shots[..] else { panic!("{:?}", away.shots) };
    assert!(from.distance(Vec2::new(39.0, 9.0)) < 4.0, "{from}");
    let place = |number| away.numbers.iter().position(|&worn| worn == Some(number)).unwrap();
    assert_eq!([away.passes[place(8)][place(9)], away.passes[place(9)][place(8)]], [1, 0]);
    assert_eq!(away.touches.thirds(), Some([0.0, 0.0, 1.0]));
    assert_eq!(home.stood[2].thirds(), Some([1.0, 0.0, 0.0]));
    assert!(home.shots.is_empty() && home.shape[1][2].place().is_none());

    let sheet = figures.sheet();
    assert_eq!((sheet.score, sheet.table.possession), (Some([0, 1]), Some(0)));
    assert!(sheet.deeds[Side::Away as usize][0].1.starts_with("No.\u{a0}9"), "{:?}", sheet.deeds);
}

#[test]
fn a_short_recordings_counts_are_scaled_but_not_its_shares_and_none_is_judged() {
    let sheet = away_score().sheet();
    assert_eq!(sheet.table.heads, ["Both", "Per 90", "Real", "Range"]);
    assert_eq!(row(&sheet, "Goals").cells, ["0", "1", "1", "900.0", "2.8", "2.2–3.5"]);
    assert_eq!(row(&sheet, "Completed").cells[..4], ["–", "100.0%", "100.0%", "100.0%"]);
    assert_eq!(row(&sheet, "Goals").verdict, None);
    let note = &sheet.table.note;
    assert!(note.contains("6 seconds") && note.contains("900.00") && note.contains("too little"));
}

/// The staged goal, as if nothing else had happened in so many minutes.
fn drawn_out(minutes: f64) -> Sheet {
    let mut figures = away_score();
    for tally in &mut figures.measures {
        (tally.seconds, tally.worth) = (60.0 * minutes, minutes / 90.0);
    }
    figures.sheet()
}

#[test]
fn a_full_match_is_not_scaled_and_is_judged_but_not_on_one_pass() {
    let sheet = drawn_out(90.0);
    assert_eq!(sheet.table.heads, ["Both", "Real", "Range"]);
    let labels = ["Goals", "Fouls", "Completed", "Red cards"];
    assert_eq!(labels.map(|it| row(&sheet, it).verdict), [Some("low"), Some("low"), None, None]);
}

#[test]
fn twelve_minutes_without_a_foul_may_be_luck_but_with_one_pass_are_not() {
    let sheet = drawn_out(12.0);
    let verdicts = ["Fouls", "Passes in open play"].map(|label| row(&sheet, label).verdict);
    assert_eq!(verdicts, [None, Some("low")]);
}

#[test]
fn the_state_says_how_the_match_ended() {
    for (periods, kicks, state) in [
        (&[47.0, 50.0][..], None, "Full time"),
        (&[48.0], None, "Half-time"),
        (&[47.0, 50.0, 15.0, 15.0], None, "After extra time"),
        (&[45.0, 45.0, 15.0, 15.0, 9.0], Some([4, 3]), "4–3 on penalties"),
    ] {
        assert_eq!(outcome(45.0, periods, kicks).state(), state);
    }
}

#[test]
fn an_own_goal_names_its_player_and_an_unknown_scorer_is_no_own_goal() {
    let game = start(&Choices::default());
    let (frame, mut outcome) = (game.snapshot(), Outcome::new(Tick::from_seconds(2700.0)));
    let wearer = |shirt: &str| game.sheets().wearer(shirt.parse().unwrap()).unwrap();
    let goal = |by: Option<&str>| Happening::Goal { side: Side::Home, by: by.map(wearer) };
    let card = |to, card| Happening::Card { to: wearer(to), card };
    let events = [
        goal(Some("home:9")),
        goal(Some("away:4")),
        goal(None),
        card("home:5", Card::Yellow),
        card("home:5", Card::Red),
        card("home:6", Card::Red),
    ];
    let event = |what| MatchEvent { tick: frame.tick, clock: frame.clock, at: Vec3::ZERO, what };
    outcome.see(&frame, &events.map(event), game.sheets());
    let deeds = outcome.deeds(Side::Home);
    let words = |kind: usize| deeds[kind].1.replace('\u{a0}', " ").replace(" (00:00)", "");
    assert_eq!(words(0), "No. 9; No. 4, own goal; scorer unknown");
    assert_eq!(words(1), "No. 5, second yellow; No. 6");
}

#[test]
fn a_team_keeps_its_own_figures_at_home_and_away() {
    let staged = away_score();
    let between = |names: [&str; 2]| {
        let mut figures = staged.clone();
        figures.teams.iter_mut().zip(names).for_each(|(team, name)| team.name = name.to_owned());
        figures
    };
    for (fixtures, names, goals) in [
        (&[["A", "B"], ["B", "A"]][..], ["A", "B"], [1, 1]),
        (&[["B", "A"], ["C", "A"], ["A", "D"]], ["A", "Opponents"], [2, 1]),
        (&[["A", "B"], ["C", "D"]], ["Home teams", "Away teams"], [0, 2]),
    ] {
        let all = pooled(fixtures.iter().copied().map(between).collect()).unwrap();
        assert_eq!((all.names(), all.teams.each_ref().map(|team| team.goals)), (names, goals));
        assert_eq!(row(&all.sheet(), "Goals").cells[2..4], ["1.0", "900.0"]);
    }
}

#[test]
fn a_thousand_matches_draw_no_more_than_a_few_and_all_within_the_frame() {
    let one = away_score();
    let mut many = one.clone();
    (1..1000).for_each(|_| many.absorb(&one));
    let marks = |figures: &Figures| {
        let pictures = figures.sheet().sections.into_iter().flat_map(|section| section.rows);
        let drawings = pictures.flatten().map(|picture| picture.drawing);
        let inside = drawings.inspect(|drawing| {
            for mark in &drawing.marks {
                if let Mark::Disc { centre: at, .. } | Mark::Text { at, .. } = *mark {
                    assert_eq!(at.clamp(Vec2::ZERO, drawing.size), at, "{mark:?}");
                }
            }
        });
        inside.map(|drawing| drawing.marks.len()).sum::<usize>()
    };
    assert!(marks(&many) < marks(&one) + 20);
}
