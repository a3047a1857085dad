//! Case files: football cases in words that a coach can read aloud.

mod chapter;
mod claim;
mod plan;
mod record;
mod sentence;
#[cfg(test)]
mod tests;

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use smallvec::SmallVec;

pub(crate) use chapter::{Chapter, Heading, same_name, write};
pub(crate) use claim::{Claim, Question, letter};
pub(crate) use plan::{Family, Skill, Step};
pub(crate) use record::Record;

use super::{Tactics, context::Predicate, places::PlaceCase, routines::Routine};
use crate::{
    cbr::{Case, CaseBase, MAX_PERCEPTIONS, Perception},
    files::{CASES_VERSION, FileError, Source, Version, Within},
};

const MAX_GUARDS: usize = 24;
const MAX_STEPS: usize = 8;
/// The least and greatest weight of a perception.
pub(crate) const WEIGHTS: std::ops::RangeInclusive<f32> = 0.001..=1000.0;
/// The least and greatest precedence of a case.
pub(crate) const PRECEDENCES: std::ops::RangeInclusive<f32> = 0.05..=crate::cbr::MOST_MERIT;

/// What a case says to do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Solution {
    pub name: String,
    /// Done in order. Never empty.
    pub plan: SmallVec<[Step; 4]>,
    /// What its similarity is multiplied by, besides what its record earns.
    pub precedence: f32,
    /// How many demonstrations or real passes it stands for.
    pub shown: u32,
    pub record: Record,
}

pub(crate) type FootballCase = Case<Solution>;
/// A team's cases.
pub(crate) type Playbook = CaseBase<Solution>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    #[serde(rename = "version")]
    _version: Version<CASES_VERSION>,
    standard_without: Option<Vec<String>>,
    tactics: Option<Tactics>,
    #[serde(default)]
    test_first: Vec<String>,
    /// Guards of every case in the file.
    #[serde(default)]
    always: Vec<Claim>,
    #[serde(default)]
    places: Vec<PlaceCase>,
    #[serde(default)]
    routines: Vec<Routine>,
    #[serde(default)]
    cases: Vec<Written>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: String,
    #[serde(default)]
    only_if: Vec<Claim>,
    #[serde(deserialize_with = "entries")]
    like: Vec<(Claim, Weight)>,
    plan: SmallVec<[Step; 4]>,
    precedence: Option<Within<50, 2000>>,
    #[serde(default)]
    shown: u32,
    #[serde(default)]
    record: Record,
}

#[derive(Deserialize)]
#[serde(try_from = "f32")]
struct Weight(f32);

impl TryFrom<f32> for Weight {
    type Error = String;

    fn try_from(weight: f32) -> Result<Self, String> {
        match WEIGHTS.contains(&weight) {
            true => Ok(Self(weight)),
            false => Err(format!("a weight is a positive number from 0.001 to 1000, not {weight}")),
        }
    }
}

/// Reads a map as its entries, in order.
pub(crate) fn entries<'de, D, K, V>(from: D) -> Result<Vec<(K, V)>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de>,
    V: Deserialize<'de>,
{
    struct Entries<K, V>(PhantomData<(K, V)>);

    impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
        type Value = Vec<(K, V)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("entries in braces")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    from.deserialize_map(Entries(PhantomData))
}

/// Writes what [`entries`] reads.
pub(crate) fn as_entries<S: serde::Serializer>(
    entries: &[(impl serde::Serialize, impl serde::Serialize)],
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

impl Solution {
    pub(crate) fn new(name: String, plan: SmallVec<[Step; 4]>) -> Self {
        Self { name, plan, precedence: 1.0, shown: 0, record: Record::default() }
    }

    /// The plan as a coach would say it.
    pub(crate) fn in_words(&self) -> String {
        self.plan.iter().map(ToString::to_string).collect::<Vec<_>>().join(", then ")
    }
}

impl FootballCase {
    /// Why it cannot be played, if it cannot.
    pub(crate) fn fault(&self) -> Option<String> {
        let Self { guards, perceptions, solution: Solution { plan, .. }, .. } = self;
        let counts = [
            ("weighted perceptions under `like`", perceptions.len(), 1, MAX_PERCEPTIONS),
            ("guards", guards.len(), 0, MAX_GUARDS),
            ("steps in its plan", plan.len(), 1, MAX_STEPS),
        ];
        for (things, count, least, most) in counts {
            if !(least..=most).contains(&count) {
                return Some(format!("it has {count} {things}, and may have {least} to {most}"));
            }
        }
        for (place, &(claim, _)) in perceptions.iter().enumerate() {
            if perceptions[..place].iter().any(|&(earlier, _)| earlier == claim) {
                return Some(format!("it weighs `{}` twice", Claim(claim)));
            }
        }
        let is_guarded =
            |agent| guards.iter().any(|guard| guard.agents().any(|named| named == agent));
        if let Some((step, agent)) = plan
            .iter()
            .find_map(|step| Some((step, step.watch.filter(|&agent| !is_guarded(agent))?)))
        {
            return Some(format!(
                "agent {} is unbound in `{step}`: say who he is in `only_if`",
                letter(agent)
            ));
        }
        plan.iter().find_map(|step| {
            let needed = Claim(step.guard().filter(|needed| !guards.contains(needed))?);
            let agent = step.agent.map_or('?', letter);
            Some(format!("agent {agent} is unbound in `{step}`: add \"{needed}\" to `only_if`"))
        })
    }

    /// A case of these parts, with the kind and the merit that follow from them.
    pub(crate) fn of(
        mut guards: Vec<Perception>,
        perceptions: Vec<(Perception, f32)>,
        solution: Solution,
    ) -> Self {
        guards.sort_unstable();
        guards.dedup();
        let kind = solution.plan.first().map_or(Family::Shape, |step| step.skill.family()).into();
        let merit = solution.precedence * solution.record.merit();
        Self { guards, perceptions, kind, merit, solution }
    }

    /// Sets its precedence, to three decimal places and within the limits.
    pub(crate) fn set_precedence(&mut self, precedence: f32) {
        let precedence = (precedence * 1000.0).round() / 1000.0;
        self.solution.precedence = precedence.clamp(*PRECEDENCES.start(), *PRECEDENCES.end());
        self.merit = self.solution.precedence * self.solution.record.merit();
    }
}

/// The cases of one file.
pub(crate) fn read(source: &Source) -> Result<Chapter, FileError> {
    let file: CaseFile = source.parse()?;
    let build = |written: Written| {
        let Written { name, only_if, like, plan, precedence, shown, record } = written;
        let precedence = precedence.map_or(1.0, |precedence| precedence.0);
        let case = Case::of(
            file.always.iter().chain(&only_if).map(|claim| claim.0).collect(),
            like.iter().map(|(claim, weight)| (claim.0, weight.0)).collect(),
            Solution { name, plan, precedence, shown, record },
        );
        let Some(fault) = case.fault() else { return Ok(case) };
        let name = format!("{:?}", case.solution.name);
        Err(source.error_at(&name, format!("in the case {name}, {fault}")))
    };
    let cases = file.cases.into_iter().map(build).collect::<Result<_, _>>()?;
    let named =
        |name: &String| Predicate::named(name).map_err(|cause| source.error_at(name, cause));
    let test_first = file.test_first.iter().map(named).collect::<Result<_, _>>()?;
    let CaseFile { standard_without, tactics, places, routines, .. } = file;
    for routine in &routines {
        if let Some(fault) = routine.fault() {
            let name = format!("{:?}", routine.name);
            return Err(source.error_at(&name, format!("in the routine {name}, {fault}")));
        }
    }
    let heading = Heading { standard_without, tactics, test_first, places, routines };
    Ok(Chapter { heading, cases })
}
