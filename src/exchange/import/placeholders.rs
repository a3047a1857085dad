//! Numbers that a provider writes for "not seen", and that could also be a place on the pitch.

use crate::{
    exchange::tracking::{Frame, Mark, Tracking, Who},
    pitch::Vec2,
};

/// A step of more than this share of the players' spread is a jump. The unit is not yet known.
const JUMP_SHARE: f32 = 0.05;

fn is_suspect(at: Vec2) -> bool {
    at == Vec2::ZERO || at == Vec2::NEG_ONE
}

/// Nobody stands for the ball.
fn place(frame: &Frame, who: Option<Who>) -> Option<Vec2> {
    who.map_or(frame.ball, |who| Some(frame.marks.iter().find(|mark| mark.who == who)?.at))
}

fn jump(frame: &Frame) -> f32 {
    let places = frame.marks.iter().map(|mark| mark.at);
    let corners = places.clone().reduce(Vec2::min).zip(places.reduce(Vec2::max));
    corners.map_or(0.0, |(low, high)| low.distance(high).min(1e4)) * JUMP_SHARE
}

/// A real stay at such a place is walked into or out of. A lone still is real if the ball has
/// somebody at it, or if a player is there alone.
fn is_real(frames: &[Frame], stay: std::ops::Range<usize>, who: Option<Who>, at: Vec2) -> bool {
    let (first, last) = (&frames[stay.start], &frames[stay.end - 1]);
    let before = stay.start.checked_sub(1).map(|index| &frames[index]).filter(|it| first.joins(it));
    let after = frames.get(stay.end).filter(|after| after.joins(last));
    let is_near = |other: Vec2| other.distance(at) <= jump(last);
    let mut neighbours = before.into_iter().chain(after).peekable();
    let others = || last.marks.iter().filter(|mark| Some(mark.who) != who);
    match neighbours.peek() {
        Some(_) => neighbours.any(|frame| place(frame, who).is_some_and(is_near)),
        None if who.is_none() => others()
            .any(|mark| is_near(mark.at) && mark.at != at || stay.len() == 1 && mark.at == at),
        None => others().all(|mark| mark.at != at) && last.time_s - first.time_s < 5.0,
    }
}

pub(super) fn remove(tracking: &mut Tracking) {
    if tracking.is_simulated {
        return;
    }
    let frames = &mut tracking.frames;
    let mut suspects = vec![None];
    for mark in frames.iter().flat_map(|frame| &frame.marks).filter(|mark| is_suspect(mark.at)) {
        if !suspects.contains(&Some(mark.who)) {
            suspects.push(Some(mark.who));
        }
    }
    let mut stays = Vec::new();
    for who in suspects {
        let mut start = 0;
        for stay in frames.chunk_by(|a, b| b.joins(a) && place(a, who) == place(b, who)) {
            let range = start..start + stay.len();
            start = range.end;
            let at = place(&stay[0], who).filter(|&at| is_suspect(at));
            if at.is_some_and(|at| !is_real(frames, range.clone(), who, at)) {
                stays.push((who, range));
            }
        }
    }
    let mut counts = [0; 2];
    for (who, range) in stays {
        counts[usize::from(who.is_some())] += range.len();
        for frame in &mut frames[range] {
            frame.ball.take_if(|_| who.is_none());
            frame.marks.retain(|mark: &Mark| Some(mark.who) != who);
        }
    }
    tracking.tally(counts[0], "Ball positions that jump to 0,0 or -1,-1, taken as missing");
    tracking.tally(counts[1], "People's positions that jump to 0,0 or -1,-1, taken as missing");
}
