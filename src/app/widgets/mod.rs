//! What every screen is made of.

pub(crate) mod canvas;
pub(crate) mod caption;
pub(crate) mod file_choice;
pub(crate) mod fonts;
pub(crate) mod help;
pub(crate) mod layout;
pub(crate) mod minimap;
pub(crate) mod picture;
pub(crate) mod pitch_board;
pub(crate) mod restart_choice;
pub(crate) mod ruling;
pub(crate) mod scoreline;
pub(crate) mod who_is_free;

use std::fmt::Display;

use bevy_egui::egui::{self, Color32, Response, RichText, Ui, text::LayoutJob};
use strum::VariantArray;

use super::input::{Action, Keys, is_pressed};
use crate::pitch::{Colour, kit::ink_on};

pub(crate) use layout::{
    AVATAR, CASE, MARGIN, PANEL, ROOM_NEEDED, TOOLBAR_ROOM, bar, fixed_bar, footer, page, panel,
    release_focus, scrolled, set_style, top_bar, whole_window,
};

pub(crate) const FAINT: Color32 = Color32::from_gray(160);
/// Points of scrolling that double the size of things.
pub(crate) const SCROLL_PER_STOP: f32 = 200.0;
/// Blue and orange stay apart under every common kind of colour blindness.
pub(crate) const GOOD: Color32 = Color32::from_rgb(110, 190, 255);
pub(crate) const BAD: Color32 = Color32::from_rgb(255, 170, 90);

/// A large button that shows its first key. Any of the keys presses it.
pub(crate) fn button(ui: &mut Ui, label: &str, keys: impl Into<Keys>) -> bool {
    let (mut text, keys) = (LayoutJob::default(), keys.into());
    let hint = format!("  {}", keys.first()).trim_end().to_owned();
    for part in [RichText::new(label).size(16.0).strong(), RichText::new(hint).size(12.0)] {
        part.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    let usual = std::mem::replace(&mut ui.spacing_mut().button_padding, egui::vec2(10.0, 4.0));
    let response = ui.add(egui::Button::new(text).wrap_mode(egui::TextWrapMode::Extend));
    ui.spacing_mut().button_padding = usual;
    response.clicked() || (ui.is_enabled() && is_pressed(ui.ctx(), keys))
}

/// A small button that names its action and its key when it is pointed at.
pub(crate) fn tool(ui: &mut Ui, button: egui::Button, action: Action) -> bool {
    ui.add(button).on_hover_text(format!("{action}: {}", action.key())).clicked()
}

pub(crate) fn title(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(21.0).strong());
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text).size(14.5).strong());
}

pub(crate) fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).color(FAINT))
}

/// Each on a line of its own, after a dot.
pub(crate) fn bullets(ui: &mut Ui, lines: &[String]) {
    lines.iter().for_each(|line| _ = hint(ui, format!("• {line}")));
}

/// Text of several lines, as wide as there is room for.
pub(crate) fn notes(ui: &mut Ui, text: &mut String, rows: usize, longest: usize) -> Response {
    ui.add(
        egui::TextEdit::multiline(text)
            .desired_width(f32::INFINITY)
            .desired_rows(rows)
            .char_limit(longest),
    )
}

pub(crate) fn problem(ui: &mut Ui, trouble: Option<&str>) {
    if let Some(trouble) = trouble {
        ui.colored_label(Color32::LIGHT_RED, trouble);
    }
}

/// What came of the last thing that was asked for.
pub(crate) type Notice = Option<Result<String, String>>;

pub(crate) fn notice(ui: &mut Ui, notice: &Notice) {
    match notice {
        Some(Ok(words)) => _ = ui.colored_label(GOOD, words),
        Some(Err(trouble)) => problem(ui, Some(trouble)),
        None => {}
    }
}

/// One row of a grid of two columns.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add(egui::Label::new(label).extend());
    let unwrapped = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        add(ui)
    };
    let added = ui.horizontal(unwrapped).inner;
    ui.end_row();
    added
}

/// All the values of a type, side by side.
pub(crate) fn one_of<T: VariantArray + Display + Copy + PartialEq>(ui: &mut Ui, value: &mut T) {
    T::VARIANTS.iter().for_each(|&it| _ = ui.selectable_value(value, it, it.to_string()));
}

/// A list that drops down.
pub(crate) fn pick<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) {
    let list = egui::ComboBox::from_id_salt(ui.next_auto_id()).width(20.0).height(360.0);
    list.selected_text(name(value)).wrap_mode(egui::TextWrapMode::Extend).show_ui(ui, |ui| {
        for choice in choices {
            let text = name(&choice);
            ui.selectable_value(value, choice, text);
        }
    });
}

/// Buttons that move the chosen one of a list, or remove it.
pub(crate) fn rearrange<T>(ui: &mut Ui, list: &mut Vec<T>, chosen: &mut usize) {
    ui.horizontal(|ui| {
        for (label, other) in [("Earlier", chosen.wrapping_sub(1)), ("Later", *chosen + 1)] {
            if ui.add_enabled(other < list.len(), egui::Button::new(label)).clicked() {
                list.swap(*chosen, other);
                *chosen = other;
            }
        }
        let remove = ui.add_enabled(*chosen < list.len(), egui::Button::new("Remove"));
        remove.clicked().then(|| list.remove(*chosen));
    });
}

/// A number that can be switched off.
pub(crate) fn limit<T: egui::emath::Numeric>(
    ui: &mut Ui,
    value: &mut Option<T>,
    usual: T,
    range: std::ops::RangeInclusive<T>,
    unit: &str,
) {
    let mut is_on = value.is_some();
    ui.checkbox(&mut is_on, "");
    *value = is_on.then(|| value.unwrap_or(usual));
    if let Some(value) = value {
        ui.add(
            egui::DragValue::new(value)
                .range(range)
                .max_decimals(usize::from(!T::INTEGRAL))
                .suffix(unit)
                .update_while_editing(false),
        );
    }
}

/// A list of all the values of a type, under the words for none of them.
pub(crate) fn pick_any<T: VariantArray + Display + Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut Option<T>,
    none: &str,
) {
    let choices = [None].into_iter().chain(T::VARIANTS.iter().copied().map(Some));
    pick(ui, value, choices, |it| it.map_or(none.to_owned(), |it| it.to_string()));
}

/// One line of text.
pub(crate) fn field(ui: &mut Ui, text: &mut String, width: f32, example: &str) -> Response {
    // Sized, because a cell of a grid would squeeze it.
    ui.add_sized([width, 18.0], egui::TextEdit::singleline(text).hint_text(example))
}

/// Whether Enter has just ended the typing in a field.
pub(crate) fn is_entered(field: &Response) -> bool {
    field.lost_focus() && is_pressed(&field.ctx, Action::Confirm)
}

/// So many of three, lit.
pub(crate) fn stars(ui: &mut Ui, count: usize) {
    let lit = |place| {
        RichText::new("★").size(22.0).color(if place < count {
            CASE
        } else {
            Color32::from_gray(70)
        })
    };
    (0..3).for_each(|place| _ = ui.label(lit(place)));
}

/// A short bar for a share from 0 to 1.
pub(crate) fn gauge(ui: &mut Ui, share: f32, width: f32, colour: Color32) {
    let (bar, _) = ui.allocate_exact_size(egui::vec2(width, 7.0), egui::Sense::hover());
    ui.painter().rect_filled(bar, 2, Color32::from_gray(55));
    let filled = bar.with_max_x(bar.min.x + bar.width() * share.clamp(0.0, 1.0));
    ui.painter().rect_filled(filled, 2, colour);
}

/// A player's name, such as `home:9`, keeps its case.
pub(crate) fn capitalised(text: &str) -> String {
    let is_name = text.split(' ').next().is_some_and(|word| word.contains(':'));
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !is_name => first.to_uppercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

/// Text on a patch of a team's colour.
pub(crate) fn badge(ui: &mut egui::Ui, text: impl Into<String>, cloth: Colour, size: f32) {
    let text = egui::RichText::new(text).size(size).color(paint(ink_on(cloth)));
    let patch = egui::Frame::new().fill(paint(cloth)).corner_radius(3);
    patch
        .inner_margin(egui::Margin::symmetric(6, 1))
        .show(ui, |ui| ui.add(egui::Label::new(text).extend()));
}

pub(crate) fn paint(Colour(red, green, blue): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
