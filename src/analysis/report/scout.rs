//! Takes in one match, live or recorded, and gives its figures.

use super::{
    cases::Base,
    coverage::Coverage,
    figures::{Fate, Figures, Team},
    outcome::Outcome,
    tally::Tally,
};
use crate::{
    analysis::average::{Average, Mean, add_each},
    analysis::statistics::{METRICS, Movement, Observer, Statistics},
    exchange::{self, EventKind},
    files::FileError,
    pitch::{
        Clock, Happening, MatchEvent, PLAYERS, PlayerId, Side, Snapshot, Spirits, TeamSheets, Tick,
        Vec2, percent,
    },
    record::{LONGEST_JOIN, Provenance, Recording, SPIRITS_TICKS},
    scenario::Setup,
};

/// Places are sampled this often, whatever frames there are between.
const SAMPLE_TICKS: u32 = 10;

/// A match as far as it has been seen.
#[derive(Clone, Debug)]
pub(crate) struct Scout {
    sheets: TeamSheets,
    coverage: Coverage,
    observer: Observer,
    outcome: Outcome,
    teams: [Team; 2],
    last_tick: Option<Tick>,
    /// The places that somebody has been seen in.
    filled: [bool; PLAYERS],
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
    fn new(sheets: &TeamSheets, half_length: Tick, coverage: Coverage) -> Self {
        let mut teams = Side::BOTH.map(|side| Team::new(&sheets[side]));
        if teams[0].name == teams[1].name {
            Side::BOTH.iter().for_each(|&side| teams[side as usize].name += &format!(" ({side})"));
        }
        if coverage.has_minds() {
            teams.iter_mut().for_each(|team| team.cases.base = Base::Lost);
        }
        Self {
            sheets: sheets.clone(),
            observer: Observer::new(coverage.field, coverage.has_inferred_touches()),
            coverage,
            outcome: Outcome::new(half_length),
            teams,
            last_tick: None,
            filled: [false; _],
            playing: Vec::new(),
        }
    }

    /// For a match that has not yet been stepped.
    pub(crate) fn at_kick_off(game: &crate::sim::Match) -> Self {
        let coverage = Coverage::new(Provenance::Played, &game.setup().layout);
        let mut scout = Self::new(game.sheets(), game.setup().half_length(), coverage);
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
        let coverage = Coverage::new(recording.provenance().clone(), recording.layout());
        let mut scout = Self::new(recording.sheets(), recording.half_length(), coverage);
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

    /// Where a place is on the maps: on a pitch of the usual size, with `side` attacking toward +x.
    fn mapped(&self, side: Side, place: Vec2) -> Vec2 {
        side.turn(place) / self.coverage.field.stretch()
    }

    /// A place that tracking gives to one shirt after another is nobody's.
    fn number_places(&mut self, frame: &Snapshot, events: &[MatchEvent]) {
        for event in events {
            if let Happening::Renumbered { place, .. } = event.what {
                self.teams[place.side() as usize].numbers[place.place()] = None;
            }
        }
        for (player, figure) in frame.playing() {
            if !std::mem::replace(&mut self.filled[player.index()], true) {
                self.teams[player.side() as usize].numbers[player.place()] = Some(figure.number);
            }
        }
    }

    fn see(&mut self, frame: &Snapshot, events: &[MatchEvent]) {
        let seen = self.coverage.see(frame, events);
        self.outcome.see(frame, events, &self.sheets);
        let is_alone =
            self.last_tick.replace(frame.tick).is_none_or(|last| frame.tick > last + LONGEST_JOIN);
        let is_sample = is_alone || frame.tick.0.is_multiple_of(SAMPLE_TICKS);
        if !is_sample && events.is_empty() {
            return;
        }
        self.number_places(frame, events);
        events.iter().for_each(|event| self.sheets.note(event));
        // Nothing in a shoot-out counts toward the match, not even a card.
        let events = &events[..events.partition_point(|it| it.clock.period != Clock::SHOOT_OUT)];
        self.observer.see(frame, events, seen);
        for event in events {
            if let Happening::Touch { touch, restart: None } = event.what {
                let side = touch.by.side();
                let at = self.mapped(side, event.at.truncate());
                self.teams[side as usize].touches.note(at);
            }
        }
        self.playing.clear();
        if frame.clock.period != Clock::SHOOT_OUT {
            self.playing.extend(PlayerId::all().filter(|&it| frame.is_playing(it)));
        }
        for &player in self.playing.iter().filter(|_| is_sample && frame.restart.is_none()) {
            let (side, place) = (player.side(), player.place());
            let at = self.mapped(side, frame.players[player.index()].position);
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

    /// What a reader must know of what the frames lack, each as a sentence.
    pub(super) fn gaps(&self) -> Vec<String> {
        self.coverage.gaps(self.outcome.half_length)
    }

    /// The match so far.
    pub(crate) fn figures(&self) -> Figures {
        let (statistics, coverage) = (self.observer.statistics(), &self.coverage);
        let mut outcome = self.outcome.clone();
        outcome.may_lack_goals = coverage.may_lack_goals(outcome.goals.iter().map(|goal| goal.0));
        let is_decided = outcome.is_finished() && coverage.tells_score() && !outcome.may_lack_goals;
        let measures = |sides: &[Side]| {
            METRICS
                .each_ref()
                .map(|it| Tally::of(it, (&statistics, sides), (coverage, outcome.half_length)))
        };
        let stretch = f64::from(coverage.field.stretch().x);
        let teams = Side::BOTH.map(|side| {
            let mut team = self.teams[side as usize].clone();
            let [ours, theirs] = [side, side.opponents()].map(|side| outcome.score[side as usize]);
            let Movement { possession_s, line, .. } = statistics.teams[side as usize];
            (team.goals, team.wins) = (ours.into(), (is_decided && ours > theirs).into());
            if coverage.tells_possession() {
                team.possession_s = possession_s;
                let depth = line.value().filter(|_| coverage.shows_whole_teams());
                team.line = Mean::measured(depth.map(|depth| depth / stretch), line.weight());
            }
            team.measures = measures(&[side]);
            self.add_shots_and_passes(&mut team, &statistics, side);
            team
        });
        Figures {
            teams,
            measures: measures(&Side::BOTH),
            matches: 1,
            scored: coverage.tells_score().into(),
            finished: outcome.is_finished().into(),
            decided: is_decided.into(),
            with_minds: coverage.has_minds().into(),
            played_s: coverage.played().seconds(),
            stretch: Mean::of([stretch], 1.0),
            outcome: Some(outcome),
        }
    }

    fn add_shots_and_passes(&self, team: &mut Team, statistics: &Statistics, side: Side) {
        for shot in statistics.rows(EventKind::Shot, &[side]) {
            let fate = match shot.outcome {
                Some(exchange::Outcome::Goal) => Fate::Goal,
                Some(exchange::Outcome::Saved) => Fate::Saved,
                Some(exchange::Outcome::Blocked) => Fate::Blocked,
                _ => Fate::OffTarget,
            };
            team.shots.push((self.mapped(side, shot.at), fate));
        }
        for pass in statistics.rows(EventKind::Pass, &[side]) {
            if let (Some(from), Some(to), Some((_, end))) = (pass.player, pass.receiver, pass.end) {
                let [from, to] = [from, to].map(PlayerId::place);
                team.passes[from][to] += 1;
                team.passed_at[from] += Average::at(self.mapped(side, pass.at));
                team.passed_at[to] += Average::at(self.mapped(side, end));
            }
        }
    }
}
