//! The squad editor: the players, the line-up and its formation, the kit and the set pieces.

mod formation;
mod players;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, CentralPanel, Grid, Panel, Ui},
};
use strum::VariantArray;

use crate::{
    app::{
        document::{Command, Document},
        input::Action,
        settings::Settings,
        state::{AddScreen, KickOff, Launch, Navigate, Screen, entitle},
        widgets::{
            BAD, bar, button, capitalised, fixed_bar, heading, hint, notice, one_of, pick,
            pick_any, row, top_bar, whole_window,
        },
    },
    body::AgeGroup,
    files::{DataFolder, counted},
    pitch::Colour,
    scenario::{Format, Formations, formations, squad::Squad},
};

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
enum Tab {
    #[default]
    Players,
    #[strum(to_string = "Line-up")]
    LineUp,
    #[strum(to_string = "Kit and set pieces")]
    Kit,
}

#[derive(Resource)]
struct SquadEditor {
    tab: Tab,
    players: players::PlayerList,
    board: formation::FormationBoard,
    /// Those that every team has.
    shared: Formations,
}

impl FromWorld for SquadEditor {
    fn from_world(world: &mut World) -> Self {
        // A fault in the user's own file is told when a match is loaded.
        let shared = formations(&world.resource::<Launch>().folder)
            .or_else(|_| formations(&DataFolder::shipped()));
        Self {
            tab: default(),
            players: default(),
            board: default(),
            shared: shared.unwrap_or_default(),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.scoped::<Document<Squad>>(Screen::Squad)
        .built::<SquadEditor>(Screen::Squad)
        .draws(Screen::Squad, (take_dropped_file, show, set_title));
}

fn take_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut document: ResMut<Document<Squad>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            document.obey(&Command::Import(path_buf.clone()));
        }
    }
}

fn kit_and_set_pieces(ui: &mut Ui, squad: &mut Squad) {
    heading(ui, "Kit");
    let kit = &mut squad.kit;
    Grid::new("kit").show(ui, |ui| {
        for (name, cloth) in [
            ("Shirts", &mut kit.shirt),
            ("Shorts", &mut kit.shorts),
            ("Socks", &mut kit.socks),
            ("Keeper", &mut kit.keeper),
        ] {
            let mut channels = [cloth.0, cloth.1, cloth.2];
            if row(ui, name, |ui| ui.color_edit_button_srgb(&mut channels)).changed() {
                *cloth = Colour(channels[0], channels[1], channels[2]);
            }
        }
    });
    heading(ui, "Set pieces");
    squad.routines.retain(|it| {
        !ui.horizontal(|ui| (ui.label(&it.name), ui.button("Remove").clicked()).1).inner
    });
    hint(
        ui,
        "Draw a corner, a free kick, a throw-in or a goal kick as a drill, and press Use in matches there. With none of its own, the team plays the standard ones.",
    );
}

/// The saved squad becomes home, in a match of its formation's format that is watched.
fn book(
    squad: &Squad,
    stem: String,
    shared: &Formations,
    settings: &mut Settings,
    launch: &mut Launch,
) -> Result<(), String> {
    let (booking, a_side) =
        (&mut settings.last_match, squad.formations(shared)[&squad.formation].a_side());
    let minutes = Format::of(a_side, &launch.folder).map_err(|error| error.to_string())?.minutes.0;
    (booking.teams[0], booking.a_side, booking.minutes) = (stem, None, minutes);
    booking.load(launch).map_err(|error| error.to_string())?;
    (launch.control, launch.seed) = (None, launch.seed.wrapping_add(1));
    Ok(())
}

fn show(
    (mut contexts, mut commands): (EguiContexts, Commands),
    (editor, mut document): (ResMut<SquadEditor>, ResMut<Document<Squad>>),
    (mut launch, mut settings): (ResMut<Launch>, ResMut<Settings>),
) -> Result {
    let (ctx, SquadEditor { tab, players, board, shared }) =
        (contexts.ctx_mut()?, editor.into_inner());
    let (ui, fault) = (&mut whole_window(ctx, "squad"), document.value.fault(shared));
    top_bar(ui, |ui| {
        let leaves = button(ui, "Back", Action::Leave);
        let done = document.bar(ui, 170.0);
        let has_turned = document.others(ui, Squad::blank);
        ui.separator();
        let plays = ui
            .add_enabled_ui(fault.is_none(), |ui| button(ui, "Watch it play", Action::PlayDrill))
            .inner;
        // Drills and matches read its file, so it is saved on the way to them.
        let has_work = !document.is_saved() && !document.value.members.is_empty();
        let is_refused = (leaves || plays)
            && has_work
            && !document.is_refused()
            && !document.obey(&Command::Save);
        if leaves || plays || has_turned || done.is_some() {
            let has_a_file = document.is_saved() && done != Some(Command::Delete);
            settings.squad = has_a_file
                .then(|| document.stored_as())
                .or(settings.squad.take().filter(|_| done != Some(Command::Delete)));
        }
        if let Some(name) =
            settings.squad.clone().filter(|_| leaves && fault.is_none() && document.is_saved())
        {
            let booking = &mut settings.last_match;
            booking.a_side.take_if(|_| booking.teams[0] != name);
            booking.teams[0] = name;
        }
        if leaves && !is_refused {
            document.end_edit();
            commands.back();
        } else if plays && document.is_saved() {
            let stem = document.stored_as();
            let booked = book(&document.value, stem, shared, &mut settings, &mut launch);
            document.notice = booked.map(|()| commands.open(KickOff::Plain)).err().map(Err);
        }
    });
    Panel::top("tabs").frame(bar()).show(ui, |ui| {
        ui.horizontal(|ui| {
            one_of(ui, tab);
            ui.separator();
            let squad = &mut document.value;
            let ages = [None].into_iter().chain(AgeGroup::all().map(Some));
            pick(ui, &mut squad.age, ages, |it| {
                it.map_or("Age group".to_owned(), |it| capitalised(&it.to_string()))
            });
            pick_any(ui, &mut squad.sex, "Male or female");
            if ui.button("From a spreadsheet…").clicked() {
                document.ask_what_to_import();
            }
        })
    });
    fixed_bar(ui, Panel::bottom("state"), 48.0, |ui| {
        fault.iter().for_each(|(_, cause)| {
            _ = ui.colored_label(BAD, format!("It cannot play yet: {cause}."))
        });
        notice(ui, &document.notice);
    });
    let squad = &mut document.value;
    match tab {
        Tab::Players => players.show(ui, squad),
        Tab::LineUp => board.show(ui, squad, shared, &launch),
        Tab::Kit => {
            let scroll = egui::ScrollArea::vertical().auto_shrink(false);
            CentralPanel::default()
                .frame(bar())
                .show(ui, |ui| scroll.show(ui, |ui| kit_and_set_pieces(ui, squad)));
        }
    }
    document.settle(ctx);
    Ok(())
}

fn set_title(document: Res<Document<Squad>>, mut window: Single<&mut Window>) {
    let (squad, saved) = (&document.value, if document.is_saved() { "saved" } else { "not saved" });
    entitle(
        &mut window,
        [
            squad.name.clone(),
            counted(squad.members.len(), "player"),
            squad.formation.clone(),
            saved.to_owned(),
        ],
    );
}
