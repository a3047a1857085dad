//! How a team passes, as shares that can be held against another's.

use super::{Pass, QUESTIONS};
use crate::{agent::context::Predicate, cbr::MAX_LABELS, scenario::Setup};

/// What is compared, each by the predicate of the receiver whose labels it counts.
const TRAITS: [(&str, Predicate); 6] = [
    ("length", Predicate::Distance),
    ("direction", Predicate::Heading),
    ("receivers_room", Predicate::Leeway),
    ("angle_to_opponents", Predicate::Shadow),
    ("team_mates_skipped", Predicate::Queue),
    ("receivers_line", Predicate::Line),
];

/// The completed passes of one source.
#[derive(Default)]
pub(crate) struct Profile {
    passes: usize,
    mean_length_m: f32,
    forward: f32,
    to_the_nearest: f32,
    shares: [[f32; MAX_LABELS]; TRAITS.len()],
}

impl Profile {
    pub(crate) fn of(passes: &[Pass], setup: &Setup) -> Self {
        let (mut profile, share) =
            (Self { passes: passes.len(), ..Self::default() }, 1.0 / passes.len() as f32);
        for pass in passes {
            let Some(options) = pass.options(setup) else { continue };
            let [from, to] = [pass.still.passer, pass.receiver]
                .map(|it| pass.still.frame.players[it.index()].position);
            profile.mean_length_m += share * from.distance(to);
            profile.forward += share * f32::from(pass.receiver.side().turn(to - from).x > 0.0);
            profile.to_the_nearest += share * f32::from(options.chosen == 0);
            for (shares, (_, predicate)) in profile.shares.iter_mut().zip(TRAITS) {
                let mut answers = QUESTIONS.iter().zip(options.mates[options.chosen]);
                let label = answers.find(|(asked, _)| asked.predicate == predicate.into());
                shares[label.map_or(0, |(_, label)| label.into())] += share;
            }
        }
        profile
    }

    /// Its figures by name. A gap is the percentage of its passes that would have to change label
    /// to match the reference's.
    pub(crate) fn figures(&self, reference: &Self) -> Vec<(String, f32)> {
        let gaps: [f32; TRAITS.len()] = std::array::from_fn(|place| {
            let pairs = self.shares[place].iter().zip(reference.shares[place]);
            50.0 * pairs.map(|(a, b)| (a - b).abs()).sum::<f32>()
        });
        let own = [
            ("completed_passes", self.passes as f32),
            ("mean_length_m", self.mean_length_m),
            ("forward_pct", 100.0 * self.forward),
            ("to_the_nearest_pct", 100.0 * self.to_the_nearest),
        ];
        let each = TRAITS.iter().zip(gaps).map(|((name, _), gap)| (format!("gap_in_{name}"), gap));
        let mean = ("mean_gap".to_owned(), gaps.iter().sum::<f32>() / gaps.len() as f32);
        own.map(|(name, value)| (name.to_owned(), value))
            .into_iter()
            .chain(each)
            .chain([mean])
            .collect()
    }
}
