//! Keeping the team's shape.

use super::Doing;
use crate::pitch::{Controls, Vec2};

/// From this far away he recovers with all of his effort.
const ALL_OUT_M: f32 = 14.0;

impl Doing<'_> {
    pub(super) fn place(&self) -> Vec2 {
        self.beliefs.place(self.briefing)
    }

    pub(super) fn keep_shape(&self) -> Controls {
        let (place, phase) = (self.place(), self.beliefs.phase());
        let exposed = ((self.here().x - place.x) / ALL_OUT_M).clamp(0.0, 1.0)
            * self.beliefs.share_in_the_back_line();
        self.run_to(place, exposed * self.briefing.movement.of(phase).retreat)
    }

    /// Up or back from his place by the same step as the others in his line.
    pub(super) fn move_line(&self, forward: f32) -> Controls {
        let place = self.place();
        // There is less and less room to drop into.
        let room = ((place.x + self.field().half_length - 10.0) / 15.0).clamp(0.0, 1.0);
        let step =
            forward * self.config().gaps.line_step_m * if forward < 0.0 { room } else { 1.0 };
        self.run_to(place + Vec2::X * step, self.efforts().line)
    }

    pub(super) fn recover(&self) -> Controls {
        // The further he has to go, the nearer it is to a sprint.
        let urgency = (self.here().distance(self.place()) / ALL_OUT_M).min(1.0);
        self.run_to(self.place(), urgency * self.efforts().recover)
    }

    /// Most of the way to the place that a team-mate has left.
    pub(super) fn fill_in(&self) -> Controls {
        let his = self.other.map(|mate| self.beliefs.usual_place_of(mate, self.briefing));
        self.run_to(self.place().lerp(his.unwrap_or(self.place()), 0.7), self.efforts().offer)
    }
}
