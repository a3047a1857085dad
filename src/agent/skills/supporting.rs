//! Helping the team-mate who has the ball: angles and runs.

use super::Doing;
use crate::pitch::{Controls, Vec2, geometry::nearest_along};

/// The shortest pass that is worth offering for.
const SHORT_M: f32 = 8.0;
/// How far he leaves his place to make room on the wing, or to find it there.
const ACROSS_M: f32 = 9.0;

impl Doing<'_> {
    fn onside(&self, place: Vec2) -> Vec2 {
        place.with_x(place.x.min(self.beliefs.onside_limit(self.config().gaps.onside_m)))
    }

    /// The x that is so many metres from the goal line, or fewer on a small pitch.
    fn short_of_the_end(&self, metres: f32) -> f32 {
        self.field().half_length - metres * self.field().scale.sqrt()
    }

    /// No two runs are made with the same effort.
    fn make_a_run(&self, target: Vec2) -> Controls {
        self.run_to(target, (self.efforts().run + 0.12 * self.manner().y).clamp(0.0, 1.0))
    }

    /// Out toward the corner on the ball's side, along the line and then beyond it.
    pub(super) fn run_the_channel(&self) -> Controls {
        let wing = (self.field().half_width * 0.68).copysign(self.beliefs.ball_spot().y);
        let depth =
            (self.beliefs.offside_line + 2.0 * self.elapsed()).min(self.short_of_the_end(6.0));
        self.make_a_run(Vec2::new(depth, wing))
    }

    /// From his place toward his own touchline, or away from it.
    pub(super) fn move_across(&self, outward: f32) -> Controls {
        let place = self.place();
        let step = (ACROSS_M * self.field().stretch().y).copysign(place.y) * outward;
        self.run_to(self.field().well_within(place + Vec2::Y * step, 2.0), self.efforts().offer)
    }

    pub(super) fn offer(&self) -> Controls {
        self.run_to(self.angle_within(self.config().gaps.support_m), self.efforts().offer)
    }

    pub(super) fn come_short(&self) -> Controls {
        self.run_to(self.angle_within(SHORT_M), self.efforts().come_short)
    }

    /// The spot toward his place that has the clearest line from the ball and the most room.
    fn angle_within(&self, furthest_m: f32) -> Vec2 {
        let (ball, here) = (self.beliefs.ball_spot(), self.here());
        let base = ball + (self.place() - ball).clamp_length(SHORT_M, furthest_m.max(SHORT_M));
        let way = (base - ball).normalize_or(Vec2::X);
        let spots = [-5.0, -2.5, 0.0, 2.5, 5.0].map(|aside| {
            self.onside(
                self.field()
                    .well_within(base + way.perp() * aside * self.field().scale.sqrt(), 1.5),
            )
        });
        let mut worth = [5.0_f32; 5];
        for opponent in self.beliefs.opponents() {
            let place = self.place_of(opponent);
            if place.distance_squared(base) > 400.0 {
                continue;
            }
            for (worth, &spot) in worth.iter_mut().zip(&spots) {
                let along = nearest_along(ball, spot, place).max(0.3);
                *worth = worth.min(ball.lerp(spot, along).distance(place) / (0.5 + 0.5 * along));
            }
        }
        let value = |index: usize| worth[index] - 0.15 * spots[index].distance(here);
        let best = (0..spots.len()).max_by(|&a, &b| value(a).total_cmp(&value(b))).unwrap_or(0);
        spots[best]
    }

    /// Outside the ball and beyond it.
    pub(super) fn overlap(&self) -> Controls {
        let ball = self.beliefs.ball_spot();
        let target = Vec2::new(
            ball.x + 12.0,
            (ball.y.abs() + 6.0).min(31.0 * self.field().stretch().y).copysign(self.here().y),
        );
        self.make_a_run(self.onside(target))
    }

    /// Forward from where he is, into the space beyond his marker.
    pub(super) fn run_on(&self) -> Controls {
        let target = self
            .here()
            .move_towards(Vec2::new(self.short_of_the_end(8.0), self.here().y * 0.7), 12.0);
        self.make_a_run(self.onside(target))
    }

    /// Short of where a high ball will come down, on the side that it came from.
    pub(super) fn await_second_ball(&self) -> Controls {
        let beliefs = self.beliefs;
        let landing = beliefs.ball_path().skip(2).find(|(_, point)| point.z < 2.0);
        let landing = landing.map_or(beliefs.ball_in(2.0), |(_, point)| point).truncate();
        let back = -beliefs.ball.velocity.truncate().normalize_or_zero()
            + (self.here() - landing).normalize_or_zero();
        self.run_to(
            landing + back.normalize_or_zero() * self.config().gaps.second_ball_m,
            self.efforts().cover,
        )
    }

    /// Past the last defender, bending toward goal. The passer must time it.
    pub(super) fn run_in_behind(&self) -> Controls {
        let depth = (self.beliefs.offside_line + 8.0).min(self.short_of_the_end(6.0));
        self.make_a_run(Vec2::new(depth, self.here().y * 0.75))
    }

    /// A run to `spot`, which is metres from the goal line and toward the ball's side.
    pub(super) fn attack_cross(&self, spot: Vec2) -> Controls {
        let target = Vec2::new(
            self.short_of_the_end(spot.x),
            spot.y * self.field().scale.sqrt() * self.beliefs.ball_spot().y.signum(),
        );
        self.make_a_run(self.onside(target))
    }
}
