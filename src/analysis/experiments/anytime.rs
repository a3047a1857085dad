//! Precision and recall against time and against tests: the paper's figures 9 and 10.
//!
//! No search ever withdraws a case, so one run that notes when each case arrives gives the
//! answer at every deadline.

use rand::{SeedableRng, seq::SliceRandom};
use serde::Serialize;
use strum::VariantArray;

use super::{
    Failure, Lab, Results,
    relevance::{Query, Tally, Trial},
    rounded,
    sample::Searcher,
};
use crate::{
    agent::Playbook,
    body::Dice,
    cbr::{CaseId, Work, breadth_first, scan},
    platform::clock::Stopwatch,
    plot::chart::{Axis, Chart},
};

/// Deadlines for each factor of ten.
const STEPS_A_DECADE: i32 = 4;

#[derive(Clone, Copy, PartialEq, Serialize, VariantArray)]
#[serde(rename_all = "snake_case")]
enum Method {
    BestFirst,
    List,
    BreadthFirst,
}

#[derive(Clone, Copy, PartialEq, Serialize, VariantArray)]
#[serde(rename_all = "snake_case")]
enum Unit {
    Microseconds,
    Tests,
}

#[derive(Serialize)]
pub(super) struct Row {
    search: Method,
    unit: Unit,
    limit: f64,
    precision: Option<f64>,
    recall: f64,
}

/// A case that reached the threshold, and the cost until then in each [`Unit`].
type Arrival = (CaseId, [f64; 2]);

struct Runner<'a> {
    lab: &'a Lab<'a>,
    base: &'a Playbook,
    searcher: Searcher,
    dice: Dice,
}

impl Runner<'_> {
    fn arrivals(&mut self, method: Method, query: &mut Query) -> Vec<Arrival> {
        let (base, threshold) = (self.base, query.threshold);
        let Searcher { search, situation } = &mut self.searcher;
        let reader = &mut query.moment.reader(self.lab.setup);
        // As in the paper, the list is in a new random order each time.
        let mut order: Vec<_> = base.ids().collect();
        order.shuffle(&mut self.dice);
        let (mut arrivals, mut reached) = (Vec::with_capacity(order.len()), Vec::new());
        situation.clear();
        let began = Stopwatch::start();
        let cost = |work: Work| [began.elapsed().as_secs_f64() * 1e6, work.0.into()];
        match method {
            Method::List => {
                for id in order {
                    let found = scan::score(base, id, situation, reader);
                    if found.is_some_and(|found| found.score >= threshold) {
                        arrivals.push((id, cost(situation.work())));
                    }
                }
            }
            Method::BestFirst => {
                search.start_gathering(reader, threshold);
                while !search.is_finished() {
                    search.advance(base, situation, reader, Work(situation.work().0 + 1));
                    let new = &search.gathered()[arrivals.len()..];
                    arrivals.extend(new.iter().map(|&id| (id, cost(situation.work()))));
                }
            }
            Method::BreadthFirst => {
                breadth_first::walk(base, situation, reader, |node, work| {
                    reached.push((node, cost(work)));
                });
                // Valuing the cases is left off the clock, which favours this search.
                for (node, cost) in reached {
                    let passed = node.values(base).filter(|&(_, value)| value >= threshold);
                    arrivals.extend(passed.map(|(id, _)| (id, cost)));
                }
            }
        }
        arrivals.sort_by_key(|&(id, _)| id);
        arrivals.dedup_by_key(|&mut (id, _)| id);
        arrivals
    }
}

pub(super) fn run(lab: &Lab) -> Result<Results<Row>, Failure> {
    let Trial { base, mut queries, .. } = Trial::new(lab)?;
    let dice = Dice::seed_from_u64(lab.seed);
    let mut runner = Runner { lab, base: &base, searcher: Searcher::default(), dice };
    let mut rows = Vec::new();
    for &search in Method::VARIANTS {
        (lab.progress)(format_args!("timing the {} search", search.name()));
        let runs: Vec<_> = queries.iter_mut().map(|query| runner.arrivals(search, query)).collect();
        for (unit, decades) in [(Unit::Microseconds, 0..5), (Unit::Tests, 2..6)] {
            for step in decades.start * STEPS_A_DECADE..=decades.end * STEPS_A_DECADE {
                let limit = rounded(10f64.powf(f64::from(step) / f64::from(STEPS_A_DECADE)));
                let tallies = runs.iter().zip(&queries).map(|(arrivals, query)| {
                    let in_time = arrivals.iter().filter(|(_, cost)| cost[unit as usize] <= limit);
                    Tally::new(in_time.map(|&(case, _)| case), &query.relevant)
                });
                let tallies: Vec<_> = tallies.collect();
                let (precision, recall) = (Tally::precision(&tallies), Tally::recall(&tallies));
                rows.push(Row { search, unit, limit, precision, recall });
            }
        }
    }
    let charts = Unit::VARIANTS.iter().flat_map(|&unit| {
        [
            chart(&rows, unit, "precision", |row| row.precision),
            chart(&rows, unit, "recall", |row| Some(row.recall)),
        ]
    });
    Ok(Results { charts: charts.collect(), rows })
}

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::BestFirst => "best-first",
            Self::List => "list",
            Self::BreadthFirst => "breadth-first",
        }
    }
}

fn chart(rows: &[Row], unit: Unit, what: &'static str, value: fn(&Row) -> Option<f64>) -> Chart {
    let across = match unit {
        Unit::Microseconds => "time allowed (µs)",
        Unit::Tests => "tests allowed",
    };
    let empty = Chart::new(Axis::logarithmic(across), Axis::linear(what));
    Method::VARIANTS.iter().fold(empty, |chart, &search| {
        let own = rows.iter().filter(|row| (row.search, row.unit) == (search, unit));
        chart.line(search.name(), own.filter_map(|row| Some((row.limit, value(row)?))))
    })
}
