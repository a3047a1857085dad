//! A learned tree as a brain: it decides for a player who has the ball at his feet.
//!
//! Its file holds the tree as rules, and for each action the moves that carry it out.

mod condition;
mod perceptions;
mod senses;

use serde::Deserialize;
use smallvec::SmallVec;

pub(crate) use condition::Condition;
pub(crate) use perceptions::Percepts;
pub(crate) use senses::SENSES;

use super::{
    cases::{Claim, Step, entries},
    context::Reader,
    network::{Sensing, written::Preference},
};
use crate::{
    cbr::{Agent, Situation},
    files::{FileError, Source, Version, suggestion},
    pitch::PlayerId,
};

/// Far more than a season of decisions gives, and few enough to read at every decision.
const MOST_RULES: usize = 200_000;

/// One way to carry out an action.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Move {
    /// What must hold, of agent A if the plan names him.
    #[serde(default)]
    only_if: Vec<Claim>,
    by: Option<Preference>,
    plan: SmallVec<[Step; 4]>,
}

/// The way from a tree's root to one of its leaves.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub when: Vec<Condition>,
    pub then: String,
    /// The decisions that came this way, and how many of them were this action.
    #[serde(default)]
    pub seen: u32,
    #[serde(default)]
    pub right: u32,
}

/// A tree's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Imitator {
    #[serde(rename = "version")]
    _version: Version<1>,
    /// The shirts that it decides for. With none, the whole team's.
    #[serde(default)]
    numbers: Vec<u8>,
    #[serde(deserialize_with = "entries")]
    moves: Vec<(String, Vec<Move>)>,
    pub rules: Vec<Rule>,
}

/// What a tree made of one moment.
#[derive(Clone, Debug)]
pub(super) struct Verdict {
    pub rule: usize,
    pub percepts: Percepts,
    pub plan: SmallVec<[Step; 4]>,
    pub target: Option<PlayerId>,
}

impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let when: Vec<_> = self.when.iter().map(ToString::to_string).collect();
        let when =
            if when.is_empty() { "always".into() } else { format!("if {}", when.join(" and ")) };
        write!(f, "{when}: {} ({} of {})", self.then, self.right, self.seen)
    }
}

impl Rule {
    /// The share of the decisions that came its way that bear it out.
    pub(super) fn sureness(&self) -> f32 {
        if self.seen == 0 { 1.0 } else { self.right.min(self.seen) as f32 / self.seen as f32 }
    }
}

impl Move {
    fn fault(&self) -> Option<String> {
        let claimed = self.only_if.iter().flat_map(|claim| claim.0.agents());
        if claimed.chain(self.plan.iter().flat_map(Step::agents)).any(|agent| agent != Agent(0)) {
            return Some("a move may name no agent but A".to_owned());
        }
        let mut needed = self.plan.iter().filter_map(Step::guard).map(Claim);
        match needed.find(|guard| !self.only_if.contains(guard)) {
            Some(guard) => Some(format!("a move needs \"{guard}\" in `only_if`")),
            None => self.plan.is_empty().then(|| "a move has no step in its plan".to_owned()),
        }
    }
}

impl Imitator {
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let tree: Self = source.parse()?;
        if tree.rules.len() > MOST_RULES {
            let cause = format!("a tree may have {MOST_RULES} rules at most");
            return Err(FileError::new(&source.path, cause));
        }
        for (action, moves) in &tree.moves {
            if let Some(fault) = moves.iter().find_map(Move::fault) {
                return Err(
                    source.error_at(&format!("{action:?}"), format!("for `{action}`, {fault}"))
                );
            }
        }
        match tree.rules.iter().find(|rule| tree.moves_for(&rule.then).is_none()) {
            Some(Rule { then, .. }) => {
                let hint = suggestion(then, tree.moves.iter().map(|(action, _)| action.as_str()));
                Err(source.error_at(
                    &format!("{then:?}"),
                    format!("`moves` has no action `{then}`{hint}"),
                ))
            }
            None => Ok(tree),
        }
    }

    pub(crate) fn decides_for(&self, number: u8) -> bool {
        self.numbers.is_empty() || self.numbers.contains(&number)
    }

    fn moves_for(&self, action: &str) -> Option<&[Move]> {
        let named = self.moves.iter().find(|(name, _)| name.eq_ignore_ascii_case(action));
        named.map(|(_, moves)| &moves[..])
    }

    /// The first rule that holds, and the first of its moves that can be made. Anything else is
    /// left to his cases.
    pub(super) fn decide(&self, reader: &mut Reader, situation: &mut Situation) -> Option<Verdict> {
        let beliefs = reader.beliefs;
        let is_his = self.decides_for(beliefs.own.number);
        if !is_his || !beliefs.has_ball() || beliefs.ball.in_hands || beliefs.restart.is_some() {
            return None;
        }
        let percepts = reader.percepts();
        let fits = |rule: &Rule| rule.when.iter().all(|test| test.holds(&percepts));
        let rule = self.rules.iter().position(fits)?;
        let mut sensing = Sensing::new(reader, situation);
        self.moves_for(&self.rules[rule].then)?.iter().find_map(|way| {
            let claims: SmallVec<[_; 8]> = way.only_if.iter().map(|claim| claim.0).collect();
            let found = sensing.select(&claims, way.by.unwrap_or(Preference::Nearest));
            let found = if claims.is_empty() { None } else { Some(found?) };
            let target =
                found.filter(|_| way.plan.iter().any(|step| step.agents().next().is_some()));
            Some(Verdict { rule, percepts, plan: way.plan.clone(), target })
        })
    }
}
