//! Teaching from a drill: what the coach showed in each repetition, and what it changes.

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;

use super::Repetition;
use crate::{
    agent::{
        Playbook,
        cases::{Family, FootballCase},
    },
    files::{DataFolder, FileError},
    learn::{
        acquire::acquire,
        watch::{Deed, Watcher},
    },
    pitch::{PlayerId, Tick},
    scenario::{Choices, Setup},
};

/// What kind of thing was done, and to whom.
type Move = (Family, Option<PlayerId>);

/// One thing that was shown.
#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub tick: Tick,
    /// Such as "pass to Ana".
    pub words: String,
    pub is_kept: bool,
    pub case: FootballCase,
    shown: Move,
}

/// Something that is counted over the repetitions, before the lessons and after them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub what: String,
    pub counts: [usize; 2],
}

impl Repetition {
    /// All that the trainee did. Only what came in a success is kept unasked, and of that only
    /// what he did with the ball, since a run may be no more than finding the keys.
    pub(crate) fn lessons(&self) -> Vec<Lesson> {
        let (mut watcher, me) = (Watcher::default(), self.trainee);
        let beats = self.beats[..=self.end().0 as usize].iter();
        let actions =
            beats.flat_map(|it| watcher.see(it.frame.clone(), &it.events, Some((me, it.controls))));
        let has_succeeded = self.verdict().is_some_and(|verdict| verdict.is_success);
        let lessons = actions.filter_map(|action| {
            let case = action.case(&self.setup.layout, &self.setup.briefings)?;
            let with = if let Deed::Strike(strike) = action.deed { strike.meant_for } else { None };
            let skill = case.solution.plan.first()?.skill;
            let name = with.map_or("his man".to_owned(), |it| self.setup.sheets().name(it));
            let words = skill.phrase().replace('_', &name);
            let is_kept = has_succeeded && matches!(action.deed, Deed::Strike(_) | Deed::Tackle);
            Some(Lesson {
                tick: action.frame.tick,
                words,
                is_kept,
                case,
                shown: (skill.family(), with),
            })
        });
        lessons.collect()
    }
}

/// Adds those that are kept to some cases. Lessons that are alike become one.
pub(crate) fn learn(cases: &mut Vec<FootballCase>, lessons: &[Lesson], setup: &Setup) {
    let measure = setup.briefings[0].mind.measure();
    lessons
        .iter()
        .filter(|it| it.is_kept)
        .for_each(|it| _ = acquire(cases, it.case.clone(), &measure));
}

/// The repetition's drill with the trainee's part left to his cases: without the lessons, and with them.
pub(crate) fn before_and_after(
    setup: &Setup,
    lessons: &[Lesson],
    data: &DataFolder,
) -> Result<[Arc<Setup>; 2], FileError> {
    let mut drill = setup.practice().expect("lessons come from a drill").drill.clone();
    let (trainee, side) = (drill.trainee, drill.trainee.team.side().map_or(0, |it| it as usize));
    for player in drill.players.iter_mut().filter(|it| it.who == trainee) {
        (player.plays, player.script, player.variants) = Default::default();
    }
    let choices = Choices { progression: None, as_drawn: false, ..setup.choices().clone() };
    let before = Setup::of_drill_with(data, &drill, choices)?;
    let (mut after, known) = (before.clone(), &before.briefings[side].playbook);
    let mut cases = known.cases().to_vec();
    learn(&mut cases, lessons, setup);
    after.briefings[side].playbook = Arc::new(Playbook::new(cases, known.measure().clone()));
    Ok([before, after].map(Arc::new))
}

/// In how many repetitions he makes each move that was kept, and how many succeed.
pub(crate) fn changes(
    setups: &[Arc<Setup>; 2],
    lessons: &[Lesson],
    seeds: Range<u64>,
) -> Vec<Change> {
    let played = setups.each_ref().map(|setup| {
        let play = |seed| {
            let mut repetition = Repetition::new(setup.clone(), seed);
            while repetition.verdict().is_none() {
                repetition.step(None);
            }
            (repetition.verdict().is_some_and(|it| it.is_success), repetition.lessons())
        };
        seeds.clone().into_par_iter().map(play).collect::<Vec<_>>()
    });
    let change = |what: &str, counts: &dyn Fn(&(bool, Vec<Lesson>)) -> bool| Change {
        what: what.to_owned(),
        counts: played.each_ref().map(|all| all.iter().filter(|it| counts(it)).count()),
    };
    let mut changes = Vec::new();
    for lesson in lessons.iter().filter(|it| it.is_kept) {
        let made =
            change(&lesson.words, &|(_, deeds)| deeds.iter().any(|it| it.shown == lesson.shown));
        changes.extend((!changes.contains(&made)).then_some(made));
    }
    changes.push(change("succeed in the drill", &|it| it.0));
    changes
}
