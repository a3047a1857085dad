//! The command line, as scripts and people use it.

use std::fs;

use tempfile::tempdir;

use crate::support::{package, touchline};

#[test]
fn results_come_in_seed_order_whatever_the_jobs() {
    let folder = tempdir().unwrap();
    let run = |jobs| {
        let lines = touchline(
            folder.path(),
            &format!("simulate --minutes 1 --matches 4 --seed 7 --json --jobs {jobs}"),
        )
        .json();
        lines
            .iter()
            .map(|line| (line["seed"].as_u64().unwrap(), line["digest"].to_string()))
            .collect::<Vec<_>>()
    };
    let alone = run(1);
    assert_eq!(alone.iter().map(|(seed, _)| *seed).collect::<Vec<_>>(), [7, 8, 9, 10]);
    assert_eq!(alone, run(3));
}

#[test]
fn the_shipped_cases_beat_the_empty_base_from_either_end() {
    let folder = tempdir().unwrap();
    for (option, winner) in [("away", 0), ("home", 1)] {
        let line = &touchline(
            folder.path(),
            &format!("simulate --minutes 20 --{option}-cases none --json"),
        )
        .json()[0];
        assert!(line["score"][winner].as_u64() > line["score"][1 - winner].as_u64(), "{line}");
        assert!(line["decisions_from_cases"].as_u64() < line["decisions"].as_u64());
    }
}

#[test]
fn with_no_display_a_match_is_commentated_saved_explained_and_exported() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    let commentary = run("play --minutes 2 --seed 3");
    assert!(commentary.err.contains("text commentary"), "{}", commentary.err);
    assert!(commentary.ok().contains("Full time."));

    let explain = "explain recordings/match-3.tlr --at 01:20 --player Away:4";
    let decision = &run(&format!("{explain} --json")).json()[0];
    assert_eq!(decision["player"], "away:4");
    assert!(run(explain).ok().contains(decision["winner"]["case"].as_str().unwrap()));
    run("explain recordings/match-3.tlr --at 50:00 --player home:9")
        .refuses(1, &["never shows 50:00", "ends at 02:00"]);
    run("explain recordings/match-3.tlr --at 00:10 --player home:77")
        .refuses(1, &["nobody wears home:77"]);

    run("export recordings/match-3.tlr --format tables --rate 10 --out tables").ok();
    let table = |name: &str| fs::read_to_string(folder.path().join("tables").join(name)).unwrap();
    let tracking = table("tracking.csv");
    assert!(tracking.starts_with(
        "period,time,team,number,keeper,x,y,z,in_play\n1,0,ball,,0,0.00,0.00,0.11,0\n"
    ));
    assert_eq!(tracking.lines().filter(|row| row.starts_with("2,12.3,")).count(), 23);
    let events = table("events.csv");
    assert!(events.lines().nth(1).unwrap().contains(",kick_off,home,"), "{events}");
    assert!(events.contains(",pass,") && events.lines().all(|row| row.split(',').count() == 12));
}

#[test]
fn a_users_file_overrides_the_shipped_one_and_a_broken_one_is_named_with_its_line() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    let digest = || run("simulate --minutes 0.5 --json").json()[0]["digest"].clone();
    let shipped = digest();
    let body = fs::read_to_string(package().join("config/body.ron")).unwrap();
    let line = body.lines().position(|line| line.contains("braking_mps2: 7.0")).unwrap() + 1;
    fs::create_dir(folder.path().join("config")).unwrap();
    let save = |text: String| fs::write(folder.path().join("config/body.ron"), text).unwrap();

    save(format!("\u{feff}{}", body.replace('\n', "\r\n")));
    assert_eq!(digest(), shipped);
    save(body.replace("braking_mps2: 7.0", "braking_mps2: 5"));
    assert_ne!(digest(), shipped);
    save(body.replace("braking_mps2: 7.0", "braking_mps2: NaN"));
    for command in ["simulate", "check config"] {
        run(command).refuses(1, &[&format!("body.ron:{line}:"), "from 1 to 15"]);
    }
    save(body.replace("version: 1", "version: 2"));
    run("simulate").refuses(1, &["body.ron", "version 2"]);
}

#[test]
fn every_shipped_file_passes_the_check() {
    assert!(touchline(package(), "check cases config").ok().contains("keeper.ron: ok"));
}

#[test]
fn bad_usage_exits_with_two_and_a_missing_file_with_one() {
    let folder = tempdir().unwrap();
    for arguments in [
        "simulate --minutes 0",
        "simulate --minutes NaN",
        "simulate --jobs 0",
        "explain x --at soon --player home:9",
    ] {
        touchline(folder.path(), arguments).refuses(2, &["invalid value"]);
    }
    for arguments in [
        "simulate --home-cases gone.ron",
        "simulate --scenario gone",
        "check gone.ron",
        "verify gone.tlr",
    ] {
        touchline(folder.path(), arguments).refuses(1, &["gone"]);
    }
}
