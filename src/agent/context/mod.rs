//! Turns beliefs into the qualitative predicates that cases are written in.
//!
//! No predicate tells left from right, so one case serves both wings.

mod callers;
mod measures;
mod options;
mod view;
pub(crate) mod vocabulary;

pub(crate) use callers::Obstacle;
pub(crate) use view::View;
pub(crate) use vocabulary::Predicate;

use self::vocabulary::{BALL, ME};
use super::{Beliefs, Briefing};
use crate::{
    cbr::{Context, Label, Mask, PredicateId, Slot},
    pitch::{Call, PlayerId, Purpose, RestartKind, TouchKind},
};

/// The least that a second counts for, so that no keeper holds the ball until he is penalised.
const LEAST_HASTE: f32 = 0.45;
/// A pass leaves the boot about this long after he has chosen it, and a runner goes on meanwhile.
const KICK_S: f32 = 0.2;

/// A player's answers to the questions that a search asks.
pub(crate) struct Reader<'a> {
    pub view: &'a mut View,
    pub beliefs: &'a Beliefs,
    pub briefing: &'a Briefing,
}

impl Context for Reader<'_> {
    fn individuals(&self) -> Mask {
        (self.view.ours | self.view.theirs) & !ME.mask()
    }

    fn label(&mut self, predicate: PredicateId, first: Slot, second: Slot) -> Option<Label> {
        let predicate = Predicate::from(predicate);
        match predicate.arity() {
            0 => self.about_play(predicate),
            1 => self.about_one(predicate, first),
            _ => self.about_two(predicate, first, second),
        }
    }
}

fn truth(holds: bool) -> Label {
    Label(holds.into())
}

/// Labels are numbered as `vocabulary` lists them.
impl Reader<'_> {
    fn band(&self, predicate: Predicate, value: f32) -> Label {
        self.briefing.mind.predicates.band(predicate, value)
    }

    fn about_play(&mut self, predicate: Predicate) -> Option<Label> {
        let (beliefs, ranges) = (self.beliefs, &self.briefing.mind.context);
        let (ball, now) = (&beliefs.ball, beliefs.now);
        let value = match predicate {
            Predicate::Restart => {
                let direct = |kind| {
                    if kind == RestartKind::IndirectFreeKick { RestartKind::FreeKick } else { kind }
                };
                return Some(Label(beliefs.restart.map_or(0, |r| direct(r.kind) as u8 + 1)));
            }
            Predicate::Indirect => {
                return Some(truth(beliefs.restart?.kind == RestartKind::IndirectFreeKick));
            }
            Predicate::RestartStage => {
                let waited = beliefs.restart?.ready.map(|ready| now.since(ready));
                return Some(Label(waited.map_or(0, |waited| {
                    1 + u8::from(waited > ranges.overdue_s * self.briefing.tactics.patience())
                })));
            }
            Predicate::Phase => {
                let fresh =
                    beliefs.restart.is_none() && now.since(ball.possession.1) < ranges.transition_s;
                return Some(Label(if beliefs.is_attacking() {
                    fresh.into()
                } else {
                    3 - u8::from(fresh)
                }));
            }
            Predicate::Strategy => return Some(Label(beliefs.orders.strategy as u8)),
            Predicate::Instinct => return Some(Label(beliefs.orders.instinct as u8)),
            Predicate::Priority => {
                let play = (beliefs.ball_spot() / beliefs.field.stretch(), beliefs.lead);
                return Some(Label(beliefs.outlook.priority(
                    beliefs.is_attacking(),
                    play,
                    &self.briefing.feelings,
                ) as u8));
            }
            Predicate::Scoreline => return Some(Label((beliefs.lead.signum() + 1) as u8)),
            Predicate::BallState => return Some(self.ball_state()),
            Predicate::ThreatensGoal => return Some(truth(self.threatens_goal())),
            Predicate::RunsOut => {
                let last = ball.last_touch.filter(|_| self.runs_out());
                let ours = |side| u8::from(side == beliefs.me.side());
                return Some(Label(last.map_or(0, |touch| 1 + ours(touch.by.side()))));
            }
            Predicate::CalledOn => {
                let is_coming = ball.last_touch.is_some_and(|it| it.meant_for == Some(beliefs.me));
                let asks = |it: &PlayerId| {
                    matches!(beliefs.people[it.index()].call, Some(Call::ForBall | Call::OneTwo))
                };
                let callers =
                    beliefs.me.side().players().filter(|&it| it != beliefs.me).filter(asks);
                return Some(Label(if beliefs.has_ball() || is_coming {
                    callers.take(2).count() as u8
                } else {
                    0
                }));
            }
            Predicate::LastAction => return Some(self.last_action()),
            Predicate::Routine => return Some(Label(beliefs.delivery(self.briefing) as u8)),
            Predicate::TeamSet => return Some(truth(beliefs.is_team_set(self.briefing))),
            Predicate::Tempo => beliefs.spell().x,
            Predicate::Daring => beliefs.spell().y,
            Predicate::MeetsBall => {
                self.meeting_point().truncate().distance(beliefs.own_goal()) / beliefs.field.scale
            }
            Predicate::BallHeight => self.meeting_point().z,
            Predicate::RaceToBall => self.head_start(),
            Predicate::SpaceBehind => beliefs.field.half_length - beliefs.offside_line,
            _ => self.measure(predicate, Slot::UNUSED, Slot::UNUSED)?,
        };
        Some(self.band(predicate, value))
    }

    fn ball_state(&self) -> Label {
        let ball = &self.beliefs.ball;
        let in_flight = self.beliefs.now.since(ball.changed_at) < self.briefing.mind.context.pass_s;
        Label(match ball.last_touch.map(|touch| touch.kind) {
            _ if self.beliefs.restart.is_some() => 5,
            _ if ball.holder.is_some() => ball.in_hands.into(),
            Some(TouchKind::Strike(Purpose::Pass)) if in_flight => 2,
            Some(TouchKind::Strike(Purpose::Shot)) if in_flight => 3,
            _ => 4,
        })
    }

    fn last_action(&self) -> Label {
        let recent =
            |&(_, at): &_| self.beliefs.now.since(at) < self.briefing.mind.context.recent_s;
        Label(match self.beliefs.last_action.filter(recent).map(|(kind, _)| kind) {
            None | Some(TouchKind::Miscontrol | TouchKind::Deflection | TouchKind::Parry) => 0,
            Some(TouchKind::Control | TouchKind::Catch) => 1,
            Some(TouchKind::Carry) => 2,
            Some(TouchKind::Strike(Purpose::Pass)) => 3,
            Some(TouchKind::Strike(Purpose::Shot)) => 4,
            Some(TouchKind::Strike(Purpose::Clearance)) => 5,
            Some(TouchKind::Tackle) => 6,
        })
    }

    fn about_one(&mut self, predicate: Predicate, slot: Slot) -> Option<Label> {
        let (beliefs, ranges) = (self.beliefs, &self.briefing.mind.context);
        let (view, ball) = (&*self.view, &beliefs.ball);
        let (place, player) = (view.position(slot), view.player(slot));
        let is_ours = view.ours & slot.mask() != 0;
        let calls = |call| Some(truth(beliefs.people[player?.index()].call == Some(call)));
        let value = match predicate {
            Predicate::Partner => return player.map(|_| truth(is_ours)),
            Predicate::Role => return Some(Label(self.briefing.position(player?).role as u8)),
            Predicate::IsInAttack => {
                return player.map(|_| truth(is_ours == beliefs.is_attacking()));
            }
            Predicate::IsBooked => return Some(truth(beliefs.cautioned[player?.index()])),
            Predicate::HasBall => return Some(truth(ball.holder == Some(player?))),
            Predicate::CameFrom => return Some(truth(ball.came_from == Some(player?))),
            Predicate::PassFor => {
                // The shout of a name means nothing to the other team.
                let heard = ball.last_touch.filter(|touch| touch.by.side() == beliefs.me.side());
                return Some(truth(heard.and_then(|touch| touch.meant_for) == Some(player?)));
            }
            Predicate::FirstToBall => return player.map(|_| Label(self.rank_to_ball(slot))),
            Predicate::CallForBall => return calls(Call::ForBall),
            Predicate::CallForSupport => return calls(Call::ForSupport),
            Predicate::Calls => {
                let call = beliefs.people[player?.index()].call;
                return Some(Label(
                    call.map_or(0, |call| (call as u8).saturating_sub(Call::ForSupport as u8)),
                ));
            }
            Predicate::Sequel => return Some(Label(beliefs.sequel(player?, self.briefing) as u8)),
            Predicate::Part => return Some(Label(beliefs.part_label(player?, self.briefing))),
            Predicate::IsTarget => return Some(truth(beliefs.orders.target == Some(player?))),
            Predicate::Zone if beliefs.field.in_penalty_area(-place) => return Some(Label(0)),
            Predicate::Zone if beliefs.field.in_penalty_area(place) => return Some(Label(5)),
            Predicate::Zone => {
                return Some(Label(
                    1 + self.band(predicate, place.x / beliefs.field.stretch().x).0,
                ));
            }
            Predicate::Flank => return Some(truth(place.y * view.position(BALL).y < 0.0)),
            Predicate::IsMarked => {
                return Some(truth(view.gap(slot, view.teams(slot).1) < ranges.marked_m));
            }
            Predicate::Offside => {
                let exempt = !beliefs.offside_applies
                    || beliefs.restart.is_some_and(|r| r.kind.is_exempt_from_offside());
                let gaining = view.runner(slot, beliefs).velocity.x - beliefs.line_mps;
                let by_the_kick = place.x + KICK_S * gaining.max(0.0);
                return is_ours.then(|| truth(!exempt && by_the_kick > beliefs.offside_line));
            }
            Predicate::Ratio => {
                return Some(Label((self.numbers_around(place).signum() + 1) as u8));
            }
            _ => self.measure(predicate, slot, Slot::UNUSED)?,
        };
        Some(self.band(predicate, value))
    }

    /// The number that a predicate's bands divide.
    #[inline]
    pub(super) fn measure(&self, predicate: Predicate, slot: Slot, other: Slot) -> Option<f32> {
        let (beliefs, view) = (self.beliefs, &*self.view);
        let place = view.position(slot);
        Some(match predicate {
            Predicate::TimeOnBall => {
                // His sense of it varies, so that no edge of a band acts as a timer.
                let whim = (-beliefs.spell().x * self.briefing.movement.touches.tempo).exp();
                let haste = LEAST_HASTE + (1.0 - LEAST_HASTE) * whim;
                beliefs.ball.holder.map(|_| beliefs.now.since(beliefs.ball.changed_at) * haste)?
            }
            Predicate::Channel => place.y.abs() / beliefs.field.stretch().y,
            Predicate::Orientation if slot == ME => beliefs.own.facing.x,
            Predicate::Orientation => {
                let forward = if view.ours & slot.mask() == 0 { -1.0 } else { 1.0 };
                beliefs.people[view.player(slot)?.index()].facing.x * forward
            }
            Predicate::Pace if slot == ME => beliefs.own.velocity.length(),
            Predicate::Pace => beliefs.people[view.player(slot)?.index()].velocity.length(),
            Predicate::Pressure => view.gap(slot, view.teams(slot).1),
            Predicate::SpaceAhead => self.space_ahead(slot),
            Predicate::Lane => self.lane_margin(place),
            Predicate::LaneAhead => self.lane_margin(self.run_of(slot)),
            Predicate::RaceAhead => self.lead_in_the_run(slot),
            Predicate::GapToLine => beliefs.offside_line - place.x,
            Predicate::ShootingChance => self.sight_of_goal(slot),
            Predicate::Trusted => {
                let mate = view.player(slot).filter(|it| it.side() == beliefs.me.side())?;
                beliefs.outlook.morale.trust[mate.place()]
            }
            Predicate::Leeway => self.leeway(slot),
            Predicate::Shadow => self.out_of_shadow(slot),
            Predicate::Queue => self.skipped(slot),
            Predicate::Line => self.further_upfield(slot),
            Predicate::Heading => self.heading(slot),
            Predicate::Distance => place.distance(view.position(other)),
            _ => return None,
        })
    }

    fn about_two(&self, predicate: Predicate, first: Slot, second: Slot) -> Option<Label> {
        let view = &*self.view;
        let offset = view.position(first) - view.position(second);
        match predicate {
            Predicate::Distance => Some(self.band(predicate, offset.length())),
            Predicate::RelativePosition => Some(self.band(predicate, offset.x)),
            Predicate::MarkedBy => {
                let (opponents, gap) = (view.teams(first).1, offset.length());
                let near =
                    opponents & second.mask() != 0 && gap < self.briefing.mind.context.marked_m;
                Some(truth(near && gap <= view.gap(first, opponents & !second.mask())))
            }
            Predicate::ClosestTo => {
                let rivals = self.outfield(view.teams(first).0) & !first.mask() & !second.mask();
                view.player(first).map(|_| truth(offset.length() <= view.gap(second, rivals)))
            }
            _ => None,
        }
    }
}
