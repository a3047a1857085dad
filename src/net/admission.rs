//! The code that a guest needs, and those who have connected but have yet to give it.

use std::{collections::BTreeMap, fmt, net::IpAddr, str::FromStr};

use rand::{TryRng, rngs::SysRng};

use super::message::{ToHost, Unread, VERSION, decode, parting, printable};
use crate::{
    pitch::TICKS_PER_SECOND,
    platform::link::{Broken, Link},
    results::Name,
};

const DIGITS: usize = 6;
/// Callers who have not given the code: in all, and from one address.
const MOST_CALLERS: [usize; 2] = [64, 24];
/// The rest are in ticks. A caller has this long to speak.
const GREETING: u32 = 5 * TICKS_PER_SECOND;
/// After a wrong code its address is not heard for the first of these. That doubles up to the second.
const PENALTY: [u32; 2] = [TICKS_PER_SECOND, 8 * TICKS_PER_SECOND];
const FORGIVEN_AFTER: u32 = 600 * TICKS_PER_SECOND;
/// A link is kept this long after its reason is sent, since closing it at once can lose that.
const LINGER: u32 = TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Code(String);

impl Code {
    /// From the system's own randomness, so that it tells nothing of the seed or the time.
    pub(crate) fn fresh() -> Result<Self, String> {
        let number =
            SysRng.try_next_u64().map_err(|cause| format!("no code can be drawn: {cause}"))?;
        Ok(Self(format!("{:0DIGITS$}", number % 10_u64.pow(DIGITS as u32))))
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.replace([' ', '-', '\u{a0}'], "");
        match digits.len() == DIGITS && digits.bytes().all(|it| it.is_ascii_digit()) {
            true => Ok(Self(digits)),
            false => Err("a code is the six digits that the host shows".to_owned()),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", &self.0[..DIGITS / 2], &self.0[DIGITS / 2..])
    }
}

struct Caller {
    link: Box<dyn Link>,
    from: IpAddr,
    since: u32,
}

#[derive(Default)]
pub(super) struct Admission {
    callers: Vec<Caller>,
    /// Until when an address is not heard, and for how long that was.
    penalties: BTreeMap<IpAddr, (u32, u32)>,
    /// Each until a tick.
    lingering: Vec<(Box<dyn Link>, u32)>,
}

pub(super) fn fault_in_words(broken: &Broken) -> &'static str {
    match broken {
        Broken::TooLarge => "a message was too large",
        Broken::Garbled => NONSENSE,
        Broken::Closed | Broken::Unreachable(_) => "the connection was closed",
    }
}

pub(super) const NONSENSE: &str = "a message made no sense";

impl Admission {
    pub(super) fn arrive(&mut self, from: IpAddr, link: Box<dyn Link>, now: u32) {
        let his = self.callers.iter().filter(|it| it.from == from).count();
        match self.callers.len() < MOST_CALLERS[0] && his < MOST_CALLERS[1] {
            true => self.callers.push(Caller { link, from, since: now }),
            false => self.turn_away(link, "too many are trying to join at once", now),
        }
    }

    pub(super) fn turn_away(&mut self, mut link: Box<dyn Link>, reason: &str, now: u32) {
        link.send(parting(reason));
        self.lingering
            .extend((self.lingering.len() < MOST_CALLERS[0]).then_some((link, now + LINGER)));
    }

    /// His name, nothing if he is yet to be heard, or why he is turned away.
    fn hear(
        &mut self,
        caller: &mut Caller,
        right: &Code,
        now: u32,
    ) -> Result<Option<Name>, String> {
        let (until, last) = self.penalties.get(&caller.from).copied().unwrap_or_default();
        if now < until {
            let has_waited_enough = now - caller.since > PENALTY[1];
            return if has_waited_enough {
                Err("too many wrong codes have come from this address".into())
            } else {
                Ok(None)
            };
        }
        let other = |theirs: &str| {
            format!("the host has Touchline {VERSION} and you have {theirs}; both need the same")
        };
        match caller.link.receive().map_err(|it| fault_in_words(&it))?.as_deref().map(decode) {
            None if now - caller.since > GREETING => Err("no code was given in time".into()),
            None => Ok(None),
            Some(Ok(ToHost::Hello { version, .. })) if version != VERSION => {
                Err(other(&printable(&version)))
            }
            Some(Ok(ToHost::Hello { code, name, .. })) if code.parse().as_ref() == Ok(right) => {
                Ok(Some(name))
            }
            Some(Ok(ToHost::Hello { .. })) => {
                let wait = (2 * last).clamp(PENALTY[0], PENALTY[1]);
                self.penalties.insert(caller.from, (now + wait, wait));
                Err("that is not the code that the host shows".into())
            }
            Some(Err(Unread::OtherVersion)) => Err(other("another")),
            Some(_) => Err(NONSENSE.into()),
        }
    }

    /// Those who have given the code in this tick.
    pub(super) fn admitted(&mut self, code: &Code, now: u32) -> Vec<(Name, Box<dyn Link>)> {
        self.lingering.retain(|it| now < it.1);
        self.penalties.retain(|_, it| now < it.0 + FORGIVEN_AFTER);
        let mut admitted = Vec::new();
        for mut caller in std::mem::take(&mut self.callers) {
            match self.hear(&mut caller, code, now) {
                Ok(Some(name)) => admitted.push((name, caller.link)),
                Ok(None) => self.callers.push(caller),
                Err(reason) => self.turn_away(caller.link, &reason, now),
            }
        }
        admitted
    }
}
