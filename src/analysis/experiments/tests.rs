//! Every experiment, shrunk, and the cases that they acquire.

use std::{collections::BTreeMap, fs, sync::LazyLock};

use super::{relevance::Trial, sample::Searcher, *};
use crate::{
    agent::cases,
    analysis::statistics::METRICS,
    cbr::{Work, scan},
    files::{DataFolder, Source},
    scenario::Choices,
};

fn setup(minutes: f32, cases: Option<&str>) -> Setup {
    let cases = [(); 2].map(|()| cases.map(str::to_owned));
    let choices = Choices { minutes: Some(minutes), cases, ..Choices::default() };
    Setup::load(&DataFolder::shipped(), &choices).unwrap()
}

fn lab(setup: &Setup) -> Lab<'_> {
    static SHIPPED: LazyLock<DataFolder> = LazyLock::new(DataFolder::shipped);
    Lab { setup, data: &SHIPPED, seed: 1, shrink: 100, cases_out: None, progress: &|_| () }
}

type Row = BTreeMap<String, String>;

fn rows(name: Experiment, minutes: f32) -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let [csv, svg] = lab(&setup(minutes, None)).run(name, folder.path()).unwrap();
    assert!(fs::read_to_string(svg).unwrap().contains("<polyline"));
    csv::Reader::from_path(csv).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn the_tree_stores_fewer_perceptions_than_the_list() {
    let last = rows(Experiment::Size, 0.5).pop().unwrap();
    assert!(number(&last, "tree_perceptions") < number(&last, "list_perceptions"));
}

#[test]
fn recall_is_whole_up_to_the_alpha_of_the_threshold_and_then_falls() {
    let recall: Vec<_> =
        rows(Experiment::Alpha, 1.0).iter().map(|row| number(row, "recall")).collect();
    assert_eq!(recall[..6], [1.0; 6]);
    assert!(recall.is_sorted_by(|a, b| a >= b) && recall[10] < 1.0);
}

#[test]
fn given_enough_tests_only_hard_pruning_can_lose_a_relevant_case() {
    for row in rows(Experiment::Anytime, 1.0) {
        if row["unit"] == "tests" && number(&row, "limit") == 1e5 {
            assert_eq!(number(&row, "recall") == 1.0, row["search"] != "breadth_first");
        }
    }
}

#[test]
fn tree_and_scan_agree_at_every_size() {
    let rows = rows(Experiment::Scale, 2.0);
    assert_eq!(rows.last().map(|row| number(row, "cases")), Some(1000.0));
    assert!(rows.iter().all(|row| number(row, "agreement") == 1.0));
}

#[test]
fn every_budget_plays_its_matches() {
    for row in rows(Experiment::Thinking, 0.2) {
        assert_eq!(["won", "drawn", "lost"].map(|end| number(&row, end)).iter().sum::<f64>(), 2.0);
    }
}

/// The mean of the first measure that begins with these words, in one arm.
fn estimate(rows: &[Row], measure: &str, arm: &str) -> f64 {
    let found = rows.iter().find(|row| row["measure"].starts_with(measure) && row["arm"] == arm);
    number(found.unwrap(), "mean")
}

#[test]
fn deeds_move_happiness_only_with_feelings_on() {
    let rows = rows(Experiment::Feelings, 3.0);
    let [served, thwarted] = ["change in happiness after a deed", "change in happiness after one"];
    assert!(estimate(&rows, served, "feelings on") > 0.0);
    assert!(estimate(&rows, thwarted, "feelings on") < 0.0);
    assert_eq!(estimate(&rows, served, "feelings off"), 0.0);
    assert_eq!(estimate(&rows, "share of choices", "feelings off"), 0.0);
}

#[test]
fn reconsidering_saves_most_retrievals() {
    let rows = rows(Experiment::Reconsidering, 8.0);
    let retrieved = |arm| estimate(&rows, "plans retrieved", arm);
    assert!(retrieved("reconsidering") < retrieved("deciding at each glance") / 2.0);
}

#[test]
fn a_team_that_chases_the_game_defends_higher_up() {
    let rows = rows(Experiment::Chasing, 90.0);
    assert!(estimate(&rows, "the same for the last defender", "difference") > 0.0);
}

#[test]
fn penalties_score_far_more_often_than_lobs_from_midfield() {
    let rows = rows(Experiment::Tricks, 1.0);
    let share = |arm| estimate(&rows, "share that score", arm);
    assert!(share("penalties") > 0.3 && share("lobs from midfield") < 0.2);
}

#[test]
fn the_contests_give_means_within_their_intervals() {
    for name in [Experiment::Rules, Experiment::Retain, Experiment::Fairness, Experiment::Styles] {
        let rows = rows(name, 1.0);
        let sure = rows.iter().filter(|row| number(row, "low").is_finite());
        let figures: Vec<_> =
            sure.map(|row| ["low", "mean", "high"].map(|column| number(row, column))).collect();
        let is_sound = |three: &[f64; 3]| three.is_sorted() && three[0] < three[2];
        assert!(figures.len() >= 2 && figures.iter().all(is_sound), "{name}: {figures:?}");
    }
}

/// Two matches say nothing of rare events, and little of the rest, so the bands are wide.
#[test]
fn two_matches_keep_roughly_to_real_football() {
    const RARE: [&str; 8] = [
        "goals",
        "shots_in_box",
        "shots_on_target",
        "yellow_cards",
        "red_cards",
        "offsides",
        "corners",
        "penalties",
    ];
    let rows = rows(Experiment::Realism, 90.0);
    for metric in &METRICS {
        let simulated = |row: &&Row| row["measure"] == metric.name && row["arm"] == "simulated";
        let (found, [low, high]) =
            (number(rows.iter().find(simulated).unwrap(), "mean"), metric.band);
        let is_rare = RARE.contains(&metric.name);
        let (least, most) = if is_rare { (0.0, 3.0 * high) } else { (0.7 * low, 1.3 * high) };
        assert!((least..=most).contains(&found), "{}: {found}", metric.name);
    }
}

#[test]
fn acquired_cases_read_back_as_they_were_written() {
    let acquired = lab(&setup(2.0, None)).cases(1000).unwrap();
    let mut text = Vec::new();
    cases::write(
        &mut text,
        ("A test.", &cases::Heading::default()),
        acquired.iter().map(|acquired| &acquired.case),
    )
    .unwrap();
    let source = Source { path: "acquired.ron".into(), text: String::from_utf8(text).unwrap() };
    let read = cases::read(&source).unwrap().cases;
    assert!(read.iter().eq(acquired.iter().map(|acquired| &acquired.case)));
}

#[test]
fn gathering_finds_just_the_cases_that_the_scan_scores_above_the_threshold() {
    let setup = setup(1.0, None);
    let Trial { base, queries, .. } = Trial::new(&lab(&setup)).unwrap();
    for mut query in queries {
        let Searcher { search, situation } = &mut Searcher::default();
        let reader = &mut query.moment.reader(&setup);
        search.start_gathering(reader, query.threshold);
        search.advance(&base, situation, reader, Work(u32::MAX));
        let mut gathered = search.gathered().to_vec();
        gathered.sort();
        let scored = base.ids().filter_map(|id| scan::score(&base, id, situation, reader));
        let expected = scored.filter(|found| found.score >= query.threshold);
        assert!(expected.map(|found| found.case).eq(gathered));
    }
}

#[test]
fn matches_without_cases_give_an_error() {
    let setup = setup(0.1, Some("none"));
    assert!(lab(&setup).cases(10).is_err() && lab(&setup).situations(10).is_err());
}
