//! Metrica's events as JSON, which come with its EPTS tracking.

use std::{collections::HashMap, path::Path};

use serde::Deserialize;

use super::{Reader, cdf::document, metrica::number_in, metrica_events::Event, table::LATEST_S};
use crate::{
    files::FileError,
    pitch::{Shirt, Side, Vec2},
};

/// Whom the metadata's ids stand for.
#[derive(Default)]
pub(super) struct Ids {
    pub teams: [String; 2],
    pub players: HashMap<String, Shirt>,
}

#[derive(Deserialize)]
struct Document {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    team: Named,
    #[serde(rename = "type")]
    kind: Named,
    subtypes: Option<Tags>,
    period: f32,
    start: Moment,
    end: Option<Moment>,
    from: Option<Named>,
    to: Option<Named>,
}

#[derive(Deserialize)]
struct Named {
    id: Option<serde_json::Value>,
    #[serde(default)]
    name: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Tags {
    Many(Vec<Named>),
    One(Named),
}

#[derive(Deserialize)]
struct Moment {
    time: Option<f64>,
    x: Option<f32>,
    y: Option<f32>,
}

impl Named {
    fn id(&self) -> String {
        let id = self.id.as_ref();
        id.and_then(|id| id.as_str().map(str::to_owned))
            .or(id.map(ToString::to_string))
            .unwrap_or_default()
    }
}

impl Moment {
    fn time_s(&self) -> Option<f64> {
        self.time.filter(|time| (0.0..=LATEST_S).contains(time))
    }

    fn place(&self) -> Option<Vec2> {
        self.x.zip(self.y).map(Vec2::from)
    }
}

impl Reader<'_> {
    fn metrica_item(&self, item: Item, line: usize) -> Result<Event, String> {
        let shirt = |who: &Named| self.ids.players.get(&who.id()).copied();
        let number = |who: &Option<Named>| {
            let who = who.as_ref()?;
            shirt(who).map(|shirt| shirt.number).or(number_in(&who.name))
        };
        let by_id = |side: &Side| {
            !item.team.id().is_empty() && self.ids.teams[*side as usize] == item.team.id()
        };
        let side = Side::BOTH.into_iter().find(by_id).or(self.team_named(&item.team.name));
        let side = side.or(item.from.as_ref().and_then(shirt).map(|shirt| shirt.side));
        let tags = match item.subtypes {
            Some(Tags::Many(tags)) => tags,
            Some(Tags::One(tag)) => vec![tag],
            None => Vec::new(),
        };
        Ok(Event {
            line,
            kind: item.kind.name,
            tags: tags.into_iter().map(|tag| tag.name).collect(),
            period: (1..=5)
                .find(|&period| f32::from(period) == item.period)
                .ok_or("its period must be from 1 to 5")?,
            side: side
                .ok_or_else(|| format!("the tracking has no team `{:.60}`", item.team.name))?,
            from: number(&item.from),
            to: number(&item.to),
            start_s: item.start.time_s().ok_or("its start needs a time in seconds")?,
            end_s: item.end.as_ref().and_then(Moment::time_s),
            start: item.start.place(),
            end: item.end.as_ref().and_then(Moment::place),
        })
    }

    /// Its events are counted from 1, in place of lines.
    pub(super) fn metrica_json(&self, path: &Path) -> Result<Vec<Event>, FileError> {
        let Document { data } = document(path)?;
        let read = |(item, count)| {
            let event = self.metrica_item(item, count);
            event.map_err(|cause| FileError::new(path, format!("event {count}: {cause}")))
        };
        data.into_iter().zip(1..).map(read).collect()
    }
}
