//! The tracked frames on our clock, with everybody in a place.

use crate::{
    pitch::{
        Clock, Field, Happening, MatchEvent, PLAYERS, PlayerId, Shirt, TICKS_PER_SECOND, Tick,
        Vec2, Vec3,
    },
    record::LONGEST_JOIN,
};

/// An event belongs to a still that is this near.
const NEAR: Tick = Tick(TICKS_PER_SECOND);

/// A player's or an official's place. It keeps its number while it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spot {
    pub at: Vec2,
    pub number: u8,
    pub is_there: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub tick: Tick,
    pub clock: Clock,
    /// The players, then the referee and his assistants.
    pub people: [Spot; PLAYERS + 3],
    pub ball: Vec3,
    pub sees_ball: bool,
    pub in_play: Option<bool>,
}

impl Row {
    /// Whether play ran on unbroken from an earlier row to this one.
    pub(super) fn joins(&self, earlier: &Self) -> bool {
        self.clock.period == earlier.clock.period && self.tick <= earlier.tick + LONGEST_JOIN
    }

    /// Itself moved `share` of the way to another row, wherever both have the same person.
    pub(super) fn toward(&self, other: &Self, share: f32) -> Self {
        let mut row = self.clone();
        for (spot, then) in row.people.iter_mut().zip(&other.people) {
            if then.is_there && then.number == spot.number {
                spot.at = spot.at.lerp(then.at, share);
            }
        }
        if self.sees_ball == other.sees_ball {
            row.ball = self.ball.lerp(other.ball, share);
        }
        row
    }

    pub(super) fn players(&self) -> impl Iterator<Item = (PlayerId, Vec2)> + Clone {
        let places = (0..PLAYERS).filter(|&index| self.people[index].is_there);
        places.map(|index| (PlayerId::at(index), self.people[index].at))
    }

    /// Of the players that `counts` admits, the nearest to a point, and how far he is from it.
    pub(super) fn nearest(
        &self,
        point: Vec2,
        counts: impl Fn(PlayerId) -> bool,
    ) -> Option<(PlayerId, f32)> {
        let players = self.players().filter(|&(player, _)| counts(player));
        players.map(|(player, at)| (player, at.distance(point))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The place that a shirt has or last had.
    pub(super) fn wearer(&self, shirt: Shirt) -> Option<PlayerId> {
        let spot = |player: &PlayerId| self.people[player.index()];
        let wearers = shirt.side.players().filter(|player| spot(player).number == shirt.number);
        wearers.max_by_key(|player| spot(player).is_there)
    }

    /// Something that happens now, at the ball.
    pub(super) fn event(&self, what: Happening) -> MatchEvent {
        MatchEvent { tick: self.tick, clock: self.clock, at: self.ball, what }
    }

    /// The same, at its logged place if it has one.
    pub(super) fn event_at(&self, at: Option<Vec2>, what: Happening) -> MatchEvent {
        MatchEvent { at: at.map_or(self.ball, |at| at.extend(self.ball.z)), ..self.event(what) }
    }

    /// Whether nothing at all is tracked in it.
    pub(super) fn is_blank(&self) -> bool {
        !self.sees_ball && self.players().next().is_none()
    }
}

pub(super) struct Course {
    /// In order, never empty, and no two at one tick.
    pub rows: Vec<Row>,
    pub field: Field,
    /// The tick at which each period that has a row began.
    pub began: [Option<Tick>; 5],
}

pub(super) fn ticks(seconds: f64) -> Tick {
    Tick((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
}

impl Course {
    /// The tick at which a period begins, after the last of the one before.
    pub(super) fn next_period_begins(last: Option<Tick>) -> Tick {
        last.map_or(Tick(0), |last| Tick((last.0 / 10 + 1) * 10))
    }

    pub(super) fn tracked(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.is_blank())
    }

    /// The times of the first frame and of the last.
    pub(super) fn tracked_span(&self) -> [Clock; 2] {
        [self.tracked().next(), self.tracked().next_back()]
            .map(|it| it.unwrap_or(&self.rows[0]).clock)
    }

    /// Whether the ball is tracked well enough to show what is done with it.
    pub(super) fn follows_the_ball(&self) -> bool {
        let live = self.tracked().filter(|row| row.in_play != Some(false));
        let (all, seen) =
            live.fold((0, 0), |(all, seen), row| (all + 1, seen + usize::from(row.sees_ball)));
        self.is_continuous() && seen > 0 && 4 * seen >= all
    }

    /// The last row at or before a tick, or else the first.
    pub(super) fn index_at(&self, tick: Tick) -> usize {
        self.rows.partition_point(|row| row.tick <= tick).saturating_sub(1)
    }

    /// The moment at a tick, blended from the rows around it if they join.
    pub(super) fn at(&self, tick: Tick) -> Row {
        self.after(self.index_at(tick), tick)
    }

    /// The same, given [`Course::index_at`].
    pub(super) fn after(&self, index: usize, tick: Tick) -> Row {
        let row = &self.rows[index];
        match self.rows.get(index + 1).filter(|next| tick > row.tick && next.joins(row)) {
            Some(next) => Row {
                tick,
                clock: Clock {
                    elapsed: row.clock.elapsed + Tick(tick.0 - row.tick.0),
                    ..row.clock
                },
                ..row.toward(next, tick.since(row.tick) / next.tick.since(row.tick))
            },
            None => row.clone(),
        }
    }

    /// The tick of a time that is tracked, or of the nearest frame within a second of it.
    pub(super) fn tick_near(&self, period: u8, time_s: f64) -> Option<Tick> {
        let tick = self.began[usize::from(period) - 1]? + ticks(time_s);
        let index = self.index_at(tick);
        let around = self.rows[index..].iter().take(2).filter(|row| row.clock.period == period);
        match Vec::from_iter(around)[..] {
            [before, after] if before.tick <= tick && after.joins(before) => Some(tick),
            ref rows => {
                let nearest =
                    rows.iter().map(|row| row.tick).min_by_key(|it| it.0.abs_diff(tick.0));
                nearest.filter(|nearest| nearest.0.abs_diff(tick.0) <= NEAR.0)
            }
        }
    }

    /// The ball's mean velocity over `span` before a row, or after it. `None` if it was not seen.
    pub(super) fn ball_velocity(&self, index: usize, span: Tick, ahead: bool) -> Option<Vec2> {
        let (here, mut far) = (&self.rows[index], index);
        while self.rows[far].tick.0.abs_diff(here.tick.0) < span.0 {
            let next = if ahead { far + 1 } else { far.checked_sub(1)? };
            let (earlier, later) = (&self.rows[far.min(next)], self.rows.get(far.max(next))?);
            far = (later.joins(earlier) && earlier.sees_ball && later.sees_ball).then_some(next)?;
        }
        let [from, to] = [index.min(far), index.max(far)].map(|index| &self.rows[index]);
        Some((to.ball - from.ball).truncate() / to.tick.since(from.tick))
    }

    /// Whether most of it is continuous play and not stills.
    pub(super) fn is_continuous(&self) -> bool {
        2 * self.rows.windows(2).filter(|pair| pair[1].joins(&pair[0])).count()
            >= self.tracked().count()
    }

    /// How far outside the lines a point is. Negative inside them.
    pub(super) fn beyond(&self, point: Vec2) -> f32 {
        (point.abs() - self.field.corner()).max_element()
    }
}
