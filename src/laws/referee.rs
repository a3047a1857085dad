//! The referee's state: the clock, the score, and whether the ball is in play.

use super::{
    RefereeConfig,
    boundary::{self, Crossing},
    fouls,
    offside::{Players, in_offside_position},
    restarts::lawful_place,
};
use crate::{
    body::{Ball, Challenge, Contact, Permit},
    pitch::{
        Card, Clock, Figure, Happening, MatchEvent, PLAYERS, PlayerId, Restart, RestartKind, Side,
        Tick, Touch, Vec2, Vec3, geometry::in_penalty_area,
    },
};

/// A player this near the spot is taken to be the taker, and may stand anywhere.
const TAKER_RANGE_M: f32 = 4.0;
/// Time allowed at the end of a half for a penalty to run its course.
const PENALTY_COURSE_S: f32 = 2.0;

/// What the referee sees in one tick.
pub(crate) struct Sight<'a> {
    pub now: Tick,
    pub ball: &'a Ball,
    /// Where the ball was a tick ago.
    pub ball_was: Vec3,
    pub contact: Option<Contact>,
    pub figures: &'a [&'a Figure; PLAYERS],
}

/// What the referee has the match do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// Play has stopped: nobody has the ball any more.
    Whistle,
    PlaceBall(Restart),
    SendOff(PlayerId),
    /// The teams line up for the second half.
    LineUp,
}

#[derive(Clone, Copy, Debug)]
struct Stoppage {
    restart: Restart,
    place_at: Tick,
    placed: bool,
    earliest: Tick,
}

#[derive(Clone, Debug)]
pub(crate) struct Referee {
    pub clock: Clock,
    pub score: [u16; 2],
    pub is_over: bool,
    /// What happened in this tick.
    pub events: Vec<MatchEvent>,
    /// What follows from it.
    pub orders: Vec<Order>,
    config: RefereeConfig,
    half_length: Tick,
    stoppage: Option<Stoppage>,
    offside: Players,
    /// The last restart and its taker, until somebody else touches the ball.
    untouched: Option<(RestartKind, PlayerId)>,
    cautioned: Players,
    /// A half does not end before this.
    extended_to: Tick,
}

impl Referee {
    /// At the start of a match, with home to kick off.
    pub(crate) fn new(config: RefereeConfig, half_length: Tick) -> Self {
        let mut referee = Self {
            clock: Clock { period: 1, elapsed: Tick(0) },
            score: [0; 2],
            is_over: false,
            events: Vec::new(),
            orders: Vec::new(),
            config,
            half_length,
            stoppage: None,
            offside: Players::default(),
            untouched: None,
            cautioned: Players::default(),
            extended_to: Tick(0),
        };
        referee.await_first_kick_off(Side::Home, Tick(0));
        referee
    }

    pub(crate) fn restart(&self) -> Option<Restart> {
        self.stoppage.map(|stoppage| stoppage.restart)
    }

    /// The taker of the last restart, while he may not touch the ball again.
    pub(crate) fn barred(&self) -> Option<PlayerId> {
        self.untouched.map(|(_, taker)| taker)
    }

    pub(crate) fn permit(&self) -> Permit {
        match self.stoppage {
            None => Permit::Anyone,
            Some(Stoppage { restart, placed: true, .. }) => Permit::Restart(restart),
            Some(_) => Permit::Nobody,
        }
    }

    /// Rules on one tick.
    pub(crate) fn watch(&mut self, sight: &Sight) {
        self.events.clear();
        self.orders.clear();
        if self.clock.elapsed >= self.half_length && self.may_end_half(sight.now) {
            return self.end_half(sight);
        }
        self.clock.elapsed.0 += 1;
        match sight.contact {
            Some(Contact::Touch(touch)) => self.see_touch(touch, sight),
            Some(Contact::Trip(challenge)) => self.see_trip(&challenge, sight),
            Some(Contact::Woodwork) if self.stoppage.is_none() => {
                self.note(Happening::Woodwork, sight)
            }
            _ => {}
        }
        match self.stoppage {
            Some(stoppage) => self.manage(stoppage, sight),
            None => self.follow_ball(sight),
        }
    }

    fn note(&mut self, what: Happening, sight: &Sight) {
        // A touch is placed where the ball was met, before it flew on.
        let at = match what {
            Happening::Touch { .. } => sight.ball_was,
            _ => sight.ball.state.position,
        };
        self.events.push(MatchEvent { tick: sight.now, clock: self.clock, at, what });
    }

    fn award(&mut self, (kind, side, spot): (RestartKind, Side, Vec2), sight: &Sight) {
        let waits = self.config.waits;
        self.note(Happening::Awarded { kind, side }, sight);
        // The ball is left in the net for a while after a goal.
        let fetching = waits.fetching_s * if kind == RestartKind::KickOff { 3.0 } else { 1.0 };
        self.stoppage = Some(Stoppage {
            restart: Restart { kind, side, spot, ready: None },
            place_at: sight.now.after(fetching),
            placed: false,
            earliest: sight.now.after(waits.before(kind)),
        });
        (self.offside, self.untouched) = (Players::default(), None);
        self.orders.push(Order::Whistle);
    }

    fn await_first_kick_off(&mut self, side: Side, now: Tick) {
        let restart = Restart { kind: RestartKind::KickOff, side, spot: Vec2::ZERO, ready: None };
        let earliest = now.after(self.config.waits.first_kick_off_s);
        self.stoppage = Some(Stoppage { restart, place_at: now, placed: true, earliest });
        (self.offside, self.untouched) = (Players::default(), None);
        self.orders.push(Order::PlaceBall(restart));
    }

    fn may_end_half(&self, now: Tick) -> bool {
        now >= self.extended_to && self.restart().is_none_or(|r| r.kind != RestartKind::Penalty)
    }

    fn end_half(&mut self, sight: &Sight) {
        self.note(Happening::PeriodEnd, sight);
        self.is_over = self.clock.period == 2;
        if !self.is_over {
            self.clock = Clock { period: 2, elapsed: Tick(0) };
            self.orders.push(Order::LineUp);
            self.await_first_kick_off(Side::Away, sight.now);
        }
    }

    fn see_touch(&mut self, touch: Touch, sight: &Sight) {
        let (by, restart) = (touch.by, self.stoppage.take().map(|stoppage| stoppage.restart.kind));
        self.note(Happening::Touch { touch, restart }, sight);
        let offence = match (self.barred() == Some(by), self.offside.contains(by)) {
            (true, _) => Some(Happening::DoubleTouch { by }),
            (_, true) => Some(Happening::Offside { by }),
            _ => None,
        };
        if let Some(offence) = offence {
            self.note(offence, sight);
            let at = sight.figures[by.index()].position;
            return self.award(fouls::indirect_kick(by.side().opponents(), at), sight);
        }
        self.untouched = restart.map(|kind| (kind, by));
        if restart == Some(RestartKind::Penalty) {
            self.extended_to = sight.now.after(PENALTY_COURSE_S);
        }
        use RestartKind::{Corner, GoalKick, ThrowIn};
        if matches!(restart, Some(ThrowIn | GoalKick | Corner)) {
            self.offside = Players::default();
        } else if by.side() == sight.ball.possession.0 {
            // A deflection or save by the other team leaves an attacker as offside as he was.
            self.offside = in_offside_position(by, sight.ball_was.x, sight.figures);
        }
    }

    fn see_trip(&mut self, challenge: &Challenge, sight: &Sight) {
        let Challenge { by, on, .. } = *challenge;
        self.note(Happening::Foul { by, on }, sight);
        let card = fouls::card(challenge, &self.config.cards);
        let second_caution = card == Some(Card::Yellow) && self.cautioned.contains(by);
        for card in card.into_iter().chain(second_caution.then_some(Card::Red)) {
            self.note(Happening::Card { to: by, card }, sight);
            match card {
                Card::Yellow => self.cautioned.insert(by),
                Card::Red => self.orders.push(Order::SendOff(by)),
            }
        }
        self.award(fouls::direct_kick(on.side(), sight.figures[on.index()].position), sight);
        if let (Some(stoppage), Some(_)) = (&mut self.stoppage, card) {
            stoppage.earliest = stoppage.earliest.after(self.config.waits.card_s);
        }
    }

    fn follow_ball(&mut self, sight: &Sight) {
        let ball = sight.ball;
        let last = ball.last_touch.map(|touch| touch.by);
        let last_side = last.map_or(ball.possession.0, PlayerId::side);
        if let Some(crossing) = boundary::crossing(sight.ball_was, &ball.state) {
            if let Crossing::GoalLine { attackers, in_goal: true, .. } = crossing
                && self.could_score(attackers)
            {
                self.score[attackers as usize] += 1;
                self.note(Happening::Goal { side: attackers, by: last }, sight);
                return self
                    .award((RestartKind::KickOff, attackers.opponents(), Vec2::ZERO), sight);
            }
            self.note(Happening::Out, sight);
            self.award(boundary::restart(crossing, last_side), sight);
        } else if let Some(keeper) = ball.holder.filter(|_| ball.in_hands) {
            let (at, attackers) = (ball.state.position.truncate(), keeper.side().opponents());
            if sight.now.since(ball.touched_at) > self.config.limits.keeper_holding_s {
                self.note(Happening::Delay { side: keeper.side() }, sight);
                self.award(boundary::corner(attackers, at), sight);
            } else if !in_penalty_area(attackers.turn(at)) {
                self.award(fouls::direct_kick(attackers, at), sight);
            }
        }
    }

    /// No goal comes straight from a throw-in or an indirect kick, and no own goal from any restart.
    fn could_score(&self, attackers: Side) -> bool {
        self.untouched.is_none_or(|(kind, taker)| {
            taker.side() == attackers
                && !matches!(kind, RestartKind::ThrowIn | RestartKind::IndirectFreeKick)
        })
    }

    fn manage(&mut self, mut stoppage: Stoppage, sight: &Sight) {
        let (restart, limits) = (stoppage.restart, self.config.limits);
        if let Some(ready) = restart.ready {
            if sight.now.since(ready) > limits.taking_s {
                self.note(Happening::Delay { side: restart.side }, sight);
                self.award(forfeit(&restart), sight);
            }
            return;
        }
        if !stoppage.placed && sight.now >= stoppage.place_at {
            stoppage.placed = true;
            self.orders.push(Order::PlaceBall(restart));
        } else if stoppage.placed
            && sight.now >= stoppage.earliest
            && (sight.now.since(stoppage.earliest) > limits.retreat_s
                || all_in_place(&restart, sight))
        {
            stoppage.restart.ready = Some(sight.now);
        }
        self.stoppage = Some(stoppage);
    }
}

fn all_in_place(restart: &Restart, sight: &Sight) -> bool {
    PlayerId::all().all(|player| {
        let Figure { position, playing, .. } = *sight.figures[player.index()];
        let is_taker =
            player.side() == restart.side && position.distance(restart.spot) < TAKER_RANGE_M;
        !playing || is_taker || lawful_place(restart, player, position, 0.0) == position
    })
}

/// What the other team gets when a restart is not taken, so that no match can stall.
fn forfeit(restart: &Restart) -> (RestartKind, Side, Vec2) {
    let others = restart.side.opponents();
    match restart.kind {
        RestartKind::KickOff | RestartKind::ThrowIn => (restart.kind, others, restart.spot),
        RestartKind::GoalKick => boundary::corner(others, restart.spot),
        _ => fouls::indirect_kick(others, restart.spot),
    }
}
