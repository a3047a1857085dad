//! The pitch from above, as a diagram that the pointer can work on.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, Pos2, Response, Sense, Ui};

use super::canvas;
use crate::{
    app::viewer::shown::nearest,
    coaching::{Diagram, Look},
    pitch::{Layout, PlayerId, Snapshot},
};

/// How near to a thing the pointer must be, in points.
pub(crate) const REACH: f32 = 14.0;

pub(crate) struct PitchBoard {
    pub diagram: Diagram,
    pub response: Response,
}

impl PitchBoard {
    /// Shows `view` in `frame`. Nothing is on the screen until it is painted.
    pub(crate) fn new(ui: &mut Ui, frame: egui::Rect, layout: &Layout, view: Rect) -> Self {
        let size = Vec2::new(frame.width(), frame.height()).max(Vec2::ONE);
        let response = ui.allocate_rect(frame, Sense::CLICK | Sense::DRAG);
        Self { diagram: Diagram::new(layout, view, size, Look::Turf), response }
    }

    fn under(&self, point: Pos2) -> Vec2 {
        let offset = point - self.response.rect.min;
        self.diagram.ground.place_under(Vec2::new(offset.x, offset.y))
    }

    /// The place on the pitch under the pointer.
    pub(crate) fn pointer(&self) -> Option<Vec2> {
        let point = self.response.interact_pointer_pos().or(self.response.hover_pos());
        point.map(|point| self.under(point))
    }

    pub(crate) fn clicked(&self) -> Option<Vec2> {
        self.pointer().filter(|_| self.response.clicked())
    }

    /// Where a drag began, in the frame in which it turns out to be one.
    pub(crate) fn grabbed(&self) -> Option<Vec2> {
        let origin = self.response.ctx.input(|input| input.pointer.press_origin());
        origin.filter(|_| self.response.drag_started()).map(|point| self.under(point))
    }

    /// [`REACH`] in metres.
    pub(crate) fn reach_m(&self) -> f32 {
        REACH / self.diagram.ground.scale()
    }

    pub(crate) fn player_at(&self, frame: &Snapshot, place: Vec2) -> Option<PlayerId> {
        let is_there = |player: PlayerId| {
            frame.players[player.index()].position.distance(place) < self.reach_m()
        };
        nearest(frame, place, is_there)
    }

    pub(crate) fn paint(self, ui: &Ui) {
        let frame = self.response.rect;
        canvas::paint_in(&ui.painter_at(frame), frame, &self.diagram.drawing);
    }
}
