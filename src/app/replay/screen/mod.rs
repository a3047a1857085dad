//! The room's screen: the pictures, with the call and the lists beside them and time below.

mod bookmarks;
mod call;
mod controls;
mod keys;
mod lists;
mod pictures;
mod timeline;
mod whatif;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Color32, Layout, Panel, Ui},
};
use strum::VariantArray;

use super::{Moment, Room, panes::Panes};
use crate::{
    app::{
        Launch,
        camera::monitors::Monitors,
        coach::Coach,
        live::Live,
        minds::Board,
        shown::{Fixture, Inspected, Shown},
        ui::{
            self, scoreline,
            widgets::{FAINT, bar, is_typing, whole_window},
        },
    },
    files::DataFolder,
    pitch::{Snapshot, TeamSheets, Tick},
};

const SIDE_WIDTH: f32 = 316.0;
const WARNING: Color32 = Color32::from_rgb(255, 190, 80);
const BOOKMARK: Color32 = Color32::from_rgb(200, 150, 255);

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::VariantArray)]
enum Tab {
    #[default]
    Incidents,
    Phase,
    Player,
    Mood,
    Bookmarks,
    Keys,
}

/// What the screen remembers between frames.
#[derive(Resource, Default)]
pub(super) struct Desk {
    tab: Tab,
    notebook: bookmarks::Notebook,
    lists: lists::Memory,
    feelings: Board,
    /// The moment by which the close strip is being dragged.
    grip: Moment,
    whatif: Option<whatif::Sheet>,
}

impl Desk {
    /// Whether a what-if's sheet is in place of the pictures.
    pub(super) fn is_covered(&self, room: &Room) -> bool {
        self.whatif.is_some() && room.parent.is_none()
    }
}

/// Everything that a part of the screen reads or changes.
struct Screen<'a> {
    room: &'a mut Room,
    panes: &'a mut Panes,
    desk: &'a mut Desk,
    inspected: &'a mut Inspected,
    snapshot: &'a Snapshot,
    sheets: &'a TeamSheets,
    monitors: &'a mut Monitors,
    data: &'a DataFolder,
    is_closing: bool,
    wants_a_drill: bool,
}

impl Screen<'_> {
    /// The scoreboard's time, to this many decimals.
    fn time(&self, tick: Tick, decimals: usize) -> String {
        format!("{:.decimals$}", self.room.footage.reel.recording.time_at(tick))
    }

    /// Opens the what-if sheet at this moment, or at a pass just beside it.
    fn ask_what_if(&mut self) {
        if self.room.parent.is_none() {
            self.room.pause_at(self.room.now());
            let sheet = whatif::Sheet::open(self.room, self.data);
            self.room.warning = sheet.as_ref().err().map(ToString::to_string);
            self.desk.whatif = sheet.ok();
        }
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    (mut room, mut panes, mut desk): (ResMut<Room>, ResMut<Panes>, ResMut<Desk>),
    (shown, fixture, live): (Res<Shown>, Res<Fixture>, Option<Res<Live>>),
    (mut inspected, mut monitors, launch): (ResMut<Inspected>, ResMut<Monitors>, Res<Launch>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if desk.is_covered(&room) {
        desk.whatif.take_if(|sheet| !sheet.show(ctx, &mut room, &launch, &mut commands));
        return Ok(());
    }
    let screen = &mut Screen {
        room: &mut room,
        panes: &mut panes,
        desk: &mut desk,
        inspected: &mut inspected,
        snapshot: &shown.snapshot,
        sheets: &fixture.sheets,
        monitors: &mut monitors,
        data: &launch.folder,
        is_closing: false,
        wants_a_drill: false,
    };
    let (ui, frame) = (&mut whole_window(ctx, "room"), bar());
    Panel::top("heading").frame(frame).show(ui, |ui| heading(ui, screen, &fixture, live.is_some()));
    Panel::bottom("time").frame(frame).show(ui, |ui| {
        timeline::whole_match(ui, screen);
        timeline::these_seconds(ui, screen);
        ui.horizontal(|ui| controls::show(ui, screen));
    });
    let side = Panel::right("side").frame(frame).resizable(false).exact_size(SIDE_WIDTH);
    side.show(ui, |ui| beside(ui, screen));
    pictures::show(ui, screen);
    if !is_typing(ctx) {
        keys::read(ctx, screen);
    }
    if screen.wants_a_drill {
        screen.room.pause_at(screen.room.now());
        let (recording, moment) = (&screen.room.footage.reel.recording, screen.snapshot);
        commands.insert_resource(Coach::of_moment(
            screen.data,
            (moment, recording.time_at(moment.tick)),
            recording.layout(),
        ));
    }
    if screen.is_closing {
        match room.parent.take() {
            Some(parent) => *room = *parent,
            None => commands.remove_resource::<Room>(),
        }
    }
    Ok(())
}

fn heading(ui: &mut Ui, screen: &mut Screen, fixture: &Fixture, is_in_a_match: bool) {
    ui.horizontal(|ui| {
        scoreline::show(ui, screen.snapshot, fixture, &screen.room.footage.events, 2);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_a_branch = screen.room.parent.is_some();
            let way_out = if is_a_branch {
                "Back to the what-if"
            } else if is_in_a_match {
                "Back to the match"
            } else {
                "Close"
            };
            screen.is_closing |= ui.button(way_out).on_hover_text("Esc").clicked();
            screen.wants_a_drill |= ui.button("Make a drill").on_hover_text("D").clicked();
            if !is_a_branch && ui.button("What if?").on_hover_text("W").clicked() {
                screen.ask_what_if();
            }
            ui.add(
                egui::Label::new(egui::RichText::new(file_name(screen.room)).color(FAINT))
                    .truncate(),
            );
        });
    });
    let provenance = screen.room.footage.reel.recording.provenance();
    if let Some(caveat) = provenance.caveat() {
        let ghost = if provenance.imported().is_none() {
            ". The pale figures show what happened"
        } else {
            ""
        };
        let ball = if provenance.sees_ball(screen.snapshot.tick) {
            ""
        } else {
            ". The ball is not tracked here"
        };
        let said = ui.add(
            egui::Label::new(egui::RichText::new(caveat + ghost + ball).color(WARNING)).truncate(),
        );
        provenance.imported().map(|imported| said.on_hover_text(imported.notes.join("\n")));
    }
    let unsaved = screen
        .desk
        .notebook
        .unsaved
        .iter()
        .map(|error| format!("Your bookmarks are not saved: {error}"));
    for warning in screen.room.warning.iter().cloned().chain(unsaved) {
        ui.colored_label(WARNING, warning);
    }
}

fn beside(ui: &mut Ui, screen: &mut Screen) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    call::show(ui, screen);
    ui.separator();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &tab in Tab::VARIANTS {
            ui.selectable_value(&mut screen.desk.tab, tab, tab.to_string());
        }
    });
    let scroll = egui::ScrollArea::vertical().id_salt(screen.desk.tab as u8).auto_shrink(false);
    scroll.animated(false).show(ui, |ui| match screen.desk.tab {
        Tab::Incidents => lists::incidents(ui, screen),
        Tab::Phase => lists::phase(ui, screen),
        Tab::Player => lists::player(ui, screen),
        Tab::Mood => lists::feelings(ui, screen),
        Tab::Bookmarks => bookmarks::show(ui, screen),
        Tab::Keys => keys::list(ui),
    });
}

fn file_name(room: &Room) -> String {
    room.footage.reel.recording.path().file_name().unwrap_or_default().display().to_string()
}

/// The state of the review, for a task bar or a screen reader.
pub(super) fn set_title(
    room: Res<Room>,
    panes: Res<Panes>,
    (fixture, desk): (Res<Fixture>, Res<Desk>),
    mut window: Single<&mut Window>,
) {
    let time = room.footage.reel.recording.time_at(room.now().tick());
    let mut parts = vec![format!("Replay of {}", file_name(&room))];
    parts.push(if room.is_paused() { format!("{time:.2}") } else { time.to_string() });
    parts.push(room.deck.motion.to_string());
    let check = panes.check.filter(|_| room.planes && room.is_paused());
    parts
        .extend(check.map(|it| format!("{}: {}", fixture.sheets.shirt(it.attacker), it.verdict())));
    parts.extend(desk.whatif.as_ref().filter(|_| desk.is_covered(&room)).map(whatif::Sheet::state));
    ui::entitle(&mut window, parts);
}
