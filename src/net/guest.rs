//! A guest: what he has been told, the picture that he is shown, and the controls that he sends.

use std::{collections::VecDeque, fmt, str::FromStr};

use super::{
    Code, Lobby, SILENCE, STRIDE, USUAL_PORT,
    message::{
        Frame, LARGEST_TO_GUEST_BYTES, Own, ToGuest, ToHost, Unread, VERSION, decode, encode,
        parting, printable,
    },
    prediction::Prediction,
};
use crate::{
    body::BodyConfig,
    coaching::Steering,
    pitch::{MatchEvent, Snapshot},
    platform::{
        link::{Broken, Link},
        sockets,
    },
    results::Name,
};

/// Across a network the others are shown this many ticks late, so that there is a frame to go toward.
const DELAY: u32 = 4;
/// Further behind than this, the picture jumps and the frames between are dropped.
const STALE: u32 = 15;
const MOST_IN_A_TURN: usize = 2000;

/// A host's name or number, with its port.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Address(String);

impl FromStr for Address {
    type Err = String;

    /// It may be written as a browser shows it, and without the usual port.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let place =
            text.rsplit("://").next().and_then(|it| it.split('/').next()).unwrap_or_default();
        let (host, port) = match place.rsplit_once(':').filter(|_| !place.ends_with(']')) {
            Some((host, port)) => (host, port.parse::<u16>().ok()),
            None => (place, Some(USUAL_PORT)),
        };
        let is_plain = !host.is_empty()
            && host.chars().all(|it| it.is_ascii_alphanumeric() || ".-_:[]".contains(it));
        let address = port.filter(|_| is_plain).map(|port| Self(format!("{host}:{port}")));
        address.ok_or_else(|| {
            format!("write the address that the host shows, such as 192.168.1.20:{USUAL_PORT}")
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) struct Guest {
    link: Box<dyn Link>,
    is_local: bool,
    /// There is one once he has been let in.
    pub lobby: Option<Lobby>,
    /// Why he is no longer a guest.
    pub parting: Option<String>,
    pub refusal: Option<String>,
    pub(super) own: Option<Own>,
    pub(super) received_bytes: u64,
    /// Each with the host's tick, oldest first, and the tick that is shown.
    frames: VecDeque<(u32, Snapshot)>,
    shown: u32,
    prediction: Prediction,
    now: u32,
    quiet: u32,
}

impl Guest {
    pub(super) fn here(link: Box<dyn Link>, body: BodyConfig) -> Self {
        let (lobby, parting, refusal, own, received_bytes, frames, shown, now, quiet) =
            Default::default();
        Self {
            link,
            is_local: true,
            prediction: Prediction::new(body),
            lobby,
            parting,
            refusal,
            own,
            received_bytes,
            frames,
            shown,
            now,
            quiet,
        }
    }

    pub(super) fn over(mut link: Box<dyn Link>, code: &Code, name: Name, body: BodyConfig) -> Self {
        link.send(encode(&ToHost::Hello {
            version: VERSION.to_owned(),
            code: code.to_string(),
            name,
        }));
        let mut guest = Self::here(link, body);
        guest.is_local = false;
        guest
    }

    /// It returns at once. `body` is what his own running is predicted by.
    pub(crate) fn join(address: &Address, code: &Code, name: Name, body: BodyConfig) -> Self {
        Self::over(sockets::connect(&address.0, LARGEST_TO_GUEST_BYTES), code, name, body)
    }

    pub(crate) fn ask(&mut self, message: ToHost) {
        self.link.send(encode(&message));
    }

    fn see(&mut self, frame: Frame) -> Option<Vec<MatchEvent>> {
        let snapshot = frame.picture.unpack().ok()?.pop()?;
        if self.frames.back().is_some_and(|it| it.0 >= frame.number) {
            return None;
        }
        let before =
            self.own.zip(self.latest()).map(|(own, latest)| self.prediction.figure(own, latest));
        self.prediction.confirm(frame.heard);
        let after = frame.own.map(|own| self.prediction.figure(own, &snapshot));
        self.prediction.ease(
            before.zip(after).filter(|_| !self.is_local).map(|(a, b)| a.position - b.position),
        );
        self.frames.retain(|it| it.0.saturating_add(2 * STALE) > frame.number);
        self.frames.push_back((frame.number, snapshot));
        self.own = frame.own;
        Some(frame.events)
    }

    fn hear(&mut self, events: &mut Vec<MatchEvent>) -> Result<bool, String> {
        let nonsense = || "the host sent something that makes no sense".to_owned();
        let received = self.link.receive().map_err(|broken| match broken {
            Broken::Closed => "the connection to the host was lost".to_owned(),
            Broken::Unreachable(cause) => format!("the host cannot be reached: {cause}"),
            Broken::TooLarge | Broken::Garbled => nonsense(),
        });
        let Some(bytes) = received? else { return Ok(false) };
        (self.quiet, self.received_bytes) = (0, self.received_bytes + bytes.len() as u64);
        match decode(&bytes) {
            Ok(ToGuest::Lobby(lobby)) if lobby.is_possible() => {
                self.prediction.body.field = lobby.layout.field;
                self.lobby = Some(*lobby);
            }
            Ok(ToGuest::Frame(frame)) => events.extend(self.see(*frame).ok_or_else(nonsense)?),
            Ok(ToGuest::Refusal(words)) => self.refusal = Some(printable(&words)),
            Err(Unread::Parting(reason)) => return Err(reason),
            Err(Unread::OtherVersion) => {
                return Err("the host has another version of Touchline".to_owned());
            }
            Ok(ToGuest::Lobby(_)) | Err(Unread::Nonsense) => return Err(nonsense()),
        }
        Ok(true)
    }

    /// Takes in whatever has come, and returns what has happened in it.
    pub(crate) fn listen(&mut self) -> Vec<MatchEvent> {
        let mut events = Vec::new();
        for _ in 0..MOST_IN_A_TURN * usize::from(self.parting.is_none()) {
            match self.hear(&mut events) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(reason) => self.parting = Some(reason),
            }
            break;
        }
        events
    }

    /// To be called fifty times a real second, with his controls if he has a body to drive.
    pub(crate) fn tick(&mut self, steering: Option<Steering>) {
        (self.now, self.quiet) = (self.now + 1, self.quiet + 1);
        if self.quiet > SILENCE {
            self.parting
                .get_or_insert_with(|| "the host has said nothing for 15 seconds".to_owned());
        }
        let Some(&(seen, _)) = self.frames.back().filter(|_| self.parting.is_none()) else {
            return;
        };
        if self.is_local || self.now.is_multiple_of(STRIDE) {
            self.ask(ToHost::Pulse { number: self.now, seen, steering });
        }
        self.prediction.note(self.now, steering.map(|it| it.controls).unwrap_or_default());
        let lag = seen.saturating_sub(self.shown);
        self.shown = match lag {
            _ if self.is_local => seen,
            0..=1 => self.shown,
            STALE.. => seen - DELAY,
            // It makes up for a late run of frames a little at a time.
            _ => self.shown + 1 + u32::from(lag > 2 * DELAY && self.now.is_multiple_of(4)),
        };
    }

    pub(crate) fn latest(&self) -> Option<&Snapshot> {
        self.frames.back().map(|it| &it.1)
    }

    /// The match as it should be when controls that are sent now reach the host.
    pub(crate) fn foreseen(&self) -> Option<Snapshot> {
        let latest = self.latest()?;
        Some(
            self.own
                .filter(|_| !self.is_local)
                .map_or_else(|| latest.clone(), |own| self.prediction.snapshot(own, latest)),
        )
    }

    /// What to draw, `share` of a tick after the last. `between` blends two snapshots.
    pub(crate) fn picture(
        &self,
        share: f32,
        between: impl Fn(&Snapshot, &Snapshot, f32) -> Snapshot,
    ) -> Option<Snapshot> {
        let later = self
            .frames
            .iter()
            .position(|it| it.0 > self.shown)
            .unwrap_or(self.frames.len().checked_sub(1)?);
        let [(from, earlier), (to, later)] =
            [later.saturating_sub(1), later].map(|it| &self.frames[it]);
        let way = (self.shown.saturating_sub(*from) as f32 + share) / (to - from).max(1) as f32;
        let mut picture = between(earlier, later, way.min(1.0));
        if let Some(own) = self.own.filter(|_| !self.is_local) {
            self.prediction.show(own, self.latest()?, share, &mut picture);
        }
        Some(picture)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.listen();
        self.link.send(parting("left"));
    }
}
