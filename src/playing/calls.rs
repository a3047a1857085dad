//! Follows a person's call for the ball until it is answered, or it is clear why it was not.

use crate::{
    agent::context::Obstacle,
    pitch::{Call, Happening, PlayerId, Snapshot, Tick, TouchKind},
    sim::Match,
};

/// A pass that is struck this soon after a call has ended still answers it.
const GRACE_S: f32 = 0.8;
/// A passer has taken a call in by this time.
const HEARING_S: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Answered,
    Refused(Obstacle),
    /// Nothing was in the way, and the passer did something else.
    Overlooked,
    /// The ball was lost, or play was stopped.
    TooLate,
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    began: Tick,
    last_heard: Tick,
    /// The reply if it ended now. There is none until a team-mate has the ball.
    so_far: Option<Reply>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Calls {
    pending: Option<Pending>,
    /// Whether the call that he is still making has had its reply.
    is_spent: bool,
}

impl Reply {
    /// Nothing needs to be said of a pass that is on its way.
    pub(crate) fn in_words(self) -> Option<&'static str> {
        Some(match self {
            Self::Answered => return None,
            Self::Refused(Obstacle::NotSeen) => "Not seen: come closer",
            Self::Refused(Obstacle::Offside) => "You were offside",
            Self::Refused(Obstacle::Marked) => "You were marked",
            Self::Refused(Obstacle::NoLane) => "No lane: an opponent was in the way",
            Self::Refused(Obstacle::LittleTrust) => "He has lost trust in you: find more room",
            Self::Overlooked => "You were free, but he chose something else",
            Self::TooLate => "He had no time to find you",
        })
    }
}

impl Calls {
    pub(crate) fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// Takes in the tick that has just been played, and gives the reply if that settled it.
    pub(crate) fn watch(
        &mut self,
        player: PlayerId,
        game: &Match,
        frame: &Snapshot,
    ) -> Option<Reply> {
        let is_calling =
            matches!(frame.players[player.index()].call, Some(Call::ForBall | Call::OneTwo));
        let (now, is_a_mate) =
            (frame.tick, |it: &PlayerId| it.side() == player.side() && *it != player);
        self.is_spent &= is_calling;
        if is_calling && !self.is_spent {
            self.pending
                .get_or_insert(Pending { began: now, last_heard: now, so_far: None })
                .last_heard = now;
        }
        let pending = self.pending.as_mut()?;
        if let Some(passer) = frame.holder.filter(is_a_mate).filter(|_| is_calling) {
            let found = game.obstacle(passer, player).map_or(Reply::Overlooked, Reply::Refused);
            let is_too_soon =
                found == Reply::Refused(Obstacle::NotSeen) && now.since(pending.began) < HEARING_S;
            pending.so_far = Some(if is_too_soon { Reply::TooLate } else { found });
        }
        let settled = game.events().iter().find_map(|event| match event.what {
            Happening::Touch { touch, .. } if touch.meant_for == Some(player) => {
                Some(Some(Reply::Answered))
            }
            Happening::Touch { touch, .. } if touch.by == player && now > pending.began => {
                Some(None)
            }
            Happening::Touch { touch, .. } if is_a_mate(&touch.by) => {
                matches!(touch.kind, TouchKind::Strike(_))
                    .then_some(pending.so_far.or(Some(Reply::TooLate)))
            }
            Happening::Touch { touch, .. } if touch.by == player => None,
            Happening::Touch { .. } | Happening::Awarded { .. } => Some(
                pending.so_far.map(|it| if it == Reply::Overlooked { Reply::TooLate } else { it }),
            ),
            _ => None,
        });
        let reply =
            settled.or((now.since(pending.last_heard) > GRACE_S).then_some(pending.so_far))?;
        (self.pending, self.is_spent) = (None, is_calling);
        reply
    }
}
