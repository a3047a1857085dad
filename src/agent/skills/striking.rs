//! Passes, crosses, shots and clearances: the aim, the weight, and getting to the ball to play it.

use super::{Doing, Status};
use crate::{
    agent::{Beliefs, Briefing},
    body::flight::rolling_speed,
    pitch::{
        Act, Controls, Flight, Purpose, Strike, TargetKind, TouchKind, Vec2,
        geometry::{BALL_RADIUS, GOAL_HALF_WIDTH, GOAL_HEIGHT, nearest_along},
    },
};

/// The highest ball that he goes to head.
const HEADER_HEIGHT_M: f32 = 2.2;
/// The mean speed over the ground of a lofted ball.
const LOFT_MPS: f32 = 16.0;
/// The mean speed of a runner in a routine, who sets off just before the kick.
const RUNNER_MPS: f32 = 4.5;
/// An opponent within this of a pass's line is a threat to it.
const THREAT_M: f32 = 5.0;
const FLICK_RAD: f32 = 0.55;
const SOFTEST_MPS: f32 = 3.0;
/// A man this near, along the line of a pass and across it, would block it.
const BLOCK_M: Vec2 = Vec2::new(3.5, 0.9);
/// How fast and for how long he moves the ball aside before he plays it anyway.
const SHIFT_MPS: f32 = 3.5;
const SHIFTING_S: f32 = 0.7;
/// A thrower who stands this far outside has both feet behind the line.
const BEHIND_THE_LINE_M: f32 = 0.2;
/// How long he takes to shape up before he plays it whichever way he faces.
const SHAPING_S: f32 = 0.6;

/// The space that a player, with his place and velocity, can run into while a pass comes `from`.
pub(crate) fn space_ahead_of(
    runner: (Vec2, Vec2),
    from: Vec2,
    beliefs: &Beliefs,
    briefing: &Briefing,
) -> Vec2 {
    let ((place, velocity), field) = (runner, &beliefs.field);
    let way = (velocity + (beliefs.goal.at - place).normalize_or_zero() * 2.0 + Vec2::X)
        .normalize_or(Vec2::X);
    let pace = 0.6 + 0.4 * (velocity.dot(way) / 5.0).clamp(0.0, 1.0);
    let lead = briefing.skills.kicks.through_lead_m * pace * (0.4 + place.distance(from) / 40.0);
    let aim = place + way * lead * field.scale.sqrt();
    field
        .well_within(aim.with_x(aim.x.min(field.half_length - 8.0 * field.scale).max(place.x)), 2.0)
}

impl Doing<'_> {
    /// Goes to the ball and plays it, first time if he does not have it.
    pub(super) fn strike(&self, strike: Strike) -> (Controls, Status) {
        let (beliefs, ball) = (self.beliefs, &self.beliefs.ball);
        if let Some((TouchKind::Strike(_), at)) = beliefs.last_action
            && at >= self.began
        {
            return (Controls::default(), Status::Succeeded);
        }
        let way = (strike.aim.truncate() - self.striking_from()).normalize_or(Vec2::X);
        let shaped = beliefs.own.facing.dot(way) > -0.15 || self.elapsed() > SHAPING_S;
        let mut controls = Controls { face: way, act: Act::Strike(strike), ..Controls::default() };
        let mut patience = self.config().durations.strike_s;
        if beliefs.has_ball() && ball.in_hands {
            // A thrower first gets behind the line, and a keeper back in front of his.
            let is_in_place = if beliefs.restart.is_some() {
                controls.run = self.stand_over().run;
                self.here().y.abs() > self.field().half_width + BEHIND_THE_LINE_M
            } else {
                controls.run = self.back_over_the_goal_line();
                controls.run == Vec2::ZERO
            };
            controls.act = if shaped && is_in_place { controls.act } else { Act::None };
        } else if beliefs.restart.is_some() {
            controls = self.step_up(controls);
            patience *= 2.0;
        } else if beliefs.has_ball() {
            controls.run = self.stay_with_ball(way * 0.3);
            if let Some(aside) = self.round_a_blocker(strike, way) {
                return (Controls { face: way, ..self.dribble(aside, SHIFT_MPS).0 }, Status::Going);
            }
            if !shaped {
                // At speed he cannot turn his chest, so he checks the ball first.
                let too_fast = ball.velocity.length() > 3.2 && beliefs.post.has_touches_to_spare;
                controls.act =
                    if too_fast { Act::Control(ball.velocity.truncate() * 0.4) } else { Act::None };
            }
        } else {
            controls.run = self.meet_ball(HEADER_HEIGHT_M * beliefs.own.size()).0;
        }
        let taken = ball.holder.is_some_and(|holder| holder != beliefs.me);
        (controls, if taken || self.elapsed() > patience { Status::Failed } else { Status::Going })
    }

    /// The run of a keeper whom his catch has carried behind the line. Otherwise it is zero.
    pub(super) fn back_over_the_goal_line(&self) -> Vec2 {
        const WALK_MPS: f32 = 1.5;
        Vec2::X * WALK_MPS * f32::from(self.here().x < -self.field().half_length)
    }

    /// The way to shift the ball first, if a pass would only hit the man in front of him.
    fn round_a_blocker(&self, strike: Strike, way: Vec2) -> Option<Vec2> {
        let has_time = strike.purpose == Purpose::Pass && self.elapsed() < SHIFTING_S;
        let mut offsets =
            self.beliefs.opponents().map(|it| self.place_of(it) - self.beliefs.ball_spot());
        let blocks = |offset: &Vec2| {
            (0.0..BLOCK_M.x).contains(&way.dot(*offset)) && way.perp_dot(*offset).abs() < BLOCK_M.y
        };
        let blocker = (has_time && self.beliefs.post.has_touches_to_spare)
            .then(|| offsets.find(blocks))??;
        Some(-way.perp() * way.perp_dot(blocker).signum())
    }

    /// The run-up to a dead ball, or the walk to pick it up for a throw-in.
    fn step_up(&self, controls: Controls) -> Controls {
        let fetching = self.stand_over();
        match fetching.act {
            Act::Catch => fetching,
            _ => Controls {
                run: self.toward(self.beliefs.ball_spot(), self.config().paces.jog_mps),
                ..controls
            },
        }
    }

    pub(super) fn to_partner(&self, aim: Vec2, height: f32, flight: Flight) -> Strike {
        let flight = match flight {
            // From the hands or the head, a pass cannot go along the ground.
            Flight::Ground { .. } if self.beliefs.ball.position.z > 1.0 => {
                Flight::Lofted { angle: 0.2 }
            }
            flight => flight,
        };
        let aim = self.field().well_within(aim, 1.0).extend(height);
        Strike { purpose: Purpose::Pass, aim, flight, meant_for: self.other }
    }

    /// Where he will play it from: where it is, or where he is if it has yet to come to him.
    fn striking_from(&self) -> Vec2 {
        let is_coming = self.beliefs.ball.holder.is_none() && self.beliefs.restart.is_none();
        if is_coming { self.here() } else { self.beliefs.ball_spot() }
    }

    /// Where the partner will be when a ball at `speed` gets to him: at the end of his run in a
    /// routine, or else if he keeps most of his pace.
    fn led(&self, speed: f32) -> Vec2 {
        let (place, velocity) = self.other();
        let seconds = (place.distance(self.striking_from()) / speed).min(2.0);
        match self.other.and_then(|mate| self.beliefs.spots_of(mate, self.briefing)) {
            Some([at, run]) if at != run && self.beliefs.restart.is_some() => {
                place.move_towards(run, RUNNER_MPS * seconds)
            }
            _ => place + velocity * 0.6 * seconds,
        }
    }

    /// The speed at which a pass should reach `aim`: soft if it is short, and firm past an opponent.
    fn weight_for(&self, aim: Vec2) -> f32 {
        let (touches, from) = (&self.briefing.movement.touches, self.striking_from());
        let gaps = self.beliefs.opponents().map(|opponent| {
            let place = self.place_of(opponent);
            from.lerp(aim, nearest_along(from, aim, place).max(0.3)).distance_squared(place)
        });
        let threat = 1.0 - gaps.fold(THREAT_M * THREAT_M, f32::min).sqrt() / THREAT_M;
        let length = 1.0 - (-from.distance(aim) / touches.full_weight_m).exp();
        // Where it could be cut out he takes no liberty with it.
        let whim = (self.manner().w * touches.weight * (1.0 - 0.5 * threat)).exp();
        (self.config().kicks.pass_arrival_mps * length * whim * (1.0 + touches.firmer * threat))
            .max(SOFTEST_MPS)
    }

    fn ahead_of_partner(&self) -> Vec2 {
        space_ahead_of(self.other(), self.striking_from(), self.beliefs, self.briefing)
    }

    pub(super) fn pass(&self) -> Strike {
        let distance = self.other().0.distance(self.striking_from());
        let arrival_speed = self.weight_for(self.other().0);
        let mean_speed =
            0.5 * (rolling_speed(distance, arrival_speed, &self.briefing.air) + arrival_speed);
        self.to_partner(self.led(mean_speed), 0.3, Flight::Ground { arrival_speed })
    }

    pub(super) fn pass_ahead(&self) -> Strike {
        let whim = 1.0 + 0.5 * self.briefing.movement.touches.weight * self.manner().w;
        let arrival_speed = self.config().kicks.through_arrival_mps * whim;
        self.to_partner(self.ahead_of_partner(), 0.3, Flight::Ground { arrival_speed })
    }

    pub(super) fn loft(&self) -> Strike {
        self.to_partner(
            self.led(LOFT_MPS),
            0.6,
            Flight::Lofted { angle: self.config().kicks.loft_rad },
        )
    }

    /// Flat and fast, dropping at the partner's feet.
    pub(super) fn drive(&self) -> Strike {
        self.to_partner(
            self.led(LOFT_MPS),
            0.3,
            Flight::Lofted { angle: self.config().kicks.drive_rad },
        )
    }

    pub(super) fn loft_ahead(&self) -> Strike {
        let angle = self.config().kicks.loft_rad;
        self.to_partner(self.ahead_of_partner(), BALL_RADIUS, Flight::Lofted { angle })
    }

    /// Head high, a stride in front of the partner.
    pub(super) fn cross(&self) -> Strike {
        let aim = self.led(LOFT_MPS).move_towards(self.goal() - Vec2::X * 6.0, 1.5);
        self.cross_to(aim)
    }

    /// For a team-mate who is about as tall as he is.
    pub(super) fn head_high(&self) -> f32 {
        1.8 * self.beliefs.own.size()
    }

    pub(super) fn cross_to(&self, aim: Vec2) -> Strike {
        self.to_partner(
            aim,
            self.head_high(),
            Flight::Lofted { angle: self.config().kicks.cross_rad },
        )
    }

    /// To the end of the partner's run in a routine, or else to where he is going.
    pub(super) fn flick(&self) -> Strike {
        let spots = self.other.and_then(|mate| self.beliefs.spots_of(mate, self.briefing));
        self.flick_to(spots.map_or(self.led(LOFT_MPS), |[_, run]| run))
    }

    /// Looped, so that it clears those between them.
    pub(super) fn flick_to(&self, aim: Vec2) -> Strike {
        self.to_partner(aim, 0.9 * self.head_high(), Flight::Lofted { angle: FLICK_RAD })
    }

    /// Inside the post that the keeper leaves more open.
    pub(super) fn shot(&self) -> Strike {
        let (kicks, from) = (&self.config().kicks, self.striking_from());
        let (goal, field) = (self.goal(), self.field());
        if self.beliefs.goal.kind != TargetKind::Goal {
            // A mini goal is passed into.
            let flight = Flight::Ground { arrival_speed: kicks.pass_arrival_mps };
            return Strike {
                purpose: Purpose::Pass,
                aim: goal.extend(0.0),
                flight,
                meant_for: None,
            };
        }
        let keeper = self.beliefs.opponents().find(|opponent| opponent.is_keeper());
        let keeper = keeper.map_or(goal, |keeper| self.place_of(keeper));
        let off_centre = (goal - from).normalize_or_zero().perp_dot(keeper - from);
        // With the keeper in the middle he has no favourite side.
        let whim = if self.began.0.count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
        let open_side = if off_centre.abs() < 0.15 { whim } else { -off_centre.signum() };
        let over_wall = self.beliefs.restart.is_some() && from.distance(goal) > 16.0;
        let inside = kicks.inside_post_m * if self.beliefs.restart.is_some() { 0.75 } else { 1.0 };
        let aim = goal.with_y(
            open_side
                * (field.goal_half_width - inside * (field.goal_half_width / GOAL_HALF_WIDTH)),
        );
        // He places it from close in, and hits it harder and higher from further out.
        let range = (from.distance(goal) / 25.0).min(1.0);
        let (height, speed) = match over_wall {
            true => (1.9, 0.9 * kicks.shot_mps),
            false => (0.6 + 0.6 * range, (0.8 + 0.33 * range) * kicks.shot_mps),
        };
        Strike {
            purpose: Purpose::Shot,
            aim: aim.extend(height * (field.goal_height / GOAL_HEIGHT)),
            flight: Flight::Driven { speed },
            meant_for: None,
        }
    }

    /// High, far and wide, as near to upfield as the way he faces allows.
    pub(super) fn clearance(&self) -> Strike {
        let from = self.beliefs.ball_spot();
        // Facing his own goal he can only turn it aside, even if that gives away a corner.
        let wide = Vec2::new(0.85, 0.6_f32.copysign(from.y));
        let way = (wide + self.beliefs.own.facing.with_y(0.3 * self.beliefs.own.facing.y) * 1.4)
            .normalize_or(Vec2::X);
        let flight = Flight::Lofted { angle: self.config().kicks.clearance_rad };
        Strike {
            purpose: Purpose::Clearance,
            aim: (from + way * 42.0 * self.field().scale).extend(0.0),
            flight,
            meant_for: None,
        }
    }
}
