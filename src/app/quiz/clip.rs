//! The screens round a clip: the question before it, the answers after it, and the feedback.

use bevy_egui::egui::{self, Align2, Color32, Key, RichText, Ui};

use super::{
    Action,
    widgets::{button, is_pressed, page, problem},
};
use crate::{
    app::ui::{badge, panel},
    pitch::TICK_S,
    refereeing::{Answer, Exam, Kind, Phase},
};

const ANSWER_KEYS: [Key; 3] = [Key::Num1, Key::Num2, Key::Num3];
const GO_ON: [Key; 2] = [Key::Space, Key::Enter];
const STRIP_WIDTH: f32 = 860.0;

pub(super) fn show(
    ctx: &egui::Context,
    exam: &Exam,
    own_view: bool,
    trouble: Option<&str>,
) -> Option<Action> {
    let mut action = is_pressed(ctx, &[Key::Escape]).then_some(Action::End);
    let kind = exam.question().ruling.kind();
    match exam.phase() {
        Phase::Ready => strip(ctx, "ready", |ui| ready(ui, exam, &mut action)),
        // Nothing covers the picture, but a trainee may flag as soon as he has seen enough.
        Phase::Showing => {
            let pressed = keyed(kind).find(|&(_, key)| is_pressed(ctx, &[key]));
            action = action.or(pressed.map(|(answer, _)| Action::Answer(answer)));
        }
        Phase::Asking => {
            // The last frame, left standing, would be a second look.
            let curtain = ctx.layer_painter(egui::LayerId::background());
            curtain.rect_filled(ctx.viewport_rect(), 0, Color32::from_gray(8));
            page(ctx, "asking", |ui| {
                ui.label(number(exam));
                ui.label(RichText::new(kind.asks()).size(22.0).strong());
                ui.horizontal(|ui| {
                    for (answer, key) in keyed(kind) {
                        let label = answer.to_string();
                        button(ui, &label, &[key], Action::Answer(answer), &mut action);
                    }
                });
            });
        }
        Phase::Frozen | Phase::Replaying => strip(ctx, "feedback", |ui| {
            verdict(ui, exam);
            problem(ui, trouble);
            ui.horizontal(|ui| review_buttons(ui, exam, own_view, &mut action));
        }),
    }
    action
}

fn keyed(kind: Kind) -> impl Iterator<Item = (Answer, Key)> {
    kind.answers().iter().copied().zip(ANSWER_KEYS)
}

pub(super) fn number(exam: &Exam) -> String {
    let (number, count) = exam.progress();
    format!("Clip {number} of {count}")
}

/// A box along the bottom of the picture.
fn strip(ctx: &egui::Context, name: &str, add: impl FnOnce(&mut Ui)) {
    panel(ctx, name, Align2::CENTER_BOTTOM, [0.0, 10.0], |ui| {
        ui.set_width(STRIP_WIDTH);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        ui.spacing_mut().item_spacing.y = 6.0;
        add(ui);
    });
}

fn ready(ui: &mut Ui, exam: &Exam, action: &mut Option<Action>) {
    let question = exam.question();
    let (kind, team) = (question.ruling.kind(), &exam.setup().sheets()[question.attackers]);
    ui.label(RichText::new(kind.asks()).size(22.0).strong());
    ui.horizontal(|ui| {
        let part = if kind == Kind::Offside { "the assistant" } else { "the referee" };
        ui.label(format!("{}. You are {part}, and", number(exam)));
        badge(ui, &team.name, team.kit.shirt, 14.0);
        let keys = keyed(kind).map(|(answer, key)| format!("{} {answer}", key.name()));
        ui.label(format!("attack. Answer with:  {}", keys.collect::<Vec<_>>().join(",  ")));
    });
    ui.horizontal(|ui| {
        button(ui, "Show it once", &GO_ON, Action::Show, action);
        button(ui, "End the test", &[Key::Escape], Action::End, action);
    });
}

fn verdict(ui: &mut Ui, exam: &Exam) {
    let (Some(marked), question) = (exam.marked(), exam.question()) else { return };
    let (verdict, colour) = match (marked.ruling, marked.given) {
        _ if marked.is_right() => ("Right", Color32::LIGHT_GREEN),
        (Answer::Onside, _) => ("Wrong flag", Color32::LIGHT_RED),
        (Answer::Offside, _) => ("Missed flag", Color32::LIGHT_RED),
        _ => ("Wrong", Color32::LIGHT_RED),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(format!("{verdict}.")).size(20.0).color(colour));
        ui.label(RichText::new(format!("{}.", marked.ruling)).size(20.0).strong());
        ui.label(RichText::new(&question.finding).size(17.0));
    });
    ui.label(question.law);
    if marked.was_jerky() {
        let rate = marked.frames_a_second;
        let warning = format!(
            "This clip was drawn at {rate} frames a second, too few for a fair test. A smaller \
             window may help."
        );
        ui.colored_label(Color32::YELLOW, warning);
    }
    let unsaved = exam.unsaved.as_ref().map(|error| format!("Not saved: {error}"));
    problem(ui, unsaved.as_deref());
}

fn review_buttons(ui: &mut Ui, exam: &Exam, own_view: bool, action: &mut Option<Action>) {
    button(ui, if exam.is_finished() { "Report" } else { "Next" }, &GO_ON, Action::GoOn, action);
    button(ui, "Slow replay", &[Key::R], Action::Replay, action);
    button(ui, if own_view { "Close-up" } else { "Your view" }, &[Key::V], Action::Swap, action);
    for (label, key, ticks) in [("Back", Key::ArrowLeft, -1), ("On", Key::ArrowRight, 1)] {
        button(ui, label, &[key], Action::Step(ticks), action);
        // These two do repeat while they are held.
        if ui.input(|input| input.key_pressed(key)) {
            action.get_or_insert(Action::Step(ticks));
        }
    }
    let question = exam.question();
    let moment = if question.ruling.kind() == Kind::Offside { "the pass" } else { "the foul" };
    let after_s = (exam.position() - question.key as f32) * TICK_S;
    let time = match after_s {
        0.0 => format!("at {moment}"),
        ..0.0 => format!("{:.2} s before {moment}", -after_s),
        _ => format!("{after_s:.2} s after {moment}"),
    };
    ui.label(format!("{}, {time}", number(exam)));
}
