//! This frame's presses, from the keyboard and from a gamepad in the menus, for the screens to take.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{
    EguiContexts, EguiInputSet, EguiPrimaryContextPass,
    egui::{self, Context, Id, Key, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::ModifierKeysState,
};

use super::{
    Action, Keys,
    actions::Chord,
    pad::{self, PadInMenus},
};
use crate::app::state::Frame;

const SHIFT: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
const COMMAND: [KeyCode; 2] = match cfg!(target_os = "macos") {
    true => [KeyCode::SuperLeft, KeyCode::SuperRight],
    false => [KeyCode::ControlLeft, KeyCode::ControlRight],
};
/// What has a claim on the keys ahead of the screens.
#[derive(Resource, Default)]
pub(crate) struct Keyboard {
    /// Those that drive a player, while one is in play. They do nothing else.
    pub players: Vec<KeyCode>,
    /// Whether this frame's presses are for a control that is being rebound.
    pub is_rebinding: bool,
    /// Followed press by press, since Ctrl can go down and up again within one slow frame.
    held: Vec<KeyCode>,
}

#[derive(Clone, Copy)]
struct Press {
    key: Key,
    modifiers: Modifiers,
    is_repeat: bool,
}

#[derive(Clone, Default)]
struct Presses {
    all: Vec<Press>,
    /// As it was before the frame: Escape takes a field's focus, and must do nothing else.
    was_typing: bool,
    are_kept: bool,
}

fn presses<R>(ctx: &Context, with: impl FnOnce(&mut Presses) -> R) -> R {
    ctx.data_mut(|data| with(data.get_temp_mut_or_default(Id::new("presses"))))
}

impl Press {
    /// Shift may be what it takes to type the key, unless another action has the key with it.
    fn is(self, chord: Chord) -> bool {
        let Modifiers { command, shift, .. } = self.modifiers;
        let is_plain = !(command || shift && matches!(self.key, Key::ArrowLeft | Key::ArrowRight));
        match chord {
            Chord::Plain(key) => key == self.key && is_plain && !self.is_repeat,
            Chord::Repeating(key) => key == self.key && is_plain,
            Chord::Shift(key) => key == self.key && shift && !command,
            Chord::Command(key) => key == self.key && command && !shift,
            Chord::CommandShift(key) => key == self.key && command && shift,
            Chord::Gesture(_) => false,
        }
    }
}

/// By what is written on it. Digits go by place, since AZERTY has them under Shift, and so do the
/// letters of another alphabet.
fn key_of(input: &KeyboardInput) -> Option<Key> {
    let by_place = bevy_to_egui_physical_key(&input.key_code);
    let digit = by_place.filter(|key| (Key::Num0..=Key::Num9).contains(key));
    digit.or(bevy_to_egui_key(&input.logical_key)).or(by_place)
}

impl Keyboard {
    fn hear(&mut self, input: &KeyboardInput) -> Option<Press> {
        self.held.retain(|&key| key != input.key_code);
        self.held.extend(input.state.is_pressed().then_some(input.key_code));
        let [command, shift] =
            [COMMAND, SHIFT].map(|keys| keys.iter().any(|it| self.held.contains(it)));
        let is_free =
            input.state.is_pressed() && (command || !self.players.contains(&input.key_code));
        let modifiers = Modifiers { command, shift, ..default() };
        key_of(input).filter(|_| is_free).map(|key| Press {
            key,
            modifiers,
            is_repeat: input.repeat,
        })
    }
}

pub(crate) fn plugin(app: &mut App) {
    let hold = hold_command.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext);
    app.init_resource::<Keyboard>()
        .add_systems(PreUpdate, hold)
        .init_resource::<PadInMenus>()
        .add_systems(Update, (pad::work_the_menus, read).chain().in_set(Frame::Draw))
        .add_systems(EguiPrimaryContextPass, pad::draw);
    #[cfg(target_arch = "wasm32")]
    app.add_systems(PreUpdate, |mut drops: MessageWriter<FileDragAndDrop>| {
        let drop =
            |path_buf| FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf };
        drops.write_batch(crate::platform::programs::dropped_files().into_iter().map(drop));
    });
}

/// egui is told only how a frame ends, so in a slow one it would type the V of a quick Ctrl+V.
fn hold_command(keys: Res<ButtonInput<KeyCode>>, mut modifiers: ResMut<ModifierKeysState>) {
    let ModifierKeysState { ctrl, win, .. } = &mut *modifiers;
    *if cfg!(target_os = "macos") { win } else { ctrl } = with_command(&keys);
}

fn read(
    (mut inputs, mut pad): (MessageReader<KeyboardInput>, ResMut<PadInMenus>),
    mut contexts: EguiContexts,
    mut keyboard: ResMut<Keyboard>,
    mut exit: MessageWriter<AppExit>,
) {
    let mut all = Vec::from_iter(inputs.read().filter_map(|input| keyboard.hear(input)));
    let quits = Keys::from(Action::Quit).0.iter().any(|&chord| all.iter().any(|it| it.is(chord)));
    exit.write_batch((quits && !crate::platform::IS_A_BROWSER).then_some(AppExit::Success));
    all.extend(pad.keys.drain(..).map(|(key, modifiers)| Press {
        key,
        modifiers,
        is_repeat: false,
    }));
    let Ok(ctx) = contexts.ctx_mut() else { return };
    let was_typing = ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    presses(ctx, |old| {
        all.retain(|_| !old.are_kept && !keyboard.is_rebinding);
        *old = Presses { all, was_typing, are_kept: false };
    });
}

/// For a dialog, in each frame that it is open: no shortcut works behind it.
pub(crate) fn keep_the_keys(ctx: &Context) {
    presses(ctx, |presses| presses.are_kept = true);
}

/// Takes the earliest press of one of these, and gives its place. A field that is being typed in
/// keeps all but Enter and the keys that save and load, and a button with the focus keeps Enter.
fn take(ctx: &Context, chords: impl Iterator<Item = Chord> + Clone) -> Option<usize> {
    let is_in_a_field = ctx.text_edit_focused();
    let is_on_a_button = ctx.memory(|memory| memory.focused().is_some()) && !is_in_a_field;
    presses(ctx, |presses| {
        let is_free = |press: &Press| match press.key {
            Key::Enter => !is_on_a_button,
            Key::S | Key::O if press.modifiers.command => true,
            _ => !is_in_a_field && !presses.was_typing,
        };
        let (place, chord) = presses.all.iter().enumerate().find_map(|(place, press)| {
            Some((place, chords.clone().position(|chord| is_free(press) && press.is(chord))?))
        })?;
        presses.all.remove(place);
        Some(chord)
    })
}

/// Which of an action's keys went down. The press is used up, so it cannot do two things.
fn which(ctx: &Context, keys: impl Into<Keys>) -> Option<usize> {
    take(ctx, keys.into().0.iter().copied())
}

pub(crate) fn is_pressed(ctx: &Context, keys: impl Into<Keys>) -> bool {
    which(ctx, keys).is_some()
}

/// The next of these actions that was asked for, and by which of its keys.
pub(crate) fn asked(ctx: &Context, actions: &[Action]) -> Option<(Action, usize)> {
    let keys = |&action: &Action| Keys::from(action).0.iter().zip(0..).map(move |it| (action, it));
    let mut all = actions.iter().flat_map(keys);
    let (action, (_, place)) = all.nth(take(ctx, all.clone().map(|(_, (&chord, _))| chord))?)?;
    Some((action, place))
}

/// The files that have been dropped on the window.
pub(crate) fn dropped(drops: &mut MessageReader<FileDragAndDrop>) -> Vec<std::path::PathBuf> {
    let path = |drop: &FileDragAndDrop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    };
    drops.read().filter_map(path).collect()
}

/// Whether this key is down, or went down and up again within one slow frame.
pub(crate) fn is_down(input: &ButtonInput<KeyCode>, key: KeyCode) -> bool {
    input.pressed(key) || input.just_pressed(key)
}

/// Whether Ctrl is down, or was in this frame. On macOS it is Cmd.
pub(crate) fn with_command(input: &ButtonInput<KeyCode>) -> bool {
    input.any_pressed(COMMAND) || input.any_just_released(COMMAND)
}

#[cfg(test)]
mod tests {
    use bevy::input::{ButtonState, keyboard::Key::Character};

    use super::*;

    /// What these keys ask for, each with the sign that the layout puts on it.
    fn asked_by(keyboard: &mut Keyboard, keys: &[(KeyCode, &str)]) -> Option<(Action, usize)> {
        let input = |&(key_code, sign): &(KeyCode, &str), state| KeyboardInput {
            key_code,
            logical_key: Character(sign.into()),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        let [down, up] = [ButtonState::Pressed, ButtonState::Released]
            .map(|state| keys.iter().map(move |key| input(key, state)));
        let (ctx, all) =
            (Context::default(), down.chain(up).filter_map(|it| keyboard.hear(&it)).collect());
        presses(&ctx, |presses| presses.all = all);
        asked(&ctx, &[Action::Quit, Action::Undo, Action::Redo, Action::PickAngle, Action::WhatIf])
    }

    #[test]
    fn a_shortcut_follows_the_layout_and_gives_way_to_a_players_key() {
        let (mut keyboard, command, shift) =
            (Keyboard::default(), (COMMAND[0], ""), (SHIFT[0], ""));
        for (keys, action) in [
            (&[command, (KeyCode::KeyA, "q")][..], Some((Action::Quit, 0))),
            (&[command, (KeyCode::KeyQ, "a")], None),
            (&[command, (KeyCode::KeyQ, "й")], Some((Action::Quit, 0))),
            (&[command, shift, (KeyCode::KeyY, "Z")], Some((Action::Redo, 1))),
            (&[(KeyCode::Digit6, "-")], Some((Action::PickAngle, 5))),
            (&[(KeyCode::KeyZ, "w")], Some((Action::WhatIf, 0))),
        ] {
            assert_eq!(asked_by(&mut keyboard, keys), action, "{keys:?}");
        }
        keyboard.players = vec![KeyCode::KeyZ];
        assert_eq!(asked_by(&mut keyboard, &[(KeyCode::KeyZ, "w")]), None);
        assert_eq!(
            asked_by(&mut keyboard, &[command, (KeyCode::KeyZ, "z")]),
            Some((Action::Undo, 0))
        );
    }
}
