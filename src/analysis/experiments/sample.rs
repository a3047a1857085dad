//! Situations and cases taken from simulated matches. No match gives both.

use std::{collections::HashSet, sync::Arc};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rayon::prelude::*;

use super::{Failure, Lab, acquire::acquire};
use crate::{
    agent::{
        Beliefs, Briefing, Choice, Playbook,
        cases::FootballCase,
        context::{Reader, View},
    },
    body::Dice,
    cbr::{Search, Situation, Work},
    pitch::{PlayerId, Side, Vec2},
    scenario::Setup,
    sim::Match,
};

/// In each match, this many decisions from each of the team's cases are all acquired, so that
/// rare things such as shots and corners are in the base.
const ALWAYS_KEPT: u32 = 100;
/// One in this many of the later ones is.
const THINNING: u32 = 16;
/// Matches that situations come from.
const SITUATION_MATCHES: usize = 2;
/// Matches played at once. It is fixed, so that the cases do not depend on the cores.
const BATCH: u64 = 2;

/// Where a player and the ball truly were, with his team attacking toward +x.
#[derive(Clone, Copy, Debug)]
pub(super) struct SampledMoment {
    pub player: Vec2,
    pub ball: Vec2,
}

/// What a player believed when he made a decision.
pub(super) struct Moment {
    pub scene: SampledMoment,
    side: Side,
    beliefs: Beliefs,
    view: View,
}

/// A case made from a decision.
pub(super) struct Acquired {
    pub case: FootballCase,
    pub scene: SampledMoment,
}

impl Moment {
    fn of(game: &Match, player: PlayerId) -> Self {
        let (side, snapshot) = (player.side(), game.snapshot());
        let scene = SampledMoment {
            player: side.turn(snapshot.players[player.index()].position),
            ball: side.turn(snapshot.ball.position.truncate()),
        };
        Self { scene, side, beliefs: game.mind_of(player).0.clone(), view: View::default() }
    }

    /// His answers, with nothing remembered from earlier questions.
    pub(super) fn reader<'a>(&'a mut self, setup: &'a Setup) -> Reader<'a> {
        let briefing: &Briefing = &setup.briefings[self.side as usize];
        self.view.refresh(&self.beliefs, briefing);
        Reader { view: &mut self.view, beliefs: &self.beliefs, briefing }
    }
}

/// The memory that a player reuses from one search to the next.
#[derive(Default)]
pub(super) struct Searcher {
    pub search: Search,
    pub situation: Situation,
}

impl Searcher {
    /// Searches to the end, with the rival margin that players use.
    pub(super) fn finish(&mut self, base: &Playbook, reader: &mut Reader) {
        self.situation.clear();
        self.search.start(reader, reader.briefing.mind.retrieval.rival_margin);
        self.search.advance(base, &mut self.situation, reader, Work(u32::MAX));
    }
}

impl Lab<'_> {
    /// Plays a match and shows `decided` every decision that came from a case.
    fn watch(&self, seed: u64, mut decided: impl FnMut(&Match, PlayerId, Choice)) {
        (self.progress)(format_args!("playing seed {seed}"));
        let mut game = Match::new(Arc::new(self.setup.clone()), seed);
        while !game.is_over() {
            game.step();
            for player in game.deciders() {
                if let Some(choice) = game.mind_of(player).1.choice() {
                    decided(&game, player, choice);
                }
            }
        }
    }

    /// Up to `count` situations, drawn evenly from all the decisions of the first seeds.
    pub(super) fn situations(&self, count: usize) -> Result<Vec<Moment>, Failure> {
        let each = count.div_ceil(SITUATION_MATCHES);
        let sample = |index: usize| {
            let seed = self.seed.wrapping_add(index as u64);
            let (mut dice, mut seen, mut kept) = (Dice::seed_from_u64(!seed), 0, Vec::new());
            self.watch(seed, |game, player, _| {
                seen += 1;
                if kept.len() < each {
                    kept.push(Moment::of(game, player));
                } else if let Some(replaced) = kept.get_mut(dice.random_range(0..seen)) {
                    *replaced = Moment::of(game, player);
                }
            });
            kept
        };
        let moments: Vec<_> = (0..SITUATION_MATCHES).into_par_iter().flat_map(sample).collect();
        if moments.is_empty() { Err(Failure::TooFew("decisions")) } else { Ok(moments) }
    }

    /// `count` cases from the later seeds, shuffled. No two have the same guards and perceptions.
    pub(super) fn cases(&self, count: usize) -> Result<Vec<Acquired>, Failure> {
        let (mut all, mut distinct) = (Vec::new(), HashSet::new());
        let mut first = self.seed.wrapping_add(SITUATION_MATCHES as u64);
        while all.len() < count {
            let batch = (0..BATCH).into_par_iter().map(|index| first.wrapping_add(index));
            let batch: Vec<_> = batch.flat_map(|seed| self.cases_of(seed)).collect();
            let before = all.len();
            all.extend(batch.into_iter().filter(|Acquired { case, .. }| {
                distinct.insert(case.claims().copied().collect::<Vec<_>>())
            }));
            if all.len() == before {
                return Err(Failure::TooFew("distinct cases"));
            }
            first = first.wrapping_add(BATCH);
        }
        all.shuffle(&mut Dice::seed_from_u64(self.seed));
        all.truncate(count);
        Ok(all)
    }

    fn cases_of(&self, seed: u64) -> Vec<Acquired> {
        let (mut dice, mut acquired) = (Dice::seed_from_u64(!seed), Vec::new());
        let mut uses = std::collections::BTreeMap::new();
        self.watch(seed, |game, player, choice| {
            let used = uses.entry(choice.case).or_insert(0);
            *used += 1;
            if *used <= ALWAYS_KEPT || *used % THINNING == 0 {
                let mut moment = Moment::of(game, player);
                let case = acquire(&mut moment.reader(self.setup), choice, &mut dice);
                acquired.extend(case.map(|case| Acquired { case, scene: moment.scene }));
            }
        });
        acquired
    }

    /// A base of these cases under the match's own measure.
    pub(super) fn base(&self, cases: &[Acquired]) -> Playbook {
        let cases = cases.iter().map(|acquired| acquired.case.clone());
        Playbook::new(cases.collect(), self.setup.briefings[0].mind.measure())
    }
}
