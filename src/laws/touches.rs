//! A touch of the ball: second touches, handling, and what a keeper may do with his hands.

use super::{
    Referee, Sight,
    facts::{Arm, Play},
    offside::Flagged,
    stoppage::COUNT_S,
    taking::Taken,
};
use crate::pitch::{
    Foul, FoulKind, Happening, Offence, Part, PlayerId, Purpose, RestartKind, Severity, Side,
    Threat, Tick, Touch, TouchKind, Vec2, geometry::BALL_RADIUS,
};

const KEEPER_HOLDING_S: f32 = 8.0;

/// What the referee remembers of play since the last stoppage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phase {
    pub possession: Side,
    pub last: Option<Touch>,
    /// The restart that began it, while it still matters.
    pub taken: Option<Taken>,
    /// For each team.
    pub flagged: [Option<Flagged>; 2],
    /// Who the ball last touched on the arm by accident, where and when, until another plays it.
    pub off_arm: Option<(PlayerId, Vec2, Tick)>,
    pub hit_referee: Option<Vec2>,
    /// The keeper who may not use his hands, and the offence that it would be.
    no_hands: Option<(PlayerId, Offence)>,
    /// The keeper who is holding the ball, and since when.
    held: Option<(PlayerId, Tick)>,
}

impl Phase {
    pub(super) fn for_side(possession: Side) -> Self {
        Self {
            possession,
            last: None,
            taken: None,
            flagged: [None; 2],
            off_arm: None,
            hit_referee: None,
            no_hands: None,
            held: None,
        }
    }
}

impl Referee {
    /// Whether any of the ball is over a keeper's own penalty area.
    fn may_handle_at(&self, player: PlayerId, spot: Vec2) -> bool {
        let spot = player.side().opponents().turn(spot);
        let nearest = Vec2::new(spot.x + BALL_RADIUS, spot.y.abs() - BALL_RADIUS.min(spot.y.abs()));
        player.is_keeper() && self.field().in_penalty_area(nearest)
    }

    pub(super) fn penalise_extra_touch(&mut self, by: PlayerId, sight: &Sight) {
        self.note_offence(Offence::TooManyTouches, by, sight.spot(), None);
        self.award(self.indirect_kick(by.side().opponents(), sight.spot()));
    }

    /// The player who may not touch the ball until another has.
    pub(crate) fn barred(&self) -> Option<PlayerId> {
        self.phase.taken.filter(Taken::bars_taker).and_then(|taken| taken.taker)
    }

    /// The keeper who may not use his hands now.
    pub(crate) fn barred_from_hands(&self) -> Option<PlayerId> {
        self.phase.no_hands.map(|(keeper, _)| keeper)
    }

    pub(super) fn see_play(&mut self, play: &Play, sight: &Sight) {
        let (touch, by) = (play.touch, play.touch.by);
        let takes = self.stoppage.filter(|stoppage| stoppage.restart.side == by.side());
        let restart = takes.map(|stoppage| stoppage.restart.kind);
        self.note(Happening::Touch { touch, restart }, sight.ball.position);
        let stopped = match self.stoppage {
            Some(stoppage) => self.see_restart_taken(stoppage, by, sight),
            None => {
                self.follow_up_restart(play, sight)
                    || self.catch_dismissed_player(by, sight)
                    || self.penalise_offside(by, true, sight)
                    || self.penalise_handling(play, sight)
                    || self.undo_referees_touch(play)
            }
        };
        if !stopped {
            self.remember(play, restart, sight);
        }
    }

    fn remember(&mut self, play: &Play, restart: Option<RestartKind>, sight: &Sight) {
        let (Touch { by, kind, part, .. }, phase) = (play.touch, &mut self.phase);
        let (side, released) = (by.side(), phase.held.is_some_and(|(keeper, _)| keeper == by));
        let own_keeper = PlayerId::new(side, 0);
        let to_keeper = restart == Some(RestartKind::ThrowIn)
            || (part == Part::Foot && kind == TouchKind::Strike(Purpose::Pass));
        phase.no_hands = match kind {
            _ if by != own_keeper => to_keeper.then_some((own_keeper, Offence::BackPass)),
            // A keeper who has tried to kick it clear may use his hands again.
            TouchKind::Strike(_) if part == Part::Foot => None,
            TouchKind::Control | TouchKind::Carry | TouchKind::Strike(_) if released => {
                Some((by, Offence::HandledAgain))
            }
            _ => phase.no_hands.filter(|&(keeper, _)| keeper == by),
        };
        phase.held = match kind {
            // Bouncing the ball does not stop the count.
            TouchKind::Catch if released => phase.held,
            TouchKind::Catch => Some((by, sight.now)),
            _ => None,
        };
        phase.off_arm = match play.arm {
            Some(Arm::Natural) => Some((by, sight.spot(), sight.now)),
            _ => phase.off_arm.filter(|&(player, ..)| player == by),
        };
        if play.controlled {
            phase.flagged[side.opponents() as usize] = None;
        }
        let exempt =
            !self.terms.offside || restart.is_some_and(RestartKind::is_exempt_from_offside);
        let tolerance = self.config.limits.offside_tolerance_m;
        phase.flagged[side as usize] = (!exempt).then(|| Flagged::at_touch(by, sight, tolerance));
        if kind.gives_possession() {
            (phase.possession, phase.hit_referee) = (side, None);
        }
        phase.last = Some(play.touch);
        self.see_advantage_go(play);
    }

    fn penalise_handling(&mut self, play: &Play, sight: &Sight) -> bool {
        let (by, at) = (play.touch.by, sight.spot());
        let kind = match play.arm {
            None | Some(Arm::Natural) => return false,
            Some(arm) if self.may_handle_at(by, at) => {
                let barred = self
                    .phase
                    .no_hands
                    .filter(|&(keeper, _)| keeper == by && arm == Arm::Deliberate);
                if let Some((_, offence)) = barred {
                    self.note_offence(offence, by, at, None);
                    self.award(self.indirect_kick(by.side().opponents(), at));
                }
                return barred.is_some();
            }
            Some(Arm::Deliberate) if by.is_keeper() => FoulKind::KeeperHandball,
            Some(Arm::Deliberate) => FoulKind::DeliberateHandball,
            Some(Arm::Spread) => FoulKind::SpreadArm,
        };
        let foul = Foul { by, on: None, kind, severity: Severity::Careless, stops: play.stops };
        // A shot that is still going in is given the chance to.
        self.see_foul(foul, at, self.is_goal_bound(&sight.ball, by.side().opponents()));
        self.advantage.is_none()
    }

    /// A ball off the referee is dropped if it changes hands or starts a promising attack.
    fn undo_referees_touch(&mut self, play: &Play) -> bool {
        let matters = play.touch.by.side() != self.phase.possession || play.stops > Threat::Nothing;
        let spot = self.phase.hit_referee.filter(|_| matters && play.touch.kind.gives_possession());
        spot.map(|spot| self.drop_ball(Happening::OffTheReferee, self.phase.possession, spot))
            .is_some()
    }

    pub(super) fn is_counting_the_keeper(&self) -> bool {
        self.phase.held.is_some_and(|(_, since)| self.now.since(since) > KEEPER_HOLDING_S - COUNT_S)
    }

    pub(super) fn count_keepers_seconds(&mut self, sight: &Sight) {
        let Some((keeper, since)) = self.phase.held else { return };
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
