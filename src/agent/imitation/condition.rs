//! The tests of a tree in words: `pressure is tight`, `degree of space <= 0.73`.

use std::fmt;

use serde::Deserialize;

use super::{Percepts, SENSES};
use crate::files::suggestion;

/// A test of one perception, by its place in [`SENSES`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Condition {
    Is(usize, u8),
    /// Its degree, in hundredths, is at most this.
    AtMost(usize, u8),
    Above(usize, u8),
}

impl Condition {
    pub(crate) fn holds(self, percepts: &Percepts) -> bool {
        match self {
            Self::Is(sense, label) => percepts[sense].label == label,
            Self::AtMost(sense, degree) => percepts[sense].degree <= degree,
            Self::Above(sense, degree) => percepts[sense].degree > degree,
        }
    }

    pub(crate) fn sense(self) -> usize {
        let (Self::Is(sense, _) | Self::AtMost(sense, _) | Self::Above(sense, _)) = self;
        sense
    }
}

fn find(what: &str, word: &str, known: &[&str]) -> Result<usize, String> {
    known.iter().position(|name| name.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let hint = suggestion(word, known.iter().copied());
        format!("unknown {what} `{word}`; there are {}{hint}", known.join(", "))
    })
}

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let sense = |name| find("perception", name, &SENSES.each_ref().map(|sense| sense.name));
        let text = written.to_ascii_lowercase();
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "is", label] => {
                let sense = sense(name)?;
                Ok(Self::Is(sense, find("label", label, &SENSES[sense].labels())? as u8))
            }
            ["degree", "of", name, sign @ ("<=" | ">"), number] => {
                let share = number.replace(',', ".").parse::<f32>().ok();
                let share = share.filter(|share| (0.0..=1.0).contains(share));
                let share =
                    share.ok_or_else(|| format!("a degree is from 0 to 1, not `{number}`"))?;
                let test = if sign == ">" { Self::Above } else { Self::AtMost };
                Ok(test(sense(name)?, (100.0 * share).round() as u8))
            }
            _ => Err(format!(
                "`{written}` must be like `pressure is tight` or `degree of space <= 0.7`"
            )),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sense = &SENSES[self.sense()];
        let (sign, degree) = match *self {
            Self::Is(_, label) => {
                return write!(f, "{} is {}", sense.name, sense.labels()[usize::from(label)]);
            }
            Self::AtMost(_, degree) => ("<=", degree),
            Self::Above(_, degree) => (">", degree),
        };
        write!(f, "degree of {} {sign} {:.2}", sense.name, f32::from(degree) / 100.0)
    }
}
