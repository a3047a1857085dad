//! Judges a trainee's movement over a whole move, against the jobs that his team's cases give him.
//!
//! One player's running seldom decides a repetition, so its ending cannot tell good from idle.
//! Again and again the cases take his place for a moment, and he is asked whether he went their way.

use rayon::prelude::*;

use super::Repetition;
use crate::{
    agent::{
        Candidate,
        cases::{Skill, Step, letter},
    },
    pitch::{Act, Happening, PlayerId, Tick, TouchKind, Vec2},
    scenario::drill::{Scoring, When},
    sim::Intervention,
    timeline::Branch,
};

/// He is checked this often, or less often if that would make more than the most checks.
const EVERY_S: f32 = 0.5;
const MOST_CHECKS: u32 = 40;
/// Each check follows the play for this long.
const CHECK_S: f32 = 1.4;
const SHORTEST_CHECK_S: f32 = 0.6;
/// A job asks him to move if it takes him this far from where he would have stopped.
const ASKS_M: f32 = 1.2;
/// He has done it if he went this share of the way, within the angle of this cosine.
const FAR_ENOUGH: f32 = 0.35;
const SAME_WAY: f32 = 0.8;
/// Being in the right place is to his credit once he has come this far to be there.
const COME_M: f32 = 3.0;

/// What his team needs of him, and about whom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Job {
    pub skill: Skill,
    pub with: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Response {
    Done,
    Stood,
    /// He went another way, or not far enough.
    Strayed,
}

/// One moment at which his job needed something of him.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Check {
    pub tick: Tick,
    pub until: Tick,
    pub job: Job,
    /// Where the job would have taken him.
    pub place: Vec2,
    pub response: Response,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Movement {
    pub is_defending: bool,
    /// In order of time.
    pub checks: Vec<Check>,
}

impl Movement {
    pub(super) fn count(&self, response: Response) -> usize {
        self.checks.iter().filter(|check| check.response == response).count()
    }

    /// The share of the checks at which he did his job, unless it never needed anything of him.
    pub(crate) fn score(&self) -> Option<u8> {
        let (done, all) = (self.count(Response::Done), self.checks.len());
        (100 * done + all / 2).checked_div(all).map(|score| score as u8)
    }

    /// The check to show: the one that he missed by most, or else the last.
    pub(super) fn shown(&self, repetition: &Repetition) -> Option<&Check> {
        let miss = |check: &Check| match check.response {
            Response::Done => 0.0,
            _ => check.place.distance(repetition.place(check.until)),
        };
        self.checks.iter().max_by(|a, b| miss(a).total_cmp(&miss(b)))
    }
}

fn job_of(candidate: &Candidate) -> Option<Job> {
    let step = Step::try_from(candidate.plan.split(',').next()?.to_owned()).ok()?;
    let is_his = |(name, _): &&(char, PlayerId)| Some(*name) == step.agent.map(letter);
    Some(Job { skill: step.skill, with: candidate.bound.iter().find(is_his).map(|it| it.1) })
}

/// What the cases made of his place for a moment.
pub(super) struct StandIn {
    /// The job that they chose, and then those that they thought nearly as good.
    jobs: Vec<Job>,
    pub place: Vec2,
}

impl Repetition {
    pub(super) fn place(&self, tick: Tick) -> Vec2 {
        self.frame(tick).players[self.trainee.index()].position
    }

    /// Whether the opponents begin with the ball, and his team need do no more than stop them.
    pub(super) fn is_a_defender(&self) -> bool {
        use When::*;
        let (drill, side) = (&self.practice.drill, self.trainee.side());
        let attacks = |aim: &When| matches!(aim, Goal(by) | OnTarget(by) | Gate(by) | Split(by) | FarEnd(by) | Passes(by, _) if *by == side);
        let scoring = Vec::from_iter(drill.points.iter().flat_map(Scoring::for_each_team));
        let scores = scoring.iter().filter(|it| it.0 == side).flat_map(|it| &it.1.after);
        drill.in_possession() != side && !drill.success.iter().chain(scores).any(attacks)
    }

    /// Whether the opponents played the ball last on purpose, or have yet to begin with it.
    pub(crate) fn is_defending_at(&self, tick: Tick) -> bool {
        let sides = self.happenings().take_while(|&(when, _)| when <= tick);
        let sides = sides.filter_map(|(_, what)| match what {
            Happening::Touch { touch, .. } => {
                touch.kind.gives_possession().then(|| touch.by.side())
            }
            Happening::Awarded { side, .. } => Some(side),
            _ => None,
        });
        sides.last().unwrap_or(self.practice.drill.in_possession()) != self.trainee.side()
    }

    /// The cases play him until a tick, or do the job that they are told to.
    pub(super) fn stand_in(&self, branch: &Branch, until: Tick, told: Option<Job>) -> StandIn {
        let (mut game, player) = (branch.run(None), self.trainee);
        game.set_free(player);
        if let Some(Job { skill, with }) = told {
            game.intervene(Intervention::Order { player, skill, with })
                .expect("only a network's text can be refused");
        }
        let (middle, mut jobs) = (Tick(game.tick().0.midpoint(until.0)), Vec::new());
        while game.tick() < until && !game.is_over() {
            game.step();
            if let Some(why) = (game.tick() == middle).then(|| game.explain(player)).flatten() {
                let margin =
                    self.setup.briefings[player.side() as usize].mind.retrieval.rival_margin;
                let is_close = |it: &&Candidate| it.score >= why.ranking[0].score - margin;
                jobs.extend(why.ranking.iter().filter(is_close).filter_map(job_of));
            }
        }
        StandIn { jobs, place: game.snapshot().players[player.index()].position }
    }

    /// What the cases would have chosen in his place, as a sentence.
    pub(super) fn cases_choice(&self, tick: Tick) -> Option<String> {
        let mut game = self.branch(tick).run(None);
        game.set_free(self.trainee);
        (0..Tick::from_seconds(EVERY_S).0).find_map(|_| {
            (!game.is_over()).then(|| game.step())?;
            game.explain(self.trainee).filter(|why| why.tick >= tick)?.sentence(self.setup.sheets())
        })
    }

    /// When he next played the ball, after `tick` and up to `until`, and how.
    fn touch_within(&self, tick: Tick, until: Tick) -> Option<(Tick, TouchKind)> {
        let mut events = (tick.0 + 1..=until.0).flat_map(|tick| &self.beat(Tick(tick)).events);
        events.find_map(|event| match event.what {
            Happening::Touch { touch, .. } if touch.by == self.trainee => {
                touch.kind.gives_possession().then_some((event.tick, touch.kind))
            }
            _ => None,
        })
    }

    /// `None` if nothing was needed of him. Also whether his team was defending.
    fn check(&self, tick: Tick) -> Option<(bool, Check)> {
        let (frame, me) = (self.frame(tick), self.trainee);
        let until = tick.after(CHECK_S).min(self.last_tick());
        let has_it = frame.holder == Some(me);
        if frame.restart.is_some() || !frame.is_playing(me) || has_it && !self.is_a_defender() {
            return None;
        }
        let beats = || (tick.0 + 1..=until.0).map(|tick| self.beat(Tick(tick)));
        let has_run = beats().any(|beat| beat.own_way() != Vec2::ZERO);
        let has_played =
            beats().any(|it| matches!(it.controls.act, Act::Strike(_) | Act::Tackle | Act::Slide));
        let (branch, is_defending) = (self.branch(tick), self.is_defending_at(tick));
        let check = |job: Job, place, response| {
            let check = Check { tick, until, job, place, response };
            Some((is_defending || self.is_a_defender(), check))
        };
        let failing = if has_run { Response::Strayed } else { Response::Stood };
        let own = |skill| Job { skill, with: None };
        if has_it {
            let response = if has_run || has_played { Response::Done } else { failing };
            return check(own(Skill::Clear), self.place(tick), response);
        }
        if let Some((when, kind)) = self.touch_within(tick, until) {
            // A ball that comes to him as he stands is neither to his credit nor against him.
            let skill = if kind == TouchKind::Tackle { Skill::Tackle } else { Skill::Receive };
            let is_earned = has_run || has_played && is_defending;
            return check(own(skill), self.place(when), Response::Done).filter(|_| is_earned);
        }
        let figure = &frame.players[me.index()];
        let braking_s = figure.velocity.length() / self.setup.body.running.braking_mps2;
        let stop = figure.position + 0.5 * figure.velocity * braking_s;
        let went = self.place(until) - stop;
        let follows = |place: Vec2| {
            let (way, asked_m) = (place - stop).normalize_and_length();
            let least_m = (FAR_ENOUGH * asked_m).max(SAME_WAY * went.length());
            has_run && asked_m >= ASKS_M && went.dot(way) >= least_m
        };
        let StandIn { jobs, place } = self.stand_in(&branch, until, None);
        let job = jobs.first().copied().unwrap_or(own(Skill::KeepShape));
        let is_in_place = place.distance(stop) < ASKS_M;
        if follows(place) || is_in_place && self.place(until).distance(place) < COME_M {
            let has_come = stop.distance(self.place(Tick(0))) >= COME_M && self.has_run_by(until);
            // One who is only passing by is neither right nor wrong.
            let stays = has_come && self.place(until).distance(place) < ASKS_M;
            return check(job, place, Response::Done).filter(|_| !is_in_place || stays);
        }
        let rivals = jobs.into_iter().skip(1).filter(|_| has_run);
        let mut rivals = rivals.map(|job| (job, self.stand_in(&branch, until, Some(job)).place));
        match rivals.find(|&(_, place)| follows(place)) {
            Some((rival, place)) => check(rival, place, Response::Done),
            None => check(job, place, failing).filter(|_| has_run || !is_in_place),
        }
    }

    fn has_run_by(&self, tick: Tick) -> bool {
        self.beats[..=tick.0 as usize].iter().any(|beat| beat.own_way() != Vec2::ZERO)
    }

    /// His movement while his team had the ball, and while it did not.
    pub(super) fn movements(&self) -> [Movement; 2] {
        let in_play = |tick: &Tick| self.frame(*tick).restart.is_none();
        let first = (0..self.end().0).map(Tick).find(in_play).unwrap_or(self.end());
        let last = self.end().0.saturating_sub(Tick::from_seconds(SHORTEST_CHECK_S).0);
        let step = Tick::from_seconds(EVERY_S).0.max(last.div_ceil(MOST_CHECKS));
        let ticks: Vec<_> = (first.0..=last).step_by(step as usize).map(Tick).collect();
        let checks: Vec<_> = ticks.into_par_iter().filter_map(|tick| self.check(tick)).collect();
        [false, true].map(|is_defending| {
            let of_kind = checks.iter().filter(|(kind, _)| *kind == is_defending);
            Movement { is_defending, checks: of_kind.map(|&(_, check)| check).collect() }
        })
    }
}
