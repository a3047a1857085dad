//! Case files: football cases in words that a coach can read aloud.

mod claim;
mod plan;
mod record;
#[cfg(test)]
mod tests;

use std::{fmt, io, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use smallvec::SmallVec;

pub(crate) use claim::{Claim, Question, letter};
pub(crate) use plan::{Family, Skill, Step};
pub(crate) use record::Record;

use super::{Tactics, context::Predicate};
use crate::{
    cbr::{Case, CaseBase, Label, Labels, MAX_PERCEPTIONS, Perception, Term},
    files::{FileError, Source, Version},
};

const MAX_GUARDS: usize = 24;
const MAX_STEPS: usize = 8;

/// What a case says to do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Solution {
    pub name: String,
    /// Done in order. Never empty.
    pub plan: SmallVec<[Step; 4]>,
    pub record: Record,
}

pub(crate) type FootballCase = Case<Solution>;
/// A team's cases.
pub(crate) type Playbook = CaseBase<Solution>;

/// What one file holds.
#[derive(Debug)]
pub(crate) struct Chapter {
    pub cases: Vec<FootballCase>,
    /// If it is a style over the standard base, the standard cases that it leaves out, by name.
    pub standard_without: Option<Vec<String>>,
    pub tactics: Option<Tactics>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    #[serde(rename = "version")]
    _version: Version<1>,
    standard_without: Option<Vec<String>>,
    tactics: Option<Tactics>,
    /// Guards of every case in the file.
    #[serde(default)]
    always: Vec<Claim>,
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
    #[serde(default)]
    record: Record,
}

#[derive(Deserialize)]
#[serde(try_from = "f32")]
struct Weight(f32);

impl TryFrom<f32> for Weight {
    type Error = String;

    fn try_from(weight: f32) -> Result<Self, String> {
        match weight {
            0.001..=1000.0 => Ok(Self(weight)),
            _ => Err(format!("a weight is a positive number from 0.001 to 1000, not {weight}")),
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

impl Written {
    fn fault(&self, guards: &[Perception]) -> Option<String> {
        let counts = [
            ("weighted perceptions under `like`", self.like.len(), 1, MAX_PERCEPTIONS),
            ("guards", guards.len(), 0, MAX_GUARDS),
            ("steps in its plan", self.plan.len(), 1, MAX_STEPS),
        ];
        for (things, count, least, most) in counts {
            if !(least..=most).contains(&count) {
                return Some(format!("it has {count} {things}, and may have {least} to {most}"));
            }
        }
        for (place, (claim, _)) in self.like.iter().enumerate() {
            if self.like[..place].iter().any(|(earlier, _)| earlier == claim) {
                return Some(format!("it weighs `{claim}` twice"));
            }
        }
        let is_guarded =
            |agent| guards.iter().any(|guard| guard.agents().any(|named| named == agent));
        if let Some((step, agent)) = self
            .plan
            .iter()
            .find_map(|step| Some((step, step.watch.filter(|&agent| !is_guarded(agent))?)))
        {
            return Some(format!(
                "agent {} is unbound in `{step}`: say who he is in `only_if`",
                letter(agent)
            ));
        }
        // A weight alone would let a pass go to an opponent.
        self.plan.iter().find_map(|step| {
            let to_partner = matches!(step.skill.family(), Family::Pass | Family::LongBall);
            let needed = Perception {
                predicate: Predicate::Partner.into(),
                terms: [Term::Agent(step.agent?), Term::UNUSED],
                labels: Labels::only(Label(to_partner.into())),
            };
            (!guards.contains(&needed)).then(|| {
                let (agent, needed) = (step.agent.map_or('?', letter), Claim(needed));
                format!("agent {agent} is unbound in `{step}`: add \"{needed}\" to `only_if`")
            })
        })
    }
}

/// The cases of one file.
pub(crate) fn read(source: &Source) -> Result<Chapter, FileError> {
    let file: CaseFile = source.parse()?;
    let build = |written: Written| {
        let mut guards: Vec<_> =
            file.always.iter().chain(&written.only_if).map(|claim| claim.0).collect();
        guards.sort_unstable();
        guards.dedup();
        if let Some(fault) = written.fault(&guards) {
            let name = format!("{:?}", written.name);
            return Err(source.error_at(&name, format!("in the case {name}, {fault}")));
        }
        Ok(Case {
            guards,
            perceptions: written.like.iter().map(|(claim, weight)| (claim.0, weight.0)).collect(),
            kind: written.plan[0].skill.family().into(),
            merit: written.record.merit(),
            solution: Solution { name: written.name, plan: written.plan, record: written.record },
        })
    };
    let cases = file.cases.into_iter().map(build).collect::<Result<_, _>>()?;
    Ok(Chapter { cases, standard_without: file.standard_without, tactics: file.tactics })
}

/// Writes a case file, one case to a line, under a comment of one line.
pub(crate) fn write<'a>(
    out: &mut dyn io::Write,
    (about, tactics): (&str, Option<Tactics>),
    cases: impl Iterator<Item = &'a FootballCase>,
) -> io::Result<()> {
    fn list(items: impl Iterator<Item = String>) -> String {
        items.collect::<Vec<_>>().join(", ")
    }
    writeln!(out, "// {about}\n(\n    version: 1,")?;
    if let Some(Tactics { strategy, line_m, stretch_m }) = tactics {
        writeln!(
            out,
            "    tactics: (strategy: {strategy:?}, line_m: {}, stretch_m: {}),",
            line_m.0, stretch_m.0
        )?;
    }
    writeln!(out, "    cases: [")?;
    for Case { guards, perceptions, solution, .. } in cases {
        let record = match solution.record {
            Record { tried: 0, .. } => String::new(),
            Record { tried, gain, spread } => {
                format!(", record: (tried: {tried}, gain: {gain:.5}, spread: {spread:.5})")
            }
        };
        writeln!(
            out,
            "        (name: {:?}, only_if: [{}], like: {{{}}}, plan: [{}]{record}),",
            solution.name,
            list(guards.iter().map(|&guard| format!("\"{}\"", Claim(guard)))),
            list(
                perceptions.iter().map(|&(held, weight)| format!("\"{}\": {weight}", Claim(held)))
            ),
            list(solution.plan.iter().map(|step| format!("\"{step}\""))),
        )?;
    }
    writeln!(out, "    ],\n)")
}
