//! The forms for a state, its transitions, and compound actions.

use bevy_egui::egui::{Color32, Sense, TextEdit, Ui, vec2};

use super::{
    LIT, NetworkForm,
    edits::{self, Origin, Part},
    fields,
};
use crate::{
    agent::network::{
        Duty, Instinct,
        written::{Action, Preference, Transition},
    },
    app::widgets::FAINT,
    pitch::Strategy,
};

impl NetworkForm<'_> {
    pub(super) fn state(&mut self, ui: &mut Ui) {
        match self.cursor.origin {
            Origin::Anywhere => {
                ui.colored_label(FAINT, "These transitions are tried first, in every state.");
            }
            Origin::State(index) => self.heading_and_acts(ui, index),
        }
        let origin = self.cursor.origin;
        let [percepts, states] =
            [Part::Percept, Part::State].map(|it| edits::names(self.design, it));
        ui.colored_label(FAINT, "Transitions: the first that is open is taken");
        fields::rows(ui, "exit", edits::exits_mut(self.design, origin), |ui, exit| {
            transition(ui, exit, self.pulse.opens(exit), (&percepts, &states));
        });
        let to = (0..states.len()).find(|&state| Origin::State(state) != origin);
        ui.horizontal(|ui| {
            if let Some(to) = to
                && ui.button("Add a transition").clicked()
            {
                edits::connect(self.design, origin, to, self.cursor.percept);
            }
            ui.colored_label(FAINT, "or drag from one state to another");
        });
    }

    fn heading_and_acts(&mut self, ui: &mut Ui, index: usize) {
        let (mut starts, mut goes) = (false, false);
        ui.horizontal(|ui| {
            self.name(ui, Part::State, &self.design.states[index].name.clone());
            starts = index > 0 && ui.button("Start here").clicked();
            goes = ui.button("Remove").clicked();
        });
        let compounds = edits::names(self.design, Part::Action);
        let state = &mut self.design.states[index];
        if self.duty != Duty::Brain {
            ui.horizontal(|ui| {
                ui.label("Lasts at least");
                ui.add(fields::number(&mut state.at_least_s, 0.0..=6000.0, 0.5).suffix(" s"));
            });
        }
        ui.colored_label(FAINT, "What it does");
        acts(ui, &mut state.acts, self.duty, &compounds);
        ui.add_space(4.0);
        if starts {
            self.design.states[..=index].rotate_right(1);
            self.cursor.origin = Origin::State(0);
        } else if goes {
            edits::remove_state(self.design, index);
            self.cursor.origin = Origin::Anywhere;
        }
    }

    pub(super) fn compounds(&mut self, ui: &mut Ui) {
        ui.colored_label(FAINT, "A state does all of one with `Run`. One may run those above it.");
        let (names, mut renamed) = (edits::names(self.design, Part::Action), None);
        fields::rows(ui, "compound", &mut self.design.actions, |ui, compound| {
            if let Some(new) = fields::name(ui, &compound.name) {
                renamed = Some((compound.name.clone(), new));
            }
            let earlier = names.iter().position(|name| *name == compound.name).unwrap_or(0);
            acts(ui, &mut compound.acts, self.duty, &names[..earlier]);
        });
        if let Some((old, new)) = renamed {
            self.rename(Part::Action, &old, &new);
        }
        if ui.button("New compound action").clicked() {
            edits::add(self.design, Part::Action);
        }
    }
}

fn transition(
    ui: &mut Ui,
    exit: &mut Transition,
    is_open: bool,
    (percepts, states): (&[String], &[String]),
) {
    ui.horizontal(|ui| {
        let (lamp, response) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
        let fill = if is_open { LIT } else { Color32::TRANSPARENT };
        ui.painter().circle(lamp.center(), 5.0, fill, (1.0_f32, FAINT));
        response.on_hover_text(if is_open { "Open now" } else { "Shut now" });
        ui.label("to");
        fields::one_of(ui, "go", &mut exit.go, states);
        if exit.when.is_some() || exit.unless.is_some() {
            ui.label("above");
            ui.add(fields::number(&mut exit.above, 0.0..=1.0, 0.01));
        }
    });
    ui.horizontal(|ui| {
        for (word, percept, nothing) in
            [("when", &mut exit.when, "always"), ("unless", &mut exit.unless, "nothing")]
        {
            ui.label(word);
            let chosen =
                fields::among(ui, (word, 114.0), percept.as_deref(), percepts, Some(nothing));
            if let Some(chosen) = chosen {
                *percept = chosen;
            }
        }
    });
}

/// The action that only this duty's networks have a use for.
fn own_action(duty: Duty) -> Action {
    match duty {
        Duty::Strategy => Action::Order { strategy: Strategy::Balanced, push_m: 0.0 },
        Duty::Instincts => Action::Become(Instinct::Calm),
        Duty::Brain => Action::Do("keep shape".to_owned()),
    }
}

fn acts(ui: &mut Ui, all: &mut Vec<Action>, duty: Duty, compounds: &[String]) {
    fields::rows(ui, "act", all, |ui, action| {
        let select = Action::Select { only_if: vec!["partner(A)".into()], by: Preference::Nearest };
        let run = compounds.first().cloned().map(Action::Run);
        ui.horizontal(|ui| {
            fields::kind::<Action>(ui, action, [own_action(duty), select].into_iter().chain(run));
            match action {
                Action::Do(step) => {
                    ui.add(TextEdit::singleline(step).desired_width(f32::INFINITY));
                }
                Action::Select { by, .. } => {
                    fields::variant(ui, by);
                    ui.label("A, only if");
                }
                Action::Order { strategy, push_m } => {
                    fields::variant(ui, strategy);
                    let push = fields::number(push_m, -20.0..=20.0, 0.1).suffix(" m up");
                    ui.add(push).on_hover_text("How much further up the pitch the team stands");
                }
                Action::Become(instinct) => fields::variant(ui, instinct),
                Action::Run(name) => fields::one_of(ui, "run", name, compounds),
            }
        });
        if let Action::Select { only_if, .. } = action {
            fields::claims(ui, only_if);
        }
    });
    if ui.button("Add an action").clicked() {
        all.push(own_action(duty));
    }
}
