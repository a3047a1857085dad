//! Officials who can err: what they should give, and what a person in a seat does give.

use super::{Fact, Referee, Sight, discipline::card_for};
use crate::pitch::{
    Card, Cause, Due, Foul, FoulKind, Happening, Offence, Official, PlayerId, Restart, RestartKind,
    Severity, Side, Signal, Threat, Tick, TouchKind, Vec2,
};

/// A whistle this soon after a contact is for that contact. An advantage starts the time again.
pub(crate) const IN_TIME_S: f32 = 4.0;
/// Play waits this long for a referee's restart and for an assistant's, and then goes on without.
const CHOOSING_S: f32 = 30.0;
pub(crate) const POINTING_S: f32 = 8.0;

/// How the simulated officials come to their decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Eyesight {
    #[default]
    Perfect,
    /// From what each could see from where he stood.
    Limited,
    /// They give no foul and no offside, so that nothing in a clip tells what is due.
    Shut,
}

/// The place of something that a whistle may be for.
#[derive(Clone, Copy, Debug)]
struct Scene {
    when: Tick,
    at: Vec2,
    /// The two who met, or one who was alone in it.
    between: [PlayerId; 2],
    is_an_offence: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Crew {
    pub eyesight: Eyesight,
    /// Which of the officials a person is.
    pub is_seated: [bool; 3],
    /// Those that have been given since the last tick.
    pub signals: Vec<Signal>,
    /// By how much each team's next offside margin is seen as more than it is.
    pub(super) line_errors_m: [f32; 2],
    scene: Option<Scene>,
    /// For each team, the last pass to be received, with where and when that was.
    pub(super) received: [Option<(Cause, Vec2, Tick)>; 2],
    /// The pass that an offside was last due from.
    offside_from: Option<Tick>,
}

impl Crew {
    pub(crate) fn can_err(&self) -> bool {
        self.eyesight != Eyesight::Perfect || self.is_seated != [false; 3]
    }

    /// Whether it is left to somebody else to give what this official would.
    pub(super) fn is_silent(&self, official: Official) -> bool {
        self.eyesight == Eyesight::Shut || self.is_seated[official as usize]
    }
}

impl Referee {
    /// Rules on what the officials made of a tick, and notes what was due on the `truth` of it.
    pub(crate) fn rule_as_seen(&mut self, [truth, seen]: [&[Fact]; 2], sight: &Sight) {
        let is_live = self.stoppage.is_none() && !self.is_over;
        let due = truth.iter().filter(|_| is_live).find_map(|fact| self.due(fact, sight));
        truth.iter().for_each(|fact| self.keep_in_mind(fact, due.is_some(), sight));
        self.rule(seen, sight);
        if let Some((due, at)) = due {
            if let Cause::Offside { played_at, .. } = due.cause {
                self.crew.offside_from = Some(played_at);
            }
            self.note(Happening::Due(due), at.extend(0.0));
        }
        for signal in std::mem::take(&mut self.crew.signals) {
            if !self.is_over && self.kicks.is_none() {
                self.obey(signal, sight);
            }
        }
    }

    fn due(&self, fact: &Fact, sight: &Sight) -> Option<(Due, Vec2)> {
        let offside = |by, touched| {
            let (cause, at) = self.offside(by, touched, sight).filter(|_| self.is_flagged(by))?;
            let is_new = !matches!(cause, Cause::Offside { played_at, .. }
                if self.crew.offside_from == Some(played_at));
            is_new.then_some((cause, at, false))
        };
        let (cause, at, is_advantage) = match *fact {
            Fact::Fouled { foul, at, advantage } => (Cause::Foul(foul), at, advantage),
            Fact::Infringed(offence, by) => {
                (Cause::Offence { offence, by }, sight.place(by), false)
            }
            Fact::Interfered(by) => offside(by, false)?,
            Fact::Played(play) => match self.handball(&play, sight) {
                Some(foul) => (Cause::Foul(foul), sight.spot(), play.advantage),
                None => offside(play.touch.by, true)?,
            },
            _ => return None,
        };
        let side = cause.offender()?.side().opponents();
        let (restart, card) = match cause {
            Cause::Foul(foul) => {
                let kick = self.direct_kick(side, at).kind;
                (kick, card_for(&foul, kick))
            }
            Cause::Offence { offence: Offence::Simulation, .. } => {
                (RestartKind::IndirectFreeKick, Some(Card::Yellow))
            }
            _ => (RestartKind::IndirectFreeKick, None),
        };
        Some((Due { cause, restart, side, card, is_advantage }, at))
    }

    /// A tussle that follows a foul does not take its place.
    fn keep_in_mind(&mut self, fact: &Fact, is_an_offence: bool, sight: &Sight) {
        let (at, between) = match *fact {
            Fact::Challenged(it) => (it.at.truncate(), [it.by, it.on]),
            Fact::Infringed(_, by) => (sight.place(by), [by; 2]),
            Fact::Played(play) if play.arm.is_some() || play.touch.kind == TouchKind::Tackle => {
                (sight.spot(), [play.touch.by; 2])
            }
            _ => return,
        };
        if is_an_offence || self.scene().is_none_or(|it| !it.is_an_offence) {
            self.crew.scene = Some(Scene { when: sight.now, at, between, is_an_offence });
        }
    }

    fn scene(&self) -> Option<Scene> {
        self.crew.scene.filter(|it| self.now.since(it.when) <= IN_TIME_S)
    }

    /// Where a whistle that was blown now would be for, or the one that has been blown was.
    pub(crate) fn place_in_question(&self, ball: Vec2) -> Vec2 {
        self.restart().map_or(self.scene().map_or(ball, |it| it.at), |restart| restart.spot)
    }

    fn obey(&mut self, signal: Signal, sight: &Sight) {
        let (is_live, at) = (self.stoppage.is_none(), self.place_in_question(sight.spot()));
        let is_a_person = self.crew.is_seated[Official::Referee as usize];
        match signal {
            Signal::Whistle if is_a_person && is_live => {
                self.crew.scene = self.scene();
                self.note(Happening::Whistle, at.extend(0.0));
                self.hold(self.dropped_ball(self.phase.possession, sight.spot()), (at, CHOOSING_S));
            }
            Signal::Whistle if is_a_person => self.keep_waiting(POINTING_S),
            Signal::Advantage if is_a_person && is_live => {
                let scene = self.scene();
                let side =
                    scene.map_or(self.phase.possession, |it| it.between[0].side().opponents());
                self.crew.scene = scene.map(|it| Scene { when: self.now, ..it });
                self.note(Happening::Advantage { side }, at.extend(0.0));
            }
            // A person who is refereeing sees the flag, and does with it what he likes.
            Signal::Flag(by) if is_live && !is_a_person && self.crew.is_seated[by as usize] => {
                by.attackers().into_iter().for_each(|side| self.accept_flag(side, sight));
            }
            Signal::Give { restart, card } if !is_live => {
                self.give(restart, card.filter(|_| is_a_person), sight)
            }
            _ => {}
        }
    }

    fn accept_flag(&mut self, attackers: Side, sight: &Sight) {
        let received = self.crew.received[attackers as usize];
        let received = received.filter(|it| self.now.since(it.2) <= IN_TIME_S);
        let is_beyond =
            |it: &(Cause, Vec2)| matches!(it.0, Cause::Offside { margin_m: 0.001.., .. });
        let suspects = [received.map(|it| (it.0, it.1)), self.foremost(attackers, sight)];
        let mut suspects = suspects.into_iter().flatten();
        if let Some((cause, at)) = suspects.clone().find(is_beyond).or(suspects.next()) {
            self.note(cause.given(), at.extend(0.0));
            self.award(self.indirect_kick(attackers.opponents(), at));
        }
    }

    /// A goal stands once it has been given, so a kick-off cannot be changed.
    fn give(
        &mut self,
        chosen: Option<(RestartKind, Side)>,
        card: Option<(PlayerId, Card)>,
        sight: &Sight,
    ) {
        let Some(stoppage) = self.stoppage else { return };
        let (standing, at) =
            (stoppage.held.map_or(stoppage.restart, |it| it.0), stoppage.restart.spot);
        let is_a_change = |&(kind, side): &(RestartKind, Side)| {
            ![kind, standing.kind].contains(&RestartKind::KickOff)
                && (kind, side) != (standing.kind, standing.side)
        };
        let restart =
            chosen.filter(is_a_change).map(|(kind, side)| self.restart_at(kind, side, at));
        if let Some(Restart { kind, side, .. }) = restart {
            // To change a restart that was already given is a decision of its own.
            if stoppage.held.is_none() {
                self.note(Happening::Whistle, at.extend(0.0));
            }
            self.name_the_offender((kind, side), card.map(|it| it.0), (at, sight));
        }
        if let Some((to, card)) = card.filter(|it| sight.figures[it.0.index()].playing) {
            self.book.owe(to, card);
        }
        match restart.or(stoppage.held.map(|it| it.0)) {
            Some(restart) => self.award(restart),
            None => {
                let lost_s = self.show_owed_cards();
                self.lose_time(lost_s);
            }
        }
    }

    /// The one whom he shows a card, or else the one of that team who was there.
    fn name_the_offender(
        &mut self,
        (kind, side): (RestartKind, Side),
        carded: Option<PlayerId>,
        (at, sight): (Vec2, &Sight),
    ) {
        let there = self.crew.scene.take().into_iter().flat_map(|it| it.between);
        let one_of = |team: Side, first: Option<PlayerId>| {
            let gap = |it: &PlayerId| sight.place(*it).distance(at);
            let known = first.into_iter().chain(there.clone()).find(|it| it.side() == team);
            known.or_else(|| sight.team(team).min_by(|a, b| gap(a).total_cmp(&gap(b))))
        };
        let Some(by) = one_of(side.opponents(), carded) else { return };
        let cause = match kind {
            RestartKind::FreeKick | RestartKind::Penalty => Cause::Foul(Foul {
                by,
                on: one_of(side, None),
                kind: FoulKind::Whistled,
                severity: Severity::Careless,
                stops: Threat::Nothing,
            }),
            RestartKind::IndirectFreeKick => Cause::Offence { offence: Offence::Whistled, by },
            _ => return,
        };
        self.note(cause.given(), at.extend(0.0));
    }
}
