//! How a provider counts places and times, as its files or a user say it.

use std::str::FromStr;

use crate::pitch::{Field, Vec2};

/// What a file's coordinates count in. A fraction or a percentage is of the pitch, from a corner.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Unit {
    Metres,
    Decimetres,
    Centimetres,
    Millimetres,
    Yards,
    Feet,
    #[strum(to_string = "fractions of the pitch")]
    Fraction,
    Percent,
}

impl Unit {
    /// By its symbol, or by its name in either spelling and number.
    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let word = name.trim_matches([' ', '.', '[', ']', '(', ')']).to_lowercase();
        let word = word.replace("meter", "metre").replace("ized", "ised");
        Ok(match word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(&word) {
            "m" | "metre" => Self::Metres,
            "dm" | "decimetre" => Self::Decimetres,
            "cm" | "centimetre" => Self::Centimetres,
            "mm" | "millimetre" => Self::Millimetres,
            "yd" | "yard" => Self::Yards,
            "ft" | "foot" | "feet" => Self::Feet,
            "fraction" | "fractions of the pitch" | "normalised" => Self::Fraction,
            "%" | "percent" | "per cent" | "percentage" => Self::Percent,
            _ => {
                let known = "m, dm, cm, mm, yd, ft, fraction or percent";
                return Err(format!("the unit `{name:.20}` is not {known}"));
            }
        })
    }

    /// None for a share of the pitch.
    pub(super) fn metres(self) -> Option<f32> {
        match self {
            Self::Metres => Some(1.0),
            Self::Decimetres => Some(0.1),
            Self::Centimetres => Some(0.01),
            Self::Millimetres => Some(0.001),
            Self::Yards => Some(0.9144),
            Self::Feet => Some(0.3048),
            Self::Fraction | Self::Percent => None,
        }
    }

    /// The metres in one of it, along and across a pitch.
    pub(super) fn scale(self, PitchSize(size): PitchSize) -> Vec2 {
        let whole = if self == Self::Percent { 100.0 } else { 1.0 };
        self.metres().map_or(size / whole, Vec2::splat)
    }
}

/// A pitch's length and width in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PitchSize(pub Vec2);

impl PitchSize {
    pub(super) fn new(length: f32, width: f32) -> Result<Self, String> {
        let size = Vec2::new(length, width);
        Field::check_size(size).map(|()| Self(size))
    }
}

impl FromStr for PitchSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let metres = |part: &str| part.trim_matches([' ', 'm']).replace(',', ".").parse().ok();
        let sides = text.split_once(['x', 'X', '×']).and_then(|(a, b)| metres(a).zip(metres(b)));
        let (length, width) = sides.ok_or("write a length and a width in metres, as in 100x64")?;
        Self::new(length, width)
    }
}

/// Where a file's coordinates are measured from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Centre,
    /// The one from which x and y both rise.
    Corner,
    /// Any other, by the x and y that the file gives the centre spot.
    CentreAt(Vec2),
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().replace(',', ".").parse::<f32>().ok();
        let spot = || {
            let parts = Vec::from_iter(text.split(if text.contains(';') { ';' } else { ',' }));
            let [x, y] = parts[..] else { return None };
            Some(Vec2::new(number(x)?, number(y)?)).filter(|spot| spot.is_finite())
        };
        match text.trim().to_lowercase().as_str() {
            "centre" | "center" => Ok(Self::Centre),
            "corner" => Ok(Self::Corner),
            _ => spot().map(Self::CentreAt).ok_or_else(|| {
                "write centre, corner, or the centre spot's x and y in the files, as in 52.5,0"
                    .to_owned()
            }),
        }
    }
}

/// The way that home attacks. Right is toward +x.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Way {
    Left,
    Right,
}

impl Way {
    pub(super) fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// By a provider's words, such as `left_to_right` or `right_left`.
    pub(super) fn of_play(words: &str) -> Option<Self> {
        let letters = String::from_iter(words.chars().filter(|it| it.is_alphabetic()));
        match letters.to_lowercase().as_str() {
            "lefttoright" | "leftright" | "ltr" => Some(Self::Right),
            "righttoleft" | "rightleft" | "rtl" => Some(Self::Left),
            _ => None,
        }
    }
}

/// Home's way in each period that is tracked, in their order. The last ones may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Directions(pub [Option<Way>; 4]);

impl FromStr for Directions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || "write left or right for up to four periods, as in right,left".to_owned();
        let mut ways = [None; 4];
        for (index, word) in text.split([',', ';', ' ']).filter(|it| !it.is_empty()).enumerate() {
            *ways.get_mut(index).ok_or_else(wrong)? = Some(word.parse().map_err(|_| wrong())?);
        }
        Ok(Self(ways))
    }
}

/// What a file's times count from.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Timing {
    /// Each period's own kick-off.
    Period,
    /// The first kick-off.
    Match,
}

impl Timing {
    pub(crate) fn named(name: &str) -> Result<Self, String> {
        name.trim().parse().map_err(|_| "times count from each `period` or from the `match`".into())
    }
}
