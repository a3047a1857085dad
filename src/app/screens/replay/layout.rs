//! The room's screen: the pictures, with the call and the lists beside them and time below.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Button, Color32, Layout, Panel, Ui},
};
use strum::VariantArray;

use super::{
    bookmarks, call, clip_panel, controls, keys, lists, moments, panes::Panes, pictures,
    time_strips, video_panel, whatif::WhatIf,
};
use crate::{
    app::{
        Launch,
        current_lesson::CurrentLesson,
        document::Document,
        handouts::Handouts,
        input::{Action, asked, is_pressed},
        minds::FeelingsBoard,
        playback::{Disclosure, Moment, Room, Task},
        state::{Navigate, entitle},
        viewer::{
            camera::monitors::Monitors,
            shown::{Fixture, Inspected, Shown},
        },
        widgets::{
            FAINT, Notice, bar, help, notice, picture::PenLines, release_focus, scoreline, tool,
            whole_window,
        },
    },
    files::DataFolder,
    pitch::{Angle, Snapshot, Stock, TeamSheets, Tick},
};

const SIDE_WIDTH: f32 = 316.0;
/// What an MP4 of a moment takes in, before it and after it.
const CLIP_S: [f32; 2] = [8.0, 4.0];
pub(super) const WARNING: Color32 = Color32::from_rgb(255, 190, 80);
pub(super) const BOOKMARK: Color32 = Color32::from_rgb(200, 150, 255);

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::VariantArray)]
pub(super) enum Tab {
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
pub(super) struct Sidebar {
    pub tab: Tab,
    pub notebook: bookmarks::Notebook,
    pub lists: lists::Memory,
    pub feelings: FeelingsBoard,
    /// The moment by which the close strip is being dragged.
    pub grip: Moment,
    whatif: Option<WhatIf>,
    /// What came of the last thing that was done for a lesson or an exercise.
    pub notice: Notice,
}

impl Sidebar {
    /// Whether a what-if's sheet is in place of the pictures.
    pub(super) fn is_covered(&self, room: &Room) -> bool {
        self.whatif.is_some() && room.parent.is_none()
    }
}

/// Everything that a part of the screen reads or changes.
pub(super) struct RoomView<'a> {
    pub room: &'a mut Room,
    pub panes: &'a mut Panes,
    pub sidebar: &'a mut Sidebar,
    pub inspected: &'a mut Inspected,
    pub snapshot: &'a Snapshot,
    pub sheets: &'a TeamSheets,
    pub monitors: &'a mut Monitors,
    pub data: &'a DataFolder,
    pub is_closing: bool,
    pub wants_a_drill: bool,
    wants_a_clip: bool,
    wants_it_in_the_lesson: bool,
}

impl RoomView<'_> {
    /// Whether a whole recording is open, and not a clip.
    pub(super) fn is_a_review(&self) -> bool {
        matches!(self.room.task, Task::Review)
    }

    /// The scoreboard's time, to this many decimals.
    pub(super) fn time(&self, tick: Tick, decimals: usize) -> String {
        format!("{:.decimals$}", self.room.footage.frames.recording.time_at(tick))
    }

    /// Opens the what-if sheet at this moment, or at a pass just beside it.
    pub(super) fn ask_what_if(&mut self) {
        if self.room.parent.is_none() {
            self.room.pause_at(self.room.now());
            let sheet = WhatIf::open(self.room, self.data);
            self.room.warning = sheet.as_ref().err().map(ToString::to_string);
            self.sidebar.whatif = sheet.ok();
        }
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    (mut room, mut panes, mut sidebar): (ResMut<Room>, ResMut<Panes>, ResMut<Sidebar>),
    (shown, fixture, mut handouts): (Res<Shown>, Res<Fixture>, ResMut<Handouts>),
    (mut inspected, mut monitors, launch): (ResMut<Inspected>, ResMut<Monitors>, Res<Launch>),
    (mut lesson, mut pen): (CurrentLesson, ResMut<PenLines>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if sidebar.is_covered(&room) {
        sidebar.whatif.take_if(|sheet| !sheet.show(ctx, &mut room, &launch, &mut commands));
        release_focus(ctx);
        return Ok(());
    }
    let view = &mut RoomView {
        room: &mut room,
        panes: &mut panes,
        sidebar: &mut sidebar,
        inspected: &mut inspected,
        snapshot: &shown.snapshot,
        sheets: &fixture.sheets,
        monitors: &mut monitors,
        data: &launch.folder,
        is_closing: false,
        wants_a_drill: false,
        wants_a_clip: false,
        wants_it_in_the_lesson: false,
    };
    let (ui, frame) = (&mut whole_window(ctx, "room"), bar());
    if let Task::Moments(_) = view.room.task {
        moments::show(ui, view).then(|| commands.back());
        return Ok(());
    }
    Panel::top("heading").frame(frame).show(ui, |ui| heading(ui, view, &fixture));
    Panel::bottom("time").frame(frame).show(ui, |ui| {
        time_strips::whole_match(ui, view);
        time_strips::these_seconds(ui, view);
        ui.horizontal(|ui| controls::show(ui, view));
    });
    let side = Panel::right("side").frame(frame).resizable(false).exact_size(SIDE_WIDTH);
    side.show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        match view.room.task {
            Task::Review => beside(ui, view),
            Task::Video(_) => video_panel::show(ui, view),
            _ => clip_panel::show(ui, view, lesson.document(), &mut pen),
        }
    });
    pictures::show(ui, view);
    while let Some((action, place)) = asked(ctx, &keys::KEYS) {
        keys::obey(action, place, view);
    }
    release_focus(ctx);
    if view.wants_it_in_the_lesson {
        let item = clip_panel::item_here(view, &pen).map_err(|it| it.to_string());
        view.sidebar.notice = Some(item.and_then(|item| lesson.add(vec![item])));
    }
    if view.wants_a_clip {
        let (recording, now) = (&view.room.footage.frames.recording, view.snapshot.tick);
        let [home, away] = &view.sheets.0;
        let title = format!("{} v {}, {}", home.name, away.name, recording.time_at(now));
        let camera = if let Some(Angle::Stock(stock)) = view.panes.all[0].chosen {
            stock
        } else {
            Stock::Broadcast
        };
        let ticks =
            Tick(now.0.saturating_sub(Tick::from_seconds(CLIP_S[0]).0))..now.after(CLIP_S[1]);
        handouts.film(recording.path().to_owned(), ticks, title, camera.to_string());
    }
    if view.wants_a_drill {
        view.room.pause_at(view.room.now());
        let (recording, moment) = (&view.room.footage.frames.recording, view.snapshot);
        commands.open(Document::of_moment(
            moment,
            recording.time_at(moment.tick),
            recording.layout(),
            view.data,
        ));
    }
    if view.is_closing {
        match room.parent.take() {
            Some(parent) => *room = *parent,
            None => commands.back(),
        }
    }
    Ok(())
}

fn heading(ui: &mut Ui, view: &mut RoomView, fixture: &Fixture) {
    ui.horizontal(|ui| {
        scoreline::show(ui, view.snapshot, fixture, &view.room.footage.events, 2);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_a_branch = view.room.parent.is_some();
            let way_out = if is_a_branch { "Back to the what-if" } else { "Back" };
            view.is_closing |= tool(ui, Button::new(way_out), Action::Leave);
            if !view.is_a_review() {
                return;
            }
            view.wants_it_in_the_lesson =
                tool(ui, Button::new("Add to lesson"), Action::AddToLesson)
                    || is_pressed(ui.ctx(), Action::AddToLesson);
            view.wants_a_drill |= tool(ui, Button::new("Make a drill"), Action::MakeDrill);
            view.wants_a_clip =
                tool(ui, Button::new("MP4"), Action::Film) || is_pressed(ui.ctx(), Action::Film);
            if !is_a_branch && tool(ui, Button::new("What if?"), Action::WhatIf) {
                view.ask_what_if();
            }
            ui.add(
                egui::Label::new(egui::RichText::new(file_name(view.room)).color(FAINT)).truncate(),
            );
        });
    });
    let provenance = view.room.footage.frames.recording.provenance();
    if let Some(caveat) = provenance.caveat() {
        let ghost = if provenance.imported().is_none() {
            ". The pale figures show what happened"
        } else {
            ""
        };
        let ball = if provenance.sees_ball(view.snapshot.tick) {
            ""
        } else {
            ". The ball is not tracked here"
        };
        let said = ui.add(
            egui::Label::new(egui::RichText::new(caveat + ghost + ball).color(WARNING)).truncate(),
        );
        provenance.imported().map(|imported| said.on_hover_text(imported.notes.join("\n")));
    }
    let unsaved = view
        .sidebar
        .notebook
        .unsaved
        .iter()
        .map(|error| format!("Your bookmarks are not saved: {error}"));
    for warning in view.room.warning.iter().cloned().chain(unsaved) {
        ui.colored_label(WARNING, warning);
    }
    notice(ui, &view.sidebar.notice);
}

fn beside(ui: &mut Ui, view: &mut RoomView) {
    call::show(ui, view);
    ui.separator();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &tab in Tab::VARIANTS {
            ui.selectable_value(&mut view.sidebar.tab, tab, tab.to_string());
        }
    });
    let scroll = egui::ScrollArea::vertical().id_salt(view.sidebar.tab as u8).auto_shrink(false);
    scroll.animated(false).show(ui, |ui| match view.sidebar.tab {
        Tab::Incidents => lists::incidents(ui, view),
        Tab::Phase => lists::phase(ui, view),
        Tab::Player => lists::player(ui, view),
        Tab::Mood => lists::feelings(ui, view),
        Tab::Bookmarks => bookmarks::show(ui, view),
        Tab::Keys => help::card(ui, &keys::KEYS),
    });
}

fn file_name(room: &Room) -> String {
    room.footage.frames.recording.path().file_name().unwrap_or_default().display().to_string()
}

/// The state of the review, for a task bar or a screen reader.
pub(super) fn set_title(
    room: Res<Room>,
    panes: Res<Panes>,
    (fixture, sidebar): (Res<Fixture>, Res<Sidebar>),
    mut window: Single<&mut Window>,
) {
    let time = room.footage.frames.recording.time_at(room.now().tick());
    let mut parts = vec![match &room.task {
        Task::Review | Task::Watch | Task::Moments(_) => format!("Replay of {}", file_name(&room)),
        Task::Prepare(item) => format!("Angles of incident {}", item + 1),
        Task::Present { item, .. } if room.disclosure == Disclosure::Hidden => {
            format!("Incident {}, hidden", item + 1)
        }
        Task::Present { item, .. } => format!("Incident {}, revealed", item + 1),
        Task::Video(it) => format!("Check {}, {} answered", it.place + 1, it.sitting.answers.len()),
    }];
    parts.push(if room.is_paused() { format!("{time:.2}") } else { time.to_string() });
    parts.push(room.transport.motion.to_string());
    let check = panes.check.filter(|_| room.planes && room.is_paused());
    parts
        .extend(check.map(|it| format!("{}: {}", fixture.sheets.shirt(it.attacker), it.verdict())));
    parts.extend(sidebar.whatif.as_ref().filter(|_| sidebar.is_covered(&room)).map(WhatIf::state));
    entitle(&mut window, parts);
}
