//! The goals, and nets that billow when the ball hits them.

use bevy::{mesh::VertexAttributeValues, prelude::*};

use super::{
    Site,
    paint::{Finish, Workshop},
    painted::Painted,
};
use crate::{
    app::{state::Frame, viewer::shown::Shown},
    pitch::{
        BallState, Field,
        geometry::{GOAL_DEPTH, POST_RADIUS},
    },
};

const SQUARE_M: f32 = 0.13;
/// The size of the pieces that a net bends in.
const PIECE_M: f32 = 0.4;
const RIPPLE_S: f32 = 2.5;

#[derive(Component)]
struct Goal;

#[derive(Component)]
struct Net {
    /// The space inside the goal.
    low: Vec3,
    high: Vec3,
    /// Each corner at rest, with how freely it moves.
    hung: Vec<(Vec3, f32)>,
    ripple: Option<Ripple>,
}

#[derive(Clone, Copy)]
struct Ripple {
    at: Vec3,
    /// How far the net is pushed there, at most.
    push: Vec3,
    age_s: f32,
}

impl Ripple {
    /// A bulge that spreads, swings back and dies away.
    fn shift(&self, point: Vec3) -> Vec3 {
        let (range, age_s) = (point.distance(self.at), self.age_s);
        let swing = (9.0 * (age_s - 0.06 * range).max(0.0) + 0.6).sin();
        let fading = (-2.0 * age_s).exp() * (1.0 - age_s / RIPPLE_S).max(0.0);
        self.push * swing * fading * (-(range / (1.2 + 2.0 * age_s)).powi(2)).exp()
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (build.run_if(resource_changed::<Site>), shake).chain();
    app.add_systems(Update, systems.in_set(Frame::Draw));
}

/// The foot of one post, the way to the other, and the way up to the bar. `end` is the sign of x.
pub(super) fn frame(field: &Field, end: f32) -> [Vec3; 3] {
    let foot =
        Vec2::new(end * (field.half_length - POST_RADIUS), -field.goal_half_width - POST_RADIUS);
    [foot.extend(0.0), Vec3::Y * -2.0 * foot.y, Vec3::Z * (field.goal_height + POST_RADIUS)]
}

fn build(mut shop: Workshop, site: Res<Site>, old: Query<Entity, With<Goal>>) {
    shop.clear(old);
    for end in [-1.0, 1.0].into_iter().filter(|_| site.0.has_goals()) {
        let ([foot, across, up], back) = (frame(&site.0, end), Vec3::X * end * GOAL_DEPTH);
        let (mut bars, grey) = (Painted::default(), Color::srgb(0.6, 0.62, 0.65));
        let lip = Vec3::Y * POST_RADIUS;
        bars.rod(foot + up - lip, foot + up + across + lip, POST_RADIUS, Color::WHITE);
        bars.rod(foot + back, foot + back + across, 0.025, grey);
        for post in [foot, foot + across] {
            let stay = post + back * 1.3;
            bars.rod(post, post + up, POST_RADIUS, Color::WHITE);
            bars.rod(post, post + back, 0.025, grey);
            bars.rod(stay, stay + up * 1.12, 0.028, grey.darker(0.2));
            bars.rod(stay + up * 1.1, post + back + up, 0.01, Color::WHITE);
        }
        shop.make(bars, Finish::Flat).insert(Goal);

        let (mut netting, mut hung) = (Painted::default(), Vec::new());
        for panel in [
            [foot + back, across, up],
            [foot + up, across, back],
            [foot, back, up],
            [foot + across, back, up],
        ] {
            hang(&mut netting, &mut hung, panel);
        }
        let far = foot + across + up + back;
        let net = Net { low: foot.min(far), high: foot.max(far), hung, ripple: None };
        shop.make(netting, Finish::Net).insert((Goal, net));
    }
}

/// A panel that is tied at its edges and sags a little between them.
fn hang(netting: &mut Painted, hung: &mut Vec<(Vec3, f32)>, [corner, wide, high]: [Vec3; 3]) {
    let size = Vec2::new(wide.length(), high.length());
    let pieces = (size / PIECE_M).ceil().as_uvec2();
    for piece in (0..pieces.x).flat_map(|x| (0..pieces.y).map(move |y| UVec2::new(x, y))) {
        let shares = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y]
            .map(|step| (piece + step).as_vec2() / pieces.as_vec2());
        let knots = shares.map(|share| {
            let slack = (4.0 * share * (1.0 - share)).element_product().sqrt();
            (corner + wide * share.x + high * share.y - Vec3::Z * 0.1 * slack, slack)
        });
        netting.patterned(
            knots.map(|knot| knot.0),
            shares.map(|it| it * size / SQUARE_M),
            default(),
        );
        hung.extend(knots);
    }
}

impl Net {
    /// The blow of a ball that has lost its pace in this net since the last frame, however long ago
    /// that was.
    fn blow(&self, before: &BallState, now: &BallState) -> Option<Ripple> {
        let is_here = now.position.clamp(self.low - 0.3, self.high + 0.3) == now.position;
        let (way, speed) = before.velocity.normalize_and_length();
        let lost = (before.velocity - now.velocity).truncate().dot(way.truncate());
        let exits =
            (Vec3::select(way.cmpgt(Vec3::ZERO), self.high, self.low) - before.position) / way;
        let at = (before.position + way * exits.truncate().abs().min_element())
            .clamp(self.low, self.high);
        let is_inside = (now.position.x - self.low.x).min(self.high.x - now.position.x) > 0.05;
        (is_here && is_inside && lost > 3.0).then(|| Ripple {
            at,
            push: way * (0.25 + 0.03 * speed).min(0.9),
            age_s: 0.0,
        })
    }
}

fn shake(
    shown: Res<Shown>,
    mut before: Local<BallState>,
    mut nets: Query<(&mut Net, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (ball, elapsed_s) = (shown.snapshot.ball, shown.advanced_s);
    let before = std::mem::replace(&mut *before, ball);
    for (mut net, mesh) in &mut nets {
        let aged = net.ripple.map(|it| Ripple { age_s: it.age_s + elapsed_s.abs(), ..it });
        let Some(ripple) = net.blow(&before, &ball).filter(|_| elapsed_s > 0.0).or(aged) else {
            continue;
        };
        net.ripple = Some(ripple).filter(|ripple| ripple.age_s < RIPPLE_S);
        if let Some(mut mesh) = meshes.get_mut(&mesh.0)
            && let Some(VertexAttributeValues::Float32x3(corners)) =
                mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
        {
            for (corner, &(rest, slack)) in corners.iter_mut().zip(&net.hung) {
                *corner = (rest + ripple.shift(rest) * slack).into();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shot_pushes_the_net_out_where_it_strikes_and_a_save_does_not() {
        let (low, high) = (Vec3::new(52.5, -3.7, 0.0), Vec3::new(54.5, 3.7, 2.5));
        let net = Net { low, high, hung: Vec::new(), ripple: None };
        let ball = |x, speed| BallState {
            position: Vec3::new(x, 2.0, 1.0),
            velocity: Vec3::X * speed,
            ..default()
        };
        let ripple = net.blow(&ball(50.0, 24.0), &ball(54.2, -1.0)).unwrap();
        assert_eq!(ripple.at, Vec3::new(54.5, 2.0, 1.0));
        assert!(ripple.shift(ripple.at).x > 0.3 && ripple.shift(ripple.at.with_y(-3.0)).x < 0.01);
        assert_eq!(Ripple { age_s: RIPPLE_S, ..ripple }.shift(ripple.at), Vec3::ZERO);
        assert!(net.blow(&ball(50.0, 24.0), &ball(52.3, -5.0)).is_none());
    }
}
