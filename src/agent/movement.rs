//! The numbers of `config/movement.ron`, which describes each one.

use serde::Deserialize;

use super::places::Phase;
use crate::files::{Version, tunables};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MovementConfig {
    #[serde(rename = "version")]
    _version: Version<1>,
    attacking: Positioning,
    defending: Positioning,
    pub(super) drifting: Drifting,
    pub(super) keeper: KeepersPlace,
    pub(super) gait: Gait,
    pub(super) efforts: Efforts,
    pub(super) stoppages: Stoppages,
    pub(super) touches: Touches,
    pub(super) attention: Attending,
}

impl MovementConfig {
    pub(super) fn of(&self, phase: Phase) -> &Positioning {
        if phase == Phase::Attack { &self.attacking } else { &self.defending }
    }
}

tunables!(Positioning {
    length: 0.0, 2.0;
    width: 0.0, 2.0;
    with_the_ball_along: 0.0, 2.0;
    with_the_ball_across: 0.0, 2.0;
    upfield_m: -15.0, 15.0;
    keeper_upfield_m: -15.0, 15.0;
    anticipation_s: 0.0, 3.0;
    drift_along: 0.0, 3.0;
    drift_across: 0.0, 3.0;
    dart_m: 0.0, 10.0;
    shift_along_m: 0.0, 15.0;
    shift_across_m: 0.0, 15.0;
    stretch_along: 0.0, 0.4;
    stretch_across: 0.0, 0.4;
    spacing_m: 0.0, 20.0;
    spacing_range_m: 1.0, 40.0;
    spacing_upfield: -0.8, 0.8;
    follow_width: 0.0, 2.0;
    follow_block: 0.0, 1.0;
    toward_opponents: 0.0, 1.0;
    opponents_range_m: 1.0, 30.0;
    level: 0.0, 1.0;
    level_wide: 0.0, 1.0;
    dressing: 0.0, 3.0;
    beyond_halfway_m: 0.0, 30.0;
    with_their_front_man: 0.0, 1.0;
    hang_on_the_line: 0.0, 1.0;
    retreat: 0.0, 1.0;
    near_s: 0.3, 10.0;
    far_s: 0.3, 10.0;
});

tunables!(Drifting {
    own_s: 1.0, 120.0;
    dart_s: 0.3, 30.0;
    team_s: 1.0, 120.0;
    reading_s: 0.0, 5.0;
    stray_offside_m: 0.0, 5.0;
});

tunables!(KeepersPlace {
    angles_within_m: 0.0, 100.0;
    place_beyond_m: 0.0, 120.0;
    drift: 0.0, 3.0;
});

tunables!(Gait {
    near_ball_m: 1.0, 60.0;
    near_cap_mps: 1.0, 12.0;
    far_cap_mps: 1.0, 12.0;
    urgent_s: 0.2, 3.0;
    near_reaction_s: 0.02, 2.0;
    far_reaction_s: 0.02, 2.0;
    urgent_reaction_s: 0.02, 2.0;
    easy_mps2: 0.5, 15.0;
    urgent_mps2: 0.5, 15.0;
    speeding_up: 0.1, 1.0;
    braking: 0.1, 1.0;
    amble_mps: 0.0, 2.0;
    swept_along: 0.0, 1.0;
    swept_across: 0.0, 1.0;
    veer_rad: 0.0, 1.0;
    wander_s: 0.3, 30.0;
    personal_pace: 0.0, 1.0;
    vigour: 0.0, 0.4;
});

tunables!(Efforts {
    line: 0.0, 1.0;
    offer: 0.0, 1.0;
    come_short: 0.0, 1.0;
    run: 0.0, 1.0;
    recover: 0.0, 1.0;
    press: 0.0, 1.0;
    contain: 0.0, 1.0;
    cover: 0.0, 1.0;
    mark: 0.0, 1.0;
    meet: 0.0, 1.0;
    keeper: 0.0, 1.0;
    in_a_drill: 0.0, 1.0;
});

tunables!(Stoppages {
    hurry_per_s: 0.0, 1.0;
    amble_mps: 0.0, 2.0;
    set_within_m: 0.5, 20.0;
    wall_gap_m: 0.5, 1.5;
});

tunables!(Touches {
    tempo: 0.0, 1.0;
    full_weight_m: 0.1, 30.0;
    weight: 0.0, 0.6;
    firmer: 0.0, 1.0;
    cushion_mps: 0.0, 5.0;
    momentum: 0.0, 1.0;
    touch_mps: 0.5, 8.0;
    veer_rad: 0.0, 1.0;
});

tunables!(Attending {
    alert_m: 2.0, 120.0;
    keeper_alert_m: 2.0, 120.0;
    aside_m: 2.0, 120.0;
    far_m: 2.0, 120.0;
    far_defending_m: 2.0, 120.0;
});
