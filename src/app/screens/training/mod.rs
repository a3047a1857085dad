//! A trainee in a drill: one repetition after another, with the coach stepping in.

mod debrief;
mod inside;
mod lanes;
mod lessons;
mod stepping_in;

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiContexts;

use crate::{
    app::{
        Launch,
        handouts::Handouts,
        playback::Pace,
        seat::Avatar,
        settings::Settings,
        state::{AddScreen, Frame, Purpose, Screen, Train, entitle},
        viewer::{
            camera::{Outlook, Rig, View, follow_play, monitors::Monitors},
            shown::{Fixture, Happened, Shown, between},
        },
        widgets::Notice,
    },
    coaching::{Debrief, Entry, FIELD_OF_VIEW_DEG, Log, Repetition, Steering},
    files::{DataFolder, FileError},
    pitch::{Person, PlayerId, Tick},
    platform::{background::Job, clock},
    results::ResultsFile,
    scenario::{Choices, Setup, drill::Drill},
};

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Phase {
    Ready,
    Playing,
    Frozen,
    /// The screen is blank, and he is asked who is free.
    Blanked,
    Ended,
    Debrief,
    /// What has been shown is kept or dropped.
    Lessons,
}

#[derive(Resource)]
struct Training {
    /// With all of its progressions, and then the one that is played.
    drill: Drill,
    setup: Arc<Setup>,
    repetition: Repetition,
    phase: Phase,
    /// Repetitions begun.
    count: u32,
    pace: Pace,
    /// The tick that is looked at while play stands still.
    viewed: Tick,
    was_rewound: bool,
    /// Whether his cases play the trainee, to show him the drill. That is not kept as a result.
    is_shown: bool,
    /// Whether the avatar and the scene have yet to hear of a new repetition or a jump.
    is_cut: bool,
    /// Those who he has said are free, once he has been asked.
    answer: Option<Vec<PlayerId>>,
    held: Option<stepping_in::Held>,
    lanes: lanes::Lanes,
    judging: Job<(Debrief, Result<(), FileError>)>,
    debrief: Option<Debrief>,
    /// A place among the debrief's moments, or in its summary.
    moment: usize,
    is_detailed: bool,
    /// There is one if the coach is teaching.
    course: Option<lessons::Course>,
    log: Arc<Mutex<Log>>,
    data: DataFolder,
    notice: Notice,
}

/// What the training's screens draw on.
#[derive(SystemParam)]
struct Stage<'w, 's> {
    shown: Res<'w, Shown>,
    rig: Res<'w, Rig>,
    avatar: Res<'w, Avatar>,
    monitors: ResMut<'w, Monitors>,
    settings: ResMut<'w, Settings>,
    fixture: Res<'w, Fixture>,
    handouts: ResMut<'w, Handouts>,
    pads: Query<'w, 's, (), With<Gamepad>>,
    commands: Commands<'w, 's>,
}

impl FromWorld for Training {
    fn from_world(world: &mut World) -> Self {
        let (Train { drill, setup, trainee, purpose }, Launch { folder: data, seed, .. }) =
            (world.resource(), world.resource());
        let (setup, repetition) = (setup.clone(), Repetition::new(setup.clone(), *seed));
        let log = Log::begin(trainee.clone(), repetition.practice.title(), clock::now());
        let (
            pace,
            viewed,
            was_rewound,
            is_detailed,
            answer,
            held,
            judging,
            debrief,
            moment,
            notice,
        ) = default();
        let is_shown = *purpose == Purpose::Show;
        Self {
            drill: drill.clone(),
            course: (*purpose == Purpose::Teach).then(|| lessons::Course::new(&setup, data)),
            is_detailed,
            setup,
            repetition,
            phase: if is_shown { Phase::Playing } else { Phase::Ready },
            count: 1,
            pace,
            viewed,
            was_rewound,
            is_shown,
            is_cut: true,
            answer,
            held,
            lanes: default(),
            judging,
            debrief,
            moment,
            log: Arc::new(Mutex::new(log)),
            data: data.clone(),
            notice,
        }
    }
}

impl Training {
    fn who_and_what(&self) -> (String, String) {
        let log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        (log.name.to_string(), log.drill.clone())
    }

    /// For the window's title.
    fn state(&self) -> Vec<String> {
        let score = self.debrief.as_ref().filter(|_| self.phase == Phase::Debrief);
        let score = score.map(|it| {
            it.score().map_or("no score".to_owned(), |score| format!("decision score {score}"))
        });
        let name = self.repetition.practice.title();
        [name, format!("repetition {}", self.count), self.phase.to_string()]
            .into_iter()
            .chain(score)
            .collect()
    }

    /// The next repetition, or this one from its start.
    fn reset(&mut self, is_next: bool) {
        self.repetition =
            Repetition::new(self.setup.clone(), self.repetition.seed.wrapping_add(is_next.into()));
        (self.phase, self.count, self.is_cut) =
            (Phase::Ready, self.count + u32::from(is_next), true);
        (self.viewed, self.answer, self.judging, self.debrief, self.notice, self.lanes) = default();
        self.was_rewound = !is_next;
    }

    /// Starts again, as another progression, or with or without real opposition.
    fn recast(&mut self, progression: Option<String>, as_drawn: bool) {
        let choices = Choices { progression, as_drawn, ..self.setup.choices().clone() };
        match Setup::of_drill_with(&self.data, &self.drill, choices) {
            Ok(setup) => self.setup = Arc::new(setup),
            Err(error) => return self.notice = Some(Err(error.to_string())),
        }
        self.reset(false);
        self.was_rewound = false;
        let (log, title) = (
            self.log.lock().unwrap_or_else(PoisonError::into_inner).clone(),
            self.repetition.practice.title(),
        );
        if log.drill != title {
            self.log = Arc::new(Mutex::new(Log::begin(log.name, title, clock::now())));
        }
    }

    /// Play goes on from the tick that is looked at.
    fn branch(&mut self) {
        if self.viewed < self.repetition.last_tick() {
            self.repetition.rewind(self.viewed);
            (self.was_rewound, self.is_cut) = (true, true);
        }
        (self.answer, self.judging, self.debrief, self.lanes) = default();
    }

    fn resume(&mut self) {
        self.branch();
        self.phase = Phase::Playing;
    }

    /// The result is saved by the thread that judges it, so that moving on loses nothing.
    fn end(&mut self) {
        let (repetition, log, folder) =
            (self.repetition.clone(), self.log.clone(), self.data.results());
        let is_a_trial = !self.is_shown && !repetition.practice.is_as_drawn;
        let (was_rewound, counts) = (self.was_rewound, is_a_trial && self.course.is_none());
        if let Some(course) = &mut self.course {
            course.note((self.count, &repetition), self.is_shown);
            self.phase = Phase::Lessons;
            return;
        }
        self.phase = Phase::Ended;
        self.judging = Job::start(move || {
            let debrief = Debrief::of(&repetition);
            let saved = Entry::of(&repetition, &debrief, was_rewound).filter(|_| counts).map_or(
                Ok(()),
                |entry| {
                    let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
                    log.repetitions.push(entry);
                    log.save(&folder)
                },
            );
            (debrief, saved)
        });
    }

    fn play(
        &mut self,
        frame_s: f32,
        avatar: &mut Avatar,
        happened: &mut MessageWriter<Happened>,
    ) -> Shown {
        let advanced_s = self.pace.play_in(frame_s.min(0.25));
        for _ in 0..self.pace.ticks_due(advanced_s) {
            let controls = avatar.controls(self.repetition.frame(self.viewed));
            self.repetition
                .step(controls.map(|(_, controls)| Steering { intent: avatar.intent, controls }));
            avatar.hear(self.repetition.game().events());
            happened.write_batch(self.repetition.game().events().iter().copied().map(Happened));
            self.viewed = self.repetition.last_tick();
            if self.repetition.game().is_over() {
                self.end();
                break;
            }
        }
        let [earlier, later] = [self.viewed.0.saturating_sub(1), self.viewed.0]
            .map(|it| self.repetition.frame(Tick(it)));
        Shown { snapshot: between(earlier, later, self.pace.share()), advanced_s }
    }
}

pub(super) fn plugin(app: &mut App) {
    let frame = (advance.in_set(Frame::Step), aim.before(follow_play).in_set(Frame::Aim));
    let enter = |mut training: ResMut<Training>| training.is_cut = true;
    // The next training must not repeat this one's repetitions.
    let leave = |training: Res<Training>, mut launch: ResMut<Launch>| {
        launch.seed = training.repetition.seed.wrapping_add(1)
    };
    app.built::<Training>(Screen::Training)
        .draws(Screen::Training, show)
        .add_systems(OnEnter(Screen::Training), enter)
        .add_systems(OnExit(Screen::Training), leave)
        .add_systems(Update, frame.run_if(in_state(Screen::Training)));
}

fn show(
    mut contexts: EguiContexts,
    mut training: ResMut<Training>,
    mut stage: Stage,
    mut window: Single<&mut Window>,
) -> Result {
    if let Some((debrief, saved)) = training.judging.take() {
        training.notice =
            saved.err().map(|error| Err(format!("This result is not saved: {error}")));
        training.debrief = Some(debrief);
        training.look_at(0);
    }
    let ctx = contexts.ctx_mut()?;
    match training.phase {
        Phase::Ready | Phase::Playing | Phase::Ended => training.inside(ctx, &mut stage),
        Phase::Frozen => training.frozen(ctx, &mut stage),
        Phase::Blanked => training.blanked(ctx),
        Phase::Debrief => training.debriefing(ctx, &mut stage),
        Phase::Lessons => training.lessons(ctx, &mut stage),
    }
    entitle(&mut window, training.state());
    Ok(())
}

fn advance(
    (time, mut training): (Res<Time<Real>>, ResMut<Training>),
    (mut avatar, mut rig): (ResMut<Avatar>, ResMut<Rig>),
    (mut shown, mut fixture): (ResMut<Shown>, ResMut<Fixture>),
    mut happened: MessageWriter<Happened>,
) {
    shown.advanced_s = 0.0;
    let is_cut = std::mem::take(&mut training.is_cut);
    if is_cut {
        let repetition = &training.repetition;
        (*avatar, *fixture) = (
            Avatar::of(Some(repetition.trainee).filter(|_| !training.is_shown)),
            Fixture::of(&repetition.setup),
        );
        (rig.head, rig.view) =
            (None, if training.is_shown { View::Broadcast } else { View::FirstPerson });
    }
    avatar.is_in_play = training.phase == Phase::Playing;
    match training.phase {
        // A new avatar has yet to hear where the person looks.
        Phase::Playing if !is_cut => {
            *shown = training.play(time.delta_secs(), &mut avatar, &mut happened)
        }
        _ => shown.snapshot = training.frame(),
    }
}

fn aim(
    (training, shown, settings): (Res<Training>, Res<Shown>, Res<Settings>),
    (window, monitors): (Single<&Window>, Res<Monitors>),
    mut rig: ResMut<Rig>,
) {
    (rig.fixed, rig.panes, rig.is_covered) =
        (None, Vec::new(), matches!(training.phase, Phase::Blanked | Phase::Lessons));
    if rig.is_covered {
        return;
    }
    let (trainee, snapshot) = (training.repetition.trainee, &shown.snapshot);
    let own = Outlook::through_eyes(
        Person::Player(trainee),
        snapshot,
        snapshot.players[trainee.index()].gaze,
    );
    let wide = |outlook: Outlook, aspect_ratio| Outlook {
        shot: outlook.shot.across(FIELD_OF_VIEW_DEG, aspect_ratio),
        ..outlook
    };
    if matches!(training.phase, Phase::Frozen | Phase::Debrief) {
        rig.panes = vec![wide(own, monitors.aspect_ratio(0))];
    } else if !training.is_shown {
        let aspect_ratio =
            settings.stereo.aspect_ratio(window.width().max(1.0) / window.height().max(1.0));
        let outlook = wide(rig.head.map_or(own, |head| head.outlook(snapshot)), aspect_ratio);
        (rig.fixed, rig.panes) = (Some(outlook), settings.stereo.eyes(outlook));
    }
}
