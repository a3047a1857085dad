//! Law 10: kicks from the penalty mark.

use super::{
    Order, Players, Referee, Sight, restarts::is_in_place, stoppage::Stoppage, touches::Phase,
};
use crate::pitch::{
    Happening, PlayerId, Restart, ShootOut, Side, Vec2,
    geometry::{HALF_LENGTH, PENALTY_AREA_HALF_WIDTH},
};

/// Kicks for each team before sudden death.
const FIRST_ROUND: u16 = 5;
/// Twice through both teams and more. Only teams that never kick get this far.
const MOST_KICKS: u16 = 60;

#[derive(Clone, Debug)]
pub(super) struct Kicks {
    pub tally: ShootOut,
    /// Each team's takers in order, the keeper last. The two lists are equally long.
    takers: [Vec<PlayerId>; 2],
}

impl Kicks {
    /// The team with more players leaves some out, so that the numbers are equal.
    pub(super) fn new(gone: Players) -> Self {
        let mut takers = Side::BOTH.map(|side| {
            let mut players: Vec<_> =
                side.players().filter(|&player| !gone.contains(player)).collect();
            players.reverse();
            players
        });
        let count = takers[0].len().min(takers[1].len());
        for team in &mut takers {
            // Defenders are left out first, and never the keeper.
            let end = team.len() - usize::from(team.last().is_some_and(|last| last.is_keeper()));
            team.drain(end - (team.len() - count).min(end)..end);
        }
        Self { tally: ShootOut::default(), takers }
    }

    /// Home goes first.
    pub(super) fn taker(&self) -> PlayerId {
        let team = usize::from(self.tally.taken[0] > self.tally.taken[1]);
        self.takers[team][usize::from(self.tally.taken[team]) % self.takers[team].len()]
    }

    pub(super) fn count(&mut self, scored: bool) {
        let team = self.taker().side() as usize;
        self.tally.taken[team] += 1;
        self.tally.scored[team] += u16::from(scored);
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
        let decided = kicks.winner().is_some() || kicks.tally.taken[1] >= MOST_KICKS;
        let mark = self.penalty(by.side()).spot.extend(0.0);
        self.note(Happening::ShootOutKick { by, scored }, mark);
        if decided {
            self.note(Happening::PeriodEnd { is_last: true }, mark);
            self.is_over = true;
        } else {
            self.orders.push(Order::ChangeEnds);
            self.call_next_taker();
        }
    }

    /// Everyone but the taker and the keepers waits in the centre circle.
    fn call_next_taker(&mut self) {
        let Some(taker) = self.kicks.as_ref().map(Kicks::taker) else { return };
        let (side, waits) = (taker.side(), self.config.waits);
        let restart = self.penalty(side);
        for player in PlayerId::all().filter(|&player| !self.gone.contains(player)) {
            let in_line = (0.8 + 0.7 * player.place() as f32) * player.side().forward();
            let place = match player.is_keeper() {
                _ if player == taker => side.turn(restart.spot) - Vec2::X * 2.0,
                true if player.side() == side => Vec2::new(HALF_LENGTH, PENALTY_AREA_HALF_WIDTH),
                true => Vec2::new(HALF_LENGTH + 0.1, 0.0),
                false => Vec2::new(0.0, in_line),
            };
            self.stations[player.index()] = Some(side.turn(place));
        }
        let earliest = self.now.after(waits.shoot_out_kick_s);
        self.stoppage = Some(Stoppage::new(restart, self.now, &waits).allowed_at(earliest));
        self.phase = Phase::for_side(side);
        self.orders.push(Order::Whistle);
    }

    /// Frees the taker and the keeper once both are in place. Returns whether they are.
    pub(super) fn marshal_shoot_out(&mut self, restart: &Restart, sight: &Sight) -> bool {
        let Some(taker) = self.kicks.as_ref().map(Kicks::taker) else { return false };
        let keeper = PlayerId::new(restart.side.opponents(), 0);
        let ready = Side::BOTH.into_iter().flat_map(|side| sight.team(side)).all(|player| {
            match player == taker {
                true => sight.place(player).distance(restart.spot) < 2.4,
                false if player == keeper => {
                    sight.place(player).y.abs() < 1.0
                        && is_in_place(restart, player, sight.place(player), self.field())
                }
                false => {
                    player.is_keeper()
                        || is_in_place(restart, player, sight.place(player), self.field())
                }
            }
        });
        if ready {
            (self.stations[taker.index()], self.stations[keeper.index()]) = (None, None);
        }
        ready
    }
}
