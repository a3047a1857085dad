//! A network as boxes and arrows, with the live state lit.

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    epaint::CubicBezierShape, pos2, vec2,
};

use super::{
    CHOSEN, Cursor, LIT, Tab,
    edits::{self, Origin, find_state},
    layout,
    pulse::Pulse,
};
use crate::{
    agent::network::{
        Design,
        written::{Transition, same_name},
    },
    app::widgets::{FAINT, PANEL},
};

/// The least room for one row, and between two columns.
const TIGHTEST: Vec2 = vec2(30.0, 17.5);
/// With this much, boxes are larger and arrows have labels.
const ROOMY: Vec2 = vec2(130.0, 44.0);
const ARROW: Color32 = Color32::from_gray(85);

struct Graph<'a> {
    design: &'a Design,
    pulse: &'a Pulse,
    boxes: Vec<(Origin, Rect)>,
    unreached: Vec<Origin>,
    font: FontId,
    has_labels: bool,
}

fn name(design: &Design, origin: Origin) -> &str {
    match origin {
        Origin::Anywhere => "any state",
        Origin::State(index) => &design.states[index].name,
    }
}

/// A click chooses a state, and a drag from one to another adds a transition.
pub(super) fn show(
    ui: &mut Ui,
    room: Vec2,
    design: &mut Design,
    pulse: &Pulse,
    cursor: &mut Cursor,
) {
    let graph = Graph::laid_out(ui, room, design, pulse);
    let painter = ui.painter();
    // Those that stand out are drawn last.
    let mut arrows = graph.arrows(cursor.origin);
    arrows.sort_by_key(|arrow| (arrow.colour == LIT, arrow.colour == CHOSEN));
    arrows.iter().for_each(|arrow| arrow.paint(painter));
    arrows.iter().filter(|_| graph.has_labels).for_each(|arrow| arrow.label(painter));
    let mut joined = None;
    for &(origin, rect) in &graph.boxes {
        let id = ui.id().with(("state", name(design, origin), origin == Origin::Anywhere));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        if response.clicked() || response.drag_started() {
            (cursor.origin, cursor.tab) = (origin, Tab::State);
        }
        graph.paint_box(painter, origin, rect, origin == cursor.origin || response.hovered());
        let Some(pointer) = response.interact_pointer_pos() else { continue };
        if response.dragged() {
            painter.line_segment([rect.center(), pointer], (1.5_f32, CHOSEN));
        }
        let under =
            graph.boxes.iter().find(|(other, rect)| *other != origin && rect.contains(pointer));
        if let (true, Some(&(Origin::State(to), _))) = (response.drag_stopped(), under) {
            joined = Some((origin, to));
        }
    }
    if let Some((origin, to)) = joined {
        edits::connect(design, origin, to, cursor.percept);
    }
}

impl<'a> Graph<'a> {
    /// It takes all the `room`, and more if it must.
    fn laid_out(ui: &mut Ui, room: Vec2, design: &'a Design, pulse: &'a Pulse) -> Self {
        let (mut columns, unreached) = layout::columns(design);
        columns.extend(Some(unreached.clone()).filter(|column| !column.is_empty()));
        let rows = columns.iter().map(Vec::len).max().unwrap_or(1) as f32;
        let is_roomy = room.y / rows >= ROOMY.y;
        let (size, padding) =
            if is_roomy { (14.0, vec2(20.0, 12.0)) } else { (11.5, vec2(10.0, 2.0)) };
        let font = FontId::proportional(size);
        let measure = |&origin: &Origin| {
            let text = name(design, origin).to_owned();
            ui.painter().layout_no_wrap(text, font.clone(), FAINT).size() + padding
        };
        let widest = |column: &Vec<Origin>| column.iter().map(measure).fold(Vec2::ZERO, Vec2::max);
        let sizes: Vec<_> = columns.iter().map(widest).collect();
        // Arrows within a column bow out into half a gap on the right.
        let (solid, gaps) = (sizes.iter().map(|it| it.x).sum::<f32>(), sizes.len() as f32 - 0.5);
        let gap = ((room.x - 6.0 - solid) / gaps).max(TIGHTEST.x);
        let whole = vec2(solid + gap * gaps + 6.0, room.y.max(rows * TIGHTEST.y));
        let (whole, _) = ui.allocate_exact_size(whole, Sense::hover());
        let (mut left, mut boxes) = (whole.left() + 6.0, Vec::new());
        for (column, size) in columns.iter().zip(sizes) {
            for (row, &origin) in column.iter().enumerate() {
                let y = whole.top() + whole.height() * (row as f32 + 0.5) / column.len() as f32;
                boxes.push((origin, Align2::LEFT_CENTER.anchor_size(pos2(left, y), size)));
            }
            left += size.x + gap;
        }
        Self { design, pulse, boxes, unreached, font, has_labels: is_roomy && gap >= ROOMY.x }
    }

    fn paint_box(&self, painter: &Painter, origin: Origin, rect: Rect, is_chosen: bool) {
        let (name, is_state) = (name(self.design, origin), origin != Origin::Anywhere);
        let (fill, ink) = match self.pulse.state() {
            Some(live) if is_state && same_name(live, name) => (LIT, Color32::BLACK),
            _ if is_state && self.pulse.passed_through(name) => (Color32::from_gray(48), LIT),
            _ if !is_state || self.unreached.contains(&origin) => (PANEL, FAINT),
            _ => (Color32::from_gray(48), Color32::WHITE),
        };
        let edge = if is_chosen { (2.0_f32, CHOSEN) } else { (1.0_f32, ARROW) };
        painter.rect(rect, if is_state { 4 } else { 14 }, fill, edge, StrokeKind::Middle);
        painter.text(rect.center(), Align2::CENTER_CENTER, name, self.font.clone(), ink);
        if origin == Origin::State(0) {
            painter.circle_filled(rect.left_center(), 4.0, Color32::WHITE);
        }
    }

    /// One for each pair of boxes that has transitions.
    fn arrows(&self, chosen: Origin) -> Vec<Arrow> {
        let (design, pulse, mut arrows) = (self.design, self.pulse, Vec::new());
        for &(origin, from) in &self.boxes {
            let source = name(design, origin);
            let is_live = origin == Origin::Anywhere || pulse.state() == Some(source);
            for &(target, to) in self.boxes.iter().filter(|(target, _)| *target != origin) {
                let leads_there = |exit: &&Transition| {
                    find_state(design, &exit.go).map(Origin::State) == Some(target)
                };
                let exits: Vec<_> =
                    edits::exits(design, origin).iter().filter(leads_there).collect();
                let is_open = is_live && exits.iter().any(|exit| pulse.opens(exit));
                let colour = match origin == chosen {
                    _ if exits.is_empty() => continue,
                    _ if is_open || pulse.went(source, name(design, target)) => LIT,
                    true => CHOSEN,
                    false => ARROW,
                };
                let words: Vec<_> = exits.into_iter().map(condition).collect();
                arrows.push(Arrow { from, to, colour, words: words.join(", or ") });
            }
        }
        arrows
    }
}

fn condition(exit: &Transition) -> String {
    match (&exit.when, &exit.unless) {
        (Some(when), Some(unless)) => format!("{when}, unless {unless}"),
        (Some(when), None) => when.clone(),
        (None, Some(unless)) => format!("unless {unless}"),
        (None, None) => "always".to_owned(),
    }
}

struct Arrow {
    from: Rect,
    to: Rect,
    colour: Color32,
    words: String,
}

impl Arrow {
    /// Arrows to the right run above the middle of their boxes, and those to the left below it.
    fn curve(&self) -> [Pos2; 4] {
        let (from, to) = (self.from, self.to);
        let lane = vec2(0.0, 0.22 * from.height());
        if from.left() == to.left() {
            let (start, end) = (from.right_center() + lane, to.right_center() - lane);
            let bow = vec2((0.2 * start.distance(end)).clamp(18.0, 40.0), 0.0);
            return [start, start + bow, end + bow, end];
        }
        let (start, end) = match from.left() < to.left() {
            true => (from.right_center() - lane, to.left_center() - lane),
            false => (from.left_center() + lane, to.right_center() + lane),
        };
        let reach = vec2(0.4 * (end.x - start.x), 0.0);
        [start, start + reach, end - reach, end]
    }

    fn paint(&self, painter: &Painter) {
        let points @ [.., before, tip] = self.curve();
        let pen = (if self.colour == LIT { 2.2_f32 } else { 1.2 }, self.colour);
        painter.add(CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            Stroke::from(pen),
        ));
        let head = (tip - before).normalized() * 7.0;
        let corners = vec![tip, tip - head - head.rot90() * 0.5, tip - head + head.rot90() * 0.5];
        painter.add(Shape::convex_polygon(corners, self.colour, (0.0_f32, self.colour)));
    }

    /// At the right-hand end, where the arrows have spread out.
    fn label(&self, painter: &Painter) {
        let [start, bow, _, end] = self.curve();
        let (corner, at) = match self.from.left() < self.to.left() {
            _ if self.from.left() == self.to.left() => {
                (Align2::LEFT_CENTER, pos2(bow.x - 2.0, start.lerp(end, 0.5).y))
            }
            true => (Align2::RIGHT_BOTTOM, end + vec2(-10.0, -3.0)),
            false => (Align2::RIGHT_TOP, start + vec2(-10.0, 3.0)),
        };
        let ink = if self.colour == ARROW { FAINT } else { self.colour };
        let words =
            painter.layout(self.words.clone(), FontId::proportional(12.0), ink, ROOMY.x + 20.0);
        let patch = corner.anchor_size(at, words.size());
        painter.rect_filled(patch.expand2(vec2(2.0, 0.0)), 2, PANEL);
        painter.galley(patch.min, words, ink);
    }
}
