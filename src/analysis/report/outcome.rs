//! How one match stood at its end: the score, who did what, and how much was played.

use crate::pitch::{
    Card, Clock, Happening, MatchEvent, MatchTime, Side, Snapshot, TICKS_PER_SECOND, TeamSheets,
    Tick,
};

const REAL_HALF: Tick = Tick(45 * 60 * TICKS_PER_SECOND);
const DEEDS: [&str; 4] = ["Goals", "Sent off", "Booked", "Substitutes"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Unfinished,
    /// The whistle has gone for the end of this period, and there is another to come.
    Interval(u8),
    FullTime,
    Abandoned,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Outcome {
    pub score: [u16; 2],
    shoot_out: Option<[u16; 2]>,
    half_length: Tick,
    /// How long each period ran. A shoot-out is no playing time.
    periods: [Tick; 4],
    clock: Clock,
    ending: Ending,
    /// For each team, the entries under each of [`DEEDS`].
    deeds: [[Vec<String>; 4]; 2],
    /// Each goal's time on the scoreboard, without added time.
    pub goals: Vec<(Tick, Side)>,
}

impl Outcome {
    pub(super) fn new(half_length: Tick) -> Self {
        Self {
            score: [0; 2],
            shoot_out: None,
            half_length,
            periods: Default::default(),
            clock: Clock { period: 1, elapsed: Tick(0) },
            ending: Ending::Unfinished,
            deeds: Default::default(),
            goals: Vec::new(),
        }
    }

    /// `sheets` are the teams before these events.
    pub(super) fn see(&mut self, frame: &Snapshot, events: &[MatchEvent], sheets: &TeamSheets) {
        (self.score, self.clock) = (frame.score, frame.clock);
        self.shoot_out = frame.shoot_out.map(|kicks| kicks.scored);
        // The whistle's frame already shows the next period.
        for clock in events.iter().map(|event| event.clock).chain([frame.clock]) {
            if let Some(ran) = self.periods.get_mut(usize::from(clock.period).wrapping_sub(1)) {
                *ran = clock.elapsed.max(*ran);
            }
        }
        if matches!(self.ending, Ending::Interval(_)) {
            self.ending = Ending::Unfinished;
        }
        events.iter().for_each(|event| self.hear(event, sheets));
    }

    fn hear(&mut self, event: &MatchEvent, sheets: &TeamSheets) {
        let time = event.clock.shown(self.half_length);
        let who = |player| format!("No. {}", sheets.shirt(player).number);
        let (side, deed, words) = match event.what {
            Happening::Goal { side, by } => {
                self.goals.push((time.regular, side));
                let scorer = by.filter(|by| by.side() == side);
                (side, 0, scorer.map_or("own goal".to_owned(), who))
            }
            Happening::Card { to, card: Card::Red } => (to.side(), 1, who(to)),
            Happening::Card { to, card: Card::Yellow } => (to.side(), 2, who(to)),
            Happening::Substitution { place, off, on } => {
                (place.side(), 3, format!("{on} for {off}"))
            }
            Happening::PeriodEnd { is_last: true } => return self.ending = Ending::FullTime,
            Happening::PeriodEnd { .. } => {
                return self.ending = Ending::Interval(event.clock.period);
            }
            Happening::Abandoned { .. } => return self.ending = Ending::Abandoned,
            _ => return,
        };
        // No-break spaces keep an entry on one line.
        self.deeds[side as usize][deed].push(format!("{words} ({time})").replace(' ', "\u{a0}"));
    }

    pub(super) fn time(&self) -> MatchTime {
        self.clock.shown(self.half_length)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.ending == Ending::FullTime
    }

    pub(super) fn played_s(&self) -> f64 {
        self.periods.iter().map(|ran| ran.seconds()).sum()
    }

    /// How many full matches it is worth. The real figures include a real half's added time, so
    /// that alone is not counted.
    pub(super) fn worth(&self) -> f64 {
        let counted = self.periods.iter().enumerate().map(|(index, &ran)| {
            if index < 2 && self.half_length == REAL_HALF { ran.min(REAL_HALF) } else { ran }
        });
        counted.map(Tick::seconds).sum::<f64>() / (2.0 * REAL_HALF.seconds())
    }

    /// When each later period began on the scoreboard.
    pub(super) fn intervals(&self) -> impl Iterator<Item = Tick> + '_ {
        (2..=self.clock.period.min(4)).map(|period| Clock::span(period, self.half_length).0)
    }

    /// How it ended, or how far it has got.
    pub(super) fn state(&self) -> String {
        let extra_time = self.periods[2] > Tick(0);
        match (self.ending, self.shoot_out) {
            (Ending::Interval(1), _) => "Half-time".to_owned(),
            (Ending::Interval(3), _) => "Half-time in extra time".to_owned(),
            (Ending::Interval(2), _) => "Level after normal time".to_owned(),
            (Ending::Interval(_), _) => "Level after extra time".to_owned(),
            (Ending::Abandoned, _) => format!("Abandoned at {}", self.time()),
            (Ending::Unfinished, None) => format!("Unfinished, at {}", self.time()),
            (Ending::Unfinished, Some([home, away])) => {
                format!("Unfinished, at {home}–{away} in the shoot-out")
            }
            (Ending::FullTime, Some([home, away])) => format!("{home}–{away} on penalties"),
            (Ending::FullTime, None) if extra_time => "After extra time".to_owned(),
            (Ending::FullTime, None) => "Full time".to_owned(),
        }
    }

    /// A team's goals, cards and substitutions, each kind under its name.
    pub(super) fn deeds(&self, side: Side) -> Vec<(&'static str, String)> {
        let kinds = DEEDS.into_iter().zip(&self.deeds[side as usize]);
        let done = kinds.filter(|(_, entries)| !entries.is_empty());
        done.map(|(name, entries)| (name, entries.join(", "))).collect()
    }
}
