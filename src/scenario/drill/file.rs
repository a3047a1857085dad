//! Reads and writes a drill's file.

use std::path::Path;

use super::Drill;
use crate::{
    files::{DataFolder, FileError, LONGEST_STEM, Source, save, stem_for, to_text},
    scenario::find,
};

impl Drill {
    /// The text of a shipped or saved drill by name, or of a file.
    pub(crate) fn source(data: &DataFolder, name: &str) -> Result<Source, FileError> {
        find(data, "drills", name)
    }

    /// A drill that can be played. The error has the first fault's place and lists them all.
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let drill: Self = source.parse()?;
        let faults = drill.faults();
        let Some(first) = faults.first() else { return Ok(drill) };
        let error = source.error_at(&first.words, &first.cause);
        Err(faults[1..].iter().take(9).fold(error, |error, fault| error.adding(&fault.cause)))
    }

    /// The name that it is saved and asked for under.
    pub(crate) fn stem(&self) -> String {
        let stem = stem_for(&self.name, LONGEST_STEM);
        if stem.is_empty() { "drill".to_owned() } else { stem }
    }

    pub(crate) fn text(&self) -> String {
        to_text(self)
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), FileError> {
        save(path, |file| file.write_all(self.text().as_bytes()))
    }
}
