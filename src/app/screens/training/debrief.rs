//! The debrief: each decision from the trainee's eyes and from above, with what it was worth.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Panel, RichText, Ui};

use super::{Phase, Session, Stage, stepping_in::OPEN};
use crate::{
    app::{
        input::{Action, is_pressed},
        widgets::{CASE, FAINT, bar, button, capitalised, gauge, hint, notice, whole_window},
    },
    coaching::{Diagram, Page, Sign},
    files::unused_path,
    pitch::{Colour, PlayerId},
    plot::drawing::{Align, Ink, PAPER},
};

const UNSEEN: Ink = Ink(Colour(255, 170, 60), 1.0);
const BETTER: Ink = Ink(Colour(255, 235, 90), 1.0);

fn judgement(ui: &mut Ui, page: &Page) {
    ui.columns_const(|[words, bars]| {
        words.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            page.remarks.iter().for_each(|remark| _ = ui.label(remark));
        });
        hint(bars, page.heading);
        for bar in &page.bars {
            let (colour, own) = if bar.is_own { (CASE, " (yours)") } else { (FAINT, "") };
            bars.horizontal(|ui| {
                bar.score
                    .into_iter()
                    .for_each(|it| gauge(ui, f32::from(it) / 100.0, 110.0, colour));
                ui.colored_label(colour, capitalised(&bar.label) + own);
            });
        }
    });
}

impl Session {
    fn in_hand(&self) -> Option<Page> {
        Some(self.repetition.page(self.debrief.as_ref()?.moments.get(self.moment)?))
    }

    pub(super) fn look_at(&mut self, moment: usize) {
        self.moment = moment;
        self.viewed = self
            .in_hand()
            .filter(|_| self.phase == Phase::Debrief)
            .map_or(self.viewed, |it| it.tick);
    }

    fn save_clip(&mut self) {
        let repetition = &self.repetition;
        let path = unused_path(
            &self.recordings,
            &format!("{}-{}", repetition.practice.drill.stem(), repetition.seed),
            "tlr",
        );
        let saved = repetition.timeline.record(&path).map_err(|error| error.to_string());
        self.notice = Some(saved.map(|()| {
            format!("Saved as {}, for the replay room or `touchline render`.", path.display())
        }));
    }

    fn decisions(&mut self, ui: &mut Ui) {
        let Some(debrief) = &self.debrief else {
            hint(ui, "Playing out your options…");
            return;
        };
        let score =
            debrief.score().map_or("No score".to_owned(), |it| format!("Decision score {it}"));
        ui.label(RichText::new(score).size(17.0).strong());
        let step = isize::from(is_pressed(ui.ctx(), Action::Next))
            - isize::from(is_pressed(ui.ctx(), Action::Previous));
        let mut chosen = (step != 0)
            .then(|| self.moment.saturating_add_signed(step).min(debrief.moments.len() - 1));
        for (place, moment) in debrief.moments.iter().enumerate() {
            let label = self.repetition.page(moment).title;
            chosen = ui
                .selectable_label(place == self.moment, label)
                .clicked()
                .then_some(place)
                .or(chosen);
        }
        chosen.into_iter().for_each(|place| self.look_at(place));
    }

    fn mark(&self, diagram: &mut Diagram, page: &Page) {
        let repetition = &self.repetition;
        let place = |player: PlayerId| repetition.frame(page.tick).players[player.index()].position;
        let (here, mut key) = (place(repetition.trainee), Vec::new());
        for sign in &page.signs {
            key.push(match *sign {
                Sign::OpenPass(mate) => {
                    diagram.arrow([here, place(mate)], 13.0, true, OPEN);
                    "Dashed: an open pass."
                }
                Sign::Unseen(player) => {
                    diagram.ring(place(player), 17.0, UNSEEN);
                    "Orange ring: not seen."
                }
                Sign::Better(to) => {
                    diagram.arrow([here, to], 22.0, false, BETTER);
                    "Yellow: the better choice."
                }
                Sign::Chosen(to) => {
                    diagram.arrow([here, to], 13.0, false, PAPER.into());
                    "White: your choice."
                }
                Sign::Track(ref places) => {
                    let points = Vec::from_iter(places.iter().map(|&it| diagram.ground.at(it)));
                    diagram.drawing.line(points, 2.5, PAPER);
                    "White line: where you went."
                }
                Sign::Place(to) => {
                    diagram.ring(to, 13.0, BETTER);
                    "Yellow ring: where your job was taking you."
                }
            });
        }
        key.dedup();
        diagram.text(Vec2::new(8.0, 11.0), &key.join("  "), Align::Start);
    }

    pub(super) fn debriefing(&mut self, ctx: &egui::Context, stage: &mut Stage) {
        let ui = &mut whole_window(ctx, "debrief");
        Panel::top("heading").frame(bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                if button(ui, "Next", Action::NextWhenOver) {
                    self.next();
                } else if button(ui, "Try again from here", Action::Pause) {
                    self.phase = Phase::Frozen;
                } else if button(ui, "Save a clip", None) {
                    self.save_clip();
                }
                self.ways_out(ui, stage);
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
                .show(ui, |ui| self.in_hand().map(|page| judgement(ui, &page)));
        });
        let mut board = self.side_by_side(ui, stage);
        self.in_hand()
            .filter(|it| it.tick == self.viewed)
            .into_iter()
            .for_each(|it| self.mark(&mut board.diagram, &it));
        board.diagram.frame(
            &stage.shown.snapshot,
            &self.setup.layout,
            Some(self.repetition.trainee),
        );
        board.paint(ui);
    }
}
