//! The numbers of `config/body.ron` and `config/contact.ron`, which describe each one, and a
//! player's abilities.

use serde::Deserialize;

use crate::{
    files::{Version, tunables},
    pitch::Field,
};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyConfig {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub running: Running,
    pub ball: Aerodynamics,
    pub reach: Reach,
    pub control: Control,
    pub strike: Striking,
    pub tackle: Tackling,
    pub keeper: Keeping,
    /// The scenario gives this, not the file.
    #[serde(skip)]
    pub field: Field,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ContactConfig {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub wind_ups: WindUps,
    pub tackles: Tackles,
    pub arms: Arms,
    pub balance: Balance,
}

tunables!(
    /// How good a player is at each thing, from 0 to 1.
    Ability {
        pace: 0.0, 1.0;
        stamina: 0.0, 1.0;
        control: 0.0, 1.0;
        passing: 0.0, 1.0;
        shooting: 0.0, 1.0;
        heading: 0.0, 1.0;
        tackling: 0.0, 1.0;
        keeping: 0.0, 1.0;
    }
);

impl Ability {
    pub(crate) const AVERAGE: Self = Self {
        pace: 0.5,
        stamina: 0.5,
        control: 0.5,
        passing: 0.5,
        shooting: 0.5,
        heading: 0.5,
        tackling: 0.5,
        keeping: 0.5,
    };

    /// Better by this much at everything, up to the best.
    pub(crate) fn raised(self, by: f32) -> Self {
        let Self { pace, stamina, control, passing, shooting, heading, tackling, keeping } = self;
        let all = [pace, stamina, control, passing, shooting, heading, tackling, keeping];
        let [pace, stamina, control, passing, shooting, heading, tackling, keeping] =
            all.map(|level| (level + by).clamp(0.0, 1.0));
        Self { pace, stamina, control, passing, shooting, heading, tackling, keeping }
    }
}

tunables!(Running {
    slowest_sprint_mps: 3.0, 10.0;
    fastest_sprint_mps: 3.0, 10.0;
    sidestep_mps: 0.5, 10.0;
    acceleration_mps2: 1.0, 15.0;
    braking_mps2: 1.0, 15.0;
    turn_rad_per_s: 1.0, 20.0;
    head_turn_rad_per_s: 1.0, 20.0;
    sprint_drain_per_s: 0.0, 1.0;
    recovery_per_s: 0.0, 1.0;
    interval_recovery: 0.0, 1.0;
    spent_speed_share: 0.3, 1.0;
});

tunables!(Aerodynamics {
    drag_per_m: 0.001, 0.05;
    magnus: 0.0, 0.02;
    spin_decay_per_s: 0.0, 5.0;
    rolling_mps2: 0.1, 5.0;
    turf_bounce: 0.0, 0.9;
    turf_friction: 0.0, 1.0;
    frame_bounce: 0.0, 0.9;
    body_bounce: 0.0, 0.9;
});

tunables!(Reach {
    easy_m: 0.2, 1.5;
    foot_m: 0.3, 1.5;
    body_m: 0.3, 1.5;
    foot_height_m: 0.3, 1.2;
    chest_height_m: 1.2, 1.8;
    head_height_m: 1.8, 3.0;
    possession_m: 1.0, 10.0;
    reflex_s: 0.0, 1.0;
});

tunables!(Control {
    clean_speed_mps: 1.0, 50.0;
    stretch_cost_mps: 0.0, 30.0;
    surprise_cost_mps: 0.0, 30.0;
    error_share: 0.0, 1.0;
    settle_s: 0.05, 2.0;
    stride_s: 0.05, 2.0;
});

tunables!(Striking {
    hardest_kick_mps: 10.0, 40.0;
    hardest_header_mps: 5.0, 25.0;
    hardest_throw_mps: 5.0, 25.0;
    pass_error_rad: 0.0, 1.0;
    loft_error_rad: 0.0, 1.0;
    shot_error_rad: 0.0, 1.0;
    header_error_rad: 0.0, 1.0;
    weight_error_share: 0.0, 0.5;
    pressure_error: 0.0, 5.0;
    awkward_error: 0.0, 5.0;
    first_time_error: 0.0, 5.0;
    set_piece_error: 0.0, 2.0;
    penalty_error: 0.0, 2.0;
});

tunables!(Tackling {
    reach_m: 0.3, 2.0;
    recovery_s: 0.1, 3.0;
    // Stored files have these, from when a tackle was a draw of the dice.
    @retired win_chance, shielding_cost, trip_chance, trip_chance_from_behind
});

tunables!(Keeping {
    reach_m: 0.3, 1.5;
    dive_reach_m: 0.5, 2.0;
    reach_height_m: 2.0, 3.2;
    dive_mps: 1.0, 8.0;
    holding_speed_mps: 1.0, 50.0;
    fumble_chance: 0.0, 1.0;
});

tunables!(WindUps {
    touch_s: 0.06, 1.0;
    kick_s: 0.06, 1.0;
    jump_s: 0.06, 1.0;
    hands_s: 0.06, 1.0;
    throw_s: 0.06, 1.0;
    hurried_s: 0.04, 0.5;
    lunge_s: 0.1, 1.0;
    slide_s: 0.1, 1.0;
    arm_s: 0.1, 1.0;
});

tunables!(Tackles {
    aim_error_m: 0.0, 1.0;
    timing_error_s: 0.0, 0.5;
    clearance_m: 0.0, 1.0;
    slide_from_mps: 0.0, 10.0;
    slide_recovery_s: 0.3, 4.0;
    studs_from_mps: 0.0, 30.0;
    studs_error_mps: 0.0, 10.0;
});

tunables!(Arms {
    charge_mps: 0.0, 5.0;
    push_mps: 0.0, 10.0;
    push_error: 0.0, 1.0;
    hold_s: 0.05, 2.0;
    elbow: 0.0, 1.0;
    elbow_error: 0.0, 1.0;
});

tunables!(Balance {
    noticed_mps: 0.5, 10.0;
    stumble_mps: 0.5, 30.0;
    fall_mps: 0.5, 30.0;
    poke: 0.0, 5.0;
    kick: 0.0, 5.0;
    lunge: 0.0, 5.0;
    slide: 0.0, 5.0;
    elbow: 0.0, 5.0;
    collision: 0.0, 5.0;
    above_the_knee: 0.0, 5.0;
    on_the_shoulder: 0.0, 5.0;
    in_the_back: 0.0, 5.0;
    braced: 0.0, 5.0;
    in_the_air: 0.0, 5.0;
});
