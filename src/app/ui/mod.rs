//! The screens, drawn with egui over the scene.

mod card;
mod graph;
mod home;
mod inspector;
mod marks;
mod scoreboard;
pub(super) mod scoreline;
mod toolbar;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPrimaryContextPass,
    egui::{self, Align2, Color32},
};

use super::{Frame, Launch, kit::ink_on, live::Live, requests::Request};
use crate::pitch::Colour;

/// The screens are laid out for at least this many points, and shrink in a smaller window.
const ROOM_NEEDED: Vec2 = Vec2::new(1000.0, 600.0);
const MARGIN: f32 = 10.0;
/// The height kept clear for the toolbar.
const TOOLBAR_ROOM: f32 = 54.0;
const PANEL: Color32 = Color32::from_rgb(20, 25, 32);
/// The inspected player and his case.
const CASE: Color32 = Color32::from_rgb(255, 214, 64);
/// The controlled player and his aim.
const AVATAR: Color32 = Color32::from_rgb(90, 230, 255);

/// Which of the optional panels are open.
#[derive(Resource)]
struct Panels {
    graph: bool,
    card: bool,
}

pub(super) fn plugin(app: &mut App) {
    let in_a_match = resource_exists::<Live>;
    let match_screens = (
        marks::label_players,
        marks::select_on_click,
        scoreboard::show,
        scoreboard::show_captions,
        toolbar::show,
        inspector::show,
        graph::show,
        card::show,
        leave_keys_to_the_match,
    );
    let screens =
        (style, home::show.run_if(not(in_a_match)), match_screens.chain().run_if(in_a_match));
    app.add_plugins((EguiPlugin::default(), marks::plugin))
        .insert_resource(Panels { graph: true, card: false })
        .init_resource::<home::Form>()
        .add_systems(Update, toggle_panels.in_set(Frame::Obey))
        .add_systems(Update, scoreboard::set_title.in_set(Frame::Draw))
        .add_systems(EguiPrimaryContextPass, screens.chain());
}

fn toggle_panels(
    mut requests: MessageReader<Request>,
    launch: Res<Launch>,
    mut panels: ResMut<Panels>,
) {
    for request in requests.read() {
        match request {
            Request::ToggleGraph => panels.graph ^= true,
            Request::ToggleCard => panels.card ^= true,
            Request::KickOff => panels.card = launch.control.is_some(),
            _ => {}
        }
    }
}

fn style(mut contexts: EguiContexts, window: Single<&Window>) -> Result {
    let ctx = contexts.ctx_mut()?;
    ctx.set_zoom_factor((window.size() / ROOM_NEEDED).min_element().clamp(0.4, 1.0));
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(215);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
    });
    Ok(())
}

/// A button that kept the focus would take Space and the arrows for itself.
fn leave_keys_to_the_match(mut contexts: EguiContexts) -> Result {
    let ctx = contexts.ctx_mut()?;
    if !ctx.text_edit_focused() {
        ctx.memory_mut(egui::Memory::stop_text_input);
    }
    Ok(())
}

/// A dark box held against a corner or an edge of the window, `inset` points in from it.
pub(super) fn panel(
    ctx: &egui::Context,
    name: &str,
    corner: Align2,
    inset: [f32; 2],
    add: impl FnOnce(&mut egui::Ui),
) {
    let area = egui::Area::new(egui::Id::new(name));
    area.anchor(corner, -corner.to_sign() * egui::Vec2::from(inset)).show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        egui::Frame::new().fill(PANEL).corner_radius(6).inner_margin(8).show(ui, add);
    });
}

/// Text on a patch of a team's colour.
pub(super) fn badge(ui: &mut egui::Ui, text: impl Into<String>, cloth: Colour, size: f32) {
    let text = egui::RichText::new(text).size(size).color(paint(ink_on(cloth)));
    let patch = egui::Frame::new().fill(paint(cloth)).corner_radius(3);
    patch.inner_margin(egui::Margin::symmetric(6, 1)).show(ui, |ui| ui.label(text));
}

fn paint(Colour(red, green, blue): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
