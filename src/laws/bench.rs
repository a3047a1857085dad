//! Law 3: substitutions, and a keeper for each team.

use super::{Order, Referee, Sight};
use crate::pitch::{Card, Happening, Offence, PlayerId, RestartKind, Side, Tick, Vec3};

/// The time that a replaced player has to leave.
const LEAVING_S: f32 = 10.0;
/// And from the line to the boards.
const HANDOVER_S: f32 = 2.0;
/// If he is slower, his team plays short until the first stoppage after this much play.
const SHORT_HANDED_S: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// Waiting for a stoppage or, if the team has used them all, for an interval.
    Asked,
    Leaving(Tick),
    /// He has crossed the line, and his substitute is about to come on.
    Off(Tick),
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
    used: [u16; 2],
    windows: [u8; 2],
    /// Whether each team has already been charged for this stoppage.
    window_is_open: [bool; 2],
    /// From the end of a period until the next is kicked off.
    is_interval: bool,
}

impl Bench {
    pub(super) fn is_changing(&self) -> bool {
        self.changes.iter().any(|change| matches!(change.stage, Stage::Leaving(_) | Stage::Off(_)))
    }

    pub(super) fn play_resumed(&mut self, now: Tick) {
        (self.window_is_open, self.is_interval) = ([false; 2], false);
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

impl Referee {
    /// Asks for shirt `on` to replace shirt `off` in `place` when play next stops.
    pub(crate) fn ask_for_substitution(
        &mut self,
        place: PlayerId,
        (off, on): (u8, u8),
    ) -> Result<(), &'static str> {
        let (side, limits) = (place.side(), &self.config.limits);
        let (team, extra) = (side as usize, self.extra_changes());
        // Changes at an interval use no window, so one can wait for an interval that is sure to come.
        let has_an_interval = self.bench.is_interval || self.clock.period % 2 == 1;
        let is_spent = self.bench.used[team] >= limits.substitutes as u16 + u16::from(extra);
        if self.gone.contains(place)
            || self.bench.changes.iter().any(|change| change.place == place)
        {
            Err("that player is not there to be replaced")
        } else if is_spent && !self.terms.has_rolling_substitutes || self.kicks.is_some() {
            Err("the team has made all of its substitutions")
        } else if !self.has_a_window(side) && !has_an_interval {
            Err("the team has used all of its stoppages for substitutions")
        } else {
            self.bench.used[team] += 1;
            self.bench.changes.push(Change { place, off, on, stage: Stage::Asked });
            Ok(())
        }
    }

    /// Whether this shirt has been asked for, and has yet to come on.
    pub(crate) fn is_coming_on(&self, side: Side, number: u8) -> bool {
        self.bench.changes.iter().any(|it| it.place.side() == side && it.on == number)
    }

    /// Extra time brings one more substitute, and one more stoppage to send him on in.
    fn extra_changes(&self) -> u8 {
        u8::from(self.clock.period > 2)
    }

    fn has_a_window(&self, side: Side) -> bool {
        let most = self.config.limits.substitution_windows as u8 + self.extra_changes();
        self.terms.has_rolling_substitutes
            || self.bench.window_is_open[side as usize]
            || self.bench.windows[side as usize] < most
    }

    pub(crate) fn is_interval(&self) -> bool {
        self.bench.is_interval
    }

    /// As play stops.
    pub(super) fn make_substitutions(&mut self) {
        self.forget_changes_of_those_sent_off();
        for side in Side::BOTH {
            let team = side as usize;
            let wants_one = self.bench.has_asked(side) && !self.bench.is_interval;
            if wants_one && self.has_a_window(side) && !self.bench.window_is_open[team] {
                self.bench.window_is_open[team] = true;
                self.bench.windows[team] = self.bench.windows[team].saturating_add(1);
                self.lose_time(self.config.waits.substitution_s);
            }
        }
        self.call_players_off();
        for change in std::mem::take(&mut self.bench.changes) {
            match change.stage {
                Stage::HeldBack(Some(resumed)) if self.now.since(resumed) >= SHORT_HANDED_S => {
                    self.admit(change);
                }
                _ => self.bench.changes.push(change),
            }
        }
    }

    /// Shows the board for each change that a team with an open window has asked for.
    fn call_players_off(&mut self) {
        let Bench { changes, window_is_open, .. } = &mut self.bench;
        for change in changes.iter_mut().filter(|change| change.stage == Stage::Asked) {
            if window_is_open[change.place.side() as usize] {
                change.stage = Stage::Leaving(self.now);
            }
        }
    }

    /// Changes at an interval use no window. None is made before a shoot-out.
    pub(super) fn make_interval_substitutions(&mut self, new_ones_too: bool) {
        self.forget_changes_of_those_sent_off();
        self.bench.is_interval = new_ones_too;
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

    /// One tick of a stoppage.
    pub(super) fn watch_substitutes(&mut self, sight: &Sight) {
        if self.bench.changes.is_empty() {
            return;
        }
        if self.bench.is_interval {
            return self.make_interval_substitutions(true);
        }
        if self.restart().is_some_and(|it| it.ready.is_none() && it.kind != RestartKind::Penalty) {
            self.call_players_off();
        }
        self.forget_changes_of_those_sent_off();
        for mut change in std::mem::take(&mut self.bench.changes) {
            let (place, at) = (change.place, sight.place(change.place));
            if let Stage::Leaving(since) = change.stage {
                let field = *self.field();
                let is_off = field.within_lines(at, 0.0) != at;
                let station = &mut self.stations[place.index()];
                *station = (!is_off).then(|| station.unwrap_or_else(|| field.way_off(at)));
                let late_s = self.now.since(since) - LEAVING_S;
                if is_off && late_s > 0.0 {
                    self.note_offence(Offence::SlowToLeave, place, at, None);
                    if late_s > self.config.margins.excessive_delay_s {
                        self.show(place, Card::Yellow);
                    }
                    // A team cannot play without a keeper. One who is sent off is not replaced.
                    if !place.is_keeper() || self.gone.contains(place) {
                        change.stage = Stage::HeldBack(None);
                    }
                }
                if is_off && change.stage != Stage::HeldBack(None) {
                    change.stage = Stage::Off(self.now);
                }
                self.orders.extend(is_off.then_some(Order::Remove(place)));
            }
            match change.stage {
                Stage::Off(since) if self.now.since(since) >= HANDOVER_S => self.admit(change),
                _ => self.bench.changes.push(change),
            }
        }
    }

    /// Before play restarts, a team whose keeper was sent off puts its last-listed player in goal.
    pub(super) fn fill_empty_goals(&mut self, sight: &Sight) {
        for side in Side::BOTH {
            let place = PlayerId::new(side, 0);
            if !self.gone.contains(place) || self.is_over {
                continue;
            }
            let is_free = |&player: &PlayerId| {
                !self.gone.contains(player)
                    && self.kicks.as_ref().is_none_or(|kicks| kicks.is_eligible(player))
                    && self.bench.changes.iter().all(|it| it.place != player)
            };
            let Some(stand_in) = sight.team(side).filter(is_free).last() else { continue };
            let [off, on] = [place, stand_in].map(|player| sight.figures[player.index()].number);
            let at = sight.place(stand_in).extend(0.0);
            self.note(Happening::WentInGoal { from: stand_in, off, on }, at);
            if let Some(kicks) = &mut self.kicks {
                kicks.see_go_in_goal(stand_in);
            }
            for set in [&mut self.gone, &mut self.book.cautioned, &mut self.book.warned] {
                set.swap(place, stand_in);
            }
            self.stations[stand_in.index()] = None;
            self.orders.push(Order::GoInGoal(stand_in));
        }
    }

    fn admit(&mut self, Change { place, off, on, .. }: Change) {
        self.note(
            Happening::Substitution { place, off, on },
            Vec3::NEG_Y * self.field().half_width,
        );
        self.book.cautioned.remove(place);
        self.book.warned.remove(place);
        self.orders.push(Order::Admit(place, on));
    }
}
