//! The drill editor: tools on the left, the pitch in the middle, and forms on the right.

mod conditions;

mod forms;
mod player;
mod things;
mod tools;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Panel, Ui},
};
use strum::VariantArray;

use self::{things::Thing, tools::Hand};
use crate::{
    app::{
        Launch,
        document::{Command, Document},
        input::Action,
        settings::Settings,
        state::{AddScreen, Navigate, Screen, Train, entitle},
        widgets::{
            BAD, GOOD, Notice, bar, button, capitalised, fixed_bar, hint, notice, one_of, top_bar,
            whole_window,
        },
    },
    coaching::{Preview, USUAL_REPETITIONS, write_plan},
    files::{DataFolder, unused_path},
    platform::background::Job,
    scenario::{
        Setup,
        drill::{Drill, Fault},
    },
};

const FORM_WIDTH: f32 = 330.0;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
enum Tab {
    #[default]
    Selected,
    Rules,
    Pitch,
    Notes,
}

/// What is kept beside the drill's document.
#[derive(Resource, Default)]
struct DrillEditor {
    hand: Hand,
    tab: Tab,
    /// A preview with the drill that it is of, and word of a plan that was printed with it.
    job: Job<(Drill, Preview, Notice)>,
    preview: Option<(Drill, Preview)>,
}

impl DrillEditor {
    fn fresh_preview(&self, drill: &Drill) -> Option<&Preview> {
        self.preview.as_ref().filter(|(of, _)| of == drill).map(|(_, preview)| preview)
    }

    fn try_out(&mut self, drill: Drill, data: &DataFolder, prints: bool) -> Result<(), String> {
        let setup = Arc::new(Setup::of_drill(data, &drill).map_err(|error| error.to_string())?);
        let path = prints
            .then(|| unused_path(&data.own("plans").unwrap_or_default(), &drill.stem(), "html"));
        self.job = Job::start(move || {
            let preview = Preview::of(&setup, 1..1 + USUAL_REPETITIONS);
            let printed = path.map(|path| match write_plan(&drill, &preview, &path) {
                Ok(()) => Ok(format!("Open {} in a browser, and print it.", path.display())),
                Err(error) => Err(error.to_string()),
            });
            (drill, preview, printed)
        });
        Ok(())
    }

    /// Why it cannot be played, or else how it plays.
    fn verdict(&mut self, ui: &mut Ui, drill: &Drill, faults: &[Fault]) {
        for fault in faults {
            let line = egui::Label::new(egui::RichText::new(capitalised(&fault.cause)).color(BAD));
            if ui.add(line.sense(egui::Sense::CLICK)).clicked() {
                let named = drill.players.iter().position(|it| Some(it.who) == fault.who);
                (self.hand.selected, self.tab) =
                    named.map_or((None, Tab::Rules), |it| (Some(Thing::Player(it)), Tab::Selected));
            }
        }
        if self.job.is_busy() {
            ui.label("Playing fifty repetitions…");
        } else if let Some(preview) = self.fresh_preview(drill) {
            ui.label(egui::RichText::new(preview.to_string()).size(15.0).strong());
            ui.horizontal_wrapped(|ui| {
                for ending in &preview.endings {
                    ui.colored_label(
                        if ending.is_success { GOOD } else { BAD },
                        format!("{} × {}.", ending.count, ending.why),
                    );
                }
            });
        } else if faults.is_empty() {
            hint(ui, self.hand.tool.advice());
        }
    }

    fn forms(&mut self, ui: &mut Ui, drill: &mut Drill) {
        ui.horizontal(|ui| one_of(ui, &mut self.tab));
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Selected => forms::selected(ui, drill, &mut self.hand),
            Tab::Rules => forms::rules(ui, drill),
            Tab::Pitch => forms::pitch(ui, drill),
            Tab::Notes => forms::notes(ui, drill),
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    app.scoped::<Document<Drill>>(Screen::DrillEditor)
        .built::<DrillEditor>(Screen::DrillEditor)
        .draws(Screen::DrillEditor, (show, set_title));
}

fn show(
    (mut contexts, mut commands): (EguiContexts, Commands),
    (editor, mut document): (ResMut<DrillEditor>, ResMut<Document<Drill>>),
    (launch, settings): (Res<Launch>, Res<Settings>),
) -> Result {
    let (ctx, editor, data) = (contexts.ctx_mut()?, editor.into_inner(), &launch.folder);
    if let Some((drill, preview, printed)) = editor.job.take() {
        (editor.preview, document.notice) = (Some((drill, preview)), printed);
    }
    let (ui, faults) = (&mut whole_window(ctx, "editor"), document.value.faults());
    top_bar(ui, |ui| {
        if button(ui, "Back", Action::Leave) {
            document.end_edit();
            commands.back();
        }
        if document.bar(ui, 190.0).is_some_and(|done| done != Command::Save) {
            editor.hand.selected = None;
        }
        ui.separator();
        if !faults.is_empty() {
            ui.disable();
        }
        let (previews, prints) =
            (button(ui, "Preview 50", Action::Preview), button(ui, "Print a plan", None));
        if previews || prints {
            document.notice = editor.try_out(document.value.clone(), data, prints).err().map(Err);
        }
        if button(ui, "Play", Action::PlayDrill) {
            let training = Train::typed(data, &document.value, &settings.trainee);
            document.notice = training.map(|it| commands.open(it)).err().map(Err);
        }
    });
    let forms = Panel::right("forms").frame(bar()).resizable(false).exact_size(FORM_WIDTH);
    forms.show(ui, |ui| editor.forms(ui, &mut document.value));
    fixed_bar(ui, Panel::bottom("verdict"), 76.0, |ui| {
        notice(ui, &document.notice);
        editor.verdict(ui, &document.value, &faults);
    });
    fixed_bar(ui, Panel::left("tools"), 128.0, |ui| editor.hand.choose_tool(ui));
    let before = editor.hand.selected;
    editor.hand.work(ui, &mut document.value);
    if editor.hand.selected.is_some() && editor.hand.selected != before {
        editor.tab = Tab::Selected;
    }
    document.settle(ctx);
    Ok(())
}

fn set_title(
    editor: Res<DrillEditor>,
    document: Res<Document<Drill>>,
    mut window: Single<&mut Window>,
) {
    let (drill, saved) = (&document.value, if document.is_saved() { "saved" } else { "not saved" });
    let preview = editor.fresh_preview(drill).map(|it| format!("{}% succeed", it.percent()));
    let parts = [format!("Editing {}", drill.name), drill.numbers(), saved.to_owned()];
    entitle(&mut window, parts.into_iter().chain(preview));
}
