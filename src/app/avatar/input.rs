//! Keys and the mouse, read once a frame.

use bevy::{
    input::mouse::AccumulatedMouseMotion,
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};
use bevy_egui::input::EguiWantsInput;

use super::{Aim, Avatar, Intent, Order};
use crate::app::{
    camera::{EASY_TILT, Head, MainCamera, Rig, View},
    live::Live,
    replay::Room,
    requests::{is_down, with_control},
    shown::Shown,
};

const TURN_PER_PIXEL: f32 = 0.003;
const TURN_PER_SECOND: f32 = 2.4;
/// How long the pointer goes on aiming after the mouse has stopped.
const POINTING_S: f32 = 3.0;

const ORDERS: [(Order, KeyCode, Option<MouseButton>); 4] = [
    (Order::Win, KeyCode::Space, None),
    (Order::Pass, KeyCode::KeyJ, Some(MouseButton::Left)),
    (Order::Loft, KeyCode::KeyK, Some(MouseButton::Middle)),
    (Order::Shoot, KeyCode::KeyL, Some(MouseButton::Right)),
];

/// The devices, less what the screens have claimed.
#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Devices<'w> {
    time: Res<'w, Time<Real>>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    screens: Res<'w, EguiWantsInput>,
    live: Option<Res<'w, Live>>,
    room: Option<Res<'w, Room>>,
}

impl Devices<'_> {
    fn in_play(&self) -> bool {
        self.room.is_none() && self.live.as_ref().is_some_and(|live| live.is_running())
    }

    fn clicked(&self, button: MouseButton) -> bool {
        let claimed = self.screens.wants_any_pointer_input() || with_control(&self.keys);
        self.buttons.just_pressed(button) && !claimed
    }
}

/// The wanted direction on the screen, x to the right and y up. In the first person the side
/// arrows turn his head instead.
pub(super) fn stick(keys: &ButtonInput<KeyCode>, view: View) -> Vec2 {
    let sideways = axis(keys, KeyCode::KeyA, KeyCode::KeyD);
    let arrows = axis(keys, KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let x = if view == View::FirstPerson { sideways } else { sideways + arrows };
    let y =
        axis(keys, KeyCode::KeyS, KeyCode::KeyW) + axis(keys, KeyCode::ArrowDown, KeyCode::ArrowUp);
    Vec2::new(x, y).clamp(Vec2::NEG_ONE, Vec2::ONE).normalize_or_zero()
}

fn axis(keys: &ButtonInput<KeyCode>, less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_down(keys, [more])) - f32::from(is_down(keys, [less]))
}

/// A direction on the screen as a direction on the grass, where `ahead` leads up the screen.
pub(super) fn on_the_grass(stick: Vec2, ahead: Vec2) -> Vec2 {
    ahead * stick.y - ahead.perp() * stick.x
}

/// Tells the camera where the avatar's head points. Outside the first person it follows his chest.
pub(super) fn turn_head(
    devices: Devices,
    avatar: Res<Avatar>,
    shown: Res<Shown>,
    mut rig: ResMut<Rig>,
) {
    let looking_out = rig.head.filter(|head| rig.eyes_of == Some(head.player));
    rig.head = avatar.player().map(|player| match looking_out {
        Some(head) if head.player == player && devices.in_play() => {
            let keys = axis(&devices.keys, KeyCode::ArrowLeft, KeyCode::ArrowRight);
            let mouse = devices.motion.delta * TURN_PER_PIXEL;
            let right = mouse.x + keys * TURN_PER_SECOND * devices.time.delta_secs();
            let heading = Vec2::from_angle(-right).rotate(head.heading).normalize();
            Head { player, heading, tilt: (head.tilt - mouse.y).clamp(-1.2, 0.6) }
        }
        Some(head) if head.player == player => head,
        _ => {
            Head { player, heading: shown.snapshot.players[player.index()].facing, tilt: EASY_TILT }
        }
    });
}

pub(super) fn read_intent(
    devices: Devices,
    shown: Res<Shown>,
    rig: Res<Rig>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform), With<MainCamera>>,
    mut avatar: ResMut<Avatar>,
) {
    let Avatar { pilot: Some(pilot), intent, pointing_s } = &mut *avatar else { return };
    let (keys, snapshot) = (&*devices.keys, &shown.snapshot);
    let figure = &snapshot.players[pilot.player.index()];
    let used_mouse =
        devices.motion.delta != Vec2::ZERO || devices.buttons.get_just_pressed().len() > 0;
    *pointing_s = if used_mouse { POINTING_S } else { *pointing_s - devices.time.delta_secs() };

    let pointer = window.cursor_position().and_then(|cursor| {
        let ray = camera.0.viewport_to_world(camera.1, cursor).ok()?;
        let distance = ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Z))?;
        Some(ray.get_point(distance).truncate())
    });
    let heading = rig.head.filter(|_| rig.view == View::FirstPerson).map(|head| head.heading);
    let run = on_the_grass(stick(keys, rig.view), heading.unwrap_or(rig.shot.ahead()));
    let aim = match (heading, pointer.filter(|_| *pointing_s > 0.0)) {
        (Some(heading), _) => Aim::Along(heading),
        (None, Some(point)) => Aim::At(point),
        (None, None) => Aim::Along(run.normalize_or(figure.facing)),
    };
    *intent = Intent {
        run,
        aim,
        sprint: is_down(keys, [KeyCode::ShiftLeft, KeyCode::ShiftRight]),
        chase: is_down(keys, [KeyCode::Space]),
        face: heading.unwrap_or_default(),
    };

    if !devices.in_play() || devices.screens.wants_any_keyboard_input() {
        return;
    }
    for (order, key, button) in ORDERS {
        if keys.just_pressed(key) || button.is_some_and(|button| devices.clicked(button)) {
            pilot.order(order, aim, snapshot.tick);
        }
    }
    if is_down(keys, [KeyCode::KeyE]) {
        pilot.call_for_ball(snapshot.tick);
    }
}

/// In the first person the mouse turns his head, until a pause frees it.
pub(super) fn capture_mouse(
    devices: Devices,
    rig: Res<Rig>,
    mut cursor: Single<&mut CursorOptions>,
) {
    let captured = rig.view == View::FirstPerson && rig.head.is_some() && devices.in_play();
    if cursor.visible == captured {
        cursor.visible = !captured;
        cursor.grab_mode = if captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
