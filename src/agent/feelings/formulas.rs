//! How one feeling changes, with evidence and with time.

use super::Outcome;

/// Belief, from 0 to 1, that a player can carry out one kind of action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Capability(pub f32);

impl Capability {
    /// Old evidence fades by `retention`, so a run of failures outweighs a reputation.
    pub(super) fn after(self, outcome: Outcome, retention: f32) -> Self {
        Self(retention * self.0 + (1.0 - retention) * outcome.evidence())
    }
}

/// A feeling moved by `intensity` of the way to 1 or 0. From neutral that is 0.5 ± intensity / 2.
pub(super) fn jolted(feeling: f32, outcome: Outcome, intensity: f32) -> f32 {
    feeling + intensity.clamp(0.0, 1.0) * (outcome.evidence() - feeling)
}

/// The share of a feeling that outlasts a stretch of time.
#[derive(Clone, Copy)]
pub(super) struct Lasting(f32);

impl Lasting {
    pub(super) fn over(seconds: f32, half_life_s: f32) -> Self {
        Self((-seconds / half_life_s).exp2())
    }

    pub(super) fn ease(self, feeling: &mut f32, toward: f32) {
        *feeling = self.0 * *feeling + (1.0 - self.0) * toward;
    }
}
