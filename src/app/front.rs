//! Which part of the program has the window, and the scene that it starts from.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Frame, Launch,
    avatar::Avatar,
    benchmark::Benchmark,
    camera::{Rig, View},
    coach::Coach,
    line_up,
    live::Live,
    quiz::Quiz,
    replay::Room,
    scene::{Ghost, offside::OffsidePlanes},
    shown::{Fixture, Inspected, Shown},
};
use crate::pitch::PlayerId;

/// Each waits beneath those before it: a match under its replay, and both under a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Front {
    Coach,
    Room,
    Match,
    Quiz,
    Benchmark,
    Home,
}

#[derive(SystemParam)]
pub(super) struct Open<'w> {
    coach: Option<Res<'w, Coach>>,
    room: Option<Res<'w, Room>>,
    live: Option<Res<'w, Live>>,
    quiz: Option<Res<'w, Quiz>>,
    benchmark: Option<Res<'w, Benchmark>>,
}

impl Open<'_> {
    fn front(&self) -> Front {
        let all = [
            (self.coach.is_some(), Front::Coach),
            (self.room.is_some(), Front::Room),
            (self.live.is_some(), Front::Match),
            (self.quiz.is_some(), Front::Quiz),
            (self.benchmark.is_some(), Front::Benchmark),
        ];
        all.into_iter().find(|&(is_open, _)| is_open).map_or(Front::Home, |(_, front)| front)
    }
}

/// A condition for a system to run.
pub(super) fn at(front: Front) -> impl Fn(Open) -> bool + Clone {
    move |open| open.front() == front
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, restage.after(Frame::Obey).before(Frame::Step));
}

/// The person's player and camera in a match, while a drill has the use of both.
type Lent = (Option<PlayerId>, View);

fn restage(
    (open, launch): (Open, Res<Launch>),
    (mut shown, mut fixture, mut inspected): (ResMut<Shown>, ResMut<Fixture>, ResMut<Inspected>),
    (mut rig, mut avatar): (ResMut<Rig>, ResMut<Avatar>),
    (mut planes, mut ghost): (ResMut<OffsidePlanes>, ResMut<Ghost>),
    (mut last, mut lent): (Local<Option<Front>>, Local<Option<Lent>>),
) {
    let front = open.front();
    if last.replace(front) == Some(front) {
        return;
    }
    (rig.fixed, rig.panes, rig.is_covered) = default();
    (*inspected, *planes, *ghost) = default();
    if let Some((player, view)) = lent.take() {
        (*avatar, rig.view) = (Avatar::of(player), view);
    }
    match (front, &open.room, &open.live) {
        (Front::Coach, ..) => *lent = Some((std::mem::take(&mut *avatar).player(), rig.view)),
        (_, Some(room), _) => *fixture = room.fixture(),
        (.., Some(live)) => *fixture = Fixture::of(live.game().setup()),
        _ => (*fixture, *shown) = (Fixture::of(&launch.setup), line_up(&launch)),
    }
}
