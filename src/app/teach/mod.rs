//! Teaching in a match: the person's actions become cases, which he can edit and save as a style.

mod book;
mod classroom;
mod editor;
mod form;
mod lists;

use bevy::{prelude::*, window::ExitSystems};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2},
};

pub(super) use classroom::Classroom;

use self::{book::Book, editor::Editor};
use super::{
    Frame, Launch,
    avatar::Avatar,
    front::{Front, at},
    live::{Captions, Live},
    requests::Request,
    shown::{Inspected, Shown, Subject},
    ui::{self, CASE, MARGIN, widgets::problem},
};
use crate::{
    files::counted,
    learn::{acquire::acquire, watch::Watcher},
    pitch::{Figure, Side, Snapshot},
    sim::{Intervention, Match},
};

/// Real seconds between two looks at the files.
const RELOAD_S: f32 = 1.0;

#[derive(Resource, Default)]
pub(super) struct Lessons {
    /// Home's and away's. A drill has none, since it chooses its cases itself.
    books: [Option<Book>; 2],
    /// There is one while teaching is on.
    watcher: Option<Watcher>,
    /// The team and the case that were last taught or edited.
    latest: Option<(Side, String)>,
    editor: Option<Editor>,
    /// What is still to be said of the last action.
    news: Option<String>,
}

impl Lessons {
    /// Takes in one tick of the match.
    pub(super) fn watch(&mut self, game: &Match, frame: &Snapshot) {
        let Some(watcher) = &mut self.watcher else { return };
        for action in watcher.see(frame.clone(), game.events(), game.avatar()) {
            let (side, setup) = (action.player.side(), game.setup());
            let Some((book, case)) = self.books[side as usize]
                .as_mut()
                .zip(action.case(&setup.layout, &setup.briefings))
            else {
                continue;
            };
            let measure = setup.briefings[side as usize].mind.measure();
            let place = book.edit(|own| acquire(&mut own.cases, case, &measure)).place;
            let solution = &book.own().cases[place].solution;
            let shown = counted(solution.shown, "time");
            self.news = Some(format!(
                "Learned \"{}\", shown {shown}. Backspace takes it back.",
                solution.name
            ));
            self.latest = Some((side, solution.name.clone()));
        }
    }

    fn taught(&self) -> usize {
        self.books
            .iter()
            .flatten()
            .flat_map(|book| &book.own().cases)
            .filter(|case| case.solution.shown > 0)
            .count()
    }

    /// For the window's title.
    pub(super) fn state(&self) -> Option<String> {
        let editing = self.editor.as_ref().map(|editor| editor.state(&self.books));
        editing.or(self
            .watcher
            .as_ref()
            .map(|_| format!("teaching, {}", counted(self.taught(), "case"))))
    }

    /// Work that was not saved is kept under a name of its own. Returns a sentence on each style.
    fn rescue(&mut self, launch: &Launch) -> Vec<String> {
        let unsaved = self.books.iter_mut().flatten().filter(|book| !book.is_saved);
        let rescue = |book: &mut Book| {
            let taken = launch.folder.style_names();
            let name = (1..)
                .map(|number| format!("unsaved-{number}"))
                .find(|name| !taken.contains(name))
                .unwrap_or_default();
            match book.save_as(&launch.folder, &name) {
                Ok(path) => format!("Your changes to the cases are kept as {}", path.display()),
                Err(cause) => format!("Your changes to the cases are lost. {cause}"),
            }
        };
        unsaved.map(rescue).collect()
    }
}

/// A condition for a system to run.
pub(super) fn is_editing(lessons: Res<Lessons>) -> bool {
    lessons.editor.is_some()
}

pub(super) fn plugin(app: &mut App) {
    let upkeep = (reload, tell_the_match).chain().run_if(at(Front::Match));
    let screens = (show_state, editor::show).run_if(ui::shows_the_match());
    app.init_resource::<Lessons>()
        .add_systems(Update, (obey, upkeep).chain().after(Frame::Obey).before(Frame::Step))
        .add_systems(EguiPrimaryContextPass, screens.in_set(ui::Overlays))
        .add_systems(Last, rescue.after(ExitSystems).run_if(on_message::<AppExit>));
}

fn rescue(mut lessons: ResMut<Lessons>, launch: Res<Launch>) {
    lessons.rescue(&launch).iter().for_each(|words| eprintln!("{words}"));
}

fn obey(
    mut requests: MessageReader<Request>,
    (launch, avatar, mut live): (Res<Launch>, Res<Avatar>, Option<ResMut<Live>>),
    (lessons, shown, mut inspected): (ResMut<Lessons>, Res<Shown>, ResMut<Inspected>),
) {
    let lessons = lessons.into_inner();
    for request in requests.read() {
        match request {
            Request::KickOff if launch.setup.practice.is_none() => {
                lessons.books = [0, 1].map(|side| {
                    let origin = launch.choices.cases[side].as_deref().unwrap_or("standard");
                    Book::open(&launch.folder, origin, &launch.setup.briefings[side].mind).ok()
                });
            }
            Request::Leave => {
                std::mem::take(lessons)
                    .rescue(&launch)
                    .iter()
                    .for_each(|words| eprintln!("{words}"));
            }
            // The saved moment has the cases of its own time.
            Request::Restore => {
                lessons.books.iter_mut().flatten().for_each(|book| book.is_news = true)
            }
            Request::ToggleTeaching | Request::ToggleCases if lessons.books[0].is_none() => {
                lessons.news =
                    Some("Cases are taught and edited in a match, and this is a drill.".to_owned());
            }
            Request::ToggleTeaching => {
                lessons.watcher = lessons.watcher.is_none().then(Watcher::default)
            }
            Request::Untaught => {
                let book = lessons
                    .latest
                    .as_ref()
                    .and_then(|(side, _)| lessons.books[*side as usize].as_mut());
                lessons.news = Some(
                    if book.is_some_and(Book::undo) {
                        "Taken back."
                    } else {
                        "There is nothing to take back."
                    }
                    .to_owned(),
                );
            }
            Request::ToggleCases => {
                let opens = lessons.editor.take().is_none();
                live.iter_mut().for_each(|live| live.pace.paused = opens);
                lessons.editor = opens.then(|| Editor::new(lessons.latest.clone()));
                inspected.cast = None;
                inspected.subject = match (inspected.subject, avatar.player()) {
                    (_, Some(_)) if !opens => Subject::Nobody,
                    (Subject::Nobody | Subject::OnTheBall, Some(player)) => Subject::Player(player),
                    // It stays with the team that is being taught, whoever has the ball.
                    (Subject::Nobody | Subject::OnTheBall, None) => {
                        let (ball, taught) =
                            (shown.snapshot.ball.position.truncate(), &lessons.latest);
                        let team = shown.snapshot.playing().filter(|(player, _)| {
                            opens && taught.as_ref().is_some_and(|(side, _)| player.side() == *side)
                        });
                        let gap = |it: &Figure| it.position.distance(ball);
                        let nearest = team.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
                        nearest.map_or(Subject::OnTheBall, |(player, _)| Subject::Player(player))
                    }
                    (subject, _) => subject,
                };
            }
            _ => {}
        }
    }
}

fn reload(
    (time, launch): (Res<Time<Real>>, Res<Launch>),
    lessons: ResMut<Lessons>,
    mut waited_s: Local<f32>,
) {
    *waited_s += time.delta_secs();
    if *waited_s >= RELOAD_S {
        let Lessons { books, news, .. } = lessons.into_inner();
        for book in books.iter_mut().flatten() {
            *news = book
                .reload(&launch.folder)
                .then(|| "The cases were read again from their files.".to_owned())
                .or(news.take());
        }
        *waited_s = 0.0;
    }
}

fn tell_the_match(
    mut lessons: ResMut<Lessons>,
    mut live: ResMut<Live>,
    mut captions: ResMut<Captions>,
) {
    lessons.news.take().into_iter().for_each(|news| captions.notice.show(news));
    // A paused match needs only the last of many edits, and its recording keeps each that it gets.
    if !live.is_running() {
        return;
    }
    for (side, book) in Side::BOTH.into_iter().zip(&mut lessons.books) {
        if let Some(book) = book.as_mut().filter(|book| book.is_news) {
            book.is_news = false;
            live.intervene(
                Intervention::Cases { side, text: book.whole_text().into() },
                &mut captions,
            );
        }
    }
}

fn show_state(mut contexts: EguiContexts, lessons: Res<Lessons>, avatar: Res<Avatar>) -> Result {
    let broken = lessons.books.iter().flatten().find_map(|book| book.problem.as_ref());
    if broken.is_some() || (lessons.watcher.is_some() && lessons.editor.is_none()) {
        ui::panel(
            contexts.ctx_mut()?,
            "teaching",
            Align2::CENTER_TOP,
            [0.0, MARGIN + 44.0],
            |ui| {
                ui.set_width(260.0);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                problem(ui, broken.map(|error| format!("The old cases stay: {error}")).as_deref());
                if lessons.watcher.is_some() {
                    ui.colored_label(
                        CASE,
                        format!("Teaching: {}", counted(lessons.taught(), "case")),
                    );
                    ui.label(if avatar.player().is_some() {
                        "B stops, and V edits and saves."
                    } else {
                        "Take a player over with T."
                    });
                }
            },
        );
    }
    Ok(())
}
