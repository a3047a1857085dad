//! Finds which of the sources' goals are the same, and whose each one is.

use super::{
    apart_s, by_shirt, pair_off,
    tracked_goals::{Evidence, Seen},
};
use crate::{
    exchange::{
        entry::{Entry, EventKind, Outcome},
        import::{course::Course, fit::Fitted, logged::arrives},
        tracking::Tracking,
    },
    files::FileError,
    pitch::{Happening, MatchEvent, PlayerId, Shirt, Side, Tick, scorer},
};

/// No two goals come this close together, since there is a kick-off between them.
const REPEAT_S: f32 = 5.0;
/// One log's rows about a goal are this close, and a log and its tracking this.
const ONE_LOG_S: f32 = 12.0;
const DRIFT_S: f32 = 90.0;
/// A sheet gives the minute. With another scorer it must be this near to be the same goal.
const SHEET_S: f32 = 120.0;
/// A time that is written this near to the tracked one is the finer of the two.
const FINER_S: f32 = 3.0;
/// The scorer touched the ball this soon before it went in.
pub(super) const RECENT: Tick = Tick(300);
/// Each goal may be claimed by four witnesses.
const MOST_CLAIMS: usize = 4000;

/// What says that there was a goal. Where they name different scorers, the first is believed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Witness {
    Sheet,
    OwnGoalRow,
    GoalRow,
    Shot,
    Tracking,
}

#[derive(Clone, Copy, Debug)]
struct Claim {
    witness: Witness,
    period: u8,
    tick: Tick,
    side: Side,
    /// An opponent's, for an own goal.
    scorer: Option<Shirt>,
    is_own: bool,
    source: Option<Fitted>,
    evidence: Option<Evidence>,
}

/// One goal, with a claim from each witness that has it.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub side: Side,
    pub tick: Tick,
    claims: Vec<Claim>,
}

impl Claim {
    fn logged(course: &Course, it: &Fitted) -> Option<Self> {
        let (Entry { deed, outcome, period, end, .. }, team) = (it.entry, it.entry.side?);
        // Some logs say only that it was no shot, and which net it ended in.
        let is_at_far_end =
            end.is_some_and(|end| team.turn(end).x > course.field.half_length - 3.0);
        let is_own = deed == EventKind::OwnGoal && !is_at_far_end;
        let witness = match deed {
            EventKind::Goal | EventKind::OwnGoal if it.entry.is_on_sheet() => Witness::Sheet,
            EventKind::OwnGoal => Witness::OwnGoalRow,
            EventKind::Goal => Witness::GoalRow,
            _ => (outcome == Some(Outcome::Goal)).then_some(Witness::Shot)?,
        };
        let (side, scorer) =
            (if is_own { team.opponents() } else { team }, it.entry.shirt(it.entry.number));
        let (tick, source) = (it.tick, Some(*it));
        Some(Self { witness, period, tick, side, scorer, is_own, source, evidence: None })
    }

    fn tracked(course: &Course, seen: &Seen) -> Self {
        Self {
            witness: Witness::Tracking,
            period: course.at(seen.tick).clock.period,
            tick: seen.tick,
            side: seen.side,
            scorer: None,
            is_own: false,
            source: None,
            evidence: Some(seen.evidence),
        }
    }

    /// How far it is from a goal that it could be.
    fn gap(&self, goal: &Goal) -> Option<f32> {
        let seconds = apart_s(self.tick, goal.tick);
        let differs = self.scorer.zip(goal.named()).is_some_and(|(ours, theirs)| ours != theirs);
        let reach = match self.witness {
            Witness::Sheet if differs => SHEET_S,
            Witness::Sheet => f32::INFINITY,
            Witness::Tracking => DRIFT_S,
            _ => ONE_LOG_S,
        };
        let may_be = (self.side, self.period) == (goal.side, goal.claims[0].period);
        (may_be && seconds <= reach).then_some(seconds + if differs { SHEET_S } else { 0.0 })
    }
}

impl Goal {
    fn claim(&self, witness: Witness) -> Option<&Claim> {
        self.claims.iter().find(|claim| claim.witness == witness)
    }

    pub(super) fn has(&self, witness: Witness) -> bool {
        self.claim(witness).is_some()
    }

    pub(super) fn is_only_tracked(&self) -> bool {
        self.claims.iter().all(|claim| claim.witness == Witness::Tracking)
    }

    pub(super) fn is_proved(&self) -> bool {
        self.claims.iter().any(|claim| claim.evidence == Some(Evidence::Proof))
    }

    /// Whether the ball is seen to go in.
    pub(super) fn is_seen(&self) -> bool {
        self.claims.iter().any(|it| it.evidence.is_some_and(|it| it != Evidence::KickOff))
    }

    pub(super) fn is_own(&self) -> bool {
        self.claims.iter().find(|it| it.is_own || it.scorer.is_some()).is_some_and(|it| it.is_own)
    }

    /// The scorer, if anything names him.
    pub(super) fn named(&self) -> Option<Shirt> {
        let is_own = self.is_own();
        self.claims.iter().filter(|claim| claim.is_own == is_own).find_map(|claim| claim.scorer)
    }

    /// When the ball crossed the line, by whichever witness can time that best.
    fn time(&self, course: &Course) -> Tick {
        let tick = |witness| self.claim(witness).map(|claim| claim.tick);
        let shot = self.claim(Witness::Shot).and_then(|claim| claim.source);
        let arrival = shot.map(|shot| arrives(course, &shot));
        let is_soon_after = |tick: &Tick| {
            shot.is_none_or(|shot| *tick >= shot.tick && tick.since(shot.tick) <= ONE_LOG_S / 2.0)
        };
        let written = tick(Witness::GoalRow)
            .or(tick(Witness::Sheet)
                .filter(is_soon_after)
                .filter(|_| !self.has(Witness::OwnGoalRow)))
            .or(tick(Witness::OwnGoalRow))
            .or(arrival);
        let tracked = tick(Witness::Tracking).filter(|_| self.is_seen() || written.is_none());
        let is_finer = |written: &Tick| {
            tracked.is_none_or(|tracked| *written <= tracked && tracked.since(*written) <= FINER_S)
        };
        let time = written.filter(is_finer).or(tracked).unwrap_or(self.tick);
        shot.map_or(time, |shot| time.max(shot.tick))
    }
}

/// Takes in one witness's claims.
fn add(goals: &mut Vec<Goal>, claims: &[Claim]) {
    let partners =
        pair_off([claims.len(), goals.len()], |claim, goal| claims[claim].gap(&goals[goal]));
    for (&claim, partner) in claims.iter().zip(partners) {
        match partner {
            Some(goal) => goals[goal].claims.push(claim),
            None => goals.push(Goal { side: claim.side, tick: claim.tick, claims: vec![claim] }),
        }
    }
    for goal in goals {
        goal.claims.sort_by_key(|claim| claim.witness as u8);
    }
}

/// Some logs give an own goal to the team that gains by it, which a goal row beside it shows.
fn turn_own_goals(claims: &mut [Claim]) {
    for index in 0..claims.len() {
        let own = claims[index];
        let is_opposed = |other: &Claim| {
            matches!(other.witness, Witness::GoalRow | Witness::Tracking)
                && other.side != own.side
                && apart_s(other.tick, own.tick) <= REPEAT_S
        };
        if own.witness == Witness::OwnGoalRow && own.is_own && claims.iter().any(is_opposed) {
            let scorer = own.scorer.map(|shirt| Shirt { side: own.side, ..shirt });
            claims[index] = Claim { side: own.side.opponents(), scorer, ..own };
        }
    }
}

/// Every goal once, in order of time.
pub(super) fn reconcile(
    course: &Course,
    logged: &[Fitted],
    seen: &[Seen],
    tracking: &mut Tracking,
) -> Result<Vec<Goal>, FileError> {
    use Witness::{GoalRow, OwnGoalRow, Sheet, Shot};
    let mut claims = Vec::from_iter(logged.iter().filter_map(|it| Claim::logged(course, it)));
    claims.extend(seen.iter().map(|seen| Claim::tracked(course, seen)));
    if claims.len() > MOST_CLAIMS {
        return Err(FileError::new(&tracking.entries_path, "a match may have 1,000 goals at most"));
    }
    turn_own_goals(&mut claims);
    let (mut goals, mut repeats) = (Vec::new(), 0);
    for witness in [GoalRow, OwnGoalRow, Shot, Witness::Tracking, Sheet] {
        let mut own = Vec::from_iter(claims.iter().copied().filter(|it| it.witness == witness));
        own.dedup_by(|again, first| {
            let is_same = matches!(witness, GoalRow | OwnGoalRow | Shot)
                && (again.side, again.period) == (first.side, first.period)
                && apart_s(again.tick, first.tick) <= REPEAT_S;
            first.scorer = first.scorer.or(again.scorer.filter(|_| is_same));
            repeats += usize::from(is_same);
            is_same
        });
        add(&mut goals, &own);
    }
    tracking.tally(repeats, "Goals that are logged twice within 5 s, counted once");
    settle_disputes(&mut goals, tracking)?;
    goals.iter_mut().for_each(|goal| goal.tick = goal.time(course));
    goals.sort_by_key(|goal| goal.tick);
    Ok(goals)
}

/// The log and the tracking may give one goal to different teams.
fn settle_disputes(goals: &mut Vec<Goal>, tracking: &Tracking) -> Result<(), FileError> {
    let unseen = Vec::from_iter(goals.iter().filter(|it| !it.has(Witness::Tracking)).cloned());
    let rival = |goal: &Goal| {
        let reach = if goal.is_seen() { ONE_LOG_S } else { DRIFT_S };
        let is_near = |other: &&Goal| apart_s(other.tick, goal.tick) <= reach;
        unseen.iter().find(is_near).filter(|_| goal.is_only_tracked())
    };
    for goal in goals.iter().filter(|goal| goal.is_seen()) {
        if let Some(entry) = rival(goal).and_then(|it| it.claims.iter().find_map(|it| it.source)) {
            let (wrong, right) = (goal.side.opponents(), goal.side);
            let cause = format!(
                "this goal is given to {wrong}, and the tracking shows {right} scoring it; name the \
                 team whose score goes up, or check --direction"
            );
            return Err(tracking.fault_in(&entry.entry, cause));
        }
    }
    goals.retain(|goal| rival(goal).is_none());
    Ok(())
}

/// The goals as events. `play` is the touches, which name a scorer whom nothing else does.
pub(super) fn credit(
    course: &Course,
    goals: &[Goal],
    play: &[MatchEvent],
    tracking: &mut Tracking,
) -> Vec<MatchEvent> {
    let (mut events, mut unknown, mut since) = (Vec::new(), 0, Tick(0));
    for goal in goals {
        let (side, tick, row) = (goal.side, goal.tick, course.at(goal.tick));
        let by_touches = || {
            let [from, to] = [since.max(Tick(tick.0.saturating_sub(RECENT.0))), tick + Tick(1)]
                .map(|bound| play.partition_point(|event| event.tick < bound));
            let by = scorer(&play[from..to], side, tick, &course.field);
            by.filter(|by: &PlayerId| goal.is_seen() && (!goal.is_own() || by.side() != side))
        };
        let scored = |by| Happening::Goal { side, by };
        let named = goal.named().and_then(|it| by_shirt(course, (tick, it), |by| scored(Some(by))));
        let mut these = named.unwrap_or_else(|| {
            let by = by_touches().filter(|_| goal.named().is_none());
            unknown += usize::from(by.is_none());
            vec![row.event(scored(by))]
        });
        let place = goal.claim(Witness::GoalRow).and_then(|claim| claim.source?.entry.at);
        these.iter_mut().zip(std::iter::repeat(place)).for_each(|(event, place)| {
            event.at = place.map_or(event.at, |at| at.extend(event.at.z));
        });
        events.extend(these);
        since = tick;
    }
    let count = |is_so: &dyn Fn(&Goal) -> bool| goals.iter().filter(|goal| is_so(goal)).count();
    tracking.tally(count(&Goal::is_only_tracked), "Goals that no event gives, inferred from play");
    let is_untracked = |goal: &Goal| course.at(goal.tick).is_blank();
    tracking.tally(count(&is_untracked), "Goals in untracked time, which count in the score");
    tracking.tally(unknown, "Goals whose scorer is not known");
    events
}
