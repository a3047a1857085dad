//! The referee's test in the window: the form, the clips and the report.

mod board;
mod clip;
mod form;
mod picture;
#[cfg(test)]
mod tests;
mod widgets;

use std::{error::Error, path::PathBuf, time::SystemTime};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::{board::Board, form::Form};
use crate::{
    app::{Frame, ui},
    platform::clock,
    refereeing::{Answer, ClipMaker, Exam, Phase, Sitting, TestPlan},
    results::Name,
};

/// What a key or a button on one of the test's screens asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Begin,
    Show,
    Answer(Answer),
    Replay,
    /// By so many ticks.
    Step(i8),
    /// Between the close-up and his own view.
    Swap,
    /// To the next clip, or after the last to the report.
    GoOn,
    End,
    SavedResults,
    Export,
    Another,
    Home,
}

enum Screen {
    Form,
    Clip {
        exam: Box<Exam>,
        /// Whether the feedback is seen from where he stood, and not close up.
        own_view: bool,
    },
    Report(Board),
}

/// The test is on the screen for as long as this exists.
#[derive(Resource)]
pub(super) struct Quiz {
    screen: Screen,
    form: Form,
    /// Where results are saved.
    folder: PathBuf,
    /// Why the last action failed.
    trouble: Option<String>,
}

impl Quiz {
    /// The form, filled in. With a name the test begins at once.
    pub(super) fn open(name: Option<&Name>, paper: TestPlan, folder: PathBuf) -> Self {
        let mut quiz =
            Self { screen: Screen::Form, form: Form::of(name, paper), folder, trouble: None };
        if name.is_some() {
            quiz.obey(Action::Begin);
        }
        quiz
    }

    fn obey(&mut self, action: Action) {
        self.trouble = self.try_to(action).err().map(|error| error.to_string());
    }

    fn try_to(&mut self, action: Action) -> Result<(), Box<dyn Error>> {
        match (&mut self.screen, action) {
            (Screen::Form, Action::Begin) => {
                let (name, paper) = self.form.read()?;
                let sitting = Sitting::begin(name, paper, clock::now());
                let exam = Exam::begin(ClipMaker::open()?, sitting, self.folder.clone())?;
                self.screen = Screen::Clip { exam: Box::new(exam), own_view: false };
            }
            (Screen::Form, Action::SavedResults) => {
                self.screen = Screen::Report(Board::of_folder(&self.folder)?);
            }
            (Screen::Clip { exam, .. }, Action::Show) => exam.show(),
            (Screen::Clip { exam, .. }, Action::Answer(given)) => exam.answer(given),
            (Screen::Clip { exam, .. }, Action::Replay) => exam.replay(),
            (Screen::Clip { exam, .. }, Action::Step(ticks)) => exam.step(ticks),
            (Screen::Clip { own_view, .. }, Action::Swap) => *own_view ^= true,
            (Screen::Clip { exam, .. }, Action::GoOn) if !exam.is_finished() => exam.go_on()?,
            (Screen::Clip { exam, .. }, Action::End) if exam.sitting.answers.is_empty() => {
                self.screen = Screen::Form;
            }
            (Screen::Clip { exam, .. }, Action::GoOn | Action::End) => {
                let (board, saved) = Board::after(&exam.sitting, &self.folder);
                self.screen = Screen::Report(board);
                saved.map_err(|error| format!("Not saved: {error}"))?;
            }
            (Screen::Report(board), Action::Export) => board.export()?,
            (Screen::Report(_), Action::Another) => {
                self.form.seed = TestPlan::fresh().seed.to_string();
                self.screen = Screen::Form;
            }
            _ => {}
        }
        Ok(())
    }

    /// Where he is in the test, for the title bar. It gives no answer away.
    fn whereabouts(&self) -> String {
        match &self.screen {
            Screen::Form => format!("{} | seed {}", self.form.name, self.form.seed),
            Screen::Report(board) => format!("{} right", board.report().right),
            Screen::Clip { exam, .. } => {
                let state = match (exam.phase(), exam.marked()) {
                    (_, Some(marked)) if marked.is_right() => "right",
                    (_, Some(_)) => "wrong",
                    (Phase::Ready, _) => "ready",
                    (Phase::Showing, _) => "showing",
                    _ => "your answer",
                };
                format!("{} | {state}", clip::number(exam))
            }
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let in_a_test = resource_exists::<Quiz>;
    app.add_plugins(picture::plugin)
        .add_systems(Update, set_title.run_if(in_a_test).in_set(Frame::Draw))
        .add_systems(EguiPrimaryContextPass, show.run_if(in_a_test).in_set(ui::Overlays));
}

fn show(mut contexts: EguiContexts, mut commands: Commands, quiz: ResMut<Quiz>) -> Result {
    let (ctx, quiz) = (contexts.ctx_mut()?, quiz.into_inner());
    let trouble = quiz.trouble.as_deref();
    let action = match &mut quiz.screen {
        Screen::Form => quiz.form.show(ctx, trouble),
        Screen::Clip { exam, own_view } => clip::show(ctx, exam, *own_view, trouble),
        Screen::Report(board) => board.show(ctx, trouble),
    };
    match action {
        Some(Action::Home) => commands.remove_resource::<Quiz>(),
        Some(action) => quiz.obey(action),
        None => {}
    }
    Ok(())
}

fn set_title(quiz: Res<Quiz>, mut window: Single<&mut Window>) {
    ui::entitle(&mut window, ["Offside test".to_owned(), quiz.whereabouts()]);
}
