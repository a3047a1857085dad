//! The Common Data Format's events.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::cdf::{Register, metres, period_name, player_id};
use crate::{
    exchange::{EventKind, Outcome, events::Logged},
    pitch::{Clock, Happening, Part, RestartKind, TeamSheets},
    record::Recording,
};

pub(super) type Row = (Logged, TeamSheets);

/// Its type, sub-type and outcome. `None` for what is on the match sheet alone.
fn named(
    row: &Logged,
    restart: Option<EventKind>,
) -> Option<(&'static str, Option<&'static str>, &'static str)> {
    let set_piece = |kind| match kind {
        EventKind::Restart(RestartKind::Corner) => "corner_kick",
        EventKind::Restart(RestartKind::Penalty) => "penalty_kick",
        kind => kind.name(),
    };
    let (kind, came_off) =
        (row.kind, matches!(row.outcome, Some(Outcome::Complete | Outcome::Goal)));
    let success = if came_off { "successful" } else { "unsuccessful" };
    Some(match (kind, row.outcome) {
        (EventKind::OwnGoal, _) => ("shot", None, "own_goal"),
        (EventKind::ShootOutKick, _) => ("shot", Some("penalty_kick"), success),
        (EventKind::Shot, Some(Outcome::Goal)) => ("shot", restart.map(set_piece), success),
        (EventKind::Shot, Some(Outcome::OffTarget)) => ("shot", restart.map(set_piece), "wide"),
        (EventKind::Shot, Some(outcome)) => ("shot", restart.map(set_piece), outcome.into()),
        (EventKind::Pass, Some(_)) => ("pass", None, success),
        (EventKind::Restart(_), Some(_)) => ("pass", Some(set_piece(kind)), success),
        (EventKind::Clearance | EventKind::Tackle, _) => {
            ("defending", Some(kind.name()), "successful")
        }
        (EventKind::Parry | EventKind::Catch, _) => {
            ("goalkeeping", Some(kind.name()), "successful")
        }
        // The referee's own events cannot name a player.
        (EventKind::Foul | EventKind::Offside, _) => ("misc", Some(kind.name()), "unsuccessful"),
        _ => return None,
    })
}

pub(super) fn write_events(
    file: &mut dyn Write,
    rows: &[Row],
    register: &Register,
) -> io::Result<()> {
    let utc = |clock: Clock| register.utc(clock.period, clock.elapsed.seconds());
    let is_one_kick = |a: &Row, b: &Row| a.0.index == b.0.index;
    // A set piece that is struck at goal has two rows, and is one shot here. So is an own goal.
    for (kick, id) in rows.chunk_by(is_one_kick).zip(1..) {
        let (row, sheets) = &kick[kick.len() - 1];
        let restart = (kick.len() > 1).then_some(kick[0].0.kind);
        let Some(((kind, sub_type, outcome), player)) = named(row, restart).zip(row.player) else {
            continue;
        };
        let end = row.end.map(|(_, at)| at).or(matches!(kind, "pass" | "shot").then_some(row.at));
        let part = match row.part {
            Some(Part::Foot) => Some("feet"),
            Some(Part::Head) => Some("head"),
            Some(Part::Hands) => Some("hands"),
            Some(Part::Body) => Some("body"),
            None => (kind == "shot").then_some("other"),
        };
        let event = json!({
            "id": format!("event_{id}"), "time": utc(row.clock), "period": period_name(row.clock.period),
            "type": kind, "sub_type": sub_type,
            "is_successful": outcome == "successful", "outcome_type": outcome,
            "player_id": player_id(sheets.shirt(player)), "team_id": row.side.to_string(),
            "receiver_id": row.receiver.map(|receiver| player_id(sheets.shirt(receiver))),
            "receiver_team_id": row.receiver.map(|receiver| receiver.side().to_string()),
            "receiver_time": row.receiver.and(row.end).map(|(clock, _)| utc(clock)),
            "x": metres(row.at.x), "y": metres(row.at.y),
            "x_end": end.map(|end| metres(end.x)), "y_end": end.map(|end| metres(end.y)),
            "body_part": part, "related_event_ids": null,
        });
        write_line(file, register, &event)?;
    }
    Ok(())
}

pub(super) fn write_final_whistle(
    file: &mut dyn Write,
    recording: &Recording,
    register: &Register,
) -> io::Result<()> {
    let whistle = recording.events().find(|it| it.what == Happening::PeriodEnd { is_last: true });
    let Some(whistle) = whistle.filter(|it| register.has_period(it.clock.period)) else {
        return Ok(());
    };
    let Clock { period, elapsed } = whistle.clock;
    let event = json!({
        "id": "final_whistle", "time": register.utc(period, elapsed.seconds()), "period": period_name(period),
        "type": "referee", "sub_type": "final_whistle", "official_id": "referee",
        "is_successful": true, "outcome_type": "end",
        "receiver_id": null, "receiver_team_id": null, "receiver_time": null,
        "x": metres(whistle.at.x), "y": metres(whistle.at.y), "x_end": null, "y_end": null,
        "body_part": null, "related_event_ids": null,
    });
    write_line(file, register, &event)
}

fn write_line(file: &mut dyn Write, register: &Register, event: &Value) -> io::Result<()> {
    let line = json!({"match": {"id": register.id}, "meta": {"is_synced": false}, "event": event});
    writeln!(file, "{line}")
}
