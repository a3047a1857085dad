//! The screens, drawn with egui over the scene.

mod card;
mod figures;
mod graph;
mod home;
pub(super) mod inspector;
mod marks;
pub(super) mod picture;
mod scoreboard;
pub(super) mod scoreline;
mod toolbar;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPrimaryContextPass,
    egui::{self, Align2, Color32},
};

use super::{
    Elsewhere, Frame, Launch, kit::ink_on, live::in_a_match, quiz::Quiz, replay, requests::Request,
};
use crate::pitch::Colour;

/// The screens are laid out for at least this many points, and shrink in a smaller window.
const ROOM_NEEDED: Vec2 = Vec2::new(1000.0, 600.0);
pub(super) const MARGIN: f32 = 10.0;
/// The height kept clear for the toolbar.
pub(super) const TOOLBAR_ROOM: f32 = 54.0;
pub(super) const PANEL: Color32 = Color32::from_rgb(20, 25, 32);
/// The inspected player and his case.
const CASE: Color32 = Color32::from_rgb(255, 214, 64);
/// The controlled player and his aim.
pub(super) const AVATAR: Color32 = Color32::from_rgb(90, 230, 255);

/// The style, the home screen and the match's screens. A screen that follows them cannot pass on
/// to them the key that closed it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Screens;

/// Which of the optional panels are open.
#[derive(Resource)]
struct Panels {
    graph: bool,
    card: bool,
}

pub(super) fn plugin(app: &mut App) {
    let match_screens = (
        marks::label_players,
        marks::select_on_click,
        scoreboard::show,
        scoreboard::show_captions,
        toolbar::show,
        inspector::show,
        graph::show,
        card::show,
        release_focus,
    );
    let home = home::show.run_if(not(in_a_match)).run_if(not(replay::has_the_window));
    let is_here = || not(resource_exists::<Quiz>).and_then(not(resource_exists::<Elsewhere>));
    let home = home.run_if(is_here());
    let title = scoreboard::set_title.run_if(is_here());
    let screens = (style, home, match_screens.chain().run_if(in_a_match));
    app.add_plugins((EguiPlugin::default(), marks::plugin, figures::plugin))
        .insert_resource(Panels { graph: true, card: false })
        .init_resource::<home::Form>()
        .add_systems(Update, toggle_panels.in_set(Frame::Obey))
        .add_systems(Update, title.in_set(Frame::Draw).run_if(not(resource_exists::<replay::Room>)))
        .add_systems(EguiPrimaryContextPass, screens.chain().in_set(Screens));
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
            // The feelings board takes their side of the window.
            Request::ToggleFeelings => (panels.graph, panels.card) = (false, false),
            Request::KickOff => panels.card = launch.control.is_some(),
            _ => {}
        }
    }
}

fn style(mut contexts: EguiContexts, window: Single<&Window>) -> Result {
    set_style(contexts.ctx_mut()?, (window.size() / ROOM_NEEDED).min_element().min(1.0));
    Ok(())
}

pub(super) fn set_style(ctx: &egui::Context, zoom: f32) {
    ctx.set_zoom_factor(zoom.max(0.4));
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(215);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
    });
}

/// A button that kept the focus would take Space and the arrows for itself.
pub(super) fn release_focus(mut contexts: EguiContexts) -> Result {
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

pub(super) fn paint(Colour(red, green, blue): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
