//! What came of a choice. One rule reads what really happened and every run of every option.

use super::choice::Choice;
use crate::{
    pitch::{Happening, MatchEvent, Offence, PlayerId, Tick, Touch, TouchKind},
    sim::Verdict,
};

/// A pass has got there once its receiver has kept it for this long, or played it on.
const KEPT_S: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Reached(PlayerId),
    /// It reached him, and he had no time to do anything with it.
    LostBy(PlayerId),
    Kept,
    Goal,
    /// The drill's aim was met.
    Success,
    Lost,
    Out,
    Offside,
    TooManyTouches,
    Stopped,
    /// The repetition ended first.
    Unfinished,
}

impl Outcome {
    pub(super) fn came_off(self, choice: Choice) -> bool {
        match (self, choice) {
            (Self::Reached(mate), Choice::Pass(meant, _)) => mate == meant,
            (Self::Reached(_), Choice::Shoot(_)) | (Self::Kept, Choice::Nothing) => false,
            (Self::Reached(_) | Self::Kept | Self::Goal | Self::Success, _) => true,
            _ => false,
        }
    }
}

/// Follows play from a choice on, a tick at a time.
pub(super) struct Watch {
    me: PlayerId,
    /// If he means to keep the ball, until when.
    keeps_until: Option<Tick>,
    /// The team-mate who has got it, and when.
    received: Option<(PlayerId, Tick)>,
    pub outcome: Option<Outcome>,
    /// Whether the opponents have got the ball or a restart, however much later.
    pub is_lost: bool,
    /// Whether his team has scored any of a drill's points.
    pub has_scored: bool,
}

impl Watch {
    pub(super) fn new(me: PlayerId, keeps_until: Option<Tick>) -> Self {
        Self { me, keeps_until, received: None, outcome: None, is_lost: false, has_scored: false }
    }

    /// What settles it in this tick's events, the referee's word before any touch.
    fn read(&mut self, now: Tick, events: &[MatchEvent]) -> Option<Outcome> {
        let (side, mut by_touch, mut by_whistle) = (self.me.side(), None, None);
        let mut touched_last = None;
        for event in events {
            match event.what {
                Happening::Touch { touch: Touch { by, kind, .. }, .. }
                    if kind.gives_possession() =>
                {
                    touched_last = Some(by);
                    let is_struck = matches!(kind, TouchKind::Strike(_));
                    if by.side() != side {
                        self.is_lost = true;
                        let lost_by = self.received.map(|(mate, _)| Outcome::LostBy(mate));
                        by_touch = lost_by.or(Some(Outcome::Lost));
                    } else if by != self.me {
                        let (mate, _) = *self.received.get_or_insert((by, now));
                        by_touch = is_struck.then_some(Outcome::Reached(mate));
                    } else if is_struck && self.keeps_until.is_some() {
                        by_touch = Some(Outcome::Kept);
                    }
                }
                Happening::Goal { side: scorers, .. } if scorers == side => {
                    return Some(Outcome::Goal);
                }
                Happening::Points { side: to, .. } => {
                    self.has_scored |= to == side && !self.is_lost
                }
                Happening::Out { .. } => by_whistle = Some(Outcome::Out),
                Happening::Offside { .. } => by_whistle = Some(Outcome::Offside),
                Happening::Offence { offence: Offence::TooManyTouches, .. }
                    if touched_last == Some(self.me) =>
                {
                    by_whistle = Some(Outcome::TooManyTouches);
                }
                Happening::Awarded { side: to, .. } => {
                    self.is_lost |= to != side;
                    by_whistle = by_whistle.or(Some(Outcome::Stopped));
                }
                _ => {}
            }
        }
        by_whistle.or(by_touch)
    }

    pub(super) fn see(&mut self, now: Tick, events: &[MatchEvent], verdict: Option<&Verdict>) {
        let (read, verdict) = (self.read(now, events), verdict.filter(|it| it.tick <= now));
        let reached = self.received.map(|(mate, _)| Outcome::Reached(mate));
        let settled = match verdict {
            _ if read == Some(Outcome::Goal) => read,
            Some(verdict) if verdict.is_success => Some(Outcome::Success),
            _ if read.is_some() => read,
            Some(_) => reached.or(Some(Outcome::Unfinished)),
            None if self.received.is_some_and(|(_, at)| now.since(at) >= KEPT_S) => reached,
            None => self.keeps_until.filter(|&until| now >= until).map(|_| Outcome::Kept),
        };
        self.outcome = self.outcome.or(settled);
    }
}
