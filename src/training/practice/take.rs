//! One repetition as it is lived, with a tape that can take it back to any tick.

use std::{path::Path, sync::Arc};

use crate::{
    files::FileError,
    pilot::Intent,
    pitch::{Controls, Happening, MatchEvent, PlayerId, Snapshot, TICKS_PER_SECOND, Tick, Vec2},
    record::Recorder,
    scenario::{Setup, drill::Practice},
    sim::{Intervention, Match, SavedMatch, Verdict},
};

/// The whole state is kept this often, and the ticks between are played again.
const SAVE_TICKS: u32 = TICKS_PER_SECOND;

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
    input: Option<(PlayerId, Controls)>,
    /// What the coach did after it.
    changes: Vec<Intervention>,
}

#[derive(Clone)]
pub(crate) struct Tape {
    pub setup: Arc<Setup>,
    pub practice: Arc<Practice>,
    pub trainee: PlayerId,
    pub seed: u64,
    pub verdict: Option<Verdict>,
    /// By tick, from the start.
    pub(super) beats: Vec<Beat>,
    saves: Vec<SavedMatch>,
}

pub(crate) struct Take {
    game: Match,
    tape: Tape,
}

fn make(changes: &[Intervention], game: &mut Match) {
    for change in changes {
        game.intervene(change.clone()).expect("only a network's text can be refused");
    }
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

impl Tape {
    /// The tick of the verdict, after which play only runs on to be seen.
    pub(super) fn end(&self) -> Tick {
        self.verdict.as_ref().map_or(self.last_tick(), |verdict| verdict.tick)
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

    /// Whether the coach has moved anybody or the ball.
    pub(crate) fn is_tampered_with(&self) -> bool {
        self.beats.iter().any(|beat| !beat.changes.is_empty())
    }

    /// The tick after the one that `game` is at.
    fn play_again(&self, game: &mut Match) {
        make(&self.beat(game.tick()).changes, game);
        game.control(self.beat(game.tick() + Tick(1)).input);
        game.step();
    }

    /// The match as it was then.
    pub(super) fn at(&self, tick: Tick) -> Match {
        let tick = tick.min(self.last_tick());
        let mut game = Match::resume(&self.saves[(tick.0 / SAVE_TICKS) as usize]);
        (game.tick().0..tick.0).for_each(|_| self.play_again(&mut game));
        make(&self.beat(tick).changes, &mut game);
        game
    }

    /// Saves it as a recording, for the replay room and for `render`.
    pub(crate) fn record(&self, path: &Path) -> Result<(), FileError> {
        let mut game = Match::resume(&self.saves[0]);
        let mut recorder = Recorder::create(path, &game)?;
        for _ in 0..self.last_tick().0 {
            self.play_again(&mut game);
            recorder.add(&game)?;
        }
        recorder.finish()
    }
}

impl Take {
    /// `setup` is a drill's.
    pub(crate) fn new(setup: Arc<Setup>, seed: u64) -> Self {
        let game = Match::new(setup, seed);
        let setup = game.setup().clone();
        let practice = setup.practice.clone().expect("a take is of a drill");
        let trainee = practice.drill.trainees_place().expect("a sound drill has its trainee");
        let tape =
            Tape { setup, practice, trainee, seed, verdict: None, beats: vec![], saves: vec![] };
        let mut take = Self { game, tape };
        take.note(None);
        take
    }

    pub(crate) fn game(&self) -> &Match {
        &self.game
    }

    pub(crate) fn tape(&self) -> &Tape {
        &self.tape
    }

    fn note(&mut self, intent: Option<Intent>) {
        let (game, tape) = (&self.game, &mut self.tape);
        tape.saves.extend(game.tick().0.is_multiple_of(SAVE_TICKS).then(|| game.save()));
        tape.verdict = game.verdict().cloned();
        tape.beats.push(Beat {
            frame: game.snapshot(),
            events: game.events().to_vec(),
            controls: game.controls_of(tape.trainee),
            intent,
            input: game.avatar(),
            changes: Vec::new(),
        });
    }

    /// One tick. With nobody steering, the trainee follows his script or his cases.
    pub(crate) fn step(&mut self, steering: Option<Steering>) {
        if !self.game.is_over() {
            self.game.control(steering.map(|it| (self.tape.trainee, it.controls)));
            self.game.step();
            self.note(steering.map(|it| it.intent));
        }
    }

    /// Goes back, and forgets what came after.
    pub(crate) fn rewind(&mut self, to: Tick) {
        self.game = self.tape.at(to);
        let now = self.game.tick().0;
        self.tape.beats.truncate(now as usize + 1);
        // His view is set straight again, which is no turn of his.
        self.tape.beats[now as usize].intent = None;
        self.tape.saves.truncate((now / SAVE_TICKS) as usize + 1);
        self.tape.verdict = self.game.verdict().cloned();
    }

    /// Moves a player or the ball.
    pub(crate) fn change(&mut self, change: Intervention) {
        make(std::slice::from_ref(&change), &mut self.game);
        let beat = self.tape.beats.last_mut().expect("a tape has its first tick");
        beat.frame = self.game.snapshot();
        beat.changes.push(change);
    }
}
