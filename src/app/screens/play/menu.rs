//! The pause menu.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Ui},
};
use strum::VariantArray;

use super::{Live, Overlay, dugout};
use crate::{
    analysis::commentary,
    app::{
        Launch,
        document::Document,
        input::Action,
        settings::{self, Settings, SettingsFile, controls::Rebinding},
        state::Navigate,
        widgets::{button, hint, panel, problem, scoreline, scrolled, title},
    },
    files::DataFolder,
    pitch::{PlayerId, Side},
    sim::{Intervention, Match},
};

const PAGE: egui::Vec2 = egui::vec2(560.0, 400.0);

#[derive(Clone, Copy, PartialEq, strum::Display, VariantArray)]
pub(super) enum Page {
    Substitutions,
    Tactics,
    Commentary,
    Controls,
    Settings,
}

pub(super) struct Menu {
    pub(super) page: Page,
    side: Side,
    /// Who is to come off.
    off: Option<PlayerId>,
}

impl Menu {
    /// One who plays most often stops to look up a key, and one who watches to change his team.
    pub(super) fn of(player: Option<PlayerId>) -> Self {
        let page = if player.is_some() { Page::Controls } else { Page::Substitutions };
        Self { page, side: player.map_or(Side::Home, PlayerId::side), off: None }
    }
}

/// The latest first.
fn story(ui: &mut Ui, live: &Live) {
    let (setup, mut lines) = (live.game().setup(), Vec::new());
    let mut sheets = setup.sheets().clone();
    for event in &live.events {
        lines.extend(
            commentary(event, &sheets, &setup.layout.field)
                .map(|line| (event.clock.shown(setup.half_length()), sheets.plainly(&line))),
        );
        sheets.note(event);
    }
    if lines.is_empty() {
        hint(ui, "There is nothing to tell yet.");
    }
    for (time, line) in lines.into_iter().rev() {
        ui.horizontal_top(|ui| (hint(ui, time.to_string()), ui.add(egui::Label::new(line).wrap())));
    }
}

/// The pages, between the ways out. Returns the action that is asked for.
fn choices(
    ui: &mut Ui,
    page: &mut Page,
    game: &Match,
    data: &DataFolder,
    commands: &mut Commands,
) -> Option<Action> {
    let mut asked = button(ui, "Resume", Action::Confirm).then_some(Action::Menu);
    ui.add_space(8.0);
    for &choice in Page::VARIANTS {
        ui.selectable_value(page, choice, egui::RichText::new(choice.to_string()).size(16.0));
    }
    ui.add_space(8.0);
    for (label, action) in
        [("Replay", Action::InstantReplay), ("Figures", Action::Figures), ("Cases", Action::Cases)]
    {
        asked = button(ui, label, action).then_some(action).or(asked);
    }
    if button(ui, "Make this a drill", None) {
        let (moment, setup) = (game.snapshot(), game.setup());
        commands.open(Document::of_moment(
            &moment,
            moment.clock.shown(setup.half_length()),
            &setup.layout,
            data,
        ));
    }
    if button(ui, "Leave the match", None) {
        commands.back();
    }
    asked
}

pub(super) fn show(
    (mut contexts, mut commands, mut actions): (EguiContexts, Commands, MessageWriter<Action>),
    (overlay, mut live, launch): (ResMut<Overlay>, ResMut<Live>, Res<Launch>),
    (mut settings, mut rebinding, settings_file): (
        ResMut<Settings>,
        ResMut<Rebinding>,
        Res<SettingsFile>,
    ),
) -> Result {
    let Overlay::Menu(Menu { page, side, off }) = overlay.into_inner() else { return Ok(()) };
    let mut instruction = None;
    panel(contexts.ctx_mut()?, "menu", Align2::CENTER_CENTER, [0.0; 2], |ui| {
        title(ui, scoreline::in_words(&live.game().snapshot(), live.game().sheets()));
        ui.horizontal_top(|ui| {
            let column = egui::Layout::top_down_justified(egui::Align::Min);
            ui.allocate_ui_with_layout(egui::vec2(170.0, PAGE.y), column, |ui| {
                actions.write_batch(choices(ui, page, live.game(), &launch.folder, &mut commands));
            });
            ui.add_space(14.0);
            ui.vertical(|ui| {
                scrolled(ui, PAGE, |ui| {
                    match page {
                        Page::Substitutions => {
                            instruction = dugout::substitutions(ui, live.game(), side, off)
                        }
                        Page::Tactics => instruction = dugout::tactics(ui, live.game(), side),
                        Page::Commentary => story(ui, &live),
                        Page::Controls => {
                            settings::controls::show(ui, &mut settings, &mut rebinding)
                        }
                        Page::Settings => settings::page::show(ui, &mut settings),
                    }
                    problem(ui, settings_file.problem.as_deref());
                });
            });
        });
    });
    if let Some(instruction) = instruction {
        live.intervene(Intervention::Instruction(instruction));
    }
    Ok(())
}
