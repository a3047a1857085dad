//! Teaching in a match, and the case editor.

use std::fs;

use super::Desk;

/// The case in the editor, with the sum of its weights.
fn edited(desk: &Desk) -> String {
    let title = desk.title();
    let rest = title.split_once("editing ").map_or("", |(_, rest)| rest);
    rest.rsplit_once(", ").map_or("", |(case, _)| case).to_owned()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_case_is_taught_weighted_saved_and_found_again_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut desk = Desk::open(folder, "play --control home:9 --seed 1 --size 640x360 --out .");
    desk.press("b", "teaching, 0 cases");
    desk.xdotool("keydown space");
    desk.wait_for("a case", |desk| {
        desk.xdotool("key j");
        !desk.title().contains("0 cases")
    });
    desk.xdotool("keyup space");
    desk.press("v", "not saved | paused");
    let as_taught = edited(&desk);
    desk.wait_for("the weight", |desk| {
        desk.fill([431, 117], "7.25");
        edited(desk) != as_taught
    });
    let as_edited = edited(&desk);
    desk.fill([470, 16], "mine");
    desk.wait_for_title(", saved");
    desk.quit();
    assert!(fs::read_to_string(folder.join("cases/styles/mine.ron")).unwrap().contains(": 7.25"));

    let mut desk =
        Desk::open(folder, "play --control home:9 --home-cases mine --size 640x360 --out .");
    desk.press("v", ", saved | paused");
    let (search, newest_case) = ([99, 80], [60, 118]);
    desk.wait_for("the case", |desk| {
        desk.click(search);
        desk.click(newest_case);
        edited(desk) == as_edited
    });
    desk.quit();
}
