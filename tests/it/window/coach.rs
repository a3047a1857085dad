//! The coach's screens.

use std::{fs, process::Command};

use super::Desk;
use crate::support::touchline;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_coach_draws_a_drill_saves_it_reopens_it_plays_it_and_reaches_the_debrief() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut desk = Desk::open(folder, "drill --seed 1 --size 640x360");
    desk.press("n", "1 v 0 | not saved");
    for (tool, place, numbers) in [("2", [260, 100], "2 v 0"), ("3", [300, 220], "2 v 1")] {
        desk.xdotool(&format!("key {tool}"));
        desk.click(place);
        desk.wait_for_title(numbers);
    }
    desk.xdotool("key 5");
    desk.drag([260, 100], [340, 130]);

    // A crash loses none of it.
    let unsaved = || fs::read_to_string(folder.join("unsaved/new-drill-1.ron")).unwrap_or_default();
    desk.wait_for("the run", |_| unsaved().contains("Run("));
    drop(desk);
    let mut desk = Desk::open(folder, "drill --seed 1 --size 640x360");
    let first_card = [70, 70];
    desk.click(first_card);
    desk.wait_for_title("New drill | 2 v 1 | not saved");
    desk.press("ctrl+s", "| saved");
    desk.press("Escape", "Drills");
    desk.click(first_card);
    desk.wait_for_title("New drill | 2 v 1 | saved");
    assert!(
        fs::read_to_string(folder.join("config/drills/new-drill.ron")).unwrap().contains("Run(")
    );

    desk.press("F6", "% succeed");
    desk.press("F5", "ready");
    desk.press("Return", "playing");
    desk.xdotool("key j");
    desk.wait_for_title("ended");
    desk.xdotool("key f");
    desk.wait_for_title("debrief | decision score");
    desk.quit();
    assert!(touchline(folder, "progress").ok().contains("New drill: 1 repetition"));
}

/// How far the cone is from the middle of each eye's picture, in pixels, if both show it.
fn cones(desk: &Desk) -> Option<[f32; 2]> {
    let grab = format!(
        "-v error -f x11grab -draw_mouse 0 -i {} -frames:v 1 -f rawvideo -pix_fmt rgb24 -",
        desk.display
    );
    let picture = Command::new("ffmpeg").args(grab.split(' ')).output().unwrap().stdout;
    let is_orange = |rgb: &[u8]| rgb[0] > 150 && rgb[1] < rgb[0] / 4 * 3 && rgb[2] < rgb[0] / 3;
    let columns =
        picture.chunks(3).zip(0..).filter(|(rgb, _)| is_orange(rgb)).map(|(_, at)| at % 640);
    let (left, right): (Vec<u32>, Vec<u32>) = columns.partition(|&x| x < 320);
    let middle = |all: Vec<u32>| {
        (all.len() > 3)
            .then(|| all.iter().map(|x| (x % 320) as f32 - 159.5).sum::<f32>() / all.len() as f32)
    };
    Some([middle(left)?, middle(right)?])
}

#[test]
#[ignore = "needs Xvfb, xdotool, ffmpeg and a Vulkan driver"]
fn the_drawn_stereo_pictures_have_the_predicted_disparity() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let drill = r#"(version: 1, drill: "Cone", pitch: (60, 40), rules: (seconds: 600),
        success: [Kicked], trainee: "home:9", ball: (at: (25, 0)), cones: [(4, 0)],
        players: [(who: "home:9", at: (0, 0), facing: (1, 0))])"#;
    fs::write(folder.join("cone.ron"), drill).unwrap();
    for convergence_m in [2.0_f32, 20.0] {
        let stereo =
            format!("--stereo side-by-side --eye-distance 600 --convergence {convergence_m}");
        let mut desk =
            Desk::open(folder, &format!("drill cone.ron --trainee T --size 640x360 {stereo}"));
        desk.press("Return", "playing");
        // He looks a little down, so the cone is about 4.2 m along his line of sight.
        let predicted = 160.0 / 50_f32.to_radians().tan() * 0.6 * (1.0 / convergence_m - 1.0 / 4.2);
        // The title changes a frame or two before the picture does.
        desk.wait_for(&format!("two cones {predicted:.1} pixels apart"), |desk| {
            cones(desk).is_some_and(|[left, right]| (right - left - predicted).abs() < 1.5)
        });
        desk.quit();
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, pdftotext and a Vulkan driver"]
fn a_coach_enters_a_squad_plays_it_nine_a_side_and_prints_a_session_with_a_points_drill() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, nothing) = (folder.path(), [300, 300]);
    let mut desk = Desk::open(folder, "drill --seed 1 --size 640x360");
    desk.press("q", "0 players | 3-2-3 | not saved");
    desk.click([90, 48]);
    for number in 1..=10 {
        desk.slowly(&[&format!("type Player{number}")]);
        desk.press(
            "Return",
            &format!("{number} player{} | 3-2-3 | not saved", if number > 1 { "s" } else { "" }),
        );
    }
    desk.click(nothing);
    desk.xdotool("key F5");
    desk.let_play(3.0);
    assert!(desk.title().contains("My squad"), "{}", desk.title());
    desk.quit();
    let saved = fs::read_dir(folder.join("recordings")).unwrap().map(|it| it.unwrap().path());
    let saved = { saved }.find(|it| it.extension().is_some_and(|it| it == "tlr")).unwrap();
    let first =
        touchline::record::Recording::open(&saved).unwrap().frames().next().unwrap().unwrap();
    assert_eq!(first[0].players.iter().filter(|it| it.playing).count(), 18);

    let mut desk = Desk::open(folder, "drill --seed 1 --size 640x360");
    desk.press("n", "1 v 0 | not saved");
    for (tool, place, numbers) in
        [("2", [260, 100], "2 v 0"), ("3", [300, 220], "2 v 1"), ("3", [330, 120], "2 v 2")]
    {
        desk.xdotool(&format!("key {tool}"));
        desk.click(place);
        desk.wait_for_title(numbers);
    }
    let [points, add_a_way, and_then] = [[514, 31], [462, 48], [452, 71]];
    [points, add_a_way, and_then].into_iter().for_each(|place| desk.click(place));
    desk.fill([120, 11], "A-game");
    desk.wait_for_title("A-game | 2 v 2 | saved");
    desk.press("Escape", "Drills");
    desk.press("s", "1 block | not saved");
    let first_drill = [20, 89];
    desk.click(first_drill);
    desk.press("ctrl+s", "2 blocks | saved");
    desk.xdotool("key ctrl+p");
    let pdf = folder.join("handouts/new-session.pdf");
    desk.wait_for("the PDF", |_| pdf.exists());
    desk.quit();
    let text = crate::squads::text_of(&pdf);
    for words in [
        "25 minutes, for 10 players of My squad",
        "4 passes in a row, then reaches the far end",
        "Grid 2",
        "Player10",
    ] {
        assert!(text.contains(words), "{words} in {text}");
    }
}
