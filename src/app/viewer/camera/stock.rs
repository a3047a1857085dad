//! Where each of the usual cameras stands.

use bevy::prelude::*;

use super::Shot;
use crate::pitch::{Field, Figure, Snapshot};

const EYE_HEIGHT: f32 = 1.68;

/// Home always attacks +x, so the cameras cross to the other stand when the teams change ends.
pub(crate) fn way_round(snapshot: &Snapshot) -> f32 {
    if snapshot.clock.period.is_multiple_of(2) { -1.0 } else { 1.0 }
}

/// The gantry comes closer to a small pitch.
fn nearness(field: &Field) -> f32 {
    field.stretch().max_element().clamp(0.4, 1.0)
}

/// The point nearest to `focus` that the broadcast camera turns to.
pub(crate) fn within_the_gantrys_reach(field: &Field, focus: Vec2, way_round: f32) -> Vec2 {
    // Perspective puts more of the far side in the picture, so the camera need not look so far.
    let short_of = |margin: Vec2| (field.corner() - margin * nearness(field)).max(Vec2::ZERO);
    let (low, high) = (-short_of(Vec2::new(9.0, 13.0)), short_of(Vec2::new(9.0, 19.0)));
    (focus * way_round).clamp(low, high) * way_round
}

/// It pans more than it tracks, and tightens as play nears a goal.
pub(crate) fn broadcast(field: &Field, focus: Vec2, spread_m: f32, way_round: f32) -> Shot {
    let size = nearness(field);
    let gantry =
        Vec3::new(0.55 * focus.x, -way_round * (field.half_width + 28.0 * size), 23.0 * size);
    let usual_m = size * 23.0.lerp(20.0, (focus.x.abs() / field.half_length).min(1.0));
    Shot::spanning(gantry, focus.extend(0.0), (0.62 * spread_m + 7.0).max(usual_m))
}

/// From a stand beside a drill, with all of its grid in the picture.
pub(crate) fn over_the_grid(grid: Rect, aspect_ratio: f32) -> Shot {
    let (middle, reach) = (grid.center().extend(0.0), grid.size().max_element());
    let shot = Shot::spanning(middle + Vec3::new(0.0, -1.15, 0.85) * reach, middle, reach);
    let corners = [grid.min, grid.min.with_x(grid.max.x), grid.max, grid.min.with_y(grid.max.y)];
    let offsets = corners.into_iter().filter_map(|corner| shot.project(corner.extend(0.0)));
    let furthest =
        offsets.map(|it| (it.x.abs() / aspect_ratio).max(it.y.abs())).fold(0.01, f32::max);
    shot.zoomed(0.47 / furthest)
}

pub(crate) fn overhead(field: &Field, aspect_ratio: f32, way_round: f32) -> Shot {
    let (height, margin) = (140.0, Vec2::new(5.0, 8.0) * nearness(field));
    let half_span_m = ((field.corner() + margin) / Vec2::new(aspect_ratio, 1.0)).max_element();
    Shot {
        eye: Transform::from_xyz(0.0, 0.0, height).looking_to(Vec3::NEG_Z, Vec3::Y * way_round),
        fov: 2.0 * (half_span_m / height).atan(),
        shift: 0.0,
    }
}

/// Over his shoulder, and high enough to see a pass.
pub(crate) fn behind(place: Vec2, heading: Vec2) -> Shot {
    Shot::looking((place - heading * 7.5).extend(4.2), (place + heading * 6.0).extend(0.4), 0.9)
}

/// The eyes ride level above the hips, because a picture that bobs with each step is hard to bear.
/// They are a little ahead of the spine, so that he looks down on his feet and not into his collar.
pub(crate) fn first_person(figure: &Figure, heading: Vec2, tilt: f32) -> Shot {
    let ahead = heading * 0.13 * figure.size() + figure.velocity * 0.022;
    let eye = (figure.position + ahead).extend(EYE_HEIGHT * figure.size());
    Shot::looking(eye, eye + (heading * tilt.cos()).extend(tilt.sin()), 1.25)
}

/// Behind a dead ball, toward `place`, and higher the further that is.
pub(crate) fn set_piece(ball: Vec2, place: Vec2) -> Shot {
    let (way, distance) = (place - ball).normalize_and_length();
    let eye = (ball - way * 6.0).extend(2.2 + 0.12 * distance);
    Shot::looking(eye, ball.lerp(place, 0.45).extend(0.0), 0.8)
}

/// Low behind the goal at this end, following the ball.
pub(crate) fn behind_the_net(field: &Field, end: f32, ball: Vec3) -> Shot {
    let eye = Vec3::new(end * (field.half_length + 9.0), -5.0, 5.5);
    let target = ball.with_x(end * (end * ball.x).min(field.half_length - 3.0)).with_z(0.8);
    Shot::spanning(eye, target, (0.3 * eye.distance(target) + 4.5).min(15.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_corner_of_a_grid_is_in_the_picture_and_fills_it() {
        for grid in [Rect::new(-8.0, -8.0, 8.0, 8.0), Rect::new(20.0, -34.0, 55.0, 30.0)] {
            let shot = over_the_grid(grid, 1.8);
            let [a, b] = [grid.min, grid.max].map(|it| shot.project(it.extend(0.0)).unwrap().abs());
            assert!(
                (0.4..0.5).contains(&(a.max(b) / Vec2::new(1.8, 1.0)).max_element()),
                "{a} {b}"
            );
        }
    }

    #[test]
    fn home_attacks_to_the_right_and_then_to_the_left() {
        let field = &Field::FULL;
        for (way_round, right) in [(1.0, Vec3::X), (-1.0, Vec3::NEG_X)] {
            for shot in
                [broadcast(field, Vec2::ZERO, 0.0, way_round), overhead(field, 1.8, way_round)]
            {
                assert!(shot.eye.right().abs_diff_eq(right, 1e-4), "{shot:?}");
                assert!(shot.ahead().abs_diff_eq(Vec2::Y * way_round, 1e-4), "{shot:?}");
            }
        }
    }

    #[test]
    fn the_broadcast_camera_keeps_the_ball_in_the_picture_anywhere_on_any_pitch() {
        for size in [Vec2::new(105.0, 68.0), Vec2::new(60.0, 40.0), Vec2::splat(12.0)] {
            let field = &Field::new(size, None);
            for step in 0..121_u8 {
                let ball =
                    size * (Vec2::new(f32::from(step % 11), f32::from(step / 11)) / 10.0 - 0.5);
                let shot = broadcast(field, within_the_gantrys_reach(field, ball, 1.0), 0.0, 1.0);
                let at = shot.project(ball.extend(0.0)).unwrap();
                assert!(at.x.abs() < 0.87 && at.y.abs() < 0.48, "{ball} is at {at}");
            }
        }
    }
}
