//! The replay room: a recording in place of a match, with a video assistant's tools.

mod angle;
mod deck;
mod footage;
mod measures;
mod orbit;
pub(super) mod overlay;
mod panes;
mod phase;
mod reel;
mod room;
mod screen;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use angle::Angle;
pub(crate) use angle::Stock;
pub(super) use footage::Footage;
pub(super) use measures::OffsideCheck;
use panes::Panes;
pub(super) use reel::Moment;
pub(super) use room::Room;

use super::{
    Frame,
    front::{Front, at},
    live::{Captions, Live, Tape},
    requests::Request,
    scene::{Ghost, offside::OffsidePlanes},
    shown::{Inspected, Shown},
    ui,
};
use crate::pitch::{PlayerId, Tick};

/// A longer frame is a stall, and the replay does not make it up.
const LONGEST_FRAME_S: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    let is_open = at(Front::Room);
    let doors =
        (open_the_match.run_if(on_message::<Request>), enter.run_if(resource_added::<Room>));
    let screens = (screen::show, ui::release_focus).chain().run_if(is_open.clone());
    app.init_resource::<Panes>()
        .init_resource::<screen::Desk>()
        .add_systems(Update, doors.chain().in_set(Frame::Obey))
        .add_systems(Update, (publish, explain).chain().in_set(Frame::Step).run_if(is_open.clone()))
        .add_systems(Update, (panes::aim, screen::set_title).in_set(Frame::Aim).run_if(is_open))
        .add_systems(EguiPrimaryContextPass, screens.in_set(ui::Overlays));
}

fn open_the_match(
    mut requests: MessageReader<Request>,
    mut commands: Commands,
    live: Option<Res<Live>>,
    mut tape: ResMut<Tape>,
    mut captions: ResMut<Captions>,
) {
    let is_asked = requests.read().filter(|&&request| request == Request::Replay).count() > 0;
    let Some(live) = live.filter(|_| is_asked) else { return };
    let open = |recording| match live.is_over() {
        true => Room::new(recording, Tick(0)),
        false => Room::instant(recording),
    };
    match tape.so_far().map(|recording| recording.and_then(open)) {
        Some(Ok(room)) => commands.insert_resource(room),
        Some(Err(error)) => captions.notice.show(format!("There is no replay: {error}")),
        None => captions.notice.show("There is no replay, because this play is not recorded."),
    }
}

fn enter(mut panes: ResMut<Panes>, mut desk: ResMut<screen::Desk>) {
    (*panes, *desk) = default();
}

fn publish(
    time: Res<Time<Real>>,
    mut room: ResMut<Room>,
    mut shown: ResMut<Shown>,
    mut panes: ResMut<Panes>,
    (mut planes, mut ghost): (ResMut<OffsidePlanes>, ResMut<Ghost>),
) {
    shown.advanced_s = room.advance(time.delta_secs().min(LONGEST_FRAME_S));
    shown.snapshot = room.footage.reel.snapshot();
    ghost.0 = room.footage.ghost();
    panes.check = room.footage.check(&shown.snapshot, room.attacker);
    // Lines that moved with the play would suggest that every frame counts.
    planes.0 = panes.check.filter(|_| room.planes && room.is_paused()).map(|check| check.measure);
}

fn explain(
    mut room: ResMut<Room>,
    shown: Res<Shown>,
    mut inspected: ResMut<Inspected>,
    mut asked: Local<Option<(PlayerId, Tick)>>,
) {
    let question = inspected.player(&shown.snapshot).map(|player| (player, shown.snapshot.tick));
    if std::mem::replace(&mut *asked, question) == question {
        return;
    }
    let recording = &room.footage.reel.recording;
    // The search for a decision would run back through all the time that he made none.
    let deciding = question.filter(|&(player, tick)| {
        recording.avatar(tick) != Some(player) && shown.snapshot.is_playing(player)
    });
    match deciding.map_or(Ok(None), |(player, tick)| recording.explain(player, tick)) {
        Ok(explanation) => inspected.explanation = explanation,
        Err(error) => (inspected.explanation, room.warning) = (None, Some(error.to_string())),
    }
}
