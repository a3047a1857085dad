//! A player's replay: one picture, its caption, and a few large buttons.

use bevy_egui::egui::{Color32, RichText, Shape, Ui, vec2};

use super::layout::RoomView;
use crate::{
    app::{
        input::Action,
        playback::{Command, Task},
        widgets::{AVATAR, button, footer, picture::Picture},
    },
    pitch::{Angle, Person, Stock},
};

/// A moment is played until this long after it.
const AFTER_S: f64 = 4.0;
const SLOW: f32 = 0.25;

/// Returns whether he is done.
pub(super) fn show(ui: &mut Ui, view: &mut RoomView) -> bool {
    let Task::Moments(all) = &view.room.task else { return false };
    let (player, place, count, (key, caption)) =
        (all.player, all.place, all.moments.len(), all.moments[all.place].clone());
    let (frame, painter) = (ui.max_rect(), ui.painter());
    if let Some(outlook) = view.monitors.paint(0, painter, frame, Color32::WHITE) {
        let picture = Picture { frame, outlook, snapshot: view.snapshot };
        picture.label(painter, view.sheets, |it| it.side() == player.side(), &[]);
        let feet = picture.place(view.snapshot.players[player.index()].position.extend(0.0));
        if let Some(feet) = feet.filter(|_| outlook.eyes_of.is_none()) {
            painter.add(Shape::ellipse_stroke(feet, vec2(26.0, 9.0), (2.5, AVATAR)));
        }
    }
    let (room, pane) = (&mut *view.room, &mut view.panes.all[0]);
    let is_over =
        room.now().seconds_since(key) >= AFTER_S || room.now().tick() >= room.footage.frames.end();
    (is_over && !room.is_paused()).then(|| room.obey(Command::PlayOrPause));
    let cameras = [Stock::Broadcast, Stock::Close, Stock::BehindGoal].map(Angle::Stock);
    let cameras = Vec::from_iter(cameras.into_iter().chain([Angle::Eyes(Person::Player(player))]));
    let camera = cameras.iter().position(|it| pane.chosen == Some(*it)).unwrap_or(0);
    pane.chosen = Some(cameras[camera]);
    let mut is_done = false;
    footer(ui.ctx(), "moments", 860.0, |ui| {
        ui.label(RichText::new(format!("{} of {count}. {caption}", place + 1)).size(16.0));
        ui.horizontal(|ui| {
            button(ui, "Again", Action::Again).then(|| room.play_moment(place));
            if button(ui, if room.is_paused() { "Play" } else { "Pause" }, Action::PlayOrPause) {
                room.obey(if is_over { Command::Again } else { Command::PlayOrPause });
            }
            let is_slow = room.transport.speed == SLOW;
            if button(ui, if is_slow { "Real speed" } else { "Slow" }, Action::Slower) {
                room.transport.speed = if is_slow { 1.0 } else { SLOW };
            }
            button(ui, "Camera", Action::SwapView)
                .then(|| pane.choose(Some(cameras[(camera + 1) % cameras.len()])));
            button(ui, "Next", Action::NextIncident).then(|| room.play_moment((place + 1) % count));
            button(ui, "Replay room", Action::InstantReplay)
                .then(|| (room.task, room.key) = (Task::Review, None));
            is_done = button(ui, "Back", Action::Leave);
        });
    });
    is_done
}
