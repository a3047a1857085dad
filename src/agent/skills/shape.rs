//! The team's shape: the formation stretched over a block that follows the ball.

use super::Doing;
use crate::{
    agent::{Beliefs, Briefing},
    pitch::{
        Controls, Figure, PlayerId, RestartKind, TEAM_SIZE, Tick, Vec2,
        geometry::{GOAL, TEN_YARDS},
    },
};

/// How far ahead he reads a moving ball.
const ANTICIPATION_S: f32 = 0.8;

/// How a real team stood at one moment, against the formation that plays on for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    pub since: Tick,
    /// From each player's place in the formation to his own, attacking toward +x.
    pub offsets: [Vec2; TEAM_SIZE],
    /// Each player's velocity, in the pitch's own directions.
    pub runs: [Vec2; TEAM_SIZE],
}

impl Stance {
    /// The formation has taken over after this long.
    const LASTS_S: f32 = 30.0;
    /// He is making for the place that he would reach in this time.
    const HEADING_S: f32 = 2.0;

    /// A real run loses most of its pace in this time, and his cases take over from it.
    const RUN_LASTS_S: f32 = 4.5;
    /// Nearer to the ball than the first of these he answers to it at once, and beyond the second
    /// only as his run ends.
    const INVOLVED_M: [f32; 2] = [3.0, 9.0];

    pub(crate) fn note(&mut self, figure: &Figure, beliefs: &Beliefs, briefing: &Briefing) {
        let own = beliefs.me.side().turn(figure.position + figure.velocity * Self::HEADING_S);
        self.offsets[beliefs.me.place()] = own - shape_place(beliefs, briefing);
        self.runs[beliefs.me.place()] = figure.velocity;
    }

    /// The run that he was making, giving way to the one that he now wants.
    pub(crate) fn carrying_on(&self, wanted: Vec2, beliefs: &Beliefs) -> Vec2 {
        let (age, [near, far]) =
            (beliefs.now.since(self.since) / Self::RUN_LASTS_S, Self::INVOLVED_M);
        let gap = beliefs.own.position.distance(beliefs.ball_spot());
        let share = (-age * age).exp() * ((gap - near) / (far - near)).clamp(0.0, 1.0);
        wanted.lerp(self.runs[beliefs.me.place()] * (-age).exp(), share)
    }

    fn offset(&self, player: PlayerId, now: Tick) -> Vec2 {
        self.offsets[player.place()] * (1.0 - now.since(self.since) / Self::LASTS_S).max(0.0)
    }
}

/// Where a player lines up for a kick-off, attacking toward +x.
pub(crate) fn kick_off_place(player: PlayerId, briefing: &Briefing) -> Vec2 {
    if player.is_keeper() {
        return -GOAL + Vec2::X * 6.0;
    }
    let place = Vec2::from(briefing.position(player).defence);
    let spot = Vec2::new(-27.0 + 25.5 * place.x, 23.0 * place.y);
    spot.clamp_length_min(TEN_YARDS + 1.0)
}

impl Beliefs {
    /// Keeps [`shape_place`] until his next news.
    #[inline]
    pub(crate) fn find_place(&mut self, briefing: &Briefing) {
        self.place = Some(shape_place(self, briefing));
    }
}

/// Where the formation wants him now.
pub(crate) fn shape_place(beliefs: &Beliefs, briefing: &Briefing) -> Vec2 {
    beliefs.place.unwrap_or_else(|| work_out_place(beliefs, briefing))
}

fn work_out_place(beliefs: &Beliefs, briefing: &Briefing) -> Vec2 {
    let (field, stretch) = (&beliefs.field, beliefs.field.stretch());
    let ball = match beliefs.restart {
        Some(restart) if restart.kind == RestartKind::KickOff && beliefs.post.anchor.is_none() => {
            return kick_off_place(beliefs.me, briefing) * stretch;
        }
        Some(_) => beliefs.ball_spot(),
        None => beliefs.ball_in(ANTICIPATION_S).truncate(),
    };
    if beliefs.me.is_keeper() {
        return -field.goal() + Vec2::X * 2.0;
    }
    let onside = beliefs.onside_limit(briefing.skills.gaps.onside_m);
    if let Some(anchor) = &beliefs.post.anchor {
        let side = beliefs.me.side();
        let place = side.turn(anchor.place_for(side.turn(ball), field));
        return field.within_lines(place.with_x(place.x.min(onside)), 0.2);
    }
    // The block is worked out for a full pitch.
    let ball = ball / stretch;
    let (config, position) = (&briefing.skills, briefing.position(beliefs.me));
    let (block, place) = match beliefs.is_attacking() {
        true => (&config.attack, Vec2::from(position.attack)),
        false => (&config.defence, Vec2::from(position.defence)),
    };
    let (back, front) = (block.back_x.at(ball.x), block.front_x.at(ball.x));
    let tactics = &briefing.tactics;
    let own_way = if beliefs.is_attacking() {
        tactics.stretch_m.0 * (place.x - 0.5)
    } else {
        tactics.line_m.0
    };
    // No order moves a team that is pinned in front of its own goal.
    let push = (beliefs.orders.push_m + own_way) * ((ball.x + 45.0) / 40.0).clamp(0.0, 1.0);
    let x = ((back + (front - back) * place.x + push) * stretch.x).min(onside);
    let y = place.y * block.width_m.at(ball.x) / 2.0 + ball.y * block.ball_pull.0;
    let place = Vec2::new(x, y.clamp(-31.5, 31.5) * stretch.y);
    briefing.stance.map_or(place, |stance| {
        let own = place + stance.offset(beliefs.me, beliefs.now);
        own.with_x(own.x.min(onside))
    })
}

impl Doing<'_> {
    pub(super) fn place(&self) -> Vec2 {
        shape_place(self.beliefs, self.briefing)
    }

    pub(super) fn keep_shape(&self) -> Controls {
        self.drift_to(self.place(), self.config().paces.jog_mps)
    }

    /// Up or back from his place by the same step as the others in his line.
    pub(super) fn move_line(&self, forward: f32) -> Controls {
        let place = self.place();
        // There is less and less room to drop into.
        let room = ((place.x + self.field().half_length - 10.0) / 15.0).clamp(0.0, 1.0);
        let step =
            forward * self.config().gaps.line_step_m * if forward < 0.0 { room } else { 1.0 };
        self.drift_to(place + Vec2::X * step, self.config().paces.run_mps)
    }

    pub(super) fn recover(&self) -> Controls {
        self.take_up(self.place(), self.config().paces.run_mps)
    }
}
