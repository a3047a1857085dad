//! His marks, and each of his decisions to be seen again from his place and from a better one.

use bevy_egui::egui::{self, RichText, Ui};

use super::Duty;
use crate::{
    app::{
        input::Action,
        playback::{Room, Task},
        widgets::{AVATAR, BAD, GOOD, button, hint, panel, problem, scrolled, title},
    },
    files::{FileError, counted},
    pitch::{Angle, Official, Person, Stock},
    refereeing::whistle::{Call, Marks},
    sim::Match,
};

const LIST: egui::Vec2 = egui::vec2(860.0, 330.0);

pub(super) enum Ask {
    See(Box<Room>),
    Again,
    Leave,
}

/// Returns whether it is asked for.
fn entry(ui: &mut Ui, call: &Call, game: &Match) -> bool {
    let ((credit, verdict), sheets) = (call.credit(), game.sheets());
    let row = |ui: &mut Ui| {
        let is_asked = ui.button("See it").clicked();
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(verdict).strong().color(if credit == 1.0 {
                    GOOD
                } else {
                    BAD
                }));
                call.view.map(|it| hint(ui, format!("You were {}.", it.in_words())));
            });
            ui.label(format!(
                "You: {}  Due: {}",
                call.given_in_words(sheets),
                call.due_in_words(sheets)
            ));
        });
        is_asked
    };
    ui.horizontal(row).inner
}

fn room_for(call: &Call, duty: &mut Duty) -> Option<Result<Room, FileError>> {
    let better = match call.view {
        _ if call.official == Official::Referee => Stock::Contact,
        Some(_) => Stock::Offside,
        None => Stock::Close,
    };
    let sheets = duty.appointment.game().sheets();
    let told = [
        format!("{}.", call.credit().1),
        format!("You: {}", call.given_in_words(sheets)),
        format!("Due: {}", call.due_in_words(sheets)),
    ];
    let aim = |mut room: Room| {
        (room.task, room.considerations) = (Task::Watch, told.to_vec());
        room.views =
            vec![Angle::Stock(better).into(), Angle::Eyes(Person::Official(call.official)).into()];
        (room.key, room.planes) = (Some(call.key), better == Stock::Offside);
        room.attacker = call.involved.first().copied().filter(|_| room.planes);
        room
    };
    Some(duty.recording.so_far()?.and_then(|it| Room::new(it, call.key)).map(aim))
}

pub(super) fn show(ctx: &egui::Context, duty: &mut Duty) -> Option<Ask> {
    let (calls, mut asked) = (duty.appointment.calls(), None);
    let (decisions, fair): (Vec<_>, Vec<_>) = calls.iter().partition(|it| it.is_a_decision());
    panel(ctx, "marks", egui::Align2::CENTER_CENTER, [0.0; 2], |ui| {
        egui::Frame::new().inner_margin(12).show(ui, |ui| {
            match Marks::of(&calls) {
                Some(Marks { decisions, position, overall }) => {
                    ui.label(
                        RichText::new(format!("Your mark: {overall:.0} of 100"))
                            .size(26.0)
                            .color(AVATAR),
                    );
                    title(ui, format!("Decisions {decisions:.0}, position {position:.0}"));
                }
                None => title(ui, "There was no decision to mark"),
            }
            hint(
                ui,
                format!(
                    "There {} {} to make. Any fair play that you let go follows.",
                    if decisions.len() == 1 { "was" } else { "were" },
                    counted(decisions.len(), "decision")
                ),
            );
            ui.vertical(|ui| {
                scrolled(ui, LIST, |ui| {
                    for call in decisions.iter().chain(&fair) {
                        match entry(ui, call, duty.appointment.game())
                            .then(|| room_for(call, duty))
                            .flatten()
                        {
                            Some(Ok(room)) => asked = Some(Ask::See(Box::new(room))),
                            Some(Err(error)) => duty.unsaved = Some(error),
                            None => {}
                        }
                    }
                });
                ui.horizontal(|ui| {
                    button(ui, "Again", Action::New).then(|| asked = Some(Ask::Again));
                    button(ui, "Home page", Action::Leave).then(|| asked = Some(Ask::Leave));
                });
                duty.recording.report().map(|it| hint(ui, it));
                problem(ui, duty.unsaved.as_ref().map(ToString::to_string).as_deref());
            });
        });
    });
    asked
}
