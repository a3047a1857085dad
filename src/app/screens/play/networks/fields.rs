//! The small inputs that the editor's forms are made of.

use std::fmt::Debug;

use bevy_egui::egui::{Button, Color32, ComboBox, DragValue, Frame, Rangef, TextEdit, Ui};
use strum::VariantArray;

use crate::{agent::network::written::same_name, app::widgets::pick};

const LONGEST_NAME: usize = 40;
const LIST_HEIGHT: f32 = 320.0;
/// The room for a row's two buttons.
const BUTTONS_WIDTH: f32 = 52.0;

/// Returns a new name once it has been typed whole.
pub(super) fn name(ui: &mut Ui, name: &str) -> Option<String> {
    let id = ui.id().with(("name", name));
    let typed = id.with("typed");
    let mut text = ui.data(|data| data.get_temp(typed)).unwrap_or_else(|| name.to_owned());
    let field = TextEdit::singleline(&mut text).id(id).desired_width(150.0);
    if ui.add(field.char_limit(LONGEST_NAME)).has_focus() {
        ui.data_mut(|data| _ = data.insert_temp(typed, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(typed));
    (text != name).then_some(text)
}

/// A number that stays as it is until it is dragged or typed.
pub(super) fn number(value: &mut f32, range: impl Into<Rangef>, step: f32) -> DragValue<'_> {
    let Rangef { min, max } = range.into();
    let number = DragValue::new(value).range(min..=max).clamp_existing_to_range(false);
    number.speed(step).max_decimals(2).update_while_editing(false)
}

/// One of a type's values, named as in a file.
pub(super) fn variant<T: VariantArray + Copy + PartialEq + Debug>(ui: &mut Ui, value: &mut T) {
    pick(ui, value, T::VARIANTS.iter().copied(), |it| format!("{it:?}"));
}

/// The kind of a value. Another kind starts as its `examples` has it.
pub(super) fn kind<T>(ui: &mut Ui, value: &mut T, examples: impl IntoIterator<Item = T>)
where
    for<'a> &'a T: Into<&'static str>,
{
    let current: &'static str = (&*value).into();
    let list = ComboBox::from_id_salt("kind").width(76.0).height(LIST_HEIGHT);
    list.selected_text(current).show_ui(ui, |ui| {
        for example in examples {
            let name: &'static str = (&example).into();
            if ui.selectable_label(name == current, name).clicked() && name != current {
                *value = example;
            }
        }
    });
}

/// One of `names`, or none of them if `nothing` has a word for that. Returns a new choice.
pub(super) fn among(
    ui: &mut Ui,
    (salt, width): (&str, f32),
    current: Option<&str>,
    names: &[String],
    nothing: Option<&str>,
) -> Option<Option<String>> {
    let list = ComboBox::from_id_salt(salt).width(width).height(LIST_HEIGHT).truncate();
    let mut chosen = None;
    ui.scope(|ui| {
        ui.set_max_width(width);
        list.selected_text(current.or(nothing).unwrap_or_default()).show_ui(ui, |ui| {
            if nothing.is_some_and(|word| ui.selectable_label(current.is_none(), word).clicked()) {
                chosen = Some(None);
            }
            for name in names {
                let is_current = current.is_some_and(|current| same_name(current, name));
                if ui.selectable_label(is_current, name).clicked() {
                    chosen = Some(Some(name.clone()));
                }
            }
        });
    });
    chosen
}

pub(super) fn one_of(ui: &mut Ui, salt: &str, value: &mut String, names: &[String]) {
    if let Some(Some(name)) = among(ui, (salt, 140.0), Some(value), names, None) {
        *value = name;
    }
}

/// Claims, one to a line.
pub(super) fn claims(ui: &mut Ui, claims: &mut Vec<String>) {
    let mut text = claims.join("\n");
    let field = TextEdit::multiline(&mut text).desired_rows(1).desired_width(f32::INFINITY);
    let response = ui.add(field.hint_text("A claim to a line, such as partner(A)"));
    if response.changed() || response.lost_focus() {
        // A line that has only just been begun must outlast the frame.
        let is_kept = |line: &&str| response.has_focus() || !line.trim().is_empty();
        *claims = text.split('\n').filter(is_kept).map(str::to_owned).collect();
    }
}

/// Rows in an order that matters, each with buttons to move it up and to remove it.
pub(super) fn rows<T>(
    ui: &mut Ui,
    salt: &str,
    all: &mut Vec<T>,
    mut row: impl FnMut(&mut Ui, &mut T),
) {
    let (mut raised, mut removed) = (None, None);
    let frame = Frame::new().fill(Color32::from_gray(33)).corner_radius(4).inner_margin(4);
    for (index, item) in all.iter_mut().enumerate() {
        let mut with_buttons = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - BUTTONS_WIDTH);
                row(ui, item);
            });
            if ui.add_enabled(index > 0, Button::new("⏶")).on_hover_text("Move up").clicked() {
                raised = Some(index);
            }
            if ui.button("×").on_hover_text("Remove").clicked() {
                removed = Some(index);
            }
        };
        ui.push_id((salt, index), |ui| frame.show(ui, |ui| ui.horizontal_top(&mut with_buttons)));
    }
    match (raised, removed) {
        (Some(index), _) => all.swap(index - 1, index),
        (_, Some(index)) => _ = all.remove(index),
        _ => {}
    }
}
