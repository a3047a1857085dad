//! Law 10: kicks from the penalty mark.

use super::{
    Order, Players, Referee, Sight, restarts::is_in_place, stoppage::Stoppage, touches::Phase,
};
use crate::pitch::{Happening, PlayerId, Restart, ShootOut, Side, Undecided, Vec2, Vec3};

/// Kicks for each team before sudden death.
const FIRST_ROUND: u16 = 5;
/// Three times through a team, which only teams that always score or never do will reach.
const MOST_KICKS: u16 = 33;
/// When this many in a row are not taken, none ever will be.
const MOST_NOT_TAKEN: u16 = 2 * FIRST_ROUND;

#[derive(Clone, Debug)]
pub(super) struct Kicks {
    pub tally: ShootOut,
    /// How many in a row have been lost for want of a kick.
    pub not_taken: u16,
    /// Each team's takers, the next one first. The two lists are equally long, and never empty.
    takers: [Vec<PlayerId>; 2],
}

impl Kicks {
    /// Forwards go first, and the keeper last.
    pub(super) fn new(gone: Players) -> Self {
        let takers = Side::BOTH.map(|side| {
            let mut players: Vec<_> = side.players().collect();
            players.reverse();
            players
        });
        let mut kicks = Self { tally: ShootOut::default(), not_taken: 0, takers };
        kicks.keep_only(|player| !gone.contains(player));
        kicks
    }

    /// The team that is left with more players leaves some out, though never its keeper. Returns
    /// false, and changes nothing, if a team would have nobody.
    fn keep_only(&mut self, is_there: impl Fn(PlayerId) -> bool) -> bool {
        let [home, away] =
            self.takers.each_ref().map(|team| team.iter().filter(|&&it| is_there(it)).count());
        let count = home.min(away);
        for team in self.takers.iter_mut().filter(|_| count > 0) {
            team.retain(|&player| is_there(player));
            while team.len() > count
                && let Some(last) = team.iter().rposition(|player| !player.is_keeper())
            {
                team.remove(last);
            }
        }
        count > 0
    }

    pub(super) fn is_eligible(&self, player: PlayerId) -> bool {
        self.takers[player.side() as usize].contains(&player)
    }

    /// A player who goes in goal keeps his turn.
    pub(super) fn see_go_in_goal(&mut self, from: PlayerId) {
        for taker in self.takers[from.side() as usize].iter_mut().filter(|it| **it == from) {
            *taker = PlayerId::new(from.side(), 0);
        }
    }

    /// Home goes first.
    pub(super) fn taker(&self) -> PlayerId {
        self.takers[usize::from(self.tally.taken[0] > self.tally.taken[1])][0]
    }

    pub(super) fn count(&mut self, scored: bool) {
        let side = self.taker().side();
        self.tally.count(side, scored);
        self.takers[side as usize].rotate_left(1);
    }

    /// Why there is no use in going on, with no winner yet.
    fn undecided(&self) -> Option<Undecided> {
        match self.tally.taken {
            [home, away] if home > away => None,
            _ if self.not_taken >= MOST_NOT_TAKEN => {
                Some(Undecided::NotTaken { kicks: self.not_taken })
            }
            [kicks, _] => (kicks >= MOST_KICKS).then_some(Undecided::StillLevel { kicks }),
        }
    }

    /// The team that can no longer be caught.
    pub(super) fn winner(&self) -> Option<Side> {
        let ShootOut { taken, scored } = self.tally;
        let rounds = FIRST_ROUND.max(taken[0]);
        Side::BOTH.into_iter().find(|side| {
            let (us, them) = (*side as usize, side.opponents() as usize);
            scored[us] > scored[them] + rounds - taken[them]
        })
    }
}

impl Referee {
    pub(super) fn begin_shoot_out(&mut self) {
        // Cautions and warnings do not carry over from the match.
        (self.book.cautioned, self.book.warned) = (Players::default(), Players::default());
        self.kicks = Some(Kicks::new(self.gone));
        self.call_next_taker();
    }

    pub(super) fn count_shoot_out_kick(&mut self, scored: bool) {
        let Some(kicks) = &mut self.kicks else { return };
        let by = kicks.taker();
        kicks.count(scored);
        let (winner, undecided) = (kicks.winner(), kicks.undecided());
        let mark = self.penalty(by.side()).spot.extend(0.0);
        self.show_owed_cards();
        self.note(Happening::ShootOutKick { by, scored }, mark);
        if winner.is_some() {
            self.note(Happening::PeriodEnd { is_last: true }, mark);
            self.is_over = true;
        } else if let Some(why) = undecided {
            self.give_up_shoot_out(why);
        } else {
            self.orders.push(Order::ChangeEnds);
            self.call_next_taker();
        }
    }

    fn give_up_shoot_out(&mut self, why: Undecided) {
        self.note(Happening::ShootOutUndecided(why), Vec3::ZERO);
        (self.is_over, self.stoppage) = (true, None);
    }

    /// Those who have been sent off, or were never there, take no kick.
    pub(super) fn withdraw_absent_kickers(&mut self, sight: &Sight) {
        let gone = self.gone;
        let is_there =
            |player: PlayerId| sight.figures[player.index()].playing && !gone.contains(player);
        if self.kicks.as_mut().is_some_and(|kicks| !kicks.keep_only(is_there)) {
            self.give_up_shoot_out(Undecided::NoKickers);
        }
    }

    fn call_next_taker(&mut self) {
        let Some(taker) = self.kicks.as_ref().map(Kicks::taker) else { return };
        let (side, waits) = (taker.side(), self.config.waits);
        let earliest = self.now.after(waits.shoot_out_kick_s);
        self.stoppage =
            Some(Stoppage::new(self.penalty(side), self.now, &waits).allowed_at(earliest));
        self.phase = Phase::for_side(side);
        self.orders.push(Order::Whistle);
        self.send_to_places_for_kick();
    }

    /// In a shoot-out everyone but the taker and the keepers waits in the centre circle.
    pub(super) fn send_to_places_for_kick(&mut self) {
        let Some(taker) = self.kicks.as_ref().map(Kicks::taker) else { return };
        let (side, field) = (taker.side(), *self.field());
        for player in PlayerId::all().filter(|&player| !self.gone.contains(player)) {
            let in_line = (0.8 + 0.7 * player.place() as f32) * player.side().forward();
            let place = match player.is_keeper() {
                _ if player == taker => field.penalty_mark() - Vec2::X * 2.0,
                true if player.side() == side => field.goal().with_y(field.penalty_area().y),
                true => field.goal() + Vec2::X * 0.1,
                false => Vec2::new(0.0, in_line),
            };
            self.stations[player.index()] = Some(side.turn(place));
        }
    }

    /// Whether the taker and the keeper are in place, and the others out of the way.
    pub(super) fn is_ready_for_kick(&self, taker: PlayerId, kick: &Restart, sight: &Sight) -> bool {
        Side::BOTH.into_iter().flat_map(|side| sight.team(side)).all(|player| {
            let place = sight.place(player);
            let is_lawful = is_in_place(kick, player, place, self.field());
            match (player.is_keeper(), player.side() == kick.side) {
                _ if player == taker => place.distance(kick.spot) < 2.4,
                (true, false) => is_lawful && place.y.abs() < 1.0,
                (true, true) => true,
                (false, _) => is_lawful,
            }
        })
    }
}
