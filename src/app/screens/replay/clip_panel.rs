//! What stands beside a clip: its ruling, a lesson's saved angles, and the class's way through it.

use bevy_egui::egui::{self, Button, RichText, Ui};

use super::{call, layout::RoomView};
use crate::{
    app::{
        document::Document,
        input::Action,
        playback::{Command, Disclosure, Room, Task},
        widgets::{
            GOOD, bullets, button, heading, hint, notes,
            picture::{PenLines, Picture},
            ruling, title,
        },
    },
    files::FileError,
    refereeing::{
        Excerpt,
        lesson::{Item, LONGEST_NOTES, Lesson, MOST_ANGLES, SavedAngle},
    },
};

/// The camera of one picture as it is now, with whatever has been drawn on it.
fn angle_of(view: &RoomView, pane: usize, pen: &PenLines) -> Option<SavedAngle> {
    let (pane, snapshot) = (&view.panes.all[pane], view.snapshot);
    let (frame, outlook) = pane.painted?;
    let own = pen.0.iter().filter(|it| it.1.first().is_some_and(|&start| frame.contains(start)));
    let mut lines = Picture { frame, outlook, snapshot }.fix(&PenLines(own.cloned().collect()));
    lines
        .extend(pane.drawing.iter().filter(|it| it.0 == snapshot.tick).flat_map(|it| it.1.clone()));
    let at = (!lines.is_empty()).then_some(snapshot.tick);
    Some(SavedAngle { camera: pane.angle?, zoom_stops: pane.zoom_stops, at, lines })
}

/// The incident that is on the screen, or else this moment, as it is being looked at.
pub(super) fn item_here(view: &RoomView, pen: &PenLines) -> Result<Item, FileError> {
    let (room, now) = (&*view.room, view.snapshot.tick);
    let incident =
        room.incident().filter(|it| it.key_tick.since(now) <= 4.0 && now.since(it.tick) <= 2.0);
    let span = incident.map_or([now; 2], |it| [it.key_tick, it.tick]);
    let name = incident.map_or("A moment".to_owned(), |it| call::headline(it).0);
    let angles = (0..view.panes.count()).filter_map(|pane| angle_of(view, pane, pen)).collect();
    let title = format!("{}, at {}", name.trim_start_matches("Due: "), view.time(span[1], 0));
    Item::new(&title, Excerpt::cut(&room.footage.frames.recording, span)?, angles)
}

fn turn_to(view: &mut RoomView, lesson: &Lesson, task: Task, disclosure: Disclosure) {
    match Room::of_lesson(lesson, task, disclosure) {
        Ok(room) => (*view.room, view.sidebar.notice) = (room, None),
        Err(cause) => view.sidebar.notice = Some(Err(cause)),
    }
}

/// Buttons for the incidents before and after. Returns the one that is asked for.
fn neighbours(ui: &mut Ui, place: usize, count: usize) -> Option<usize> {
    let offers = [
        ("Previous", Action::PreviousIncident, place.wrapping_sub(1)),
        ("Next", Action::NextIncident, place + 1),
    ];
    let row = |ui: &mut Ui| {
        let is_asked = |&(label, key, other): &(&str, Action, usize)| {
            ui.add_enabled_ui(other < count, |ui| button(ui, label, key)).inner
        };
        offers.into_iter().filter(is_asked).last().map(|it| it.2)
    };
    ui.horizontal(row).inner
}

fn prepare(ui: &mut Ui, view: &mut RoomView, item: &mut Item, pen: &mut PenLines) {
    ui.label(RichText::new(&item.title).size(16.0).strong());
    hint(
        ui,
        "Choose a camera, or drag the picture to free it. Pause, and draw with the pen. Then save the angle.",
    );
    let has_room = item.angles.len() < MOST_ANGLES;
    if ui.add_enabled_ui(has_room, |ui| button(ui, "Save this angle", Action::KeepAngle)).inner
        && let Some(angle) = angle_of(view, 0, pen)
    {
        // A drawing that is added to a saved angle makes no second one.
        item.angles.retain(|it| (it.camera, it.zoom_stops) != (angle.camera, angle.zoom_stops));
        item.angles.push(angle.clone());
        (view.room.views, *pen) = (vec![angle], PenLines::default());
    }
    heading(ui, &format!("Saved angles, of {MOST_ANGLES} at most"));
    item.angles.is_empty().then(|| hint(ui, "None yet, so Close and Contact are shown."));
    item.angles.retain(|angle| {
        let name = angle.camera.name(view.sheets)
            + if angle.lines.is_empty() { "" } else { ", with a drawing" };
        let row = |ui: &mut Ui| {
            ui.button(name).clicked().then(|| view.room.see_from(angle.clone()));
            !ui.button("Remove").clicked()
        };
        ui.horizontal(row).inner
    });
    heading(ui, "Your ruling");
    ruling::edit(ui, &mut item.ruling);
    heading(ui, "Notes");
    notes(ui, &mut item.notes, 3, LONGEST_NOTES);
    bullets(ui, &view.room.considerations);
}

fn present(ui: &mut Ui, view: &mut RoomView, lesson: &Lesson, [place, angle]: [usize; 2]) {
    let (item, is_hidden) = (&lesson.items[place], view.room.disclosure == Disclosure::Hidden);
    let angles = item.angles();
    let row = |ui: &mut Ui| {
        let is_asked = |it: &usize| {
            ui.add(Button::new(format!("Angle {}", it + 1)).selected(*it == angle)).clicked()
        };
        (0..angles.len()).filter(is_asked).last()
    };
    let clicked = ui.horizontal(row).inner;
    let (again, next) = ui
        .horizontal(|ui| {
            (button(ui, "Play it", Action::Again), button(ui, "Next angle", Action::NextAngle))
        })
        .inner;
    if let Some(angle) = clicked.or(next.then_some((angle + 1) % angles.len())) {
        view.room.task = Task::Present { item: place, angle };
        view.room.see_from(angles[angle].clone());
    }
    if again || is_hidden && (next || clicked.is_some()) {
        view.room.obey(Command::Again);
    }
    ui.separator();
    if button(ui, if is_hidden { "Reveal the answer" } else { "Hide it again" }, Action::Reveal) {
        let disclosure = if is_hidden { Disclosure::Whole } else { Disclosure::Hidden };
        turn_to(view, lesson, Task::Present { item: place, angle }, disclosure);
    } else if is_hidden {
        ui.label(
            RichText::new("What do you give? Say the decision, the restart and the card.")
                .size(17.0),
        );
        (place == 0).then(|| hint(ui, &lesson.notes));
    } else {
        heading(ui, &item.title);
        ui.label(RichText::new(format!("{}.", item.ruling)).size(19.0).color(GOOD));
        ui.label(RichText::new(&item.notes).size(15.0));
        bullets(ui, &view.room.considerations);
    }
}

pub(super) fn show(
    ui: &mut Ui,
    view: &mut RoomView,
    document: &mut Document<Lesson>,
    pen: &mut PenLines,
) {
    let count = document.value.items.len();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match view.room.task {
        Task::Prepare(place) | Task::Present { item: place, .. } if place < count => {
            title(ui, format!("Incident {} of {count}", place + 1));
            match (neighbours(ui, place, count), &view.room.task) {
                (Some(item), Task::Prepare(_)) => {
                    turn_to(view, &document.value, Task::Prepare(item), Disclosure::Whole)
                }
                (Some(item), _) => turn_to(
                    view,
                    &document.value,
                    Task::Present { item, angle: 0 },
                    Disclosure::Hidden,
                ),
                (None, &Task::Present { angle, .. }) => {
                    present(ui, view, &document.value, [place, angle])
                }
                (None, _) => {
                    prepare(ui, view, &mut document.value.items[place], pen);
                    document.settle(ui.ctx());
                }
            }
        }
        _ => {
            title(ui, "What the referee weighs");
            bullets(ui, &view.room.considerations);
            button(ui, "Play it", Action::Again).then(|| view.room.obey(Command::Again));
        }
    });
}
