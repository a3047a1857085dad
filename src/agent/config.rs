//! The settings of `config/mind.ron`, which describes each one.

use serde::Deserialize;
use strum::{EnumCount, VariantArray};

use super::{
    cases::{Question, entries},
    context::Predicate,
};
use crate::{
    cbr::{Degree, Label, Likeness, MAX_LABELS, Measure},
    files::{DataFolder, Version, Within, tunables},
};

/// Questions that a player watches for changes.
pub(super) const MAX_WATCHED: usize = 16;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MindConfig {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub senses: Senses,
    pub thinking: Thinking,
    pub retrieval: Retrieval,
    pub watched: Watched,
    pub context: Ranges,
    pub predicates: Predicates,
}

tunables!(Senses {
    view_angle_deg: 30.0, 360.0;
    touch_range_m: 0.0, 10.0;
    hearing_range_m: 0.0, 150.0;
    reaction_s: 0.0, 1.0;
    glance_s: 0.02, 2.0;
    extrapolation_s: 0.0, 10.0;
    memory_s: 0.5, 60.0;
});

tunables!(Thinking {
    budget: 1.0, 1e7;
    pressure_cost: 0.0, 0.95;
    pressure_range_m: 0.5, 20.0;
    fatigue_cost: 0.0, 0.95;
    reconsider_at: 0.0, 100.0;
    longest_wait_s: 0.02, 2.0;
});

tunables!(Retrieval {
    alpha: 0.0, 1.0;
    situation_size: 1.0, 64.0;
    rival_margin: 0.0, 1.0;
});

tunables!(Ranges {
    marked_m: 0.5, 20.0;
    numbers_m: 1.0, 50.0;
    transition_s: 0.0, 30.0;
    pass_s: 0.1, 10.0;
    recent_s: 0.1, 30.0;
    overdue_s: 0.1, 60.0;
});

/// Questions about himself and the ball, each with how much a changed answer counts.
#[derive(Clone, Debug)]
pub(crate) struct Watched(pub Vec<(Question, f32)>);

impl<'de> Deserialize<'de> for Watched {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let watched: Vec<(Question, Within<0, 100_000>)> = entries(from)?;
        if watched.len() > MAX_WATCHED {
            return Err(serde::de::Error::custom(format!(
                "at most {MAX_WATCHED} things can be watched"
            )));
        }
        Ok(Self(watched.into_iter().map(|(question, weight)| (question, weight.0)).collect()))
    }
}

/// One predicate's line in the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: String,
    #[serde(default)]
    bands: Vec<f32>,
    neighbours: Option<Within<0, 1000>>,
    fading: Option<Within<0, 1000>>,
    #[serde(default)]
    alike: Vec<(String, String, Within<0, 1000>)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
struct Setting {
    predicate: Predicate,
    /// The edges between labels, padded with infinity.
    bands: [f32; MAX_LABELS],
    likeness: Likeness,
}

impl TryFrom<Written> for Setting {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let predicate = Predicate::named(&written.name)?;
        let (name, edges) = (predicate.name(), predicate.band_edges());
        let rising = written.bands.is_sorted_by(|a, b| a < b)
            && written.bands.iter().all(|edge| edge.is_finite());
        if written.bands.len() != edges || !rising {
            return Err(format!("`{name}` takes {edges} band edges, in rising order"));
        }
        let bands =
            std::array::from_fn(|edge| written.bands.get(edge).copied().unwrap_or(f32::INFINITY));
        let mut likeness = Likeness::identity();
        let mut liken = |a: usize, b: usize, share: f32| {
            let degree = Degree((share * 100.0).round() as u8);
            (likeness.0[a][b], likeness.0[b][a]) = (degree, degree);
        };
        for label in 1..predicate.labels().len() {
            for steps in 1..=label {
                let faded = written.fading.map(|fading| (1.0 - fading.0 * steps as f32).max(0.0));
                let beside = written.neighbours.filter(|_| steps == 1).map(|share| share.0);
                liken(label - steps, label, beside.or(faded).unwrap_or(0.0));
            }
        }
        for (a, b, share) in &written.alike {
            let (a, b) = (predicate.label(a)?, predicate.label(b)?);
            if a == b {
                return Err("a label is always wholly like itself".to_owned());
            }
            liken(a.0.into(), b.0.into(), share.0);
        }
        Ok(Self { predicate, bands, likeness })
    }
}

/// The part of the shipped file that stands in for the predicates that a user's leaves out.
#[derive(Deserialize)]
struct Shipped {
    predicates: Vec<Setting>,
}

impl Shipped {
    fn predicates() -> Vec<Setting> {
        let shipped = DataFolder::shipped().config("mind.ron").and_then(|it| it.parse::<Self>());
        shipped.expect("the shipped settings are sound").predicates
    }
}

/// Every predicate's priority, bands and likeness.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Setting>")]
pub(crate) struct Predicates {
    ranks: Vec<u8>,
    settings: Vec<Setting>,
}

impl TryFrom<Vec<Setting>> for Predicates {
    type Error = String;

    fn try_from(mut settings: Vec<Setting>) -> Result<Self, String> {
        if settings.len() < Predicate::COUNT {
            let lacks =
                |shipped: &Setting| settings.iter().all(|it| it.predicate != shipped.predicate);
            settings.extend(Vec::from_iter(Shipped::predicates().into_iter().filter(lacks)));
        }
        let mut ranks = Vec::with_capacity(Predicate::COUNT);
        for &predicate in Predicate::VARIANTS {
            let mut places =
                (0..settings.len()).filter(|&place| settings[place].predicate == predicate);
            match (places.next(), places.next()) {
                (Some(rank), None) => ranks.push(rank as u8),
                _ => return Err(format!("`{}` must be listed exactly once", predicate.name())),
            }
        }
        settings.sort_by_key(|setting| setting.predicate as u8);
        Ok(Self { ranks, settings })
    }
}

impl Predicates {
    /// The edges between a predicate's labels.
    pub(super) fn edges(&self, predicate: Predicate) -> &[f32] {
        &self.settings[predicate as usize].bands[..predicate.band_edges()]
    }

    /// The label whose band holds `value`.
    pub(super) fn band(&self, predicate: Predicate, value: f32) -> Label {
        let bands = &self.settings[predicate as usize].bands;
        Label(bands.iter().map(|&edge| u8::from(value >= edge)).sum())
    }
}

impl MindConfig {
    pub(crate) fn measure(&self) -> Measure {
        Measure {
            alpha: self.retrieval.alpha,
            situation_size: self.retrieval.situation_size as u8,
            ranks: self.predicates.ranks.clone(),
            likeness: self.predicates.settings.iter().map(|setting| setting.likeness).collect(),
        }
    }
}
