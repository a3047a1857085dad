//! Contact between two players, as it was measured. Whether it is a foul is the referee's opinion.

use serde::{Deserialize, Serialize};

use super::{Part, PlayerId, Vec3};

/// One of the capsules that a body is made of. It prints as `left_shin` does.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Segment {
    LeftBoot,
    LeftShin,
    LeftThigh,
    RightBoot,
    RightShin,
    RightThigh,
    Hips,
    Trunk,
    Shoulders,
    Head,
    LeftUpperArm,
    LeftForearm,
    LeftHand,
    RightUpperArm,
    RightForearm,
    RightHand,
}

impl Segment {
    pub(crate) const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
    pub(crate) const LEGS: &[Self] = Self::between(Self::LeftBoot, Self::RightThigh);
    pub(crate) const TORSO: &[Self] = Self::between(Self::Hips, Self::Shoulders);
    pub(crate) const TORSO_AND_HEAD: &[Self] = Self::between(Self::Hips, Self::Head);
    pub(crate) const BELOW_THE_NECK: &[Self] = Self::between(Self::LeftBoot, Self::Shoulders);
    pub(crate) const ARMS: &[Self] = Self::between(Self::LeftUpperArm, Self::RightHand);
    pub(crate) const HANDS: &[Self] = &[Self::LeftHand, Self::RightHand];
    /// The left and the right.
    pub(crate) const LEG: [&[Self]; 2] = [Self::LEGS.split_at(3).0, Self::LEGS.split_at(3).1];
    pub(crate) const ARM: [&[Self]; 2] = [Self::ARMS.split_at(3).0, Self::ARMS.split_at(3).1];

    const fn between(first: Self, last: Self) -> &'static [Self] {
        Self::ALL.split_at(last as usize + 1).0.split_at(first as usize).1
    }

    pub(crate) fn is_of_a_leg(self) -> bool {
        Self::LEGS.contains(&self)
    }

    pub(crate) fn is_of_an_arm(self) -> bool {
        Self::ARMS.contains(&self)
    }

    /// What a touch with it counts as, unless he meant to use his hands.
    pub(crate) fn part(self) -> Part {
        match self {
            Self::LeftBoot | Self::LeftShin | Self::RightBoot | Self::RightShin => Part::Foot,
            Self::Head => Part::Head,
            _ => Part::Body,
        }
    }
}

/// One player's body meeting an opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Challenge {
    /// Who made it.
    pub by: PlayerId,
    /// Who took it.
    pub on: PlayerId,
    /// What `by` was doing.
    pub manner: Manner,
    /// His part.
    pub with: Segment,
    /// The other's.
    pub met: Segment,
    /// Where they touched.
    pub at: Vec3,
    /// How fast he was running, in m/s.
    pub speed: f32,
    /// From 0, face to face, to 1, straight from behind.
    pub from_behind: f32,
    /// Whether he led with the sole of his boot.
    pub has_studs_up: bool,
    /// Whether he met him with a leg that was locked at the knee.
    pub has_straight_leg: bool,
    /// Whether he got to the ball before the man.
    pub played_ball_first: bool,
    /// How far the ball was from the nearer of them.
    pub ball_m: f32,
    /// What it did to `on`.
    pub effect: Effect,
}

/// What a player was doing when he met an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Manner {
    #[strum(to_string = "a standing tackle")]
    Tackle,
    #[strum(to_string = "a sliding tackle")]
    Slide,
    #[strum(to_string = "a late swing at the ball")]
    Swing,
    #[strum(to_string = "a keeper's dive")]
    Dive,
    #[strum(to_string = "a shoulder charge")]
    Charge,
    #[strum(to_string = "a collision")]
    Run,
    #[strum(to_string = "a jump for the ball")]
    Jump,
    #[strum(to_string = "shielding")]
    Shield,
    #[strum(to_string = "a push")]
    Push,
    #[strum(to_string = "a hand on the shirt")]
    Hold,
}

/// What a blow does to a player's balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Effect {
    StaysUp,
    Stumbles,
    Falls,
}
