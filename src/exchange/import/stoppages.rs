//! When the ball is dead, and how play starts again.

use super::{course::Course, fit::Fitted};
use crate::{
    exchange::{entry::EventKind, tracking::Tracking},
    pitch::{Clock, Field, Happening, MatchEvent, RestartKind, Side, Tick, Vec2},
};

/// The ball is out when its tracked centre is this far over a line.
const OUT_M: f32 = 0.4;
/// A ball that lies still or unseen for this long is dead, and one that is put down lies this long.
const DEAD_AFTER_S: f32 = 3.0;
const PLACED_AFTER_S: f32 = 0.5;
const STILL_MPS: f32 = 0.3;
const KICKED_MPS: f32 = 3.0;
/// With no sign of a restart for this long, play is taken to go on.
const LONGEST_WAIT_S: f32 = 45.0;
/// A restart is taken within this of its proper place.
const SLACK_M: f32 = 2.5;
/// Flags of play and logged kicks differ by up to this.
const DRIFT: Tick = Tick(50);

/// A stoppage, from its first dead tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dead {
    pub from: Tick,
    /// The first tick in play again. `None` if its period or the tracking ends first.
    pub until: Option<Tick>,
}

/// Settles for each row whether the ball is in play.
pub(super) fn find(course: &mut Course, logged: &[Fitted], tracking: &mut Tracking) -> Vec<Dead> {
    if course.rows.iter().all(|row| row.in_play.is_none()) && course.is_continuous() {
        tracking
            .note("The files do not say when the ball is in play, so that is inferred from it.");
        watch_the_ball(course, logged);
    }
    let (mut all, mut in_play) = (Vec::<Dead>::new(), true);
    for rows in course.rows.chunk_by_mut(|a, b| a.clock.period == b.clock.period) {
        for (index, row) in rows.iter_mut().enumerate() {
            let was_in_play = in_play || index == 0;
            in_play = *row.in_play.get_or_insert(was_in_play);
            match (was_in_play, in_play, all.last_mut()) {
                (true, false, _) => all.push(Dead { from: row.tick, until: None }),
                (false, true, Some(dead)) => dead.until = Some(row.tick),
                _ => {}
            }
        }
    }
    all
}

fn watch_the_ball(course: &mut Course, logged: &[Fitted]) {
    let kicks = logged.iter().filter(|it| {
        matches!(it.entry.deed, EventKind::Pass | EventKind::Shot | EventKind::Restart(_))
    });
    let mut kicks = kicks.map(|kick| kick.tick).peekable();
    // Since when it has been dead, and whether it has been put down or picked up since.
    let (mut dead, mut resting) = (None::<(Tick, bool)>, None::<usize>);
    let has_ball = course.rows.iter().any(|row| row.sees_ball);
    for index in (0..course.rows.len()).filter(|_| has_ball) {
        let row = &course.rows[index];
        let (now, ball) = (row.tick, row.ball.truncate());
        let speed = course.ball_velocity(index, Tick(10), true).map(Vec2::length);
        let is_resting = !row.sees_ball || speed.is_some_and(|speed| speed < STILL_MPS);
        resting = is_resting.then(|| resting.unwrap_or(index));
        let rested_s = resting.map_or(0.0, |since| now.since(course.rows[since].tick));
        let is_kicked = std::iter::from_fn(|| kicks.next_if(|&kick| kick <= now)).count() > 0;
        let is_moving_inside =
            course.beyond(ball) < 0.0 && speed.is_some_and(|speed| speed > KICKED_MPS);
        let just_kicked = course.rows[index.saturating_sub(1)].in_play == Some(true)
            && course.beyond(course.rows[index.saturating_sub(1)].ball.truncate()) > OUT_M;
        dead = match dead {
            _ if is_kicked => None,
            Some((since, is_ready))
                if is_moving_inside && (is_ready || now.since(since) > LONGEST_WAIT_S) =>
            {
                None
            }
            Some((since, is_ready)) => Some((since, is_ready || rested_s >= PLACED_AFTER_S)),
            // A throw-in starts outside the line, and needs no placing.
            None if row.sees_ball && course.beyond(ball) > OUT_M && !just_kicked => {
                Some((now, ball.x.abs() < course.field.half_length))
            }
            None => (rested_s >= DEAD_AFTER_S).then_some((now, true)),
        };
        let first =
            resting.filter(|_| dead.is_some_and(|(since, _)| since == now)).unwrap_or(index);
        course.rows[first..=index].iter_mut().for_each(|row| row.in_play = Some(dead.is_none()));
    }
}

/// The restart that is taken from a place, by the team that attacks toward +x.
fn restart_from(at: Vec2, field: &Field) -> RestartKind {
    let (short, area) = (field.corner() - at.abs(), field.goal_area());
    match () {
        _ if at.length() < SLACK_M => RestartKind::KickOff,
        _ if at.x > 0.0 && short.max_element() < SLACK_M => RestartKind::Corner,
        _ if short.y < SLACK_M / 2.0 => RestartKind::ThrowIn,
        _ if at.distance(field.penalty_mark()) < SLACK_M / 2.0 => RestartKind::Penalty,
        _ if at.x < 0.0 && short.x < area.x + SLACK_M && at.y.abs() < area.y + SLACK_M => {
            RestartKind::GoalKick
        }
        _ => RestartKind::FreeKick,
    }
}

/// The restart that ends a stoppage, by the first touch after it. With `names_it`, a touch that is
/// not logged as a restart is made one.
fn taken(
    play: &mut [MatchEvent],
    (from, until): (Tick, Tick),
    field: &Field,
    names_it: bool,
) -> Option<(RestartKind, Side, Vec2)> {
    let first = play.partition_point(|event| event.tick + DRIFT < until || event.tick < from);
    let mut near = play[first..].iter_mut().take_while(|event| event.tick <= until + DRIFT);
    near.find_map(|event| {
        let Happening::Touch { touch, restart } = &mut event.what else { return None };
        let (side, spot) = (touch.by.side(), event.at.truncate());
        if names_it && restart.is_none() {
            *restart = Some(restart_from(side.turn(spot), field));
        }
        restart.map(|kind| (kind, side, spot))
    })
}

/// Adds to the match each stoppage's rulings: the ball out of play, and the restart that was given.
pub(super) fn rule(
    course: &Course,
    dead: &[Dead],
    play: &mut Vec<MatchEvent>,
    lacks_restarts: bool,
) {
    use RestartKind::{Corner, GoalKick, KickOff, ThrowIn};
    let mut rulings = Vec::new();
    for stop in dead {
        let (start, end) = (course.at(stop.from), course.at(stop.until.unwrap_or(stop.from)));
        if start.clock.period == Clock::SHOOT_OUT {
            continue;
        }
        let taken =
            stop.until.and_then(|it| taken(play, (stop.from, it), &course.field, lacks_restarts));
        let before = || play[..play.partition_point(|event| event.tick <= stop.from)].iter().rev();
        let last = before().find_map(|event| match event.what {
            Happening::Touch { touch, .. } => Some(touch.by),
            _ => None,
        });
        let cause = before()
            .find(|event| !matches!(event.what, Happening::Renumbered { .. }))
            .filter(|event| !matches!(event.what, Happening::Touch { .. }));
        let spot = end.ball.truncate();
        let side = match last {
            Some(last) if course.beyond(spot) > 0.0 && stop.until.is_none() => {
                last.side().opponents()
            }
            _ => end.nearest(spot, |_| true).map_or(Side::Home, |(taker, _)| taker.side()),
        };
        // The whistle is where its cause is, which the next frame may show a little later.
        let whistle = cause
            .filter(|it| it.tick + DRIFT >= stop.from && it.clock.period == start.clock.period);
        let (kind, side, spot) = match whistle.map(|event| event.what) {
            Some(Happening::Goal { side, .. }) => (KickOff, side.opponents(), Vec2::ZERO),
            _ => taken.unwrap_or((restart_from(side.turn(spot), &course.field), side, spot)),
        };
        if cause.is_none() && last.is_some() && matches!(kind, ThrowIn | Corner | GoalKick) {
            rulings.push(start.event(Happening::Out { last }));
        }
        let (at, what) = (spot.extend(0.0), Happening::Awarded { kind, side });
        rulings.push(MatchEvent { at, what, ..whistle.copied().unwrap_or(start.event(what)) });
    }
    play.extend(rulings);
    play.sort_by_key(|event| event.tick);
}
