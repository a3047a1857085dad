//! The match while he officiates: it keeps real time, is seen from his eyes, and is recorded.

use std::{path::PathBuf, time::SystemTime};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};

use crate::{
    app::{
        input::{Action, Bindings, is_pressed},
        playback::Pace,
        seat::{Avatar, Inputs, official::Officiant},
        state::Launch,
        viewer::{
            camera::Rig,
            shown::{Fixture, Happened, Shown, between},
        },
        widgets::{
            AVATAR, CASE, MARGIN, button, capitalised, footer, hint, panel,
            restart_choice::{Choice, Stoppage},
            scoreline, title,
        },
    },
    files::FileError,
    pitch::{Happening, Official, Signal, Snapshot},
    platform::clock,
    record::LiveRecording,
    refereeing::whistle::{Appointment, Marks},
    results::{Name, ResultsFile},
};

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
    officiant: Officiant,
    choice: Option<Choice>,
    /// What was last given.
    said: String,
}

impl Duty {
    pub(super) fn new(appointment: Appointment, name: Name, launch: &Launch) -> Self {
        let (game, (choice, said, unsaved, pace)) = (appointment.game(), default());
        let mut duty = Self {
            recording: LiveRecording::start(&launch.out, game),
            frames: [game.snapshot(), game.snapshot()],
            trainee: (name, clock::now(), launch.folder.results()),
            officiant: Officiant::new(appointment.official, &game.snapshot()),
            is_finished: false,
            appointment,
            unsaved,
            pace,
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
        self.officiant = Officiant::new(self.appointment.official, &self.frames[1]);
        (self.said, self.pace.paused) = (String::new(), true);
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
        self.appointment.step(self.officiant.controls);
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
        let keys = self.officiant.keys(bindings, has_a_pad);
        if let Some(choice) = &mut self.choice {
            let (at, last) = (game.place_in_question(), self.appointment.calls().pop());
            let involved = last
                .filter(|it| it.at.distance(at) < 3.0)
                .map(|it| it.involved)
                .unwrap_or_default();
            let (frame, is_awaited) = (&self.frames[1], game.awaits_a_restart());
            let stoppage =
                Stoppage { official, frame, fixture: &fixture, at, is_awaited, involved };
            if let Some(signal) = choice.show(ctx, &stoppage) {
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
    (time, inputs): (Res<Time<Real>>, Inputs),
    (duty, mut rig, mut avatar): (ResMut<Duty>, ResMut<Rig>, ResMut<Avatar>),
) {
    let duty = duty.into_inner();
    // The press that closes a panel is no signal.
    let was_in_play = std::mem::replace(&mut avatar.has_the_devices, duty.is_running());
    if !was_in_play || !duty.is_running() {
        return;
    }
    if let Some(signal) =
        duty.officiant.listen((&inputs, &mut rig.view), &duty.frames[1], time.delta_secs())
    {
        duty.appointment.signal(signal);
        duty.choice =
            duty.frames[1].restart.filter(|_| signal == Signal::Whistle).map(|_| Choice::default());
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
    rig.fixed = Some(duty.officiant.outlook(rig.view, &shown.snapshot));
}
