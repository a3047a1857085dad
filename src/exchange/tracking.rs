//! A match as a provider's files give it, whatever their format.

use std::{fmt::Display, path::PathBuf};

use super::{
    SIMULATED, SOURCE_MARK,
    conventions::{Origin, PitchSize, Timing, Unit, Way},
    entry::{Entry, Stated, Written},
};
use crate::{
    files::FileError,
    pitch::{Colour, Shirt, Side, Vec2},
    record::LONGEST_JOIN,
};

/// Fifteen full matches at 25 Hz.
const MOST_FRAMES: usize = 2_100_000;
/// A hundred full matches.
const MOST_ENTRIES: usize = 400_000;
/// Two squads and the officials.
const MOST_PEOPLE: usize = 64;
/// A note names this many things, and counts the rest.
const MOST_NAMED: usize = 40;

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

/// So that a difference of two times prints as it would be written.
pub(super) fn to_microseconds(time_s: f64) -> f64 {
    // Adding zero takes the sign off −0.
    (time_s * 1e6).round() / 1e6 + 0.0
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
        let time_s = to_microseconds(time_s);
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
    pub height_unit: Option<Unit>,
    pub origin: Option<Origin>,
    pub timing: Option<Timing>,
    pub pitch: Option<PitchSize>,
    /// Regulation time in all.
    pub minutes: Option<f32>,
    /// For each period, the way that the files say home attacks.
    pub ways: [Option<Way>; 5],
    /// Whether Touchline exported them.
    pub is_ours: bool,
    pub is_simulated: bool,
    pub frames: Vec<Frame>,
    pub entries: Vec<Entry>,
    pub stated: Stated,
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

    pub(super) fn log(&mut self, entry: Entry) -> Result<(), FileError> {
        if self.entries.len() == MOST_ENTRIES {
            return Err(self.fault_in(&entry, "a log may have 400,000 events at most"));
        }
        self.entries.push(entry);
        Ok(())
    }

    pub(super) fn fault_in(&self, entry: &Entry, cause: impl ToString) -> FileError {
        match entry.written {
            Written::InLog(line) => FileError::at_line(&self.entries_path, line, cause),
            Written::OnSheet => FileError::new(&self.stated.path, cause),
        }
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

    /// Names what a reader found and has no use for, if there is any.
    pub(super) fn name_unused(
        &mut self,
        what: impl Display,
        names: impl IntoIterator<Item: Display>,
    ) {
        let names =
            names.into_iter().map(|name| format!("{name:.60}").replace(char::is_control, " "));
        let mut names = Vec::from_iter(names);
        if names.len() > MOST_NAMED {
            let rest = names.drain(MOST_NAMED..).count();
            names.push(format!("and {rest} more"));
        }
        if !names.is_empty() {
            self.note(format!("{what} that are not used: {}.", names.join(", ")));
        }
    }

    /// Takes in the source that the files name.
    pub(super) fn made_by(&mut self, source: &str) {
        (self.is_ours, self.is_simulated) = (source.starts_with(SOURCE_MARK), source == SIMULATED);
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
