//! The figures that an analyst would take from a match, from its events and frames alone.

mod metrics;

pub(crate) use metrics::{METRICS, Metric};

use super::average::{Mean, mean};
use crate::{
    exchange::events::{Logged, log},
    pitch::{
        Clock, Happening, MatchEvent, Part, PlayerId, Purpose, Side, Snapshot, Tick, TouchKind,
        Vec2,
    },
    sim::Match,
};

/// Movement is measured over steps of this length.
const STEP: Tick = Tick(10);
const WALKING_MPS: f32 = 2.0;
const HIGH_SPEED_MPS: f32 = 5.5;
const CROWD_M: f32 = 10.0;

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
    events: Vec<MatchEvent>,
    teams: [Movement; 2],
    possession: Option<Side>,
    last_step: Option<Snapshot>,
}

/// A match, or as much of it as was observed.
#[derive(Clone, Debug)]
pub(crate) struct Statistics {
    pub rows: Vec<Logged>,
    pub teams: [Movement; 2],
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
    /// Call it after every step of a match.
    pub(crate) fn watch(&mut self, game: &Match) {
        if !game.events().is_empty() || game.tick().0.is_multiple_of(STEP.0) {
            self.see(&game.snapshot(), game.events());
        }
    }

    /// Takes in a frame and the events of its tick. Frames must come in order, five or more a second.
    pub(crate) fn see(&mut self, frame: &Snapshot, events: &[MatchEvent]) {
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
            if touch.kind == TouchKind::Strike(Purpose::Pass) && restart.is_none() {
                self.measure_shape(frame, touch.by);
            }
        }
        if self.last_step.as_ref().is_none_or(|last| frame.tick >= last.tick + STEP)
            && let Some(last) = self.last_step.replace(frame.clone())
            && last.clock.period == frame.clock.period
        {
            self.measure_step(&last, frame);
        }
    }

    fn measure_shape(&mut self, frame: &Snapshot, passer: PlayerId) {
        let (side, here) = (passer.side(), frame.players[passer.index()].position);
        let [ours, theirs] = [side, side.opponents()].map(|side| extent(outfield(frame, side)));
        let gap = |player: PlayerId| {
            let figure = &frame.players[player.index()];
            figure.playing.then(|| figure.position.distance(here))
        };
        let nearest = side.opponents().players().filter_map(gap).fold(100.0, f32::min);
        let crowd = PlayerId::all().filter_map(gap).filter(|&gap| gap <= CROWD_M).count() as f32;
        let values = [ours.x, ours.y, theirs.x, theirs.y, nearest, crowd];
        self.teams[side as usize]
            .shape
            .iter_mut()
            .zip(values)
            .for_each(|(mean, value)| mean.add(value));
    }

    fn measure_step(&mut self, before: &Snapshot, after: &Snapshot) {
        let seconds = after.tick.since(before.tick);
        for player in PlayerId::all().filter(|player| !player.is_keeper()) {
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
        for side in Side::BOTH {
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
        Statistics { rows: log(&self.events), teams: self.teams }
    }
}

impl Statistics {
    /// The events of a kind, by these sides.
    pub(crate) fn rows<'a>(
        &'a self,
        kind: &'a str,
        sides: &'a [Side],
    ) -> impl Iterator<Item = &'a Logged> + Clone {
        self.rows.iter().filter(move |row| row.kind == kind && sides.contains(&row.side))
    }

    /// The shots that were not penalties.
    pub(crate) fn open_shots<'a>(
        &'a self,
        sides: &'a [Side],
    ) -> impl Iterator<Item = &'a Logged> + Clone {
        self.rows("shot", sides).filter(move |shot| {
            self.rows("penalty", sides).all(|penalty| penalty.clock != shot.clock)
        })
    }

    /// A side's share of the time for which the ball was in play.
    pub(crate) fn possession(&self, side: Side) -> Option<f64> {
        let total = self.teams[0].possession_s + self.teams[1].possession_s;
        (total > 0.0).then(|| self.teams[side as usize].possession_s / total)
    }
}
