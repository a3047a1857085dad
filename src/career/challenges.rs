//! Drills as challenges: five tries, up to three stars, and a personal best.

use serde::{Deserialize, Serialize};

use crate::{coaching::Repetition, files::Within};

pub(crate) const TRIES: u8 = 5;
/// The wins that each star needs.
pub(crate) const STARS: [u8; 3] = [1, 3, 5];
/// Shipped drills that cannot be won without the trainee.
pub(crate) const CHALLENGES: [&str; 6] =
    ["one-against-one", "finishing", "counter-3v2", "crossing", "rondo-4v2", "between-the-lines"];

/// A go at a challenge. Try number N is the drill's repetition with seed N, so that goes can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Best {
    pub wins: u8,
    /// Those that the wins took.
    pub seconds: Within<0, 3_600_000>,
}

impl Best {
    /// Takes in a try that is over, and says whether it was won. One in which he never played the ball is not.
    pub(crate) fn add(&mut self, repetition: &Repetition) -> bool {
        let win =
            repetition.verdict().filter(|it| it.is_success && repetition.has_played_the_ball());
        self.wins += u8::from(win.is_some());
        self.seconds.0 += win.map_or(0.0, |it| it.tick.seconds() as f32);
        win.is_some()
    }

    pub(crate) fn stars(self) -> usize {
        STARS.iter().filter(|&&it| self.wins >= it).count()
    }

    /// More wins, or as many in less time.
    pub(crate) fn beats(self, other: Self) -> bool {
        self.wins > other.wins || self.wins == other.wins && self.seconds.0 < other.seconds.0
    }
}
