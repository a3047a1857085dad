//! What a person who plays needs over the picture: his aim, his power, and shouts.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, FontId, Painter, Rect, Shape, Stroke, vec2};

use super::Avatar;
use crate::{
    app::widgets::{AVATAR, CASE, PANEL, picture::Picture},
    pitch::PlayerId,
};

/// He knows of a ball this near without looking down at it.
const FELT_M: f32 = 1.6;

/// Shouts from out of the picture stand on an ellipse of this share of its size.
const RIM: f32 = 0.41;

fn pointer(painter: &Painter, tip: egui::Pos2, way: egui::Vec2, colour: Color32) {
    let corners =
        vec![tip, tip - way * 12.0 + way.rot90() * 7.0, tip - way * 12.0 - way.rot90() * 7.0];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::new(1.0, PANEL)));
}

/// Marks the receiver, the power that is building, a ball at his feet, and team-mates who shout from out of sight.
pub(crate) fn assist(painter: &Painter, picture: &Picture, avatar: &Avatar) {
    let (Some(me), Picture { frame, snapshot, outlook }) = (avatar.player(), picture) else {
        return;
    };
    let place = |player: PlayerId, height| {
        picture.place(snapshot.players[player.index()].position.extend(height))
    };
    if let Some(head) = avatar.receiver(snapshot).and_then(|mate| place(mate, 1.9)) {
        pointer(painter, head - vec2(0.0, 18.0), egui::Vec2::DOWN, Color32::WHITE);
    }
    let is_inside = outlook.eyes_of.is_some();
    if let Some(power) = avatar.power() {
        let feet = place(me, 0.0)
            .filter(|_| !is_inside)
            .unwrap_or(frame.center() + vec2(0.0, 0.3 * frame.height()));
        let bar = Rect::from_center_size(feet + vec2(0.0, 22.0), vec2(64.0, 7.0));
        painter.rect_filled(bar.expand(1.5), 3, PANEL);
        painter.rect_filled(
            bar.with_max_x(bar.left() + power * bar.width()),
            2,
            AVATAR.lerp_to_gamma(CASE, power),
        );
    }
    let gap = snapshot.ball.position.truncate() - snapshot.players[me.index()].position;
    let is_in_view = picture.place(snapshot.ball.position).is_some_and(|at| frame.contains(at));
    if is_inside && !is_in_view && gap.length() < FELT_M {
        let aside = -outlook.shot.ahead().perp_dot(gap) / FELT_M * 0.4 * frame.width();
        let centre = frame.center_bottom() + vec2(aside, -32.0);
        painter.circle(centre, 13.0, Color32::WHITE, (1.5, PANEL));
        painter.circle_filled(centre, 4.5, PANEL);
        pointer(painter, centre + vec2(0.0, 29.0), egui::Vec2::DOWN, Color32::WHITE);
    }
    for (mate, figure) in snapshot.playing().filter(|&(it, _)| it != me && it.side() == me.side()) {
        let is_seen = place(mate, 1.9).is_some_and(|head| frame.contains(head));
        let Some(call) = figure.call.filter(|_| is_inside && !is_seen) else { continue };
        let bearing =
            outlook.shot.ahead().angle_to(figure.position - snapshot.players[me.index()].position);
        let way = -vec2(bearing.sin(), bearing.cos());
        let centre = frame.center() + way * frame.size() * RIM;
        let words = painter.layout_no_wrap(
            format!("{}: {call}", figure.number),
            FontId::proportional(16.0),
            Color32::WHITE,
        );
        let patch = Rect::from_center_size(centre, words.size());
        painter.rect_filled(patch.expand(4.0), 5, PANEL);
        pointer(painter, centre + way * (patch.size() / 2.0 + vec2(19.0, 19.0)), way, CASE);
        painter.galley(patch.min, words, Color32::WHITE);
    }
}
