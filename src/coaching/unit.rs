//! The debrief of a whole unit, which is the outfield of the drill's own team: its line, its
//! distances, who pressed and who covered, and with the ball its support and its passes.

use serde::{Deserialize, Serialize};

use super::{
    Repetition,
    defending::{COVERING_M, FEWEST_MOMENTS, PRESSING_M, Threat},
    words::how_often,
};
use crate::{
    analysis::average::mean,
    pitch::{Happening, PlayerId, Snapshot, Tick},
};

/// A unit that is right this often is praised.
const SOUND: f32 = 0.7;
/// The man on the ball has support from a team-mate who is this far off.
const SUPPORTING_M: std::ops::Range<f32> = 5.0..20.0;
/// One who comes at the ball this fast, from within the second distance, is pressing it.
const CLOSING: [f32; 2] = [2.5, 10.0];
/// Support from one who is slower than this is none.
const MOVING_MPS: f32 = 1.5;
/// One who is slower than this is not pressing, even if the ball is brought to him.
const JOCKEYING_MPS: f32 = 0.3;
/// What is left of the score of a repetition that has failed.
const FAILED: f64 = 0.75;
const LONGEST_MOVE: usize = 8;

/// One sentence of a debrief, with the tick that shows it and whether it is praise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub words: String,
    pub tick: Tick,
    pub is_good: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnitDebrief {
    /// The mean of the shares of the time for which each thing was right, scaled by how much of it
    /// they pressed or supported, so that a good shape does not make up for standing still.
    pub score: Option<u8>,
    pub remarks: Vec<Remark>,
}

/// One moment of one topic.
enum Sample {
    /// With the one who did it, if it takes only one.
    Right(Option<PlayerId>),
    /// How badly, and in what way.
    Wrong(f32, String),
}

struct Unit<'a> {
    repetition: &'a Repetition,
    players: Vec<PlayerId>,
    person: &'a dyn Fn(PlayerId) -> Option<String>,
}

impl Unit<'_> {
    fn name(&self, player: PlayerId) -> String {
        (self.person)(player).unwrap_or_else(|| self.repetition.name(player))
    }

    /// Each of them with his distance from a player, nearest first.
    fn by_distance(&self, frame: &Snapshot, to: PlayerId) -> Vec<(PlayerId, f32)> {
        let gap = |it: PlayerId| {
            frame.players[it.index()].position.distance(frame.players[to.index()].position)
        };
        let mut all =
            Vec::from_iter(self.players.iter().filter(|&&it| it != to).map(|&it| (it, gap(it))));
        all.sort_by(|a, b| a.1.total_cmp(&b.1));
        all
    }

    fn line(&self, frame: &Snapshot, holder: PlayerId) -> Option<Sample> {
        let each = self.players.iter().filter_map(|&me| {
            Some((me, Threat { repetition: self.repetition, frame, holder, me }.line()?))
        });
        let each = Some(Vec::from_iter(each)).filter(|it| it.len() > 1)?;
        let worst = each
            .into_iter()
            .filter_map(|(me, it)| Some((me, it.fault?)))
            .max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        Some(worst.map_or(Sample::Right(None), |(me, (by, deed, _))| {
            Sample::Wrong(by, format!("{} was {deed}", self.name(me)))
        }))
    }

    /// Between neighbours across the pitch.
    fn distances(&self, frame: &Snapshot, _: PlayerId) -> Option<Sample> {
        let (mut across, at) =
            (self.players.clone(), |it: PlayerId| frame.players[it.index()].position);
        across.sort_by(|&a, &b| at(a).y.total_cmp(&at(b).y));
        let gaps = across.windows(2).map(|pair| (pair, at(pair[0]).distance(at(pair[1]))));
        let miss = |gap_m: f32| (COVERING_M[0] - gap_m).max(gap_m - COVERING_M[1]);
        let (pair, gap_m) = gaps.max_by(|a, b| miss(a.1).total_cmp(&miss(b.1)))?;
        let words =
            || format!("{} and {} were {gap_m:.0} m apart", self.name(pair[0]), self.name(pair[1]));
        Some(if miss(gap_m) > 0.0 {
            Sample::Wrong(miss(gap_m), words())
        } else {
            Sample::Right(None)
        })
    }

    fn presser(
        &self,
        frame: &Snapshot,
        holder: PlayerId,
    ) -> Option<Result<PlayerId, (PlayerId, f32)>> {
        let &(nearest, gap_m) = self.by_distance(frame, holder).first()?;
        let [him, ball] = [nearest, holder].map(|it| &frame.players[it.index()]);
        let is_closing = him.velocity.dot((ball.position - him.position).normalize_or_zero())
            > CLOSING[0]
            && gap_m < CLOSING[1];
        Some(if gap_m < PRESSING_M && him.velocity.length() > JOCKEYING_MPS || is_closing {
            Ok(nearest)
        } else {
            Err((nearest, gap_m))
        })
    }

    /// A ball that is far from all of them asks for none.
    fn pressure(&self, frame: &Snapshot, holder: PlayerId) -> Option<Sample> {
        match self.presser(frame, holder)? {
            Ok(presser) => Some(Sample::Right(Some(presser))),
            Err((_, gap_m)) if gap_m > COVERING_M[1] => None,
            Err((nearest, gap_m)) => Some(Sample::Wrong(
                gap_m,
                format!("{} was the nearest, and stood {gap_m:.0} m off", self.name(nearest)),
            )),
        }
    }

    /// By one who is near the presser, and on the side of him that is away from the ball.
    fn cover(&self, frame: &Snapshot, holder: PlayerId) -> Option<Sample> {
        let (presser, at) =
            (self.presser(frame, holder)?.ok()?, |it: PlayerId| frame.players[it.index()].position);
        let (others, back) =
            (self.by_distance(frame, presser), presser.side().turn(-crate::pitch::Vec2::X));
        let back = if self.repetition.setup.layout.field.has_goals() {
            back
        } else {
            at(presser) - at(holder)
        };
        let covers = |it: &&(PlayerId, f32)| {
            it.1 <= COVERING_M[1] && (at(it.0) - at(presser)).dot(back) > 0.0
        };
        let alone = Sample::Wrong(
            others.first()?.1,
            format!("{} pressed with nobody behind", self.name(presser)),
        );
        Some(others.iter().find(covers).map_or(alone, |it| Sample::Right(Some(it.0))))
    }

    fn support(&self, frame: &Snapshot, holder: PlayerId) -> Option<Sample> {
        let others = self.by_distance(frame, holder);
        let alone = Sample::Wrong(
            others.first()?.1,
            format!("{} had nobody moving to help", self.name(holder)),
        );
        Some(
            others
                .iter()
                .find(|it| {
                    SUPPORTING_M.contains(&it.1)
                        && frame.players[it.0.index()].velocity.length() > MOVING_MPS
                })
                .map_or(alone, |it| Sample::Right(Some(it.0))),
        )
    }

    /// With the share of its moments in which it was right.
    fn topic(
        &self,
        (what, by): (&str, &str),
        is_defending: bool,
        measure: fn(&Self, &Snapshot, PlayerId) -> Option<Sample>,
    ) -> Option<(f32, Remark)> {
        let sample = |tick: Tick| {
            let frame = self.repetition.frame(tick);
            let holder = frame.holder.filter(|it| {
                (it.side() != self.repetition.trainee.side()) == is_defending
                    && frame.restart.is_none()
            })?;
            Some((tick, measure(self, frame, holder)?))
        };
        let samples = Some(Vec::from_iter(self.repetition.settled_ticks().filter_map(sample)))
            .filter(|it| it.len() >= FEWEST_MOMENTS)?;
        let right =
            Vec::from_iter(samples.iter().filter_map(|it| {
                if let Sample::Right(by) = it.1 { Some((it.0, by)) } else { None }
            }));
        let wrong = samples.iter().filter_map(|it| {
            if let Sample::Wrong(by, how) = &it.1 { Some((it.0, *by, how)) } else { None }
        });
        let (share, worst) =
            (right.len() as f32 / samples.len() as f32, wrong.max_by(|a, b| a.1.total_cmp(&b.1)));
        let count = |player| right.iter().filter(|it| it.1 == Some(player)).count();
        let mut doers = Vec::from_iter(self.players.iter().copied().filter(|&it| count(it) > 0));
        doers.sort_by_key(|&it| std::cmp::Reverse(count(it)));
        let doers = Vec::from_iter(doers.into_iter().map(|it| self.name(it))).join(", then ");
        let mut words = format!("{what} {}.", how_often(share));
        words.extend((!doers.is_empty()).then(|| format!(" {by}: {doers}.")));
        words.extend(worst.map(|it| format!(" At {:.1} s {}.", it.0.seconds(), it.2)));
        let tick = worst.map_or(samples[samples.len() / 2].0, |it| it.0);
        Some((share, Remark { words, tick, is_good: Some(share >= SOUND) }))
    }

    /// Who had the ball in turn, until the team first lost it.
    fn passes(&self) -> Option<Remark> {
        let touches = self.repetition.happenings().filter_map(|(tick, what)| match what {
            Happening::Touch { touch, .. } if touch.kind.gives_possession() => {
                Some((tick, touch.by))
            }
            _ => None,
        });
        let is_ours = |it: &(Tick, PlayerId)| it.1.side() == self.repetition.trainee.side();
        let mut all = Vec::from_iter(touches.skip_while(|it| !is_ours(it)).take_while(is_ours));
        all.dedup_by_key(|it| it.1);
        let names = Vec::from_iter(all.iter().take(LONGEST_MOVE).map(|it| self.name(it.1)));
        Some(Remark {
            words: format!("The ball went from {}.", names.join(" to ")),
            tick: all.get(1)?.0,
            is_good: None,
        })
    }
}

impl UnitDebrief {
    /// `person` gives the name of whoever drove a player.
    pub(crate) fn of(repetition: &Repetition, person: &dyn Fn(PlayerId) -> Option<String>) -> Self {
        let (start, layout) = (repetition.frame(Tick(0)), &repetition.setup.layout);
        let is_in_it = |it: &PlayerId| {
            start.is_playing(*it)
                && !it.is_keeper()
                && !layout.is_neutral(*it)
                && !layout.mannequins.contains(it)
        };
        let unit = Unit {
            repetition,
            players: repetition.trainee.side().players().filter(is_in_it).collect(),
            person,
        };
        let topics = [
            unit.topic(("The line was level", ""), true, Unit::line),
            unit.topic(("The distances were right", ""), true, Unit::distances),
            unit.topic(("The ball was pressed", "Who pressed most"), true, Unit::pressure),
            unit.topic(("The presser was covered", "Who covered most"), true, Unit::cover),
            unit.topic(("The ball had support", "Who gave it most"), false, Unit::support),
        ];
        // A shape that was never tested earns nothing.
        let effort = mean([&topics[2], &topics[4]].into_iter().flatten().map(|it| it.0));
        let whole = if repetition.verdict().is_some_and(|it| it.is_success) {
            100.0
        } else {
            100.0 * FAILED
        };
        let (shares, mut remarks): (Vec<_>, Vec<_>) = topics.into_iter().flatten().unzip();
        remarks.extend(unit.passes());
        let score = mean(shares).zip(effort).map(|(right, effort)| whole * right * effort.sqrt());
        Self { score: score.map(|it| it.round() as u8), remarks }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        files::DataFolder,
        pitch::{Controls, Side},
        scenario::{Choices, Setup},
        sim::{Match, Seat},
        timeline::Timeline,
    };

    fn mean_score(drill: &str, stands_still: bool) -> f64 {
        let choices = Choices { scenario: Some(drill.into()), ..Choices::default() };
        let setup = Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap());
        let score = |seed| {
            let mut timeline = Timeline::new(Match::new(setup.clone(), seed));
            for player in Side::Home.players().skip(1).filter(|_| stands_still) {
                timeline.drive(Seat(player.into()), Some((player, Controls::default())));
            }
            while !timeline.game().is_over() {
                timeline.step();
            }
            UnitDebrief::of(
                &Repetition::replayed(&timeline, PlayerId::at(1), &Default::default()),
                &|_| None,
            )
            .score
        };
        mean((0..20).filter_map(score)).unwrap_or(0.0)
    }

    #[test]
    fn a_unit_that_stands_still_scores_far_below_one_that_plays() {
        for drill in ["back-four", "pressing-pair", "third-man-run"] {
            let [idle, playing] = [true, false].map(|it| mean_score(drill, it));
            assert!(idle < 40.0 && playing > idle + 25.0, "{drill}: {idle} and {playing}");
        }
    }
}
