//! What the channels of EPTS metadata hold, and where in a line each stands.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use super::{
    table::plain,
    xml::{Element, Fault},
};
use crate::exchange::{conventions::Unit, tracking::Tracking};

/// Words that add nothing to what a channel's name says it holds. Longer ones come first.
const FILLERS: [&str; 12] = [
    "coordinate",
    "estimated",
    "estimate",
    "position",
    "location",
    "smoothed",
    "coord",
    "player",
    "ball",
    "game",
    "pos",
    "is",
];

/// What one piece of a line holds. An axis is 0, 1 or 2 for x, y or z, and its scale brings it to
/// the unit of the others.
pub(super) enum Register {
    FrameCount,
    Person {
        index: usize,
        axis: usize,
        scale: f32,
    },
    Ball {
        axis: usize,
        scale: f32,
    },
    /// Whether the ball is in play, or if `is_inverted` whether it is dead.
    State {
        is_inverted: bool,
    },
    Other,
    Split {
        separator: String,
        parts: Vec<Register>,
    },
}

impl Register {
    pub(super) fn has(&self, wanted: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Split { parts, .. } if parts.iter().any(|part| part.has(wanted)) => true,
            _ => wanted(self),
        }
    }
}

/// How the lines of some frames are laid out, which changes with each substitution.
pub(super) struct Layout {
    pub frames: RangeInclusive<f64>,
    pub line: Register,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Axis(usize),
    State { is_inverted: bool },
}

fn meaning(name: &str) -> Option<Meaning> {
    let word = FILLERS.iter().fold(plain(name), |word, filler| word.replace(filler, ""));
    Some(match word.as_str() {
        "x" => Meaning::Axis(0),
        "y" => Meaning::Axis(1),
        "z" | "height" => Meaning::Axis(2),
        "alive" | "live" | "inplay" | "status" | "state" => Meaning::State { is_inverted: false },
        "dead" | "outofplay" => Meaning::State { is_inverted: true },
        _ => return None,
    })
}

struct Channels<'a> {
    declared: Vec<&'a Element>,
    /// By the id of a player's channel: his place among the players, and the channel's own id.
    of_players: HashMap<&'a str, (usize, &'a str)>,
    /// The units of the first x or y, and of the first z, that are met.
    units: [Option<Unit>; 2],
    /// Whether the user has named the unit, so that the metadata's need not be understood.
    is_overruled: bool,
    unused: BTreeSet<&'a str>,
}

impl<'a> Channels<'a> {
    /// `person` is the player that it is of. Otherwise it is the ball's.
    fn register(&mut self, id: &'a str, person: Option<usize>) -> Result<Register, Fault> {
        let is_it =
            |it: &&Element| it.attribute("id").is_some_and(|it| it.eq_ignore_ascii_case(id));
        let channel = self.declared.iter().copied().find(is_it);
        let unit = channel
            .and_then(|it| Some(Unit::named(it.text_of("Unit")?).map_err(|cause| it.fault(cause))));
        // A speed along x may be named X too.
        let by_name = channel.and_then(|it| meaning(it.text_of("Name")?));
        let by_name = by_name.filter(|it| !matches!((it, &unit), (Meaning::Axis(_), Some(Err(_)))));
        Ok(match (meaning(id).or(by_name), person) {
            (Some(Meaning::Axis(axis)), _) if axis < 2 || person.is_none() => {
                let unit = unit.filter(|it| it.is_ok() || !self.is_overruled).transpose()?;
                let first = &mut self.units[axis / 2];
                *first = first.or(unit);
                let scale = match unit.zip(*first).filter(|(unit, first)| unit != first) {
                    None => Some(1.0),
                    Some((unit, first)) => unit.metres().zip(first.metres()).map(|(a, b)| a / b),
                };
                let cause =
                    "one position is a share of the pitch, and another is in a different unit";
                let scale = scale.ok_or((channel.map_or(1, |it| it.line), cause.to_owned()))?;
                person.map_or(Register::Ball { axis, scale }, |index| Register::Person {
                    index,
                    axis,
                    scale,
                })
            }
            (Some(Meaning::State { is_inverted }), None) => Register::State { is_inverted },
            _ => {
                self.unused.insert(id);
                Register::Other
            }
        })
    }

    fn part(&mut self, part: &'a Element) -> Result<Register, Fault> {
        if part.is("SplitRegister") {
            return self.split(part);
        } else if part.is("BallChannelRef") {
            return self.register(part.needed("channelId")?, None);
        } else if part.is("PlayerChannelRef") {
            let id = part.needed("playerChannelId")?;
            let unknown = || part.fault(format!("no <PlayerChannel> has the id `{id}`"));
            let &(index, channel) = self.of_players.get(id).ok_or_else(unknown)?;
            return self.register(channel, Some(index));
        }
        let name = part.attribute("name").unwrap_or(&part.name);
        match plain(name).strip_prefix("frame") {
            Some("" | "count" | "counter" | "number" | "num" | "no" | "nr" | "id" | "index") => {
                Ok(Register::FrameCount)
            }
            _ => self.register(name, None),
        }
    }

    fn split(&mut self, element: &'a Element) -> Result<Register, Fault> {
        let separator = match (element.needed("separator")?, element.untrimmed("separator")) {
            ("\\t", _) | ("", Some("\t")) => "\t",
            ("", _) => " ",
            (separator, _) => separator,
        };
        let parts =
            element.children.iter().map(|part| self.part(part)).collect::<Result<_, _>>()?;
        Ok(Register::Split { separator: separator.to_owned(), parts })
    }
}

/// Also tells `tracking` the units, and names the channels that are not used.
pub(super) fn layouts(
    document: &Element,
    is_overruled: bool,
    tracking: &mut Tracking,
) -> Result<Vec<Layout>, Fault> {
    let (players, mut of_players) = (document.all("Player"), HashMap::new());
    for channel in document.all("PlayerChannel") {
        let id = channel.needed("playerId")?;
        let is_his = |&index: &usize| players[index].attribute("id") == Some(id);
        let index = match Vec::from_iter((0..players.len()).filter(is_his))[..] {
            [index] => index,
            [] => return Err(channel.fault(format!("no player has the id `{id}`"))),
            _ => return Err(channel.fault(format!("two players have the id `{id}`"))),
        };
        of_players.insert(channel.needed("id")?, (index, channel.needed("channelId")?));
    }
    let (declared, unused) = (document.all("Channel"), BTreeSet::new());
    let mut channels = Channels { declared, of_players, units: [None; 2], is_overruled, unused };
    let mut layouts = Vec::new();
    for layout in document.all("DataFormatSpecification") {
        let first = layout.number("startFrame")?.unwrap_or(0.0);
        let frames = first..=layout.number("endFrame")?.unwrap_or(f64::MAX);
        let mut line = channels.split(layout)?;
        if !line.has(&|it| matches!(it, Register::FrameCount)) {
            // Whatever it is called, a line starts with it.
            let Register::Split { parts, .. } = &mut line else { continue };
            let Some(first @ Register::Other) = parts.first_mut() else {
                return Err(layout.fault("no <StringRegister> holds the frame's count"));
            };
            *first = Register::FrameCount;
            channels.unused.remove(layout.children[0].attribute("name").unwrap_or_default());
        }
        layouts.push(Layout { frames, line });
    }
    let has = |wanted| {
        let is_it = |it: &Register| matches!(it, Register::Person { axis, .. } if *axis == wanted);
        layouts.iter().any(|layout| layout.line.has(&is_it))
    };
    if layouts.is_empty() {
        return Err((1, "EPTS metadata must have a <DataFormatSpecification>".to_owned()));
    } else if !(has(0) && has(1)) {
        let others = Vec::from_iter(channels.unused.into_iter().take(12)).join(", ");
        return Err((1, format!("no channels are the players' x and y, among: {others}")));
    }
    [tracking.unit, tracking.height_unit] = channels.units;
    tracking.name_unused("Channels", channels.unused);
    Ok(layouts)
}
