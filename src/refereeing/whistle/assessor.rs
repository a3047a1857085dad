//! Follows a match, and pairs each thing that was due with what was given for it.

use std::collections::VecDeque;

use super::{Call, Given};
use crate::{
    laws::{IN_TIME_S, View, offside::measure},
    pitch::{
        Cause, Effect, Happening, MatchEvent, Offence, Official, PlayerId, Snapshot, Tick, Touch,
        TouchKind,
    },
    sim::Match,
};

/// Contacts this close together are one tussle.
const TUSSLE_S: f32 = 1.0;
/// A pass to a player who is onside by less than this is a decision too.
const TIGHT_M: f32 = 1.5;
/// More than there are between a pass and the offside.
const TOUCHES_KEPT: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct Assessor {
    pub calls: Vec<Call>,
    /// The latest touches, with their frames.
    touches: VecDeque<(Touch, bool, Snapshot)>,
    /// The call that play is stopped for.
    stopped_for: Option<usize>,
}

impl Assessor {
    /// One who has missed some play since these.
    pub(super) fn after(calls: Vec<Call>) -> Self {
        Self { calls, ..Self::default() }
    }

    /// Takes in the tick that the match has just played.
    pub(crate) fn watch(&mut self, game: &Match) {
        if game.events().is_empty() {
            return;
        }
        let frame = game.snapshot();
        // What is due is noted after what is given for it in the same tick.
        game.events().iter().for_each(|event| self.see(event, &frame));
        game.events().iter().for_each(|event| self.hear(event, &frame));
    }

    fn contact(event: &MatchEvent, involved: &[PlayerId], frame: &Snapshot) -> Call {
        let (at, figures) = (event.at.truncate(), frame.players.each_ref());
        let view = Some(View::of(&frame.officials[0], at, involved, &figures));
        Call::new(Official::Referee, [event.tick; 2], (at, involved), view)
    }

    fn offside(&self, by: PlayerId, played_at: Tick, event: &MatchEvent) -> (Call, f32) {
        let official = Official::watching(by.side());
        let pass = self.touches.iter().map(|it| &it.2).find(|it| it.tick == played_at);
        let measured = pass.map(|frame| {
            let at = measure(by, frame.ball.position, &frame.players.each_ref());
            let (eye, attacker) =
                (&frame.officials[official as usize], at.attacker.point.truncate());
            (View::along_the_line(eye, attacker, at.line_x), at.margin_m)
        });
        let place = (event.at.truncate(), &[by][..]);
        let call = Call::new(official, [played_at, event.tick], place, measured.map(|it| it.0));
        (call, measured.map_or(f32::MIN, |it| it.1))
    }

    fn call_for(&self, cause: Cause, event: &MatchEvent, frame: &Snapshot) -> Call {
        match cause {
            Cause::Foul(foul) => {
                Self::contact(event, &Vec::from_iter([foul.by].into_iter().chain(foul.on)), frame)
            }
            Cause::Offence { by, .. } => Self::contact(event, &[by], frame),
            Cause::Offside { by, played_at, .. } => self.offside(by, played_at, event).0,
            Cause::Out { .. } => {
                let official =
                    Official::on_the_line(event.at.truncate(), false).unwrap_or(Official::Referee);
                Call::new(official, [event.tick; 2], (event.at.truncate(), &[]), None)
            }
        }
    }

    /// A fair contact gives way to an offence in the same tussle, and adds nothing to another.
    fn open(&mut self, call: Call) {
        let is_the_same = |it: &&mut Call| {
            it.official == call.official
                && it.given.is_none()
                && call.over.since(it.over) <= TUSSLE_S
        };
        match self.calls.last_mut().filter(is_the_same) {
            Some(_) if call.due.is_none() => {}
            Some(last) if last.due.is_none() => *last = call,
            _ => self.calls.push(call),
        }
    }

    fn see(&mut self, event: &MatchEvent, frame: &Snapshot) {
        match event.what {
            Happening::Challenge(it) if it.effect > Effect::StaysUp => {
                self.open(Self::contact(event, &[it.by, it.on], frame));
            }
            Happening::Due(due) => {
                self.open(Call { due: Some(due), ..self.call_for(due.cause, event, frame) });
                if let Cause::Out { .. } = due.cause {
                    self.stopped_for = Some(self.calls.len() - 1);
                }
            }
            Happening::Touch { touch, restart } => {
                self.stopped_for.take_if(|_| restart.is_some());
                if touch.kind == TouchKind::Tackle {
                    let gap = |it: &PlayerId| {
                        frame.players[it.index()].position.distance(event.at.truncate())
                    };
                    let opponents =
                        touch.by.side().opponents().players().filter(|&it| frame.is_playing(it));
                    let rival = opponents.min_by(|a, b| gap(a).total_cmp(&gap(b)));
                    self.open(Self::contact(
                        event,
                        &Vec::from_iter([touch.by].into_iter().chain(rival)),
                        frame,
                    ));
                }
                let is_a_pass = |it: &&(Touch, bool, Snapshot)| {
                    it.0.by.side() == touch.by.side()
                        && it.0.by != touch.by
                        && it.1
                        && restart.is_none()
                };
                if let Some((.., pass)) = self.touches.back().filter(is_a_pass) {
                    let (call, margin_m) = self.offside(touch.by, pass.tick, event);
                    let is_upfield =
                        touch.by.side().turn(pass.players[touch.by.index()].position).x > 2.0;
                    (margin_m > -TIGHT_M && is_upfield).then(|| self.open(call));
                }
                self.touches.drain(..self.touches.len().saturating_sub(TOUCHES_KEPT));
                let can_be_offside = !restart.is_some_and(|it| it.is_exempt_from_offside());
                self.touches.push_back((touch, can_be_offside, frame.clone()));
            }
            _ => {}
        }
    }

    /// The call that a signal is for: a recent offence, or else a recent contact, or else `nothing`.
    fn answered(&mut self, nothing: Call, within_s: f32) -> usize {
        let now = nothing.over;
        let is_open = |it: &(usize, &Call)| {
            let since =
                it.1.given
                    .map_or(Some(it.1.over), |given| given.restart.is_none().then_some(given.tick));
            it.1.official == nothing.official
                && since.is_some_and(|since| now.since(since) <= within_s)
        };
        let recent = self.calls.iter().enumerate().rev().take(8).filter(is_open);
        let found = recent.clone().find(|it| it.1.due.is_some()).or(recent.clone().next());
        let place = found.map_or(self.calls.len(), |it| it.0);
        self.calls.extend((place == self.calls.len()).then_some(nothing));
        self.calls[place].given.get_or_insert(Given::at(now));
        place
    }

    fn hear(&mut self, event: &MatchEvent, frame: &Snapshot) {
        let cause = match event.what {
            Happening::Foul(foul) => Some(Cause::Foul(foul)),
            Happening::Offside { by, passer, played_at, margin_m, touched } => {
                Some(Cause::Offside { by, passer, played_at, margin_m, touched })
            }
            Happening::Offence {
                offence:
                    offence @ (Offence::DangerousPlay | Offence::Impeding | Offence::Simulation),
                by: Some(by),
                ..
            } => Some(Cause::Offence { offence, by }),
            _ => None,
        };
        let nothing = || Self::contact(event, &[], frame);
        match (event.what, cause) {
            (Happening::Whistle, _) => self.stopped_for = Some(self.answered(nothing(), IN_TIME_S)),
            (Happening::Advantage { .. }, _) => {
                let place = self.answered(nothing(), IN_TIME_S);
                self.calls[place]
                    .given
                    .iter_mut()
                    .for_each(|it| (it.is_advantage, it.tick) = (true, event.tick));
                self.stopped_for = None;
            }
            (Happening::NoAdvantage { .. }, _) => {
                self.stopped_for =
                    self.calls.iter().rposition(|it| it.given.is_some_and(|it| it.is_advantage));
            }
            (_, Some(cause)) if self.stopped_for.is_none() => {
                let within_s = if let Cause::Offside { .. } = cause { IN_TIME_S } else { 0.0 };
                let place = self.answered(self.call_for(cause, event, frame), within_s);
                self.calls[place].given.iter_mut().for_each(|it| it.cause = Some(cause));
                self.stopped_for = Some(place);
            }
            (Happening::Awarded { kind, side }, _) if let Some(place) = self.stopped_for => {
                let given = self.calls[place].given.get_or_insert(Given::at(event.tick));
                given.restart.get_or_insert((kind, side));
            }
            (Happening::Card { to, card }, _) => {
                let is_owed = |it: &Call| {
                    it.involved.first() == Some(&to)
                        && it.given.is_some_and(|it| it.is_advantage && it.card.is_none())
                };
                let own =
                    self.stopped_for.filter(|&it| self.calls[it].official == Official::Referee);
                let place = self.calls.iter().rposition(is_owed).or(own);
                let place = place.unwrap_or_else(|| self.answered(nothing(), IN_TIME_S));
                self.calls[place].given.as_mut().map(|it| it.card.get_or_insert((to, card)));
            }
            _ => {}
        }
    }
}
