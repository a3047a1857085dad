//! A recording with what is worked out from its events: rulings, phases and whom to measure.

use super::{
    Disclosure, OffsideCheck,
    contact_camera::at_the_key_moment,
    frame_cache::FrameCache,
    phase::{Phase, Step, phases},
};
use crate::{
    analysis::incidents::{Incident, incidents},
    app::viewer::shown::{Fixture, between},
    files::FileError,
    laws::offside::measure,
    pitch::{Arrow, Happening, MatchEvent, PlayerId, Side, Snapshot, Tick, TouchKind},
    record::{Provenance, Recording},
    refereeing::Excerpt,
};

/// A pass stays the one under review for this long to each side, so that frames can be stepped.
const AROUND_A_PASS_S: f32 = 1.0;

/// Tracking has one point for each player, and a foot or a shoulder can be this far from a guess.
const TRACKING_DOUBT_M: f32 = 0.5;

/// What the replay room and the renderer both show.
pub(crate) struct Footage {
    pub frames: FrameCache,
    pub events: Vec<MatchEvent>,
    /// In the order of the moments to review.
    pub(crate) incidents: Vec<Incident>,
    pub(crate) phases: Vec<Phase>,
    /// What really happened, if this is a what-if.
    happened: Vec<Snapshot>,
}

impl Footage {
    /// Wound to the frame nearest to `at`.
    pub(crate) fn new(recording: Recording, at: Tick) -> Result<Self, FileError> {
        let events: Vec<_> = recording.events().copied().collect();
        let mut incidents = incidents(&events, recording.sheets(), &recording.layout().field);
        incidents.sort_by_key(|incident| incident.key_tick);
        let happened = match recording.provenance() {
            Provenance::Branch(branch) => branch.happened(),
            _ => Vec::new(),
        };
        let mut frames = FrameCache::new(recording)?;
        frames.wind(at.into())?;
        frames.settle();
        Ok(Self { frames, phases: phases(&events), events, incidents, happened })
    }

    /// A clip, wound to its key moment, with as much in it as may be told.
    pub(crate) fn of_excerpt(excerpt: &Excerpt, disclosure: Disclosure) -> Result<Self, FileError> {
        let whole = Self::new(excerpt.open()?, excerpt.key)?;
        let subject = at_the_key_moment(&whole.frames);
        let mut footage = match disclosure {
            Disclosure::Whole => whole,
            Disclosure::Hidden => Self::new(excerpt.hidden()?, excerpt.key)?,
            Disclosure::Unjudged => Self::new(excerpt.unjudged()?, excerpt.key)?,
        };
        footage.frames.subject = subject.filter(|_| disclosure != Disclosure::Unjudged);
        Ok(footage)
    }

    pub(crate) fn fixture(&self) -> Fixture {
        let recording = &self.frames.recording;
        let fixture = Fixture::new(recording.sheets(), recording.half_length(), recording.layout());
        Fixture { doubt_m: self.doubt_m(), ..fixture }
    }

    fn doubt_m(&self) -> f32 {
        if self.frames.recording.provenance().imported().is_some() { TRACKING_DOUBT_M } else { 0.0 }
    }

    /// Where everybody really was at this moment of a what-if.
    pub(crate) fn ghost(&self) -> Option<Snapshot> {
        let now = self.frames.now();
        let later = self.happened.partition_point(|frame| frame.tick <= now.tick());
        let (earlier, later) =
            (self.happened.get(later.checked_sub(1)?)?, self.happened.get(later)?);
        Some(between(
            earlier,
            later,
            now.seconds_since(earlier.tick) as f32 / later.tick.since(earlier.tick),
        ))
    }

    /// The way of the ball that is travelling at a tick, from its kick to whatever ends it.
    pub(crate) fn pass_at(&self, tick: Tick) -> Option<Arrow> {
        let is_a_turn = |it: &&MatchEvent| {
            matches!(
                it.what,
                Happening::Touch { .. } | Happening::Out { .. } | Happening::Goal { .. }
            )
        };
        let (past, future) =
            self.events.split_at(self.events.partition_point(|it| it.tick <= tick));
        let [from, to] = [past.iter().rfind(is_a_turn)?, future.iter().find(is_a_turn)?];
        let is_struck = matches!(from.what, Happening::Touch { touch, .. } if matches!(touch.kind, TouchKind::Strike(_)));
        is_struck.then(|| Arrow { ends: [from, to].map(|it| it.at.truncate()), is_a_run: false })
    }

    /// The number of the phase under way at a tick, or of the first if none has begun.
    pub(crate) fn phase_at(&self, tick: Tick) -> usize {
        self.phases.partition_point(|phase| phase.steps[0].tick <= tick).saturating_sub(1)
    }

    /// The offside position of `attacker`, or else of the player whom a reviewer would look at.
    pub(crate) fn check(
        &self,
        snapshot: &Snapshot,
        attacker: Option<PlayerId>,
    ) -> Option<OffsideCheck> {
        let attacker = attacker.filter(|&player| snapshot.is_playing(player));
        let attacker = attacker.or_else(|| self.suspect(snapshot))?;
        let by_a_mate = |step: &&Step| {
            let by = step.touch.by;
            step.tick == snapshot.tick && by.side() == attacker.side() && by != attacker
        };
        Some(OffsideCheck {
            attacker,
            measure: measure(attacker, snapshot.ball.position, &snapshot.players.each_ref()),
            doubt_m: self.doubt_m(),
            played: self.steps_near(snapshot.tick).find(by_a_mate).copied(),
        })
    }

    fn steps_near(&self, tick: Tick) -> impl Iterator<Item = &Step> {
        let phases = self.phases.iter().skip(self.phase_at(tick).saturating_sub(1)).take(3);
        phases.flat_map(|phase| &phase.steps)
    }

    /// The receiver of the nearest pass, or else the foremost attacker without the ball.
    fn suspect(&self, snapshot: &Snapshot) -> Option<PlayerId> {
        let now = snapshot.tick;
        let gap = |step: &&Step| Tick(step.tick.0.abs_diff(now.0));
        let passes = self.steps_near(now).filter(|step| step.receiver.is_some());
        let pass =
            passes.min_by_key(gap).filter(|step| gap(step) <= Tick::from_seconds(AROUND_A_PASS_S));
        pass.and_then(|step| step.receiver).or_else(|| {
            let side = self.phases.get(self.phase_at(now)).map_or(Side::Home, |phase| phase.side);
            let attackers = snapshot
                .playing()
                .filter(|&(player, _)| player.side() == side && snapshot.holder != Some(player));
            let depths = attackers.map(|(player, figure)| (player, side.turn(figure.position).x));
            depths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(player, _)| player)
        })
    }
}
