//! Computational perceptions of the player on the ball: each is a label and its degree of validity.
//!
//! A first-order one is a predicate seen through trapezoids that cross at the edges of its bands,
//! so its label is the one that a case would see. A second-order one follows from two by rules.

use crate::{
    agent::context::{
        Predicate, Reader,
        vocabulary::{GOAL, ME, OWN_GOAL},
    },
    cbr::{Label, Slot},
};

/// The label of a perception of a team-mate when there is no such man.
const NOBODY: &str = "nobody";

/// What a first-order perception is of.
#[derive(Clone, Copy)]
enum Of {
    Him,
    HimAnd(Slot),
    /// The onside team-mate upfield of him, and within a pass, who has the clearest lane.
    ManAhead,
    /// The same, of those level with him or behind.
    SafeMan,
}

#[derive(Clone, Copy)]
enum Order {
    First(Predicate, Of),
    /// Of two earlier perceptions, by index. The rules give a label for each pair of theirs.
    Second([usize; 2], &'static [&'static str], &'static [&'static [u8]]),
}

/// One thing that he perceives.
pub(crate) struct Sense {
    /// As trees and data sets name it.
    pub name: &'static str,
    /// As a sentence does.
    pub phrase: &'static str,
    order: Order,
}

const fn first(name: &'static str, phrase: &'static str, predicate: Predicate, of: Of) -> Sense {
    Sense { name, phrase, order: Order::First(predicate, of) }
}

pub(crate) const SENSES: [Sense; 17] = [
    first("pressure", "the pressure on him", Predicate::Pressure, Of::Him),
    first("space", "the space ahead of him", Predicate::SpaceAhead, Of::Him),
    first("facing", "the way he faces", Predicate::Orientation, Of::Him),
    first("laneAhead", "the lane to the man ahead", Predicate::Lane, Of::ManAhead),
    first("pressureAhead", "the pressure on the man ahead", Predicate::Pressure, Of::ManAhead),
    first("distanceAhead", "the distance to the man ahead", Predicate::Distance, Of::ManAhead),
    first("raceAhead", "the race of the man ahead", Predicate::RaceAhead, Of::ManAhead),
    first("laneSafe", "the lane to the safe man", Predicate::Lane, Of::SafeMan),
    first("pressureSafe", "the pressure on the safe man", Predicate::Pressure, Of::SafeMan),
    first("goal", "the distance to goal", Predicate::Distance, Of::HimAnd(GOAL)),
    first("ownGoal", "the distance to his own goal", Predicate::Distance, Of::HimAnd(OWN_GOAL)),
    first("chance", "his chance of a shot", Predicate::ShootingChance, Of::Him),
    first("channel", "his channel", Predicate::Channel, Of::Him),
    first("time", "his time on the ball", Predicate::TimeOnBall, Of::Him),
    // Rows are by pressure, and columns by the lane to the safe man.
    Sense {
        name: "situation",
        phrase: "his situation",
        order: Order::Second(
            [0, 7],
            &["dangerous", "risky", "safe", "easy"],
            &[&[0, 0, 1, 0], &[1, 1, 2, 1], &[2, 2, 3, 2], &[3, 3, 3, 3]],
        ),
    },
    // Rows are by the lane to the man ahead, and columns by the pressure on him.
    Sense {
        name: "attitude",
        phrase: "the attitude that a forward pass needs",
        order: Order::Second(
            [3, 4],
            &["reckless", "brave", "wise", "passive"],
            &[&[0, 0, 0, 1, 3], &[0, 1, 1, 2, 3], &[1, 2, 2, 2, 3], &[3, 3, 3, 3, 3]],
        ),
    },
    // Rows are by the space ahead, and columns by the way he faces.
    Sense {
        name: "movement",
        phrase: "his way forward",
        order: Order::Second(
            [1, 2],
            &["shut", "cramped", "turning", "free"],
            &[&[0, 0, 1], &[1, 1, 3], &[2, 3, 3]],
        ),
    },
];

/// A label, by its place in [`Sense::labels`], and how valid it is, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Percept {
    pub label: u8,
    pub degree: u8,
}

/// All that he perceives, in the order of [`SENSES`].
pub(crate) type Percepts = [Percept; SENSES.len()];

impl Sense {
    pub(crate) fn labels(&self) -> Vec<&'static str> {
        match self.order {
            Order::First(predicate, Of::ManAhead | Of::SafeMan) => {
                [predicate.labels(), &[NOBODY]].concat()
            }
            Order::First(predicate, _) => predicate.labels().to_vec(),
            Order::Second(_, labels, _) => labels.to_vec(),
        }
    }
}

/// A half at an edge of its band. It rises to one over half of the narrower band at that edge.
fn validity(edges: &[f32], Label(label): Label, value: f32) -> f32 {
    let width = |band: usize| Some(edges.get(band)? - edges.get(band.checked_sub(1)?)?);
    let beside = usize::from(label).saturating_sub(1)..edges.len().min(usize::from(label) + 1);
    let degrees = beside.map(|edge| {
        let narrower = [width(edge), width(edge + 1)].into_iter().flatten().reduce(f32::min);
        0.5 + (value - edges[edge]).abs() / narrower.unwrap_or(1.0)
    });
    degrees.fold(1.0, f32::min)
}

impl Reader<'_> {
    fn most_open(&mut self, ahead: bool) -> Option<Slot> {
        let mut best = None;
        for mate in Slot::each(self.view.teams(ME).0 & !ME.mask()) {
            let mut is = |predicate: Predicate, second, labels: std::ops::Range<u8>| {
                let label = crate::cbr::Context::label(self, predicate.into(), mate, second);
                label.is_some_and(|label| labels.contains(&label.0))
            };
            if is(Predicate::RelativePosition, ME, 3..5) == ahead
                && is(Predicate::Distance, ME, 1..5)
                && is(Predicate::Offside, Slot::UNUSED, 0..1)
                && let Some(margin) = self.measure(Predicate::Lane, mate, Slot::UNUSED)
            {
                best = best.filter(|&(_, most)| most >= margin).or(Some((mate, margin)));
            }
        }
        best.map(|(mate, _)| mate)
    }

    pub(crate) fn percepts(&mut self) -> Percepts {
        let (man_ahead, safe_man) = (self.most_open(true), self.most_open(false));
        let mut all = Percepts::default();
        for (place, sense) in SENSES.iter().enumerate() {
            all[place] = match sense.order {
                Order::First(predicate, of) => self.first_order(
                    predicate,
                    match of {
                        Of::Him => Some([ME, Slot::UNUSED]),
                        Of::HimAnd(object) => Some([ME, object]),
                        Of::ManAhead => man_ahead.map(|mate| [mate, ME]),
                        Of::SafeMan => safe_man.map(|mate| [mate, ME]),
                    },
                ),
                Order::Second(inputs, _, rules) => {
                    let [row, column] = inputs.map(|input| all[input]);
                    let label = rules[usize::from(row.label)][usize::from(column.label)];
                    Percept { label, degree: row.degree.midpoint(column.degree) }
                }
            };
        }
        all
    }

    fn first_order(&mut self, predicate: Predicate, slots: Option<[Slot; 2]>) -> Percept {
        let Some([first, second]) = slots else {
            return Percept { label: predicate.labels().len() as u8, degree: 100 };
        };
        let (value, bands) =
            (self.measure(predicate, first, second), &self.briefing.mind.predicates);
        // Only the time on the ball can be unknown, when he plays it first time.
        let value = value.unwrap_or(0.0);
        let label = bands.band(predicate, value);
        let degree = validity(bands.edges(predicate), label, value);
        Percept { label: label.0, degree: (100.0 * degree).round() as u8 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_half_valid_at_its_edges_and_wholly_valid_well_inside() {
        let edges = [2.0, 6.0, 14.0];
        let degrees = [(0, 0.0), (0, 1.0), (1, 2.0), (1, 4.0), (2, 7.0), (2, 13.0), (3, 30.0)]
            .map(|(label, value)| validity(&edges, Label(label), value));
        assert_eq!(degrees, [1.0, 0.75, 0.5, 1.0, 0.75, 0.625, 1.0]);
    }

    #[test]
    fn every_pair_of_first_order_labels_has_a_rule() {
        for (place, sense) in SENSES.iter().enumerate() {
            let Order::Second(inputs, labels, rules) = sense.order else { continue };
            let [rows, columns] = inputs.map(|input| SENSES[..place][input].labels().len());
            assert_eq!(rules.iter().map(|row| row.len()).collect::<Vec<_>>(), vec![columns; rows]);
            assert!(rules.concat().iter().all(|&label| usize::from(label) < labels.len()));
        }
    }
}
