//! What every screen is made of.

use std::fmt::Display;

use bevy_egui::egui::{self, Align2, Color32, Id, Key, Response, RichText, Ui, text::LayoutJob};
use strum::VariantArray;

use super::{PANEL, panel};

pub(in crate::app) const FAINT: Color32 = Color32::from_gray(160);
/// Blue and orange stay apart under every common kind of colour blindness.
pub(in crate::app) const GOOD: Color32 = Color32::from_rgb(110, 190, 255);
pub(in crate::app) const BAD: Color32 = Color32::from_rgb(255, 170, 90);
const PAGE_WIDTH: f32 = 600.0;

/// A box of wrapped text in the middle of the window.
pub(in crate::app) fn page(ctx: &egui::Context, name: &str, add: impl FnOnce(&mut Ui)) {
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
pub(in crate::app) fn whole_window(ctx: &egui::Context, name: &str) -> Ui {
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background());
    Ui::new(ctx.clone(), Id::new(name), whole.max_rect(ctx.viewport_rect()))
}

/// The look of such a bar.
pub(in crate::app) fn bar() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(8, 5))
}

/// Wrapped text that scrolls, in a box of this size.
pub(in crate::app) fn scrolled(ui: &mut Ui, size: egui::Vec2, add: impl FnOnce(&mut Ui)) {
    ui.set_width(size.x);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    let scroll = egui::ScrollArea::vertical().max_height(size.y).min_scrolled_height(size.y);
    scroll.auto_shrink(false).show(ui, add);
}

/// Before a frame is laid out: Escape takes a field's focus first, and must do nothing else.
/// And egui misses a Ctrl that goes down and up again within one slow frame.
pub(super) fn note_typing(ctx: &egui::Context, with_control: bool) {
    ctx.data_mut(|data| data.insert_temp(Id::new("control"), with_control));
    let is_typing = ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    ctx.data_mut(|data| data.insert_temp(Id::new("typing"), is_typing));
}

pub(in crate::app) fn is_typing(ctx: &egui::Context) -> bool {
    ctx.text_edit_focused() || ctx.data(|data| data.get_temp(Id::new("typing"))) == Some(true)
}

/// Whether one of these keys went down. The press is used up, so it cannot run through several
/// screens. Enter belongs to a button that has the focus.
pub(in crate::app) fn is_pressed(ctx: &egui::Context, keys: &[Key]) -> bool {
    let has_focus = ctx.memory(|memory| memory.focused().is_some()) && !ctx.text_edit_focused();
    let is_typing = is_typing(ctx);
    let counts = |event: &egui::Event| match event {
        egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
            let is_taken = if *key == Key::Enter { has_focus } else { is_typing };
            keys.contains(key) && !modifiers.command && !is_taken
        }
        _ => false,
    };
    ctx.input_mut(|input| {
        input.events.iter().position(counts).map(|place| input.events.remove(place)).is_some()
    })
}

/// The same for a key with Ctrl, or Cmd on a Mac.
pub(in crate::app) fn is_commanded(ctx: &egui::Context, key: Key) -> bool {
    let with_control = ctx.data(|data| data.get_temp(Id::new("control"))) == Some(true);
    ctx.input_mut(|input| {
        input.consume_key(egui::Modifiers::COMMAND, key)
            || (with_control && input.consume_key(egui::Modifiers::NONE, key))
    })
}

/// A large button that shows its first key. Any of the keys presses it.
pub(in crate::app) fn button(ui: &mut Ui, label: &str, keys: &[Key]) -> bool {
    let mut text = LayoutJob::default();
    let name = |key: &Key| if *key == Key::Escape { "Esc" } else { key.symbol_or_name() };
    let hint = keys.first().map_or(String::new(), |key| format!("  {}", name(key)));
    for part in [RichText::new(label).size(16.0).strong(), RichText::new(hint).size(12.0)] {
        part.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    let usual = std::mem::replace(&mut ui.spacing_mut().button_padding, egui::vec2(10.0, 4.0));
    let response = ui.add(egui::Button::new(text).wrap_mode(egui::TextWrapMode::Extend));
    ui.spacing_mut().button_padding = usual;
    response.clicked() || (ui.is_enabled() && is_pressed(ui.ctx(), keys))
}

pub(in crate::app) fn title(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(21.0).strong());
}

pub(in crate::app) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text).size(14.5).strong());
}

pub(in crate::app) fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).color(FAINT))
}

pub(in crate::app) fn problem(ui: &mut Ui, trouble: Option<&str>) {
    if let Some(trouble) = trouble {
        ui.colored_label(Color32::LIGHT_RED, trouble);
    }
}

/// What came of the last thing that was asked for.
pub(in crate::app) type Notice = Option<Result<String, String>>;

pub(in crate::app) fn notice(ui: &mut Ui, notice: &Notice) {
    match notice {
        Some(Ok(words)) => _ = ui.colored_label(GOOD, words),
        Some(Err(trouble)) => problem(ui, Some(trouble)),
        None => {}
    }
}

/// One row of a grid of two columns.
pub(in crate::app) fn row<R>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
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
pub(in crate::app) fn one_of<T: VariantArray + Display + Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
) {
    T::VARIANTS.iter().for_each(|&it| _ = ui.selectable_value(value, it, it.to_string()));
}

/// A list that drops down.
pub(in crate::app) fn pick<T: PartialEq>(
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

/// One line of text.
pub(in crate::app) fn field(ui: &mut Ui, text: &mut String, width: f32, example: &str) -> Response {
    // Sized, because a cell of a grid would squeeze it.
    ui.add_sized([width, 18.0], egui::TextEdit::singleline(text).hint_text(example))
}

/// Whether Enter has just ended the typing in a field.
pub(in crate::app) fn is_entered(field: &Response) -> bool {
    field.lost_focus() && is_pressed(&field.ctx, &[Key::Enter])
}

/// A short bar for a share from 0 to 1.
pub(in crate::app) fn gauge(ui: &mut Ui, share: f32, width: f32, colour: Color32) {
    let (bar, _) = ui.allocate_exact_size(egui::vec2(width, 7.0), egui::Sense::hover());
    ui.painter().rect_filled(bar, 2, Color32::from_gray(55));
    let filled = bar.with_max_x(bar.min.x + bar.width() * share.clamp(0.0, 1.0));
    ui.painter().rect_filled(filled, 2, colour);
}
