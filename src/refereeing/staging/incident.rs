//! An incident as an instructor stages it. Home attacks the goal on the right, and away defends.

use std::ops::RangeInclusive;

use bevy::math::FloatExt;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{ArmPosition, ClipCast, ClipMaker, Deed, Duel, Finish, SHOT_M, Take, passing};
use crate::{
    body::Dice,
    files::{FileError, Source, Version, Within, is_default},
    pitch::{Field, Lunge, Segment, Side, TEAM_SIZE, Vec2, geometry::GOAL},
    refereeing::{Excerpt, Ruling},
    scenario::fields,
};

/// The run-up that is shown. It differs by a whole stride, so that either leg can be on the ground.
const KEY_S: std::ops::Range<f32> = 2.3..3.0;
/// The lead-ins that are tried, and the finishes for each.
const LEAD_INS: usize = 40;
const FINISHES: usize = 6;
const DRIBBLING_MPS: f32 = 4.4;
/// A challenger's speed with the dial at each end, and where on it his studs come up.
const SPEEDS_MPS: [f32; 2] = [3.6, 8.2];
const STUDS: RangeInclusive<f32> = 0.62..=0.9;
/// Besides the attacker, the defender and the keepers.
pub(crate) const MOST_A_SIDE: usize = TEAM_SIZE - 2;
const LONGEST_NAME: usize = 80;

/// What the defender does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
pub(crate) enum Action {
    #[default]
    #[strum(to_string = "Standing tackle")]
    Tackle,
    #[strum(to_string = "Sliding tackle")]
    Slide,
    #[strum(to_string = "Shoulder charge")]
    Charge,
    Push,
    Holding,
    #[strum(to_string = "Ball meets arm")]
    Handball,
    #[strum(to_string = "Keeper's dive")]
    Keeper,
}

/// What his boot, or a keeper's hands, meet first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
pub(crate) enum Target {
    #[strum(to_string = "The ball")]
    Ball,
    #[default]
    Ankle,
    Shin,
    Knee,
    #[strum(to_string = "Nothing: he dives")]
    Nothing,
}

/// Somebody else who is there, at the moment of the contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Onlooker {
    pub side: Side,
    pub at: Vec2,
}

/// How well the goal is defended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Defence {
    #[strum(to_string = "In place")]
    InPlace,
    #[strum(to_string = "One to beat")]
    OneToBeat,
    #[strum(to_string = "Only the keeper")]
    OnlyTheKeeper,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Staging {
    #[serde(default)]
    version: Version<1>,
    #[serde(rename = "incident")]
    pub name: String,
    pub action: Action,
    #[serde(default)]
    pub contact: Target,
    #[serde(default)]
    pub force: Within<0, 1000>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arm: ArmPosition,
    /// Where they meet, and the ways from there to where the attacker is going and to where the
    /// defender comes from.
    pub place: Vec2,
    pub heading: Vec2,
    pub comes_from: Vec2,
    #[serde(default)]
    pub others: Vec<Onlooker>,
}

/// An incident as the simulation played it.
#[derive(Clone)]
pub(crate) struct Staged {
    pub excerpt: Excerpt,
    pub ruling: Ruling,
    /// Whether a stricter or a more lenient referee would rule otherwise.
    pub is_borderline: bool,
}

impl Action {
    pub(crate) fn targets(self) -> &'static [Target] {
        match self {
            Self::Tackle | Self::Slide => Target::VARIANTS,
            Self::Keeper => &[Target::Ball, Target::Shin],
            _ => &[],
        }
    }

    pub(crate) fn has_force(self) -> bool {
        matches!(self, Self::Tackle | Self::Slide | Self::Charge)
    }
}

impl Staging {
    pub(crate) fn blank() -> Self {
        let mut staging = Self {
            version: Version,
            name: "New incident".to_owned(),
            action: Action::Tackle,
            contact: Target::Ankle,
            force: Within(0.2),
            arm: ArmPosition::default(),
            place: Vec2::new(16.0, 6.0),
            heading: Vec2::new(7.0, 0.0),
            comes_from: Vec2::new(-3.0, -6.0),
            others: Vec::new(),
        };
        staging.defend(Defence::InPlace);
        staging
    }

    /// Sets out the other defenders afresh.
    pub(crate) fn defend(&mut self, defence: Defence) {
        let behind =
            [(-7.0, 9.0), (-9.0, -12.0), (-13.0, 3.0)].map(|it| self.place + Vec2::from(it));
        let ahead = |(share, aside): (f32, f32)| self.place.lerp(GOAL, share) + Vec2::Y * aside;
        let places = match defence {
            Defence::InPlace => {
                [(0.5, -13.0), (0.5, -4.0), (0.5, 4.0), (0.5, 13.0), (0.25, -6.0), (0.25, 7.0)]
                    .map(ahead)
                    .to_vec()
            }
            Defence::OneToBeat => [&behind[..], &[ahead((0.4, 0.5))]].concat(),
            Defence::OnlyTheKeeper => behind.to_vec(),
        };
        self.others.retain(|it| it.side == Side::Home);
        let defender = |at| Onlooker {
            side: Side::Away,
            at: (Field::FULL.within_lines(at, 1.0) * 2.0).round() / 2.0,
        };
        self.others.extend(places.into_iter().map(defender));
    }

    /// Whether the two differ in nothing but their names.
    pub(crate) fn is_played_as(&self, other: &Self) -> bool {
        Self { name: other.name.clone(), ..self.clone() } == *other
    }

    pub(crate) fn is_one(source: &Source) -> bool {
        fields(&source.text).take(2).any(|field| field == "incident")
    }

    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let staging: Self = source.parse()?;
        staging.fault().map_or(Ok(staging), |(words, cause)| Err(source.error_at(words, cause)))
    }

    /// The words in the file that it is about, and its cause.
    pub(crate) fn fault(&self) -> Option<(&'static str, String)> {
        let is_off = |at: Vec2| !at.is_finite() || Field::FULL.within_lines(at, -1.5) != at;
        let count = |side| self.others.iter().filter(|it| it.side == side).count();
        Some(match () {
            _ if self.name.chars().count() > LONGEST_NAME => {
                ("incident:", format!("a name has {LONGEST_NAME} characters at most"))
            }
            _ if is_off(self.place) => ("place:", "the place is not on the pitch".to_owned()),
            _ if !(self.heading + self.comes_from).is_finite() => {
                ("heading:", "a direction is two numbers".to_owned())
            }
            _ if self.others.iter().any(|it| is_off(it.at)) => {
                ("others:", "one of the others is not on the pitch".to_owned())
            }
            _ if count(Side::Home).max(count(Side::Away)) > MOST_A_SIDE => {
                ("others:", format!("a team has {MOST_A_SIDE} others at most"))
            }
            _ => return None,
        })
    }

    fn deed(&self) -> Deed {
        let (slides, force) = (self.action == Action::Slide, self.force.0);
        let studs = f32::inverse_lerp(*STUDS.start(), *STUDS.end(), force).clamp(0.0, 1.0);
        let lunge = |height| Deed::Lunge(Lunge { height, studs, slides, short_m: 0.0 });
        match (self.action, self.contact) {
            (Action::Charge, _) => Deed::Charge,
            (Action::Push, _) => Deed::Push,
            (Action::Holding, _) => Deed::Hold,
            (Action::Handball, _) => Deed::Arm(self.arm),
            (Action::Keeper, Target::Ball) => Deed::Smother,
            (Action::Keeper, _) => Deed::Upend,
            (_, Target::Ball) => Deed::WinsTheBall { slides },
            (_, Target::Nothing) => Deed::Dive,
            (_, Target::Ankle) => lunge(0.0),
            (_, Target::Shin) => lunge(0.5),
            (_, Target::Knee) => lunge(1.0),
        }
    }

    /// Each try has the defender a little nearer or further. The `slack` lets him come a little
    /// from the side, too.
    fn lead_in(&self, slack: f32, dice: &mut Dice) -> Duel {
        let (scene, deed) = (ClipCast::new(dice.random_range(KEY_S)), self.deed());
        let heading = self.heading.normalize_or(Vec2::X);
        let from = self.comes_from.normalize_or(-heading.perp());
        let way = Vec2::from_angle(slack * dice.random_range(-0.7..0.7)).rotate(-from);
        let (dribble, beside) =
            (heading * DRIBBLING_MPS, heading.perp() * heading.perp_dot(from).signum());
        let speed = SPEEDS_MPS[0].lerp(SPEEDS_MPS[1], self.force.0);
        let mut between = |least: f32, most: f32| least.lerp(most, dice.random());
        let (part, offset, approach) = match deed {
            Deed::Arm(_) => {
                return self.with_others(Duel::at_a_shot(
                    scene,
                    self.place + heading * SHOT_M,
                    heading,
                ));
            }
            Deed::Smother | Deed::Upend => {
                (0, heading * between(0.5, 1.4) + beside * between(0.5, 1.2), -heading * 2.5)
            }
            // Hands need the two to run together.
            Deed::Hold | Deed::Push => {
                let offset =
                    (from - heading * (0.3 + slack)).normalize_or(beside) * between(0.6, 0.85);
                (5, offset, dribble - offset * between(0.3, 1.0))
            }
            Deed::Charge => {
                let closing = -beside * 0.4_f32.lerp(5.5, self.force.0);
                (5, beside * between(0.3, 0.7) + heading * between(-0.2, 0.3), dribble + closing)
            }
            Deed::WinsTheBall { .. } => {
                (5, heading * between(0.4, 1.3) - way * between(0.5, 1.2), way * speed)
            }
            Deed::Dive => (5, heading * between(-0.3, 0.4) - way * between(1.2, 1.65), way * speed),
            _ => (5, heading * between(-0.3, 0.4) - way * between(0.7, 1.35), way * speed),
        };
        self.with_others(Duel::new(scene, (self.place, dribble), (part, offset, approach)))
    }

    fn with_others(&self, mut duel: Duel) -> Duel {
        for (side, taken) in [(Side::Home, 9), (Side::Away, 5)] {
            let parts = (1..TEAM_SIZE).filter(|&part| part != taken);
            for (part, it) in parts.zip(self.others.iter().filter(|it| it.side == side)) {
                duel.scene.add((side, part), passing(it.at, duel.scene.key_s, Vec2::X * 1.8));
            }
        }
        duel
    }

    /// Whether the boot went where it was told to.
    fn is_on_target(&self, take: &Take) -> bool {
        let (Deed::Lunge(_), Some(it)) = (self.deed(), take.contact) else { return true };
        let is_thigh = matches!(it.met, Segment::LeftThigh | Segment::RightThigh);
        it.met.is_of_a_leg()
            && match self.contact {
                Target::Ankle => it.at.z < 0.28 && !is_thigh,
                Target::Shin => (0.18..0.45).contains(&it.at.z) && !is_thigh,
                _ => it.at.z > 0.45,
            }
    }

    /// The same design always plays the same. The error says what to try.
    pub(crate) fn play(&self, studio: &ClipMaker) -> Result<Staged, String> {
        self.fault().map_or(Ok(()), |(_, cause)| Err(cause))?;
        let (mut dice, mut finish) = (Dice::seed_from_u64(1), Finish::from(self.deed()));
        finish.changes_mps[0] = [0.0; 2];
        let take = (0..LEAD_INS).find_map(|count| {
            let duel = self.lead_in(count as f32 / LEAD_INS as f32, &mut dice);
            duel.play(studio, (finish, FINISHES), &mut dice, |it| self.is_on_target(it))
        });
        let take = take.ok_or(
            "the two do not meet like that. Bring the defender in from another side, or move \
             whoever is in their way, or move them away from the lines",
        )?;
        Ok(Staged {
            excerpt: studio.excerpt(&take.run, take.key),
            ruling: take.due.into(),
            is_borderline: !take.is_clear(studio),
        })
    }
}
