//! All that is judged of one repetition: a trainee's decisions on the ball, and his movement off it.

use super::{Remark, Repetition, Summary, choice::Choice, decision::Decision, movement::Movement};
use crate::analysis::average::mean;

/// The last so many decisions are judged.
const MOST_DECISIONS: usize = 6;
/// Beside a decision that is scored, fewer checks of his movement than this are too few to count.
const FEWEST_CHECKS: usize = 3;
/// A wait shorter than this cost nothing if a pass was still open after it.
const SHORT_WAIT_S: f32 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Moment {
    OnTheBall(Decision),
    OffTheBall(Movement),
}

/// There is always a moment, if only to say why nothing is scored.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Debrief {
    pub moments: Vec<Moment>,
    pub summary: Summary,
}

impl Moment {
    pub(crate) fn score(&self) -> Option<u8> {
        match self {
            Self::OnTheBall(decision) => decision.score(),
            Self::OffTheBall(movement) => movement.score(),
        }
    }
}

/// In order of time. A wait that cost him nothing is left out.
fn decisions(repetition: &Repetition) -> Vec<Decision> {
    let (mut all, mut last_received) = (Vec::<Decision>::new(), None);
    for occasion in repetition.occasions().iter().rev().take(MOST_DECISIONS) {
        let is_harmless = matches!(occasion.choice, Choice::Wait(..SHORT_WAIT_S))
            && all.last().is_some_and(|next| !next.open().is_empty());
        let decision = (!is_harmless).then(|| repetition.judge(occasion));
        let counts = |it: &Decision| it.score().is_some() || !matches!(it.choice, Choice::Wait(_));
        let Some(decision) = decision.filter(counts) else { continue };
        // His looks are told once for each time that the ball came.
        if let Some(next) = all.last_mut().filter(|_| last_received == occasion.received) {
            next.looks = None;
        }
        last_received = occasion.received;
        all.push(decision);
    }
    all.reverse();
    all
}

impl Debrief {
    pub(crate) fn of(repetition: &Repetition) -> Self {
        let decisions = if repetition.is_a_defender() { Vec::new() } else { decisions(repetition) };
        let mut moments: Vec<_> = decisions.into_iter().map(Moment::OnTheBall).collect();
        let fewest = if moments.iter().any(|it| it.score().is_some()) { FEWEST_CHECKS } else { 1 };
        let movements = repetition.movements().into_iter().filter(|it| it.checks.len() >= fewest);
        moments.extend(movements.map(Moment::OffTheBall));
        if moments.is_empty() {
            let is_defending = repetition.is_a_defender();
            moments.push(Moment::OffTheBall(Movement { is_defending, checks: Vec::new() }));
        }
        Self { summary: Summary::of(repetition, &moments), moments }
    }

    pub(crate) fn decisions(&self) -> impl Iterator<Item = &Decision> {
        self.moments.iter().filter_map(|moment| match moment {
            Moment::OnTheBall(decision) => Some(decision),
            Moment::OffTheBall(_) => None,
        })
    }

    pub(crate) fn score(&self) -> Option<u8> {
        mean(self.moments.iter().filter_map(Moment::score)).map(|it| it.round() as u8)
    }

    /// All of it in sentences, for one who reads it without its pictures: the summary, then each moment.
    pub(crate) fn remarks(&self, repetition: &Repetition) -> Vec<Remark> {
        let points = [(&self.summary.well, true), (&self.summary.next_time, false)].into_iter();
        let points = points.filter_map(|(point, is_good)| {
            point.as_ref().map(|it| Remark {
                words: it.words.clone(),
                tick: it.tick,
                is_good: Some(is_good),
            })
        });
        let pages = self.moments.iter().map(|moment| repetition.page(moment));
        let pages = pages.map(|it| Remark {
            words: format!("{}. {}", it.title, it.remarks.join(" ")),
            tick: it.tick,
            is_good: None,
        });
        points.chain(pages).collect()
    }

    pub(crate) fn looks(&self) -> Option<f32> {
        mean(self.decisions().filter_map(|decision| decision.looks)).map(|it| it as f32)
    }

    pub(crate) fn decided_s(&self) -> Option<f32> {
        mean(self.decisions().filter_map(|decision| decision.decided_s)).map(|it| it as f32)
    }

    /// How many team-mates were open when he had the ball, and how many of those he had seen.
    pub(crate) fn open_and_seen(&self) -> [u16; 2] {
        self.decisions().fold([0, 0], |[all, seen], decision| {
            let open = decision.open();
            let unseen = open.iter().filter(|mate| decision.unseen.contains(mate)).count();
            [all + open.len() as u16, seen + (open.len() - unseen) as u16]
        })
    }
}
