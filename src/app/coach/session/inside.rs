//! The drill from inside: the trainee's picture, and the cards before and after a repetition.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::{self, Align2, FontId, Key, RichText, Ui};

use super::{Phase, Session, Stage, Wish};
use crate::app::ui::{
    self, MARGIN, capitalised, card, hud,
    picture::Picture,
    widgets::{BAD, GOOD, button, hint, is_pressed, notice, title},
};

const COACHS_KEYS: [(&str, &str); 3] =
    [("P, Esc", "Freeze and rewind"), ("B", "Blank: who is free?"), ("R", "Next repetition")];

/// A box at the foot of the window, which leaves the picture in view.
fn footer(ctx: &egui::Context, name: &str, add: impl FnOnce(&mut Ui)) {
    ui::panel(ctx, name, Align2::CENTER_BOTTOM, [0.0, MARGIN], |ui| {
        ui.set_width(520.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        ui.spacing_mut().item_spacing.y = 6.0;
        add(ui);
    });
}

impl Session {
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
                Picture { frame, outlook, snapshot: stage.snapshot },
                painter.with_clip_rect(frame),
            );
            picture.label(
                &painter,
                repetition.setup.sheets(),
                |it| it.side() == repetition.trainee.side(),
                &[],
            );
            if self.phase == Phase::Playing {
                hud::assist(&painter, &picture, stage.avatar);
                let limit = repetition.practice.drill.rules.seconds;
                let left_s = limit.map(|limit| {
                    (f64::from(limit) - stage.snapshot.tick.seconds()).max(0.0).ceil()
                });
                let clock = left_s.map_or(String::new(), |seconds| seconds.to_string());
                let place = frame.center_top() + egui::vec2(0.0, 28.0);
                if left_s.is_some() {
                    painter.circle_filled(place, 23.0, ui::PANEL);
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

    fn ready(&mut self, ui: &mut Ui) -> Option<Wish> {
        let (drill, (name, _)) = (&self.repetition.practice.drill, self.who_and_what());
        title(ui, format!("{}, repetition {}", drill.name, self.count));
        if self.count == 1 && !drill.notes.is_empty() {
            egui::ScrollArea::vertical().max_height(70.0).show(ui, |ui| ui.label(&drill.notes));
        }
        let aims: Vec<_> = drill.success.iter().map(ToString::to_string).collect();
        ui.colored_label(
            GOOD,
            format!(
                "{name}, you are number {} for {}. It succeeds when {}.",
                drill.trainee.number,
                self.repetition.trainee.side(),
                aims.join(", or ")
            ),
        );
        ui.horizontal(|ui| {
            let (plays, watches) =
                (button(ui, "Start", &[Key::Enter]), button(ui, "Watch it played", &[Key::V]));
            if plays || watches {
                (self.is_shown, self.is_cut, self.phase) = (watches, true, Phase::Playing);
            }
            self.ways_out(ui)
        })
        .inner
    }

    pub(super) fn ways_out(&mut self, ui: &mut Ui) -> Option<Wish> {
        let results = button(ui, "Results", &[]).then_some(Wish::Results);
        button(ui, "Leave", &[Key::Escape]).then_some(Wish::Back).or(results)
    }

    pub(super) fn verdict(&self, ui: &mut Ui) {
        if let Some(verdict) = &self.repetition.verdict {
            let (word, colour) =
                if verdict.is_success { ("Success", GOOD) } else { ("Not this time", BAD) };
            ui.label(RichText::new(format!("{word}: {}", verdict.why)).size(21.0).color(colour));
        }
    }

    pub(super) fn next(&mut self) {
        self.is_shown = false;
        self.reset(true);
    }

    fn ended(&mut self, ui: &mut Ui) -> Option<Wish> {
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
        hint(ui, variant + &capitalised(&score.unwrap_or("playing out your options…".to_owned())));
        notice(ui, &self.notice);
        ui.horizontal(|ui| {
            if button(ui, "Next", &[Key::Enter, Key::R]) {
                self.next();
            } else if button(ui, "Debrief", &[Key::F]) {
                self.phase = Phase::Debrief;
                self.look_at(0);
            } else if button(ui, "Rewind", &[Key::P]) {
                self.phase = Phase::Frozen;
            }
            self.ways_out(ui)
        })
        .inner
    }

    pub(super) fn inside(&mut self, ctx: &egui::Context, stage: &mut Stage) -> Option<Wish> {
        self.picture(ctx, stage);
        // A key that the person has given to his player is not the coach's.
        let is_free = |key| !stage.settings.bindings.uses(key);
        let asked = |key, code| is_pressed(ctx, &[key]) && is_free(code);
        let mut wish = None;
        match self.phase {
            Phase::Ready => {
                footer(ctx, "ready", |ui| wish = self.ready(ui));
                ui::panel(ctx, "card", Align2::LEFT_TOP, [MARGIN; 2], |ui| {
                    card::playing(ui, &stage.settings.bindings, stage.has_a_pad, &COACHS_KEYS);
                });
            }
            Phase::Ended => footer(ctx, "ended", |ui| wish = self.ended(ui)),
            _ if is_pressed(ctx, &[Key::Escape]) || asked(Key::P, KeyCode::KeyP) => {
                self.phase = Phase::Frozen
            }
            _ if asked(Key::B, KeyCode::KeyB) => {
                (self.phase, self.answer) = (Phase::Blanked, Some(Vec::new()))
            }
            _ if asked(Key::R, KeyCode::KeyR) => self.next(),
            _ => {}
        }
        // A button that kept the focus would take the trainee's keys.
        if self.phase == Phase::Playing {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        wish
    }
}
