//! Going for an opponent or the ball at his feet: when he can, and where the limb then goes.

use super::{
    Clash, Contest, Permit,
    action::{Action, Plan, Stage, clumsiness},
    balance::Blow,
    pose::{Capsule, Limb},
};
use crate::pitch::{
    Act, Effect, Gesture, Lunge, PlayerId, Segment, TICK_S, Vec2, Vec3,
    geometry::{BALL_RADIUS, nearest_along},
};

/// The furthest from his middle that an opponent's can be for a leg, a hand and a shoulder.
const TRIPPING_M: f32 = 1.0;
const LUNGING_M: f32 = 1.7;
const HANDS_M: f32 = 1.1;
const SHOULDER_M: f32 = 0.95;
/// The time in which an arm that is put out comes down again.
const ARM_OUT_S: f32 = 0.9;
/// A keeper's dive at an opponent's feet, and his getting up.
const SPRAWL_S: [f32; 2] = [0.38, 1.05];
/// From under his hips to the toe of a sliding leg.
const SLIDING_LEG_M: f32 = 1.0;
/// A block is made from this near the kick, and this far beside its line.
const BLOCKING_M: std::ops::Range<f32> = 0.9..6.0;
const BESIDE_THE_LINE_M: std::ops::Range<f32> = 0.15..1.1;
/// After this much of a tackle he can no longer change where it goes.
const COMMITTED: f32 = 0.25;

impl Contest<'_> {
    /// Where a thing will be in so many seconds, from where he will be.
    fn offset_in(&self, player: PlayerId, (place, velocity): (Vec2, Vec2), seconds: f32) -> Vec2 {
        let figure = self.figure(player);
        place - figure.position + (velocity - figure.velocity) * seconds
    }

    fn man_in(&self, player: PlayerId, man: PlayerId, seconds: f32) -> Vec2 {
        self.offset_in(player, (self.figure(man).position, self.figure(man).velocity), seconds)
    }

    fn ball_in(&self, player: PlayerId, seconds: f32) -> Vec2 {
        let ball = &self.ball.state;
        self.offset_in(player, (ball.position.truncate(), ball.velocity.truncate()), seconds)
    }

    pub(super) fn plan_for_the_man(&self, player: PlayerId, act: Act) -> Option<Plan> {
        let (body, times) = (&self.bodies[player.index()], &self.contact.wind_ups);
        let (figure, recovery_s) = (&body.figure, self.config.tackle.recovery_s);
        let is_live = matches!(self.permit, Permit::Anyone);
        if self.now < body.ready_at && act != Act::Shield
            || self.ball.in_hands && self.ball.holder == Some(player)
        {
            return None;
        }
        let carrier =
            self.ball.holder.filter(|it| it.side() != player.side() && !self.ball.in_hands);
        let toward = |gesture, seconds: [f32; 2], (on, range_m, height): (PlayerId, f32, f32)| {
            let way = self.man_in(player, on, seconds[0]);
            let to = figure.sees(way).clamp_length_max(0.8).extend(height);
            (way.length() < range_m)
                .then_some(Plan { on: Some(on), ..Plan::new(gesture, seconds, to) })
        };
        let nearest = || self.nearest_opponent(player).map(|(it, _)| it);
        match act {
            Act::Tackle if is_live => self.plan_a_tackle(player, Gesture::Lunge, carrier?),
            Act::Slide
                if is_live && figure.velocity.length() >= self.contact.tackles.slide_from_mps =>
            {
                let is_there_to_win = carrier.is_some() || self.ball.holder.is_none();
                self.plan_a_tackle(
                    player,
                    Gesture::Slide,
                    carrier.or_else(nearest).filter(|_| is_there_to_win)?,
                )
            }
            Act::Trip => toward(
                Gesture::Lunge,
                [0.8 * times.lunge_s, recovery_s],
                (carrier?, TRIPPING_M, 0.25),
            ),
            Act::Lunge(Lunge { slides: true, .. }) => toward(
                Gesture::Slide,
                [times.slide_s, self.contact.tackles.slide_recovery_s],
                (nearest()?, LUNGING_M, 0.25),
            ),
            Act::Lunge(_) if player.is_keeper() => {
                toward(Gesture::Leap, SPRAWL_S, (nearest()?, LUNGING_M, 0.25))
            }
            Act::Lunge(_) => {
                toward(Gesture::Lunge, [times.lunge_s, recovery_s], (nearest()?, LUNGING_M, 0.25))
            }
            Act::Arm(to) => {
                let to = to.truncate().clamp_length_max(HANDS_M).extend(to.z.clamp(0.6, 2.2));
                Some(Plan::new(Gesture::Grab, [times.arm_s, ARM_OUT_S], to))
            }
            Act::Block if is_live => self.plan_a_block(player),
            Act::Hold => {
                let seconds = [times.arm_s, self.contact.arms.hold_s / 0.25];
                toward(Gesture::Grab, seconds, (nearest()?, HANDS_M, 1.3))
            }
            Act::Push => toward(Gesture::Push, [times.arm_s, 0.4], (nearest()?, HANDS_M, 1.3)),
            Act::Charge if is_live => {
                toward(Gesture::Charge, [times.arm_s, 0.5], (nearest()?, SHOULDER_M, 1.4))
            }
            Act::Shield if figure.gesture == Gesture::None && figure.fading.share == 0.0 => {
                Some(Plan::new(Gesture::Shield, [f32::INFINITY; 2], Vec3::ZERO))
            }
            Act::GoDown if is_live => {
                Some(Plan::new(Gesture::None, [f32::INFINITY; 2], Vec3::ZERO))
            }
            _ => None,
        }
    }

    /// Only if the ball will be in reach, and the man not in the way of it.
    fn plan_a_tackle(&self, player: PlayerId, gesture: Gesture, on: PlayerId) -> Option<Plan> {
        let (figure, tackles) = (self.figure(player), &self.contact.tackles);
        let (seconds, reach_m) = match gesture {
            Gesture::Slide => {
                ([self.contact.wind_ups.slide_s, tackles.slide_recovery_s], SLIDING_LEG_M + 0.2)
            }
            _ => (
                [self.contact.wind_ups.lunge_s, self.config.tackle.recovery_s],
                self.config.tackle.reach_m * figure.size(),
            ),
        };
        let (ball, man) = (self.ball_in(player, seconds[0]), self.man_in(player, on, seconds[0]));
        let clearance_m = (ball * nearest_along(Vec2::ZERO, ball, man)).distance(man);
        let to = figure.sees(ball);
        let is_ahead = to.x > if gesture == Gesture::Slide { 0.6 * to.length() } else { -0.3 };
        let is_clear = clearance_m >= tackles.clearance_m || self.cues[player.index()].is_some();
        let is_low = self.ball.state.position.z < self.config.reach.foot_height_m;
        (ball.length() < reach_m && is_ahead && is_clear && is_low)
            .then_some(Plan { on: Some(on), ..Plan::new(gesture, seconds, to.extend(BALL_RADIUS)) })
    }

    /// He reads the line of a kick from its back-lift.
    fn plan_a_block(&self, player: PlayerId) -> Option<Plan> {
        let (kicker, aim) = player.side().opponents().players().find_map(|it| {
            let body = &self.bodies[it.index()];
            let Act::Strike(strike) = body.action?.act else { return None };
            (body.figure.progress > 0.1).then_some((it, strike.aim))
        })?;
        let seconds = [self.contact.wind_ups.lunge_s, self.config.tackle.recovery_s];
        let (ball, way) = (
            self.ball_in(player, seconds[0]),
            (aim - self.ball.state.position).normalize_or_zero(),
        );
        let along_m = -ball.dot(way.truncate());
        let (beside, height) = (ball + way.truncate() * along_m, BALL_RADIUS + way.z * along_m);
        let to = self.figure(player).sees(beside * 1.2).extend(height.clamp(BALL_RADIUS, 0.45));
        (BLOCKING_M.contains(&along_m) && BESIDE_THE_LINE_M.contains(&beside.length()))
            .then_some(Plan { on: Some(kicker), ..Plan::new(Gesture::Lunge, seconds, to) })
    }

    /// The first tick of an action.
    pub(super) fn go_for_the_man(&mut self, player: PlayerId, action: Action) -> Option<Clash> {
        let (figure, tackles) = (*self.figure(player), &self.contact.tackles);
        match action.act {
            Act::Tackle | Act::Slide if !action.is_exact => {
                let wildness =
                    figure.velocity.length() + tackles.studs_error_mps * action.errors.lift;
                let effort = (0.6 + 0.3 * (wildness - tackles.studs_from_mps)).clamp(0.0, 1.0);
                self.bodies[player.index()].figure.reach.effort = effort;
            }
            Act::Lunge(Lunge { studs, .. }) => {
                self.bodies[player.index()].figure.reach.effort = studs.clamp(0.0, 1.0);
            }
            Act::Charge => {
                let way = self.man_in(player, action.plan.on?, 0.0).normalize_or_zero();
                let force = self.contact.arms.charge_mps * (1.0 + 0.25 * action.errors.weight);
                self.bodies[player.index()].shove = way * force;
            }
            Act::GoDown => {
                let was_touched = self.bodies[player.index()].was_met_within(1.0, self.now);
                let way = figure.velocity.normalize_or(figure.facing);
                self.knock(player, Blow { way, mps: 0.0, least: Effect::Falls });
                return (!was_touched).then_some(Clash::WentDown(player));
            }
            _ => {}
        }
        self.follow_the_man(player);
        None
    }

    pub(super) fn follow_the_man(&mut self, player: PlayerId) {
        let body = &self.bodies[player.index()];
        let (Some(mut action), figure) = (body.action, body.figure) else { return };
        let Some(on) = action.plan.on else { return };
        let left_s = (1.0 - figure.progress / Gesture::CONTACT).max(0.0) * action.plan.seconds[0];
        let on_him = |point: Vec3| {
            let offset =
                self.offset_in(player, (point.truncate(), self.figure(on).velocity), left_s);
            offset.extend(point.z)
        };
        let from_me =
            |height: f32| Capsule { ends: [figure.position.extend(height); 2], radius: 0.0 };
        let (offset, reach_m) = match action.act {
            Act::Tackle | Act::Slide => {
                let is_following = figure.progress < COMMITTED || action.is_exact;
                if is_following && action.stage == Stage::Reaching {
                    action.spot = self.tackling_spot(player, &action, left_s);
                }
                let offset = action.spot - (figure.position + figure.velocity * left_s).extend(0.0);
                match action.act {
                    Act::Tackle => {
                        (offset, self.config.tackle.reach_m * figure.size() - BALL_RADIUS)
                    }
                    _ if is_following => {
                        let way = offset.truncate().normalize_or(figure.facing);
                        ((way * SLIDING_LEG_M).extend(offset.z), SLIDING_LEG_M)
                    }
                    // The leg stays out, and he slides on behind it.
                    _ => return,
                }
            }
            act if let Some(Lunge { height, short_m, .. }) = act.lunge() => {
                let (pose, shins) = (self.pose(on), [Segment::LeftShin, Segment::RightShin]);
                let (shin, _) = pose.nearest(&shins, &from_me(0.1));
                let Limb { root: hip, middle: knee, end: ankle } =
                    pose.legs[usize::from(shin == Segment::RightShin)];
                let point = ankle.lerp(knee, height.clamp(0.0, 1.0));
                let offset = on_him(point + (hip - knee) * (height - 1.0).clamp(0.0, 1.0));
                let short = offset.truncate().move_towards(Vec2::ZERO, short_m.max(0.0));
                (short.extend(offset.z), TRIPPING_M + 0.1)
            }
            Act::Hold | Act::Push => {
                let (_, gap) =
                    self.pose(on).nearest(&[Segment::Trunk], &from_me(1.25 * figure.size()));
                (on_him(gap.at - gap.way * (0.5 * gap.metres - 0.02)), HANDS_M)
            }
            _ => return,
        };
        let mut to = figure.as_seen().sees(offset.truncate()).clamp_length_max(reach_m);
        if action.act == Act::Push {
            // Two hands cannot push behind the shoulders.
            to.x = to.x.max(0.0);
        }
        let body = &mut self.bodies[player.index()];
        body.aim_at(to.extend(offset.z));
        body.action = Some(action);
    }

    /// Where he takes the ball to be at the contact, with his errors of aim and timing.
    fn tackling_spot(&self, player: PlayerId, action: &Action, left_s: f32) -> Vec3 {
        let (body, ball, tackles) =
            (&self.bodies[player.index()], &self.ball.state, &self.contact.tackles);
        let closing = ball.velocity.truncate() - body.figure.velocity;
        let guile = action.plan.on.map_or(0.5, |it| self.abilities[it.index()].control);
        let size =
            clumsiness(self.abilities[player.index()].tackling) * (0.5 + guile) * body.nerves;
        let error = action.errors.line * tackles.aim_error_m
            + closing * action.errors.timing * tackles.timing_error_s;
        let spot = ball.position.truncate() + ball.velocity.truncate() * (left_s - TICK_S).max(0.0);
        let wildness = body.figure.reach.effort.powi(2) * (0.1 + 0.3 * action.errors.care);
        (spot + error * size).extend(ball.position.z.min(0.6) + wildness)
    }
}
