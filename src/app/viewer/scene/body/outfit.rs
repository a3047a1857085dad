//! What one person looks like and wears. A team's name and a number always give the same man.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use strum::VariantArray;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    app::viewer::{kit::colour, quality::Quality, shown::Fixture},
    pitch::{
        Looks, Person,
        kit::{BIB, MANNEQUIN, ink_on, officials_colour, shirt_colour},
    },
};

const SKINS: [Color; 6] = [
    Color::srgb(0.93, 0.75, 0.64),
    Color::srgb(0.87, 0.67, 0.53),
    Color::srgb(0.78, 0.58, 0.42),
    Color::srgb(0.64, 0.45, 0.31),
    Color::srgb(0.49, 0.33, 0.23),
    Color::srgb(0.37, 0.25, 0.18),
];
/// Darkest first.
const HAIRS: [Color; 6] = [
    Color::srgb(0.07, 0.06, 0.06),
    Color::srgb(0.15, 0.1, 0.08),
    Color::srgb(0.28, 0.18, 0.11),
    Color::srgb(0.42, 0.29, 0.16),
    Color::srgb(0.74, 0.6, 0.34),
    Color::srgb(0.6, 0.29, 0.12),
];
const BLACK: Color = Color::srgb(0.09, 0.09, 0.1);
const BOOTS: [Color; 5] = [
    BLACK,
    Color::srgb(0.94, 0.94, 0.94),
    Color::srgb(0.95, 0.3, 0.25),
    Color::srgb(0.95, 0.9, 0.2),
    Color::srgb(0.2, 0.75, 0.95),
];

#[derive(Clone, Copy, PartialEq, strum::VariantArray)]
pub(super) enum Haircut {
    Shaved,
    Short,
    Quiff,
    Curls,
    Long,
    Bun,
    Ponytail,
}

/// All that his meshes are made from.
#[derive(Clone, PartialEq)]
pub(in crate::app::viewer::scene) struct Outfit {
    pub(super) quality: Quality,
    /// From 0, slight, to 1, burly.
    pub(super) build: f32,
    pub(super) skin: Color,
    pub(super) hair: Color,
    pub(super) haircut: Haircut,
    pub(super) has_a_beard: bool,
    /// Zero is none.
    pub(super) number: u8,
    /// The shirt's body, or a bib over it.
    pub(super) shirt: Color,
    pub(super) sleeves: Color,
    pub(super) ink: Color,
    pub(super) trim: Color,
    pub(super) shorts: Color,
    pub(super) socks: Color,
    pub(super) boots: Color,
    /// He has long sleeves and gloves.
    pub(super) is_keeper: bool,
}

impl Outfit {
    pub(in crate::app::viewer::scene) fn of(
        person: Person,
        fixture: &Fixture,
        quality: Quality,
    ) -> Self {
        let sheets = &fixture.sheets;
        let Person::Player(player) = person else {
            let shirt = colour(officials_colour(sheets));
            let man = Self::in_black("officials", person.index() as u8, quality);
            return Self { number: 0, shirt, sleeves: shirt, boots: BLACK, ..man };
        };
        // A neutral is the same man whichever team he plays for just now.
        let twins = fixture.layout.neutrals.iter().find(|twins| twins.contains(&player));
        let player = twins.map_or(player, |twins| twins[0]);
        let (team, cloth) = (&sheets[player.side()], shirt_colour(player, sheets));
        let number = sheets.shirt(player).number;
        let man =
            Self::in_black(&team.name, number, quality).looking(team.looks.get(&number).copied());
        if fixture.layout.mannequins.contains(&player) {
            let plastic = colour(MANNEQUIN);
            let [skin, hair, shirt, sleeves, trim, shorts, socks, boots] = [plastic; 8];
            return Self {
                skin,
                hair,
                shirt,
                sleeves,
                trim,
                shorts,
                socks,
                boots,
                number: 0,
                haircut: Haircut::Shaved,
                has_a_beard: false,
                ..man
            };
        }
        let (shirt, ink) = (colour(cloth), colour(ink_on(cloth)));
        match twins {
            Some(_) => Self { shirt: colour(BIB), ink: BLACK, ..man },
            None if player.is_keeper() => Self {
                shirt,
                sleeves: shirt,
                ink,
                shorts: shirt,
                socks: shirt,
                is_keeper: true,
                ..man
            },
            None => {
                let [shorts, socks] = [team.kit.shorts, team.kit.socks].map(colour);
                Self { shirt, sleeves: shirt, ink, trim: shorts, shorts, socks, ..man }
            }
        }
    }

    /// With none he stays a man.
    fn looking(self, looks: Option<Looks>) -> Self {
        let Some(looks) = looks else { return self };
        let haircut = match (looks, self.haircut) {
            (Looks::Boy, Haircut::Bun) => Haircut::Short,
            (Looks::Boy, own) | (_, own @ (Haircut::Long | Haircut::Bun)) => own,
            _ => Haircut::Ponytail,
        };
        Self { build: 0.4 * self.build, has_a_beard: false, haircut, ..self }
    }

    fn in_black(team: &str, number: u8, quality: Quality) -> Self {
        let mut dice =
            Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(team.as_bytes(), number.into()));
        let tone = dice.random_range(0..SKINS.len());
        Self {
            quality,
            build: dice.random(),
            skin: SKINS[tone],
            hair: HAIRS[dice.random_range(0..if tone < 2 { HAIRS.len() } else { 2 })],
            haircut: Haircut::VARIANTS[dice.random_range(0..Haircut::Ponytail as usize)],
            has_a_beard: dice.random_bool(0.3),
            number,
            shirt: BLACK,
            sleeves: BLACK,
            ink: Color::WHITE,
            trim: BLACK,
            shorts: BLACK,
            socks: BLACK,
            boots: BOOTS[dice.random_range(0..BOOTS.len())],
            is_keeper: false,
        }
    }

    #[cfg(test)]
    pub(super) fn plain(number: u8) -> Self {
        Self::in_black("", number, Quality::High)
    }

    /// A girth between the slightest man's and the burliest's.
    pub(super) fn girth(&self, slight: f32, burly: f32) -> f32 {
        slight.lerp(burly, self.build)
    }
}
