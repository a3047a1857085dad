use std::{
    io::{Read, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpStream},
    thread,
    time::Duration,
};

use proptest::prelude::*;
use tempfile::TempDir;

use super::{
    benchmark::{full_house, passes, programme},
    message::{ToGuest, VERSION, decode, encode},
    *,
};
use crate::{
    coaching::{Log, Steering},
    files::{DataFolder, list_folder},
    pitch::{Act, Controls, Flight, Official, PlayerId, Purpose, Signal, Strike, Tick, Vec2, Vec3},
    platform::{
        link::{Link, Pipe, pipe},
        sockets,
    },
    record::Recording,
    results::ResultsFile,
    scenario::Choices,
    sim::Input,
    timeline::verify,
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

#[test]
fn a_wrong_code_is_told_nothing_of_the_match_and_each_guess_waits_longer() {
    let (mut it, mut waits) = (Meeting::of("match"), Vec::new());
    for _ in 0..5 {
        let link = Box::new(it.call());
        let guest = it.add(link, "Eve", "000000", None);
        waits.push(
            (1..).find(|_| (it.ticks(1), it.guests[guest].guest.parting.is_some()).1).unwrap(),
        );
        let guest = &it.guests[guest].guest;
        assert!(
            guest.parting.as_ref().unwrap().contains("not the code")
                && guest.lobby.is_none()
                && guest.latest().is_none()
        );
    }
    assert_eq!(waits, [1, 50, 100, 200, 400]);
    // Guesses side by side are no quicker, and the right code from the same address waits its turn.
    let links = Vec::from_iter((0..40).map(|_| Box::new(it.call())));
    links.into_iter().for_each(|link| _ = it.add(link, "Eve", "000001", None));
    it.ticks(1000);
    assert_eq!(
        it.guests[5..]
            .iter()
            .filter(|it| it.guest.parting.as_ref().unwrap().contains("not the code"))
            .count(),
        1
    );
    let guest = it.join("Ann", None);
    assert_eq!(it.lobby(guest).people.len(), 1);
}

#[test]
fn nobody_gets_anothers_seat_signal_or_say() {
    let mut it = Meeting::playing();
    let bo = it.join("Bo", None);
    for (message, refusal) in [
        (ToHost::Sit(NINE), "Ann has that seat."),
        (ToHost::Signal(Signal::Whistle), "That signal is another's to give."),
        (ToHost::Direct(Direction::Freeze), "That is for Ann to do."),
    ] {
        it.ask(bo, message);
        assert_eq!(it.guests[bo].guest.refusal.as_deref(), Some(refusal));
    }
    it.ask(bo, ToHost::Pulse { number: 1, seen: 0, steering: Some(Steering::default()) });
    assert_eq!(
        (it.driven(), it.lobby(bo).seat(), it.host.status()),
        (vec![PlayerId::at(9)], SeatChoice::Spectator, Status::Playing)
    );
}

#[test]
fn a_guest_runs_no_faster_than_his_body() {
    let (mut it, mut fastest) = (Meeting::playing(), 0.0_f32);
    let mut link = it.call();
    link.send(hello("Bo"));
    link.send(encode(&ToHost::Sit(SeatChoice::Player(PlayerId::at(2)))));
    for _ in 0..300 {
        link.send(pulse(Controls { run: Vec2::X * 1e9, ..Controls::default() }));
        it.ticks(1);
        fastest = fastest.max(it.host.play.shown.players[2].velocity.length());
    }
    assert!((6.0..10.0).contains(&fastest), "{fastest}");
}

#[test]
fn one_who_floods_talks_nonsense_falls_silent_lags_or_has_another_version_is_dropped_with_the_reason()
 {
    let mut it = Meeting::playing();
    let older = encode(&ToHost::Hello {
        version: "0.0.1".into(),
        code: "123456".into(),
        name: "Bo".parse().unwrap(),
    });
    for (messages, reason) in [
        ([vec![hello("Bo")], vec![pulse(Controls::default()); 600]].concat(), "too fast"),
        (vec![hello("Bo"), vec![1, 0xc1]], "made no sense"),
        (vec![older], "you have 0.0.1"),
        (vec![vec![9, 9]], "you have another"),
    ] {
        let mut link = it.call();
        messages.into_iter().for_each(|message| link.send(message));
        assert!(it.reason_for(&mut link).contains(reason), "{reason}");
    }
    let (mut mute, mut silent, mut slow) = (it.call(), it.call(), it.call());
    silent.send(hello("Cy"));
    slow.send(hello("Di"));
    for _ in 0..900 {
        slow.send(pulse(Controls::default()));
        it.ticks(1);
    }
    for (link, reason) in
        [(&mut mute, "no code"), (&mut silent, "nothing was heard"), (&mut slow, "too slow")]
    {
        assert!(it.reason_for(link).contains(reason), "{reason}");
    }
}

#[test]
fn an_oversized_message_on_a_socket_is_refused() {
    let mut it = Meeting::playing();
    let mut link = sockets::connect(&it.listen(None).to_string(), 1 << 20);
    link.send(hello("Bo"));
    link.send(vec![1; 5000]);
    assert_eq!(it.reason_for(&mut *link), "a message was too large");
}

#[test]
fn a_killed_guests_cases_take_over_and_he_gets_his_seat_back() {
    let mut it = Meeting::playing();
    let address = it.listen(None).to_string();
    let mut link = sockets::connect(&address, 1 << 20);
    link.send(hello("Bo"));
    link.send(encode(&ToHost::Sit(SeatChoice::Player(PlayerId::at(15)))));
    it.until(|it| {
        link.send(pulse(Controls::default()));
        (link.receive().is_ok(), it.driven().contains(&PlayerId::at(15))).1
    });
    drop(link);
    it.until(|it| it.lobby(0).people.get(1).is_some_and(|it| !it.is_present));
    assert!(!it.driven().contains(&PlayerId::at(15)));
    let bo = it.add(sockets::connect(&address, 1 << 20), "Bo", "123456", None);
    it.until(|it| it.driven().contains(&PlayerId::at(15)));
    assert_eq!((it.lobby(bo).people.len(), it.lobby(bo).you), (2, 1));
    // And then the host is killed.
    let mut guest = it.guests.remove(bo);
    drop(it);
    (0..2000)
        .take_while(|_| {
            (guest.tick(), thread::sleep(Duration::from_millis(5)), guest.guest.parting.is_none()).2
        })
        .count();
    assert_eq!(guest.guest.parting.as_deref(), Some("the connection to the host was lost"));
}

#[test]
fn a_guest_gives_up_a_host_that_says_nothing() {
    let mut it = Meeting::playing();
    (0..=SILENCE).for_each(|_| _ = it.guests[0].tick());
    assert!(it.guests[0].guest.parting.as_ref().unwrap().contains("said nothing"));
}

#[test]
fn a_browser_is_served_the_build_and_no_other_file() {
    let mut it = Meeting::of("match");
    let web = it.folder.path().join("web");
    std::fs::create_dir(&web).unwrap();
    for (path, text) in [
        (web.join("index.html"), "the page"),
        (web.join("notes.txt"), "mine"),
        (it.folder.path().join("a.html"), "mine"),
    ] {
        std::fs::write(path, text).unwrap();
    }
    let address = it.listen(Some(web));
    for (path, reply) in [
        ("/index.html?join", "the page"),
        ("/", "302"),
        ("/../a.html", "404"),
        ("/notes.txt", "404"),
    ] {
        let fetch = thread::spawn(move || {
            let (mut stream, mut text) = (TcpStream::connect(address).unwrap(), String::new());
            write!(stream, "GET {path} HTTP/1.1\r\nHost: here\r\n\r\n").unwrap();
            stream.read_to_string(&mut text).map(|_| text).unwrap()
        });
        it.until(|_| fetch.is_finished());
        assert!(fetch.join().unwrap().contains(reply), "{path}");
    }
}

#[test]
fn a_persons_whistle_stops_play_until_he_gives_the_restart() {
    let mut it = Meeting::playing();
    it.ask(0, ToHost::Sit(SeatChoice::Official(Official::Referee)));
    let mut with = |message| {
        it.guests[0].guest.ask(message);
        for _ in 0..12 {
            it.guests[0].guest.listen();
            it.guests[0].guest.tick(Some(Steering::default()));
            it.host.tick();
        }
        (it.lobby(0).awaited.map(|it| it.0), it.host.play.shown.restart.map(|it| it.side))
    };
    while with(ToHost::Answer(Vec::new())).1.is_some() {}
    assert_eq!(with(ToHost::Signal(Signal::Whistle)).0, Some(Official::Referee));
    let restart = Some((crate::pitch::RestartKind::IndirectFreeKick, crate::pitch::Side::Away));
    assert_eq!(
        with(ToHost::Signal(Signal::Give { restart, card: None })),
        (None, restart.map(|it| it.1))
    );
}

#[test]
fn the_coach_reaches_everybody_and_each_trainee_and_the_unit_get_a_debrief_and_results() {
    let mut it = Meeting::of("back-four");
    for (name, shirt) in [("Ann", "home:5"), ("Bo", "home:4"), ("Cy", "home:2")] {
        it.join(name, Some(shirt));
    }
    let coach = it.join("Di", None);
    it.ask(coach, ToHost::Sit(SeatChoice::Coach));
    let direct = |it: &mut Meeting, direction| it.ask(coach, ToHost::Direct(direction));
    direct(&mut it, Direction::Play);
    it.ticks(60);
    let line = vec![Vec2::new(-30.0, -9.0), Vec2::new(-30.0, 9.0)];
    [Direction::Freeze, Direction::Wind(Tick(30)), Direction::Draw(line.clone()), Direction::Ask]
        .into_iter()
        .for_each(|direction| direct(&mut it, direction));
    let mate = it.guests[1].player().unwrap();
    it.ask(0, ToHost::Answer(vec![mate, mate]));
    assert!(it.lobby(0).questions.iter().all(|it| it.open.is_none()));
    direct(&mut it, Direction::Freeze);
    it.until(|it| it.lobby(coach).questions.iter().all(|it| it.open.is_some()));
    assert_eq!(
        Vec::from_iter(it.lobby(coach).questions.iter().map(|it| it.said.clone())),
        [Some(vec![mate]), None, None]
    );
    for ScriptedGuest { guest, .. } in &it.guests {
        assert_eq!(
            (guest.latest().unwrap().tick, &guest.lobby.as_ref().unwrap().pen[0]),
            (Tick(30), &line)
        );
    }
    direct(&mut it, Direction::Play);
    assert!(it.host.play.shown.tick < Tick(50));
    it.ticks(1000);
    it.until(|it| !it.lobby(coach).reports.is_empty());
    let names = |guest| {
        Vec::from_iter(
            it.lobby(guest).reports.iter().map(|it| it.trainee.clone().map(String::from)),
        )
    };
    assert_eq!((names(1), names(coach).len()), (vec![None, Some("Bo".to_owned())], 4));
    let words = String::from_iter(it.lobby(1).reports[0].remarks.iter().map(|it| &*it.words));
    assert!(
        ["The line", "The distances", "pressed"].iter().all(|it| words.contains(it)),
        "{words}"
    );
    let mut kept = Vec::from_iter(
        Log::gather(&[it.folder.path().join("results")])
            .0
            .into_iter()
            .map(|it| it.name.to_string()),
    );
    kept.sort();
    assert_eq!(kept, ["Ann", "Bo", "Cy", "Unit: Ann, Bo and Cy"]);
    let recording =
        Recording::open(&list_folder(&it.folder.path().join("recordings")).unwrap()[0]).unwrap();
    let seats = recording
        .inputs()
        .filter_map(|it| if let Input::Seat(seat, _) = it.1 { Some(seat) } else { None });
    assert_eq!(
        (
            std::collections::BTreeSet::from_iter(seats).len(),
            verify(&recording, &DataFolder::shipped()).unwrap()
        ),
        (3, 0)
    );
}

#[test]
fn twenty_two_guests_play_a_match_whose_recording_verifies() {
    let figures = full_house(1.0, tempfile::tempdir().unwrap().path(), || {}).unwrap();
    assert!(
        figures.guests == 22 && (10_000..100_000).contains(&figures.bytes_a_second),
        "{figures:?}"
    );
}

#[test]
fn passes_are_still_completed_through_a_poor_network() {
    let [played, completed] = passes(1..3, 6.0, true, tempfile::tempdir().unwrap().path()).unwrap();
    assert!(completed >= 6 && 2 * completed > played, "{completed} of {played}");
}

#[test]
fn his_own_running_is_shown_before_the_host_has_heard_of_it() {
    let mut it = Meeting::playing();
    let guest = &mut it.guests[0].guest;
    let (before, run) = (guest.latest().unwrap().players[9], Vec2::Y * 8.0);
    (0..20).for_each(|_| {
        guest.tick(Some(Steering {
            controls: Controls { run, ..Controls::default() },
            ..Steering::default()
        }))
    });
    let picture = guest.picture(0.0, |_, later, _| later.clone()).unwrap();
    assert!(
        picture.players[9].velocity.y > before.velocity.y + 1.0
            && picture.players[8] == guest.latest().unwrap().players[8]
    );
}

#[test]
fn an_address_and_a_code_are_read_as_people_type_them() {
    for text in ["192.168.1.20", " 192.168.1.20:7822 ", "http://192.168.1.20:7822/index.html?join"]
    {
        assert_eq!(text.parse::<Address>().unwrap().to_string(), "192.168.1.20:7822");
    }
    assert!(["", "a b", "host:port", "host:99999"].iter().all(|it| it.parse::<Address>().is_err()));
    assert_eq!(["012-345", " 012 345"].map(str::parse::<Code>), ["012345"; 2].map(str::parse));
    assert!("12345".parse::<Code>().is_err());
}

/// Each edit replaces, inserts or removes a byte, or cuts the message short.
fn damaged(mut bytes: Vec<u8>, edits: &[(prop::sample::Index, u8, u8)]) -> Vec<u8> {
    for (at, byte, how) in edits {
        let at = 1 + at.index(bytes.len().max(2) - 1);
        match how % 8 {
            _ if at >= bytes.len() => {}
            0 => bytes.insert(at, *byte),
            1 => _ = bytes.remove(at),
            2 => bytes.truncate(at),
            _ => bytes[at] = *byte,
        }
    }
    bytes
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("TOUCHLINE_FUZZ").map_or(4, |it| it.parse().unwrap())))]

    /// Each case is 400 damaged messages to a host in play, and as many from one to a guest.
    #[test]
    fn no_damaged_message_hurts_a_host_or_a_guest(all in prop::collection::vec(prop::collection::vec(any::<(prop::sample::Index, u8, u8)>(), 1..4), 400)) {
        let mut it = Meeting::playing();
        let strike = Strike { purpose: Purpose::Pass, aim: Vec3::X, flight: Flight::Curled { angle: 0.3, spin: 9.0 }, meant_for: None };
        let asked = [ToHost::Sit(SeatChoice::Player(PlayerId::at(3))), ToHost::Answer(vec![PlayerId::at(1)]), ToHost::Signal(Signal::Whistle), ToHost::Direct(Direction::Draw(vec![Vec2::ONE; 3])), ToHost::Direct(Direction::Wind(Tick(300)))];
        let mut sound = Vec::from_iter(asked.iter().map(encode));
        sound.extend([hello("Bo"), pulse(Controls { run: Vec2::X, act: Act::Strike(strike), ..Controls::default() }), pulse(Controls { act: Act::Dive(Vec3::X), ..Controls::default() })]);
        for (edits, message) in all.iter().zip(sound.iter().cycle()) {
            let mut link = it.call();
            [hello("Bo"), sound[0].clone(), damaged(message.clone(), edits)].into_iter().for_each(|it| link.send(it));
            it.ticks(5);
            let told = Vec::from_iter(std::iter::from_fn(|| link.receive().ok().flatten()));
            let [mut ours, his] = pipe();
            let mut guest = ScriptedGuest::new(Guest::over(Box::new(his), &it.code, "Bo".parse().unwrap(), it.host.play.programme.setup.body), None);
            for (place, message) in told.iter().enumerate() {
                prop_assert!(message[0] == 0 || decode::<ToGuest>(message).is_ok());
                ours.send(if place == edits[0].0.index(told.len()) { damaged(message.clone(), edits) } else { message.clone() });
                guest.tick();
                guest.guest.picture(0.5, |_, later, _| later.clone());
            }
        }
        prop_assert!(it.guests[0].guest.parting.is_none() && it.host.play.shown.players.iter().all(|it| it.position.is_finite()));
    }
}
