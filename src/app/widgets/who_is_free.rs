//! "Who is free?": the question on a blank screen, and its marking.

use bevy_egui::egui::{self, CentralPanel, Color32, RichText, Ui};

use super::{BAD, GOOD, button, page, whole_window};
use crate::{
    app::input::Action,
    coaching::team_mates,
    pitch::{Colour, PlayerId, Snapshot, TeamSheets},
    plot::drawing::Ink,
};

/// Of a pass that is open.
pub(crate) const OPEN: Ink = Ink(Colour(120, 235, 255), 1.0);

pub(crate) fn blank(ctx: &egui::Context) {
    CentralPanel::default()
        .frame(egui::Frame::new().fill(Color32::BLACK))
        .show(&mut whole_window(ctx, "blank"), |_| {});
}

/// Returns whether he has pressed the button that says he is `done`.
pub(crate) fn ask(
    ctx: &egui::Context,
    (frame, sheets): (&Snapshot, &TeamSheets),
    (player, said): (PlayerId, &mut Vec<PlayerId>),
    done: &str,
) -> bool {
    let mut is_done = false;
    blank(ctx);
    page(ctx, "question", |ui| {
        ui.label(RichText::new("Who is free?").size(30.0).strong());
        ui.label("Pick each team-mate whom a pass from you would find, or none.");
        ui.horizontal_wrapped(|ui| {
            for mate in team_mates(frame, player) {
                let (number, was_said) = (
                    RichText::new(sheets.tag(sheets.shirt(mate))).size(24.0),
                    said.contains(&mate),
                );
                let entry =
                    egui::Button::new(number).selected(was_said).min_size(egui::vec2(48.0, 48.0));
                if ui.add(entry.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                    said.retain(|&other| other != mate);
                    said.extend((!was_said).then_some(mate));
                }
            }
        });
        is_done = button(ui, done, Action::Dismiss);
    });
    is_done
}

/// `listed` names some players in a row, unless there are none.
pub(crate) fn mark(
    ui: &mut Ui,
    who: &str,
    [said, open]: [&[PlayerId]; 2],
    listed: impl Fn(&[PlayerId]) -> Option<String>,
) {
    let is_right = open.len() == said.len() && open.iter().all(|mate| said.contains(mate));
    let [said, open] = [said, open].map(|all| listed(all).unwrap_or("nobody".to_owned()));
    let words = if is_right {
        format!("{who} had it right: {open}.")
    } else {
        format!("{who} said {said}. Free: {open}.")
    };
    ui.label(RichText::new(words).size(16.0).color(if is_right { GOOD } else { BAD }));
}
