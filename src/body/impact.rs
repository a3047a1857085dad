//! The ball's impacts with turf, posts and nets, which Rapier resolves.
//!
//! Rapier is stepped only in a tick where the ball may hit something, in a world that holds only
//! those things. Nothing is carried from one step to the next, so a resumed match continues
//! exactly as the original does.

use bevy_rapier3d::rapier::prelude::{
    CoefficientCombineRule, ColliderBuilder, PhysicsWorld, RigidBodyBuilder, SharedShape,
};

use super::{
    config::{Aerodynamics, BodyConfig},
    flight::SETTLING_MPS,
};
use crate::pitch::{
    BallState, Field, TICK_S, Vec3,
    geometry::{BALL_RADIUS, GOAL_DEPTH, POST_RADIUS},
};

const BALL_MASS_KG: f32 = 0.43;
const NET_HALF_THICKNESS_M: f32 = 0.05;
/// The ball moves no further than this in one of Rapier's steps, so it cannot pass through a net.
const LONGEST_STEP_M: f32 = 0.08;
/// A change of velocity that shows that the ball hit something.
const NOTICEABLE_MPS: f32 = 0.4;

/// What the ball hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Impact {
    TurfOrNet,
    Woodwork,
}

/// Rapier's working memory. It holds no state of the match.
#[derive(Default)]
pub(crate) struct Physics(bevy_rapier3d::rapier::prelude::PhysicsPipeline);

/// The top of a post's centre line, from the centre spot.
fn post(field: &Field) -> Vec3 {
    Vec3::new(
        field.half_length - POST_RADIUS,
        field.goal_half_width + POST_RADIUS,
        field.goal_height + POST_RADIUS,
    )
}

/// The distance from a point to the posts and bar at its end of the pitch.
fn distance_to_frame(point: Vec3, field: &Field) -> f32 {
    let offset = point.abs() - post(field);
    let post = offset.with_z(offset.z.max(0.0)).length();
    post.min(offset.with_y(offset.y.max(0.0)).length()) - POST_RADIUS
}

/// The distance from a point to the net at its end, from inside or out.
fn distance_to_net(point: Vec3, field: &Field) -> f32 {
    let offset = point.abs() - post(field).with_x(field.half_length + GOAL_DEPTH);
    let to_box = offset.max(Vec3::ZERO).length() - offset.max_element().min(0.0);
    to_box.max(field.half_length - point.x.abs()) - NET_HALF_THICKNESS_M
}

fn goal(
    end: f32,
    field: &Field,
    air: &Aerodynamics,
) -> impl Iterator<Item = ColliderBuilder> + use<> {
    let post = post(field);
    let corner = |side: f32, height: f32| Vec3::new(end * post.x, side * post.y, height);
    let frame = [
        (corner(1.0, 0.0), corner(1.0, post.z)),
        (corner(-1.0, 0.0), corner(-1.0, post.z)),
        (corner(-1.0, post.z), corner(1.0, post.z)),
    ]
    .map(|(from, to)| {
        ColliderBuilder::capsule_from_endpoints(from, to, POST_RADIUS)
            .restitution(air.frame_bounce)
            .friction(0.2)
    });
    let (thin, deep, high) = (NET_HALF_THICKNESS_M, GOAL_DEPTH / 2.0, post.z / 2.0);
    let middle = end * (field.half_length + deep);
    let nets = [
        (Vec3::new(middle + end * deep, 0.0, high), Vec3::new(thin, post.y, high)),
        (Vec3::new(middle, post.y, high), Vec3::new(deep, thin, high)),
        (Vec3::new(middle, -post.y, high), Vec3::new(deep, thin, high)),
        (Vec3::new(middle, 0.0, post.z), Vec3::new(deep, post.y, thin)),
    ]
    .map(|(centre, half)| {
        ColliderBuilder::cuboid(half.x, half.y, half.z).translation(centre).friction(1.0)
    });
    frame.into_iter().chain(nets)
}

impl Physics {
    /// Moves the ball for one tick.
    pub(super) fn carry(
        &mut self,
        ball: &mut BallState,
        BodyConfig { ball: air, field, .. }: &BodyConfig,
    ) -> Option<Impact> {
        let (start, travel) = (*ball, ball.velocity * TICK_S);
        let lands = start.position.z + travel.z < BALL_RADIUS && start.velocity.z < -SETTLING_MPS;
        let range = travel.length() + BALL_RADIUS;
        let near_goal = start.position.x.abs() > field.half_length - 2.0
            && field.has_goals()
            && travel != Vec3::ZERO
            && distance_to_frame(start.position, field).min(distance_to_net(start.position, field))
                < range;
        if !(lands || near_goal) {
            ball.position = (start.position + travel).max(Vec3::MIN.with_z(BALL_RADIUS));
            return None;
        }

        let mut world = PhysicsWorld { gravity: Vec3::ZERO, ..PhysicsWorld::new() };
        std::mem::swap(&mut world.physics_pipeline, &mut self.0);
        let turf = ColliderBuilder::new(SharedShape::halfspace(Vec3::Z));
        world.insert_collider(turf.restitution(air.turf_bounce).friction(air.turf_friction), None);
        if near_goal {
            for part in goal(start.position.x.signum(), field, air) {
                world.insert_collider(part, None);
            }
        }
        // Against the turf alone the moment of landing is known, and one step from there will do.
        let (lead, steps) = match near_goal {
            true => (0.0, (travel.length() / LONGEST_STEP_M) as usize + 1),
            false => (((start.position.z - BALL_RADIUS) / -travel.z).clamp(0.0, 0.95), 1),
        };
        let body = RigidBodyBuilder::dynamic()
            .translation(start.position + travel * lead)
            .linvel(start.velocity)
            .angvel(start.spin)
            .allow_fast_rotation(true);
        // With 1 on the ball and the product rule, each surface sets its own bounce and grip.
        let shape = ColliderBuilder::ball(BALL_RADIUS)
            .mass(BALL_MASS_KG)
            .restitution(1.0)
            .restitution_combine_rule(CoefficientCombineRule::Multiply)
            .friction(1.0)
            .friction_combine_rule(CoefficientCombineRule::Multiply);
        let (handle, _) = world.insert(body, shape);
        world.integration_parameters.dt = TICK_S * (1.0 - lead) / steps as f32;
        world.integration_parameters.num_solver_iterations = 1;
        let mut nearest_frame = f32::MAX;
        for _ in 0..steps {
            world.step();
            nearest_frame =
                nearest_frame.min(distance_to_frame(world.bodies[handle].translation(), field));
        }
        std::mem::swap(&mut world.physics_pipeline, &mut self.0);

        let moved = &world.bodies[handle];
        *ball = BallState {
            position: moved.translation().max(Vec3::MIN.with_z(BALL_RADIUS)),
            velocity: moved.linvel(),
            spin: moved.angvel(),
        };
        (ball.velocity.distance(start.velocity) > NOTICEABLE_MPS).then_some(
            match nearest_frame < BALL_RADIUS + LONGEST_STEP_M / 2.0 {
                true => Impact::Woodwork,
                false => Impact::TurfOrNet,
            },
        )
    }
}
