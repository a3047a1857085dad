//! The keyboard, the mouse and gamepads, read once a frame.

use bevy::prelude::*;

use super::{Avatar, Inputs};
use crate::{
    app::{
        input::Action,
        viewer::camera::{MainCamera, Rig, View},
    },
    pilot::{Aim, Assistance, Intent, Order},
    pitch::{Call, Layout, Snapshot},
};

/// How long the mouse goes on aiming after it has stopped.
const POINTING_S: f32 = 3.0;
/// A button that is held this long gives full power, and the strike is then made.
const FULL_POWER_S: f32 = 0.9;
/// Faster than this he would turn to run, and could not keep his eyes to the front.
const BACKPEDAL_EASING: f32 = 0.45;

const STRIKES: [(Order, Action); 4] = [
    (Order::Pass, Action::Pass),
    (Order::Through, Action::Through),
    (Order::Loft, Action::Loft),
    (Order::Shoot, Action::Shoot),
];

/// A strike, the call that is held with it, and what it then is.
const VARIANTS: [(Order, Action, Order); 3] = [
    (Order::Pass, Action::CallForSupport, Order::OneTwo),
    (Order::Shoot, Action::CallForBall, Order::Curl),
    (Order::Shoot, Action::CallForSupport, Order::Chip),
];
const TARGET_MPS: f32 = 10.0;
const TARGET_M_A_PIXEL: f32 = 0.04;

/// The wanted way on the screen, x to the right and y up, of length 1 at most. Where the camera
/// rides with him, the side arrows turn it instead.
fn stick(inputs: &Inputs, view: View) -> Vec2 {
    let pair = |less, more| f32::from(inputs.is_down(more)) - f32::from(inputs.is_down(less));
    let sideways =
        if view.is_steered() { 0.0 } else { inputs.axis(KeyCode::ArrowLeft, KeyCode::ArrowRight) };
    let arrows = Vec2::new(sideways, inputs.axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    let keys =
        Vec2::new(pair(Action::Left, Action::Right), pair(Action::Back, Action::Forward)) + arrows;
    keys.clamp(Vec2::NEG_ONE, Vec2::ONE).try_normalize().unwrap_or(inputs.sticks()[0])
}

/// A direction on the screen as a direction on the grass, where `ahead` leads up the screen.
pub(super) fn on_the_grass(stick: Vec2, ahead: Vec2) -> Vec2 {
    ahead * stick.y - ahead.perp() * stick.x
}

/// The way that he wants to go on the grass, of length 1 at most.
pub(super) fn wanted_way(inputs: &Inputs, view: View, ahead: Vec2) -> Vec2 {
    on_the_grass(stick(inputs, view), ahead)
}

/// The place on the grass under the mouse's pointer.
pub(crate) fn find_pointer(
    windows: Query<&Window>,
    cameras: Query<(&Camera, &GlobalTransform), With<MainCamera>>,
) -> Option<Vec2> {
    let (camera, eye) = cameras.single().ok()?;
    let ray = camera.viewport_to_world(eye, windows.single().ok()?.cursor_position()?).ok()?;
    Some(ray.get_point(ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Z))?).truncate())
}

pub(super) fn read(
    avatar: &mut Avatar,
    (inputs, rig, pointer): (&Inputs, &Rig, Option<Vec2>),
    (snapshot, layout): (&Snapshot, &Layout),
    seconds: f32,
) {
    let is_in_play = std::mem::take(&mut avatar.is_in_play);
    let Avatar { pilot: Some(pilot), intent, charge, pointing_s, target, .. } = avatar else {
        return;
    };
    let head = rig.head.filter(|_| rig.view.is_steered());
    // A drill trains the choice, so its technique is always assisted.
    pilot.assistance = if layout.is_drill { Assistance::Full } else { inputs.settings.assistance };
    pilot.layout.clone_from(layout);
    let used_mouse = inputs.motion() != Vec2::ZERO || inputs.has_a_click();
    *pointing_s = if used_mouse { POINTING_S } else { *pointing_s - seconds };

    let ahead = head.map_or(rig.shot.ahead(), |head| head.heading);
    let (run, tilt) = wanted_way(inputs, rig.view, ahead).normalize_and_length();
    let (run, is_first_person) =
        (if tilt > 0.0 { run } else { Vec2::ZERO }, rig.view == View::FirstPerson);
    let aim = match (head, pointer, on_the_grass(inputs.sticks()[1], ahead).try_normalize()) {
        (Some(head), ..) if is_first_person || *pointing_s > 0.0 || tilt == 0.0 => {
            Aim::Along(head.gaze())
        }
        (None, _, Some(pointed)) => Aim::Along(pointed),
        (None, Some(point), _) if *pointing_s > 0.0 => Aim::At(point),
        _ => Aim::Along(run.normalize_or(snapshot.players[pilot.player.index()].facing)),
    };
    // At a set piece the keys and the mouse move its target.
    let field = &layout.field;
    let target = target.as_mut().map(|target| {
        let ahead = rig.shot.ahead();
        let push =
            (stick(inputs, View::Broadcast) + inputs.sticks()[1]) * TARGET_MPS * seconds.min(0.25);
        let slide = inputs.motion() * Vec2::new(1.0, -1.0) * TARGET_M_A_PIXEL;
        *target = field
            .within_lines(*target + on_the_grass(push + slide, ahead) * f32::from(is_in_play), 0.0);
        *target
    });
    let (run, aim) = target.map_or((run, aim), |it| (Vec2::ZERO, Aim::Spot(it)));
    let is_backing = is_first_person && run.dot(ahead) < -0.1;
    *intent = Intent {
        run,
        aim,
        sprint: inputs.is_down(Action::Sprint) && !is_backing,
        easing: if is_backing {
            BACKPEDAL_EASING
        } else if tilt > 0.0 {
            (0.9 - tilt).max(0.0)
        } else {
            0.0
        },
        chase: inputs.is_down(Action::Chase),
        is_shaping_up: charge.is_some(),
        face: if is_first_person { ahead } else { Vec2::ZERO },
    };
    if !is_in_play {
        return *charge = None;
    }

    charge.iter_mut().for_each(|(_, power)| *power = (*power + seconds / FULL_POWER_S).min(1.0));
    let is_defending = pilot.is_defending(snapshot);
    let pressed = STRIKES.into_iter().find(|&(_, action)| inputs.is_new(action) && !is_defending);
    *charge = pressed.map(|(order, _)| (order, 0.0)).or(*charge);
    let is_held =
        |order| STRIKES.into_iter().any(|(its, action)| its == order && inputs.is_held(action));
    if let Some((order, power)) =
        charge.take_if(|&mut (order, power)| power >= 1.0 || !is_held(order))
    {
        let variant =
            VARIANTS.into_iter().find(|&(plain, held, _)| plain == order && inputs.is_down(held));
        pilot.order(variant.map_or(order, |it| it.2), aim, power, snapshot.tick);
    }
    for (order, action) in [
        (Order::Win, Action::Tackle),
        (Order::Slide, Action::SlideTackle),
        (Order::Feint, Action::Feint),
    ] {
        if inputs.is_new(action) && order.is_a_challenge() == is_defending {
            pilot.order(order, aim, 0.0, snapshot.tick);
        }
    }
    for (call, action) in
        [(Call::ForBall, Action::CallForBall), (Call::ForSupport, Action::CallForSupport)]
    {
        let is_for_a_strike = charge.is_some()
            || pilot.has_an_order()
            || call == Call::ForBall && snapshot.holder == Some(pilot.player);
        if inputs.is_down(action) && !is_for_a_strike {
            pilot.call(call, snapshot.tick);
        }
    }
}
