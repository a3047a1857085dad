//! Squads from spreadsheets, small formats, and sessions on paper.

use std::{fs, path::Path, process::Command, sync::Arc};

use rayon::prelude::*;
use touchline::{
    DataFolder,
    pitch::{Happening, TouchKind},
    scenario::{Choices, Setup},
    sim::Match,
};

use crate::support::touchline;

const SHEET: &str = "Under 14s\r\n\r\nNo.;Name;Position;Foot\r\n1;Keeper One;GK;R\r\n2;李 二;RB;right\r\n\
3;<b>Three</b> & \\;LB;L\r\n4;Четыре;CB;\r\n5;=Five;CM;both\r\n6;Six;CM;R\r\n7;Sjö;RW;R\r\n8;Eight;LW;L\r\n\
9;Nine;ST;R\r\n10;Fifi ქართული;;\r\n";

fn with_a_squad() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("squad.csv"), SHEET).unwrap();
    touchline(folder.path(), "squad squad.csv --age U14 --out ours.ron").ok();
    folder
}

#[test]
fn a_spreadsheet_becomes_a_team_that_plays_nine_a_side_under_its_names() {
    let folder = with_a_squad();
    let folder = folder.path();
    assert!(touchline(folder, "check ours.ron").ok().contains("a team"));
    touchline(folder, "simulate --scenario match-9v9 --squad ours.ron --minutes 20 --out .").ok();
    assert!(touchline(folder, "verify match-1.tlr").ok().contains("plays the same"));
    let incidents = touchline(folder, "incidents match-1.tlr").ok();
    assert!(incidents.contains("away:") && !incidents.contains("home:"), "{incidents}");
    fs::write(folder.join("twice.csv"), SHEET.replace("10;", "9;")).unwrap();
    touchline(folder, "squad twice.csv").refuses(1, &["twice.csv:13", "already worn on line 12"]);
}

#[test]
fn every_shipped_session_prints_and_names_stay_text() {
    let folder = with_a_squad();
    let folder = folder.path();
    for name in ["playing-through-a-press", "defending-together", "making-and-taking-chances"] {
        touchline(folder, &format!("plan {name}")).ok();
        assert!(fs::read(folder.join(format!("{name}.pdf"))).unwrap().starts_with(b"%PDF"));
    }
    touchline(folder, "plan defending-together --squad ours.ron --out a.html").ok();
    let page = fs::read_to_string(folder.join("a.html")).unwrap();
    assert!(page.contains("&lt;b&gt;Three") && !page.contains("<b>") && !page.contains("home:"));
    fs::write(
        folder.join("a.ron"),
        "(version: 1, session: \"A\", blocks: [\n(minutes: 5, drill: \"rhondo\")])",
    )
    .unwrap();
    touchline(folder, "check a.ron").refuses(1, &["a.ron:2:", "in block 1", "did you mean"]);
}

pub fn text_of(pdf: &Path) -> String {
    let read =
        Command::new("pdftotext").arg(pdf).arg("-").output().expect("pdftotext is installed");
    String::from_utf8(read.stdout).unwrap()
}

#[test]
#[ignore = "needs pdftotext, and a font with Cyrillic"]
fn a_sessions_pdf_reads_back_as_text() {
    let folder = with_a_squad();
    touchline(folder.path(), "plan playing-through-a-press --squad ours.ron --out a.pdf").ok();
    let text = text_of(&folder.path().join("a.pdf"));
    for words in [
        "75 minutes",
        "Timetable",
        "Cones:",
        "Two touches",
        "<b>Three</b>",
        "Четыре",
        "Sjö",
        "ქართული",
    ] {
        assert!(text.contains(words), "{words} in {text}");
    }
}

/// What one match came to.
struct Figures {
    goals: u32,
    /// The fewest touches of anybody who played and was not sent off.
    fewest_touches: usize,
    fastest_mps: f32,
    hardest_kick_mps: f32,
    /// The mean of the ten longest, since any ball can roll a long way.
    longest_kick_m: f32,
}

fn play(setup: &Arc<Setup>, seed: u64) -> Figures {
    let (mut game, mut touches) =
        (Match::new(setup.clone(), seed), std::collections::BTreeMap::new());
    let (mut fastest_mps, mut hardest_kick_mps, mut kicks_m, mut kicked_at) =
        (0.0_f32, 0.0_f32, Vec::new(), None);
    while !game.is_over() {
        game.step();
        for event in game.events() {
            let Happening::Touch { touch, restart } = event.what else { continue };
            let (frame, is_struck) = (game.snapshot(), matches!(touch.kind, TouchKind::Strike(_)));
            for (index, figure) in frame.players.iter().enumerate().filter(|it| it.1.playing) {
                *touches.entry((index / 11, figure.number)).or_insert(0) +=
                    usize::from(index == touch.by.index());
                fastest_mps = fastest_mps.max(figure.velocity.length());
            }
            hardest_kick_mps = hardest_kick_mps.max(frame.ball.velocity.length());
            let from = std::mem::replace(&mut kicked_at, is_struck.then_some(event.at))
                .filter(|_| restart.is_none());
            kicks_m.extend(from.map(|from| event.at.distance(from)));
        }
    }
    for (index, figure) in game.snapshot().players.iter().enumerate().filter(|it| !it.1.playing) {
        touches.remove(&(index / 11, figure.number));
    }
    let (goals, fewest_touches) =
        (game.snapshot().score.map(u32::from).iter().sum(), touches.into_values().min().unwrap());
    kicks_m.sort_by(f32::total_cmp);
    let longest_kick_m = kicks_m.iter().rev().take(10).sum::<f32>() / 10.0;
    Figures { goals, fewest_touches, fastest_mps, hardest_kick_mps, longest_kick_m }
}

fn load(scenario: &str, minutes: Option<f32>) -> Arc<Setup> {
    let mut choices = Choices::default();
    (choices.scenario, choices.minutes) = (Some(scenario.to_owned()), minutes);
    Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap())
}

#[test]
fn under_tens_are_slower_and_kick_less_hard_than_adults_on_the_same_pitch() {
    let [young, grown] =
        ["match-7v7", "harbour v uplands, 7 a side"].map(|it| play(&load(it, Some(30.0)), 9000));
    for (name, it) in [("U10", &young), ("Adults", &grown)] {
        println!(
            "{name}: {:.1} m/s, kicks of {:.1} m/s and {:.0} m",
            it.fastest_mps, it.hardest_kick_mps, it.longest_kick_m
        );
    }
    assert!(
        young.fastest_mps < 0.85 * grown.fastest_mps
            && young.hardest_kick_mps < 0.8 * grown.hardest_kick_mps
    );
}

#[test]
#[ignore = "plays 120 matches"]
fn forty_matches_of_each_small_format_finish_with_plausible_scores_and_everybody_involved() {
    let formats = ["match-5v5", "match-7v7", "match-9v9"].map(|name| {
        let setup = load(name, None);
        let all: Vec<_> = (9000..9040).into_par_iter().map(|seed| play(&setup, seed)).collect();
        let goals = all.iter().map(|it| it.goals);
        let (mean, most) = (f64::from(goals.clone().sum::<u32>()) / 40.0, goals.max().unwrap());
        let fewest = all.iter().map(|it| it.fewest_touches).min().unwrap();
        println!("{name}: {mean:.1} goals, at most {most}; nobody has fewer than {fewest} touches");
        (2.0..10.0).contains(&mean) && most <= 18 && fewest >= 3
    });
    assert_eq!(formats, [true; 3]);
}
