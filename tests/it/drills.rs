//! The coach's commands.

use std::fs;

use crate::support::{package, touchline};

fn sample(name: &str) -> String {
    fs::read_to_string(package().join("tests/samples/v1").join(name)).unwrap()
}

#[test]
fn a_saved_drill_is_listed_checked_previewed_printed_and_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir_all(folder.join("config/drills")).unwrap();
    fs::write(folder.join("config/drills/mine.ron"), sample("drill.ron")).unwrap();

    let list = touchline(folder, "drills").ok();
    assert!(list.lines().count() == 18 && list.contains("3 v 3 + 1"), "{list}");
    assert!(touchline(folder, "check config/drills/mine.ron").ok().contains("a drill"));
    let preview = &touchline(folder, "drills mine --preview 6 --json").json()[0];
    let played = touchline(folder, "simulate --scenario mine --matches 6 --json --out .").json();
    let successes = played.iter().filter(|it| it["success"] == true).count();
    assert_eq!((&preview["successes"], &preview["different"]), (&successes.into(), &6.into()));
    assert!(touchline(folder, "verify match-2.tlr").ok().contains("plays the same"));
    touchline(folder, "plan mine").ok();
    assert!(fs::read_to_string(folder.join("every-field.html")).unwrap().contains("<svg"));
    touchline(folder, "plan mine --out config/drills/mine.ron").refuses(1, &["must end in .html"]);
}

#[test]
fn check_lists_why_a_drill_cannot_work() {
    let folder = tempfile::tempdir().unwrap();
    let broken = sample("drill.ron").replace("at: (12, 6)", "at: (120, 6)");
    fs::write(folder.path().join("a.ron"), broken.replace("Gets(\"home:7\")", "Gets(\"home:70\")"))
        .unwrap();
    let causes = ["a.ron:", "is off the 40 × 30 m pitch", "names home:70, who is not in the drill"];
    touchline(folder.path(), "check a.ron").refuses(1, &causes);
    touchline(folder.path(), "drills rhondo --preview").refuses(1, &["did you mean", "rondo"]);
}

#[test]
fn saved_results_give_a_summary_a_table_and_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "progress").refuses(1, &["no drill's results"]);
    fs::create_dir(folder.join("results")).unwrap();
    fs::write(folder.join("results/a.tlp"), sample("results.tlp")).unwrap();
    let summary = touchline(folder, "progress --csv a.csv --plot a.svg").ok();
    assert_eq!(summary, "Trainee, Rondo 4v2: 2 repetitions, 1 succeeded, decision score 70\n");
    assert_eq!(fs::read_to_string(folder.join("a.csv")).unwrap().lines().count(), 3);
    assert!(fs::read_to_string(folder.join("a.svg")).unwrap().contains("Decision score"));
    touchline(folder, "progress --trainee Traine").refuses(1, &["did you mean"]);
}

#[test]
fn a_team_with_two_touches_plays_forward_and_does_not_swap_passes_until_time_is_up() {
    let folder = tempfile::tempdir().unwrap();
    let drill = fs::read_to_string(package().join("config/drills/playing-out.ron")).unwrap();
    fs::write(folder.path().join("a.ron"), drill.replace("rules: (", "rules: (touches: 2, "))
        .unwrap();
    let played = touchline(folder.path(), "simulate --scenario a.ron --matches 100 --json").json();
    let successes = played.iter().filter(|it| it["success"] == true).count();
    let stalls = played.iter().filter(|it| it["ending"] == "time is up").count();
    assert!(successes >= 25 && stalls <= 15, "{successes} succeed and {stalls} stall");
}
