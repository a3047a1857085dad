//! The row of buttons under the timeline.

use bevy_egui::egui::{self, Button, Ui};

use super::{Screen, bookmarks};
use crate::app::replay::{
    deck::{Motion, SPEEDS},
    room::Command,
};

pub(super) fn show(ui: &mut Ui, screen: &mut Screen) {
    let room = &mut *screen.room;
    ui.spacing_mut().item_spacing.x = 4.0;
    let lit = |text, on| Button::new(text).selected(on);
    let (motion, planes) = (room.deck.motion, room.planes && room.is_paused());
    let play =
        lit(if room.is_paused() { "Play" } else { "Pause" }, false).min_size(egui::vec2(46.0, 0.0));
    let row = [
        (Button::new("⏴ Incident"), "Previous incident: P", Command::Incident { forward: false }),
        (Button::new("⏴ Touch"), "Previous touch: Up", Command::Touch { forward: false }),
        (Button::new("⏴ Frame"), "One frame back: Left", Command::Frame { forward: false }),
        (lit("Reverse", motion == Motion::Reversing), "J", Command::Toggle(Motion::Reversing)),
        (play, "Space", Command::PlayOrPause),
        (Button::new("Frame ⏵"), "One frame on: Right", Command::Frame { forward: true }),
        (Button::new("Touch ⏵"), "Next touch: Down", Command::Touch { forward: true }),
        (Button::new("Incident ⏵"), "Next incident: N", Command::Incident { forward: true }),
    ];
    for (button, hint, command) in row {
        if ui.add(button).on_hover_text(hint).clicked() {
            room.obey(command);
        }
    }
    ui.separator();
    for speed in SPEEDS {
        ui.selectable_value(&mut room.deck.speed, speed, format!("{speed}×"));
    }
    ui.separator();
    if ui.add(lit("Offside planes", planes)).on_hover_text("O").clicked() {
        room.obey(Command::TogglePlanes);
    }
    screen.panes.split ^= ui.add(lit("Two views", screen.panes.split)).on_hover_text("V").clicked();
    if ui.button("Bookmark").on_hover_text("B").clicked() {
        bookmarks::add(screen, screen.room.now().tick());
    }
}
