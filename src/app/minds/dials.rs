//! The coach's dials in a live match, and the list of what he did in a recorded one.

use bevy_egui::egui::{Align, Button, ComboBox, Label, Layout, Slider, SliderClamping, Ui, vec2};
use strum::VariantArray;

use crate::{
    agent::feelings::{Craft, Dial, Turn},
    app::widgets::FAINT,
    pitch::{PlayerId, Tick, percent},
    record::Recording,
    sim::{Intervention, Match},
};

/// Turns of one dial that are closer together than this are one drag of it.
const ONE_DRAG_S: f32 = 5.0;

const TRAITS: [(Dial, &str, &str); 5] = [
    (Dial::Cheer, "Cheer", "The happiness that he returns to"),
    (Dial::Sensitivity, "Sensitivity", "How much events move his happiness"),
    (Dial::Temper, "Temper", "How quickly he angers"),
    (Dial::Nerve, "Nerve", "How well he resists fear"),
    (Dial::Ambition, "Ambition", "How much he wants to go forward and score"),
];

/// One player's dials, and the turn that one of them was given.
struct Dials<'a> {
    game: &'a Match,
    player: PlayerId,
    turned: Option<Intervention>,
}

impl Dials<'_> {
    fn dial(&mut self, ui: &mut Ui, (dial, name, hint): (Dial, &str, &str), drifts: bool) {
        let Some((mut level, mut is_frozen)) = self.game.dial(self.player, dial) else { return };
        ui.horizontal(|ui| {
            cell(ui, 76.0, name, hint);
            ui.spacing_mut().slider_width = 112.0;
            // Other clamping rounds a feeling as it drifts, and calls that a change.
            let slider = Slider::new(&mut level, 0.0..=1.0).clamping(SliderClamping::Edits);
            let mut is_turned = ui.add(slider.show_value(false).step_by(0.01)).changed();
            cell(ui, 22.0, &percent(level).to_string(), hint);
            is_turned |= drifts && ui.checkbox(&mut is_frozen, "Freeze").changed();
            if is_turned {
                let turn = if is_frozen { Turn::Freeze(level) } else { Turn::Set(level) };
                self.turned = Some(Intervention::Feeling { player: self.player, dial, turn });
            }
        });
    }
}

fn cell(ui: &mut Ui, width: f32, text: &str, hint: &str) {
    ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).extend()).on_hover_text(hint);
    });
}

/// `mate` is the place in his team that his beliefs are shown about.
pub(super) fn show(
    ui: &mut Ui,
    game: &Match,
    player: PlayerId,
    mate: &mut usize,
) -> Option<Intervention> {
    if game.dial(player, Dial::Mood).is_none() {
        ui.colored_label(FAINT, "Feelings are switched off in this match.");
        return None;
    }
    let (mut dials, numbers) =
        (Dials { game, player, turned: None }, game.sheets()[player.side()].numbers);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.colored_label(FAINT, "A feeling drifts on from where you set it, unless it is frozen.");
    for dial in [
        (Dial::Mood, "Mood", "The slow sum of his happiness"),
        (Dial::Anger, "Anger", "He tackles more readily and more rashly"),
        (Dial::Fear, "Fear", "He takes fewer risks, and his touch is less clean"),
    ] {
        dials.dial(ui, dial, true);
    }
    ui.horizontal(|ui| {
        ui.colored_label(FAINT, "What he thinks of");
        let name = |place: usize| match place == player.place() {
            true => "himself".to_owned(),
            false => format!("number {}", numbers[place]),
        };
        ComboBox::from_id_salt("mate").height(300.0).selected_text(name(*mate)).show_ui(ui, |ui| {
            for place in 0..numbers.len() {
                ui.selectable_value(mate, place, name(place));
            }
        });
    });
    let number = numbers[*mate];
    dials.dial(ui, (Dial::Happiness(number), "Happiness", "About what he has done lately"), true);
    dials.dial(ui, (Dial::Trust(number), "Trust", "It follows the four beliefs below"), true);
    for &craft in Craft::VARIANTS {
        let name = format!("Can {}", format!("{craft:?}").to_lowercase());
        let hint = "His belief that such an attempt comes off";
        dials.dial(ui, (Dial::Capability(number, craft), &name, hint), true);
    }
    ui.colored_label(FAINT, "His personality, which stays as you set it");
    for dial in TRAITS {
        dials.dial(ui, dial, false);
    }
    dials.turned
}

/// Lists a recording's interventions, and returns the moment of one that was clicked.
pub(super) fn list_turns(ui: &mut Ui, recording: &Recording) -> Option<Tick> {
    let all: Vec<_> = recording.interventions().collect();
    if all.is_empty() {
        ui.colored_label(FAINT, "No coach turned a dial or edited a network in this match.");
    }
    let mut clicked = None;
    for drag in all.chunk_by(|a, b| a.1.is_like(b.1) && b.0.since(a.0) < ONE_DRAG_S) {
        let (tick, last) = drag[drag.len() - 1];
        let words = last.in_words(&recording.sheets_at(tick));
        let row = Button::selectable(false, format!("{}  {words}", recording.time_at(tick)));
        if ui.add(row.wrap()).clicked() {
            clicked = Some(tick);
        }
    }
    clicked
}
