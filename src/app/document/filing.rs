//! What can be done to a document as a whole.

use std::path::{Path, PathBuf};

use super::{Document, Editable, shipped, source, stem_of, write};
use crate::{
    files::{DataFolder, Source, may_replace, refuse_read_only, stem_for},
    platform::storage,
};

/// A team's file and the command line give these a meaning of their own.
const RESERVED: [&str; 3] = ["none", "cases", "standard"];
/// It leaves room in a file's name for what tells a copy apart.
const LONGEST_COPIED_NAME: usize = 26;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Undo,
    Redo,
    Save,
    /// Takes what is in the file of the name that has been typed.
    Load,
    /// Leaves this one for the file of another name.
    Open(String),
    /// Saves it under the name that has been typed, and removes its old file.
    Rename,
    Delete,
    RestoreShipped,
    Import(PathBuf),
    Export(PathBuf),
    /// Takes up unsaved work from an earlier run.
    Resume(PathBuf),
}

type Refusal = Box<dyn std::error::Error>;

fn is_taken<T: Editable>(data: &DataFolder, stem: &str) -> bool {
    data.names_under(T::FOLDER).iter().any(|name| name.to_lowercase() == stem)
}

fn own_path<T: Editable>(data: &DataFolder, stem: &str) -> Result<PathBuf, String> {
    if stem.is_empty() || RESERVED.contains(&stem) {
        return Err(format!("the {} needs a name of its own", T::NOUN));
    }
    let path = data.own(&format!("{}/{stem}.ron", T::FOLDER));
    path.ok_or("there is no data folder; name one with --data".to_owned())
}

/// The stem and the path for a new file of this name, which must replace and hide nothing.
pub(crate) fn free_name<T: Editable>(
    data: &DataFolder,
    name: &str,
) -> Result<(String, PathBuf), String> {
    let stem = stem_for(name, super::LONGEST_STEM);
    match is_taken::<T>(data, &stem) {
        true => Err(format!("there is already a {} named {stem}", T::NOUN)),
        false => own_path::<T>(data, &stem).map(|path| (stem, path)),
    }
}

impl<T: Editable> Document<T> {
    /// Returns whether it was done. The notice says how it went.
    pub(crate) fn obey(&mut self, command: &Command) -> bool {
        let asked = (command.clone(), self.stem());
        let is_sure = self.doubted.replace(asked.clone()) == Some(asked);
        self.history.settle(&self.value);
        let (deed, outcome) = match command {
            Command::Undo | Command::Redo => {
                self.notice = None;
                return self.history.go(&mut self.value, *command == Command::Undo);
            }
            Command::Save => ("saved", self.save(is_sure)),
            Command::Rename => ("renamed", self.rename(is_sure)),
            Command::Delete => ("deleted", self.delete(is_sure)),
            Command::Load => ("loaded", self.load()),
            Command::Open(name) => ("opened", self.turn_to(name)),
            Command::RestoreShipped => ("restored", self.restore_shipped()),
            Command::Import(path) => ("imported", self.import(path)),
            Command::Resume(path) => ("opened", self.resume(path)),
            Command::Export(path) => ("exported", self.export(path)),
        };
        self.doubted.take_if(|_| outcome.is_ok());
        self.end_edit();
        self.notice.insert(outcome.map_err(|cause| format!("Not {deed}: {cause}"))).is_ok()
    }

    /// Takes the first name like its own that no other file has.
    fn name_a_copy(&mut self) {
        let name = String::from_iter(self.name().chars().take(LONGEST_COPIED_NAME));
        for count in 1.. {
            *self.name() = format!("{name}, my copy {count}").trim_end_matches(" 1").to_owned();
            let stem = self.stem();
            if !is_taken::<T>(&self.data, &stem) {
                break;
            }
        }
    }

    /// Under a new name it is a new file, and the old one stays.
    fn save(&mut self, may_overwrite: bool) -> Result<String, Refusal> {
        self.value.obstacle().map_or(Ok(()), Err)?;
        let stem = self.stem();
        let own = self.file.clone().filter(|(old, _)| *old == stem).map(|(_, path)| path);
        let original = shipped::<T>(&stem);
        // A shipped drill's own name need not be that of its file.
        let is_named_as_shipped = original.is_some()
            || self
                .value
                .name()
                .is_some_and(|name| self.shipped.as_mut().and_then(T::name) == Some(name));
        if own.is_none() && is_named_as_shipped && !T::MAY_HIDE_SHIPPED {
            self.name_a_copy();
        }
        let stem = self.stem();
        let other = source::<T>(&self.data, &stem).ok().filter(|it| !DataFolder::is_shipped(it));
        if own.is_none() && other.is_some() && !may_overwrite {
            Err(format!(
                "another {} has this name. Change it, or ask again to replace that one.",
                T::NOUN
            ))?;
        }
        let path =
            own.or(other.map(|it| it.path)).map_or_else(|| own_path::<T>(&self.data, &stem), Ok)?;
        may_replace(&path, T::open)?;
        let is_restored = original.as_ref() == Some(&self.value)
            && own_path::<T>(&self.data, &stem).as_ref() == Ok(&path);
        if is_restored && storage::exists(&path) {
            storage::remove(&path)?;
            (self.saved, self.file) = (original, None);
            return Ok(format!("The shipped {} is back in use.", T::NOUN));
        }
        write(&self.value, &path)?;
        self.rescue.take_if(|rescue| *rescue == path);
        (self.saved, self.file) = (Some(self.value.clone()), Some((stem, path.clone())));
        Ok(format!("Saved as {}", path.display()))
    }

    fn rename(&mut self, may_overwrite: bool) -> Result<String, Refusal> {
        let (stem, old) = self.file.clone().ok_or("it has no file of yours")?;
        if stem == self.stem() {
            Err("type its new name first")?;
        }
        refuse_read_only(&old)?;
        let saved = self.save(may_overwrite)?;
        if self.path().and_then(storage::true_name) != storage::true_name(&old) {
            storage::remove(&old)?;
        }
        Ok(saved)
    }

    fn delete(&mut self, is_sure: bool) -> Result<String, Refusal> {
        let (_, path) = self.file.clone().ok_or("it has no file of yours")?;
        if !is_sure {
            Err(format!("ask again to remove {}", path.display()))?;
        }
        refuse_read_only(&path)?;
        storage::remove(&path)?;
        (self.saved, self.file, self.kept) = (None, None, self.value.clone());
        self.forget_rescue();
        Ok(format!("Deleted {}. Save brings it back.", path.display()))
    }

    fn load(&mut self) -> Result<String, Refusal> {
        let stem = self.stem();
        // A file that was made by hand may have spaces in its name.
        let typed = self.name().trim().to_lowercase().replace(['/', '\\'], "");
        let source = source::<T>(&self.data, &typed).or_else(|_| source::<T>(&self.data, &stem))?;
        self.value = T::open(&source)?;
        self.comes_from(&stem_of(&source.path), Some(&source));
        Ok("Loaded.".to_owned())
    }

    /// What was not saved stays on the disk as unsaved work.
    fn turn_to(&mut self, name: &str) -> Result<String, Refusal> {
        let other = Self::open(&source::<T>(&self.data, name)?, &self.data)?;
        self.keep();
        *self = other;
        Ok(String::new())
    }

    fn restore_shipped(&mut self) -> Result<String, Refusal> {
        self.value = self.shipped.clone().ok_or("none like it is shipped")?;
        Ok("Back as shipped.".to_owned())
    }

    fn import(&mut self, path: &Path) -> Result<String, Refusal> {
        if let Some(outcome) = self.value.take_in(path, &self.data) {
            return Ok(outcome?);
        }
        self.value = T::open(&Source::read(path)?)?;
        (self.name, self.file, self.saved) = (stem_of(path), None, None);
        Ok(format!("Imported {}. Save keeps it.", path.display()))
    }

    fn resume(&mut self, path: &Path) -> Result<String, Refusal> {
        let value = T::open(&Source::read(path)?)?;
        self.keep();
        (self.kept, self.value, self.rescue) = (value.clone(), value, Some(path.to_owned()));
        Ok("This is your unsaved work.".to_owned())
    }

    fn export(&self, path: &Path) -> Result<String, Refusal> {
        may_replace(path, T::open)?;
        write(&self.value.for_others(&self.data)?, path)?;
        Ok(format!("Exported as {}", path.display()))
    }
}
