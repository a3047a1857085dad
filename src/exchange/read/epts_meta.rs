//! The XML half of FIFA's EPTS format, which says who played and how the other half is laid out.

use super::{
    Squads,
    epts_channels::{Layout, layouts},
    epts_periods::Schedule,
    is_official,
    metrica_json::Ids,
    table::plain,
    xml::{Element, Fault},
};
use crate::{
    exchange::{
        Hints,
        conventions::{PitchSize, Way},
        tracking::{Tracking, Who},
    },
    pitch::{Side, Vec2},
};

pub(super) struct Metadata {
    pub rate_hz: f64,
    /// Each with whether he keeps goal.
    pub people: Vec<(Who, bool)>,
    pub ids: Ids,
    pub schedule: Schedule,
    pub layouts: Vec<Layout>,
    /// Where the centre spot is, if it is stated.
    pub centre: Option<Vec2>,
}

/// The provider's parameter of this [`plain`] name, anywhere in an element.
fn parameter<'a>(within: &'a Element, name: &str) -> Option<&'a Element> {
    let is_it = |it: &&Element| it.text_of("Name").is_some_and(|found| plain(found) == name);
    within.all("ProviderParameter").into_iter().find(is_it)
}

pub(super) fn parameter_number(within: &Element, name: &str) -> Result<Option<f64>, Fault> {
    parameter(within, name).map_or(Ok(None), |found| found.number("Value"))
}

pub(super) fn parameter_text<'a>(within: &'a Element, name: &str) -> Option<&'a str> {
    parameter(within, name)?.text_of("Value")
}

impl Metadata {
    /// Also tells `tracking` the names, the pitch, the unit and the directions.
    pub(super) fn read(
        document: &Element,
        hints: Hints,
        tracking: &mut Tracking,
    ) -> Result<Self, Fault> {
        let missing = (1, "EPTS metadata must have a <GlobalConfig>".to_owned());
        let config = document.first("GlobalConfig").ok_or(missing)?;
        // Beside a whole number, a provider may give the exact rate.
        let exact = parameter_number(config, "framerate").unwrap_or_default();
        let rate_hz =
            exact.or(config.number("FrameRate")?).filter(|rate| (0.01..=1000.0).contains(rate));
        let rate_hz = rate_hz.ok_or(config.fault("FrameRate must be from 0.01 to 1000"))?;
        let teams = teams(document, tracking)?;
        let (players, mut squads) = (document.all("Player"), Squads::default());
        let mut people = Vec::new();
        let mut ids = Ids { teams: teams.map(str::to_owned), ..Ids::default() };
        for player in &players {
            let (who, is_keeper) = person(player, teams, &mut squads)?;
            people.push((who, is_keeper));
            if let (Who::Player(shirt), Some(id)) = (who, player.attribute("id")) {
                ids.players.insert(id.to_owned(), shirt);
            }
        }
        if let Some(score) = document.first("Score") {
            let goals = score.number("LocalTeamScore")?.zip(score.number("VisitingTeamScore")?);
            tracking.stated.score = goals.map(Into::into);
        }
        squads.note(tracking);
        let officials = people.iter().filter(|(who, _)| matches!(who, Who::Official(_)));
        tracking.tally(officials.count(), "People of neither team, taken for officials");
        let layouts = layouts(document, hints.unit.is_some(), tracking)?;
        tracking.pitch = pitch(document)?;
        let [x, y] = ["x", "y"].map(|axis| {
            let [british, american] = ["centre", "center"]
                .map(|it| parameter_number(config, &format!("pitch{it}{axis}")));
            Ok::<_, Fault>(british?.or(american?))
        });
        let centre = x?.zip(y?).map(|(x, y)| Vec2::new(x as f32, y as f32));
        Ok(Self {
            rate_hz,
            people,
            ids,
            schedule: Schedule::read(document, config)?,
            layouts,
            centre,
        })
    }
}

/// Home's id, then away's.
fn teams<'a>(document: &'a Element, tracking: &mut Tracking) -> Result<[&'a str; 2], Fault> {
    let mut teams = document.all("Team");
    teams.retain(|team| !team.text_of("Name").is_some_and(is_official));
    let named = |role, marks: [&str; 3]| {
        let id = document.first("Score").and_then(|score| score.attribute(role));
        let is_marked = |team: &&Element| {
            parameter_text(team, "side").is_some_and(|it| marks.contains(&plain(it).as_str()))
        };
        let scored = teams.iter().copied().find(|team| id.is_some() && team.attribute("id") == id);
        scored.or(teams.iter().copied().find(is_marked))
    };
    let home = named("idLocalTeam", ["h", "home", "local"]);
    let teams = match (home.zip(named("idVisitingTeam", ["a", "away", "visiting"])), &teams[..]) {
        (Some(stated), _) => stated.into(),
        (None, &[first, second, ..]) => {
            tracking.note("The metadata does not say which team is at home, so the first is.");
            [first, second]
        }
        _ => return Err((1, "EPTS metadata must have two <Team>s".to_owned())),
    };
    tracking.names = teams.map(|team| team.text_of("Name").map(str::to_owned));
    let way = |team| Way::of_play(parameter_text(team, "attackdirectionfirsthalf")?);
    let first = way(teams[0]).or(way(teams[1]).map(Way::opposite));
    // Ends for extra time are tossed for again.
    tracking.ways[..2].copy_from_slice(&[first, first.map(Way::opposite)]);
    Ok([teams[0].needed("id")?, teams[1].needed("id")?])
}

fn person(player: &Element, teams: [&str; 2], squads: &mut Squads) -> Result<(Who, bool), Fault> {
    let roles = ["position", "positiontype", "playertype"].map(|name| parameter_text(player, name));
    let mut roles = roles.into_iter().flatten();
    let side =
        Side::BOTH.into_iter().find(|&it| player.attribute("teamId") == Some(teams[it as usize]));
    let side = side.filter(|_| !roles.clone().any(is_official));
    let number = player.number::<f64>("ShirtNumber")?;
    let who = squads.enrol(side, number).map_err(|cause| player.fault(cause))?;
    Ok((who, roles.any(|role| matches!(plain(role).as_str(), "goalkeeper" | "gk"))))
}

fn pitch(document: &Element) -> Result<Option<PitchSize>, Fault> {
    let Some(size) = document.first("FieldSize") else { return Ok(None) };
    // Providers differ on which side is the width.
    let mut sides = Vec::<f32>::new();
    for name in ["Length", "Width", "Height"] {
        sides.extend(size.number::<f32>(name)?.filter(|&side| side > 0.0));
    }
    let [a, b] = sides[..] else { return Ok(None) };
    let per_metre = match a.max(b) {
        ..1000.0 => 1.0,
        ..13_500.0 => 100.0,
        _ => 1000.0,
    };
    let pitch = PitchSize::new(a.max(b) / per_metre, a.min(b) / per_metre);
    pitch.map(Some).map_err(|cause| size.fault(cause))
}
