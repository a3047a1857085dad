//! Laws 5 and 12: the kick that a foul gives, and advantage.

use super::{Referee, Sight, discipline::for_the_deed, facts::Play};
use crate::pitch::{
    Card, Foul, Happening, Offence, PlayerId, Purpose, Restart, RestartKind, Side, Tick, TouchKind,
    Vec2,
};

/// A foul that the referee may still go back to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Advantage {
    pub foul: Foul,
    pub kick: Restart,
    since: Tick,
    /// Whether the fouled team has played the ball since.
    kept: bool,
    lost: bool,
}

impl Referee {
    pub(super) fn penalty(&self, side: Side) -> Restart {
        Restart::new(RestartKind::Penalty, side, side.turn(self.field().penalty_mark()))
    }

    /// The kick that `side` gets for a foul at `at`.
    pub(super) fn direct_kick(&self, side: Side, at: Vec2) -> Restart {
        match self.field().in_penalty_area(side.turn(at)) {
            true => self.penalty(side),
            false => Restart::new(RestartKind::FreeKick, side, self.field().within_lines(at, 0.2)),
        }
    }

    /// An indirect kick for `side`. One in the opponents' goal area goes back to its edge.
    pub(super) fn indirect_kick(&self, side: Side, at: Vec2) -> Restart {
        let (field, area) = (self.field(), self.field().goal_area());
        let mut spot = side.turn(field.within_lines(at, 0.2));
        if spot.y.abs() <= area.y && field.has_goals() {
            spot.x = spot.x.min(field.half_length - area.x);
        }
        Restart::new(RestartKind::IndirectFreeKick, side, side.turn(spot))
    }

    pub(super) fn see_foul(&mut self, foul: Foul, at: Vec2, advantage: bool) {
        if self.stoppage.is_some() {
            // With the ball out of play there is no kick to give, and the restart stands.
            self.note_offence(Offence::FouledBeforeRestart, foul.by, at, None);
            return match for_the_deed(&foul) {
                Some(card) => self.show(foul.by, card),
                None => self.warn_or_caution(foul.by, at),
            };
        }
        self.note(Happening::Foul(foul), at.extend(0.0));
        let kick = self.direct_kick(foul.by.side().opponents(), at);
        // A second foul by the same team replaces the first; one by the fouled team ends it.
        if let Some(first) = self.advantage.take_if(|first| first.kick.side == kick.side) {
            self.book.owe_after_advantage(&first.foul);
        }
        if advantage && self.advantage.is_none() {
            self.note(Happening::Advantage { side: kick.side }, at.extend(0.0));
            self.advantage =
                Some(Advantage { foul, kick, since: self.now, kept: false, lost: false });
        } else {
            self.book.owe_for(&foul, kick.kind);
            self.award(kick);
        }
    }

    /// An offence with no contact is an indirect free kick, and simulation is a caution too.
    pub(super) fn see_infringement(&mut self, offence: Offence, by: PlayerId, sight: &Sight) {
        if offence == Offence::Simulation {
            self.book.owe(by, Card::Yellow);
        }
        self.give_indirect_kick(offence, by, sight.place(by));
    }

    pub(super) fn see_advantage_go(&mut self, play: &Play) {
        let Some(advantage) = &mut self.advantage else { return };
        if play.touch.kind.gives_possession() {
            let fouled_team = play.touch.by.side() == advantage.kick.side;
            advantage.kept |= fouled_team;
            advantage.lost |= !fouled_team;
            if fouled_team && play.touch.kind == TouchKind::Strike(Purpose::Shot) {
                self.advantage_was_had();
            }
        }
    }

    pub(super) fn advantage_was_had(&mut self) {
        if let Some(advantage) = self.advantage.take() {
            self.book.owe_after_advantage(&advantage.foul);
        }
    }

    /// Goes back for the foul if the ball is lost, or not reached, within the time allowed.
    pub(super) fn weigh_advantage(&mut self) {
        let Some(advantage) = self.advantage else { return };
        let run_out = self.now.since(advantage.since) >= self.config.limits.advantage_s;
        if advantage.lost || (run_out && !advantage.kept) {
            self.award(advantage.kick);
        } else if run_out {
            self.advantage_was_had();
        }
    }

    /// Play is stopping for `restart`. If an advantage is still being weighed, the foul comes first.
    pub(super) fn settle_advantage(&mut self, restart: Restart) -> Restart {
        let Some(Advantage { foul, kick, .. }) = self.advantage.take() else { return restart };
        self.note(Happening::NoAdvantage { side: kick.side }, kick.spot.extend(0.0));
        self.book.owe_for(&foul, kick.kind);
        kick
    }
}
