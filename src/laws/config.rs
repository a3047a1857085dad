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
    pub cards: Cards,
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
    card_s: 0.0, 120.0;
});

impl Waits {
    pub(super) fn before(&self, kind: RestartKind) -> f32 {
        match kind {
            RestartKind::KickOff => self.kick_off_s,
            RestartKind::ThrowIn => self.throw_in_s,
            RestartKind::GoalKick => self.goal_kick_s,
            RestartKind::Corner => self.corner_s,
            RestartKind::FreeKick | RestartKind::IndirectFreeKick => self.free_kick_s,
            RestartKind::Penalty => self.penalty_s,
        }
    }
}

tunables!(Limits {
    retreat_s: 0.0, 120.0;
    taking_s: 1.0, 120.0;
    keeper_holding_s: 1.0, 60.0;
});

tunables!(Cards {
    from_behind_mps: 0.0, 10.0;
    reckless_mps: 0.0, 30.0;
    excessive_mps: 0.0, 30.0;
});
