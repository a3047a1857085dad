//! The camera that shows a challenge: close, low, and with nobody in the way.

use bevy::math::Vec2;

use super::frame_cache::{FrameCache, MARGIN};
use crate::{
    app::viewer::camera::Shot,
    pitch::{Happening, MatchEvent, PlayerId, Snapshot, TouchKind, geometry::nearest_along},
};

const DISTANCE_M: f32 = 7.0;
/// The ground that the picture takes in from top to bottom.
const HEIGHT_M: f32 = 3.3;

/// The two players whom an event sets against each other, if it does.
fn rivals(event: &MatchEvent, frame: &Snapshot) -> Option<[PlayerId; 2]> {
    let by = match event.what {
        Happening::Challenge(challenge) => return Some([challenge.by, challenge.on]),
        Happening::Touch { touch, .. } if touch.kind == TouchKind::Tackle => touch.by,
        Happening::Foul(foul) => foul.by,
        Happening::Offence { by, .. } => by?,
        _ => return None,
    };
    let gap = |it: &PlayerId| {
        frame.players[it.index()].position.distance(frame.players[by.index()].position)
    };
    let opponents = by.side().opponents().players().filter(|&it| frame.is_playing(it));
    Some([by, opponents.min_by(|a, b| gap(a).total_cmp(&gap(b)))?])
}

/// Of the challenge that is nearest in time, if one is near. A foul counts as nearer than the rest.
pub(super) fn side_on(frames: &FrameCache) -> Option<Shot> {
    let away = |event: &MatchEvent| event.tick.0.abs_diff(frames.now().tick().0);
    let near = frames.recording.events().filter(|event| away(event) <= MARGIN.0);
    let is_a_foul = |event: &MatchEvent| matches!(event.what, Happening::Foul(_));
    let framed = near.filter_map(|event| Some((event, frames.frame_at(event.tick)?)));
    let found = Vec::from_iter(
        framed.filter_map(|(event, frame)| Some((event, frame, rivals(event, frame)?))),
    );
    let is_fouled = |tick| found.iter().any(|(event, ..)| event.tick == tick && is_a_foul(event));
    let &(event, frame, pair) =
        found.iter().min_by_key(|(event, ..)| (!is_fouled(event.tick), away(event)))?;

    let [by, on] = pair.map(|it| frame.players[it.index()].position);
    let (middle, across) = (by.midpoint(on), (on - by).normalize_or(Vec2::X).perp());
    let in_the_way = |way: Vec2| {
        let others = frame.playing().filter(|(it, _)| !pair.contains(it)).map(|(_, it)| it);
        let eye = middle + way * DISTANCE_M;
        let off_line =
            |place: Vec2| middle.lerp(eye, nearest_along(middle, eye, place)).distance(place);
        let hidden: f32 =
            others.chain(&frame.officials).map(|it| (1.5 - off_line(it.position)).max(0.0)).sum();
        // Other things being equal, it is on the side where they touch.
        hidden - way.dot(event.at.truncate() - middle).clamp(-0.2, 0.2)
    };
    let way = if in_the_way(across) <= in_the_way(-across) { across } else { -across };
    let places = |frame: &Snapshot| pair.map(|it| frame.players[it.index()].position);
    let target = frames.steadied(0.25, |frame| places(frame).into_iter().sum::<Vec2>() / 2.0);
    Some(Shot::spanning((target + way * DISTANCE_M).extend(1.9), target.extend(0.85), HEIGHT_M))
}
