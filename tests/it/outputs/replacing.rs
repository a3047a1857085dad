//! The one rule, held against every command that writes.

use std::{fs, path::Path};

use rayon::prelude::*;
use tempfile::{TempDir, tempdir};

use super::{copy, input, sample};
use crate::support::{contents, touchline};

/// Each command that writes, with one of its files. Where there are several, it is not the first.
const WRITERS: [(&str, &str); 19] = [
    ("simulate --minutes 0.1 --matches 2 --out out", "match-2.tlr"),
    ("simulate --minutes 0.1 --out out --retain out/a.ron", "a.ron"),
    ("teach match-1.tlr --learn moves --out out/a.ron", "a.ron"),
    ("imitate match-1.tlr --out out/a.ron --arff out/a.arff", "a.ron"),
    ("imitate match-1.tlr --out out/a.ron --arff out/a.arff", "a.arff"),
    ("cases direct --condense 3 --out out/a.ron", "a.ron"),
    ("progress results.tlp --csv out/a.csv", "a.csv"),
    ("progress results.tlp --csv out/a.csv --plot out/a.svg", "a.svg"),
    ("results results.tlq --csv out/a.csv", "a.csv"),
    ("import match-1 --out out/a.tlr", "a.tlr"),
    (WHAT_IF, "a.tlr"),
    (WHAT_IF, "a.ron"),
    ("export match-1.tlr --rate 1 --out out", "events.csv"),
    ("export match-1.tlr --rate 1 --format cdf --out out", "events.jsonl"),
    ("export match-1.tlr --format sportscode --out out/a.xml", "a.xml"),
    ("report match-1.tlr --out out/a.html", "a.html"),
    ("plan rondo-4v2 --out out/a.html", "a.html"),
    ("experiment size --shrink 1000 --out out", "size.svg"),
    ("experiment scale --shrink 1000 --out out --cases-out out/a.ron", "a.ron"),
];
const WHAT_IF: &str =
    "whatif match-1.tlr --at 00:10 --exact --runs 10 --seconds 1 --out out/a.tlr --drill out/a.ron";

/// A folder with two matches, their tables, and a trainee's results.
fn sources() -> TempDir {
    let folder = tempdir().unwrap();
    touchline(folder.path(), "simulate --minutes 2 --matches 2 --out .").ok();
    for name in ["match-1", "match-2"] {
        touchline(folder.path(), &format!("export {name}.tlr --rate 2 --out {name}")).ok();
    }
    for name in ["results.tlp", "results.tlq"] {
        copy(&sample(name), &folder.path().join(name));
    }
    folder
}

#[track_caller]
fn changes_nothing(folder: &Path, command: &str, words: &[&str]) {
    let (before, ran) = (contents(&folder.join("out")), touchline(folder, command));
    let is_clear = words.iter().chain(&["left as it is", "--force"]).all(|it| ran.err.contains(it));
    assert!(ran.code == 1 && is_clear, "{command}: {}", ran.err);
    assert!(ran.out.is_empty() && contents(&folder.join("out")) == before, "{command}");
}

#[track_caller]
fn works(folder: &Path, command: &str) {
    let ran = touchline(folder, command);
    assert_eq!(ran.code, 0, "{command}: {}", ran.err);
}

fn keeps_the_rule(folder: &Path, command: &str, file: &str) {
    let (path, forced) = (folder.join("out").join(file), format!("{command} --force"));
    copy(&input("my-style.ron"), &path);
    changes_nothing(folder, command, &[file]);
    works(folder, &forced);
    works(folder, command);

    let written = fs::read(&path).unwrap();
    if !file.ends_with(".tlr") {
        let digit = written.iter().rposition(|it| (b'1'..=b'8').contains(it)).unwrap();
        let mut edited = written.clone();
        edited[digit] += 1;
        fs::write(&path, edited).unwrap();
        changes_nothing(folder, command, &[file, "changed since"]);
        fs::write(&path, &written).unwrap();
    }

    #[cfg(unix)]
    {
        use std::os::unix::fs::{PermissionsExt, symlink};
        fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
        changes_nothing(folder, command, &[file, "read-only"]);

        let target = folder.join("elsewhere");
        fs::remove_file(&path).unwrap();
        symlink("../elsewhere", &path).unwrap();
        works(folder, command);
        works(folder, command);
        fs::write(&target, "mine").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
        works(folder, &forced);
        let target = target.metadata().unwrap();
        assert!(path.is_symlink() && target.len() > 4, "{command}");
        assert_eq!(target.permissions().mode() & 0o777, 0o440, "{command}");
    }
}

#[test]
fn every_command_replaces_its_own_earlier_output_and_nothing_else() {
    let sources = sources();
    WRITERS.into_par_iter().for_each(|(command, file)| {
        let folder = tempdir().unwrap();
        copy(sources.path(), folder.path());
        keeps_the_rule(folder.path(), command, file);
    });
}

#[test]
fn no_command_replaces_the_output_of_another() {
    let folder = sources();
    let folder = folder.path();
    for (first, second, name) in [
        ("progress results.tlp --csv", "results results.tlq --csv", "a.csv"),
        ("plan rondo-4v2 --out", "report match-1.tlr --out", "a.html"),
        ("teach match-1.tlr --learn moves --out", "simulate --minutes 0.1 --retain", "a.ron"),
    ] {
        works(folder, &format!("{first} out/{name}"));
        changes_nothing(folder, &format!("{second} out/{name}"), &[name, "an output of"]);
    }
}

#[test]
fn the_slips_that_lost_a_style_a_drill_and_tracking_data_are_refused() {
    let folder = sources();
    let folder = folder.path();
    copy(&input("my-style.ron"), &folder.join("out/my-style.ron"));
    copy(&input("taught.ron"), &folder.join("out/taught.ron"));
    copy(&sample("drill.ron"), &folder.join("out/drill.ron"));
    copy(&folder.join("match-1/tracking.csv"), &folder.join("out/tracking.csv"));
    for (slip, name) in [
        ("simulate --retain", "my-style.ron"),
        ("simulate --home-cases out/my-style.ron --retain", "my-style.ron"),
        ("simulate --retain", "taught.ron"),
        ("teach match-1.tlr --out", "my-style.ron"),
        ("teach match-1.tlr --onto out/my-style.ron --out", "my-style.ron"),
        ("teach match-1.tlr --out", "taught.ron"),
        ("cases out/taught.ron --condense 2 --out", "taught.ron"),
        ("progress results.tlp --csv", "tracking.csv"),
        ("results results.tlq --csv", "tracking.csv"),
        ("whatif match-1.tlr --at 00:10 --drill", "drill.ron"),
    ] {
        changes_nothing(folder, &format!("{slip} out/{name}"), &[name]);
    }
    touchline(folder, "imitate match-1.tlr --out a --arff ./a --force").refuses(1, &["same file"]);
}

#[test]
fn an_import_is_the_same_job_with_other_options_in_another_place_or_format_but_not_of_another_match()
 {
    let (first, second) = (sources(), tempdir().unwrap());
    works(first.path(), "import match-1 --out out/a.tlr");
    copy(first.path(), second.path());
    let folder = second.path();
    works(folder, "import ./match-1 --unit yd --out out/a.tlr");
    changes_nothing(folder, "import match-2 --out out/a.tlr", &["another match"]);
    works(folder, "import match-1 --out out/a.tlr");
    works(folder, "export match-1.tlr --rate 5 --format cdf --out cdf");
    works(folder, "import cdf --out out/a.tlr");
    // A script may well make the file first.
    fs::write(folder.join("out/b.html"), "").unwrap();
    works(folder, "report . --out out/b.html");
}

#[test]
fn retained_cases_gather_over_runs_and_the_whole_script_can_run_again() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let more = "simulate --minutes 0.5 --home-cases out/a.ron --seed 2 --retain out/a.ron";
    let text = || fs::read_to_string(folder.join("out/a.ron")).unwrap();
    for _ in 0..2 {
        works(folder, "simulate --minutes 0.5 --retain out/a.ron");
        let first = text();
        works(folder, more);
        works(folder, more);
        assert_ne!(text(), first);
    }
    let against = "simulate --minutes 0.5 --away-cases out/a.ron --retain out/a.ron";
    changes_nothing(folder, against, &["own inputs"]);
    fs::write(folder.join("out/a.ron"), text() + "// Keep the wingers wide.").unwrap();
    changes_nothing(folder, more, &["changed since"]);
}
