//! One repetition of a drill: its timeline, and what was seen and pressed in every tick.

use std::sync::Arc;

use crate::{
    pilot::Intent,
    pitch::{Controls, Happening, MatchEvent, PlayerId, Snapshot, Tick, Vec2},
    scenario::{Setup, drill::Practice},
    sim::{Intervention, Match, Seat, Verdict},
    timeline::{Branch, Timeline},
};

/// With nobody at the controls, he means to run if he asks for more than this.
const WALKING_MPS: f32 = 1.0;

/// What a person held down in one tick, and what his pilot made of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steering {
    pub intent: Intent,
    pub controls: Controls,
}

/// One tick.
#[derive(Clone)]
pub(super) struct Beat {
    pub frame: Snapshot,
    pub events: Vec<MatchEvent>,
    /// What the trainee asked of his body, whoever chose it.
    pub controls: Controls,
    /// What the person himself did toward that, if one was at the controls.
    pub intent: Option<Intent>,
}

#[derive(Clone)]
pub(crate) struct Repetition {
    pub setup: Arc<Setup>,
    pub practice: Arc<Practice>,
    pub trainee: PlayerId,
    pub seed: u64,
    pub timeline: Timeline,
    /// By tick, from the start.
    pub(super) beats: Vec<Beat>,
}

impl Beat {
    /// The way that he chose to run, or zero. The steps that his pilot takes for him are not his.
    pub(super) fn own_way(&self) -> Vec2 {
        match self.intent {
            Some(intent) if !intent.chase => intent.run,
            _ if self.controls.run.length() < WALKING_MPS => Vec2::ZERO,
            _ => self.controls.run.normalize(),
        }
    }
}

impl Repetition {
    /// `setup` is a drill's.
    pub(crate) fn new(setup: Arc<Setup>, seed: u64) -> Self {
        let timeline = Timeline::new(Match::new(setup, seed));
        let setup = timeline.game().setup().clone();
        let practice = setup.practice().expect("a repetition is of a drill").clone();
        let trainee = practice.drill.trainees_place().expect("a sound drill has its trainee");
        let mut repetition = Self { setup, practice, trainee, seed, timeline, beats: Vec::new() };
        repetition.note(None);
        repetition
    }

    pub(crate) fn game(&self) -> &Match {
        self.timeline.game()
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.game().verdict()
    }

    /// The tick of the verdict, after which play only runs on to be seen.
    pub(super) fn end(&self) -> Tick {
        self.verdict().map_or(self.last_tick(), |verdict| verdict.tick)
    }

    pub(super) fn happenings(&self) -> impl Iterator<Item = (Tick, Happening)> + '_ {
        self.beats.iter().flat_map(|beat| &beat.events).map(|event| (event.tick, event.what))
    }

    pub(crate) fn last_tick(&self) -> Tick {
        Tick(self.beats.len() as u32 - 1)
    }

    pub(super) fn beat(&self, tick: Tick) -> &Beat {
        &self.beats[tick.min(self.last_tick()).0 as usize]
    }

    pub(crate) fn frame(&self, tick: Tick) -> &Snapshot {
        &self.beat(tick).frame
    }

    pub(super) fn branch(&self, tick: Tick) -> Branch {
        self.timeline.branch(self.timeline.point_at(tick))
    }

    fn note(&mut self, intent: Option<Intent>) {
        let game = self.timeline.game();
        let (frame, events) = (game.snapshot(), game.events().to_vec());
        self.beats.push(Beat { frame, events, controls: game.controls_of(self.trainee), intent });
    }

    /// One tick. With nobody steering, the trainee follows his script or his cases.
    pub(crate) fn step(&mut self, steering: Option<Steering>) {
        if !self.game().is_over() {
            self.timeline.drive(Seat::FIRST, steering.map(|it| (self.trainee, it.controls)));
            self.timeline.step();
            self.note(steering.map(|it| it.intent));
        }
    }

    /// Goes back, and forgets what came after.
    pub(crate) fn rewind(&mut self, to: Tick) {
        self.timeline.rewind(self.timeline.point_at(to));
        let now = self.game().tick().0 as usize;
        self.beats.truncate(now + 1);
        // His view is set straight again, which is no turn of his.
        self.beats[now].intent = None;
    }

    /// Moves a player or the ball.
    pub(crate) fn change(&mut self, change: Intervention) {
        self.timeline.intervene(change).expect("only a network's text can be refused");
        let frame = self.game().snapshot();
        self.beats.last_mut().expect("a repetition has its first tick").frame = frame;
    }
}
