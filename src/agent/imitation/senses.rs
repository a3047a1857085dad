//! What a learned tree can ask about the player on the ball, with the words for each answer.

use crate::{
    agent::context::{
        Predicate,
        vocabulary::{GOAL, OWN_GOAL},
    },
    cbr::Slot,
};

/// The label of a perception of a team-mate when there is no such man.
const NOBODY: &str = "nobody";

/// What a first-order perception is of.
#[derive(Clone, Copy)]
pub(super) enum Of {
    Him,
    HimAnd(Slot),
    /// The onside team-mate upfield of him, and within a pass, who has the clearest lane.
    ManAhead,
    /// The same, of those level with him or behind.
    SafeMan,
}

#[derive(Clone, Copy)]
pub(super) enum Order {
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
    pub(super) order: Order,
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

#[cfg(test)]
mod tests {
    use super::*;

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
