//! The network editor and the feelings board in the real window.

use std::fs;

use touchline::{
    pitch::{Spirits, Strategy},
    record::Recording,
};

use super::Desk;
use crate::support::touchline;

const ALL_OUT: &str = r#"// The editor does not write comments.
(version: 1, states: [(name: "all out", acts: [Order(strategy: Chase, push_m: 9)])])"#;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_coach_loads_a_network_into_the_match_and_saves_it_and_the_recording_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut desk = Desk::open(folder, "play --seed 1 --size 480x270 --out .");
    desk.xdotool("key m n");
    desk.let_play(2.0);

    let file = folder.join("config/networks/strategy.ron");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, ALL_OUT).unwrap();
    desk.xdotool("key ctrl+o");
    desk.let_play(6.0);
    desk.xdotool("key ctrl+s");
    desk.wait_for("the saved file", |_| fs::read_to_string(&file).unwrap() != ALL_OUT);
    desk.quit();

    assert!(fs::read_to_string(&file).unwrap().contains("all out"));
    assert!(touchline(folder, "check config").ok().contains("a network"));
    let recording = Recording::open(&folder.join("match-1.tlr")).unwrap();
    let chasing =
        |at: Option<&Spirits>| at.unwrap().strategies.map(|strategy| strategy == Strategy::Chase);
    assert_eq!(chasing(recording.spirits().next()), [false, false]);
    assert_eq!(chasing(recording.spirits().last()), [true, false]);
    // The match began with the shipped network.
    fs::remove_file(&file).unwrap();
    assert!(touchline(folder, "verify match-1.tlr").ok().contains("plays the same"));
}
