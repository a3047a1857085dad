//! One moment that needed a decision or got one, and the marks for a run of them.

use bevy::math::FloatExt;

use crate::{
    laws::{POINTING_S, View},
    pitch::{Card, Cause, Due, Official, PlayerId, RestartKind, Side, TeamSheets, Tick, Vec2},
    refereeing::{Answer, Decision, Kind, Resumption, Ruling, excerpt::sentence, marks::Marked},
};

/// A place earns nothing up to the first clarity of view, and everything from the second.
const WELL_PLACED: [f32; 2] = [0.35, 0.85];

#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// Whose it was to make.
    pub official: Official,
    /// The contact or the pass, and when there was all there would be to judge.
    pub key: Tick,
    pub over: Tick,
    pub at: Vec2,
    /// The challenger or the runner first.
    pub involved: Vec<PlayerId>,
    pub view: Option<View>,
    /// `None` if it was fair, or onside.
    pub due: Option<Due>,
    pub given: Option<Given>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Given {
    pub tick: Tick,
    /// What it was for, unless a person whistled it.
    pub cause: Option<Cause>,
    pub is_advantage: bool,
    pub restart: Option<(RestartKind, Side)>,
    pub card: Option<(PlayerId, Card)>,
}

impl Given {
    pub(super) fn at(tick: Tick) -> Self {
        Self { tick, cause: None, is_advantage: false, restart: None, card: None }
    }
}

/// Each from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Marks {
    pub decisions: f32,
    pub position: f32,
    /// Their geometric mean, so that neither makes up for the other.
    pub overall: f32,
}

impl Call {
    pub(super) fn new(
        official: Official,
        [key, over]: [Tick; 2],
        (at, involved): (Vec2, &[PlayerId]),
        view: Option<View>,
    ) -> Self {
        Self { official, key, over, at, involved: involved.to_vec(), view, due: None, given: None }
    }

    /// Whether there was anything to give, or anything was given.
    pub(crate) fn is_a_decision(&self) -> bool {
        self.due.is_some() || self.given.is_some()
    }

    /// Whether the simulated officials gave it in the very tick, as they do a technical offence.
    pub(super) fn was_given_for_him(&self) -> bool {
        self.official == Official::Referee && self.given.is_some_and(|it| it.cause.is_some())
    }

    /// From 0 to 1, and why.
    pub(crate) fn credit(&self) -> (f32, &'static str) {
        let (due, given) = match (self.due, self.given) {
            (None, None) => return (1.0, "Rightly let go"),
            (None, Some(Given { cause: Some(Cause::Offside { margin_m: 0.001.., .. }), .. })) => {
                return (0.5, "Too early: he was not yet involved");
            }
            (None, Some(_)) if self.official != Official::Referee => return (0.0, "Wrong flag"),
            (None, Some(_)) => return (0.0, "There was no offence"),
            (Some(due), None) if due.is_advantage => return (0.3, "No signal for the advantage"),
            (Some(_), None) => return (0.0, "Missed"),
            (Some(due), Some(given)) => (due, given),
        };
        let played_on = given.restart.is_none();
        let card = if played_on { due.card_as_played() } else { due.card };
        let has_the_card = given.card == due.cause.offender().zip(card);
        match given.restart {
            _ if matches!(due.cause, Cause::Out { .. })
                && given.tick.since(self.over) >= POINTING_S =>
            {
                (0.0, "No signal")
            }
            None if !due.is_advantage => (0.3, "There was no advantage"),
            Some((RestartKind::DroppedBall, _)) => (0.1, "Stopped, but nothing given"),
            Some((_, side)) if side != due.side => (0.0, "Given the wrong way"),
            Some((kind, _)) if kind != due.restart => (0.35, "Wrong restart"),
            Some(_) if due.is_advantage && !given.is_advantage => (0.6, "There was an advantage"),
            _ if !has_the_card && given.card.map(|it| it.1) == card => {
                (0.5, "Card for the wrong player")
            }
            _ if !has_the_card => (0.7, "Wrong card"),
            _ => (1.0, "Right"),
        }
    }

    pub(crate) fn due_in_words(&self, sheets: &TeamSheets) -> String {
        let Some(due) = self.due else {
            return if self.official == Official::Referee {
                "No offence."
            } else {
                "No offside offence."
            }
            .to_owned();
        };
        let by = due.cause.offender().map_or(String::new(), |by| {
            format!("{} by {}: ", Decision::from(due.cause), sheets.name(by))
        });
        let restart = (!due.is_advantage).then_some((due.restart, due.side));
        sentence(&(by + &in_words(restart, due.cause.offender().zip(due.card_as_played()), sheets)))
    }

    pub(crate) fn given_in_words(&self, sheets: &TeamSheets) -> String {
        sentence(
            &self.given.map_or("play on".to_owned(), |it| in_words(it.restart, it.card, sheets)),
        )
    }

    /// As the results keep it.
    pub(crate) fn marked(&self) -> Marked {
        let ruling = Ruling::from(self.due);
        let unstated =
            if self.official == Official::Referee { Decision::Foul } else { Decision::Offside };
        let given = self.given.map_or(Ruling::default(), |it| Ruling {
            decision: self.due.map_or(unstated, |_| ruling.decision),
            restart: it.restart.map_or(Resumption::Advantage, |it| it.0.into()),
            card: it.card.map(|it| it.1).into(),
        });
        let is_right = self.credit().0 == 1.0;
        let mut marked = Marked::of(
            Kind::Whistle,
            [ruling, if is_right { ruling } else { given }].map(Answer::Whole),
        );
        marked.is_reversed = !is_right && given == ruling;
        marked.clip.view = self.view.map(|it| (100.0 * it.clarity()).round() as u8);
        marked
    }
}

/// With no restart it is an advantage.
fn in_words(
    restart: Option<(RestartKind, Side)>,
    card: Option<(PlayerId, Card)>,
    sheets: &TeamSheets,
) -> String {
    let restart = restart
        .map_or("advantage".to_owned(), |(kind, side)| format!("{kind} to {}", sheets[side].name));
    let card = card.map(|(to, card)| {
        format!(
            ", {} card for {}",
            if card == Card::Red { "red" } else { "yellow" },
            sheets.name(to)
        )
    });
    restart + &card.unwrap_or_default()
}

impl Marks {
    /// A fair challenge that is let go earns nothing, or doing nothing would be marked well. It counts
    /// for his position only. `None` if there was nothing to see.
    pub(crate) fn of(calls: &[Call]) -> Option<Self> {
        let mean = |all: Vec<f32>| {
            (!all.is_empty()).then(|| 100.0 * all.iter().sum::<f32>() / all.len() as f32)
        };
        let placed = |view: View| {
            f32::inverse_lerp(WELL_PLACED[0], WELL_PLACED[1], view.clarity()).clamp(0.0, 1.0)
        };
        let position = mean(calls.iter().filter_map(|it| it.view.map(placed)).collect())?;
        let decisions =
            mean(calls.iter().filter(|it| it.is_a_decision()).map(|it| it.credit().0).collect())?;
        Some(Self { decisions, position, overall: (decisions * position).sqrt() })
    }
}
