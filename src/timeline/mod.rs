//! A match with its past: a start, the inputs so far, and checkpoints. Whatever rewinds, branches,
//! plays a moment out or plays a recording again does it here.

mod branch;
#[cfg(test)]
mod tests;
mod verify;

use std::{iter::Peekable, path::Path, sync::Arc, time::Duration};

use crate::{
    files::FileError,
    pitch::{Controls, Official, PlayerId, Signal, TICKS_PER_SECOND, Tick},
    record::Recorder,
    sim::{Input, Intervention, Match, SavedMatch, Seat},
};

pub(crate) use branch::Branch;
pub(crate) use verify::verify;

/// Checkpoints begin a second apart. With more than this many, every other one is dropped.
const MOST_CHECKPOINTS: usize = 64;

/// A point on a timeline. Several can share a tick, with a coach's changes between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimePoint {
    pub tick: Tick,
    /// How many inputs had been given.
    inputs: usize,
}

pub(crate) struct Timeline {
    game: Match,
    /// Each with the tick after which it came.
    inputs: Vec<(Tick, Input)>,
    /// The first is the start.
    checkpoints: Vec<(TimePoint, Arc<SavedMatch>)>,
    /// Between checkpoints.
    spacing: Tick,
}

/// Plays up to a tick, and gives each input when it is due. `see` is shown every tick.
fn play_on<'a>(
    game: &mut Match,
    inputs: &mut Peekable<impl Iterator<Item = &'a (Tick, Input)>>,
    until: Tick,
    mut see: impl FnMut(&Match) -> Result<(), FileError>,
) -> Result<(), FileError> {
    while game.tick() < until && !game.is_over() {
        while let Some((_, input)) = inputs.next_if(|(after, _)| *after <= game.tick()) {
            game.give(input.clone())?;
        }
        game.step();
        see(game)?;
    }
    Ok(())
}

impl Timeline {
    pub(crate) fn new(game: Match) -> Self {
        let start = (TimePoint { tick: game.tick(), inputs: 0 }, Arc::new(game.save()));
        Self { game, inputs: Vec::new(), checkpoints: vec![start], spacing: Tick(TICKS_PER_SECOND) }
    }

    /// The match as it is now.
    pub(crate) fn game(&self) -> &Match {
        &self.game
    }

    /// The seat drives this player with these controls from now on, or nobody.
    pub(crate) fn drive(&mut self, seat: Seat, control: Option<(PlayerId, Controls)>) {
        if self.game.driven_by(seat) != control {
            self.game.drive(seat, control);
            self.inputs.push((self.game.tick(), Input::Seat(seat, control)));
        }
    }

    /// A person is this official from now on, with these controls, or nobody is.
    pub(crate) fn officiate(&mut self, official: Official, controls: Option<Controls>) {
        if self.game.officiated(official) != controls {
            self.game.officiate(official, controls);
            self.inputs.push((self.game.tick(), Input::Official(official, controls)));
        }
    }

    pub(crate) fn signal(&mut self, signal: Signal) {
        self.game.signal(signal);
        self.inputs.push((self.game.tick(), Input::Signal(signal)));
    }

    /// A change that is refused leaves no trace.
    pub(crate) fn intervene(&mut self, change: Intervention) -> Result<(), FileError> {
        self.game.intervene(change.clone())?;
        self.inputs.push((self.game.tick(), Input::Change(change)));
        Ok(())
    }

    /// Whether a coach has changed anything.
    pub(crate) fn has_changes(&self) -> bool {
        self.inputs.iter().any(|(_, input)| matches!(input, Input::Change(_)))
    }

    /// The ticks from now until the next call share this budget for decisions.
    pub(crate) fn begin_frame(&mut self, budget: Option<Duration>) {
        self.game.set_frame_budget(budget);
        self.game.begin_frame();
    }

    /// Plays one tick, unless the match is over.
    pub(crate) fn step(&mut self) {
        let before = self.game.tick();
        if self.game.is_over() {
            return;
        }
        self.game.step();
        self.inputs.extend(self.game.cut().map(|cut| (before, cut)));
        if self.checkpoints.last().is_none_or(|(last, _)| before >= last.tick + self.spacing) {
            self.checkpoints.push((self.now(), Arc::new(self.game.save())));
        }
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.spacing = self.spacing + self.spacing;
        }
    }

    pub(crate) fn now(&self) -> TimePoint {
        TimePoint { tick: self.game.tick(), inputs: self.inputs.len() }
    }

    /// A tick as it was last seen: after whatever a coach changed in it.
    pub(crate) fn point_at(&self, tick: Tick) -> TimePoint {
        let tick = tick.clamp(self.checkpoints[0].0.tick, self.game.tick());
        let earlier = self.inputs.partition_point(|(after, _)| *after < tick);
        let own = self.inputs[earlier..].iter().take_while(|(after, _)| *after == tick).zip(1..);
        let changes = own.filter(|((_, input), _)| matches!(input, Input::Change(_)));
        TimePoint { tick, inputs: earlier + changes.last().map_or(0, |(_, count)| count) }
    }

    /// The match at a checkpoint, to be played on by the recorded cuts and by no clock.
    fn resume(checkpoint: &SavedMatch) -> Match {
        let mut game = Match::resume(checkpoint);
        game.set_frame_budget(None);
        game
    }

    /// The match as it was then.
    fn at(&self, point: TimePoint) -> Match {
        let later = self.checkpoints.partition_point(|(it, _)| it.tick <= point.tick);
        let (from, checkpoint) = &self.checkpoints[later.saturating_sub(1)];
        let mut game = Self::resume(checkpoint);
        let mut inputs = self.inputs[from.inputs..point.inputs].iter().peekable();
        play_on(&mut game, &mut inputs, point.tick, |_| Ok(()))
            .and_then(|()| inputs.try_for_each(|(_, input)| game.give(input.clone())))
            .expect("every input has been accepted before");
        game
    }

    /// Shows `see` every tick from the one to the other, as it was played.
    pub(crate) fn watch(&self, [from, to]: [Tick; 2], mut see: impl FnMut(&Match)) {
        let (from, to) = (self.point_at(from), to.min(self.game.tick()));
        let (mut game, mut inputs) = (self.at(from), self.inputs[from.inputs..].iter().peekable());
        see(&game);
        let see = |game: &Match| {
            see(game);
            Ok(())
        };
        play_on(&mut game, &mut inputs, to, see).expect("every input has been accepted before");
    }

    /// Goes back, and forgets what came after.
    pub(crate) fn rewind(&mut self, to: TimePoint) {
        self.game = self.at(to);
        self.inputs.truncate(to.inputs);
        self.checkpoints.retain(|(point, _)| point.tick <= to.tick);
    }

    /// Lets go of what came before a tick, as far as checkpoints allow. It can then no longer be recorded.
    pub(crate) fn forget_before(&mut self, tick: Tick) {
        if self.checkpoints.get(1).is_some_and(|(second, _)| second.tick <= tick) {
            self.checkpoints.remove(0);
            let gone = self.inputs.drain(..self.checkpoints[0].0.inputs).count();
            self.checkpoints.iter_mut().for_each(|(point, _)| point.inputs -= gone);
        }
    }

    /// The same as a branch, but any other person's player goes back to his cases.
    pub(crate) fn branch_for(&self, player: PlayerId, from: TimePoint) -> Branch {
        let mut game = self.at(from);
        let others =
            Vec::from_iter(game.seats().map(|(_, (driven, _))| driven).filter(|&it| it != player));
        others.into_iter().for_each(|other| game.set_free(other));
        Branch::of(&game)
    }

    /// A point to play on from in other ways, which leaves this timeline as it is.
    pub(crate) fn branch(&self, from: TimePoint) -> Branch {
        Branch::of(&self.at(from))
    }

    /// Saves everything from its start until now.
    pub(crate) fn record(&self, path: &Path) -> Result<(), FileError> {
        let mut game = Self::resume(&self.checkpoints[0].1);
        let (mut recorder, mut inputs) =
            (Recorder::create(path, &game)?, self.inputs.iter().peekable());
        play_on(&mut game, &mut inputs, self.game.tick(), |game| recorder.add(game))?;
        recorder.finish()
    }
}

impl Clone for Timeline {
    fn clone(&self) -> Self {
        let (inputs, checkpoints) = (self.inputs.clone(), self.checkpoints.clone());
        Self { game: Match::resume(&self.game.save()), inputs, checkpoints, spacing: self.spacing }
    }
}
