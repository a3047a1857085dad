//! Touches and rulings, read as things that players tried and how they came out.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Desire;
use crate::pitch::{Happening, MatchEvent, PlayerId, Purpose, Side, Touch, TouchKind, Vec2};

/// A pass that gains this much ground serves progress, and not just keeping the ball.
const PROGRESS_M: f32 = 5.0;

/// A kind of action that a player can be believed good or bad at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub(crate) enum Craft {
    Pass,
    Control,
    Shoot,
    /// Tackles, interceptions and saves.
    Defend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Success,
    Failure,
}

impl Outcome {
    pub(super) fn evidence(self) -> f32 {
        if self == Self::Success { 1.0 } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Deed {
    pub by: PlayerId,
    pub craft: Craft,
    pub outcome: Outcome,
    /// The desire that it served or thwarted.
    pub(super) desire: Desire,
    /// Where the outcome could be seen.
    pub at: Vec2,
}

impl Deed {
    /// Whether it is a pass that gains ground.
    pub(crate) fn goes_forward(&self) -> bool {
        self.desire == Desire::Progress
    }

    pub(crate) fn new(by: PlayerId, craft: Craft, outcome: Outcome, at: Vec2) -> Self {
        let desire = match craft {
            Craft::Pass | Craft::Control => Desire::KeepBall,
            Craft::Shoot => Desire::Finish,
            Craft::Defend if by.is_keeper() => Desire::ProtectGoal,
            Craft::Defend => Desire::WinBall,
        };
        Self { by, craft, outcome, desire, at }
    }
}

/// Follows each pass and shot until its outcome is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deeds {
    /// Those settled in this tick.
    pub settled: SmallVec<[Deed; 4]>,
    in_flight: Option<(PlayerId, Purpose, Vec2)>,
    carrier: Option<PlayerId>,
}

impl Deeds {
    pub(crate) fn follow(&mut self, events: &[MatchEvent]) {
        self.settled.clear();
        for event in events {
            let at = event.at.truncate();
            match event.what {
                Happening::Touch { touch, .. } => self.touched(touch, at),
                Happening::Goal { side, by } => self.scored(side, by, at),
                Happening::Out { .. } | Happening::Offside { .. } => {
                    self.land(Outcome::Failure, at);
                    if let Some(carrier) = self.carrier.take() {
                        self.note(carrier, Craft::Control, false, at);
                    }
                }
                Happening::Foul(foul) => self.note(foul.by, Craft::Defend, false, at),
                Happening::Awarded { .. } => (self.in_flight, self.carrier) = (None, None),
                _ => {}
            }
        }
    }

    /// The goal is a success for the player `credited` with it, or his failure if it is his own.
    fn scored(&mut self, side: Side, credited: Option<PlayerId>, at: Vec2) {
        let keeper = PlayerId::new(side.opponents(), 0);
        let own_goal = credited.filter(|player| player.side() != side);
        let striker = self.in_flight.map(|(by, ..)| by);
        let came_off = self.in_flight.is_some_and(|(by, purpose, _)| {
            by.side() == side && (own_goal.is_none() || purpose != Purpose::Shot)
        });
        self.land(if came_off { Outcome::Success } else { Outcome::Failure }, at);
        match credited.filter(|&player| Some(player) != striker && player != keeper) {
            Some(player) if own_goal.is_some() => self.note(player, Craft::Defend, false, at),
            Some(player) => self.note(player, Craft::Shoot, true, at),
            None => {}
        }
        self.note(keeper, Craft::Defend, false, at);
    }

    fn note(&mut self, by: PlayerId, craft: Craft, came_off: bool, at: Vec2) {
        let outcome = if came_off { Outcome::Success } else { Outcome::Failure };
        self.settled.push(Deed::new(by, craft, outcome, at));
    }

    fn land(&mut self, outcome: Outcome, at: Vec2) {
        match self.in_flight.take() {
            Some((by, Purpose::Shot, _)) => {
                self.settled.push(Deed::new(by, Craft::Shoot, outcome, at));
            }
            Some((by, Purpose::Pass, from)) => {
                let forward = by.side().turn(at - from).x > PROGRESS_M;
                let desire = if forward { Desire::Progress } else { Desire::KeepBall };
                self.settled.push(Deed { desire, ..Deed::new(by, Craft::Pass, outcome, at) });
            }
            _ => {}
        }
    }

    fn touched(&mut self, Touch { by, kind, .. }: Touch, at: Vec2) {
        let carrier = self.carrier.take().filter(|carrier| carrier.side() != by.side());
        let flight =
            self.in_flight.map(|(striker, purpose, _)| (striker.side() == by.side(), purpose));
        match (flight, kind) {
            // A deflected ball may yet arrive, and a parried shot may yet go in.
            (_, TouchKind::Deflection) => {}
            (Some((false, Purpose::Shot)), TouchKind::Parry) => {
                self.note(by, Craft::Defend, true, at)
            }
            (Some((true, Purpose::Pass)), _) => {
                self.land(Outcome::Success, at);
                self.note(by, Craft::Control, kind.gives_possession(), at);
            }
            (Some((is_mate, purpose)), _) => {
                self.land(Outcome::Failure, at);
                if !is_mate && purpose != Purpose::Clearance && kind.gives_possession() {
                    self.note(by, Craft::Defend, true, at);
                }
            }
            (None, _) => {
                if let Some(carrier) = carrier {
                    self.note(carrier, Craft::Control, false, at);
                    self.note(by, Craft::Defend, true, at);
                }
            }
        }
        match kind {
            TouchKind::Strike(purpose) => self.in_flight = Some((by, purpose, at)),
            TouchKind::Control | TouchKind::Carry => self.carrier = Some(by),
            _ => {}
        }
    }
}
