//! The analyst's screens.

use super::Desk;
use crate::support::touchline;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn an_analyst_imports_tables_asks_what_if_and_makes_a_drill() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --seed 4 --minutes 1 --out .").ok();
    touchline(folder, "export match-4.tlr --out tables").ok();
    let mut desk = Desk::open(folder, "drill --size 640x360");
    desk.press("Escape", "Home");
    desk.press("a", "Analyse");
    desk.fill([300, 75], "tables/tracking.csv");
    desk.wait_for_title("| imported");
    desk.xdotool("key Return");
    desk.wait_for_title("imported-tracking.tlr");
    desk.xdotool("key Down Down");
    desk.wait_for("a touch", |desk| !desk.title().contains("00:00.00"));
    desk.xdotool("key w");
    desk.wait_for_title("What if");
    desk.press("Return", "compared");
    desk.xdotool("key t");
    desk.wait_for_title("what-if.tlr");
    desk.xdotool("key d");
    desk.wait_for_title("11 v 11");
    desk.quit();
    assert!(touchline(folder, "check recordings/what-if.tlr").ok().contains("a recording"));
}
