//! The time of a whole search from 100 to 100,000 cases, tree against scan.

use serde::Serialize;

use super::{
    Failure, Lab, Results, quantile, rounded,
    sample::{Moment, Searcher},
};
use crate::{
    agent::{Playbook, cases},
    cbr::scan,
    files::save,
    platform::clock::Stopwatch,
    plot::chart::{Axis, Chart},
};

const SIZES: [usize; 7] = [100, 300, 1000, 3000, 10_000, 30_000, 100_000];
const SITUATIONS: usize = 1000;

#[derive(Serialize)]
pub(super) struct Row {
    cases: usize,
    tree_p50_us: f64,
    tree_p99_us: f64,
    scan_p50_us: f64,
    scan_p99_us: f64,
    /// The share of searches in which tree and scan give the same best score.
    agreement: f64,
    tree_p50_work: f64,
    tree_p99_work: f64,
    best_score_p50: f64,
}

pub(super) fn run(lab: &Lab) -> Result<Results<Row>, Failure> {
    let mut sizes = SIZES.map(|size| lab.count(size, SIZES[0])).to_vec();
    sizes.dedup();
    let mut moments = lab.situations(lab.count(SITUATIONS, 20))?;
    let all = lab.cases(sizes.iter().copied().max().unwrap_or(0))?;
    if let Some(path) = lab.cases_out {
        let about = "These cases are acquired from simulated matches.";
        save(path, |out| {
            cases::write(
                out,
                (about, &cases::Heading::default()),
                all.iter().map(|acquired| &acquired.case),
            )
        })?;
    }
    let rows = sizes.into_iter().map(|size| {
        (lab.progress)(format_args!("searching {size} cases"));
        measure(lab, &lab.base(&all[..size]), &mut moments)
    });
    let rows: Vec<_> = rows.collect();
    let line = |time: fn(&Row) -> f64| rows.iter().map(move |row| (row.cases as f64, time(row)));
    let chart = Chart::new(Axis::logarithmic("cases"), Axis::logarithmic("time of a search (µs)"))
        .line("tree, median", line(|row| row.tree_p50_us))
        .line("scan, median", line(|row| row.scan_p50_us))
        .line("tree, 99th percentile", line(|row| row.tree_p99_us));
    Ok(Results { charts: vec![chart], rows })
}

/// Each situation is searched once by each method. The times include evaluating the predicates.
fn measure(lab: &Lab, base: &Playbook, moments: &mut [Moment]) -> Row {
    let microseconds = |began: Stopwatch| began.elapsed().as_secs_f64() * 1e6;
    let mut searcher = Searcher::default();
    let (mut tree_us, mut work, mut scores) = (Vec::new(), Vec::new(), Vec::new());
    for moment in &mut *moments {
        let mut reader = moment.reader(lab.setup);
        let began = Stopwatch::start();
        searcher.finish(base, &mut reader);
        tree_us.push(microseconds(began));
        work.push(searcher.situation.work().0.into());
        scores.push(searcher.search.best().map(|best| best.score));
    }
    let (mut scan_us, mut agreed) = (Vec::new(), 0.0);
    for (moment, &score) in moments.iter_mut().zip(&scores) {
        let mut reader = moment.reader(lab.setup);
        let began = Stopwatch::start();
        searcher.situation.clear();
        let best = scan::best(base, &mut searcher.situation, &mut reader);
        scan_us.push(microseconds(began));
        agreed += f64::from(best.map(|best| best.score) == score);
    }
    let scores: Vec<_> = scores.iter().map(|score| score.map_or(0.0, f64::from)).collect();
    Row {
        cases: base.len(),
        tree_p50_us: rounded(quantile(&tree_us, 0.5)),
        tree_p99_us: rounded(quantile(&tree_us, 0.99)),
        scan_p50_us: rounded(quantile(&scan_us, 0.5)),
        scan_p99_us: rounded(quantile(&scan_us, 0.99)),
        agreement: agreed / moments.len() as f64,
        tree_p50_work: quantile(&work, 0.5),
        tree_p99_work: quantile(&work, 0.99),
        best_score_p50: rounded(quantile(&scores, 0.5)),
    }
}
