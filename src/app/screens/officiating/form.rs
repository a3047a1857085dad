//! The page on which a seat is chosen: the referee's, an assistant's, or the video assistant's.

use std::{error::Error, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use strum::VariantArray;

use super::Duty;
use crate::{
    app::{
        input::Action,
        playback::Room,
        settings::Settings,
        state::{Launch, Navigate, Officiate},
        widgets::{button, field, hint, page, problem, row, title},
    },
    files::FileError,
    pitch::Official,
    platform::{background::Job, clock},
    refereeing::{
        Kind, Sitting, TestPlan,
        video::{self, Exercise, MOST_CHECKS, USUAL_CHECKS},
        whistle::Appointment,
    },
    results::Name,
    scenario::{Choices, Setup},
    sim::Match,
};

const PASSAGES: [usize; 3] = [3, 6, 10];
const MINUTES: [u8; 4] = [4, 10, 45, 90];

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Passages(usize),
    Minutes(u8),
}

#[derive(Resource)]
pub(super) struct AppointmentForm {
    /// `None` for the video assistant.
    official: Option<Official>,
    length: Length,
    checks: usize,
    /// Empty for a new one each time.
    seed: String,
    exercise: Job<Result<Box<Exercise>, FileError>>,
    problem: Option<String>,
}

impl FromWorld for AppointmentForm {
    fn from_world(world: &mut World) -> Self {
        let (official, (seed, exercise, problem)) = (world.resource::<Officiate>().0, default());
        Self {
            official,
            length: Length::Passages(PASSAGES[1]),
            checks: USUAL_CHECKS,
            seed,
            exercise,
            problem,
        }
    }
}

impl AppointmentForm {
    fn fields(&mut self, ui: &mut Ui, name: &mut String) {
        row(ui, "Name", |ui| field(ui, name, 260.0, ""));
        row(ui, "You are", |ui| {
            Official::VARIANTS.iter().for_each(|&it| {
                _ = ui.selectable_value(&mut self.official, Some(it), it.to_string())
            });
            ui.selectable_value(&mut self.official, None, "Video assistant");
        });
        if self.official.is_some() {
            row(ui, "Passages", |ui| {
                PASSAGES.map(|it| {
                    ui.selectable_value(&mut self.length, Length::Passages(it), it.to_string())
                })
            });
            row(ui, "Or a match of", |ui| {
                MINUTES.map(|it| {
                    ui.selectable_value(&mut self.length, Length::Minutes(it), format!("{it} min"))
                })
            });
        } else {
            row(ui, "Checks", |ui| ui.add(egui::Slider::new(&mut self.checks, 1..=MOST_CHECKS)));
        }
        row(ui, "Seed", |ui| field(ui, &mut self.seed, 160.0, "a new one each time"));
    }

    fn begin(
        &mut self,
        name: &str,
        launch: &Launch,
        commands: &mut Commands,
    ) -> Result<(), Box<dyn Error>> {
        let name: Name = name.parse().map_err(|rule| format!("Type your name: {rule}."))?;
        let seed = match self.seed.trim() {
            "" => TestPlan::fresh().seed,
            seed => seed.parse().map_err(|_| "The seed must be a whole number, such as 7.")?,
        };
        let Some(official) = self.official else {
            let count = self.checks;
            self.exercise = Job::start(move || {
                let checks = video::checks(seed, count)?;
                let sitting = Sitting::other(name, Kind::Video, (seed, checks.len()), clock::now());
                Ok(Box::new(Exercise { checks, place: 0, sitting }))
            });
            return Ok(());
        };
        let (minutes, passages) = match self.length {
            Length::Passages(count) => (None, Some(count)),
            Length::Minutes(minutes) => (Some(minutes.into()), None),
        };
        let setup = Setup::load(&launch.folder, &Choices { minutes, ..default() })?;
        let appointment = Appointment::new(Match::new(Arc::new(setup), seed), official, passages);
        commands.insert_resource(Duty::new(appointment, name, launch));
        Ok(())
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        commands: &mut Commands,
        (launch, settings): (&Launch, &mut Settings),
    ) {
        if let Some(exercise) = self.exercise.take() {
            self.problem = exercise
                .and_then(Room::of_exercise)
                .map(|it| commands.open(it))
                .err()
                .map(|it| it.to_string());
        }
        page(ctx, "appointment", |ui| {
            title(
                ui,
                if self.official.is_some() { "Take the whistle" } else { "Be the video assistant" },
            );
            ui.label(match self.official {
                Some(Official::Referee) => "You give the fouls, the restarts and the cards, and play follows you, right or wrong. Your assistants give offside and the ball out of play.",
                Some(_) => "You flag for offside in your half, and give the restart when the ball crosses your lines. The referee accepts whatever you signal.",
                None => "You check incidents from matches whose officials rule only from what they could see, and recommend a review or not.",
            });
            egui::Grid::new("fields")
                .spacing([14.0, 10.0])
                .show(ui, |ui| self.fields(ui, &mut settings.trainee));
            ui.horizontal(|ui| {
                if self.exercise.is_busy() {
                    hint(ui, "Playing matches to find incidents. It takes some seconds.");
                } else if button(ui, "Begin", Action::Confirm) {
                    self.problem = self
                        .begin(&settings.trainee, launch, commands)
                        .err()
                        .map(|it| it.to_string());
                }
                button(ui, "Back", Action::Leave).then(|| commands.back());
            });
            problem(ui, self.problem.as_deref());
        });
    }
}
