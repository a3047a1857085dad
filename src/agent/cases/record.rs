//! How a case has worked out when it was tried, and what that does to its score.

use serde::Deserialize;

use crate::files::Within;

/// A case that surely costs this many goals each time would lose all of its score.
const RUINOUS_GOALS: f32 = 0.06;
/// No record takes a case below this share of its similarity, so it can still be a last resort.
const LEAST_MERIT: f32 = 0.5;
/// Fewer tries than this prove nothing.
const ENOUGH_TRIES: u32 = 30;

/// What a case gained, in goals' worth, over other choices from the same kind of place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Written")]
pub(crate) struct Record {
    pub tried: u32,
    /// The mean gain.
    pub gain: f32,
    /// Its standard deviation from one try to the next.
    pub spread: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    tried: u32,
    gain: Within<-4000, 4000>,
    spread: Within<0, 4000>,
}

impl From<Written> for Record {
    fn from(Written { tried, gain, spread }: Written) -> Self {
        Self { tried, gain: gain.0, spread: spread.0 }
    }
}

impl Record {
    /// The least and most that the true gain is likely to be.
    pub(crate) fn likely_gain(&self) -> Option<[f32; 2]> {
        let doubt = 2.5 * self.spread / (self.tried as f32).sqrt();
        (self.tried >= ENOUGH_TRIES).then_some([self.gain - doubt, self.gain + doubt])
    }

    /// What its similarity is multiplied by. It falls below 1 only for a loss that is beyond doubt.
    pub(crate) fn merit(&self) -> f32 {
        self.likely_gain()
            .map_or(1.0, |[_, most]| (1.0 + most / RUINOUS_GOALS).clamp(LEAST_MERIT, 1.0))
    }

    /// The record of both sets of tries together.
    pub(crate) fn and(self, other: Self) -> Self {
        let tried = self.tried.saturating_add(other.tried);
        let shares = [self, other].map(|part| (part, part.tried as f32 / tried.max(1) as f32));
        let gain: f32 = shares.iter().map(|(part, share)| share * part.gain).sum();
        let variance: f32 = shares
            .iter()
            .map(|(part, share)| share * (part.spread.powi(2) + (part.gain - gain).powi(2)))
            .sum();
        Self { tried, gain, spread: variance.sqrt() }
    }
}
