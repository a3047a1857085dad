//! What a foul costs: the kick, its place, and the card.

use super::config::Cards;
use crate::{
    body::Challenge,
    pitch::{
        Card, RestartKind, Side, Vec2,
        geometry::{
            GOAL_AREA_DEPTH, GOAL_AREA_HALF_WIDTH, HALF_LENGTH, PENALTY_MARK_DISTANCE,
            in_penalty_area, within_lines,
        },
    },
};

/// The card for a trip, judged from its force and direction.
pub(super) fn card(challenge: &Challenge, cards: &Cards) -> Option<Card> {
    match challenge.speed + cards.from_behind_mps * challenge.from_behind {
        force if force >= cards.excessive_mps => Some(Card::Red),
        force if force >= cards.reckless_mps => Some(Card::Yellow),
        _ => None,
    }
}

/// The kick that `side` gets for a foul at `at`.
pub(super) fn direct_kick(side: Side, at: Vec2) -> (RestartKind, Side, Vec2) {
    if in_penalty_area(side.turn(at)) {
        let mark = Vec2::new(HALF_LENGTH - PENALTY_MARK_DISTANCE, 0.0);
        (RestartKind::Penalty, side, side.turn(mark))
    } else {
        (RestartKind::FreeKick, side, within_lines(at, 0.5))
    }
}

/// An indirect kick for `side`. One in the opponents' goal area goes back to its edge.
pub(super) fn indirect_kick(side: Side, at: Vec2) -> (RestartKind, Side, Vec2) {
    let mut spot = side.turn(within_lines(at, 0.5));
    if spot.y.abs() <= GOAL_AREA_HALF_WIDTH {
        spot.x = spot.x.min(HALF_LENGTH - GOAL_AREA_DEPTH);
    }
    (RestartKind::IndirectFreeKick, side, side.turn(spot))
}
