//! A text file read a line at a time, so that its size does not matter.

use std::{
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressBarIter};

use crate::{files::FileError, platform::storage};

/// A frame of CDF, which has the longest lines, takes a few kilobytes.
const LONGEST_LINE_BYTES: usize = 1 << 20;

pub(super) struct Lines {
    pub path: PathBuf,
    /// The line that was read last, and its number from 1.
    pub text: String,
    pub number: usize,
    /// False if the file stops without ending that line.
    pub is_ended: bool,
    reader: BufReader<ProgressBarIter<storage::Reader>>,
    bytes: Vec<u8>,
}

impl Lines {
    pub(super) fn open(path: &Path, progress: &ProgressBar) -> Result<Self, FileError> {
        let file = storage::open(path).map_err(|cause| FileError::io(path, cause))?;
        let reader = BufReader::with_capacity(1 << 16, progress.wrap_read(file));
        let (path, text) = (path.to_owned(), String::new());
        Ok(Self { path, text, number: 0, is_ended: true, reader, bytes: Vec::new() })
    }

    /// Goes to the next line that is not blank. False at the end of the file.
    pub(super) fn advance(&mut self) -> Result<bool, FileError> {
        loop {
            let is_ended = self.read().map_err(|cause| FileError::io(&self.path, cause))?;
            if !is_ended && self.bytes.is_empty() {
                return Ok(false);
            }
            self.number += 1;
            if self.bytes.len() > LONGEST_LINE_BYTES {
                return Err(self.fault("a line may be 1 MiB long at most"));
            }
            let text = String::from_utf8_lossy(&self.bytes);
            let text = text.trim_start_matches('\u{feff}');
            if !text.trim().is_empty() {
                text.clone_into(&mut self.text);
                self.is_ended = is_ended;
                return Ok(true);
            }
        }
    }

    /// Reads up to LF, CRLF or CR, and says whether one came.
    fn read(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        while self.bytes.len() <= LONGEST_LINE_BYTES {
            let held = self.reader.fill_buf()?;
            let end = held.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (taken, ending) = (end.unwrap_or(held.len()), end.map(|end| held[end]));
            self.bytes.extend_from_slice(&held[..taken]);
            self.reader.consume(taken + usize::from(ending.is_some()));
            if ending == Some(b'\r') && self.reader.fill_buf()?.starts_with(b"\n") {
                self.reader.consume(1);
            }
            if ending.is_some() || taken == 0 {
                return Ok(ending.is_some());
            }
        }
        Ok(false)
    }

    /// An error on this line. One that the file stops in has most likely been cut.
    pub(super) fn fault(&self, cause: impl ToString) -> FileError {
        let error = FileError::at_line(&self.path, self.number, cause);
        if self.is_ended { error } else { error.adding("the file stops here, so it may be cut") }
    }
}
