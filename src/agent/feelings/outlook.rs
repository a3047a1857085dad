//! What a player's feelings come to when he decides and acts: desires, sway, force and nerves.

use super::FeelingsConfig;
use crate::{
    agent::cases::Family,
    pitch::{Morale, NEUTRAL, PlayerId, Vec2, geometry::GOAL},
};

/// In the order of the `priority` predicate's labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Desire {
    KeepBall,
    Progress,
    Finish,
    WinBall,
    ProtectGoal,
}

/// The part of his feelings that deciding reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub morale: Morale,
    pub ambition: f32,
    /// His belief in his own shooting, less what is usual.
    pub(super) finishing: f32,
}

impl Default for Outlook {
    fn default() -> Self {
        Self { morale: Morale::default(), ambition: NEUTRAL, finishing: 0.0 }
    }
}

/// What feelings add to one plan's similarity, and each one's part in that.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sway {
    pub total: f32,
    /// Each feeling's level beyond neutral, and what that added.
    parts: [(f32, f32); 5],
}

impl Sway {
    /// The feeling that did most to lift this plan over another.
    pub(crate) fn reason_over(&self, other: &Self) -> &'static str {
        const WORDS: [[&str; 2]; 5] = [
            ["he has lost trust in the other receiver", "he trusts this receiver"],
            ["he is short of confidence", "he is full of confidence"],
            ["he is in a bad mood", "he is in a good mood"],
            ["he is angry"; 2],
            ["he is afraid"; 2],
        ];
        let lift = |feeling: usize| self.parts[feeling].1 - other.parts[feeling].1;
        let most = (0..WORDS.len()).max_by(|&a, &b| lift(a).total_cmp(&lift(b))).unwrap_or(0);
        WORDS[most][usize::from(self.parts[most].0 + other.parts[most].0 > 0.0)]
    }
}

impl Outlook {
    /// How much he wants something with the ball here, attacking toward +x, and this `lead`.
    pub(super) fn strength(
        &self,
        desire: Desire,
        (ball, lead): (Vec2, i32),
        config: &FeelingsConfig,
    ) -> f32 {
        let (base, Morale { mood, anger, fear, .. }) = (&config.desires, self.morale);
        let near = |goal: Vec2| (1.0 - ball.distance(goal) / base.goal_range_m).max(0.0);
        let (drive, urgency) = (NEUTRAL + self.ambition, -0.15 * lead.signum() as f32);
        match desire {
            Desire::KeepBall => base.keep_ball * (1.0 + fear + near(-GOAL) - urgency),
            Desire::Progress => base.progress * drive * (NEUTRAL + mood + urgency),
            Desire::Finish => base.finish * drive * near(GOAL) * (1.0 + self.finishing),
            Desire::WinBall => base.win_ball * (1.0 + anger + urgency),
            Desire::ProtectGoal => base.protect_goal * near(-GOAL) * (1.0 + fear),
        }
    }

    /// The strongest of the desires that he can act on, with or without the ball.
    pub(crate) fn priority(
        &self,
        attacking: bool,
        play: (Vec2, i32),
        config: &FeelingsConfig,
    ) -> Desire {
        use Desire::{Finish, KeepBall, Progress, ProtectGoal, WinBall};
        let open: &[_] =
            if attacking { &[KeepBall, Progress, Finish] } else { &[WinBall, ProtectGoal] };
        let strength = |desire: &Desire| self.strength(*desire, play, config);
        open.iter().copied().max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap_or(KeepBall)
    }

    pub(crate) fn confidence(&self, me: PlayerId) -> f32 {
        self.morale.trust[me.place()]
    }

    /// What he makes of a plan of this family, for this receiver if it has one.
    pub(crate) fn sway(
        &self,
        me: PlayerId,
        (family, receiver): (Family, Option<PlayerId>),
        config: &FeelingsConfig,
    ) -> Sway {
        let Some(leaning) = config.sway.get(&family) else { return Sway::default() };
        let Morale { mood, anger, fear, trust, .. } = &self.morale;
        let receiver = receiver.filter(|receiver| receiver.side() == me.side());
        let levels = [
            receiver.map_or(0.0, |receiver| trust[receiver.place()] - NEUTRAL),
            self.confidence(me) - NEUTRAL
                + if family == Family::Shot { self.finishing } else { 0.0 },
            mood - NEUTRAL,
            *anger,
            *fear,
        ];
        let weights = leaning.weights();
        let parts: [_; 5] =
            std::array::from_fn(|part| (levels[part], levels[part] * weights[part]));
        let (sum, most) = (parts.iter().map(|part| part.1).sum::<f32>(), config.limits.most_sway);
        Sway { total: sum.clamp(-most, most), parts }
    }

    /// From 0 to 1: how rashly he goes into a tackle.
    pub(crate) fn rashness(&self) -> f32 {
        (self.morale.anger + 2.0 * (NEUTRAL - self.morale.mood).max(0.0)).min(1.0)
    }

    /// What his errors are multiplied by. A confident player's is a little below 1.
    pub(crate) fn nerves(&self, me: PlayerId, config: &FeelingsConfig) -> f32 {
        let unease = self.morale.fear + NEUTRAL - self.confidence(me);
        1.0 + config.limits.nerves * unease.clamp(-0.2, 1.0)
    }
}
