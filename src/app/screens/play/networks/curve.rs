//! A percept's curve, with points that can be dragged, added and removed.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rangef, Rect, Response, Sense, Ui,
    emath::RectTransform, pos2, vec2,
};

use super::{CHOSEN, LIT};
use crate::{
    agent::network::written::{Input, Percept, Sense as Measure, Vital},
    app::widgets::FAINT,
    pitch::geometry::HALF_LENGTH,
};

const HEIGHT: f32 = 140.0;
/// How near to a point the pointer must be to take it, in points of the screen.
const REACH: f32 = 12.0;
/// What a percept without a curve does to its input.
const STRAIGHT: [(f32, f32); 2] = [(0.0, 0.0), (1.0, 1.0)];

/// The point being dragged, and the scale that stays while it is.
pub(super) type Grip = Option<(usize, Rangef)>;

/// The inputs that are usual for it, and any others that its curve has.
pub(super) fn span(percept: &Percept) -> Rangef {
    let (low, high) = match &percept.from {
        Input::Sense(Measure::Minute) => (0.0, 95.0),
        Input::Sense(Measure::Lead) => (-3.0, 3.0),
        Input::Sense(Measure::BallDistance | Measure::GoalDistance) => (0.0, 60.0),
        Input::Sense(Measure::Room) => (0.0, 20.0),
        Input::Sense(Measure::Spell) => (0.0, 60.0),
        Input::Sense(Measure::BallDepth)
        | Input::Own(Vital::Depth)
        | Input::Least(Vital::Depth, _)
        | Input::Most(Vital::Depth, _)
        | Input::Mean(Vital::Depth, _) => (-HALF_LENGTH, HALF_LENGTH),
        _ => (0.0, 1.0),
    };
    let widened =
        |span: Rangef, &(x, _): &(f32, f32)| Rangef::new(span.min.min(x), span.max.max(x));
    percept.curve.iter().fold(Rangef::new(low, high), widened)
}

/// Round steps in one unit of input, so that the span has a hundred or more.
fn steps_per_unit(span: Rangef) -> f32 {
    10_f32.powi(2 - span.span().log10().floor() as i32)
}

fn snapped(to: Pos2, span: Rangef) -> (f32, f32) {
    let per_unit = steps_per_unit(span);
    (
        (span.clamp(to.x) * per_unit).round() / per_unit,
        (to.y.clamp(0.0, 1.0) * 100.0).round() / 100.0,
    )
}

/// Moves a point as far as it can go: it stays in the square, and between its neighbours.
pub(super) fn move_point(curve: &mut [(f32, f32)], index: usize, to: Pos2, span: Rangef) {
    let before = index.checked_sub(1).map_or(f32::MIN, |before| curve[before].0);
    let after = curve.get(index + 1).map_or(f32::MAX, |after| after.0);
    let step = steps_per_unit(span).recip();
    let (x, y) = snapped(pos2(to.x.max(before + step).min(after - step), to.y), span);
    curve[index] = (if before < x && x < after { x } else { curve[index].0 }, y);
}

/// Adds a point, or moves the one that has this input already.
pub(super) fn add_point(curve: &mut Vec<(f32, f32)>, at: Pos2, span: Rangef) {
    let (x, y) = snapped(at, span);
    curve.retain(|point| point.0 != x);
    curve.insert(curve.partition_point(|point| point.0 < x), (x, y));
}

fn points(percept: &Percept) -> Vec<(f32, f32)> {
    if percept.curve.is_empty() { STRAIGHT.to_vec() } else { percept.curve.clone() }
}

/// `input` is the live one. Returns where the percept's square falls on the screen.
pub(super) fn show(
    ui: &mut Ui,
    percept: &mut Percept,
    input: Option<f32>,
    grip: &mut Grip,
) -> RectTransform {
    let size = vec2(ui.available_width(), HEIGHT);
    let (whole, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let span = grip.map_or_else(|| span(percept), |(_, span)| span);
    let frame = Rect::from_min_max(whole.min + vec2(26.0, 8.0), whole.max - vec2(14.0, 22.0));
    let square = Rect::from_min_max(pos2(span.min, 1.0), pos2(span.max, 0.0));
    let to_screen = RectTransform::from_to(square, frame);
    let held = handle(ui, &response, percept, (to_screen, span), grip);

    let (painter, font) = (ui.painter_at(whole), FontId::proportional(11.0));
    let at = |x: f32, y: f32| to_screen * pos2(x, y);
    painter.rect_filled(frame, 0, Color32::from_gray(12));
    for share in [0.0_f32, 0.25, 0.5, 0.75, 1.0] {
        let (x, rule) = (span.min + share * span.span(), (1.0_f32, Color32::from_gray(42)));
        painter.hline(frame.x_range(), at(x, share).y, rule);
        painter.vline(at(x, share).x, frame.y_range(), rule);
        if (share * 2.0).fract() == 0.0 {
            let (left, below) = (at(span.min, share) - vec2(8.0, 0.0), at(x, 0.0) + vec2(0.0, 7.0));
            painter.text(left, Align2::RIGHT_CENTER, share, font.clone(), FAINT);
            painter.text(
                below,
                Align2::CENTER_TOP,
                (x * 100.0).round() / 100.0,
                font.clone(),
                FAINT,
            );
        }
    }
    let points = points(percept);
    let level = |x: f32| (x, percept.shaped(x));
    let line = [level(span.min)].into_iter().chain(points.iter().copied()).chain([level(span.max)]);
    let line: Vec<_> = line.map(|(x, y)| at(x, y)).collect();
    for piece in line.windows(2) {
        painter.line_segment([piece[0], piece[1]], (2.0_f32, CHOSEN));
    }
    if let Some(input) = input {
        let now = at(span.clamp(input), percept.shaped(input));
        painter.vline(now.x, frame.y_range(), (1.0_f32, LIT));
        painter.circle_filled(now, 3.5, LIT);
    }
    for (index, &(x, y)) in points.iter().enumerate() {
        let radius = if held == Some(index) { 7.0 } else { 5.0 };
        painter.circle(at(x, y), radius, Color32::WHITE, (1.0_f32, Color32::BLACK));
    }
    to_screen
}

/// Obeys the pointer, and returns the point that it holds or is over.
fn handle(
    ui: &Ui,
    response: &Response,
    percept: &mut Percept,
    (to_screen, span): (RectTransform, Rangef),
    grip: &mut Grip,
) -> Option<usize> {
    let shown = points(percept);
    let nearest = |pointer: Pos2| {
        let gaps =
            shown.iter().map(|&(x, y)| (to_screen * pos2(x, y)).distance(pointer)).enumerate();
        let nearest = gaps.filter(|&(_, gap)| gap < REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(index, _)| index)
    };
    if response.drag_started() {
        // The pointer may have gone far from the point within one slow frame.
        let pressed = ui.input(|input| input.pointer.press_origin());
        *grip = pressed.and_then(nearest).map(|index| (index, span));
    }
    let held = grip.map(|(index, _)| index).filter(|&index| index < shown.len());
    if let Some(pointer) = response.interact_pointer_pos() {
        let (to, mut curve) = (to_screen.inverse() * pointer, shown.clone());
        match (held, nearest(pointer)) {
            (Some(index), _) => move_point(&mut curve, index, to, span),
            (None, None) if response.clicked() => add_point(&mut curve, to, span),
            (None, Some(index)) if response.secondary_clicked() => _ = curve.remove(index),
            _ => {}
        }
        if curve != shown {
            percept.curve = curve;
        }
    }
    if !response.dragged() {
        *grip = None;
    }
    let over = held.or_else(|| response.hover_pos().and_then(nearest));
    if over.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    over
}
