//! The screen that sets a test: who takes it, what it asks, and its seed.

use bevy_egui::egui::{self, Key, RichText, Ui};
use strum::VariantArray;

use super::{
    Action,
    widgets::{button, page, problem},
};
use crate::{
    refereeing::{Defender, Flank, Kind, MOST_QUESTIONS, Mix, TestPlan},
    results::Name,
};

/// The fields as they are typed.
pub(super) struct Form {
    pub name: String,
    pub seed: String,
    questions: usize,
    kinds: Vec<Kind>,
    margins: String,
    flank: Option<Flank>,
    defender: Option<Defender>,
}

impl Form {
    pub(super) fn of(name: Option<&Name>, paper: TestPlan) -> Self {
        Self {
            name: name.map(Name::to_string).unwrap_or_default(),
            seed: paper.seed.to_string(),
            questions: paper.questions,
            kinds: paper.kinds,
            margins: paper.offside.margins_cm.to_string(),
            flank: paper.offside.flank,
            defender: paper.offside.defender,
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
        Ok((name, TestPlan { seed, questions: self.questions, kinds: self.kinds.clone(), offside }))
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, trouble: Option<&str>) -> Option<Action> {
        let mut action = None;
        page(ctx, "test form", |ui| {
            ui.label(RichText::new("Offside test").size(30.0).strong());
            ui.label(
                "Each clip is shown once, at real speed, from where the official stands. \
                 The same seed and settings give a whole class the same clips.",
            );
            ui.separator();
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            egui::Grid::new("test").spacing([14.0, 10.0]).show(ui, |ui| self.fields(ui));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.separator();
            ui.horizontal(|ui| {
                button(ui, "Begin", &[Key::Enter], Action::Begin, &mut action);
                button(ui, "Saved results", &[Key::F2], Action::SavedResults, &mut action);
                button(ui, "Home screen", &[Key::Escape], Action::Home, &mut action);
            });
            problem(ui, trouble);
        });
        action
    }

    fn fields(&mut self, ui: &mut Ui) {
        ui.label("Name");
        let name = ui.add(egui::TextEdit::singleline(&mut self.name).desired_width(260.0));
        if self.name.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        ui.end_row();
        ui.label("Seed");
        ui.add(egui::TextEdit::singleline(&mut self.seed).desired_width(120.0));
        ui.end_row();
        ui.label("Clips");
        ui.add(egui::Slider::new(&mut self.questions, 1..=MOST_QUESTIONS).logarithmic(true));
        ui.end_row();
        ui.label("Ask");
        ui.horizontal(|ui| {
            for &kind in Kind::VARIANTS {
                let mut asked = self.kinds.contains(&kind);
                if ui.checkbox(&mut asked, kind.title()).changed() {
                    self.kinds.retain(|&other| other != kind);
                    self.kinds.extend(asked.then_some(kind));
                }
            }
        });
        ui.end_row();
        if self.kinds.contains(&Kind::Offside) {
            self.offside_fields(ui);
        }
    }

    fn offside_fields(&mut self, ui: &mut Ui) {
        ui.label("Margins");
        ui.horizontal(|ui| {
            ui.add(egui::TextEdit::singleline(&mut self.margins).desired_width(60.0));
            ui.label("cm, onside or offside");
        });
        ui.end_row();
        one_or_both(ui, "Side", &mut self.flank, Flank::title);
        one_or_both(ui, "Defence", &mut self.defender, Defender::title);
    }
}

fn one_or_both<T: Copy + PartialEq + VariantArray>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<T>,
    title: fn(T) -> &'static str,
) {
    ui.label(label);
    ui.horizontal(|ui| {
        ui.selectable_value(chosen, None, "Both");
        for &sort in T::VARIANTS {
            ui.selectable_value(chosen, Some(sort), title(sort));
        }
    });
    ui.end_row();
}
