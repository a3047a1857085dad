//! What a coach would call out to him while he plays.

use crate::{
    agent::feelings::{Craft, Deed, Outcome},
    laws::offside::measure,
    pitch::{PlayerId, Snapshot},
    sim::Match,
};

/// Whether he would be offside if a team-mate, who has the ball, played it now.
pub(crate) fn is_offside(player: PlayerId, game: &Match, frame: &Snapshot) -> bool {
    let has_it = frame.holder.is_some_and(|it| it.side() == player.side() && it != player);
    let is_exempt = frame.restart.is_some_and(|it| it.kind.is_exempt_from_offside());
    let margin_m = || measure(player, frame.ball.position, &frame.players.each_ref()).margin_m;
    game.setup().terms.offside && has_it && !is_exempt && margin_m() > 0.0
}

/// A word for what he has done well, if that was settled in the last tick.
pub(crate) fn praise(player: PlayerId, game: &Match) -> Option<&'static str> {
    let word = |deed: &Deed| match deed.craft {
        Craft::Shoot => Some("Great finish!"),
        Craft::Defend if player.is_keeper() => Some("Good save!"),
        Craft::Defend => Some("Well won!"),
        Craft::Pass => deed.goes_forward().then_some("Good ball forward!"),
        Craft::Control => None,
    };
    game.deeds()
        .iter()
        .filter(|it| it.by == player && it.outcome == Outcome::Success)
        .find_map(word)
}
