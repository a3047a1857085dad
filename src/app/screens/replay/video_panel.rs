//! What stands beside a video assistant's pictures: the decision on the field, and what he can say of it.

use bevy_egui::egui::{self, RichText, Ui};
use strum::VariantArray;

use super::layout::RoomView;
use crate::{
    app::{
        input::Action,
        playback::{Room, Task},
        widgets::{BAD, GOOD, bullets, button, heading, hint, title},
    },
    refereeing::{Recommendation, Report, video::Exercise},
    results::ResultsFile,
};

enum Ask {
    Answer(Recommendation),
    Next,
}

fn question(ui: &mut Ui) -> Option<Ask> {
    hint(
        ui,
        "Check it from any camera. Recommend a review only for a clear and obvious error in a goal, a \
         penalty, a direct red card, or whom a card was shown to. Before a goal, check the whole attack.",
    );
    let offers = Recommendation::VARIANTS.iter().enumerate();
    let asked =
        offers.filter(|(place, it)| button(ui, &it.to_string(), Action::Recommend.nth(*place)));
    asked.last().map(|it| Ask::Answer(*it.1))
}

fn feedback(ui: &mut Ui, exercise: &Exercise) -> Option<Ask> {
    let (check, is_right) = (exercise.check(), exercise.marked()?.is_right());
    let verdict =
        format!("{} {}.", if is_right { "Right." } else { "Wrong. It should be:" }, check.right);
    ui.label(RichText::new(verdict).size(18.0).color(if is_right { GOOD } else { BAD }));
    let is_the_last = exercise.place + 1 == exercise.checks.len();
    if is_the_last {
        heading(
            ui,
            &format!("That was the last. You had {} right.", Report::of([&exercise.sitting]).right),
        );
    }
    let is_asked =
        button(ui, if is_the_last { "Finish" } else { "Next check" }, Action::NextIncident);
    heading(ui, "What was due");
    check.reasons.iter().for_each(|reason| _ = ui.label(reason));
    bullets(ui, &check.considerations);
    is_asked.then_some(Ask::Next)
}

pub(super) fn show(ui: &mut Ui, view: &mut RoomView) {
    let Task::Video(exercise) = &view.room.task else { return };
    let panel = |ui: &mut Ui| {
        title(ui, format!("Check {} of {}", exercise.place + 1, exercise.checks.len()));
        heading(ui, "On the field");
        ui.label(RichText::new(&exercise.check().on_the_field).size(17.0));
        ui.separator();
        match exercise.marked() {
            None => question(ui),
            Some(_) => feedback(ui, exercise),
        }
    };
    let Some(ask) = egui::ScrollArea::vertical().auto_shrink(false).show(ui, panel).inner else {
        return;
    };
    let Task::Video(mut exercise) = std::mem::take(&mut view.room.task) else { return };
    match ask {
        Ask::Answer(given) => exercise.answer(given),
        Ask::Next if exercise.place + 1 < exercise.checks.len() => exercise.place += 1,
        Ask::Next => view.is_closing = true,
    }
    let saved = exercise.sitting.save(&view.data.results());
    view.panes.all.iter_mut().for_each(|it| it.choose(None));
    let turned = Room::of_exercise(exercise).map(|room| *view.room = room);
    view.sidebar.notice = saved.and(turned).err().map(|it| Err(it.to_string()));
}
