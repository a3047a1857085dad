//! Going for the ball: when and with what he can meet it, and keeping the limb on it until he does.

use super::{
    Body, Contest, Foot, Permit,
    action::{Action, Plan, Stage},
    dive::LONGEST_LEAP_S,
};
use crate::pitch::{
    Act, Figure, Flight, Gesture, PlayerId, Purpose, Reach, RestartKind, Strike, TICK_S, Vec2,
    Vec3,
    geometry::{BALL_RADIUS, GRAVITY_MPS2},
};

/// How far from the spot a throw-in may be taken.
const THROW_IN_LEEWAY_M: f32 = 2.0;
/// A higher ball is headed and not volleyed, and is taken on the chest and not the thigh.
const VOLLEY_HEIGHT_M: f32 = 1.15;
/// Once he is on his way he finds this much more reach, and waits this much longer than he meant to.
const SPARE_M: f32 = 0.1;
const SPARE_S: f32 = 0.1;
/// What a kick, a jump or a dive adds to the least wind-up, and what each m/s of running adds.
const SWING_S: f32 = 0.04;
const S_PER_MPS: f32 = 0.006;
/// Up to this much of a gesture he can think better of it.
const PULLING_OUT: f32 = 0.36;
/// Where a keeper drops the ball to punt it, or to play it with his feet.
const DROP: Vec3 = Vec3::new(0.5, 0.0, 0.55);

/// Where and when he would meet the ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    /// From the end of this tick, so a meeting in this tick is at zero or before.
    pub seconds: f32,
    /// From where he will be, in the pitch's axes.
    pub offset: Vec3,
    /// Whether the ball would have hit him by then.
    is_through_him: bool,
}

fn is_a_punt(strike: &Strike, from: Vec3) -> bool {
    strike.purpose == Purpose::Clearance || strike.aim.distance(from) > 30.0
}

/// How far back the leg goes, from 0 to 1.
fn back_lift(strike: &Strike, from: Vec3) -> f32 {
    match strike.flight {
        Flight::Driven { speed } => speed / 26.0,
        Flight::Ground { .. } => 0.15 + strike.aim.distance(from) / 45.0,
        _ => 0.4 + strike.aim.distance(from) / 60.0,
    }
    .min(1.0)
}

/// He kicks with his stronger foot, unless the ball is well to its far side. A touch is with the
/// foot that is coming forward.
fn is_left_footed(Body { figure, physique, .. }: &Body, plan: &Plan) -> bool {
    let speed = figure.velocity.length();
    let stride = figure.stride + plan.seconds[0] * speed / Figure::stride_m(speed, physique.size);
    let aside_m = if physique.foot == Some(Foot::Both) { 0.0 } else { 0.3 * physique.size };
    match plan.gesture {
        _ if plan.reach.to.y.abs() > aside_m => plan.reach.to.y > 0.0,
        Gesture::Touch if speed > 1.0 => !(0.1..0.6).contains(&stride.fract()),
        _ => physique.favours_the_left(figure.number),
    }
}

impl Contest<'_> {
    /// Nobody who is further from the ball than this could start to play it.
    pub(super) fn range_m(&self) -> f32 {
        2.0 + (self.ball.state.velocity.length() + 5.0) * LONGEST_LEAP_S
    }

    pub(super) fn least_s(&self, player: PlayerId, act: Act) -> f32 {
        let is_a_save =
            matches!(act, Act::Catch | Act::Dive(_)) && matches!(self.permit, Permit::Anyone);
        let late_s = self.bodies[player.index()].physique.late_s * f32::from(is_a_save);
        let swing_s = if matches!(act, Act::Strike(_) | Act::Dive(_)) { SWING_S } else { 0.0 };
        self.contact.wind_ups.hurried_s
            + swing_s
            + late_s
            + S_PER_MPS * self.figure(player).velocity.length()
    }

    /// The first moment from `earliest_s` at which the ball is within `near_m` and under
    /// `ceiling_m`, or else is as near as it will be.
    pub(super) fn meeting(
        &self,
        figure: &Figure,
        path: [Vec3; 2],
        earliest_s: f32,
        (near_m, ceiling_m): (f32, f32),
    ) -> Meeting {
        let ball = &self.ball.state;
        let (offset, closing) = (
            ball.position.truncate() - figure.position,
            ball.velocity.truncate() - figure.velocity,
        );
        let per_speed_squared = closing.length_squared().max(1e-6).recip();
        let nearest_s = -offset.dot(closing) * per_speed_squared;
        let miss_squared = (offset + closing * nearest_s).length_squared();
        let entry_s =
            nearest_s - ((near_m * near_m - miss_squared).max(0.0) * per_speed_squared).sqrt();
        // He waits for an easier touch only if one is quickly coming.
        let soonest = offset + closing * earliest_s;
        let is_coming = -soonest.dot(closing) > 0.5 * soonest.length();
        let mut seconds = if is_coming { entry_s.max(earliest_s) } else { earliest_s };
        let (above, rise) = (ball.position.z - ceiling_m, ball.velocity.z);
        let height =
            |seconds: f32| ball.position.z + (rise - 0.5 * GRAVITY_MPS2 * seconds) * seconds;
        if height(seconds) > ceiling_m {
            seconds =
                (rise + (rise * rise + 2.0 * GRAVITY_MPS2 * above).max(0.0).sqrt()) / GRAVITY_MPS2;
        }
        let bounced = |z: f32| match z < BALL_RADIUS && rise < -1.0 {
            true => BALL_RADIUS + (BALL_RADIUS - z) * self.config.ball.turf_bounce,
            false => z.max(BALL_RADIUS),
        };
        let offset = match seconds <= 0.0 {
            true => {
                path[1].lerp(path[0], (-seconds / TICK_S).min(1.0)) - figure.position.extend(0.0)
            }
            false => (offset + closing * seconds).extend(bounced(height(seconds))),
        };
        let is_through_him = (-TICK_S..seconds).contains(&nearest_s)
            && miss_squared < 0.25 * 0.25
            && closing.length_squared() > 4.0 * 4.0;
        Meeting { seconds, offset, is_through_him }
    }

    /// How far out a gesture reaches, and between which heights, for a body of this size.
    fn envelope(&self, gesture: Gesture, size: f32) -> (f32, [f32; 2]) {
        let (reach, keeper) = (&self.config.reach, &self.config.keeper);
        let (out_m, heights) = match gesture {
            Gesture::Thigh => (reach.body_m, [0.7, VOLLEY_HEIGHT_M]),
            Gesture::Chest => (reach.body_m, [0.9, reach.chest_height_m + 0.2]),
            Gesture::Jump => (reach.body_m, [1.1, reach.head_height_m]),
            Gesture::Gather => (keeper.reach_m, [BALL_RADIUS, keeper.reach_height_m]),
            Gesture::Leap => (keeper.dive_reach_m - SPARE_M, [BALL_RADIUS, keeper.reach_height_m]),
            _ => (reach.foot_m, [BALL_RADIUS, VOLLEY_HEIGHT_M]),
        };
        (out_m * size, heights.map(|height| (height * size).max(BALL_RADIUS)))
    }

    /// A high ball uses up some of a keeper's reach, which leaves the top corners open.
    fn gap_m(&self, gesture: Gesture, offset: Vec3, size: f32) -> f32 {
        let by_hand = matches!(gesture, Gesture::Gather | Gesture::Leap);
        let rise =
            (offset.z - self.config.reach.chest_height_m * size).max(0.0) * f32::from(by_hand);
        offset.truncate().extend(0.7 * rise).length()
    }

    pub(super) fn stretch(&self, gesture: Gesture, offset: Vec3, size: f32) -> f32 {
        let (easy_m, (limit_m, _)) =
            (self.config.reach.easy_m * size, self.envelope(gesture, size));
        ((self.gap_m(gesture, offset, size) - easy_m) / (limit_m - easy_m).max(0.01))
            .clamp(0.0, 1.0)
    }

    fn is_allowed(&self, player: PlayerId, act: Act) -> bool {
        let Permit::Restart(restart) = self.permit else { return act != Act::Feint };
        let at_spot = self.figure(player).position.distance(restart.spot) < THROW_IN_LEEWAY_M;
        let in_position = restart.kind != RestartKind::ThrowIn || (self.ball.in_hands && at_spot);
        player.side() == restart.side
            && match act {
                Act::Catch => restart.kind == RestartKind::ThrowIn,
                Act::Feint => restart.ready.is_some() && restart.kind == RestartKind::Penalty,
                Act::Strike(_) => restart.ready.is_some() && in_position,
                _ => false,
            }
    }

    /// A ball under another's control is only there to take when he has let it run too far.
    fn is_guarded_from(&self, player: PlayerId) -> bool {
        let gap =
            |it: PlayerId| self.figure(it).position.distance(self.ball.state.position.truncate());
        self.ball.holder.is_some_and(|owner| {
            owner != player
                && (owner.side() == player.side()
                    || gap(owner) < self.config.reach.foot_m.max(gap(player)))
        })
    }

    pub(super) fn plan_for_the_ball(
        &self,
        player: PlayerId,
        act: Act,
        path: [Vec3; 2],
    ) -> Option<Plan> {
        let (body, ball, times) =
            (&self.bodies[player.index()], &*self.ball, &self.contact.wind_ups);
        let (figure, reach, size) = (&body.figure, &self.config.reach, body.physique.size);
        let easy_m = reach.easy_m * size;
        let least_s = self.least_s(player, act).max(self.wait_s(player) + TICK_S);
        if let Act::Dive(toward) = act {
            return Some(self.plan_a_dive(player, toward, path));
        } else if !self.is_allowed(player, act) {
            return None;
        } else if ball.in_hands {
            let has_it_in_both = !figure.gesture.eases_itself() && figure.fading.share < 0.3;
            let may = ball.holder == Some(player) && least_s <= times.throw_s && has_it_in_both;
            return self.plan_to_let_go(player, act).filter(|_| may);
        } else if self.is_guarded_from(player) {
            return None;
        }
        let highest =
            self.envelope(if act == Act::Catch { Gesture::Gather } else { Gesture::Jump }, size);
        let meeting =
            |seconds: f32| self.meeting(figure, path, seconds - TICK_S, (easy_m, highest.1[1]));
        let mut met = meeting(least_s);
        let to = |met: &Meeting| figure.sees(met.offset.truncate()).extend(met.offset.z);
        let (gesture, usual_s, after_s) = match (act, met.offset.z / size) {
            (Act::Catch, _) => (Gesture::Gather, times.hands_s, 0.4),
            (Act::Control(_), z) if z < reach.foot_height_m => {
                (Gesture::Touch, times.touch_s, 0.22)
            }
            (Act::Control(_), z) if z < 1.0 && to(&met).y.abs() > 0.6 => {
                (Gesture::Touch, times.touch_s, 0.3)
            }
            (Act::Control(_), z) if z < 1.0 => (Gesture::Thigh, times.kick_s, 0.3),
            (Act::Control(_), z) if z < reach.chest_height_m => {
                (Gesture::Chest, times.kick_s, 0.35)
            }
            (Act::Strike(_) | Act::Feint, z) if z < VOLLEY_HEIGHT_M - 0.05 => {
                (Gesture::Strike, times.kick_s, 0.42)
            }
            _ => (Gesture::Jump, times.jump_s, 0.42),
        };
        let usual_s = usual_s.max(self.least_s(player, act) + TICK_S);
        if met.seconds > usual_s - 0.5 * TICK_S {
            return None;
        }
        // A kick has its whole back-lift if the ball will wait for that.
        if gesture == Gesture::Strike && self.cues[player.index()].is_none() {
            let (later, gap_m) = (meeting(usual_s), met.offset.truncate().length());
            let will_wait = later.offset.truncate().length() < gap_m.max(easy_m) + SPARE_M;
            if will_wait && !later.is_through_him && later.offset.z < 0.5 {
                met = later;
            }
        }
        // Nobody stretches for a ball that he has had no time to see.
        let is_a_reflex = ball.holder.is_none()
            && act != Act::Catch
            && matches!(self.permit, Permit::Anyone)
            && self.now.since(ball.touched_at) + met.seconds < reach.reflex_s;
        let limit_m = if is_a_reflex { easy_m + 0.01 } else { self.envelope(gesture, size).0 };
        if self.gap_m(gesture, met.offset, size) > limit_m || met.is_through_him {
            return None;
        }
        let mut plan = Plan::new(gesture, [met.seconds + TICK_S, after_s], to(&met));
        plan.stretch = self.stretch(gesture, met.offset, size);
        plan.reach.is_left = is_left_footed(body, &plan);
        plan.reach.effort = match act {
            Act::Strike(strike) if gesture == Gesture::Strike => {
                back_lift(&strike, path[1])
                    * (1.05 - 0.6 * met.offset.z)
                    * (plan.seconds[0] / times.kick_s).min(1.0).powi(2)
            }
            Act::Feint => 0.8,
            Act::Control(_) if gesture == Gesture::Touch && ball.holder.is_none() => {
                (ball.state.velocity.distance(figure.velocity.extend(0.0)) / 10.0).min(1.0)
            }
            _ => 0.0,
        };
        Some(plan)
    }

    fn plan_to_let_go(&self, player: PlayerId, act: Act) -> Option<Plan> {
        let Body { figure, physique, .. } = &self.bodies[player.index()];
        let (times, is_left) = (&self.contact.wind_ups, physique.favours_the_left(figure.number));
        let drop = DROP * physique.size;
        match act {
            Act::Strike(strike)
                if matches!(self.permit, Permit::Anyone)
                    && is_a_punt(&strike, self.ball.state.position) =>
            {
                let reach = Reach { to: drop, effort: 0.9, is_left };
                Some(Plan { reach, ..Plan::new(Gesture::Strike, [times.throw_s, 0.5], drop) })
            }
            Act::Strike(_) => Some(Plan::new(Gesture::Release, [times.throw_s, 0.45], Vec3::ZERO)),
            Act::Control(_) => Some(Plan::new(Gesture::Gather, [times.throw_s, 0.3], drop)),
            _ => None,
        }
    }

    /// The first tick of an action.
    pub(super) fn go_for_the_ball(&mut self, player: PlayerId, action: Action) {
        if let Act::Dive(toward) = action.act {
            let spring = self.spring(player, toward);
            let body = &mut self.bodies[player.index()];
            body.shove = spring - body.figure.velocity;
        }
        // Beside an opponent he jumps with the nearer arm up, to make room.
        let jumps = action.plan.gesture == Gesture::Jump;
        let rival = jumps.then(|| self.nearest_opponent(player)).flatten();
        if let Some((_, way)) = rival.filter(|(_, way)| way.length() < 2.0) {
            let (body, arms) = (&mut self.bodies[player.index()], &self.contact.arms);
            let raised = arms.elbow + arms.elbow_error * body.nerves * action.errors.timing;
            body.figure.reach.effort = raised.clamp(0.0, 1.0);
            body.figure.reach.is_left = body.figure.sees(way).y > 0.0;
        }
    }

    /// He times his wind-up by the ball, and keeps his limb on it, until somebody else plays it.
    pub(super) fn follow_the_ball(&mut self, player: PlayerId, path: [Vec3; 2]) {
        let (body, ball) = (&self.bodies[player.index()], &*self.ball);
        let Some(mut action) = body.action else { return };
        let (figure, gesture) = (body.figure.as_seen(), body.figure.gesture);
        let (progress, least_s) = (body.figure.progress, self.least_s(player, action.act));
        if ball.holder == Some(player) && ball.in_hands || action.stage != Stage::Reaching {
            return;
        }
        let quickest = match gesture {
            Gesture::Leap => Gesture::CONTACT * TICK_S / least_s,
            _ => action.quickest(least_s.min(action.plan.seconds[0])),
        };
        let is_beaten = ball.touched_at >= action.began && gesture != Gesture::Leap;
        if is_beaten || ball.in_hands || matches!(self.permit, Permit::Nobody) {
            action.stage = Stage::Late;
            let body = &mut self.bodies[player.index()];
            // Hands are soon ready again.
            body.action =
                Some(action).filter(|_| gesture != Gesture::Gather && progress > PULLING_OUT);
            return body.wind_up_by(quickest);
        }
        if progress >= Gesture::CONTACT {
            return;
        }
        let size = body.physique.size;
        let (limit_m, heights) = self.envelope(gesture, size);
        let fewest = ((Gesture::CONTACT - progress) / quickest - 0.01)
            .ceil()
            .max((self.wait_s(player) / TICK_S).round() + 1.0);
        let near_m = if gesture == Gesture::Leap { 0.0 } else { self.config.reach.easy_m * size };
        let moving = Figure { velocity: body.figure.velocity + body.shove, ..figure };
        let ceiling_m = if gesture == Gesture::Leap { f32::INFINITY } else { heights[1] };
        let mut met = self.meeting(&moving, path, (fewest - 2.0) * TICK_S, (near_m, ceiling_m));
        if gesture == Gesture::Leap && self.is_yet_to_come(met.offset) {
            return;
        }
        let left_s = action.plan.seconds[0] + SPARE_S - self.now.since(action.began);
        if met.seconds > left_s {
            let seconds = left_s.max((fewest - 2.0) * TICK_S);
            met = self.meeting(&moving, path, seconds, (f32::INFINITY, f32::INFINITY));
        }
        let ticks = fewest.max((met.seconds / TICK_S).ceil() + 1.0);

        let mut to = figure.sees(met.offset.truncate()).extend(met.offset.z);
        to += match gesture {
            // Hands that are wrong are under the ball or over it.
            Gesture::Gather | Gesture::Leap => Vec3::Z * action.stray_m.abs().copysign(1.0 - to.z),
            _ => to.truncate().normalize_or(Vec2::X).perp().extend(0.0) * action.stray_m,
        };
        to.z = to.z.clamp(heights[0], heights[1]);
        let room_m =
            (limit_m + SPARE_M).powi(2) - self.gap_m(gesture, Vec3::Z * to.z, size).powi(2);
        let to = to.truncate().clamp_length_max(room_m.max(0.0).sqrt()).extend(to.z);
        let short = if action.act == Act::Feint { Vec3::X * 0.3 } else { Vec3::ZERO };
        let body = &mut self.bodies[player.index()];
        body.wind_up_by(0.0);
        body.figure.progress = if ticks <= 1.0 {
            Gesture::CONTACT
        } else {
            progress + (Gesture::CONTACT - progress) / ticks
        };
        body.aim_at(to - short);
    }
}
