//! What follows a shared repetition: its recording, and a debrief and a result for each trainee and
//! for the unit.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use super::{Programme, Report};
use crate::{
    coaching::{Debrief, Entry, Log, Repetition, UnitDebrief},
    files::{FileError, in_a_row, unused_path},
    pilot::Intent,
    pitch::{PlayerId, Tick},
    platform::{background::Job, clock},
    results::{Name, ResultsFile},
    timeline::Timeline,
};

/// What each person did with each player, tick by tick.
#[derive(Clone, Default)]
pub(super) struct Trainees {
    intents: BTreeMap<(PlayerId, Name), BTreeMap<Tick, Intent>>,
    was_rewound: bool,
}

impl Trainees {
    pub(super) fn note(&mut self, player: PlayerId, name: &Name, tick: Tick, intent: Intent) {
        self.intents.entry((player, name.clone())).or_default().insert(tick, intent);
    }

    pub(super) fn rewind(&mut self, to: Tick) {
        self.intents.values_mut().for_each(|all| all.retain(|&tick, _| tick < to));
        self.was_rewound = true;
    }
}

/// Each sitting, by its trainee and its drill.
type Logs = Mutex<BTreeMap<(Name, String), Log>>;

/// The reports of one repetition, and what went wrong in saving them.
type Judged = (Vec<Report>, Vec<FileError>);

#[derive(Default)]
pub(super) struct Debriefs {
    pub reports: Vec<Report>,
    /// Each with whether it is for the repetition in hand. The others are still saved.
    judging: Vec<(Job<Judged>, bool)>,
    logs: Arc<Logs>,
}

/// One whose cases had his player for most of it gets no result.
fn judge(timeline: &Timeline, trainees: &Trainees, programme: &Programme, logs: &Logs) -> Judged {
    let (game, mut reports, mut errors) = (timeline.game(), Vec::new(), Vec::new());
    let Some(practice) = game.setup().practice() else { return (reports, errors) };
    let stem = format!("{}-{}", practice.drill.stem(), game.seed());
    errors.extend(timeline.record(&unused_path(&programme.recordings, &stem, "tlr")).err());
    let mut keep = |name: &Name, entry: Option<Entry>| {
        let mut logs = logs.lock().unwrap_or_else(PoisonError::into_inner);
        let begin = || Log::begin(name.clone(), practice.title(), clock::now());
        let log = logs.entry((name.clone(), practice.title())).or_insert_with(begin);
        log.repetitions.extend(entry);
        errors.extend(log.save(&programme.results).err());
    };
    let played = Vec::from_iter(
        trainees.intents.iter().filter(|it| 2 * it.1.len() > game.tick().0 as usize),
    );
    let name_of = |player| played.iter().find(|it| it.0.0 == player).map(|it| it.0.1.to_string());
    let Some(first) = practice.drill.trainees_place() else { return (reports, errors) };
    for ((player, name), intents) in &played {
        let repetition = Repetition::replayed(timeline, *player, intents);
        let debrief = Debrief::of(&repetition);
        let entry = Entry::of(&repetition, &debrief, trainees.was_rewound);
        // The drill's aims are those of its trainee's team.
        keep(
            name,
            entry.map(|it| Entry {
                is_success: it.is_success == (player.side() == first.side()),
                ..it
            }),
        );
        reports.push(Report {
            trainee: Some(name.clone()),
            score: debrief.score(),
            remarks: debrief.remarks(&repetition),
        });
    }
    let repetition = Repetition::replayed(timeline, first, &BTreeMap::new());
    let UnitDebrief { score, remarks } = UnitDebrief::of(&repetition, &name_of);
    let mut names = Vec::from_iter(first.side().players().filter_map(name_of));
    names.sort();
    if let Some(Ok(name)) = in_a_row(names.clone())
        .filter(|_| names.len() > 1)
        .map(|it| format!("Unit: {it:.54}").parse())
    {
        let entry = Entry::of(&repetition, &Debrief::default(), trainees.was_rewound);
        keep(&name, entry.map(|it| Entry { score, ..it }));
    }
    reports.insert(0, Report { trainee: None, score, remarks });
    (reports, errors)
}

impl Debriefs {
    pub(super) fn begin(
        &mut self,
        timeline: &Timeline,
        trainees: &Trainees,
        programme: &Programme,
    ) {
        let given = (timeline.clone(), trainees.clone(), programme.clone(), self.logs.clone());
        self.judging
            .push((Job::start(move || judge(&given.0, &given.1, &given.2, &given.3)), true));
    }

    /// Another repetition is in hand.
    pub(super) fn move_on(&mut self) {
        self.reports.clear();
        self.judging.iter_mut().for_each(|it| it.1 = false);
    }

    /// Returns whether any has come in.
    pub(super) fn collect(&mut self, waits: bool, notices: &mut Vec<String>) -> bool {
        let before = self.judging.len();
        self.judging.retain_mut(|(job, is_in_hand)| {
            if let Some((reports, errors)) = if waits { job.wait() } else { job.take() } {
                notices.extend(errors.iter().map(|error| format!("Not saved: {error}")));
                is_in_hand.then(|| self.reports = reports);
            }
            job.is_busy()
        });
        self.judging.len() < before
    }
}
