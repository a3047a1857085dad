//! The row of buttons under the timeline.

use bevy_egui::egui::{self, Button, Ui};

use super::{keys, layout::RoomView};
use crate::app::{
    input::Action,
    playback::{Disclosure, Motion, SPEEDS},
    widgets::tool,
};

fn offer(ui: &mut Ui, view: &mut RoomView, button: Button, action: Action) {
    if tool(ui, button, action) {
        keys::obey(action, 0, view);
    }
}

pub(super) fn show(ui: &mut Ui, view: &mut RoomView) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let (room, lit) = (&*view.room, |text, on| Button::new(text).selected(on));
    let play = Button::new(if room.is_paused() { "Play" } else { "Pause" });
    let planes = lit("Offside planes", room.planes && room.is_paused());
    for (button, action) in [
        (Button::new("⏴ Incident"), Action::PreviousIncident),
        (Button::new("⏴ Touch"), Action::Previous),
        (Button::new("⏴ Frame"), Action::Earlier),
        (lit("Reverse", room.transport.motion == Motion::Reversing), Action::Reverse),
        (play.min_size(egui::vec2(46.0, 0.0)), Action::PlayOrPause),
        (Button::new("Frame ⏵"), Action::Later),
        (Button::new("Touch ⏵"), Action::Next),
        (Button::new("Incident ⏵"), Action::NextIncident),
    ] {
        if view.is_a_review() || !matches!(action, Action::PreviousIncident | Action::NextIncident)
        {
            offer(ui, view, button, action);
        }
    }
    ui.separator();
    for speed in SPEEDS {
        ui.selectable_value(&mut view.room.transport.speed, speed, format!("{speed}×"));
    }
    ui.separator();
    if view.room.disclosure != Disclosure::Hidden {
        offer(ui, view, planes, Action::Planes);
    }
    offer(ui, view, lit("Two views", view.panes.split), Action::TwoViews);
    if view.is_a_review() {
        offer(ui, view, Button::new("Bookmark"), Action::Bookmark);
    }
}
