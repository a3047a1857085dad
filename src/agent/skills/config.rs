//! The numbers of `config/skills.ron`, which describes each one.

use serde::Deserialize;

use crate::{
    agent::places::{LineAndSide, Phase},
    files::{Version, Within, tunables},
    pitch::{Vec2, geometry::HALF_LENGTH},
};

/// Of the places in a formation, from 0 to 1 along its block and from −1 to 1 across it.
const USUAL_MIDDLE: Vec2 = Vec2::new(0.45, 0.0);
const USUAL_DEVIATION: Vec2 = Vec2::new(0.34, 0.62);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SkillsConfig {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub(super) attack: Block,
    pub(super) defence: Block,
    pub(super) paces: Paces,
    pub(super) durations: Durations,
    pub(super) kicks: Kicks,
    pub(in crate::agent) gaps: Gaps,
}

impl SkillsConfig {
    /// The formation stretched over the block: a place for a situation that has no case.
    pub(crate) fn block_place(&self, (phase, ball, part): (Phase, Vec2, LineAndSide)) -> Vec2 {
        let Some(part) = part.0 else {
            return Vec2::X * (0.15 * (ball.x + HALF_LENGTH) - HALF_LENGTH);
        };
        let block = if phase == Phase::Attack { &self.attack } else { &self.defence };
        let Vec2 { x: depth, y: across } = USUAL_MIDDLE + part * USUAL_DEVIATION;
        let (back, front) = (block.back_x.at(ball.x), block.front_x.at(ball.x));
        let y = across * block.width_m.at(ball.x) / 2.0 + ball.y * block.ball_pull.0;
        Vec2::new(back + (front - back) * depth, y)
    }
}

/// A length for each of five places of the ball, from his own goal line to the other.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Profile([Within<-68_000, 68_000>; 5]);

impl Profile {
    pub(super) fn at(&self, ball_x: f32) -> f32 {
        let along = ((ball_x / HALF_LENGTH + 1.0) * 2.0).clamp(0.0, 4.0);
        let knot = (along as usize).min(3);
        let (from, to) = (self.0[knot].0, self.0[knot + 1].0);
        from + (to - from) * (along - knot as f32)
    }
}

/// The rectangle that the formation is stretched over.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Block {
    pub back_x: Profile,
    pub front_x: Profile,
    pub width_m: Profile,
    pub ball_pull: Within<0, 1000>,
}

tunables!(Paces {
    walk_mps: 0.5, 3.0;
    jog_mps: 1.0, 6.0;
    run_mps: 2.0, 10.0;
    sprint_mps: 3.0, 10.0;
    stroll_m: 0.0, 30.0;
    carry_mps: 1.0, 8.0;
    dribble_mps: 1.0, 9.0;
});

tunables!(Durations {
    position_s: 0.1, 10.0;
    run_s: 0.1, 10.0;
    take_on_s: 0.1, 10.0;
    carry_s: 0.1, 10.0;
    duel_s: 0.1, 10.0;
    strike_s: 0.1, 10.0;
    scan_every_s: 0.5, 20.0;
    scan_s: 0.0, 2.0;
});

tunables!(Kicks {
    pass_arrival_mps: 1.0, 20.0;
    through_arrival_mps: 1.0, 20.0;
    through_lead_m: 1.0, 30.0;
    loft_rad: 0.1, 1.2;
    drive_rad: 0.1, 1.2;
    cross_rad: 0.1, 1.2;
    clearance_rad: 0.1, 1.2;
    shot_mps: 5.0, 40.0;
    inside_post_m: 0.0, 3.6;
});

tunables!(Gaps {
    press_m: 0.5, 10.0;
    contain_m: 0.5, 15.0;
    cover_m: 1.0, 20.0;
    mark_m: 0.5, 10.0;
    support_m: 3.0, 30.0;
    line_step_m: 0.0, 15.0;
    second_ball_m: 1.0, 25.0;
    onside_m: 0.0, 5.0;
});
