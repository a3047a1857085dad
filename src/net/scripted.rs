//! A guest whom a script plays, and a relay that makes a link as bad as a poor network.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};

use super::{Guest, SeatChoice, Status, ToHost};
use crate::{
    body::Dice,
    coaching::Steering,
    pilot::Pilot,
    pitch::{MatchEvent, PlayerId, Shirt, TICKS_PER_SECOND},
    platform::link::{Broken, Link},
    playing::ScriptedPerson,
};

/// In ticks: 80 ms each way, give or take 20.
const DELAY: std::ops::RangeInclusive<u32> = 3..=5;
/// Nothing passes for half a second, on average once in ten.
const STALL: u32 = TICKS_PER_SECOND / 2;
const STALL_EVERY: u32 = 10 * TICKS_PER_SECOND;

pub(crate) struct ScriptedGuest {
    pub guest: Guest,
    /// Until he has asked for it.
    wanted: Option<Shirt>,
    /// With the take that he is for.
    person: Option<(u32, ScriptedPerson)>,
}

impl ScriptedGuest {
    pub(crate) fn new(guest: Guest, wanted: Option<Shirt>) -> Self {
        Self { guest, wanted, person: None }
    }

    pub(crate) fn player(&self) -> Option<PlayerId> {
        self.guest.lobby.as_ref()?.seat().player()
    }

    fn steer(&mut self, events: &[MatchEvent]) -> Option<Steering> {
        let lobby = self.guest.lobby.as_ref()?;
        if let Some(shirt) = self.wanted.take() {
            match lobby.sheets.wearer(shirt) {
                Ok(player) => self.guest.ask(ToHost::Sit(SeatChoice::Player(player))),
                Err(cause) => self.guest.refusal = Some(cause),
            }
            return None;
        }
        let player = self.player().filter(|_| lobby.status == Status::Playing)?;
        self.person.take_if(|it| (it.0, it.1.pilot.player) != (lobby.take, player));
        let (_, person) = self.person.get_or_insert_with(|| {
            let mut pilot = Pilot::new(player);
            pilot.layout.clone_from(&lobby.layout);
            (lobby.take, ScriptedPerson::new(pilot, player.index() as u64))
        });
        events.iter().for_each(|it| person.hear(it));
        let frame = self.guest.foreseen()?;
        let place = self.guest.own.map_or(frame.players[player.index()].position, |it| it.place);
        Some(Steering { controls: person.controls(&frame, place), intent: person.intent })
    }

    /// Returns what he has heard happen.
    pub(crate) fn tick(&mut self) -> Vec<MatchEvent> {
        let events = self.guest.listen();
        let steering = self.steer(&events);
        self.guest.tick(steering);
        events
    }
}

/// Its time passes by one tick whenever it has nothing more to give, as a guest finds once in a tick.
pub(super) struct Relay<L> {
    link: L,
    dice: Dice,
    now: u32,
    stalled_until: u32,
    /// Each with the tick at which it is through.
    outgoing: VecDeque<(u32, Vec<u8>)>,
    incoming: VecDeque<(u32, Vec<u8>)>,
}

impl<L: Link> Relay<L> {
    pub(super) fn new(link: L, seed: u64) -> Self {
        let (now, stalled_until, outgoing, incoming) = Default::default();
        Self { link, dice: Dice::seed_from_u64(seed), now, stalled_until, outgoing, incoming }
    }
}

impl<L: Link> Link for Relay<L> {
    fn send(&mut self, message: Vec<u8>) {
        self.outgoing.push_back((self.now + self.dice.random_range(DELAY) - 1, message));
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, Broken> {
        while let Some(message) = self.link.receive()? {
            self.incoming.push_back((self.now + self.dice.random_range(DELAY), message));
        }
        let now = self.now;
        let is_through = |it: &mut (u32, Vec<u8>)| now >= it.0.max(self.stalled_until);
        while let Some((_, message)) = self.outgoing.pop_front_if(is_through) {
            self.link.send(message);
        }
        let message = self.incoming.pop_front_if(is_through).map(|it| it.1);
        if message.is_none() {
            self.now += 1;
            self.dice.random_ratio(1, STALL_EVERY).then(|| self.stalled_until = self.now + STALL);
        }
        Ok(message)
    }
}
