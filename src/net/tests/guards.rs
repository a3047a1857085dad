//! What a host refuses, and what becomes of one who is dropped.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use super::*;
use crate::{
    pitch::{Signal, Vec2},
    platform::sockets,
};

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
fn an_address_and_a_code_are_read_as_people_type_them() {
    for text in ["192.168.1.20", " 192.168.1.20:7822 ", "http://192.168.1.20:7822/index.html?join"]
    {
        assert_eq!(text.parse::<Address>().unwrap().to_string(), "192.168.1.20:7822");
    }
    assert!(["", "a b", "host:port", "host:99999"].iter().all(|it| it.parse::<Address>().is_err()));
    assert_eq!(["012-345", " 012 345"].map(str::parse::<Code>), ["012345"; 2].map(str::parse));
    assert!("12345".parse::<Code>().is_err());
}
