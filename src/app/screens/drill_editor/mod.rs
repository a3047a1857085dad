//! The drill editor: tools on the left, the pitch in the middle, and forms on the right.

mod conditions;

mod forms;
mod incident;
mod player;
mod points;
mod things;
mod tools;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Panel, Ui},
};
use strum::VariantArray;

use self::{
    things::Thing,
    tools::{Hand, Tool},
};
use crate::{
    app::{
        Launch,
        club::Club,
        document::{Command, Document},
        handouts::Handouts,
        input::{Action, is_pressed},
        settings::Settings,
        state::{AddScreen, Navigate, Purpose, Screen, entitle},
        widgets::{
            BAD, GOOD, Notice, bar, button, capitalised, fixed_bar, hint, notice, one_of, tool,
            top_bar, whole_window,
        },
    },
    coaching::{Plan, Preview, Repetition, USUAL_REPETITIONS},
    files::{DataFolder, FileError},
    pitch::TeamSheets,
    platform::background::Job,
    scenario::drill::{Drill, Fault},
};

const FORM_WIDTH: f32 = 350.0;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
enum Tab {
    #[default]
    Selected,
    Rules,
    Points,
    Progressions,
    Pitch,
    Notes,
}

/// What is kept beside the drill's document.
#[derive(Resource, Default)]
struct DrillEditor {
    hand: Hand,
    tab: Tab,
    /// A preview with the drill that it is of.
    job: Job<(Drill, Preview)>,
    preview: Option<(Drill, Preview)>,
}

impl DrillEditor {
    fn fresh_preview(&self, drill: &Drill) -> Option<&Preview> {
        self.preview.as_ref().filter(|(of, _)| of == drill).map(|(_, preview)| preview)
    }

    fn try_out(&mut self, drill: Drill, club: &Club) -> Result<(), FileError> {
        let setup = club.set_up(&drill, false)?;
        self.job = Job::start(move || (drill, Preview::of(&setup, 1..1 + USUAL_REPETITIONS)));
        Ok(())
    }

    /// Why it cannot be played, or else how it plays.
    fn verdict(&mut self, ui: &mut Ui, (drill, sheets): (&Drill, &TeamSheets), faults: &[Fault]) {
        for fault in faults {
            let line = egui::Label::new(
                egui::RichText::new(capitalised(&sheets.plainly(&fault.cause))).color(BAD),
            );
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
                        format!("{} × {}.", ending.count, sheets.plainly(&ending.why)),
                    );
                }
            });
        } else if faults.is_empty() {
            hint(ui, self.hand.tool.advice());
        }
    }

    fn forms(&mut self, ui: &mut Ui, drill: &mut Drill, sheets: &TeamSheets) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            one_of(ui, &mut self.tab);
        });
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Selected => forms::selected(ui, drill, &mut self.hand, sheets),
            Tab::Rules => forms::rules(ui, drill, sheets),
            Tab::Points => points::points(ui, drill, sheets),
            Tab::Progressions => points::progressions(ui, drill, sheets),
            Tab::Pitch => forms::pitch(ui, drill),
            Tab::Notes => forms::notes(ui, drill),
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    let fit = |mut editor: ResMut<DrillEditor>, document: Res<Document<Drill>>| {
        editor.hand.frame(&document.value)
    };
    app.add_systems(OnEnter(Screen::DrillEditor), fit.run_if(resource_added::<DrillEditor>));
    app.add_plugins(incident::plugin)
        .scoped::<Document<Drill>>(Screen::DrillEditor)
        .built::<DrillEditor>(Screen::DrillEditor)
        .draws(Screen::DrillEditor, (show, set_title));
}

/// What else can be done with a drill that has no faults. Returns what there is to say of it.
fn uses(
    ui: &mut Ui,
    drill: &Drill,
    (club, settings): (&Club, &mut Settings),
    (handouts, data): (&mut Handouts, &DataFolder),
) -> Notice {
    let is_asked = |ui: &mut Ui, label, action| {
        tool(ui, egui::Button::new(label), action)
            || ui.is_enabled() && is_pressed(ui.ctx(), action)
    };
    if is_asked(ui, "Print a PDF", Action::Print) {
        handouts.print(&drill.name, Plan::of_drill(drill, club.squad.as_ref(), data));
    }
    if is_asked(ui, "Make an MP4", Action::Film) {
        let setup = club.set_up(drill, !drill.journey().is_empty());
        return setup
            .map(|it| handouts.film_repetition(Repetition::new(it, 1)))
            .err()
            .map(|it| Err(it.to_string()));
    }
    let adopts = ui
        .button("Use in matches")
        .on_hover_text("Make this set piece one of your squad's routines");
    adopts.clicked().then(|| club.adopt(drill, settings))
}

fn show(
    (mut contexts, mut commands, mut handouts): (EguiContexts, Commands, ResMut<Handouts>),
    (editor, mut document): (ResMut<DrillEditor>, ResMut<Document<Drill>>),
    (launch, club, mut settings): (Res<Launch>, Res<Club>, ResMut<Settings>),
) -> Result {
    let (ctx, editor, sheets) = (contexts.ctx_mut()?, editor.into_inner(), &club.sheets);
    editor.preview = editor.job.take().or(editor.preview.take());
    let (ui, faults) = (&mut whole_window(ctx, "editor"), document.value.faults());
    top_bar(ui, |ui| {
        if button(ui, "Back", Action::Leave) {
            document.leave(faults.is_empty());
            commands.back();
        }
        if document.bar(ui, 190.0).is_some_and(|done| done != Command::Save) {
            editor.hand.selected = None;
        }
        ui.separator();
        if !faults.is_empty() {
            ui.disable();
        }
        if button(ui, "Preview 50", Action::Preview) {
            document.notice =
                editor.try_out(document.value.clone(), &club).err().map(|it| Err(it.to_string()));
        }
        for (label, key, purpose) in [
            ("Play it as drawn", Some(Action::AsDrawn), Purpose::Show),
            ("Play", Some(Action::PlayDrill), Purpose::Play),
            ("Teach", None, Purpose::Teach),
        ] {
            if button(ui, label, key) {
                let training = club.train_typed(&document.value, &settings.trainee, purpose);
                document.notice = training.map(|it| commands.open(it)).err().map(Err);
            }
        }
    });
    Panel::right("forms").frame(bar()).resizable(false).exact_size(FORM_WIDTH).show(ui, |ui| {
        Panel::bottom("uses").frame(bar()).show(ui, |ui| {
            let row = |ui: &mut Ui| {
                uses(ui, &document.value, (&club, &mut settings), (&mut handouts, &launch.folder))
            };
            let said = ui.add_enabled_ui(faults.is_empty(), |ui| ui.horizontal(row).inner).inner;
            document.notice = said.or(document.notice.take());
        });
        editor.forms(ui, &mut document.value, sheets);
    });
    fixed_bar(ui, Panel::bottom("verdict"), 76.0, |ui| {
        notice(ui, &document.notice);
        editor.verdict(ui, (&document.value, sheets), &faults);
    });
    fixed_bar(ui, Panel::left("tools"), 128.0, |ui| {
        editor.hand.choose_tool(ui, &document.value, Tool::VARIANTS)
    });
    let before = editor.hand.selected;
    editor.hand.work(ui, &mut document.value, sheets);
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
