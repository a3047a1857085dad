//! The Common Data Format's official match sheet.

use serde_json::{Value, json};

use super::{
    cdf::{Register, period_name, player_id},
    cdf_events::Row,
};
use crate::{
    exchange::{Booking, CDF_UNKNOWN, EventKind, Outcome, events::Logged},
    pitch::{Clock, RestartKind, Shirt, Side},
};

/// Whether these are the two cards that are shown together for a second caution.
fn is_second_caution(yellow: &Logged, red: &Logged) -> bool {
    (yellow.kind, red.kind) == (EventKind::Card(Booking::Yellow), EventKind::Card(Booking::Red))
        && (yellow.tick, yellow.player) == (red.tick, red.player)
}

pub(super) fn match_sheet(rows: &[Row], register: &Register, shoot_out: Option<[u16; 2]>) -> Value {
    let (mut goals, mut cards, mut substitutions) = (Vec::new(), Vec::new(), Vec::new());
    let mut scores = [[0; 2]; 4];
    let total =
        |scores: &[[u32; 2]]| [0, 1].map(|side| scores.iter().map(|it| it[side]).sum::<u32>());
    let score = |[home, away]: [u32; 2]| json!({"home": home, "away": away});
    for (index, (row, sheets)) in rows.iter().enumerate() {
        let (period, team) = (period_name(row.clock.period), row.side.to_string());
        let time = register.utc(row.clock.period, row.clock.elapsed.seconds());
        let player = row.player.map(|player| player_id(sheets.shirt(player)));
        let (before, next) = (index.checked_sub(1).map(|it| &rows[it].0), rows.get(index + 1));
        match (row.kind, row.incoming) {
            (EventKind::Goal, _) => {
                scores[usize::from(row.clock.period.clamp(1, 4)) - 1][row.side as usize] += 1;
                let culprit = next.filter(|(next, _)| next.kind == EventKind::OwnGoal).and_then(|it| it.0.player);
                let player = culprit.map(|it| player_id(sheets.shirt(it))).or(player);
                let mut kicks = rows[..index].iter().rev().map(|(row, _)| row).skip_while(|it| it.kind == EventKind::Parry);
                let is_penalty = kicks.next().is_some_and(|it| it.outcome == Some(Outcome::Goal))
                    && kicks.next().is_some_and(|it| it.kind == EventKind::Restart(RestartKind::Penalty));
                goals.push(json!({
                    "time": time, "period": period, "team_id": team, "assist_id": null,
                    "is_own_goal": culprit.is_some(), "player_id": player.as_deref().unwrap_or(CDF_UNKNOWN),
                    "is_penalty": is_penalty, "score": score(total(&scores)),
                }));
            }
            (EventKind::Card(Booking::Yellow), _) if next.is_some_and(|(next, _)| is_second_caution(row, next)) => {}
            (EventKind::Card(Booking::Yellow) | EventKind::Card(Booking::Red), _) => {
                let is_second = before.is_some_and(|before| is_second_caution(before, row));
                cards.push(json!({
                    "time": time, "period": period, "team_id": team, "player_id": player,
                    "type": if is_second { "second_yellow_card" } else { row.kind.name() },
                }));
            }
            (_, Some(number)) if row.clock.period != Clock::SHOOT_OUT => substitutions.push(json!({
                "in_time": time, "out_time": time, "period": period, "team_id": team,
                "in_player_id": player_id(Shirt { side: row.side, number }), "out_player_id": player,
            })),
            _ => {}
        }
    }
    let [home, away] = total(&scores);
    let kicks = shoot_out.unwrap_or_default().map(u32::from);
    let leader = (home, kicks[0]).cmp(&(away, kicks[1]));
    let mut result = json!({"final": score([home, away])});
    result["final"]["winning_team_id"] =
        json!(leader.is_ne().then_some(if leader.is_gt() { "home" } else { "away" }));
    let (has_extratime, has_shootout) = (register.has_period(3), shoot_out.is_some());
    for period in (1..=4).filter(|&period| period <= 2 || has_extratime) {
        result[period_name(period)] = score(total(&scores[..period.into()]));
    }
    if has_shootout {
        result["shootout"] = score(kicks);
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
