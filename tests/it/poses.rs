//! `export --format poses`, read as another program would read it.

use std::{collections::HashMap, fs, path::Path};

use touchline::pitch::Vec3;

use crate::support::touchline;

/// Each capsule's ends and radius, by its owner and its name.
type Frame = HashMap<(String, String), ([Vec3; 2], f32)>;

fn frames(path: &Path) -> Vec<Frame> {
    let text = fs::read_to_string(path).unwrap();
    let rows = Vec::from_iter(text.lines().skip(1).map(|line| Vec::from_iter(line.split(','))));
    let capsule = |row: &Vec<&str>| {
        let numbers = Vec::from_iter(row[5..].iter().map(|cell| cell.parse::<f32>().unwrap()));
        let ends = [Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..])];
        ((format!("{}:{}", row[2], row[3]), row[4].to_owned()), (ends, numbers[6]))
    };
    rows.chunk_by(|a, b| a[1] == b[1]).map(|rows| rows.iter().map(capsule).collect()).collect()
}

/// By trying points along both, which owes nothing to the way that the simulation measures it.
fn gap(one: ([Vec3; 2], f32), other: ([Vec3; 2], f32)) -> f32 {
    let along =
        |[from, to]: [Vec3; 2]| (0..=30_u8).map(move |step| from.lerp(to, f32::from(step) / 30.0));
    let gaps = along(one.0).flat_map(|mine| along(other.0).map(move |his| mine.distance(his)));
    gaps.fold(f32::MAX, f32::min) - one.1 - other.1
}

#[test]
fn the_parts_that_a_foul_names_touch_in_the_exported_poses() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --minutes 20 --seed 3 --out .").ok();
    let rulings = touchline(folder, "incidents match-3.tlr --json").json();
    let fouls = Vec::from_iter(rulings.iter().filter(|it| it["type"] == "foul"));
    assert!(fouls.len() >= 2);
    for foul in fouls {
        let word = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let at = word(&foul["review_at"]);
        touchline(
            folder,
            &format!("export match-3.tlr --format poses --at {at} --around 0 --out a.csv"),
        )
        .ok();
        let [frame] = &frames(&folder.join("a.csv"))[..] else { panic!("{foul}") };
        let part = |who: usize, name: &str| {
            frame[&(word(&foul["people"][who]), word(&foul["contact"][name]))]
        };
        assert!(gap(part(0, "by_part"), part(1, "on_part")) < 0.05, "{foul}");
        assert!(foul["offence"].is_string() && foul["considerations"][2].is_string(), "{foul}");
    }
}

#[test]
fn poses_have_everybody_in_each_frame_around_the_moment() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --minutes 0.1 --out .").ok();
    let export = |rest: &str| touchline(folder, &format!("export match-1.tlr {rest}"));
    export("--format poses --at 0:01 --around 0.4 --out a.csv").ok();
    let sizes = Vec::from_iter(frames(&folder.join("a.csv")).iter().map(Frame::len));
    assert_eq!(sizes, [25 * 16 + 1; 21]);
    export("--format poses --out a.csv").refuses(1, &["--at"]);
    export("--format poses --at 0:01 --out a.txt").refuses(1, &["must end in .csv"]);
    export("--around 1 --out tables").refuses(1, &["--format poses"]);
    fs::write(folder.join("mine.csv"), "name,number").unwrap();
    export("--format poses --at 0:01 --out mine.csv").refuses(1, &["--force"]);
}
