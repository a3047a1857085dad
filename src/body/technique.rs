//! How well a touch comes off, given ability, pressure and the ball that he was dealt.

use super::{
    Contact, Contest, Permit,
    action::{Action, Errors, Stage, clumsiness},
    flight::Launch,
};
use crate::pitch::{
    Act, Flight, Gesture, Part, PlayerId, Purpose, RestartKind, Strike, Touch, TouchKind, Vec2,
    Vec3,
};

/// An opponent further away than this does not hurry anyone.
const PRESSURE_RANGE_M: f32 = 4.0;
/// The range of speeds over which a sure touch becomes a hopeless one.
const DOUBT_MPS: f32 = 9.0;
/// A ball that is met within this of its middle is held, and one that is met beyond it glances off.
const TRUE_M: f32 = 0.04;
const GLANCING_M: f32 = 0.08;
/// Hands that are this far out are beaten.
const BEATEN_M: f32 = 0.4;
/// How long a player needs after a strike or a failed touch.
const RECOVERY_S: f32 = 0.45;
/// A keeper who has watched the ball for longer than this misses it less often.
const HURRIED_SAVE_S: f32 = 1.2;
/// A keeper tips over the bar a ball that is this high and this near his line, if he cannot hold it.
const TIP_OVER_HEIGHT_M: f32 = 2.05;
const TIP_OVER_RANGE_M: f32 = 2.5;

fn veered(velocity: Vec2, radians: f32) -> Vec2 {
    Vec2::from_angle(radians).rotate(velocity)
}

/// How far he strays with this much care at `speed`, when `limit` is the speed at which half of
/// his touches are true.
fn strays(care: f32, speed: f32, limit: f32) -> f32 {
    (TRUE_M * care / (0.5 + (limit - speed) / DOUBT_MPS).max(0.01)).min(GLANCING_M)
}

impl Contest<'_> {
    /// From 0, unchallenged, to 1, with an opponent on top of him.
    fn pressure(&self, player: PlayerId) -> f32 {
        let gap = self.nearest_opponent(player).map_or(PRESSURE_RANGE_M, |(_, way)| way.length());
        (1.0 - gap / PRESSURE_RANGE_M).max(0.0)
    }

    /// The ball's speed as he meets it.
    fn closing_speed(&self, player: PlayerId) -> f32 {
        self.ball.state.velocity.distance(self.figure(player).velocity.extend(0.0))
    }

    /// By how much the limb that is to take the ball will miss its middle.
    pub(super) fn stray_m(&self, player: PlayerId, action: &Action) -> f32 {
        let (ball, ability) = (&*self.ball, &self.abilities[player.index()]);
        let (stretch, Errors { care, line, .. }) = (action.plan.stretch, action.errors);
        let size = match (action.act, action.plan.gesture) {
            _ if ball.holder == Some(player) => 0.0,
            (Act::Catch | Act::Dive(_), _) => {
                let (config, speed) = (&self.config.keeper, ball.state.velocity.length());
                let watched_s = self.now.since(ball.touched_at) + action.plan.seconds[0];
                let haste = (HURRIED_SAVE_S / watched_s).min(1.0);
                let fumble = config.fumble_chance
                    * clumsiness(ability.keeping)
                    * (0.15 + stretch.powi(2))
                    * (haste * speed / 20.0).powi(2);
                let limit = config.holding_speed_mps
                    * (0.6 + 0.6 * ability.keeping)
                    * (1.0 - 0.45 * stretch);
                if care > 1.0 - fumble {
                    BEATEN_M
                } else {
                    strays(care / (1.0 - fumble), speed, limit)
                }
            }
            (Act::Control(_), gesture) => {
                let config = &self.config.control;
                let awkward = match gesture {
                    Gesture::Jump => 1.2,
                    Gesture::Chest | Gesture::Thigh => 0.4,
                    _ => 0.0,
                };
                let limit = config.clean_speed_mps * (0.6 + 0.6 * ability.control)
                    - config.stretch_cost_mps * (stretch + awkward + 0.5 * self.pressure(player))
                    - config.surprise_cost_mps * f32::from(ball.possession.0 != player.side());
                strays(care, self.closing_speed(player), limit)
            }
            _ => 0.0,
        };
        size.copysign(line.x)
    }

    /// The limb has met the ball, which goes as his errors send it.
    pub(super) fn make(&mut self, by: PlayerId, action: Action, part: Part) -> Contact {
        let body = &mut self.bodies[by.index()];
        (body.played_at, body.ready_at) = (Some(self.now), self.now.after(RECOVERY_S));
        // A leg or an elbow that has played the ball can still catch the man.
        let goes_on =
            matches!(action.plan.gesture, Gesture::Lunge | Gesture::Slide | Gesture::Jump);
        body.action = goes_on.then_some(Action { stage: Stage::Played, ..action });
        body.wind_up_by(action.quickest(0.1));
        let (kind, meant_for) = match action.act {
            Act::Control(velocity) => (self.control(by, &action, velocity), None),
            Act::Strike(strike) => (self.strike(by, &action, strike), strike.meant_for),
            Act::Catch | Act::Dive(_) => (self.save(by, &action), None),
            _ => (self.tackle(by, &action), None),
        };
        let touch = Touch { by, kind, part, meant_for };
        self.ball.touched(touch, self.now, self.config);
        if let Act::Strike(strike) = action.act {
            self.ball.aim = Some(strike.aim.truncate());
        }
        Contact::Touch(touch)
    }

    fn control(&mut self, player: PlayerId, action: &Action, wanted: Vec2) -> TouchKind {
        let (config, skill) = (&self.config.control, self.abilities[player.index()].control);
        let (speed, pressure) = (self.closing_speed(player), self.pressure(player));
        let (is_his, errors) = (self.ball.holder == Some(player), action.errors);
        let (body, ball) = (&mut self.bodies[player.index()], &mut self.ball.state);
        ball.spin = Vec3::ZERO;
        if action.stray_m.abs() > TRUE_M {
            // A full stretch only glances it; a ball straight at him comes back off him.
            let veer = errors.line.x * (1.7 - 1.1 * action.plan.stretch);
            let kept = 0.25 + 0.4 * veer.cos().max(0.0);
            let rebound = veered(ball.velocity.truncate(), veer) * kept;
            ball.velocity = rebound.extend((0.19 * errors.lift.abs()).min(0.3) * speed);
            return TouchKind::Miscontrol;
        }
        let wanted = wanted.clamp_length_max(12.0);
        let change = wanted.distance(ball.velocity.truncate());
        let error =
            config.error_share * change * clumsiness(skill) * body.nerves * (1.0 + pressure);
        ball.velocity = (wanted + errors.line * error).extend(0.0);
        body.ready_at = self.now.after(if is_his { config.stride_s } else { config.settle_s });
        if is_his { TouchKind::Carry } else { TouchKind::Control }
    }

    fn strike(&mut self, player: PlayerId, action: &Action, strike: Strike) -> TouchKind {
        let (config, ability) = (&self.config.strike, &self.abilities[player.index()]);
        let (closing, gesture, errors) =
            (self.closing_speed(player), action.plan.gesture, action.errors);
        let hardest = match gesture {
            Gesture::Release => config.hardest_throw_mps,
            Gesture::Jump => config.hardest_header_mps * (0.65 + closing / 50.0).min(1.0),
            _ => config.hardest_kick_mps,
        } * self.bodies[player.index()].physique.kick;
        let (error, skill) = match (gesture, strike.flight) {
            (Gesture::Jump, _) => (config.header_error_rad, ability.heading),
            (Gesture::Release, _) => (config.pass_error_rad, ability.passing),
            _ if strike.purpose == Purpose::Shot => (config.shot_error_rad, ability.shooting),
            (_, Flight::Ground { .. }) => (config.pass_error_rad, ability.passing),
            _ => (config.loft_error_rad, ability.passing),
        };
        let from = self.ball.state.position;
        let mut launch = Launch::aimed(from, strike.aim, strike.flight, hardest, &self.config.ball);
        let body = &self.bodies[player.index()];
        // Up to a right angle from the chest is natural; beyond it he hooks or back-heels.
        let awkward =
            (-body.figure.facing.dot(launch.heading)).max(0.0) + 0.3 * action.plan.stretch;
        let footing = match gesture {
            Gesture::Strike => body.physique.error_with(body.figure.reach.is_left),
            _ => 1.0,
        };
        let difficulty = clumsiness(skill)
            * footing
            * body.nerves
            * (1.0
                + config.pressure_error * self.pressure(player)
                + config.awkward_error * awkward
                + config.first_time_error * closing / 15.0)
            * match self.permit {
                Permit::Restart(restart) if restart.kind == RestartKind::Penalty => {
                    config.penalty_error
                }
                Permit::Restart(_) => config.set_piece_error,
                _ => 1.0,
            };
        launch.heading = veered(launch.heading, errors.line.x * error * difficulty);
        let weight = 1.0 + errors.weight * config.weight_error_share * difficulty;
        launch.speed = (launch.speed * weight.clamp(0.5, 1.4)).min(1.05 * hardest);
        if !matches!(strike.flight, Flight::Ground { .. }) {
            launch.elevation += errors.lift * 0.6 * error * difficulty;
        }
        self.ball.state = launch.ball(from);
        if gesture == Gesture::Strike {
            let swerve = if strike.purpose == Purpose::Shot { 0.7 } else { 0.3 };
            self.ball.state.spin.z += errors.line.y * swerve * launch.speed;
        }
        TouchKind::Strike(strike.purpose)
    }

    fn save(&mut self, player: PlayerId, action: &Action) -> TouchKind {
        let (body, ball) = (&mut self.bodies[player.index()], &mut self.ball.state);
        let (incoming, at, errors) = (ball.velocity.truncate(), ball.position, action.errors);
        ball.spin = Vec3::ZERO;
        if action.stray_m.abs() <= TRUE_M {
            ball.velocity = Vec3::ZERO;
            body.ready_at = self.now.after(1.0);
            match action.plan.gesture {
                Gesture::Leap => body.figure.reach.effort = 1.0,
                _ => body.settle_into(Gesture::Hold, self.now),
            }
            return TouchKind::Catch;
        }
        let lift = (0.5 + 0.29 * errors.lift).clamp(0.0, 1.0);
        if at.z > TIP_OVER_HEIGHT_M && self.config.field.half_length - at.x.abs() < TIP_OVER_RANGE_M
        {
            ball.velocity = (incoming * 0.4).extend(4.5 + 2.0 * lift);
            return TouchKind::Parry;
        }
        // He pushes it on toward the side where he met it.
        let side = incoming.perp_dot(at.truncate() - body.figure.position).signum();
        let veer = side * (2.1 - action.plan.stretch + 0.3 * errors.line.y);
        ball.velocity = (veered(incoming, veer) * 0.45).extend(1.0 + 4.0 * lift);
        TouchKind::Parry
    }

    /// The ball goes on the way that the boot was going.
    fn tackle(&mut self, player: PlayerId, action: &Action) -> TouchKind {
        if let Some(carrier) = self.ball.holder {
            self.bodies[carrier.index()].ready_at = self.now.after(self.config.tackle.recovery_s);
        }
        let (body, ball) = (&mut self.bodies[player.index()], &mut self.ball.state);
        let way = (ball.position.truncate() - body.figure.position).normalize_or_zero();
        let knock = veered(way, 0.8 * action.errors.weight) * (3.0 + 4.0 * action.errors.care);
        ball.velocity =
            (knock + 0.4 * ball.velocity.truncate() + 0.3 * body.figure.velocity).extend(0.0);
        if action.plan.gesture == Gesture::Lunge {
            body.recover_within(0.5 * self.config.tackle.recovery_s);
        }
        TouchKind::Tackle
    }
}
