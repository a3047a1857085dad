//! What players do off the ball, and what it is worth.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Failure, Lab,
    estimate::Findings,
    minds::{duel, results},
    series::{play, share},
};
use crate::{
    agent::{
        Playbook,
        cases::{Family, FootballCase, Skill},
    },
    pitch::{PlayerId, Side},
    scenario::Setup,
};

/// Who is doing what is noted every so many ticks.
const EVERY: u32 = 10;
const KINDS: [&str; 7] = [
    "keeping his place",
    "moving the line or recovering",
    "supporting",
    "making a run",
    "pressing or tackling",
    "marking or covering",
    "on the ball or going for it",
];

/// As `KINDS` numbers them.
fn kind(case: &FootballCase) -> usize {
    let skill = case.solution.plan[0].skill;
    match skill.family() {
        _ if skill == Skill::KeepShape => 0,
        Family::Shape => 1,
        Family::Support | Family::SetPiece => 2,
        Family::Run => 3,
        Family::Press | Family::Tackle => 4,
        Family::Mark | Family::Cover => 5,
        _ => 6,
    }
}

/// The side keeps its places, and still tackles and goes for the ball, but does nothing else off it.
fn with_places_alone(mut setup: Setup, side: Side) -> Setup {
    let briefing = &mut setup.briefings[side as usize];
    let stays = |case: &&FootballCase| {
        let family = case.solution.plan[0].skill.family();
        matches!(kind(case), 0 | 6) || matches!(family, Family::Tackle | Family::SetPiece)
    };
    let cases = briefing.playbook.ids().map(|id| &briefing.playbook[id]).filter(stays).cloned();
    briefing.playbook = Arc::new(Playbook::new(cases.collect(), briefing.mind.measure()));
    setup
}

pub(super) fn run(lab: &Lab) -> Result<Findings, Failure> {
    let matches = lab.series(("time under each kind of case", 8), |fixture| {
        let mut counts = BTreeMap::<usize, usize>::new();
        play(fixture.start(lab.setup.clone()), |game| {
            if !game.tick().0.is_multiple_of(EVERY) || game.snapshot().restart.is_some() {
                return;
            }
            for player in PlayerId::all().filter(|player| !player.is_keeper()) {
                let playbook = &lab.setup.briefings[player.side() as usize].playbook;
                if let Some(choice) = game.mind_of(player).1.choice() {
                    *counts.entry(kind(&playbook[choice.case])).or_default() += 1;
                }
            }
        });
        counts
    });
    let mut findings = Findings::default();
    for (index, arm) in KINDS.into_iter().enumerate() {
        let of = |counts: &BTreeMap<_, _>| {
            share(*counts.get(&index).unwrap_or(&0), counts.values().sum())
        };
        findings.arm("share of an outfield player's time in play", arm, matches.iter().map(of));
    }
    let (twins, arm) = (lab.twins(|_| {})?, "all cases against places alone");
    let setups = Side::BOTH.map(|side| with_places_alone(twins.clone(), side.opponents()));
    let scores = duel(lab, (arm, 40), &setups);
    results(&mut findings, ("share of the points", arm), &scores);
    let differences = scores.iter().map(|&(fixture, score)| fixture.goal_difference(score));
    findings.arm("goal difference", arm, differences);
    Ok(findings)
}
