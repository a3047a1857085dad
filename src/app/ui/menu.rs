//! The pause menu.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Key, Ui},
};
use strum::VariantArray;

use super::{
    dugout, panel, scoreline,
    widgets::{button, hint, problem, scrolled, title},
};
use crate::{
    analysis::commentary,
    app::{
        Launch,
        avatar::Avatar,
        coach::Coach,
        live::{Captions, Live},
        requests::Request,
        settings::{self, Drawer, Settings, controls::Rebinding},
    },
    pitch::{PlayerId, Side},
    sim::Intervention,
};

const PAGE: egui::Vec2 = egui::vec2(560.0, 400.0);

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
pub(super) enum Page {
    #[default]
    Substitutions,
    Tactics,
    Commentary,
    Controls,
    Settings,
}

/// The menu shows while there is one, and the match waits.
#[derive(Resource)]
pub(in crate::app) struct Menu {
    pub(super) page: Page,
    side: Side,
    /// Who is to come off.
    off: Option<PlayerId>,
}

pub(super) fn open_or_close(
    mut requests: MessageReader<Request>,
    mut commands: Commands,
    (menu, avatar): (Option<Res<Menu>>, Res<Avatar>),
    mut live: Option<ResMut<Live>>,
) {
    for request in requests.read() {
        match (request, &mut live) {
            (Request::ToggleMenu, Some(live)) if !live.is_over() => {
                live.pace.paused = menu.is_none();
                let side = avatar.player().map_or(Side::Home, PlayerId::side);
                match menu {
                    None => commands.insert_resource(Menu { page: default(), side, off: None }),
                    Some(_) => commands.remove_resource::<Menu>(),
                }
            }
            (
                Request::TogglePause
                | Request::Leave
                | Request::ToggleFigures
                | Request::ToggleCases,
                _,
            ) => {
                commands.remove_resource::<Menu>();
            }
            _ => {}
        }
    }
}

/// The latest first.
fn story(ui: &mut Ui, live: &Live) {
    let (setup, mut lines) = (live.game().setup(), Vec::new());
    let mut sheets = setup.sheets().clone();
    for event in &live.events {
        lines.extend(
            commentary(event, &sheets).map(|line| (event.clock.shown(setup.half_length()), line)),
        );
        sheets.note(event);
    }
    for (time, line) in lines.into_iter().rev() {
        ui.horizontal_top(|ui| (hint(ui, time.to_string()), ui.add(egui::Label::new(line).wrap())));
    }
}

pub(super) fn show(
    (mut contexts, mut commands): (EguiContexts, Commands),
    (mut menu, mut live, mut captions): (ResMut<Menu>, ResMut<Live>, ResMut<Captions>),
    (mut settings, mut rebinding, drawer): (ResMut<Settings>, ResMut<Rebinding>, Res<Drawer>),
    launch: Res<Launch>,
    mut requests: MessageWriter<Request>,
) -> Result {
    let (mut instruction, Menu { page, side, off }) = (None, &mut *menu);
    panel(contexts.ctx_mut()?, "menu", Align2::CENTER_CENTER, [0.0; 2], |ui| {
        title(ui, scoreline::in_words(&live.game().snapshot(), live.game().sheets()));
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                PAGE.min(egui::vec2(170.0, 400.0)),
                egui::Layout::top_down_justified(egui::Align::Min),
                |ui| {
                    requests.write_batch(
                        button(ui, "Resume", &[Key::Enter]).then_some(Request::ToggleMenu),
                    );
                    ui.add_space(8.0);
                    for &choice in Page::VARIANTS {
                        ui.selectable_value(
                            page,
                            choice,
                            egui::RichText::new(choice.to_string()).size(16.0),
                        );
                    }
                    ui.add_space(8.0);
                    requests.write_batch(button(ui, "Replay", &[]).then_some(Request::Replay));
                    requests
                        .write_batch(button(ui, "Figures", &[]).then_some(Request::ToggleFigures));
                    requests.write_batch(button(ui, "Cases", &[]).then_some(Request::ToggleCases));
                    if button(ui, "Make this a drill", &[]) {
                        let (game, data) = (live.game(), &launch.folder);
                        let time = game.snapshot().clock.shown(game.setup().half_length());
                        commands.insert_resource(Coach::of_moment(
                            data,
                            (&game.snapshot(), time),
                            &game.setup().layout,
                        ));
                    }
                    requests
                        .write_batch(button(ui, "Leave the match", &[]).then_some(Request::Leave));
                },
            );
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
                    problem(ui, drawer.problem.as_deref());
                });
            });
        });
    });
    if let Some(instruction) = instruction {
        live.intervene(Intervention::Instruction(instruction), &mut captions);
    }
    Ok(())
}
