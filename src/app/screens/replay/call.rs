//! The call that was made on the field, with the reviewer's own beside it.

use bevy_egui::egui::{Button, Color32, RichText, Ui};

use super::{bookmarks, layout::RoomView};
use crate::{
    analysis::incidents::Incident,
    app::{
        input::Action,
        playback::Command,
        widgets::{FAINT, capitalised, tool},
    },
    pitch::{Card, RestartKind},
};

/// The tabs below stay where they are as incidents come and go.
const HEIGHT: f32 = 128.0;

/// A name for an incident, and the colour of its mark.
pub(super) fn headline(incident: &Incident) -> (String, Color32) {
    let shown = |card| incident.cards.iter().any(|&(_, shown)| shown == card);
    let is_penalty = matches!(incident.restart, Some((RestartKind::Penalty, ..)));
    let (name, colour) = match (incident.kind, incident.restart) {
        ("goal", _) => ("goal".to_owned(), Color32::from_rgb(90, 225, 120)),
        ("offside", _) => ("offside".to_owned(), Color32::from_rgb(90, 185, 255)),
        (kind, _) if is_penalty => (format!("{kind}, penalty"), Color32::from_rgb(255, 140, 220)),
        (kind @ ("foul" | "handball" | "offence"), _) => {
            (kind.to_owned(), Color32::from_rgb(235, 165, 105))
        }
        ("out" | "restart", Some((kind, ..))) => (kind.to_string(), FAINT),
        (kind, _) => (kind.replace("shoot_out", "shoot-out").replace('_', " "), FAINT),
    };
    let name = if incident.is_only_due { format!("Due: {name}") } else { capitalised(&name) };
    match (shown(Card::Red), shown(Card::Yellow)) {
        (true, _) => (name + ", red card", Color32::from_rgb(255, 85, 85)),
        (_, true) => (name + ", yellow card", Color32::from_rgb(255, 230, 50)),
        _ => (name, colour),
    }
}

pub(super) fn show(ui: &mut Ui, view: &mut RoomView) {
    ui.vertical(|ui| {
        ui.set_min_height(HEIGHT);
        let (Some(index), Some(incident)) = (view.room.in_hand, view.room.incident().cloned())
        else {
            ui.colored_label(FAINT, "On the field");
            ui.label(format!(
                "No call here. Pick an incident, or press {} for the next.",
                Action::NextIncident.key()
            ));
            return;
        };
        let time = view.time(incident.tick, 0);
        let whose = if incident.is_only_due { "What the cameras show" } else { "On the field" };
        ui.colored_label(FAINT, format!("{whose} at {time}, under Law {}", incident.law));
        let (name, colour) = headline(&incident);
        ui.label(RichText::new(name).size(17.0).color(colour));
        let margin = incident.margin_in_words().map_or(String::new(), |words| format!(", {words}"));
        let outcome = Some(incident.outcome(view.sheets)).filter(|words| !words.is_empty());
        let outcome = outcome.map_or(String::new(), |words| {
            format!(" {}.", capitalised(&view.sheets.plainly(&words)))
        });
        ui.label(format!(
            "{}{margin}.{outcome}",
            capitalised(&view.sheets.plainly(&incident.summary))
        ));
        for words in &incident.considerations {
            ui.colored_label(FAINT, format!("• {}", view.sheets.plainly(words)));
        }
        ui.horizontal(|ui| {
            let key = if incident.kind == "offside" { "The kick" } else { "The moment" };
            if ui.button(key).clicked() {
                view.room.obey(Command::Review(index));
            }
            if tool(ui, Button::new("Play it"), Action::Again) {
                view.room.obey(Command::Again);
            }
            bookmarks::rule_on(ui, view, incident.key_tick);
        });
    });
}
