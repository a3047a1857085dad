//! A new player's first sitting, and what he finds when he comes back.

use std::fs;

use super::Desk;
use crate::support::touchline;

/// What he does, again and again, in each step of the tutorial.
const STEPS: [&[&str]; 6] = [
    &["keydown d"],
    &["keyup d", "key d j"],
    &["key e"],
    &["keydown q keydown d keydown w", "key j", "keyup q keyup w", "keydown d", "keyup d"],
    &["keydown l", "keyup l"],
    &["keydown space", "key l"],
];

const NAME: super::Pixel = [400, 189];

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn from_a_first_start_through_the_tutorial_into_a_cup_that_outlives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("settings.ron"),
        "(version: 3, goal_replays: false, last_match: (minutes: 0.2))",
    )
    .unwrap();
    let mut desk = Desk::open(folder, "");
    desk.press("l", "1 of 6 | ready");
    desk.press("Return", "playing");
    for (inputs, number) in STEPS.into_iter().zip(1..) {
        desk.wait_for(&format!("step {number}"), |desk| {
            let is_done = !desk.title().ends_with(&format!("{number} of 6 | playing"));
            desk.slowly(if is_done { &[] } else { inputs });
            is_done
        });
    }
    desk.xdotool("keyup space");
    desk.press("Escape", "Home");
    desk.press("y", "Your player | 0 matches");
    desk.fill(NAME, "Robin");
    desk.wait_for_title("| Robin |");
    desk.press_until("Escape", "Home");
    desk.press("u", "Cup | Robin | 0 matches");
    desk.press("Return", "Quarter-final");
    desk.press("Return", "ready");
    desk.xdotool("key Return");
    desk.wait_for("the end of the tie", |desk| {
        let title = desk.title();
        desk.xdotool(if title.ends_with("half-time") { "key Return" } else { "key l" });
        title.ends_with("full time")
    });
    desk.xdotool("key Return");
    desk.wait_for_title("Cup | Robin | 1 match |");
    let (cup, kept) = (desk.title(), fs::read(folder.join("player.ron")).unwrap());
    assert!(!cup.ends_with("Quarter-final"), "{cup}");
    desk.quit();
    let recording =
        fs::read_dir(folder.join("recordings")).unwrap().next().unwrap().unwrap().path();
    touchline(folder, &format!("verify {}", recording.display())).ok();

    // With no file allowed to grow, the system kills it in the middle of its next save.
    let mut desk = Desk::open(folder, "");
    desk.press("y", "1 match");
    let limit = ["--fsize=100", "--core=0", "--pid", &desk.program.0.id().to_string()];
    assert!(std::process::Command::new("prlimit").args(limit).status().unwrap().success());
    desk.fill(NAME, "Other");
    desk.wait_for("the kill", |desk| desk.program.0.try_wait().unwrap().is_some());
    assert!(
        fs::read_dir(folder).unwrap().any(|it| it
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with("player.ron."))
    );
    assert_eq!(fs::read(folder.join("player.ron")).unwrap(), kept);

    let mut desk = Desk::open(folder, "");
    desk.press("u", &cup);
    desk.quit();
}
