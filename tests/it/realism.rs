//! Full matches held against figures from real football.

use std::{env, process::Command};

use tempfile::tempdir;

use crate::support::touchline;

#[test]
#[ignore = "needs TOUCHLINE_SCORER, the path of the script that holds the real figures"]
fn full_matches_measure_like_football_and_never_contradict_themselves() {
    let scorer = env::var_os("TOUCHLINE_SCORER").expect("TOUCHLINE_SCORER is not set");
    let folder = tempdir().unwrap();
    touchline(folder.path(), "simulate --matches 6 --seed 500 --out .").ok();
    let tables = (500..506).map(|seed| {
        touchline(
            folder.path(),
            &format!("export match-{seed}.tlr --format tables --rate 5 --out {seed}"),
        )
        .ok();
        folder.path().join(seed.to_string())
    });
    let output = Command::new("python3")
        .arg(scorer)
        .args(tables)
        .args(["--at-least", "20"])
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    println!("{report}");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let shape: Vec<_> = report
        .lines()
        .filter(|line| line.starts_with("attack_") || line.starts_with("defence_"))
        .collect();
    assert!(shape.len() == 4 && shape.iter().all(|line| !line.ends_with("OUT")));
}
