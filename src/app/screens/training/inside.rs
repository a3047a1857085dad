//! The drill from inside: the trainee's picture, and the cards before and after a repetition.

use bevy_egui::egui::{self, Align2, FontId, RichText, Ui};

use super::{Phase, Stage, Training};
use crate::{
    app::{
        input::{Action, asked},
        seat::hud,
        state::{Navigate, ShowResults},
        widgets::{
            BAD, GOOD, MARGIN, PANEL, button, capitalised, footer, help, hint, notice, paint,
            panel, picture::Picture, release_focus, title,
        },
    },
    files::counted,
    pitch::{Side, kit::ink_on},
    scenario::drill::When,
};

const COACHS_KEYS: [Action; 3] = [Action::Freeze, Action::Blank, Action::NextRepetition];
const CARD_WIDTH: f32 = 520.0;

impl Training {
    /// Once, or once for each eye.
    fn picture(&self, ctx: &egui::Context, stage: &mut Stage) {
        let (painter, window) =
            (ctx.layer_painter(egui::LayerId::background()), ctx.viewport_rect());
        let eyes = stage
            .settings
            .stereo
            .frames(window)
            .into_iter()
            .take(stage.rig.panes.len())
            .enumerate();
        let eyes: Vec<_> = eyes
            .filter_map(|(pane, (frame, tint))| {
                Some((frame, stage.monitors.paint(pane, &painter, frame, tint)?))
            })
            .collect();
        let whole = stage.rig.panes.is_empty().then(|| (window, stage.rig.outlook()));
        let repetition = &self.repetition;
        for (frame, outlook) in eyes.into_iter().chain(whole) {
            let (picture, painter) = (
                Picture { frame, outlook, snapshot: &stage.shown.snapshot },
                painter.with_clip_rect(frame),
            );
            if self.is_shown {
                picture.arrows(
                    &painter,
                    &repetition.setup.layout.arrows,
                    egui::Color32::from_white_alpha(150),
                );
            }
            picture.label(
                &painter,
                &stage.fixture.sheets,
                |it| it.side() == repetition.trainee.side(),
                &[],
            );
            if self.phase == Phase::Playing {
                hud::assist(&painter, &picture, &stage.avatar);
                let patch = |side: Side,
                             [offset, size]: [egui::Vec2; 2],
                             words: String,
                             letters: f32| {
                    let (place, cloth) =
                        (frame.center_top() + offset, stage.fixture.sheets[side].kit.shirt);
                    painter.rect_filled(egui::Rect::from_center_size(place, size), 5, paint(cloth));
                    painter.text(
                        place,
                        Align2::CENTER_CENTER,
                        words,
                        FontId::proportional(letters),
                        paint(ink_on(cloth)),
                    );
                };
                let (drill, game) = (&repetition.practice.drill, repetition.game());
                for (side, points) in
                    Side::BOTH.into_iter().zip(game.points()).filter(|_| !drill.points.is_empty())
                {
                    patch(
                        side,
                        [egui::vec2(-54.0 * side.forward(), 28.0), egui::vec2(46.0, 38.0)],
                        points.to_string(),
                        26.0,
                    );
                }
                if let Some((side, passes @ 1..)) =
                    game.passes_in_a_row().filter(|_| drill.conditions().any(When::counts_passes))
                {
                    patch(
                        side,
                        [egui::vec2(0.0, 66.0), egui::vec2(84.0, 22.0)],
                        counted(passes, "pass"),
                        15.0,
                    );
                }
                let limit = repetition.practice.drill.rules.seconds;
                let left_s = limit.map(|limit| {
                    (f64::from(limit) - stage.shown.snapshot.tick.seconds()).max(0.0).ceil()
                });
                let clock = left_s.map_or(String::new(), |seconds| seconds.to_string());
                let place = frame.center_top() + egui::vec2(0.0, 28.0);
                if left_s.is_some() {
                    painter.circle_filled(place, 23.0, PANEL);
                }
                painter.text(
                    place,
                    Align2::CENTER_CENTER,
                    clock,
                    FontId::proportional(26.0),
                    egui::Color32::WHITE,
                );
            }
        }
    }

    fn ready(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let (drill, (name, _)) = (&self.repetition.practice.drill, self.who_and_what());
        title(ui, format!("{}, repetition {}", self.repetition.practice.title(), self.count));
        if self.count == 1 && !drill.notes.is_empty() {
            egui::ScrollArea::vertical().max_height(70.0).show(ui, |ui| ui.label(&drill.notes));
        }
        let sheets = self.setup.sheets();
        let part =
            format!("number {} for {}", drill.trainee.number, self.repetition.trainee.side());
        let part = match self.course {
            Some(_) => format!("Show what {part} should do."),
            None => format!("{name}, you are {part}."),
        };
        ui.colored_label(GOOD, format!("{part} {}", sheets.plainly(&drill.aims().join(" "))));
        self.choose_the_form(ui);
        notice(ui, &self.notice);
        ui.horizontal(|ui| {
            let (plays, watches) = (
                button(ui, "Start", Action::Confirm),
                button(ui, "Watch it played", Action::Watch),
            );
            if plays || watches {
                (self.is_shown, self.is_cut, self.phase) = (watches, true, Phase::Playing);
            }
            self.ways_out(ui, stage);
        });
    }

    fn choose_the_form(&mut self, ui: &mut Ui) {
        let practice = &self.repetition.practice;
        let (mut progression, mut as_drawn) = (practice.progression.clone(), practice.is_as_drawn);
        ui.horizontal_wrapped(|ui| {
            let names = self.drill.progressions.iter().map(|it| Some(it.name.clone()));
            for name in
                [None].into_iter().chain(names).filter(|_| !self.drill.progressions.is_empty())
            {
                ui.selectable_value(
                    &mut progression,
                    name.clone(),
                    name.unwrap_or("As it starts".to_owned()),
                );
            }
            if as_drawn || self.drill.players.iter().any(|it| !it.script.is_empty()) {
                ui.checkbox(&mut as_drawn, "As drawn")
                    .on_hover_text("Exact touches and passive defenders. No result is kept.");
            }
        });
        if (&progression, as_drawn) != (&practice.progression, practice.is_as_drawn) {
            self.recast(progression, as_drawn);
        }
    }

    pub(super) fn ways_out(&self, ui: &mut Ui, stage: &mut Stage) {
        if button(ui, "Results", None) {
            stage.commands.open(ShowResults(Some(self.who_and_what())));
        }
        if button(ui, "Leave", Action::Leave) {
            stage.commands.back();
        }
    }

    pub(super) fn verdict(&self, ui: &mut Ui) {
        if let Some(verdict) = self.repetition.verdict() {
            let (word, colour) = match (verdict.is_success, self.repetition.practice.is_as_drawn) {
                (true, _) => ("Success", GOOD),
                (false, true) => ("Shown", GOOD),
                (false, false) => ("Not this time", BAD),
            };
            ui.label(
                RichText::new(format!("{word}: {}", self.setup.sheets().plainly(&verdict.why)))
                    .size(21.0)
                    .color(colour),
            );
        }
    }

    pub(super) fn next(&mut self) {
        self.is_shown = false;
        self.reset(true);
    }

    fn ended(&mut self, ui: &mut Ui, stage: &mut Stage) {
        self.verdict(ui);
        let variants = &self.repetition.practice.variants;
        let variant = if variants.is_empty() {
            String::new()
        } else {
            format!("Variant: {}. ", variants.join(", "))
        };
        let score = self.debrief.as_ref().map(|it| {
            it.score().map_or("no score: the debrief says why.".to_owned(), |it| {
                format!("decision score {it} of 100.")
            })
        });
        let score = capitalised(&score.unwrap_or("playing out your options…".to_owned()));
        hint(ui, variant + if self.is_shown { "" } else { &score });
        notice(ui, &self.notice);
        ui.horizontal(|ui| {
            if button(ui, "Next", Action::NextWhenOver) {
                self.next();
            } else if button(ui, "Debrief", Action::Debrief) {
                self.phase = Phase::Debrief;
                self.look_at(0);
            } else if button(ui, "Rewind", Action::Pause) {
                self.phase = Phase::Frozen;
            }
            self.ways_out(ui, stage);
        });
        ui.horizontal(|ui| {
            if button(ui, "Make an MP4", Action::Film) {
                stage.handouts.film_repetition(self.repetition.clone());
            }
            if self.repetition.practice.is_as_drawn
                && button(ui, "Now with real opposition", Action::Watch)
            {
                self.recast(self.repetition.practice.progression.clone(), false);
                self.phase = Phase::Playing;
            }
        });
    }

    pub(super) fn inside(&mut self, ctx: &egui::Context, stage: &mut Stage) {
        self.picture(ctx, stage);
        match self.phase {
            Phase::Ready => {
                footer(ctx, "ready", CARD_WIDTH, |ui| self.ready(ui, stage));
                panel(ctx, "card", Align2::RIGHT_TOP, [MARGIN; 2], |ui| {
                    help::players_card(
                        ui,
                        &stage.settings.bindings,
                        !stage.pads.is_empty(),
                        &COACHS_KEYS,
                    );
                });
            }
            Phase::Ended => footer(ctx, "ended", CARD_WIDTH, |ui| self.ended(ui, stage)),
            _ => match asked(ctx, &COACHS_KEYS) {
                Some((Action::Freeze, _)) => self.phase = Phase::Frozen,
                Some((Action::Blank, _)) => {
                    (self.phase, self.answer) = (Phase::Blanked, Some(Vec::new()))
                }
                Some(_) => self.next(),
                None => {}
            },
        }
        // A button that kept the focus would take the trainee's keys.
        if self.phase == Phase::Playing {
            release_focus(ctx);
        }
    }
}
