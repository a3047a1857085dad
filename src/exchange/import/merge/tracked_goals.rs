//! The goals that tracking shows: the ball in a net, and the kick-off that follows.

use crate::{
    exchange::{
        entry::{EventKind, Outcome},
        import::{
            course::{Course, Row},
            fit::Fitted,
        },
    },
    pitch::{Clock, PlayerId, RestartKind, Side, Tick, Vec2},
};

/// With tracking's error, a ball in the net is this far behind the line and outside a post at most.
const NET_DEPTH_M: f32 = 3.0;
const POST_SLACK_M: f32 = 0.3;
/// How far from the centre spot a kick-off is, and how far over the halfway line a player.
const SPOT_M: f32 = 2.5;
/// A ball that is lost from view this near a goal may have gone in.
const GOALMOUTH_M: f32 = 12.0;
/// A kick-off comes this soon after its goal.
const LONGEST_CELEBRATION_S: f32 = 180.0;
/// A ball that goes in this long after the whistle is no goal. One that comes out and goes back in
/// this soon is the same.
const LATE_S: f32 = 1.0;
const ONE_VISIT_S: f32 = 10.0;
/// With fewer of a team in view, two teams may stand apart by chance.
const LEAST_PLAYERS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Evidence {
    /// The ball is at the goal, and play starts again from the centre.
    Proof,
    /// The ball is in the net as the tracking stops.
    Net,
    /// There is a kick-off in the middle of a period.
    KickOff,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub tick: Tick,
    pub side: Side,
    pub evidence: Evidence,
}

/// The ball behind a goal line, between the posts.
#[derive(Clone, Copy)]
struct Visit {
    goal: Seen,
    last: Tick,
    /// Whether it came in from the pitch and under the bar.
    is_clean: bool,
}

/// What has been seen since the last kick-off.
#[derive(Default)]
struct Watch<'a> {
    /// Whether the ball has been in play away from the centre.
    has_played: bool,
    last_live: Option<&'a Row>,
    /// The last row in which it was seen in play.
    last_seen: Option<&'a Row>,
    visit: Option<Visit>,
    /// Whether the ball has been in play again since that visit.
    has_resumed: bool,
}

fn scorers_at(x: f32) -> Side {
    if x > 0.0 { Side::Home } else { Side::Away }
}

fn is_lined_up(row: &Row) -> bool {
    let is_in_his_half = |(player, at): (PlayerId, Vec2)| player.side().turn(at).x < SPOT_M;
    let count = |side| row.players().filter(|(player, _)| player.side() == side).count();
    row.players().all(is_in_his_half) && Side::BOTH.into_iter().all(|it| count(it) >= LEAST_PLAYERS)
}

impl<'a> Watch<'a> {
    fn look_in_the_nets(&mut self, [before, row]: [&Row; 2], course: &Course, has_height: bool) {
        let (field, ball) = (course.field, row.ball);
        let is_in_the_mouth = |y: f32, z: f32, slack: f32| {
            y.abs() < field.goal_half_width + slack
                && (!has_height || z < field.goal_height + slack)
        };
        let depth = ball.x.abs() - field.half_length;
        let is_in =
            (0.0..NET_DEPTH_M).contains(&depth) && is_in_the_mouth(ball.y, ball.z, POST_SLACK_M);
        if !row.sees_ball || !is_in {
            return;
        }
        let is_live = self.last_live.is_some_and(|live| row.tick.since(live.tick) <= LATE_S);
        match &mut self.visit {
            Some(visit) if row.tick.since(visit.last) <= ONE_VISIT_S && !self.has_resumed => {
                visit.last = row.tick;
            }
            _ if is_live => {
                let travelled = ball.x.abs() - before.ball.x.abs();
                let crossing = ball.lerp(before.ball, (depth / travelled.max(1e-3)).min(1.0));
                let is_clean = before.sees_ball
                    && travelled >= depth
                    && is_in_the_mouth(crossing.y, crossing.z, 0.0);
                let goal =
                    Seen { tick: row.tick, side: scorers_at(ball.x), evidence: Evidence::Net };
                (self.visit, self.has_resumed) =
                    (Some(Visit { goal, last: row.tick, is_clean }), false);
            }
            _ => {}
        }
    }

    /// The goal that a kick-off at this row follows, if there is one.
    fn kick_off(&self, [before, row]: [&Row; 2], course: &Course) -> Option<Seen> {
        let is_central = |row: &Row| row.sees_ball && row.ball.truncate().length() < SPOT_M;
        let resumes = before.in_play == Some(false) && row.in_play == Some(true);
        let is_put_there = before.ball.distance(row.ball) > course.field.half_length / 2.0;
        let from_centre = (resumes || is_put_there) && (is_central(before) || is_central(row));
        let is_ready = (from_centre || resumes && !before.sees_ball) && is_lined_up(before);
        let visit = self.visit.filter(|it| row.tick.since(it.last) < LONGEST_CELEBRATION_S);
        if let Some(visit) = visit.filter(|_| is_ready || from_centre && !self.has_resumed) {
            return Some(Seen { evidence: Evidence::Proof, ..visit.goal });
        }
        let last = self.last_seen.filter(|_| is_ready && self.has_played)?;
        let goal = course.field.goal().copysign(last.ball.truncate());
        let is_recent = row.tick.since(last.tick) < LONGEST_CELEBRATION_S;
        let (taker, _) = before.nearest(Vec2::ZERO, |_| true)?;
        let by_takers = taker.side().opponents();
        let is_at_goal = is_recent && last.ball.truncate().distance(goal) < GOALMOUTH_M;
        let evidence = match is_at_goal && scorers_at(goal.x) == by_takers {
            true => Evidence::Proof,
            false => Evidence::KickOff,
        };
        let stopped = course.rows.get(course.index_at(last.tick) + 1).filter(|it| it.joins(last));
        let tick = if is_recent { stopped.unwrap_or(last).tick } else { before.tick };
        Some(Seen { tick, side: by_takers, evidence })
    }

    fn follow(&mut self, row: &'a Row, course: &Course) {
        if row.in_play == Some(true) {
            let is_on_the_pitch = row.sees_ball && course.beyond(row.ball.truncate()) < 0.0;
            self.last_live = Some(row);
            self.last_seen = Some(row).filter(|row| row.sees_ball).or(self.last_seen);
            self.has_played |= row.ball.truncate().length() > course.field.half_length / 4.0;
            self.has_resumed |=
                is_on_the_pitch && self.visit.is_some_and(|it| row.tick.since(it.last) > LATE_S);
        }
    }
}

/// Whether the log says that the ball did not go in then, or did not count.
fn is_denied(goal: &Seen, logged: &[Fitted]) -> bool {
    let near = logged.iter().filter(|it| super::apart_s(it.tick, goal.tick) <= ONE_VISIT_S / 2.0);
    near.into_iter().any(|it| match it.entry.deed {
        EventKind::Offside | EventKind::Foul | EventKind::Handball => {
            it.entry.side != Some(goal.side.opponents())
        }
        _ => it.entry.outcome == Some(Outcome::OffTarget),
    })
}

/// A logged kick-off shows a goal where tracking cannot, as among stills.
fn logged_kick_offs(course: &Course, logged: &[Fitted]) -> impl Iterator<Item = Seen> {
    let is_a_kick = |it: &&Fitted| {
        matches!(it.entry.deed, EventKind::Pass | EventKind::Shot | EventKind::Restart(_))
    };
    let is_kick_off = |it: &Fitted| it.entry.deed == EventKind::Restart(RestartKind::KickOff);
    let kicks = logged.iter().filter(is_a_kick);
    kicks.clone().zip(kicks.skip(1)).filter_map(move |(before, it)| {
        let is_mid_period = before.entry.period == it.entry.period && !is_kick_off(before);
        let side = it.entry.side.filter(|_| is_kick_off(it) && is_mid_period)?.opponents();
        let tick = course.rows[course.index_at(Tick(it.tick.0.saturating_sub(1)))].tick;
        Some(Seen { tick: tick.max(before.tick), side, evidence: Evidence::KickOff })
    })
}

/// In order of time.
pub(super) fn find(course: &Course, logged: &[Fitted], has_height: bool) -> Vec<Seen> {
    if !course.follows_the_ball() {
        return logged_kick_offs(course, logged).collect();
    }
    let mut goals = Vec::new();
    let periods = course.rows.chunk_by(|a, b| a.clock.period == b.clock.period);
    for rows in periods.filter(|rows| rows[0].clock.period != Clock::SHOOT_OUT) {
        let mut watch = Watch::default();
        watch.follow(&rows[0], course);
        for (index, row) in rows.iter().enumerate().skip(1) {
            let pair = [&rows[index - 1], row];
            if row.joins(pair[0]) {
                watch.look_in_the_nets(pair, course, has_height);
                if let Some(goal) = watch.kick_off(pair, course) {
                    goals.push(goal);
                    watch = Watch::default();
                }
            }
            watch.follow(row, course);
            if rows.get(index + 1).is_none_or(|next| !next.joins(row)) {
                let visit = watch.visit.take().filter(|it| it.is_clean && !watch.has_resumed);
                if let Some(Visit { goal, .. }) = visit.filter(|it| !is_denied(&it.goal, logged)) {
                    goals.push(goal);
                    watch = Watch::default();
                }
            }
        }
    }
    goals
}
