//! The XML half of FIFA's EPTS format, which says who played and how the other half is laid out.

use std::{collections::HashMap, ops::RangeInclusive};

use super::{
    Squads, is_official,
    table::plain,
    xml::{Element, Fault},
};
use crate::{
    exchange::tracking::{PitchSize, Tracking, Unit, Who},
    pitch::{Side, Vec2},
};

const PERIODS: [&str; 4] = ["firsthalf", "secondhalf", "firstextrahalf", "secondextrahalf"];

/// What one piece of a line holds. An axis is 0, 1 or 2 for x, y or z.
pub(super) enum Register {
    FrameCount,
    Person { index: usize, axis: usize },
    Ball { axis: usize },
    Other,
    Split { separator: String, parts: Vec<Register> },
}

pub(super) struct Metadata {
    pub rate_hz: f64,
    /// Each with whether he keeps goal.
    pub people: Vec<(Who, bool)>,
    /// The first frame of each period, and its last if that is stated.
    pub periods: Vec<(u8, f64, Option<f64>)>,
    /// The layout of a line changes with each substitution.
    pub layouts: Vec<(RangeInclusive<f64>, Register)>,
    /// Where the centre spot is, if it is stated.
    pub centre: Option<Vec2>,
}

/// The provider's parameter of this [`plain`] name, anywhere in an element.
fn parameter<'a>(within: &'a Element, name: &str) -> Option<&'a Element> {
    let is_it = |it: &&Element| it.text_of("Name").is_some_and(|found| plain(found) == name);
    within.all("ProviderParameter").into_iter().find(is_it)
}

fn parameter_number(within: &Element, name: &str) -> Result<Option<f64>, Fault> {
    parameter(within, name).map_or(Ok(None), |found| found.number("Value"))
}

fn axis(channel: &str) -> Option<usize> {
    ["x", "y", "z"].iter().position(|name| channel.eq_ignore_ascii_case(name))
}

impl Metadata {
    /// Also tells `tracking` the names, the pitch, the unit and the directions.
    pub(super) fn read(document: &Element, tracking: &mut Tracking) -> Result<Self, Fault> {
        let missing = |name| (1, format!("EPTS metadata must have a <{name}>"));
        let config = document.first("GlobalConfig").ok_or(missing("GlobalConfig"))?;
        let rate_hz = config.number("FrameRate")?.filter(|rate| (0.01..=1000.0).contains(rate));
        let rate_hz = rate_hz.ok_or(config.fault("FrameRate must be from 0.01 to 1000"))?;
        let teams = teams(document, tracking)?;
        let (players, mut squads) = (document.all("Player"), Squads::default());
        let mut people = Vec::new();
        for player in &players {
            people.push(person(player, teams, &mut squads)?);
        }
        squads.note(tracking);
        let mut channels = HashMap::new();
        for channel in document.all("PlayerChannel") {
            let id = channel.needed("playerId")?;
            let index = players.iter().position(|player| player.attribute("id") == Some(id));
            let index = index.ok_or(channel.fault(format!("no player has the id `{id}`")))?;
            channels.insert(channel.needed("id")?, (index, axis(channel.needed("channelId")?)));
        }
        let mut layouts = Vec::new();
        for layout in document.all("DataFormatSpecification") {
            let first = layout.number("startFrame")?.unwrap_or(0.0);
            let frames = first..=layout.number("endFrame")?.unwrap_or(f64::MAX);
            layouts.push((frames, split(layout, &channels)?));
        }
        if layouts.is_empty() {
            return Err(missing("DataFormatSpecification"));
        }
        measures(document, tracking)?;
        let [x, y] = ["pitchcentrex", "pitchcentrey"].map(|name| parameter_number(config, name));
        let centre = x?.zip(y?).map(|(x, y)| Vec2::new(x as f32, y as f32));
        Ok(Self { rate_hz, people, periods: periods(document, config)?, layouts, centre })
    }
}

/// Home's id, then away's.
fn teams<'a>(document: &'a Element, tracking: &mut Tracking) -> Result<[&'a str; 2], Fault> {
    let mut teams = document.all("Team");
    teams.retain(|team| !team.text_of("Name").is_some_and(is_official));
    let named = |role| {
        let id = document.first("Score")?.attribute(role)?;
        teams.iter().copied().find(|team| team.attribute("id") == Some(id))
    };
    let teams = match (named("idLocalTeam").zip(named("idVisitingTeam")), &teams[..]) {
        (Some(stated), _) => stated.into(),
        (None, &[first, second, ..]) => {
            tracking.note("The metadata does not say which team is at home, so the first is.");
            [first, second]
        }
        _ => return Err((1, "EPTS metadata must have two <Team>s".to_owned())),
    };
    tracking.names = teams.map(|team| team.text_of("Name").map(str::to_owned));
    let way = parameter(teams[0], "attackdirectionfirsthalf").and_then(|it| it.text_of("Value"));
    let first = way.map(plain).and_then(|way| match way.as_str() {
        "lefttoright" => Some(true),
        "righttoleft" => Some(false),
        _ => None,
    });
    // Ends for extra time are tossed for again.
    tracking.home_attacks_right[..2].copy_from_slice(&[first, first.map(|right| !right)]);
    Ok([teams[0].needed("id")?, teams[1].needed("id")?])
}

fn person(player: &Element, teams: [&str; 2], squads: &mut Squads) -> Result<(Who, bool), Fault> {
    let roles = ["position", "positiontype", "playertype"].map(|name| parameter(player, name));
    let mut roles = roles.into_iter().flatten().filter_map(|role| role.text_of("Value"));
    let side =
        Side::BOTH.into_iter().find(|&it| player.attribute("teamId") == Some(teams[it as usize]));
    let side = side.filter(|_| !roles.clone().any(is_official));
    let number = player.number::<f64>("ShirtNumber")?;
    let who = squads.enrol(side, number).map_err(|cause| player.fault(cause))?;
    Ok((who, roles.any(|role| matches!(plain(role).as_str(), "goalkeeper" | "gk"))))
}

/// The pitch's size and the unit of x.
fn measures(document: &Element, tracking: &mut Tracking) -> Result<(), Fault> {
    if let Some(size) = document.first("FieldSize") {
        // Providers differ on which side is the width.
        let mut sides = Vec::<f32>::new();
        for name in ["Length", "Width", "Height"] {
            sides.extend(size.number::<f32>(name)?.filter(|&side| side > 0.0));
        }
        if let [a, b] = sides[..] {
            let per_metre = if a.max(b) > 1000.0 { 100.0 } else { 1.0 };
            let pitch = PitchSize::new(a.max(b) / per_metre, a.min(b) / per_metre);
            tracking.pitch = Some(pitch.map_err(|cause| size.fault(cause))?);
        }
    }
    let channels = document.all("Channel");
    let x = channels.iter().find(|channel| channel.attribute("id").and_then(axis) == Some(0));
    if let Some((x, name)) = x.and_then(|x| x.text_of("Unit").map(|name| (x, name))) {
        tracking.unit = Some(Unit::named(name).map_err(|cause| x.fault(cause))?);
    }
    Ok(())
}

/// From the global parameters, as Metrica writes them, or else from the sessions.
fn periods(document: &Element, config: &Element) -> Result<Vec<(u8, f64, Option<f64>)>, Fault> {
    let mut periods = Vec::new();
    for (name, period) in PERIODS.iter().zip(1..) {
        if let Some(start) = parameter_number(config, &format!("{name}start"))? {
            periods.push((period, start, parameter_number(config, &format!("{name}end"))?));
        }
    }
    let mut sessions = if periods.is_empty() { document.all("Session") } else { Vec::new() };
    sessions
        .retain(|session| session.text_of("SessionType").map(plain).as_deref() == Some("period"));
    for (session, period) in sessions.into_iter().zip(1..=5) {
        if let Some(start) = parameter_number(session, "startframe")? {
            periods.push((period, start, parameter_number(session, "endframe")?));
        }
    }
    Ok(periods)
}

fn split(
    element: &Element,
    channels: &HashMap<&str, (usize, Option<usize>)>,
) -> Result<Register, Fault> {
    let part = |part: &Element| {
        Ok(if part.is("SplitRegister") {
            split(part, channels)?
        } else if part.is("PlayerChannelRef") {
            let id = part.needed("playerChannelId")?;
            let unknown = || part.fault(format!("no <PlayerChannel> has the id `{id}`"));
            let &(index, axis) = channels.get(id).ok_or_else(unknown)?;
            axis.map_or(Register::Other, |axis| Register::Person { index, axis })
        } else if part.is("BallChannelRef") {
            axis(part.needed("channelId")?).map_or(Register::Other, |axis| Register::Ball { axis })
        } else if part.attribute("name").is_some_and(|name| plain(name).starts_with("frame")) {
            Register::FrameCount
        } else {
            Register::Other
        })
    };
    // A separator that is trimmed to nothing was a space.
    let separator = Some(element.needed("separator")?).filter(|it| !it.is_empty()).unwrap_or(" ");
    let parts = element.children.iter().map(part).collect::<Result<_, Fault>>()?;
    Ok(Register::Split { separator: separator.to_owned(), parts })
}
