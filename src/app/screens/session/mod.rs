//! The session editor: the timetable on the left, one block in the middle, and the squad on the right.

mod block;

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, CentralPanel, Panel, TextEdit, Ui},
};

use crate::{
    app::{
        club::Club,
        document::{Command, Document},
        handouts::Handouts,
        input::Action,
        settings::Settings,
        state::{AddScreen, Launch, Navigate, Purpose, Screen, entitle},
        widgets::{
            BAD, bar, button, capitalised, fixed_bar, heading, hint, notice, problem, rearrange,
            top_bar, whole_window,
        },
    },
    coaching::{
        Plan, Session,
        groups::{KitList, groups},
        session::{Block, MOST_BLOCKS},
    },
    files::{DataFolder, counted},
    scenario::{drill::Drill, squad::Member},
};

#[derive(Resource, Default)]
struct SessionEditor {
    /// A place among the blocks.
    chosen: usize,
    /// The data folder's drills, by the names of their files.
    library: BTreeMap<String, Drill>,
    /// The faults of the session as it last was.
    checked: Option<(Session, Vec<(String, String)>)>,
    /// The first of two who are to change places.
    picked: Option<u8>,
}

impl SessionEditor {
    fn drill<'a>(&'a self, session: &'a Session, block: &Block) -> Option<&'a Drill> {
        let name = block.drill.as_ref()?;
        session.drills.get(name).or(self.library.get(name))
    }

    fn faults(&mut self, session: &Session, data: &DataFolder) -> Vec<(String, String)> {
        self.checked.take_if(|it| it.0 != *session);
        self.checked.get_or_insert_with(|| (session.clone(), session.faults(data))).1.clone()
    }

    fn timetable(&mut self, ui: &mut Ui, session: &mut Session) {
        heading(ui, &format!("{} minutes", session.minutes()));
        let mut start = 0;
        for (place, block) in session.blocks.iter().enumerate() {
            let title = block.title_with(self.drill(session, block));
            let entry =
                egui::Button::selectable(place == self.chosen, format!("{start:>2}′  {title}"));
            let entry = entry.right_text(format!("{} min", block.minutes)).truncate();
            ui.add_sized([ui.available_width(), 24.0], entry)
                .clicked()
                .then(|| self.chosen = place);
            start += u32::from(block.minutes);
        }
        let blocks = &mut session.blocks;
        rearrange(ui, blocks, &mut self.chosen);
        heading(ui, "Add a block");
        let drills = self.library.iter().map(|(name, drill)| (Some(name), &*drill.name));
        let offers = drills.chain([(None, "A talk or a break")]);
        let added = offers
            .filter(|(_, title)| ui.add(egui::Button::new(*title).truncate()).clicked())
            .last();
        hint(ui, "Only drills that are saved and can be played are listed.");
        if let Some((drill, _)) = added.filter(|_| blocks.len() < MOST_BLOCKS) {
            blocks.push(Block {
                minutes: if drill.is_some() { 15 } else { 5 },
                drill: drill.cloned(),
                ..default()
            });
            self.chosen = blocks.len() - 1;
        }
    }

    fn evening(&self, ui: &mut Ui, session: &mut Session, club: &Club) {
        heading(ui, "What it is for");
        ui.add(
            TextEdit::multiline(&mut session.notes).desired_width(f32::INFINITY).desired_rows(3),
        );
        heading(ui, "Kit");
        let (mut kit, present) = (KitList::default(), present(session, club));
        for (block, drill) in
            session.blocks.iter().filter_map(|it| Some((it, self.drill(session, it)?)))
        {
            kit.add(drill, groups(block, drill, &present).len());
        }
        ui.label(kit.in_words());
        heading(ui, "Who is here");
        problem(ui, club.problem.as_deref());
        club.squad.is_none().then(|| hint(ui, "Enter your squad, under Squad, to get groups."));
        for member in club.squad.iter().flat_map(|squad| &squad.members) {
            let mut is_here = !session.absent.contains(&member.number);
            if ui.checkbox(&mut is_here, member.called()).changed() {
                session.absent.retain(|&number| number != member.number);
                session.absent.extend((!is_here).then_some(member.number));
            }
        }
    }
}

fn present<'a>(session: &Session, club: &'a Club) -> Vec<&'a Member> {
    club.squad.as_ref().map(|squad| session.present(squad)).unwrap_or_default()
}

pub(super) fn plugin(app: &mut App) {
    // Afresh each time, since the drill editor may have changed the files.
    let list = |mut editor: ResMut<SessionEditor>, launch: Res<Launch>| {
        let read = |name: String| {
            Some((name.clone(), Session::blank().drill(&name, &launch.folder).ok()?))
        };
        (editor.library, editor.checked) =
            (launch.folder.names_in("drills").into_iter().filter_map(read).collect(), None);
    };
    app.scoped::<Document<Session>>(Screen::Session)
        .built::<SessionEditor>(Screen::Session)
        .add_systems(OnEnter(Screen::Session), list)
        .draws(Screen::Session, (show, set_title));
}

fn show(
    (mut contexts, mut commands, mut handouts): (EguiContexts, Commands, ResMut<Handouts>),
    (mut editor, mut document): (ResMut<SessionEditor>, ResMut<Document<Session>>),
    (launch, club, mut settings): (Res<Launch>, Res<Club>, ResMut<Settings>),
) -> Result {
    let (ctx, data) = (contexts.ctx_mut()?, &launch.folder);
    let (ui, faults) = (&mut whole_window(ctx, "session"), editor.faults(&document.value, data));
    top_bar(ui, |ui| {
        if button(ui, "Back", Action::Leave) {
            document.leave(faults.is_empty());
            commands.back();
        }
        let is_saved = matches!(document.bar(ui, 220.0), Some(Command::Save | Command::Rename));
        if document.others(ui, Session::blank) || is_saved {
            settings.session = document.is_saved().then(|| document.stored_as());
        }
        ui.separator();
        if ui.add_enabled_ui(faults.is_empty(), |ui| button(ui, "Print a PDF", Action::Print)).inner
        {
            handouts.print(
                &document.value.name,
                Plan::of_session(&document.value, club.squad.as_ref(), data),
            );
        }
    });
    fixed_bar(ui, Panel::bottom("state"), 32.0, |ui| {
        faults.iter().for_each(|(_, cause)| _ = ui.colored_label(BAD, capitalised(cause)));
        notice(ui, &document.notice);
    });
    let session = &mut document.value;
    editor.chosen = editor.chosen.min(session.blocks.len().saturating_sub(1));
    fixed_bar(ui, Panel::left("timetable"), 260.0, |ui| editor.timetable(ui, session));
    fixed_bar(ui, Panel::right("evening"), 220.0, |ui| editor.evening(ui, session, &club));
    let scroll = egui::ScrollArea::vertical().auto_shrink(false);
    let asked = CentralPanel::default()
        .frame(bar())
        .show(ui, |ui| scroll.show(ui, |ui| editor.block(ui, session, &club)).inner);
    match asked.inner {
        Some((block::Ask::Play, drill)) => {
            let training = club.train_typed(&drill, &settings.trainee, Purpose::Play);
            document.notice = training.map(|it| commands.open(it)).err().map(Err);
        }
        Some((block::Ask::Edit(name), drill)) => commands.open(match name {
            Some(name) => Document::stored(drill, &name, data),
            None => Document::new(drill, data),
        }),
        None => {}
    }
    document.settle(ctx);
    Ok(())
}

fn set_title(document: Res<Document<Session>>, mut window: Single<&mut Window>) {
    let (session, saved) =
        (&document.value, if document.is_saved() { "saved" } else { "not saved" });
    entitle(
        &mut window,
        [session.name.clone(), counted(session.blocks.len(), "block"), saved.to_owned()],
    );
}
