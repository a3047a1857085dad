//! How one match stood at its end: the score, and who did what.

use std::borrow::Cow;

use crate::pitch::{
    Card, Clock, Happening, MatchEvent, MatchTime, Side, Snapshot, TeamSheets, Tick, Undecided,
};

const DEEDS: [&str; 4] = ["Goals", "Sent off", "Booked", "Substitutes"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Unfinished,
    /// The whistle has gone for the end of this period, and there is another to come.
    Interval(u8),
    FullTime,
    Abandoned,
    Undecided(Undecided),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Outcome {
    pub score: [u16; 2],
    shoot_out: Option<[u16; 2]>,
    pub half_length: Tick,
    has_extra_time: bool,
    clock: Clock,
    ending: Ending,
    /// For each team, the entries under each of [`DEEDS`].
    deeds: [[Vec<String>; 4]; 2],
    pub goals: Vec<(Clock, Side)>,
    /// Whether there may have been goals that the data does not show.
    pub may_lack_goals: bool,
}

impl Outcome {
    pub(super) fn new(half_length: Tick) -> Self {
        Self {
            score: [0; 2],
            shoot_out: None,
            half_length,
            has_extra_time: false,
            clock: Clock { period: 1, elapsed: Tick(0) },
            ending: Ending::Unfinished,
            deeds: Default::default(),
            goals: Vec::new(),
            may_lack_goals: false,
        }
    }

    /// `sheets` are the teams before these events.
    pub(super) fn see(&mut self, frame: &Snapshot, events: &[MatchEvent], sheets: &TeamSheets) {
        (self.score, self.clock) = (frame.score, frame.clock);
        self.shoot_out = frame.shoot_out.map(|kicks| kicks.scored);
        let mut clocks = events.iter().map(|event| event.clock).chain([frame.clock]);
        self.has_extra_time |= clocks.any(|it| matches!(it.period, 3 | 4) && it.elapsed > Tick(0));
        if matches!(self.ending, Ending::Interval(_)) {
            self.ending = Ending::Unfinished;
        }
        let mut sheets = Cow::Borrowed(sheets);
        for (index, event) in events.iter().enumerate() {
            self.hear(event, &events[..index], &sheets);
            if matches!(event.what, Happening::Renumbered { .. }) {
                sheets.to_mut().note(event);
            }
        }
    }

    fn hear(&mut self, event: &MatchEvent, earlier: &[MatchEvent], sheets: &TeamSheets) {
        let time = event.clock.shown(self.half_length);
        let who = |player| format!("No. {}", sheets.shirt(player).number);
        let (side, deed, words) = match event.what {
            Happening::Goal { side, by } => {
                self.goals.push((event.clock, side));
                let scorer = match by {
                    Some(by) if by.side() == side => who(by),
                    Some(by) => format!("{}, own goal", who(by)),
                    None => "scorer unknown".to_owned(),
                };
                (side, 0, scorer)
            }
            Happening::Card { to, card: Card::Red } => {
                let caution = Happening::Card { to, card: Card::Yellow };
                let is_second =
                    earlier.iter().any(|it| (it.clock, it.what) == (event.clock, caution));
                (to.side(), 1, who(to) + if is_second { ", second yellow" } else { "" })
            }
            Happening::Card { to, card: Card::Yellow } => (to.side(), 2, who(to)),
            Happening::Substitution { place, off, on } => {
                (place.side(), 3, format!("{on} for {off}"))
            }
            Happening::PeriodEnd { is_last: true } => return self.ending = Ending::FullTime,
            Happening::PeriodEnd { .. } => {
                return self.ending = Ending::Interval(event.clock.period);
            }
            Happening::Abandoned { .. } => return self.ending = Ending::Abandoned,
            Happening::ShootOutUndecided(why) => return self.ending = Ending::Undecided(why),
            _ => return,
        };
        // No-break spaces keep an entry on one line.
        self.deeds[side as usize][deed].push(format!("{words} ({time})").replace(' ', "\u{a0}"));
    }

    pub(super) fn time(&self) -> MatchTime {
        self.clock.shown(self.half_length)
    }

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.ending, Ending::FullTime | Ending::Undecided(_))
    }

    /// When each later period began on the scoreboard.
    pub(super) fn intervals(&self) -> impl Iterator<Item = Tick> + '_ {
        (2..=self.clock.period.min(4)).map(|period| Clock::span(period, self.half_length).0)
    }

    /// How it ended, or how far it has got.
    pub(super) fn state(&self) -> String {
        match (self.ending, self.shoot_out) {
            (Ending::Interval(1), _) => "Half-time".to_owned(),
            (Ending::Interval(3), _) => "Half-time in extra time".to_owned(),
            (Ending::Interval(2), _) => "Level after normal time".to_owned(),
            (Ending::Interval(_), _) => "Level after extra time".to_owned(),
            (Ending::Undecided(why), _) => format!("No winner on penalties: {why}"),
            (Ending::Abandoned, _) => format!("Abandoned at {}", self.time()),
            (Ending::Unfinished, None) => format!("Unfinished, at {}", self.time()),
            (Ending::Unfinished, Some([home, away])) => {
                format!("Unfinished, at {home}–{away} in the shoot-out")
            }
            (Ending::FullTime, Some([home, away])) => format!("{home}–{away} on penalties"),
            (Ending::FullTime, None) if self.has_extra_time => "After extra time".to_owned(),
            (Ending::FullTime, None) => "Full time".to_owned(),
        }
    }

    /// A team's goals, cards and substitutions, each kind under its name.
    pub(super) fn deeds(&self, side: Side) -> Vec<(&'static str, String)> {
        let kinds = DEEDS.into_iter().zip(&self.deeds[side as usize]);
        let done = kinds.filter(|(_, entries)| !entries.is_empty());
        done.map(|(name, entries)| (name, entries.join("; "))).collect()
    }
}
