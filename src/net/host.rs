//! The host: who is there, what each may ask for, and what each is told.

use std::net::{IpAddr, SocketAddr};

use super::{
    Code, Guest, Programme, SeatChoice, Status,
    admission::Admission,
    attendee::{Attendee, Connection},
    lobby::Listed,
    message::{Frame, LARGEST_TO_HOST_BYTES, ToGuest, ToHost, parting},
    play::{Play, Sitter},
};
use crate::{
    platform::{
        link::{Link, pipe},
        listener::Listener,
        programs,
    },
    record::Frames,
    results::Name,
};

const MOST_PEOPLE: usize = 32;
/// A change in the lobby is told within this many ticks.
const NEWS_TICKS: u32 = 5;

pub(crate) struct Host {
    pub(super) play: Play,
    attendees: Vec<Attendee>,
    /// There is none until he chooses to host.
    door: Option<(Option<Listener>, Code)>,
    admission: Admission,
    now: u32,
    has_news: bool,
    /// Comings and goings, until they are asked for.
    notices: Vec<String>,
}

impl Host {
    /// For the people at this computer. Nothing listens yet.
    pub(crate) fn new(programme: Programme) -> Self {
        let (attendees, door, admission, now, has_news, notices) = Default::default();
        Self { play: Play::new(programme), attendees, door, admission, now, has_news, notices }
    }

    /// Returns the address that it then has. Browsers are served the build in `web`, or else the
    /// one that lies beside the program.
    pub(crate) fn listen(
        &mut self,
        address: SocketAddr,
        web: Option<std::path::PathBuf>,
        code: Code,
    ) -> Result<SocketAddr, String> {
        let refuse = |cause| format!("cannot listen on {address}: {cause}");
        let listener =
            Listener::open(address, web.or_else(programs::web_build), LARGEST_TO_HOST_BYTES)
                .map_err(refuse)?;
        let address = listener.address().map_err(refuse)?;
        self.door = Some((Some(listener), code));
        Ok(address)
    }

    /// The address and the code that guests need, if it listens.
    pub(crate) fn invitation(&self) -> Option<(SocketAddr, &Code)> {
        let (listener, code) = self.door.as_ref()?;
        Some((listener.as_ref()?.address().ok()?, code))
    }

    /// A guest who comes by some other way than the port, and must give this code all the same.
    pub(super) fn receive(&mut self, from: IpAddr, link: Box<dyn Link>, code: &Code) {
        self.door.get_or_insert((None, code.clone()));
        self.admission.arrive(from, link, self.now);
    }

    /// A person at this computer, who needs no code.
    pub(crate) fn seat_here(&mut self, name: Name) -> Guest {
        let [ours, his] = pipe();
        self.admit(name, Box::new(ours), true);
        Guest::here(Box::new(his), self.play.programme.setup.body)
    }

    /// Another match or drill, with the same people.
    pub(crate) fn book(&mut self, programme: Programme) {
        self.play.begin_another(programme);
        let seats = self.play.seats();
        for attendee in
            self.attendees.iter_mut().filter(|it| seats.iter().all(|seat| seat.0 != it.seat))
        {
            attendee.seat = SeatChoice::Spectator;
        }
        self.has_news = true;
    }

    pub(crate) fn status(&self) -> Status {
        self.play.status
    }

    /// How many people are there with a part to play.
    pub(crate) fn seated(&self) -> usize {
        self.attendees
            .iter()
            .filter(|it| it.connection.is_some() && it.seat != SeatChoice::Spectator)
            .count()
    }

    /// As the leader would.
    pub(crate) fn start(&mut self) {
        self.play.obey(super::Direction::Play, &[]);
        self.has_news = true;
    }

    /// What has happened since it was last asked, each as a sentence.
    pub(crate) fn notices(&mut self) -> Vec<String> {
        self.notices.drain(..).chain(self.play.notices.drain(..)).collect()
    }

    fn sitter(&self, seat: SeatChoice) -> Option<usize> {
        self.attendees.iter().position(|it| it.seat == seat && it.connection.is_some())
    }

    /// The coach, or else whoever came first.
    fn leader(&self) -> usize {
        let first = self.attendees.iter().position(|it| it.connection.is_some());
        self.sitter(SeatChoice::Coach).or(first).unwrap_or_default()
    }

    /// One who has dropped out, or whose old link has gone quiet, is known again by his name.
    fn admit(&mut self, name: Name, link: Box<dyn Link>, is_local: bool) {
        let is_gone = |it: &Attendee| !it.connection.as_ref().is_some_and(Connection::is_alive);
        let known = self.attendees.iter().position(|it| it.given_name == name && is_gone(it));
        if known.is_none() && self.attendees.len() == MOST_PEOPLE {
            match self.attendees.iter().position(|it| it.connection.is_none()) {
                Some(place) => _ = self.attendees.remove(place),
                None => {
                    return self.admission.turn_away(
                        link,
                        "the host is full, with 32 people",
                        self.now,
                    );
                }
            }
        }
        let place = known.unwrap_or_else(|| {
            let others = (2..).filter_map(|count| format!("{name:.56} {count}").parse().ok());
            let is_free = |it: &Name| self.attendees.iter().all(|other| other.name != *it);
            let free =
                [name.clone()].into_iter().chain(others).find(is_free).unwrap_or(name.clone());
            self.attendees.push(Attendee {
                name: free,
                given_name: name,
                seat: SeatChoice::Spectator,
                connection: None,
            });
            self.attendees.len() - 1
        });
        let attendee = &mut self.attendees[place];
        attendee.connection = Some(Connection::new(link, is_local, self.now));
        let how = if known.is_some() { "is back" } else { "has joined" };
        self.notices.extend((!is_local).then(|| format!("{} {how}.", attendee.name)));
        self.has_news = true;
    }

    fn sit(&mut self, place: usize, seat: SeatChoice) -> Result<(), String> {
        if self.play.seats().iter().all(|it| it.0 != seat) {
            return Err("There is no such seat.".to_owned());
        }
        if seat != SeatChoice::Spectator {
            if let Some(other) = self.sitter(seat).filter(|&it| it != place) {
                return Err(format!("{} has that seat.", self.attendees[other].name));
            }
            self.attendees
                .iter_mut()
                .filter(|it| it.seat == seat)
                .for_each(|it| it.seat = SeatChoice::Spectator);
        }
        self.attendees[place].seat = seat;
        Ok(())
    }

    fn grant(&mut self, place: usize, asked: ToHost) -> Result<(), String> {
        let (seat, leader) = (self.attendees[place].seat, self.leader());
        self.has_news = true;
        match asked {
            ToHost::Sit(seat) => return self.sit(place, seat),
            ToHost::Signal(signal) => return self.play.signal(seat, signal),
            ToHost::Answer(said) => self.play.answer(seat, said),
            ToHost::Direct(_) if place != leader => {
                return Err(format!("That is for {} to do.", self.attendees[leader].name));
            }
            ToHost::Direct(direction) => self.play.obey(direction, &sitters(&self.attendees)),
            ToHost::Hello { .. } | ToHost::Pulse { .. } => {}
        }
        Ok(())
    }

    fn hear(&mut self, place: usize) {
        let Some(mut heard) = self.attendees[place].connection.as_mut().map(Connection::listen)
        else {
            return;
        };
        let refusals =
            heard.iter_mut().flat_map(std::mem::take).filter_map(|it| self.grant(place, it).err());
        let (refusal, Attendee { name, connection, .. }) =
            (refusals.last(), &mut self.attendees[place]);
        connection
            .iter_mut()
            .zip(refusal)
            .for_each(|(it, words)| it.tell(&ToGuest::Refusal(words)));
        if let Some((reason, connection)) =
            heard.err().and_then(|it| Some((it, connection.take()?)))
        {
            self.notices.push(if reason == "left" {
                format!("{name} has left.")
            } else {
                format!("{name} is dropped: {reason}.")
            });
            self.admission.turn_away(connection.link, &reason, self.now);
            self.has_news = true;
        }
    }

    fn tell(&mut self) {
        self.has_news |= std::mem::take(&mut self.play.has_news);
        if self.has_news && self.now.is_multiple_of(NEWS_TICKS) {
            let listed = |it: &Attendee| Listed {
                name: it.name.clone(),
                seat: it.seat,
                is_present: it.connection.is_some(),
            };
            let (people, leader) =
                (Vec::from_iter(self.attendees.iter().map(listed)), self.leader());
            for (you, attendee) in self.attendees.iter_mut().enumerate() {
                let lobby =
                    || ToGuest::Lobby(Box::new(self.play.lobby(people.clone(), you, leader)));
                attendee.connection.iter_mut().for_each(|it| it.tell(&lobby()));
            }
            self.has_news = false;
        }
        let (mut picture, events) = (None, self.play.events());
        for Attendee { seat, connection, .. } in &mut self.attendees {
            let Some(connection) =
                connection.as_mut().filter(|it| it.wants_a_frame(self.now) || !events.is_empty())
            else {
                continue;
            };
            let picture = picture
                .get_or_insert_with(|| Frames::pack(std::slice::from_ref(&self.play.shown)))
                .clone();
            connection.show(Frame {
                number: self.now,
                heard: 0,
                picture,
                events: events.to_vec(),
                own: self.play.own(*seat),
            });
        }
    }

    /// To be called fifty times a real second, whether or not play is going on.
    pub(crate) fn tick(&mut self) {
        self.now += 1;
        if let Some((listener, code)) = &mut self.door {
            for (from, link) in listener.iter_mut().flat_map(Listener::arrivals) {
                self.admission.arrive(from, link, self.now);
            }
            for (name, link) in self.admission.admitted(code, self.now) {
                self.admit(name, link, false);
            }
        }
        (0..self.attendees.len()).for_each(|place| self.hear(place));
        self.play.step(&sitters(&self.attendees));
        self.tell();
    }

    /// Saves whatever is unfinished, and sends everybody away. Returns what there is to say of that.
    pub(crate) fn close(&mut self) -> Vec<String> {
        self.play.finish();
        let connections = self.attendees.drain(..).filter_map(|it| it.connection);
        for mut link in connections.map(|it| it.link) {
            // What is left unread would turn the closing into a reset, which can lose the reason.
            (0..1000).map_while(|_| link.receive().ok()?).for_each(drop);
            link.send(parting(super::ENDED));
        }
        self.door = None;
        self.notices()
    }
}

fn sitters(attendees: &[Attendee]) -> Vec<Sitter<'_>> {
    let present = attendees.iter().filter_map(|it| Some((it, it.connection.as_ref()?)));
    present
        .map(|(it, connection)| Sitter {
            name: &it.name,
            seat: it.seat,
            steering: connection.steering(),
        })
        .collect()
}
