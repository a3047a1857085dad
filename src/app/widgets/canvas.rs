//! Paints drawings and charts.

use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui};

use super::paint;
use crate::{
    pitch::{Colour, Vec2},
    plot::{
        chart::{Chart, Scale},
        drawing::{Align, Drawing, Ink, Mark, RIM},
    },
};

fn tinted(Ink(colour, opacity): Ink) -> Color32 {
    paint(colour).gamma_multiply(opacity)
}

/// As large as will `fit`.
pub(crate) fn show(ui: &mut Ui, drawing: &Drawing, fit: egui::Vec2) {
    let size = egui::vec2(drawing.size.x, drawing.size.y);
    let scale = (fit / size).min_elem();
    let (frame, _) = ui.allocate_exact_size(size * scale, Sense::hover());
    paint_in(ui.painter(), frame, drawing);
}

pub(crate) fn paint_in(painter: &egui::Painter, frame: Rect, drawing: &Drawing) {
    let scale = frame.width() / drawing.size.x;
    let on_screen = |at: &Vec2| frame.min + egui::vec2(at.x, at.y) * scale;
    for mark in &drawing.marks {
        match mark {
            Mark::Block { from, to, colour } => {
                let block = Rect::from_min_max(on_screen(from), on_screen(to));
                painter.rect_filled(block, 0.0, paint(*colour));
            }
            Mark::Area { corners, ink } => {
                let corners = corners.iter().map(on_screen).collect();
                painter.add(Shape::convex_polygon(corners, tinted(*ink), Stroke::NONE));
            }
            Mark::Line { points, width, ink } => {
                let stroke = Stroke::new(width * scale, tinted(*ink));
                painter.line(points.iter().map(on_screen).collect(), stroke);
            }
            Mark::Disc { centre, radius, ink, rim } => {
                // egui puts a rim outside its disc, and SVG astride the edge.
                let (radius, rim) = (radius - RIM / 2.0, Stroke::new(RIM * scale, tinted(*rim)));
                painter.circle(on_screen(centre), radius.max(0.5) * scale, tinted(*ink), rim);
            }
            Mark::Inset { at, drawing } => {
                let frame = Rect::from_min_max(on_screen(at), on_screen(&(at + drawing.size)));
                paint_in(&painter.with_clip_rect(frame), frame, drawing);
            }
            Mark::Text { at, text, size, colour, align } => {
                let anchor = match align {
                    Align::Start => Align2::LEFT_CENTER,
                    Align::Middle => Align2::CENTER_CENTER,
                    Align::End => Align2::RIGHT_CENTER,
                };
                let font = FontId::proportional((size * scale).round());
                painter.text(on_screen(at), anchor, text, font, paint(*colour));
            }
        }
    }
}

pub(crate) fn colour(colour: Color32) -> Colour {
    Colour(colour.r(), colour.g(), colour.b())
}

/// A chart for a dark panel. Its scale counts from the corner of the response.
pub(crate) fn chart(ui: &mut Ui, chart: &Chart, size: egui::Vec2) -> (egui::Response, Scale) {
    let (frame, response) = ui.allocate_exact_size(size, Sense::click());
    let mut drawing = Drawing::new(size.x, size.y);
    let area = bevy::math::Rect::from_corners(Vec2::ZERO, drawing.size);
    let scale = chart.draw(&mut drawing, area, 11.0, colour(super::FAINT));
    paint_in(ui.painter(), frame, &drawing);
    (response, scale)
}
