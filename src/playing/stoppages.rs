//! Passes a stoppage in about three seconds, by running the match fast behind a cut.

use crate::{
    pitch::{PlayerId, RestartKind, Snapshot, TICK_S, Tick},
    sim::{Match, Seat},
};

/// He sees this much of a stoppage before the cut, and more of a goal.
const BEFORE_S: f32 = 1.3;
const AFTER_A_GOAL_S: f32 = 2.2;
/// And this much before the ball is played.
const AFTER_S: f32 = 1.3;
/// If what he does then holds the restart up, the rest is cut once he has seen this much in all.
const LONGEST_S: f32 = 3.8;
/// A restart is his if he is this near to it, and the nearest of his team.
const TAKING_M: f32 = 3.0;
/// His cases take it for him after this long, so that it is not forfeited.
const PATIENCE_S: f32 = 15.0;

/// Who drives a person's player in the coming tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    His,
    /// His, and play waits for him to take a restart.
    ToTake,
    Cases,
    /// His cases, unseen and as fast as the computer can.
    Cut,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stoppages {
    /// Whether they are cut. Either way he is kept from spoiling a kick-off.
    pub are_cut: bool,
    /// The ticks of this one that he has had to watch, and that have waited for him.
    watched: u32,
    awaited: u32,
    /// When the cut ends, and whether the restart will then be his to take.
    plan: Option<(Tick, bool)>,
}

fn is_his(player: PlayerId, frame: &Snapshot) -> bool {
    frame.restart.is_some_and(|it| {
        let gap = |mate: PlayerId| frame.players[mate.index()].position.distance(it.spot);
        let mut team = it.side.players().filter(|&mate| frame.is_playing(mate));
        let is_open = it.ready.is_some() && it.kind != RestartKind::DroppedBall;
        // One who is only on his way back through the centre circle would be stopped in the wrong half.
        let is_over_the_line = it.side.turn(frame.players[player.index()].position).x > 0.0;
        is_open
            && !(it.kind == RestartKind::KickOff && is_over_the_line)
            && it.side == player.side()
            && gap(player) < TAKING_M
            && team.all(|mate| gap(mate) >= gap(player))
    })
}

/// Plays a copy on, with everybody left to his cases, until the wait is over.
fn plan(game: &Match, player: PlayerId) -> (Tick, bool) {
    let mut copy = Match::resume(&game.save());
    copy.set_frame_budget(None);
    Vec::from_iter(copy.seats().map(|it| it.0))
        .into_iter()
        .for_each(|seat: Seat| copy.drive(seat, None));
    loop {
        let frame = copy.snapshot();
        if frame.restart.is_none() || copy.is_over() || is_his(player, &frame) {
            let end = Tick(frame.tick.0.saturating_sub(Tick::from_seconds(AFTER_S).0));
            return (end, is_his(player, &frame));
        }
        copy.step();
    }
}

impl Stoppages {
    pub(crate) fn new(are_cut: bool) -> Self {
        Self { are_cut, ..Self::default() }
    }

    /// Asked once before each tick. `frame` is the match as it is now.
    pub(crate) fn turn(&mut self, player: PlayerId, game: &Match, frame: &Snapshot) -> Turn {
        let Some(restart) = frame.restart else {
            *self = Self::new(self.are_cut);
            return Turn::His;
        };
        if is_his(player, frame) && (self.awaited as f32) * TICK_S < PATIENCE_S {
            (self.awaited, self.watched) = (self.awaited + 1, 0);
            return Turn::ToTake;
        }
        let is_a_kick_off = restart.kind == RestartKind::KickOff;
        let must_keep_still = is_a_kick_off || restart.kind == RestartKind::Penalty && self.are_cut;
        let is_free = !must_keep_still && self.awaited == 0;
        let follows_a_goal = is_a_kick_off && frame.clock.elapsed > Tick(0);
        let before_s = if follows_a_goal { AFTER_A_GOAL_S } else { BEFORE_S };
        let watched_s = self.watched as f32 * TICK_S;
        let is_free = if self.are_cut && watched_s >= before_s {
            let (end, will_be_his) = *self.plan.get_or_insert_with(|| plan(game, player));
            if frame.tick < end || watched_s >= LONGEST_S {
                return Turn::Cut;
            }
            is_free && !will_be_his && restart.ready.is_some()
        } else {
            is_free
        };
        self.watched += 1;
        if is_free { Turn::His } else { Turn::Cases }
    }
}
