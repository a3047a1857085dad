//! A coach hosts a drill in one window, and trainees join it from two others.

use std::{fs, net::TcpListener};

use super::Desk;
use crate::support::touchline;

/// One that nothing was listening on a moment ago.
fn free_address() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn two_windows_join_a_drill_and_show_the_moment_that_the_coach_freezes() {
    let (folder, address) = (tempfile::tempdir().unwrap(), free_address());
    let folder = folder.path();
    let hosting = format!(
        "host --scenario back-four --seed 3 --listen {address} --code 246810 --size 480x270"
    );
    let mut coach = Desk::open(folder, &hosting);
    coach.wait_for_title("lobby");
    coach.press("c", "Coach | 1 seated | lobby");
    let mut trainees = [("Ann", 2), ("Bo", 3)].map(|(name, seated)| {
        let mut desk = Desk::open(
            folder,
            &format!("join {address} --code 246810 --name {name} --size 320x180"),
        );
        desk.wait_for_title("lobby");
        desk.press("t", &format!("{seated} seated | lobby"));
        desk
    });
    coach.press("Return", "playing");
    trainees[0].wait_for_title("playing");
    // On a slow machine the repetition may be over first, and it is then wound back all the same.
    coach.xdotool("key p");
    coach.wait_for_title("| at ");
    let moment = |desk: &Desk| desk.title().rsplit(" | ").next().unwrap().to_owned();
    for keys in ["key Shift_L", "key Left"] {
        coach.slowly(&[keys; 2]);
        for desk in &mut trainees {
            desk.wait_for("the coach's moment", |desk| {
                moment(desk).starts_with("at ") && moment(desk) == moment(&coach)
            });
        }
    }

    coach.press_until("Left", "at 0.00 s");
    coach.xdotool("key Return");
    let results = || fs::read_dir(folder.join("results")).map_or(0, Iterator::count);
    coach.wait_for("a result for each and for the unit", |_| results() >= 3);
    coach.quit();
    trainees[1].wait_for_title("The host has ended it");
    let progress = touchline(folder, "progress").ok();
    assert!(
        ["Ann, ", "Bo, ", "Unit: Ann and Bo, "].iter().all(|it| progress.contains(it)),
        "{progress}"
    );
    touchline(folder, "verify recordings/the-back-four-together-3.tlr").ok();
}
