//! The command line, as scripts and people use it.

use std::{fs, io, process::Command};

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
fn commands_name_what_they_wrote_and_offer_the_recording_that_was_meant() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    assert!(run("simulate --minutes 0.1 --out runs").ok().contains("saved as runs/match-1.tlr"));
    let written = run("export runs/match-1.tlr --out tables").ok();
    assert_eq!(written, "tables/about.txt\ntables/tracking.csv\ntables/events.csv\n");
    assert!(run("check runs/match-1.tlr").ok().contains("a recording up to 00:06"));
    for slip in ["incidents runs", "verify runs/match-1", "report runs/match-1 --out a.html"] {
        run(slip).refuses(1, &["did you mean runs/match-1.tlr?"]);
    }
    let played = run("play --minutes 0.1 --control home:9");
    assert!(played.err.contains("home:9 plays by himself"), "{}", played.err);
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

#[test]
fn a_careless_edit_is_named_with_its_line_in_plain_words() {
    let folder = tempdir().unwrap();
    let sample = |name| fs::read_to_string(package().join("tests/samples/v1").join(name)).unwrap();
    let cases =
        "(version: 1, cases: [\n(name: \"Go\", like: {\"hasBall(me)\": 1}, plan: [\"shoot\"]),\n])";
    let scenario = "// Against the uplands.\n(version: 1, home: \"harbour\", away: \"uplands\")";
    let team = sample("team.ron");
    for (text, right, wrong, words) in [
        (cases, "\"Go\"", "“Go”", "straight double quote"),
        (cases, "\"Go\",", "\"Go\"", "expected a comma, or a closing bracket, at `like:`"),
        (cases, "(name", "# (name", "a comment starts with `//`"),
        (cases, "plan", "plans", "unknown field `plans`; there are name, only_if"),
        (cases, ", plan: [\"shoot\"]", "", "the field `plan` is missing"),
        (cases, "\n])", "", "before all of its brackets are closed"),
        (scenario, "\"uplands", "\"upland", "did you mean `uplands`?"),
        (scenario, "\"uplands", "\"C:\\users", "a backslash must be doubled"),
        (scenario, "1,", "1, if_level: extratime,", "did you mean `ExtraTime`?"),
        (&team, "name: \"", "name: \"\\n", "1 to 100 characters on one line"),
        (&team, "(11, (", "(9, (", "shirt number 9 is repeated"),
        (&team, "kit:", "networks: (strategy: \"gone\"), kit:", "networks/gone.ron"),
        (&team, "personalities: {", "personalities: {4: (), 4: (),", "`4` is given twice"),
    ] {
        let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
        let edited = format!("\u{feff}{}", text.replacen(right, wrong, 1).replace('\n', "\r\n"));
        fs::write(folder.path().join("x.ron"), edited).unwrap();
        touchline(folder.path(), "check x.ron").refuses(1, &[&format!("x.ron:{line}:"), words]);
    }
    for (bytes, words) in [
        (&b"\xff\xfe(\0"[..], "x.ron:1:1: this is not UTF-8"),
        (b"(\n// Andr\xe9", "x.ron:2:8: this is not UTF-8"),
        (b"\r\n", "x.ron: the file is empty"),
    ] {
        fs::write(folder.path().join("x.ron"), bytes).unwrap();
        touchline(folder.path(), "check x.ron").refuses(1, &[words]);
    }
}

#[test]
fn a_users_scenario_is_found_by_its_name_in_any_letter_case_and_offered_for_a_slip() {
    let folder = tempdir().unwrap();
    let scenarios = folder.path().join("config/scenarios");
    fs::create_dir_all(&scenarios).unwrap();
    let text = r#"(version: 1, minutes: 0.1, home: "uplands", away: "harbour")"#;
    fs::write(scenarios.join("St.Anne.ron"), text).unwrap();
    let run = |name| touchline(folder.path(), &format!("simulate --scenario {name}"));
    assert!(run("st.anne").ok().starts_with("seed 1: Uplands"));
    run("stanne").refuses(1, &["cup-tie", "did you mean `St.Anne`?"]);
    run("drills/first").refuses(1, &["error: drills/first: there is no such file"]);
}

#[test]
fn a_reader_who_leaves_early_costs_no_recording_and_hides_no_fault() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), "(version: 1, cases: [])").unwrap();
    fs::write(folder.path().join("b.ron"), "(version: 1, cases: [").unwrap();
    let unread = |arguments: &str| {
        let (_, closed) = io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_touchline"));
        command.args(["--data", "."]).args(arguments.split(' ')).current_dir(folder.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.stdout(closed).output().unwrap().status.code().unwrap()
    };
    assert_eq!(unread("check a.ron b.ron"), 1);
    assert_eq!(unread("simulate --minutes 0.1"), 0);
    assert_eq!(unread("simulate --minutes 0.1 --matches 8 --jobs 1 --out runs"), 0);
    assert_eq!(unread("play --minutes 0.1 --seed 9 --out runs"), 0);
    assert_eq!(fs::read_dir(folder.path().join("runs")).unwrap().count(), 9);
}

#[test]
fn the_shipped_files_are_written_out_for_editing_and_an_edit_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, play) = (folder.path(), "simulate --minutes 0.2 --json");
    let digest = || touchline(folder, play).json()[0]["digest"].clone();
    let (usual, edited) = (digest(), folder.join("config/drills/rondo-4v2.ron"));
    touchline(folder, "shipped --out .").ok();
    assert_eq!(digest(), usual);
    std::fs::write(&edited, "mine").unwrap();
    assert!(touchline(folder, "shipped --out .").ok().contains("1 that you have changed"));
    assert_eq!(std::fs::read_to_string(&edited).unwrap(), "mine");
    touchline(folder, "shipped --out . --force").ok();
    touchline(folder, "check cases config").ok();
}
