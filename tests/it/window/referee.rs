//! An instructor's lesson, from the editor to a trainee's phone and back.

use std::{env, fs, process::Command};

use super::Desk;
use crate::support::{package, touchline};

const NOTES: &str = "</script><b>late</b>&amp;<img/src=x/onerror=alert(1)>";

#[test]
#[ignore = "needs Xvfb, xdotool, a Vulkan driver, ffmpeg and Chromium"]
fn a_staged_incident_and_two_from_a_match_are_answered_on_a_phone_and_marked() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --seed 3 --minutes 40 --out .").ok();

    let mut desk = Desk::open(folder, "replay match-3.tlr --size 640x360");
    for _ in 0..2 {
        let before = desk.title();
        desk.xdotool("key n");
        desk.wait_for("an incident", |desk| desk.title() != before);
        desk.slowly(&["mousemove 9 9", "mousemove 9 9", "key ctrl+l", "mousemove 9 9"]);
    }
    desk.press_until("Escape", "Home");
    desk.press("r", "Referee");
    desk.press("i", "Foul, direct free kick, no card");
    desk.press("ctrl+l", "which now has 3 incidents.");
    desk.press("Escape", "Referee");
    desk.press("l", "3 incidents | not saved");
    desk.click([300, 113]);
    desk.slowly(&[&format!("type {NOTES}")]);
    desk.click([300, 300]);
    desk.press("ctrl+s", "3 incidents | saved");
    desk.press("F5", "paused");
    assert!(desk.title().contains("Incident 1, hidden"));
    desk.press("Escape", "| saved");
    desk.xdotool("key ctrl+e");
    let pack = folder.join("handouts/new-lesson.pack");
    desk.wait_for("the first clip", |_| pack.join("clip-01-1.mp4").exists());
    desk.wait_for("the page", |_| pack.join("index.html").exists());
    desk.quit();

    let wrong = "Another offence,Penalty,Red card";
    let phone = Command::new(env::var_os("TOUCHLINE_PYTHON").expect("TOUCHLINE_PYTHON is not set"))
        .args([&package().join("tests/python/phone.py"), &pack, &folder.join("inbox")])
        .args(["Zoë \"Z\" <i>", wrong, wrong, "Foul,Direct free kick,No card"])
        .output()
        .unwrap();
    assert!(phone.status.success(), "{}", String::from_utf8_lossy(&phone.stderr));
    let page = String::from_utf8(phone.stdout).unwrap();
    assert!(page.contains(NOTES) && page.matches("Right.").count() == 1, "{page}");

    let report = touchline(folder, "results inbox").ok();
    assert!(report.contains("Zoë \"Z\" <i>") && report.contains("1 of 3 right"), "{report}");
    fs::remove_dir_all(folder.join("config/lessons")).unwrap();
    assert_eq!(touchline(folder, "results inbox").ok(), report, "its key was kept");
}
