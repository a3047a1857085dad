//! The drill editor: tools on the left, the pitch in the middle, and forms on the right.

mod conditions;
mod draft;
mod forms;
mod player;
mod things;
mod tools;

use std::sync::Arc;

use bevy_egui::egui::{self, Key, Panel, Ui};
use strum::VariantArray;

pub(super) use draft::Draft;

use self::{draft::Unsaved, things::Thing, tools::Hand};
use super::Wish;
use crate::{
    app::ui::{
        capitalised,
        widgets::{
            BAD, GOOD, Notice, bar, button, field, hint, is_commanded, notice, one_of, problem,
            whole_window,
        },
    },
    coaching::{Preview, USUAL_REPETITIONS, write_plan},
    files::{DataFolder, unused_path},
    platform::background::Job,
    scenario::{Setup, drill::Drill},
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

pub(super) struct Editor {
    draft: Draft,
    hand: Hand,
    tab: Tab,
    /// A preview with the drill that it is of, and word of a plan that was printed with it.
    job: Job<(Drill, Preview, Notice)>,
    preview: Option<(Drill, Preview)>,
    /// The name of another drill, which the coach has been asked whether to replace.
    replaces: Option<String>,
    notice: Notice,
}

impl Editor {
    pub(super) fn new(draft: Draft) -> Self {
        let (hand, tab, job, preview, replaces, notice) = Default::default();
        Self { draft, hand, tab, job, preview, replaces, notice }
    }

    fn fresh_preview(&self) -> Option<&Preview> {
        self.preview.as_ref().filter(|(of, _)| *of == self.draft.drill).map(|(_, preview)| preview)
    }

    /// For the window's title.
    pub(super) fn state(&self) -> Vec<String> {
        let (drill, saved) =
            (&self.draft.drill, if self.draft.is_saved() { "saved" } else { "not saved" });
        let preview = self.fresh_preview().map(|it| format!("{}% succeed", it.percent()));
        [format!("Editing {}", drill.name), drill.numbers(), saved.to_owned()]
            .into_iter()
            .chain(preview)
            .collect()
    }

    fn save(&mut self) {
        let name = self.draft.drill.name.clone();
        self.notice = Some(match self.draft.save(self.replaces.take().as_ref() == Some(&name)) {
            Ok(path) => Ok(format!("Saved as {}", path.display())),
            Err(Unsaved::Failed(error)) => Err(error.to_string()),
            Err(Unsaved::Taken) => {
                self.replaces = Some(name);
                Err("Another drill has this name. Change the name, or save again to replace that one.".to_owned())
            }
        });
    }

    fn try_out(&mut self, data: &DataFolder, prints: bool) {
        let drill = self.draft.drill.clone();
        let setup = match Setup::of_drill(data, &drill) {
            Ok(setup) => Arc::new(setup),
            Err(error) => return self.notice = Some(Err(error.to_string())),
        };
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
    }

    fn heading(&mut self, ui: &mut Ui, data: &DataFolder, is_sound: bool) -> Option<Wish> {
        let back = button(ui, "Back", &[Key::Escape]).then_some(Wish::Back);
        field(ui, &mut self.draft.drill.name, 190.0, "The drill's name");
        let keys = !ui.ctx().text_edit_focused();
        let shifted = ui.input(|input| input.modifiers.shift);
        let undoes = keys && is_commanded(ui.ctx(), Key::Z);
        let asked =
            [undoes && !shifted, (undoes && shifted) || (keys && is_commanded(ui.ctx(), Key::Y))];
        for (place, label) in ["Undo", "Redo"].into_iter().enumerate() {
            if ui.add_enabled_ui(self.draft.can_go()[place], |ui| button(ui, label, &[])).inner
                || asked[place]
            {
                self.draft.go(place == 0);
                self.hand.selected = None;
            }
        }
        if button(ui, if self.draft.is_saved() { "Saved" } else { "Save" }, &[])
            || is_commanded(ui.ctx(), Key::S)
        {
            self.save();
        }
        let play = ui.add_enabled_ui(is_sound, |ui| {
            let (previews, prints) =
                (button(ui, "Preview 50", &[Key::F6]), button(ui, "Print a plan", &[]));
            if previews || prints {
                self.try_out(data, prints);
            }
            button(ui, "Play", &[Key::F5])
        });
        back.or(play.inner.then(|| Wish::Play(self.draft.drill.clone().into())))
    }

    /// Why it cannot be played, or else how it plays.
    fn verdict(&mut self, ui: &mut Ui, faults: &[crate::scenario::drill::Fault]) {
        for fault in faults {
            let line = egui::Label::new(egui::RichText::new(capitalised(&fault.cause)).color(BAD));
            if ui.add(line.sense(egui::Sense::CLICK)).clicked() {
                let named =
                    self.draft.drill.players.iter().position(|it| Some(it.who) == fault.who);
                (self.hand.selected, self.tab) =
                    named.map_or((None, Tab::Rules), |it| (Some(Thing::Player(it)), Tab::Selected));
            }
        }
        if self.job.is_busy() {
            ui.label("Playing fifty repetitions…");
        } else if let Some(preview) = self.fresh_preview() {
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
        notice(ui, &self.notice);
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        data: &DataFolder,
        trouble: Option<&str>,
    ) -> Option<Wish> {
        if let Some((drill, preview, printed)) = self.job.take() {
            (self.preview, self.notice) = (Some((drill, preview)), printed);
        }
        let (ui, faults) = (&mut whole_window(ctx, "editor"), self.draft.drill.faults());
        let heading =
            |ui: &mut Ui| ui.horizontal(|ui| self.heading(ui, data, faults.is_empty())).inner;
        let wish = Panel::top("heading").frame(bar()).show(ui, heading).inner;
        Panel::right("forms").frame(bar()).resizable(false).exact_size(FORM_WIDTH).show(ui, |ui| {
            ui.horizontal(|ui| one_of(ui, &mut self.tab));
            ui.separator();
            let drill = &mut self.draft.drill;
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.tab {
                Tab::Selected => forms::selected(ui, drill, &mut self.hand),
                Tab::Rules => forms::rules(ui, drill),
                Tab::Pitch => forms::pitch(ui, drill),
                Tab::Notes => forms::notes(ui, drill),
            });
        });
        // Of one height, so that the pitch does not move under the pointer.
        Panel::bottom("verdict").frame(bar()).resizable(false).exact_size(76.0).show(ui, |ui| {
            egui::ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(
                ui,
                |ui| {
                    problem(ui, trouble);
                    self.verdict(ui, &faults);
                },
            );
        });
        Panel::left("tools")
            .frame(bar())
            .resizable(false)
            .exact_size(128.0)
            .show(ui, |ui| self.hand.choose_tool(ui));
        let before = self.hand.selected;
        self.hand.work(ui, &mut self.draft.drill);
        if self.hand.selected.is_some() && self.hand.selected != before {
            self.tab = Tab::Selected;
        }
        if !ctx.input(|input| input.pointer.any_down()) || wish.is_some() {
            if let Err(error) = self.draft.keep() {
                self.notice = Some(Err(format!("Your work would not survive a crash: {error}")));
            }
            if !ctx.text_edit_focused() {
                self.draft.settle();
            }
        }
        wish
    }
}
