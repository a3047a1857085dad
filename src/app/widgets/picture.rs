//! Where things on the pitch fall in a picture: for numbers over heads, and for clicks.

use bevy::{math::Vec3, prelude::Resource};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect};

use super::{CASE, PANEL, paint};
use crate::{
    app::viewer::camera::Outlook,
    pitch::{
        Arrow, Colour, Person, PlayerId, Snapshot, TeamSheets,
        kit::{ink_on, shirt_colour},
    },
    refereeing::lesson::PenLine,
};

/// How near to a player a click must be, in points.
const CLICK_REACH: f32 = 30.0;
/// What is kept of a drawing: its lines, and the points of each.
const MOST_LINES: usize = 100;
const MOST_POINTS: usize = 150;

/// What has been drawn with the pen on the picture that is on the screen.
#[derive(Resource, Default)]
pub(crate) struct PenLines(pub Vec<(Color32, Vec<Pos2>)>);

/// The part of the window that the pen draws on, where a screen has buttons beside its pictures.
pub(crate) fn pens_room(ctx: &egui::Context, is_now: Option<Rect>) -> Rect {
    let id = egui::Id::new("pen's room");
    let room = ctx.data_mut(|data| {
        is_now.is_some().then(|| data.insert_temp(id, is_now));
        is_now.or_else(|| data.remove_temp::<Option<Rect>>(id).flatten())
    });
    room.unwrap_or(ctx.viewport_rect())
}

pub(crate) const PEN_WIDTH: f32 = 3.5;

/// A snapshot as one camera sees it, in a part of the screen.
pub(crate) struct Picture<'a> {
    pub frame: Rect,
    pub outlook: Outlook,
    pub snapshot: &'a Snapshot,
}

impl Picture<'_> {
    /// `None` if the point is behind the camera.
    pub(crate) fn place(&self, point: Vec3) -> Option<Pos2> {
        let offset = self.outlook.shot.project(point)? * self.frame.height();
        Some(
            self.frame.center()
                + egui::vec2(
                    offset.x * if self.outlook.is_squeezed { 0.5 } else { 1.0 },
                    -offset.y,
                ),
        )
    }

    /// The pen's lines as lines in the scene, at the depth of the ball.
    pub(crate) fn fix(&self, drawn: &PenLines) -> Vec<PenLine> {
        let (shot, ball) = (self.outlook.shot, self.snapshot.ball.position);
        let depth_m = (ball - shot.eye.translation).dot(*shot.eye.forward()).max(2.0);
        let point = |at: &Pos2| {
            let offset =
                (*at - self.frame.center()) / self.frame.height() * 2.0 * (shot.fov / 2.0).tan();
            let point = shot.eye.transform_point(Vec3::new(offset.x, -offset.y, -1.0) * depth_m);
            (point * 1000.0).round() / 1000.0
        };
        let line = |(ink, points): &(Color32, Vec<Pos2>)| {
            let points = points.iter().step_by(1 + points.len() / MOST_POINTS);
            PenLine(Colour(ink.r(), ink.g(), ink.b()), points.map(point).collect())
        };
        drawn.0.iter().take(MOST_LINES).map(line).collect()
    }

    pub(crate) fn draw(&self, painter: &Painter, lines: &[PenLine]) {
        for PenLine(ink, points) in lines {
            painter.line(
                points.iter().filter_map(|&it| self.place(it)).collect(),
                (PEN_WIDTH, paint(*ink)),
            );
        }
    }

    /// Each player in view, with the place of the point `height` above his feet.
    fn places(&self, height: f32) -> impl Iterator<Item = (PlayerId, Pos2)> {
        self.snapshot
            .playing()
            .filter(|&(player, _)| self.outlook.eyes_of != Some(Person::Player(player)))
            .filter_map(move |(player, figure)| {
                Some((player, self.place(figure.position.extend(height * figure.size()))?))
            })
    }

    pub(crate) fn player_at(&self, click: Pos2) -> Option<PlayerId> {
        let body = [0.2, 0.6, 1.0, 1.4, 1.9].into_iter().flat_map(|height| self.places(height));
        let hits = body.map(|(player, place)| (player, place.distance(click)));
        let nearest = hits.filter(|hit| hit.1 < CLICK_REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(player, _)| player)
    }

    /// Runs are dashed, and the way of the ball is not.
    pub(crate) fn arrows(&self, painter: &Painter, arrows: &[Arrow], colour: Color32) {
        for Arrow { ends, is_a_run } in arrows {
            let [Some(from), Some(to)] = ends.map(|end| self.place(end.extend(0.0))) else {
                continue;
            };
            let (way, stroke) = ((to - from).normalized(), egui::Stroke::new(1.8, colour));
            let base = to - way * 9.0;
            match is_a_run {
                true if from.distance(to) < 1e4 => {
                    painter.extend(egui::Shape::dashed_line(&[from, base], stroke, 6.0, 4.0))
                }
                _ => _ = painter.line_segment([from, base], stroke),
            }
            let head = vec![to, base + way.rot90() * 4.5, base - way.rot90() * 4.5];
            painter.add(egui::Shape::convex_polygon(head, colour, egui::Stroke::NONE));
        }
    }

    /// Puts over each player his number and name if they are wanted, his letters in the inspected case, and his shout.
    pub(crate) fn label(
        &self,
        painter: &Painter,
        sheets: &TeamSheets,
        is_numbered: impl Fn(PlayerId) -> bool,
        agents: &[(char, PlayerId)],
    ) {
        let is_overhead = self.outlook.shot.eye.forward().z < -0.95;
        for (player, head) in self.places(1.9) {
            let mut place = head - egui::vec2(0.0, if is_overhead { 13.0 } else { 9.0 });
            let cloth = shirt_colour(player, sheets);
            if is_numbered(player) {
                let number = sheets.tag(sheets.shirt(player));
                tag(painter, &mut place, &number, 10.0, paint(ink_on(cloth)), paint(cloth));
            }
            for (letter, _) in agents.iter().filter(|&&(_, agent)| agent == player) {
                tag(painter, &mut place, &letter.to_string(), 15.0, Color32::BLACK, CASE);
            }
            if let Some(call) = self.snapshot.players[player.index()].call {
                tag(painter, &mut place, &call.to_string(), 11.0, Color32::WHITE, PANEL);
            }
        }
    }
}

/// Text on a patch that stands on `foot`, which then moves up for the next.
fn tag(painter: &Painter, foot: &mut Pos2, text: &str, size: f32, ink: Color32, fill: Color32) {
    let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), ink);
    let patch = Align2::CENTER_BOTTOM.anchor_size(*foot + egui::vec2(0.0, 5.0), words.size());
    painter.rect_filled(patch.expand2(egui::vec2(3.0, 0.0)), 3, fill);
    foot.y -= patch.height() + 1.0;
    painter.galley(patch.min, words, ink);
}
