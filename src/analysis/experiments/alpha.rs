//! Precision and recall against α, with each situation's threshold held: the paper's figure 8.

use serde::Serialize;

use super::{
    Failure, Lab, Results,
    relevance::{Tally, Trial, at_alpha},
};
use crate::{
    cbr::{Situation, scan},
    plot::chart::{Axis, Chart},
};

#[derive(Serialize)]
pub(super) struct Row {
    alpha: f32,
    precision: Option<f64>,
    recall: f64,
}

pub(super) fn run(lab: &Lab) -> Result<Results<Row>, Failure> {
    let mut trial = Trial::new(lab)?;
    let rows = (0..=10u8).map(|tenths| {
        let alpha = f32::from(tenths) / 10.0;
        (lab.progress)(format_args!("searching at alpha {alpha}"));
        let base = at_alpha(lab, &trial.cases, alpha);
        let tallies = trial.queries.iter_mut().map(|query| {
            let (mut reader, mut situation) =
                (query.moment.reader(lab.setup), Situation::default());
            let scored =
                base.ids().filter_map(|id| scan::score(&base, id, &mut situation, &mut reader));
            let retrieved = scored.filter(|found| found.score >= query.threshold);
            Tally::new(retrieved.map(|found| found.case), &query.relevant)
        });
        let tallies: Vec<_> = tallies.collect();
        Row { alpha, precision: Tally::precision(&tallies), recall: Tally::recall(&tallies) }
    });
    let rows: Vec<_> = rows.collect();
    let chart = Chart::new(Axis::linear("α"), Axis::linear("mean over the situations"))
        .line("precision", rows.iter().filter_map(|row| Some((row.alpha.into(), row.precision?))))
        .line("recall", rows.iter().map(|row| (row.alpha.into(), row.recall)));
    Ok(Results { charts: vec![chart], rows })
}
