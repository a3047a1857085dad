//! A few plain sentences on what a player tends to do, from the same perceptions as his tree.

use super::{Task, Trace, c45::likeliest};
use crate::agent::imitation::SENSES;

const MOST_HABITS: usize = 4;
/// A habit must stand this many standard errors from what he does in general.
const CLEAR: f64 = 3.0;

fn how_often(share: f64) -> &'static str {
    match share {
        0.9.. => "nearly always",
        0.65.. => "mostly",
        0.35.. => "often",
        _ => "sometimes",
    }
}

/// Each class's share of some decisions, each of which counts by a degree, and their total.
fn shares(task: Task, traces: &[Trace], degree: impl Fn(&Trace) -> f64) -> (Vec<f64>, f64) {
    let mut sums = vec![0.0; task.classes().len()];
    traces.iter().for_each(|trace| sums[task.class(trace.choice)] += degree(trace));
    let total: f64 = sums.iter().sum();
    (sums.into_iter().map(|sum| sum / total.max(1e-9)).collect(), total)
}

/// What he does most, then the perceptions that most change what he does.
pub(super) fn habits(task: Task, traces: &[Trace]) -> Vec<String> {
    let (classes, (usual, _)) = (task.classes(), shares(task, traces, |_| 1.0));
    let mut found = Vec::new();
    for (place, sense) in SENSES.iter().enumerate() {
        for label in 0..sense.labels().len() as u8 {
            let (shares, total) = shares(task, traces, |trace| {
                let percept = trace.percepts[place];
                f64::from(percept.label == label) * f64::from(percept.degree) / 100.0
            });
            found.extend(shares.into_iter().zip(&usual).enumerate().map(
                |(class, (share, usual))| {
                    let error = (usual * (1.0 - usual) / total.max(1.0)).sqrt().max(1e-9);
                    ((share - usual) / error, (place, label), (class, share))
                },
            ));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let most = likeliest(&usual);
    let mut told = vec![format!(
        "On the ball, most often he {} ({:.0}% of {} decisions).",
        classes[most].1,
        100.0 * usual[most],
        traces.len()
    )];
    let mut said: Vec<(usize, usize)> = Vec::new();
    for (clearness, (sense, label), (class, share)) in found {
        let repeats =
            said.iter().filter(|said| said.1 == class).count() * classes.len() >= MOST_HABITS;
        if clearness > CLEAR
            && said.len() < MOST_HABITS
            && !repeats
            && !said.contains(&(sense, class))
        {
            said.push((sense, class));
            let (when, does) = (SENSES[sense].in_words(label), classes[class].1);
            told.push(format!(
                "When {when}, he {} {does} ({:.0}%).",
                how_often(share),
                100.0 * share
            ));
        }
    }
    told
}
