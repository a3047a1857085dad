//! The screens round a clip: the question before it, the answers after it, and the feedback.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::{Command, offer};
use crate::{
    app::{
        input::{Action, Keys, is_pressed},
        widgets::{badge, footer, hint, page, problem, ruling},
    },
    pitch::TICK_S,
    refereeing::{Answer, Exam, Kind, Phase, Ruling},
};

const STRIP_WIDTH: f32 = 940.0;

pub(super) fn show(
    ctx: &egui::Context,
    exam: &Exam,
    (own_view, draft): (bool, &mut Ruling),
    trouble: Option<&str>,
) -> Option<Command> {
    let mut command = is_pressed(ctx, Action::Leave).then_some(Command::End);
    let kind = exam.question().kind();
    match exam.phase() {
        Phase::Ready => footer(ctx, "ready", STRIP_WIDTH, |ui| ready(ui, exam, &mut command)),
        // Nothing covers the picture, but a trainee may flag as soon as he has seen enough.
        Phase::Showing => {
            let pressed = keyed(kind).find(|&(_, key)| is_pressed(ctx, key));
            command = command.or(pressed.map(|(answer, _)| Command::Answer(answer)));
        }
        Phase::Asking => {
            // The last frame, left standing, would be a second look.
            let curtain = ctx.layer_painter(egui::LayerId::background());
            curtain.rect_filled(ctx.viewport_rect(), 0, Color32::from_gray(8));
            page(ctx, "asking", |ui| {
                ui.label(number(exam));
                ui.label(RichText::new(kind.asks()).size(22.0).strong());
                if kind.answers().is_empty() {
                    ui.scope(|ui| (ui.spacing_mut().item_spacing.y = 3.0, ruling::ask(ui, draft)));
                    let answer = Command::Answer(Answer::Whole(*draft));
                    ui.horizontal(|ui| {
                        ui.add_enabled_ui(draft.contradiction().is_none(), |ui| {
                            offer(ui, "Give it", Action::Confirm, answer, &mut command);
                        });
                        draft.contradiction().map(|why| hint(ui, why));
                    });
                }
                ui.horizontal(|ui| {
                    for (answer, key) in keyed(kind) {
                        let label = answer.to_string();
                        offer(ui, &label, key, Command::Answer(answer), &mut command);
                    }
                });
            });
        }
        Phase::Frozen | Phase::Replaying => footer(ctx, "feedback", STRIP_WIDTH, |ui| {
            verdict(ui, exam);
            problem(ui, trouble);
            ui.horizontal(|ui| review_buttons(ui, exam, own_view, &mut command));
        }),
    }
    command
}

fn keyed(kind: Kind) -> impl Iterator<Item = (Answer, Keys)> {
    kind.answers().iter().copied().zip((0..).map(|place| Action::Answer.nth(place)))
}

pub(super) fn number(exam: &Exam) -> String {
    let (number, count) = exam.progress();
    format!("Clip {number} of {count}")
}

fn ready(ui: &mut Ui, exam: &Exam, command: &mut Option<Command>) {
    let question = exam.question();
    let (kind, team) = (question.kind(), &exam.studio.setup.sheets()[question.attackers]);
    ui.label(RichText::new(kind.asks()).size(22.0).strong());
    ui.horizontal(|ui| {
        let is_an_assistant = kind.is_of_offside() && kind != Kind::Interference;
        let part = if is_an_assistant { "the assistant" } else { "the referee" };
        ui.label(format!("{}. You are {part}, and", number(exam)));
        badge(ui, &team.name, team.kit.shirt, 14.0);
        let keys = keyed(kind).map(|(answer, key)| format!("{key} {answer}"));
        ui.label(match kind.answers() {
            [] => "attack. You are asked for the decision, the restart and the card.".to_owned(),
            _ => format!("attack. Answer with:  {}", keys.collect::<Vec<_>>().join(",  ")),
        });
    });
    ui.horizontal(|ui| {
        offer(ui, "Show it once", Action::GoOn, Command::Show, command);
        offer(ui, "End the test", Action::Leave, Command::End, command);
    });
}

fn verdict(ui: &mut Ui, exam: &Exam) {
    let (Some(marked), question) = (exam.marked(), exam.question()) else { return };
    let (verdict, colour) = match (marked.ruling, marked.given) {
        _ if exam.is_comparing() => ("The same play, with one thing changed", Color32::LIGHT_BLUE),
        _ if marked.is_right() => ("Right", Color32::LIGHT_GREEN),
        (Answer::Onside, _) => ("Wrong flag", Color32::LIGHT_RED),
        (Answer::Offside, _) => ("Missed flag", Color32::LIGHT_RED),
        _ => ("Wrong", Color32::LIGHT_RED),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(format!("{verdict}.")).size(20.0).color(colour));
        ui.label(RichText::new(format!("{}.", question.ruling)).size(20.0).strong());
        ui.label(RichText::new(&question.finding).size(17.0));
    });
    ui.label(question.law);
    if !marked.is_right() && !exam.is_comparing() {
        hint(ui, format!("You gave: {}.", marked.given));
    }
    if let Some(rate) = marked.frames_a_second.filter(|_| marked.was_jerky()) {
        let warning = format!(
            "This clip was drawn at {rate} frames a second, too few for a fair test. A smaller \
             window may help."
        );
        ui.colored_label(Color32::YELLOW, warning);
    }
    let unsaved = exam.unsaved.as_ref().map(|error| format!("Not saved: {error}"));
    problem(ui, unsaved.as_deref());
}

fn review_buttons(ui: &mut Ui, exam: &Exam, own_view: bool, command: &mut Option<Command>) {
    offer(
        ui,
        if exam.is_finished() { "Report" } else { "Next" },
        Action::GoOn,
        Command::GoOn,
        command,
    );
    offer(ui, "Slow replay", Action::SlowReplay, Command::Replay, command);
    offer(ui, "Compare", Action::Compare, Command::Compare, command);
    offer(
        ui,
        if own_view { "Close-up" } else { "Your view" },
        Action::SwapView,
        Command::Swap,
        command,
    );
    for (label, key, ticks) in [("Back", Action::Earlier, -1), ("On", Action::Later, 1)] {
        offer(ui, label, key, Command::Step(ticks), command);
    }
    let question = exam.question();
    let moment = if question.kind().is_of_offside() { "the kick" } else { "contact" };
    let after_s = (exam.position() - question.key.0 as f32) * TICK_S;
    let time = match after_s {
        0.0 => format!("at {moment}"),
        ..0.0 => format!("{:.2} s before {moment}", -after_s),
        _ => format!("{after_s:.2} s after {moment}"),
    };
    ui.add(egui::Label::new(format!("{}, {time}", number(exam))).wrap());
}
