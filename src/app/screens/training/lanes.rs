//! Who is open in a frozen picture. The passes are played out on a thread, as the debrief's are.

use crate::{
    coaching::{Debrief, Repetition},
    pitch::{PlayerId, Tick},
    platform::background::Job,
};

/// It holds for one repetition, and is to be replaced when that changes.
#[derive(Default)]
pub(super) struct Lanes {
    known: Option<(Tick, Vec<PlayerId>)>,
    finding: Job<(Tick, Vec<PlayerId>)>,
}

impl Lanes {
    /// `None` until it is known.
    pub(super) fn open(
        &mut self,
        repetition: &Repetition,
        debrief: Option<&Debrief>,
        tick: Tick,
    ) -> Option<Vec<PlayerId>> {
        self.known = self.finding.take().or(self.known.take());
        let judged = debrief.and_then(|it| it.decisions().find(|decision| decision.tick == tick));
        let known = self.known.clone().filter(|(when, _)| *when == tick).map(|(_, open)| open);
        let open = judged.map(|decision| decision.open()).or(known);
        if open.is_none() && !self.finding.is_busy() {
            let repetition = repetition.clone();
            self.finding = Job::start(move || (tick, repetition.open(tick)));
        }
        open
    }
}
