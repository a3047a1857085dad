//! The match in the window: it keeps up with real time, is recorded, and fills [`Shown`].

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{
    Overlay,
    captions::Captions,
    figures::Figures,
    goal_replay::{GoalReplay, Recent},
    own_match::OwnMatch,
    teaching::Lessons,
};
use crate::{
    analysis::{rating::Rating, report::Scout},
    app::{
        Launch,
        input::Action,
        playback::{Moments, Pace, Room},
        seat::{Avatar, Inputs},
        settings::Settings,
        state::{KickOff, LastRecording},
        viewer::{
            camera::{Rig, View, set_piece},
            shown::{Fixture, Happened, Inspected, Shown, between},
        },
    },
    files::FileError,
    pitch::{Happening, MatchEvent, PlayerId, Snapshot, Tick},
    playing::Turn,
    record::{LiveRecording, Recording},
    sim::{Instruction, Intervention, Match, Seat},
    timeline::{TimePoint, Timeline},
};

/// How many frames the graph of decision time looks back over.
pub(crate) const FRAMES_KEPT: usize = 120;

/// The match being played.
#[derive(Resource)]
pub(crate) struct Live {
    timeline: Timeline,
    /// The last two ticks, between which the picture is drawn.
    earlier: Snapshot,
    latest: Snapshot,
    kept: Option<(TimePoint, Scout)>,
    /// Everything that has happened so far.
    pub(super) events: Vec<MatchEvent>,
    pub(super) scout: Scout,
    pub pace: Pace,
    /// The time spent on decisions in recent frames, oldest first.
    pub(super) spent: VecDeque<Duration>,
    /// Whom the person controlled from each tick on.
    spells: Vec<(Tick, Option<PlayerId>)>,
    pub(super) own: OwnMatch,
    recent: Recent,
    /// A goal that is being shown again, while the match waits.
    pub(super) goal_replay: Option<GoalReplay>,
    pub(super) captions: Captions,
    pub(super) recording: LiveRecording,
    /// The person's player and camera, while another screen has the viewer.
    parked: (Avatar, View),
}

impl FromWorld for Live {
    fn from_world(world: &mut World) -> Self {
        let (launch, settings) = (world.resource::<Launch>(), world.resource::<Settings>());
        let game = Match::new(launch.setup.clone(), launch.seed);
        let (earlier, latest, scout) =
            (game.snapshot(), game.snapshot(), Scout::at_kick_off(&game));
        let (recording, timeline) = (LiveRecording::start(&launch.out, &game), Timeline::new(game));
        let own = OwnMatch::of(*world.resource::<KickOff>(), launch, settings);
        let (kept, events, pace, spent, spells, recent, goal_replay, captions, parked) = default();
        let mut live = Self {
            timeline,
            earlier,
            latest,
            kept,
            events,
            scout,
            pace,
            spent,
            spells,
            own,
            recent,
            goal_replay,
            captions,
            recording,
            parked,
        };
        if let Some(side) = launch.control.map(PlayerId::side) {
            let terms = [
                Instruction::KeepBench(side),
                Instruction::Difficulty(side.opponents(), settings.difficulty),
            ];
            let taker = launch
                .control
                .filter(|it| settings.set_pieces && !it.is_keeper())
                .map(Instruction::Taker);
            let terms = terms
                .into_iter()
                .chain(settings.quick_restarts.then_some(Instruction::Brisk))
                .chain(taker);
            let trust = live.own.trust_to_restore(live.game());
            terms.map(Intervention::Instruction).chain(trust).for_each(|it| live.intervene(it));
            live.pace.paused = live.own.halt.is_some();
            live.parked = (Avatar::of(launch.control), settings.view);
        }
        live
    }
}

impl Live {
    pub(crate) fn game(&self) -> &Match {
        self.timeline.game()
    }

    /// The match changes from its next tick, and the recording keeps the change.
    pub(super) fn intervene(&mut self, intervention: Intervention) {
        if let Err(error) = self.timeline.intervene(intervention) {
            self.captions.notice.show(format!("The match goes on unchanged: {error}"));
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game().is_over()
    }

    /// Whether neither a ready screen nor a summary holds the match up.
    pub(super) fn is_under_way(&self) -> bool {
        self.own.halt.is_none() && !self.is_over()
    }

    pub(super) fn is_running(&self) -> bool {
        !self.pace.paused && !self.is_over()
    }

    pub(super) fn has_a_moment(&self) -> bool {
        self.kept.is_some()
    }

    pub(super) fn keep_moment(&mut self) {
        self.kept = Some((self.timeline.now(), self.scout.clone()));
        self.captions
            .notice
            .show(format!("Saved this moment. {} comes back to it.", Action::Restore.key()));
    }

    /// Goes back to the kept moment, if there is one.
    pub(super) fn restore(&mut self) -> bool {
        let Some((point, scout)) = self.kept.clone() else {
            self.captions.notice.show(format!(
                "Nothing is saved yet. {} saves a moment.",
                Action::KeepMoment.key()
            ));
            return false;
        };
        self.timeline.rewind(point);
        (self.earlier, self.latest, self.scout) =
            (self.game().snapshot(), self.game().snapshot(), scout);
        (self.recent, self.goal_replay, self.captions) = default();
        self.events.retain(|event| event.tick <= point.tick);
        self.own.go_back(point.tick);
        self.spells.retain(|&(from, _)| from <= point.tick);
        // A recording runs forward only, so it ends where the match branches.
        let report = self.recording.branch().unwrap_or_default();
        self.captions.notice.show(format!("Restored. Play from here is not recorded.\n{report}"));
        true
    }

    /// For one who plays, the last seconds and the goals. For one who watches, the replay room.
    pub(super) fn replay(&mut self) -> Option<Room> {
        let (Some(player), is_over) = (self.own.player, self.is_over()) else {
            return self.room(if self.is_over() {
                |whole| Room::new(whole, Tick(0))
            } else {
                Room::instant
            });
        };
        let goals = self.events.iter().filter_map(|event| match event.what {
            Happening::Goal { side, .. } => {
                Some((event.tick, format!("Goal for {}", self.game().sheets()[side].name)))
            }
            _ => None,
        });
        let last = (
            Tick(self.latest.tick.0.saturating_sub(Tick::from_seconds(4.0).0)),
            "The last seconds".to_owned(),
        );
        let moments = Vec::from_iter(goals.chain([last]));
        let place = if is_over { 0 } else { moments.len() - 1 };
        self.room(|whole| Room::of_moments(whole, Moments { player, moments, place }))
    }

    /// Opens the recording so far, or says why it cannot.
    pub(super) fn room(
        &mut self,
        open: impl FnOnce(Recording) -> Result<Room, FileError>,
    ) -> Option<Room> {
        let cause = match self.recording.so_far().map(|recording| recording.and_then(open)) {
            Some(Ok(room)) => return Some(room),
            Some(Err(error)) => error.to_string(),
            None => "this play is not recorded".to_owned(),
        };
        self.captions.notice.show(format!("There is no replay: {cause}"));
        None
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
        let is_his = self.own.take_turn(avatar, self.timeline.game(), &self.latest);
        if self.own.turn == Turn::Cut {
            self.timeline.begin_frame(None);
        }
        self.timeline.drive(Seat::FIRST, avatar.controls(&self.latest).filter(|_| is_his));
        self.timeline.step();
        let game = self.timeline.game();
        self.earlier = std::mem::replace(&mut self.latest, game.snapshot());
        self.events.extend(game.events());
        self.scout.watch(game);
        self.recording.add(game);
        game.events().iter().for_each(|event| self.captions.hear(event, game));
        avatar.hear(game.events());
        self.own.watch(avatar.player().filter(|_| is_his), game, &self.latest);
    }

    /// Whether the last tick ended a period. A staged incident is too short to have figures.
    fn is_at_an_interval(&self) -> bool {
        let ends = |event: &MatchEvent| matches!(event.what, Happening::PeriodEnd { .. });
        self.game().setup().incident().is_none()
            && (self.is_over() || self.game().events().iter().any(ends))
    }
}

pub(super) fn take_the_viewer(
    mut live: ResMut<Live>,
    mut fixture: ResMut<Fixture>,
    mut avatar: ResMut<Avatar>,
    mut rig: ResMut<Rig>,
) {
    *fixture = Fixture::of(live.game().setup());
    (*avatar, rig.view) = std::mem::take(&mut live.parked);
}

/// The launch's match begins in place of this one.
pub(super) fn start_afresh(world: &mut World) {
    world.resource_mut::<Live>().recording.finish();
    let (mut live, overlay) = (Live::from_world(world), Overlay::None);
    let (avatar, view) = std::mem::take(&mut live.parked);
    world.resource_mut::<Rig>().view = view;
    world.insert_resource(Fixture::of(live.game().setup()));
    world.insert_resource(avatar);
    world.insert_resource(overlay);
    world.insert_resource(live);
    let lessons = Lessons::from_world(world);
    world.insert_resource(lessons);
}

pub(super) fn leave_the_viewer(mut live: ResMut<Live>, mut avatar: ResMut<Avatar>, rig: Res<Rig>) {
    live.parked = (std::mem::take(&mut avatar), rig.view);
}

pub(super) fn advance(
    (time, launch, settings): (Res<Time<Real>>, Res<Launch>, Res<Settings>),
    (live, mut overlay, mut lessons): (ResMut<Live>, ResMut<Overlay>, ResMut<Lessons>),
    (mut avatar, mut happened): (ResMut<Avatar>, MessageWriter<Happened>),
) {
    let live = live.into_inner();
    live.captions.fade(time.delta_secs());
    live.own.fade(time.delta_secs());
    live.own.halt.take_if(|_| !live.pace.paused);
    avatar.is_in_play = live.is_running() && live.goal_replay.is_none();
    if !avatar.is_in_play {
        return;
    }
    // With no limit the time is still measured, for the graph.
    live.timeline.begin_frame(launch.frame_budget.or(Some(Duration::MAX)));
    let (play_s, is_unhurried) = (live.pace.play_in(time.delta_secs()), live.pace.speed() <= 1.0);
    let ticks = live.pace.ticks_due(play_s);
    let mut due = ticks;
    while due > 0 || live.own.turn == Turn::Cut {
        live.step(&mut avatar);
        let is_seen = live.own.turn != Turn::Cut;
        due = due.saturating_sub(is_seen.into());
        let game = live.timeline.game();
        happened.write_batch(
            game.events().iter().filter(|_| is_unhurried && is_seen).copied().map(Happened),
        );
        lessons.watch(game, &live.latest);
        let is_wanted = settings.goal_replays
            && !live.own.is_skipping
            && is_unhurried
            && live.latest.shoot_out.is_none();
        live.goal_replay = live.recent.see(&live.latest, game.events()).filter(|_| is_wanted);
        match live.is_at_an_interval().then(|| live.rating()).flatten() {
            Some(rating) => live.own.take_stock(&live.timeline, rating, &launch.folder),
            None if live.is_at_an_interval() => *overlay = Figures::open(live, true),
            None => {}
        }
        live.pace.paused |= live.own.halt.is_some();
        if live.is_over() {
            live.recording.finish();
        }
        if !live.is_running() || live.goal_replay.is_some() {
            break;
        }
    }
    // A frame between two ticks decides nothing, and would only put a gap in the graph.
    if ticks > 0 {
        live.spent.push_back(live.game().frame_spent());
        live.spent.drain(..live.spent.len().saturating_sub(FRAMES_KEPT));
    }
}

pub(super) fn publish(
    (time, live, avatar): (Res<Time<Real>>, Res<Live>, Res<Avatar>),
    (mut shown, mut inspected): (ResMut<Shown>, ResMut<Inspected>),
) {
    shown.snapshot = between(&live.earlier, &live.latest, live.pace.share());
    shown.advanced_s = if live.is_over() { 0.0 } else { live.pace.play_in(time.delta_secs()) };
    let player = inspected.player(&shown.snapshot).filter(|&it| Some(it) != avatar.player());
    inspected.explanation = player.and_then(|player| live.game().explain(player));
}

pub(super) fn replay_goal(
    (time, inputs): (Res<Time<Real>>, Inputs),
    (mut live, mut shown, mut rig): (ResMut<Live>, ResMut<Shown>, ResMut<Rig>),
) {
    let is_skipped = inputs.is_new(Action::Pass) || !live.is_running();
    let replay = live.goal_replay.as_mut().filter(|_| !is_skipped);
    match replay.and_then(|it| it.advance(time.delta_secs())) {
        Some((snapshot, advanced_s)) => *shown = Shown { snapshot, advanced_s },
        None => live.goal_replay = None,
    }
    let replay = live.goal_replay.as_ref().map(|it| it.outlook(&live.game().setup().layout.field));
    rig.fixed = replay.or(live.own.set_piece.map(|[ball, place]| set_piece(ball, place).into()));
}

/// The program fails if it ends with this match's recording lost.
pub(super) fn finish(
    mut live: ResMut<Live>,
    mut last: ResMut<LastRecording>,
    mut exit: ResMut<Messages<AppExit>>,
) {
    live.recording.finish();
    last.0 = live.recording.report();
    if !exit.is_empty() && matches!(live.recording.outcome, Some(Err(_))) {
        exit.write(AppExit::error());
    }
}
