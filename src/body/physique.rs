//! What a player's age, sex, height and stronger foot make of his body.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use bevy::math::{FloatExt, Vec4};
use serde::{Deserialize, Serialize};

use crate::{
    files::{Version, Within, tunables},
    pitch::{Figure, Looks},
};

pub(crate) const HEIGHTS_CM: RangeInclusive<u8> = 100..=210;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
pub(crate) enum Foot {
    Right,
    Left,
    Both,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub(crate) enum Sex {
    #[default]
    Male,
    Female,
}

/// Written as `U14` or `adult`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct AgeGroup(u8);

impl AgeGroup {
    const YOUNGEST: u8 = 6;
    pub(crate) const ADULT: Self = Self(21);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (Self::YOUNGEST..=19).map(Self).chain([Self::ADULT])
    }

    /// The group of those who are under this age.
    pub(crate) fn under(years: u8) -> Option<Self> {
        Self::all().find(|it| it.0 == years).or((years > 19).then_some(Self::ADULT))
    }

    pub(crate) fn looks(self, sex: Sex) -> Option<Looks> {
        match (sex, self == Self::ADULT) {
            (Sex::Male, true) => None,
            (Sex::Male, false) => Some(Looks::Boy),
            (Sex::Female, true) => Some(Looks::Woman),
            (Sex::Female, false) => Some(Looks::Girl),
        }
    }
}

impl fmt::Display for AgeGroup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::ADULT { f.write_str("adult") } else { write!(f, "U{}", self.0) }
    }
}

impl FromStr for AgeGroup {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.to_lowercase().replace([' ', '-', '\''], "");
        let word = word.trim_end_matches('s');
        let years = word.strip_prefix("under").or(word.strip_prefix('u'));
        let youth = years.and_then(|years| Self::under(years.parse().ok()?));
        let adult = ["adult", "senior", "open", "openage"].contains(&word).then_some(Self::ADULT);
        youth.or(adult).ok_or_else(|| "write an age group from U6 to U19, or adult".to_owned())
    }
}

impl TryFrom<String> for AgeGroup {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<AgeGroup> for String {
    fn from(age: AgeGroup) -> Self {
        age.to_string()
    }
}

tunables!(AtAnAge {
    under: 5.0, 21.0;
    height_cm: 100.0, 210.0;
    speed: 0.3, 1.2;
    kick: 0.3, 1.2;
    late_s: 0.0, 1.0;
});

tunables!(PerTenthTaller {
    speed: 0.0, 0.1;
    kick: 0.0, 0.1;
});

/// `config/growth.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Growth {
    #[serde(rename = "version")]
    _version: Version<1>,
    male: Vec<AtAnAge>,
    female: Vec<AtAnAge>,
    per_tenth_taller: PerTenthTaller,
    weaker_foot: Within<1000, 5000>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Physique {
    /// His height, top speed and hardest kick, as shares of a standard man's.
    pub size: f32,
    pub speed: f32,
    pub kick: f32,
    /// How much longer than a grown keeper he needs to get his hands to the ball.
    pub late_s: f32,
    pub foot: Option<Foot>,
    weaker_foot: f32,
}

impl Growth {
    pub(crate) fn physique(
        &self,
        (age, sex): (AgeGroup, Sex),
        height_cm: Option<u8>,
        foot: Option<Foot>,
    ) -> Physique {
        let (rows, age) =
            (if sex == Sex::Male { &self.male } else { &self.female }, f32::from(age.0));
        let standard_cm = f32::from(Figure::STANDARD_CM);
        let figures = |row: &AtAnAge| Vec4::new(row.height_cm, row.speed, row.kick, row.late_s);
        let usual = match (
            rows.iter().rfind(|it| it.under < age),
            rows.iter().find(|it| it.under >= age),
        ) {
            (Some(from), Some(to)) if to.under > age => {
                figures(from).lerp(figures(to), f32::inverse_lerp(from.under, to.under, age))
            }
            (from, to) => to.or(from).map_or(Vec4::new(standard_cm, 1.0, 1.0, 0.0), figures),
        };
        let height_cm = height_cm.map_or(usual.x.round(), f32::from);
        let tenths = 10.0 * (height_cm / usual.x.round() - 1.0);
        Physique {
            size: height_cm / standard_cm,
            speed: usual.y * (1.0 + tenths * self.per_tenth_taller.speed),
            kick: usual.z * (1.0 + tenths * self.per_tenth_taller.kick),
            late_s: usual.w,
            foot,
            weaker_foot: self.weaker_foot.0,
        }
    }
}

impl Physique {
    pub(crate) const STANDARD: Self =
        Self { size: 1.0, speed: 1.0, kick: 1.0, late_s: 0.0, foot: None, weaker_foot: 1.0 };

    /// As a [`Figure`] has it.
    pub(super) fn height_cm(&self) -> u8 {
        let cm = (self.size * f32::from(Figure::STANDARD_CM)).round() as u8;
        if cm == Figure::STANDARD_CM { 0 } else { cm }
    }

    /// Whether he would rather use his left. With no word on it, the usual left-siders' numbers do.
    pub(super) fn favours_the_left(&self, number: u8) -> bool {
        self.foot.map_or(matches!(number, 3 | 11), |foot| foot == Foot::Left)
    }

    /// What the errors of a kick with this foot are multiplied by.
    pub(super) fn error_with(&self, is_left: bool) -> f32 {
        let weaker = if is_left { Foot::Right } else { Foot::Left };
        if self.foot == Some(weaker) { self.weaker_foot } else { 1.0 }
    }
}
