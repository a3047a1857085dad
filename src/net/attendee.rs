//! One person as the host knows him, and the limits that his link is held to.

use super::{
    SILENCE, STRIDE, SeatChoice,
    admission::{NONSENSE, fault_in_words},
    message::{Frame, ToGuest, ToHost, Unread, decode, encode},
};
use crate::{
    coaching::Steering,
    pilot::{Aim, Intent},
    pitch::{Act, Controls, Strike, TICKS_PER_SECOND, Vec2},
    platform::link::Link,
    results::Name,
};

/// Messages that he may send in a tick, and that he may save up for when a stall ends.
const RATE: u32 = 2;
const BURST: u32 = 500;
/// His controls hold for this many ticks of silence, and then his cases stand in.
const HOLD: u32 = TICKS_PER_SECOND;
/// With this many ticks of frames on their way to him, he is sent only those with events.
const BEHIND: u32 = 2 * TICKS_PER_SECOND;
/// More than anybody runs at, and than any pitch is long.
const FASTEST_MPS: f32 = 12.0;
const FURTHEST_M: f32 = 200.0;

pub(super) struct Attendee {
    pub name: Name,
    /// The one that he gave, which is not his here if another had it first.
    pub given_name: Name,
    pub seat: SeatChoice,
    pub connection: Option<Connection>,
}

pub(super) struct Connection {
    pub link: Box<dyn Link>,
    /// Whether he is at the host's own computer.
    is_local: bool,
    steering: Option<Steering>,
    allowance: u32,
    /// The ticks for which he has said nothing, and for which he has been behind.
    quiet: u32,
    behind: u32,
    /// His last pulse, the last frame that he has had, and the last that he was sent.
    heard: u32,
    seen: u32,
    sent: u32,
}

/// What a person's hands could ask for, in steps that a recording packs well.
fn tamed(Steering { intent, controls }: Steering) -> Steering {
    let controls = Some(controls).filter(Controls::is_finite).unwrap_or_default();
    let stepped = |way: Vec2, steps: f32| (way * steps).round() / steps;
    let way = |way: Vec2| stepped(way.normalize_or_zero(), 64.0);
    let act = match controls.act {
        Act::Control(velocity) => {
            Act::Control(stepped(velocity.clamp_length_max(2.0 * FASTEST_MPS), 16.0))
        }
        Act::Strike(it) => Act::Strike(Strike { aim: it.aim.clamp_length_max(FURTHEST_M), ..it }),
        Act::Dive(toward) => Act::Dive(toward.clamp_length_max(FURTHEST_M)),
        // These stage an incident to the centimetre.
        Act::Lunge(_) | Act::Arm(_) => Act::None,
        act => act,
    };
    let (run, look) =
        (stepped(controls.run.clamp_length_max(FASTEST_MPS), 16.0), way(controls.look));
    let intent = Intent {
        run: way(intent.run),
        aim: Aim::Along(look.normalize_or(Vec2::X)),
        easing: if intent.easing.is_finite() { intent.easing.clamp(0.0, 1.0) } else { 0.0 },
        face: way(intent.face),
        ..intent
    };
    Steering {
        intent,
        controls: Controls { run, look, face: way(controls.face), act, call: controls.call },
    }
}

impl Connection {
    pub(super) fn new(link: Box<dyn Link>, is_local: bool, now: u32) -> Self {
        Self {
            link,
            is_local,
            steering: None,
            allowance: BURST,
            quiet: 0,
            behind: 0,
            heard: 0,
            seen: now,
            sent: now,
        }
    }

    /// Whether he has been heard of late.
    pub(super) fn is_alive(&self) -> bool {
        self.quiet <= HOLD
    }

    pub(super) fn steering(&self) -> Option<Steering> {
        self.steering.filter(|_| self.is_alive())
    }

    /// What he has asked for in this tick besides his controls, or why he is to be dropped.
    pub(super) fn listen(&mut self) -> Result<Vec<ToHost>, String> {
        (self.allowance, self.quiet) = ((self.allowance + RATE).min(BURST), self.quiet + 1);
        let mut asked = Vec::new();
        while let Some(bytes) = self.link.receive().map_err(|it| fault_in_words(&it))? {
            self.allowance = self.allowance.checked_sub(1).ok_or("messages came too fast")?;
            self.quiet = 0;
            match decode(&bytes) {
                Ok(ToHost::Pulse { number, seen, steering }) => {
                    (self.heard, self.seen, self.steering) = (number, seen, steering.map(tamed));
                }
                Err(Unread::Parting(_)) => return Err("left".into()),
                Ok(ToHost::Hello { .. }) | Err(_) => return Err(NONSENSE.into()),
                Ok(other) => asked.push(other),
            }
        }
        self.behind =
            if self.sent.saturating_sub(self.seen) > BEHIND { self.behind + 1 } else { 0 };
        match (self.quiet > SILENCE, self.behind > SILENCE) {
            (true, _) => Err("nothing was heard for 15 seconds".into()),
            (_, true) => Err("the connection was too slow to keep up".into()),
            _ => Ok(asked),
        }
    }

    pub(super) fn tell(&mut self, message: &ToGuest) {
        self.link.send(encode(message));
    }

    pub(super) fn wants_a_frame(&self, now: u32) -> bool {
        self.is_local || now.is_multiple_of(STRIDE) && self.behind == 0
    }

    pub(super) fn show(&mut self, frame: Frame) {
        self.sent = frame.number;
        self.tell(&ToGuest::Frame(Box::new(Frame {
            heard: self.heard.saturating_add(self.quiet),
            ..frame
        })));
    }
}
