//! The cameras of a replay. Each is worked out from the moment alone, so scrubbing never swings it.

use bevy::prelude::*;

use super::{OffsideCheck, contact_camera, frame_cache::FrameCache};
use crate::{
    app::viewer::{
        camera::{
            Outlook, Shot, broadcast, over_the_grid, overhead, way_round, within_the_gantrys_reach,
        },
        scene::offside::point_on_the_line,
    },
    pitch::{Angle, Field, Snapshot, Stock},
};

/// The cameras are framed for a picture at least this wide for its height.
const NARROWEST: f32 = 1.2;

impl Angle {
    /// `aspect` is the picture's width over its height.
    pub(crate) fn outlook(
        self,
        frames: &FrameCache,
        snapshot: &Snapshot,
        check: Option<&OffsideCheck>,
        aspect: f32,
    ) -> Outlook {
        let ball = |reach_s| frames.steadied(reach_s, |frame| frame.ball.position.truncate());
        let (side, field) = (way_round(snapshot), &frames.recording.layout().field);
        let mut outlook: Outlook = match (self, check) {
            (Self::Free(orbit), _) => return orbit.shot().into(),
            (Self::Stock(Stock::Overhead), _) => return overhead(field, aspect, side).into(),
            (Self::Stock(Stock::Broadcast), _)
                if let Some(grid) = frames.recording.layout().grid =>
            {
                return over_the_grid(grid, aspect).into();
            }
            (Self::Stock(Stock::Offside), Some(check)) => in_line(field, check, snapshot).into(),
            (Self::Stock(Stock::Broadcast | Stock::Offside), _) => {
                broadcast(field, within_the_gantrys_reach(field, ball(0.9), side), 0.0, side).into()
            }
            (Self::Stock(Stock::Close), _) => close(ball(0.2), side).into(),
            (Self::Stock(Stock::Contact), _) => {
                let side_on = frames.subject.or_else(|| contact_camera::nearest(frames));
                side_on.map_or_else(|| close(ball(0.2), side), |it| it.shot(frames)).into()
            }
            (Self::Stock(Stock::GoalLine), _) => goal_line(field, snapshot.ball.position).into(),
            (Self::Stock(Stock::BehindGoal), _) => behind_goal(field, ball(0.7)).into(),
            (Self::Eyes(person), _) => {
                let gaze = frames.steadied(0.2, |frame| person.figure(frame).gaze);
                Outlook::through_eyes(person, snapshot, gaze.normalize_or(Vec2::X))
            }
        };
        outlook.shot = outlook.shot.zoomed((aspect / NARROWEST).min(1.0));
        outlook
    }
}

/// Stands in the plane of the line, so that no perspective can put a player on the wrong side.
fn in_line(field: &Field, check: &OffsideCheck, snapshot: &Snapshot) -> Shot {
    let points =
        [check.measure.attacker.point, point_on_the_line(&check.measure, snapshot.ball.position)];
    let eye =
        Vec3::new(check.measure.line_x, -way_round(snapshot) * (field.half_width + 24.0), 16.0);
    let [a, b] = points.map(|point| point.with_x(eye.x).with_z(0.8));
    let middle =
        eye + ((a - eye).normalize() + (b - eye).normalize()).normalize() * eye.distance(a);
    let shot = Shot::spanning(eye, middle, 5.0);
    let bodies = points.into_iter().flat_map(|point| [point.with_z(-0.6), point.with_z(2.4)]);
    let offsets = bodies.filter_map(|point| shot.project(point));
    let reach = offsets.map(|offset| (offset.x.abs() / NARROWEST).max(offset.y.abs()));
    shot.zoomed(0.4 / reach.fold(0.4, f32::max))
}

fn close(ball: Vec2, way_round: f32) -> Shot {
    let eye = (ball + Vec2::new(-3.0, -14.0 * way_round)).extend(6.0);
    Shot::spanning(eye, ball.extend(0.9), 6.5)
}

/// Stands over the back edge of the line, where daylight behind the post means a goal.
fn goal_line(field: &Field, ball: Vec3) -> Shot {
    let x = field.half_length.copysign(ball.x);
    let eye = Vec3::new(x, -(field.half_width + 2.0), 5.0);
    Shot::spanning(
        eye,
        Vec3::new(x, ball.y.clamp(-field.goal_half_width, field.goal_half_width), 1.15),
        4.4,
    )
}

fn behind_goal(field: &Field, ball: Vec2) -> Shot {
    let eye = Vec3::new((field.half_length + 16.0).copysign(ball.x), 0.0, 12.0);
    let target = ball.with_x(field.within_lines(ball, 2.0).x);
    Shot::spanning(eye, target.extend(0.0), 17.0)
}
