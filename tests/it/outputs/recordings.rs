//! Recordings that cannot be made again.

use std::{fs, path::Path};

use tempfile::tempdir;
use touchline::{
    pitch::{Controls, PlayerId},
    record::Recorder,
};

use super::{copy, sample};
use crate::support::{contents, short_match, touchline};

fn play_as_a_person(path: &Path) {
    let mut game = short_match(0.1, 1);
    let mut recorder = Recorder::create(path, &game).unwrap();
    game.control(PlayerId::all().nth(9).map(|player| (player, Controls::default())));
    while !game.is_over() {
        game.step();
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();
}

#[test]
fn a_match_that_a_person_played_outlasts_a_batch_with_its_seed() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    play_as_a_person(&folder.join("match-1.tlr"));
    let (before, batch) = (contents(folder), "simulate --minutes 0.1 --seed 0 --matches 3 --out .");
    touchline(folder, batch).refuses(1, &["match-1.tlr", "a person played"]);
    assert!(contents(folder) == before);
    touchline(folder, &format!("--force {batch}")).ok();
    touchline(folder, batch).ok();
}

#[test]
fn a_review_protects_its_recording_from_the_very_job_that_made_it() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    copy(&sample("match.tlr"), &folder.join("real.tlr"));
    touchline(folder, "export real.tlr --rate 2 --out tables").ok();
    for (job, name) in [
        ("simulate --minutes 0.1 --out .", "match-1"),
        ("import tables --out in.tlr", "in"),
        ("whatif real.tlr --at 00:03 --exact --runs 10 --seconds 1 --out run.tlr", "run"),
    ] {
        touchline(folder, job).ok();
        copy(&sample("offside.review"), &folder.join(name).with_extension("review"));
        let before = contents(folder);
        touchline(folder, job).refuses(1, &[name, "it has a review"]);
        assert!(contents(folder) == before);
    }
}

#[test]
fn no_import_or_what_if_takes_the_place_of_another_match_even_with_no_receipt() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let what_if = "--at 00:03 --exact --runs 10 --seconds 1 --out";
    touchline(folder, "simulate --minutes 0.3 --matches 2 --out .").ok();
    touchline(folder, "export match-1.tlr --rate 2 --out one").ok();
    touchline(folder, "export match-2.tlr --rate 2 --out two").ok();
    touchline(folder, "import one --out in.tlr").ok();
    touchline(folder, &format!("whatif match-1.tlr {what_if} run.tlr")).ok();
    fs::remove_file(folder.join(".touchline-outputs")).unwrap();
    let before = contents(folder);
    for job in ["import two --out", &format!("whatif match-2.tlr {what_if}")] {
        for name in ["match-1.tlr", "match-2.tlr", "in.tlr", "run.tlr"] {
            touchline(folder, &format!("{job} {name}")).refuses(1, &[name, "left as it is"]);
        }
    }
    assert!(contents(folder) == before);
}
