//! Picks a player's actions out of the frames of a match, each with the moment that he chose it.

use std::collections::{BTreeSet, VecDeque};

use super::Whose;
use crate::{
    agent::Backstory,
    files::FileError,
    pitch::{
        Act, Call, Controls, Flight, Happening, MatchEvent, PlayerId, Purpose, Side, Snapshot,
        Strike, Tick, Touch, TouchKind, Vec2,
    },
    record::Recording,
    sim::Seat,
};

/// Keeping the ball for this long is an action, and he then chooses again.
const SPELL_S: f32 = 1.0;
/// When nobody knows when he pressed, he is taken to have chosen this long before he struck.
const CHOSEN_S: f32 = 0.4;
/// A run off the ball is deliberate at this pace, or with a call, once it has lasted `RUN_S`.
const DELIBERATE_MPS: f32 = 5.5;
const RUN_S: f32 = 0.8;
/// A challenge from further away is a chase.
const TACKLE_M: f32 = 3.0;
const REMEMBERED_S: f32 = 3.0;
/// A ball that rises faster than this has been lofted.
const LOFTED_MPS: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deed {
    Strike(Strike),
    /// He kept the ball, and ended at this velocity.
    Carry(Vec2),
    Tackle,
    /// Off the ball, at this velocity.
    Run(Vec2),
}

/// What a player did, and the moment at which he chose to.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub player: PlayerId,
    pub frame: Snapshot,
    pub story: Backstory,
    pub deed: Deed,
    pub call: Option<Call>,
}

/// Follows a match frame by frame, live or recorded.
#[derive(Default)]
pub(crate) struct Watcher {
    pub whose: Whose,
    recent: VecDeque<(Snapshot, Backstory)>,
    last_touch: Option<Touch>,
    came_from: Option<PlayerId>,
    changed_at: Tick,
    possession: Option<(Side, Tick)>,
    /// Who has the ball at his feet, and when he last chose.
    spell: Option<(PlayerId, Tick)>,
    /// The avatar's controls in the last frame, and the frame before he asked for that kind of act.
    asked: Option<(PlayerId, Controls, Tick)>,
    /// When his present run began, and whether it has been reported.
    run: Option<(Tick, bool)>,
    /// When he was last seen making a challenge.
    challenged: Option<Tick>,
}

/// A strike as it looks from the ball that leaves his foot.
fn as_it_flew(purpose: Purpose, touch: Touch, frame: &Snapshot) -> Strike {
    let ball = frame.ball;
    let receiver = touch.meant_for.map(|mate| frame.players[mate.index()].position);
    let aim = receiver.unwrap_or((ball.position + 1.5 * ball.velocity).truncate());
    let flight = match ball.velocity.z > LOFTED_MPS {
        true => Flight::Lofted { angle: ball.velocity.z.atan2(ball.velocity.truncate().length()) },
        false => Flight::Ground { arrival_speed: 0.0 },
    };
    Strike { purpose, aim: aim.extend(0.0), flight, meant_for: touch.meant_for }
}

fn before(tick: Tick, seconds: f32) -> Tick {
    Tick(tick.0.saturating_sub(Tick::from_seconds(seconds).0))
}

impl Watcher {
    pub(crate) fn of(whose: Whose) -> Self {
        Self { whose, ..Self::default() }
    }

    /// Takes in a frame, with the events since the last one and the controls that led to it.
    pub(crate) fn see(
        &mut self,
        frame: Snapshot,
        events: &[MatchEvent],
        avatar: Option<(PlayerId, Controls)>,
    ) -> Vec<Action> {
        let last = self.recent.back().map(|(last, _)| last.tick);
        // The match has gone back to a saved moment, or on from a gap.
        if last.is_some_and(|last| last > frame.tick || frame.tick.since(last) > REMEMBERED_S) {
            *self = Self::of(self.whose);
        }
        let previous = self.recent.back().map_or(frame.tick, |(last, _)| last.tick);
        self.asked = avatar.map(|(player, controls)| {
            let same = |(who, old, _): &(PlayerId, Controls, Tick)| {
                *who == player
                    && std::mem::discriminant(&old.act) == std::mem::discriminant(&controls.act)
            };
            (player, controls, self.asked.filter(same).map_or(previous, |(.., since)| since))
        });
        let mut chosen = Vec::new();
        for event in events {
            match event.what {
                Happening::Touch { touch, restart } => {
                    chosen.extend(self.strike(touch, (restart.is_some(), previous), &frame));
                    self.note(touch, frame.tick);
                }
                Happening::Awarded { .. } | Happening::PeriodEnd { .. } => self.spell = None,
                _ => {}
            }
        }
        chosen.extend(self.carry(&frame));
        chosen.extend(self.off_the_ball(&frame, previous));
        let is_avatar = |player| avatar.is_some_and(|(controlled, _)| controlled == player);
        chosen.retain(|&(player, ..)| match self.whose {
            Whose::Avatar => is_avatar(player),
            whose => whose.admits(player, &frame),
        });
        self.remember(frame);
        let actions = chosen.into_iter().filter_map(|(player, tick, deed)| {
            let at = self.recent.iter().rfind(|(frame, _)| frame.tick <= tick);
            let (frame, story) = at.or(self.recent.front())?.clone();
            let call = avatar.filter(|_| is_avatar(player)).and_then(|(_, controls)| controls.call);
            Some(Action { player, frame, story, deed, call })
        });
        actions.collect()
    }

    fn remember(&mut self, frame: Snapshot) {
        let ago = |tick: Tick| Tick(frame.tick.0.saturating_sub(tick.0));
        let owner = frame.restart.map(|restart| restart.side).or(frame.holder.map(PlayerId::side));
        let (side, since) = self.possession.unwrap_or((owner.unwrap_or(Side::Home), Tick(0)));
        let story = Backstory {
            last_touch: self.last_touch,
            came_from: self.came_from,
            unchanged: ago(self.changed_at),
            possession: (side, ago(since)),
        };
        while self.recent.front().is_some_and(|(old, _)| frame.tick.since(old.tick) > REMEMBERED_S)
        {
            self.recent.pop_front();
        }
        self.recent.push_back((frame, story));
    }

    fn note(&mut self, touch: Touch, now: Tick) {
        self.last_touch = Some(touch);
        if touch.kind != TouchKind::Carry {
            self.changed_at = now;
        }
        if let TouchKind::Strike(_) = touch.kind {
            self.came_from = Some(touch.by);
        }
        let side = touch.by.side();
        if touch.kind.gives_possession() && self.possession.is_none_or(|(had, _)| had != side) {
            self.possession = Some((side, self.possession.map_or(Tick(0), |_| now)));
        }
        let keeps_it = matches!(touch.kind, TouchKind::Control | TouchKind::Carry);
        let his = self.spell.filter(|&(player, _)| player == touch.by);
        self.spell = keeps_it.then(|| his.unwrap_or((touch.by, now)));
    }

    /// The strike that the avatar is asking for, and since when.
    fn pressed(&self, player: PlayerId) -> Option<(Strike, Tick)> {
        match self.asked? {
            (who, Controls { act: Act::Strike(strike), .. }, since) if who == player => {
                Some((strike, since))
            }
            _ => None,
        }
    }

    fn strike(
        &self,
        touch: Touch,
        (is_restart, previous): (bool, Tick),
        frame: &Snapshot,
    ) -> Option<(PlayerId, Tick, Deed)> {
        let TouchKind::Strike(purpose) = touch.kind else { return None };
        let shortly_before = before(frame.tick, CHOSEN_S);
        let unasked = || (as_it_flew(purpose, touch, frame), shortly_before);
        let (strike, pressed) = self.pressed(touch.by).unwrap_or_else(unasked);
        let earliest = match self.spell {
            _ if is_restart => previous,
            Some((player, since)) if player == touch.by => since,
            _ => shortly_before.max(self.changed_at),
        };
        Some((touch.by, pressed.max(earliest).min(previous), Deed::Strike(strike)))
    }

    fn carry(&mut self, frame: &Snapshot) -> Option<(PlayerId, Tick, Deed)> {
        let (player, since) = self.spell?;
        if frame.tick.since(since) < SPELL_S || self.pressed(player).is_some() {
            return None;
        }
        let has_it = frame.holder == Some(player);
        self.spell = has_it.then_some((player, frame.tick));
        has_it.then(|| (player, since, Deed::Carry(frame.players[player.index()].velocity)))
    }

    /// Only a person's controls tell a tackle or a run that is meant from one that merely happens.
    fn off_the_ball(&mut self, frame: &Snapshot, previous: Tick) -> Option<(PlayerId, Tick, Deed)> {
        let run = self.run.take();
        let (player, controls, _) = self.asked?;
        let figure = &frame.players[player.index()];
        if frame.restart.is_some() || self.spell.is_some_and(|(has_it, _)| has_it == player) {
            return None;
        }
        let is_opposed = frame.holder.is_some_and(|holder| holder.side() != player.side());
        let is_near = figure.position.distance(frame.ball.position.truncate()) < TACKLE_M;
        if controls.act.is_a_tackle() && is_opposed && is_near {
            self.run = Some((previous, true));
            let is_new = self
                .challenged
                .replace(frame.tick)
                .is_none_or(|last| frame.tick.since(last) > SPELL_S);
            return is_new.then_some((player, previous, Deed::Tackle));
        }
        if controls.run.length() < DELIBERATE_MPS && controls.call.is_none() {
            return None;
        }
        let (began, was_reported) = run.unwrap_or((previous, false));
        let is_due = frame.tick.since(began) >= RUN_S;
        self.run = Some((began, was_reported || is_due));
        (is_due && !was_reported).then_some((player, began, Deed::Run(controls.run)))
    }
}

/// Visits each of these players' actions in a recording, in order.
pub(crate) fn each_action(
    recording: &Recording,
    whose: Whose,
    mut visit: impl FnMut(Action),
) -> Result<(), FileError> {
    // Each person is watched apart. Whole teams need watching only once.
    let mut seats = BTreeSet::from([Seat::FIRST]);
    seats.extend(recording.seatings().map(|(_, seat, _)| seat).filter(|_| whose == Whose::Avatar));
    for seat in seats {
        let mut seatings = recording.seatings().filter(|&(_, it, _)| it == seat).peekable();
        let (mut events, mut watcher) = (recording.events().peekable(), Watcher::of(whose));
        let mut avatar = None;
        for block in recording.frames() {
            for frame in block? {
                while let Some((.., control)) = seatings.next_if(|&(tick, ..)| tick < frame.tick) {
                    avatar = control;
                }
                let due = std::iter::from_fn(|| events.next_if(|event| event.tick <= frame.tick));
                let due: Vec<_> = due.copied().collect();
                watcher.see(frame, &due, avatar).into_iter().for_each(&mut visit);
            }
        }
    }
    Ok(())
}
