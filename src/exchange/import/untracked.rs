//! Makes room for what decided the match while nobody was tracked.

use super::course::{Course, Row, ticks};
use crate::{
    exchange::tracking::Tracking,
    pitch::{Clock, MatchEvent, Tick},
};

/// Adds an empty row for each goal, card and shoot-out that has no frame near it. `changes` are the
/// events so far, whose ticks move with the rows.
pub(super) fn make_room(course: &mut Course, changes: &mut [MatchEvent], tracking: &Tracking) {
    let decisive = tracking.entries.iter().filter(|entry| entry.is_decisive());
    let untracked = decisive.filter(|entry| course.tick_near(entry.period, entry.time_s).is_none());
    let mut clocks =
        Vec::from_iter(untracked.map(|it| Clock { period: it.period, elapsed: ticks(it.time_s) }));
    let has_shoot_out = course.began[usize::from(Clock::SHOOT_OUT) - 1].is_some()
        || clocks.iter().any(|clock| clock.period == Clock::SHOOT_OUT);
    if tracking.stated.shoot_out.is_some() && !has_shoot_out {
        clocks.push(Clock { period: Clock::SHOOT_OUT, elapsed: Tick(0) });
    }
    clocks.sort();
    clocks.dedup();
    let blank = |clock: Clock| {
        let before = course.rows.partition_point(|row| row.clock < clock).saturating_sub(1);
        let mut row = Row { clock, sees_ball: false, in_play: None, ..course.rows[before].clone() };
        row.people.iter_mut().for_each(|spot| spot.is_there = false);
        row
    };
    let blanks = Vec::from_iter(clocks.into_iter().map(blank));
    if blanks.is_empty() {
        return;
    }
    course.rows.extend(blanks);
    course.rows.sort_by_key(|row| row.clock);
    course.began = [None; _];
    let mut last = None;
    for row in &mut course.rows {
        let began = &mut course.began[usize::from(row.clock.period) - 1];
        row.tick = *began.get_or_insert(Course::next_period_begins(last)) + row.clock.elapsed;
        last = Some(row.tick);
    }
    for event in changes {
        let began = course.began[usize::from(event.clock.period) - 1];
        event.tick = began.unwrap_or_default() + event.clock.elapsed;
    }
}
