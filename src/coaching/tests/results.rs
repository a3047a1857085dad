//! Results on disk, and the printed plan.

use std::{
    path::Path,
    time::{Duration, UNIX_EPOCH},
};

use super::*;
use crate::{plot::drawing::Mark, results::ResultsFile};

fn log(name: &str, day: u64, scores: &[u8]) -> Log {
    let take = played(Repetition::new(set_up(&shipped("finishing")), 1));
    let entry = Entry::of(&take, &Debrief::default(), false).unwrap();
    let started = UNIX_EPOCH + Duration::from_secs(day * 86_400);
    let mut log = Log::begin(name.parse().unwrap(), "Finishing".into(), started);
    log.repetitions = scores.iter().map(|&it| Entry { score: Some(it), ..entry.clone() }).collect();
    log
}

#[test]
fn results_are_gathered_in_order_of_time_and_one_bad_file_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let logs = [log("Trainee", 9, &[90; 5]), log("trainee", 2, &[40; 5]), log("Other", 3, &[10])];
    logs.iter().for_each(|log| log.save(folder.path()).unwrap());
    std::fs::write(folder.path().join("cut.tlp"), "(version: 1, name: \"A\", dri").unwrap();
    let (logs, errors) = Log::gather(&[folder.path().to_owned()]);
    assert!(errors.len() == 1 && errors[0].to_string().contains("cut.tlp:1:"), "{errors:?}");
    let summary = Progress(logs).only(Some("TRAINEE"), None).summary();
    assert!(summary.ends_with("decision score 65 (first 5: 40, last 5: 90)"), "{summary}");
}

#[test]
fn a_sitting_is_saved_again_after_each_repetition_and_the_stored_sample_opens() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v2/results.tlp");
    let (mut log, folder) = (Log::read(&sample).unwrap(), tempfile::tempdir().unwrap());
    for _ in 0..2 {
        log.repetitions.push(log.repetitions[0].clone());
        log.save(folder.path()).unwrap();
    }
    assert_eq!(Log::read(&log.path(folder.path())).unwrap(), log);
    assert!(!Progress(vec![log]).summary().contains("older method"));
}

#[test]
fn scores_of_the_older_method_are_never_one_trend_with_the_newer() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/results.tlp");
    let old = Log::read(&sample).unwrap();
    let folder = tempfile::tempdir().unwrap();
    old.save(folder.path()).unwrap();
    assert_eq!(Log::read(&old.path(folder.path())).unwrap(), old);
    let progress = Progress(vec![old, log("Trainee", 30_000, &[10, 20])]);
    let summary = progress.summary();
    assert!(summary.ends_with("score 15; apart from those, 2 scored 70 by an older method"));
    let lines = progress.plot().marks.into_iter().filter_map(|mark| match mark {
        Mark::Line { points, width: 2.0, .. } => Some(points.len()),
        _ => None,
    });
    // Success over all four, and the score in two parts.
    assert_eq!(Vec::from_iter(lines), [4, 2, 2]);
}

#[test]
fn a_coachs_words_stay_text_in_the_table_and_the_plan() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    Progress(vec![log("=1+1", 1, &[50])]).write_csv(&folder.path().join("a.csv")).unwrap();
    assert!(text("a.csv").lines().nth(1).unwrap().starts_with("\"'=1+1\",\"Finishing\""));
    let mut drill = shipped("crossing");
    (drill.name, drill.notes, drill.zones[0].name) = ("<b>".into(), "<i>".into(), "<u>".into());
    Plan::of_drill(&drill, None, &DataFolder::shipped())
        .unwrap()
        .write(&folder.path().join("a.html"))
        .unwrap();
    let plan = text("a.html");
    assert!(plan.contains(">&lt;b&gt;<") && !plan.contains("<i>") && !plan.contains("<u>"));
    assert!(plan.contains("on 105 × 68 m") && plan.contains("16.5 × 13 m"));
}
