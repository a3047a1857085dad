//! Teaching in a match: the person's actions become cases, which he can edit and save as a style.

mod editor;
mod form;
mod lists;
mod team_cases;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2},
};

use self::{editor::CaseEditor, team_cases::TeamCases};
use super::Live;
use crate::{
    app::{
        Launch,
        input::Action,
        seat::Avatar,
        state::KickOff,
        viewer::shown::{Inspected, Shown, Subject, nearest},
        widgets::{CASE, MARGIN, panel, problem},
    },
    files::counted,
    learn::{acquire::acquire, watch::Watcher},
    pitch::{Side, Snapshot},
    sim::{Intervention, Match},
};

pub(super) use editor::show as show_editor;

/// Real seconds between two looks at the files.
const RELOAD_S: f32 = 1.0;

#[derive(Resource)]
pub(crate) struct Lessons {
    /// Home's and away's. A drill has none, since it chooses its cases itself.
    teams: [Option<TeamCases>; 2],
    /// There is one while teaching is on.
    watcher: Option<Watcher>,
    /// The team and the case that were last taught or edited.
    latest: Option<(Side, String)>,
    editor: Option<CaseEditor>,
    /// What is still to be said of the last action.
    news: Option<String>,
    /// Real seconds since the last look at the files.
    waited_s: f32,
}

impl FromWorld for Lessons {
    fn from_world(world: &mut World) -> Self {
        match world.resource::<KickOff>() {
            KickOff::Teaching => _ = world.write_message(Action::Teach),
            KickOff::EditingCases => _ = world.write_message(Action::Cases),
            _ => {}
        }
        let launch = world.resource::<Launch>();
        let teams = [0, 1].map(|side| {
            let origin = launch.choices.cases[side].as_deref().unwrap_or("standard");
            let origin = Some(origin).filter(|_| launch.setup.practice().is_none())?;
            TeamCases::open(&launch.folder, origin, &launch.setup.briefings[side].mind).ok()
        });
        Self { teams, watcher: None, latest: None, editor: None, news: None, waited_s: 0.0 }
    }
}

impl Lessons {
    /// Takes in one tick of the match.
    pub(crate) fn watch(&mut self, game: &Match, frame: &Snapshot) {
        let Some(watcher) = &mut self.watcher else { return };
        for action in watcher.see(frame.clone(), game.events(), game.avatar()) {
            let (side, setup) = (action.player.side(), game.setup());
            let Some((team, case)) = self.teams[side as usize]
                .as_mut()
                .zip(action.case(&setup.layout, &setup.briefings))
            else {
                continue;
            };
            let measure = setup.briefings[side as usize].mind.measure();
            let place = team.edit(|own| acquire(&mut own.cases, case, &measure)).place;
            team.document.end_edit();
            let solution = &team.own().cases[place].solution;
            let shown = counted(solution.shown, "time");
            self.news = Some(format!(
                "Learned \"{}\", shown {shown}. {} takes it back.",
                solution.name,
                Action::UndoLesson.key()
            ));
            self.latest = Some((side, solution.name.clone()));
        }
    }

    fn taught(&self) -> usize {
        self.teams
            .iter()
            .flatten()
            .flat_map(|team| &team.own().cases)
            .filter(|case| case.solution.shown > 0)
            .count()
    }

    /// For the window's title.
    pub(crate) fn state(&self) -> Option<String> {
        let editing = self.editor.as_ref().map(|editor| editor.state(&self.teams));
        editing.or(self
            .watcher
            .as_ref()
            .map(|_| format!("teaching, {}", counted(self.taught(), "case"))))
    }
}

/// A condition for a system to run.
pub(crate) fn is_editing(lessons: Option<Res<Lessons>>) -> bool {
    lessons.is_some_and(|lessons| lessons.editor.is_some())
}

pub(super) fn finish(mut lessons: ResMut<Lessons>) {
    for TeamCases { document, .. } in lessons.teams.iter_mut().flatten() {
        document.end_edit();
        match (document.rescue(), &document.notice) {
            (_, Some(Err(trouble))) if !document.is_saved() => eprintln!("{trouble}"),
            (Some(path), _) => {
                eprintln!("Your changes to the cases are kept as {}", path.display())
            }
            _ => {}
        }
    }
}

pub(super) fn obey(
    mut actions: MessageReader<Action>,
    (avatar, mut live): (Res<Avatar>, ResMut<Live>),
    (lessons, shown, mut inspected): (ResMut<Lessons>, Res<Shown>, ResMut<Inspected>),
) {
    let lessons = lessons.into_inner();
    for action in actions.read() {
        match action {
            // The saved moment has the cases of its own time.
            Action::Restore => {
                lessons.teams.iter_mut().flatten().for_each(|team| team.is_news = true)
            }
            Action::Teach | Action::Cases if lessons.teams[0].is_none() => {
                lessons.news =
                    Some("Cases are taught and edited in a match, and this is a drill.".to_owned());
            }
            Action::Teach => lessons.watcher = lessons.watcher.is_none().then(Watcher::default),
            Action::UndoLesson => {
                let team = lessons
                    .latest
                    .as_ref()
                    .and_then(|(side, _)| lessons.teams[*side as usize].as_mut());
                lessons.news = Some(
                    if team.is_some_and(TeamCases::undo) {
                        "Taken back."
                    } else {
                        "There is nothing to take back."
                    }
                    .to_owned(),
                );
            }
            Action::Cases => {
                let opens = lessons.editor.take().is_none();
                live.pace.paused = opens;
                lessons.editor = opens.then(|| CaseEditor::new(lessons.latest.clone()));
                inspected.cast = None;
                inspected.subject = match (inspected.subject, avatar.player()) {
                    (_, Some(_)) if !opens => Subject::Nobody,
                    (Subject::Nobody | Subject::OnTheBall, Some(player)) => Subject::Player(player),
                    // It stays with the team that is being taught, whoever has the ball.
                    (Subject::Nobody | Subject::OnTheBall, None) => {
                        let taught =
                            lessons.latest.as_ref().filter(|_| opens).map(|(side, _)| *side);
                        let ball = shown.snapshot.ball.position.truncate();
                        let nearest =
                            nearest(&shown.snapshot, ball, |it| Some(it.side()) == taught);
                        nearest.map_or(Subject::OnTheBall, Subject::Player)
                    }
                    (subject, _) => subject,
                };
            }
            _ => {}
        }
    }
}

/// Reads files that have changed, and tells the match of whatever has.
pub(super) fn keep_up(
    (time, launch): (Res<Time<Real>>, Res<Launch>),
    lessons: ResMut<Lessons>,
    mut live: ResMut<Live>,
) {
    let lessons = lessons.into_inner();
    lessons.waited_s += time.delta_secs();
    if lessons.waited_s >= RELOAD_S {
        lessons.waited_s = 0.0;
        for team in lessons.teams.iter_mut().flatten() {
            if team.reload(&launch.folder) {
                live.captions.notice.show("The cases were read again from their files.");
            }
        }
    }
    lessons.news.take().into_iter().for_each(|news| live.captions.notice.show(news));
    // A paused match needs only the last of many edits, and its recording keeps each that it gets.
    if !live.is_running() {
        return;
    }
    for (side, team) in Side::BOTH.into_iter().zip(&mut lessons.teams) {
        if let Some(team) = team.as_mut().filter(|team| team.is_news) {
            team.is_news = false;
            live.intervene(Intervention::Cases { side, text: team.whole_text().into() });
        }
    }
}

pub(super) fn show_state(
    mut contexts: EguiContexts,
    lessons: Res<Lessons>,
    avatar: Res<Avatar>,
) -> Result {
    let broken = lessons.teams.iter().flatten().find_map(|team| team.problem.as_ref());
    if broken.is_some() || (lessons.watcher.is_some() && lessons.editor.is_none()) {
        panel(contexts.ctx_mut()?, "teaching", Align2::CENTER_TOP, [0.0, MARGIN + 44.0], |ui| {
            ui.set_width(260.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            problem(ui, broken.map(|error| format!("The old cases stay: {error}")).as_deref());
            if lessons.watcher.is_some() {
                ui.colored_label(CASE, format!("Teaching: {}", counted(lessons.taught(), "case")));
                let [stop, edit, take] =
                    [Action::Teach, Action::Cases, Action::TakeOver].map(Action::key);
                ui.label(match avatar.player() {
                    Some(_) => format!("{stop} stops, and {edit} edits and saves."),
                    None => format!("Take a player over with {take}."),
                });
            }
        });
    }
    Ok(())
}
