//! One instruction of a player's script.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Who;
use crate::{
    agent::{Task, cases::Skill},
    pitch::{PlayerId, Vec2},
};

/// He waits for the ball before a step that needs it. A lone number is seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    /// To a place, at so many metres a second, with the ball if he has it.
    Run(Vec2, f32),
    Wait(f32),
    Pass(Who),
    Loft(Who),
    Cross(Who),
    PassInto(Vec2),
    LoftInto(Vec2),
    InSwinger(Vec2),
    OutSwinger(Vec2),
    Shoot,
    Clear,
    Press(f32),
    /// Stand off, and give ground.
    Delay(f32),
    Tackle(f32),
    Cover(f32),
    Mark(Who, f32),
    /// Stand in the way of a pass to him.
    Screen(Who, f32),
}

/// The parts of a step that can be changed.
#[derive(Default)]
pub(crate) struct Parts<'a> {
    pub place: Option<&'a mut Vec2>,
    pub who: Option<&'a mut Who>,
    pub seconds: Option<&'a mut f32>,
    pub pace_mps: Option<&'a mut f32>,
}

impl Step {
    pub(crate) fn parts(&mut self) -> Parts<'_> {
        let none = Parts::default();
        match self {
            Self::Run(to, pace) => Parts { place: Some(to), pace_mps: Some(pace), ..none },
            Self::Pass(who) | Self::Loft(who) | Self::Cross(who) => {
                Parts { who: Some(who), ..none }
            }
            Self::PassInto(to)
            | Self::LoftInto(to)
            | Self::InSwinger(to)
            | Self::OutSwinger(to) => Parts { place: Some(to), ..none },
            Self::Shoot | Self::Clear => none,
            Self::Wait(seconds)
            | Self::Press(seconds)
            | Self::Delay(seconds)
            | Self::Tackle(seconds)
            | Self::Cover(seconds) => Parts { seconds: Some(seconds), ..none },
            Self::Mark(who, seconds) | Self::Screen(who, seconds) => {
                Parts { who: Some(who), seconds: Some(seconds), ..none }
            }
        }
    }

    pub(crate) fn place(mut self) -> Option<Vec2> {
        self.parts().place.copied()
    }

    pub(crate) fn who(mut self) -> Option<Who> {
        self.parts().who.copied()
    }

    /// Whether the player that it names is an opponent, and not a team-mate.
    pub(crate) fn is_against(self) -> bool {
        matches!(self, Self::Mark(..) | Self::Screen(..))
    }

    /// `with` is the player that it names.
    pub(super) fn task(self, with: Option<PlayerId>) -> Task {
        let (skill, seconds) = match self {
            Self::Run(to, pace_mps) => return Task::Run { to, pace_mps },
            Self::Wait(seconds) => return Task::Wait { seconds },
            Self::PassInto(to) => return Task::PassInto { to, lofted: false },
            Self::LoftInto(to) => return Task::PassInto { to, lofted: true },
            Self::InSwinger(to) => return Task::Swing { to, inward: true },
            Self::OutSwinger(to) => return Task::Swing { to, inward: false },
            Self::Pass(_) => (Skill::Pass, 0.0),
            Self::Loft(_) => (Skill::Loft, 0.0),
            Self::Cross(_) => (Skill::Cross, 0.0),
            Self::Shoot => (Skill::Shoot, 0.0),
            Self::Clear => (Skill::Clear, 0.0),
            Self::Press(seconds) => (Skill::Press, seconds),
            Self::Delay(seconds) => (Skill::Contain, seconds),
            Self::Tackle(seconds) => (Skill::Tackle, seconds),
            Self::Cover(seconds) => (Skill::Cover, seconds),
            Self::Mark(_, seconds) => (Skill::Mark, seconds),
            Self::Screen(_, seconds) => (Skill::Screen, seconds),
        };
        Task::Use { skill, with, seconds }
    }

    /// What it is, without its place, player or time.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Run(..) => "run",
            Self::Wait(_) => "wait",
            Self::Pass(_) => "pass to",
            Self::Loft(_) => "loft to",
            Self::Cross(_) => "cross to",
            Self::PassInto(_) => "pass into space",
            Self::LoftInto(_) => "loft into space",
            Self::InSwinger(_) => "swing it in",
            Self::OutSwinger(_) => "swing it out",
            Self::Shoot => "shoot",
            Self::Clear => "clear",
            Self::Press(_) => "press",
            Self::Delay(_) => "delay",
            Self::Tackle(_) => "dive in",
            Self::Cover(_) => "cover",
            Self::Mark(..) => "mark",
            Self::Screen(..) => "screen",
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.verb())?;
        let mut step = *self;
        let Parts { who, seconds, .. } = step.parts();
        who.map_or(Ok(()), |who| write!(f, " {who}"))?;
        seconds.map_or(Ok(()), |seconds| write!(f, " for {seconds} s"))
    }
}
