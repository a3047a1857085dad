//! One account of a match from its log, its match sheet and its tracking. Each thing counts once,
//! what the log lacks is inferred, and the result is held against any that is stated.

mod cards;
mod goals;
mod offences;
mod score;
mod shoot_out;
mod tracked_goals;
mod unlogged;

use std::collections::BTreeSet;

use super::{Hints, course::Course, fit::Fitted, logged, stoppages};
use crate::{
    exchange::tracking::Tracking,
    files::FileError,
    pitch::{Clock, Happening, MatchEvent, PlayerId, Shirt, ShootOut, Tick},
    record::Topic,
};

pub(super) struct Account {
    /// In order of time.
    pub events: Vec<MatchEvent>,
    /// How the shoot-out ended, which may be by kicks that are not logged.
    pub shoot_out: Option<ShootOut>,
    pub topics: BTreeSet<Topic>,
    /// Whether the log has no passes, so that all play is read from the ball.
    pub has_inferred_touches: bool,
}

/// What is known of the tracking beyond its rows.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub has_ball_height: bool,
    /// Whether it runs unbroken from the kick-off to full time.
    pub is_whole: bool,
}

pub(super) fn merge(
    course: &mut Course,
    fitted: &[Fitted],
    tracking: &mut Tracking,
    (extent, hints): (Extent, Hints),
) -> Result<Account, FileError> {
    let (kicks, in_play): (Vec<_>, Vec<_>) =
        fitted.iter().copied().partition(|it| it.entry.period == Clock::SHOOT_OUT);
    let dead = stoppages::find(course, &in_play, tracking);
    let course = &*course;
    let seen = tracked_goals::find(course, &in_play, extent.has_ball_height);
    let mut goals = goals::reconcile(course, &in_play, &seen, tracking)?;
    let tells_score = score::check(&mut goals, tracking, extent, hints)?;

    let mut events = logged::touches(course, &in_play);
    let lacks = unlogged::Lacks::in_log(&in_play);
    unlogged::add(&mut events, course, &dead, (lacks, extent), &goals, tracking);
    let offences = offences::rulings(course, &in_play, &events, tracking);
    insert(&mut events, offences);
    let goals = goals::credit(course, &goals, &events, tracking);
    insert(&mut events, goals);
    let cards = cards::reconcile(course, fitted, &events, tracking);
    stoppages::rule(course, &dead, &mut events, lacks.restarts);
    insert(&mut events, cards);
    let (kicks, shoot_out) = shoot_out::reconcile(course, &kicks, tracking, hints)?;
    insert(&mut events, kicks);

    let mut topics = Topic::among(&events);
    topics.extend(course.follows_the_ball().then_some(Topic::OF_THE_BALL).into_iter().flatten());
    topics.extend(tracking.stated.lists_cards.then_some(Topic::Cards));
    match tells_score {
        Some(true) => _ = topics.insert(Topic::Score),
        Some(false) => _ = topics.remove(&Topic::Score),
        None => {}
    }
    Ok(Account { events, shoot_out, topics, has_inferred_touches: lacks.passes })
}

/// Each goes after whatever is already at its tick.
fn insert(events: &mut Vec<MatchEvent>, more: Vec<MatchEvent>) {
    events.extend(more);
    events.sort_by_key(|event| event.tick);
}

fn apart_s(one: Tick, other: Tick) -> f32 {
    one.max(other).since(one.min(other))
}

/// Pairs items of two lists, each once and the closest first. `gap` is `None` for two that cannot
/// be one thing. Gives each of the first list its partner's place in the second.
fn pair_off(counts: [usize; 2], gap: impl Fn(usize, usize) -> Option<f32>) -> Vec<Option<usize>> {
    let all = (0..counts[0]).flat_map(|one| (0..counts[1]).map(move |other| (one, other)));
    let mut pairs = Vec::from_iter(all.filter_map(|(a, b)| Some((gap(a, b)?, a, b))));
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut partners, mut is_taken) = (vec![None; counts[0]], vec![false; counts[1]]);
    for (_, one, other) in pairs {
        if partners[one].is_none() && !is_taken[other] {
            (partners[one], is_taken[other]) = (Some(other), true);
        }
    }
    partners
}

/// The events that put something down to a shirt. One who has no place at that tick, as when he is
/// out of view, borrows an empty one for the moment. `None` if his team is there without him.
fn by_shirt(
    course: &Course,
    (tick, shirt): (Tick, Shirt),
    what: impl FnOnce(PlayerId) -> Happening,
) -> Option<Vec<MatchEvent>> {
    let (index, row) = (course.index_at(tick), course.at(tick));
    if let Some(player) = row.wearer(shirt) {
        return Some(vec![row.event(what(player))]);
    }
    let mut around = course.rows[index.saturating_sub(1)..].iter().take(3);
    let empty = || shirt.side.players().filter(|it| !row.people[it.index()].is_there).last();
    let place = around.find_map(|row| row.wearer(shirt)).or_else(empty)?;
    let [lent, returned] = [shirt.number, row.people[place.index()].number]
        .map(|number| Happening::Renumbered { place, number });
    Some([lent, what(place), returned].map(|what| row.event(what)).into())
}
