//! Words over a picture of a replay: the deciding body parts, the measured margin, a point of contact.

use bevy::color::Color;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect};

use super::{OffsideCheck, at_the_goal_line};
use crate::{
    app::{
        viewer::scene::offside::{ATTACKER, DEFENDER, point_on_the_line},
        widgets::{PANEL, picture::Picture},
    },
    pitch::{Field, Happening, MatchEvent, TeamSheets, Vec3},
};

const OFFSIDE: Color32 = Color32::from_rgb(255, 130, 115);
const ONSIDE: Color32 = Color32::from_rgb(130, 230, 150);

/// Names the two points that the planes pass through, each to its own side of them.
pub(crate) fn name_parts(
    painter: &Painter,
    picture: &Picture,
    check: &OffsideCheck,
    sheets: &TeamSheets,
) {
    let on_the_line = point_on_the_line(&check.measure, picture.snapshot.ball.position);
    let [attacker, line] = [check.measure.attacker.point, on_the_line].map(|at| picture.place(at));
    let lean = if attacker.zip(line).is_some_and(|(a, b)| a.x < b.x) { -1.0 } else { 1.0 };
    let labels = [
        (attacker, lean, check.attackers_part(sheets), ATTACKER),
        (line, -lean, check.line(sheets), DEFENDER),
    ];
    for (point, lean, text, colour) in labels {
        let Some(point) = point else { continue };
        let (end, colour) = (point + egui::vec2(60.0 * lean, 16.0), paint(colour));
        painter.line_segment([point, end], (1.0, colour));
        let corner = if lean > 0.0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        let words = painter.layout_no_wrap(text, FontId::proportional(13.0), Color32::BLACK);
        let patch = corner.anchor_size(end, words.size());
        painter.rect_filled(patch.expand2(egui::vec2(4.0, 1.0)), 3, colour);
        painter.galley(patch.min, words, colour);
    }
}

pub(crate) fn state_margin(
    painter: &Painter,
    frame: Rect,
    check: &OffsideCheck,
    sheets: &TeamSheets,
) {
    let colour = match check.played {
        None => Color32::WHITE,
        Some(_) if check.measure.margin_m.abs() < check.doubt_m => Color32::WHITE,
        Some(_) if check.is_offside() => OFFSIDE,
        Some(_) => ONSIDE,
    };
    let verdict = format!("{}: {}", sheets.name(check.attacker), check.verdict());
    caption(
        painter,
        frame,
        &[(verdict, 17.0, colour), (check.moment(sheets), 12.5, Color32::LIGHT_GRAY)],
    );
}

/// Rings the point where two players touch in this frame, if any do.
pub(crate) fn mark_contact(painter: &Painter, picture: &Picture, events: &[MatchEvent]) {
    let first = events.partition_point(|event| event.tick < picture.snapshot.tick);
    for event in events[first..].iter().take_while(|event| event.tick == picture.snapshot.tick) {
        let Happening::Challenge(challenge) = event.what else { continue };
        let Some(point) = picture.place(challenge.at) else { continue };
        let edge = picture.place(challenge.at + Vec3::Z * 0.16);
        let radius = edge.map_or(0.0, |edge| edge.distance(point)).max(7.0);
        painter.circle_stroke(point, radius, (4.0, Color32::BLACK));
        painter.circle_stroke(point, radius, (2.0, Color32::YELLOW));
    }
}

pub(crate) fn state_goal_line(painter: &Painter, frame: Rect, ball: Vec3, field: &Field) {
    if let Some(words) = at_the_goal_line(ball, field) {
        caption(painter, frame, &[(words, 15.0, Color32::WHITE)]);
    }
}

/// Lines of text, each with its size and colour, at the foot of the picture.
fn caption(painter: &Painter, frame: Rect, lines: &[(String, f32, Color32)]) {
    let lay_out = |(text, size, colour): &(String, f32, Color32)| {
        painter.layout(text.clone(), FontId::proportional(*size), *colour, frame.width() - 28.0)
    };
    let lines: Vec<_> = lines.iter().map(lay_out).collect();
    let width = lines.iter().map(|line| line.size().x).fold(0.0, f32::max);
    let size = egui::vec2(width, lines.iter().map(|line| line.size().y).sum());
    let patch =
        Align2::CENTER_BOTTOM.anchor_size(frame.center_bottom() - egui::vec2(0.0, 10.0), size);
    painter.rect_filled(patch.expand2(egui::vec2(8.0, 4.0)), 5, PANEL);
    let mut top = patch.top();
    for line in lines {
        let corner = Pos2::new(patch.center().x - line.size().x / 2.0, top);
        top += line.size().y;
        painter.galley(corner, line, Color32::WHITE);
    }
}

fn paint(colour: Color) -> Color32 {
    let [red, green, blue] = bevy::color::ColorToPacked::to_u8_array_no_alpha(colour.to_srgba());
    Color32::from_rgb(red, green, blue)
}
