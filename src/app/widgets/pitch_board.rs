//! The pitch from above, as a diagram that the pointer can work on.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, PointerButton, Pos2, Response, Sense, Ui};

use super::{PANEL, SCROLL_PER_STOP, canvas, picture::Picture};
use crate::{
    app::viewer::{
        camera::monitors::Monitors,
        shown::{Fixture, nearest},
    },
    coaching::{Diagram, FIELD_OF_VIEW_DEG, Look},
    pitch::{Layout, PlayerId, Snapshot, TeamSheets},
    plot::drawing::{Ink, Mark, PAPER},
    refereeing::lesson::PenLine,
};

/// How near to a thing the pointer must be, in points.
pub(crate) const REACH: f32 = 14.0;

pub(crate) struct PitchBoard {
    pub diagram: Diagram,
    pub response: Response,
}

/// How far into a board the person has gone.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Zoom {
    /// Magnification, as a power of two.
    pub stops: f32,
    offset: Vec2,
}

impl Zoom {
    const MOST_STOPS: f32 = 3.5;

    /// The part of `whole` that is shown.
    pub(crate) fn view(&mut self, whole: Rect) -> Rect {
        self.stops = self.stops.clamp(0.0, Self::MOST_STOPS);
        let half = whole.half_size() / self.stops.exp2();
        let room = (whole.half_size() - half).max(Vec2::ZERO);
        self.offset = self.offset.clamp(-room, room);
        Rect::from_center_half_size(whole.center() + self.offset, half)
    }

    pub(crate) fn fit(&mut self, part: Rect, whole: Rect) {
        (self.stops, self.offset) =
            ((whole.size() / part.size()).min_element().log2(), part.center() - whole.center());
    }

    /// The wheel zooms on the pointer, and a drag with another button than the first slides the pitch.
    pub(crate) fn steer(&mut self, board: &PitchBoard) {
        let response = &board.response;
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.offset -= Vec2::new(response.drag_delta().x, -response.drag_delta().y)
                / board.diagram.ground.scale();
        }
        let scroll = response.ctx.input(|input| input.smooth_scroll_delta.y);
        if let Some(pointer) = board.pointer().filter(|_| response.hovered()) {
            let stops = (self.stops + scroll / SCROLL_PER_STOP).clamp(0.0, Self::MOST_STOPS);
            self.offset += (pointer - self.offset) * (1.0 - (self.stops - stops).exp2());
            self.stops = stops;
        }
    }
}

impl PitchBoard {
    /// Shows `view` in `frame`. Nothing is on the screen until it is painted.
    pub(crate) fn new(
        ui: &mut Ui,
        frame: egui::Rect,
        scene: (&Layout, &TeamSheets),
        view: Rect,
    ) -> Self {
        let size = Vec2::new(frame.width(), frame.height()).max(Vec2::ONE);
        let response = ui.allocate_rect(frame, Sense::CLICK | Sense::DRAG);
        Self { diagram: Diagram::new(scene, view, size, Look::Turf), response }
    }

    /// The first monitor on the left, with `lines` on its grass, and on the right a board of `view`
    /// with this player's field of view.
    pub(crate) fn beside_eyes(
        ui: &mut Ui,
        monitors: &mut Monitors,
        (snapshot, fixture): (&Snapshot, &Fixture),
        (view, player): (Rect, PlayerId),
        lines: &[PenLine],
    ) -> Self {
        let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.5);
        ui.painter().rect_filled(left, 0, PANEL);
        let frame = egui::Rect::from_center_size(
            left.center(),
            left.size().min(egui::vec2(f32::MAX, left.width() * 0.7)),
        );
        let painter = ui.painter_at(frame);
        if let Some(outlook) = monitors.paint(0, &painter, frame, egui::Color32::WHITE) {
            let picture = Picture { frame, outlook, snapshot };
            picture.draw(&painter, lines);
            picture.label(&painter, &fixture.sheets, |_| true, &[]);
        }
        let (mut board, me) = (
            Self::new(ui, right, (&fixture.layout, &fixture.sheets), view),
            &snapshot.players[player.index()],
        );
        let rays = (-4_i8..=4).map(|step| {
            Vec2::from_angle((FIELD_OF_VIEW_DEG * f32::from(step) / 8.0).to_radians())
                .rotate(me.gaze)
        });
        let corners = rays
            .map(|ray| me.position + ray * 150.0)
            .chain([me.position])
            .map(|at| board.diagram.ground.at(at));
        board
            .diagram
            .drawing
            .marks
            .push(Mark::Area { corners: corners.collect(), ink: Ink(PAPER, 0.14) });
        board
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
        origin
            .filter(|_| self.response.drag_started_by(PointerButton::Primary))
            .map(|point| self.under(point))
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
