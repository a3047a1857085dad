//! The page that sets a test: who takes it, what it asks, and its seed.

use bevy_egui::egui::{self, RichText, Ui};
use strum::VariantArray;

use super::{Command, offer};
use crate::{
    app::{
        input::Action,
        widgets::{field, page, problem, row},
    },
    refereeing::{Defender, Flank, Kind, MOST_QUESTIONS, Mix, TestPlan},
    results::Name,
};

/// The fields as they are typed.
pub(super) struct TestForm {
    pub name: String,
    pub seed: String,
    questions: usize,
    kinds: Vec<Kind>,
    margins: String,
    flank: Option<Flank>,
    defender: Option<Defender>,
    feedback_waits: bool,
}

impl TestForm {
    pub(super) fn of(name: Option<&Name>, paper: TestPlan) -> Self {
        Self {
            name: name.map(Name::to_string).unwrap_or_default(),
            seed: paper.seed.to_string(),
            questions: paper.questions,
            kinds: paper.kinds,
            margins: paper.offside.margins_cm.to_string(),
            flank: paper.offside.flank,
            defender: paper.offside.defender,
            feedback_waits: paper.feedback_waits,
        }
    }

    pub(super) fn read(&self) -> Result<(Name, TestPlan), String> {
        let name = self.name.parse().map_err(|rule| format!("Type your name: {rule}."))?;
        let seed = self.seed.trim().parse();
        let seed = seed.map_err(|_| "The seed must be a whole number, such as 7.")?;
        if self.kinds.is_empty() {
            return Err("Tick at least one kind of question.".to_owned());
        }
        let margins_cm = self.margins.parse().map_err(|rule| format!("The {rule}."))?;
        let offside = Mix { margins_cm, flank: self.flank, defender: self.defender };
        let Self { questions, feedback_waits, .. } = *self;
        let kinds = self.kinds.clone();
        Ok((name, TestPlan { seed, questions, kinds, offside, feedback_waits, lesson: None }))
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, trouble: Option<&str>) -> Option<Command> {
        let mut command = None;
        page(ctx, "test form", |ui| {
            ui.label(RichText::new("Referee's test").size(30.0).strong());
            ui.label(
                "Each clip is shown once, at real speed, from where the official stands. \
                 The same seed and settings give a whole class the same clips.",
            );
            ui.separator();

            egui::Grid::new("test").spacing([14.0, 6.0]).show(ui, |ui| self.fields(ui));

            ui.separator();
            ui.horizontal(|ui| {
                offer(ui, "Begin", Action::Confirm, Command::Begin, &mut command);
                offer(
                    ui,
                    "Saved results",
                    Action::SavedResults,
                    Command::SavedResults,
                    &mut command,
                );
                offer(ui, "Home page", Action::Leave, Command::Home, &mut command);
            });
            problem(ui, trouble);
        });
        command
    }

    fn fields(&mut self, ui: &mut Ui) {
        let name = row(ui, "Name", |ui| field(ui, &mut self.name, 260.0, ""));
        if self.name.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        row(ui, "Seed", |ui| field(ui, &mut self.seed, 120.0, ""));
        let clips = egui::Slider::new(&mut self.questions, 1..=MOST_QUESTIONS).logarithmic(true);
        row(ui, "Clips", |ui| ui.add(clips));
        for (topic, is_of_offside) in [("Offside", true), ("Fouls", false)] {
            let kinds = Kind::EXAMINED.iter().filter(|it| it.is_of_offside() == is_of_offside);
            let mut tick = |ui: &mut Ui, kind: Kind| {
                ui.set_width(150.0);
                let mut asked = self.kinds.contains(&kind);
                if ui.checkbox(&mut asked, kind.title()).changed() {
                    self.kinds.retain(|&other| other != kind);
                    self.kinds.extend(asked.then_some(kind));
                }
            };
            for (three, label) in Vec::from_iter(kinds).chunks(3).zip([topic, "", ""]) {
                row(ui, label, |ui| {
                    three.iter().for_each(|&&kind| _ = ui.scope(|ui| tick(ui, kind)))
                });
            }
        }
        row(ui, "Feedback", |ui| ui.checkbox(&mut self.feedback_waits, "Only after the last clip"));

        row(ui, "Margins", |ui| {
            (field(ui, &mut self.margins, 60.0, ""), ui.label("cm, onside or offside"))
        });
        row(ui, "Side", |ui| one_or_both(ui, &mut self.flank, Flank::title));
        row(ui, "Defence", |ui| one_or_both(ui, &mut self.defender, Defender::title));
    }
}

fn one_or_both<T: Copy + PartialEq + VariantArray>(
    ui: &mut Ui,
    chosen: &mut Option<T>,
    title: fn(T) -> &'static str,
) {
    ui.selectable_value(chosen, None, "Both");
    T::VARIANTS.iter().for_each(|&sort| _ = ui.selectable_value(chosen, Some(sort), title(sort)));
}
