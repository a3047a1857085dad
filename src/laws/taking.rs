//! Laws 8 and 13 to 17: how a restart is taken, and what may be wrong with that.

use super::{
    Players, Referee, Sight,
    facts::Play,
    restarts::{foot_on_pitch, is_in_place, off_the_line, too_near_wall},
    stoppage::Stoppage,
};
use crate::pitch::{Card, Offence, PlayerId, Restart, RestartKind, Side, Tick, TouchKind};

/// A second touch this soon after a penalty is the standing foot, and an accident.
const SLIP_S: f32 = 0.1;
/// Those who were out of place at a restart are answerable for this long.
const ENCROACHMENT_S: f32 = 3.0;

/// A restart that has been taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Taken {
    pub restart: Restart,
    /// A dropped ball has none until somebody touches it.
    pub taker: Option<PlayerId>,
    /// Whether nobody but the taker has touched the ball.
    pub untouched: bool,
    pub signalled: bool,
    /// Whether a penalty came off the taker's standing foot.
    pub slipped: bool,
    pub when: Tick,
    /// Those who were out of place.
    encroachers: Players,
    /// How far the keeper was off his line at a penalty.
    off_line_m: Option<f32>,
}

impl Taken {
    pub(super) fn new(stoppage: &Stoppage, taker: Option<PlayerId>, when: Tick) -> Self {
        let (restart, signalled) =
            (Restart { ready: None, ..stoppage.restart }, stoppage.signalled);
        let (encroachers, off_line_m) = (Players::default(), None);
        Self {
            restart,
            taker,
            untouched: true,
            signalled,
            slipped: false,
            when,
            encroachers,
            off_line_m,
        }
    }

    pub(super) fn bars_taker(&self) -> bool {
        self.untouched && self.restart.kind != RestartKind::DroppedBall
    }
}

impl Referee {
    /// The first touch at a stoppage. Returns whether play is stopped again.
    pub(super) fn see_restart_taken(
        &mut self,
        stoppage: Stoppage,
        by: PlayerId,
        sight: &Sight,
    ) -> bool {
        let mut taken = Taken::new(&stoppage, Some(by), self.now);
        let (restart, side) = (taken.restart, taken.restart.side);
        let field = *self.field();
        let everyone = Side::BOTH.into_iter().flat_map(|side| sight.team(side));
        let mut out_of_place = everyone.filter(|&player| {
            player != by && !is_in_place(&restart, player, sight.place(player), &field)
        });
        let fault = match restart.kind {
            _ if by.side() != side => Some((Offence::PlayedEarly, by, None, restart)),
            RestartKind::DroppedBall => Some((Offence::PlayedEarly, by, None, restart)),
            RestartKind::KickOff => {
                out_of_place.next().map(|player| (Offence::Encroachment, player, None, restart))
            }
            RestartKind::ThrowIn => {
                foot_on_pitch(sight.figures[by.index()], &field).map(|margin| {
                    (
                        Offence::FoulThrow,
                        by,
                        Some(margin),
                        Restart { side: side.opponents(), ..restart },
                    )
                })
            }
            RestartKind::FreeKick | RestartKind::IndirectFreeKick => {
                too_near_wall(&restart, by, sight, &field).map(|(player, gap)| {
                    (
                        Offence::TooNearWall,
                        player,
                        Some(gap),
                        self.indirect_kick(side.opponents(), sight.place(player)),
                    )
                })
            }
            RestartKind::Penalty if sight.ball.velocity.x * side.forward() < 0.0 => {
                self.watch.on_last_kick = self.is_time_up();
                let kick = self.indirect_kick(side.opponents(), restart.spot);
                Some((Offence::KickedBackward, by, None, kick))
            }
            _ => None,
        };
        if let Some((offence, player, margin, next)) = fault {
            self.note_offence(offence, player, sight.place(player), margin);
            self.award(next);
            return true;
        }
        if restart.kind == RestartKind::Penalty {
            let keeper = sight.figures[PlayerId::new(side.opponents(), 0).index()];
            taken.off_line_m = off_the_line(keeper, side, &field).filter(|_| keeper.playing);
            self.watch.on_last_kick = self.kicks.is_some() || self.is_time_up();
        }
        // Opponents who had no time to retreat from a quick kick may intercept it.
        if stoppage.restart.ready.is_some() {
            taken.encroachers = out_of_place.collect();
        }
        (self.stoppage, self.phase.taken) = (None, Some(taken));
        self.bench.play_resumed(self.now);
        false
    }

    /// A later touch, while the restart still matters. Returns whether play is stopped.
    pub(super) fn follow_up_restart(&mut self, play: &Play, sight: &Sight) -> bool {
        let (by, at) = (play.touch.by, sight.spot());
        let Some(taken) = &mut self.phase.taken else { return false };
        let (restart, age) = (taken.restart, self.now.since(taken.when));
        let (is_penalty, defends) =
            (restart.kind == RestartKind::Penalty, by.side() != restart.side);
        if *taken.taker.get_or_insert(by) == by && taken.untouched {
            if is_penalty && age <= SLIP_S && play.touch.kind == TouchKind::Deflection {
                taken.slipped = true;
            } else if taken.bars_taker() {
                self.note_offence(Offence::DoubleTouch, by, at, None);
                self.award(self.indirect_kick(by.side().opponents(), at));
                return true;
            }
            return false;
        }
        taken.untouched = false;
        let keeper_saves = is_penalty && defends && by.is_keeper();
        // A keeper who only brushes it has not kept it out, so that is judged by where it ends.
        let taken = *taken;
        if let Some(margin) = taken.off_line_m.filter(|_| {
            keeper_saves && age <= ENCROACHMENT_S && !self.is_goal_bound(&sight.ball, restart.side)
        }) {
            self.note_offence(Offence::OffTheLine, by, sight.place(by), Some(margin));
            self.warn_or_caution(by, sight.place(by));
            self.award(restart);
        } else if self.watch.on_last_kick
            && (!keeper_saves || play.touch.kind == TouchKind::Catch)
            && !taken.slipped
        {
            self.finish_last_kick(false);
        } else if taken.encroachers.contains(by)
            && age <= ENCROACHMENT_S
            && !keeper_saves
            && restart.kind != RestartKind::ThrowIn
        {
            self.note_offence(Offence::Encroachment, by, at, None);
            self.award(if defends {
                restart
            } else {
                self.indirect_kick(by.side().opponents(), at)
            });
        } else {
            return !self.is_goal_bound(&sight.ball, restart.side) && self.punish_slip();
        }
        true
    }

    /// A penalty that came off both feet has not gone in. Returns whether that was so.
    pub(super) fn punish_slip(&mut self) -> bool {
        let Some(Taken { taker: Some(by), restart, slipped: true, .. }) = self.phase.taken else {
            return false;
        };
        self.note_offence(Offence::DoubleTouch, by, restart.spot, None);
        self.award(self.indirect_kick(by.side().opponents(), restart.spot));
        true
    }

    pub(super) fn see_feint(&mut self, by: PlayerId) {
        let taking =
            |restart: &Restart| restart.kind == RestartKind::Penalty && restart.side == by.side();
        let Some(restart) = self.restart().filter(taking) else { return };
        self.note_offence(Offence::Feint, by, restart.spot, None);
        self.show(by, Card::Yellow);
        self.watch.on_last_kick = self.kicks.is_some() || self.is_time_up();
        self.award(self.indirect_kick(by.side().opponents(), restart.spot));
    }
}
