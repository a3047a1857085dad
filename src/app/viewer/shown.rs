//! What the viewer draws. A match or a replay fills these resources, and the scene reads no other.

use bevy::prelude::*;

use crate::{
    agent::Explanation,
    app::Launch,
    pitch::{
        Fading, Field, Figure, Layout, MatchEvent, PlayerId, Reach, RestartKind, Side, Snapshot,
        TeamSheets, Tick, kit::told_apart,
    },
    scenario::Setup,
    sim::Match,
};

/// Nothing moves this far between two frames, so a longer step is a cut and is not smoothed over.
const CUT_M: f32 = 2.0;

/// The moment on the screen.
#[derive(Resource)]
pub(crate) struct Shown {
    pub snapshot: Snapshot,
    /// Match time since the last drawn frame.
    pub advanced_s: f32,
}

/// Who plays, where, and for how long.
#[derive(Resource, Clone)]
pub(crate) struct Fixture {
    /// With a change of kit for away if the two would clash.
    pub sheets: TeamSheets,
    pub half_length: Tick,
    pub layout: Layout,
    /// How far an offside margin may be out, because the poses are only estimates.
    pub doubt_m: f32,
}

/// Something that has just happened in play that is live, for whoever makes its sound.
#[derive(Message)]
pub(crate) struct Happened(pub MatchEvent);

impl Shown {
    /// The teams before the kick-off.
    pub(crate) fn line_up(launch: &Launch) -> Self {
        Self { snapshot: Match::new(launch.setup.clone(), launch.seed).snapshot(), advanced_s: 0.0 }
    }
}

impl Fixture {
    pub(crate) fn of(setup: &Setup) -> Self {
        Self::new(setup.sheets(), setup.half_length(), &setup.layout)
    }

    pub(crate) fn new(sheets: &TeamSheets, half_length: Tick, layout: &Layout) -> Self {
        Self {
            sheets: told_apart(sheets.clone()),
            half_length,
            layout: layout.clone(),
            doubt_m: 0.0,
        }
    }
}

/// Whose mind is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Subject {
    #[default]
    Nobody,
    /// Whoever is on the ball, or nearest to it.
    OnTheBall,
    Player(PlayerId),
}

/// The player in the inspector, and his current decision.
#[derive(Resource, Default)]
pub(crate) struct Inspected {
    pub subject: Subject,
    pub explanation: Option<Explanation>,
    /// The agents of a case that is being edited, in place of the winner's.
    pub cast: Option<Vec<(char, PlayerId)>>,
}

impl Inspected {
    pub(crate) fn player(&self, snapshot: &Snapshot) -> Option<PlayerId> {
        match self.subject {
            Subject::Nobody => None,
            Subject::OnTheBall => on_the_ball(snapshot),
            Subject::Player(player) => Some(player),
        }
    }

    /// The agents of his winning case.
    pub(crate) fn agents(&self) -> &[(char, PlayerId)] {
        let winner = self.explanation.as_ref().and_then(|why| why.ranking.first());
        self.cast.as_ref().or(winner.map(|winner| &winner.bound)).map_or(&[], |cast| cast)
    }
}

/// Keeps the team sheets true to the shirts in the picture, as substitutes come on.
pub(crate) fn follow_substitutions(shown: Res<Shown>, mut fixture: ResMut<Fixture>) {
    for (player, figure) in shown.snapshot.playing() {
        if fixture.sheets.shirt(player).number != figure.number {
            fixture.sheets.0[player.side() as usize].numbers[player.place()] = figure.number;
        }
    }
}

/// Of the players that `counts` admits, the nearest to `point`.
pub(crate) fn nearest(
    snapshot: &Snapshot,
    point: Vec2,
    counts: impl Fn(PlayerId) -> bool,
) -> Option<PlayerId> {
    snapshot
        .playing()
        .filter(|&(player, _)| counts(player))
        .min_by(|(_, a), (_, b)| a.position.distance(point).total_cmp(&b.position.distance(point)))
        .map(|(player, _)| player)
}

/// The holder, or else the nearest player to the ball.
pub(crate) fn on_the_ball(snapshot: &Snapshot) -> Option<PlayerId> {
    snapshot.holder.or_else(|| nearest(snapshot, snapshot.ball.position.truncate(), |_| true))
}

/// The team that has just scored, until the last of it has jogged out of the far end.
pub(crate) fn celebrating(snapshot: &Snapshot, field: &Field) -> Option<Side> {
    let kick_off =
        snapshot.restart.filter(|it| it.kind == RestartKind::KickOff && it.ready.is_none())?;
    let side = kick_off.side.opponents();
    let is_upfield = |(player, figure): (PlayerId, &Figure)| {
        player.side() == side && side.turn(figure.position).x > 0.35 * field.half_length
    };
    (snapshot.clock.elapsed > Tick(0) && snapshot.playing().any(is_upfield)).then_some(side)
}

/// From 0 to 1, as the ball nears the goal that this team attacks.
pub(crate) fn threat(snapshot: &Snapshot, field: &Field, side: Side) -> f32 {
    let range = side.turn(snapshot.ball.position.truncate()).distance(field.goal());
    let nearness = (1.25 - range / (0.6 * field.half_length)).clamp(0.0, 1.0);
    nearness * if snapshot.restart.is_some() { 0.3 } else { 1.0 }
}

/// The moment `share` of the way from one frame to the next.
pub(crate) fn between(earlier: &Snapshot, later: &Snapshot, share: f32) -> Snapshot {
    let mut blend = later.clone();
    if earlier.ball.position.distance(later.ball.position) < CUT_M {
        blend.ball.position = earlier.ball.position.lerp(later.ball.position, share);
    }
    let figures = blend.players.iter_mut().chain(&mut blend.officials);
    for (figure, from) in figures.zip(earlier.players.iter().chain(&earlier.officials)) {
        *figure = figure_between(from, figure, share);
    }
    blend
}

fn figure_between(from: &Figure, to: &Figure, share: f32) -> Figure {
    if from.position.distance(to.position) >= CUT_M {
        return *to;
    }
    let same_gesture = from.gesture == to.gesture && from.progress <= to.progress;
    let strode = (to.stride - from.stride + 0.5).rem_euclid(1.0) - 0.5;
    Figure {
        position: from.position.lerp(to.position, share),
        velocity: from.velocity.lerp(to.velocity, share),
        facing: from.facing.lerp(to.facing, share).normalize_or(to.facing),
        gaze: from.gaze.lerp(to.gaze, share).normalize_or(to.gaze),
        stride: (from.stride + strode * share).rem_euclid(1.0),
        progress: if same_gesture { from.progress.lerp(to.progress, share) } else { to.progress },
        reach: match same_gesture {
            true => Reach { to: from.reach.to.lerp(to.reach.to, share), ..to.reach },
            false => to.reach,
        },
        fading: match from.fading.gesture == to.fading.gesture
            && from.fading.share >= to.fading.share
        {
            true => Fading { share: from.fading.share.lerp(to.fading.share, share), ..from.fading },
            false => to.fading,
        },
        ..*to
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stride_that_wraps_round_does_not_run_backward() {
        let from = Figure { stride: 0.9, ..default() };
        let to = Figure { stride: 0.1, ..default() };
        assert!((figure_between(&from, &to, 0.25).stride - 0.95).abs() < 1e-5);
    }

    #[test]
    fn a_player_set_down_elsewhere_does_not_slide_there() {
        let to = Figure { position: Vec2::new(30.0, 0.0), ..default() };
        assert_eq!(figure_between(&Figure::default(), &to, 0.5), to);
    }
}
