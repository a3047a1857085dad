//! A match from the home screen to full time.

use std::fs;

use super::Desk;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_player_kicks_off_from_the_home_screen_pauses_rebinds_a_key_and_reaches_full_time() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut desk = Desk::open(folder, "drill --seed 1 --size 640x360");
    desk.press("Escape", "Home");
    let one_minute = [255, 215];
    let settings = || fs::read_to_string(folder.join("settings.ron")).unwrap_or_default();
    // The first click may come before the page has been drawn.
    desk.wait_for("the length", |desk| {
        desk.click(one_minute);
        settings().contains("minutes: 1.0")
    });
    desk.press("Return", "ready");
    desk.xdotool("key Return");
    desk.let_play(1.0);
    desk.wait_for_title("home:9, kicks: 0");

    desk.press("Escape", "Controls | paused");
    let key_for_a_pass = [316, 144];
    desk.click(key_for_a_pass);
    desk.wait_for_title("press for Pass");
    desk.press("y", "Controls | paused");
    desk.press("Escape", "kicks: 0");
    desk.wait_for("a kick by the new key", |desk| {
        desk.xdotool("key y");
        !desk.title().contains("kicks: 0")
    });

    // The match waits at half-time.
    desk.xdotool("key equal equal");
    desk.wait_for_title("half-time");
    desk.xdotool("key Return");
    desk.wait_for_title("full time");
    desk.quit();
    assert!(settings().contains("KeyY"));
}
