//! A host and its guests on one thread.

mod fuzz;
mod guards;
mod playing;

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    thread,
    time::Duration,
};

use tempfile::TempDir;

use super::{
    benchmark::programme,
    message::{VERSION, encode},
    *,
};
use crate::{
    coaching::Steering,
    pitch::{Controls, PlayerId},
    platform::link::{Link, Pipe, pipe},
    scenario::Choices,
};

const HERE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const NINE: SeatChoice = SeatChoice::Player(PlayerId::at(9));

/// A host and its guests, who take turns.
struct Meeting {
    host: Host,
    guests: Vec<ScriptedGuest>,
    code: Code,
    folder: TempDir,
}

impl Meeting {
    fn of(scenario: &str) -> Self {
        let (folder, minutes) =
            (tempfile::tempdir().unwrap(), (scenario == "match").then_some(2.0));
        let choices = Choices { scenario: Some(scenario.into()), minutes, ..Choices::default() };
        let host = Host::new(programme(&choices, 7, folder.path()).unwrap());
        Self { host, guests: Vec::new(), code: "123 456".parse().unwrap(), folder }
    }

    fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.host.tick();
            self.guests.iter_mut().for_each(|it| _ = it.tick());
        }
    }

    /// For what takes real time: a socket, or a debrief.
    fn until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        for _ in 0..20_000 {
            self.ticks(1);
            if is_so(self) {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("it never came to that");
    }

    fn call(&mut self) -> Pipe {
        let [ours, his] = pipe();
        self.host.receive(HERE, Box::new(ours), &self.code);
        his
    }

    fn add(&mut self, link: Box<dyn Link>, name: &str, code: &str, shirt: Option<&str>) -> usize {
        let guest = Guest::over(
            link,
            &code.parse().unwrap(),
            name.parse().unwrap(),
            self.host.play.programme.setup.body,
        );
        self.guests.push(ScriptedGuest::new(guest, shirt.map(|it| it.parse().unwrap())));
        self.guests.len() - 1
    }

    fn join(&mut self, name: &str, shirt: Option<&str>) -> usize {
        let link = Box::new(self.call());
        let place = self.add(link, name, "123456", shirt);
        self.ticks(12);
        place
    }

    fn ask(&mut self, guest: usize, message: ToHost) {
        self.guests[guest].guest.ask(message);
        self.ticks(12);
    }

    fn lobby(&self, guest: usize) -> &Lobby {
        self.guests[guest].guest.lobby.as_ref().unwrap()
    }

    fn listen(&mut self, web: Option<std::path::PathBuf>) -> SocketAddr {
        self.host.listen((HERE, 0).into(), web, self.code.clone()).unwrap()
    }

    fn driven(&self) -> Vec<PlayerId> {
        self.host.play.timeline.game().seats().map(|it| it.1.0).collect()
    }

    /// A match under way, with Ann as home's number 9.
    fn playing() -> Self {
        let mut it = Self::of("match");
        it.join("Ann", None);
        it.ask(0, ToHost::Sit(NINE));
        it.ask(0, ToHost::Direct(Direction::Play));
        it.ticks(400);
        it
    }

    /// The reason that a link is given for being dropped, after which the match must go on.
    fn reason_for(&mut self, link: &mut dyn Link) -> String {
        let mut reason = None;
        self.until(|_| {
            let mut all = std::iter::from_fn(|| link.receive().ok().flatten());
            reason =
                all.find(|it| it[0] == 0).map(|it| String::from_utf8_lossy(&it[1..]).into_owned());
            reason.is_some()
        });
        let before = self.host.play.shown.tick;
        self.ticks(5);
        assert!(self.host.play.shown.tick > before && self.guests[0].guest.parting.is_none());
        reason.unwrap()
    }
}

fn hello(name: &str) -> Vec<u8> {
    encode(&ToHost::Hello {
        version: VERSION.into(),
        code: "123456".into(),
        name: name.parse().unwrap(),
    })
}

fn pulse(controls: Controls) -> Vec<u8> {
    encode(&ToHost::Pulse {
        number: 1,
        seen: 0,
        steering: Some(Steering { controls, ..Steering::default() }),
    })
}
