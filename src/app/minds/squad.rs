//! One team's feelings as a table, with a key to the marks on the pitch.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};

use super::{HIGH, LOW, Sight, face, marks};
use crate::{
    agent::Felt,
    app::widgets::FAINT,
    pitch::{PlayerId, Spirits, TEAM_SIZE, percent},
};

const ROW_HEIGHT: f32 = 20.0;
/// The room for a face and a number.
const NAME_WIDTH: f32 = 44.0;
/// Each column's heading, and the level at which it rests.
const COLUMNS: [(&str, u8); 5] =
    [("Mood", 50), ("Self-trust", 50), ("Trusted", 50), ("Anger", 0), ("Fear", 0)];

/// The mean of his team-mates' trust in him.
pub(super) fn trusted(spirits: &Spirits, player: PlayerId) -> f32 {
    let mates = player.side().players().filter(|&mate| mate != player);
    let sum: f32 = mates.map(|mate| spirits.players[mate.index()].trust[player.place()]).sum();
    sum / (TEAM_SIZE - 1) as f32
}

fn cell(row: Rect, column: usize) -> Rect {
    let width = (row.width() - NAME_WIDTH) / COLUMNS.len() as f32;
    let corner = row.min + vec2(NAME_WIDTH + width * column as f32, 0.0);
    Rect::from_min_size(corner, vec2(width, row.height())).shrink2(vec2(3.0, 1.0))
}

pub(super) fn show(ui: &mut Ui, sight: &Sight, spirits: &Spirits, chosen: &mut PlayerId) {
    let (side, font) = (chosen.side(), FontId::proportional(11.5));
    ui.label(format!("Strategy: {}", spirits.strategies[side as usize]));
    ui.spacing_mut().item_spacing.y = 0.0;
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (top, _) = ui.allocate_exact_size(size, Sense::hover());
    for (column, (name, _)) in COLUMNS.into_iter().enumerate() {
        let centre = cell(top, column).center();
        ui.painter().text(centre, Align2::CENTER_CENTER, name, font.clone(), FAINT);
    }
    for player in side.players() {
        let (row, response) = ui.allocate_exact_size(size, Sense::click());
        let (painter, felt) = (ui.painter(), Felt::of(player, &spirits.players[player.index()]));
        if player == *chosen || response.hovered() {
            painter.rect_filled(
                row,
                3,
                Color32::from_gray(if player == *chosen { 62 } else { 42 }),
            );
        }
        let is_playing = sight.snapshot.is_playing(player);
        let ink = if is_playing { Color32::WHITE } else { Color32::from_gray(100) };
        face::paint(painter, row.left_center() + vec2(11.0, 0.0), 8.0, felt);
        let (number, at) = (sight.sheets.shirt(player).number, row.left_center() + vec2(39.0, 0.0));
        painter.text(at, Align2::RIGHT_CENTER, number, FontId::proportional(13.0), ink);
        let standing = percent(trusted(spirits, player));
        let levels = [felt.mood, felt.confidence, standing, felt.anger, felt.fear];
        for (column, (level, (_, rest))) in levels.into_iter().zip(COLUMNS).enumerate() {
            let cell = cell(row, column);
            let x = |level: u8| cell.left() + cell.width() * f32::from(level) / 100.0;
            let (y, is_bad) = (cell.bottom() - 2.0, rest == 0 || level < rest);
            painter.hline(cell.x_range(), y, (3.0_f32, Color32::from_gray(48)));
            let bar = x(level.min(rest))..=x(level.max(rest));
            painter.hline(bar, y, (3.0_f32, if is_bad { LOW } else { HIGH }));
            painter.text(cell.center_top(), Align2::CENTER_TOP, level, font.clone(), ink);
        }
        if response.clicked() {
            *chosen = player;
        }
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.add_space(6.0);
    key(ui);
    ui.colored_label(FAINT, "These are simulated feelings, out of 100.");
}

fn key(ui: &mut Ui) {
    let calm = Felt { mood: 50, confidence: 50, anger: 0, fear: 0 };
    ui.horizontal(|ui| {
        for (felt, name) in [
            (Felt { mood: 25, ..calm }, "low"),
            (calm, "calm"),
            (Felt { mood: 75, ..calm }, "high"),
            (Felt { anger: 100, ..calm }, "angry"),
            (Felt { fear: 100, ..calm }, "afraid"),
        ] {
            let (room, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
            face::paint(ui.painter(), room.center(), 8.0, felt);
            ui.colored_label(FAINT, name);
        }
    });
    ui.horizontal(|ui| {
        for (trust, name) in [(0.6, "trusts"), (0.4, "doubts")] {
            let (room, _) = ui.allocate_exact_size(vec2(44.0, 16.0), Sense::hover());
            let ends = [room.left(), room.right()].map(|x| pos2(x, room.center().y));
            marks::arrow(ui.painter(), ends, trust);
            ui.colored_label(FAINT, name);
        }
    });
}
