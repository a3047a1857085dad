//! The one rule for a command's outputs: it replaces only an earlier output of the same job, and
//! anything else needs `--force`.

use std::path::{Path, PathBuf};

use super::{
    FileError, Version,
    draft::destination,
    folder_of,
    receipt::{Receipt, Signature, hash_of, way_to},
    save,
};
use crate::platform::storage;

const NOT_OURS: &str = "it is not known to be an earlier output of this job";

/// What a file in an output's place shows of itself.
#[derive(Clone, Copy)]
pub(crate) enum Existing {
    /// A person's work is in it or depends on it, for this reason. No receipt outweighs that.
    Irreplaceable(&'static str),
    /// It says which job made it, and that is this one. It needs no receipt.
    Same,
    /// It has this command's mark, which is enough where no receipt says otherwise.
    Marked,
    /// Reading it and writing it again would lose nothing, so a job may add to it.
    Rewritable,
    /// Only a receipt can vouch for it. Without one it stays, for this reason.
    Other(&'static str),
}

impl Existing {
    pub(crate) const UNKNOWN: Self = Self::Other(NOT_OURS);

    /// Itself if that is so, and otherwise unknown.
    pub(crate) fn given(self, is_so: bool) -> Self {
        if is_so { self } else { Self::UNKNOWN }
    }
}

/// One run of a command that writes. Runs of one command are the same job.
pub(crate) struct OutputJob {
    command: &'static str,
    /// The files and folders that it reads.
    inputs: Vec<PathBuf>,
    is_of_one_match: bool,
    /// A file whose contents all go into the output, which may therefore take its place.
    base: Option<PathBuf>,
    is_forced: bool,
    claimed: Vec<PathBuf>,
}

/// A place that a job may write.
pub(crate) struct Output {
    path: PathBuf,
    /// With links followed.
    destination: PathBuf,
    job: Signature,
}

impl OutputJob {
    pub(crate) fn new(command: &'static str, inputs: &[PathBuf], is_forced: bool) -> Self {
        let (is_of_one_match, base, claimed) = Default::default();
        Self { command, inputs: inputs.to_vec(), is_of_one_match, base, is_forced, claimed }
    }

    /// Its output stands for a match, so a run on other inputs is another job.
    pub(crate) fn of_one_match(self) -> Self {
        Self { is_of_one_match: true, ..self }
    }

    pub(crate) fn adding_to(self, base: Option<PathBuf>) -> Self {
        Self { base, ..self }
    }

    /// Refuses a place that the job cannot or may not write. Claim every output before writing any.
    pub(crate) fn claim(
        &mut self,
        path: &Path,
        inspect: impl FnOnce(&Path) -> Existing,
    ) -> Result<Output, FileError> {
        let destination = destination(path)?;
        if self.claimed.contains(&destination) {
            return Err(FileError::new(path, "two outputs name the same file"));
        }
        let sources = self.inputs.iter().filter(|_| self.is_of_one_match);
        let sources = sources.map(|it| way_to(it, folder_of(&destination))).collect();
        let job = Signature { command: self.command.to_owned(), sources };
        let output = Output { path: path.to_owned(), destination, job };
        if !self.is_forced && storage::exists(path) {
            let advice =
                "it is left as it is, so choose another name, or add --force to replace it";
            self.judge(&output, inspect).map_err(|it| FileError::new(path, it).adding(advice))?;
        }
        storage::try_folder_of(&output.destination).map_err(|cause| FileError::new(path, cause))?;
        self.claimed.push(output.destination.clone());
        Ok(output)
    }

    /// Why the file that is there must stay, if it must.
    fn judge(
        &self,
        output: &Output,
        inspect: impl FnOnce(&Path) -> Existing,
    ) -> Result<(), String> {
        let Output { path, destination, job } = output;
        let is_it =
            |other: &PathBuf| storage::true_name(other).is_some_and(|it| it == *destination);
        if storage::is_read_only(path) {
            return Err("it is read-only".to_owned());
        } else if self.inputs.iter().any(is_it) {
            return Err("it is one of this command's own inputs".to_owned());
        } else if storage::inspect(path).is_ok_and(|file| file.bytes == 0) {
            return Ok(());
        }
        let existing = match inspect(path) {
            Existing::Irreplaceable(cause) => return Err(cause.to_owned()),
            Existing::Same => return Ok(()),
            Existing::Rewritable if self.base.iter().any(is_it) => return Ok(()),
            existing => existing,
        };
        let hash = hash_of(path).map_err(|cause| format!("it cannot be read: {cause}"))?;
        let (folder, name) = (folder_of(destination), name_of(destination));
        let receipts = Receipt::all_in(folder);
        let makers = Vec::from_iter(receipts.iter().filter(|it| it.hash == hash).map(|it| &it.job));
        Err(match (makers.last(), existing) {
            _ if makers.iter().any(|maker| maker.is_renewed_by(job, folder)) => return Ok(()),
            (Some(maker), _) if maker.command == job.command => "it is of another match".to_owned(),
            (Some(maker), _) => format!("it is an output of `{}`", maker.command),
            _ if receipts.iter().any(|receipt| receipt.name == name) => {
                "it has been changed since Touchline wrote it".to_owned()
            }
            (None, Existing::Marked) => return Ok(()),
            (None, Existing::Other(cause)) => cause.to_owned(),
            (None, _) => NOT_OURS.to_owned(),
        })
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Output {
    /// `write` is given the path to save at.
    pub(crate) fn write<E>(self, write: impl FnOnce(&Path) -> Result<(), E>) -> Result<(), E> {
        write(&self.path).map(|()| self.note_as_written())
    }

    /// Writes a whole text.
    pub(crate) fn save(self, text: &str) -> Result<(), FileError> {
        self.write(|path| save(path, |file| file.write_all(text.as_bytes())))
    }

    /// For one of several files that are written together.
    pub(crate) fn note_as_written(self) {
        let Self { destination, job, .. } = self;
        let Ok(hash) = hash_of(&destination) else { return };
        let receipt = Receipt { version: Version, name: name_of(&destination), hash, job };
        // The output is safe without it, and at worst the next run asks for --force.
        _ = receipt.file_in(folder_of(&destination));
    }
}
