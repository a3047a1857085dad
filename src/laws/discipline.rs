//! Laws 3 and 12: warnings, cards, and a team that runs short of players.

use super::{Order, Players, Referee, Sight};
use crate::pitch::{
    Card, Foul, FoulKind, Happening, Offence, PlayerId, RestartKind, Severity, Side, Threat, Vec2,
    Vec3,
};

/// A card to be shown when play next stops.
#[derive(Clone, Copy, Debug)]
struct Owed {
    to: PlayerId,
    card: Card,
    /// It is only for denying a chance, so a goal from the advantage cancels it.
    unless_goal: bool,
}

/// The referee's notebook.
#[derive(Clone, Debug, Default)]
pub(super) struct Book {
    pub cautioned: Players,
    pub warned: Players,
    owed: Vec<Owed>,
}

/// The card for the foul itself, whatever comes of it.
pub(super) fn for_the_deed(foul: &Foul) -> Option<Card> {
    match foul.severity {
        Severity::ExcessiveForce => Some(Card::Red),
        Severity::Reckless => Some(Card::Yellow),
        Severity::Careless => (foul.kind == FoulKind::HandledToScore).then_some(Card::Yellow),
    }
}

/// The card for any offence that stops this.
pub(super) fn for_stopping(threat: Threat) -> Option<Card> {
    match threat {
        Threat::Nothing => None,
        Threat::PromisingAttack => Some(Card::Yellow),
        Threat::ObviousChance => Some(Card::Red),
    }
}

/// An attempt at the ball, or a handball that was not meant, costs one grade less when a penalty
/// restores the chance.
fn for_what_it_stopped(foul: &Foul, kick: RestartKind) -> Option<Card> {
    use FoulKind::{Charging, JumpingAt, Kicking, SpreadArm, Trip};
    let lenient = kick == RestartKind::Penalty
        && matches!(foul.kind, Trip | Kicking | Charging | JumpingAt | SpreadArm);
    match for_stopping(foul.stops) {
        card if !lenient => card,
        card => (card == Some(Card::Red)).then_some(Card::Yellow),
    }
}

/// The card for a foul that play stops for.
pub(super) fn card_for(foul: &Foul, kick: RestartKind) -> Option<Card> {
    let cards = [for_the_deed(foul), for_what_it_stopped(foul, kick)];
    cards.into_iter().flatten().max_by_key(|&card| card as u8)
}

impl Book {
    pub(super) fn owe(&mut self, to: PlayerId, card: Card) {
        self.owed.push(Owed { to, card, unless_goal: false });
    }

    pub(super) fn owe_for(&mut self, foul: &Foul, kick: RestartKind) {
        if let Some(card) = card_for(foul, kick) {
            self.owe(foul.by, card);
        }
    }

    /// With advantage the attack was not stopped, so only the deed counts in full.
    pub(super) fn owe_after_advantage(&mut self, foul: &Foul) {
        match for_the_deed(foul) {
            Some(card) => self.owe(foul.by, card),
            None if foul.stops == Threat::ObviousChance => {
                self.owed.push(Owed { to: foul.by, card: Card::Yellow, unless_goal: true });
            }
            None => {}
        }
    }

    pub(super) fn goal_for(&mut self, side: Side) {
        self.owed.retain(|owed| !owed.unless_goal || owed.to.side() == side);
    }
}

impl Referee {
    pub(crate) fn is_cautioned(&self, player: PlayerId) -> bool {
        self.book.cautioned.contains(player)
    }

    /// Enters a caution that was given before play was staged.
    pub(crate) fn already_cautioned(&mut self, player: PlayerId) {
        self.book.cautioned.insert(player);
    }

    /// Shows the cards that are due. Returns the seconds that this takes.
    pub(super) fn show_owed_cards(&mut self) -> f32 {
        let owed = std::mem::take(&mut self.book.owed);
        for &Owed { to, card, .. } in &owed {
            self.show(to, card);
        }
        owed.len() as f32 * self.config.waits.card_s
    }

    pub(super) fn show(&mut self, to: PlayerId, card: Card) {
        if self.gone.contains(to) {
            return;
        }
        // A card has no place of its own, so it takes that of what came just before.
        let at = self.events.last().map_or(Vec3::ZERO, |event| event.at);
        self.note(Happening::Card { to, card }, at);
        match card {
            Card::Yellow if self.book.cautioned.insert(to) => self.show(to, Card::Red),
            Card::Yellow => {}
            Card::Red => self.lose_player(to),
        }
    }

    /// A player is off for good, with no replacement. Play may go on until it next stops.
    pub(super) fn lose_player(&mut self, player: PlayerId) {
        self.gone.insert(player);
        self.stations[player.index()] = None;
        self.orders.push(Order::Remove(player));
    }

    pub(super) fn warn_or_caution(&mut self, to: PlayerId, at: Vec2) {
        match self.book.warned.insert(to) {
            true => self.show(to, Card::Yellow),
            false => self.note(Happening::Warning { to }, at.extend(0.0)),
        }
    }

    /// Stops play if the ball is played by someone who is to be sent off when it next stops.
    pub(super) fn catch_dismissed_player(&mut self, by: PlayerId, sight: &Sight) -> bool {
        let is_due =
            |owed: &Owed| owed.to == by && (owed.card == Card::Red || self.is_cautioned(by));
        let pending = self.advantage.is_some_and(|advantage| {
            advantage.foul.by == by
                && for_the_deed(&advantage.foul)
                    .is_some_and(|card| card == Card::Red || self.is_cautioned(by))
        });
        let caught = pending || self.book.owed.iter().any(is_due);
        if caught {
            self.give_indirect_kick(Offence::PlayedWhileDismissed, by, sight.spot());
        }
        caught
    }

    /// Ends the match if a team has too few players to restart. Returns whether it did.
    pub(super) fn abandon_if_short(&mut self) -> bool {
        let left =
            |side: Side| side.players().filter(|&player| !self.gone.contains(player)).count();
        let short = Side::BOTH
            .into_iter()
            .find(|&side| left(side) < self.terms.fewest && self.kicks.is_none());
        if let Some(side) = short {
            self.note(Happening::Abandoned { side }, Vec3::ZERO);
            (self.is_over, self.stoppage) = (true, None);
        }
        short.is_some()
    }
}
