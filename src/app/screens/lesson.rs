//! The lesson editor: its incidents on the left, one of them in the middle, and the whole on the right.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, CentralPanel, Panel, Ui},
};

use crate::{
    app::{
        current_lesson::CurrentLesson,
        document::{Command, Document},
        handouts::Handouts,
        input::Action,
        playback::{Disclosure, Room, Task},
        state::{AddScreen, Launch, Navigate, Screen, TestReferee, entitle},
        widgets::{
            bar, bullets, button,
            file_choice::{FileChoice, Wanted},
            fixed_bar, heading, hint, notes, notice, problem, rearrange, ruling, title, top_bar,
            whole_window,
        },
    },
    files::counted,
    pitch::Tick,
    platform::background::Job,
    record::Recording,
    refereeing::{
        ClipMaker, Kind, Ruling, TestPlan,
        incident::Staging,
        lesson::{Clip, Item, LONGEST_NAME, LONGEST_NOTES, Lesson},
    },
};

/// What the simulation's referee gives, and what he weighs.
type Opinion = Result<(Ruling, Vec<String>), String>;

#[derive(Resource, Default)]
struct LessonEditor {
    /// A place among the incidents.
    chosen: usize,
    /// With the clip that it is of.
    opinion: Option<(Clip, Opinion)>,
    set: Job<Result<Vec<Item>, String>>,
    sets_made: u64,
    dialog: FileChoice,
}

fn opinion_of(item: &Item) -> Opinion {
    let excerpt = item.excerpt()?;
    excerpt.ruling().and_then(|it| Ok((it, excerpt.considerations()?))).map_err(|it| it.to_string())
}

impl LessonEditor {
    fn list(&mut self, ui: &mut Ui, items: &mut Vec<Item>) {
        heading(ui, &counted(items.len(), "incident"));
        for (place, item) in items.iter().enumerate() {
            let entry = egui::Button::selectable(
                place == self.chosen,
                format!("{}  {}", place + 1, item.title),
            );
            let entry = entry.right_text("").truncate();
            ui.add_sized([ui.available_width(), 22.0], entry)
                .clicked()
                .then(|| self.chosen = place);
        }
        rearrange(ui, items, &mut self.chosen);
    }

    fn additions(&mut self, ui: &mut Ui, commands: &mut Commands, launch: &Launch) {
        heading(ui, "Add an incident");
        if button(ui, "Stage one", Action::StageIncident) {
            commands.open(Document::latest(None, Staging::blank(), &launch.folder));
        }
        if button(ui, "From a match…", None) {
            self.dialog.ask(Wanted::One, "A recording (.tlr)", Some(&launch.out));
        }
        hint(ui, "Find the incident in the replay room, and press Add to lesson there.");
        let kinds = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let kinds = Kind::EXAMINED.iter().filter(|&&it| it != Kind::Angle);
            kinds.filter(|it| ui.button(it.title()).clicked()).last().copied()
        };
        let label =
            if self.set.is_busy() { "Making them…" } else { "A set that differs in one thing" };
        let asked = ui
            .add_enabled_ui(!self.set.is_busy(), |ui| ui.menu_button(label, kinds).inner.flatten());
        if let Some(kind) = asked.inner {
            self.sets_made += 1;
            let seed = TestPlan::fresh().seed << 16 | self.sets_made;
            self.set = Job::start(move || {
                Item::set_of(kind, seed, &ClipMaker::open().map_err(|it| it.to_string())?)
            });
        }
    }

    /// Returns whether its angles are asked for.
    fn incident(&mut self, ui: &mut Ui, item: &mut Item) -> bool {
        heading(ui, "Title");
        ui.add(
            egui::TextEdit::singleline(&mut item.title)
                .char_limit(LONGEST_NAME)
                .desired_width(f32::INFINITY),
        );
        heading(ui, "Your ruling");
        ruling::edit(ui, &mut item.ruling);
        heading(ui, "Notes");
        notes(ui, &mut item.notes, 4, LONGEST_NOTES);
        hint(
            ui,
            "The title, ruling, notes and drawings are hidden until you reveal them, and are left out of an exam.",
        );
        ui.add_space(6.0);
        let is_asked = button(ui, "Watch it, and set its angles and drawings", Action::NextAngle);
        hint(ui, format!("It is shown from {}.", counted(item.angles().len(), "angle")));
        self.opinion.take_if(|it| it.0 != item.clip);
        match &self.opinion.get_or_insert_with(|| (item.clip.clone(), opinion_of(item))).1 {
            Ok((ruling, considerations)) => {
                heading(
                    ui,
                    &format!("The simulation's referee: {}", ruling.to_string().to_lowercase()),
                );
                bullets(ui, considerations);
            }
            Err(cause) => problem(ui, Some(&format!("It cannot be played: {cause}."))),
        }
        is_asked
    }

    /// The room for a recording that has just been picked.
    fn picked(&mut self, ctx: &egui::Context) -> Option<Result<Room, String>> {
        let path = self.dialog.answer(ctx)?.1.pop()?;
        Some(
            Recording::open(&path)
                .and_then(|it| Room::new(it, Tick(0)))
                .map_err(|it| it.to_string()),
        )
    }
}

fn hand_out(ui: &mut Ui, lesson: &mut Lesson, handouts: &mut Handouts, commands: &mut Commands) {
    heading(ui, "For the class to read first");
    notes(ui, &mut lesson.notes, 3, LONGEST_NOTES);
    heading(ui, "For trainees at home");
    ui.add_enabled_ui(!lesson.items.is_empty(), |ui| {
        button(ui, "Make a pack", Action::MakePack).then(|| handouts.pack(lesson, false));
        hint(ui, "A folder with one page and its clips. Each answer is followed by yours.");
        button(ui, "Make an exam", None).then(|| handouts.pack(lesson, true));
        hint(ui, "The same, with no answers in it.");
    });
    button(ui, "Mark their answers", Action::SavedResults)
        .then(|| commands.open(TestReferee::Results));
}

pub(super) fn plugin(app: &mut App) {
    app.built::<LessonEditor>(Screen::Lesson).draws(Screen::Lesson, (show, set_title));
}

fn show(
    (mut contexts, mut commands, mut handouts): (EguiContexts, Commands, ResMut<Handouts>),
    (mut editor, mut current, launch): (ResMut<LessonEditor>, CurrentLesson, Res<Launch>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let added = editor.set.take().map(|items| items.and_then(|items| current.add(items)));
    let (ui, document) = (&mut whole_window(ctx, "lesson"), current.document());
    document.notice = added.or(document.notice.take());
    let (mut room, mut has_a_new_file) = (editor.picked(ctx), false);
    top_bar(ui, |ui| {
        if button(ui, "Back", Action::Leave) {
            document.leave(true);
            commands.back();
        }
        let is_saved = matches!(document.bar(ui, 240.0), Some(Command::Save | Command::Rename));
        has_a_new_file = document.others(ui, Lesson::blank) || is_saved;
        ui.separator();
        if button(ui, "Present", Action::Present) {
            let task = Task::Present { item: 0, angle: 0 };
            room = Some(Room::of_lesson(&document.value, task, Disclosure::Hidden));
        }
    });
    fixed_bar(ui, Panel::bottom("state"), 32.0, |ui| notice(ui, &document.notice));
    let lesson = &mut document.value;
    editor.chosen = editor.chosen.min(lesson.items.len().saturating_sub(1));
    fixed_bar(ui, Panel::left("incidents"), 270.0, |ui| editor.list(ui, &mut lesson.items));
    fixed_bar(ui, Panel::right("whole"), 240.0, |ui| {
        editor.additions(ui, &mut commands, &launch);
        hand_out(ui, lesson, &mut handouts, &mut commands);
    });
    let middle = |ui: &mut Ui| {
        let Some(item) = lesson.items.get_mut(editor.chosen) else {
            title(ui, "This lesson has no incident yet");
            ui.label("Add one on the right, or choose a finished lesson under Open.");
            return;
        };
        if editor.incident(ui, item) {
            room = Some(Room::of_lesson(lesson, Task::Prepare(editor.chosen), Disclosure::Whole));
        }
    };
    CentralPanel::default()
        .frame(bar())
        .show(ui, |ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, middle));
    if let Some(Err(cause)) = room.map(|room| room.map(|it| commands.open(it))) {
        document.notice = Some(Err(cause));
    }
    document.settle(ctx);
    if has_a_new_file {
        current.settings.lesson = document.is_saved().then(|| document.stored_as());
    }
    Ok(())
}

fn set_title(mut current: CurrentLesson, mut window: Single<&mut Window>) {
    let document = current.document();
    let (lesson, saved) =
        (&document.value, if document.is_saved() { "saved" } else { "not saved" });
    entitle(
        &mut window,
        [lesson.name.clone(), counted(lesson.items.len(), "incident"), saved.to_owned()],
    );
}
