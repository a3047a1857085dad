//! Each source counts once, and nothing is left out without a word.

use std::{fs, path::Path};

use tempfile::{TempDir, tempdir};

use super::{copy, input, sample};
use crate::support::touchline;

/// `runs/` with two matches.
fn runs(minutes: u32) -> TempDir {
    let folder = tempdir().unwrap();
    touchline(folder.path(), &format!("simulate --minutes {minutes} --matches 2 --out runs")).ok();
    folder
}

fn decisions(folder: &Path, sources: &str) -> u64 {
    touchline(folder, &format!("imitate {sources} --json")).json()[0]["decisions"].as_u64().unwrap()
}

#[test]
fn a_source_counts_once_however_it_is_named() {
    let folder = runs(2);
    let folder = folder.path();
    copy(&folder.join("runs/match-1.tlr"), &folder.join("spare/copy.bak"));
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut ways =
        vec!["runs runs", "runs ./runs/match-2.tlr", "runs spare", "runs spare/copy.bak"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("runs/match-2.tlr", folder.join("link.tlr")).unwrap();
        ways.push("runs link.tlr");
    }
    for (command, file) in [
        ("teach SOURCES --learn moves --out a.ron", Some("a.ron")),
        ("imitate SOURCES --json", None),
        ("report SOURCES --out a.html", Some("a.html")),
    ] {
        let run = |sources| {
            let ran = touchline(folder, &command.replace("SOURCES", sources));
            (ran.err.clone(), (ran.ok(), file.map(|it| fs::read(folder.join(it)).unwrap())))
        };
        let (_, once) = run("runs");
        for sources in &ways {
            let (notes, result) = run(sources);
            assert!(result == once && notes.contains("counted only once"), "{command}, {sources}");
        }
    }
    assert_eq!(touchline(folder, "passing runs spare ./spare --json").json().len(), 2);
    assert_eq!(touchline(folder, "check runs runs/match-1.tlr").ok().lines().count(), 2);
}

#[test]
fn a_source_that_is_named_twice_does_not_leak_across_folds() {
    let folder = runs(14);
    let folds =
        |sources| touchline(folder.path(), &format!("teach {sources} --folds 2 --out a.ron")).ok();
    assert_eq!(folds("runs"), folds("runs runs/match-1.tlr"));
}

#[test]
fn recordings_are_used_whatever_lies_beside_them_and_their_own_tables_add_nothing() {
    let folder = runs(2);
    let folder = folder.path();
    let both = decisions(folder, "runs");
    let passes = || touchline(folder, "passing runs --json").ok();
    let alone = passes();

    fs::write(folder.join("runs/squad.csv"), "name,shirt\nA,9\n").unwrap();
    touchline(folder, "teach runs --out a.ron").refuses(0, &["left out", "squad.csv"]);
    touchline(folder, "report runs --out a.html").refuses(0, &["left out", "squad.csv"]);
    assert_eq!((decisions(folder, "runs"), passes()), (both, alone.clone()));

    touchline(folder, "export runs/match-1.tlr --rate 2 --out runs").ok();
    touchline(folder, "export runs/match-2.tlr --rate 5 --format cdf --out cdf").ok();
    touchline(folder, "import cdf --out runs/again.tlr").ok();
    touchline(folder, "imitate runs").refuses(0, &["tables", "only once, as runs/match-1.tlr"]);
    assert_eq!((decisions(folder, "cdf runs"), passes()), (both, alone));

    // The tables are all that is left of the first match.
    fs::remove_file(folder.join("runs/match-1.tlr")).unwrap();
    assert!(decisions(folder, "runs") > decisions(folder, "runs/match-2.tlr"));
}

#[test]
fn results_that_are_handed_in_twice_count_once_and_other_files_are_named() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for (command, name) in [("results", "results.tlq"), ("progress", "results.tlp")] {
        let text = fs::read_to_string(sample(name)).unwrap();
        copy(&sample(name), &folder.join(command).join(name));
        let once = touchline(folder, &format!("{command} {command}")).ok();
        for (prefix, text) in [("copy-of-", text.clone()), ("mailed-", text.replace('\n', "\r\n"))]
        {
            fs::write(folder.join(command).join(format!("{prefix}{name}")), text).unwrap();
        }
        fs::write(folder.join(command).join("register.txt"), "present").unwrap();
        let ran = touchline(folder, &format!("{command} {command}"));
        assert_eq!(ran.out, once);
        ran.refuses(0, &["copy-of-", "mailed-", "counted only once", "register.txt"]);
    }
}

#[test]
fn a_recording_is_told_by_what_it_holds_and_a_draft_is_read_as_a_cut_one() {
    let folder = runs(2);
    let folder = folder.path();
    let bytes = fs::read(folder.join("runs/match-1.tlr")).unwrap();
    fs::create_dir(folder.join("crashed")).unwrap();
    for name in ["crashed/match-1.tlr.Ab12Cd.part", "runs/match-1.tlr.Ab12Cd.part", "cut.ron"] {
        fs::write(folder.join(name), &bytes[..bytes.len() * 3 / 4]).unwrap();
    }
    for source in ["crashed/match-1.tlr.Ab12Cd.part", "crashed", "cut.ron"] {
        let ran = touchline(folder, &format!("check {source}"));
        assert!(ran.out.contains("ok, a recording up to"), "{}", ran.err);
        ran.refuses(0, &["cut short"]);
        touchline(folder, &format!("report {source} --out a.html")).refuses(0, &["cut short"]);
        touchline(folder, &format!("passing {source}")).refuses(0, &["cut short"]);
    }
    // The draft of a match that has since been played to its end is not a further match.
    touchline(folder, "report runs --out runs.html").refuses(0, &["left out", ".part"]);
    assert!(fs::read_to_string(folder.join("runs.html")).unwrap().contains("Report on 2 matches"));
}

fn cases(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let names = text.split("(name: \"").skip(1).map(|rest| rest.split('"').next().unwrap());
    names.map(str::to_owned).collect()
}

#[test]
fn cases_that_are_taught_onto_a_style_are_added_to_all_of_its_own() {
    let folder = runs(10);
    let folder = folder.path();
    copy(&input("taught.ron"), &folder.join("taught.ron"));
    let old = cases(&folder.join("taught.ron"));
    touchline(folder, "teach runs --out alone.ron").ok();
    let alone = cases(&folder.join("alone.ron"));
    assert!(alone.iter().any(|name| old.contains(name)), "no names would collide");

    touchline(folder, "teach runs --learn moves --most 2 --onto taught.ron --out moves.ron").ok();
    assert!(cases(&folder.join("moves.ron")).starts_with(&old));
    // The same lesson a second time adds nothing.
    for _ in 0..2 {
        touchline(folder, "teach runs --onto taught.ron --out taught.ron").ok();
        let all = cases(&folder.join("taught.ron"));
        assert!(all.starts_with(&old) && all.len() == old.len() + alone.len(), "{all:?}");
        touchline(folder, "check taught.ron").ok();
    }
}
