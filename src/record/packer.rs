//! Packs each block in the background, so that no drawn frame waits for that.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Header, Recording,
    block::{Decisions, Log, Part},
    container::{refuse_newer, write_chunk, write_start},
    frames::Frames,
};
use crate::{
    agent::Explanation,
    files::{Draft, FileError},
    pitch::Snapshot,
    platform::background::Job,
};

pub(super) fn write_header(to: &mut dyn Write, header: &Header) -> io::Result<()> {
    write_start(to).and_then(|()| write_chunk(to, Part::Header, header))
}

pub(super) fn write_block(
    to: &mut dyn Write,
    log: &Log,
    frames: &[Snapshot],
    decisions: &[Explanation],
) -> io::Result<()> {
    write_chunk(to, Part::Log, log)?;
    write_chunk(to, Part::Frames, &Frames::pack(frames))?;
    write_chunk(to, Part::Decisions, &Decisions::pack(decisions))?;
    to.flush()
}

/// A recording's file while it is being written.
pub(super) struct Packer {
    path: PathBuf,
    /// Whether the file takes its name with its first block, and not its last.
    pub is_live: bool,
    /// Hands the file back once the last block is in it. Idle after a failure.
    job: Job<Result<Draft, FileError>>,
}

impl Packer {
    pub(super) fn begin(path: &Path, header: &Header) -> Result<Self, FileError> {
        let mut draft = Draft::create(path)?;
        refuse_newer(path)?;
        draft.write(|file| write_header(file, header))?;
        Ok(Self { path: path.to_owned(), is_live: false, job: Job::start(|| Ok(draft)) })
    }

    /// Waits for the block before, and starts on this one.
    pub(super) fn pack(
        &mut self,
        log: Log,
        frames: Vec<Snapshot>,
        decisions: Vec<Explanation>,
    ) -> Result<(), FileError> {
        let (mut draft, is_live) = (self.draft()?, self.is_live);
        self.job = Job::start(move || {
            let written = draft.write(|file| write_block(file, &log, &frames, &decisions));
            match written.and_then(|()| if is_live { draft.publish() } else { Ok(()) }) {
                // A match that was played cannot be made again, so the blocks before a full disk are kept.
                Err(error) => Err(draft.keep_after(error)),
                Ok(()) => Ok(draft),
            }
        });
        Ok(())
    }

    /// The blocks up to now, under the name that the file will have.
    pub(super) fn so_far(&mut self) -> Result<Recording, FileError> {
        let draft = self.draft()?;
        let recording = Recording::open(draft.path_so_far());
        self.job = Job::start(|| Ok(draft));
        let mut recording = recording?;
        recording.path.clone_from(&self.path);
        Ok(recording)
    }

    pub(super) fn finish(mut self) -> Result<(), FileError> {
        self.draft()?.finish()
    }

    fn draft(&mut self) -> Result<Draft, FileError> {
        self.job
            .wait()
            .unwrap_or_else(|| Err(FileError::new(&self.path, "the recording has already failed")))
    }
}

impl Drop for Packer {
    /// An unfinished file is removed, even if the program ends at once.
    fn drop(&mut self) {
        drop(self.draft());
    }
}
