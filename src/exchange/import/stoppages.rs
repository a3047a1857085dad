//! When the ball is dead, and how play starts again.

use super::{course::Course, fit::Fitted};
use crate::{
    exchange::{entry::Deed, tracking::Tracking},
    pitch::{Field, Happening, MatchEvent, RestartKind, Side, Tick, Vec2},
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
    let kicks = logged
        .iter()
        .filter(|it| matches!(it.entry.deed, Deed::Pass | Deed::Shot | Deed::Restart(_)));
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

/// Adds to the touches each stoppage's rulings: out or a goal, and the restart that was given.
pub(super) fn rule(course: &Course, dead: &[Dead], play: &mut Vec<MatchEvent>, is_inferred: bool) {
    let logs_goals =
        !is_inferred || play.iter().any(|it| matches!(it.what, Happening::Goal { .. }));
    let mut rulings = Vec::new();
    for stop in dead {
        let (start, end) = (course.at(stop.from), course.at(stop.until.unwrap_or(stop.from)));
        let from =
            play.partition_point(|event| event.tick + DRIFT < end.tick || event.tick < stop.from);
        let touches = play[from..].iter_mut().take_while(|event| event.tick <= end.tick + DRIFT);
        let mut taken = None;
        for event in touches.filter(|_| stop.until.is_some()) {
            if let Happening::Touch { touch, restart } = &mut event.what {
                let (side, spot) = (touch.by.side(), event.at.truncate());
                if is_inferred && restart.is_none() {
                    *restart = Some(restart_from(side.turn(spot), &course.field));
                }
                taken = restart.map(|kind| (kind, side, spot));
                if taken.is_some() {
                    break;
                }
            }
        }
        let before = &play[..play.partition_point(|event| event.tick <= stop.from)];
        let is_ended = before.last().is_some_and(|it| !matches!(it.what, Happening::Touch { .. }));
        let last = before.iter().rev().find_map(|event| match event.what {
            Happening::Touch { touch, .. } => Some(touch.by),
            _ => None,
        });
        let spot = end.ball.truncate();
        let side = match last {
            Some(last) if course.beyond(spot) > 0.0 && stop.until.is_none() => {
                last.side().opponents()
            }
            _ => end.nearest(spot, |_| true).map_or(Side::Home, |(taker, _)| taker.side()),
        };
        let (kind, side, spot) =
            taken.unwrap_or((restart_from(side.turn(spot), &course.field), side, spot));
        let ball = start.ball.truncate();
        let is_at_goal = ball.x.abs() > course.field.half_length - 2.0 * SLACK_M
            && ball.y.abs() < course.field.goal_half_width + SLACK_M;
        let is_in_the_net = ball.x.abs() > course.field.half_length
            && ball.y.abs() < course.field.goal_half_width
            && start.ball.z < course.field.goal_height;
        let is_goal = if stop.until.is_some() {
            is_at_goal && kind == RestartKind::KickOff
        } else {
            is_in_the_net
        };
        if is_goal && !logs_goals {
            let side = if ball.x > 0.0 { Side::Home } else { Side::Away };
            rulings.push(start.event(Happening::Goal { side, by: last }));
        } else if !is_goal
            && !is_ended
            && last.is_some()
            && matches!(kind, RestartKind::ThrowIn | RestartKind::Corner | RestartKind::GoalKick)
        {
            rulings.push(start.event(Happening::Out { last }));
        }
        rulings.push(MatchEvent {
            at: spot.extend(0.0),
            ..start.event(Happening::Awarded { kind, side })
        });
    }
    play.extend(rulings);
    play.sort_by_key(|event| event.tick);
}
