//! Where the person looks, when the camera rides with his player.

use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};

use super::{Avatar, Inputs};
use crate::{
    app::{
        input::Action,
        viewer::camera::{EASY_TILT, Head, Rig, View},
    },
    pitch::Snapshot,
};

const TURN_PER_PIXEL: f32 = 0.003;
const TURN_PER_SECOND: f32 = 2.8;
/// As far as a player's head turns on his shoulders, in radians.
const NECK_LIMIT: f32 = 1.74;
const NECK_PER_SECOND: f32 = 9.0;

/// In radians, to the right and down, in a frame of so many seconds.
pub(super) fn wanted_turn(inputs: &Inputs, seconds: f32) -> Vec2 {
    let ([_, stick], arrows) =
        (inputs.sticks(), inputs.axis(KeyCode::ArrowLeft, KeyCode::ArrowRight));
    let mouse = inputs.motion() * TURN_PER_PIXEL * f32::from(inputs.settings.mouse_percent) / 100.0;
    mouse + (stick * Vec2::new(1.0, -0.5) + Vec2::X * arrows) * TURN_PER_SECOND * seconds
}

/// In the other views his head follows his chest.
pub(super) fn turn(
    avatar: &Avatar,
    (inputs, rig): (&Inputs, &mut Rig),
    snapshot: &Snapshot,
    seconds: f32,
) {
    let (view, seconds) = (rig.view, seconds.min(0.25));
    let Some(player) = avatar.player() else { return rig.head = None };
    let figure = &snapshot.players[player.index()];
    let Some(head) = rig.head.as_mut().filter(|head| head.player == player && view.is_steered())
    else {
        return rig.head =
            Some(Head { player, heading: figure.facing, neck: 0.0, tilt: EASY_TILT });
    };
    if !avatar.is_in_play {
        return;
    }
    let turn = wanted_turn(inputs, seconds);
    head.tilt = (head.tilt - turn.y).clamp(-1.35, 0.6);
    if inputs.is_held(Action::FreeLook) {
        return head.neck = (head.neck - turn.x).clamp(-NECK_LIMIT, NECK_LIMIT);
    }
    let glance =
        f32::from(inputs.is_down(Action::LookLeft)) - f32::from(inputs.is_down(Action::LookRight));
    head.neck += (glance * NECK_LIMIT - head.neck)
        .clamp(-NECK_PER_SECOND * seconds, NECK_PER_SECOND * seconds);
    head.heading = Vec2::from_angle(-turn.x).rotate(head.heading).normalize();
    // Left to itself, the camera behind him swings to the ball, or upfield if he has it.
    if view == View::Behind && turn == Vec2::ZERO && avatar.pointing_s <= 0.0 {
        let ball = snapshot.ball.position.truncate() - figure.position;
        let wanted = if ball.length() < 4.0 { player.side().turn(Vec2::X) } else { ball };
        let swing = head.heading.angle_to(wanted) * (1.3 * seconds).min(1.0);
        head.heading = Vec2::from_angle(swing).rotate(head.heading);
    }
}

/// The mouse turns his head until a pause frees it.
pub(super) fn capture_mouse(
    avatar: Res<Avatar>,
    rig: Res<Rig>,
    mut cursor: Single<&mut CursorOptions>,
) {
    let captured = rig.view.is_steered()
        && (rig.head.is_some() && avatar.is_in_play || avatar.has_the_devices);
    if cursor.visible == captured {
        cursor.visible = !captured;
        cursor.grab_mode = if captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
