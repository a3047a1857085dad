//! Plays each option out many times. What is open and what is good are both read from these runs.

use std::ops::Range;

use super::{
    Repetition,
    choice::{Choice, Delivery},
    outcome::{Outcome, Watch},
};
use crate::{
    pilot::Pilot,
    pitch::{PlayerId, Snapshot, Tick, Vec2},
    scenario::Start,
    sim::{Match, SavedMatch},
    timeline::Branch,
};

/// Every option is played out on the same seeds.
pub(super) const SEEDS: Range<u64> = 0..20;
/// A run lasts this long after any waiting, and up to the overtime more while the ball is loose.
const HORIZON_S: f32 = 3.0;
const OVERTIME_S: f32 = 2.0;
pub(super) const DRIBBLE_S: f32 = 1.2;
/// He has kept the ball if it is still his this long after a dribble, a wait or a first touch.
const STILL_HIS_S: f32 = 0.4;
const LONGEST_WAIT_S: f32 = 6.0;
/// A pass is open if it gets there in this share of the runs, which rounds to 7 in 10.
const OPEN: f32 = 0.65;
/// A team-mate this far away who is not open along the ground is tried through the air.
const LOFTING_M: f32 = 15.0;
/// What still having the ball is worth, beside 1 for success: where keeping it is the whole aim,
/// and where there is something to attack.
const KEEPING_WORTH: f32 = 0.75;
const HAVING_WORTH: f32 = 0.35;
/// The share of its worth that a ball keeps if it runs to a team-mate whom it was not meant for.
const ASTRAY_WORTH: f32 = 0.3;
/// An option that comes off less often than this is worth nothing, since whatever follows is luck.
const HARDLY_EVER: f32 = 0.1;
/// Having it is worth double after getting the ball all the way to the target, or this much nearer.
const FULL_GAIN_M: f32 = 25.0;

/// An option, and the means of its runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Played {
    pub choice: Choice,
    /// The share in which it did what it was meant to.
    pub comes_off: f32,
    /// The share in which the drill's aim was soon met.
    pub succeeds: f32,
    /// The share in which it was met or his team still had the ball.
    pub survives: f32,
    /// From 0 for the ball lost to 1 for the aim met.
    pub worth: f32,
}

impl Played {
    pub(super) fn is_open(&self) -> bool {
        self.choice.receiver().is_some() && self.comes_off >= OPEN
    }
}

/// A moment to play on from.
pub(super) struct ChoicePoint<'a> {
    repetition: &'a Repetition,
    branch: Branch,
    frame: Snapshot,
    pilot: Pilot,
}

impl ChoicePoint<'_> {
    /// What it is worth that his team has the ball at `ball`.
    fn having(&self, ball: Vec2) -> f32 {
        let range = |place: Vec2| Some(self.repetition.target_from(place)?.distance(place));
        let from = self.frame.players[self.repetition.trainee.index()].position;
        range(from).zip(range(ball)).map_or(KEEPING_WORTH, |(before, after)| {
            let gain = (before - after) / before.clamp(1.0, FULL_GAIN_M);
            HAVING_WORTH * (1.0 + gain.clamp(-0.5, 1.0))
        })
    }

    /// He presses for it, with his own ability, and then everybody's cases or scripts go on.
    fn run(&self, choice: Choice, mut game: Match) -> Played {
        let (me, began, mut pilot) = (self.repetition.trainee, game.tick(), self.pilot.clone());
        let intent = choice.press(&mut pilot, &self.frame);
        let (held_s, waited_s) = match choice {
            Choice::Wait(seconds) => (seconds.min(LONGEST_WAIT_S), seconds.min(LONGEST_WAIT_S)),
            Choice::Nothing => (LONGEST_WAIT_S, LONGEST_WAIT_S - HORIZON_S),
            _ => (DRIBBLE_S, 0.0),
        };
        let keeps_until = (!choice.is_a_strike()).then(|| began.after(held_s + STILL_HIS_S));
        let (mut watch, horizon) = (Watch::new(me, keeps_until), began.after(waited_s + HORIZON_S));
        let mut is_steered = true;
        while game.verdict().is_none() && !watch.is_lost && game.tick() < horizon.after(OVERTIME_S)
        {
            let frame = (is_steered || game.tick() >= horizon).then(|| game.snapshot());
            let is_settled = |frame: &Snapshot| frame.holder.is_some() || frame.restart.is_some();
            let is_over =
                watch.has_scored || game.tick() >= horizon && frame.iter().any(is_settled);
            if is_over && watch.outcome.is_some() {
                break;
            }
            if let Some(frame) = frame.filter(|_| is_steered) {
                is_steered = match choice {
                    Choice::Nothing => true,
                    // He did not run after it.
                    Choice::Kick { .. } => watch.outcome.is_none(),
                    Choice::Control if frame.holder == Some(me) => false,
                    _ if choice.is_a_strike() => pilot.has_an_order(),
                    _ => frame.tick < began.after(held_s),
                };
                match is_steered {
                    true => game.control(Some((me, pilot.controls(&frame, &intent)))),
                    false => game.set_free(me),
                }
            }
            game.step();
            game.events().iter().for_each(|event| pilot.hear(event));
            watch.see(game.tick(), game.events(), game.verdict());
        }
        let outcome = watch.outcome.unwrap_or(Outcome::Unfinished);
        let succeeds = match self.repetition.practice.drill.points.is_empty() {
            true => game.verdict().map_or(outcome == Outcome::Goal, |it| it.is_success),
            false => watch.has_scored,
        };
        // A ball that he is still standing on, or has kicked to nobody, will never come to anything.
        let is_abandoned = match choice {
            Choice::Nothing => true,
            Choice::Kick { .. } => !outcome.came_off(choice),
            _ => false,
        };
        let is_alive = game.verdict().is_none() && !watch.is_lost && !is_abandoned;
        let is_astray = matches!(outcome, Outcome::Reached(_)) && !outcome.came_off(choice);
        let credit = if is_astray { ASTRAY_WORTH } else { 1.0 };
        let having = self.having(game.snapshot().ball.position.truncate());
        Played {
            choice,
            comes_off: outcome.came_off(choice).into(),
            succeeds: succeeds.into(),
            survives: (succeeds || is_alive).into(),
            worth: credit * if succeeds { 1.0 } else { having * f32::from(is_alive) },
        }
    }

    fn play(&self, choice: Choice, seeds: &Range<u64>) -> Played {
        let runs = self.branch.play_out(seeds.clone(), |game| self.run(choice, game));
        let mean = |of: fn(&Played) -> f32| runs.iter().map(of).sum::<f32>() / runs.len() as f32;
        let comes_off = mean(|run| run.comes_off);
        Played {
            choice,
            comes_off,
            succeeds: mean(|run| run.succeeds),
            survives: mean(|run| run.survives),
            worth: if comes_off < HARDLY_EVER { 0.0 } else { mean(|run| run.worth) },
        }
    }

    fn passes(&self, seeds: &Range<u64>) -> Vec<Played> {
        let ground = self.repetition.ground_passes(&self.frame);
        let mut passes: Vec<_> = ground.iter().map(|&pass| self.play(pass, seeds)).collect();
        let place = |player: PlayerId| self.frame.players[player.index()].position;
        for pass in ground {
            if let Choice::Pass(mate, Delivery::ToFeet) = pass
                && place(mate).distance(place(self.repetition.trainee)) > LOFTING_M
                && !passes.iter().any(|it| it.choice.receiver() == Some(mate) && it.is_open())
            {
                passes.push(self.play(Choice::Pass(mate, Delivery::InTheAir), seeds));
            }
        }
        passes
    }

    /// Every option with `own` among them, the best first. His own wins a tie.
    pub(super) fn options(&self, own: Option<Choice>, seeds: Range<u64>) -> Vec<Played> {
        let mut all = self.passes(&seeds);
        let mut others = self.repetition.other_choices(&self.frame);
        others.retain(|&other| !own.is_some_and(|own| own.is_like(other)));
        others.extend(own.filter(|&own| all.iter().all(|pass| pass.choice != own)));
        all.extend(others.into_iter().map(|choice| self.play(choice, &seeds)));
        all.sort_by_key(|played| Some(played.choice) != own);
        all.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        all
    }
}

/// The team-mates to whom one of these passes is open, each once.
pub(super) fn open_among(options: &[Played]) -> Vec<PlayerId> {
    let is_open = |mate: &PlayerId| {
        options.iter().any(|it| it.is_open() && it.choice.receiver() == Some(*mate))
    };
    PlayerId::all().filter(is_open).collect()
}

impl Repetition {
    /// His pilot as it was then, with nothing pressed.
    pub(super) fn pilot_at(&self, tick: Tick) -> Pilot {
        let mut pilot = Pilot::new(self.trainee);
        pilot.layout.clone_from(&self.setup.layout);
        let earlier =
            self.beats.iter().take_while(|it| it.frame.tick <= tick).flat_map(|beat| &beat.events);
        earlier.for_each(|event| pilot.hear(event));
        pilot
    }

    pub(super) fn start(&self, tick: Tick) -> ChoicePoint<'_> {
        let (branch, frame) = (self.branch(tick), self.frame(tick).clone());
        ChoicePoint { repetition: self, branch, frame, pilot: self.pilot_at(tick) }
    }

    /// Those whom a pass from him would find. If he does not have the ball, it is put at his feet.
    pub(crate) fn open(&self, tick: Tick) -> Vec<PlayerId> {
        let mut start = self.start(tick);
        if start.frame.holder != Some(self.trainee) || tick >= self.end() {
            let (frame, me) = (&mut start.frame, self.frame(tick).players[self.trainee.index()]);
            (frame.holder, frame.restart) = (Some(self.trainee), None);
            frame.ball.position = (me.position + 0.4 * me.facing).extend(0.0);
            frame.ball.velocity = me.velocity.extend(0.0);
            let moment = Start::at(frame.clone(), None);
            start.branch =
                Branch::Moment(SavedMatch::new(self.setup.clone(), &moment, self.seed).into());
            start.pilot = self.pilot_at(Tick(0));
        }
        open_among(&start.passes(&SEEDS))
    }
}
