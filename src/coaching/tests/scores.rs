//! The scores that scripted trainees get in the shipped drills.

use std::ops::Range;

use rayon::prelude::*;

use super::{contradictions::checked, trainees::Trainee, *};
use crate::analysis::average::mean;

struct Record {
    score: f64,
    /// Of his decisions on the ball alone.
    on_the_ball: Option<f64>,
    unscored: usize,
    looks: f32,
}

fn record(drill: &str, trainee: Trainee, seeds: Range<u64>) -> Record {
    let setup = set_up(&shipped(drill));
    let debriefs: Vec<_> =
        seeds.into_par_iter().map(|seed| checked(&trainee.plays(&setup, seed))).collect();
    Record {
        score: mean(debriefs.iter().filter_map(Debrief::score)).expect("some repetition is scored"),
        on_the_ball: mean(debriefs.iter().flat_map(Debrief::decisions).filter_map(|it| it.score())),
        unscored: debriefs.iter().filter(|it| it.score().is_none()).count(),
        looks: debriefs.iter().filter_map(Debrief::looks).sum(),
    }
}

#[test]
fn doing_nothing_scores_next_to_nothing_in_every_drill() {
    for drill in DataFolder::shipped().names_in("drills") {
        let idle = record(&drill, Trainee::Idle, 0..2);
        assert!(idle.score < 30.0 && idle.looks == 0.0, "{drill}: {}", idle.score);
    }
}

#[test]
fn a_sensible_passer_and_a_sensible_defender_are_well_above_one_who_presses_pass_blindly() {
    for drill in ["rondo-4v2", "pressing"] {
        let [blind, sensible] =
            [Trainee::Blind, Trainee::Sensible].map(|it| record(drill, it, 0..20));
        assert!(sensible.score > blind.score + 20.0, "{drill}: {} {}", sensible.score, blind.score);
    }
}

#[test]
#[ignore = "plays and judges 200 repetitions of every drill"]
fn the_debrief_tells_trainees_apart_in_every_shipped_drill() {
    println!("| Drill | Idle | Wandering | Blind | Sensible | On the ball | Idle, unscored |");
    let mut faults = Vec::new();
    for drill in DataFolder::shipped().names_in("drills") {
        let trainees = [Trainee::Idle, Trainee::Wandering, Trainee::Blind, Trainee::Sensible];
        let all = trainees.map(|trainee| record(&drill, trainee, 9000..9050));
        let [idle, wandering, blind, sensible] = &all;
        let scores = all.each_ref().map(|it| format!("{:.0}", it.score)).join(" | ");
        let on_the_ball = [blind, sensible]
            .map(|it| it.on_the_ball.map_or("–".to_owned(), |score| format!("{score:.0}")));
        println!("| `{drill}` | {scores} | {} | {} |", on_the_ball.join(" v "), idle.unscored);
        let holds = idle.score < 30.0
            && idle.looks == 0.0
            && sensible.score >= blind.score + 25.0
            && sensible.score >= wandering.score + 15.0;
        faults.extend((!holds).then_some(drill));
    }
    assert!(faults.is_empty(), "{faults:?}");
}
