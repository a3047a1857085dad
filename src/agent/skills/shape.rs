//! The team's shape: the formation stretched over a block that follows the ball.

use super::Doing;
use crate::{
    agent::{Beliefs, Briefing},
    pitch::{
        Controls, PlayerId, RestartKind, Vec2,
        geometry::{GOAL, TEN_YARDS},
    },
};

/// How far ahead he reads a moving ball.
const ANTICIPATION_S: f32 = 0.8;

/// Where a player lines up for a kick-off, attacking toward +x.
pub(crate) fn kick_off_place(player: PlayerId, briefing: &Briefing) -> Vec2 {
    if player.is_keeper() {
        return -GOAL + Vec2::X * 6.0;
    }
    let place = Vec2::from(briefing.position(player).defence);
    let spot = Vec2::new(-27.0 + 25.5 * place.x, 23.0 * place.y);
    spot.clamp_length_min(TEN_YARDS + 1.0)
}

/// Where the formation wants him now.
pub(crate) fn shape_place(beliefs: &Beliefs, briefing: &Briefing) -> Vec2 {
    let ball = match beliefs.restart {
        Some(restart) if restart.kind == RestartKind::KickOff => {
            return kick_off_place(beliefs.me, briefing);
        }
        Some(_) => beliefs.ball_spot(),
        None => beliefs.ball_in(ANTICIPATION_S).truncate(),
    };
    if beliefs.me.is_keeper() {
        return -GOAL + Vec2::X * 2.0;
    }
    let (config, position) = (&briefing.skills, briefing.position(beliefs.me));
    let (block, place) = match beliefs.is_attacking() {
        true => (&config.attack, Vec2::from(position.attack)),
        false => (&config.defence, Vec2::from(position.defence)),
    };
    let (back, front) = (block.back_x.at(ball.x), block.front_x.at(ball.x));
    let x = (back + (front - back) * place.x).min(beliefs.offside_line - config.gaps.onside_m);
    let y = place.y * block.width_m.at(ball.x) / 2.0 + ball.y * block.ball_pull.0;
    Vec2::new(x, y.clamp(-31.5, 31.5))
}

impl Doing<'_> {
    pub(super) fn place(&self) -> Vec2 {
        shape_place(self.beliefs, self.briefing)
    }

    pub(super) fn keep_shape(&self) -> Controls {
        self.drift_to(self.place(), self.config().paces.jog_mps)
    }

    pub(super) fn recover(&self) -> Controls {
        self.take_up(self.place(), self.config().paces.run_mps)
    }
}
