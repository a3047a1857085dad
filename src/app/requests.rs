//! What a person can ask of the window, and the keys that ask it.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::input::egui_wants_any_keyboard_input;

use super::{
    Frame,
    camera::{Rig, View},
    front::{Front, at},
    settings::{Action, Inputs, controls::Rebinding},
    shown::{Inspected, Subject},
    ui::Figures,
};

/// A key and a button send the same request.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    KickOff,
    /// End the match and go to the home screen.
    Leave,
    TogglePause,
    ToggleMenu,
    Slower,
    Faster,
    /// Open the replay room on the match so far.
    Replay,
    /// Open or close the match's figures.
    ToggleFigures,
    /// Go on or back so many pages of the figures.
    TurnPage(isize),
    /// A period has ended, and the match waits while its figures are shown.
    Interval,
    Save,
    Restore,
    /// Take over the inspected player, or hand the avatar back to his cases.
    ToggleControl,
    Show(View),
    NextView,
    ToggleInspector,
    ToggleFeelings,
    ToggleNetworks,
    ToggleGraph,
    ToggleCard,
    /// Start or stop learning from the person's player.
    ToggleTeaching,
    /// Take back the last thing that was taught or edited.
    Untaught,
    /// Open or close the case editor.
    ToggleCases,
}

const KEYS: &[(KeyCode, Request)] = &[
    (KeyCode::KeyP, Request::TogglePause),
    (KeyCode::Escape, Request::ToggleMenu),
    (KeyCode::Minus, Request::Slower),
    (KeyCode::NumpadSubtract, Request::Slower),
    (KeyCode::Equal, Request::Faster),
    (KeyCode::NumpadAdd, Request::Faster),
    (KeyCode::KeyR, Request::Replay),
    (KeyCode::KeyF, Request::ToggleFigures),
    (KeyCode::PageDown, Request::TurnPage(1)),
    (KeyCode::PageUp, Request::TurnPage(-1)),
    (KeyCode::F5, Request::Save),
    (KeyCode::F9, Request::Restore),
    (KeyCode::KeyT, Request::ToggleControl),
    (KeyCode::Digit1, Request::Show(View::Broadcast)),
    (KeyCode::Digit2, Request::Show(View::Overhead)),
    (KeyCode::Digit3, Request::Show(View::FirstPerson)),
    (KeyCode::Digit4, Request::Show(View::Behind)),
    (KeyCode::KeyB, Request::ToggleTeaching),
    (KeyCode::Backspace, Request::Untaught),
    (KeyCode::KeyV, Request::ToggleCases),
    (KeyCode::KeyI, Request::ToggleInspector),
    (KeyCode::KeyM, Request::ToggleFeelings),
    (KeyCode::KeyN, Request::ToggleNetworks),
    (KeyCode::KeyG, Request::ToggleGraph),
    (KeyCode::KeyH, Request::ToggleCard),
    (KeyCode::F1, Request::ToggleCard),
];

pub(super) fn plugin(app: &mut App) {
    let keys = at(Front::Match).and_then(not(egui_wants_any_keyboard_input)).pipe(read_keys);
    app.add_message::<Request>()
        .add_systems(Update, (keys, quit_on_key).in_set(Frame::Listen))
        .add_systems(Update, change_view.in_set(Frame::Obey));
}

/// Whether any of these keys is down, or went down and up again within one slow frame.
pub(super) fn is_down<const N: usize>(input: &ButtonInput<KeyCode>, keys: [KeyCode; N]) -> bool {
    input.any_pressed(keys) || input.any_just_pressed(keys)
}

/// Whether a Control key is down, or was when another key was pressed in this frame.
pub(super) fn with_control(input: &ButtonInput<KeyCode>) -> bool {
    let keys = [KeyCode::ControlLeft, KeyCode::ControlRight];
    input.any_pressed(keys) || input.any_just_released(keys)
}

/// Reads each press, since several of one key can fall in a slow frame. It reads while another
/// screen has the keys too, or the press that closed that screen would reach the match.
fn read_keys(
    In(is_listening): In<bool>,
    mut presses: MessageReader<KeyboardInput>,
    (inputs, rebinding, figures): (Inputs, Res<Rebinding>, Option<Res<Figures>>),
    mut requests: MessageWriter<Request>,
) {
    let keys = presses.read().filter(|press| press.state.is_pressed() && !press.repeat);
    // A key that a person has given to his player does nothing else.
    let keys = keys.filter(|press| !inputs.settings.bindings.uses(press.key_code));
    let keys = keys.filter_map(|press| KEYS.iter().find(|(key, _)| *key == press.key_code));
    let mut asked: Vec<_> = keys.map(|&(_, request)| request).collect();
    asked.extend(inputs.is_new(Action::Camera).then_some(Request::NextView));
    asked.extend(inputs.is_new_on_a_pad(GamepadButton::Start).then_some(Request::ToggleMenu));
    let is_closing = |request| request == Request::ToggleMenu && figures.is_some();
    if is_listening && !rebinding.has_the_keys {
        requests.write_batch(
            asked.into_iter().map(|it| if is_closing(it) { Request::ToggleFigures } else { it }),
        );
    }
}

/// By the letter on the key, which AZERTY has elsewhere. Another alphabet has none, and goes by place.
fn is_q(press: &KeyboardInput) -> bool {
    match &press.logical_key {
        Key::Character(letter) if letter.is_ascii() => letter.eq_ignore_ascii_case("q"),
        _ => press.key_code == KeyCode::KeyQ,
    }
}

fn quit_on_key(
    (keys, mut presses): (Res<ButtonInput<KeyCode>>, MessageReader<KeyboardInput>),
    mut exit: MessageWriter<AppExit>,
) {
    let presses = presses.read().filter(|press| press.state.is_pressed() && is_q(press));
    if presses.count() > 0 && with_control(&keys) {
        exit.write(AppExit::Success);
    }
}

fn change_view(
    mut requests: MessageReader<Request>,
    mut rig: ResMut<Rig>,
    mut inspected: ResMut<Inspected>,
) {
    for request in requests.read() {
        match (*request, inspected.subject) {
            (Request::Show(view), _) => rig.view = view,
            (Request::NextView, _) => rig.view = rig.view.next(),
            (Request::ToggleInspector, Subject::Nobody) => inspected.subject = Subject::OnTheBall,
            (Request::ToggleInspector, _) => inspected.subject = Subject::Nobody,
            (Request::Leave, _) => (*rig, *inspected) = default(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_that_quits_is_the_one_with_a_q_on_it() {
        for (key_code, letter, quits) in [
            (KeyCode::KeyQ, "q", true),
            (KeyCode::KeyQ, "a", false),
            (KeyCode::KeyA, "Q", true),
            (KeyCode::KeyQ, "@", false),
            (KeyCode::KeyQ, "й", true),
        ] {
            let press = KeyboardInput {
                key_code,
                logical_key: Key::Character(letter.into()),
                state: bevy::input::ButtonState::Pressed,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            };
            assert_eq!(is_q(&press), quits, "{letter}");
        }
    }
}
