//! Names an action: it is the skill that would have asked his body for most nearly the same.

use super::watch::{Action, Deed};
use crate::{
    agent::{
        Glance,
        cases::{Skill, Skill::*, Step},
    },
    pitch::{Act, Flight, PlayerId, Purpose, Strike, Vec2},
};

/// Slower than this he is only waiting on the ball, and faster than `DRIBBLING_MPS` he is running with it.
const CARRYING_MPS: f32 = 2.5;
const DRIBBLING_MPS: f32 = 5.0;
/// A way of moving is that skill's only if it is within this angle of it.
const WIDEST_MISS_RAD: f32 = 0.7;
/// A radian of launch angle counts for as much as this many metres of aim.
const METRES_A_RADIAN: f32 = 12.0;
/// A pass into space is for the team-mate who is within this of where it is aimed.
const INTO_SPACE_M: f32 = 15.0;

fn nearest(skills: &[Skill], mut miss: impl FnMut(Skill) -> Option<f32>) -> Option<(Skill, f32)> {
    let misses = skills.iter().filter_map(|&skill| Some((skill, miss(skill)?)));
    misses.min_by(|a, b| a.1.total_cmp(&b.1))
}

fn launch(flight: Flight) -> f32 {
    match flight {
        Flight::Lofted { angle } | Flight::Curled { angle, .. } => angle,
        Flight::Ground { .. } | Flight::Driven { .. } => 0.0,
    }
}

impl Action {
    /// The team-mate whom a pass was for.
    pub(super) fn receiver(&self, strike: &Strike) -> Option<PlayerId> {
        let gap = |mate: &PlayerId| {
            self.frame.players[mate.index()].position.distance(strike.aim.truncate())
        };
        let is_there = |&mate: &PlayerId| mate != self.player && self.frame.is_playing(mate);
        let mates = self.player.side().players().filter(is_there);
        let named = mates.clone().find(|&mate| Some(mate) == strike.meant_for);
        named.or(mates
            .filter(|mate| gap(mate) < INTO_SPACE_M)
            .min_by(|a, b| gap(a).total_cmp(&gap(b))))
    }

    /// The step, and the receiver if it is a pass. `None` if no skill does anything like it.
    pub(super) fn recognise(&self, glance: &Glance) -> Option<(Step, Option<PlayerId>)> {
        let (skill, receiver) = match self.deed {
            Deed::Strike(Strike { purpose: Purpose::Shot, .. }) => (Shoot, None),
            Deed::Strike(Strike { purpose: Purpose::Clearance, .. }) => (Clear, None),
            Deed::Strike(strike) => match self.receiver(&strike) {
                Some(mate) => (pass(glance, &strike, mate), Some(mate)),
                None => (matches!(strike.flight, Flight::Lofted { .. }).then_some(Clear)?, None),
            },
            Deed::Carry(velocity) => (carry(glance, velocity)?, None),
            Deed::Tackle => (Tackle, None),
            Deed::Run(velocity) => (self.run(glance, velocity)?, None),
        };
        Some((Step { call: self.call, ..Step::of(skill) }, receiver))
    }

    fn run(&self, glance: &Glance, velocity: Vec2) -> Option<Skill> {
        let is_attacking = self.story.possession.0 == self.player.side();
        let skills: &[_] = match is_attacking {
            true if velocity.length() < CARRYING_MPS => return Some(Offer),
            true => &[RunInBehind, RunOn, Overlap, NearPost, FarPost, PenaltySpot, Offer, Receive],
            false => &[Press, Cover, Recover, DropOff, StepUp],
        };
        let miss = |skill| {
            let his = glance.would(skill, None).run.try_normalize()?;
            let is_in_reach = !matches!(skill, NearPost | FarPost | PenaltySpot)
                || self.player.side().turn(self.frame.ball.position.truncate()).x
                    > 0.5 * glance.half_length();
            is_in_reach.then(|| his.angle_to(velocity).abs())
        };
        match nearest(skills, miss).filter(|&(_, miss)| miss < WIDEST_MISS_RAD)?.0 {
            // Coming short is an offer, and everybody goes for a free ball without being taught.
            Receive => self.frame.holder.map(|_| Offer),
            skill => Some(skill),
        }
    }
}

fn pass(glance: &Glance, his: &Strike, receiver: PlayerId) -> Skill {
    let skills: &[_] = match his.flight {
        Flight::Ground { .. } => &[Pass, PassThrough],
        Flight::Lofted { .. } | Flight::Curled { .. } => &[Loft, LoftThrough, Drive, Cross],
        Flight::Driven { .. } => &[Drive],
    };
    let miss = |skill| {
        let Act::Strike(its) = glance.would(skill, Some(receiver)).act else { return None };
        let steeper = (launch(its.flight) - launch(his.flight)).abs();
        Some(its.aim.distance(his.aim) + METRES_A_RADIAN * steeper)
    };
    nearest(skills, miss).map_or(skills[0], |(skill, _)| skill)
}

fn carry(glance: &Glance, velocity: Vec2) -> Option<Skill> {
    let skills: &[_] = match velocity.length() {
        ..CARRYING_MPS => return None,
        ..DRIBBLING_MPS => &[CarryForward, TurnAway],
        _ => &[RunAtGoal, RunDownTheLine, TakeOn],
    };
    let miss =
        |skill| Some(glance.would(skill, None).face.try_normalize()?.angle_to(velocity).abs());
    nearest(skills, miss).filter(|&(_, miss)| miss < WIDEST_MISS_RAD).map(|(skill, _)| skill)
}
