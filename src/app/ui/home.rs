//! The home screen: watch or play, for how long, and with which seed.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, RichText, Ui},
};

use super::{badge, panel};
use crate::{
    app::{Launch, Open, live::Tape, quiz::Quiz, replay::Shelf, requests::Request},
    pitch::{PlayerId, Side, TEAM_SIZE, TeamSheets},
    scenario::Setup,
    training::Paper,
};

const WIDTH: f32 = 500.0;

/// What the home screen holds besides the [`Launch`].
#[derive(Resource)]
pub(super) struct Form {
    /// Text, because a number field would round a large seed.
    seed: String,
    /// Why the last kick-off failed.
    problem: Option<String>,
}

impl FromWorld for Form {
    fn from_world(world: &mut World) -> Self {
        Self { seed: world.resource::<Launch>().seed.to_string(), problem: None }
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    tape: Res<Tape>,
    mut launch: ResMut<Launch>,
    mut form: ResMut<Form>,
    mut requests: MessageWriter<Request>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    panel(contexts.ctx_mut()?, "home", Align2::CENTER_CENTER, [0.0; 2], |ui| {
        egui::Frame::new().inner_margin(16).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.label(RichText::new("Touchline").size(34.0).strong());
            ui.label("Twenty-two players, each deciding from a base of cases.");
            ui.separator();
            choices(ui, &mut launch, &mut form);
            ui.separator();
            ui.horizontal(|ui| {
                let button = |text| egui::Button::new(RichText::new(text).size(18.0));
                let entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
                if ui.add(button("  Kick off  ").selected(true)).clicked() || entered {
                    form.problem = prepare(&mut launch, &form.seed).err();
                    requests.write_batch(form.problem.is_none().then_some(Request::KickOff));
                }
                let is_typing = ui.ctx().text_edit_focused();
                let mut chosen = |text, key: egui::Key| {
                    ui.add(button(text)).on_hover_text(key.name()).clicked()
                        || (!is_typing && ui.input(|input| input.key_pressed(key)))
                };
                if chosen("  Replay room  ", egui::Key::R) {
                    commands.insert_resource(Shelf::of(&launch.out));
                }
                if chosen("  Offside test  ", egui::Key::O) {
                    let folder = launch.folder.results();
                    commands.insert_resource(Quiz::open(None, Paper::fresh(), folder));
                }
                for (open, text, key) in [
                    (Open::Coach, "Coach", egui::Key::C),
                    (Open::Analyse, "Analyse", egui::Key::A),
                    (Open::Teach, "Teach", egui::Key::T),
                ] {
                    if chosen(text, key) {
                        commands.write_message(open);
                    }
                }
                if ui.add(button("  Quit  ")).clicked() {
                    exit.write(AppExit::Success);
                }
            });
            if let Some(problem) = &form.problem {
                ui.add(egui::Label::new(RichText::new(problem).color(Color32::LIGHT_RED)).wrap());
            } else if let Some(report) = tape.report() {
                ui.add(egui::Label::new(report).wrap());
            }
        });
    });
    Ok(())
}

fn choices(ui: &mut Ui, launch: &mut Launch, form: &mut Form) {
    egui::Grid::new("choices").spacing([14.0, 10.0]).show(ui, |ui| {
        ui.label("You");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut launch.control, None, "Watch");
            let playing = launch.control.is_some();
            if ui.selectable_label(playing, "Play").clicked() && !playing {
                launch.control = Some(PlayerId::new(Side::Home, TEAM_SIZE - 1));
            }
        });
        ui.end_row();
        for side in Side::BOTH {
            shirts(ui, side, launch.setup.sheets(), &mut launch.control);
            ui.end_row();
        }
        ui.label("Minutes");
        let regulation = (launch.setup.half_length().seconds() / 30.0) as f32;
        let mut minutes = launch.choices.minutes.unwrap_or(regulation);
        if ui.add(egui::Slider::new(&mut minutes, 1.0..=90.0).integer()).changed() {
            launch.choices.minutes = Some(minutes);
        }
        ui.end_row();
        ui.label("Seed");
        ui.add(egui::TextEdit::singleline(&mut form.seed).desired_width(160.0));
        ui.end_row();
    });
}

/// A team's name and its numbers. Picking one plays as him.
fn shirts(ui: &mut Ui, side: Side, sheets: &TeamSheets, control: &mut Option<PlayerId>) {
    badge(ui, &sheets[side].name, sheets[side].kit.shirt, 14.0);
    let mut players: Vec<_> = side.players().collect();
    players.sort_by_key(|&player| sheets.shirt(player).number);
    ui.horizontal(|ui| {
        for player in players {
            ui.selectable_value(control, Some(player), sheets.shirt(player).number.to_string());
        }
    });
}

/// Reads the files afresh, so that an edited case base is played without a restart.
fn prepare(launch: &mut Launch, seed: &str) -> Result<(), String> {
    launch.seed = seed.trim().parse().map_err(|_| "The seed must be a whole number, such as 7.")?;
    let setup = Setup::load(&launch.folder, &launch.choices).map_err(|error| error.to_string())?;
    launch.setup = Arc::new(setup);
    Ok(())
}
