//! A case's solution in words: `pass to A`, `run in behind while calling for the ball`.

use std::fmt;

use serde::Deserialize;
use strum::VariantArray;

use super::claim::{agent, letter};
use crate::{
    agent::context::Predicate,
    cbr::{Agent, Kind, Label, Labels, Perception, Term},
    files::suggestion,
    pitch::Call,
};

/// Families of plans. A search returns the best case of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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

impl Family {
    /// Whether it sends the ball to a team-mate.
    pub(crate) fn is_a_pass(self) -> bool {
        matches!(self, Self::Pass | Self::LongBall)
    }

    /// Whether it plays the ball or goes for it.
    pub(crate) fn is_on_the_ball(self) -> bool {
        self.plays_the_ball() || matches!(self, Self::GoToBall | Self::Press | Self::Tackle)
    }

    /// Whether it is a choice of what to do with the ball.
    pub(crate) fn plays_the_ball(self) -> bool {
        matches!(
            self,
            Self::Pass | Self::LongBall | Self::Shot | Self::Clearance | Self::Carry | Self::Hold
        )
    }
}

impl From<Family> for Kind {
    fn from(family: Family) -> Self {
        Self(family as u8)
    }
}

macro_rules! skills {
    ($($variant:ident $phrase:literal $family:ident;)*) => {
        /// Something that a player knows how to do. `_` in its phrase stands for an agent.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, serde::Serialize, Deserialize)]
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
    Drive "drive it to _" LongBall;
    Cross "cross to _" LongBall;
    Shoot "shoot" Shot;
    Clear "clear" Clearance;
    CarryForward "carry forward" Carry;
    RunAtGoal "run at goal" Carry;
    RunDownTheLine "run down the line" Carry;
    TakeOn "take him on" Carry;
    Shield "shield it" Hold;
    TurnAway "turn away" Hold;
    LookUp "look up" Hold;
    Receive "take the ball" GoToBall;
    KeepShape "keep shape" Shape;
    Recover "recover" Shape;
    StepUp "step up" Shape;
    DropOff "drop off" Shape;
    SecondBall "wait for the second ball" Support;
    Offer "offer a pass" Support;
    ComeShort "come short" Support;
    Overlap "overlap" Run;
    RunOn "run on" Run;
    RunInBehind "run in behind" Run;
    NearPost "attack the near post" Run;
    FarPost "attack the far post" Run;
    PenaltySpot "attack the penalty spot" Run;
    Press "press" Press;
    Contain "contain" Press;
    Tackle "tackle" Tackle;
    PullBack "pull him back" Tackle;
    Cover "cover" Cover;
    Screen "screen _" Cover;
    Mark "mark _" Mark;
    HoldLine "hold the line on _" Mark;
    RushOut "rush out" Keep;
    GuardGoal "guard the goal" Keep;
    Save "save" Keep;
    Claim "claim the ball" GoToBall;
    StandOver "stand over the ball" SetPiece;
    JoinWall "join the wall" SetPiece;
    AttackBox "go into the box" SetPiece;
    DefendBox "defend the box" SetPiece;
    TakePart "take my part" SetPiece;
    TouchForward "take it forward" GoToBall;
    TouchAcross "take it across" GoToBall;
    TouchAway "take it away from him" GoToBall;
    CarryAcross "carry it across" Carry;
    CarryBack "carry it back" Hold;
    RunTheChannel "run into the channel" Run;
    DriftInside "drift inside" Support;
    PullWide "pull wide" Support;
    FillIn "fill in for _" Shape;
    CloseIn "close in on _" Mark;
    Slide "slide in" Tackle;
    Block "block" Press;
    Charge "go shoulder to shoulder" Tackle;
    Push "push him" Tackle;
    SeeItOut "see it out" Cover;
    Obstruct "step across him" Tackle;
    Smother "dive at his feet" Keep;
    GoDown "go down" Tackle;
    FlickOn "flick it on to _" LongBall;
}

impl Skill {
    /// Whether he keeps the ball and takes it somewhere, which costs touches.
    pub(crate) fn moves_with_the_ball(self) -> bool {
        matches!(self.family(), Family::Carry | Family::Hold)
            || matches!(self, Self::TouchForward | Self::TouchAcross | Self::TouchAway)
    }

    /// Whether the player whom it names, if it names one, is a team-mate.
    pub(crate) fn names_a_partner(self) -> bool {
        self.family().is_a_pass() || self == Self::FillIn
    }
}

const CALLS: [(&str, Call); 5] = [
    ("calling for the ball", Call::ForBall),
    ("calling for support", Call::ForSupport),
    ("calling a one-two", Call::OneTwo),
    ("calling an overlap", Call::Overlap),
    ("calling as third man", Call::ThirdMan),
];

/// One step of a plan: a skill and the agent that it is about, with what his voice and his eyes do
/// in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Step {
    pub skill: Skill,
    pub agent: Option<Agent>,
    pub call: Option<Call>,
    pub watch: Option<Agent>,
}

impl Step {
    /// The skill alone. If it names a player, he is agent A.
    pub(crate) fn of(skill: Skill) -> Self {
        let agent = skill.phrase().ends_with('_').then_some(Agent(0));
        Self { skill, agent, call: None, watch: None }
    }

    /// The guard that says which team its agent is in. A weight would let a pass go to an opponent.
    pub(crate) fn guard(&self) -> Option<Perception> {
        Some(Perception {
            predicate: Predicate::Partner.into(),
            terms: [Term::Agent(self.agent?), Term::UNUSED],
            labels: Labels::only(Label(self.skill.names_a_partner().into())),
        })
    }

    pub(crate) fn agents(&self) -> impl Iterator<Item = Agent> + use<> {
        self.agent.into_iter().chain(self.watch)
    }

    fn alongside(mut self, words: &str) -> Result<Self, String> {
        let call = CALLS.iter().find(|(phrase, _)| *phrase == words);
        match (call, words.strip_prefix("watching ").and_then(agent)) {
            (Some(&(_, call)), _) if self.call.is_none() => self.call = Some(call),
            (_, Some(watched)) if self.watch.is_none() => self.watch = Some(watched),
            (None, None) => {
                let hint = suggestion(words, CALLS.iter().map(|call| call.0).chain(["watching A"]));
                return Err(format!("`{words}` is neither a call nor `watching` an agent{hint}"));
            }
            _ => {
                return Err(format!(
                    "`{words}` is one too many: a step has one call and watches one agent"
                ));
            }
        }
        Ok(self)
    }
}

impl TryFrom<String> for Step {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let text = written.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let (text, meanwhile) = text.split_once(" while ").unwrap_or((&text, ""));
        let read = |&skill: &Skill| {
            let agent = match skill.phrase().strip_suffix('_') {
                Some(start) => Some(agent(text.strip_prefix(start)?)?),
                None => (skill.phrase() == text).then_some(None)?,
            };
            Some(Self { skill, agent, call: None, watch: None })
        };
        let step = Skill::VARIANTS.iter().find_map(read).ok_or_else(|| {
            let hint = suggestion(text, Skill::VARIANTS.iter().map(|skill| skill.phrase()));
            format!("unknown step `{written}`{}", hint.replace('_', "A"))
        })?;
        meanwhile.split_terminator(" and ").try_fold(step, Self::alongside)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.skill.phrase().trim_end_matches('_'))?;
        if let Some(agent) = self.agent {
            write!(f, "{}", letter(agent))?;
        }
        let mut link = " while ";
        if let Some((words, _)) = CALLS.iter().find(|(_, call)| Some(*call) == self.call) {
            write!(f, "{}{words}", std::mem::replace(&mut link, " and "))?;
        }
        self.watch.map_or(Ok(()), |agent| write!(f, "{link}watching {}", letter(agent)))
    }
}
