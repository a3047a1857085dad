//! Perceptions stored in the tree and in a list as cases are acquired: the paper's figure 7.

use serde::Serialize;

use super::{Failure, Lab, Results};
use crate::plot::chart::{Axis, Chart};

const CASES: usize = 10_000;
const STEPS: usize = 20;

#[derive(Serialize)]
pub(super) struct Row {
    cases: usize,
    /// Guards count as perceptions, here and in the tree.
    list_perceptions: usize,
    tree_perceptions: usize,
}

pub(super) fn run(lab: &Lab) -> Result<Results<Row>, Failure> {
    let all = lab.cases(lab.count(CASES, STEPS))?;
    let rows = (0..=STEPS).map(|step| {
        let cases = &all[..all.len() * step / STEPS];
        Row {
            cases: cases.len(),
            list_perceptions: cases.iter().map(|acquired| acquired.case.claims().count()).sum(),
            tree_perceptions: lab.base(cases).stored_perceptions(),
        }
    });
    let rows: Vec<_> = rows.collect();
    let line = |stored: fn(&Row) -> usize| {
        rows.iter().map(move |row| (row.cases as f64, stored(row) as f64))
    };
    let chart = Chart::new(Axis::linear("cases acquired"), Axis::linear("perceptions stored"))
        .line("tree", line(|row| row.tree_perceptions))
        .line("list", line(|row| row.list_perceptions));
    Ok(Results { charts: vec![chart], rows })
}
