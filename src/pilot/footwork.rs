//! The footwork that a person cannot do with keys: meeting the ball, and playing it on time.

use bevy::prelude::{Vec2, Vec3, default};

use super::{
    Aim, Assistance, Intent, Order,
    aim::Aiming,
    duels::{Feint, stance},
};
use crate::pitch::{
    Act, Call, Controls, Figure, Gesture, Happening, Layout, MatchEvent, PlayerId, Restart,
    RestartKind, Snapshot, Tick, TouchKind,
};

pub(crate) const JOG: f32 = 4.5;
/// More than anybody's top speed.
pub(crate) const SPRINT: f32 = 10.0;
/// How long a press waits for the ball. It waits for ever while the ball is his.
const ORDER_LASTS_S: f32 = 1.5;
/// A tackle that is not on within this time is not made.
const CHALLENGE_LASTS_S: f32 = 0.8;
const CALL_LASTS_S: f32 = 1.5;
const ONE_TWO_LASTS_S: f32 = 3.5;
/// A first touch at a sprint sends the ball on at least this fast.
const INTO_SPACE_MPS: f32 = 6.0;
/// So near that the ball is at his feet.
const AT_FEET_M: f32 = 0.55;
/// Where he stops at a dead ball. He does not play one that he is still creeping up on.
const OVER_BALL_M: f32 = 0.3;
/// A dribbled ball is sent on this much faster than he runs. At a jog it stays within reach.
const KNOCK_ON: f32 = 1.1;
const SPRINT_KNOCK_ON: f32 = 1.2;

const SETTLED_MPS: f32 = 2.0;

/// A press that has not yet had its touch.
#[derive(Clone, Copy, Debug)]
struct Pending {
    order: Order,
    aim: Aim,
    power: f32,
    until: Tick,
}

/// Carries out a person's wishes for one player, a tick at a time.
#[derive(Clone, Debug)]
pub(crate) struct Pilot {
    pub player: PlayerId,
    pub strikes: u32,
    pub assistance: Assistance,
    pub layout: Layout,
    pending: Option<Pending>,
    /// What he shouts, and until when.
    call: Option<(Call, Tick)>,
    /// Whether an opponent touched the ball last, so that a keeper may handle it.
    from_opponent: bool,
    /// Whether he took a restart that nobody else has touched yet.
    barred: bool,
    feint: Option<Feint>,
    /// Whether the ball was last played to him.
    is_expected: bool,
}

impl Pilot {
    pub(crate) fn new(player: PlayerId) -> Self {
        Self {
            player,
            strikes: 0,
            assistance: default(),
            layout: default(),
            pending: None,
            call: None,
            from_opponent: false,
            barred: false,
            is_expected: false,
            feint: None,
        }
    }

    pub(crate) fn order(&mut self, order: Order, aim: Aim, power: f32, now: Tick) {
        let lasts_s = if order.is_a_challenge() { CHALLENGE_LASTS_S } else { ORDER_LASTS_S };
        (self.pending, self.feint) =
            (Some(Pending { order, aim, power, until: now.after(lasts_s) }), None);
    }

    pub(crate) fn call(&mut self, call: Call, now: Tick) {
        // A call for the ball does not cut a one-two short.
        if !self.call.is_some_and(|(it, until)| it == Call::OneTwo && now < until) {
            self.call = Some((call, now.after(CALL_LASTS_S)));
        }
    }

    pub(crate) fn aiming<'a>(&'a self, snapshot: &'a Snapshot, aim: Aim, power: f32) -> Aiming<'a> {
        Aiming {
            snapshot,
            layout: &self.layout,
            assistance: self.assistance,
            player: self.player,
            aim,
            power,
        }
    }

    pub(crate) fn hear(&mut self, event: &MatchEvent) {
        match event.what {
            Happening::Touch { touch, restart } => {
                self.barred = touch.by == self.player && restart.is_some();
                self.is_expected = touch.meant_for == Some(self.player);
                self.from_opponent = touch.by.side() != self.player.side();
                if touch.by == self.player {
                    self.feint.iter_mut().for_each(|it| it.note_a_touch(event.tick));
                    self.call = None;
                }
                if touch.by == self.player && matches!(touch.kind, TouchKind::Strike(_)) {
                    self.strikes += 1;
                    if self.pending.take().is_some_and(|it| it.order == Order::OneTwo) {
                        self.call = Some((Call::OneTwo, event.tick.after(ONE_TWO_LASTS_S)));
                    }
                }
            }
            Happening::Awarded { .. } | Happening::PeriodEnd { .. } => self.pending = None,
            _ => {}
        }
    }

    pub(crate) fn controls(&mut self, snapshot: &Snapshot, intent: &Intent) -> Controls {
        let me = self.figure(snapshot);
        let his = self.has_ball(snapshot) || self.restart_to_take(snapshot).is_some();
        self.pending.take_if(|pending| match pending.order {
            order if order.is_a_challenge() => his || snapshot.tick > pending.until,
            _ => !his && snapshot.tick > pending.until,
        });
        if let Some(Pending { aim, .. }) = self.pending.take_if(|it| it.order == Order::Feint) {
            self.feint = Some(Feint::toward(aim.direction(me.position), self.player, snapshot));
        }
        self.feint.take_if(|it| !his || it.is_over(snapshot.tick));
        let intent = &self.feint.map_or(*intent, |it| it.intent(snapshot.tick, intent));
        let is_free = snapshot.restart.is_none() && self.pending.is_none() && !intent.is_shaping_up;
        let duel = (intent.chase && is_free)
            .then(|| stance(self.player, snapshot, (intent, &self.layout)))
            .flatten();
        let (run, act) = match (snapshot.restart, duel) {
            (Some(restart), _) => self.at_restart(snapshot, intent, restart),
            (_, Some(duel)) => (duel.run, duel.act),
            _ => (self.run(snapshot, intent), self.act(snapshot, intent)),
        };
        Controls {
            run,
            act,
            face: duel.map_or(self.face(me, intent), |it| it.face),
            look: intent.aim.direction(me.position),
            call: self.call.filter(|&(_, until)| snapshot.tick < until).map(|(call, _)| call),
        }
    }

    /// He turns to his target before a strike, because one played behind him goes astray.
    fn face(&self, me: &Figure, intent: &Intent) -> Vec2 {
        match self.pending {
            Some(Pending { order, aim, .. }) if order.is_a_strike() => aim.direction(me.position),
            _ if intent.is_shaping_up => intent.aim.direction(me.position),
            _ => intent.face,
        }
    }

    /// With the ball at his feet and his back to the target, he has time to get round.
    fn is_turning_to_strike(&self, snapshot: &Snapshot, intent: &Intent) -> bool {
        let me = self.figure(snapshot);
        let is_settled = me.velocity.length().max(snapshot.ball.velocity.length()) < SETTLED_MPS;
        self.has_ball(snapshot) && is_settled && me.facing.dot(self.face(me, intent)) < 0.0
    }

    fn is_opposed(&self, snapshot: &Snapshot) -> bool {
        snapshot.holder.is_some_and(|holder| holder.side() != self.player.side())
    }

    /// Whether a press is for a challenge, and not for a strike.
    pub(crate) fn is_defending(&self, snapshot: &Snapshot) -> bool {
        let is_at_him = self.player.is_keeper() && self.from_opponent && snapshot.holder.is_none();
        snapshot.restart.is_none() && (self.is_opposed(snapshot) || is_at_him)
    }

    pub(crate) fn has_an_order(&self) -> bool {
        self.pending.is_some()
    }

    fn figure<'a>(&self, snapshot: &'a Snapshot) -> &'a Figure {
        &snapshot.players[self.player.index()]
    }

    fn has_ball(&self, snapshot: &Snapshot) -> bool {
        snapshot.holder == Some(self.player)
    }

    fn has_ball_in_hands(&self, snapshot: &Snapshot) -> bool {
        matches!(self.figure(snapshot).gesture, Gesture::Hold | Gesture::HoldOverhead)
    }

    /// His team's restart, if he is the nearest of them to it.
    pub(crate) fn restart_to_take(&self, snapshot: &Snapshot) -> Option<Restart> {
        snapshot.restart.filter(|restart| {
            let gap = |figure: &Figure| figure.position.distance(restart.spot);
            let mut team = snapshot.playing().filter(|(player, _)| player.side() == restart.side);
            restart.side == self.player.side()
                && team.all(|(_, mate)| gap(mate) >= gap(self.figure(snapshot)))
        })
    }

    /// The strike that he has been asked for.
    fn strike(&self, snapshot: &Snapshot) -> Option<Act> {
        let Pending { order, aim, power, .. } = self.pending?;
        let aiming = self.aiming(snapshot, aim, power);
        let thrown = self.figure(snapshot).gesture == Gesture::HoldOverhead;
        Some(Act::Strike(match order {
            Order::Win | Order::Slide | Order::Feint => return None,
            Order::Curl if !thrown => aiming.curl(),
            Order::Chip if !thrown => aiming.chip(),
            Order::Shoot if !thrown => aiming.shot(),
            Order::Through if !thrown => aiming.through_ball(),
            Order::Pass | Order::OneTwo if !thrown => aiming.pass(),
            _ => aiming.loft(),
        }))
    }

    /// One press takes him to the ball, picks it up for a throw-in, and plays it on the whistle.
    fn at_restart(&self, snapshot: &Snapshot, intent: &Intent, restart: Restart) -> (Vec2, Act) {
        let me = self.figure(snapshot);
        let Some(strike) = self.restart_to_take(snapshot).and(self.strike(snapshot)) else {
            // Nobody may wander off with a kick-off waiting for him.
            if restart.kind == RestartKind::KickOff && self.restart_to_take(snapshot).is_some() {
                return (arrive(me, restart.spot, JOG, 2.0 * OVER_BALL_M), Act::None);
            }
            let chasing = intent.chase && restart.side == self.player.side();
            let to_spot = arrive(me, restart.spot, pace(intent), OVER_BALL_M);
            return (if chasing { to_spot } else { intent.run * pace(intent) }, Act::None);
        };
        if restart.kind == RestartKind::ThrowIn && !self.has_ball_in_hands(snapshot) {
            let ball = snapshot.ball.position.truncate();
            return (arrive(me, ball, pace(intent), OVER_BALL_M), Act::Catch);
        }
        let gap = if self.has_ball_in_hands(snapshot) { 0.0 } else { OVER_BALL_M };
        let act = if restart.ready.is_some() { strike } else { Act::None };
        (arrive(me, restart.spot, pace(intent), gap), act)
    }

    fn run(&self, snapshot: &Snapshot, intent: &Intent) -> Vec2 {
        let (me, ball) = (self.figure(snapshot), snapshot.ball);
        let wanted = intent.run * pace(intent);
        let meeting = meeting_point(snapshot, me, pace(intent));
        let gap = ball.position.truncate() - me.position;
        // He is helped further toward a pass that is meant for him, unless he is running away from it.
        let is_his_pass = self.is_expected && wanted.dot(meeting - me.position) >= 0.0;
        let range_m = self.assistance.steering_m() * if is_his_pass { 2.0 } else { 1.0 };
        let near = gap.length().min(meeting.distance(me.position)) < range_m;
        let wants_it = self.pending.is_some() || is_his_pass;
        let drawn_to_it = intent.chase || self.has_ball(snapshot) || near && wants_it;
        if self.has_ball(snapshot) && gap.length() < AT_FEET_M && !self.has_ball_in_hands(snapshot)
        {
            // He checks his stride, to keep the ball in front of him.
            return wanted * (0.6 + gap.dot(intent.run)).clamp(0.5, 1.0);
        }
        if !drawn_to_it || gap.length() < AT_FEET_M || self.has_ball_in_hands(snapshot) {
            return wanted;
        }
        let way = (meeting - me.position).normalize_or_zero();
        if self.pending.is_none() && intent.run.dot(way) > 0.8 {
            return way * pace(intent);
        }
        // To stop, turn or strike a ball that runs away from him, he has to be the quicker.
        let standing_by = wanted == Vec2::ZERO && self.pending.is_none() && !intent.chase;
        let escaping = ball.velocity.truncate().dot(way);
        if self.pending.is_some_and(|it| it.order == Order::Slide) {
            return way * SPRINT;
        }
        way * if standing_by { 2.0 } else { pace(intent) }.max(escaping + 1.5)
    }

    fn act(&self, snapshot: &Snapshot, intent: &Intent) -> Act {
        let (me, ball) = (self.figure(snapshot), snapshot.ball);
        let (order, opposed) = (self.pending.map(|it| it.order), self.is_opposed(snapshot));
        let winning = order == Some(Order::Win);
        let in_own_area =
            self.layout.field.in_penalty_area(-self.player.side().turn(ball.position.truncate()));
        let may_handle = self.player.is_keeper() && in_own_area && self.from_opponent;
        match self.strike(snapshot) {
            _ if self.barred => Act::None,
            _ if order == Some(Order::Slide) => Act::Slide,
            _ if opposed && winning => Act::Tackle,
            Some(_) if self.is_turning_to_strike(snapshot, intent) => Act::None,
            Some(strike) => strike,
            _ if self.has_ball_in_hands(snapshot) => Act::None,
            _ if may_handle => {
                dive(snapshot, me).filter(|_| winning || intent.chase).map_or(Act::Catch, Act::Dive)
            }
            // Only a press takes the ball off an opponent.
            _ if opposed => Act::None,
            _ if intent.run != Vec2::ZERO => {
                let least =
                    if intent.sprint && !self.has_ball(snapshot) { INTO_SPACE_MPS } else { 2.5 };
                let speed = (me.velocity.dot(intent.run) + 1.0).max(least).min(pace(intent));
                let knock_on = if intent.sprint { SPRINT_KNOCK_ON } else { KNOCK_ON };
                Act::Control(intent.run * speed * knock_on)
            }
            _ if self.has_ball(snapshot) && ball.velocity.length() < 0.5 => Act::None,
            _ => Act::Control(Vec2::ZERO),
        }
    }
}

pub(super) fn pace(intent: &Intent) -> f32 {
    (1.0 - intent.easing) * if intent.sprint { SPRINT } else { JOG }
}

/// The velocity that brings him to a halt `gap` short of `target`.
fn arrive(me: &Figure, target: Vec2, pace: f32, gap: f32) -> Vec2 {
    let way = target - me.position;
    way.normalize_or_zero() * (2.0 * (way.length() - gap)).clamp(0.0, pace)
}

/// The first point of the ball's path in the coming second that he can reach in time.
fn meeting_point(snapshot: &Snapshot, me: &Figure, pace: f32) -> Vec2 {
    let after =
        |seconds: f32| (snapshot.ball.position + snapshot.ball.velocity * seconds).truncate();
    let mut times = (0..20u8).map(|step| f32::from(step) * 0.05);
    let in_time =
        |&seconds: &f32| after(seconds).distance(me.position) <= AT_FEET_M + pace * seconds;
    after(times.find(in_time).unwrap_or(0.5))
}

/// Where a fast ball is about to pass a keeper, if that is too far to reach standing.
fn dive(snapshot: &Snapshot, me: &Figure) -> Option<Vec3> {
    let ball = snapshot.ball;
    let velocity = ball.velocity.truncate();
    let seconds =
        (me.position - ball.position.truncate()).dot(velocity) / velocity.length_squared();
    let passing = ball.position + ball.velocity * seconds;
    let wide = passing.truncate().distance(me.position) > 0.9;
    (velocity.length() > 8.0 && (0.0..0.5).contains(&seconds) && wide).then_some(passing)
}
