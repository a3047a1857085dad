//! The Common Data Format's events, and its official match sheet.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::cdf::{Register, metres, period_name, player_id};
use crate::{
    exchange::events::Logged,
    pitch::{Clock, Part, Shirt, Side, TeamSheets},
};

type Row = (Logged, TeamSheets);

/// Its type, sub-type and outcome. `None` for what is on the match sheet alone.
fn named(
    row: &Logged,
    restart: Option<&'static str>,
) -> Option<(&'static str, Option<&'static str>, &'static str)> {
    let set_piece = |kind| match kind {
        "corner" => "corner_kick",
        "penalty" => "penalty_kick",
        kind => kind,
    };
    Some(match (row.kind, row.outcome) {
        ("shot", Some("goal")) => ("shot", restart.map(set_piece), "successful"),
        ("shot", Some("off_target")) => ("shot", restart.map(set_piece), "wide"),
        ("shot", Some(outcome)) => ("shot", restart.map(set_piece), outcome),
        (kind, Some(outcome @ ("complete" | "incomplete"))) => {
            let outcome = if outcome == "complete" { "successful" } else { "unsuccessful" };
            ("pass", (kind != "pass").then(|| set_piece(kind)), outcome)
        }
        (kind @ ("clearance" | "tackle"), _) => ("defending", Some(kind), "successful"),
        (kind @ ("parry" | "catch"), _) => ("goalkeeping", Some(kind), "successful"),
        // The referee's own events cannot name a player.
        (kind @ ("foul" | "offside"), _) => ("misc", Some(kind), "unsuccessful"),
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
    // A set piece that is struck at goal has two rows, and is one shot here.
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
            part => part.map(|_| "body"),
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
        writeln!(
            file,
            "{}",
            json!({"match": {"id": register.id}, "meta": {"is_synced": false}, "event": event})
        )?;
    }
    Ok(())
}

pub(super) fn match_sheet(rows: &[Row], register: &Register) -> Value {
    let (mut goals, mut cards, mut substitutions) = (Vec::new(), Vec::new(), Vec::new());
    let mut scores = [[0; 2]; 5];
    let total =
        |scores: &[[u32; 2]]| [0, 1].map(|side| scores.iter().map(|it| it[side]).sum::<u32>());
    let score = |[home, away]: [u32; 2]| json!({"home": home, "away": away});
    for (index, (row, sheets)) in rows.iter().enumerate() {
        let (period, team) = (period_name(row.clock.period), row.side.to_string());
        let time = register.utc(row.clock.period, row.clock.elapsed.seconds());
        let player = row.player.map(|player| player_id(sheets.shirt(player)));
        if row.kind == "goal" || (row.kind, row.outcome) == ("shoot_out_kick", Some("goal")) {
            scores[usize::from(row.clock.period.clamp(1, 5)) - 1][row.side as usize] += 1;
        }
        match (row.kind, row.incoming) {
            ("goal", _) => goals.push(json!({
                "time": time, "period": period, "team_id": team, "assist_id": null,
                "is_own_goal": player.is_none(), "player_id": player.unwrap_or("unknown".to_owned()),
                "is_penalty": rows[index.saturating_sub(2)].0.kind == "penalty",
                "score": score(total(&scores[..4])),
            })),
            ("yellow_card" | "red_card", _) => cards.push(json!({
                "time": time, "period": period, "team_id": team, "player_id": player, "type": row.kind,
            })),
            (_, Some(number)) if row.clock.period != Clock::SHOOT_OUT => substitutions.push(json!({
                "in_time": time, "out_time": time, "period": period, "team_id": team,
                "in_player_id": player_id(Shirt { side: row.side, number }), "out_player_id": player,
            })),
            _ => {}
        }
    }
    let [home, away] = total(&scores[..4]);
    let leader = (home, scores[4][0]).cmp(&(away, scores[4][1]));
    let mut result = json!({"final": score([home, away])});
    result["final"]["winning_team_id"] =
        json!(leader.is_ne().then_some(if leader.is_gt() { "home" } else { "away" }));
    let (has_extratime, has_shootout) =
        (register.has_period(3), register.has_period(Clock::SHOOT_OUT));
    for period in (1..=4).filter(|&period| period <= 2 || has_extratime) {
        result[period_name(period)] = score(total(&scores[..period.into()]));
    }
    if has_shootout {
        result["shootout"] = score(scores[4]);
    }
    let [home, away] = Side::BOTH.map(|side| {
        let players = register.players(side, |player, shirt, is_keeper| {
            (player["first_name"], player["last_name"]) = (json!(""), json!(shirt.to_string()));
            player["has_played"] = json!(true);
            if is_keeper {
                (player["position"], player["position_group"]) = (json!("GK"), json!("GK"));
            }
        });
        json!({"id": side.to_string(), "players": players})
    });
    let status =
        json!({"is_neutral": false, "has_extratime": has_extratime, "has_shootout": has_shootout});
    json!({
        "match": {"id": register.id, "status": status, "result": result},
        "teams": {"home": home, "away": away},
        "officials": [{"id": "referee", "type": "main_referee"}],
        "events": {"goals": goals, "cards": cards, "substitutions": substitutions},
        "meta": {"vendor": if register.id.starts_with("simulated") { "touchline_simulated" } else { "touchline" }},
    })
}
