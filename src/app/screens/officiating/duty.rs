//! The match while he officiates: it keeps real time, is seen from his eyes, and is recorded.

use std::{path::PathBuf, time::SystemTime};

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use bevy_egui::egui::{self, Align2, RichText};

use super::choosing::Choice;
use crate::{
    app::{
        input::{Action, Bindings, is_pressed},
        playback::{LiveRecording, Pace},
        seat::{Avatar, Inputs, wanted_turn, wanted_way},
        state::Launch,
        viewer::{
            camera::{Outlook, Rig, Shot, View, behind, first_person},
            shown::{Fixture, Happened, Shown, between},
        },
        widgets::{
            AVATAR, CASE, MARGIN, button, capitalised, footer, hint, panel, scoreline, title,
        },
    },
    files::FileError,
    pitch::{Controls, Happening, Official, Person, Signal, Snapshot},
    platform::clock,
    refereeing::whistle::{Appointment, Marks},
    results::{Name, ResultsFile},
};

const JOG_MPS: f32 = 4.5;
const SPRINT_MPS: f32 = 8.0;
/// Faster than this he would turn his back on play.
const BACKPEDAL_MPS: f32 = 3.4;
/// Left alone for this long, his eyes go back to the play.
const LOOKING_S: f32 = 2.5;
/// He attends to things some way off, so he takes in less than a player.
const FOV: f32 = 0.8;
const TILT: f32 = -0.07;

#[derive(Resource)]
pub(super) struct Duty {
    pub appointment: Appointment,
    pub recording: LiveRecording,
    pub is_finished: bool,
    /// Why his marks are not saved.
    pub unsaved: Option<FileError>,
    trainee: (Name, SystemTime, PathBuf),
    /// The last two ticks, between which the picture is drawn.
    frames: [Snapshot; 2],
    /// It waits before each passage.
    pace: Pace,
    heading: Vec2,
    tilt: f32,
    looking_s: f32,
    controls: Controls,
    choice: Option<Choice>,
    /// What was last given.
    said: String,
}

impl Duty {
    pub(super) fn new(appointment: Appointment, name: Name, launch: &Launch) -> Self {
        let (game, (tilt, looking_s, controls, choice, said, unsaved, pace)) =
            (appointment.game(), default());
        let mut duty = Self {
            recording: LiveRecording::start(&launch.out, game),
            frames: [game.snapshot(), game.snapshot()],
            trainee: (name, clock::now(), launch.folder.results()),
            heading: Vec2::X,
            is_finished: false,
            appointment,
            unsaved,
            pace,
            tilt,
            looking_s,
            controls,
            choice,
            said,
        };
        duty.get_ready();
        duty
    }

    fn get_ready(&mut self) {
        if self.appointment.is_between_passages() {
            self.appointment.skip(|game| self.recording.add(game));
        }
        self.frames = [0; 2].map(|_| self.appointment.game().snapshot());
        (self.heading, self.tilt, self.pace.paused) = (self.easy_gaze(), TILT, true);
        (self.controls, self.said, self.looking_s) = default();
    }

    /// A referee watches the ball, and an assistant has it and the line both in view.
    fn easy_gaze(&self) -> Vec2 {
        let (frame, official) = (&self.frames[1], self.appointment.official);
        let to_ball = (frame.ball.position.truncate()
            - frame.officials[official as usize].position)
            .normalize_or(Vec2::X);
        let across = official.attackers().map(|side| side.turn(Vec2::Y));
        across.map_or(to_ball, |it| {
            Vec2::from_angle((0.5 * it.angle_to(to_ball)).clamp(-0.45, 0.45)).rotate(it)
        })
    }

    fn save(&mut self) {
        let (name, started, folder) = &self.trainee;
        let sitting = self.appointment.sitting(name.clone(), *started);
        self.unsaved = (sitting.length() > 0).then(|| sitting.save(folder).err()).flatten();
    }

    pub(super) fn finish(&mut self) {
        if !std::mem::replace(&mut self.is_finished, true) {
            self.recording.finish();
            self.save();
        }
    }

    fn is_running(&self) -> bool {
        !self.is_finished && !self.pace.paused && self.choice.is_none()
    }

    fn step(&mut self, happened: &mut MessageWriter<Happened>) {
        self.appointment.step(self.controls);
        let game = self.appointment.game();
        self.frames = [self.frames[1].clone(), game.snapshot()];
        self.recording.add(game);
        happened.write_batch(game.events().iter().copied().map(Happened));
        for event in game.events() {
            let name = |side| &game.sheets()[side].name;
            self.said = match event.what {
                Happening::Advantage { side } => format!("Advantage to {}", name(side)),
                Happening::Awarded { kind, side } => format!("{kind} to {}", name(side)),
                Happening::Touch { restart: Some(_), .. } | Happening::Whistle => String::new(),
                Happening::Due(_) if game.awaits_a_restart() => String::new(),
                _ => continue,
            };
        }
        let has_given = game.events().iter().any(|it| matches!(it.what, Happening::Awarded { .. }));
        if game.awaits_a_restart() {
            self.choice = Some(Choice::default());
        } else if self.appointment.is_over() {
            self.finish();
        } else if self.appointment.is_between_passages() {
            self.get_ready();
            self.appointment.is_over().then(|| self.finish());
        }
        has_given.then(|| self.save());
    }

    /// For the title bar.
    pub(super) fn state(&self) -> String {
        let passage = self
            .appointment
            .passages
            .map_or(String::new(), |[it, of]| format!("passage {it} of {of}, "));
        match Marks::of(&self.appointment.calls()).filter(|_| self.is_finished) {
            Some(marks) => format!("marked {:.0}", marks.overall),
            None if self.is_finished => "no marks".to_owned(),
            None if self.choice.is_some() => passage + "your decision",
            None => passage + if self.pace.paused { "ready" } else { "in play" },
        }
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, (bindings, has_a_pad): (&Bindings, bool)) {
        let (game, official) = (self.appointment.game(), self.appointment.official);
        let fixture = Fixture::of(game.setup());
        panel(ctx, "scoreboard", Align2::LEFT_TOP, [MARGIN; 2], |ui| {
            ui.horizontal(|ui| scoreline::show(ui, &self.frames[1], &fixture, &[], 0));
            (!self.said.is_empty()).then(|| ui.colored_label(CASE, capitalised(&self.said)));
        });
        let key = |action| bindings.name(action, has_a_pad);
        let keys = match official {
            Official::Referee => {
                format!("{} whistles, {} plays advantage", key(Action::Chase), key(Action::Shoot))
            }
            _ => format!("{} flags for offside", key(Action::Chase)),
        };
        if let Some(choice) = &mut self.choice {
            if let Some(signal) = choice.show(ctx, &self.appointment, &fixture.sheets) {
                self.appointment.signal(signal);
                self.choice = None;
            }
        } else if self.pace.paused {
            let passage = self.appointment.passages.map(|[it, of]| format!("Passage {it} of {of}"));
            let mut is_ended = false;
            footer(ctx, "ready", 640.0, |ui| {
                title(ui, passage.unwrap_or(official.to_string()));
                ui.colored_label(AVATAR, format!("{keys}."));
                ui.label(format!(
                    "{} runs, {} sprints, and {} looks. Left alone, your eyes follow the play. {} changes the camera.",
                    capitalised(&bindings.ways(has_a_pad)), key(Action::Sprint),
                    if has_a_pad { "the right stick" } else { "the mouse" }, key(Action::Camera),
                ));
                hint(
                    ui,
                    match official {
                        Official::Referee => {
                            "Keep within about 16 m, side on to the challenge, with nobody in the way."
                        }
                        _ => {
                            "Keep level with the second-last defender, and flag when the runner plays the ball."
                        }
                    },
                );
                ui.horizontal(|ui| {
                    self.pace.paused = !button(ui, "Play", Action::Confirm);
                    is_ended = button(ui, "End, and see my marks", Action::End);
                });
            });
            is_ended.then(|| self.finish());
        } else {
            panel(ctx, "keys", Align2::CENTER_BOTTOM, [0.0, MARGIN], |ui| {
                ui.label(
                    RichText::new(format!("{keys}, {} pauses", Action::Leave.key())).size(13.0),
                );
            });
            self.pace.paused = is_pressed(ctx, Action::Leave);
        }
    }
}

pub(super) fn listen(
    (time, motion, inputs): (Res<Time<Real>>, Res<AccumulatedMouseMotion>, Inputs),
    (duty, mut rig, mut avatar): (ResMut<Duty>, ResMut<Rig>, ResMut<Avatar>),
) {
    let (duty, seconds) = (duty.into_inner(), time.delta_secs().min(0.25));
    // The press that closes a panel is no signal.
    let was_in_play = std::mem::replace(&mut avatar.is_officiating, duty.is_running());
    if !was_in_play || !duty.is_running() {
        return;
    }
    let turn = wanted_turn(&inputs, &motion, seconds);
    duty.looking_s = if turn == Vec2::ZERO { duty.looking_s - seconds } else { LOOKING_S };
    let swing = duty.heading.angle_to(duty.easy_gaze()) * (4.0 * seconds).min(1.0);
    duty.heading = Vec2::from_angle(if duty.looking_s > 0.0 { -turn.x } else { swing })
        .rotate(duty.heading)
        .normalize();
    duty.tilt = if duty.looking_s > 0.0 {
        (duty.tilt - turn.y).clamp(-0.9, 0.5)
    } else {
        duty.tilt.lerp(TILT, seconds)
    };
    let official = duty.appointment.official;
    // An assistant's sideways is along his line.
    let ahead = official.attackers().map_or(duty.heading, |side| side.turn(Vec2::Y));
    let way = wanted_way(&inputs, rig.view, ahead);
    let speed = match way.dot(ahead) < -0.2 {
        true => BACKPEDAL_MPS,
        false if inputs.is_down(Action::Sprint) => SPRINT_MPS,
        false => JOG_MPS,
    };
    duty.controls =
        Controls { run: way * speed, face: duty.heading, look: duty.heading, ..default() };
    if inputs.is_new(Action::Camera) {
        rig.view = if rig.view == View::FirstPerson { View::Behind } else { View::FirstPerson };
    }
    let is_signalling = inputs.is_new(Action::Chase) || inputs.is_new(Action::Pass);
    if is_signalling && official != Official::Referee {
        duty.appointment.signal(Signal::Flag(official));
    } else if is_signalling {
        duty.appointment.signal(Signal::Whistle);
        duty.choice = duty.frames[1].restart.map(|_| Choice::default());
    } else if inputs.is_new(Action::Shoot) && official == Official::Referee {
        duty.appointment.signal(Signal::Advantage);
    }
}

pub(super) fn advance(
    (time, mut happened): (Res<Time<Real>>, MessageWriter<Happened>),
    (mut duty, mut shown, mut rig): (ResMut<Duty>, ResMut<Shown>, ResMut<Rig>),
) {
    let play_s = if duty.is_running() { duty.pace.play_in(time.delta_secs()) } else { 0.0 };
    for _ in 0..duty.pace.ticks_due(play_s) {
        duty.is_running().then(|| duty.step(&mut happened));
    }
    *shown = Shown {
        snapshot: between(&duty.frames[0], &duty.frames[1], duty.pace.share()),
        advanced_s: play_s,
    };
    let person = Person::Official(duty.appointment.official);
    let figure = person.figure(&shown.snapshot);
    rig.fixed = Some(match rig.view {
        View::FirstPerson => {
            let shot = Shot { fov: FOV, ..first_person(figure, duty.heading, duty.tilt) };
            Outlook { eyes_of: Some(person), ..shot.into() }
        }
        _ => behind(figure.position, duty.heading).into(),
    });
}
