//! Two strips of time: the whole match with its incidents, and these seconds with their touches.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, pos2, vec2};

use super::{
    call,
    layout::{BOOKMARK, RoomView},
};
use crate::{
    app::{
        playback::{Command, Moment},
        widgets::{FAINT, paint},
    },
    pitch::{Happening, Tick},
};

const TRACK: Color32 = Color32::from_gray(48);
/// The close strip shows this long to each side of the moment.
const REACH_S: f64 = 6.0;
/// How near to a mark the pointer must be, in points.
const SNAP: f32 = 5.0;

/// A stretch of time laid across a rectangle.
struct Strip {
    rect: Rect,
    from: Moment,
    length_s: f64,
}

impl Strip {
    fn x(&self, moment: impl Into<Moment>) -> f32 {
        let share = moment.into().seconds_since(self.from) / self.length_s;
        self.rect.left() + self.rect.width() * share as f32
    }

    fn moment(&self, x: f32) -> Moment {
        self.from.after(f64::from((x - self.rect.left()) / self.rect.width()) * self.length_s)
    }

    /// Of some marks, the one under the pointer.
    fn under<T>(&self, pointer: Pos2, marks: impl Iterator<Item = (Tick, T)>) -> Option<(Tick, T)> {
        let gap = |(tick, _): &(Tick, T)| (self.x(*tick) - pointer.x).abs();
        marks.filter(|mark| gap(mark) <= SNAP).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn label(&self, painter: &Painter, x: f32, text: &str) {
        painter.vline(x, self.rect.y_range(), (1.0, Color32::from_gray(90)));
        let corner = pos2(x + 3.0, self.rect.bottom());
        painter.text(corner, Align2::LEFT_BOTTOM, text, FontId::proportional(9.5), FAINT);
    }

    /// The incidents, the bookmarks and the moment itself.
    fn mark(&self, painter: &Painter, view: &RoomView) {
        let Self { rect, .. } = self;
        for (_, incident) in view.room.listed() {
            let (x, (_, colour)) = (self.x(incident.key_tick), call::headline(incident));
            painter.vline(x, rect.top()..=rect.top() + 12.0, (2.5, colour));
            if incident.kind == "goal" {
                painter.circle_filled(pos2(x, rect.top() + 5.0), 4.5, colour);
            }
        }
        for bookmark in view.room.review.iter().flat_map(|review| &review.bookmarks) {
            let tip = pos2(self.x(bookmark.at()), rect.bottom() - 9.0);
            let corners = vec![tip, tip + vec2(5.0, 9.0), tip + vec2(-5.0, 9.0)];
            painter.add(egui::Shape::convex_polygon(corners, BOOKMARK, egui::Stroke::NONE));
        }
        painter.vline(self.x(view.room.now()), rect.y_range().expand(2.0), (1.5, Color32::WHITE));
    }
}

fn track(ui: &mut Ui, height: f32) -> (egui::Response, Painter) {
    let size = vec2(ui.available_width(), height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let painter = ui.painter_at(rect.expand(2.0));
    painter.rect_filled(rect, 3, TRACK);
    (response, painter)
}

pub(super) fn whole_match(ui: &mut Ui, view: &mut RoomView) {
    let (response, painter) = track(ui, 24.0);
    let frames = &view.room.footage.frames;
    let from = Moment::from(frames.recording.first_tick());
    let strip =
        Strip { rect: response.rect, from, length_s: (-from.seconds_since(frames.end())).max(1.0) };
    let ends = view.room.footage.events.iter().filter_map(|event| match event.what {
        Happening::PeriodEnd { is_last: false } => Some(event.tick),
        _ => None,
    });
    let names = ["First half", "Second half", "Extra time", "", "Shoot-out"];
    for (start, name) in [Tick(0)].into_iter().chain(ends).zip(names) {
        strip.label(&painter, strip.x(start), name);
    }
    strip.mark(&painter, view);

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let marks = view.room.listed().map(|(index, incident)| (incident.key_tick, (index, incident)));
    let (command, hint) = match strip.under(pointer, marks).filter(|_| !response.dragged()) {
        Some((tick, (index, incident))) => {
            let words = view.sheets.plainly(&incident.summary);
            (Command::Review(index), format!("{}  {words}", view.time(tick, 0)))
        }
        None => {
            let moment = strip.moment(pointer.x);
            (Command::Scrub(moment), view.time(moment.tick(), 0))
        }
    };
    if response.clicked() || response.dragged() {
        view.room.obey(command);
    }
    response.on_hover_text_at_pointer(hint);
}

/// The moment stays in the middle, and a drag pulls the play past it.
pub(super) fn these_seconds(ui: &mut Ui, view: &mut RoomView) {
    let (response, painter) = track(ui, 24.0);
    let now = view.room.now();
    let strip = Strip { rect: response.rect, from: now.after(-REACH_S), length_s: 2.0 * REACH_S };
    let footage = &view.room.footage;
    let (first, last) = (strip.from.tick(), now.after(REACH_S).tick().min(footage.frames.end()));
    for tick in (first.0..=last.0).map(Tick) {
        let time = footage.frames.recording.time_at(tick);
        if time.added.unwrap_or(time.regular).seconds().fract() == 0.0 {
            strip.label(&painter, strip.x(tick), &time.to_string());
        }
    }
    let phases =
        footage.phases.iter().take(footage.phase_at(last) + 1).skip(footage.phase_at(first));
    let steps = || phases.clone().flat_map(|phase| &phase.steps);
    for step in steps() {
        let shirt = paint(view.sheets[step.touch.by.side()].kit.shirt);
        let centre = pos2(strip.x(step.tick), strip.rect.top() + 7.0);
        painter.circle(centre, 4.0, shirt, (1.0, Color32::LIGHT_GRAY));
    }
    strip.mark(&painter, view);

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let touch = strip.under(pointer, steps().map(|&step| (step.tick, step)));
    if response.drag_started() {
        let grabbed = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        view.sidebar.grip = strip.moment(grabbed.x);
    }
    if response.dragged() {
        let seconds = view.sidebar.grip.seconds_since(strip.moment(pointer.x));
        view.room.obey(Command::Scrub(now.after(seconds)));
    } else if response.clicked() {
        let scrub = Command::Scrub(strip.moment(pointer.x));
        view.room.obey(touch.map_or(scrub, |(tick, _)| Command::Examine(tick)));
    } else if let Some((_, step)) = touch {
        let by = view.sheets.name(step.touch.by);
        response.on_hover_text_at_pointer(format!("{by} {}", step.deed()));
    }
}
