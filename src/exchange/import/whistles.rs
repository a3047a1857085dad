//! Whether the periods, and the match, were played to their end.

use super::course::Course;
use crate::{
    exchange::{entry::EventKind, tracking::Tracking},
    pitch::{Clock, Happening, MatchEvent, ShootOut, Tick},
    record::LONGEST_JOIN,
};

/// Tracking that lacks more of a half than this may have missed a goal.
const LEAST_TRACKED: f64 = 0.95;

pub(super) struct Ending {
    /// Whether the last period was played out, unless it is a shoot-out.
    is_full_time: bool,
    /// Whether both halves are tracked nearly throughout.
    pub is_whole: bool,
}

impl Ending {
    pub(super) fn of(course: &Course, tracking: &Tracking, half_length: Tick) -> Self {
        let [_, last] = course.tracked_span();
        let step = match course.rows[..] {
            [.., ref before, ref last] => Tick(last.tick.0 - before.tick.0),
            _ => Tick(0),
        };
        // The whistle may come just before the next frame would.
        let slack = if course.is_continuous() { step.clamp(Tick(10), LONGEST_JOIN) } else { step };
        let has_run_its_time = last.period.is_multiple_of(2)
            && last.elapsed + slack >= Clock::span(last.period, half_length).1;
        let mut whistles =
            tracking.entries.iter().filter(|entry| entry.deed == EventKind::FullTime);
        let is_whistled = whistles.any(|whistle| {
            whistle.period == last.period
                && whistle.time_s <= (last.elapsed + slack).seconds() + 1.0
        });
        let is_tracked = |period| {
            let steps = course
                .rows
                .windows(2)
                .filter(|it| it[1].clock.period == period && it[1].joins(&it[0]));
            let seconds: f64 = steps.map(|it| f64::from(it[1].tick.since(it[0].tick))).sum();
            seconds >= LEAST_TRACKED * half_length.seconds()
        };
        Self {
            is_full_time: has_run_its_time || is_whistled,
            is_whole: is_tracked(1) && is_tracked(2),
        }
    }

    /// A period is over if another follows it, and a shoot-out if it has a winner.
    pub(super) fn whistles(&self, course: &Course, shoot_out: Option<ShootOut>) -> Vec<MatchEvent> {
        let last = course.rows[course.rows.len() - 1].clock;
        let is_over = match last.period {
            Clock::SHOOT_OUT => shoot_out.is_some_and(|it| it.scored[0] != it.scored[1]),
            _ => self.is_full_time,
        };
        let periods = course.rows.chunk_by(|a, b| a.clock.period == b.clock.period);
        let whistles = periods.filter_map(|rows| {
            let row = rows.last()?;
            let is_last = row.clock == last;
            (!is_last || is_over).then(|| row.event(Happening::PeriodEnd { is_last }))
        });
        whistles.collect()
    }
}
