//! One repetition of a drill: its timeline, and what was seen and pressed in every tick.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// The tick of its first beat, which for a drill is zero.
    first: Tick,
    pub(super) beats: Vec<Beat>,
}

impl Beat {
    fn of(game: &Match, trainee: PlayerId, intent: Option<Intent>) -> Self {
        Self {
            frame: game.snapshot(),
            events: game.events().to_vec(),
            controls: game.controls_of(trainee),
            intent,
        }
    }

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
        let mut repetition =
            Self { setup, practice, trainee, seed, timeline, first: Tick(0), beats: Vec::new() };
        repetition.note(None);
        repetition
    }

    /// Some seconds of a match, to be judged as a drill's repetition is.
    pub(crate) fn passage(timeline: &Timeline, trainee: PlayerId, [from, to]: [Tick; 2]) -> Self {
        let (game, mut beats) = (timeline.game(), Vec::new());
        timeline.watch([from, to], |game| beats.push(Beat::of(game, trainee, None)));
        let setup = game.setup().clone();
        let practice = setup.practice().cloned().unwrap_or_else(|| Practice::open_play().into());
        Self {
            setup,
            practice,
            trainee,
            seed: game.seed(),
            timeline: timeline.clone(),
            first: beats[0].frame.tick,
            beats,
        }
    }

    /// The whole of a shared repetition, as it was for one of its trainees.
    pub(crate) fn replayed(
        timeline: &Timeline,
        trainee: PlayerId,
        intents: &BTreeMap<Tick, Intent>,
    ) -> Self {
        let mut repetition = Self::passage(timeline, trainee, [Tick(0), timeline.game().tick()]);
        repetition.beats.iter_mut().for_each(|it| it.intent = intents.get(&it.frame.tick).copied());
        repetition
    }

    pub(crate) fn game(&self) -> &Match {
        self.timeline.game()
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.game().verdict()
    }

    /// Whether the trainee has played it on purpose.
    pub(crate) fn has_played_the_ball(&self) -> bool {
        use crate::pitch::TouchKind::{Carry, Strike, Tackle};
        self.happenings().any(|(_, what)| matches!(what, Happening::Touch { touch, .. } if touch.by == self.trainee && matches!(touch.kind, Strike(_) | Carry | Tackle)))
    }

    /// The tick of the verdict, after which play only runs on to be seen.
    pub(super) fn end(&self) -> Tick {
        self.verdict().map_or(self.last_tick(), |verdict| verdict.tick)
    }

    pub(super) fn happenings(&self) -> impl Iterator<Item = (Tick, Happening)> + '_ {
        self.beats.iter().flat_map(|beat| &beat.events).map(|event| (event.tick, event.what))
    }

    pub(crate) fn last_tick(&self) -> Tick {
        Tick(self.first.0 + self.beats.len() as u32 - 1)
    }

    pub(super) fn beat(&self, tick: Tick) -> &Beat {
        &self.beats[(tick.clamp(self.first, self.last_tick()).0 - self.first.0) as usize]
    }

    pub(crate) fn frame(&self, tick: Tick) -> &Snapshot {
        &self.beat(tick).frame
    }

    pub(super) fn branch(&self, tick: Tick) -> Branch {
        self.timeline.branch_for(self.trainee, self.timeline.point_at(tick))
    }

    fn note(&mut self, intent: Option<Intent>) {
        self.beats.push(Beat::of(self.timeline.game(), self.trainee, intent));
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
