//! Law 3: substitutions, and a keeper for each team.

use super::{Order, Referee, Sight, stoppage::Stoppage};
use crate::pitch::{
    Card, Happening, Offence, PlayerId, Side, Tick, Vec2, Vec3,
    geometry::{HALF_LENGTH, HALF_WIDTH, within_lines},
};

/// The time that a replaced player has to leave.
const LEAVING_S: f32 = 10.0;
/// If he is slower, his team plays short until the first stoppage after this much play.
const SHORT_HANDED_S: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// Waiting for a stoppage.
    Asked,
    Leaving(Tick),
    /// The old player was slow. Once play has resumed, this says when.
    HeldBack(Option<Tick>),
}

#[derive(Clone, Copy, Debug)]
struct Change {
    place: PlayerId,
    off: u8,
    on: u8,
    stage: Stage,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bench {
    changes: Vec<Change>,
    /// For each team, counting those that are asked for.
    used: [u8; 2],
    windows: [u8; 2],
}

impl Bench {
    pub(super) fn is_changing(&self) -> bool {
        self.changes.iter().any(|change| matches!(change.stage, Stage::Leaving(_)))
    }

    pub(super) fn play_resumed(&mut self, now: Tick) {
        for change in self.changes.iter_mut().filter(|change| change.stage == Stage::HeldBack(None))
        {
            change.stage = Stage::HeldBack(Some(now));
        }
    }

    fn has_asked(&self, side: Side) -> bool {
        self.changes
            .iter()
            .any(|change| change.place.side() == side && change.stage == Stage::Asked)
    }
}

/// The nearest point just outside the lines.
fn way_off(from: Vec2) -> Vec2 {
    match HALF_WIDTH - from.y.abs() < HALF_LENGTH - from.x.abs()
        || from.y.abs() < 5.0 && from.x.abs() < 45.0
    {
        true => from.with_y((HALF_WIDTH + 2.0).copysign(from.y)),
        false => {
            Vec2::new((HALF_LENGTH + 2.0).copysign(from.x), from.y.abs().max(6.0).copysign(from.y))
        }
    }
}

impl Referee {
    /// Asks for shirt `on` to replace shirt `off` in `place` when play next stops.
    pub(crate) fn ask_for_substitution(
        &mut self,
        place: PlayerId,
        (off, on): (u8, u8),
    ) -> Result<(), &'static str> {
        let (team, limits) = (place.side() as usize, &self.config.limits);
        // Extra time brings one more of each.
        let extra = u8::from(self.clock.period > 2);
        if self.gone.contains(place)
            || self.bench.changes.iter().any(|change| change.place == place)
        {
            Err("that player is not there to be replaced")
        } else if self.bench.used[team] >= limits.substitutes as u8 + extra || self.kicks.is_some()
        {
            Err("the team has made all of its substitutions")
        } else if self.bench.windows[team] >= limits.substitution_windows as u8 + extra {
            Err("the team has used all of its stoppages for substitutions")
        } else {
            self.bench.used[team] += 1;
            self.bench.changes.push(Change { place, off, on, stage: Stage::Asked });
            Ok(())
        }
    }

    pub(super) fn make_substitutions(&mut self) {
        self.forget_changes_of_those_sent_off();
        for side in
            Side::BOTH.into_iter().filter(|&side| self.bench.has_asked(side)).collect::<Vec<_>>()
        {
            self.bench.windows[side as usize] += 1;
            self.lose_time(self.config.waits.substitution_s);
        }
        for mut change in std::mem::take(&mut self.bench.changes) {
            match change.stage {
                Stage::HeldBack(Some(resumed)) if self.now.since(resumed) >= SHORT_HANDED_S => {
                    self.admit(change);
                    continue;
                }
                Stage::Asked => change.stage = Stage::Leaving(self.now),
                _ => {}
            }
            self.bench.changes.push(change);
        }
    }

    /// Changes at an interval use no window. None is made before a shoot-out.
    pub(super) fn make_interval_substitutions(&mut self, new_ones_too: bool) {
        self.forget_changes_of_those_sent_off();
        for change in std::mem::take(&mut self.bench.changes) {
            if new_ones_too || change.stage != Stage::Asked {
                self.admit(change);
            }
        }
        self.stations.fill(None);
    }

    fn forget_changes_of_those_sent_off(&mut self) {
        let (gone, bench) = (self.gone, &mut self.bench);
        for change in bench.changes.extract_if(.., |change| gone.contains(change.place)) {
            bench.used[change.place.side() as usize] -= 1;
        }
    }

    pub(super) fn watch_substitutes(&mut self, sight: &Sight) {
        if !self.bench.is_changing() {
            return;
        }
        self.forget_changes_of_those_sent_off();
        for mut change in std::mem::take(&mut self.bench.changes) {
            let (place, at) = (change.place, sight.place(change.place));
            if let Stage::Leaving(since) = change.stage {
                let is_off = within_lines(at, 0.0) != at;
                let station = &mut self.stations[place.index()];
                *station = (!is_off).then(|| station.unwrap_or_else(|| way_off(at)));
                if is_off && self.now.since(since) > LEAVING_S {
                    self.note_offence(Offence::SlowToLeave, place, at, None);
                    match place.is_keeper() {
                        // The card leaves with him: it cannot cost his team a player.
                        true => self.note(
                            Happening::Card { to: place, card: Card::Yellow },
                            at.extend(0.0),
                        ),
                        false => change.stage = Stage::HeldBack(None),
                    }
                }
                if is_off && change.stage != Stage::HeldBack(None) {
                    self.admit(change);
                    continue;
                }
                self.orders.extend(is_off.then_some(Order::Remove(place)));
            }
            self.bench.changes.push(change);
        }
    }

    /// Before play restarts, a team whose keeper was sent off puts its last-listed player in goal.
    pub(super) fn fill_empty_goals(&mut self, stoppage: &Stoppage, sight: &Sight) {
        for side in Side::BOTH {
            let place = PlayerId::new(side, 0);
            if !self.gone.contains(place) || !stoppage.placed || self.kicks.is_some() {
                continue;
            }
            let is_free = |&player: &PlayerId| {
                !self.gone.contains(player)
                    && self.bench.changes.iter().all(|it| it.place != player)
            };
            let Some(stand_in) = sight.team(side).filter(is_free).last() else { continue };
            let [off, on] = [place, stand_in].map(|player| sight.figures[player.index()].number);
            self.note(
                Happening::Substitution { place, off, on },
                sight.place(stand_in).extend(0.0),
            );
            for set in [&mut self.gone, &mut self.book.cautioned, &mut self.book.warned] {
                set.swap(place, stand_in);
            }
            self.stations[stand_in.index()] = None;
            self.orders.push(Order::GoInGoal(stand_in));
        }
    }

    fn admit(&mut self, Change { place, off, on, .. }: Change) {
        self.note(Happening::Substitution { place, off, on }, Vec3::NEG_Y * HALF_WIDTH);
        self.book.cautioned.remove(place);
        self.book.warned.remove(place);
        self.orders.push(Order::Admit(place, on));
    }
}
