//! The numbers of `config/referee.ron`, which describes each one.

use serde::Deserialize;

use crate::{
    files::{Version, tunables},
    pitch::RestartKind,
};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RefereeConfig {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub waits: Waits,
    pub limits: Limits,
    pub judgement: Judgement,
    #[serde(default)]
    pub margins: Margins,
    #[serde(default)]
    pub challenges: Challenges,
}

/// What follows a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Decider {
    #[default]
    Draw,
    /// Extra time, and then a shoot-out.
    ExtraTime,
    ShootOut,
}

tunables!(Waits {
    fetching_s: 1.0, 30.0;
    first_kick_off_s: 0.0, 120.0;
    kick_off_s: 0.0, 120.0;
    throw_in_s: 0.0, 120.0;
    goal_kick_s: 0.0, 120.0;
    corner_s: 0.0, 120.0;
    free_kick_s: 0.0, 120.0;
    penalty_s: 0.0, 120.0;
    dropped_ball_s: 0.0, 120.0;
    shoot_out_kick_s: 0.0, 120.0;
    card_s: 0.0, 120.0;
    substitution_s: 0.0, 120.0;
    injury_s: 0.0, 600.0;
});

impl Waits {
    /// With every restart this quick, and no time lost to cards or injuries.
    pub(crate) fn all_of(self, seconds: f32) -> Self {
        Self {
            fetching_s: 1.0,
            kick_off_s: 2.0 * seconds,
            throw_in_s: seconds,
            goal_kick_s: seconds,
            corner_s: 2.0 * seconds,
            free_kick_s: seconds,
            penalty_s: 2.0 * seconds,
            dropped_ball_s: seconds,
            card_s: 0.0,
            injury_s: 0.0,
            ..self
        }
    }

    pub(super) fn before(&self, kind: RestartKind) -> f32 {
        match kind {
            RestartKind::KickOff => self.kick_off_s,
            RestartKind::ThrowIn => self.throw_in_s,
            RestartKind::GoalKick => self.goal_kick_s,
            RestartKind::Corner => self.corner_s,
            RestartKind::FreeKick | RestartKind::IndirectFreeKick => self.free_kick_s,
            RestartKind::Penalty => self.penalty_s,
            RestartKind::DroppedBall => self.dropped_ball_s,
        }
    }
}

tunables!(Limits {
    offside_tolerance_m: 0.0, 1.0;
    advantage_s: 0.0, 15.0;
    at_once_s: 0.0, 15.0;
    taking_s: 1.0, 120.0;
    substitutes: 0.0, 11.0;
    substitution_windows: 0.0, 11.0;
});

tunables!(Judgement {
    from_behind_mps: 0.0, 10.0;
    reckless_mps: 0.0, 30.0;
    excessive_mps: 0.0, 30.0;
    obvious_chance_m: 0.0, 105.0;
    promising_attack_m: 0.0, 105.0;
    promising_defenders: 0.0, 10.0;
    advantage_lead_m: 0.0, 50.0;
    controlled_play_s: 0.0, 5.0;
    controlled_play_mps: 0.0, 50.0;
    natural_arm_m: 0.1, 1.5;
    screening_m: 0.0, 3.0;
    challenging_m: 0.0, 5.0;
    stalling_s: 0.0, 120.0;
    head_injury_mps: 5.0, 100.0;
});

tunables!(Margins {
    very_close_m: 0.0, 5.0;
    to_the_keeper_m: 0.0, 50.0;
    excessive_delay_s: 0.0, 120.0;
    patience_s: 10.0, 300.0;
    wait_spread: 0.0, 0.6;
});

/// For a file that leaves the section out.
impl Default for Margins {
    fn default() -> Self {
        Self {
            very_close_m: 1.0,
            to_the_keeper_m: 10.0,
            excessive_delay_s: 10.0,
            patience_s: 90.0,
            wait_spread: 0.3,
        }
    }
}

tunables!(Challenges {
    studs_mps: 0.0, 10.0;
    straight_leg_mps: 0.0, 10.0;
    high_mps: 0.0, 10.0;
    ball_first_mps: 0.0, 30.0;
    playing_distance_m: 0.5, 10.0;
    danger_m: 0.0, 2.0;
});

/// For a file that leaves the section out.
impl Default for Challenges {
    fn default() -> Self {
        Self {
            studs_mps: 1.5,
            straight_leg_mps: 1.0,
            high_mps: 1.0,
            ball_first_mps: 2.5,
            playing_distance_m: 2.5,
            danger_m: 0.2,
        }
    }
}
