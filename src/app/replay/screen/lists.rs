//! The tabs that list incidents, the touches of a phase, a player's reasons, and feelings.

use bevy_egui::egui::{self, Color32, Response, RichText, Ui};

use super::{BOOKMARK, FAINT, Screen, Tab, call};
use crate::{
    app::{
        kit::shirt_colour,
        replay::{Angle, Footage, OffsideCheck, phase::Step, room::Command},
        shown::Person,
        ui::{AVATAR, badge, inspector},
    },
    pitch::Snapshot,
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
    screen: &mut Screen,
    current: Option<usize>,
    left: RichText,
    right: RichText,
) -> Response {
    let button = egui::Button::selectable(current.is_some(), left).right_text(right).truncate();
    let response = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
    let here = current.map(|index| (screen.desk.tab, index));
    if here.is_some() && std::mem::replace(&mut screen.desk.lists.followed, here) != here {
        response.scroll_to_me(None);
    }
    response
}

pub(super) fn incidents(ui: &mut Ui, screen: &mut Screen) {
    ui.checkbox(&mut screen.room.every_ruling, "Also throw-ins, corners and the rest");
    ui.spacing_mut().item_spacing.y = 1.0;
    let listed: Vec<_> = screen.room.listed().map(|(index, _)| index).collect();
    if listed.is_empty() {
        ui.colored_label(FAINT, "There was no goal, offside or foul.");
    }
    for index in listed {
        let incident = &screen.room.footage.incidents[index];
        let (name, colour) = call::headline(incident);
        let left =
            RichText::new(format!("{}   {name}", screen.time(incident.tick, 0))).color(colour);
        let bookmark = screen.room.review.as_ref().ok().and_then(|it| it.at(incident.key_tick));
        let right = match (bookmark.and_then(|mark| mark.ruling), incident.people.first()) {
            (Some(ruling), _) => RichText::new(ruling.to_string()).color(BOOKMARK),
            (None, first) => first.map(|(_, shirt)| shirt.to_string()).unwrap_or_default().into(),
        };
        let current = screen.room.in_hand.filter(|&in_hand| in_hand == index);
        if row(ui, screen, current, left, right).clicked() {
            screen.room.obey(Command::Review(index));
        }
    }
}

/// Each pass's receiver against the line. A block that cannot be read is reported when it is shown.
fn checks(footage: &Footage, steps: &[Step]) -> Vec<Option<OffsideCheck>> {
    let mut frames = Vec::<Snapshot>::new();
    let check = |step: &Step| {
        let receiver = step.receiver?;
        if frames.last().is_none_or(|last| last.tick < step.tick) {
            frames = footage.reel.recording.frames_between(step.tick, step.tick).ok()?;
        }
        footage.check(frames.iter().find(|frame| frame.tick == step.tick)?, Some(receiver))
    };
    steps.iter().map(check).collect()
}

pub(super) fn phase(ui: &mut Ui, screen: &mut Screen) {
    let (footage, now) = (&screen.room.footage, screen.snapshot.tick);
    let number = footage.phase_at(now);
    let Some(phase) = footage.phases.get(number).cloned() else {
        ui.colored_label(FAINT, "Nobody touches the ball in this recording.");
        return;
    };
    let known = &mut screen.desk.lists.checks;
    known.take_if(|(known, _)| *known != number);
    let checks = known.get_or_insert_with(|| (number, checks(footage, &phase.steps))).1.clone();
    let team = &screen.sheets[phase.side];
    ui.horizontal(|ui| {
        badge(ui, &team.name, team.kit.shirt, 13.0);
        ui.label(format!("from {}, touch by touch", screen.time(phase.steps[0].tick, 0)));
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    let latest = phase.steps.iter().rposition(|step| step.tick <= now);
    for (index, (step, check)) in phase.steps.iter().zip(checks).enumerate() {
        let (time, by) = (screen.time(step.tick, 1), screen.sheets.shirt(step.touch.by));
        let left = RichText::new(format!("{time}  {by} {}", step.deed()));
        let left = if by.side == phase.side { left } else { left.italics().color(FAINT) };
        let right = check.filter(|it| it.measure.margin_m > -CLOSE_M).map_or("".into(), |check| {
            let colour = if check.is_offside() { Color32::LIGHT_RED } else { Color32::LIGHT_GREEN };
            RichText::new(check.verdict().replace("position ", "")).color(colour)
        });
        if row(ui, screen, latest.filter(|&it| it == index), left, right).clicked() {
            screen.room.obey(Command::Examine(step.tick));
        }
    }
}

pub(super) fn feelings(ui: &mut Ui, screen: &mut Screen) {
    let Footage { reel, events, .. } = &screen.room.footage;
    let (board, now) = (&mut screen.desk.feelings, (screen.snapshot, screen.sheets));
    if let Some(tick) = board.review(ui, (&reel.recording, events), now, screen.inspected) {
        screen.room.obey(Command::Scrub(tick.into()));
    }
}

pub(super) fn player(ui: &mut Ui, screen: &mut Screen) {
    let Some(player) = screen.inspected.player(screen.snapshot) else {
        ui.colored_label(FAINT, "Click a player to see why he did what he did at this moment.");
        return;
    };
    let sheets = screen.sheets;
    ui.horizontal(|ui| {
        badge(ui, sheets.shirt(player).to_string(), shirt_colour(player, sheets), 15.0);
        if ui.button("His eyes").clicked() {
            screen.panes.all[screen.panes.count() - 1]
                .choose(Some(Angle::Eyes(Person::Player(player))));
        }
        let is_measured = screen.room.attacker == Some(player);
        if ui.add(egui::Button::new("Measure offside").selected(is_measured)).clicked() {
            (screen.room.attacker, screen.room.planes) =
                ((!is_measured).then_some(player), is_measured);
            screen.room.obey(Command::TogglePlanes);
        }
        if ui.button("Clear").clicked() {
            *screen.inspected = Default::default();
        }
    });
    match &screen.inspected.explanation {
        Some(explanation) => {
            ui.colored_label(FAINT, format!("Decided at {}", screen.time(explanation.tick, 2)));
            inspector::decision(ui, explanation, sheets);
        }
        None if screen.room.footage.reel.recording.avatar(screen.snapshot.tick) == Some(player) => {
            ui.colored_label(AVATAR, "A person was deciding for him.");
        }
        None if !screen.snapshot.players[player.index()].playing => {
            _ = ui.label("He is off the pitch.")
        }
        None => {
            _ = ui.label("No case had chosen for him: play had not begun, or he followed a script.")
        }
    }
}
