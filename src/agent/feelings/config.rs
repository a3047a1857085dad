//! The numbers of `config/feelings.ron`, which describes each one.

use std::{collections::BTreeMap, ops::Index};

use serde::Deserialize;

use super::Craft;
use crate::{
    agent::{Role, cases::Family},
    files::{Version, Within, tunables},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FeelingsConfig {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub(super) memory: Memory,
    pub(super) desires: Strengths,
    pub(super) stakes_won: ByCraft,
    pub(super) stakes_lost: ByCraft,
    pub(super) usual: ByCraft,
    trust_in_defenders: ByCraft,
    trust_in_midfielders: ByCraft,
    trust_in_forwards: ByCraft,
    pub(super) mood: MoodWeights,
    pub(super) jolts: Jolts,
    pub(super) sway: BTreeMap<Family, Leaning>,
    pub limits: Limits,
}

impl FeelingsConfig {
    pub(super) fn trust_weights(&self, role: Role) -> &ByCraft {
        match role {
            Role::Keeper | Role::CentreBack | Role::FullBack => &self.trust_in_defenders,
            Role::Anchor | Role::Midfielder => &self.trust_in_midfielders,
            Role::Winger | Role::Striker => &self.trust_in_forwards,
        }
    }
}

tunables!(Memory {
    capability_retention: 0.0, 1.0;
    happiness_half_life_s: 1.0, 10_000.0;
    mood_half_life_s: 1.0, 10_000.0;
    trust_half_life_s: 1.0, 10_000.0;
    anger_half_life_s: 1.0, 10_000.0;
    fear_half_life_s: 1.0, 10_000.0;
});

tunables!(Strengths {
    keep_ball: 0.0, 1.0;
    progress: 0.0, 1.0;
    finish: 0.0, 1.0;
    win_ball: 0.0, 1.0;
    protect_goal: 0.0, 1.0;
    goal_range_m: 1.0, 105.0;
});

tunables!(ByCraft {
    pass: 0.0, 2.0;
    control: 0.0, 2.0;
    shoot: 0.0, 2.0;
    defend: 0.0, 2.0;
});

impl Index<Craft> for ByCraft {
    type Output = f32;

    fn index(&self, craft: Craft) -> &f32 {
        [&self.pass, &self.control, &self.shoot, &self.defend][craft as usize]
    }
}

tunables!(MoodWeights {
    own: 0.001, 1.0;
    team_mates: 0.0, 1.0;
    result: 0.0, 1.0;
});

tunables!(Jolts {
    goal: 0.0, 1.0;
    anger_when_fouled: 0.0, 1.0;
    anger_when_booked: 0.0, 1.0;
    anger_when_beaten: 0.0, 1.0;
    fear_when_booked: 0.0, 1.0;
    fear_when_beaten: 0.0, 1.0;
    fear_after_mistake: 0.0, 1.0;
});

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Leaning {
    trust: Within<-1000, 1000>,
    confidence: Within<-1000, 1000>,
    mood: Within<-1000, 1000>,
    anger: Within<-1000, 1000>,
    fear: Within<-1000, 1000>,
}

impl Leaning {
    pub(super) fn weights(&self) -> [f32; 5] {
        [self.trust, self.confidence, self.mood, self.anger, self.fear].map(|weight| weight.0)
    }
}

tunables!(Limits {
    most_sway: 0.0, 0.5;
    least_sway: 0.0, 0.5;
    lunge_mps: 0.0, 6.0;
    nerves: 0.0, 1.0;
});
