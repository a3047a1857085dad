//! The tabs that list incidents, the touches of a phase, a player's reasons, and feelings.

use bevy_egui::egui::{self, Color32, Response, RichText, Ui};

use super::{
    call,
    layout::{BOOKMARK, RoomView, Tab},
};
use crate::{
    app::{
        minds::decision,
        playback::{Command, Footage, OffsideCheck, phase::Step},
        widgets::{AVATAR, FAINT, badge},
    },
    pitch::{Angle, Person, Snapshot, kit::shirt_colour},
};

/// An attacker further onside than this is not worth a reviewer's look.
const CLOSE_M: f32 = 2.0;

/// What the lists keep between frames.
#[derive(Default)]
pub(super) struct Memory {
    /// The row that was last brought into view.
    followed: Option<(Tab, usize)>,
    /// A phase's number and the offside check at each of its touches.
    checks: Option<(usize, Vec<Option<OffsideCheck>>)>,
}

/// A row of the full width. The list scrolls to it when it becomes the current one.
fn row(
    ui: &mut Ui,
    view: &mut RoomView,
    current: Option<usize>,
    left: RichText,
    right: RichText,
) -> Response {
    let button = egui::Button::selectable(current.is_some(), left).right_text(right).truncate();
    let response = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
    let here = current.map(|index| (view.sidebar.tab, index));
    if here.is_some() && std::mem::replace(&mut view.sidebar.lists.followed, here) != here {
        response.scroll_to_me(None);
    }
    response
}

pub(super) fn incidents(ui: &mut Ui, view: &mut RoomView) {
    ui.checkbox(&mut view.room.every_ruling, "Also throw-ins, corners and the rest");
    ui.spacing_mut().item_spacing.y = 1.0;
    let listed: Vec<_> = view.room.listed().map(|(index, _)| index).collect();
    if listed.is_empty() {
        ui.colored_label(FAINT, "There was no goal, offside or foul.");
    }
    for index in listed {
        let incident = &view.room.footage.incidents[index];
        let (name, colour) = call::headline(incident);
        let left = RichText::new(format!("{}   {name}", view.time(incident.tick, 0))).color(colour);
        let bookmark = view.room.review.as_ref().ok().and_then(|it| it.at(incident.key_tick));
        let right = match (bookmark.and_then(|mark| mark.ruling), incident.people.first()) {
            (Some(ruling), _) => RichText::new(ruling.to_string()).color(BOOKMARK),
            (None, first) => {
                first.map(|(_, shirt)| view.sheets.name_of(*shirt)).unwrap_or_default().into()
            }
        };
        let current = view.room.in_hand.filter(|&in_hand| in_hand == index);
        if row(ui, view, current, left, right).clicked() {
            view.room.obey(Command::Review(index));
        }
    }
}

/// Each pass's receiver against the line. A block that cannot be read is reported when it is shown.
fn checks(footage: &Footage, steps: &[Step]) -> Vec<Option<OffsideCheck>> {
    let mut frames = Vec::<Snapshot>::new();
    let check = |step: &Step| {
        let receiver = step.receiver?;
        if frames.last().is_none_or(|last| last.tick < step.tick) {
            frames = footage.frames.recording.frames_between(step.tick, step.tick).ok()?;
        }
        footage.check(frames.iter().find(|frame| frame.tick == step.tick)?, Some(receiver))
    };
    steps.iter().map(check).collect()
}

pub(super) fn phase(ui: &mut Ui, view: &mut RoomView) {
    let (footage, now) = (&view.room.footage, view.snapshot.tick);
    let number = footage.phase_at(now);
    let Some(phase) = footage.phases.get(number).cloned() else {
        ui.colored_label(FAINT, "Nobody touches the ball in this recording.");
        return;
    };
    let known = &mut view.sidebar.lists.checks;
    known.take_if(|(known, _)| *known != number);
    let checks = known.get_or_insert_with(|| (number, checks(footage, &phase.steps))).1.clone();
    let team = &view.sheets[phase.side];
    ui.horizontal(|ui| {
        badge(ui, &team.name, team.kit.shirt, 13.0);
        ui.label(format!("from {}, touch by touch", view.time(phase.steps[0].tick, 0)));
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    let latest = phase.steps.iter().rposition(|step| step.tick <= now);
    for (index, (step, check)) in phase.steps.iter().zip(checks).enumerate() {
        let (time, by) = (view.time(step.tick, 1), view.sheets.shirt(step.touch.by));
        let left = RichText::new(format!("{time}  {} {}", view.sheets.name_of(by), step.deed()));
        let left = if by.side == phase.side { left } else { left.italics().color(FAINT) };
        let right = check.filter(|it| it.measure.margin_m > -CLOSE_M).map_or("".into(), |check| {
            let colour = if check.is_offside() { Color32::LIGHT_RED } else { Color32::LIGHT_GREEN };
            RichText::new(check.verdict().replace("position ", "")).color(colour)
        });
        if row(ui, view, latest.filter(|&it| it == index), left, right).clicked() {
            view.room.obey(Command::Examine(step.tick));
        }
    }
}

pub(super) fn feelings(ui: &mut Ui, view: &mut RoomView) {
    let Footage { frames, events, .. } = &view.room.footage;
    let (board, now) = (&mut view.sidebar.feelings, (view.snapshot, view.sheets));
    if let Some(tick) = board.review(ui, (&frames.recording, events), now, view.inspected) {
        view.room.obey(Command::Scrub(tick.into()));
    }
}

pub(super) fn player(ui: &mut Ui, view: &mut RoomView) {
    let Some(player) = view.inspected.player(view.snapshot) else {
        ui.colored_label(FAINT, "Click a player to see why he did what he did at this moment.");
        return;
    };
    let sheets = view.sheets;
    ui.horizontal(|ui| {
        badge(ui, sheets.name(player), shirt_colour(player, sheets), 15.0);
        if ui.button("His eyes").clicked() {
            view.panes.all[view.panes.count() - 1]
                .choose(Some(Angle::Eyes(Person::Player(player))));
        }
        let is_measured = view.room.attacker == Some(player);
        if ui.add(egui::Button::new("Measure offside").selected(is_measured)).clicked() {
            (view.room.attacker, view.room.planes) =
                ((!is_measured).then_some(player), is_measured);
            view.room.obey(Command::TogglePlanes);
        }
        if ui.button("Clear").clicked() {
            *view.inspected = Default::default();
        }
    });
    match &view.inspected.explanation {
        Some(explanation) => {
            ui.colored_label(FAINT, format!("Decided at {}", view.time(explanation.tick, 2)));
            decision::show(ui, explanation, sheets);
        }
        None if view.room.footage.frames.recording.is_driven(player, view.snapshot.tick) => {
            ui.colored_label(AVATAR, "A person was deciding for him.");
        }
        None if !view.snapshot.players[player.index()].playing => {
            _ = ui.label("He is off the pitch.")
        }
        None => {
            _ = ui.label("No case had chosen for him: play had not begun, or he followed a script.")
        }
    }
}
