//! The room's keys.

use bevy_egui::egui::{self, Key, Ui};
use strum::VariantArray;

use super::{Screen, Tab, bookmarks};
use crate::app::{
    replay::{Angle, Stock, deck::Motion, room::Command},
    shown::{Official, Person},
    ui::AVATAR,
};

const LIST: [(&str, &str); 21] = [
    ("Space", "Play or pause"),
    ("J, L", "Reverse, forward"),
    ("- =", "Slower, faster"),
    ("Left, Right", "One frame; with Shift, 5 s"),
    ("Up, Down", "Previous, next touch"),
    ("P, N", "Previous, next incident"),
    ("Enter", "Play the incident again"),
    ("Home, End", "The start, the end"),
    ("O", "Offside planes"),
    ("V", "Two views"),
    ("1 to 6, 0", "Cameras; 0 is automatic"),
    ("7, 8, 9", "The officials' eyes"),
    ("B", "Bookmark this frame"),
    ("W, D", "What if, make a drill"),
    ("M", "Mood and trust"),
    ("Click", "Explain a player"),
    ("Drag", "Swing a free camera"),
    ("Right drag", "Slide it"),
    ("Wheel", "Zoom"),
    ("H", "This list"),
    ("Esc", "Leave the room"),
];

const CAMERA_KEYS: [Key; 9] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]
};

pub(super) fn list(ui: &mut Ui) {
    egui::Grid::new("keys").spacing([14.0, 0.0]).show(ui, |ui| {
        for (keys, effect) in LIST {
            ui.add(egui::Label::new(egui::RichText::new(keys).color(AVATAR)).extend());
            ui.add(egui::Label::new(effect).extend());
            ui.end_row();
        }
    });
}

/// The cameras that have a key, in the keys' order.
pub(super) fn cameras() -> impl Iterator<Item = Angle> {
    let officials = Official::VARIANTS.iter().map(|&it| Angle::Eyes(Person::Official(it)));
    Stock::VARIANTS.iter().copied().map(Angle::Stock).chain(officials)
}

/// Reads each press, since several of one key can fall in a slow frame.
pub(super) fn read(ctx: &egui::Context, screen: &mut Screen) {
    for event in ctx.input(|input| input.events.clone()) {
        if let egui::Event::Key { key, physical_key, pressed: true, modifiers, .. } = event
            && !modifiers.ctrl
        {
            press(physical_key.unwrap_or(key), modifiers.shift, screen);
        }
    }
}

fn press(key: Key, with_shift: bool, screen: &mut Screen) {
    if let Some(command) = command(key, with_shift, screen) {
        return screen.room.obey(command);
    }
    match key {
        Key::Escape => screen.is_closing = true,
        Key::W => screen.ask_what_if(),
        Key::D => screen.wants_a_drill = true,
        Key::V => screen.panes.split ^= true,
        Key::B => bookmarks::add(screen, screen.room.now().tick()),
        Key::M => screen.desk.tab = Tab::Mood,
        Key::H | Key::F1 => screen.desk.tab = Tab::Keys,
        Key::Num0 => screen.panes.all[0].choose(None),
        _ => {
            if let Some((angle, _)) = cameras().zip(CAMERA_KEYS).find(|&(_, its)| its == key) {
                screen.panes.all[0].choose(Some(angle));
            }
        }
    }
}

fn command(key: Key, with_shift: bool, screen: &Screen) -> Option<Command> {
    Some(match key {
        Key::Space | Key::K => Command::PlayOrPause,
        Key::J => Command::Toggle(Motion::Reversing),
        Key::L => Command::Toggle(Motion::Playing),
        Key::Minus => Command::Slower,
        Key::Equals | Key::Plus => Command::Faster,
        Key::ArrowLeft if with_shift => Command::Skip { seconds: -5.0 },
        Key::ArrowRight if with_shift => Command::Skip { seconds: 5.0 },
        Key::ArrowLeft | Key::ArrowRight => Command::Frame { forward: key == Key::ArrowRight },
        Key::ArrowUp | Key::ArrowDown => Command::Touch { forward: key == Key::ArrowDown },
        Key::P | Key::N => Command::Incident { forward: key == Key::N },
        Key::Enter => Command::Again,
        Key::Home => Command::Scrub(Default::default()),
        Key::End => Command::Scrub(screen.room.footage.reel.end().into()),
        Key::O => Command::TogglePlanes,
        _ => return None,
    })
}
