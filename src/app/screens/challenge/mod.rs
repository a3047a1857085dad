//! Short tries at a drill, seen from the stand: the tutorial's steps, and the challenges for stars.

mod tutorial;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, Ui},
};

use self::tutorial::STEPS;
use crate::{
    app::{
        input::{Action, is_pressed},
        playback::Pace,
        seat::{Avatar, Inputs, hud},
        settings::Settings,
        state::{AddScreen, Challenge, Frame, Launch, Navigate, Screen, entitle},
        viewer::{
            camera::Rig,
            shown::{Fixture, Happened, Shown, between},
        },
        widgets::{
            AVATAR, BAD, GOOD, MARGIN, button, capitalised, footer, hint, panel, picture::Picture,
            problem, release_focus, stars, title,
        },
    },
    career::{
        Career,
        challenges::{Best, TRIES},
    },
    coaching::{Repetition, Steering},
    files::DataFolder,
    pitch::Tick,
    scenario::{Setup, drill::Drill},
};

/// The tutorial goes straight on, and says for this long how the last try went.
const LAST_TRY_S: f64 = 2.5;

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Phase {
    Ready,
    Playing,
    Paused,
    Finished,
}

#[derive(Resource)]
struct Go {
    challenge: Challenge,
    /// The step of the tutorial, or the try.
    place: usize,
    repetition: Repetition,
    phase: Phase,
    pace: Pace,
    /// Whether the avatar and the scene have yet to hear of this repetition.
    is_new: bool,
    /// Whether the last try was won, and how it ended.
    last: Option<(bool, String)>,
    so_far: Best,
    /// The best before this go, or why the go is not kept.
    kept: Result<Best, String>,
}

fn repetition(challenge: Challenge, place: usize, seed: u64) -> Repetition {
    let data = DataFolder::shipped();
    let (drill, seed) = match challenge {
        Challenge::Tutorial => (tutorial::drill(place), seed),
        Challenge::Stars(name) => {
            (Drill::source(&data, name).and_then(|it| Drill::read(&it)), place as u64)
        }
    };
    let setup = drill.and_then(|it| Setup::of_drill_with(&data, &it, default()));
    Repetition::new(Arc::new(setup.expect("the shipped files are sound")), seed)
}

/// He is home's in all of these drills.
fn for_him(words: &str) -> String {
    words.replace("home ", "your team ").replace("away ", "the other team ")
}

impl FromWorld for Go {
    fn from_world(world: &mut World) -> Self {
        Self::new(*world.resource::<Challenge>())
    }
}

impl Go {
    fn new(challenge: Challenge) -> Self {
        let (place, pace, last, so_far) = default();
        let (repetition, kept) = (repetition(challenge, 0, 0), Ok(default()));
        Self {
            challenge,
            place,
            repetition,
            phase: Phase::Ready,
            pace,
            is_new: true,
            last,
            so_far,
            kept,
        }
    }

    fn count(&self) -> usize {
        if self.challenge == Challenge::Tutorial { STEPS.len() } else { TRIES.into() }
    }

    /// To the next step or try if `is_done`, and otherwise to this one again.
    fn go_on(&mut self, is_done: bool, data: &DataFolder) {
        self.place += usize::from(is_done);
        if self.place < self.count() {
            self.repetition = repetition(self.challenge, self.place, self.repetition.seed + 1);
            let phase =
                if self.challenge == Challenge::Tutorial { Phase::Playing } else { Phase::Ready };
            return (self.phase, self.is_new) = (phase, true);
        }
        let mut before = Best::default();
        let saved = Career::change(data, |career| match self.challenge {
            Challenge::Tutorial => career.has_done_the_tutorial = true,
            Challenge::Stars(name) => {
                let best = career.bests.entry(name.to_owned()).or_default();
                before = *best;
                *best = if self.so_far.beats(before) { self.so_far } else { before };
            }
        });
        (self.phase, self.kept) = (
            Phase::Finished,
            saved.map(|_| before).map_err(|it| format!("This is not kept: {it}")),
        );
    }

    fn end(&mut self, data: &DataFolder) {
        let Some(verdict) = self.repetition.verdict() else { return };
        let is_a_lesson = self.challenge == Challenge::Tutorial;
        let is_won = if is_a_lesson {
            STEPS[self.place].is_won(&self.repetition)
        } else {
            self.so_far.add(&self.repetition)
        };
        let why = match (verdict.is_success && !is_won, is_a_lesson) {
            (true, true) => "that was a plain pass",
            (true, false) => "you never played the ball",
            _ => &verdict.why,
        };
        self.last = Some((is_won, for_him(&self.repetition.setup.sheets().plainly(why))));
        self.go_on(is_won || !is_a_lesson, data);
    }

    fn heading(&self) -> String {
        format!(
            "{}, {} of {}",
            self.repetition.practice.title(),
            (self.place + 1).min(self.count()),
            self.count()
        )
    }

    fn last_try(&self, ui: &mut Ui) {
        match &self.last {
            Some((true, _)) => _ = ui.colored_label(GOOD, "That worked!"),
            Some((false, why)) => _ = ui.colored_label(BAD, format!("Not this time: {why}.")),
            None => {}
        }
    }

    fn finished(&mut self, ui: &mut Ui, commands: &mut Commands) {
        if self.challenge == Challenge::Tutorial {
            title(ui, "You are ready to play");
            ui.label("In a match, find room, call for the ball, and follow the hints.");
        } else {
            ui.horizontal(|ui| {
                (
                    stars(ui, self.so_far.stars()),
                    title(
                        ui,
                        format!(
                            "{} of {TRIES} won, in {:.1} s",
                            self.so_far.wins, self.so_far.seconds.0
                        ),
                    ),
                )
            });
            let is_a_best = self.kept.as_ref().is_ok_and(|&before| self.so_far.beats(before));
            is_a_best.then(|| ui.colored_label(GOOD, "That is your best yet!"));
        }
        problem(ui, self.kept.as_ref().err().map(String::as_str));
        ui.horizontal(|ui| {
            if self.challenge != Challenge::Tutorial {
                button(ui, "Again", Action::Confirm).then(|| *self = Self::new(self.challenge));
            } else if button(ui, "Choose a match", Action::Confirm) {
                commands.back();
            }
            button(ui, "Back", Action::Leave).then(|| commands.back());
        });
    }

    fn waiting(
        &mut self,
        ui: &mut Ui,
        (data, inputs): (&DataFolder, &Inputs),
        commands: &mut Commands,
    ) {
        title(ui, self.heading());
        self.last_try(ui);
        let (drill, sheets) = (&self.repetition.practice.drill, self.repetition.setup.sheets());
        if self.challenge == Challenge::Tutorial {
            ui.colored_label(AVATAR, tutorial::instruction(self.place, inputs));
        } else {
            ui.colored_label(
                AVATAR,
                capitalised(&for_him(&sheets.plainly(&drill.aims().join(" ")))),
            );
            (self.place == 0).then(|| hint(ui, &drill.notes));
        }
        ui.horizontal(|ui| {
            button(ui, "Go", Action::Confirm).then(|| self.phase = Phase::Playing);
            if self.challenge == Challenge::Tutorial && button(ui, "Skip this step", Action::Skip) {
                self.last = None;
                self.go_on(true, data);
            }
            button(ui, "Leave", Action::Leave).then(|| commands.back());
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    let frame = advance.in_set(Frame::Step).run_if(in_state(Screen::Challenge));
    app.built::<Go>(Screen::Challenge).draws(Screen::Challenge, show).add_systems(Update, frame);
}

fn advance(
    (time, launch, mut settings): (Res<Time<Real>>, Res<Launch>, ResMut<Settings>),
    (go, mut avatar, mut happened): (ResMut<Go>, ResMut<Avatar>, MessageWriter<Happened>),
    (mut shown, mut fixture): (ResMut<Shown>, ResMut<Fixture>),
) {
    let go = go.into_inner();
    if std::mem::take(&mut go.is_new) {
        (*avatar, *fixture) =
            (Avatar::of(Some(go.repetition.trainee)), Fixture::of(&go.repetition.setup));
    }
    avatar.is_in_play = go.phase == Phase::Playing;
    let advanced_s = go.pace.play_in(time.delta_secs().min(0.25)) * f32::from(avatar.is_in_play);
    let it = &mut go.repetition;
    for _ in 0..go.pace.ticks_due(advanced_s) {
        let controls = avatar.controls(it.frame(it.last_tick()));
        it.step(controls.map(|(_, controls)| Steering { intent: avatar.intent, controls }));
        avatar.hear(it.game().events());
        happened.write_batch(it.game().events().iter().copied().map(Happened));
    }
    let [earlier, later] = [1, 0].map(|back| it.frame(Tick(it.last_tick().0.saturating_sub(back))));
    *shown = Shown { snapshot: between(earlier, later, go.pace.share()), advanced_s };
    if avatar.is_in_play && it.game().is_over() {
        let taught = STEPS.get(go.place).filter(|_| go.challenge == Challenge::Tutorial);
        settings.learned.extend(taught.filter(|step| step.is_won(it)).map(|step| step.teaches));
        go.end(&launch.folder);
    }
}

fn show(
    (mut contexts, mut commands, mut window): (EguiContexts, Commands, Single<&mut Window>),
    (mut go, launch, inputs): (ResMut<Go>, Res<Launch>, Inputs),
    (shown, rig, avatar, fixture): (Res<Shown>, Res<Rig>, Res<Avatar>, Res<Fixture>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let painter = ctx.layer_painter(egui::LayerId::background());
    let picture =
        Picture { frame: ctx.viewport_rect(), outlook: rig.outlook(), snapshot: &shown.snapshot };
    picture.label(&painter, &fixture.sheets, |it| Some(it) == avatar.player(), &[]);
    hud::assist(&painter, &picture, &avatar);
    match go.phase {
        Phase::Playing => {
            panel(ctx, "step", Align2::CENTER_TOP, [0.0, MARGIN], |ui| {
                ui.horizontal(|ui| {
                    (
                        title(ui, go.heading()),
                        (go.challenge == Challenge::Tutorial
                            && shown.snapshot.tick.seconds() < LAST_TRY_S)
                            .then(|| go.last_try(ui)),
                        hint(ui, format!("{} pauses", Action::Leave.key())),
                    )
                });
                if go.challenge == Challenge::Tutorial {
                    ui.label(
                        RichText::new(tutorial::instruction(go.place, &inputs))
                            .size(16.0)
                            .color(AVATAR),
                    );
                }
            });
            is_pressed(ctx, Action::Leave).then(|| go.phase = Phase::Paused);
            release_focus(ctx);
        }
        Phase::Finished => footer(ctx, "finished", 560.0, |ui| go.finished(ui, &mut commands)),
        _ => footer(ctx, "waiting", 620.0, |ui| {
            go.waiting(ui, (&launch.folder, &inputs), &mut commands)
        }),
    }
    entitle(&mut window, [go.heading(), go.phase.to_string()]);
    Ok(())
}
