//! `touchline render`, and `replay` where it can have no window.

use std::{fs, path::Path, process::Command};

use tempfile::{TempDir, tempdir};

use crate::support::{Ran, touchline, touchline_with};

/// A folder with `match-1.tlr`, seven seconds around an offside.
fn offside() -> TempDir {
    let folder = tempdir().unwrap();
    touchline(folder.path(), "simulate --scenario tight-offside --out .").ok();
    folder
}

fn render_with(folder: &Path, variable: (&str, &Path), arguments: &str) -> Ran {
    touchline_with(&[variable], folder, &format!("render match-1.tlr --at 00:01 {arguments}"))
}

/// Without the hidden list of who wrote what.
fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder)
        .unwrap()
        .filter(|it| it.as_ref().unwrap().file_name() != ".touchline-outputs")
        .count()
}

/// The red, green and blue of every pixel of every frame.
fn decoded(file: &Path) -> Vec<[u8; 3]> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(format!("file:{}", file.display()));
    let output = ffmpeg.args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]).output().unwrap();
    output.stdout.as_chunks().0.to_vec()
}

#[test]
fn a_request_that_cannot_be_drawn_is_refused_before_anything_is_written() {
    let folder = offside();
    for (arguments, code, words) in [
        ("--at 00:01 --out a.gif", 1, "a.gif: the name must end in .png or .mp4"),
        ("--at 00:01 --to 00:02 --out a.png", 1, "a PNG is one picture"),
        ("--at 00:03 --to 00:02 --out a.mp4", 1, "not after its start"),
        ("--at 12:00 --out a.png", 1, "the recording ends at 00:07"),
        ("--at 00:01 --camera home:77 --out a.png", 1, "nobody wears home:77"),
        ("--at 00:01 --camera goal --out a.png", 2, "goal-line"),
    ] {
        touchline(folder.path(), &format!("render match-1.tlr {arguments}"))
            .refuses(code, &[words]);
    }
    assert_eq!(files_in(folder.path()), 1);
}

#[test]
fn a_missing_ffmpeg_gets_a_plain_message() {
    let folder = offside();
    render_with(folder.path(), ("PATH", folder.path()), "--out a.mp4")
        .refuses(1, &["needs ffmpeg"]);
    assert_eq!(files_in(folder.path()), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_adapter_or_display_gets_a_plain_message() {
    let folder = offside();
    let drivers = folder.path().join("none.json");
    let ran = render_with(folder.path(), ("VK_ICD_FILENAMES", &drivers), "--out a.png");
    assert!(!ran.err.contains("panicked"), "{}", ran.err);
    ran.refuses(1, &["there is no graphics adapter"]);
    touchline(folder.path(), "replay match-1.tlr").refuses(1, &["replay room", "no display"]);
}

#[test]
#[ignore = "needs ffmpeg and a Vulkan driver"]
fn the_picture_of_an_offside_has_the_attackers_line_beyond_the_defenders() {
    let folder = offside();
    let incidents = touchline(folder.path(), "incidents match-1.tlr --json").json();
    let offside = incidents.iter().find(|incident| incident["type"] == "offside").unwrap();
    let at = offside["review_at"].as_str().unwrap();
    let arguments =
        format!("render match-1.tlr --at {at} --camera offside --size 480x270 --out a.png");
    touchline(folder.path(), &arguments).ok();

    let pixels = decoded(&folder.path().join("a.png"));
    assert_eq!(pixels.len(), 480 * 270);
    let column_of = |colour: [u8; 3]| {
        let is_it = |pixel: &&[u8; 3]| pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 30);
        let height = |x: &usize| pixels.iter().skip(*x).step_by(480).filter(is_it).count();
        (0..480).max_by_key(height).filter(|x| height(x) > 100).expect("a line up the picture")
    };
    let (defender, attacker) = (column_of([64, 178, 255]), column_of([255, 77, 64]));
    assert!(defender.abs_diff(240) <= 2 && attacker > defender, "{defender} and {attacker}");
}

#[test]
#[ignore = "needs ffmpeg and a Vulkan driver"]
fn a_clip_moves_and_takes_any_name() {
    let folder = offside();
    let name = "-y;$(x)%03d:'é'.mp4";
    let arguments = "render match-1.tlr --at 00:01 --to 00:01.2 --speed 0.5 --size 241x135";
    touchline(folder.path(), &format!("{arguments} --camera close --out={name}")).ok();
    assert_eq!(files_in(folder.path()), 2);
    let pixels = decoded(&folder.path().join(name));
    let frames: Vec<_> = pixels.chunks(242 * 136).collect();
    assert_eq!(frames.len(), 10);
    let grass = |frame: &[[u8; 3]]| frame.iter().filter(|[r, g, b]| g > r && g > b).count();
    assert!(frames.iter().all(|frame| grass(frame) > frame.len() / 2) && frames[0] != frames[9]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg and a Vulkan driver"]
fn a_clip_is_bt709_and_as_sharp_and_true_as_a_still_with_or_without_libx264() {
    use std::os::unix::fs::PermissionsExt;
    let folder = offside();
    let folder = folder.path();
    let view = "render match-1.tlr --at 00:01 --size 480x270 --camera close";
    touchline(folder, &format!("{view} --out a.png")).ok();
    let still = decoded(&folder.join("a.png"));

    let path = std::env::var("PATH").unwrap();
    let script = format!("#!/bin/sh\nPATH='{path}'\nffmpeg \"$@\" | grep -v 264\n");
    std::fs::write(folder.join("ffmpeg"), script + "true\n").unwrap();
    std::fs::set_permissions(folder.join("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    for (variables, is_noted) in [(&[][..], false), (&[("PATH", folder)], true)] {
        let ran = touchline_with(variables, folder, &format!("{view} --to 00:01.2 --out a.mp4"));
        assert!(ran.code == 0 && ran.err.contains("no libx264") == is_noted, "{}", ran.err);
        let mut probe = Command::new("ffprobe");
        probe.args(
            "-v error -show_entries stream=color_space,color_primaries,color_transfer".split(' '),
        );
        let tags = probe.arg(folder.join("a.mp4")).output().unwrap().stdout;
        assert_eq!(String::from_utf8_lossy(&tags).matches("=bt709").count(), 3);
        let clip = decoded(&folder.join("a.mp4"));
        let errors = still.iter().flatten().zip(clip.iter().flatten()).map(|(a, b)| a.abs_diff(*b));
        let error = errors.map(f64::from).sum::<f64>() / (3 * still.len()) as f64;
        assert!(error < 3.0, "{error}");
    }
}
