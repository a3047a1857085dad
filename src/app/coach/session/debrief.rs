//! The debrief: each decision from the trainee's eyes and from above, with what it was worth.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, Panel, RichText, Ui};

use super::{Phase, Session, Stage, Wish};
use crate::{
    analysis::report::drawing::{Align, Ink, PAPER},
    app::ui::{
        CASE, capitalised,
        widgets::{FAINT, bar, button, gauge, hint, is_pressed, notice, whole_window},
    },
    files::unused_path,
    pitch::Colour,
    training::practice::{Choice, Diagram, Moment},
};

const UNSEEN: Ink = Ink(Colour(255, 170, 60), 1.0);
const OPTIONS_SHOWN: usize = 6;

impl Session {
    fn in_hand(&self) -> Option<&Moment> {
        self.debrief.as_ref()?.moments.get(self.moment)
    }

    pub(super) fn look_at(&mut self, moment: usize) {
        self.moment = moment;
        self.viewed = self
            .in_hand()
            .filter(|_| self.phase == Phase::Debrief)
            .map_or(self.viewed, |it| it.tick);
    }

    fn save_clip(&mut self) {
        let tape = self.take.tape();
        let path = unused_path(
            &self.recordings,
            &format!("{}-{}", tape.practice.drill.stem(), tape.seed),
            "tlr",
        );
        let saved = tape.record(&path).map_err(|error| error.to_string());
        self.notice = Some(saved.map(|()| {
            format!("Saved as {}, for the replay room or `touchline render`.", path.display())
        }));
    }

    fn decisions(&mut self, ui: &mut Ui) {
        let Some(debrief) = &self.debrief else {
            hint(ui, "Playing out your options…");
            return;
        };
        let Some(score) = debrief.score() else {
            hint(ui, "It ended before you had anything to decide.");
            return;
        };
        ui.label(RichText::new(format!("Decision score {score}")).size(17.0).strong());
        let step = isize::from(is_pressed(ui.ctx(), &[Key::ArrowDown]))
            - isize::from(is_pressed(ui.ctx(), &[Key::ArrowUp]));
        let mut chosen = (step != 0)
            .then(|| self.moment.saturating_add_signed(step).min(debrief.moments.len() - 1));
        for (place, moment) in debrief.moments.iter().enumerate() {
            let label = format!("At {:.1} s: {}", moment.tick.seconds(), moment.score());
            chosen = ui
                .selectable_label(place == self.moment, label)
                .clicked()
                .then_some(place)
                .or(chosen);
        }
        chosen.into_iter().for_each(|place| self.look_at(place));
    }

    fn judgement(&self, ui: &mut Ui, moment: &Moment) {
        let tape = self.take.tape();
        ui.columns_const(|[words, options]| {
            words.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                tape.remarks(moment).into_iter().for_each(|remark| _ = ui.label(remark));
            });
            hint(options, "What each option was worth, played out many times");
            let listed = moment.options.iter().enumerate();
            for (_, played) in
                listed.filter(|(rank, it)| *rank < OPTIONS_SHOWN - 1 || it.choice == moment.choice)
            {
                let colour = if played.choice == moment.choice { CASE } else { FAINT };
                options.horizontal(|ui| {
                    gauge(ui, played.worth, 110.0, colour);
                    let own = if played.choice == moment.choice { " (yours)" } else { "" };
                    ui.colored_label(
                        colour,
                        format!(
                            "{:.2}  {}{own}",
                            played.worth,
                            capitalised(&tape.phrase(played.choice))
                        ),
                    );
                });
            }
        });
    }

    fn mark(&self, diagram: &mut Diagram, moment: &Moment) {
        let tape = self.take.tape();
        let place = |player: crate::pitch::PlayerId| {
            tape.frame(moment.tick).players[player.index()].position
        };
        for other in moment.others.iter().filter(|other| !other.was_seen) {
            diagram.ring(place(other.player), 17.0, UNSEEN);
        }
        if let Choice::Skill(_, Some(with)) = moment.choice {
            diagram.arrow([place(tape.trainee), place(with)], 13.0, false, PAPER.into());
        }
        diagram.text(
            Vec2::new(8.0, 11.0),
            "Ring: not seen.  Dashed: an open pass.  Solid: your choice.",
            Align::Start,
        );
    }

    pub(super) fn debriefing(&mut self, ctx: &egui::Context, stage: &mut Stage) -> Option<Wish> {
        let (ui, mut wish) = (&mut whole_window(ctx, "debrief"), None);
        Panel::top("heading").frame(bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                if button(ui, "Next", &[Key::Enter, Key::R]) {
                    self.next();
                } else if button(ui, "Try again from here", &[Key::P]) {
                    self.phase = Phase::Frozen;
                } else if button(ui, "Save a clip", &[]) {
                    self.save_clip();
                }
                wish = self.ways_out(ui);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                self.verdict(ui);
            });
            notice(ui, &self.notice);
        });
        Panel::bottom("judgement").frame(bar()).resizable(false).exact_size(222.0).show(ui, |ui| {
            self.wind(ui);
            ui.horizontal_wrapped(|ui| self.decisions(ui));
            ui.separator();
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.in_hand().map(|moment| self.judgement(ui, moment)));
        });
        let mut board = self.side_by_side(ui, stage);
        self.in_hand()
            .filter(|it| it.tick == self.viewed)
            .into_iter()
            .for_each(|it| self.mark(&mut board.diagram, it));
        board.diagram.frame(stage.snapshot, &self.setup.layout, Some(self.take.tape().trainee));
        board.paint(ui);
        wish
    }
}
