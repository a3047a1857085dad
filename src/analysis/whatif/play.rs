//! Plays one run of a branch, and saves one.

use std::path::Path;

use super::{
    Change, Fork,
    run::{Follower, Footing, Run},
};
use crate::{
    files::FileError,
    pitch::{PlayerId, Tick},
    record::{BranchOrigin, Cover, Provenance, assemble},
    sim::Match,
};

impl Fork {
    pub(super) fn footing(&self, seconds: f32) -> Footing {
        let ball = self.moment.ball.position.truncate();
        let of_the_ball = || self.branch(&Change::default()).run(None).possession();
        Footing {
            side: self.chooser().map_or_else(of_the_ball, PlayerId::side),
            from: self.moment.restart.map_or(ball, |restart| restart.spot),
            field: self.setup.layout.field,
            length: Tick::from_seconds(seconds),
        }
    }

    /// Plays `game`, which is a run of [`Fork::branch`], to the run's end. `each_tick` sees it after every tick.
    fn follow(
        &self,
        (game, change): (&mut Match, &Change),
        footing: Footing,
        mut each_tick: impl FnMut(&Match),
    ) -> Run {
        let order = change.order.filter(|it| Some(it.player) == self.chooser()).or(self.played);
        let mut follower = Follower::new(footing, &self.moment, self.chooser(), order);
        // A drill's rules are not in force, so nobody else watches its mini goals.
        let mini_goals = self.setup.layout.mini_goals.iter().filter(|goal| !goal.is_gate);
        let mut ball = self.moved(change).ball.position;
        while !follower.is_over() && !game.is_over() {
            game.step();
            if !self.setup.layout.mini_goals.is_empty() {
                let now = game.snapshot();
                let was = std::mem::replace(&mut ball, now.ball.position);
                let is_live = now.restart.is_none() || !game.events().is_empty();
                if let Some(goal) =
                    mini_goals.clone().find(|it| is_live && it.is_crossed(was, ball))
                {
                    follower.see_goal(goal.attacked_by, goal.at);
                }
            }
            follower.hear(game.events());
            each_tick(game);
        }
        follower.finish()
    }

    /// `None` once `goes_on`, which is asked before each run, has said no.
    pub(super) fn runs(
        &self,
        (change, seeds): (&Change, impl Iterator<Item = u64>),
        footing: Footing,
        goes_on: impl Fn() -> bool + Sync,
    ) -> Option<Vec<Run>> {
        let follow =
            |mut game| goes_on().then(|| self.follow((&mut game, change), footing, |_| {}));
        self.branch(change).play_out(seeds, follow).into_iter().collect()
    }

    /// Saves one run, marked as simulated, with what really happened as its ghost.
    pub(crate) fn record(
        &self,
        (change, seed): (&Change, u64),
        seconds: f32,
        path: &Path,
    ) -> Result<(), FileError> {
        let (mut frames, mut events) = (vec![self.moved(change)], Vec::new());
        let mut keep = |game: &Match| {
            events.extend(game.events());
            if game.tick().0.is_multiple_of(2) || !game.events().is_empty() {
                frames.push(game.snapshot());
            }
        };
        let game = &mut self.branch(change).run(seed);
        self.follow((game, change), self.footing(seconds), &mut keep);
        // The picture does not stop with the ball on the goal line.
        while game.tick() < self.moment.tick.after(seconds) && !game.is_over() {
            game.step();
            keep(game);
        }
        let ghost = &self.happened[..self.happened.partition_point(|it| it.tick <= game.tick())];
        let branch = BranchOrigin::new(self.in_words(change), self.is_of_tracking, ghost);
        let cover = Cover {
            sheets: self.setup.sheets().clone(),
            half_length: self.setup.half_length(),
            layout: (*self.setup.layout).clone(),
            choices: self.setup.choices().clone(),
            provenance: Provenance::Branch(branch),
        };
        assemble(path, cover, frames, &events)
    }
}
