mod contradictions;
mod debriefs;
mod results;
mod rules;
mod scores;
mod trainees;
mod week;

use std::sync::Arc;

use super::*;
use crate::{
    files::{DataFolder, Source},
    pitch::PlayerId,
    scenario::{Setup, drill::Drill},
};

fn shipped(name: &str) -> Drill {
    Drill::read(&Drill::source(&DataFolder::shipped(), name).unwrap()).unwrap()
}

/// A drill from the fields of its file. Its trainee is `home:9`.
fn written(fields: &str) -> Drill {
    let text = format!("(version: 1, drill: \"Test\", trainee: \"home:9\", {fields})");
    Drill::read(&Source { path: "test.ron".into(), text }).unwrap()
}

fn set_up(drill: &Drill) -> Arc<Setup> {
    Arc::new(Setup::of_drill(&DataFolder::shipped(), drill).unwrap())
}

fn place(drill: &Drill, who: &str) -> PlayerId {
    let who: crate::scenario::drill::Who = who.parse().unwrap();
    drill.place_of(who, who.team.side().unwrap_or(drill.in_possession())).unwrap()
}

/// To its end, with nobody at the controls.
fn played(mut take: Repetition) -> Repetition {
    while !take.game().is_over() {
        take.step(None);
    }
    take
}
