//! The work of `benches/together.rs`. Host and guests take turns on one thread, as fast as it can go.

use std::{error::Error, net::Ipv4Addr, path::Path, sync::Arc, time::Duration};

use rayon::prelude::*;

use super::{Code, Guest, Host, Programme, ScriptedGuest, Status, scripted::Relay};
use crate::{
    files::{DataFolder, list_folder},
    pitch::{Happening, PlayerId, Purpose, Shirt, TICKS_PER_SECOND, TouchKind},
    platform::{clock::Stopwatch, link::pipe},
    record::Recording,
    scenario::{Choices, Setup},
    timeline::verify,
};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(super) fn programme(choices: &Choices, seed: u64, folder: &Path) -> Outcome<Programme> {
    let setup = Arc::new(Setup::load(&DataFolder::shipped(), choices)?);
    Ok(Programme {
        setup,
        seed,
        recordings: folder.join("recordings"),
        results: folder.join("results"),
    })
}

/// A match with a guest for every player.
#[derive(Debug, Default)]
pub struct FullHouse {
    /// The length of the match.
    pub played: Duration,
    /// What the host's ticks took: in all, and in the worst second of play.
    pub hosting: Duration,
    #[allow(missing_docs)]
    pub worst_second: Duration,
    /// To the guest who was sent most.
    pub bytes_a_second: u64,
    /// The guests who were still there at full time.
    pub guests: usize,
    /// The size of the recording, which has verified.
    pub recording_bytes: u64,
}

/// The guests connect on loopback. `each_minute` is called while the match is played.
pub fn full_house(
    minutes: f32,
    folder: &Path,
    mut each_minute: impl FnMut(),
) -> Outcome<FullHouse> {
    let programme =
        programme(&Choices { minutes: Some(minutes), ..Choices::default() }, 9000, folder)?;
    let (setup, code, mut host) = (programme.setup.clone(), Code::fresh()?, Host::new(programme));
    let address =
        host.listen((Ipv4Addr::LOCALHOST, 0).into(), None, code.clone())?.to_string().parse()?;
    let mut guests = Vec::<ScriptedGuest>::new();
    for player in PlayerId::all() {
        let (shirt, waited) = (setup.sheets().shirt(player), Stopwatch::start());
        guests.push(ScriptedGuest::new(
            Guest::join(&address, &code, shirt.to_string().parse()?, setup.body),
            Some(shirt),
        ));
        while host.seated() < guests.len() {
            host.tick();
            guests.iter_mut().for_each(|it| _ = it.tick());
            guests.iter().find_map(|it| it.guest.parting.clone()).map_or(Ok(()), Err)?;
            // A connection is made in real time.
            while waited.elapsed().subsec_micros() % 1000 < 900 {}
        }
    }
    host.start();
    let (mut figures, mut second, mut ticks) = (FullHouse::default(), Duration::ZERO, 0_u32);
    guests.iter_mut().for_each(|it| it.guest.received_bytes = 0);
    while host.status() == Status::Playing {
        let watch = Stopwatch::start();
        host.tick();
        (second, ticks) = (second + watch.elapsed(), ticks + 1);
        guests.iter_mut().for_each(|it| _ = it.tick());
        if ticks.is_multiple_of(TICKS_PER_SECOND) {
            (figures.hosting, figures.worst_second) =
                (figures.hosting + second, figures.worst_second.max(second));
            second = Duration::ZERO;
        }
        ticks.is_multiple_of(60 * TICKS_PER_SECOND).then(&mut each_minute);
    }
    figures.played = Duration::from_secs((ticks / TICKS_PER_SECOND).into());
    figures.bytes_a_second = guests.iter().map(|it| it.guest.received_bytes).max().unwrap_or(0)
        / figures.played.as_secs().max(1);
    figures.guests = host.seated();
    let recording = list_folder(&folder.join("recordings"))?.pop().ok_or("nothing was recorded")?;
    verify(&Recording::open(&recording)?, &DataFolder::shipped())?;
    figures.recording_bytes = crate::platform::storage::inspect(&recording)?.bytes;
    Ok(figures)
}

fn passes_in_one(
    shirt: Shirt,
    (seed, minutes): (u64, f32),
    is_relayed: bool,
    folder: &Path,
) -> Outcome<[u32; 2]> {
    let programme =
        programme(&Choices { minutes: Some(minutes), ..Choices::default() }, seed, folder)?;
    let (body, mut host, name) = (programme.setup.body, Host::new(programme), "Guest".parse()?);
    let guest = if is_relayed {
        let ([ours, his], code) = (pipe(), Code::fresh()?);
        host.receive(Ipv4Addr::LOCALHOST.into(), Box::new(ours), &code);
        Guest::over(Box::new(Relay::new(his, seed)), &code, name, body)
    } else {
        host.seat_here(name)
    };
    let (mut guest, mut counts, mut is_on_its_way) =
        (ScriptedGuest::new(guest, Some(shirt)), [0; 2], false);
    while host.status() != Status::Ended && guest.guest.parting.is_none() {
        (host.seated() == 1 && host.status() == Status::Lobby).then(|| host.start());
        host.tick();
        guest.tick();
        for event in host.play.events() {
            let Happening::Touch { touch, .. } = event.what else { continue };
            let is_his = Some(touch.by) == guest.player();
            let has_arrived = !is_his && touch.by.side() == shirt.side;
            counts[1] += u32::from(is_on_its_way && has_arrived);
            is_on_its_way = is_his && touch.kind == TouchKind::Strike(Purpose::Pass);
            counts[0] += u32::from(is_on_its_way);
        }
    }
    guest.guest.parting.clone().map_or(Ok(counts), |it| Err(it.into()))
}

/// The passes that a scripted midfielder plays in these matches, and those that a team-mate touches
/// next: at the host's computer, or through the relay.
pub fn passes(
    seeds: std::ops::Range<u64>,
    minutes: f32,
    is_relayed: bool,
    folder: &Path,
) -> Outcome<[u32; 2]> {
    let shirt = "home:8".parse()?;
    let all =
        seeds.into_par_iter().map(|seed| passes_in_one(shirt, (seed, minutes), is_relayed, folder));
    all.try_reduce(|| [0; 2], |a, b| Ok([a[0] + b[0], a[1] + b[1]]))
}
