//! What host and guest say to each other: one byte that tells the kind, and then MessagePack.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Lobby, SeatChoice};
use crate::{
    body::Legs,
    coaching::Steering,
    pitch::{MatchEvent, PlayerId, Signal, Tick, Vec2},
    record::Frames,
    results::Name,
};

pub(super) const LARGEST_TO_HOST_BYTES: usize = 4 << 10;
pub(super) const LARGEST_TO_GUEST_BYTES: usize = 512 << 10;
/// The points of one line of the pen.
pub(crate) const LONGEST_LINE: usize = 100;
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Before a reason for parting, in plain text, which every version must be able to read.
const PARTING: u8 = 0;
/// Before any other message. It is raised when one of them changes.
const PROTOCOL: u8 = 1;
const DEEPEST: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ToHost {
    Hello {
        version: String,
        code: String,
        name: Name,
    },
    /// It names no player: it is for whatever seat the sender has.
    Pulse {
        /// The guest's own tick, and the host's of the last frame that he has had.
        number: u32,
        seen: u32,
        steering: Option<Steering>,
    },
    Sit(SeatChoice),
    Signal(Signal),
    Answer(Vec<PlayerId>),
    Direct(Direction),
}

/// What only the leader may ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Direction {
    /// A drill goes on from the moment that is looked at, and a match from where it stopped.
    Play,
    Freeze,
    Wind(Tick),
    Draw(Vec<Vec2>),
    Erase,
    Ask,
    /// The next repetition, or another match.
    Next,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum ToGuest {
    Lobby(Box<Lobby>),
    Frame(Box<Frame>),
    /// Why something that he asked for was not done.
    Refusal(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Frame {
    /// The host's own tick, and the guest's of the last controls that are in it.
    pub number: u32,
    pub heard: u32,
    pub picture: Frames,
    pub events: Vec<MatchEvent>,
    /// There is one while his controls drive a player.
    pub own: Option<Own>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Own {
    pub player: PlayerId,
    pub legs: Legs,
    /// Where his cases would have him stand.
    pub place: Vec2,
}

#[derive(Debug, PartialEq)]
pub(super) enum Unread {
    Parting(String),
    OtherVersion,
    Nonsense,
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![PROTOCOL];
    rmp_serde::encode::write_named(&mut bytes, message)
        .expect("every message can be written to memory");
    bytes
}

pub(super) fn parting(reason: &str) -> Vec<u8> {
    [&[PARTING], reason.as_bytes()].concat()
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unread> {
    match bytes.split_first() {
        Some((&PROTOCOL, rest)) => {
            let mut reader = rmp_serde::Deserializer::from_read_ref(rest);
            reader.set_max_depth(DEEPEST);
            T::deserialize(&mut reader).map_err(|_| Unread::Nonsense)
        }
        Some((&PARTING, reason)) => {
            Err(Unread::Parting(printable(&String::from_utf8_lossy(reason))))
        }
        Some(_) => Err(Unread::OtherVersion),
        None => Err(Unread::Nonsense),
    }
}

/// The other end's words, fit for a terminal.
pub(super) fn printable(words: &str) -> String {
    words.chars().filter(|it| !it.is_control()).take(300).collect()
}
