//! Teaching from a drill: what was shown, kept or dropped, and play before and after it.

use std::sync::Arc;

use bevy::prelude::default;
use bevy_egui::egui::{self, CentralPanel, Grid, Panel, Ui};

use super::{Phase, Stage, Training};
use crate::{
    agent::cases::Chapter,
    app::{
        document::{Command, Document},
        input::Action,
        state::Navigate,
        widgets::{
            FAINT, GOOD, bar, button, capitalised, field, fixed_bar, gauge, heading, hint, notice,
            title, top_bar, whole_window,
        },
    },
    coaching::{
        Repetition, USUAL_REPETITIONS,
        lessons::{Change, Lesson, before_and_after, changes, taught},
    },
    files::DataFolder,
    platform::background::Job,
    scenario::{Base, Setup},
};

pub(super) struct Course {
    /// Each with the number of its repetition.
    lessons: Vec<(u32, Lesson)>,
    /// The team's style as it was, and with the lessons.
    known: Chapter,
    style: Document<Chapter>,
    /// The drill without the lessons and with them, and how each plays.
    setups: Option<[Arc<Setup>; 2]>,
    job: Job<Vec<Change>>,
    changes: Vec<Change>,
    is_stale: bool,
}

impl Course {
    pub(super) fn new(setup: &Setup, data: &DataFolder) -> Self {
        let origin = setup.choices().cases[0].as_deref();
        let known = origin
            .and_then(|name| Base::read(data, name).ok())
            .map_or(Chapter::style(Vec::new()), |it| it.own);
        let mut style = Document::stored(known.clone(), origin.unwrap_or_default(), data);
        origin.is_none().then(|| *style.name() = "our way".to_owned());
        Self {
            lessons: Vec::new(),
            known,
            style,
            setups: None,
            job: default(),
            changes: Vec::new(),
            is_stale: false,
        }
    }

    /// A repetition that is wound back and played again takes the place of the first.
    pub(super) fn note(&mut self, (number, repetition): (u32, &Repetition), was_watched: bool) {
        // What is drawn is the coach's own showing, and what the cases did is not.
        if !was_watched || repetition.practice.is_as_drawn {
            self.lessons.retain(|it| it.0 != number);
            self.lessons.extend(repetition.lessons().into_iter().map(|it| (number, it)));
            self.is_stale = true;
        }
    }

    fn compare(&mut self, setup: &Setup, data: &DataFolder) {
        let lessons = Vec::from_iter(self.lessons.iter().map(|it| it.1.clone()));
        self.style.value = self.known.clone();
        let (own, new) = (&mut self.style.value.cases, taught(setup, &lessons));
        own.retain(|old| new.iter().all(|it| it.solution.name != old.solution.name));
        own.extend(new);
        self.style.end_edit();
        let has_any = lessons.iter().any(|it| it.is_kept);
        (self.setups, self.changes, self.job) = (
            before_and_after(setup, &lessons, data).ok().filter(|_| has_any),
            default(),
            default(),
        );
        if let Some(setups) = self.setups.clone() {
            self.job = Job::start(move || changes(&setups, &lessons, 1..1 + USUAL_REPETITIONS));
        }
    }

    /// With lessons that are not saved, he is asked once.
    fn may_leave(&mut self) -> bool {
        let may = self.setups.is_none() || self.style.is_saved() || self.style.is_refused();
        self.style.notice =
            Some(Err("The lessons are not saved. Save them, or press Leave again.".to_owned()));
        may
    }

    fn list(&mut self, ui: &mut Ui) {
        self.lessons
            .is_empty()
            .then(|| hint(ui, "Nothing has been shown yet: play the ball, or make a run."));
        for of_one in self.lessons.chunk_by_mut(|a, b| a.0 == b.0).rev() {
            heading(ui, &format!("Repetition {}", of_one[0].0));
            for (_, lesson) in of_one {
                let words = format!("At {:.1} s: {}", lesson.tick.seconds(), lesson.words);
                self.is_stale |= ui
                    .checkbox(&mut lesson.is_kept, words)
                    .on_hover_text(lesson.case.sentence())
                    .changed();
            }
        }
    }

    /// Returns the one of the two that is to be watched.
    fn before_and_after(&mut self, ui: &mut Ui) -> Option<Arc<Setup>> {
        heading(ui, "Before and after");
        let Some(setups) = &self.setups else {
            hint(ui, "Tick a lesson to see what it changes.");
            return None;
        };
        hint(
            ui,
            format!(
                "In {USUAL_REPETITIONS} repetitions, with the player left to decide for himself."
            ),
        );
        self.job.is_busy().then(|| ui.label("Playing them…"));
        Grid::new("changes").show(ui, |ui| {
            for Change { what, counts } in &self.changes {
                ui.label(capitalised(what));
                for ((when, colour), count) in
                    [("Before", FAINT), ("After", GOOD)].into_iter().zip(counts)
                {
                    ui.horizontal(|ui| {
                        gauge(ui, *count as f32 / USUAL_REPETITIONS as f32, 50.0, colour);
                        ui.colored_label(colour, format!("{when} {count}"));
                    });
                }
                ui.end_row();
            }
        });
        let offers = ["Watch it before", "Watch it after"].into_iter().zip(setups);
        ui.horizontal(|ui| offers.filter(|it| button(ui, it.0, None)).last())
            .inner
            .map(|it| it.1.clone())
    }

    fn keep(&mut self, ui: &mut Ui, stage: &mut Stage) {
        heading(ui, "Keep the lessons");
        ui.horizontal(|ui| {
            field(ui, self.style.name(), 200.0, "a name for the style");
            if button(ui, "Save", Action::Save) && self.style.obey(&Command::Save) {
                let name = self.style.stored_as();
                self.style.notice = Some(Ok(format!(
                    "Your team now plays the style {name}, in drills and in matches."
                )));
                stage.settings.last_match.styles[0] = name;
            }
        });
        notice(ui, &self.style.notice);
    }
}

impl Training {
    pub(super) fn lessons(&mut self, ctx: &egui::Context, stage: &mut Stage) {
        let (ui, mut shows_again) = (&mut whole_window(ctx, "lessons"), false);
        top_bar(ui, |ui| {
            title(ui, "Lessons");
            shows_again = button(ui, "Show it again", Action::NextWhenOver);
            let leaves = button(ui, "Leave", Action::Leave);
            if leaves && self.course.as_mut().is_none_or(Course::may_leave) {
                stage.commands.back();
            }
            self.verdict(ui);
        });
        let Some(course) = &mut self.course else { return };
        if std::mem::take(&mut course.is_stale) {
            course.compare(&self.setup, &self.data);
        }
        course.changes.extend(course.job.take().into_iter().flatten());
        fixed_bar(ui, Panel::left("shown"), 380.0, |ui| course.list(ui));
        let watched = CentralPanel::default()
            .frame(bar().inner_margin(14))
            .show(ui, |ui| (course.before_and_after(ui), course.keep(ui, stage)).0);
        if let Some(setup) = watched.inner {
            let seed = self.repetition.seed;
            self.reset(false);
            (self.repetition, self.is_shown, self.phase) =
                (Repetition::new(setup, seed), true, Phase::Playing);
        } else if shows_again {
            self.next();
        }
    }
}
