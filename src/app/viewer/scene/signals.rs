//! What the officials hold: the assistants' flags and the referee's cards.

use bevy::prelude::*;

use super::{
    paint::{Finish, Workshop},
    painted::Painted,
    people::{Poses, strike_poses},
    show_if,
};
use crate::{
    app::{state::Frame, viewer::shown::Shown},
    body::pose::Pose,
    pitch::{Gesture, Official, Person},
};

const YELLOW: Color = Color::srgb(1.0, 0.9, 0.05);
const RED: Color = Color::srgb(0.92, 0.08, 0.08);
const ORANGE: Color = Color::srgb(1.0, 0.35, 0.05);
const STICK_M: f32 = 0.58;
/// The side of one of a flag's four squares.
const SQUARE_M: f32 = 0.19;

/// A thing in an official's right hand. Its y axis leads away from the hand.
#[derive(Component)]
struct Held {
    by: Official,
    /// The only gesture in which it is out of his pocket, if there is one.
    during: Option<Gesture>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, hold.in_set(Frame::Draw).after(strike_poses));
}

fn patch(painted: &mut Painted, corner: Vec2, size: Vec2, colour: Color) {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    painted.quad(corners.map(|share| (corner + share * size).extend(0.0)), colour);
}

fn flag() -> Painted {
    let mut flag = Painted::default();
    flag.rod(Vec3::ZERO, Vec3::Y * STICK_M, 0.012, Color::WHITE);
    for (square, colour) in
        [((0.0, 1.0), YELLOW), ((1.0, 1.0), ORANGE), ((0.0, 2.0), ORANGE), ((1.0, 2.0), YELLOW)]
    {
        let corner = Vec2::new(square.0 * SQUARE_M, STICK_M - square.1 * SQUARE_M);
        patch(&mut flag, corner, Vec2::splat(SQUARE_M), colour);
    }
    flag
}

/// Twice life size, and with some depth, so that it shows from the stands and from the side.
fn card(colour: Color) -> Painted {
    let mut card = Painted::default();
    patch(&mut card, Vec2::new(-0.08, 0.03), Vec2::new(0.16, 0.22), colour);
    card.rod(Vec3::Y * 0.03, Vec3::Y * 0.25, 0.03, colour);
    card
}

fn spawn(mut shop: Workshop) {
    for (by, during, shape) in [
        (Official::Referee, Some(Gesture::ShowYellow), card(YELLOW)),
        (Official::Referee, Some(Gesture::ShowRed), card(RED)),
        (Official::FirstAssistant, None, flag()),
        (Official::SecondAssistant, None, flag()),
    ] {
        shop.make(shape, Finish::Flat).insert(Held { by, during });
    }
}

fn hold(
    shown: Res<Shown>,
    poses: Res<Poses>,
    mut things: Query<(&Held, &mut Transform, &mut Visibility)>,
) {
    for (held, mut transform, mut visibility) in &mut things {
        let figure = Person::Official(held.by).figure(&shown.snapshot);
        let is_out = held.during.is_none_or(|gesture| gesture == figure.gesture);
        let pose = poses.0[Person::Official(held.by).index()].filter(|_| is_out);
        show_if(&mut visibility, pose.is_some());
        let Some(Pose { arms: [_, arm], .. }) = pose else { continue };
        // Between signals a flag is carried pointing down.
        let along =
            if figure.gesture == Gesture::None { Vec3::NEG_Z } else { arm.end - arm.middle };
        let hanging = (-figure.facing.perp()).extend(-2.0);
        *transform =
            Transform::from_translation(arm.end).aligned_by(Vec3::Y, along, Vec3::X, hanging);
    }
}
