//! A person's best and worst decisions in a match, scored as a drill's debrief scores them.

use super::{
    Repetition,
    decision::{FAIR, GOOD},
};
use crate::{
    pitch::{PlayerId, Tick},
    timeline::Timeline,
};

/// How many of the best, and of the worst, he is shown.
const SHOWN: usize = 3;
/// A spell on the ball is looked at from this long before it until this long after.
const AROUND_S: [f32; 2] = [1.5, 5.0];
/// Touches further apart than this are two spells.
const APART_S: f32 = 3.0;
/// Of more spells than this, so many are judged, evenly through the time. Each takes a moment.
const MOST_SPELLS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Highlight {
    pub tick: Tick,
    /// From 0 to 100.
    pub score: u8,
    pub words: String,
}

/// `touches` are the ticks, in order, in which the person played the ball himself.
pub(crate) fn judge(timeline: &Timeline, player: PlayerId, touches: &[Tick]) -> Vec<Highlight> {
    let spells = Vec::from_iter(touches.chunk_by(|a, b| b.since(*a) <= APART_S));
    let count = spells.len().min(MOST_SPELLS);
    let of_spell = |place: usize| {
        let spell = spells[place * spells.len() / count];
        let (from, last) = (
            Tick(spell[0].0.saturating_sub(Tick::from_seconds(AROUND_S[0]).0)),
            spell[spell.len() - 1],
        );
        let passage = Repetition::passage(timeline, player, [from, last.after(AROUND_S[1])]);
        // What he did with it in the end is the decision, and not each step on the way.
        let occasion = passage.occasions().into_iter().rfind(|it| it.tick <= last)?;
        let decision = passage.judge(&occasion);
        Some(Highlight {
            tick: decision.tick,
            score: decision.score()?,
            words: passage.remarks(&decision).swap_remove(0),
        })
    };
    (0..count).filter_map(of_spell).collect()
}

/// The best, and then the worst. A good decision is never among the worst, nor a poor one among the best.
pub(crate) fn best_and_worst(all: &[Highlight]) -> [Vec<&Highlight>; 2] {
    let mut ranked = Vec::from_iter(all);
    ranked.sort_by_key(|it| std::cmp::Reverse(it.score));
    let best = Vec::from_iter(ranked.iter().copied().take(SHOWN).filter(|it| it.score >= FAIR));
    let worst = ranked[best.len()..]
        .iter()
        .rev()
        .copied()
        .take(SHOWN)
        .filter(|it| it.score < GOOD)
        .collect();
    [best, worst]
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        files::DataFolder,
        pilot::{Aim, Intent, Order, Pilot},
        pitch::{Happening, Vec2},
        playing::ScriptedPerson,
        scenario::{Choices, Setup},
        sim::{Match, Seat},
    };

    fn mean_score(is_sensible: bool) -> f32 {
        let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
        let (mut timeline, player) =
            (Timeline::new(Match::new(Arc::new(setup), 1)), PlayerId::at(7));
        let (mut person, mut touches) = (ScriptedPerson::new(Pilot::new(player), 1), Vec::new());
        while touches.len() < 24 {
            let frame = timeline.game().snapshot();
            let controls = if frame.holder == Some(player) && !is_sensible {
                person.pilot.order(Order::Shoot, Aim::Along(Vec2::X), 0.2, frame.tick);
                person.pilot.controls(&frame, &Intent::default())
            } else {
                person.controls(&frame, timeline.game().place_for(player))
            };
            timeline.drive(Seat::FIRST, frame.restart.is_none().then_some((player, controls)));
            timeline.step();
            for event in timeline.game().events() {
                person.hear(event);
                let is_his = matches!(event.what, Happening::Touch { touch, restart: None } if touch.by == player);
                touches.extend(is_his.then_some(event.tick));
            }
        }
        let all = judge(&timeline, player, &touches);
        let [best, worst] = best_and_worst(&all);
        assert!(all.len() >= 3 && all.iter().all(|it| it.words.starts_with("You ")), "{all:?}");
        assert!(worst.iter().all(|it| best.iter().all(|good| good.score >= it.score)));
        all.iter().map(|it| f32::from(it.score)).sum::<f32>() / all.len() as f32
    }

    #[test]
    fn sensible_passing_scores_far_above_shooting_from_anywhere() {
        let [sensible, wild] = [true, false].map(mean_score);
        assert!(sensible > wild + 25.0, "{sensible} {wild}");
    }
}
