//! Bevy's own input events in, `Controls` out.

use std::{sync::Arc, time::Duration};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_egui::input::EguiWantsInput;

use super::{Avatar, intent::on_the_grass};
use crate::{
    app::{
        input::Keyboard,
        settings::Settings,
        viewer::{
            camera::{Rig, Shot, View},
            shown::{Fixture, Shown},
        },
    },
    files::DataFolder,
    pilot::{JOG, SPRINT},
    pitch::{Act, Call, Controls, Flight, PlayerId, Purpose, Snapshot, Strike},
    scenario::{Choices, Setup},
    sim::Match,
};

/// A striker on the ball, seen from the near touchline, and a gamepad. A frame is a tenth of a second.
struct Devices {
    app: App,
    pad: Entity,
}

impl Devices {
    fn new(view: View) -> Self {
        let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
        let (mut app, fixture, player) = (App::new(), Fixture::of(&setup), PlayerId::at(9));
        let mut snapshot = Snapshot {
            restart: None,
            holder: Some(player),
            ..Match::new(Arc::new(setup), 1).snapshot()
        };
        snapshot.ball.position = (snapshot.players[9].position + Vec2::X * 0.45).extend(0.11);
        let mut rig = Rig::default();
        (rig.view, rig.shot) = (view, Shot::looking(Vec3::new(0.0, -60.0, 30.0), Vec3::ZERO, 1.0));
        app.add_plugins((TimePlugin, InputPlugin, super::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .init_resource::<Settings>()
            .init_resource::<Keyboard>()
            .init_resource::<EguiWantsInput>()
            .insert_resource(Shown { snapshot, advanced_s: 0.0 })
            .insert_resource(Avatar::of(Some(player)))
            .insert_resource(fixture)
            .insert_resource(rig);
        let pad = app.world_mut().spawn_empty().id();
        let connected =
            GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
        app.world_mut().write_message(GamepadConnectionEvent::new(pad, connected));
        let mut devices = Self { app, pad };
        devices.frames(1);
        devices
    }

    /// The controls of the tick that follows them.
    fn frames(&mut self, count: usize) -> Controls {
        for _ in 0..count {
            self.app.world_mut().resource_mut::<Avatar>().is_in_play = true;
            self.app.update();
        }
        let snapshot = self.app.world().resource::<Shown>().snapshot.clone();
        self.app.world_mut().resource_mut::<Avatar>().controls(&snapshot).unwrap().1
    }

    fn push(&mut self, axis: GamepadAxis, value: f32) -> &mut Self {
        self.app.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            self.pad, axis, value,
        )));
        self
    }

    fn button(&mut self, button: GamepadButton, value: f32) -> &mut Self {
        self.app.world_mut().write_message(RawGamepadEvent::Button(
            RawGamepadButtonChangedEvent::new(self.pad, button, value),
        ));
        self
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) -> &mut Self {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
        self
    }
}

#[test]
fn the_stick_runs_him_in_the_next_tick_as_hard_as_it_is_pushed() {
    let mut devices = Devices::new(View::Broadcast);
    devices.app.world_mut().resource_mut::<Shown>().snapshot.holder = None;
    assert_eq!(devices.push(GamepadAxis::LeftStickY, 1.0).frames(1).run, Vec2::Y * JOG);
    assert!((2.0..3.2).contains(&devices.push(GamepadAxis::LeftStickY, 0.5).frames(1).run.y));
    devices.push(GamepadAxis::LeftStickY, -1.0).button(GamepadButton::RightTrigger2, 1.0);
    assert_eq!(devices.frames(1).run, Vec2::NEG_Y * SPRINT);
    assert_eq!(
        devices.button(GamepadButton::LeftTrigger, 1.0).frames(1).call,
        Some(Call::ForSupport)
    );
}

#[test]
fn power_builds_while_a_button_is_held_and_the_shot_goes_when_it_is_let_go() {
    let speeds = [1, 7].map(|frames| {
        let mut devices = Devices::new(View::Broadcast);
        assert!(!matches!(
            devices.button(GamepadButton::East, 1.0).frames(frames).act,
            Act::Strike(_)
        ));
        match devices.button(GamepadButton::East, 0.0).frames(1).act {
            Act::Strike(Strike {
                purpose: Purpose::Shot,
                flight: Flight::Driven { speed },
                ..
            }) => speed,
            other => panic!("{other:?}"),
        }
    });
    assert!(speeds[1] > speeds[0] + 5.0, "{speeds:?}");
}

#[test]
fn keys_tapped_within_one_slow_frame_still_move_him_and_pass() {
    let mut devices = Devices::new(View::Broadcast);
    for key in [KeyCode::KeyD, KeyCode::KeyJ] {
        devices.key(key, ButtonState::Pressed).key(key, ButtonState::Released);
    }
    let Controls { run, act, .. } = devices.frames(1);
    assert!(
        run == Vec2::X * JOG && matches!(act, Act::Strike(Strike { purpose: Purpose::Pass, .. })),
        "{run} {act:?}"
    );
}

#[test]
fn a_look_over_the_shoulder_turns_his_eyes_and_not_his_run() {
    let mut devices = Devices::new(View::FirstPerson);
    devices.push(GamepadAxis::LeftStickY, 1.0).button(GamepadButton::DPadLeft, 1.0);
    let Controls { run, face, look, .. } = devices.frames(3);
    assert!(
        run.abs_diff_eq(Vec2::X * JOG, 0.01) && face.x > 0.99 && look.y > 0.9,
        "{run} {face} {look}"
    );
    assert!(devices.button(GamepadButton::DPadLeft, 0.0).frames(3).look.x > 0.99);
}

#[test]
fn right_on_the_screen_follows_the_camera_round() {
    assert_eq!(on_the_grass(Vec2::X, Vec2::Y), Vec2::X);
    assert_eq!(on_the_grass(Vec2::X, Vec2::NEG_Y), Vec2::NEG_X);
    assert_eq!(on_the_grass(Vec2::Y, Vec2::X), Vec2::X);
}
