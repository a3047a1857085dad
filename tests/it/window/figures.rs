//! The report's figures in the real window.

use super::Desk;
use crate::support::touchline;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_figures_open_at_half_time_give_way_to_the_second_half_and_stay_at_full_time() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut desk = Desk::open(folder, "play --seed 1 --minutes 0.3 --size 480x270 --out .");

    desk.wait_for("half-time", |desk| desk.title().ends_with("Statistics | paused"));
    desk.wait_for("full time", |desk| desk.title().ends_with("Statistics | full time"));
    desk.press("Next", "Shot map | full time");
    desk.xdotool("key f");
    desk.wait_for("the pitch", |desk| !desk.title().contains("Shot map"));
    desk.press("f", "Statistics | full time");
    desk.quit();

    assert!(touchline(folder, "verify match-1.tlr").ok().contains("plays the same"));
}
