//! The moment at which play branches, what was really chosen there, and what can be changed.

use std::sync::Arc;

use super::missing::{unplayable, with_keepers};
use crate::{
    agent::cases::Skill,
    exchange::{LOFTED_BEYOND_M, at_his_feet, cast},
    files::{DataFolder, FileError},
    pitch::{
        Happening, MatchEvent, PlayerId, Purpose, Snapshot, TeamSheets, Tick, TouchKind, Vec2,
        geometry::nearest_along,
    },
    record::{LONGEST_JOIN, Recording},
    scenario::{Choices, LastTouch, Setup, Start},
    sim::{Intervention, Match, SavedMatch},
    timeline::Branch,
};

/// What happened is kept for this long after the moment, which is the most play that a run can be given.
pub(super) const LONGEST_RUN_S: f32 = 60.0;
/// A strike this soon after the moment was the choice that he was making.
const CHOOSING_S: f32 = 1.0;
/// A ball that rises this high within half a second was lofted.
const LOFTED_M: f32 = 1.0;
/// With nothing to say how a ball travelled, one of this length is lofted if an opponent is near its line.
const OVER_A_MAN_M: f32 = 20.0;
const IN_THE_WAY_M: f32 = 1.0;

/// What one player does next. After it his cases decide again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    pub player: PlayerId,
    pub skill: Skill,
    pub with: Option<PlayerId>,
}

/// The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Change {
    /// In place of the real choice.
    pub order: Option<Order>,
    pub moves: Vec<(PlayerId, Vec2)>,
}

#[derive(Clone)]
pub(crate) struct Fork {
    pub moment: Snapshot,
    /// The strike that really followed, if one did.
    pub played: Option<Order>,
    pub setup: Arc<Setup>,
    /// What was assumed, each as a sentence.
    pub notes: Vec<String>,
    pub(super) happened: Vec<Snapshot>,
    pub(super) is_of_tracking: bool,
    last_touch: LastTouch,
}

/// Along the grass, unless it is too far or somebody stands in the way of a long one.
pub(crate) fn way_of_passing(frame: &Snapshot, passer: PlayerId, mate: PlayerId) -> Skill {
    let [from, to] = [passer, mate].map(|player| frame.players[player.index()].position);
    let opponents = passer.side().opponents().players().map(|it| &frame.players[it.index()]);
    let is_blocked = opponents.filter(|figure| figure.playing).any(|figure| {
        let along = nearest_along(from, to, figure.position);
        along > 0.1 && along < 0.9 && from.lerp(to, along).distance(figure.position) < IN_THE_WAY_M
    });
    let longest = if is_blocked { OVER_A_MAN_M } else { LOFTED_BEYOND_M };
    if from.distance(to) > longest { Skill::Loft } else { Skill::Pass }
}

impl Order {
    /// Such as "home:8 to pass to home:7".
    pub(crate) fn in_words(self, sheets: &TeamSheets) -> String {
        let whom = self.with.map(|other| sheets.shirt(other).to_string()).unwrap_or_default();
        format!("{} to {}", sheets.shirt(self.player), self.skill.phrase().replace('_', &whom))
    }
}

fn striker(event: &MatchEvent) -> Option<(PlayerId, Purpose, Option<PlayerId>)> {
    let Happening::Touch { touch, .. } = event.what else { return None };
    let TouchKind::Strike(purpose) = touch.kind else { return None };
    Some((touch.by, purpose, touch.meant_for))
}

impl Fork {
    /// The moment just before the nearest strike within `reach_s` of `at`, or else `at` itself.
    pub(crate) fn at(
        recording: &Recording,
        at: Tick,
        reach_s: f32,
        data: &DataFolder,
    ) -> Result<Self, FileError> {
        let gap = |event: &&MatchEvent| Tick(event.tick.0.abs_diff(at.0));
        let strike = recording.events().filter(|event| striker(event).is_some()).min_by_key(gap);
        let strike = strike.filter(|event| gap(event).seconds() < reach_s.into());
        let wanted = strike.map_or(at, |event| Tick(event.tick.0.saturating_sub(1)));
        let mut happened = recording.frames_between(wanted, wanted.after(LONGEST_RUN_S))?;
        happened.dedup_by_key(|frame| frame.tick);
        let first = happened.partition_point(|frame| frame.tick <= wanted).saturating_sub(1);
        // A still is taken at its pass, and the one before it is of another pass.
        let is_stale = happened.get(first).is_some_and(|it| it.tick + Tick(10) < wanted);
        happened.drain(..(first + usize::from(is_stale && strike.is_some())).min(happened.len()));
        let mut moment = happened
            .first()
            .filter(|frame| {
                frame.tick + LONGEST_JOIN >= wanted && frame.tick <= wanted + LONGEST_JOIN
            })
            .cloned()
            .ok_or_else(|| {
                let cause = format!("nobody is tracked at {}", recording.time_at(at));
                FileError::new(recording.path(), cause)
            })?;
        happened.retain(|frame| frame.tick <= moment.tick.after(LONGEST_RUN_S));
        if let Some((by, ..)) = strike.and_then(striker).filter(|_| moment.restart.is_none()) {
            let is_tracked = recording.provenance().imported().is_some();
            let is_there = moment.is_playing(by);
            moment = if is_tracked && is_there { at_his_feet(moment, by) } else { moment };
        }
        if let Some(cause) = unplayable(&moment, recording) {
            let cause = format!("{cause} at {}", recording.time_at(at));
            return Err(FileError::new(recording.path(), cause));
        }
        let coming = || {
            let mut later = recording.events().filter(|event| event.tick > moment.tick);
            later.find(|event| striker(event).is_some()).filter(|event| {
                event.tick <= moment.tick.after(CHOOSING_S)
                    && striker(event).map(|(by, ..)| by) == moment.holder
            })
        };
        let played =
            strike.or_else(coming).and_then(|it| choice(it, &moment, &happened, recording));
        let touches = recording.events().take_while(|event| event.tick < moment.tick);
        let last_touch = touches.fold(None, |last, event| match event.what {
            Happening::Touch { touch, .. } => Some((touch, event.tick)),
            _ => last,
        });
        let is_of_tracking = recording.provenance().is_of_tracking();
        let absent = if is_of_tracking { with_keepers(&mut moment, recording) } else { vec![] };
        let (setup, mut notes) = teams(recording, &moment, data)?;
        notes.extend(absent);
        let whistle = recording.events().find(|event| {
            matches!(event.what, Happening::PeriodEnd { .. })
                && event.clock.period == moment.clock.period
        });
        if whistle.is_some_and(|whistle| whistle.tick < moment.tick.after(LONGEST_RUN_S)) {
            notes.push(
                "The period is nearly over, but no run is cut short by the whistle.".to_owned(),
            );
        }
        Ok(Self {
            moment,
            played,
            setup: Arc::new(setup),
            notes,
            happened,
            is_of_tracking,
            last_touch,
        })
    }

    /// A still of real players, who get the abilities and cases of `teams`.
    pub(super) fn of_a_still(moment: Snapshot, played: Option<Order>, teams: &Setup) -> Self {
        let (setup, notes, happened) = (Arc::new(cast(teams, &moment)), vec![], vec![]);
        Self { moment, played, setup, notes, happened, is_of_tracking: true, last_touch: None }
    }

    /// Who is about to strike the ball, or has it.
    pub(crate) fn chooser(&self) -> Option<PlayerId> {
        self.played.map(|order| order.player).or(self.moment.holder)
    }

    /// The moment with these players moved. One who has the ball takes it with him.
    pub(crate) fn moved(&self, change: &Change) -> Snapshot {
        let mut moment = self.moment.clone();
        for &(player, to) in &change.moves {
            let (to, figure) = (
                self.setup.layout.field.within_lines(to, -1.0),
                &mut moment.players[player.index()],
            );
            let shift = to - std::mem::replace(&mut figure.position, to);
            if self.chooser() == Some(player) && moment.restart.is_none() {
                moment.ball.position += shift.extend(0.0);
            }
        }
        moment
    }

    /// What a branch does, such as "home:8 to pass to home:7, with away:4 at 30.0, 12.0".
    pub(crate) fn in_words(&self, change: &Change) -> String {
        let sheets = self.setup.sheets();
        let order = change.order.or(self.played).map(|order| order.in_words(sheets));
        let moves = change.moves.iter().map(|&(player, to)| {
            format!(", with {} at {:.1}, {:.1}", sheets.shirt(player), to.x, to.y)
        });
        order.unwrap_or("everybody plays by his cases".to_owned()) + &String::from_iter(moves)
    }

    pub(super) fn branch(&self, change: &Change) -> Branch {
        let start = Start::at(self.moved(change), self.last_touch);
        let saved = SavedMatch::new(self.setup.clone(), &start, 0);
        let is_out_of_formation = self.is_of_tracking || self.setup.layout.is_drill;
        let mut game = Match::of(if is_out_of_formation { saved.keeping_stance() } else { saved });
        // An order to somebody off the ball leaves the real choice standing.
        for Order { player, skill, with } in self.played.into_iter().chain(change.order) {
            game.intervene(Intervention::Order { player, skill, with })
                .expect("an order cannot be refused");
        }
        Branch::of(&game)
    }
}

/// A strike as an order. A pass that failed, and names nobody, was for the man nearest to its end.
fn choice(
    strike: &MatchEvent,
    moment: &Snapshot,
    happened: &[Snapshot],
    recording: &Recording,
) -> Option<Order> {
    let (player, purpose, meant_for) = striker(strike)?;
    let (skill, with) = match purpose {
        Purpose::Shot => (Skill::Shoot, None),
        Purpose::Clearance => (Skill::Clear, None),
        Purpose::Pass => {
            let end = recording.events().find(|event| event.tick > strike.tick);
            let is_there = |mate: &PlayerId| *mate != player && moment.is_playing(*mate);
            let nearest = || {
                let end = end?.at.truncate();
                let gap = |mate: &PlayerId| moment.players[mate.index()].position.distance(end);
                player.side().players().filter(is_there).min_by(|a, b| gap(a).total_cmp(&gap(b)))
            };
            let mate = meant_for.filter(is_there).or_else(nearest)?;
            let flight = happened
                .iter()
                .filter(|it| it.tick > strike.tick && it.tick <= strike.tick.after(0.5));
            let has_height = recording.provenance().imported().is_none_or(|it| it.has_ball_height);
            let skill = match flight.map(|frame| frame.ball.position.z).reduce(f32::max) {
                Some(LOFTED_M..) if has_height => Skill::Loft,
                Some(_) if has_height => Skill::Pass,
                _ => way_of_passing(moment, player, mate),
            };
            (skill, Some(mate))
        }
    };
    moment.is_playing(player).then_some(Order { player, skill, with })
}

/// The teams that played, or for real players the shipped ones in their shirts.
fn teams(
    recording: &Recording,
    moment: &Snapshot,
    data: &DataFolder,
) -> Result<(Setup, Vec<String>), FileError> {
    let (usual, mut notes) = (|| Setup::load(data, &Choices::default()), Vec::new());
    let setup = if recording.provenance().is_of_tracking() {
        notes.push("These players get the shipped teams' abilities and cases.".to_owned());
        cast(&usual()?, moment)
    } else {
        let (choices, fingerprint) = recording.origin();
        let setup = Setup::load(data, choices).or_else(|error| {
            notes.push(format!("The shipped teams stand in, because of {error}."));
            usual()
        })?;
        if notes.is_empty() && fingerprint != 0 && setup.fingerprint() != fingerprint {
            notes.push("Cases or settings have changed since it was recorded.".to_owned());
        }
        setup
    };
    let mut sheets = recording.sheets_at(moment.tick);
    for (keeper, figure) in moment.playing().filter(|(player, _)| player.is_keeper()) {
        sheets.0[keeper.side() as usize].numbers[0] = figure.number;
    }
    Ok((setup.carrying_on(sheets, recording.layout(), recording.half_length()), notes))
}
