//! The routine that a team plays at one restart, and who has which part in it.
//!
//! Each player works it out alone, from what they all know, so they agree without a word.

use super::{Choices, Delivery, Landmark, Named, Routine, Sequel, Spot};
use crate::{
    agent::{
        Beliefs, Briefing,
        context::{Reader, View},
        whims::Whim,
    },
    pitch::{
        PlayerId, TEAM_SIZE, Vec2,
        geometry::{HALF_WIDTH, nearest_along},
    },
};

/// A named taker is waited for if he is this near when the referee is ready.
const IN_TIME_M: f32 = 6.0;

/// What one player does in a routine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::agent) enum Job {
    #[default]
    None,
    Taker,
    Wall,
    /// The part at this place in the routine's list.
    Part(u8),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::agent) struct Casting {
    /// Its place in the briefing's list.
    pub routine: usize,
    /// The spot of the restart, which is remembered while the ball is on its way.
    ball: Vec2,
    jobs: [Job; TEAM_SIZE],
}

impl Casting {
    /// `None` if no routine applies.
    pub(in crate::agent) fn new(beliefs: &Beliefs, briefing: &Briefing) -> Option<Self> {
        let (routine, ball) = (choose(beliefs, briefing)?, beliefs.ball_spot());
        let (mut casting, written) =
            (Self { routine, ball, jobs: Default::default() }, &briefing.routines[routine]);
        let parts = written.parts.iter().zip(0..).map(|(part, index)| {
            (Job::Part(index), &part.who, casting.on_the_pitch(part.at, written.from, beliefs))
        });
        let wall = written.wall.iter().map(|who| (Job::Wall, who, ball));
        let mut jobs = Vec::from_iter(
            [(Job::Taker, &written.taker, ball)].into_iter().chain(wall).chain(parts),
        );
        // One who is named by his shirt keeps his part, and does not stand in for somebody else.
        let is_there = |who: &Choices| {
            let mut shirts = beliefs.me.side().players().map(|it| beliefs.numbers[it.index()]);
            shirts.any(|number| who.0.first() == Some(&Named::Number(number)))
        };
        jobs.sort_by_key(|(job, who, _)| !is_there(who) && *job != Job::Taker);
        let named = beliefs.named_taker(briefing);
        named.inspect(|it| casting.jobs[it.place()] = Job::Taker);
        for (job, who, at) in jobs.into_iter().filter(|it| named.is_none() || it.0 != Job::Taker) {
            casting.give(job, (who, at), beliefs, briefing);
        }
        Some(casting)
    }

    /// To the first choice who is free. Of two in one role, to the one who plays on that side.
    fn give(
        &mut self,
        job: Job,
        (who, at): (&Choices, Vec2),
        beliefs: &Beliefs,
        briefing: &Briefing,
    ) {
        let is_free =
            |mate: &PlayerId| beliefs.is_playing(*mate) && self.jobs[mate.place()] == Job::None;
        let gap = |mate: &PlayerId| {
            (Vec2::from(briefing.position(*mate).attack).y - at.y / HALF_WIDTH).abs()
        };
        let chosen = who.0.iter().find_map(|&named| {
            let is_him = |mate: &PlayerId| match named {
                Named::Role(role) => briefing.position(*mate).role == role,
                Named::Number(number) => beliefs.numbers[mate.index()] == number,
            };
            let mates = beliefs.me.side().players().filter(is_free).filter(is_him);
            mates.min_by(|a, b| gap(a).total_cmp(&gap(b)))
        });
        if let Some(mate) = chosen {
            self.jobs[mate.place()] = job;
        }
    }

    fn on_the_pitch(&self, Spot(x, y): Spot, from: Landmark, beliefs: &Beliefs) -> Vec2 {
        let origin = match from {
            Landmark::Goal => beliefs.field.goal(),
            Landmark::OwnGoal => -beliefs.field.goal(),
            Landmark::Ball => self.ball,
        };
        let offset = Vec2::new(x.0, y.0 * self.ball.y.signum()) * beliefs.field.stretch();
        beliefs.field.within_lines(origin + offset, 0.5)
    }
}

/// By the team's whim, among those that apply.
fn choose(beliefs: &Beliefs, briefing: &Briefing) -> Option<usize> {
    let mut view = View::default();
    view.refresh(beliefs, briefing);
    let mut reader = Reader { view: &mut view, beliefs, briefing };
    let mut weight = |routine: &Routine| {
        let applies = routine.only_if.iter().all(|claim| reader.holds(&claim.0, &[None; _]));
        f32::from(applies) * routine.often.map_or(1.0, |often| often.0)
    };
    let weights = Vec::from_iter(briefing.routines.iter().map(&mut weight));
    let occasion = beliefs.restart?.spot.x.to_bits() ^ beliefs.stoppages;
    let draw = f32::from(beliefs.whims.bits(Whim::TeamRoutine, occasion)? as u16) / 65_536.0;
    let mut left = draw * weights.iter().sum::<f32>();
    weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    })
}

impl Beliefs {
    /// The one whom the manager wants to take this restart, unless he is too late for it.
    pub(in crate::agent) fn named_taker(&self, briefing: &Briefing) -> Option<PlayerId> {
        let (taker, restart, spot) = (briefing.tactics.taker?, self.restart?, self.ball_spot());
        let place = if taker == self.me {
            self.own.position
        } else {
            self.place_of(taker, &briefing.mind.senses)
        };
        let is_in_time = restart.ready.is_none() || place.distance(spot) < IN_TIME_M;
        (restart.is_a_set_piece() && is_in_time && self.is_attacking() && self.is_playing(taker))
            .then_some(taker)
    }

    pub(crate) fn routine<'a>(&self, briefing: &'a Briefing) -> Option<&'a Routine> {
        briefing.routines.get(self.casting?.routine)
    }

    /// In the order of the `routine` predicate's labels. A routine whose taker is missing is none.
    pub(in crate::agent) fn delivery(&self, briefing: &Briefing) -> Delivery {
        let routine = self.routine(briefing).filter(|_| self.taker().is_some());
        routine.map_or(Delivery::Theirs, |routine| routine.delivery)
    }

    fn job(&self, mate: PlayerId) -> Job {
        let casting = self.casting.filter(|_| mate.side() == self.me.side());
        casting.map_or(Job::None, |casting| casting.jobs[mate.place()])
    }

    pub(in crate::agent) fn taker(&self) -> Option<PlayerId> {
        self.me.side().players().find(|&mate| self.job(mate) == Job::Taker)
    }

    pub(in crate::agent) fn is_in_the_wall(&self, mate: PlayerId) -> bool {
        self.job(mate) == Job::Wall
    }

    /// As the `part` predicate numbers its labels.
    pub(in crate::agent) fn part_label(&self, player: PlayerId, briefing: &Briefing) -> u8 {
        match self.job(player) {
            Job::None => 0,
            Job::Taker => 1,
            Job::Wall => 2,
            Job::Part(_) => self.part(player, briefing).map_or(0, |part| 3 + u8::from(part.target)),
        }
    }

    pub(in crate::agent) fn sequel(&self, player: PlayerId, briefing: &Briefing) -> Sequel {
        self.part(player, briefing).map_or(Sequel::None, |part| part.then)
    }

    fn part<'a>(&self, mate: PlayerId, briefing: &'a Briefing) -> Option<&'a super::Runner> {
        let Job::Part(index) = self.job(mate) else { return None };
        self.routine(briefing)?.parts.get(usize::from(index))
    }

    /// Where a team-mate waits, onside, and where his run ends.
    pub(in crate::agent) fn spots_of(
        &self,
        mate: PlayerId,
        briefing: &Briefing,
    ) -> Option<[Vec2; 2]> {
        let (casting, from) = (self.casting?, self.routine(briefing)?.from);
        let part = self.part(mate, briefing)?;
        let [mut at, run] = [part.at, part.run.unwrap_or(part.at)]
            .map(|spot| casting.on_the_pitch(spot, from, self));
        if self.restart.is_some_and(|it| self.is_attacking() && !it.kind.is_exempt_from_offside()) {
            at.x = at.x.min(self.onside_limit(briefing.skills.gaps.onside_m));
        }
        Some([at, if part.run.is_some() { run } else { at }])
    }

    /// Whether everybody with a spot is at it, or on his run from it.
    pub(in crate::agent) fn is_team_set(&self, briefing: &Briefing) -> bool {
        self.me.side().players().all(|mate| {
            self.spots_of(mate, briefing).is_none_or(|[at, run]| {
                let place = self.place_of(mate, &briefing.mind.senses);
                let gap = place.distance(at.lerp(run, nearest_along(at, run, place)));
                gap < briefing.movement.stoppages.set_within_m
            })
        })
    }

    pub(in crate::agent) fn rest_around(&self, briefing: &Briefing) -> Option<Vec2> {
        let routine = self.routine(briefing)?;
        Some(self.casting?.on_the_pitch(routine.rest_around?, routine.from, self))
    }
}
