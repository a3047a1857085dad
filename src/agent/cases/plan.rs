//! A case's solution in words: `pass to A`, `run in behind while calling for the ball`.

use std::fmt;

use serde::Deserialize;
use strum::VariantArray;

use super::claim::{agent, letter};
use crate::{
    cbr::{Agent, Kind},
    files::suggestion,
    pitch::Call,
};

/// Families of plans. A search returns the best case of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Pass,
    LongBall,
    Shot,
    Clearance,
    Carry,
    Hold,
    GoToBall,
    Shape,
    Support,
    Run,
    Press,
    Tackle,
    Cover,
    Mark,
    Keep,
    SetPiece,
}

impl From<Family> for Kind {
    fn from(family: Family) -> Self {
        Self(family as u8)
    }
}

macro_rules! skills {
    ($($variant:ident $phrase:literal $family:ident;)*) => {
        /// Something that a player knows how to do. `_` in its phrase stands for an agent.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
        pub(crate) enum Skill {
            $($variant,)*
        }

        impl Skill {
            pub(crate) fn phrase(self) -> &'static str {
                match self {
                    $(Self::$variant => $phrase,)*
                }
            }

            pub(crate) fn family(self) -> Family {
                match self {
                    $(Self::$variant => Family::$family,)*
                }
            }
        }
    };
}

skills! {
    Pass "pass to _" Pass;
    PassThrough "pass ahead of _" Pass;
    Loft "loft to _" LongBall;
    LoftThrough "loft ahead of _" LongBall;
    Cross "cross to _" LongBall;
    Shoot "shoot" Shot;
    Clear "clear" Clearance;
    CarryForward "carry forward" Carry;
    RunAtGoal "run at goal" Carry;
    RunDownTheLine "run down the line" Carry;
    TurnAway "turn away" Hold;
    LookUp "look up" Hold;
    Receive "take the ball" GoToBall;
    KeepShape "keep shape" Shape;
    Recover "recover" Shape;
    Offer "offer a pass" Support;
    Overlap "overlap" Run;
    RunInBehind "run in behind" Run;
    NearPost "attack the near post" Run;
    FarPost "attack the far post" Run;
    PenaltySpot "attack the penalty spot" Run;
    Press "press" Press;
    Contain "contain" Press;
    Tackle "tackle" Tackle;
    Cover "cover" Cover;
    Screen "screen _" Cover;
    Mark "mark _" Mark;
    GuardGoal "guard the goal" Keep;
    Save "save" Keep;
    Claim "claim the ball" GoToBall;
    StandOver "stand over the ball" SetPiece;
    JoinWall "join the wall" SetPiece;
    AttackBox "go into the box" SetPiece;
    DefendBox "defend the box" SetPiece;
}

const CALLS: [(&str, Call); 2] = [
    (" while calling for the ball", Call::ForBall),
    (" while calling for support", Call::ForSupport),
];

/// One step of a plan: a skill, the agent that it is about, and a shout alongside it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Step {
    pub skill: Skill,
    pub agent: Option<Agent>,
    pub call: Option<Call>,
}

impl TryFrom<String> for Step {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let text = written.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let shout =
            CALLS.iter().find_map(|&(words, call)| Some((text.strip_suffix(words)?, Some(call))));
        let (text, call) = shout.unwrap_or((&text, None));
        let read = |&skill: &Skill| match skill.phrase().strip_suffix('_') {
            Some(start) => {
                Some(Self { skill, agent: Some(agent(text.strip_prefix(start)?)?), call })
            }
            None => (skill.phrase() == text).then_some(Self { skill, agent: None, call }),
        };
        Skill::VARIANTS.iter().find_map(read).ok_or_else(|| {
            let hint = suggestion(text, Skill::VARIANTS.iter().map(|skill| skill.phrase()));
            format!("unknown step `{written}`{}", hint.replace('_', "A"))
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.skill.phrase().trim_end_matches('_'))?;
        if let Some(agent) = self.agent {
            write!(f, "{}", letter(agent))?;
        }
        CALLS
            .iter()
            .filter(|(_, call)| Some(*call) == self.call)
            .try_for_each(|(words, _)| f.write_str(words))
    }
}
