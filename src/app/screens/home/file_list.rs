//! A folder's recordings, and for an analyst its other files, from which the replay room is entered.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::importing::Importing;
use crate::{
    app::{
        playback::Room,
        state::Navigate,
        widgets::{field, hint, is_entered, problem, scoreline},
    },
    files::{FileError, list_folder},
    pitch::Tick,
    platform::storage,
    record::Recording,
};

const LIST_HEIGHT: f32 = 270.0;
const ROW_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub(super) struct FileList {
    /// A folder or a file, as typed.
    place: String,
    folder: PathBuf,
    /// Recordings newest first and then the rest, each with a line about it once it has been in view.
    entries: Vec<(PathBuf, Option<String>)>,
    problem: Option<String>,
    pub importing: Importing,
}

/// A crash leaves `NAME.tlr.*.part`, which can still be reviewed.
fn is_recording(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".tlr") || (name.contains(".tlr.") && name.ends_with(".part"))
}

fn describe(path: &Path) -> Result<String, FileError> {
    let recording = Recording::open(path)?;
    let (end, note) =
        (recording.last_tick(), if recording.is_whole() { "" } else { ", cut short" });
    let frames = recording.frames_between(Tick(end.0.saturating_sub(2)), end)?;
    let score = frames.last().map(|frame| scoreline::in_words(frame, recording.sheets()));
    Ok(format!("{}, to {}{note}", score.unwrap_or_default(), recording.time_at(end)))
}

impl FileList {
    pub(super) fn list(&mut self, folder: &Path) {
        let listed = if storage::exists(folder) { list_folder(folder) } else { Ok(Vec::new()) };
        let mut paths = listed.as_deref().unwrap_or_default().to_vec();
        paths.sort_by_cached_key(|path| {
            let changed = storage::inspect(path).ok().and_then(|file| file.changed);
            (Reverse(changed.filter(|_| is_recording(path))), !storage::is_folder(path))
        });
        let kind = |path: &Path| if storage::is_folder(path) { "folder" } else { "" }.to_owned();
        self.entries = paths
            .into_iter()
            .map(|path| (path.clone(), (!is_recording(&path)).then(|| kind(&path))))
            .collect();
        self.folder = std::path::absolute(folder).unwrap_or(folder.to_owned());
        (self.place, self.problem) =
            (folder.display().to_string(), listed.err().map(|it| it.to_string()));
    }

    /// A match may have left a recording since.
    pub(super) fn list_again(&mut self) {
        if !self.place.is_empty() {
            self.list(&self.folder.clone());
        }
    }

    pub(super) fn open(&mut self, path: &Path, commands: &mut Commands) {
        let room = Recording::open(path).and_then(|recording| Room::new(recording, Tick(0)));
        self.problem = room.map(|room| commands.open(room)).err().map(|it| it.to_string());
    }

    /// Returns the entry that was clicked.
    fn entries(&mut self, ui: &mut Ui, has_all: bool) -> Option<PathBuf> {
        let is_listed =
            |(_, about): &&mut (PathBuf, Option<String>)| has_all || about.as_deref() != Some("");
        let mut listed: Vec<_> = self.entries.iter_mut().filter(is_listed).collect();
        if listed.is_empty() {
            ui.label("There is no recording here. Each match that you watch or play leaves one.");
        }
        let (mut picked, mut has_read) = (None, false);
        egui::ScrollArea::vertical().max_height(LIST_HEIGHT).show_rows(
            ui,
            ROW_HEIGHT,
            listed.len(),
            |ui, rows| {
                for (path, about) in &mut listed[rows] {
                    // One a frame, so that a long list does not hold the window up.
                    if about.is_none() && !std::mem::replace(&mut has_read, true) {
                        *about =
                            Some(describe(path).unwrap_or_else(|_| "cannot be opened".to_owned()));
                    }
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    let row = egui::Button::new(name.as_ref())
                        .right_text(about.as_deref().unwrap_or("…"));
                    if ui
                        .add(row.truncate().min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)))
                        .clicked()
                    {
                        picked = Some(path.clone());
                    }
                }
            },
        );
        picked
    }

    /// With a folder to save them in, it imports other people's files too.
    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands, imports: Option<&Path>) {
        let (mut picked, mut imported) = (None, None);
        if imports.is_some() {
            hint(
                ui,
                "Type a path, click a file, or drop files on this window: a recording, tables, Metrica CSV, FIFA EPTS or CDF.",
            );
        }
        ui.horizontal(|ui| {
            let is_entered = is_entered(&field(ui, &mut self.place, 400.0, "a folder or a file"));
            let typed = PathBuf::from(self.place.trim().trim_matches(['"', '\'']));
            picked = (ui.button("Open").clicked() || is_entered).then(|| typed.clone());
            if ui.button("Up").clicked() {
                picked = self.folder.parent().map(Path::to_owned);
            }
            if let Some(out) = imports.filter(|_| ui.button("Import this folder").clicked()) {
                self.importing.start(vec![typed], out);
            }
        });
        problem(ui, self.problem.as_deref());
        if imports.is_some() {
            if self.importing.collect() {
                self.list_again();
            }
            imported = self.importing.show(ui);
        }
        match (self.entries(ui, imports.is_some()).or(picked).or(imported), imports) {
            (Some(folder), _) if storage::is_folder(&folder) => self.list(&folder),
            (Some(file), Some(out)) if !is_recording(&file) => {
                self.importing.start(vec![file], out)
            }
            (Some(file), _) => self.open(&file, commands),
            (None, _) => {}
        }
    }
}
