//! A real team's own shape and runs, which give way slowly to those of its cases.

use super::{Beliefs, Briefing};
use crate::pitch::{Figure, PlayerId, TEAM_SIZE, Tick, Vec2};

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
        self.offsets[beliefs.me.place()] = own - beliefs.work_out_place(briefing);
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

    /// How much of it is left, from 1 down to 0.
    pub(super) fn share(&self, now: Tick) -> f32 {
        (1.0 - now.since(self.since) / Self::LASTS_S).max(0.0)
    }

    pub(super) fn offset(&self, player: PlayerId, now: Tick) -> Vec2 {
        self.offsets[player.place()] * self.share(now)
    }
}
