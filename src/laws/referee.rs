//! The referee's state, and the steps that all of his rulings share.

use super::{
    Crew, Decider, Fact, Players, RefereeConfig, Sight, bench::Bench, discipline::Book,
    fouls::Advantage, periods::Watch, shoot_out::Kicks, stoppage::Stoppage, touches::Phase,
};
use crate::{
    body::Permit,
    pitch::{
        Clock, Field, Happening, MatchEvent, Offence, PLAYERS, PlayerId, Restart, RestartKind,
        ShootOut, Side, TEAM_SIZE, Tick, Vec2, Vec3,
    },
};

/// More than any scramble has between a shot and the goal.
const REMEMBERED_CONTACTS: usize = 16;

/// The rules of the competition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub half_length: Tick,
    pub decider: Decider,
    pub field: Field,
    /// Whether Law 11 applies.
    pub offside: bool,
    /// The players that a team starts with, and the fewest that it can go on with.
    pub a_side: usize,
    pub fewest: usize,
    /// Whether any number may be replaced, and may come back on.
    pub has_rolling_substitutes: bool,
}

impl Terms {
    /// The Laws as they stand, on a full pitch.
    pub(crate) fn of_a_match(half_length: Tick, decider: Decider) -> Self {
        Self {
            half_length,
            decider,
            field: Field::FULL,
            offside: true,
            a_side: TEAM_SIZE,
            fewest: 7,
            has_rolling_substitutes: false,
        }
    }
}

/// What the referee has the match do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// Play has stopped: nobody has the ball any more.
    Whistle,
    PlaceBall(Restart),
    DropBall(Restart),
    /// A player is sent off, or has been replaced and has left.
    Remove(PlayerId),
    /// The substitute for this place comes on.
    Admit(PlayerId, u8),
    /// This outfield player takes the place of his keeper, who was sent off, and leaves his own.
    GoInGoal(PlayerId),
    /// The teams line up for a new period.
    LineUp,
    /// In a shoot-out the other team is to kick at the same goal, which it must therefore attack.
    ChangeEnds,
}

#[derive(Clone, Debug)]
pub(crate) struct Referee {
    pub clock: Clock,
    pub score: [u16; 2],
    pub is_over: bool,
    /// How many restarts he has given.
    pub stoppages: u32,
    /// What happened in this tick.
    pub events: Vec<MatchEvent>,
    /// What follows from it.
    pub orders: Vec<Order>,
    /// The places that he has told players to go to. They have no choice.
    pub stations: [Option<Vec2>; PLAYERS],
    pub crew: Crew,
    pub(super) config: RefereeConfig,
    pub(super) terms: Terms,
    pub(super) now: Tick,
    pub(super) stoppage: Option<Stoppage>,
    pub(super) phase: Phase,
    pub(super) advantage: Option<Advantage>,
    pub(super) book: Book,
    pub(super) bench: Bench,
    pub(super) watch: Watch,
    pub(super) kicks: Option<Kicks>,
    /// Those who are off for good and not replaced.
    pub(super) gone: Players,
    /// The latest touches and rebounds, which show whose goal it is.
    pub(super) contacts: Vec<MatchEvent>,
}

impl Referee {
    /// With the ball in play and `side` in possession.
    pub(crate) fn in_play(config: RefereeConfig, terms: Terms, side: Side) -> Self {
        Self {
            clock: Clock { period: 1, elapsed: Tick(0) },
            score: [0; 2],
            is_over: false,
            stoppages: 0,
            events: Vec::new(),
            orders: Vec::new(),
            stations: [None; PLAYERS],
            crew: Crew::default(),
            config,
            terms,
            now: Tick(0),
            stoppage: None,
            phase: Phase::for_side(side),
            advantage: None,
            book: Book::default(),
            bench: Bench::default(),
            watch: Watch::default(),
            kicks: None,
            gone: PlayerId::all().filter(|it| it.place() >= terms.a_side).collect(),
            contacts: Vec::new(),
        }
    }

    /// With the ball on the spot for a restart that may be taken after `wait_s`.
    pub(crate) fn at_restart(
        config: RefereeConfig,
        terms: Terms,
        restart: Restart,
        wait_s: f32,
    ) -> Self {
        let mut referee = Self::in_play(config, terms, restart.side);
        referee.stoppage = Some(Stoppage::placed(restart, Tick::from_seconds(wait_s)));
        referee
    }

    pub(crate) fn restart(&self) -> Option<Restart> {
        self.stoppage.map(|stoppage| stoppage.restart)
    }

    pub(crate) fn shoot_out(&self) -> Option<ShootOut> {
        self.kicks.as_ref().map(|kicks| kicks.tally)
    }

    pub(crate) fn permit(&self) -> Permit {
        match self.stoppage {
            None => Permit::Anyone,
            Some(Stoppage { restart, placed: true, .. }) => Permit::Restart(restart),
            Some(_) => Permit::Nobody,
        }
    }

    /// Rules on one tick.
    pub(crate) fn rule(&mut self, facts: &[Fact], sight: &Sight) {
        self.events.clear();
        self.orders.clear();
        self.now = sight.now;
        self.clock.elapsed.0 += 1;
        let was_live = self.stoppage.is_none();
        for &fact in facts {
            let live = self.stoppage.is_none();
            match fact {
                _ if self.is_over => {}
                // A touch in the instant of the whistle does not take the restart.
                Fact::Played(_) if was_live && !live => {}
                Fact::Played(play) => self.see_play(&play, sight),
                Fact::Challenged(it) => self.note(Happening::Challenge(it), it.at),
                Fact::Fouled { foul, at, advantage } => self.see_foul(foul, at, advantage),
                Fact::Feinted(by) => self.see_feint(by),
                Fact::Stalling => self.start_count(),
                _ if !live => {}
                Fact::Travelled { from, to } => self.follow_ball(from, to),
                Fact::Scored(side) => self.give_goal(side, sight.ball.position),
                Fact::Overplayed(by) => {
                    self.give_indirect_kick(Offence::TooManyTouches, by, sight.spot());
                }
                Fact::Infringed(offence, by) => self.see_infringement(offence, by, sight),
                Fact::Woodwork => self.note(Happening::Woodwork, sight.ball.position),
                Fact::Interfered(by) => drop(self.penalise_offside(by, false, sight)),
                Fact::HitReferee => self.phase.hit_referee = Some(sight.spot()),
                Fact::Injury { going_to } => self.stop_for_injury(going_to, sight),
            }
        }
        if !self.is_over && self.stoppage.is_some() {
            self.watch_substitutes(sight);
            self.make_up_the_teams(sight);
        }
        if !self.is_over {
            match self.stoppage {
                Some(stoppage) => self.manage(stoppage, sight),
                None => {
                    self.weigh_advantage();
                    self.count_keepers_seconds(sight);
                }
            }
            self.keep_time(sight);
        }
    }

    /// Before a restart each team needs enough players, a keeper and, in a shoot-out, its kickers.
    fn make_up_the_teams(&mut self, sight: &Sight) {
        let has_lost_one = self.orders.iter().any(|order| matches!(order, Order::Remove(_)));
        if has_lost_one && self.abandon_if_short() {
            return;
        }
        if self.stoppage.is_some_and(|stoppage| stoppage.placed) {
            self.withdraw_absent_kickers(sight);
            self.fill_empty_goals(sight);
        }
    }

    /// For a drill's rule that a team has met.
    pub(crate) fn give_points(&mut self, side: Side, points: u8, at: Vec3) {
        self.note(Happening::Points { side, points }, at);
    }

    pub(super) fn field(&self) -> &Field {
        &self.terms.field
    }

    pub(super) fn note(&mut self, what: Happening, at: Vec3) {
        let event = MatchEvent { tick: self.now, clock: self.clock, at, what };
        self.events.push(event);
        match what {
            Happening::Touch { .. } | Happening::Woodwork => {
                self.contacts.drain(..self.contacts.len().saturating_sub(REMEMBERED_CONTACTS));
                self.contacts.push(event);
            }
            Happening::Awarded { .. } | Happening::PeriodEnd { .. } => self.contacts.clear(),
            _ => {}
        }
    }

    pub(super) fn note_offence(
        &mut self,
        offence: Offence,
        by: PlayerId,
        at: Vec2,
        margin_m: Option<f32>,
    ) {
        self.note(
            Happening::Offence { offence, side: by.side(), by: Some(by), margin_m },
            at.extend(0.0),
        );
    }

    /// Stops play for an offence that gives the other team an indirect free kick where it happened.
    pub(super) fn give_indirect_kick(&mut self, offence: Offence, by: PlayerId, at: Vec2) {
        self.note_offence(offence, by, at, None);
        self.award(self.indirect_kick(by.side().opponents(), at));
    }

    /// Stops play for `restart`, unless the stoppage brings something that comes first.
    pub(super) fn award(&mut self, restart: Restart) {
        let restart = self.settle_advantage(restart);
        if (self.watch.on_last_kick || self.kicks.is_some()) && restart.kind != RestartKind::Penalty
        {
            return self.finish_last_kick(false);
        }
        let (lost, was_in_play) = (self.show_owed_cards(), self.stoppage.is_none());
        self.orders.push(Order::Whistle);
        (self.phase, self.watch.on_last_kick) = (Phase::for_side(restart.side), false);
        self.stoppage = Some(Stoppage::new(restart, self.now, &self.config.waits));
        self.stoppages += 1;
        if self.abandon_if_short() {
            return;
        }
        self.note(
            Happening::Awarded { kind: restart.kind, side: restart.side },
            restart.spot.extend(0.0),
        );
        self.lose_time(lost);
        // Adding on every kick-off that is ordered again would keep a period from ever ending.
        if restart.kind == RestartKind::Penalty
            || (restart.kind == RestartKind::KickOff && was_in_play)
        {
            self.watch.lost_s += self.config.waits.before(restart.kind);
        }
        if restart.kind != RestartKind::Penalty {
            self.make_substitutions();
        }
    }

    /// Makes the stoppage longer, by time that will be added on.
    pub(super) fn lose_time(&mut self, seconds: f32) {
        self.watch.lost_s += seconds;
        if let Some(stoppage) = &mut self.stoppage {
            stoppage.earliest = stoppage.earliest.after(seconds);
        }
    }
}
