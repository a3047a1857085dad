//! Law 12: handball anywhere on the pitch, and what a keeper may do with his hands in his area.

use super::{
    Referee, Sight,
    facts::{Arm, Play},
    stoppage::COUNT_S,
};
use crate::pitch::{
    Card, Foul, FoulKind, Happening, Offence, Part, PlayerId, RestartKind, Severity, Threat, Tick,
    TouchKind, Vec2, geometry::BALL_RADIUS,
};

const KEEPER_HOLDING_S: f32 = 8.0;
/// A ball that is kicked up and headed this soon and this near was only lifted for the header.
const TRICK_S: f32 = 2.0;
const TRICK_M: f32 = 5.0;

/// What the keepers have done with their hands since the last stoppage.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hands {
    /// The keeper who may not use them, and the offence that it would be.
    barred: Option<(PlayerId, Offence)>,
    /// The keeper who is holding the ball, and since when.
    held: Option<(PlayerId, Tick)>,
}

impl Hands {
    /// Takes in a lawful touch, which may be the taking of `restart`.
    pub(super) fn follow(&mut self, play: &Play, restart: Option<RestartKind>, now: Tick) {
        let (by, kind, part) = (play.touch.by, play.touch.kind, play.touch.part);
        let held = self.held.filter(|&(keeper, _)| keeper == by);
        let is_given_to_keeper =
            restart == Some(RestartKind::ThrowIn) || (play.to_keeper && part == Part::Foot);
        let is_a_kick = matches!((kind, part), (TouchKind::Strike(_), Part::Foot | Part::Body));
        self.barred = match self.barred.filter(|&(keeper, _)| keeper == by) {
            _ if !by.is_keeper() => {
                is_given_to_keeper.then_some((PlayerId::new(by.side(), 0), Offence::BackPass))
            }
            _ if held.is_some() && kind != TouchKind::Catch => Some((by, Offence::HandledAgain)),
            // Trying to kick it clear excuses a back-pass. Nothing excuses a ball that he released.
            Some((_, Offence::BackPass)) if is_a_kick => None,
            barred => barred,
        };
        // Bouncing the ball does not stop the count.
        self.held = (kind == TouchKind::Catch).then(|| held.unwrap_or((by, now)));
    }
}

impl Referee {
    /// Whether any of the ball is over a keeper's own penalty area.
    pub(super) fn may_handle_at(&self, player: PlayerId, spot: Vec2) -> bool {
        let spot = player.side().opponents().turn(spot);
        let nearest = Vec2::new(spot.x + BALL_RADIUS, spot.y.abs() - BALL_RADIUS.min(spot.y.abs()));
        player.is_keeper() && self.field().in_penalty_area(nearest)
    }

    /// The keeper who may not use his hands now.
    pub(crate) fn barred_from_hands(&self) -> Option<PlayerId> {
        self.phase.hands.barred.map(|(keeper, _)| keeper)
    }

    pub(super) fn handball(&self, play: &Play, sight: &Sight) -> Option<Foul> {
        let (by, at) = (play.touch.by, sight.spot());
        let kind = match play.arm {
            None | Some(Arm::Natural) => return None,
            Some(_) if self.may_handle_at(by, at) => return None,
            Some(Arm::Deliberate) if play.to_score => FoulKind::HandledToScore,
            Some(Arm::Deliberate) if by.is_keeper() => FoulKind::KeeperHandball,
            Some(Arm::Deliberate) => FoulKind::DeliberateHandball,
            Some(Arm::Spread) => FoulKind::SpreadArm,
        };
        Some(Foul { by, on: None, kind, severity: Severity::Careless, stops: play.stops })
    }

    /// Returns whether play is stopped.
    pub(super) fn penalise_handball(&mut self, play: &Play, sight: &Sight) -> bool {
        let Some(foul) = self.handball(play, sight) else { return false };
        // After time there is no play left to take an advantage in.
        self.see_foul(foul, sight.spot(), play.advantage && !self.watch.on_last_kick);
        self.advantage.is_none()
    }

    /// A keeper who handles in his area when he may not is never shown a card for it.
    pub(super) fn penalise_keepers_hands(&mut self, play: &Play, sight: &Sight) -> bool {
        let (by, at) = (play.touch.by, sight.spot());
        let handles = play.arm == Some(Arm::Deliberate) && self.may_handle_at(by, at);
        let barred = self.phase.hands.barred.filter(|&(keeper, _)| handles && keeper == by);
        let Some((_, offence)) = barred else { return false };
        self.give_indirect_kick(offence, by, at);
        true
    }

    /// The ball is flicked up, by the keeper or by the player himself, to be headed to the keeper.
    pub(super) fn penalise_trick(&mut self, play: &Play, sight: &Sight) -> bool {
        let [.., earlier, _] = self.contacts[..] else { return false };
        let Happening::Touch { touch: flick, .. } = earlier.what else { return false };
        let by = play.touch.by;
        let is_a_trick = play.to_keeper
            && matches!(play.touch.part, Part::Head | Part::Body)
            && matches!((flick.kind, flick.part), (TouchKind::Strike(_), Part::Foot))
            && [by, PlayerId::new(by.side(), 0)].contains(&flick.by)
            && self.now.since(earlier.tick) <= TRICK_S
            && earlier.at.truncate().distance(sight.spot()) <= TRICK_M;
        if is_a_trick {
            self.book.owe(flick.by, Card::Yellow);
            self.give_indirect_kick(Offence::Trick, flick.by, sight.spot());
        }
        is_a_trick
    }

    pub(super) fn is_counting_the_keeper(&self) -> bool {
        let held = self.phase.hands.held;
        held.is_some_and(|(_, since)| self.now.since(since) > KEEPER_HOLDING_S - COUNT_S)
    }

    pub(super) fn count_keepers_seconds(&mut self, sight: &Sight) {
        let Some((keeper, since)) = self.phase.hands.held else { return };
        let at = sight.spot();
        if !self.may_handle_at(keeper, at) {
            let (kind, severity, stops) =
                (FoulKind::KeeperHandball, Severity::Careless, Threat::Nothing);
            self.see_foul(Foul { by: keeper, on: None, kind, severity, stops }, at, false);
        } else if self.now.since(since) > KEEPER_HOLDING_S {
            self.note_offence(Offence::HeldTooLong, keeper, at, None);
            self.award(self.corner(keeper.side().opponents(), at));
        }
    }
}
