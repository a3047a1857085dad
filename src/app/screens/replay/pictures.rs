//! The pictures, their choice of camera, and the mouse on them.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, ComboBox, PointerButton, Rect, Response, Sense, Ui, vec2};

use super::{
    keys,
    layout::{RoomView, Tab},
    panes::Pane,
};
use crate::{
    app::{
        playback::{Disclosure, overlay},
        viewer::{camera::Shot, shown::Subject},
        widgets::{
            PANEL, SCROLL_PER_STOP,
            picture::{Picture, pens_room},
        },
    },
    pitch::{Angle, Orbit, Person, Stock},
};

const GAP: f32 = 3.0;

pub(super) fn show(ui: &mut Ui, view: &mut RoomView) {
    let space = pens_room(ui.ctx(), Some(ui.available_rect_before_wrap()));
    ui.painter().rect_filled(space, 0, PANEL);
    let (left, right) = space.split_left_right_at_fraction(0.5);
    let frames = match view.panes.split {
        true => vec![left.with_max_x(left.right() - GAP), right],
        false => vec![space],
    };
    for (index, frame) in frames.into_iter().enumerate() {
        picture(ui, view, index, frame);
    }
}

fn picture(ui: &mut Ui, view: &mut RoomView, index: usize, frame: Rect) {
    let painter = ui.painter_at(frame);
    let outlook = view.monitors.paint(index, &painter, frame, Color32::WHITE);
    let Some((angle, outlook)) = view.panes.all[index].angle.zip(outlook) else { return };
    let response = ui.interact(frame, ui.id().with(("picture", index)), Sense::click_and_drag());

    let picture = Picture { frame, outlook, snapshot: view.snapshot };
    let shows_feelings = view.sidebar.tab == Tab::Mood;
    if shows_feelings {
        view.sidebar.feelings.mark(&painter, &picture);
    }
    picture.label(&painter, view.sheets, |_| true, view.inspected.agents());
    view.panes.all[index].painted = Some((frame, outlook));
    if view.room.is_paused() {
        overlay::mark_contact(&painter, &picture, &view.room.footage.events);
        let drawing = view.panes.all[index].drawing.iter().filter(|it| it.0 == view.snapshot.tick);
        drawing.for_each(|it| picture.draw(&painter, &it.1));
    }
    match view.panes.check.filter(|_| view.room.planes && view.room.is_paused()) {
        Some(check) if index == 0 => {
            overlay::name_parts(&painter, &picture, &check, view.sheets);
            overlay::state_margin(&painter, frame, &check, view.sheets);
        }
        _ if angle == Angle::Stock(Stock::GoalLine)
            && view.room.disclosure != Disclosure::Hidden =>
        {
            overlay::state_goal_line(
                &painter,
                frame,
                view.snapshot.ball.position,
                &view.room.footage.frames.recording.layout().field,
            );
        }
        _ => {}
    }
    let click = response.interact_pointer_pos().filter(|_| response.clicked());
    if let Some(player) = click.and_then(|click| picture.player_at(click)) {
        view.inspected.subject = Subject::Player(player);
        view.sidebar.tab = if shows_feelings { Tab::Mood } else { Tab::Player };
    }
    steer(ui, &response, &mut view.panes.all[index], outlook.shot);
    let corner = egui::UiBuilder::new().id_salt(("camera", index)).max_rect(frame.shrink(6.0));
    choose_camera(&mut ui.new_child(corner), view, index, angle, outlook.shot);
}

/// A drag frees any camera from where it stands.
fn steer(ui: &Ui, response: &Response, pane: &mut Pane, shot: Shot) {
    let scroll =
        if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
    let stops = scroll / SCROLL_PER_STOP;
    let drag = response.drag_delta() / response.rect.height();
    let orbit = match pane.chosen {
        _ if stops == 0.0 && drag == vec2(0.0, 0.0) => return,
        Some(Angle::Free(orbit)) => orbit.closer(stops.exp2()),
        _ if drag != vec2(0.0, 0.0) => Orbit::from_shot(shot),
        _ => return pane.zoom_stops = (pane.zoom_stops + stops).clamp(-2.0, 4.0),
    };
    let swings =
        response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift);
    let moved = if swings { Orbit::swung } else { Orbit::slid };
    pane.choose(Some(Angle::Free(moved(orbit, Vec2::new(drag.x, drag.y)))));
}

fn choose_camera(ui: &mut Ui, view: &mut RoomView, index: usize, angle: Angle, shot: Shot) {
    let (pane, sheets) = (&mut view.panes.all[index], view.sheets);
    let name = angle.name(sheets) + if pane.chosen.is_none() { " (automatic)" } else { "" };
    ComboBox::from_id_salt("camera").selected_text(name).height(340.0).show_ui(ui, |ui| {
        if ui.selectable_label(pane.chosen.is_none(), "Automatic").clicked() {
            pane.choose(None);
        }
        let players = view.snapshot.playing().map(|(it, _)| Angle::Eyes(Person::Player(it)));
        let free = Angle::Free(Orbit::from_shot(shot));
        for choice in keys::cameras().chain([free]).chain(players) {
            if ui.selectable_label(pane.chosen == Some(choice), choice.name(sheets)).clicked() {
                pane.choose(Some(choice));
            }
        }
    });
}
