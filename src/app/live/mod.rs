//! The match in the window: it keeps up with real time, is recorded, and fills [`Shown`].

mod captions;
mod obey;
mod pace;
mod rerun;
mod tape;

use std::{collections::VecDeque, time::Duration};

use bevy::{prelude::*, window::ExitSystems};

pub(super) use captions::Captions;
pub(super) use pace::Pace;
use rerun::{Recent, Rerun};
pub(super) use tape::Tape;

use super::{
    Frame, Launch,
    avatar::Avatar,
    camera::Rig,
    front::{Front, at},
    requests::Request,
    settings::{Action, Inputs, Settings},
    shown::{Happened, Inspected, Shown, between},
    teach::Lessons,
};
use crate::{
    analysis::{rating::Rating, report::Scout},
    pitch::{Happening, MatchEvent, PlayerId, Snapshot, Tick},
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
    /// Whom the person controlled from each tick on.
    spells: Vec<(Tick, Option<PlayerId>)>,
    recent: Recent,
    /// A goal that is being shown again, while the match waits.
    pub rerun: Option<Rerun>,
}

impl Live {
    fn new(game: Match) -> Self {
        let latest = game.snapshot();
        let earlier = latest.clone();
        let (events, pace, spent, spells, recent) = default();
        let scout = Scout::at_kick_off(&game);
        Self {
            game,
            earlier,
            latest,
            saved: None,
            events,
            scout,
            pace,
            spent,
            spells,
            recent,
            rerun: None,
        }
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

    /// Of all that the person did, if he played.
    pub(super) fn rating(&self) -> Option<Rating> {
        let him = |tick| self.spells.iter().rfind(|(from, _)| *from < tick)?.1;
        (!self.spells.is_empty()).then(|| Rating::of(&self.events, him))
    }

    fn step(&mut self, avatar: &mut Avatar) {
        if self.spells.last().and_then(|&(_, player)| player) != avatar.player() {
            self.spells.push((self.latest.tick, avatar.player()));
        }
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
    let step = (fade_captions, advance, publish, rerun).chain().run_if(at(Front::Match));
    app.init_resource::<Tape>()
        .init_resource::<Captions>()
        .add_systems(Startup, skip_home_screen)
        .add_systems(Update, (obey.in_set(Frame::Obey), step.in_set(Frame::Step)))
        .add_systems(Last, save_on_exit.after(ExitSystems).run_if(on_message::<AppExit>));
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
    (launch, settings): (Res<Launch>, Res<Settings>),
    mut live: ResMut<Live>,
    mut avatar: ResMut<Avatar>,
    mut tape: ResMut<Tape>,
    (mut captions, mut lessons): (ResMut<Captions>, ResMut<Lessons>),
    (mut requests, mut happened): (MessageWriter<Request>, MessageWriter<Happened>),
) {
    let live = &mut *live;
    avatar.is_in_play = live.is_running() && live.rerun.is_none();
    if !avatar.is_in_play {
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
            captions.hear(event, live.game.sheets());
            happened.write_batch((live.pace.speed() <= 1.0).then_some(Happened(*event)));
        }
        lessons.watch(&live.game, &live.latest);
        let is_wanted =
            settings.goal_replays && live.pace.speed() <= 1.0 && live.latest.shoot_out.is_none();
        live.rerun = live.recent.see(&live.latest, live.game.events()).filter(|_| is_wanted);
        // Whoever played is shown his rating first.
        if live.is_at_an_interval() && (!live.is_over() || live.spells.is_empty()) {
            live.pace.paused = !live.is_over();
            requests.write(Request::Interval);
        }
        if live.is_over() {
            tape.finish();
        }
        if !live.is_running() || live.rerun.is_some() {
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

fn rerun(
    (time, inputs): (Res<Time<Real>>, Inputs),
    mut live: ResMut<Live>,
    mut shown: ResMut<Shown>,
    mut rig: ResMut<Rig>,
) {
    let is_skipped = inputs.is_new(Action::Pass) || !live.is_running();
    let frame =
        live.rerun.as_mut().filter(|_| !is_skipped).and_then(|it| it.advance(time.delta_secs()));
    match frame {
        Some((snapshot, advanced_s)) => *shown = Shown { snapshot, advanced_s },
        None => live.rerun = None,
    }
    rig.fixed = live.rerun.as_ref().map(|rerun| rerun.outlook(&live.game.setup().layout.field));
}

fn save_on_exit(mut tape: ResMut<Tape>, mut exit: ResMut<Messages<AppExit>>) {
    tape.finish();
    if matches!(tape.outcome, Some(Err(_))) {
        exit.write(AppExit::error());
    }
}
