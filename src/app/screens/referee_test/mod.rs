//! The referee's test in the window: the form, the clips and the report.

mod clip;
mod form;
mod picture;
mod report;
#[cfg(test)]
mod tests;

use std::error::Error;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui::Ui};

use self::{form::TestForm, report::ReportPage};
use crate::{
    app::{
        Launch,
        input::{Keys, dropped},
        state::{AddScreen, Frame, Navigate, Screen, TestReferee, entitle},
        widgets::button,
    },
    files::DataFolder,
    platform::clock,
    refereeing::{Answer, ClipMaker, Exam, Phase, Ruling, Sitting, TestPlan},
    results::Name,
};

/// What a key or a button on one of the test's pages asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    Begin,
    Show,
    Answer(Answer),
    Replay,
    /// The next clip of the set.
    Compare,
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

enum Page {
    Form,
    Clip {
        exam: Box<Exam>,
        /// Whether the feedback is seen from where he stood, and not close up.
        own_view: bool,
        /// A whole ruling, while he is choosing it.
        draft: Ruling,
    },
    Report(ReportPage),
}

#[derive(Resource)]
pub(crate) struct Quiz {
    page: Page,
    form: TestForm,
    data: DataFolder,
    /// Why the last command failed.
    trouble: Option<String>,
}

impl Quiz {
    /// The form, filled in. With a name the test begins at once.
    fn open(name: Option<&Name>, paper: TestPlan, data: DataFolder) -> Self {
        let mut quiz =
            Self { page: Page::Form, form: TestForm::of(name, paper), data, trouble: None };
        if name.is_some() {
            quiz.obey(Command::Begin);
        }
        quiz
    }

    fn obey(&mut self, command: Command) {
        self.trouble = self.try_to(command).err().map(|error| error.to_string());
    }

    fn try_to(&mut self, command: Command) -> Result<(), Box<dyn Error>> {
        match (&mut self.page, command) {
            (Page::Form, Command::Begin) => {
                let (name, paper) = self.form.read()?;
                let sitting = Sitting::begin(name, paper, clock::now());
                let exam = Exam::begin(ClipMaker::open()?, sitting, self.data.results())?;
                self.page = Page::Clip { exam: Box::new(exam), own_view: false, draft: default() };
            }
            (Page::Form, Command::SavedResults) => {
                self.page = Page::Report(ReportPage::of_folder(&self.data));
            }
            (Page::Clip { exam, .. }, Command::Show) => exam.show(),
            (Page::Clip { exam, draft, .. }, Command::Answer(given)) => {
                *draft = default();
                exam.answer(given)?;
            }
            (Page::Clip { exam, .. }, Command::Compare) => exam.compare(),
            (Page::Clip { exam, .. }, Command::Replay) => exam.replay(),
            (Page::Clip { exam, .. }, Command::Step(ticks)) => exam.step(ticks),
            (Page::Clip { own_view, .. }, Command::Swap) => *own_view ^= true,
            (Page::Clip { exam, .. }, Command::GoOn) if !exam.is_finished() => exam.go_on()?,
            (Page::Clip { exam, .. }, Command::End) if exam.sitting.answers.is_empty() => {
                self.page = Page::Form;
            }
            (Page::Clip { exam, .. }, Command::GoOn | Command::End) => {
                let (report, saved) = ReportPage::after(&exam.sitting, &self.data);
                self.page = Page::Report(report);
                saved.map_err(|error| format!("Not saved: {error}"))?;
            }
            (Page::Report(report), Command::Export) => report.export()?,
            (Page::Report(_), Command::Another) => {
                self.form.seed = TestPlan::fresh().seed.to_string();
                self.page = Page::Form;
            }
            _ => {}
        }
        Ok(())
    }

    /// Where he is in the test, for the title bar. It gives no answer away.
    fn whereabouts(&self) -> String {
        match &self.page {
            Page::Form => format!("{} | seed {}", self.form.name, self.form.seed),
            Page::Report(report) => format!("{} right", report.report().right),
            Page::Clip { exam, .. } => {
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

impl FromWorld for Quiz {
    fn from_world(world: &mut World) -> Self {
        let data = world.resource::<Launch>().folder.clone();
        match world.resource() {
            TestReferee::Set(name, plan) => Self::open(name.as_ref(), plan.clone(), data),
            TestReferee::Results => {
                let page = Page::Report(ReportPage::of_folder(&data));
                Self { page, ..Self::open(None, TestPlan::fresh(), data) }
            }
        }
    }
}

/// A click or any of the keys puts `command` in `chosen`.
fn offer(
    ui: &mut Ui,
    label: &str,
    keys: impl Into<Keys>,
    command: Command,
    chosen: &mut Option<Command>,
) {
    if button(ui, label, keys) {
        chosen.get_or_insert(command);
    }
}

pub(super) fn plugin(app: &mut App) {
    let frame = (
        picture::play.in_set(Frame::Step),
        (picture::ring_the_foul, take_dropped_files, set_title).in_set(Frame::Draw),
    );
    app.built::<Quiz>(Screen::RefereeTest)
        .draws(Screen::RefereeTest, (picture::label_the_planes, show))
        .add_systems(Update, frame.run_if(in_state(Screen::RefereeTest)));
}

fn show(mut contexts: EguiContexts, mut commands: Commands, quiz: ResMut<Quiz>) -> Result {
    let (ctx, quiz) = (contexts.ctx_mut()?, quiz.into_inner());
    let trouble = quiz.trouble.as_deref();
    let command = match &mut quiz.page {
        Page::Form => quiz.form.show(ctx, trouble),
        Page::Clip { exam, own_view, draft } => clip::show(ctx, exam, (*own_view, draft), trouble),
        Page::Report(report) => report.show(ctx, trouble),
    };
    match command {
        Some(Command::Home) => commands.back(),
        Some(command) => quiz.obey(command),
        None => {}
    }
    Ok(())
}

fn take_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut quiz: ResMut<Quiz>) {
    let paths = dropped(&mut drops);
    if let (Page::Report(report), [_, ..]) = (&mut quiz.page, &paths[..]) {
        report.take_in(&paths);
    }
}

fn set_title(quiz: Res<Quiz>, mut window: Single<&mut Window>) {
    entitle(&mut window, ["Referee's test".to_owned(), quiz.whereabouts()]);
}
