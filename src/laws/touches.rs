//! A touch of the ball: the offences that it may be, and what the referee remembers of it.

use super::{
    Referee, Sight,
    facts::{Arm, Play},
    handling::Hands,
    offside::Flagged,
    taking::Taken,
};
use crate::pitch::{Happening, PlayerId, RestartKind, Side, Threat, Tick, Touch, Vec2};

/// What the referee remembers of play since the last stoppage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phase {
    pub possession: Side,
    pub last: Option<Touch>,
    /// The last touch that was more than the ball coming off somebody.
    pub last_played: Option<Touch>,
    /// The restart that began it, while it still matters.
    pub taken: Option<Taken>,
    /// For each team.
    pub flagged: [Option<Flagged>; 2],
    /// Who the ball last touched on the arm by accident, where and when, until a team-mate plays it.
    pub off_arm: [Option<(PlayerId, Vec2, Tick)>; 2],
    pub hit_referee: Option<Vec2>,
    pub hands: Hands,
}

impl Phase {
    pub(super) fn for_side(possession: Side) -> Self {
        Self {
            possession,
            last: None,
            last_played: None,
            taken: None,
            flagged: [None; 2],
            off_arm: [None; 2],
            hit_referee: None,
            hands: Hands::default(),
        }
    }
}

impl Referee {
    pub(super) fn see_play(&mut self, play: &Play, sight: &Sight) {
        let (touch, by) = (play.touch, play.touch.by);
        let takes = self.stoppage.filter(|stoppage| stoppage.restart.side == by.side());
        let restart = takes.map(|stoppage| stoppage.restart.kind);
        self.note(Happening::Touch { touch, restart }, play.at);
        let stopped = match self.stoppage {
            Some(stoppage) => self.see_restart_taken(stoppage, by, sight),
            // Of two offences in one touch he punishes the more serious, so handball comes first.
            None => {
                self.penalise_handball(play, sight)
                    || self.follow_up_restart(play, sight)
                    || self.catch_dismissed_player(by, sight)
                    || self.penalise_offside(by, true, sight)
                    || self.penalise_keepers_hands(play, sight)
                    || self.penalise_trick(play, sight)
                    || self.undo_referees_touch(play)
            }
        };
        if !stopped {
            self.remember(play, restart, sight);
        }
    }

    fn remember(&mut self, play: &Play, restart: Option<RestartKind>, sight: &Sight) {
        let (Touch { by, kind, .. }, phase) = (play.touch, &mut self.phase);
        let side = by.side();
        phase.hands.follow(play, restart, sight.now);
        phase.off_arm[side as usize] = match play.arm {
            Some(Arm::Natural) => Some((by, sight.spot(), sight.now)),
            _ => phase.off_arm[side as usize].filter(|&(player, ..)| player == by),
        };
        if play.controlled {
            phase.flagged[side.opponents() as usize] = None;
        }
        let exempt =
            !self.terms.offside || restart.is_some_and(RestartKind::is_exempt_from_offside);
        let flagged = (!exempt).then(|| self.flagged_at_touch(by, sight));
        let phase = &mut self.phase;
        phase.flagged[side as usize] = flagged;
        if kind.gives_possession() {
            (phase.possession, phase.hit_referee) = (side, None);
            phase.last_played = Some(play.touch);
        }
        phase.last = Some(play.touch);
        self.see_advantage_go(play);
    }

    /// A ball off the referee is dropped if it changes hands or starts a promising attack.
    fn undo_referees_touch(&mut self, play: &Play) -> bool {
        let matters = play.touch.by.side() != self.phase.possession || play.stops > Threat::Nothing;
        let spot = self.phase.hit_referee.filter(|_| matters && play.touch.kind.gives_possession());
        spot.map(|spot| self.drop_ball(Happening::OffTheReferee, self.phase.possession, spot))
            .is_some()
    }
}
