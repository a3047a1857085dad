//! The sheet of paper that the figures are on: its heading, its pages and their pictures.

use bevy_egui::egui::{self, Align, Align2, Color32, Layout, RichText, ScrollArea, Ui};

use super::{Figures, lists};
use crate::{
    analysis::report::sheet::{Section, Sheet, scoreline},
    app::{
        input::{Action, asked},
        widgets::{MARGIN, TOOLBAR_ROOM, canvas, paint},
    },
    plot::drawing::PAPER,
};

/// In a larger window the paper stays this size.
const LARGEST: egui::Vec2 = egui::vec2(1260.0, 820.0);
const PADDING: i8 = 12;
/// The height of a picture's title and note.
const WORDS_ROOM: f32 = 48.0;

/// Returns what a button asked for.
pub(super) fn show(ctx: &egui::Context, figures: &mut Figures, is_over: bool) -> Option<Action> {
    let room = ctx.content_rect().size() - egui::vec2(2.0 * MARGIN, MARGIN + TOOLBAR_ROOM);
    let inside = room.min(LARGEST) - egui::Vec2::splat(2.0 * f32::from(PADDING));
    if ctx.input(|input| input.pointer.any_pressed() || input.is_scrolling()) {
        figures.interval_left_s = None;
    }
    let area = egui::Area::new(egui::Id::new("figures")).order(egui::Order::Foreground);
    let area = area.anchor(Align2::CENTER_CENTER, [0.0, (MARGIN - TOOLBAR_ROOM) / 2.0]);
    let paper = egui::Frame::new().fill(paint(PAPER)).corner_radius(6).inner_margin(PADDING);
    let mut asked = None;
    area.show(ctx, |ui| {
        *ui.visuals_mut() = egui::Visuals::light();
        ui.visuals_mut().widgets.noninteractive.fg_stroke.color = Color32::from_gray(35);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        paper.show(ui, |ui| {
            ui.set_width(inside.x);
            ui.set_height(inside.y);
            ui.horizontal(|ui| asked = heading(ui, &figures.sheet, is_over));
            ui.horizontal(|ui| choose(ui, figures));
            ui.separator();
            let (height, Figures { sheet, page, .. }) = (ui.available_height(), &*figures);
            ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
                match page.checked_sub(1).map(|index| sheet.sections.get(index)) {
                    None => lists::statistics(ui, sheet),
                    Some(Some(section)) => pictures(ui, sheet, section, height),
                    Some(None) => lists::cases(ui, sheet),
                }
            });
        });
    });
    asked
}

/// The score, and the ways on from here.
fn heading(ui: &mut Ui, sheet: &Sheet, is_over: bool) -> Option<Action> {
    let ways: &[_] = match is_over {
        true => &[
            ("Close", Action::Figures),
            ("Home screen", Action::Leave),
            ("Replay room", Action::InstantReplay),
        ],
        false => &[("Play on", Action::Figures)],
    };
    let mut chosen = None;
    ui.set_height(28.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for &(name, action) in ways {
            let key = if action == Action::Leave {
                String::new()
            } else {
                format!(" ({})", action.key())
            };
            chosen = ui.button(format!("{name}{key}")).clicked().then_some(action).or(chosen);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let name = |ui: &mut Ui, team| {
                ui.scope(|ui| {
                    ui.set_max_width(230.0);
                    ui.add(egui::Label::new(lists::name(sheet, team).size(22.0)).truncate());
                });
            };
            name(ui, 0);
            ui.label(RichText::new(scoreline(sheet.score)).size(22.0));
            name(ui, 1);
            let state = RichText::new(&sheet.state).size(16.0).color(lists::GREY);
            ui.add(egui::Label::new(state).truncate());
        });
    });
    chosen
}

fn choose(ui: &mut Ui, figures: &mut Figures) {
    for (page, title) in figures.titles().into_iter().enumerate() {
        ui.selectable_value(&mut figures.page, page, title);
    }
    let turns = [Action::PreviousPage, Action::NextPage];
    while let Some((turn, _)) = asked(ui.ctx(), &turns) {
        figures.turn(if turn == Action::NextPage { 1 } else { -1 });
    }
    let hint = figures.interval_left_s.map_or(turns.map(Action::key).join(", "), |left_s| {
        format!("Play goes on in {} s, unless you turn a page", left_s.ceil())
    });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.colored_label(lists::GREY, hint));
}

/// As large as lets the whole section fit in `height`.
fn pictures(ui: &mut Ui, sheet: &Sheet, section: &Section, height: f32) {
    let caption = ui.colored_label(lists::GREY, &section.caption).rect.height();
    let each = (height - caption - 6.0) / section.rows.len() as f32 - WORDS_ROOM;
    for row in &section.rows {
        ui.columns(2, |columns| {
            for ((ui, picture), colour) in columns.iter_mut().zip(row).zip(sheet.colours) {
                ui.vertical_centered(|ui| {
                    ui.label(RichText::new(&picture.title).size(14.0).color(paint(colour)));
                    let fit = egui::vec2(ui.available_width(), each.max(100.0));
                    canvas::show(ui, &picture.drawing, fit);
                    ui.colored_label(lists::GREY, &picture.note);
                });
            }
        });
    }
}
