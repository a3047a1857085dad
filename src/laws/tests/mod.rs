//! Situations put to the referee as facts. Each is tried on both wings and with the teams swapped.
//!
//! They are written with the attackers going toward +x. `A(9)` and `D(5)` are an attacker and a
//! defender, by their place on the team sheet, and `GK` is the defenders' keeper.

mod ball_and_goals;
mod fouls_and_cards;
mod handling;
mod judgements;
mod offside_calls;
mod penalties;
mod players_and_time;
mod set_pieces;

use Who::{A, D};

use super::{
    facts::{Arm, Play},
    *,
};
use crate::{
    body::{Body, pose::Pose},
    files::DataFolder,
    pitch::{
        Card::{Red, Yellow},
        RestartKind::*,
        *,
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Who {
    A(usize),
    D(usize),
}

const GK: Who = D(0);
/// For naming a team.
const ATTACK: Who = A(0);
const DEFENCE: Who = D(0);
const PASS: TouchKind = TouchKind::Strike(Purpose::Pass);
const SHOT: TouchKind = TouchKind::Strike(Purpose::Shot);
const CLEARANCE: TouchKind = TouchKind::Strike(Purpose::Clearance);

type At = (f32, f32);

struct Pitch {
    referee: Referee,
    figures: [Figure; PLAYERS],
    ball: BallState,
    now: Tick,
    attackers: Side,
    wing: f32,
    log: Vec<MatchEvent>,
}

/// Runs a situation in all four of its reflections.
fn each_way(situation: impl Fn(&mut Pitch)) {
    for (attackers, wing) in
        [(Side::Home, 1.0), (Side::Home, -1.0), (Side::Away, 1.0), (Side::Away, -1.0)]
    {
        println!("{attackers} attacking, y times {wing}");
        situation(&mut Pitch::new(attackers, wing));
    }
}

impl Pitch {
    /// Open play, with the attackers in their own half and the defenders' line at 30.
    fn new(attackers: Side, wing: f32) -> Self {
        let config = DataFolder::shipped().config("referee.ron").unwrap().parse().unwrap();
        let terms = Terms::of_a_match(Tick::from_seconds(2700.0), Decider::ShootOut);
        let mut pitch = Self {
            referee: Referee::in_play(config, terms, attackers),
            figures: [Body::standing(Vec2::ZERO, attackers.turn(Vec2::X)).figure; PLAYERS],
            ball: BallState::default(),
            now: Tick(0),
            attackers,
            wing,
            log: Vec::new(),
        };
        for place in 0..TEAM_SIZE {
            pitch
                .put(A(place), (-12.0 - place as f32, -20.0))
                .put(D(place), (12.0 + place as f32, -25.0));
        }
        pitch.reach(D(1), 30.0).reach(GK, 51.0);
        pitch
    }

    fn id(&self, who: Who) -> PlayerId {
        match who {
            A(place) => PlayerId::new(self.attackers, place),
            D(place) => PlayerId::new(self.attackers.opponents(), place),
        }
    }

    fn point(&self, (x, y): At) -> Vec2 {
        self.attackers.turn(Vec2::new(x, y * self.wing))
    }

    fn figure(&mut self, who: Who) -> &mut Figure {
        &mut self.figures[self.id(who).index()]
    }

    fn put(&mut self, who: Who, at: At) -> &mut Self {
        self.figure(who).position = self.point(at);
        self
    }

    /// Moves a player so that his head, body or feet reach exactly this far.
    fn reach(&mut self, who: Who, x: f32) -> &mut Self {
        let forward = self.attackers.forward();
        let figure = self.figure(who);
        *figure = Figure { position: figure.position.with_x(0.0), ..figure.as_seen() };
        let own = Pose::of(figure).foremost(forward).point.x * forward;
        figure.position.x = (x - own) * forward;
        self
    }

    /// One tick, with the match doing as the referee orders.
    fn see(&mut self, facts: &[Fact]) -> &mut Self {
        self.now.0 += 1;
        let sight = Sight {
            now: self.now,
            ball: self.ball,
            figures: &self.figures.each_ref(),
            takers: [None; 2],
        };
        self.referee.rule(facts, &sight);
        self.log.extend(&self.referee.events);
        for order in &self.referee.orders {
            match *order {
                Order::Remove(player) => self.figures[player.index()].playing = false,
                Order::Admit(player, _) => self.figures[player.index()].playing = true,
                Order::GoInGoal(from) => {
                    self.figures.swap(from.index(), PlayerId::new(from.side(), 0).index());
                }
                _ => {}
            }
        }
        self
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..Tick::from_seconds(seconds).0).fold(self, |pitch, _| pitch.see(&[]))
    }

    fn ball_at(&mut self, at: At) -> &mut Self {
        self.ball = BallState { position: self.point(at).extend(0.11), ..BallState::default() };
        self
    }

    /// A touch with the usual part and judgement for its kind, as `adjust` changes them.
    fn touch_as(
        &mut self,
        who: Who,
        kind: TouchKind,
        at: At,
        adjust: impl Fn(&mut Play),
    ) -> &mut Self {
        let hands = matches!(kind, TouchKind::Catch | TouchKind::Parry);
        let part = if hands { Part::Hands } else { Part::Foot };
        let touch = Touch { by: self.id(who), kind, part, meant_for: None };
        let arm = hands.then_some(Arm::Deliberate);
        let mut play = Play {
            touch,
            at: self.point(at).extend(0.11),
            controlled: kind.gives_possession(),
            arm,
            stops: Threat::Nothing,
            was_going_in: hands,
            is_going_in: false,
            advantage: false,
            to_score: false,
            to_keeper: false,
        };
        adjust(&mut play);
        self.ball.position = play.at;
        self.see(&[Fact::Played(play)])
    }

    fn touch(&mut self, who: Who, kind: TouchKind, at: At) -> &mut Self {
        self.touch_as(who, kind, at, |_| {})
    }

    fn passes_back(&mut self, who: Who, at: At) -> &mut Self {
        self.touch_as(who, PASS, at, |play| play.to_keeper = true)
    }

    fn controls(&mut self, who: Who, at: At) -> &mut Self {
        self.touch(who, TouchKind::Control, at)
    }

    /// The ball goes straight from where it is to here.
    fn rolls_to(&mut self, at: At) -> &mut Self {
        let from = self.ball.position;
        let to = self.ball_at(at).ball.position;
        self.see(&[Fact::Travelled { from, to }])
    }

    fn goes_in(&mut self) -> &mut Self {
        self.rolls_to((52.0, 1.0)).rolls_to((53.0, 1.0))
    }

    fn goes_wide(&mut self) -> &mut Self {
        self.rolls_to((52.0, 8.0)).rolls_to((53.0, 8.0))
    }

    fn fouls(
        &mut self,
        by: Who,
        at: At,
        (kind, severity, stops): (FoulKind, Severity, Threat),
        advantage: bool,
    ) -> &mut Self {
        let foul = Foul { by: self.id(by), on: Some(self.id(A(9))), kind, severity, stops };
        self.see(&[Fact::Fouled { foul, at: self.point(at), advantage }])
    }

    /// The ball is on its spot and the referee has allowed the restart.
    fn restart(&mut self, kind: RestartKind, team: Who, at: At) -> &mut Self {
        let restart = Restart {
            ready: Some(self.now),
            ..Restart::new(kind, self.id(team).side(), self.point(at))
        };
        self.referee.stoppage = Some(stoppage::Stoppage::placed(restart, self.now));
        self.ball_at(at)
    }

    fn cards(&self, who: Who) -> Vec<Card> {
        let cards = self.log.iter().filter_map(|event| match event.what {
            Happening::Card { to, card } if to == self.id(who) => Some(card),
            _ => None,
        });
        cards.collect()
    }

    fn happened(&self, what: impl Fn(Happening) -> bool) -> bool {
        self.log.iter().any(|event| what(event.what))
    }

    fn goals(&self, team: Who) -> u16 {
        self.referee.score[self.id(team).side() as usize]
    }

    #[track_caller]
    fn gives(&mut self, kind: RestartKind, team: Who) -> &mut Self {
        let restart = self.referee.restart().filter(|restart| restart.ready.is_none());
        assert_eq!(
            restart.map(|r| (r.kind, r.side)),
            Some((kind, self.id(team).side())),
            "{:?}",
            self.log.iter().map(|event| event.what).collect::<Vec<_>>()
        );
        self
    }

    /// A corner may be anywhere in its arc; anything else is on the spot.
    #[track_caller]
    fn at(&mut self, at: At) -> &mut Self {
        let restart = self.referee.restart().unwrap();
        let leeway = if restart.kind == Corner { 1.0 } else { 0.02 };
        assert!(restart.spot.distance(self.point(at)) < leeway, "{restart:?} is not at {at:?}");
        self
    }

    #[track_caller]
    fn plays_on(&mut self) -> &mut Self {
        assert!(
            self.referee.restart().is_none() && !self.referee.is_over,
            "{:?}",
            self.log.iter().map(|event| event.what).collect::<Vec<_>>()
        );
        self
    }

    #[track_caller]
    fn is_goal(&mut self) -> &mut Self {
        assert_eq!(
            self.goals(ATTACK),
            1,
            "{:?}",
            self.log.iter().map(|event| event.what).collect::<Vec<_>>()
        );
        self.gives(KickOff, DEFENCE).at((0.0, 0.0))
    }

    /// These are all the cards shown, to anybody.
    #[track_caller]
    fn shows(&mut self, who: Who, cards: &[Card]) -> &mut Self {
        let all = self.log.iter().filter(|event| matches!(event.what, Happening::Card { .. }));
        assert_eq!((self.cards(who), all.count()), (cards.to_vec(), cards.len()));
        self
    }

    #[track_caller]
    fn no_card(&mut self) -> &mut Self {
        self.shows(GK, &[])
    }
}
