//! Reads a recording.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;

use super::{
    Header, Provenance,
    block::{Decisions, Log, Part},
    container::{Container, version_of},
    frames::Frames,
    v1,
};
use crate::{
    agent::Explanation,
    files::{FileError, has_extension},
    pitch::{
        Clock, Controls, MatchEvent, MatchTime, PlayerId, Snapshot, Spirits, TICKS_PER_SECOND,
        TeamSheets, Tick,
    },
    platform::storage,
    sim::{Input, Intervention, Seat},
};

/// Several times the size of the longest match.
const LARGEST_RECORDING_BYTES: u64 = 512 << 20;
/// The longest match has 1,440 blocks, and the longest import 8,640.
const MOST_BLOCKS: usize = 10_000;

/// A recorded match. Frames and decisions are unpacked when they are asked for.
pub struct Recording {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) logs: Vec<Log>,
    /// Each period, with the tick at which it began.
    periods: Vec<(u8, Tick)>,
    file: Container,
}

impl Recording {
    /// Opens a recording and checks every block. One that was cut short opens up to its last
    /// whole block; see [`Recording::is_whole`].
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let read = || -> Result<Vec<u8>, String> {
            let file = storage::open(path).map_err(|cause| cause.to_string())?;
            if storage::inspect(path).is_ok_and(|file| file.bytes > LARGEST_RECORDING_BYTES) {
                return Err("a recording may be 512 MiB at most".to_owned());
            }
            let mut bytes = Vec::new();
            file.take(LARGEST_RECORDING_BYTES)
                .read_to_end(&mut bytes)
                .map_err(|cause| cause.to_string())?;
            Ok(bytes)
        };
        Self::of_bytes(path, read().map_err(|cause| FileError::new(path, cause))?)
    }

    /// One that is no file of its own. `path` is what its errors call it.
    pub(crate) fn of_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        let read = || -> Result<Self, String> {
            let file = Container::new(bytes)?;
            let blocks = file.blocks();
            match blocks {
                0 => return Err("the recording ends before its first whole block".to_owned()),
                1..=MOST_BLOCKS => {}
                _ => return Err(format!("a recording may have {MOST_BLOCKS} blocks at most")),
            }
            let mut header: Header = file.read(0, Part::Header)?;
            if !header.layout.is_possible() {
                return Err("the recording is damaged: its pitch has an impossible size".to_owned());
            }
            let logs = (0..blocks).map(|block| file.read(block, Part::Log));
            let mut logs = logs.collect::<Result<Vec<Log>, _>>()?;
            if file.version == 1 {
                v1::complete(&mut header, &mut logs);
            }
            let later = logs.iter().flat_map(|log| log.periods.iter().copied());
            let periods = [(1, Tick(0))].into_iter().chain(later).collect();
            Ok(Self { path: path.to_owned(), header, logs, periods, file })
        };
        read().map_err(|cause| FileError::new(path, cause))
    }

    /// Whether a file begins as a recording does.
    pub(crate) fn is_one(path: &Path) -> bool {
        // Reading from a pipe would use it up, or wait for ever.
        storage::is_file(path) && version_of(path).is_some()
    }

    /// Whether it is among the recordings of its folder. A draft is not, if it has been finished
    /// since or holds nothing.
    pub(crate) fn is_listed(path: &Path) -> bool {
        match has_extension(path, "part") {
            true => {
                let finished = path.with_extension("").with_extension("");
                !storage::exists(&finished) && Self::is_one(path) && Self::open(path).is_ok()
            }
            false => has_extension(path, "tlr") || Self::is_one(path),
        }
    }

    /// The seed of a match that was played here.
    pub(crate) fn seed(&self) -> u64 {
        self.header.seed
    }

    /// False if the file was cut short, as by a crash or a full disk.
    pub fn is_whole(&self) -> bool {
        self.logs.last().is_some_and(|log| log.is_last)
    }

    /// What its reader must be told, if it was cut short.
    pub(crate) fn warning(&self) -> Option<String> {
        let (path, end) = (self.path.display(), self.time_at(self.last_tick()));
        (!self.is_whole()).then(|| format!("{path} was cut short; it is read up to {end}"))
    }

    /// The teams' names, kits and starting numbers.
    pub fn sheets(&self) -> &TeamSheets {
        &self.header.sheets
    }

    /// The length of each half.
    pub fn half_length(&self) -> Tick {
        self.header.half_length
    }

    /// The pitch, and what a drill sets out on it.
    pub(crate) fn layout(&self) -> &crate::pitch::Layout {
        &self.header.layout
    }

    pub(crate) fn provenance(&self) -> &Provenance {
        &self.header.provenance
    }

    /// The first tick that it holds. An import or a branch may begin in the middle of a match.
    pub fn first_tick(&self) -> Tick {
        self.header.first_tick.min(self.last_tick())
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> Tick {
        self.logs.last().map_or(Tick(0), |log| log.last_tick)
    }

    /// Every event, in order.
    pub fn events(&self) -> impl Iterator<Item = &MatchEvent> {
        self.logs.iter().flat_map(|log| &log.events)
    }

    /// Feelings and strategies, in order, every two seconds.
    pub fn spirits(&self) -> impl Iterator<Item = &Spirits> {
        self.logs.iter().flat_map(|log| &log.spirits)
    }

    /// What a coach changed, each with the tick after which he did.
    pub(crate) fn interventions(&self) -> impl Iterator<Item = (Tick, &Intervention)> {
        self.inputs().filter_map(|(tick, input)| match input {
            Input::Change(intervention) => Some((*tick, intervention)),
            _ => None,
        })
    }

    /// Every frame, in order and a block at a time: 25 a second, and one at each event.
    pub fn frames(&self) -> impl Iterator<Item = Result<Vec<Snapshot>, FileError>> {
        (0..self.logs.len()).map(|block| self.frames_of(block))
    }

    /// The frames of the blocks, of about ten seconds each, that hold these ticks and those between.
    pub fn frames_between(&self, from: Tick, to: Tick) -> Result<Vec<Snapshot>, FileError> {
        let first = self.block_of(from);
        let blocks = (first..=self.block_of(to)).map(|block| self.frames_of(block));
        let mut frames = blocks.collect::<Result<Vec<_>, _>>()?.concat();
        // Stills can be so far apart that the one before `from` is in another block.
        if first > 0 && frames.first().is_some_and(|frame| frame.tick > from + Tick(1)) {
            frames.splice(..0, self.frames_of(first - 1)?.pop());
        }
        Ok(frames)
    }

    /// The file that it came from.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// A hash of its teams, seed and settings, which tells it from another of the same name.
    pub(crate) fn identity(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.file.packed(0, Part::Header))
    }

    /// The teams at a tick, substitutes included.
    pub fn sheets_at(&self, tick: Tick) -> TeamSheets {
        let mut sheets = self.sheets().clone();
        self.events().take_while(|event| event.tick <= tick).for_each(|event| sheets.note(event));
        sheets
    }

    /// The tick at which the scoreboard showed `time`, or an error if it never did. Added time is
    /// written with a plus, except at the end of the match, where running on is also understood.
    pub fn tick_at(&self, time: MatchTime) -> Result<Tick, FileError> {
        let in_period = |(&(period, began), end): (&(u8, Tick), Tick)| {
            let (start, length) = Clock::span(period, self.half_length());
            let elapsed = Tick(time.regular.0.checked_sub(start.0)?);
            let fits = match time.added {
                Some(_) => {
                    elapsed.0.div_ceil(TICKS_PER_SECOND) == length.0.div_ceil(TICKS_PER_SECOND)
                        || elapsed.0 / TICKS_PER_SECOND == length.0 / TICKS_PER_SECOND
                }
                None => elapsed < length || end == self.last_tick(),
            };
            let tick = began + time.added.map_or(elapsed, |added| length + added);
            (fits && tick <= end).then_some(tick)
        };
        let ends = self.periods.iter().skip(1).map(|&(_, began)| began).chain([self.last_tick()]);
        self.periods.iter().zip(ends).find_map(in_period).ok_or_else(|| {
            let end = self.time_at(self.last_tick());
            FileError::new(
                &self.path,
                format!("the clock never shows {time}; the recording ends at {end}"),
            )
        })
    }

    /// What the scoreboard showed at a tick.
    pub fn time_at(&self, tick: Tick) -> MatchTime {
        let (period, began) =
            *self.periods.iter().rfind(|&&(_, began)| began <= tick).unwrap_or(&(1, Tick(0)));
        Clock { period, elapsed: Tick(tick.0 - began.0) }.shown(self.half_length())
    }

    /// The decision that a player was acting on at a tick. `None` if he had made none yet.
    pub fn explain(&self, player: PlayerId, tick: Tick) -> Result<Option<Explanation>, FileError> {
        for block in (0..=self.block_of(tick)).rev() {
            if let Some(found) =
                self.part::<Decisions>(block, Part::Decisions)?.latest(player, tick)
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Visits every decision, in order, holding only ten seconds of them at a time.
    pub(crate) fn each_decision(
        &self,
        mut visit: impl FnMut(&Explanation<&str>),
    ) -> Result<(), FileError> {
        for block in 0..self.logs.len() {
            self.part::<Decisions>(block, Part::Decisions)?.each().for_each(|made| visit(&made));
        }
        Ok(())
    }

    /// What its match was set up from, and the hash that those files then had.
    pub(crate) fn origin(&self) -> (&crate::scenario::Choices, u64) {
        (&self.header.choices, self.header.fingerprint)
    }

    /// Whether a person in any seat controlled this player at a tick.
    pub(crate) fn is_driven(&self, player: PlayerId, tick: Tick) -> bool {
        let earlier = self.seatings().take_while(|&(after, ..)| after < tick);
        let driver = earlier.fold(None, |driver, (_, seat, control)| match control {
            Some((driven, _)) if driven == player => Some(seat),
            _ => driver.filter(|&driver| driver != seat),
        });
        driver.is_some()
    }

    /// Each change in a seat's player or controls, with the tick after which it came.
    pub(crate) fn seatings(
        &self,
    ) -> impl Iterator<Item = (Tick, Seat, Option<(PlayerId, Controls)>)> {
        self.inputs().filter_map(|(tick, input)| match *input {
            Input::Seat(seat, control) => Some((*tick, seat, control)),
            _ => None,
        })
    }

    /// Everything that came from outside, each with the tick after which it did.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &(Tick, Input)> {
        self.logs.iter().flat_map(|log| &log.given)
    }

    /// The match's digest at the end of each block.
    pub(crate) fn digests(&self) -> impl Iterator<Item = (Tick, u64)> {
        self.logs.iter().map(|log| (log.last_tick, log.digest))
    }

    /// The version of Touchline that played it.
    pub(crate) fn made_by(&self) -> &str {
        &self.header.made_by
    }

    fn block_of(&self, tick: Tick) -> usize {
        self.logs.partition_point(|log| log.last_tick < tick).min(self.logs.len() - 1)
    }

    fn frames_of(&self, block: usize) -> Result<Vec<Snapshot>, FileError> {
        let frames: Frames = self.part(block, Part::Frames)?;
        frames.unpack().map_err(|cause| FileError::new(&self.path, cause))
    }

    fn part<T: DeserializeOwned>(&self, block: usize, part: Part) -> Result<T, FileError> {
        self.file.read(block, part).map_err(|cause| FileError::new(&self.path, cause))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        files::DataFolder,
        pitch::{Field, Layout},
        record::{Cover, assemble},
        scenario::{Choices, Setup},
        sim::Match,
    };

    #[test]
    fn a_recording_whose_goals_have_no_width_is_refused() {
        let setup = Arc::new(Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap());
        let field = Field { goal_half_width: f32::NAN, ..Field::FULL };
        let cover = Cover {
            sheets: setup.sheets().clone(),
            half_length: setup.half_length(),
            layout: Layout { field, ..Layout::default() },
            choices: Choices::default(),
            provenance: Provenance::Played,
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        assemble(file.path(), cover, [Match::new(setup, 1).snapshot()], &[]).unwrap();
        let error = Recording::open(file.path()).err().unwrap().to_string();
        assert!(error.ends_with("its pitch has an impossible size"), "{error}");
    }
}
