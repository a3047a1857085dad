//! Boxes and bars, and the style that they share.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Id, Panel, Ui};

/// The screens are laid out for at least this many points, and shrink in a smaller window.
pub(crate) const ROOM_NEEDED: Vec2 = Vec2::new(1000.0, 600.0);
pub(crate) const MARGIN: f32 = 10.0;
/// The height kept clear for the toolbar.
pub(crate) const TOOLBAR_ROOM: f32 = 54.0;
pub(crate) const PANEL: Color32 = Color32::from_rgb(20, 25, 32);
/// The inspected player and his case.
pub(crate) const CASE: Color32 = Color32::from_rgb(255, 214, 64);
/// The controlled player and his aim.
pub(crate) const AVATAR: Color32 = Color32::from_rgb(90, 230, 255);

pub(crate) fn set_style(ctx: &egui::Context, zoom: f32) {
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
pub(crate) fn release_focus(ctx: &egui::Context) {
    if !ctx.text_edit_focused() {
        ctx.memory_mut(egui::Memory::stop_text_input);
    }
}

/// A dark box held against a corner or an edge of the window, `inset` points in from it.
pub(crate) fn panel(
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

const PAGE_WIDTH: f32 = 600.0;

/// A box of wrapped text in the middle of the window.
pub(crate) fn page(ctx: &egui::Context, name: &str, add: impl FnOnce(&mut Ui)) {
    panel(ctx, name, Align2::CENTER_CENTER, [0.0; 2], |ui| {
        egui::Frame::new().inner_margin(14).show(ui, |ui| {
            ui.set_width(PAGE_WIDTH);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.spacing_mut().item_spacing.y = 10.0;
            add(ui);
        });
    });
}

/// The whole window, for bars to be cut from.
pub(crate) fn whole_window(ctx: &egui::Context, name: &str) -> Ui {
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background());
    Ui::new(ctx.clone(), Id::new(name), whole.max_rect(ctx.viewport_rect()))
}

/// The look of such a bar.
pub(crate) fn bar() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(8, 5))
}

/// Wrapped text that scrolls, in a box of this size.
pub(crate) fn scrolled(ui: &mut Ui, size: egui::Vec2, add: impl FnOnce(&mut Ui)) {
    ui.set_width(size.x);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    let scroll = egui::ScrollArea::vertical().max_height(size.y).min_scrolled_height(size.y);
    scroll.auto_shrink(false).show(ui, add);
}

/// The bar along the top of a screen, with a row in it.
pub(crate) fn top_bar<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    Panel::top("heading").frame(bar()).show(ui, |ui| ui.horizontal(add).inner).inner
}

/// A bar of one width or height, so that nothing moves under the pointer. It scrolls if it must.
pub(crate) fn fixed_bar(ui: &mut Ui, panel: Panel, size: f32, add: impl FnOnce(&mut Ui)) {
    let scroll = egui::ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false);
    panel.frame(bar()).resizable(false).exact_size(size).show(ui, |ui| scroll.show(ui, add));
}

/// A box of wrapped text at the foot of the window, which leaves the picture in view.
pub(crate) fn footer(ctx: &egui::Context, name: &str, width: f32, add: impl FnOnce(&mut Ui)) {
    panel(ctx, name, Align2::CENTER_BOTTOM, [0.0, MARGIN], |ui| {
        ui.set_width(width);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        ui.spacing_mut().item_spacing.y = 6.0;
        add(ui);
    });
}
