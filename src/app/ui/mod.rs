//! The screens, drawn with egui over the scene.

pub(super) mod board;
pub(super) mod canvas;
pub(super) mod card;
mod dugout;
mod figures;
mod full_time;
mod graph;
pub(super) mod hud;
pub(super) mod inspector;
mod marks;
mod menu;
mod pad;
pub(super) mod picture;
mod scoreboard;
pub(super) mod scoreline;
mod toolbar;
pub(super) mod widgets;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPrimaryContextPass,
    egui::{self, Align2, Color32},
};

pub(super) use figures::Figures;
use menu::Menu;

use super::{
    Frame, Launch,
    front::{Front, at},
    kit::ink_on,
    requests::{Request, with_control},
    settings::Settings,
    teach::is_editing,
};
use crate::pitch::Colour;

/// The screens are laid out for at least this many points, and shrink in a smaller window.
const ROOM_NEEDED: Vec2 = Vec2::new(1000.0, 600.0);
pub(super) const MARGIN: f32 = 10.0;
/// The height kept clear for the toolbar.
pub(super) const TOOLBAR_ROOM: f32 = 54.0;
pub(super) const PANEL: Color32 = Color32::from_rgb(20, 25, 32);
/// The inspected player and his case.
pub(super) const CASE: Color32 = Color32::from_rgb(255, 214, 64);
/// The controlled player and his aim.
pub(super) const AVATAR: Color32 = Color32::from_rgb(90, 230, 255);

/// The style and the match's screens.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Screens;

/// Every other screen. They follow, so none can pass on to the match the key that closed it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Overlays;

/// Which of the optional panels are open.
#[derive(Resource)]
struct Panels {
    graph: bool,
    card: bool,
}

pub(super) fn plugin(app: &mut App) {
    let optional = (
        scoreboard::show_captions,
        hud::minimap,
        inspector::show,
        graph::show,
        card::show,
        full_time::show,
    );
    let in_play = (
        marks::label_players,
        marks::select_on_click,
        scoreboard::show,
        toolbar::show,
        optional.chain().run_if(not(is_editing)),
        release_focus,
    );
    let screens = (
        style,
        in_play.chain().run_if(shows_the_match()),
        menu::show.run_if(at(Front::Match).and_then(resource_exists::<Menu>)),
    );
    app.add_plugins((EguiPlugin::default(), marks::plugin, figures::plugin))
        .insert_resource(Panels { graph: false, card: false })
        .configure_sets(EguiPrimaryContextPass, Overlays.after(Screens))
        .add_systems(Update, (note_typing, pad::press_keys).in_set(Frame::Draw))
        .add_systems(Update, (toggle_panels, menu::open_or_close).in_set(Frame::Obey))
        .add_systems(Update, scoreboard::set_title.in_set(Frame::Draw).run_if(at(Front::Match)))
        .add_systems(EguiPrimaryContextPass, screens.chain().in_set(Screens));
}

/// A condition: a match has the window, and neither its menu nor its figures cover it.
pub(super) fn shows_the_match() -> impl SystemCondition<()> {
    at(Front::Match)
        .and_then(not(resource_exists::<Menu>))
        .and_then(not(resource_exists::<Figures>))
}

/// Sets the window's title, for a task bar or a screen reader.
pub(super) fn entitle(window: &mut Mut<Window>, parts: impl IntoIterator<Item = String>) {
    let title = parts.into_iter().fold("Touchline".to_owned(), |title, part| title + " | " + &part);
    if window.title != title {
        window.title = title;
    }
}

/// A player's name, such as `home:9`, keeps its case.
pub(super) fn capitalised(text: &str) -> String {
    let is_name = text.split(' ').next().is_some_and(|word| word.contains(':'));
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !is_name => first.to_uppercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

fn note_typing(mut contexts: EguiContexts, keys: Res<ButtonInput<KeyCode>>) {
    contexts.ctx_mut().into_iter().for_each(|ctx| widgets::note_typing(ctx, with_control(&keys)));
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
            Request::KickOff => (panels.card, panels.graph) = (launch.control.is_some(), false),
            _ => {}
        }
    }
}

fn style(mut contexts: EguiContexts, window: Single<&Window>, settings: Res<Settings>) -> Result {
    let wanted = f32::from(settings.text_percent) / 100.0 * (window.height() / 720.0).max(1.0);
    set_style(contexts.ctx_mut()?, (window.size() / ROOM_NEEDED).min_element().min(wanted));
    Ok(())
}

pub(super) fn set_style(ctx: &egui::Context, zoom: f32) {
    ctx.set_zoom_factor(zoom.max(0.4));
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(215);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(215);
        style.visuals.extreme_bg_color = Color32::from_rgb(8, 10, 14);
        style.visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(48, 57, 70);
        style.visuals.widgets.inactive.bg_fill = Color32::from_rgb(58, 68, 83);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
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
