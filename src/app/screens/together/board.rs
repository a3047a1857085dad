//! The board beside a player's eyes. What the leader does on it, everybody sees.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, Panel, RichText, Slider, Ui};

use super::{Party, Surroundings};
use crate::{
    app::{
        input::{Action, is_pressed},
        widgets::{
            BAD, CASE, GOOD, bar, button, fixed_bar, heading, hint, page, pick,
            pitch_board::PitchBoard,
            scoreline, title, top_bar,
            who_is_free::{self, OPEN},
            whole_window,
        },
    },
    files::in_a_row,
    net::{Direction, LONGEST_LINE, Lobby, Question, Report, SeatChoice, Status, ToHost},
    pitch::{Colour, PlayerId, Snapshot, TICK_S, Tick},
    plot::drawing::Align,
    refereeing::lesson::PenLine,
};

const INK: Colour = Colour(255, 214, 64);
/// A line gets a new point when the pointer has gone this share of the board's width.
const PEN_STEP: f32 = 0.012;

impl Party {
    /// The one who was chosen, or one's own, or any trainee's.
    pub(super) fn eyes(&self, lobby: &Lobby, snapshot: &Snapshot) -> PlayerId {
        let trainees = lobby.people.iter().filter_map(|it| it.seat.player());
        let all = self
            .watched
            .into_iter()
            .chain(lobby.seat().player())
            .chain(trainees)
            .chain(snapshot.holder);
        all.chain(PlayerId::all()).find(|&it| snapshot.is_playing(it)).unwrap_or(PlayerId::at(0))
    }

    /// Puts "Who is free?" to each trainee here in turn. Returns whether the screen is blank for it.
    pub(super) fn is_asked(
        &mut self,
        ctx: &egui::Context,
        lobby: &Lobby,
        around: &Surroundings,
    ) -> bool {
        let is_for = |it: &Question, seat: SeatChoice| {
            lobby.status == Status::Asking && seat.player() == Some(it.player)
        };
        if !self
            .people
            .iter()
            .any(|person| lobby.questions.iter().any(|it| is_for(it, person.seat())))
        {
            return false;
        }
        let unanswered = self.people.iter_mut().find_map(|person| {
            Some((
                lobby
                    .questions
                    .iter()
                    .find(|it| is_for(it, person.seat()) && it.said.is_none())?
                    .player,
                person,
            ))
        });
        if let Some((player, person)) = unanswered {
            let (scene, done) = (
                (&around.shown.snapshot, &lobby.sheets),
                format!("That is {}'s answer", lobby.name(player)),
            );
            who_is_free::ask(ctx, scene, (player, &mut person.said), &done)
                .then(|| person.guest.ask(ToHost::Answer(person.said.clone())));
            return true;
        }
        who_is_free::blank(ctx);
        page(ctx, "answered", |ui| {
            title(
                ui,
                format!(
                    "{} shows the picture when everybody has answered.",
                    lobby.people[lobby.leader].name
                ),
            );
            (self.leads() && button(ui, "Show it", Action::Dismiss))
                .then(|| self.direct(Direction::Freeze));
            button(ui, "Seats", None).then(|| self.shows_seats = true);
        });
        true
    }

    fn directions(&mut self, ui: &mut Ui, lobby: &Lobby, viewed: Tick) {
        let is_still = matches!(lobby.status, Status::Frozen | Status::Ended);
        let can_go_on = lobby.status == Status::Frozen
            || lobby.verdict.is_some() && viewed.after(1.0) < lobby.span[1];
        let next = if lobby.layout.is_drill { "Next repetition" } else { "Another match" };
        let all = [
            (lobby.status == Status::Playing, "Freeze", Action::Pause, Direction::Freeze),
            (lobby.status == Status::Asking, "Show them", Action::Confirm, Direction::Freeze),
            (
                is_still && can_go_on,
                if lobby.layout.is_drill { "Play on from here" } else { "Play on" },
                Action::PlayOn,
                Direction::Play,
            ),
            (lobby.status != Status::Asking, "Who is free?", Action::Blank, Direction::Ask),
            (
                is_still && (lobby.layout.is_drill || lobby.status == Status::Ended),
                next,
                Action::NextRepetition,
                Direction::Next,
            ),
            (!lobby.pen.is_empty(), "Rub out", Action::Remove, Direction::Erase),
        ];
        for (_, label, key, direction) in all.into_iter().filter(|it| it.0) {
            button(ui, label, key).then(|| self.direct(direction));
        }
    }

    fn wind(&mut self, ui: &mut Ui, lobby: &Lobby, viewed: Tick) {
        let ([first, last], mut wanted) = (lobby.span, viewed.0);
        let step = i32::from(is_pressed(ui.ctx(), Action::Later))
            - i32::from(is_pressed(ui.ctx(), Action::Earlier));
        ui.spacing_mut().slider_width = ui.available_width() - 80.0;
        let slider = Slider::new(&mut wanted, first.0..=last.0)
            .smart_aim(false)
            .clamping(egui::SliderClamping::Edits);
        let slider =
            slider.custom_formatter(|tick, _| format!("{:.2} s", tick * f64::from(TICK_S)));
        let slider = slider.custom_parser(|text| {
            Some(text.trim_end_matches([' ', 's']).parse::<f64>().ok()? / f64::from(TICK_S))
        });
        if ui.add_enabled(self.leads(), slider).changed() || step != 0 {
            self.direct(Direction::Wind(Tick(wanted.saturating_add_signed(25 * step))));
        }
    }

    fn report(&mut self, ui: &mut Ui, report: &Report) {
        let score = report.score.map_or("no score".to_owned(), |it| format!("{it} of 100"));
        heading(
            ui,
            &format!(
                "{}: {score}",
                report.trainee.as_ref().map_or("The unit".to_owned(), ToString::to_string)
            ),
        );
        for remark in &report.remarks {
            let colour =
                remark.is_good.map_or(ui.visuals().text_color(), |it| if it { GOOD } else { BAD });
            let line =
                egui::Button::selectable(false, RichText::new(&remark.words).color(colour)).wrap();
            ui.add(line).clicked().then(|| self.direct(Direction::Wind(remark.tick)));
        }
    }

    /// Answers and debriefs.
    fn findings(&mut self, ui: &mut Ui, lobby: &Lobby) {
        let listed = |all: &[PlayerId]| in_a_row(all.iter().map(|&it| lobby.name(it)).collect());
        for Question { player, said, open } in &lobby.questions {
            match (lobby.name(*player), said, open) {
                (name, Some(said), Some(open)) => {
                    who_is_free::mark(ui, &name, [said, open], listed)
                }
                (name, Some(_), None) => _ = ui.label(format!("{name} has answered.")),
                (name, None, _) => _ = hint(ui, format!("{name} has not answered.")),
            }
        }
        if let Some((why, is_success)) = &lobby.verdict {
            let (word, colour) =
                if *is_success { ("Success", GOOD) } else { ("Not this time", BAD) };
            ui.label(RichText::new(format!("{word}: {why}")).size(18.0).color(colour));
            lobby.reports.is_empty().then(|| hint(ui, "Playing out everybody's options…"));
        }
        let mut reports = Vec::<Report>::new();
        for report in self.people.iter().flat_map(|it| &it.guest.lobby).flat_map(|it| &it.reports) {
            reports.extend((!reports.contains(report)).then(|| report.clone()));
        }
        reports.iter().for_each(|report| self.report(ui, report));
    }

    fn pen(&mut self, board: &PitchBoard, view: Rect) {
        let is_far = |at: &Vec2| {
            self.line.last().is_none_or(|last| last.distance(*at) > PEN_STEP * view.width())
        };
        let next = board.pointer().filter(|it| board.response.dragged() && is_far(it));
        self.line.extend(board.grabbed().into_iter().chain(next));
        if self.line.len() >= LONGEST_LINE || !self.line.is_empty() && !board.response.dragged() {
            let line = std::mem::take(&mut self.line);
            self.line.extend(line.last().filter(|_| board.response.dragged()));
            self.direct(Direction::Draw(line));
        }
    }

    pub(super) fn board(&mut self, ctx: &egui::Context, lobby: &Lobby, around: &mut Surroundings) {
        let (ui, snapshot) = (&mut whole_window(ctx, "board"), &around.shown.snapshot);
        let (is_still, mut eyes) =
            (matches!(lobby.status, Status::Frozen | Status::Ended), self.eyes(lobby, snapshot));
        top_bar(ui, |ui| {
            match self.leads() {
                true => self.directions(ui, lobby, snapshot.tick),
                false if lobby.status == Status::Ended => title(ui, "It has ended"),
                false => {
                    title(ui, format!("{:.20} has stopped play", lobby.people[lobby.leader].name))
                }
            }
            button(ui, "Seats", Action::Menu).then(|| self.shows_seats = true);
            ui.label("Eyes of");
            let before = eyes;
            pick(ui, &mut eyes, snapshot.playing().map(|it| it.0), |&it| {
                format!("{:.16}", lobby.name(it))
            });
            (eyes != before).then(|| self.watched = Some(eyes));
        });
        Panel::bottom("time").frame(bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                (!lobby.layout.is_drill).then(|| scoreline::show(ui, snapshot, &around.fixture, &self.events, 0));
                let how = if self.leads() && is_still { "Drag on the board to draw. Everybody sees your lines, and the moment that you wind to." } else { "" };
                match self.notice.text() {
Some(notice) => ui.colored_label(CASE, notice),
None => hint(ui, format!("Click a player to look through his eyes. {how}")),
};
            });
            is_still.then(|| self.wind(ui, lobby, snapshot.tick));
        });
        if !lobby.questions.is_empty() || lobby.verdict.is_some() {
            fixed_bar(
                ui,
                Panel::bottom("findings"),
                if lobby.verdict.is_some() { 200.0 } else { 96.0 },
                |ui| self.findings(ui, lobby),
            );
        }
        let whole =
            Rect::from_center_half_size(Vec2::ZERO, lobby.layout.field.corner()).inflate(3.0);
        let view = snapshot
            .playing()
            .fold(lobby.layout.grid.unwrap_or(whole), |view, it| view.union_point(it.1.position));
        let lines = Vec::from_iter(
            lobby
                .pen
                .iter()
                .chain([&self.line])
                .map(|it| PenLine(INK, it.iter().map(|at| at.extend(0.0)).collect())),
        );
        let mut board = PitchBoard::beside_eyes(
            ui,
            &mut around.monitors,
            (snapshot, &around.fixture),
            (view, eyes),
            &lines,
        );
        let (diagram, place) =
            (&mut board.diagram, |it: PlayerId| snapshot.players[it.index()].position);
        for mate in lobby
            .questions
            .iter()
            .filter(|it| it.player == eyes)
            .flat_map(|it| it.open.iter().flatten())
        {
            diagram.arrow([eyes, *mate].map(place), 13.0, true, OPEN);
        }
        diagram.frame(snapshot, &lobby.layout, Some(eyes));
        for (player, name) in snapshot
            .playing()
            .filter_map(|it| Some((it.0, lobby.sitter(SeatChoice::Player(it.0))?)))
        {
            diagram.text(
                diagram.ground.at(place(player)) + Vec2::Y * 22.0,
                &format!("{name:.14}"),
                Align::Middle,
            );
        }
        for PenLine(ink, points) in &lines {
            diagram.drawing.line(
                Vec::from_iter(points.iter().map(|it| diagram.ground.at(it.truncate()))),
                3.0,
                *ink,
            );
        }
        self.watched =
            board.clicked().and_then(|at| board.player_at(snapshot, at)).or(self.watched);
        (self.leads() && is_still).then(|| self.pen(&board, view));
        board.paint(ui);
    }
}
