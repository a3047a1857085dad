//! A match as a provider's files give it, whatever their format.

use std::{fmt::Display, path::PathBuf, str::FromStr};

use super::entry::Entry;
use crate::{
    files::FileError,
    pitch::{Colour, Field, Shirt, Side, Vec2},
    record::LONGEST_JOIN,
};

/// Fifteen full matches at 25 Hz.
const MOST_FRAMES: usize = 2_100_000;
/// Two squads and the officials.
const MOST_PEOPLE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Player(Shirt),
    Official(u8),
}

impl Who {
    pub(super) const COUNT: usize = 3 * 256;

    /// For tables of [`Who::COUNT`] entries: home's numbers, away's, then the officials.
    pub(super) fn index(self) -> usize {
        match self {
            Self::Player(Shirt { side, number }) => side as usize * 256 + usize::from(number),
            Self::Official(number) => 2 * 256 + usize::from(number),
        }
    }
}

/// One person in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mark {
    pub who: Who,
    pub is_keeper: bool,
    pub at: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Frame {
    /// Where it starts in its file.
    pub line: usize,
    pub period: u8,
    /// From the start of the period.
    pub time_s: f64,
    pub ball: Option<Vec2>,
    pub height: Option<f32>,
    pub in_play: Option<bool>,
    pub marks: Vec<Mark>,
}

impl Frame {
    pub(super) fn new(line: usize, period: u8, time_s: f64) -> Self {
        // To a microsecond, so that a difference of two times prints as it would be written.
        let time_s = (time_s * 1e6).round() / 1e6;
        Self { line, period, time_s, marks: Vec::with_capacity(22), ..Self::default() }
    }

    /// The same mark twice is harmless, but nobody is in two places.
    pub(super) fn add(&mut self, mark: Mark) -> Result<(), String> {
        match (self.marks.iter().find(|known| known.who == mark.who), mark.who) {
            (Some(known), Who::Player(shirt)) if known.at != mark.at => Err(format!(
                "{shirt} has two places at {} s of period {}",
                self.time_s, self.period
            )),
            (Some(_), _) => Ok(()),
            (None, _) if self.marks.len() == MOST_PEOPLE => {
                Err(format!("a frame may hold {MOST_PEOPLE} people at most"))
            }
            (None, _) => {
                self.marks.push(mark);
                Ok(())
            }
        }
    }

    pub(super) fn team(&self, side: Side) -> impl Iterator<Item = (u8, &Mark)> + Clone {
        self.marks.iter().filter_map(move |mark| match mark.who {
            Who::Player(shirt) if shirt.side == side => Some((shirt.number, mark)),
            _ => None,
        })
    }

    /// Whether play ran on unbroken from an earlier frame to this one.
    pub(super) fn joins(&self, earlier: &Self) -> bool {
        self.period == earlier.period && self.time_s - earlier.time_s <= LONGEST_JOIN.seconds()
    }
}

/// What a file's coordinates count in. A fraction or a percentage is of the pitch, from a corner.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Unit {
    #[strum(to_string = "metres", serialize = "m", serialize = "meters", serialize = "meter")]
    Metres,
    #[strum(to_string = "centimetres", serialize = "cm", serialize = "centimeters")]
    Centimetres,
    #[strum(to_string = "millimetres", serialize = "mm", serialize = "millimeters")]
    Millimetres,
    #[strum(to_string = "yards", serialize = "yd")]
    Yards,
    #[strum(to_string = "feet", serialize = "ft")]
    Feet,
    #[strum(
        to_string = "fractions of the pitch",
        serialize = "fraction",
        serialize = "normalized",
        serialize = "normalised"
    )]
    Fraction,
    #[strum(to_string = "percent", serialize = "%")]
    Percent,
}

impl Unit {
    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let unknown =
            || format!("the unit `{name:.20}` is not m, cm, mm, yd, ft, fraction or percent");
        name.trim().parse().map_err(|_| unknown())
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

#[derive(Clone, Debug, Default)]
pub(super) struct Tracking {
    /// The format, in words.
    pub format: &'static str,
    /// The files that the frames and the entries came from.
    pub frames_path: PathBuf,
    pub entries_path: PathBuf,
    pub names: [Option<String>; 2],
    pub colours: [Option<Colour>; 2],
    /// What the files state, if they do.
    pub unit: Option<Unit>,
    pub pitch: Option<PitchSize>,
    /// Regulation time in all.
    pub minutes: Option<f32>,
    /// For each period, whether the files say that home attacks toward +x.
    pub home_attacks_right: [Option<bool>; 5],
    pub is_simulated: bool,
    pub frames: Vec<Frame>,
    pub entries: Vec<Entry>,
    /// What was assumed, filled in or left out, each as a sentence.
    pub notes: Vec<String>,
}

impl Tracking {
    pub(super) fn push(&mut self, frame: Frame) -> Result<(), FileError> {
        if self.frames.len() == MOST_FRAMES {
            return Err(self.fault(frame.line, "tracking may have 2,100,000 frames at most"));
        }
        self.frames.push(frame);
        Ok(())
    }

    pub(super) fn fault(&self, line: usize, cause: impl ToString) -> FileError {
        FileError::at_line(&self.frames_path, line, cause)
    }

    pub(super) fn note(&mut self, words: impl Into<String>) {
        self.notes.push(words.into());
    }

    /// Notes how often something happened, if it ever did.
    pub(super) fn tally(&mut self, count: usize, what: impl Display) {
        if count > 0 {
            self.note(format!("{what}: {count}."));
        }
    }

    /// Moves every point of the periods that `moved` gives a new place for.
    pub(super) fn shift(&mut self, moved: impl Fn(u8, Vec2) -> Vec2) {
        for frame in &mut self.frames {
            let people = frame.marks.iter_mut().map(|mark| &mut mark.at);
            people.chain(&mut frame.ball).for_each(|at| *at = moved(frame.period, *at));
        }
        for entry in &mut self.entries {
            entry.at.iter_mut().chain(&mut entry.end).for_each(|at| *at = moved(entry.period, *at));
        }
    }
}
