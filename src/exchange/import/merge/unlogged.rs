//! Which of the touches that the ball shows are missing from the log.

use std::ops::Range;

use super::{
    Extent,
    goals::{Goal, RECENT, Witness},
};
use crate::{
    exchange::{
        entry::EventKind,
        import::{course::Course, fit::Fitted, stoppages::Dead, touches},
        tracking::Tracking,
    },
    pitch::{Clock, Happening, MatchEvent, Purpose, Side, Tick, Touch, TouchKind},
};

/// Inference has its errors, so only this many unlogged passes in a row show a gap in the log.
const LEAST_MISSED: usize = 5;
const PASS: TouchKind = TouchKind::Strike(Purpose::Pass);
const SHOT: TouchKind = TouchKind::Strike(Purpose::Shot);

/// The kinds of event of which a log has none.
#[derive(Clone, Copy)]
pub(super) struct Lacks {
    pub passes: bool,
    pub restarts: bool,
    shots: bool,
}

impl Lacks {
    pub(super) fn in_log(logged: &[Fitted]) -> Self {
        let lacks = |is_it: fn(EventKind) -> bool| !logged.iter().any(|it| is_it(it.entry.deed));
        Self {
            passes: lacks(|deed| deed == EventKind::Pass),
            restarts: lacks(|deed| matches!(deed, EventKind::Restart(_))),
            shots: lacks(|deed| deed == EventKind::Shot),
        }
    }
}

fn touch_of(event: &MatchEvent) -> Option<Touch> {
    if let Happening::Touch { touch, .. } = event.what { Some(touch) } else { None }
}

/// The times in which a side plays on and the log says nothing of it.
fn gaps(logged: &[MatchEvent], inferred: &[MatchEvent], side: Side) -> Vec<Range<Tick>> {
    let passes = |events: &[MatchEvent]| {
        let is_ours = |it: &&MatchEvent| {
            touch_of(it).is_some_and(|it| it.by.side() == side && it.kind == PASS)
        };
        Vec::from_iter(events.iter().filter(is_ours).map(|event| event.tick))
    };
    let (known, missed) = (passes(logged), passes(inferred));
    let starts = [Tick(0)].into_iter().chain(known.iter().map(|&tick| tick + Tick(1)));
    let spans =
        starts.zip(known.iter().copied().chain([Tick(u32::MAX)])).map(|(from, to)| from..to);
    let before = |tick| missed.partition_point(|&it| it < tick);
    spans.filter(|span| before(span.end) >= before(span.start) + LEAST_MISSED).collect()
}

/// Adds them to the logged touches.
pub(super) fn add(
    events: &mut Vec<MatchEvent>,
    course: &Course,
    dead: &[Dead],
    (lacks, extent): (Lacks, Extent),
    goals: &[Goal],
    tracking: &mut Tracking,
) {
    // Between stills the ball may have been played any number of times.
    if !course.is_continuous() {
        return;
    }
    let mut inferred = touches::infer(course, dead, events, extent.has_ball_height);
    inferred.retain(|event| event.clock.period != Clock::SHOOT_OUT);
    let gaps = Side::BOTH.map(|side| gaps(events, &inferred, side));
    // Nothing else says how these came about.
    let unexplained = Vec::from_iter(goals.iter().filter(|goal| {
        goal.is_seen() && !goal.has(Witness::Shot) && (lacks.shots || goal.named().is_none())
    }));
    let leads_to = |event: &MatchEvent, goal: &Goal| {
        let later = &events[events.partition_point(|it| it.tick < event.tick)..];
        let is_logged =
            later.iter().take_while(|it| it.tick <= goal.tick).any(|it| touch_of(it).is_some());
        (event.tick..=event.tick + RECENT).contains(&goal.tick) && !is_logged
    };
    let mut follows_a_shot = false;
    inferred.retain(|event| {
        let Some(Touch { by, kind, .. }) = touch_of(event) else { return false };
        let is_a_save = std::mem::replace(&mut follows_a_shot, kind == SHOT)
            && matches!(kind, TouchKind::Parry | TouchKind::Catch | TouchKind::Deflection);
        let resumes =
            dead.binary_search_by(|it| it.until.unwrap_or(it.from).cmp(&event.tick)).is_ok();
        lacks.passes
            || lacks.shots && (kind == SHOT || is_a_save)
            || lacks.restarts && resumes
            || gaps[by.side() as usize].iter().any(|gap| gap.contains(&event.tick))
            || unexplained.iter().any(|goal| leads_to(event, goal))
    });
    // Whatever it looked like, a ball that is sent into the net is a shot.
    for goal in unexplained.iter().filter(|goal| !goal.is_own()) {
        let last = inferred.iter_mut().rfind(|event| {
            leads_to(event, goal) && touch_of(event).is_some_and(|it| it.by.side() == goal.side)
        });
        if let Some(Happening::Touch { touch, .. }) = last.map(|event| &mut event.what) {
            touch.kind = SHOT;
        }
    }
    let count = |kind| inferred.iter().filter_map(touch_of).filter(|it| it.kind == kind).count();
    let found = format!("Passes found: {}. Shots found: {}.", count(PASS), count(SHOT));
    if lacks.passes {
        tracking.note(format!(
            "No passes are logged, so touches are inferred from the ball's turns. {found}"
        ));
    } else if !inferred.is_empty() {
        tracking.note(format!(
            "The log lacks some of the play, so that is inferred from the ball's turns. {found}"
        ));
    }
    super::insert(events, inferred);
}
