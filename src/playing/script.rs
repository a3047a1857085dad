//! A sensible person, for experiments and tests. He sees only snapshots, and acts only by pressing.

use rand::{RngExt, SeedableRng};

use crate::{
    body::Dice,
    laws::offside::measure,
    pilot::{Aim, Intent, Order, Pilot},
    pitch::{
        Call, Controls, Happening, MatchEvent, PlayerId, Snapshot, Tick, Vec2,
        geometry::nearest_along,
    },
};

/// He looks up, and chooses afresh, this often.
const LOOK_S: f32 = 0.3;
/// He is open with nobody within the first distance, and marked with somebody within the second.
const ROOM_M: [f32; 2] = [4.0, 2.5];
/// A lane is clear if every opponent is this far from it, and further by this share of his way along it.
const LANE_M: f32 = 1.5;
const LANE_SPREAD: f32 = 0.2;
const PASSING_M: std::ops::Range<f32> = 5.0..28.0;
/// He offers himself about this far from the ball.
const OFFERING_M: f32 = 14.0;
const SHOOTING_M: f32 = 19.0;
const PRESSING_M: f32 = 10.0;
/// The least time between two calls.
const BREATH_S: f32 = 2.5;

/// How a place looks for a pass from the ball, by the true positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Openness {
    /// Onside, in range, with room and a clear lane.
    Open,
    Marked,
    Neither,
}

/// How much room there is at a place, and the metres by which its lane is clear.
fn room_and_lane(player: PlayerId, place: Vec2, frame: &Snapshot) -> [f32; 2] {
    let ball = frame.ball.position.truncate();
    let opponents =
        frame.playing().filter(|it| it.0.side() != player.side()).map(|it| it.1.position);
    opponents.fold([f32::MAX; 2], |[room, lane], it| {
        let along = nearest_along(ball, place, it);
        let needed = LANE_M + LANE_SPREAD * along * ball.distance(place);
        let clear = if along > 0.0 && along < 1.0 {
            ball.lerp(place, along).distance(it) - needed
        } else {
            f32::MAX
        };
        [room.min(it.distance(place)), lane.min(clear)]
    })
}

impl Openness {
    pub(crate) fn of(player: PlayerId, frame: &Snapshot) -> Self {
        let place = frame.players[player.index()].position;
        let [room, lane] = room_and_lane(player, place, frame);
        let is_onside =
            || measure(player, frame.ball.position, &frame.players.each_ref()).margin_m <= 0.0;
        let is_in_range = PASSING_M.contains(&place.distance(frame.ball.position.truncate()));
        match room {
            _ if !is_in_range => Self::Neither,
            _ if room < ROOM_M[1] => Self::Marked,
            _ if room >= ROOM_M[0] && lane >= 0.0 && is_onside() => Self::Open,
            _ => Self::Neither,
        }
    }
}

pub(crate) struct ScriptedPerson {
    pub pilot: Pilot,
    /// The share of his looks from a marked place in which he calls all the same.
    pub hopefulness: f32,
    pub intent: Intent,
    dice: Dice,
    looked: Tick,
    called: Tick,
    is_coming: bool,
}

impl ScriptedPerson {
    pub(crate) fn new(pilot: Pilot, seed: u64) -> Self {
        let (hopefulness, intent, looked, called, is_coming) = Default::default();
        Self {
            pilot,
            hopefulness,
            intent,
            dice: Dice::seed_from_u64(seed),
            looked,
            called,
            is_coming,
        }
    }

    pub(crate) fn hear(&mut self, event: &MatchEvent) {
        self.pilot.hear(event);
        if let Happening::Touch { touch, .. } = event.what {
            self.is_coming = touch.meant_for == Some(self.pilot.player);
        }
    }

    /// `place` is where he has been told to stand.
    pub(crate) fn controls(&mut self, frame: &Snapshot, place: Vec2) -> Controls {
        if frame.tick.since(self.looked) >= LOOK_S {
            (self.looked, self.intent) = (frame.tick, self.choose(frame, place));
        }
        self.pilot.controls(frame, &self.intent)
    }

    fn choose(&mut self, frame: &Snapshot, place: Vec2) -> Intent {
        let (me, ball) = (self.pilot.player, frame.ball.position.truncate());
        let (here, call) = (frame.players[me.index()].position, frame.players[me.index()].call);
        let toward = |to: Vec2| Intent {
            run: if to.distance(here) > 1.0 { (to - here).normalize() } else { Vec2::ZERO },
            sprint: to.distance(here) > 9.0,
            aim: Aim::At(ball),
            ..Intent::default()
        };
        let mates = frame.playing().filter(|it| it.0.side() == me.side());
        let is_nearest =
            mates.into_iter().all(|it| it.1.position.distance(ball) >= here.distance(ball));
        let has_a_mate_got_it = frame.holder.is_some_and(|it| it.side() == me.side());
        if frame.holder == Some(me) || self.pilot.restart_to_take(frame).is_some() {
            return self.play_it(frame);
        } else if frame.restart.is_some() {
            return toward(place);
        } else if self.is_coming
            || is_nearest && !has_a_mate_got_it && here.distance(ball) < PRESSING_M
        {
            if self.pilot.is_defending(frame)
                && here.distance(ball) < 1.6
                && self.dice.random_ratio(1, 3)
            {
                self.pilot.order(Order::Win, Aim::At(ball), 0.0, frame.tick);
            }
            return Intent { chase: true, aim: Aim::At(ball), ..Intent::default() };
        } else if call == Some(Call::OneTwo) {
            return toward(self.offer(frame, here + me.side().turn(Vec2::X * 8.0)));
        } else if !has_a_mate_got_it {
            return toward(place);
        }
        let calls = match Openness::of(me, frame) {
            Openness::Open => true,
            Openness::Marked => self.dice.random::<f32>() < self.hopefulness,
            Openness::Neither => false,
        };
        if calls && frame.tick.since(self.called) >= BREATH_S {
            self.pilot.call(Call::ForBall, frame.tick);
            self.called = frame.tick;
        }
        toward(self.offer(frame, place))
    }

    /// The best of the places round him: onside, with room and a lane, and not far from `place`.
    fn offer(&self, frame: &Snapshot, place: Vec2) -> Vec2 {
        let (me, ball) = (self.pilot.player, frame.ball.position.truncate());
        let (here, forward) = (frame.players[me.index()].position, me.side().forward());
        let line = measure(me, frame.ball.position, &frame.players.each_ref()).line_x * forward;
        let worth = |at: &Vec2| {
            let [room, lane] = room_and_lane(me, *at, frame);
            room.min(7.0) + lane.clamp(-3.0, 1.5)
                - 0.25 * at.distance(place)
                - 0.2 * (at.distance(ball) - OFFERING_M).abs()
                - 4.0 * (at.x * forward + 1.5 - line).max(0.0)
        };
        let round = (0..8_u8)
            .map(|it| here + Vec2::from_angle(f32::from(it) * std::f32::consts::FRAC_PI_4) * 4.0);
        let places = round.chain([here]).map(|it| self.pilot.layout.field.within_lines(it, 1.0));
        places.max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(here)
    }

    fn play_it(&mut self, frame: &Snapshot) -> Intent {
        let (me, now) = (self.pilot.player, frame.tick);
        let (here, goal) =
            (frame.players[me.index()].position, me.side().turn(self.pilot.layout.field.goal()));
        let mates = frame.playing().filter(|it| it.0.side() == me.side() && it.0 != me);
        let worth = |(mate, at): &(PlayerId, Vec2)| {
            let [room, lane] = room_and_lane(me, *at, frame);
            10.0 * f32::from(Openness::of(*mate, frame) == Openness::Open)
                + lane.min(2.0)
                + 0.3 * room.min(8.0)
                - 0.12 * at.distance(goal)
                - 0.15 * at.distance(here)
        };
        let best =
            mates.map(|it| (it.0, it.1.position)).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        let (mate, [room, _]) = (best.map_or(goal, |it| it.1), room_and_lane(me, here, frame));
        let carries = frame.restart.is_none() && room > ROOM_M[0] && self.dice.random_ratio(2, 3);
        let (order, aim) = match () {
            _ if here.distance(goal) < SHOOTING_M => {
                (Order::Shoot, goal.with_y(self.dice.random_range(-3.0..3.0)))
            }
            _ if carries || self.pilot.has_an_order() => {
                let run = if carries { (goal - here).normalize_or_zero() } else { Vec2::ZERO };
                return Intent { run, aim: Aim::At(goal), ..Intent::default() };
            }
            _ if mate.distance(here) < OFFERING_M && self.dice.random() => (Order::OneTwo, mate),
            _ => (Order::Pass, mate),
        };
        self.pilot.order(order, Aim::At(aim), 0.3, now);
        Intent { aim: Aim::At(aim), ..Intent::default() }
    }
}
