//! Offences, with the referee's judgements of them.

use serde::{Deserialize, Serialize};

use super::PlayerId;

/// A direct free kick offence, as the referee judged it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Foul {
    /// The offender.
    pub by: PlayerId,
    /// The player fouled. A handball has none.
    pub on: Option<PlayerId>,
    /// What he did.
    pub kind: FoulKind,
    /// With how much disregard.
    pub severity: Severity,
    /// What it took away.
    pub stops: Threat,
}

/// What a player did in a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FoulKind {
    /// He went for the ball and took the man.
    Trip,
    /// He held or pulled, with no attempt at the ball.
    Holding,
    /// He moved his hand to the ball.
    DeliberateHandball,
    /// The ball hit an arm that made his body unnaturally bigger.
    SpreadArm,
    /// He scored straight after the ball touched his arm by accident.
    ScoredByArm,
    /// A keeper handled outside his area.
    KeeperHandball,
    /// An imported log has the foul, and does not say what it was.
    Unstated,
    /// He moved his hand to the ball in an attempt to score.
    HandledToScore,
    /// An imported log has a handball, and does not say how it came about.
    UnstatedHandball,
    /// His boot struck the man, with the studs, or high, or in a swing at the ball.
    Kicking,
    /// He ran into him.
    Charging,
    /// He jumped into him.
    JumpingAt,
    /// He used his hands to shove him.
    Pushing,
    /// His arm or elbow hit him.
    Striking,
    /// He blocked his way with the ball out of reach, and they collided.
    Impeding,
    /// A person who is refereeing gave it, whatever had happened.
    Whistled,
}

impl FoulKind {
    /// One word, as scripts read it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Trip => "trip",
            Self::Kicking => "kick",
            Self::Charging => "charge",
            Self::JumpingAt => "jump",
            Self::Pushing => "push",
            Self::Striking => "strike",
            Self::Holding => "hold",
            Self::Impeding => "impede",
            Self::Unstated | Self::Whistled => "unstated",
            Self::DeliberateHandball
            | Self::SpreadArm
            | Self::ScoredByArm
            | Self::KeeperHandball
            | Self::HandledToScore
            | Self::UnstatedHandball => "handball",
        }
    }
}

/// The three grades of Law 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Severity {
    Careless,
    Reckless,
    ExcessiveForce,
}

/// What an attack amounted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Threat {
    Nothing,
    PromisingAttack,
    /// A goal, or an obvious chance of one.
    ObviousChance,
}

/// A breach of the Laws that is neither a foul nor offside. It prints as what was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Offence {
    #[strum(to_string = "played the ball twice at a restart")]
    DoubleTouch,
    #[strum(to_string = "handled a team-mate's kick or throw-in")]
    BackPass,
    #[strum(to_string = "handled the ball again after releasing it")]
    HandledAgain,
    #[strum(to_string = "held the ball for more than eight seconds")]
    HeldTooLong,
    #[strum(to_string = "took the throw-in with a foot on the pitch")]
    FoulThrow,
    #[strum(to_string = "delayed the restart")]
    Delay,
    #[strum(to_string = "stood too near at the restart")]
    Encroachment,
    #[strum(to_string = "stood within a metre of the wall")]
    TooNearWall,
    #[strum(to_string = "came off the goal line before the kick")]
    OffTheLine,
    #[strum(to_string = "feinted after the run-up")]
    Feint,
    #[strum(to_string = "played the ball before it was in play")]
    PlayedEarly,
    #[strum(to_string = "fouled an opponent while the ball was out of play")]
    FouledBeforeRestart,
    #[strum(to_string = "played on while due to be sent off")]
    PlayedWhileDismissed,
    #[strum(to_string = "was slow to leave when replaced")]
    SlowToLeave,
    #[strum(to_string = "kicked the penalty backward")]
    KickedBackward,
    #[strum(to_string = "took more touches than the drill allows")]
    TooManyTouches,
    #[strum(to_string = "was in the opponents' half at the kick-off")]
    WrongHalf,
    #[strum(to_string = "used a trick to get the ball to the keeper's hands")]
    Trick,
    #[strum(to_string = "threw the ball so that it did not enter the pitch")]
    ThrownOutside,
    #[strum(to_string = "played in a dangerous manner")]
    DangerousPlay,
    #[strum(to_string = "impeded an opponent without contact")]
    Impeding,
    #[strum(to_string = "went down untouched")]
    Simulation,
    #[strum(to_string = "was penalised")]
    Whistled,
}
