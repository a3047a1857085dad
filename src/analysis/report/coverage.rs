//! What a match's frames show and for how long, and so which figures can be told from them.

use super::{sheet::duration, stopwatch::Stopwatch};
use crate::{
    analysis::statistics::{Basis, Seen, is_a_full_match},
    pitch::{
        Card, Clock, Field, Happening, Layout, MatchEvent, PLAYERS, Side, Snapshot, TEAM_SIZE,
        TICKS_PER_SECOND, Tick,
    },
    record::{LONGEST_JOIN, Provenance, Topic},
};

/// A dead ball that is out of sight for longer than this has been lost by the tracking.
const LONGEST_STOPPAGE: Tick = Tick(120 * TICKS_PER_SECOND);
/// A team is still whole without this many, as when one is being treated.
const MOST_ABSENT: usize = 1;
/// If the teams or the ball are in view less often than this, those moments are not typical.
const LEAST_IN_VIEW: f64 = 0.25;
/// So much of a match stands for all of it.
pub(super) const NEARLY_ALL: f64 = 0.95;

#[derive(Clone, Debug)]
pub(super) struct Coverage {
    provenance: Provenance,
    pub field: Field,
    /// Whether it can be set beside real football.
    pub is_a_full_match: bool,
    /// While anybody is tracked.
    tracked: Stopwatch,
    /// While the touches are known, from a log or from the ball.
    followed: Stopwatch,
    with_ball: Stopwatch,
    with_whole_teams: Stopwatch,
    frames: FrameCounts,
    /// The places that have been filled so far.
    filled: [bool; PLAYERS],
    sent_off: [usize; 2],
    /// How far the clock ran in each period, tracked or not.
    clock_ran: [Tick; 4],
}

/// Of the frames in which anybody is tracked.
#[derive(Clone, Copy, Debug, Default)]
struct FrameCounts {
    all: f64,
    with_ball: f64,
    /// Those below are counted among these.
    in_play: f64,
    with_whole_teams: f64,
    /// The players in them all.
    players: f64,
}

impl Coverage {
    pub(super) fn new(provenance: Provenance, layout: &Layout) -> Self {
        let [tracked, followed, with_ball, with_whole_teams] = Default::default();
        Self {
            provenance,
            field: layout.field,
            is_a_full_match: is_a_full_match(layout),
            tracked,
            followed,
            with_ball,
            with_whole_teams,
            frames: FrameCounts::default(),
            filled: [false; _],
            sent_off: [0; 2],
            clock_ran: Default::default(),
        }
    }

    pub(super) fn has_inferred_touches(&self) -> bool {
        self.provenance.imported().is_some_and(|imported| imported.has_inferred_touches)
    }

    /// Whether decisions and feelings were recorded.
    pub(super) fn has_minds(&self) -> bool {
        matches!(self.provenance, Provenance::Played)
    }

    /// Whether the ball is seen, lost for a moment, or being fetched.
    fn has_ball(&self, frame: &Snapshot) -> bool {
        let unseen = self.provenance.imported().map_or(&[][..], |imported| &imported.ball_unseen);
        let longest = if frame.restart.is_some() { LONGEST_STOPPAGE } else { LONGEST_JOIN };
        let gap = unseen.get(unseen.partition_point(|&(_, found)| found <= frame.tick));
        self.provenance.sees_ball(frame.tick)
            || gap.is_some_and(|&(lost, found)| found <= lost.unwrap_or(frame.tick) + longest)
    }

    fn is_whole(&self, frame: &Snapshot, side: Side) -> bool {
        let outfield = || side.players().filter(|player| !player.is_keeper());
        let strength = match self.is_a_full_match {
            true => TEAM_SIZE - 1,
            false => outfield().filter(|player| self.filled[player.index()]).count(),
        };
        let there = outfield().filter(|&player| frame.is_playing(player)).count();
        there > 0 && there + self.sent_off[side as usize] + MOST_ABSENT >= strength
    }

    /// Takes in every frame, with the events since the last.
    pub(super) fn see(&mut self, frame: &Snapshot, events: &[MatchEvent]) -> Seen {
        frame.playing().for_each(|(player, _)| self.filled[player.index()] = true);
        let has_ball = self.has_ball(frame);
        let is_there = Side::BOTH.map(|side| side.players().any(|it| frame.is_playing(it)));
        let seen = match self.provenance.is_of_tracking() {
            false => Seen::ALL,
            true => Seen {
                anybody: is_there.contains(&true),
                touches: is_there == [true; 2] && (has_ball || !self.has_inferred_touches()),
                whole_teams: Side::BOTH.into_iter().all(|side| self.is_whole(frame, side)),
            },
        };
        for event in events {
            match event.what {
                Happening::Card { to, card: Card::Red } => self.sent_off[to.side() as usize] += 1,
                // The whistle's frame already shows the next period.
                Happening::PeriodEnd { .. } if event.clock < frame.clock => {
                    self.time(event.clock, seen, has_ball)
                }
                _ => {}
            }
        }
        self.time(frame.clock, seen, has_ball);
        if seen.anybody && self.provenance.is_of_tracking() {
            self.frames.all += 1.0;
            self.frames.with_ball += f64::from(self.provenance.sees_ball(frame.tick));
            // Television shows everybody at a kick-off, which says nothing of the rest.
            if frame.restart.is_none() {
                self.frames.in_play += 1.0;
                self.frames.with_whole_teams += f64::from(seen.whole_teams);
                self.frames.players += frame.playing().count() as f64;
            }
        }
        seen
    }

    fn time(&mut self, clock: Clock, seen: Seen, has_ball: bool) {
        self.tracked.see(clock, seen.anybody);
        self.followed.see(clock, seen.touches);
        self.with_ball.see(clock, seen.touches && has_ball);
        self.with_whole_teams.see(clock, seen.whole_teams);
        if let Some(ran) = self.clock_ran.get_mut(usize::from(clock.period).wrapping_sub(1)) {
            *ran = clock.elapsed.max(*ran);
        }
    }

    fn continuous(&self, watch: &Stopwatch) -> Stopwatch {
        watch.continuous(self.tracked.is_of_stills())
    }

    pub(super) fn played(&self) -> Stopwatch {
        self.continuous(&self.tracked)
    }

    pub(super) fn shows_whole_teams(&self) -> bool {
        self.frames.with_whole_teams >= LEAST_IN_VIEW * self.frames.in_play
    }

    /// The time over which a figure is measured, which is none in stills. `None` if the data
    /// cannot tell the figure at all.
    pub(super) fn time_for(&self, basis: Basis) -> Option<Stopwatch> {
        let tells = |topic| self.provenance.tells(topic);
        let (followed, whole) =
            (self.continuous(&self.followed), self.continuous(&self.with_whole_teams));
        // Without the ball, whatever is told of it was logged.
        let of_touches = || if followed.seconds() > 0.0 { followed.clone() } else { self.played() };
        let is_ball_watched = || {
            self.frames.with_ball >= LEAST_IN_VIEW * self.frames.all
                && self.continuous(&self.with_ball).seconds() > NEARLY_ALL * followed.seconds()
        };
        match basis {
            Basis::Count(topic @ (Topic::Fouls | Topic::Cards | Topic::Offsides)) => {
                tells(topic).then(|| self.played())
            }
            Basis::Count(topic) => tells(topic).then(of_touches),
            Basis::Passes => tells(Topic::Passes).then(of_touches),
            Basis::Shots => tells(Topic::Shots).then(of_touches),
            Basis::Possessions => (tells(Topic::Passes) && tells(Topic::Restarts)).then(of_touches),
            Basis::BallInPlay => (tells(Topic::Passes) && is_ball_watched()).then(of_touches),
            Basis::Running => (self.shows_whole_teams() && whole.seconds() > 0.0).then_some(whole),
            Basis::Shape => (tells(Topic::Passes) && self.shows_whole_teams()).then_some(whole),
        }
    }

    /// Whether it is known who had the ball, and for how long.
    pub(super) fn tells_possession(&self) -> bool {
        self.provenance.tells(Topic::Passes) && self.continuous(&self.followed).seconds() > 0.0
    }

    pub(super) fn tells_score(&self) -> bool {
        self.provenance.tells(Topic::Score)
    }

    fn is_nearly_all(&self, watch: &Stopwatch) -> bool {
        let ran: f64 = self.clock_ran.iter().map(|ran| ran.seconds()).sum();
        let has_every_period = self.clock_ran.is_sorted_by_key(|&ran| ran == Tick(0));
        has_every_period && self.continuous(watch).seconds() >= NEARLY_ALL * ran
    }

    /// Whether goals may have been scored that nothing shows. A log with a goal in untracked time
    /// is taken to have them all.
    pub(super) fn may_lack_goals(&self, mut goals: impl Iterator<Item = Clock>) -> bool {
        self.has_inferred_touches()
            && !self.is_nearly_all(&self.followed)
            && goals.all(|clock| self.followed.holds(clock))
    }

    /// What a reader must know of what is missing, each as a sentence.
    pub(super) fn gaps(&self, half_length: Tick) -> Vec<String> {
        let (played, mut gaps) = (self.played(), Vec::new());
        match played.ends().map(|ends| ends.map(|clock| clock.shown(half_length))) {
            _ if self.has_minds() => {}
            None => gaps.push("The frames are stills, so no playing time is known.".to_owned()),
            Some(_) if self.is_nearly_all(&self.tracked) => {}
            Some([from, to]) => gaps.push(format!(
                "It shows {} of play, between {from} and {to}, and the statistics count only that.",
                duration(played.seconds())
            )),
        }
        let followed_s = self.continuous(&self.followed).seconds();
        if followed_s < NEARLY_ALL * played.seconds() {
            gaps.push(match followed_s > 0.0 {
                true => format!(
                    "The ball and both teams are in view for {}. Passes, shots and restarts are of that time.",
                    duration(followed_s)
                ),
                false => "The ball and both teams are never in view together.".to_owned(),
            });
        }
        if !self.shows_whole_teams() {
            gaps.push(format!(
                "On average {:.0} players are in view, which is too few to measure running or shape. \
                 The maps show where each was while he could be seen.",
                self.frames.players / self.frames.in_play
            ));
        }
        if self.field.corner() != Field::FULL.corner() {
            let size = 2.0 * self.field.corner();
            gaps.push(format!(
                "The maps stretch its pitch of {:.0} by {:.0} m to the usual size.",
                size.x, size.y
            ));
        }
        gaps
    }
}
