//! The room's one or two pictures, and the camera that suits each.

use bevy::prelude::*;
use bevy_egui::egui;

use super::layout::Sidebar;
use crate::{
    app::{
        playback::{OffsideCheck, Room, at_the_goal_line},
        viewer::{
            camera::{Outlook, Rig, monitors::Monitors},
            shown::Shown,
        },
    },
    pitch::{Angle, Snapshot, Stock, Tick},
    refereeing::lesson::PenLine,
};

/// One picture.
#[derive(Default)]
pub(super) struct Pane {
    /// `None` leaves the choice to the room.
    pub chosen: Option<Angle>,
    /// Magnification, as a power of two.
    pub zoom_stops: f32,
    /// What it shows just now.
    pub angle: Option<Angle>,
    /// A saved drawing, and the frame that it is on.
    pub drawing: Option<(Tick, Vec<PenLine>)>,
    /// Where it was last painted, and how.
    pub painted: Option<(egui::Rect, Outlook)>,
}

impl Pane {
    pub(super) fn choose(&mut self, angle: Option<Angle>) {
        (self.chosen, self.zoom_stops, self.drawing) = (angle, 0.0, None);
    }
}

/// The pictures, which all show the one moment.
#[derive(Resource, Default)]
pub(super) struct Panes {
    pub all: [Pane; 2],
    pub split: bool,
    /// The measure in this frame, whether or not its planes are drawn.
    pub check: Option<OffsideCheck>,
}

impl Panes {
    /// Turns to the angles that the room asks for, and takes a free camera along on a jump.
    pub(super) fn follow(&mut self, room: &mut Room) {
        if !room.views.is_empty() {
            self.split = room.views.len() > 1;
        }
        for (pane, view) in self.all.iter_mut().zip(room.views.drain(..)) {
            (pane.chosen, pane.zoom_stops) = (Some(view.camera), view.zoom_stops);
            pane.drawing = view.at.map(|at| (at, view.lines));
        }
        let Some(place) = room.jumped_to.take() else { return };
        for pane in &mut self.all {
            if let Some(Angle::Free(orbit)) = pane.chosen {
                pane.choose(Some(Angle::Free(orbit.round(place))));
            }
        }
    }

    pub(super) fn count(&self) -> usize {
        1 + usize::from(self.split)
    }
}

/// The first picture is for the decision and the second for what goes with it.
fn suited(pane: usize, room: &Room, snapshot: &Snapshot) -> Stock {
    let is_contact = room.incident().is_some_and(|incident| {
        (matches!(incident.kind, "foul" | "handball") || incident.offence.is_some())
            && room.now().seconds_since(incident.tick).abs() <= 4.5
    });
    let pair = match room.is_paused() {
        true if room.planes => [Stock::Offside, Stock::Close],
        true if at_the_goal_line(
            snapshot.ball.position,
            &room.footage.frames.recording.layout().field,
        )
        .is_some() =>
        {
            [Stock::GoalLine, Stock::BehindGoal]
        }
        _ if is_contact => [Stock::Contact, Stock::Close],
        _ => [Stock::Broadcast, Stock::Close],
    };
    pair[pane]
}

pub(super) fn aim(
    (room, shown, monitors): (Res<Room>, Res<Shown>, Res<Monitors>),
    sidebar: Res<Sidebar>,
    mut panes: ResMut<Panes>,
    mut rig: ResMut<Rig>,
) {
    let (count, check, snapshot) = (panes.count(), panes.check, &shown.snapshot);
    rig.is_covered = sidebar.is_covered(&room);
    let shown = panes.all.iter_mut().take(count).enumerate().filter(|_| !rig.is_covered);
    let outlooks = shown.map(|(index, pane)| {
        let angle = pane.chosen.unwrap_or_else(|| Angle::Stock(suited(index, &room, snapshot)));
        let mut outlook = angle.outlook(
            &room.footage.frames,
            snapshot,
            check.as_ref(),
            monitors.aspect_ratio(index),
        );
        (pane.angle, outlook.shot) = (Some(angle), outlook.shot.zoomed(pane.zoom_stops.exp2()));
        outlook
    });
    rig.panes = outlooks.collect();
}
