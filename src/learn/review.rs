//! Looks over a base: cases that match some words, that conflict, and that never fire.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use crate::{
    agent::{
        Playbook,
        cases::{Claim, FootballCase},
    },
    pitch::Side,
    scenario::Setup,
    sim::Match,
};

/// Scores this close are a tie.
const TIE: f32 = 1e-4;

/// Whether its name, claims and plan have all of these words between them, in any letter case.
pub(crate) fn mentions(case: &FootballCase, words: &str) -> bool {
    if words.trim().is_empty() {
        return true;
    }
    let claims = case.claims().map(|&claim| Claim(claim).to_string());
    let parts: Vec<_> =
        [case.solution.name.clone(), case.solution.in_words()].into_iter().chain(claims).collect();
    let text = parts.join(" ").to_lowercase();
    words.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// A case that a coach should look at, with the other one concerned and the reason.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub case: String,
    pub other: Option<String>,
    pub why: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Review {
    pub conflicts: Vec<Finding>,
    pub silent: Vec<Finding>,
    /// How often each case was chosen, by name.
    pub fired: HashMap<String, u32>,
    pub decisions: u32,
}

/// Two guards that rule each other out.
fn contradiction(case: &FootballCase) -> Option<String> {
    case.guards.iter().enumerate().find_map(|(place, one)| {
        let rules_out = |other: &&crate::cbr::Perception| {
            other.question() == one.question() && other.labels.0 & one.labels.0 == 0
        };
        let other = case.guards[..place].iter().find(rules_out)?;
        Some(format!("`{}` and `{}` cannot both hold", Claim(*other), Claim(*one)))
    })
}

/// Cases that describe one situation, whatever their weights, and have different plans.
fn twins(playbook: &Playbook) -> Vec<Finding> {
    let mut first = HashMap::new();
    let findings = playbook.cases().iter().filter_map(|case| {
        let mut claims: Vec<_> = case.perceptions.iter().map(|&(claim, _)| claim).collect();
        claims.sort_unstable();
        let twin: &FootballCase = first.entry((&case.guards, claims)).or_insert(case);
        (twin.solution.plan != case.solution.plan).then(|| Finding {
            case: case.solution.name.clone(),
            other: Some(twin.solution.name.clone()),
            why: format!("it has the situation of \"{}\", and another plan", twin.solution.name),
        })
    });
    findings.collect()
}

/// Reads one team's base, and watches it play `setup` through once for each seed.
pub(crate) fn review(setup: &Arc<Setup>, side: Side, seeds: std::ops::Range<u64>) -> Review {
    let playbook = &setup.briefings[side as usize].playbook;
    let mut review = Review { conflicts: twins(playbook), ..Review::default() };
    let (mut ties, mut runners_up) = (BTreeMap::<_, u32>::new(), HashMap::new());
    for seed in seeds {
        let mut game = Match::new(setup.clone(), seed);
        while !game.is_over() {
            game.step();
            let deciders = game.deciders().filter(|player| player.side() == side);
            for mut ranking in
                deciders.filter_map(|it| game.explain(it)).map(|why| why.ranking.into_iter())
            {
                let Some(winner) = ranking.next() else { continue };
                for rival in ranking {
                    if (rival.score - winner.score).abs() < TIE && rival.plan != winner.plan {
                        let mut pair = [winner.case.clone(), rival.case.clone()];
                        pair.sort();
                        *ties.entry(pair).or_default() += 1;
                    }
                    runners_up.insert(rival.case, winner.case.clone());
                }
                review.decisions += 1;
                *review.fired.entry(winner.case).or_default() += 1;
            }
        }
    }
    let mut ties = Vec::from_iter(ties);
    ties.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    review.conflicts.extend(ties.into_iter().map(|([case, other], count)| {
        let often = if count == 1 { "once".to_owned() } else { format!("{count} times") };
        let why = format!("it tied {often} with \"{other}\", which has another plan");
        Finding { case, other: Some(other), why }
    }));
    let mut listed = HashSet::new();
    for case in playbook.cases() {
        let name = &case.solution.name;
        if !review.fired.contains_key(name) && listed.insert(name) {
            let other = runners_up.remove(name);
            let beaten =
                || other.as_ref().map(|winner| format!("it applied, and lost to \"{winner}\""));
            let why =
                contradiction(case).or_else(beaten).unwrap_or("it never came near winning".into());
            review.silent.push(Finding { case: name.clone(), other, why });
        }
    }
    review
}
