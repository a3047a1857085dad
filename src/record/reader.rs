//! Reads a recording.

use std::{
    fs,
    io::Read,
    ops::Range,
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;

use super::{
    Header,
    block::{Decisions, Log, PARTS, Part},
    container::{find_chunks, unpack},
    frames::Frames,
};
use crate::{
    agent::Explanation,
    files::FileError,
    pitch::{Happening, MatchEvent, MatchTime, PlayerId, Snapshot, TeamSheets, Tick},
};

/// Several times the size of the longest match.
const LARGEST_RECORDING_BYTES: u64 = 512 << 20;
/// The longest match has 1,440 blocks.
const MOST_BLOCKS: usize = 10_000;

/// A recorded match. Frames and decisions are unpacked when they are asked for.
pub struct Recording {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) logs: Vec<Log>,
    bytes: Vec<u8>,
    chunks: Vec<Range<usize>>,
}

fn decode<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
    postcard::from_bytes(&unpack(packed)?)
        .map_err(|cause| format!("the recording is damaged: {cause}"))
}

impl Recording {
    /// Opens a recording and checks every block. One that was cut short opens up to its last
    /// whole block; see [`Recording::is_whole`].
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let read = || -> Result<Self, String> {
            let file = fs::File::open(path).map_err(|cause| cause.to_string())?;
            if file.metadata().is_ok_and(|file| file.len() > LARGEST_RECORDING_BYTES) {
                return Err("a recording may be 512 MiB at most".to_owned());
            }
            let mut bytes = Vec::new();
            file.take(LARGEST_RECORDING_BYTES)
                .read_to_end(&mut bytes)
                .map_err(|cause| cause.to_string())?;
            let chunks = find_chunks(&bytes)?;
            let blocks = chunks.len().saturating_sub(1) / PARTS;
            match blocks {
                0 => return Err("the recording ends before its first whole block".to_owned()),
                1..=MOST_BLOCKS => {}
                _ => return Err(format!("a recording may have {MOST_BLOCKS} blocks at most")),
            }
            let part = |index: usize| &bytes[chunks[index].clone()];
            let logs =
                (0..blocks).map(|block| decode(part(1 + block * PARTS + Part::Log as usize)));
            let (header, logs) = (decode(part(0))?, logs.collect::<Result<_, _>>()?);
            Ok(Self { path: path.to_owned(), header, logs, bytes, chunks })
        };
        read().map_err(|cause| FileError::new(path, cause))
    }

    /// False if the file was cut short, as by a crash or a full disk.
    pub fn is_whole(&self) -> bool {
        self.logs.last().is_some_and(|log| log.is_last)
    }

    /// The teams' names, kits and numbers.
    pub fn sheets(&self) -> &TeamSheets {
        &self.header.sheets
    }

    /// The length of each half.
    pub fn half_length(&self) -> Tick {
        self.header.half_length
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> Tick {
        self.logs.last().map_or(Tick(0), |log| log.last_tick)
    }

    /// Every event, in order.
    pub fn events(&self) -> impl Iterator<Item = &MatchEvent> {
        self.logs.iter().flat_map(|log| &log.events)
    }

    /// Every frame, in order and a block at a time: 25 a second, and one at each event.
    pub fn frames(&self) -> impl Iterator<Item = Result<Vec<Snapshot>, FileError>> {
        (0..self.logs.len()).map(|block| {
            let frames: Frames = self.part(block, Part::Frames)?;
            frames.unpack().map_err(|cause| FileError::new(&self.path, cause))
        })
    }

    /// The tick at which the scoreboard showed `time`, or an error if the recording ends first.
    pub fn tick_at(&self, time: MatchTime) -> Result<Tick, FileError> {
        let tick = match time.0 >= self.half_length() {
            true => time.0 + self.first_half_overrun(),
            false => time.0,
        };
        (tick <= self.last_tick()).then_some(tick).ok_or_else(|| {
            FileError::new(
                &self.path,
                format!("it ends at {}, before {time}", self.time_at(self.last_tick())),
            )
        })
    }

    /// What the scoreboard showed at a tick.
    pub fn time_at(&self, tick: Tick) -> MatchTime {
        let overrun = self.first_half_overrun();
        MatchTime(if tick >= self.half_length() + overrun {
            Tick(tick.0 - overrun.0)
        } else {
            tick
        })
    }

    /// The decision that a player was acting on at a tick. `None` if he had made none yet.
    pub fn explain(&self, player: PlayerId, tick: Tick) -> Result<Option<Explanation>, FileError> {
        let last = self.logs.partition_point(|log| log.last_tick < tick).min(self.logs.len() - 1);
        for block in (0..=last).rev() {
            if let Some(found) =
                self.part::<Decisions>(block, Part::Decisions)?.latest(player, tick)
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The player that a person controlled at a tick.
    pub fn avatar(&self, tick: Tick) -> Option<PlayerId> {
        let inputs = self.logs.iter().flat_map(|log| &log.inputs);
        inputs.take_while(|(from, _)| *from <= tick).last()?.1.map(|(player, _)| player)
    }

    /// The ticks that the first half took beyond its length, as when a penalty extends it.
    fn first_half_overrun(&self) -> Tick {
        let whistle = self.events().find(|event| event.what == Happening::PeriodEnd);
        Tick(whistle.map_or(0, |event| event.tick.0.saturating_sub(self.half_length().0)))
    }

    fn part<T: DeserializeOwned>(&self, block: usize, part: Part) -> Result<T, FileError> {
        let packed = &self.bytes[self.chunks[1 + block * PARTS + part as usize].clone()];
        decode(packed).map_err(|cause| FileError::new(&self.path, cause))
    }
}
