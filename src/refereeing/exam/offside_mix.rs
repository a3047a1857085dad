//! Which offside clips an instructor orders: the margins, the side and the defender.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// A test spreads its offside clips evenly over these, and reports on each.
pub(crate) const BANDS_CM: [RangeInclusive<i32>; 4] = [5..=15, 16..=30, 31..=60, 61..=100];

/// The side of the pitch, from the assistant.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Flank {
    Near,
    Far,
}

/// What the second-last defender does as the pass is played.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Defender {
    Still,
    SteppingUp,
}

impl Flank {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Near => "Near side",
            Self::Far => "Far side",
        }
    }
}

impl Defender {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Still => "Defender still",
            Self::SteppingUp => "Stepping up",
        }
    }
}

/// The least and the most by which the runner is onside or offside, in centimetres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(i32, i32)", into = "(i32, i32)")]
pub(crate) struct Margins(i32, i32);

impl Margins {
    pub(crate) const LIMITS_CM: RangeInclusive<i32> = 5..=100;

    /// The part of each band that lies within them.
    pub(crate) fn bands(self) -> Vec<RangeInclusive<i32>> {
        let within =
            |band: RangeInclusive<i32>| self.0.max(*band.start())..=self.1.min(*band.end());
        BANDS_CM.into_iter().map(within).filter(|band| !band.is_empty()).collect()
    }

    fn rule() -> String {
        let (least, most) = Self::LIMITS_CM.into_inner();
        format!("margins are whole centimetres from {least} to {most}, smaller first, such as 5-30")
    }
}

impl Default for Margins {
    fn default() -> Self {
        Self(*Self::LIMITS_CM.start(), *Self::LIMITS_CM.end())
    }
}

impl TryFrom<(i32, i32)> for Margins {
    type Error = String;

    fn try_from((least, most): (i32, i32)) -> Result<Self, String> {
        let fits = least <= most && [least, most].iter().all(|cm| Self::LIMITS_CM.contains(cm));
        fits.then_some(Self(least, most)).ok_or_else(Self::rule)
    }
}

impl From<Margins> for (i32, i32) {
    fn from(Margins(least, most): Margins) -> Self {
        (least, most)
    }
}

impl FromStr for Margins {
    type Err = String;

    /// A range such as `5-30`, or one margin.
    fn from_str(text: &str) -> Result<Self, String> {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        let number = |text: &str| text.trim().parse::<i32>().map_err(|_| Self::rule());
        (number(least)?, number(most)?).try_into()
    }
}

impl fmt::Display for Margins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

/// The offside clips of one test. Where nothing is chosen, both sorts come equally often.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Mix {
    pub margins_cm: Margins,
    pub flank: Option<Flank>,
    pub defender: Option<Defender>,
}
