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
        acquire::{acquire, shortfall},
        watch::{Action, Deed, Watcher},
    },
    pitch::{PlayerId, Tick},
    scenario::{Choices, Setup},
};

/// What kind of thing was done, and to whom.
type Move = (Family, Option<PlayerId>);

/// A lesson beats its rivals by this share, which leaves room for the next moment to differ.
const LEAD: f32 = 1.12;

/// Whether a repetition succeeded, and what the trainee did in it.
type Played = (bool, Vec<Lesson>);

/// One thing that was shown.
#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub tick: Tick,
    /// Such as "pass to Ana".
    pub words: String,
    pub is_kept: bool,
    pub case: FootballCase,
    shown: Move,
    action: Action,
}

/// Something that is counted over the repetitions, before the lessons and after them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub what: String,
    pub counts: [usize; 2],
}

impl Repetition {
    /// All that the trainee did. Only what was drawn or came in a success is kept unasked, and of that only
    /// what he did with the ball, since a run may be no more than finding the keys.
    pub(crate) fn lessons(&self) -> Vec<Lesson> {
        let (mut watcher, me) = (Watcher::default(), self.trainee);
        let beats = self.beats[..=self.end().0 as usize].iter();
        let actions =
            beats.flat_map(|it| watcher.see(it.frame.clone(), &it.events, Some((me, it.controls))));
        let is_meant = self.practice.is_as_drawn || self.verdict().is_some_and(|it| it.is_success);
        let lessons = actions.filter_map(|action| {
            let case = action.case(&self.setup.layout, &self.setup.briefings)?;
            let with = if let Deed::Strike(strike) = action.deed { strike.meant_for } else { None };
            let skill = case.solution.plan.first()?.skill;
            let name = with.map_or("his man".to_owned(), |it| self.setup.sheets().name(it));
            let words = skill.phrase().replace('_', &name);
            let is_kept = is_meant && matches!(action.deed, Deed::Strike(_) | Deed::Tackle);
            Some(Lesson {
                tick: action.frame.tick,
                words,
                is_kept,
                case,
                shown: (skill.family(), with),
                action,
            })
        });
        lessons.collect()
    }
}

/// The team's taught cases, with the lessons that are kept among them. Lessons that are alike become
/// one, and each is made to win the moment in which it was shown.
pub(crate) fn taught(setup: &Setup, lessons: &[Lesson]) -> Vec<FootballCase> {
    let Some(first) = lessons.first() else { return Vec::new() };
    let known = &setup.briefings[first.action.player.side() as usize].playbook;
    let (mut cases, measure) = (known.cases().to_vec(), known.measure());
    for Lesson { case, action, .. } in lessons.iter().filter(|it| it.is_kept) {
        let place = acquire(&mut cases, case.clone(), measure).place;
        let (playbook, case) = (Playbook::new(cases.clone(), measure.clone()), &mut cases[place]);
        let glance = &mut action.glance(&setup.layout, &setup.briefings);
        let factor = shortfall(glance, &playbook, &case.solution.name, LEAD);
        case.set_precedence(case.solution.precedence * factor.unwrap_or(1.0));
    }
    cases.retain(|case| case.solution.shown > 0);
    cases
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
    let mut after = before.clone();
    after.briefings[side].lay_over(&taught(setup, lessons), |_| true);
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
    let change = |what: &str, counts: &dyn Fn(&Played) -> bool| Change {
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
