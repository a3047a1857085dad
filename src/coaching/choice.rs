//! What a trainee can do with the ball, and the presses that do it.

use super::{Repetition, team_mates};
use crate::{
    pilot::{Aim, Intent, Order, Pilot},
    pitch::{
        Flight, PlayerId, Purpose, Snapshot, Strike, TargetKind, Vec2, geometry::nearest_along,
    },
};

const LONGEST_PASS_M: f32 = 45.0;
const SHOOTING_M: f32 = 32.0;
/// A team-mate who runs forward this fast can be played in.
const RUNNING_MPS: f32 = 2.5;
/// A pass that is aimed this far from where its man is heading is played ahead of him.
const AHEAD_M: f32 = 2.5;
const PASS_MPS: f32 = 15.0;
/// With this touch limit or a lower one there is no running with the ball.
const FEW_TOUCHES: u8 = 3;
/// A dribble to one side is this far off the straight one, in radians.
pub(super) const ASIDE: f32 = 0.8;
/// With a choice of this many passes he is offered only the straight dribble.
const MANY_PASSES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    ToFeet,
    Ahead,
    InTheAir,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Pass(PlayerId, Delivery),
    /// At this point of a goal, a mini goal or a gate.
    Shoot(Vec2),
    /// In this direction, with nobody there.
    Kick {
        way: Vec2,
        is_lofted: bool,
    },
    /// Run with it in this direction.
    Dribble(Vec2),
    /// Stop a ball that is on its way, and then decide.
    Control,
    /// Stand on it for so many seconds.
    Wait(f32),
    /// Stand on it for good.
    Nothing,
}

impl Choice {
    pub(super) fn receiver(self) -> Option<PlayerId> {
        if let Self::Pass(mate, _) = self { Some(mate) } else { None }
    }

    pub(super) fn is_a_strike(self) -> bool {
        matches!(self, Self::Pass(..) | Self::Shoot(_) | Self::Kick { .. })
    }

    pub(super) fn is_standing(self) -> bool {
        matches!(self, Self::Wait(_) | Self::Nothing)
    }

    /// Whether a coach would call the two the same.
    pub(super) fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Shoot(_), Self::Shoot(_)) => true,
            (Self::Dribble(a), Self::Dribble(b)) => a.angle_to(b).abs() <= ASIDE / 2.0,
            _ => self == other,
        }
    }

    /// Presses for it, and gives what is to be held down until it is done.
    pub(super) fn press(self, pilot: &mut Pilot, frame: &Snapshot) -> Intent {
        let place = |player: PlayerId| frame.players[player.index()].position;
        let (order, aim, power) = match self {
            Self::Pass(mate, delivery) => {
                let order = match delivery {
                    Delivery::ToFeet => Order::Pass,
                    Delivery::Ahead => Order::Through,
                    Delivery::InTheAir => Order::Loft,
                };
                (order, Aim::At(place(mate)), 0.2)
            }
            Self::Shoot(at) => (Order::Shoot, Aim::At(at), 0.4),
            Self::Kick { way, is_lofted } => {
                (if is_lofted { Order::Loft } else { Order::Pass }, Aim::Along(way), 0.0)
            }
            Self::Dribble(run) => {
                return Intent { run, aim: Aim::Along(run), sprint: true, ..Intent::default() };
            }
            Self::Control | Self::Wait(_) | Self::Nothing => {
                let aim = Aim::Along(frame.players[pilot.player.index()].gaze);
                return Intent { aim, ..Intent::default() };
            }
        };
        pilot.order(order, aim, power, frame.tick);
        Intent { aim, ..Intent::default() }
    }
}

impl Repetition {
    /// The middle of what his team attacks from `place`, if it attacks anything.
    pub(super) fn target_from(&self, place: Vec2) -> Option<Vec2> {
        let side = self.trainee.side();
        let target = self.setup.layout.target(side, place);
        (target.kind != TargetKind::Nothing).then(|| side.turn(target.at))
    }

    /// Where he would run with it: at the target, or else away from the nearest opponent.
    pub(super) fn straight_on(&self, frame: &Snapshot) -> Vec2 {
        let here = frame.players[self.trainee.index()].position;
        let opponents = frame.playing().filter(|(it, _)| it.side() != self.trainee.side());
        let aways = opponents.map(|(_, opponent)| here - opponent.position);
        let away = aways.min_by(|a, b| a.length().total_cmp(&b.length()));
        let way = self.target_from(here).map(|target| target - here).or(away);
        way.unwrap_or_default().normalize_or(Vec2::X)
    }

    /// The choice that a strike was an attempt at. `frame` is when he struck it.
    pub(super) fn choice_of(&self, frame: &Snapshot, strike: Strike) -> Choice {
        let (aim, from) = (strike.aim.truncate(), frame.ball.position.truncate());
        let is_lofted = matches!(strike.flight, Flight::Lofted { .. } | Flight::Curled { .. });
        let way = (aim - from).normalize_or(Vec2::X);
        let Some(mate) = strike.meant_for else {
            // A mini goal or a gate may be passed into.
            let target = self.setup.layout.target(self.trainee.side(), aim);
            let to_target = self.trainee.side().turn(target.at) - from;
            let goes_in = matches!(target.kind, TargetKind::MiniGoal | TargetKind::Gate)
                && way.dot(to_target) > 0.0
                && way.perp_dot(to_target).abs() < target.half_width;
            return match strike.purpose {
                Purpose::Shot => Choice::Shoot(aim),
                _ if goes_in && !is_lofted => Choice::Shoot(from + way * to_target.length()),
                _ => Choice::Kick { way, is_lofted },
            };
        };
        let him = &frame.players[mate.index()];
        let later = him.position + him.velocity * him.position.distance(from) / PASS_MPS;
        let along = nearest_along(him.position, later, aim);
        let delivery = match him.position.lerp(later, along).distance(aim) {
            _ if is_lofted => Delivery::InTheAir,
            AHEAD_M.. => Delivery::Ahead,
            _ => Delivery::ToFeet,
        };
        Choice::Pass(mate, delivery)
    }

    /// Along the ground, to each team-mate in range and ahead of each runner.
    pub(super) fn ground_passes(&self, frame: &Snapshot) -> Vec<Choice> {
        let (me, mut passes) = (self.trainee, Vec::new());
        let here = frame.players[me.index()].position;
        for mate in team_mates(frame, me) {
            let him = &frame.players[mate.index()];
            if him.position.distance(here) <= LONGEST_PASS_M {
                let runs = me.side().turn(him.velocity).x > RUNNING_MPS
                    && self.target_from(here).is_some();
                passes.push(Choice::Pass(mate, Delivery::ToFeet));
                passes.extend(runs.then_some(Choice::Pass(mate, Delivery::Ahead)));
            }
        }
        passes
    }

    /// A shot, dribbles and a first touch, as far as the place and the rules allow.
    pub(super) fn other_choices(&self, frame: &Snapshot) -> Vec<Choice> {
        let (me, rules) = (self.trainee, self.practice.drill.rules);
        let here = frame.players[me.index()].position;
        let in_range = self.target_from(here).filter(|target| target.distance(here) < SHOOTING_M);
        let mut choices = Vec::from_iter(in_range.map(|middle| {
            let keeper = &frame.players[PlayerId::new(me.side().opponents(), 0).index()];
            let half_width = self.setup.layout.target(me.side(), here).half_width;
            let wide = if keeper.playing { 0.5 * half_width } else { 0.0 };
            Choice::Shoot(middle - Vec2::Y * wide.copysign(keeper.position.y - middle.y))
        }));
        if frame.restart.is_some() {
            return choices;
        }
        if frame.holder != Some(me) {
            choices.extend((rules.touches != Some(1)).then_some(Choice::Control));
        } else if rules.touches.is_none_or(|most| most > FEW_TOUCHES) {
            let ways = if team_mates(frame, me).count() < MANY_PASSES { 3 } else { 1 };
            let turns = [0.0, ASIDE, -ASIDE].map(Vec2::from_angle).into_iter().take(ways);
            choices.extend(turns.map(|turn| Choice::Dribble(turn.rotate(self.straight_on(frame)))));
        }
        choices
    }
}
