//! The what-if sheet: one moment from above, one thing changed, and both played out many times.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Grid, Panel, Ui};

use crate::{
    agent::cases::Skill,
    analysis::whatif::{Change, Comparison, Fork, Order, Trial, way_of_passing},
    app::{
        Launch,
        document::Document,
        input::Action,
        playback::{Command, Room},
        state::Navigate,
        widgets::{
            BAD, CASE, FAINT, GOOD, bar, button, capitalised, fixed_bar, heading, hint,
            pitch_board::PitchBoard, problem, title, top_bar, whole_window,
        },
    },
    files::{DataFolder, FileError, unused_path},
    pitch::{Colour, PlayerId, Tick},
    platform::background::Job,
    plot::drawing::{Ink, PAPER},
    record::Recording,
};

/// A pass this near to the room's moment is taken to be the one that is meant.
const REACH_S: f32 = 1.0;
const CHANGED: Colour = Colour(255, 214, 64);
const TO_A_MATE: [Skill; 4] = [Skill::Pass, Skill::PassThrough, Skill::Loft, Skill::Cross];
const ALONE: [Skill; 4] = [Skill::Shoot, Skill::RunAtGoal, Skill::TurnAway, Skill::Clear];

pub(super) struct WhatIf {
    fork: Fork,
    change: Change,
    trial: Trial,
    held: Option<PlayerId>,
    job: Job<Option<Comparison>>,
    /// The runs begun so far. The work stops once nobody else holds this.
    done: Arc<AtomicU32>,
    /// What the figures, or the work in hand, are for.
    asked: Option<(Change, f32)>,
    comparison: Option<Comparison>,
    problem: Option<String>,
}

impl WhatIf {
    pub(super) fn open(room: &Room, data: &DataFolder) -> Result<Self, FileError> {
        let fork = Fork::at(&room.footage.frames.recording, room.now().tick(), REACH_S, data)?;
        let (change, held, job, done, asked, comparison, problem) = default();
        Ok(Self { fork, change, trial: Trial::USUAL, held, job, done, asked, comparison, problem })
    }

    /// For the window's title.
    pub(super) fn state(&self) -> String {
        let state = if self.comparison.is_some() { ", compared" } else { "" };
        format!("What if: {}{state}", self.fork.in_words(&self.change))
    }

    fn forget(&mut self) {
        (self.job, self.done, self.asked, self.comparison) = default();
    }

    fn compare(&mut self) {
        self.forget();
        let (fork, change, trial, done) =
            (self.fork.clone(), self.change.clone(), self.trial, Arc::downgrade(&self.done));
        self.asked = Some((change.clone(), trial.seconds));
        self.job = Job::start(move || {
            fork.compare(&change, trial, || {
                done.upgrade().map(|it| it.fetch_add(1, Relaxed)).is_some()
            })
        });
    }

    /// A click on a team-mate passes to him, and a drag moves anybody.
    fn board(&mut self, ui: &mut Ui) {
        let (layout, moment) = (&self.fork.setup.layout, self.fork.moved(&self.change));
        let view = Rect::from_center_half_size(Vec2::ZERO, layout.field.corner() + 2.5);
        let mut board = PitchBoard::new(
            ui,
            ui.available_rect_before_wrap(),
            (layout, self.fork.setup.sheets()),
            view,
        );
        let grabbed = board.grabbed().and_then(|place| board.player_at(&moment, place));
        self.held = grabbed.or(self.held).filter(|_| board.response.dragged());
        if let Some((player, to)) = self.held.zip(board.pointer()) {
            self.change.moves.retain(|&(moved, _)| moved != player);
            self.change.moves.push((player, layout.field.within_lines(to, -1.0)));
        }
        let clicked = board.clicked().and_then(|place| board.player_at(&moment, place));
        if let Some((player, mate)) =
            self.fork.chooser().zip(clicked).filter(|(a, b)| a != b && a.side() == b.side())
        {
            self.change.order = Some(Order {
                player,
                skill: way_of_passing(&moment, player, mate),
                with: Some(mate),
            });
        }
        let place = |player: PlayerId| moment.players[player.index()].position;
        for figure in moment.players.iter().filter(|it| it.playing && it.velocity.length() > 2.0) {
            let ends = [figure.position, figure.position + figure.velocity]
                .map(|it| board.diagram.ground.at(it));
            board.diagram.drawing.line(ends, 1.2, Ink(PAPER, 0.45));
        }
        for (order, colour) in [(self.fork.played, PAPER), (self.change.order, CHANGED)] {
            if let Some(Order { player, with: Some(mate), .. }) = order {
                board.diagram.arrow([place(player), place(mate)], 12.0, false, colour.into());
            }
        }
        for &(player, to) in &self.change.moves {
            board.diagram.arrow(
                [self.fork.moment.players[player.index()].position, to],
                12.0,
                true,
                CHANGED.into(),
            );
        }
        board.diagram.frame(&moment, layout, self.fork.chooser());
        board.paint(ui);
    }

    fn choices(&mut self, ui: &mut Ui) {
        heading(ui, "As played");
        let [played, changed] = [&Change::default(), &self.change]
            .map(|it| capitalised(&self.fork.setup.sheets().plainly(&self.fork.in_words(it))));
        ui.label(played);
        heading(ui, "Changed");
        ui.colored_label(CASE, changed);
        hint(
            ui,
            "Click a team-mate to pass to him. Drag anybody to move him. Faint lines show a second's running.",
        );
        if let Some(player) = self.fork.chooser() {
            ui.horizontal_wrapped(|ui| {
                let mate = self.change.order.or(self.fork.played).and_then(|order| order.with);
                let passes =
                    TO_A_MATE.into_iter().filter(|_| mate.is_some()).map(|skill| (skill, mate));
                for (skill, with) in passes.chain(ALONE.map(|skill| (skill, None))) {
                    let name = capitalised(&skill.phrase().replace('_', "him"));
                    ui.selectable_value(
                        &mut self.change.order,
                        Some(Order { player, skill, with }),
                        name,
                    );
                }
            });
        } else {
            hint(ui, "Nobody is on the ball. For another pass, go back and step to a touch.");
        }
        if ui.button("Change nothing").clicked() {
            self.change = default();
        }
        ui.separator();
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut self.trial.runs).range(Trial::RUNS));
            ui.label("runs of");
            ui.add(
                DragValue::new(&mut self.trial.seconds)
                    .range(Trial::SECONDS)
                    .max_decimals(0)
                    .suffix(" s"),
            );
            ui.label("of play");
        });
        if button(ui, "Play both out", Action::Confirm) {
            self.compare();
        }
        if self.job.is_busy() {
            ui.add(
                egui::ProgressBar::new(
                    self.done.load(Relaxed) as f32 / (2 * self.trial.runs) as f32,
                )
                .show_percentage(),
            );
        }
        self.fork.notes.iter().for_each(|note| _ = hint(ui, note));
        problem(ui, self.problem.as_deref());
    }

    /// Returns the branch whose typical run is wanted.
    fn figures(&self, ui: &mut Ui) -> Option<(Change, u64)> {
        let Comparison { side, rows, typical_seeds } = self.comparison.as_ref()?;
        Grid::new("rates").spacing([26.0, 1.0]).show(ui, |ui| {
            let team = &self.fork.setup.sheets()[*side].name;
            hint(ui, format!("{team}, simulated, with 95% intervals"));
            for head in ["As played", "Changed", "Difference"] {
                hint(ui, head);
            }
            ui.end_row();
            for row in rows {
                ui.label(row.measure);
                for cell in row.cells() {
                    ui.label(cell);
                }
                let colour = row.is_better.map_or(FAINT, |it| if it { GOOD } else { BAD });
                ui.colored_label(colour, row.in_words());
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            let changed = button(ui, "Watch a typical changed run", Action::TypicalRun)
                .then(|| (self.change.clone(), typical_seeds[1]));
            changed
                .or(button(ui, "Watch one as played", None).then(|| (default(), typical_seeds[0])))
        })
        .inner
    }

    /// The run is kept among the recordings, for `render` and `export`.
    fn watch(
        &self,
        (change, seed): (Change, u64),
        room: &mut Room,
        folder: &std::path::Path,
    ) -> Result<(), FileError> {
        let path: PathBuf = unused_path(folder, "what-if", "tlr");
        self.fork.record((&change, seed), self.trial.seconds, &path)?;
        let parent = std::mem::replace(room, Room::new(Recording::open(&path)?, Tick(0))?);
        room.parent = Some(Box::new(parent));
        room.obey(Command::PlayOrPause);
        Ok(())
    }

    /// Events and tracking drift apart, so the moment can be moved by a frame.
    fn nudge(
        &mut self,
        forward: bool,
        room: &mut Room,
        data: &DataFolder,
    ) -> Result<(), FileError> {
        room.pause_at(self.fork.moment.tick.into());
        room.obey(Command::Frame { forward });
        let chooser = self.fork.chooser();
        self.fork = Fork::at(&room.footage.frames.recording, room.now().tick(), 0.0, data)?;
        self.change.order.take_if(|_| self.fork.chooser() != chooser);
        self.forget();
        Ok(())
    }

    /// Returns whether it stays open.
    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        room: &mut Room,
        launch: &Launch,
        commands: &mut Commands,
    ) -> bool {
        let (ui, mut stays, mut outcome) = (&mut whole_window(ctx, "what if"), true, None);
        if self
            .asked
            .as_ref()
            .is_some_and(|asked| *asked != (self.change.clone(), self.trial.seconds))
        {
            self.forget();
        }
        self.comparison = self.job.take().flatten().or(self.comparison.take());
        let time = room.footage.frames.recording.time_at(self.fork.moment.tick);
        top_bar(ui, |ui| {
            stays = !button(ui, "Replay room", Action::Leave);
            title(ui, format!("What if, at {time:.2}?"));
            for (forward, label, key) in [
                (false, "A frame earlier", Action::Earlier),
                (true, "A frame later", Action::Later),
            ] {
                if button(ui, label, key) {
                    outcome = Some(self.nudge(forward, room, &launch.folder));
                }
            }
            if button(ui, "Make a drill", Action::MakeDrill) {
                let (moment, layout) = (self.fork.moved(&self.change), &self.fork.setup.layout);
                commands.open(Document::of_moment(&moment, time, layout, &launch.folder));
            }
        });
        if self.comparison.is_some() {
            let wanted = Panel::bottom("rates").frame(bar()).show(ui, |ui| self.figures(ui)).inner;
            outcome = wanted.map(|branch| self.watch(branch, room, &launch.out)).or(outcome);
        }
        fixed_bar(ui, Panel::right("choices"), 290.0, |ui| self.choices(ui));
        self.board(ui);
        outcome.into_iter().for_each(|it| self.problem = it.err().map(|error| error.to_string()));
        stays
    }
}
