//! One player's mind: his feelings, his winning case, its rivals, his predicates and the work he spent.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::face_beside;
use crate::{
    agent::{Candidate, Explanation, Felt},
    app::widgets::{AVATAR, CASE, FAINT, gauge},
    pitch::TeamSheets,
};

/// About the longest claim that fits on one line.
const CLAIM_LETTERS: usize = 44;
const HELD: Color32 = Color32::from_rgb(96, 200, 120);
const OVERTURNED: Color32 = Color32::from_rgb(255, 170, 220);

pub(crate) fn show(ui: &mut Ui, explanation: &Explanation, sheets: &TeamSheets) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.separator();
    feelings(ui, explanation, sheets);
    ui.separator();
    let sentence = explanation.sentence(sheets);
    if let Some((winner, sentence)) = explanation.ranking.first().zip(sentence.as_ref()) {
        ui.label(RichText::new(&winner.case).size(16.0).color(CASE));
        ui.label(RichText::new(sentence).size(14.0).color(Color32::WHITE));
    }
    let workings = egui::CollapsingHeader::new("Scores, guards and budget");
    workings
        .open(sentence.is_none().then_some(true))
        .show_unindented(ui, |ui| self::workings(ui, explanation, sheets));
}

fn workings(ui: &mut Ui, explanation: &Explanation, sheets: &TeamSheets) {
    match explanation.ranking.split_first() {
        Some((winner, rivals)) => {
            winning_case(ui, winner, explanation, sheets);
            heading(ui, "Rivals");
            for rival in rivals {
                meter(ui, rival.score, FAINT, &swayed(&rival.case, rival))
                    .on_hover_text(&rival.plan);
            }
            if rivals.is_empty() {
                ui.colored_label(FAINT, "None that the search reached.");
            }
        }
        None => {
            ui.colored_label(CASE, "No case applied.");
        }
    }
    if let Some(place) = &explanation.place {
        heading(ui, "Where to be");
        ui.label(plain(&place.case));
    }
    heading(ui, "Thinking budget");
    let Explanation { work, allowed, stop, upper_bound, .. } = explanation;
    let spent = *work as f32 / (*allowed).max(1) as f32;
    meter(ui, spent, AVATAR, &format!("{work} of {allowed} units spent"));
    ui.colored_label(FAINT, format!("No case scores over {upper_bound:.2}; {stop}."));
    heading(ui, "Predicates");
    chips(ui, &explanation.context);
}

/// How he felt, and what he would have done if that changed his mind.
fn feelings(ui: &mut Ui, explanation: &Explanation, sheets: &TeamSheets) {
    let felt @ Felt { mood, confidence, anger, fear } = explanation.felt;
    face_beside(ui, felt, &format!("He is {felt}."));
    let levels = format!("Mood {mood}, confidence {confidence}, anger {anger}, fear {fear}");
    ui.label(plain(&levels).color(FAINT));
    if let (Some(reason), [_, passed_over, ..]) =
        (&explanation.overturned_because, &explanation.ranking[..])
    {
        let with = if passed_over.bound.is_empty() { "" } else { " with " };
        let words = format!(
            "A feeling overturned the most similar case: {reason}. \
             Without it he would have chosen \"{}\"{with}{}.",
            passed_over.case,
            cast(passed_over, sheets)
        );
        ui.label(plain(&words).color(OVERTURNED));
    }
}

/// A name, and what feelings added to that candidate's score if it is enough to print.
fn swayed(name: &str, candidate: &Candidate) -> String {
    match candidate.sway.abs() < 0.005 {
        true => name.to_owned(),
        false => format!("{name} ({:+.2} by feeling)", candidate.sway),
    }
}

fn cast(candidate: &Candidate, sheets: &TeamSheets) -> String {
    let agent = |&(letter, player)| format!("{letter} = {}", sheets.name(player));
    candidate.bound.iter().map(agent).collect::<Vec<_>>().join(",  ")
}

fn winning_case(ui: &mut Ui, winner: &Candidate, explanation: &Explanation, sheets: &TeamSheets) {
    meter(ui, winner.score, CASE, &swayed(&winner.case, winner));
    if !winner.bound.is_empty() {
        ui.label(plain(&cast(winner, sheets)).color(CASE));
    }
    heading(ui, "Plan");
    ui.label(plain(&winner.plan));
    if !explanation.guards.is_empty() {
        heading(ui, "Guards");
        chips(ui, &explanation.guards);
    }
    if !explanation.perceptions.is_empty() {
        heading(ui, "Perceptions: how well each held, and its weight");
    }
    for perception in &explanation.perceptions {
        let text = format!("{}  ×{}", perception.claim, perception.weight);
        meter(ui, perception.degree, HELD, &text);
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.colored_label(FAINT, text);
}

/// Short claims that flow from line to line, each kept whole if it fits on one.
fn chips(ui: &mut Ui, claims: &[String]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for claim in claims {
            let text = plain(&format!(" {claim} ")).background_color(Color32::from_gray(48));
            let label = egui::Label::new(text);
            ui.add(if claim.len() <= CLAIM_LETTERS { label.extend() } else { label.wrap() });
        }
    });
}

fn plain(text: &str) -> RichText {
    RichText::new(text).size(12.5).color(Color32::WHITE)
}

/// A short bar for a share from 0 to 1, with its figure and a name.
fn meter(ui: &mut Ui, share: f32, colour: Color32, name: &str) -> egui::Response {
    let row = ui.horizontal(|ui| {
        gauge(ui, share, 34.0, colour);
        ui.label(plain(&format!("{share:.2}")).color(colour));
        ui.label(plain(name));
    });
    row.response
}
