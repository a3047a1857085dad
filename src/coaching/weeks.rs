//! Results week by week.

use std::{collections::BTreeMap, fmt};

use chrono::{DateTime, NaiveDate, Weekday};

use super::{Entry, Progress, log::Method};
use crate::analysis::average::mean;

/// Means over a week's repetitions. What an older method judged is left out of the last three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Week {
    pub repetitions: usize,
    pub successes: usize,
    pub score: Option<f64>,
    /// Before each ball that came to him.
    pub looks: Option<f64>,
    /// The share of the free team-mates that he had seen.
    pub seen: Option<f64>,
}

impl Week {
    fn of(entries: &[(&Entry, Method)]) -> Self {
        let judged = entries.iter().filter(|it| it.1 == Method::Options).map(|it| it.0);
        let total = |of: fn(&Entry) -> u16| judged.clone().map(|it| f64::from(of(it))).sum::<f64>();
        let open = total(|it| it.open);
        Self {
            repetitions: entries.len(),
            successes: entries.iter().filter(|it| it.0.is_success).count(),
            score: mean(judged.clone().filter_map(|it| it.score)),
            looks: mean(judged.clone().filter_map(|it| it.looks)),
            seen: (open > 0.0).then(|| total(|it| it.open_seen) / open),
        }
    }
}

impl fmt::Display for Week {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} succeeded", self.successes, self.repetitions)?;
        self.score.map_or(Ok(()), |score| write!(f, ", decision score {score:.0}"))?;
        self.looks.map_or(Ok(()), |looks| write!(f, ", {looks:.1} looks before the ball came"))?;
        self.seen.map_or(Ok(()), |seen| write!(f, ", saw {:.0} in 10 free team-mates", 10.0 * seen))
    }
}

impl Progress {
    /// By their Mondays, in UTC.
    pub(crate) fn weeks(&self) -> BTreeMap<NaiveDate, Week> {
        let mut weeks = BTreeMap::<_, Vec<_>>::new();
        for log in &self.0 {
            let day = DateTime::parse_from_rfc3339(&log.started).map(|it| it.date_naive());
            let Some(monday) = day.ok().and_then(|it| it.week(Weekday::Mon).checked_first_day())
            else {
                continue;
            };
            weeks
                .entry(monday)
                .or_default()
                .extend(log.repetitions.iter().map(|it| (it, log.method)));
        }
        weeks.into_iter().map(|(monday, entries)| (monday, Week::of(&entries))).collect()
    }
}
