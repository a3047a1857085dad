//! Laws 8 and 13 to 17: how a restart is taken, and what may be wrong with that.

use super::{
    Players, Referee, Sight,
    discipline::for_stopping,
    facts::Play,
    restarts::{foot_on_pitch, is_in_place, off_the_line, too_near_wall},
    stoppage::Stoppage,
};
use crate::pitch::{
    Card, Offence, PlayerId, Restart, RestartKind, Side, Tick, TouchKind, Vec2, Vec3,
    geometry::BALL_RADIUS,
};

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
    off_line: Option<OffLine>,
}

/// A keeper who was off his line at a penalty.
#[derive(Clone, Copy, Debug)]
struct OffLine {
    keeper: PlayerId,
    at: Vec2,
    margin_m: f32,
    /// Whether he has touched a ball that was going in.
    got_to_it: bool,
}

impl Taken {
    pub(super) fn new(stoppage: &Stoppage, taker: Option<PlayerId>, when: Tick) -> Self {
        let (restart, signalled) =
            (Restart { ready: None, ..stoppage.restart }, stoppage.signalled);
        let (encroachers, off_line) = (Players::default(), None);
        Self {
            restart,
            taker,
            untouched: true,
            signalled,
            slipped: false,
            when,
            encroachers,
            off_line,
        }
    }

    pub(super) fn bars_taker(&self) -> bool {
        self.untouched && self.restart.kind != RestartKind::DroppedBall
    }
}

impl Referee {
    /// The player who may not touch the ball until another has.
    pub(crate) fn barred(&self) -> Option<PlayerId> {
        self.phase.taken.filter(Taken::bars_taker).and_then(|taken| taken.taker)
    }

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
            RestartKind::KickOff => out_of_place.next().map(|player| {
                let is_over_halfway = player.side().turn(sight.place(player)).x > 0.0;
                let offence =
                    if is_over_halfway { Offence::WrongHalf } else { Offence::Encroachment };
                (offence, player, None, restart)
            }),
            RestartKind::ThrowIn => match foot_on_pitch(sight.figures[by.index()], &field) {
                Some(margin) => {
                    let theirs = Restart { side: side.opponents(), ..restart };
                    Some((Offence::FoulThrow, by, Some(margin), theirs))
                }
                // He had been moved back, so he has come closer to hinder the thrower.
                None => {
                    out_of_place.next().filter(|_| stoppage.restart.ready.is_some()).map(|player| {
                        self.book.owe(player, Card::Yellow);
                        let kick = self.indirect_kick(side, sight.place(player));
                        (Offence::Encroachment, player, None, kick)
                    })
                }
            },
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
            let keeper = PlayerId::new(side.opponents(), 0);
            let figure = sight.figures[keeper.index()];
            let margin_m = off_the_line(figure, side, &field).filter(|_| figure.playing);
            taken.off_line = margin_m.map(|margin_m| OffLine {
                keeper,
                at: figure.position,
                margin_m,
                got_to_it: false,
            });
            self.watch.on_last_kick = self.kicks.is_some() || self.is_time_up();
        }
        // Opponents who had no time to retreat from a quick kick may intercept it.
        if stoppage.restart.ready.is_some() {
            taken.encroachers = out_of_place.collect();
        }
        (self.stoppage, self.phase.taken) = (None, Some(taken));
        self.bench.play_resumed(self.now);
        if let Some(kicks) = &mut self.kicks {
            kicks.not_taken = 0;
        }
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
                if let Some(card) = for_stopping(play.stops) {
                    self.book.owe(by, card);
                }
                self.give_indirect_kick(Offence::DoubleTouch, by, at);
                return true;
            }
            return false;
        }
        taken.untouched = false;
        let is_keepers = is_penalty && defends && by.is_keeper();
        if let Some(off_line) = &mut taken.off_line {
            off_line.got_to_it |= is_keepers && play.was_going_in && age <= ENCROACHMENT_S;
        }
        let encroached = taken.encroachers.contains(by) && age <= ENCROACHMENT_S && !is_keepers;
        // A defender who only brushes the ball has not kept it out.
        let may_yet_score = defends && play.is_going_in;
        if !may_yet_score && self.review_failed_penalty() {
            return true;
        }
        if self.watch.on_last_kick && (!is_keepers || play.touch.kind == TouchKind::Catch) {
            // A defender's offence gives the kick again, even after time.
            if !(encroached && defends) || self.kicks.is_some() {
                self.finish_last_kick(false);
                return true;
            }
        }
        match (encroached && !may_yet_score, defends) {
            (false, _) => return false,
            (true, false) => self.give_indirect_kick(Offence::Encroachment, by, at),
            (true, true) => {
                if !matches!(restart.kind, RestartKind::Penalty | RestartKind::GoalKick) {
                    self.book.owe(by, Card::Yellow);
                }
                self.note_offence(Offence::Encroachment, by, at, None);
                self.award(restart);
            }
        }
        true
    }

    /// The ball has not gone in. If that was a penalty with a keeper off his line, or one that came
    /// off both feet, it is taken again or lost. Returns whether play is stopped.
    pub(super) fn review_failed_penalty(&mut self) -> bool {
        let Some(Taken { taker: Some(by), restart, slipped, off_line, .. }) = self.phase.taken
        else {
            return false;
        };
        match off_line.filter(|off_line| off_line.got_to_it || slipped) {
            Some(OffLine { keeper, at, margin_m, .. }) => {
                self.note_offence(Offence::OffTheLine, keeper, at, Some(margin_m));
                self.warn_or_caution(keeper, at);
                self.award(restart);
            }
            None if slipped => self.give_indirect_kick(Offence::DoubleTouch, by, restart.spot),
            None => return false,
        }
        true
    }

    /// A throw-in that lands outside, or flies away from the pitch, never came into play and is
    /// taken again. Returns whether this step of the ball showed that.
    pub(super) fn retake_missed_throw(&mut self, from: Vec3, to: Vec3) -> bool {
        let Some(Taken { taker: Some(by), restart, untouched: true, .. }) = self.phase.taken else {
            return false;
        };
        let missed = restart.kind == RestartKind::ThrowIn
            && from.y.abs().min(to.y.abs()) > self.field().half_width + BALL_RADIUS
            && (from.y.abs() <= to.y.abs() || to.z < 2.0 * BALL_RADIUS);
        if missed {
            self.note_offence(Offence::ThrownOutside, by, restart.spot, None);
            self.award(restart);
        }
        missed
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
