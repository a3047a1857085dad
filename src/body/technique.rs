//! How well a touch comes off, given ability, pressure and the ball that he was dealt.

use rand::RngExt;

use super::{Ball, BallContest, Challenge, Contact, Dice, Permit, flight::Launch, scatter};
use crate::pitch::{
    Act, Flight, Gesture, Part, PlayerId, Purpose, RestartKind, Strike, Touch, TouchKind, Vec2,
    Vec3,
};

/// An opponent further away than this does not hurry anyone.
const PRESSURE_RANGE_M: f32 = 4.0;
/// The range of speeds over which a sure touch becomes a hopeless one.
const DOUBT_MPS: f32 = 9.0;
/// The chances of a trip are for a tackle at this speed, and grow with it.
const USUAL_TACKLE_MPS: f32 = 3.5;
/// How long a player needs after a strike or a failed touch.
const RECOVERY_S: f32 = 0.45;
/// A keeper who has watched the ball for longer than this misses it less often.
const HURRIED_SAVE_S: f32 = 1.2;
/// A keeper tips over the bar a ball that is this high and this near his line, if he cannot hold it.
const TIP_OVER_HEIGHT_M: f32 = 2.05;
const TIP_OVER_RANGE_M: f32 = 2.5;

/// A player who has reached the ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub player: PlayerId,
    pub part: Part,
    /// From 0, comfortable, to 1, at full stretch.
    pub stretch: f32,
    /// Whether every draw comes out at its middle, as it does in a script.
    pub exact: bool,
}

/// Errors are multiplied by this: 1.5 for no ability, 0.5 for the best.
fn clumsiness(ability: f32) -> f32 {
    1.5 - ability
}

fn veered(velocity: Vec2, radians: f32) -> Vec2 {
    Vec2::from_angle(radians).rotate(velocity)
}

impl Attempt {
    pub(super) fn make(
        self,
        ball: &mut Ball,
        scene: &mut BallContest,
        dice: &mut Dice,
    ) -> Option<Contact> {
        scene.bodies[self.player.index()].ready_at = scene.now.after(RECOVERY_S);
        let mut meant_for = None;
        let kind = match scene.controls[self.player.index()].act {
            _ if self.part == Part::Hands && !ball.in_hands => self.save(ball, scene, dice)?,
            Act::Control(velocity) => self.control(velocity, ball, scene, dice),
            Act::Strike(strike) => {
                meant_for = strike.meant_for;
                self.strike(strike, ball, scene, dice)
            }
            Act::Feint => return Some(Contact::Feint(self.player)),
            _ => return self.tackle(ball, scene, dice),
        };
        // A ball that is punted out of the hands leaves the boot.
        let is_kicked = scene.bodies[self.player.index()].figure.gesture == Gesture::Kick;
        let part = if ball.in_hands && is_kicked { Part::Foot } else { self.part };
        Some(Contact::Touch(Touch { by: self.player, kind, part, meant_for }))
    }

    fn scatter(&self, dice: &mut Dice, deviation: f32) -> f32 {
        if self.exact { 0.0 } else { scatter(dice, deviation) }
    }

    /// From 0 to 1.
    fn draw(&self, dice: &mut Dice) -> f32 {
        if self.exact { 0.5 } else { dice.random() }
    }

    /// Whether a touch at `speed` succeeds, when `limit` is the speed at which half do.
    fn manages(&self, speed: f32, limit: f32, dice: &mut Dice) -> bool {
        self.draw(dice) < 0.5 + (limit - speed) / DOUBT_MPS
    }

    /// From 0, unchallenged, to 1, with an opponent on top of him.
    fn pressure(&self, scene: &BallContest) -> f32 {
        let position = scene.bodies[self.player.index()].figure.position;
        let opponents = self.player.side().opponents().players();
        let figures = opponents.map(|opponent| &scene.bodies[opponent.index()].figure);
        let gaps = figures.filter(|figure| figure.playing).map(|f| f.position.distance(position));
        1.0 - gaps.fold(PRESSURE_RANGE_M, f32::min) / PRESSURE_RANGE_M
    }

    /// The ball's speed as he meets it.
    fn closing_speed(&self, ball: &Ball, scene: &BallContest) -> f32 {
        ball.state.velocity.distance(scene.bodies[self.player.index()].figure.velocity.extend(0.0))
    }

    fn control(
        self,
        wanted: Vec2,
        ball: &mut Ball,
        scene: &mut BallContest,
        dice: &mut Dice,
    ) -> TouchKind {
        let (config, skill) = (&scene.config.control, scene.abilities[self.player.index()].control);
        let (speed, pressure) = (self.closing_speed(ball, scene), self.pressure(scene));
        let is_his = ball.holder == Some(self.player);
        let surprised = ball.possession.0 != self.player.side();
        let awkward = match self.part {
            Part::Head => 1.2,
            Part::Body => 0.4,
            Part::Foot | Part::Hands => 0.0,
        };
        let limit = config.clean_speed_mps * (0.6 + 0.6 * skill)
            - config.stretch_cost_mps * (self.stretch + awkward + 0.5 * pressure)
            - if surprised { config.surprise_cost_mps } else { 0.0 };
        let body = &mut scene.bodies[self.player.index()];
        if body.figure.gesture != Gesture::Header {
            body.begin(Gesture::Prod, 0.25);
        }
        ball.state.spin = Vec3::ZERO;
        if !is_his && !self.manages(speed, limit, dice) {
            // A full stretch only glances it; a ball straight at him comes back off him.
            let veer = self.scatter(dice, 1.7 - 1.1 * self.stretch);
            let kept = 0.25 + 0.4 * veer.cos().max(0.0);
            let rebound = veered(ball.state.velocity.truncate(), veer) * kept;
            ball.state.velocity = rebound.extend(self.draw(dice) * 0.3 * speed);
            return TouchKind::Miscontrol;
        }
        let wanted = wanted.clamp_length_max(12.0);
        let change = wanted.distance(ball.state.velocity.truncate());
        let error =
            config.error_share * change * clumsiness(skill) * body.nerves * (1.0 + pressure);
        ball.state.velocity =
            (wanted + Vec2::new(self.scatter(dice, error), self.scatter(dice, error))).extend(0.0);
        body.ready_at = scene.now.after(if is_his { config.stride_s } else { config.settle_s });
        if is_his { TouchKind::Carry } else { TouchKind::Control }
    }

    fn strike(
        self,
        strike: Strike,
        ball: &mut Ball,
        scene: &mut BallContest,
        dice: &mut Dice,
    ) -> TouchKind {
        let (config, ability) = (&scene.config.strike, &scene.abilities[self.player.index()]);
        let closing = self.closing_speed(ball, scene);
        let punted =
            strike.purpose == Purpose::Clearance || strike.aim.distance(ball.state.position) > 30.0;
        let set_piece = matches!(scene.permit, Permit::Restart(_));
        let (gesture, hardest) = match self.part {
            Part::Hands if set_piece || !punted => (Gesture::Throw, config.hardest_throw_mps),
            Part::Head => {
                (Gesture::Header, config.hardest_header_mps * (0.65 + closing / 50.0).min(1.0))
            }
            _ => (Gesture::Kick, config.hardest_kick_mps),
        };
        let (error, skill) = match (gesture, strike.flight) {
            (Gesture::Header, _) => (config.header_error_rad, ability.heading),
            (Gesture::Throw, _) => (config.pass_error_rad, ability.passing),
            _ if strike.purpose == Purpose::Shot => (config.shot_error_rad, ability.shooting),
            (_, Flight::Ground { .. }) => (config.pass_error_rad, ability.passing),
            _ => (config.loft_error_rad, ability.passing),
        };
        let from = ball.state.position;
        let mut launch =
            Launch::aimed(from, strike.aim, strike.flight, hardest, &scene.config.ball);
        let pressure = self.pressure(scene);
        let body = &mut scene.bodies[self.player.index()];
        // Up to a right angle from the chest is natural; beyond it he hooks or back-heels.
        let awkward = (-body.figure.facing.dot(launch.heading)).max(0.0) + 0.3 * self.stretch;
        let difficulty = clumsiness(skill)
            * body.nerves
            * (1.0
                + config.pressure_error * pressure
                + config.awkward_error * awkward
                + config.first_time_error * closing / 15.0)
            * match scene.permit {
                Permit::Restart(restart) if restart.kind == RestartKind::Penalty => {
                    config.penalty_error
                }
                Permit::Restart(_) => config.set_piece_error,
                _ => 1.0,
            };
        launch.heading = veered(launch.heading, self.scatter(dice, error * difficulty));
        let weight = 1.0 + self.scatter(dice, config.weight_error_share * difficulty);
        launch.speed = (launch.speed * weight.clamp(0.5, 1.4)).min(1.05 * hardest);
        if !matches!(strike.flight, Flight::Ground { .. }) {
            launch.elevation += self.scatter(dice, 0.6 * error * difficulty);
        }
        ball.state = launch.ball(from);
        if gesture == Gesture::Kick {
            let swerve = if strike.purpose == Purpose::Shot { 0.7 } else { 0.3 };
            ball.state.spin.z += self.scatter(dice, swerve * launch.speed);
        }
        body.begin(gesture, RECOVERY_S);
        TouchKind::Strike(strike.purpose)
    }

    /// `None` if it goes past his hands.
    fn save(self, ball: &mut Ball, scene: &mut BallContest, dice: &mut Dice) -> Option<TouchKind> {
        let (config, skill) = (&scene.config.keeper, scene.abilities[self.player.index()].keeping);
        let speed = ball.state.velocity.length();
        let fumble = config.fumble_chance * clumsiness(skill) * (0.15 + self.stretch.powi(2));
        let haste = (HURRIED_SAVE_S / scene.now.since(ball.touched_at)).min(1.0);
        if self.draw(dice) < fumble * (haste * speed / 20.0).powi(2) {
            return None;
        }
        let body = &mut scene.bodies[self.player.index()];
        let limit = config.holding_speed_mps * (0.6 + 0.6 * skill) * (1.0 - 0.45 * self.stretch);
        if self.manages(speed, limit, dice) {
            ball.state.velocity = Vec3::ZERO;
            body.ready_at = scene.now.after(1.0);
            return Some(TouchKind::Catch);
        }
        let (incoming, at) = (ball.state.velocity.truncate(), ball.state.position);
        ball.state.spin = Vec3::ZERO;
        if at.z > TIP_OVER_HEIGHT_M
            && scene.config.field.half_length - at.x.abs() < TIP_OVER_RANGE_M
        {
            ball.state.velocity = (incoming * 0.4).extend(4.5 + 2.0 * self.draw(dice));
            return Some(TouchKind::Parry);
        }
        // He pushes it on toward the side where he met it.
        let side =
            incoming.perp_dot(ball.state.position.truncate() - body.figure.position).signum();
        let veer = side * (2.1 - 1.0 * self.stretch + self.scatter(dice, 0.3));
        ball.state.velocity = (veered(incoming, veer) * 0.45).extend(1.0 + 4.0 * self.draw(dice));
        Some(TouchKind::Parry)
    }

    /// `None` if he gets neither ball nor man.
    fn tackle(self, ball: &mut Ball, scene: &mut BallContest, dice: &mut Dice) -> Option<Contact> {
        let (config, by, on) = (&scene.config.tackle, self.player, ball.holder?);
        let (tackler, carrier) = (scene.bodies[by.index()].figure, scene.bodies[on.index()].figure);
        let approach = (carrier.position - tackler.position).normalize_or_zero();
        let from_behind = 0.5 + 0.5 * approach.dot(carrier.facing);
        let edge = scene.abilities[by.index()].tackling - scene.abilities[on.index()].control;
        let win = config.win_chance + 0.5 * edge - config.shielding_cost * from_behind;
        let means_it = scene.controls[by.index()].act == Act::Trip;
        if !means_it && (self.exact || self.draw(dice) < win) {
            let pace = 3.0 + 5.0 * self.draw(dice);
            let knock = veered(approach, self.scatter(dice, 1.1)) * pace + 0.5 * carrier.velocity;
            ball.state.velocity = knock.extend(0.0);
            scene.bodies[by.index()].begin(Gesture::Tackle, 0.4 * config.recovery_s);
            scene.bodies[on.index()].ready_at = scene.now.after(0.7 * config.recovery_s);
            return Some(Contact::Touch(Touch {
                by,
                kind: TouchKind::Tackle,
                part: self.part,
                meant_for: None,
            }));
        }
        scene.bodies[by.index()].begin(Gesture::Tackle, config.recovery_s);
        scene.bodies[by.index()].ready_at = scene.now.after(1.5 * config.recovery_s);
        let trip = (config.trip_chance
            + (config.trip_chance_from_behind - config.trip_chance) * from_behind)
            * (0.3 + 0.7 * tackler.velocity.length() / USUAL_TACKLE_MPS);
        (means_it || self.draw(dice) < trip).then(|| {
            scene.bodies[on.index()].begin(Gesture::Fall, 3.0);
            Contact::Challenge(Challenge {
                by,
                on,
                at: carrier.position,
                holds: false,
                speed: tackler.velocity.length(),
                from_behind,
            })
        })
    }
}
