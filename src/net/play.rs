//! The match or drill that a host runs: people drive it, and the leader stops it and winds it back.

use std::{path::PathBuf, sync::Arc};

use strum::VariantArray;

use super::{
    Direction, Lobby, Question, SeatChoice, Status,
    debriefs::{Debriefs, Trainees},
    lobby::Listed,
    message::{LONGEST_LINE, Own},
};
use crate::{
    coaching::{Repetition, Steering},
    pitch::{
        MatchEvent, Official, PLAYERS, PlayerId, RestartKind, Side, Signal, Snapshot,
        TICKS_PER_SECOND, Tick, Vec2,
    },
    platform::background::Job,
    playing::{Stoppages, Turn},
    record::LiveRecording,
    results::Name,
    scenario::Setup,
    sim::{Instruction, Intervention, Match, Seat},
    timeline::Timeline,
};

/// How far back a match can be looked at. The rest is forgotten, so that its memory stays flat.
const KEPT: u32 = 30 * TICKS_PER_SECOND;
const MOST_LINES: usize = 30;

/// What is played, and where its recordings and results go.
#[derive(Clone)]
pub(crate) struct Programme {
    pub setup: Arc<Setup>,
    pub seed: u64,
    pub recordings: PathBuf,
    pub results: PathBuf,
}

/// A person who is there, with his controls if they are fresh.
pub(super) struct Sitter<'a> {
    pub name: &'a Name,
    pub seat: SeatChoice,
    pub steering: Option<Steering>,
}

pub(super) struct Play {
    pub programme: Programme,
    pub status: Status,
    /// The picture that everybody has.
    pub shown: Snapshot,
    pub has_news: bool,
    pub notices: Vec<String>,
    pub timeline: Timeline,
    /// The tick that is to be shown while play stands still.
    viewed: Tick,
    has_stepped: bool,
    /// See [`Lobby::take`].
    take: u32,
    repetition: u32,
    stoppages: [Stoppages; PLAYERS],
    awaited: Option<(Official, Vec2)>,
    pen: Vec<Vec<Vec2>>,
    questions: Vec<Question>,
    /// It outlives the questions that it is for, so that only one runs at a time.
    finding: Job<Vec<Vec<PlayerId>>>,
    /// A match's. A drill can be wound back, so it is recorded when it ends.
    recording: Option<LiveRecording>,
    trainees: Trainees,
    debriefs: Debriefs,
}

fn is_for_a_ball_out(kind: RestartKind) -> bool {
    matches!(kind, RestartKind::ThrowIn | RestartKind::GoalKick | RestartKind::Corner)
}

impl Play {
    pub(super) fn new(programme: Programme) -> Self {
        let timeline = Timeline::new(Match::new(programme.setup.clone(), programme.seed));
        let (status, notices, viewed, has_stepped, take, stoppages, awaited) = Default::default();
        let (pen, questions, finding, recording, trainees, debriefs) = Default::default();
        Self {
            shown: timeline.game().snapshot(),
            has_news: true,
            repetition: 1,
            programme,
            status,
            notices,
            timeline,
            viewed,
            has_stepped,
            take,
            stoppages,
            awaited,
            pen,
            questions,
            finding,
            recording,
            trainees,
            debriefs,
        }
    }

    fn game(&self) -> &Match {
        self.timeline.game()
    }

    fn is_a_drill(&self) -> bool {
        self.programme.setup.practice().is_some()
    }

    pub(super) fn begin_another(&mut self, programme: Programme) {
        self.end_the_recording();
        let is_the_same = Arc::ptr_eq(&programme.setup, &self.programme.setup);
        let old = std::mem::replace(self, Self::new(programme));
        (self.take, self.notices, self.debriefs) = (old.take + 1, old.notices, old.debriefs);
        self.repetition += if is_the_same { old.repetition } else { 0 };
        self.debriefs.move_on();
    }

    fn end_the_recording(&mut self) {
        if let Some(mut recording) = self.recording.take() {
            recording.finish();
            self.notices
                .extend(recording.report().filter(|_| matches!(recording.outcome, Some(Err(_)))));
        }
    }

    pub(super) fn finish(&mut self) {
        self.end_the_recording();
        self.debriefs.collect(true, &mut self.notices);
    }

    pub(super) fn seats(&self) -> Vec<(SeatChoice, String)> {
        let setup = self.game().setup();
        let is_a_person =
            |it: &PlayerId| !setup.layout.is_neutral(*it) && !setup.layout.mannequins.contains(it);
        let players = self.shown.playing().map(|it| it.0).filter(is_a_person);
        let players = players.map(|it| {
            (SeatChoice::Player(it), setup.briefings[0].positions[it.index()].role.to_string())
        });
        let officials = Official::VARIANTS
            .iter()
            .filter(|_| !self.is_a_drill())
            .map(|&it| SeatChoice::Official(it));
        let others = officials.chain([SeatChoice::Coach, SeatChoice::Spectator]);
        players.chain(others.map(|it| (it, String::new()))).collect()
    }

    /// A trainee gets his own debrief and the unit's, and the coach gets them all.
    pub(super) fn lobby(&self, people: Vec<Listed>, you: usize, leader: usize) -> Lobby {
        let (game, setup, him) = (self.game(), self.game().setup(), &people[you]);
        let (sheets, practice) = (game.sheets().clone(), setup.practice());
        let is_for_him = |name: &Name| *name == him.name || him.seat == SeatChoice::Coach;
        let mut questions = self.questions.clone();
        questions
            .iter_mut()
            .filter(|_| self.status == Status::Asking)
            .for_each(|it| it.open = None);
        Lobby {
            title: practice.map_or_else(
                || format!("{} v {}", sheets[Side::Home].name, sheets[Side::Away].name),
                |it| it.title(),
            ),
            notes: practice.map_or_else(String::new, |it| {
                format!("{} {}", it.drill.notes, sheets.plainly(&it.drill.aims().join(" ")))
            }),
            verdict: game
                .verdict()
                .filter(|_| self.status == Status::Ended)
                .map(|it| (sheets.plainly(&it.why), it.is_success)),
            reports: self
                .debriefs
                .reports
                .iter()
                .filter(|it| it.trainee.as_ref().is_none_or(is_for_him))
                .cloned()
                .collect(),
            layout: (*setup.layout).clone(),
            half_length: setup.half_length(),
            seats: self.seats(),
            status: self.status,
            take: self.take,
            repetition: self.repetition,
            span: [self.timeline.point_at(Tick(0)).tick, game.tick()],
            pen: self.pen.clone(),
            awaited: self.awaited,
            sheets,
            questions,
            people,
            you,
            leader,
        }
    }

    /// Those of this tick, if play went on in it.
    pub(super) fn events(&self) -> &[MatchEvent] {
        if self.has_stepped { self.game().events() } else { &[] }
    }

    pub(super) fn own(&self, seat: SeatChoice) -> Option<Own> {
        let (game, player) = (self.game(), seat.player().filter(|_| self.has_stepped)?);
        game.driven_by(Seat(player.into()))?;
        Some(Own { player, legs: game.legs(player), place: game.place_for(player) })
    }

    pub(super) fn signal(&mut self, seat: SeatChoice, signal: Signal) -> Result<(), String> {
        let is_his = match (seat, signal) {
            (SeatChoice::Official(Official::Referee), _) => !matches!(signal, Signal::Flag(_)),
            (SeatChoice::Official(him), Signal::Flag(by)) => him == by,
            (SeatChoice::Official(him), Signal::Give { restart, card: None }) => {
                self.awaited.is_some_and(|it| it.0 == him)
                    && restart.is_some_and(|it| is_for_a_ball_out(it.0))
            }
            _ => false,
        };
        (is_his && self.status == Status::Playing).then(|| self.timeline.signal(signal));
        is_his.then_some(()).ok_or_else(|| "That signal is another's to give.".to_owned())
    }

    pub(super) fn answer(&mut self, seat: SeatChoice, said: Vec<PlayerId>) {
        let his = self.questions.iter_mut().find(|it| seat.player() == Some(it.player));
        if let Some(question) = his.filter(|_| self.status == Status::Asking) {
            question.said = Some(PlayerId::all().filter(|it| said.contains(it)).collect());
        }
    }

    fn ask(&mut self, sitters: &[Sitter]) {
        let players = Vec::from_iter(
            sitters
                .iter()
                .filter_map(|it| it.seat.player())
                .filter(|&it| self.shown.is_playing(it)),
        );
        self.questions =
            players.iter().map(|&player| Question { player, said: None, open: None }).collect();
        let (timeline, tick) = (self.timeline.clone(), self.viewed);
        let open = move |&player: &PlayerId| {
            Repetition::passage(&timeline, player, [tick, tick]).open(tick)
        };
        (self.finding, self.status) =
            (Job::start(move || players.iter().map(open).collect()), Status::Asking);
    }

    fn kick_off(&mut self) {
        if !self.is_a_drill() {
            self.recording = Some(LiveRecording::start(&self.programme.recordings, self.game()));
            for term in [
                Instruction::Brisk,
                Instruction::KeepBench(Side::Home),
                Instruction::KeepBench(Side::Away),
            ] {
                // None of these is ever refused.
                _ = self.timeline.intervene(Intervention::Instruction(term));
            }
        }
    }

    fn play_on(&mut self) {
        if self.is_a_drill() && self.viewed < self.game().tick() {
            self.timeline.rewind(self.timeline.point_at(self.viewed));
            self.trainees.rewind(self.viewed);
            self.debriefs.move_on();
            self.take += 1;
        }
        (self.pen, self.questions) = Default::default();
        (self.shown, self.viewed, self.status) =
            (self.game().snapshot(), self.game().tick(), Status::Playing);
    }

    /// One that does not fit the moment is ignored: it may have crossed with the end of a repetition.
    pub(super) fn obey(&mut self, direction: Direction, sitters: &[Sitter]) {
        use {Direction as Do, Status::*};
        let is_before_the_end = self.game().verdict().is_some_and(|it| self.viewed < it.tick);
        let is_still = matches!(self.status, Frozen | Ended);
        match (direction, self.status) {
            (Do::Play, Lobby) => {
                self.kick_off();
                self.play_on();
            }
            (Do::Play, Frozen | Ended) if is_before_the_end || !self.game().is_over() => {
                self.play_on()
            }
            (Do::Freeze, Playing | Asking) => {
                self.status = if self.game().is_over() { Ended } else { Frozen }
            }
            (Do::Wind(to), _) if is_still => {
                (self.pen, self.questions) = Default::default();
                self.viewed = self.timeline.point_at(to).tick;
            }
            (Do::Draw(line), _) if is_still && line.len() <= LONGEST_LINE => {
                let field = self.programme.setup.layout.field;
                self.pen.push(
                    line.into_iter()
                        .filter(|it| it.is_finite())
                        .map(|it| field.within_lines(it, -10.0))
                        .collect(),
                );
                self.pen.drain(..self.pen.len().saturating_sub(MOST_LINES));
            }
            (Do::Erase, _) => _ = self.pen.pop(),
            (Do::Ask, Playing | Frozen | Ended) if !self.finding.is_busy() => self.ask(sitters),
            (Do::Next, Playing | Frozen | Ended) if self.is_a_drill() || self.status == Ended => {
                let seed = self.programme.seed.wrapping_add(1);
                self.begin_another(Programme { seed, ..self.programme.clone() });
            }
            _ => {}
        }
    }

    fn drive(&mut self, sitters: &[Sitter]) {
        let steering = |seat| {
            sitters.iter().find(|it| it.seat == seat).and_then(|it| Some((it.name, it.steering?)))
        };
        for player in PlayerId::all() {
            let his =
                steering(SeatChoice::Player(player)).filter(|_| self.shown.is_playing(player));
            let his = his.filter(|_| {
                self.stoppages[player.index()].turn(player, self.timeline.game(), &self.shown)
                    != Turn::Cases
            });
            self.timeline.drive(Seat(player.into()), his.map(|it| (player, it.1.controls)));
            if let Some((name, steering)) =
                his.filter(|_| self.programme.setup.practice().is_some())
            {
                self.trainees.note(player, name, self.shown.tick + Tick(1), steering.intent);
            }
        }
        for &official in Official::VARIANTS {
            self.timeline.officiate(
                official,
                steering(SeatChoice::Official(official)).map(|it| it.1.controls),
            );
        }
    }

    /// The one who is to say what play restarts with, if it waits for that.
    fn awaited(&self) -> Option<(Official, Vec2)> {
        let (game, at) = (self.game(), self.game().place_in_question());
        let kind = self.shown.restart.filter(|_| game.awaits_a_restart())?.kind;
        let assistant = Official::on_the_line(at, kind == RestartKind::ThrowIn);
        let assistant =
            assistant.filter(|&it| is_for_a_ball_out(kind) && game.officiated(it).is_some());
        Some((assistant.unwrap_or(Official::Referee), at))
    }

    pub(super) fn step(&mut self, sitters: &[Sitter]) {
        self.has_news |= self.debriefs.collect(false, &mut self.notices);
        if let Some(open) = self.finding.take() {
            self.questions.iter_mut().zip(open).for_each(|(it, open)| it.open = Some(open));
            self.has_news = true;
        }
        self.has_stepped = self.status == Status::Playing;
        if !self.has_stepped {
            if self.shown.tick != self.viewed {
                self.timeline.watch([self.viewed; 2], |game| self.shown = game.snapshot());
            }
            return;
        }
        self.drive(sitters);
        self.timeline.step();
        (self.shown, self.viewed) = (self.game().snapshot(), self.game().tick());
        let awaited = self.awaited();
        self.has_news |= std::mem::replace(&mut self.awaited, awaited) != awaited;
        if let Some(recording) = &mut self.recording {
            recording.add(self.timeline.game());
            self.timeline.forget_before(Tick(self.viewed.0.saturating_sub(KEPT)));
        }
        if self.game().is_over() {
            (self.status, self.has_news) = (Status::Ended, true);
            self.end_the_recording();
            self.is_a_drill()
                .then(|| self.debriefs.begin(&self.timeline, &self.trainees, &self.programme));
        }
    }
}
