//! Writes a recording as the match is played.

use std::{mem, path::Path};

use super::{Header, Provenance, Recording, block::Log, packer::Packer};
use crate::{
    agent::Explanation,
    files::FileError,
    pitch::{Snapshot, TICKS_PER_SECOND, Tick},
    sim::Match,
};

pub(super) const BLOCK_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A frame is kept every so many ticks, and at every event.
pub(super) const FRAME_TICKS: u32 = 2;
/// Feelings change slowly, and are kept this often.
pub(crate) const SPIRITS_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// Whether a recording has a frame of the tick that the match has just played.
pub(crate) fn is_kept(game: &Match) -> bool {
    is_a_frame(game.tick(), !game.events().is_empty())
}

pub(crate) fn is_a_frame(tick: Tick, has_an_event: bool) -> bool {
    tick.0.is_multiple_of(FRAME_TICKS) || has_an_event
}

/// A recording being made. The file takes its name when it is finished.
pub struct Recorder {
    packer: Packer,
    log: Log,
    frames: Vec<Snapshot>,
    decisions: Vec<Explanation>,
}

impl Recorder {
    /// Starts recording a match that has not yet been stepped.
    pub fn create(path: &Path, game: &Match) -> Result<Self, FileError> {
        let setup = game.setup();
        let header = Header {
            made_by: env!("CARGO_PKG_VERSION").to_owned(),
            sheets: setup.sheets().clone(),
            half_length: setup.half_length(),
            layout: (*setup.layout).clone(),
            seed: game.seed(),
            choices: setup.choices().clone(),
            fingerprint: setup.fingerprint(),
            first_tick: game.tick(),
            provenance: Provenance::Played,
        };
        Ok(Self {
            packer: Packer::begin(path, &header)?,
            log: Log::default(),
            frames: vec![game.snapshot()],
            decisions: Vec::new(),
        })
    }

    /// For a match that cannot be played again from its seed. Every ten seconds of it are in the
    /// file, under its own name, as soon as they have been played.
    pub(super) fn live(mut self) -> Self {
        self.packer.is_live = true;
        self
    }

    /// Adds the tick that the match has just played. Call it after every step.
    pub fn add(&mut self, game: &Match) -> Result<(), FileError> {
        let tick = game.tick();
        if tick == self.log.last_tick {
            return Ok(());
        }
        (self.log.last_tick, self.log.digest) = (tick, game.digest());
        self.log.given.extend(game.inputs().map(|input| (Tick(tick.0 - 1), input)));
        if tick.0 % SPIRITS_TICKS == 1 {
            self.log.spirits.push(game.spirits());
        }
        self.log.events.extend(game.events());
        self.decisions.extend(game.deciders().filter_map(|player| game.explain(player)));
        if is_kept(game) {
            let frame = game.snapshot();
            self.log
                .periods
                .extend((frame.clock.elapsed.0 == 0).then_some((frame.clock.period, tick)));
            self.frames.push(frame);
        }
        if tick.0.is_multiple_of(BLOCK_TICKS) || self.packer.is_live && tick == Tick(1) {
            self.write_block()
        } else {
            Ok(())
        }
    }

    /// The match up to now, to be watched while the recording goes on.
    pub(crate) fn so_far(&mut self) -> Result<Recording, FileError> {
        self.write_block()?;
        self.packer.so_far()
    }

    /// Writes what is left and gives the file its name.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.log.is_last = true;
        self.write_block()?;
        self.packer.finish()
    }

    fn write_block(&mut self) -> Result<(), FileError> {
        let next = Log { last_tick: self.log.last_tick, digest: self.log.digest, ..Log::default() };
        let log = mem::replace(&mut self.log, next);
        self.packer.pack(log, mem::take(&mut self.frames), mem::take(&mut self.decisions))
    }
}
