//! The whole pitch in a corner of the picture.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, Stroke, StrokeKind, vec2};

use crate::{
    app::{
        viewer::{camera::way_round, shown::Fixture},
        widgets::{MARGIN, TOOLBAR_ROOM, paint},
    },
    pitch::{PlayerId, Side, Snapshot, kit::shirt_colour},
};

const MINIMAP_WIDTH: f32 = 168.0;

fn is_under_a_panel(ctx: &egui::Context, place: Rect) -> bool {
    ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids();
        let panels = layers.iter().filter(|layer| layer.order == egui::Order::Middle);
        panels.filter_map(|layer| memory.area_rect(layer.id)).any(|panel| panel.intersects(place))
    })
}

/// Home are discs and away squares, so that they differ by more than colour.
pub(crate) fn show(
    ctx: &egui::Context,
    snapshot: &Snapshot,
    fixture: &Fixture,
    ringed: &[(PlayerId, Color32)],
) {
    let field = &fixture.layout.field;
    let painter = ctx.layer_painter(egui::LayerId::background());
    let scale = MINIMAP_WIDTH / 2.0 / field.half_length.max(field.half_width);
    let corner = ctx.viewport_rect().right_bottom() - vec2(MARGIN, TOOLBAR_ROOM);
    let map = Align2::RIGHT_BOTTOM
        .anchor_size(corner, vec2(field.half_length, field.half_width) * 2.0 * scale);
    if is_under_a_panel(ctx, map) {
        return;
    }
    let at = |place: Vec2| map.center() + vec2(place.x, -place.y) * scale * way_round(snapshot);
    let chalk = Stroke::new(1.0, Color32::from_white_alpha(110));
    painter.rect(map, 0, Color32::from_black_alpha(205), chalk, StrokeKind::Middle);
    painter.vline(map.center().x, map.y_range(), chalk);
    for end in [1.0, -1.0] {
        let (goal, area) = (field.goal(), field.penalty_area());
        let corners = [goal - area, goal.with_y(area.y)].map(|corner| at(corner * end));
        painter.rect_stroke(
            Rect::from_two_pos(corners[0], corners[1]),
            0,
            chalk,
            StrokeKind::Middle,
        );
    }
    for (player, figure) in snapshot.playing() {
        let dot = Rect::from_center_size(at(figure.position), vec2(5.5, 5.5));
        let rounding = if player.side() == Side::Home { 3 } else { 0 };
        let cloth = paint(shirt_colour(player, &fixture.sheets));
        painter.rect(dot, rounding, cloth, (0.7, Color32::from_gray(230)), StrokeKind::Outside);
        if let Some(&(_, colour)) = ringed.iter().find(|it| it.0 == player) {
            painter.circle_stroke(dot.center(), 5.5, (1.8, colour));
        }
    }
    // A cross, since any colour may be somebody's shirt.
    let ball = at(snapshot.ball.position.truncate());
    for stroke in [Stroke::new(4.0, Color32::BLACK), Stroke::new(1.8, Color32::WHITE)] {
        for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
            painter.line_segment([ball - arm, ball + arm], stroke);
        }
    }
}
