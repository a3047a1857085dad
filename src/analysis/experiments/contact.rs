//! Challenges and their rulings, and how well the picture bears them out.

use std::collections::BTreeSet;

use super::{Lab, estimate::Findings, series::play};
use crate::{
    analysis::{audit::Audit, incidents},
    pitch::{Card, Happening, MatchEvent, RestartKind, TouchKind},
    record::is_kept,
};

type Worst = fn(&Audit) -> f32;
type Is = fn(Happening) -> bool;

const WORST: [(&str, &str, Worst); 4] = [
    ("the largest gap, m", "between the parts of a challenge", |it| it.challenge_gap_m),
    ("the largest gap, m", "between the ball and its toucher", |it| it.touch_gap_m),
    ("the largest overlap, m", "of two trunks", |it| it.trunk_overlap_m),
    ("the greatest speed, m/s", "of a limb", |it| it.limb_mps),
];
const COUNTED: [(&str, Is); 7] = [
    (
        "balls won by a tackle",
        |it| matches!(it, Happening::Touch { touch, .. } if touch.kind == TouchKind::Tackle),
    ),
    ("contacts between opponents", |it| matches!(it, Happening::Challenge(_))),
    ("fouls", |it| matches!(it, Happening::Foul(_))),
    ("yellow cards", |it| matches!(it, Happening::Card { card: Card::Yellow, .. })),
    ("red cards", |it| matches!(it, Happening::Card { card: Card::Red, .. })),
    ("penalties", |it| matches!(it, Happening::Awarded { kind: RestartKind::Penalty, .. })),
    ("advantages", |it| matches!(it, Happening::Advantage { .. })),
];

/// For each advantage, 1 if play did not go back to the foul.
fn advantages(events: &[MatchEvent]) -> impl Iterator<Item = f64> {
    let count = |is: Is| events.iter().filter(|event| is(event.what)).count();
    let given = count(|it| matches!(it, Happening::Advantage { .. }));
    let called_back = count(|it| matches!(it, Happening::NoAdvantage { .. }));
    (0..given).map(move |index| f64::from(index >= called_back))
}

pub(super) fn run(lab: &Lab) -> Findings {
    let matches = lab.series(("contact", 20), |fixture| {
        let (mut audit, mut events) = (Audit::default(), Vec::<MatchEvent>::new());
        let mut hits = 0_u32;
        play(fixture.start(lab.setup.clone()), |game| {
            events.extend(game.events());
            hits += u32::from(game.hit_the_referee());
            if is_kept(game) {
                audit.see(game.snapshot(), game.events());
            }
        });
        let offences = incidents(&events, lab.setup.sheets(), &lab.setup.layout.field)
            .into_iter()
            .filter_map(|it| it.offence);
        (audit, Vec::from_iter(offences), events, hits)
    });
    let mut findings = Findings::default();
    for (measure, arm, of) in WORST {
        let worst = f64::from(matches.iter().map(|it| of(&it.0)).fold(0.0, f32::max));
        findings.stated(measure, arm, [worst; 3], matches.len());
    }
    for (arm, is) in COUNTED {
        let counts =
            matches.iter().map(|it| it.2.iter().filter(|event| is(event.what)).count() as f64);
        findings.count("in a match", arm, counts);
    }
    findings.count("in a match", "balls off the referee", matches.iter().map(|it| f64::from(it.3)));
    for kind in BTreeSet::from_iter(matches.iter().flat_map(|it| &it.1)) {
        let counts =
            matches.iter().map(|it| it.1.iter().filter(|&other| other == kind).count() as f64);
        findings.count("offences in a match", kind, counts);
    }
    findings.rate(
        "share that come off",
        "advantages",
        matches.iter().flat_map(|it| advantages(&it.2)),
    );
    findings
}
