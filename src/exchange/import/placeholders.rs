//! Numbers that a provider writes for "not seen", and that could also be a place on the pitch.

use std::ops::Range;

use crate::{
    exchange::{
        conventions::Unit,
        tracking::{Frame, Mark, Tracking, Who},
    },
    pitch::Vec2,
};

/// A step of more than this share of the players' spread is a jump. The unit is not yet known.
const JUMP_SHARE: f32 = 0.05;
const SUSPECTS: [Vec2; 2] = [Vec2::ZERO, Vec2::NEG_ONE];
/// The same, once a fraction from the top of the pitch has been turned up.
const SUSPECT_FRACTIONS: [Vec2; 2] = [Vec2::Y, Vec2::new(-1.0, 2.0)];
/// A height of this or less is a mark for a ball that is not seen, if the ball does not move.
const BURIED: f32 = -1.0;

/// Nobody stands for the ball.
fn place(frame: &Frame, who: Option<Who>) -> Option<Vec2> {
    who.map_or(frame.ball, |who| Some(frame.marks.iter().find(|mark| mark.who == who)?.at))
}

fn jump(frame: &Frame) -> f32 {
    let places = frame.marks.iter().map(|mark| mark.at);
    let corners = places.clone().reduce(Vec2::min).zip(places.reduce(Vec2::max));
    corners.map_or(0.0, |(low, high)| low.distance(high).min(1e4)) * JUMP_SHARE
}

/// The part of a stay that is a placeholder. A real stay is walked into and out of. A lone still
/// is real if the ball has somebody at it, or if a player is there alone.
fn unreal(frames: &[Frame], stay: Range<usize>, who: Option<Who>, at: Vec2) -> Range<usize> {
    let (first, last) = (&frames[stay.start], &frames[stay.end - 1]);
    let before = stay.start.checked_sub(1).map(|index| &frames[index]).filter(|it| first.joins(it));
    let after = frames.get(stay.end).filter(|after| after.joins(last));
    let is_near = |other: Vec2| other.distance(at) <= jump(last);
    let others = || last.marks.iter().filter(|mark| Some(mark.who) != who);
    let is_real = match [before, after].map(|frame| Some(is_near(place(frame?, who)?))) {
        [None, None] if who.is_none() => others()
            .any(|mark| is_near(mark.at) && mark.at != at || stay.len() == 1 && mark.at == at),
        [None, None] => {
            before.or(after).is_none()
                && others().all(|mark| mark.at != at)
                && last.time_s - first.time_s < 5.0
        }
        // The ball is on the centre spot by the time that play starts again from there.
        [Some(false), Some(true)] if who.is_none() && first.in_play == Some(false) => {
            let dead = frames[stay.clone()].iter().rposition(|it| it.in_play == Some(false));
            return stay.start..stay.start + dead.map_or(0, |last| last + 1);
        }
        // A kick-off may be out of reach by the next frame.
        [None | Some(true), Some(false)] if who.is_none() => {
            others().any(|mark| mark.at.distance(at) <= jump(last) / 2.0) && before.is_none()
        }
        steps => !steps.contains(&Some(false)),
    };
    stay.start..if is_real { stay.start } else { stay.end }
}

/// Takes away each ball that lies still under the ground, and counts them.
fn remove_buried_balls(frames: &mut [Frame], is_suspect: impl Fn(&Vec2) -> bool) -> usize {
    let mut count = 0;
    for stay in frames.chunk_by_mut(|a, b| a.ball == b.ball && a.height == b.height) {
        let is_still = stay[0].ball.is_some_and(|at| stay.len() > 1 || is_suspect(&at));
        // In centimetres, a ball on the grass may be measured a little under it.
        let is_deep = |height: f32| height <= BURIED && height <= -0.1 * jump(&stay[0]);
        if is_still && stay[0].height.is_some_and(|it| is_deep(it) || it == 10.0 * BURIED) {
            count += stay.len();
            stay.iter_mut().for_each(|frame| (frame.ball, frame.height) = (None, None));
        }
    }
    count
}

/// `places` is what the note calls the suspect ones.
pub(super) fn remove(tracking: &mut Tracking, places: &str) {
    let is_fraction = tracking.unit == Some(Unit::Fraction);
    let is_suspect =
        |at: &Vec2| SUSPECTS.contains(at) || is_fraction && SUSPECT_FRACTIONS.contains(at);
    let buried = remove_buried_balls(&mut tracking.frames, is_suspect);
    tracking.tally(buried, "Ball positions that lie still under the ground, taken as missing");
    if tracking.is_simulated {
        return;
    }
    let frames = &mut tracking.frames;
    let mut suspects = vec![None];
    for mark in frames.iter().flat_map(|frame| &frame.marks).filter(|mark| is_suspect(&mark.at)) {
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
            let at = place(&stay[0], who).filter(is_suspect);
            stays.extend(at.map(|at| (who, unreal(frames, range, who, at))));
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
    for (count, whose) in counts.into_iter().zip(["Ball", "People's"]) {
        tracking.tally(
            count,
            format_args!("{whose} positions that jump to {places}, taken as missing"),
        );
    }
}
