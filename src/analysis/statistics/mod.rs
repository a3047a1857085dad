//! The figures that an analyst would take from a match, from its events and frames alone.

mod metrics;

pub(crate) use metrics::{Basis, METRICS, Metric};

use super::average::{Mean, mean};
use crate::{
    exchange::{
        EventKind,
        events::{Logged, log},
    },
    pitch::{
        Clock, Field, Happening, Layout, MatchEvent, Part, PlayerId, Purpose, RestartKind, Side,
        Snapshot, Tick, TouchKind, Vec2,
    },
    record::LONGEST_JOIN,
    sim::Match,
};

/// Movement is measured over steps of this length.
const STEP: Tick = Tick(10);
const WALKING_MPS: f32 = 2.0;
const HIGH_SPEED_MPS: f32 = 5.5;
const CROWD_M: f32 = 10.0;
/// By Law 1.
const SHORTEST_PITCH_M: f32 = 90.0;

/// Whether it is eleven-a-side football on a grown players' pitch, as the real figures are.
pub(crate) fn is_a_full_match(layout: &Layout) -> bool {
    !layout.is_drill && layout.field.half_length >= SHORTEST_PITCH_M / 2.0
}

/// What a frame shows. Tracking may lack any of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen {
    pub anybody: bool,
    /// Whether a touch at this moment would be known.
    pub touches: bool,
    pub whole_teams: bool,
}

impl Seen {
    pub(crate) const ALL: Self = Self { anybody: true, touches: true, whole_teams: true };
}

/// What the frames say of one team.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Movement {
    /// Seconds for which the ball was in play and theirs.
    pub possession_s: f64,
    /// The mean metres upfield of halfway of the outfield players, while the ball is in play.
    pub depth: Mean,
    /// That of their last outfield player, while the other team has it.
    pub line: Mean,
    pub headers: u32,
    speed: Mean,
    walking: Mean,
    high_speed: Mean,
    /// At their passes: their own length and width, the other team's, the nearest opponent and the crowd.
    shape: [Mean; 6],
}

/// Takes in a match frame by frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Observer {
    field: Field,
    /// If so, what became of a ball is not known across a break in the tracking.
    has_inferred_touches: bool,
    events: Vec<MatchEvent>,
    /// How many events there had been at each such break.
    breaks: Vec<usize>,
    last_seen: Option<Tick>,
    teams: [Movement; 2],
    possession: Option<Side>,
    last_step: Option<Snapshot>,
}

/// A match, or as much of it as was observed.
#[derive(Clone, Debug)]
pub(crate) struct Statistics {
    pub rows: Vec<Logged>,
    pub teams: [Movement; 2],
    pub field: Field,
}

/// The outfield players of a side, with it attacking toward +x.
fn outfield(frame: &Snapshot, side: Side) -> impl Iterator<Item = Vec2> + Clone + '_ {
    let figures =
        frame.players[PlayerId::new(side, 1).index()..=PlayerId::new(side, 10).index()].iter();
    figures.filter(|figure| figure.playing).map(move |figure| side.turn(figure.position))
}

fn extent(places: impl Iterator<Item = Vec2> + Clone) -> Vec2 {
    places.clone().reduce(Vec2::max).unwrap_or_default()
        - places.reduce(Vec2::min).unwrap_or_default()
}

impl Observer {
    pub(crate) fn new(field: Field, has_inferred_touches: bool) -> Self {
        Self { field, has_inferred_touches, ..Self::default() }
    }

    /// Call it after every step of a match.
    pub(crate) fn watch(&mut self, game: &Match) {
        if !game.events().is_empty() || game.tick().0.is_multiple_of(STEP.0) {
            self.see(&game.snapshot(), game.events(), Seen::ALL);
        }
    }

    /// Takes in a frame and the events of its tick. Frames must come in order, and five or more a
    /// second while play runs on.
    pub(crate) fn see(&mut self, frame: &Snapshot, events: &[MatchEvent], seen: Seen) {
        let joins = self
            .last_seen
            .replace(frame.tick)
            .is_some_and(|last| frame.tick <= last + LONGEST_JOIN);
        self.last_step.take_if(|_| !joins);
        if !joins || !seen.touches {
            self.possession = None;
            if self.has_inferred_touches && self.breaks.last() != Some(&self.events.len()) {
                self.breaks.push(self.events.len());
            }
        }
        self.events.extend_from_slice(events);
        if frame.clock.period == Clock::SHOOT_OUT {
            return;
        }
        for event in events {
            let Happening::Touch { touch, restart } = event.what else { continue };
            let side = touch.by.side();
            self.possession =
                if touch.kind.gives_possession() { Some(side) } else { self.possession };
            self.teams[side as usize].headers += u32::from(touch.part == Part::Head);
            if touch.kind == TouchKind::Strike(Purpose::Pass)
                && restart.is_none()
                && seen.whole_teams
            {
                self.measure_shape(frame, touch.by);
            }
        }
        if self.last_step.as_ref().is_none_or(|last| frame.tick >= last.tick + STEP)
            && let Some(last) = self.last_step.replace(frame.clone())
            && last.clock.period == frame.clock.period
        {
            self.measure_step(&last, frame, seen);
        }
    }

    fn measure_shape(&mut self, frame: &Snapshot, passer: PlayerId) {
        let (side, here) = (passer.side(), frame.players[passer.index()].position);
        let [ours, theirs] = [side, side.opponents()].map(|side| extent(outfield(frame, side)));
        let gap = |player: PlayerId| {
            let figure = &frame.players[player.index()];
            figure.playing.then(|| figure.position.distance(here))
        };
        let Some(nearest) = side.opponents().players().filter_map(gap).reduce(f32::min) else {
            return;
        };
        let crowd = PlayerId::all().filter_map(gap).filter(|&gap| gap <= CROWD_M).count() as f32;
        let values = [ours.x, ours.y, theirs.x, theirs.y, nearest, crowd];
        self.teams[side as usize]
            .shape
            .iter_mut()
            .zip(values)
            .for_each(|(mean, value)| mean.add(value));
    }

    fn measure_step(&mut self, before: &Snapshot, after: &Snapshot, seen: Seen) {
        let seconds = after.tick.since(before.tick);
        for player in PlayerId::all().filter(|player| !player.is_keeper() && seen.whole_teams) {
            let [from, to] = [before, after].map(|frame| &frame.players[player.index()]);
            if from.playing && to.playing && from.number == to.number {
                let (team, speed) = (
                    &mut self.teams[player.side() as usize],
                    from.position.distance(to.position) / seconds,
                );
                team.speed.add(speed);
                team.walking.add(speed < WALKING_MPS);
                team.high_speed.add(speed > HIGH_SPEED_MPS);
            }
        }
        let Some(owner) = self.possession.filter(|_| before.restart.is_none()) else { return };
        self.teams[owner as usize].possession_s += f64::from(seconds);
        for side in Side::BOTH.into_iter().filter(|_| seen.whole_teams) {
            let (team, depths) =
                (&mut self.teams[side as usize], outfield(before, side).map(|place| place.x));
            mean(depths.clone()).into_iter().for_each(|depth| team.depth.add(depth));
            depths
                .reduce(f32::min)
                .into_iter()
                .filter(|_| side != owner)
                .for_each(|last| team.line.add(last));
        }
    }

    /// The team that last played the ball on purpose.
    pub(crate) fn possession(&self) -> Option<Side> {
        self.possession
    }

    pub(crate) fn statistics(&self) -> Statistics {
        let ends = self.breaks.iter().copied().chain([self.events.len()]);
        let stretches = [0].into_iter().chain(ends.clone()).zip(ends);
        let rows = stretches.flat_map(|(from, to)| {
            let mut rows = log(&self.events[from..to]);
            let passes = rows
                .iter_mut()
                .filter(|row| row.kind == EventKind::Pass && self.has_inferred_touches);
            passes.filter(|pass| pass.end.is_none()).for_each(|pass| pass.outcome = None);
            rows
        });
        Statistics { rows: rows.collect(), teams: self.teams, field: self.field }
    }
}

impl Statistics {
    /// With only the events at these times.
    pub(crate) fn during(&self, counts: impl Fn(Clock) -> bool) -> Self {
        Self { rows: self.rows.iter().filter(|row| counts(row.clock)).cloned().collect(), ..*self }
    }

    /// The events of a kind, by these sides.
    pub(crate) fn rows<'a>(
        &'a self,
        kind: EventKind,
        sides: &'a [Side],
    ) -> impl Iterator<Item = &'a Logged> + Clone {
        self.rows.iter().filter(move |row| row.kind == kind && sides.contains(&row.side))
    }

    /// The shots that were not penalties.
    pub(crate) fn open_shots<'a>(
        &'a self,
        sides: &'a [Side],
    ) -> impl Iterator<Item = &'a Logged> + Clone {
        self.rows(EventKind::Shot, sides).filter(move |shot| {
            self.rows(EventKind::Restart(RestartKind::Penalty), sides)
                .all(|penalty| penalty.clock != shot.clock)
        })
    }

    /// A side's share of the time for which the ball was in play.
    pub(crate) fn possession(&self, side: Side) -> Option<f64> {
        let total = self.teams[0].possession_s + self.teams[1].possession_s;
        (total > 0.0).then(|| self.teams[side as usize].possession_s / total)
    }
}
