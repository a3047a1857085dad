//! The camera that shows a challenge: close, low, and with nobody in the way.

use bevy::math::Vec2;

use super::frame_cache::{FrameCache, MARGIN};
use crate::{
    app::viewer::camera::Shot,
    pitch::{
        Cause, Due, Field, Foul, Happening, MatchEvent, PlayerId, Side, Snapshot, TouchKind,
        geometry::nearest_along,
    },
};

const DISTANCE_M: f32 = 7.0;
/// The ground that the picture takes in from top to bottom.
const HEIGHT_M: f32 = 3.3;
/// A goal's net is in the way this far beyond its posts, and for this much, which is more than a player.
const NET_M: f32 = 2.0;

/// The two players whom an event sets against each other, if it does.
fn rivals(event: &MatchEvent, frame: &Snapshot) -> Option<[PlayerId; 2]> {
    let by = match event.what {
        Happening::Challenge(challenge) => return Some([challenge.by, challenge.on]),
        Happening::Touch { touch, .. } if touch.kind == TouchKind::Tackle => touch.by,
        Happening::Foul(foul) => foul.by,
        Happening::Offence { by, .. } => by?,
        Happening::Due(Due {
            cause: Cause::Foul(Foul { by, .. }) | Cause::Offence { by, .. },
            ..
        }) => by,
        _ => return None,
    };
    let gap = |it: &PlayerId| {
        frame.players[it.index()].position.distance(frame.players[by.index()].position)
    };
    let opponents = by.side().opponents().players().filter(|&it| frame.is_playing(it));
    Some([by, opponents.min_by(|a, b| gap(a).total_cmp(&gap(b)))?])
}

/// Two players, and the side from which they are seen.
#[derive(Clone, Copy)]
pub(super) struct SideOn {
    pair: [PlayerId; 2],
    way: Vec2,
}

/// For a clip, which is about its key moment even if no event says so: of the opponents who are
/// then nearest to each other.
pub(super) fn at_the_key_moment(frames: &FrameCache) -> Option<SideOn> {
    let (frame, field) = (frames.snapshot(), &frames.recording.layout().field);
    let place = |it: PlayerId| frame.players[it.index()].position;
    let team = |side: Side| side.players().filter(|&it| frame.is_playing(it));
    let touched = frames.recording.events().find_map(|event| match event.what {
        Happening::Touch { touch, .. } if event.tick == frame.tick => Some(touch.by),
        _ => None,
    });
    let pairs = team(Side::Home).flat_map(|one| team(Side::Away).map(move |other| [one, other]));
    let gap = |it: &[PlayerId; 2]| place(it[0]).distance(place(it[1]));
    let pair = pairs
        .filter(|it| touched.is_none_or(|by| it.contains(&by)))
        .min_by(|a, b| gap(a).total_cmp(&gap(b)));
    nearest(frames)
        .or(pair
            .map(|pair| SideOn::of(pair, place(pair[0]).midpoint(place(pair[1])), &frame, field)))
}

/// Of the challenge that is nearest in time, if one is near. A foul counts as nearer than the rest.
pub(super) fn nearest(frames: &FrameCache) -> Option<SideOn> {
    let away = |event: &MatchEvent| event.tick.0.abs_diff(frames.now().tick().0);
    let near = frames.recording.events().filter(|event| away(event) <= MARGIN.0);
    let is_a_foul =
        |event: &MatchEvent| matches!(event.what, Happening::Foul(_) | Happening::Due(_));
    let framed = near.filter_map(|event| Some((event, frames.frame_at(event.tick)?)));
    let found = Vec::from_iter(
        framed.filter_map(|(event, frame)| Some((event, frame, rivals(event, frame)?))),
    );
    let is_fouled = |tick| found.iter().any(|(event, ..)| event.tick == tick && is_a_foul(event));
    let &(event, frame, pair) =
        found.iter().min_by_key(|(event, ..)| (!is_fouled(event.tick), away(event)))?;

    Some(SideOn::of(pair, event.at.truncate(), frame, &frames.recording.layout().field))
}

impl SideOn {
    /// They touch `at` a place in this frame.
    fn of(pair: [PlayerId; 2], at: Vec2, frame: &Snapshot, field: &Field) -> Self {
        let [by, on] = pair.map(|it| frame.players[it.index()].position);
        let (middle, across) = (by.midpoint(on), (on - by).normalize_or(Vec2::X).perp());
        let in_the_way = |way: Vec2| {
            let others = frame.playing().filter(|(it, _)| !pair.contains(it)).map(|(_, it)| it);
            let eye = middle + way * DISTANCE_M;
            let off_line =
                |place: Vec2| middle.lerp(eye, nearest_along(middle, eye, place)).distance(place);
            let hidden: f32 = others
                .chain(&frame.officials)
                .map(|it| (1.5 - off_line(it.position)).max(0.0))
                .sum();
            let is_behind_a_net =
                eye.x.abs() > field.half_length && eye.y.abs() < field.goal_half_width + NET_M;
            // Other things being equal, it is on the side where they touch.
            hidden + NET_M * f32::from(is_behind_a_net) - way.dot(at - middle).clamp(-0.2, 0.2)
        };
        let way = if in_the_way(across) <= in_the_way(-across) { across } else { -across };
        Self { pair, way }
    }

    pub(super) fn shot(self, frames: &FrameCache) -> Shot {
        let Self { pair, way } = self;
        let places = |frame: &Snapshot| pair.map(|it| frame.players[it.index()].position);
        let target = frames.steadied(0.25, |frame| places(frame).into_iter().sum::<Vec2>() / 2.0);
        let [by, on] = [0, 1].map(|it| frames.steadied(0.25, |frame| places(frame)[it]));
        // It draws back while they are still apart.
        let height_m = HEIGHT_M.max(0.75 * way.perp_dot(by - on).abs() + 1.2);
        let eye = (target + way * DISTANCE_M.max(1.4 * height_m)).extend(1.9);
        Shot::spanning(eye, target.extend(0.85), height_m)
    }
}
