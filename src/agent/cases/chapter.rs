//! A file's worth of cases: how it lies over another base, and how it is written.

use std::{collections::HashSet, fmt::Display, io, sync::Arc};

use super::{Claim, FootballCase, Playbook, Record, Solution};
use crate::{
    agent::{MindConfig, Tactics, context::Predicate, places::PlaceCase, routines::Routine},
    cbr::Case,
    files::counted,
};

/// What a file says besides its cases of what to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heading {
    /// If it is a style over the standard base, the standard cases that it leaves out, by name.
    pub standard_without: Option<Vec<String>>,
    pub tactics: Option<Tactics>,
    /// Predicates that a search tests before all others, in this order.
    pub test_first: Vec<Predicate>,
    /// Each replaces the standard one for its situation.
    pub places: Vec<PlaceCase>,
    pub routines: Vec<Routine>,
}

impl Heading {
    /// Its own routines, and those of `beneath` that it neither replaces nor leaves out.
    pub(crate) fn routines_over(&self, beneath: &[Routine]) -> Arc<[Routine]> {
        let own = self.routines.iter().map(|routine| &routine.name);
        let gone = own.chain(self.standard_without.iter().flatten());
        let is_spared =
            |it: &&Routine| !gone.clone().any(|name| name.eq_ignore_ascii_case(&it.name));
        self.routines.iter().chain(beneath.iter().filter(is_spared)).cloned().collect()
    }
}

/// What one file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chapter {
    pub heading: Heading,
    pub cases: Vec<FootballCase>,
}

/// Cases are told apart by name, whatever its letter case.
pub(crate) fn same_name(case: &FootballCase, name: &str) -> bool {
    case.solution.name.eq_ignore_ascii_case(name)
}

impl Chapter {
    /// These cases over the standard base, with nothing left out.
    pub(crate) fn style(cases: Vec<FootballCase>) -> Self {
        Self {
            heading: Heading { standard_without: Some(Vec::new()), ..Heading::default() },
            cases,
        }
    }

    /// Takes in the cases of a later file, and whatever its heading gives.
    pub(crate) fn append(&mut self, Self { heading: later, mut cases }: Self) {
        let own = &mut self.heading;
        own.standard_without = later.standard_without.or(own.standard_without.take());
        own.tactics = later.tactics.or(own.tactics);
        own.test_first.extend(later.test_first);
        own.places.extend(later.places);
        own.routines.extend(later.routines);
        self.cases.append(&mut cases);
    }

    /// The cases of `beneath` that it neither replaces nor leaves out. Only a style keeps any.
    fn spared<'a>(
        &self,
        beneath: &'a [FootballCase],
    ) -> impl Iterator<Item = &'a FootballCase> + use<'a> {
        let gone = self.heading.standard_without.as_ref().map(|left_out| {
            let names = self.cases.iter().map(|case| &case.solution.name).chain(left_out);
            names.map(|name| name.to_ascii_lowercase()).collect::<HashSet<_>>()
        });
        beneath.iter().filter(move |case| {
            gone.as_ref()
                .is_some_and(|gone| !gone.contains(&case.solution.name.to_ascii_lowercase()))
        })
    }

    /// A whole base, of its own cases and those that it spares. A tie goes to the earlier case, so
    /// taught ones come last and leave the ties among the others as they were.
    pub(crate) fn over(mut self, beneath: &[FootballCase]) -> Self {
        self.cases.extend(self.spared(beneath).cloned());
        self.cases.sort_by_key(|case| case.solution.shown > 0);
        self.heading.standard_without = None;
        self
    }

    /// Its own cases, ready for retrieval.
    pub(crate) fn playbook(self, mind: &MindConfig) -> Playbook {
        let mut measure = mind.measure();
        for &predicate in self.heading.test_first.iter().rev() {
            let old = measure.ranks[predicate as usize];
            measure.ranks.iter_mut().filter(|rank| **rank < old).for_each(|rank| *rank += 1);
            measure.ranks[predicate as usize] = 0;
        }
        Playbook::new(self.cases, measure)
    }

    /// What it holds, in words.
    pub(crate) fn contents(&self) -> String {
        let Heading { places, routines, .. } = &self.heading;
        let counts =
            [(self.cases.len(), "case"), (places.len(), "place"), (routines.len(), "routine")];
        let held = counts.into_iter().filter(|&(count, _)| count > 0);
        let words = list(held.map(|(count, thing)| counted(count, thing)));
        if words.is_empty() { counted(0, "case") } else { words }
    }

    /// The text of its file.
    pub(crate) fn text(&self, about: &str) -> String {
        let mut text = Vec::new();
        write(&mut text, (about, &self.heading), self.cases.iter()).expect("memory can be written");
        String::from_utf8_lossy(&text).into_owned()
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// The fields that a case has only if it says something by them.
fn extras(&Solution { precedence, shown, record, .. }: &Solution) -> String {
    let Record { tried, gain, spread } = record;
    let record = || format!(", record: (tried: {tried}, gain: {gain:.5}, spread: {spread:.5})");
    let fields = [
        (precedence != 1.0).then(|| format!(", precedence: {precedence}")),
        (shown > 0).then(|| format!(", shown: {shown}")),
        (tried > 0).then(record),
    ];
    fields.into_iter().flatten().collect()
}

fn write_lines(out: &mut dyn io::Write, field: &str, items: &[impl Display]) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "    {field}: [")?;
    items.iter().try_for_each(|item| writeln!(out, "        {item},"))?;
    writeln!(out, "    ],")
}

/// Writes a case file, one case to a line, under a comment of one line.
pub(crate) fn write<'a>(
    out: &mut dyn io::Write,
    (about, heading): (&str, &Heading),
    cases: impl Iterator<Item = &'a FootballCase>,
) -> io::Result<()> {
    let Heading { tactics, places, routines, .. } = heading;
    // The first release can still open a file that has nothing new in it.
    let width = tactics.map(|it| it.width_m.0).filter(|&width| width != 0.0);
    let version = if places.is_empty() && routines.is_empty() && width.is_none() { 1 } else { 2 };
    writeln!(out, "// {about}\n(\n    version: {version},")?;
    if let Some(names) = &heading.standard_without {
        writeln!(out, "    standard_without: {names:?},")?;
    }
    if let Some(Tactics { strategy, line_m, stretch_m, .. }) = tactics {
        let width = width.map_or(String::new(), |width| format!(", width_m: {width}"));
        writeln!(
            out,
            "    tactics: (strategy: {strategy:?}, line_m: {}, stretch_m: {}{width}),",
            line_m.0, stretch_m.0
        )?;
    }
    if !heading.test_first.is_empty() {
        let names: Vec<_> = heading.test_first.iter().map(|predicate| predicate.name()).collect();
        writeln!(out, "    test_first: {names:?},")?;
    }
    write_lines(out, "places", places)?;
    write_lines(out, "routines", routines)?;
    writeln!(out, "    cases: [")?;
    for Case { guards, perceptions, solution, .. } in cases {
        writeln!(
            out,
            "        (name: {:?}, only_if: [{}], like: {{{}}}, plan: [{}]{}),",
            solution.name,
            list(guards.iter().map(|&guard| format!("\"{}\"", Claim(guard)))),
            list(
                perceptions.iter().map(|&(held, weight)| format!("\"{}\": {weight}", Claim(held)))
            ),
            list(solution.plan.iter().map(|step| format!("\"{step}\""))),
            extras(solution),
        )?;
    }
    writeln!(out, "    ],\n)")
}
