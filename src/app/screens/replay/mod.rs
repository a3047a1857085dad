//! The replay room: a recording in place of a match, with a video assistant's tools.

mod bookmarks;
mod call;
mod controls;
mod keys;
mod layout;
mod lists;
mod panes;
mod pictures;
mod time_strips;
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
    let enter = |room: Res<Room>, mut fixture: ResMut<Fixture>| *fixture = room.footage.fixture();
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
    mut panes: ResMut<Panes>,
    (mut planes, mut ghost): (ResMut<OffsidePlanes>, ResMut<Ghost>),
) {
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
