//! A gamepad on any screen. The cross moves the focus, the left stick a pointer and the right one
//! scrolls; A presses, B goes back, and a field brings up letters to choose from.

use bevy::prelude::{
    Gamepad, GamepadButton as Button, Query, Real, Res, ResMut, Resource, Result, Time,
};
use bevy_egui::{
    EguiContexts, EguiInput,
    egui::{self, Align2, Color32, Event, Key, Modifiers, Pos2, Rect, vec2},
};

use super::Keyboard;

const KEYS: [(Button, Key, Modifiers); 4] = [
    (Button::DPadDown, Key::Tab, Modifiers::NONE),
    (Button::DPadUp, Key::Tab, Modifiers::SHIFT),
    (Button::DPadLeft, Key::ArrowLeft, Modifiers::NONE),
    (Button::DPadRight, Key::ArrowRight, Modifiers::NONE),
];
const POINTS_A_SECOND: f32 = 800.0;
const AT_REST: f32 = 0.2;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .:-/,'_=()éö";
const ROW: usize = 13;
const CELL: f32 = 30.0;

#[derive(Resource, Default)]
pub(super) struct PadInMenus {
    /// Those that its buttons have stood for in this frame.
    pub keys: Vec<(Key, Modifiers)>,
    /// Where the pointer is, if the stick was used since the cross.
    pointer: Option<Pos2>,
    has_clicked: bool,
    /// The place among the letters, while they are up.
    letter: Option<usize>,
}

fn tapped(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

impl PadInMenus {
    fn spell(&mut self, place: usize, pad: &Gamepad) -> Vec<Event> {
        let (is, count) = (|button| usize::from(pad.just_pressed(button)), LETTERS.chars().count());
        let onward = is(Button::DPadRight) + ROW * is(Button::DPadDown);
        let place =
            (place + 2 * count + onward - is(Button::DPadLeft) - ROW * is(Button::DPadUp)) % count;
        self.letter = (is(Button::East) + is(Button::Start) == 0).then_some(place);
        let letter = LETTERS.chars().nth(place).filter(|_| is(Button::South) == 1);
        let keys = [
            (Button::West, Key::Backspace),
            (Button::East, Key::Escape),
            (Button::Start, Key::Enter),
        ];
        let keys = keys
            .into_iter()
            .filter(|it| is(it.0) == 1)
            .flat_map(|it| tapped(it.1, Modifiers::NONE));
        letter.map(|it| Event::Text(it.into())).into_iter().chain(keys).collect()
    }

    fn point(&mut self, pad: &Gamepad, room: Rect, seconds: f32) -> Vec<Event> {
        let [left, right] = [pad.left_stick(), pad.right_stick()].map(|it| {
            vec2(it.x, -it.y)
                * it.length()
                * POINTS_A_SECOND
                * seconds
                * f32::from(it.length() > AT_REST)
        });
        let mut events = Vec::new();
        if left != egui::Vec2::ZERO {
            let at = room.clamp(self.pointer.unwrap_or(room.center()) + left);
            events.push(Event::PointerMoved(*self.pointer.insert(at)));
        }
        if right != egui::Vec2::ZERO {
            let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
            events.push(Event::MouseWheel {
                unit,
                delta: -right,
                phase,
                modifiers: Modifiers::NONE,
            });
        }
        for (button, which) in [
            (Button::South, egui::PointerButton::Primary),
            (Button::West, egui::PointerButton::Secondary),
        ] {
            let changes = [(pad.just_pressed(button), true), (pad.just_released(button), false)];
            for (pos, (_, pressed)) in
                self.pointer.into_iter().cycle().zip(changes).filter(|it| it.1.0)
            {
                events.push(Event::PointerButton {
                    pos,
                    button: which,
                    pressed,
                    modifiers: Modifiers::NONE,
                });
                self.has_clicked = true;
            }
        }
        events
    }

    /// What one pad asks of egui in this frame.
    fn events(
        &mut self,
        pad: &Gamepad,
        (room, is_in_a_field): (Rect, bool),
        seconds: f32,
    ) -> Vec<Event> {
        let opens = std::mem::take(&mut self.has_clicked)
            || self.pointer.is_none() && pad.just_pressed(Button::South);
        match self.letter.filter(|_| is_in_a_field) {
            Some(place) => return self.spell(place, pad),
            None if is_in_a_field && opens => {
                self.letter = Some(0);
                return Vec::new();
            }
            None => self.letter = None,
        }
        self.pointer.take_if(|_| KEYS.iter().any(|it| pad.just_pressed(it.0)));
        let enter = self.pointer.is_none().then_some((Button::South, Key::Enter, Modifiers::NONE));
        let back = [Button::East, Button::Start].map(|it| (it, Key::Escape, Modifiers::NONE));
        let pressed = KEYS.into_iter().chain(enter).chain(back).filter(|it| pad.just_pressed(it.0));
        let keys = Vec::from_iter(pressed.map(|(_, key, modifiers)| (key, modifiers)));
        self.keys.extend(&keys);
        keys.into_iter()
            .flat_map(|it| tapped(it.0, it.1))
            .chain(self.point(pad, room, seconds))
            .collect()
    }
}

pub(super) fn work_the_menus(
    (time, pads, keyboard): (Res<Time<Real>>, Query<&Gamepad>, Res<Keyboard>),
    (mut contexts, mut for_egui): (EguiContexts, Query<&mut EguiInput>),
    mut menus: ResMut<PadInMenus>,
) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    for pad in pads.iter().filter(|_| !keyboard.is_rebinding) {
        if keyboard.players.is_empty() {
            let screen = (ctx.viewport_rect(), ctx.text_edit_focused());
            let events = menus.events(pad, screen, time.delta_secs().min(0.1));
            for_egui.iter_mut().for_each(|mut it| it.0.events.extend(events.clone()));
        } else {
            // In play only Start is not the player's.
            menus.pointer = None;
            menus
                .keys
                .extend(pad.just_pressed(Button::Start).then_some((Key::Escape, Modifiers::NONE)));
        }
    }
}

pub(super) fn draw(mut contexts: EguiContexts, menus: Res<PadInMenus>) -> Result {
    let ctx = contexts.ctx_mut()?;
    let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "pad".into()));
    if let Some(chosen) = menus.letter {
        let size = vec2(ROW as f32, LETTERS.chars().count().div_ceil(ROW) as f32 + 1.0) * CELL;
        let board =
            Align2::RIGHT_BOTTOM.align_size_within_rect(size, ctx.viewport_rect().shrink(16.0));
        let write = |at, text: String| {
            painter.text(
                at,
                Align2::CENTER_CENTER,
                text,
                egui::FontId::proportional(16.0),
                Color32::WHITE,
            )
        };
        painter.rect_filled(board.expand(6.0), 6, Color32::from_gray(40));
        for (place, letter) in LETTERS.chars().enumerate() {
            let at =
                board.min + vec2((place % ROW) as f32 + 0.5, (place / ROW) as f32 + 0.5) * CELL;
            (place == chosen).then(|| {
                painter.circle_filled(at, 0.5 * CELL, ctx.global_style().visuals.selection.bg_fill)
            });
            write(at, letter.into());
        }
        write(
            board.center_bottom() - vec2(0.0, 0.5 * CELL),
            "A types, X rubs out, B is done".into(),
        );
    } else if let Some(at) = menus.pointer {
        painter.circle(at, 6.0, Color32::WHITE, (2.0, Color32::BLACK));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use bevy::prelude::GamepadAxis;

    use super::*;

    /// A button above a field, worked by a pad alone.
    #[derive(Default)]
    struct Form {
        ctx: egui::Context,
        menus: PadInMenus,
        pad: Gamepad,
        clicks: u8,
        text: String,
    }

    impl Form {
        fn frame(&mut self) {
            let room = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 400.0));
            let events = self.menus.events(&self.pad, (room, self.ctx.text_edit_focused()), 0.1);
            _ = self.ctx.run_ui(
                egui::RawInput { events, screen_rect: Some(room), ..Default::default() },
                |ui| {
                    self.clicks +=
                        u8::from(ui.add_sized([100.0, 60.0], egui::Button::new("Go")).clicked());
                    ui.text_edit_singleline(&mut self.text);
                },
            );
            self.pad.digital_mut().clear();
        }

        fn press(&mut self, buttons: &[Button]) {
            for &button in buttons {
                self.pad.digital_mut().press(button);
                self.frame();
                self.pad.digital_mut().release(button);
                (0..2).for_each(|_| self.frame());
            }
        }
    }

    #[test]
    fn a_pad_alone_presses_a_button_types_a_name_and_points() {
        use Button::{DPadDown as Down, DPadRight as Right, East as B, South as A, West as X};
        let mut form = Form::default();
        form.frame();
        form.press(&[Down, A, Down, A, Right, A, A, X, Down, A, B]);
        assert_eq!((form.clicks, &*form.text, form.menus.letter), (1, "bo", None));
        for (tilt, frames) in [(1.0, 4), (-0.3, 4), (0.0, 1)] {
            form.pad.analog_mut().set(GamepadAxis::LeftStickX, -tilt);
            form.pad.analog_mut().set(GamepadAxis::LeftStickY, tilt);
            (0..frames).for_each(|_| form.frame());
        }
        form.press(&[A]);
        assert_eq!(form.clicks, 2);
    }
}
