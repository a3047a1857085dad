//! Waiting for a restart: placing the ball, moving players back, the count, the dropped ball.

use super::{
    Order, Referee, Sight,
    config::Waits,
    restarts::{is_in_place, lawful_place},
    shoot_out::Kicks,
    taking::Taken,
};
use crate::pitch::{
    Happening, Offence, PlayerId, Restart, RestartKind, Side, Tick, Vec2, geometry::BALL_RADIUS,
};

/// A player this near the spot is taken to be the taker, and may stand anywhere.
const TAKER_RANGE_M: f32 = 4.0;
/// And one this near can be there before a count would begin.
const COMING_M: f32 = 15.0;
/// The seconds that the referee counts down with a raised hand.
pub(super) const COUNT_S: f32 = 5.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stoppage {
    pub restart: Restart,
    pub placed: bool,
    /// The restart is not allowed before this.
    pub earliest: Tick,
    /// Whether the referee's arm shows that a free kick is indirect.
    pub signalled: bool,
    /// While a person chooses the restart: the one that there is if he does not, and when.
    pub held: Option<(Restart, Tick)>,
    place_at: Tick,
    count_began: Option<Tick>,
}

impl Stoppage {
    pub(super) fn new(restart: Restart, now: Tick, waits: &Waits) -> Self {
        // The ball is left in the net for a while after a goal.
        let fetching =
            waits.fetching_s * if restart.kind == RestartKind::KickOff { 3.0 } else { 1.0 };
        let placed = Self::placed(restart, now.after(waits.before(restart.kind)));
        Self { placed: false, place_at: now.after(fetching), ..placed }
    }

    pub(super) fn placed(restart: Restart, earliest: Tick) -> Self {
        Self {
            restart,
            placed: true,
            earliest,
            signalled: true,
            held: None,
            place_at: Tick(0),
            count_began: None,
        }
    }

    pub(super) fn allowed_at(self, earliest: Tick) -> Self {
        Self { earliest, ..self }
    }
}

impl Referee {
    /// From now on he allows restarts in a third of the time that they really take.
    pub(crate) fn hurry(&mut self) {
        let waits = &mut self.config.waits;
        for wait in [
            &mut waits.kick_off_s,
            &mut waits.throw_in_s,
            &mut waits.goal_kick_s,
            &mut waits.corner_s,
            &mut waits.free_kick_s,
            &mut waits.penalty_s,
            &mut waits.shoot_out_kick_s,
            &mut waits.card_s,
            &mut waits.substitution_s,
            &mut waits.injury_s,
        ] {
            *wait /= 3.0;
        }
    }

    /// The ball is sometimes at hand and sometimes far off, so the wait that has just begun is
    /// made this many deviations longer.
    pub(crate) fn vary_wait(&mut self, deviations: f32) {
        use RestartKind::{DroppedBall, KickOff, Penalty};
        let Some(stoppage) = &mut self.stoppage else { return };
        // The time of those is added on, so it must be known.
        if matches!(stoppage.restart.kind, KickOff | Penalty | DroppedBall) {
            return;
        }
        let (usual, spread) =
            (self.config.waits.before(stoppage.restart.kind), self.config.margins.wait_spread);
        let share = (spread * (deviations.clamp(-2.5, 2.5) - 0.5 * spread)).exp();
        stoppage.earliest =
            self.now.after(stoppage.earliest.since(self.now) + usual * (share - 1.0));
    }

    pub(super) fn drop_ball(&mut self, cause: Happening, side: Side, spot: Vec2) {
        self.note(cause, spot.extend(0.0));
        self.award(self.dropped_ball(side, spot));
    }

    /// Stops play `at` a place with no restart yet. After so many seconds it is `otherwise`.
    pub(super) fn hold(&mut self, otherwise: Restart, (at, seconds): (Vec2, f32)) {
        let unknown = Restart::new(RestartKind::DroppedBall, self.phase.possession, at);
        let held = Some((otherwise, self.now.after(seconds)));
        self.stoppage =
            Some(Stoppage { held, ..Stoppage::new(unknown, self.now, &self.config.waits) });
        self.stoppages += 1;
        self.orders.push(Order::Whistle);
    }

    /// Whether play waits for a person to give the restart.
    pub(crate) fn is_held(&self) -> bool {
        self.stoppage.is_some_and(|it| it.held.is_some())
    }

    /// The restart that has been given is not to be taken for this long.
    pub(super) fn keep_waiting(&mut self, seconds: f32) {
        if let Some(it) = &mut self.stoppage {
            (it.earliest, it.restart.ready) = (it.earliest.max(self.now.after(seconds)), None);
        }
    }

    pub(super) fn dropped_ball(&self, side: Side, spot: Vec2) -> Restart {
        let keepers = Side::BOTH
            .into_iter()
            .find(|side| self.field().in_penalty_area(side.opponents().turn(spot)));
        let spot = self.field().within_lines(spot, 0.2);
        Restart::new(RestartKind::DroppedBall, keepers.unwrap_or(side), spot)
    }

    pub(super) fn stop_for_injury(&mut self, going_to: Option<Side>, sight: &Sight) {
        let last = self.phase.last.map_or(self.phase.possession, |touch| touch.by.side());
        self.drop_ball(Happening::Injury, going_to.unwrap_or(last), sight.spot());
        self.lose_time(self.config.waits.injury_s);
    }

    /// Whether he holds an arm up: for a count, or from before an indirect free kick is taken
    /// until a second player touches the ball.
    pub(crate) fn has_an_arm_up(&self) -> bool {
        let is_indirect = |restart: Restart| restart.kind == RestartKind::IndirectFreeKick;
        match self.stoppage {
            Some(Stoppage { restart, count_began, .. }) => {
                count_began.is_some() || (is_indirect(restart) && restart.ready.is_some())
            }
            None => {
                self.is_counting_the_keeper()
                    || self.phase.taken.is_some_and(|it| it.untouched && is_indirect(it.restart))
            }
        }
    }

    pub(super) fn start_count(&mut self) {
        let Some(stoppage) =
            self.stoppage.as_mut().filter(|stoppage| stoppage.count_began.is_none())
        else {
            return;
        };
        let Restart { kind, side, spot, .. } = stoppage.restart;
        if matches!(kind, RestartKind::ThrowIn | RestartKind::GoalKick) {
            stoppage.count_began = Some(self.now);
            self.note(Happening::Count { side }, spot.extend(0.0));
        }
    }

    /// One tick of a stoppage: placing the ball, moving players back, and allowing the restart.
    pub(super) fn manage(&mut self, mut stoppage: Stoppage, sight: &Sight) {
        let (restart, now) = (stoppage.restart, self.now);
        if let Some((otherwise, until)) = stoppage.held {
            return if now >= until {
                self.award(otherwise)
            };
        }
        if restart.ready.is_none() {
            self.send_to_places_for_kick();
        }
        let is_overdue = now.since(stoppage.earliest) > self.config.margins.patience_s;
        match restart.ready {
            Some(ready) if restart.kind == RestartKind::DroppedBall => {
                let landed = sight.ball.position.z < BALL_RADIUS + 0.1 && now > ready;
                self.phase.taken = landed.then(|| Taken::new(&stoppage, None, now));
                self.stoppage = (!landed).then_some(stoppage);
                if landed {
                    self.bench.play_resumed(now);
                }
                return;
            }
            Some(ready) => {
                let counted_out =
                    stoppage.count_began.is_some_and(|began| now.since(began) >= COUNT_S);
                if counted_out || now.since(ready) > self.config.limits.taking_s {
                    let (offence, side) = (Offence::Delay, restart.side);
                    self.note(
                        Happening::Offence { offence, side, by: None, margin_m: None },
                        restart.spot.extend(0.0),
                    );
                    if let Some(kicks) = &mut self.kicks {
                        kicks.not_taken += 1;
                    }
                    self.award(self.forfeit(&restart));
                }
                return;
            }
            None if !stoppage.placed => {
                stoppage.placed = now >= stoppage.place_at;
                self.orders.extend(stoppage.placed.then_some(Order::PlaceBall(restart)));
            }
            None if now >= stoppage.earliest
                && !self.bench.is_changing()
                && self.has_had_time_to_come(&stoppage, sight)
                && (self.marshal(&restart, sight) || is_overdue) =>
            {
                self.free_players();
                stoppage.restart.ready = Some(now);
                self.orders.extend(
                    (restart.kind == RestartKind::DroppedBall).then_some(Order::DropBall(restart)),
                );
            }
            None => {}
        }
        self.stoppage = Some(stoppage);
    }

    /// He does not hurry a team whose taker is still on his way from the other end.
    fn has_had_time_to_come(
        &self,
        Stoppage { restart, earliest, .. }: &Stoppage,
        sight: &Sight,
    ) -> bool {
        let gap = |player| sight.place(player).distance(restart.spot);
        let named = sight.takers[restart.side as usize]
            .filter(|_| restart.is_a_set_piece() && self.kicks.is_none())
            .filter(|&taker| sight.team(restart.side).any(|player| player == taker));
        let has_come = match named {
            Some(taker) => gap(taker) < TAKER_RANGE_M,
            None => sight.team(restart.side).any(|player| gap(player) < COMING_M),
        };
        has_come || self.now.since(*earliest) > self.config.limits.taking_s
    }

    /// Sends anyone who is out of place to a lawful one. Returns whether all are ready.
    fn marshal(&mut self, restart: &Restart, sight: &Sight) -> bool {
        if let Some(kicks) = &self.kicks {
            return self.is_ready_for_kick(kicks.taker(), restart, sight);
        }
        let nearest = |a: &PlayerId, b: &PlayerId| {
            sight
                .place(*a)
                .distance(restart.spot)
                .total_cmp(&sight.place(*b).distance(restart.spot))
        };
        let taker = sight.team(restart.side).min_by(nearest);
        let taker =
            taker.filter(|&taker| sight.place(taker).distance(restart.spot) < TAKER_RANGE_M);
        for player in Side::BOTH.into_iter().flat_map(|side| sight.team(side)) {
            let place = sight.place(player);
            let in_place =
                Some(player) == taker || is_in_place(restart, player, place, self.field());
            self.stations[player.index()] =
                (!in_place).then(|| lawful_place(restart, player, (place, 1.0), self.field()));
        }
        self.stations.iter().all(Option::is_none)
    }

    /// Lets go of those who take part in the restart. In a shoot-out the others stay where they are.
    fn free_players(&mut self) {
        match self.kicks.as_ref().map(Kicks::taker) {
            Some(taker) => [taker, PlayerId::new(taker.side().opponents(), 0)]
                .into_iter()
                .for_each(|player| self.stations[player.index()] = None),
            None => self.stations.fill(None),
        }
    }

    /// What the other team gets when a restart is not taken. The Laws give the throw-in and the
    /// corner; the rest is ours, so that no match can stall.
    fn forfeit(&self, restart: &Restart) -> Restart {
        let others = restart.side.opponents();
        match restart.kind {
            RestartKind::KickOff | RestartKind::ThrowIn => {
                Restart::new(restart.kind, others, restart.spot)
            }
            RestartKind::GoalKick => self.corner(others, restart.spot),
            _ => self.indirect_kick(others, restart.spot),
        }
    }
}
