//! One run of a branch, followed to its end, and what came of it.
//!
//! Whatever was chosen, a run gets the same seconds with the ball in play. Restarts are taken, and
//! only a goal ends it sooner. It then goes on until somebody has the ball or a restart is given.

use super::Order;
use crate::{
    agent::cases::Family,
    pitch::{
        Field, Happening, MatchEvent, PlayerId, Purpose, Side, Snapshot, Tick, Touch, TouchKind,
        Vec2,
    },
};

/// An ordered strike that has not been made in this much play never will be.
const STRIKE_DUE_S: f32 = 3.0;
/// A ball that nobody reaches in this time after the last second is given up.
const LONGEST_FOLLOWING_S: f32 = 15.0;
/// Restarts that nobody takes cannot keep a run going for longer than this.
const LONGEST_WAITING_S: f32 = 300.0;

/// For the team that had the ball.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Run {
    /// Whether his pass reached a team-mate who was onside. `None` if he chose no pass.
    pub is_complete: Option<bool>,
    pub has_shot: bool,
    pub has_shot_in_the_box: bool,
    pub has_scored: bool,
    /// The opponents had the ball, a restart or a goal, or it was left to nobody.
    pub is_lost: bool,
    pub has_conceded_a_shot: bool,
    pub has_conceded: bool,
    /// How far upfield the team took the ball while it was theirs. Kicking it away gains nothing.
    pub gained_m: f32,
    /// Where it was last played, or where the restart is.
    pub end: Vec2,
}

/// What is the same for every run of both branches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    pub side: Side,
    /// Ground is measured from here.
    pub from: Vec2,
    pub field: Field,
    /// With the ball in play.
    pub length: Tick,
}

impl Footing {
    /// The ground between the ball and the goal line.
    pub(super) fn most_gained_m(&self) -> f32 {
        (self.field.half_length - self.side.turn(self.from).x).max(1.0)
    }
}

/// Where the chooser's first strike has got to.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// With the family of what he is to do, unless his cases decide.
    WithHim(PlayerId, Option<Family>),
    Passed(PlayerId),
    Settled,
}

#[derive(Clone, Copy, PartialEq)]
enum Ball {
    Held,
    Loose,
    Dead,
}

/// Takes in a run tick by tick.
pub(super) struct Follower {
    footing: Footing,
    run: Run,
    choice: Choice,
    ball: Ball,
    in_play: Tick,
    waited: Tick,
}

/// A tackle, a block, a parry or a clearance leaves the ball to whoever gets it next.
fn shows_possession(kind: TouchKind) -> bool {
    keeps_it(kind) || matches!(kind, TouchKind::Strike(Purpose::Pass | Purpose::Shot))
}

fn keeps_it(kind: TouchKind) -> bool {
    matches!(kind, TouchKind::Control | TouchKind::Carry | TouchKind::Catch)
}

impl Follower {
    /// `order` is the chooser's, if he has one.
    pub(super) fn new(
        footing: Footing,
        moment: &Snapshot,
        chooser: Option<PlayerId>,
        order: Option<Order>,
    ) -> Self {
        let family = order.map(|order| order.skill.family());
        let ball = match (moment.restart, moment.holder) {
            (Some(_), _) => Ball::Dead,
            (None, Some(_)) => Ball::Held,
            (None, None) => Ball::Loose,
        };
        let choice = chooser.map_or(Choice::Settled, |him| Choice::WithHim(him, family));
        let run = Run { end: footing.from, ..Run::default() };
        Self { footing, run, choice, ball, in_play: Tick(0), waited: Tick(0) }
    }

    /// Takes in the events of one tick.
    pub(super) fn hear(&mut self, events: &[MatchEvent]) {
        let clock = if self.ball == Ball::Dead { &mut self.waited } else { &mut self.in_play };
        clock.0 += 1;
        let awarded = events.iter().find_map(|event| match event.what {
            Happening::Awarded { side, .. } => Some(side),
            _ => None,
        });
        for event in events {
            let at = event.at.truncate();
            match event.what {
                _ if self.has_a_goal() => {}
                // Offside, handball, or a ball won by a foul: the touch counts for nothing.
                Happening::Touch { touch, .. } if awarded == Some(touch.by.side().opponents()) => {}
                Happening::Touch { touch, .. } => self.see_touch(touch, at),
                Happening::Awarded { side, .. } => {
                    self.possess(side, at);
                    self.settle(false);
                    self.ball = Ball::Dead;
                }
                Happening::Goal { side, .. } => self.see_goal(side, at),
                _ => {}
            }
        }
        if self.in_play >= Tick::from_seconds(STRIKE_DUE_S) && self.is_yet_to_strike() {
            self.settle(false);
        }
    }

    pub(super) fn see_goal(&mut self, scorers: Side, at: Vec2) {
        self.possess(scorers, at);
        self.settle(false);
        self.run.has_scored = scorers == self.footing.side;
        self.run.has_conceded = !self.run.has_scored;
        self.ball = Ball::Dead;
    }

    fn see_touch(&mut self, Touch { by, kind, .. }: Touch, at: Vec2) {
        let Footing { side, field, .. } = self.footing;
        if kind == TouchKind::Strike(Purpose::Shot) {
            self.run.has_shot |= by.side() == side;
            self.run.has_shot_in_the_box |=
                by.side() == side && field.in_penalty_area(side.turn(at));
            self.run.has_conceded_a_shot |= by.side() != side;
        }
        if shows_possession(kind) {
            self.possess(by.side(), at);
        }
        self.ball = if keeps_it(kind) { Ball::Held } else { Ball::Loose };
        match (self.choice, kind) {
            (Choice::WithHim(him, family), TouchKind::Strike(Purpose::Pass))
                if by == him && family.is_none_or(Family::is_a_pass) =>
            {
                self.choice = Choice::Passed(him)
            }
            (Choice::WithHim(..), TouchKind::Strike(_)) => self.settle(false),
            (Choice::WithHim(him, _), _) if by == him || !shows_possession(kind) => {}
            (Choice::Passed(him), _) => self.settle(by != him && by.side() == him.side()),
            _ => self.settle(false),
        }
    }

    fn possess(&mut self, owners: Side, at: Vec2) {
        let Footing { side, from, .. } = self.footing;
        self.run.is_lost |= owners != side;
        self.run.end = at;
        if !self.run.is_lost {
            let gained_m = side.turn(at - from).x.min(self.footing.most_gained_m());
            self.run.gained_m = self.run.gained_m.max(gained_m);
        }
    }

    /// A pass that he was to make and never got away has failed, as one that is cut out has.
    fn settle(&mut self, has_arrived: bool) {
        match std::mem::replace(&mut self.choice, Choice::Settled) {
            Choice::Passed(_) => self.run.is_complete = Some(has_arrived),
            Choice::WithHim(_, Some(family)) if family.is_a_pass() => {
                self.run.is_complete = Some(false)
            }
            _ => {}
        }
    }

    fn is_yet_to_strike(&self) -> bool {
        use Family::{Clearance, LongBall, Pass, Shot};
        matches!(self.choice, Choice::WithHim(_, Some(Pass | LongBall | Shot | Clearance)))
    }

    fn has_a_goal(&self) -> bool {
        self.run.has_scored || self.run.has_conceded
    }

    pub(super) fn is_over(&self) -> bool {
        let length = self.footing.length;
        self.has_a_goal()
            || self.in_play >= length && self.ball != Ball::Loose && !self.is_yet_to_strike()
            || self.in_play >= length.after(LONGEST_FOLLOWING_S)
            || self.waited >= Tick::from_seconds(LONGEST_WAITING_S)
    }

    pub(super) fn finish(mut self) -> Run {
        self.settle(false);
        Run { is_lost: self.run.is_lost || self.ball == Ball::Loose, ..self.run }
    }
}
