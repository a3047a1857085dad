//! Bookmarks with notes and the reviewer's own ruling. Every change is saved at once.

use bevy_egui::egui::{self, Align, ComboBox, Layout, RichText, Ui};
use strum::VariantArray;

use super::layout::{BOOKMARK, RoomView, Tab, WARNING};
use crate::{
    app::{input::Action, playback::Command, widgets::FAINT},
    files::FileError,
    pitch::{Card, Tick},
    record::{Bookmark, Opinion, Review},
};

const LONGEST_NOTE: usize = 4000;
const CARDS: [(Option<Card>, &str); 3] =
    [(None, "No card"), (Some(Card::Yellow), "Yellow"), (Some(Card::Red), "Red")];

/// The state of the tab.
#[derive(Default)]
pub(super) struct Notebook {
    /// The bookmark whose note is to take the keyboard.
    wanted: Option<Tick>,
    deleted: Option<Bookmark>,
    /// Why the last change is not on the disk.
    pub unsaved: Option<FileError>,
}

/// A review that could not be read takes no changes, and the tab says why.
fn change(view: &mut RoomView, edit: impl FnOnce(&mut Review)) {
    match &mut view.room.review {
        Ok(review) => {
            edit(review);
            view.sidebar.notebook.unsaved = review.save().err();
        }
        Err(_) => view.sidebar.tab = Tab::Bookmarks,
    }
}

/// Marks a moment and opens its note for typing.
pub(super) fn add(view: &mut RoomView, tick: Tick) {
    view.room.obey(Command::Scrub(tick.into()));
    let frame = view.room.now().tick();
    change(view, |review| _ = review.mark(frame));
    (view.sidebar.tab, view.sidebar.notebook.wanted) = (Tab::Bookmarks, Some(frame));
}

/// A choice of ruling for a moment, which bookmarks it.
pub(super) fn rule_on(ui: &mut Ui, view: &mut RoomView, tick: Tick) {
    let given = view.room.review.as_ref().ok().and_then(|review| review.at(tick)?.ruling);
    let mut ruling = given;
    choose_ruling(ui, &mut ruling);
    if ruling != given {
        change(view, |review| review.mark(tick).ruling = ruling);
    }
}

fn choose_ruling(ui: &mut Ui, ruling: &mut Option<Opinion>) {
    let name =
        ruling.map_or("Your ruling".into(), |it| RichText::new(it.to_string()).color(BOOKMARK));
    ComboBox::from_id_salt("ruling").selected_text(name).height(400.0).show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.selectable_value(ruling, None, "None");
        for &choice in Opinion::VARIANTS {
            ui.selectable_value(ruling, Some(choice), choice.to_string());
        }
    });
}

pub(super) fn show(ui: &mut Ui, view: &mut RoomView) {
    let (bookmarks, path) = match &view.room.review {
        Ok(review) => (review.bookmarks.clone(), review.path.display().to_string()),
        Err(error) => {
            ui.colored_label(WARNING, error.to_string());
            ui.label(
                "It is left as it is. Mend it or move it away, then open the recording again.",
            );
            return;
        }
    };
    for (index, before) in bookmarks.iter().enumerate() {
        let mut after = before.clone();
        let is_deleted = ui.push_id(before.tick, |ui| edit(ui, view, &mut after)).inner;
        if is_deleted {
            change(view, |review| _ = review.bookmarks.remove(index));
            view.sidebar.notebook.deleted = Some(after);
            return;
        } else if after != *before {
            change(view, |review| review.bookmarks[index] = after);
        }
        ui.separator();
    }
    if let Some(deleted) =
        view.sidebar.notebook.deleted.take_if(|_| ui.button("Undo the deletion").clicked())
    {
        change(view, |review| review.mark(deleted.at()).clone_from(&deleted));
    }
    ui.colored_label(
        FAINT,
        format!(
            "{} marks the frame on the screen. Bookmarks are kept in {path}",
            Action::Bookmark.key()
        ),
    );
}

/// Returns whether it is to be deleted.
fn edit(ui: &mut Ui, view: &mut RoomView, bookmark: &mut Bookmark) -> bool {
    let heading = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().combo_width = 30.0;
        let time = egui::Button::new(view.time(bookmark.at(), 1));
        if ui
            .add(time.selected(view.snapshot.tick == bookmark.at()))
            .on_hover_text("Go there")
            .clicked()
        {
            view.room.obey(Command::Scrub(bookmark.at().into()));
            view.room.planes = view.room.incident().is_some_and(|it| it.kind == "offside");
        }
        choose_ruling(ui, &mut bookmark.ruling);
        let shown =
            CARDS.iter().find(|(card, _)| *card == bookmark.card).map_or("", |(_, name)| name);
        ComboBox::from_id_salt("card").selected_text(shown).show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (card, name) in CARDS {
                ui.selectable_value(&mut bookmark.card, card, name);
            }
        });
        let delete = |ui: &mut Ui| ui.button("🗑").on_hover_text("Delete").clicked();
        ui.with_layout(Layout::right_to_left(Align::Center), delete).inner
    });
    let id = ui.id().with("note");
    let is_wanted =
        view.sidebar.notebook.wanted.take_if(|wanted| *wanted == bookmark.at()).is_some();
    if is_wanted {
        // Before it is drawn, or what has been typed in this frame is lost.
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let note =
        egui::TextEdit::multiline(&mut bookmark.note).id(id).hint_text("Note; Esc when done");
    let note = ui.add(note.char_limit(LONGEST_NOTE).desired_rows(2).desired_width(f32::INFINITY));
    if is_wanted {
        note.scroll_to_me(None);
    }
    heading.inner
}
