//! What a moment may lack: that which stops it being played, and that which is made good.

use crate::{
    analysis::statistics::is_a_full_match,
    pitch::{Clock, Figure, PlayerId, Side, Snapshot, TEAM_SIZE, Tick, Vec2},
    record::{LONGEST_JOIN, Recording},
};

/// A keeper who is not tracked is taken to stand this far off his line.
const OFF_HIS_LINE_M: f32 = 5.0;

/// Why play cannot go on from a frame, if it cannot.
pub(super) fn unplayable(frame: &Snapshot, recording: &Recording) -> Option<&'static str> {
    // Across a short gap the ball's place is filled in well enough.
    let reach = LONGEST_JOIN.0 / 2;
    let mut around = frame.tick.0.saturating_sub(reach)..=frame.tick.0.saturating_add(reach);
    let has_ball = frame.restart.is_some()
        || frame.holder.is_some()
        || around.any(|tick| recording.provenance().sees_ball(Tick(tick)));
    match () {
        () if frame.playing().next().is_none() => Some("nobody is tracked"),
        () if frame.clock.period == Clock::SHOOT_OUT => Some("there is only a shoot-out to play"),
        () => (!has_ball).then_some("the ball is not tracked"),
    }
}

/// Television seldom shows both keepers, and an empty goal would make any shot a good one.
pub(super) fn with_keepers(moment: &mut Snapshot, recording: &Recording) -> Vec<String> {
    let field = recording.layout().field;
    let mut notes = Vec::new();
    for side in Side::BOTH.into_iter().filter(|_| is_a_full_match(recording.layout())) {
        let keeper = PlayerId::new(side, 0);
        let team = moment.playing().filter(|(player, _)| player.side() == side);
        let worn = Vec::from_iter(team.map(|(_, figure)| figure.number));
        if worn.len() < TEAM_SIZE - 1 {
            let count = worn.len();
            notes.push(format!("Only {count} of {side}'s players are tracked, and no other outfield player takes part."));
        }
        if !moment.is_playing(keeper) {
            let mut numbers =
                [moment.players[keeper.index()].number].into_iter().chain(1..=u8::MAX);
            let number = numbers.find(|it| *it > 0 && !worn.contains(it)).unwrap_or_default();
            let position = side.turn(Vec2::X * OFF_HIS_LINE_M - field.goal());
            let facing = side.turn(Vec2::X);
            moment.players[keeper.index()] = Figure {
                position,
                facing,
                gaze: facing,
                number,
                playing: true,
                stamina: 1.0,
                ..Figure::default()
            };
            notes.push(format!(
                "The {side} keeper is not tracked, so he starts in front of his goal."
            ));
        }
    }
    notes
}
