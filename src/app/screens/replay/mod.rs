//! The replay room: a recording in place of a match, with a video assistant's tools.

mod bookmarks;
mod call;
mod clip_panel;
mod controls;
mod keys;
mod layout;
mod lists;
mod moments;
mod panes;
mod pictures;
mod time_strips;
mod video_panel;
mod whatif;

use bevy::prelude::*;

use self::{layout::Sidebar, panes::Panes};
use crate::{
    app::{
        playback::Room,
        state::{AddScreen, Frame, Screen},
        viewer::{
            scene::{Ghost, offside::OffsidePlanes},
            shown::{Fixture, Inspected, Shown},
        },
    },
    pitch::{PlayerId, Tick},
};

/// A longer frame is a stall, and the replay does not make it up.
const LONGEST_FRAME_S: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    let frame = (
        (publish, explain).chain().in_set(Frame::Step),
        (panes::aim, layout::set_title).in_set(Frame::Aim),
    );
    let enter = |mut room: ResMut<Room>| room.is_new = true;
    app.scoped::<Room>(Screen::Replay)
        .built::<Panes>(Screen::Replay)
        .built::<Sidebar>(Screen::Replay)
        .draws(Screen::Replay, layout::show)
        .add_systems(OnEnter(Screen::Replay), enter)
        .add_systems(Update, frame.run_if(in_state(Screen::Replay)));
}

fn publish(
    time: Res<Time<Real>>,
    mut room: ResMut<Room>,
    mut shown: ResMut<Shown>,
    (mut panes, mut fixture, mut sidebar): (ResMut<Panes>, ResMut<Fixture>, ResMut<Sidebar>),
    (mut planes, mut ghost): (ResMut<OffsidePlanes>, ResMut<Ghost>),
) {
    if std::mem::take(&mut room.is_new) {
        *fixture = room.footage.fixture();
    }
    // A word on the last incident does not stand over the next.
    sidebar.notice.take_if(|_| room.jumped_to.is_some());
    panes.follow(&mut room);
    shown.advanced_s = room.advance(time.delta_secs().min(LONGEST_FRAME_S));
    shown.snapshot = room.footage.frames.snapshot();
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
    let recording = &room.footage.frames.recording;
    // The search for a decision would run back through all the time that he made none.
    let deciding = question.filter(|&(player, tick)| {
        !recording.is_driven(player, tick) && shown.snapshot.is_playing(player)
    });
    match deciding.map_or(Ok(None), |(player, tick)| recording.explain(player, tick)) {
        Ok(explanation) => inspected.explanation = explanation,
        Err(error) => (inspected.explanation, room.warning) = (None, Some(error.to_string())),
    }
}
