//! The one language in which a drill, a staged incident or a coach tells a player what to do.

mod cue;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::cases::{Family, Skill};
use crate::pitch::{PlayerId, Vec2};

pub(crate) use cue::{Cue, Flat, Seconds, Solid};

/// He waits for the ball before a step that needs it. A lone number is seconds, and places are the
/// pitch's own, not turned. `Who` is how other players are named.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ScriptStep<Who = PlayerId> {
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
    /// At goal, first time.
    Header,
    /// On to a team-mate, first time.
    Flick(Who),
    /// To where his run ends.
    PassToRun(Who),
    /// To a place, once he has the ball.
    Dribble(Vec2),
    /// Stand between an opponent and the ball, so that he has to go round.
    Block(Who, f32),
    /// A pass for a team-mate, to a place that he is running to.
    #[serde(skip)]
    Serve(Service, Who, Vec2),
    /// Any step of a plan, of which those from `Pass` to `Screen` are the ones with short names.
    #[serde(skip)]
    Do(Skill, Option<Who>, f32),
    /// At this second of play, and with no error of technique.
    #[serde(skip)]
    Exactly(f32, Cue),
}

/// How a ball is played to a runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Service {
    Ground,
    Loft,
    Cross,
    Flick,
}

/// The parts of a step that can be changed.
pub(crate) struct StepParts<'a, Who> {
    pub place: Option<&'a mut Vec2>,
    pub who: Option<&'a mut Who>,
    pub seconds: Option<&'a mut f32>,
    pub pace_mps: Option<&'a mut f32>,
}

impl<Who: Copy> ScriptStep<Who> {
    pub(crate) fn parts(&mut self) -> StepParts<'_, Who> {
        let none = StepParts { place: None, who: None, seconds: None, pace_mps: None };
        match self {
            Self::Run(to, pace) => StepParts { place: Some(to), pace_mps: Some(pace), ..none },
            Self::Serve(_, who, to) => StepParts { who: Some(who), place: Some(to), ..none },
            Self::Pass(who)
            | Self::Loft(who)
            | Self::Cross(who)
            | Self::Flick(who)
            | Self::PassToRun(who) => StepParts { who: Some(who), ..none },
            Self::PassInto(to)
            | Self::LoftInto(to)
            | Self::InSwinger(to)
            | Self::Dribble(to)
            | Self::OutSwinger(to) => StepParts { place: Some(to), ..none },
            Self::Do(_, who, seconds) => {
                StepParts { who: who.as_mut(), seconds: Some(seconds), ..none }
            }
            Self::Shoot | Self::Header | Self::Clear | Self::Exactly(..) => none,
            Self::Wait(seconds)
            | Self::Press(seconds)
            | Self::Delay(seconds)
            | Self::Tackle(seconds)
            | Self::Cover(seconds) => StepParts { seconds: Some(seconds), ..none },
            Self::Mark(who, seconds) | Self::Screen(who, seconds) | Self::Block(who, seconds) => {
                StepParts { who: Some(who), seconds: Some(seconds), ..none }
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
        matches!(self, Self::Mark(..) | Self::Screen(..) | Self::Block(..))
    }

    pub(crate) fn needs_the_ball(self) -> bool {
        match self.skill() {
            Some((skill, _)) => skill.family().plays_the_ball(),
            None => {
                !matches!(self, Self::Run(..) | Self::Wait(_) | Self::Block(..) | Self::Exactly(..))
            }
        }
    }

    pub(crate) fn is_a_strike(self) -> bool {
        let keeps_it =
            |(skill, _): (Skill, _)| matches!(skill.family(), Family::Carry | Family::Hold);
        self.needs_the_ball()
            && !self.skill().is_some_and(keeps_it)
            && !matches!(self, Self::Dribble(_))
    }

    /// Whether he never stops the ball for it.
    pub(crate) fn is_first_time(self) -> bool {
        matches!(self, Self::Header | Self::Flick(_) | Self::Serve(Service::Flick, ..))
    }

    /// The step of a plan that it stands for, if there is one. A strike takes no time of its own.
    pub(super) fn skill(self) -> Option<(Skill, f32)> {
        Some(match self {
            Self::Pass(_) => (Skill::Pass, 0.0),
            Self::Loft(_) => (Skill::Loft, 0.0),
            Self::Cross(_) => (Skill::Cross, 0.0),
            Self::Shoot | Self::Header => (Skill::Shoot, 0.0),
            Self::Flick(_) => (Skill::FlickOn, 0.0),
            Self::PassToRun(_) => (Skill::PassThrough, 0.0),
            Self::Clear => (Skill::Clear, 0.0),
            Self::Press(seconds) => (Skill::Press, seconds),
            Self::Delay(seconds) => (Skill::Contain, seconds),
            Self::Tackle(seconds) => (Skill::Tackle, seconds),
            Self::Cover(seconds) => (Skill::Cover, seconds),
            Self::Mark(_, seconds) => (Skill::Mark, seconds),
            Self::Screen(_, seconds) => (Skill::Screen, seconds),
            Self::Do(skill, _, seconds) => (skill, seconds),
            _ => return None,
        })
    }

    /// The same step, with the player whom it names given his place in the match.
    pub(crate) fn cast(self, place_of: impl FnOnce(Who) -> Option<PlayerId>) -> ScriptStep {
        match self {
            Self::Run(to, pace_mps) => ScriptStep::Run(to, pace_mps),
            Self::Wait(seconds) => ScriptStep::Wait(seconds),
            Self::PassInto(to) => ScriptStep::PassInto(to),
            Self::LoftInto(to) => ScriptStep::LoftInto(to),
            Self::InSwinger(to) => ScriptStep::InSwinger(to),
            Self::OutSwinger(to) => ScriptStep::OutSwinger(to),
            Self::Exactly(at_s, cue) => ScriptStep::Exactly(at_s, cue),
            Self::Header => ScriptStep::Header,
            Self::Dribble(to) => ScriptStep::Dribble(to),
            Self::Block(who, seconds) => {
                place_of(who).map_or(ScriptStep::Wait(seconds), |it| ScriptStep::Block(it, seconds))
            }
            Self::Serve(how, who, to) => {
                place_of(who).map_or(ScriptStep::PassInto(to), |it| ScriptStep::Serve(how, it, to))
            }
            _ => {
                let (skill, seconds) = self.skill().expect("every other step is a skill");
                ScriptStep::Do(skill, self.who().and_then(place_of), seconds)
            }
        }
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
            Self::Header => "head at goal",
            Self::Flick(_) => "flick on to",
            Self::PassToRun(_) | Self::Serve(..) => "pass into the run of",
            Self::Dribble(_) => "dribble",
            Self::Block(..) => "block",
            Self::Do(skill, ..) => skill.phrase(),
            Self::Exactly(..) => "play it exactly",
        }
    }
}

impl<Who: Copy + fmt::Display> fmt::Display for ScriptStep<Who> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.verb())?;
        let mut step = *self;
        let StepParts { who, seconds, .. } = step.parts();
        who.map_or(Ok(()), |who| write!(f, " {who}"))?;
        seconds.map_or(Ok(()), |seconds| write!(f, " for {seconds} s"))
    }
}
