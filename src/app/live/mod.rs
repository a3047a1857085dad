//! The match in the window: it keeps up with real time, is recorded, and fills [`Shown`].

mod captions;
mod obey;
mod pace;
mod tape;

use std::{collections::VecDeque, time::Duration};

use bevy::{prelude::*, window::ExitSystems};

pub(super) use captions::Captions;
use pace::Pace;
pub(super) use tape::Tape;

use super::{
    Frame, Launch,
    avatar::Avatar,
    replay::Room,
    requests::Request,
    shown::{Fixture, Inspected, Shown, between},
};
use crate::{
    analysis::report::Scout,
    pitch::{Happening, MatchEvent, Snapshot},
    scenario::Setup,
    sim::{Intervention, Match, SavedMatch},
};

/// How many frames the graph of decision time looks back over.
pub(super) const FRAMES_KEPT: usize = 120;

/// The match being played. The home screen shows while there is none.
#[derive(Resource)]
pub(super) struct Live {
    game: Match,
    /// The last two ticks, between which the picture is drawn.
    earlier: Snapshot,
    latest: Snapshot,
    saved: Option<(SavedMatch, Vec<MatchEvent>, Scout)>,
    /// Everything that has happened so far.
    pub events: Vec<MatchEvent>,
    pub scout: Scout,
    pub pace: Pace,
    /// The time spent on decisions in recent frames, oldest first.
    pub spent: VecDeque<Duration>,
}

impl Live {
    fn new(game: Match) -> Self {
        let latest = game.snapshot();
        let earlier = latest.clone();
        let (events, pace, spent) = default();
        let scout = Scout::at_kick_off(&game);
        Self { game, earlier, latest, saved: None, events, scout, pace, spent }
    }

    pub(super) fn game(&self) -> &Match {
        &self.game
    }

    /// The match changes from its next tick, and the recording keeps the change.
    pub(super) fn intervene(&mut self, intervention: Intervention, captions: &mut Captions) {
        if let Err(error) = self.game.intervene(intervention) {
            captions.notice.show(format!("The match goes on unchanged: {error}"));
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.is_over()
    }

    pub(super) fn is_running(&self) -> bool {
        !self.pace.paused && !self.is_over()
    }

    pub(super) fn has_a_save(&self) -> bool {
        self.saved.is_some()
    }

    fn step(&mut self, avatar: &mut Avatar) {
        self.game.control(avatar.controls(&self.latest));
        self.game.step();
        self.earlier = std::mem::replace(&mut self.latest, self.game.snapshot());
        self.events.extend(self.game.events());
        self.scout.watch(&self.game);
        avatar.hear(self.game.events());
    }

    /// Whether the last tick ended a period. A staged incident is too short to have figures.
    fn is_at_an_interval(&self) -> bool {
        let ends = |event: &MatchEvent| matches!(event.what, Happening::PeriodEnd { .. });
        self.game.setup().stage.is_none() && (self.is_over() || self.game.events().iter().any(ends))
    }
}

pub(super) fn plugin(app: &mut App) {
    let obey = (obey::start_or_leave, obey::change_match.run_if(resource_exists::<Live>)).chain();
    let step = (fade_captions, advance, publish).chain().run_if(in_a_match);
    app.init_resource::<Tape>()
        .init_resource::<Captions>()
        .add_systems(Startup, skip_home_screen)
        .add_systems(Update, (obey.in_set(Frame::Obey), step.in_set(Frame::Step)))
        .add_systems(Last, save_on_exit.after(ExitSystems).run_if(on_message::<AppExit>));
}

/// Whether a match has the window. During an instant replay it waits.
pub(super) fn in_a_match(live: Option<Res<Live>>, room: Option<Res<Room>>) -> bool {
    live.is_some() && room.is_none()
}

pub(super) fn fixture(setup: &Setup) -> Fixture {
    Fixture { sheets: setup.sheets().clone(), half_length: setup.half_length() }
}

fn skip_home_screen(launch: Res<Launch>, mut requests: MessageWriter<Request>) {
    if !launch.home_screen {
        requests.write(Request::KickOff);
    }
}

fn fade_captions(time: Res<Time<Real>>, mut captions: ResMut<Captions>) {
    captions.fade(time.delta_secs());
}

fn advance(
    time: Res<Time<Real>>,
    launch: Res<Launch>,
    mut live: ResMut<Live>,
    mut avatar: ResMut<Avatar>,
    mut tape: ResMut<Tape>,
    mut captions: ResMut<Captions>,
    mut requests: MessageWriter<Request>,
) {
    if !live.is_running() {
        return;
    }
    live.game.set_frame_budget(launch.frame_budget);
    live.game.begin_frame();
    let play_s = live.pace.play_in(time.delta_secs());
    let ticks = live.pace.ticks_due(play_s);
    for _ in 0..ticks {
        live.step(&mut avatar);
        tape.add(&live.game);
        for event in live.game.events() {
            captions.hear(event, launch.setup.sheets());
        }
        if live.is_at_an_interval() {
            live.pace.paused = !live.is_over();
            requests.write(Request::Interval);
        }
        if live.is_over() {
            tape.finish();
        }
        if !live.is_running() {
            break;
        }
    }
    // A frame between two ticks decides nothing, and would only put a gap in the graph.
    if ticks > 0 {
        if live.spent.len() == FRAMES_KEPT {
            live.spent.pop_front();
        }
        let spent = live.game.frame_spent();
        live.spent.push_back(spent);
    }
}

fn publish(
    time: Res<Time<Real>>,
    live: Res<Live>,
    avatar: Res<Avatar>,
    mut shown: ResMut<Shown>,
    mut inspected: ResMut<Inspected>,
) {
    shown.snapshot = between(&live.earlier, &live.latest, live.pace.share());
    shown.advanced_s = if live.is_over() { 0.0 } else { live.pace.play_in(time.delta_secs()) };
    let player = inspected.player(&shown.snapshot).filter(|&it| Some(it) != avatar.player());
    inspected.explanation = player.and_then(|player| live.game.explain(player));
}

fn save_on_exit(mut tape: ResMut<Tape>, mut exit: ResMut<Messages<AppExit>>) {
    tape.finish();
    if matches!(tape.outcome, Some(Err(_))) {
        exit.write(AppExit::error());
    }
}
