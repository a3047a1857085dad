//! Writes a recording as the match is played.

use std::{
    io,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use serde::Serialize;

use super::{
    Header, Provenance, Recording,
    block::{Decisions, Log},
    container::{write_chunk, write_start},
    frames::Frames,
};
use crate::{
    agent::Explanation,
    files::{Draft, FileError},
    pitch::{Controls, PlayerId, Snapshot, TICKS_PER_SECOND},
    sim::Match,
};

pub(super) const BLOCK_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A frame is kept every so many ticks, and at every event.
pub(super) const FRAME_TICKS: u32 = 2;
/// Feelings change slowly, and are kept this often.
pub(crate) const SPIRITS_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// A recording being made. The file takes its name when it is finished.
pub struct Recorder {
    path: PathBuf,
    /// Packs the last block on a thread of its own, so that no drawn frame waits for that, and
    /// hands the file back. `None` after a failure.
    packer: Option<JoinHandle<Result<Draft, FileError>>>,
    log: Log,
    frames: Vec<Snapshot>,
    decisions: Vec<Explanation>,
    avatar: Option<(PlayerId, Controls)>,
    interventions_kept: usize,
}

fn put(to: &mut dyn io::Write, value: &impl Serialize) -> io::Result<()> {
    write_chunk(to, &postcard::to_stdvec(value).map_err(io::Error::other)?)
}

pub(super) fn begin(path: &Path, header: &Header) -> Result<Draft, FileError> {
    let mut draft = Draft::create(path)?;
    draft.write(|file| write_start(file).and_then(|()| put(file, header)))?;
    Ok(draft)
}

pub(super) fn put_block(
    to: &mut dyn io::Write,
    log: &Log,
    frames: &[Snapshot],
    decisions: &[Explanation],
) -> io::Result<()> {
    put(to, log)?;
    put(to, &Frames::pack(frames))?;
    put(to, &Decisions::pack(decisions))?;
    to.flush()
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
        let draft = begin(path, &header)?;
        let frames = vec![game.snapshot()];
        Ok(Self {
            path: path.to_owned(),
            packer: Some(thread::spawn(|| Ok(draft))),
            log: Log::default(),
            frames,
            decisions: Vec::new(),
            avatar: None,
            interventions_kept: 0,
        })
    }

    /// Adds the tick that the match has just played. Call it after every step.
    pub fn add(&mut self, game: &Match) -> Result<(), FileError> {
        let tick = game.tick();
        if tick == self.log.last_tick {
            return Ok(());
        }
        (self.log.last_tick, self.log.digest) = (tick, game.digest());
        if game.avatar() != self.avatar {
            self.avatar = game.avatar();
            self.log.inputs.push((tick, self.avatar));
        }
        self.log.cuts.extend(game.cut());
        self.log.interventions.extend_from_slice(&game.interventions()[self.interventions_kept..]);
        self.interventions_kept = game.interventions().len();
        if tick.0 % SPIRITS_TICKS == 1 {
            self.log.spirits.push(game.spirits());
        }
        self.log.events.extend(game.events());
        self.decisions.extend(game.deciders().filter_map(|player| game.explain(player)));
        if tick.0.is_multiple_of(FRAME_TICKS) || !game.events().is_empty() {
            let frame = game.snapshot();
            self.log
                .periods
                .extend((frame.clock.elapsed.0 == 0).then_some((frame.clock.period, tick)));
            self.frames.push(frame);
        }
        if tick.0.is_multiple_of(BLOCK_TICKS) { self.write_block() } else { Ok(()) }
    }

    /// The match up to now, to be watched while the recording goes on.
    pub fn so_far(&mut self) -> Result<Recording, FileError> {
        self.write_block()?;
        let draft = self.draft()?;
        let recording = Recording::open(draft.path_so_far());
        self.packer = Some(thread::spawn(|| Ok(draft)));
        let mut recording = recording?;
        recording.path.clone_from(&self.path);
        Ok(recording)
    }

    /// Writes what is left and gives the file its name.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.log.is_last = true;
        self.write_block()?;
        self.draft()?.finish()
    }

    /// The file, once the last block is in it.
    fn draft(&mut self) -> Result<Draft, FileError> {
        let packed = self.packer.take().and_then(|packer| packer.join().ok());
        packed
            .unwrap_or_else(|| Err(FileError::new(&self.path, "the recording has already failed")))
    }

    fn write_block(&mut self) -> Result<(), FileError> {
        let mut draft = self.draft()?;
        let next = Log { last_tick: self.log.last_tick, digest: self.log.digest, ..Log::default() };
        let log = std::mem::replace(&mut self.log, next);
        let (frames, decisions) =
            (std::mem::take(&mut self.frames), std::mem::take(&mut self.decisions));
        self.packer = Some(thread::spawn(move || {
            let written = draft.write(|file| put_block(file, &log, &frames, &decisions));
            // The blocks before a full disk can still be opened.
            written.map_err(|error| draft.keep_after(error)).map(|()| draft)
        }));
        Ok(())
    }
}

impl Drop for Recorder {
    /// An unfinished file is removed, even if the program ends at once.
    fn drop(&mut self) {
        drop(self.draft());
    }
}
