//! Tracked points as figures that can be drawn and played on from.
//!
//! Velocities and facing come from earlier frames only, so a moment does not give away what
//! happens next.

use std::collections::VecDeque;

use super::{
    course::{Course, Row},
    gaps::JUMP_MPS,
};
use crate::pitch::{
    BallState, Clock, Figure, Gesture, Happening, MatchEvent, PLAYERS, Part, PlayerId, Restart,
    RestartKind, ShootOut, Side, Snapshot, Tick, TouchKind, Vec2, Vec3, geometry::BALL_RADIUS,
};

/// A velocity is the mean over this long: a player's, and the ball's.
const RUN_SPAN: Tick = Tick(10);
const BALL_SPAN: Tick = Tick(4);
/// A ball that moves faster than this has been put somewhere else.
const FASTEST_BALL_MPS: f32 = 45.0;
/// Slower than this he faces the ball, and faster the way he runs.
const FACING_RUN_MPS: [f32; 2] = [1.5, 3.5];
const TURN_RAD_PER_S: f32 = 7.0;
const NECK_RAD: f32 = 1.6;
/// He has lost a ball that is further away than this.
const HOLDING_M: f32 = 3.5;
const GESTURE_S: f32 = 0.4;

/// What carries over from one frame to the next.
struct Animator<'a> {
    events: &'a [MatchEvent],
    /// The last rows, oldest first, as far back as play runs unbroken.
    recent: VecDeque<Row>,
    figures: [Figure; PLAYERS + 3],
    score: [u16; 2],
    kicks: ShootOut,
    holder: Option<PlayerId>,
    restart: Restart,
}

/// Every tracked frame, 25 a second where play runs on, and one at each event. The last has the
/// shoot-out's result.
pub(super) fn animate<'a>(
    course: &'a Course,
    events: &'a [MatchEvent],
    shoot_out: Option<ShootOut>,
) -> impl Iterator<Item = Snapshot> + 'a {
    let mut animator = Animator {
        events,
        recent: VecDeque::new(),
        figures: [Figure::default(); _],
        score: [0; 2],
        kicks: ShootOut::default(),
        holder: None,
        restart: Restart::new(RestartKind::KickOff, Side::Home, Vec2::ZERO),
    };
    let ticks = course.rows.iter().enumerate().flat_map(|(index, row)| {
        let next = course.rows.get(index + 1).filter(|next| next.joins(row));
        (row.tick.0..next.map_or(row.tick.0 + 1, |next| next.tick.0))
            .map(move |tick| (index, Tick(tick)))
    });
    ticks.filter_map(move |(index, tick)| {
        let is_due = tick == course.rows[index].tick
            || tick.0.is_multiple_of(2)
            || animator.events.first().is_some_and(|event| event.tick <= tick);
        let mut frame = is_due.then(|| animator.frame(course.after(index, tick)))?;
        let result = shoot_out.filter(|_| frame.clock.period == Clock::SHOOT_OUT);
        frame.shoot_out =
            result.map(|it| if index + 1 == course.rows.len() { it } else { animator.kicks });
        Some(frame)
    })
}

impl Animator<'_> {
    fn frame(&mut self, row: Row) -> Snapshot {
        if self.recent.back().is_none_or(|last| !row.joins(last)) {
            self.recent.clear();
            (self.figures, self.holder) = ([Figure::default(); _], None);
        }
        while self.recent.get(1).is_some_and(|second| second.tick + RUN_SPAN <= row.tick) {
            self.recent.pop_front();
        }
        let step_s = self.recent.back().map_or(0.0, |last| row.tick.since(last.tick));
        let at_hand = |holder: &PlayerId| {
            let spot = row.people[holder.index()];
            spot.is_there
                && spot.at.distance(row.ball.truncate()) < HOLDING_M
                && row.in_play != Some(false)
        };
        let due;
        (due, self.events) =
            self.events.split_at(self.events.iter().take_while(|it| it.tick <= row.tick).count());
        due.iter().for_each(|event| self.hear(event, step_s == 0.0));
        self.holder = self.holder.filter(at_hand);
        for index in 0..self.figures.len() {
            self.figures[index] = self.figure(index, &row, step_s);
        }
        let earlier =
            self.recent.iter().rfind(|it| it.tick + BALL_SPAN <= row.tick).or(self.recent.front());
        let velocity =
            earlier.map(|earlier| (row.ball - earlier.ball) / row.tick.since(earlier.tick));
        let velocity = velocity.filter(|it| it.length() < FASTEST_BALL_MPS).unwrap_or_default();
        let spin = if row.ball.z < 2.0 * BALL_RADIUS {
            Vec3::Z.cross(velocity) / BALL_RADIUS
        } else {
            Vec3::ZERO
        };
        let snapshot = Snapshot {
            tick: row.tick,
            clock: row.clock,
            score: self.score,
            ball: BallState { position: row.ball, velocity, spin },
            holder: self.holder,
            restart: (row.in_play == Some(false)).then_some(self.restart),
            players: std::array::from_fn(|index| self.figures[index]),
            officials: std::array::from_fn(|index| self.figures[PLAYERS + index]),
            shoot_out: None,
        };
        self.recent.push_back(row);
        snapshot
    }

    /// In a still, the ball is with the first player who touches it.
    fn hear(&mut self, event: &MatchEvent, is_still: bool) {
        match event.what {
            Happening::Goal { side, .. } => {
                self.score[side as usize] = self.score[side as usize].saturating_add(1)
            }
            Happening::ShootOutKick { by, scored } => self.kicks.count(by.side(), scored),
            Happening::Awarded { kind, side } => {
                self.restart = Restart::new(kind, side, event.at.truncate())
            }
            Happening::Touch { touch, .. } if is_still => {
                self.holder = self.holder.or(Some(touch.by))
            }
            Happening::Touch { touch, .. } => {
                let keeps_it =
                    matches!(touch.kind, TouchKind::Control | TouchKind::Carry | TouchKind::Catch);
                self.holder = keeps_it.then_some(touch.by);
                let figure = &mut self.figures[touch.by.index()];
                figure.progress = 0.0;
                figure.gesture = match (touch.kind, touch.part) {
                    (TouchKind::Strike(_), Part::Hands) => Gesture::Throw,
                    (TouchKind::Strike(_), _) if event.at.z > 1.5 => Gesture::Header,
                    (TouchKind::Strike(_), _) => Gesture::Kick,
                    (TouchKind::Control | TouchKind::Carry | TouchKind::Tackle, _) => Gesture::Prod,
                    _ => Gesture::None,
                };
            }
            _ => {}
        }
    }

    fn figure(&self, index: usize, row: &Row, step_s: f32) -> Figure {
        let (spot, last) = (row.people[index], self.figures[index]);
        let is_him = |earlier: &&Row| {
            earlier.people[index].is_there && earlier.people[index].number == spot.number
        };
        let run =
            |earlier: &Row| (spot.at - earlier.people[index].at) / row.tick.since(earlier.tick);
        let velocity =
            self.recent.iter().find(is_him).filter(|_| spot.is_there).map_or(Vec2::ZERO, run);
        let velocity = if velocity.length() > JUMP_MPS { last.velocity } else { velocity };
        let (speed, has_ball) =
            (velocity.length(), self.holder.is_some_and(|it| it.index() == index));
        let upfield =
            if index < PLAYERS { PlayerId::at(index).side().turn(Vec2::X) } else { Vec2::X };
        let to_ball = match (has_ball, last.playing) {
            (true, false) => upfield,
            (true, true) => velocity.normalize_or(last.facing),
            (false, _) => (row.ball.truncate() - spot.at).normalize_or(upfield),
        };
        let [slow, fast] = FACING_RUN_MPS;
        let running = ((speed - slow) / (fast - slow)).clamp(0.0, 1.0);
        let wanted = to_ball.lerp(velocity.normalize_or(to_ball), running).normalize_or(to_ball);
        let facing = if last.playing {
            last.facing.rotate_towards(wanted, TURN_RAD_PER_S * step_s)
        } else {
            wanted
        };
        let progress = last.progress + step_s / GESTURE_S;
        let is_gesturing = last.gesture != Gesture::None && progress < 1.0;
        Figure {
            position: spot.at,
            velocity,
            facing,
            gaze: facing.rotate_towards(to_ball, NECK_RAD),
            stride: (last.stride + speed * step_s / (1.15 + 0.4 * speed)).fract(),
            gesture: if is_gesturing { last.gesture } else { Gesture::None },
            progress: if is_gesturing { progress } else { 0.0 },
            stamina: 1.0,
            playing: spot.is_there,
            number: spot.number,
            ..Figure::default()
        }
    }
}
