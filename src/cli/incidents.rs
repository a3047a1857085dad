//! `touchline incidents`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::{
    analysis::{considerations::came_from, incidents},
    pitch::{Card, Challenge},
};

#[derive(Args)]
pub(super) struct Incidents {
    /// A .tlr file
    recording: PathBuf,
    /// Print one line of JSON for each decision
    #[arg(long)]
    json: bool,
}

fn metres(length: f32) -> f64 {
    (f64::from(length) * 100.0).round() / 100.0
}

/// The parts are named as `export --format poses` names them.
fn contact(it: Challenge) -> serde_json::Value {
    json!({
        "by_part": it.with.to_string(),
        "on_part": it.met.to_string(),
        "x": metres(it.at.x),
        "y": metres(it.at.y),
        "z": metres(it.at.z),
        "speed_mps": metres(it.speed),
        "from": came_from(&it).trim_start_matches("the "),
        "studs": it.has_studs_up,
        "straight_leg": it.has_straight_leg,
        "ball_first": it.played_ball_first,
    })
}

impl Incidents {
    pub(super) fn run(self) -> Result<()> {
        let recording = super::open(&self.recording)?;
        let sheets = recording.sheets().clone().by_side();
        let named = |words: &str| sheets.with_names(words);
        let mut out = io::BufWriter::new(io::stdout().lock());
        for incident in incidents(recording.events(), &sheets, &recording.layout().field) {
            let (time, at) = (incident.clock.shown(recording.half_length()), incident.at);
            let margin_cm = incident.margin_m.map(|margin| (margin * 100.0).round() as i32);
            if self.json {
                let cards = incident.cards.iter().map(|(shirt, card)| {
                    json!({ "player": shirt.to_string(), "card": if *card == Card::Red { "red" } else { "yellow" } })
                });
                let line = json!({
                    "time": format!("{time:.2}"),
                    "review_at": format!("{:.2}", recording.time_at(incident.key_tick)),
                    "period": incident.clock.period,
                    "period_s": incident.clock.elapsed.seconds(),
                    "type": if incident.is_only_due { "due" } else { incident.kind },
                    "law": incident.law,
                    "x": metres(at.x),
                    "y": metres(at.y),
                    "people": incident.people.iter().map(|(_, shirt)| shirt.to_string()).collect::<Vec<_>>(),
                    "margin_cm": margin_cm,
                    "summary": incident.summary,
                    "offence": incident.offence,
                    "contact": incident.contact.map(contact),
                    "considerations": incident.considerations,
                    "cards": cards.collect::<Vec<_>>(),
                    "restart": incident.restart.map(|(kind, side, spot)| {
                        json!({ "type": kind.to_string(), "team": side.to_string(), "x": metres(spot.x), "y": metres(spot.y) })
                    }),
                });
                writeln!(out, "{line}")?;
                continue;
            }
            write!(
                out,
                "{:<11} Law {:<2} ({:>5.1}, {:>5.1})  {}",
                time.to_string(),
                incident.law,
                at.x,
                at.y,
                named(&incident.summary)
            )?;
            if let Some(margin) = incident.margin_in_words() {
                write!(out, ", {margin}")?;
            }
            let outcome = named(&incident.outcome(&sheets));
            writeln!(out, "{}{outcome}", if outcome.is_empty() { "" } else { ": " })?;
            if !incident.considerations.is_empty() {
                writeln!(out, "{:<35}{}", "", named(&incident.considerations.join("; ")))?;
            }
        }
        Ok(out.flush()?)
    }
}
