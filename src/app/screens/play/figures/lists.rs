//! The report's tables: statistics beside the real ones, and the cases.

use bevy_egui::egui::{self, Align, Color32, Grid, Label, Layout, ProgressBar, RichText, Ui};

use crate::{
    analysis::report::{
        sheet::Sheet,
        table::{CREDIT, Row, UNUSUAL},
    },
    app::widgets::{canvas, paint},
};

pub(super) const GREY: Color32 = Color32::from_gray(95);
const LINE: f32 = 17.0;
const LABEL_WIDTH: f32 = 166.0;
const RANGE_WIDTH: f32 = 74.0;
const FIGURE_WIDTH: f32 = 50.0;
const GAUGE_WIDTH: f32 = 56.0;

/// A team's name in its colour.
pub(super) fn name(sheet: &Sheet, team: usize) -> RichText {
    RichText::new(&sheet.names[team]).color(paint(sheet.colours[team]))
}

/// Words that keep to their width.
fn cell(ui: &mut Ui, width: f32, layout: Layout, text: RichText) {
    ui.allocate_ui_with_layout(egui::vec2(width, LINE), layout, |ui| {
        ui.set_width(width);
        ui.add(Label::new(text).truncate());
    });
}

/// A label, the figures, and last the range.
fn line(ui: &mut Ui, label: RichText, cells: Vec<RichText>, gauge: Option<&Row>) {
    let (room, count) = (ui.available_width() - LABEL_WIDTH - RANGE_WIDTH, cells.len() - 1);
    // On a narrow screen the gauge gives way to the figures.
    let has_gauges = room >= FIGURE_WIDTH * count as f32 + GAUGE_WIDTH;
    let shared = if has_gauges { room - GAUGE_WIDTH } else { room };
    ui.horizontal(|ui| {
        cell(ui, LABEL_WIDTH, Layout::left_to_right(Align::Center), label.size(12.0));
        for (index, text) in cells.into_iter().enumerate() {
            let width = if index < count { (shared / count as f32).floor() } else { RANGE_WIDTH };
            cell(ui, width, Layout::right_to_left(Align::Center), text.size(12.0));
        }
        if let Some(row) = gauge.filter(|_| has_gauges) {
            canvas::show(ui, &row.gauge, egui::vec2(GAUGE_WIDTH, LINE));
        }
    });
}

fn group(ui: &mut Ui, sheet: &Sheet, (title, rows): &(&str, Vec<Row>)) {
    let heads = sheet.table.heads.iter().map(|&head| RichText::new(head).color(GREY));
    let heads = [name(sheet, 0), name(sheet, 1)].into_iter().chain(heads).collect();
    ui.add_space(7.0);
    line(ui, RichText::new(title.to_uppercase()).color(GREY), heads, None);
    ui.add(egui::Separator::default().spacing(2.0));
    for row in rows {
        let cells = row.cells.iter().enumerate().map(|(index, text)| {
            match (row.cells.len() - index, row.verdict) {
                (..3, _) => RichText::new(text).color(GREY),
                (3, Some(_)) => RichText::new(text).color(paint(UNUSUAL)),
                _ => RichText::new(text),
            }
        });
        line(ui, RichText::new(row.label), cells.collect(), Some(row));
    }
}

pub(super) fn statistics(ui: &mut Ui, sheet: &Sheet) {
    let halves = sheet.table.groups.chunks(sheet.table.groups.len().div_ceil(2));
    ui.spacing_mut().item_spacing.x = 16.0;
    ui.columns(2, |columns| {
        for (ui, groups) in columns.iter_mut().zip(halves) {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            ui.spacing_mut().interact_size.y = LINE;
            groups.iter().for_each(|each| group(ui, sheet, each));
        }
    });
    ui.add_space(4.0);
    ui.label(RichText::new(&sheet.table.note).size(12.0).color(GREY));
    ui.separator();
    ui.columns(2, |columns| {
        for (team, ui) in columns.iter_mut().enumerate() {
            let share = sheet.table.possession.map(|share| [share, 100 - share][team]);
            let possession = share.map(|share| ("Possession", format!("{share}%")));
            let lines = possession.iter().chain(&sheet.deeds[team]);
            let lines: Vec<_> =
                lines.map(|(kind, entries)| format!("{kind}: {entries}.")).collect();
            ui.vertical(|ui| {
                ui.label(name(sheet, team));
                ui.label(lines.join("  "));
            });
        }
    });
    ui.separator();
    ui.label(RichText::new(CREDIT).size(11.0).color(GREY));
}

pub(super) fn cases(ui: &mut Ui, sheet: &Sheet) {
    ui.columns(2, |columns| {
        for (team, (ui, used)) in columns.iter_mut().zip(sheet.cases.iter().flatten()).enumerate() {
            ui.spacing_mut().interact_size.y = LINE;
            ui.horizontal(|ui| {
                ui.add(Label::new(name(sheet, team).size(14.0)).truncate());
                ui.add(Label::new(RichText::new(&used.summary).color(GREY)).truncate());
            });
            for list in used.most_used.iter().filter(|list| !list.rows.is_empty()) {
                ui.colored_label(GREY, list.title.to_uppercase());
                Grid::new((team, list.title)).spacing([10.0, 0.0]).show(ui, |ui| {
                    for (case, count, share) in &list.rows {
                        cell(ui, 240.0, Layout::left_to_right(Align::Center), case.into());
                        let bar = ProgressBar::new(*share).desired_width(100.0).desired_height(6.0);
                        ui.add(bar.fill(paint(sheet.colours[team])));
                        ui.label(format!("{count} ({:.0}%)", 100.0 * share));
                        ui.end_row();
                    }
                });
            }
            ui.colored_label(GREY, "NEVER USED");
            let unused = format!("{} {}", used.unused_note, used.unused.join("; "));
            ui.vertical(|ui| ui.label(unused.trim()));
        }
    });
}
