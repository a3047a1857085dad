//! One run of a branch: what came of it, and its recording.

use std::path::Path;

use super::{Change, Fork};
use crate::{
    files::FileError,
    pitch::{Happening, MatchEvent, PlayerId, Purpose, Side, Tick, TouchKind, Vec2},
    record::{Branch, Cover, Provenance, assemble},
    sim::Match,
};

/// For the team that had the ball.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Run {
    /// Whether his pass reached a team-mate. `None` if he made none.
    pub is_complete: Option<bool>,
    pub has_shot: bool,
    pub has_scored: bool,
    /// The opponents won the ball or a restart before there was a shot.
    pub is_lost: bool,
    pub has_conceded_a_shot: bool,
    pub gained_m: f32,
    pub end: Vec2,
}

/// Where the chooser's first strike has got to.
#[derive(Clone, Copy, PartialEq)]
enum Ball {
    WithHim(PlayerId),
    Passed(PlayerId),
    Settled,
}

impl Run {
    fn hear(&mut self, event: &MatchEvent, side: Side, ball: &mut Ball) {
        let (owner, toucher) = match event.what {
            Happening::Touch { touch, .. } => {
                let is_shot = touch.kind == TouchKind::Strike(Purpose::Shot);
                self.has_shot |= is_shot && touch.by.side() == side;
                self.has_conceded_a_shot |= is_shot && touch.by.side() != side;
                (touch.kind.gives_possession().then_some(touch.by.side()), Some(touch))
            }
            Happening::Awarded { side, .. } => (Some(side), None),
            Happening::Goal { side: scorers, .. } => return self.has_scored |= scorers == side,
            _ => return,
        };
        self.is_lost |= owner == Some(side.opponents()) && !self.has_shot && !self.has_scored;
        *ball = match (*ball, toucher) {
            (Ball::WithHim(him), Some(touch)) if touch.by == him => match touch.kind {
                TouchKind::Strike(Purpose::Pass) => Ball::Passed(him),
                TouchKind::Strike(_) => Ball::Settled,
                _ => *ball,
            },
            (Ball::Passed(him), next) => {
                self.is_complete =
                    Some(next.is_some_and(|it| it.by != him && it.by.side() == side));
                Ball::Settled
            }
            _ => Ball::Settled,
        };
    }
}

impl Fork {
    /// `each_tick` sees the match after every tick, and ends the run by returning false.
    pub(super) fn run(
        &self,
        (change, seed): (&Change, u64),
        seconds: f32,
        mut each_tick: impl FnMut(&Match, &Run) -> bool,
    ) -> Run {
        let (mut game, mut run) = (self.start(change, seed), Run::default());
        let side = self.chooser().map_or(game.possession(), PlayerId::side);
        let mut ball = self.chooser().map_or(Ball::Settled, Ball::WithHim);
        let mut restart = None;
        for _ in 0..Tick::from_seconds(seconds).0 {
            game.step();
            for event in game.events() {
                run.hear(event, side, &mut ball);
                // The ball is fetched to a restart's spot, which gains nothing.
                let stops = matches!(event.what, Happening::Out { .. } | Happening::Goal { .. });
                restart = restart.or(stops.then_some(event.at.truncate()));
            }
            if !each_tick(&game, &run) {
                break;
            }
        }
        run.end = restart.unwrap_or_else(|| game.snapshot().ball.position.truncate());
        run.gained_m = side.turn(run.end - self.moment.ball.position.truncate()).x;
        run
    }

    /// Saves one run, marked as simulated, with what really happened as its ghost.
    pub(crate) fn record(
        &self,
        (change, seed): (&Change, u64),
        seconds: f32,
        path: &Path,
    ) -> Result<(), FileError> {
        let (mut frames, mut events) = (vec![self.moved(change)], Vec::new());
        self.run((change, seed), seconds, |game, _| {
            events.extend(game.events());
            if game.tick().0.is_multiple_of(2) || !game.events().is_empty() {
                frames.push(game.snapshot());
            }
            true
        });
        let end = self.moment.tick.after(seconds);
        let ghost = &self.happened[..self.happened.partition_point(|frame| frame.tick <= end)];
        let branch = Branch::new(self.in_words(change), self.is_of_tracking, ghost);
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
