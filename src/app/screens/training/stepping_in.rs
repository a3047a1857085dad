//! The coach steps in: he freezes play, rewinds it, moves anybody, and asks who is free.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, Panel, Slider, Ui};

use super::{Phase, Stage, Training};
use crate::{
    app::{
        input::{Action, is_pressed},
        widgets::{
            bar, button, hint,
            pitch_board::PitchBoard,
            title, top_bar,
            who_is_free::{self, OPEN},
            whole_window,
        },
    },
    pitch::{PlayerId, Snapshot, TICK_S, Tick},
    sim::Intervention,
};

/// A player, or else the ball, and where he is being dragged to.
pub(super) type Held = (Option<PlayerId>, Vec2);

impl Training {
    /// The tick that is looked at, with whoever is being dragged.
    pub(super) fn frame(&self) -> Snapshot {
        let mut frame = self.repetition.frame(self.viewed).clone();
        match self.held {
            Some((Some(player), to)) => frame.players[player.index()].position = to,
            Some((None, to)) => (frame.ball.position, frame.holder) = (to.extend(0.11), None),
            None => {}
        }
        frame
    }

    /// The trainee's view on the left, and on the right the board with his field of view. The
    /// caller adds to the board and paints it.
    pub(super) fn side_by_side(&self, ui: &mut Ui, stage: &mut Stage) -> PitchBoard {
        let repetition = &self.repetition;
        // Everybody is in the picture at every tick, so that it holds still while time is wound.
        let ends = [Tick(0), repetition.last_tick()].map(|tick| repetition.frame(tick));
        let places = ends
            .iter()
            .flat_map(|frame| &frame.players)
            .filter(|it| it.playing)
            .map(|it| it.position);
        let view = places.fold(repetition.practice.drill.grid(), |view, at| {
            view.union(Rect::from_center_size(at, Vec2::splat(5.0)))
        });
        let scene = (&stage.shown.snapshot, &*stage.fixture);
        PitchBoard::beside_eyes(ui, &mut stage.monitors, scene, (view, repetition.trainee), &[])
    }

    pub(super) fn wind(&mut self, ui: &mut Ui) {
        let last = self.repetition.last_tick().0;
        let step = i32::from(is_pressed(ui.ctx(), Action::Later))
            - i32::from(is_pressed(ui.ctx(), Action::Earlier));
        self.answer.take_if(|_| self.viewed.0 < last);
        self.viewed.0 = self.viewed.0.saturating_add_signed(25 * step).min(last);
        ui.spacing_mut().slider_width = ui.available_width() - 70.0;
        let seconds = |tick: f64, _| format!("{:.2} s", tick * f64::from(TICK_S));
        let tick = |text: &str| {
            Some(text.trim_end_matches([' ', 's']).parse::<f64>().ok()? / f64::from(TICK_S))
        };
        ui.add(
            Slider::new(&mut self.viewed.0, 0..=last)
                .smart_aim(false)
                .custom_formatter(seconds)
                .custom_parser(tick),
        );
    }

    fn drag(&mut self, board: &PitchBoard, frame: &Snapshot) {
        if let Some(from) = board.grabbed() {
            let holder = frame.holder.map(|holder| frame.players[holder.index()].position);
            let ball = board
                .diagram
                .ground
                .place_under(board.diagram.ball_at(frame.ball.position.truncate(), holder));
            let is_ball = ball.distance(from) < board.reach_m() / 2.0;
            self.held = if is_ball {
                Some((None, from))
            } else {
                board.player_at(frame, from).map(|it| (Some(it), from))
            };
        }
        if let Some(((_, place), to)) = self.held.as_mut().zip(board.pointer()) {
            *place = self.setup.layout.field.within_lines(to, 0.0);
        }
        if let Some((thing, to)) = self.held.take_if(|_| !board.response.dragged()) {
            self.branch();
            self.repetition.change(
                thing.map_or(Intervention::MoveBall { to }, |player| Intervention::Move {
                    player,
                    to,
                }),
            );
        }
    }

    pub(super) fn frozen(&mut self, ctx: &egui::Context, stage: &mut Stage) {
        let ui = &mut whole_window(ctx, "frozen");
        top_bar(ui, |ui| {
            title(ui, "Frozen");
            let repetition = &self.repetition;
            let can_go_on = repetition.verdict().is_none_or(|verdict| self.viewed < verdict.tick);
            if ui
                .add_enabled_ui(can_go_on, |ui| button(ui, "Play on from here", Action::PlayOn))
                .inner
            {
                self.resume();
            } else if button(ui, "Same start again", None) {
                self.reset(false);
            } else if button(ui, "Next repetition", Action::NextRepetition) {
                self.next();
            }
            self.ways_out(ui, stage);
        });
        let open = self.lanes.open(&self.repetition, self.debrief.as_ref(), self.viewed);
        Panel::bottom("time").frame(bar()).show(ui, |ui| {
            let listed = |all: &[PlayerId]| self.repetition.listed(all.iter().copied());
self.answer.iter().zip(&open).for_each(|(said, open)| who_is_free::mark(ui, "You", [said, open], listed));
            hint(ui, "Wind back with the slider or the arrow keys. Drag any player or the ball. While the trainee's team has the ball, dashed arrows show his open passes.");
            self.wind(ui);
        });
        let mut board = self.side_by_side(ui, stage);
        let (repetition, players) = (&self.repetition, &stage.shown.snapshot.players);
        if self.held.is_none() && !repetition.is_defending_at(self.viewed) {
            for mate in open.into_iter().flatten() {
                let ends =
                    [repetition.trainee, mate].map(|player| players[player.index()].position);
                board.diagram.arrow(ends, 13.0, true, OPEN);
            }
        }
        self.drag(&board, &stage.shown.snapshot);
        board.diagram.frame(
            &stage.shown.snapshot,
            &self.setup.layout,
            Some(self.repetition.trainee),
        );
        board.paint(ui);
    }

    pub(super) fn blanked(&mut self, ctx: &egui::Context) {
        let (repetition, said) = (&self.repetition, self.answer.get_or_insert_default());
        let scene = (repetition.frame(self.viewed), repetition.setup.sheets());
        if who_is_free::ask(ctx, scene, (repetition.trainee, said), "Show me") {
            self.phase = Phase::Frozen;
        }
    }
}
