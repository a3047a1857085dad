//! The form for a percept, over the list of them all with their live values.

use bevy_egui::egui::{Button, Color32, ScrollArea, TextWrapMode, Ui, vec2};
use strum::VariantArray;

use super::{
    LIT, NetworkForm, curve,
    edits::{self, Part},
    fields,
};
use crate::{
    agent::{
        Role,
        network::written::{Input, Percept, Sense, Vital},
    },
    app::widgets::FAINT,
};

/// The list keeps this much room however long the form is.
const LEAST_LIST_HEIGHT: f32 = 110.0;

impl NetworkForm<'_> {
    pub(super) fn percepts(&mut self, ui: &mut Ui) {
        let room = ui.available_height() - LEAST_LIST_HEIGHT;
        if self.cursor.percept < self.design.percepts.len() {
            let form = ScrollArea::vertical().id_salt("percept").max_height(room);
            form.show(ui, |ui| self.percept(ui, self.cursor.percept));
            ui.separator();
        }
        ScrollArea::vertical().id_salt("percepts").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, Percept { name, .. }) in self.design.percepts.iter().enumerate() {
                let value = self.pulse.percept(name).map(|(_, value)| value);
                let figure = value.map(|value| format!("{value:.2}")).unwrap_or_default();
                let row = Button::selectable(index == self.cursor.percept, name).right_text(figure);
                let row = ui.add(row.min_size(vec2(ui.available_width() - 12.0, 0.0)));
                let (right, y) = (row.rect.right() - 40.0, row.rect.center().y);
                let bar = |share: f32| right - 60.0..=right - 60.0 * (1.0 - share);
                ui.painter().hline(bar(1.0), y, (5.0_f32, Color32::from_gray(48)));
                ui.painter().hline(bar(value.unwrap_or(0.0)), y, (5.0_f32, LIT));
                if row.clicked() {
                    self.cursor.percept = index;
                }
            }
        });
    }

    fn percept(&mut self, ui: &mut Ui, index: usize) {
        let (names, mut raised, mut goes) =
            (edits::names(self.design, Part::Percept), false, false);
        ui.horizontal(|ui| {
            self.name(ui, Part::Percept, &names[index]);
            let raise = ui.add_enabled(index > 0, Button::new("Move up"));
            raised = raise.on_hover_text("A percept can use only those above it").clicked();
            goes = ui.button("Remove").clicked();
        });
        let percept = &mut self.design.percepts[index];
        let live = self.pulse.percept(&percept.name).map(|(input, _)| input);
        input(ui, &mut percept.from, &names[..index]);
        curve::show(ui, percept, live, &mut self.cursor.grip);
        let step = curve::span(percept).span() / 200.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (x, y) in &mut percept.curve {
                ui.add(fields::number(x, -1e6..=1e6, step)).on_hover_text("Input");
                ui.add(fields::number(y, 0.0..=1.0, 0.01)).on_hover_text("Percept");
                ui.add_space(10.0);
            }
            if let Some(input) = live {
                ui.colored_label(LIT, format!("now {input:.2} gives {:.2}", percept.shaped(input)));
            }
        });
        ui.colored_label(FAINT, "Drag a point. Click to add one, right-click to remove it.");
        if raised {
            self.design.percepts.swap(index - 1, index);
            self.cursor.percept -= 1;
        } else if goes {
            self.design.percepts.remove(index);
        }
    }
}

/// What goes into the curve. It may name the `earlier` percepts.
fn input(ui: &mut Ui, input: &mut Input, earlier: &[String]) {
    let simple = [
        Input::Sense(Sense::Minute),
        Input::Own(Vital::Stamina),
        Input::Least(Vital::Stamina, Vec::new()),
        Input::Most(Vital::Stamina, Vec::new()),
        Input::Mean(Vital::Stamina, Vec::new()),
        Input::Holds(vec!["isInAttack(me)".to_owned()]),
    ];
    let compound = earlier.last().map(|name| {
        [Input::Min(vec![name.clone()]), Input::Max(vec![name.clone()]), Input::Not(name.clone())]
    });
    ui.horizontal(|ui| {
        ui.label("From");
        fields::kind::<Input>(ui, input, simple.into_iter().chain(compound.into_iter().flatten()));
        match input {
            Input::Sense(sense) => fields::variant(ui, sense),
            Input::Own(vital) => fields::variant(ui, vital),
            Input::Least(vital, _) | Input::Most(vital, _) | Input::Mean(vital, _) => {
                fields::variant(ui, vital);
                ui.label("of these, or of all");
            }
            Input::Holds(_) => _ = ui.label("if all of these do"),
            Input::Min(names) | Input::Max(names) => {
                let added = fields::among(ui, ("add", 140.0), None, earlier, Some("Add a percept"));
                names.extend(added.flatten());
            }
            Input::Not(name) => fields::one_of(ui, "not", name, earlier),
        }
    });
    match input {
        Input::Least(_, roles) | Input::Most(_, roles) | Input::Mean(_, roles) => {
            ui.horizontal_wrapped(|ui| choose_roles(ui, roles));
        }
        Input::Holds(claims) => fields::claims(ui, claims),
        Input::Min(names) | Input::Max(names) => {
            ui.horizontal_wrapped(|ui| {
                let mut is_clicked = |name: &String| {
                    let chip = Button::new(format!("{name}  ×"));
                    ui.add(chip.wrap_mode(TextWrapMode::Extend)).clicked()
                };
                names.retain(|name| !is_clicked(name));
            });
        }
        _ => {}
    }
}

fn choose_roles(ui: &mut Ui, roles: &mut Vec<Role>) {
    for role in Role::VARIANTS {
        let button = Button::new(format!("{role:?}")).selected(roles.contains(role));
        match (ui.add(button.wrap_mode(TextWrapMode::Extend)).clicked(), roles.contains(role)) {
            (true, true) => roles.retain(|other| other != role),
            (true, false) => roles.push(*role),
            (false, _) => {}
        }
    }
}
