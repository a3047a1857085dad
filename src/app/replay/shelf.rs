//! The list of recordings, from which the replay room is entered.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, RichText, Ui},
};

use super::Room;
use crate::{
    app::ui::{panel, scoreline},
    files::{FileError, list_folder},
    pitch::Tick,
    record::Recording,
};

const WIDTH: f32 = 620.0;
const LIST_HEIGHT: f32 = 300.0;
const ROW_HEIGHT: f32 = 22.0;

/// A folder of recordings. The list shows while there is one, and no recording is open.
#[derive(Resource)]
pub(in crate::app) struct Shelf {
    /// A folder or a recording, as typed.
    place: String,
    /// Newest first, each with a line about it once it has been in view.
    recordings: Vec<(PathBuf, Option<String>)>,
    problem: Option<FileError>,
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

impl Shelf {
    pub(in crate::app) fn of(folder: &Path) -> Self {
        let listed = if folder.exists() { list_folder(folder) } else { Ok(Vec::new()) };
        let mut paths = listed.as_deref().unwrap_or_default().to_vec();
        paths.retain(|path| is_recording(path));
        paths.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        Self {
            place: folder.display().to_string(),
            recordings: paths.into_iter().map(|path| (path, None)).collect(),
            problem: listed.err(),
        }
    }

    /// Returns the recording that was clicked.
    fn list(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        if self.recordings.is_empty() {
            ui.label("There is no recording here. Each match that you watch or play leaves one.");
        }
        let (mut picked, mut has_read) = (None, false);
        let scroll =
            egui::ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
        scroll.show_rows(ui, ROW_HEIGHT, self.recordings.len(), |ui, rows| {
            for (path, about) in &mut self.recordings[rows] {
                // One a frame, so that a long list does not hold the window up.
                if about.is_none() && !std::mem::replace(&mut has_read, true) {
                    *about = Some(describe(path).unwrap_or_else(|_| "cannot be opened".to_owned()));
                }
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let row =
                    egui::Button::new(name.as_ref()).right_text(about.as_deref().unwrap_or("…"));
                if ui
                    .add(row.truncate().min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)))
                    .clicked()
                {
                    picked = Some(path.clone());
                }
            }
        });
        picked
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut shelf: ResMut<Shelf>,
) -> Result {
    let mut picked = None;
    panel(contexts.ctx_mut()?, "shelf", Align2::CENTER_CENTER, [0.0; 2], |ui| {
        egui::Frame::new().inner_margin(16).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.label(RichText::new("Replay room").size(26.0).strong());
            ui.horizontal(|ui| {
                ui.label("Folder or file");
                let field =
                    ui.add(egui::TextEdit::singleline(&mut shelf.place).desired_width(460.0));
                let entered =
                    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                if ui.button("Open").clicked() || entered {
                    picked = Some(PathBuf::from(shelf.place.trim().trim_matches('"')));
                }
            });
            ui.separator();
            picked = shelf.list(ui).or(picked.take());
            if let Some(problem) = &shelf.problem {
                ui.colored_label(Color32::LIGHT_RED, problem.to_string());
            }
            ui.separator();
            if ui.button("Home screen").clicked()
                || ui.input(|input| input.key_pressed(egui::Key::Escape))
            {
                commands.remove_resource::<Shelf>();
            }
        });
    });
    match picked {
        Some(folder) if folder.is_dir() => *shelf = Shelf::of(&folder),
        Some(path) => {
            let room = Recording::open(&path).and_then(|recording| Room::new(recording, Tick(0)));
            shelf.problem = room.map(|room| commands.insert_resource(room)).err();
        }
        None => {}
    }
    Ok(())
}
