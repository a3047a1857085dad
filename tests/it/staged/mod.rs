//! Incidents staged in scenario files and played through the whole simulation, physics and all.
//!
//! Each is written for attackers going toward +x, and is played on both wings and by both teams.

mod challenges;
mod files;
mod fouls;
mod offside;
mod restarts;
pub mod rulings;

use std::{fs, sync::Arc};

use tempfile::tempdir;
use touchline::{
    DataFolder,
    pitch::{Card, Happening, MatchEvent, Offence, RestartKind, Side},
    scenario::{Choices, Setup},
    sim::Match,
};

const KEEPER: &str = r#""D:1": (at: <51, 0>),"#;

/// Turns `<x, y>` into a point of this reflection, and `A` and `D` into teams.
fn reflected(text: &str, attackers: Side, wing: f32) -> String {
    let mut pieces = text.split(['<', '>']);
    let mut out = String::new();
    while let Some(plain) = pieces.next() {
        out += plain;
        let Some(point) = pieces.next() else { break };
        let signs = [attackers.forward(), attackers.forward() * wing, 1.0];
        let numbers = point
            .split(',')
            .zip(signs)
            .map(|(n, sign)| (n.trim().parse::<f32>().unwrap() * sign).to_string());
        out += &format!("({})", numbers.collect::<Vec<_>>().join(", "));
    }
    [("A", attackers), ("D", attackers.opponents())].iter().fold(out, |text, (letter, side)| {
        text.replace(&format!("\"{letter}:"), &format!("\"{side}:"))
            .replace(&format!("side: {letter}"), &format!("side: {side:?}"))
    })
}

/// Eleven seconds from this ball and these players, read from a scenario file.
fn staged(ball: &str, players: &str, attackers: Side, wing: f32) -> Match {
    let folder = tempdir().unwrap();
    let path = folder.path().join("incident.ron");
    let text = format!(
        r#"(version: 1, home: "harbour", away: "uplands", stage: (seconds: 11, ball: ({ball}), players: {{{players}}}))"#
    );
    fs::write(&path, reflected(&text, attackers, wing)).unwrap();
    let mut choices = Choices::default();
    choices.scenario = Some(path.display().to_string());

    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), 1)
}

/// What came of an incident: the first restart, whether the attackers have it, and the cards.
type Outcome = (Option<(RestartKind, bool)>, Vec<Card>);

#[track_caller]
fn stage(ball: &str, players: &str, expected: Outcome, also: impl Fn(Happening) -> bool) {
    for (attackers, wing) in
        [(Side::Home, 1.0), (Side::Home, -1.0), (Side::Away, 1.0), (Side::Away, -1.0)]
    {
        let mut game = staged(ball, players, attackers, wing);
        let mut events = Vec::<MatchEvent>::new();
        let mut outcome: Outcome = (None, Vec::new());
        while !game.is_over() && outcome.0.is_none() {
            game.step();
            events.extend(game.events());
            for event in game.events() {
                match event.what {
                    Happening::Awarded { kind, side } => {
                        outcome.0 = Some((kind, side == attackers))
                    }
                    Happening::Card { card, .. } => outcome.1.push(card),
                    _ => {}
                }
            }
        }
        let story: Vec<_> = events
            .iter()
            .map(|event| format!("{:?} {} {:?}", event.tick, event.at, event.what))
            .collect();
        assert_eq!(outcome, expected, "{attackers} x {wing}: {story:#?}");
        assert!(events.iter().any(|event| also(event.what)), "{attackers} x {wing}: {story:#?}");
    }
}

fn to_attack(kind: RestartKind, cards: &[Card]) -> Outcome {
    (Some((kind, true)), cards.to_vec())
}

fn to_defence(kind: RestartKind) -> Outcome {
    (Some((kind, false)), Vec::new())
}

const PLAY_ON: Outcome = (None, Vec::new());

fn offence(wanted: Offence) -> impl Fn(Happening) -> bool {
    move |what| matches!(what, Happening::Offence { offence, .. } if offence == wanted)
}

fn is_goal(what: Happening) -> bool {
    matches!(what, Happening::Goal { .. })
}
