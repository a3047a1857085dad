//! Takes in one match, live or recorded, and gives its figures.

use super::{
    cases::Base,
    figures::{Fate, Figures, Measures, Team},
    outcome::Outcome,
    table::is_count,
};
use crate::{
    analysis::average::{Average, Mean, add_each},
    analysis::statistics::{METRICS, Observer, Statistics},
    files::FileError,
    pitch::{
        Clock, Happening, MatchEvent, PlayerId, Side, Snapshot, Spirits, TeamSheets, Tick, percent,
    },
    record::{Recording, SPIRITS_TICKS},
    scenario::Setup,
};

/// Places are sampled this often, whatever frames there are between.
const SAMPLE_TICKS: u32 = 10;

/// A match as far as it has been seen.
#[derive(Clone, Debug)]
pub(crate) struct Scout {
    sheets: TeamSheets,
    observer: Observer,
    outcome: Outcome,
    teams: [Team; 2],
    /// In the last frame.
    playing: Vec<PlayerId>,
}

/// To a hundredth, so that a live match gives the same figures as its recording.
fn as_recorded(feeling: f32) -> f32 {
    f32::from(percent(feeling)) / 100.0
}

/// The lowest, the mean and the highest.
fn spread(values: impl Iterator<Item = f32>) -> Average<3> {
    let (mut low, mut high, mut sum, mut count) = (f64::MAX, f64::MIN, 0.0, 0.0);
    for value in values.map(f64::from) {
        (low, high, sum, count) = (low.min(value), high.max(value), sum + value, count + 1.0);
    }
    if count > 0.0 { Average::of([low, sum / count, high], 1.0) } else { Average::default() }
}

impl Scout {
    fn new(sheets: &TeamSheets, half_length: Tick) -> Self {
        let mut teams = Side::BOTH.map(|side| Team::new(&sheets[side]));
        if teams[0].name == teams[1].name {
            Side::BOTH.iter().for_each(|&side| teams[side as usize].name += &format!(" ({side})"));
        }
        let (observer, outcome) = (Observer::default(), Outcome::new(half_length));
        Self { sheets: sheets.clone(), observer, outcome, teams, playing: Vec::new() }
    }

    /// For a match that has not yet been stepped.
    pub(crate) fn at_kick_off(game: &crate::sim::Match) -> Self {
        let mut scout = Self::new(game.sheets(), game.setup().half_length());
        scout.know_cases(game.setup(), Base::AsPlayed);
        scout.see(&game.snapshot(), &[]);
        scout
    }

    /// Call it after every step of a match.
    pub(crate) fn watch(&mut self, game: &crate::sim::Match) {
        self.see(&game.snapshot(), game.events());
        if game.tick().0 % SPIRITS_TICKS == 1 {
            self.feel(&game.spirits());
        }
        for decision in game.deciders().filter_map(|player| game.explain(player)) {
            self.teams[decision.player.side() as usize].cases.note(&decision);
        }
    }

    /// Goes through a recording, ten seconds of it at a time.
    pub(super) fn read(recording: &Recording) -> Result<Self, FileError> {
        let mut scout = Self::new(recording.sheets(), recording.half_length());
        let (mut events, mut spirits) =
            (recording.events().copied().peekable(), recording.spirits().peekable());
        for frames in recording.frames() {
            for frame in frames? {
                while let Some(felt) = spirits.next_if(|felt| felt.tick < frame.tick) {
                    scout.feel(felt);
                }
                let due = std::iter::from_fn(|| events.next_if(|event| event.tick <= frame.tick));
                scout.see(&frame, &due.collect::<Vec<_>>());
            }
        }
        spirits.for_each(|felt| scout.feel(felt));
        recording.each_decision(|decision| {
            scout.teams[decision.player.side() as usize].cases.note(decision);
        })?;
        Ok(scout)
    }

    pub(super) fn know_cases(&mut self, setup: &Setup, base: Base) {
        for (team, briefing) in self.teams.iter_mut().zip(&setup.briefings) {
            team.cases.out_of(briefing, base);
        }
    }

    fn see(&mut self, frame: &Snapshot, events: &[MatchEvent]) {
        let is_sample = frame.tick.0.is_multiple_of(SAMPLE_TICKS);
        if !is_sample && events.is_empty() {
            return;
        }
        self.outcome.see(frame, events, &self.sheets);
        events.iter().for_each(|event| self.sheets.note(event));
        // Nothing in a shoot-out counts toward the match, not even a card.
        let events = &events[..events.partition_point(|it| it.clock.period != Clock::SHOOT_OUT)];
        self.observer.see(frame, events);
        for event in events {
            if let Happening::Touch { touch, restart: None } = event.what {
                let side = touch.by.side();
                self.teams[side as usize].touches.note(side.turn(event.at.truncate()));
            }
        }
        self.playing.clear();
        if frame.clock.period != Clock::SHOOT_OUT {
            self.playing.extend(PlayerId::all().filter(|&it| frame.is_playing(it)));
        }
        for &player in self.playing.iter().filter(|_| is_sample && frame.restart.is_none()) {
            let (side, place) = (player.side(), player.place());
            let at = side.turn(frame.players[player.index()].position);
            let team = &mut self.teams[side as usize];
            team.stood[place].note(at);
            if let Some(owner) = self.observer.possession() {
                team.shape[usize::from(owner == side)][place] += Average::at(at);
            }
        }
    }

    fn feel(&mut self, spirits: &Spirits) {
        // On one grid, so that matches with different added time still add up.
        let time = Tick(self.outcome.time().regular.0 / SPIRITS_TICKS * SPIRITS_TICKS);
        for side in Side::BOTH.into_iter().filter(|_| !self.playing.is_empty()) {
            let team = || self.playing.iter().filter(move |player| player.side() == side);
            let morale = |player: &PlayerId| &spirits.players[player.index()];
            let trust_in = |him: &PlayerId| {
                let mates = team().filter(|&mate| mate != him);
                let [_, mean, _] =
                    spread(mates.map(|mate| as_recorded(morale(mate).trust[him.place()]))).get()?;
                Some(mean as f32)
            };
            let felt = [
                spread(team().map(|player| as_recorded(morale(player).mood))),
                spread(team().filter_map(trust_in)),
            ];
            add_each(self.teams[side as usize].feelings.entry(time).or_default(), &felt);
        }
    }

    /// The match so far.
    pub(crate) fn figures(&self) -> Figures {
        let (statistics, outcome) = (self.observer.statistics(), &self.outcome);
        let worth = outcome.worth();
        let teams = Side::BOTH.map(|side| {
            let mut team = self.teams[side as usize].clone();
            let [ours, theirs] = [side, side.opponents()].map(|side| outcome.score[side as usize]);
            let movement = statistics.teams[side as usize];
            (team.goals, team.wins) =
                (ours.into(), (outcome.is_finished() && ours > theirs).into());
            team.possession_s = movement.possession_s;
            team.line = Mean::measured(movement.line.value(), worth);
            team.measures = measures(&statistics, &[side], worth);
            add_shots_and_passes(&mut team, &statistics, side);
            team
        });
        Figures {
            teams,
            measures: measures(&statistics, &Side::BOTH, worth),
            matches: 1,
            finished: outcome.is_finished().into(),
            played_s: outcome.played_s(),
            worth,
            outcome: Some(outcome.clone()),
        }
    }
}

/// When matches are pooled, a share or a mean from a short one weighs less.
fn measures(statistics: &Statistics, sides: &[Side], worth: f64) -> Measures {
    METRICS.each_ref().map(|metric| {
        let weight = if is_count(metric) { 1.0 } else { worth };
        Mean::measured((metric.measure)(statistics, sides), weight)
    })
}

fn add_shots_and_passes(team: &mut Team, statistics: &Statistics, side: Side) {
    for shot in statistics.rows("shot", &[side]) {
        let fate = match shot.outcome {
            Some("goal") => Fate::Goal,
            Some("saved") => Fate::Saved,
            Some("blocked") => Fate::Blocked,
            _ => Fate::OffTarget,
        };
        team.shots.push((side.turn(shot.at), fate));
    }
    for pass in statistics.rows("pass", &[side]) {
        if let (Some(from), Some(to), Some((_, end))) = (pass.player, pass.receiver, pass.end) {
            let [from, to] = [from, to].map(PlayerId::place);
            team.passes[from][to] += 1;
            team.passed_at[from] += Average::at(side.turn(pass.at));
            team.passed_at[to] += Average::at(side.turn(end));
        }
    }
}
