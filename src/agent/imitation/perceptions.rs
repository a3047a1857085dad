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
    /// Each label as a sentence has it.
    phrases: &'static [&'static str],
    order: Order,
}

const fn first(
    name: &'static str,
    predicate: Predicate,
    of: Of,
    phrases: &'static [&'static str],
) -> Sense {
    Sense { name, phrases, order: Order::First(predicate, of) }
}

pub(crate) const SENSES: [Sense; 17] = [
    first(
        "pressure",
        Predicate::Pressure,
        Of::Him,
        &[
            "he is tightly pressed",
            "an opponent is closing him down",
            "the pressure on him is light",
            "nobody is near him",
        ],
    ),
    first(
        "space",
        Predicate::SpaceAhead,
        Of::Him,
        &["he has no space ahead", "he has some space ahead", "he has a lot of space ahead"],
    ),
    first(
        "facing",
        Predicate::Orientation,
        Of::Him,
        &["he faces his own goal", "he is side on", "he faces forward"],
    ),
    first(
        "laneAhead",
        Predicate::Lane,
        Of::ManAhead,
        &[
            "every lane forward is blocked",
            "the best lane forward is tight",
            "a lane forward is open",
        ],
    ),
    first(
        "pressureAhead",
        Predicate::Pressure,
        Of::ManAhead,
        &[
            "the man ahead is tightly marked",
            "the man ahead is loosely marked",
            "the man ahead has some room",
            "the man ahead is free",
        ],
    ),
    first(
        "distanceAhead",
        Predicate::Distance,
        Of::ManAhead,
        &[
            "the man ahead is beside him",
            "the man ahead is close",
            "the man ahead is a short pass away",
            "the man ahead is a medium pass away",
            "the man ahead is a long pass away",
            "the man ahead is far away",
        ],
    ),
    first(
        "raceAhead",
        Predicate::RaceAhead,
        Of::ManAhead,
        &[
            "the man ahead would lose a race",
            "the man ahead has an even race",
            "the man ahead would win a race",
        ],
    ),
    first(
        "laneSafe",
        Predicate::Lane,
        Of::SafeMan,
        &["every safe lane is blocked", "the best safe lane is tight", "a safe lane is open"],
    ),
    first(
        "pressureSafe",
        Predicate::Pressure,
        Of::SafeMan,
        &[
            "the safe man is tightly marked",
            "the safe man is loosely marked",
            "the safe man has some room",
            "the safe man is free",
        ],
    ),
    first(
        "goal",
        Predicate::Distance,
        Of::HimAnd(GOAL),
        &[
            "he is on their goal line",
            "he is right in front of goal",
            "he is near goal",
            "he is within range of goal",
            "goal is a long shot away",
            "he is far from goal",
        ],
    ),
    first(
        "ownGoal",
        Predicate::Distance,
        Of::HimAnd(OWN_GOAL),
        &[
            "he is on his own goal line",
            "he is right in front of his own goal",
            "he is near his own goal",
            "he is around his own area",
            "he is deep in his own half",
            "he is far from his own goal",
        ],
    ),
    first(
        "chance",
        Predicate::ShootingChance,
        Of::Him,
        &[
            "he has no sight of goal",
            "he has a poor sight of goal",
            "he has a fair sight of goal",
            "he has a good sight of goal",
        ],
    ),
    first(
        "channel",
        Predicate::Channel,
        Of::Him,
        &["he is in the middle", "he is in an inside channel", "he is on the wing"],
    ),
    first(
        "time",
        Predicate::TimeOnBall,
        Of::Him,
        &["he has just got the ball", "he has settled on the ball", "he has had the ball for long"],
    ),
    // Rows are by pressure, and columns by the lane to the safe man.
    Sense {
        name: "situation",
        phrases: &[
            "he is pressed with no safe pass",
            "his situation is risky",
            "his situation is safe",
            "his situation is easy",
        ],
        order: Order::Second(
            [0, 7],
            &["dangerous", "risky", "safe", "easy"],
            &[&[0, 0, 1, 0], &[1, 1, 2, 1], &[2, 2, 3, 2], &[3, 3, 3, 3]],
        ),
    },
    // Rows are by the lane to the man ahead, and columns by the pressure on him.
    Sense {
        name: "attitude",
        phrases: &[
            "a forward pass would be reckless",
            "a forward pass would be brave",
            "a forward pass would be wise",
            "nobody is ahead to pass to",
        ],
        order: Order::Second(
            [3, 4],
            &["reckless", "brave", "wise", "passive"],
            &[&[0, 0, 0, 1, 3], &[0, 1, 1, 2, 3], &[1, 2, 2, 2, 3], &[3, 3, 3, 3, 3]],
        ),
    },
    // Rows are by the space ahead, and columns by the way he faces.
    Sense {
        name: "movement",
        phrases: &[
            "his way forward is shut",
            "his way forward is cramped",
            "he has space to turn into",
            "his way forward is free",
        ],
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
    pub(crate) fn in_words(&self, label: u8) -> &'static str {
        match (self.phrases.get(usize::from(label)), self.order) {
            (Some(phrase), _) => phrase,
            (None, Order::First(_, Of::ManAhead)) => "nobody is ahead to pass to",
            (None, _) => "nobody is level or behind to pass to",
        }
    }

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
