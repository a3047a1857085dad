//! What a foul clip is about, and what the Laws say of it.

use rand::RngExt;

use super::{Answer, Kind};
use crate::{
    body::Dice,
    pitch::{
        Vec2,
        geometry::{HALF_LENGTH, PENALTY_AREA_DEPTH},
    },
};

const AREA_X: f32 = HALF_LENGTH - PENALTY_AREA_DEPTH;

/// The stories that a foul clip can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FoulScript {
    OutsideTheArea,
    InsideTheArea,
    Careless,
    Reckless,
    StopsAnAttack,
    DeniesAChanceInTheArea,
    DeniesAChance,
    PullsBackInTheArea,
    FallsToAnOpponent,
    FallsToATeamMate,
}

impl FoulScript {
    /// Excessive force is missing because only a full sprint from straight behind reaches it,
    /// which looks too like a reckless trip to ask about.
    pub(super) fn leading_to(answer: Answer) -> &'static [Self] {
        match answer {
            Answer::Onside | Answer::Offside => &[],
            Answer::FreeKick => &[Self::OutsideTheArea],
            Answer::Penalty => &[Self::InsideTheArea],
            Answer::NoCard => &[Self::Careless],
            Answer::Yellow => &[Self::Reckless, Self::StopsAnAttack, Self::DeniesAChanceInTheArea],
            Answer::Red => &[Self::DeniesAChance, Self::PullsBackInTheArea],
            Answer::StopPlay => &[Self::FallsToAnOpponent],
            Answer::Advantage => &[Self::FallsToATeamMate],
        }
    }

    pub(super) fn kind(self) -> Kind {
        match self {
            Self::OutsideTheArea | Self::InsideTheArea => Kind::Place,
            Self::FallsToAnOpponent | Self::FallsToATeamMate => Kind::Advantage,
            _ => Kind::Card,
        }
    }

    pub(super) fn place(self, dice: &mut Dice) -> Vec2 {
        let (depth, half_width) = match self {
            Self::OutsideTheArea => (AREA_X - 1.5..AREA_X - 0.5, 13.0),
            Self::InsideTheArea => (AREA_X + 0.5..AREA_X + 1.5, 13.0),
            Self::DeniesAChanceInTheArea | Self::PullsBackInTheArea => {
                (AREA_X + 3.0..AREA_X + 5.0, 3.0)
            }
            Self::DeniesAChance => (AREA_X - 7.0..AREA_X - 4.0, 4.0),
            _ => (11.0..16.0, 10.0),
        };
        Vec2::new(dice.random_range(depth), dice.random_range(-half_width..half_width))
    }

    pub(super) fn law(self) -> &'static str {
        match self {
            Self::OutsideTheArea | Self::InsideTheArea => {
                "Laws 12 and 14: a direct free kick offence in the offender's own penalty area is \
                 a penalty. The place of the contact counts, not where the player lands."
            }
            Self::Careless => "Law 12: a careless foul that stops no attack needs no card.",
            Self::Reckless => "Law 12: a reckless challenge is a caution.",
            Self::StopsAnAttack => "Law 12: a foul that stops a promising attack is a caution.",
            Self::DeniesAChanceInTheArea => {
                "Law 12: denying an obvious goal-scoring opportunity is only a caution when it is \
                 an attempt to play the ball and a penalty is given."
            }
            Self::DeniesAChance => {
                "Law 12: denying an obvious goal-scoring opportunity outside the penalty area is a \
                 sending-off."
            }
            Self::PullsBackInTheArea => {
                "Law 12: denying an obvious goal-scoring opportunity by holding or pulling is a \
                 sending-off, even when a penalty is given."
            }
            Self::FallsToAnOpponent | Self::FallsToATeamMate => {
                "Law 5: the referee lets play go on when the fouled team will gain from it."
            }
        }
    }

    /// What was so. `margin_cm` is how far inside the penalty area the foul was.
    pub(super) fn finding(self, margin_cm: i32) -> String {
        let fact = match self {
            Self::OutsideTheArea => &format!("He was tripped {} cm outside the area.", -margin_cm),
            Self::InsideTheArea => &format!("He was tripped {margin_cm} cm inside the area."),
            Self::Careless => "A late foot at a jog, with the defence in place.",
            Self::Reckless => "A lunge at a sprint, from behind the shoulder.",
            Self::StopsAnAttack => "Tripped while running at one defender, a long way from goal.",
            Self::DeniesAChanceInTheArea => {
                "Tripped in a try for the ball, in the area, with only the keeper to beat."
            }
            Self::DeniesAChance => "Tripped outside the area, with only the keeper to beat.",
            Self::PullsBackInTheArea => {
                "Pulled down from behind, in the area, with only the keeper to beat."
            }
            Self::FallsToAnOpponent => "The ball ran to an opponent, with no team-mate near.",
            Self::FallsToATeamMate => "The ball ran to a team-mate, with no opponent near.",
        };
        fact.to_owned()
    }
}
