//! The debrief: two sentences, or each decision with what it was worth, from the trainee's eyes
//! and from above.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Panel, RichText, Ui};

use super::{Phase, Stage, Training};
use crate::{
    app::{
        input::{Action, is_pressed},
        widgets::{
            BAD, CASE, FAINT, GOOD, bar, button, capitalised, gauge, hint, notice,
            who_is_free::OPEN, whole_window,
        },
    },
    coaching::{Diagram, Page, Sign, Summary},
    files::unused_path,
    pitch::{Colour, PlayerId, Tick},
    plot::drawing::{Align, Ink, PAPER},
};

const UNSEEN: Ink = Ink(Colour(255, 170, 60), 1.0);
const BETTER: Ink = Ink(Colour(255, 235, 90), 1.0);

fn judgement(ui: &mut Ui, page: &Page) {
    ui.columns_const(|[words, bars]| {
        words.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            page.remarks.iter().for_each(|remark| _ = ui.label(remark));
            page.asides.iter().for_each(|aside| _ = hint(ui, aside));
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

impl Training {
    fn in_hand(&self) -> Option<Page> {
        Some(self.repetition.page(self.debrief.as_ref()?.moments.get(self.moment)?))
    }

    /// The tick and the signs of the moment that is in hand.
    fn picture_in_hand(&self) -> Option<(Tick, Vec<Sign>)> {
        if self.is_detailed {
            return self.in_hand().map(|page| (page.tick, page.signs));
        }
        let Summary { well, next_time } = &self.debrief.as_ref()?.summary;
        let point = if self.moment == 0 {
            well.as_ref().or(next_time.as_ref())
        } else {
            next_time.as_ref()
        };
        point.map(|it| (it.tick, it.signs.clone()))
    }

    pub(super) fn look_at(&mut self, moment: usize) {
        self.moment = moment;
        self.viewed = self
            .picture_in_hand()
            .filter(|_| self.phase == Phase::Debrief)
            .map_or(self.viewed, |it| it.0);
    }

    /// Two sentences, of which a click shows the picture.
    fn summary(&mut self, ui: &mut Ui) {
        let Some(Summary { well, next_time }) = self.debrief.as_ref().map(|it| it.summary.clone())
        else {
            hint(ui, "Playing out your options…");
            return;
        };
        let shown = if well.is_some() { self.moment } else { 1 };
        let cards = [
            ("Well done", GOOD, well, "Nothing to pick out this time. Have another go."),
            ("Next time", BAD, next_time, "Nothing to change. Do that again."),
        ];
        for (place, (name, colour, point, otherwise)) in cards.into_iter().enumerate() {
            ui.label(RichText::new(name).size(16.0).color(colour));
            let words = RichText::new(point.as_ref().map_or(otherwise, |it| &it.words)).size(21.0);
            let card = egui::Button::selectable(place == shown && point.is_some(), words).wrap();
            let key = if place == 0 { Action::Previous } else { Action::Next };
            if (ui.add(card).clicked() || is_pressed(ui.ctx(), key)) && point.is_some() {
                self.look_at(place);
            }
        }
    }

    fn save_clip(&mut self) {
        let repetition = &self.repetition;
        let path = unused_path(
            &self.data.recordings(),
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

    fn mark(&self, diagram: &mut Diagram, (tick, signs): &(Tick, Vec<Sign>)) {
        let repetition = &self.repetition;
        let place = |player: PlayerId| repetition.frame(*tick).players[player.index()].position;
        let (here, mut key) = (place(repetition.trainee), Vec::new());
        for sign in signs {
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
                Sign::Line(ends) => {
                    diagram.dashes(ends.map(|end| diagram.ground.at(end)), 2.0, BETTER);
                    "Yellow line: the other defenders."
                }
                Sign::Gap(other) => {
                    diagram.dashes(
                        [here, place(other)].map(|end| diagram.ground.at(end)),
                        2.0,
                        BETTER,
                    );
                    let middle = diagram.ground.at(here.midpoint(place(other))) - Vec2::Y * 18.0;
                    diagram.text(
                        middle,
                        &format!("{:.0} m", here.distance(place(other))),
                        Align::Middle,
                    );
                    "The pale wedge is what you could see."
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
                } else if button(ui, "Try again", Action::Pause) {
                    self.phase = Phase::Frozen;
                } else if button(ui, "MP4", Action::Film) {
                    stage.handouts.film_repetition(self.repetition.clone());
                } else if button(
                    ui,
                    if self.is_detailed { "In short" } else { "The detail" },
                    Action::Debrief,
                ) {
                    self.is_detailed ^= true;
                    self.look_at(0);
                }
                self.ways_out(ui, stage);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                self.verdict(ui);
            });
            notice(ui, &self.notice);
        });
        Panel::bottom("judgement").frame(bar()).resizable(false).exact_size(222.0).show(ui, |ui| {
            self.wind(ui);
            if !self.is_detailed {
                return self.summary(ui);
            }
            ui.horizontal_wrapped(|ui| {
                self.decisions(ui);
                ui.button("Keep it as a recording").clicked().then(|| self.save_clip());
            });
            ui.separator();
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.in_hand().map(|page| judgement(ui, &page)));
        });
        let mut board = self.side_by_side(ui, stage);
        self.picture_in_hand()
            .filter(|it| it.0 == self.viewed)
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
