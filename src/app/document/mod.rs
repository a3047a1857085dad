//! A file that is being edited: undo and redo, a copy that outlives a crash, and everything that
//! can be done to its file. Every editor has one.

mod bar;
mod filing;
mod history;
mod kinds;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use bevy_egui::egui;

use self::history::History;
use crate::{
    app::widgets::{Notice, file_choice::FileChoice},
    files::{DataFolder, FileError, LONGEST_STEM, Source, is_ron, list_folder, save, stem_for},
    platform::storage,
};

pub(crate) use filing::{Command, free_name};
pub(crate) use kinds::Editable;

/// What unsaved work is named, where it lies among saved files.
const UNSAVED: &str = "unsaved";

#[derive(Resource)]
pub(crate) struct Document<T: Editable> {
    pub value: T,
    /// What it is to be saved as, unless the value has a name in it.
    name: String,
    history: History<T>,
    /// As it was last read or saved.
    saved: Option<T>,
    /// The user's own file that it came from or went to, with the stem of the name that it had.
    file: Option<(String, PathBuf)>,
    /// The shipped one that it stands for or began as.
    pub shipped: Option<T>,
    /// What a crash would not lose, and the copy that holds it if no other file does.
    kept: T,
    rescue: Option<PathBuf>,
    /// A command that loses a file, and that has been asked for once under this name.
    doubted: Option<(Command, String)>,
    dialog: FileChoice,
    pub notice: Notice,
    data: DataFolder,
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The file of this name: the user's, or else the shipped one.
fn source<T: Editable>(data: &DataFolder, stem: &str) -> Result<Source, FileError> {
    data.find(&format!("{}/{stem}.ron", T::FOLDER))
}

fn write(value: &impl Editable, path: &Path) -> Result<(), FileError> {
    save(path, |out| out.write_all(value.to_text().as_bytes()))
}

fn shipped<T: Editable>(stem: &str) -> Option<T> {
    T::open(&source::<T>(&DataFolder::shipped(), stem).ok()?).ok()
}

impl<T: Editable> Document<T> {
    /// One that has no file yet.
    pub(crate) fn new(value: T, data: &DataFolder) -> Self {
        let (history, kept, data) = (History::of(&value), value.clone(), data.clone());
        let (name, saved, file, shipped, rescue, doubted, dialog, notice) = Default::default();
        Self {
            value,
            name,
            history,
            saved,
            file,
            shipped,
            kept,
            rescue,
            doubted,
            dialog,
            notice,
            data,
        }
    }

    /// One that is as its files have it, under a name by which the data folder may know it.
    pub(crate) fn stored(value: T, name: &str, data: &DataFolder) -> Self {
        let mut document = Self::new(value, data);
        document.comes_from(name, source::<T>(data, name).ok().as_ref());
        document
    }

    pub(crate) fn open(source: &Source, data: &DataFolder) -> Result<Self, FileError> {
        let mut document = Self::new(T::open(source)?, data);
        document.comes_from(&stem_of(&source.path), Some(source));
        Ok(document)
    }

    fn comes_from(&mut self, name: &str, source: Option<&Source>) {
        (self.name, self.saved) = (name.to_owned(), Some(self.value.clone()));
        let own = source.filter(|source| !DataFolder::is_shipped(source));
        self.file = own.map(|source| (self.stem(), source.path.clone()));
        self.shipped = shipped(&name.to_lowercase()).or(self.shipped.take());
    }

    /// The files of work that was left without being saved.
    pub(crate) fn rescues(data: &DataFolder) -> Vec<PathBuf> {
        let files = data.own(T::RESCUES).and_then(|it| list_folder(&it).ok()).unwrap_or_default();
        let is_one = |path: &PathBuf| T::RESCUES != T::FOLDER || stem_of(path).starts_with(UNSAVED);
        files.into_iter().filter(|path| is_ron(path) && is_one(path)).collect()
    }

    /// The file of this name, or else `fresh`, with any unsaved work that is newer.
    pub(crate) fn latest(name: Option<&str>, fresh: T, data: &DataFolder) -> Self {
        let changed = |path: &PathBuf| storage::inspect(path).ok().and_then(|it| it.changed);
        let file = name.and_then(|name| source::<T>(data, name).ok());
        let since = file.as_ref().and_then(|it| changed(&it.path));
        let newest =
            Self::rescues(data).into_iter().filter(|it| changed(it) > since).max_by_key(changed);
        let stored = file.and_then(|it| Self::open(&it, data).ok());
        let mut document = stored.unwrap_or_else(|| Self::new(fresh, data));
        newest.map(|path| document.obey(&Command::Resume(path)));
        document
    }

    pub(crate) fn rescued(path: &Path, data: &DataFolder) -> Result<Self, FileError> {
        let value = T::open(&Source::read(path)?)?;
        Ok(Self { rescue: Some(path.to_owned()), ..Self::new(value, data) })
    }

    pub(crate) fn name(&mut self) -> &mut String {
        self.value.name().unwrap_or(&mut self.name)
    }

    /// The name of its file, in the lower case in which names are looked up.
    pub(crate) fn stem(&mut self) -> String {
        let name = self.name().trim().to_lowercase();
        stem_for(name.strip_suffix(".ron").unwrap_or(&name), LONGEST_STEM)
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.value)
    }

    /// The user's own file, if it has one.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(_, path)| path.as_path())
    }

    /// The name that its file is asked for by, once it is saved.
    pub(crate) fn stored_as(&self) -> String {
        self.path().map_or(self.name.to_lowercase(), |path| stem_of(path).to_lowercase())
    }

    /// For the way out of an editor: the user's own file gets the work, if that is fit to be used.
    pub(crate) fn leave(&mut self, is_sound: bool) {
        let is_the_same = self.file.clone().is_some_and(|(stem, _)| stem == self.stem());
        if is_sound && is_the_same && !self.is_saved() {
            self.obey(&Command::Save);
        }
        self.end_edit();
    }

    /// Whether the last thing that was asked of it was refused, with no edit since.
    pub(crate) fn is_refused(&self) -> bool {
        matches!(self.notice, Some(Err(_)))
    }

    /// Where its unsaved work is, if it has any.
    pub(crate) fn rescue(&self) -> Option<&Path> {
        self.rescue.as_deref()
    }

    pub(crate) fn forget_rescue(&mut self) {
        // One that stays behind is only offered again.
        _ = self.rescue.take().map(|path| storage::remove(&path));
    }

    /// Takes in what its file now holds. Unsaved work stays unless that has changed, and can then
    /// be had back by an undo.
    pub(crate) fn follow_file(&mut self, stored: T) {
        if self.saved.as_ref().is_some_and(|saved| *saved != stored) {
            (self.value, self.saved) = (stored.clone(), Some(stored));
            self.end_edit();
        }
    }

    /// Brings the copy on the disk up to date.
    fn keep(&mut self) {
        self.notice.take_if(|_| self.kept != self.value);
        if self.is_saved() || self.shipped.as_ref() == Some(&self.value) {
            self.forget_rescue();
        } else if let Some(folder) = self.data.own(T::RESCUES).filter(|_| self.kept != self.value) {
            let stem = if T::RESCUES == T::FOLDER { UNSAVED.to_owned() } else { self.stem() };
            let mut paths = (1..).map(|count| folder.join(format!("{stem}-{count}.ron")));
            self.rescue = self.rescue.take().or_else(|| paths.find(|path| !storage::exists(path)));
            if let Some(Err(error)) = self.rescue.as_ref().map(|path| write(&self.value, path)) {
                self.notice = Some(Err(format!("Your work would not survive a crash: {error}")));
            }
        }
        self.kept.clone_from(&self.value);
    }

    /// What has changed is now one step to undo, and safe from a crash.
    pub(crate) fn end_edit(&mut self) {
        self.keep();
        self.history.settle(&self.value);
    }

    /// For the end of each frame. A drag or a word is one edit. Returns whether none is under way.
    pub(crate) fn settle(&mut self, ctx: &egui::Context) -> bool {
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        match (is_dragging, ctx.text_edit_focused()) {
            (false, false) => self.end_edit(),
            (false, true) => self.keep(),
            (true, _) => {}
        }
        !is_dragging && !ctx.text_edit_focused()
    }
}
