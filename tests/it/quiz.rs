//! The referee's test from the command line: saved results, the report and the CSV.

use std::fs;

use tempfile::TempDir;

use crate::support::{package, touchline};

/// A folder with the frozen sample in `class/`, once as it is and once for each edit.
fn class(edits: &[&[(&str, &str)]]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let sample = fs::read_to_string(package().join("tests/samples/v1/results.tlq")).unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    for (index, edit) in [&[][..]].iter().chain(edits).enumerate() {
        let text = edit.iter().fold(sample.clone(), |text, (from, to)| text.replace(from, to));
        fs::write(folder.path().join(format!("class/{index}.tlq")), text).unwrap();
    }
    folder
}

#[test]
fn a_class_report_keeps_wrong_flags_apart_from_missed_flags_by_margin() {
    let second =
        [("Trainee A", "Trainee B"), ("Offside, given: Offside", "Offside, given: Onside")];
    let folder = class(&[&second, &[], &[("seed: 7", "seed: 8")]]);
    let report = touchline(folder.path(), "results class --seed 7").ok();
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    for line in [
        "Trainee A 2026-08-01T18:30:00Z seed 7 3 of 7 right, wrong flags 1 of 1, missed flags 0 of 1, 1 drawn too jerkily to judge, 1 not answered",
        "offside 1 of 4 place 2 of 4 card 2 of 4 advantage 0 of 2",
        "5 to 15 cm 2 of 2 0 of 0",
        "61 to 100 cm 0 of 0 1 of 2",
        "Far side 2 of 2 0 of 0 Defender still 0 of 0 1 of 2",
    ] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn a_name_stays_text_in_the_csv() {
    let names = ["007", "=1+1", "+1", "-1", "@SUM(A1)", "  =1+2", r#"Élève, \"B\";=1"#];
    let edits = names.map(|name| [("Trainee A", name)]);
    let folder = class(&edits.each_ref().map(|edit| &edit[..]));
    touchline(folder.path(), "results class --csv class.csv").ok();
    let mut table = csv::Reader::from_path(folder.path().join("class.csv")).unwrap();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    let firsts: Vec<_> = rows.iter().filter(|row| &row[3] == "1").collect();
    let names: Vec<_> = firsts.iter().map(|row| &row[0]).collect();
    assert_eq!(
        names,
        ["'+1", "'-1", "'007", "'=1+1", "'=1+2", "'@SUM(A1)", "Trainee A", "Élève, \"B\";=1"]
    );
    let cells = firsts[0].iter().skip(4).collect::<Vec<_>>().join(",");
    assert_eq!(cells, "offside,onside,offside,0,wrong-flag,-12,far,stepping-up,60,,,,,");
}

#[test]
fn a_damaged_or_newer_file_of_results_is_refused_by_name() {
    for (edit, words) in [
        (("version: 1", "version: 3"), "version 3"),
        (("(5, 100)", "(100, 5)"), "1.tlq:10:"),
        (("questions: 8", "questions: 6"), "1.tlq:8:"),
        (("given: Red", "given: Penalty"), "answer 6"),
        (("margin_cm: 74", "margin_cm: -2147483648"), "answer 2"),
        (("margin_cm: 74", "margin_cm: -74"), "answer 2"),
        (("2026-08-01T18:30:00Z", "=1+1"), "1.tlq:5:"),
        (("    ],\n)", ""), "1.tlq:"),
    ] {
        let folder = class(&[&[edit]]);
        touchline(folder.path(), "results class --csv all.csv").refuses(1, &["1.tlq", words]);
        assert!(!folder.path().join("all.csv").exists());
    }
}

#[test]
fn having_no_results_to_report_is_an_error() {
    let folder = class(&[]);
    touchline(folder.path(), "results").refuses(1, &["no test has been saved"]);
    touchline(folder.path(), "results .").refuses(1, &["no .tlq or .tla file"]);
    touchline(folder.path(), "results class --seed 9").refuses(1, &["seed 9"]);
    touchline(folder.path(), "results --csv class/0.tlq class").refuses(1, &[".csv"]);
}

#[test]
fn the_key_lists_the_same_answers_for_the_same_seed() {
    let folder = tempfile::tempdir().unwrap();
    let key = |seed| {
        let command = format!("quiz --key --seed {seed} --questions 4 --kinds card,Offside");
        touchline(folder.path(), &command).ok()
    };
    let answers = key(7);
    assert_eq!(["Onside", "Offside", " card"].map(|word| answers.matches(word).count()), [1, 1, 2]);
    assert_eq!(answers, key(7));
    assert_ne!(answers, key(8));
}

#[test]
fn a_test_that_cannot_be_set_says_why() {
    let folder = tempfile::tempdir().unwrap();
    touchline(folder.path(), "quiz --name Trainee").refuses(1, &["needs a window", "display"]);
    touchline(folder.path(), "quiz --questions 0").refuses(2, &["1..=200"]);
    for margins in ["4-30", "30-5", "5-101", "5-", "7.5"] {
        touchline(folder.path(), &format!("quiz --margins {margins}")).refuses(2, &["5 to 100"]);
    }
    touchline(folder.path(), "quiz --kinds corner").refuses(2, &["offside, place, card"]);
}
