//! PDFs, MP4s, packs and pictures to hand out. Each is made in the background, whatever screen is open,
//! and then offered in a corner.

use std::{
    ffi::OsString,
    ops::Range,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2},
};

use super::{
    state::{Launch, Screen, Screens},
    widgets::{GOOD, MARGIN, TOOLBAR_ROOM, panel, problem},
};
use crate::{
    coaching::{Plan, Repetition},
    files::{DataFolder, FileError, LONGEST_STEM, folder_of, save, stem_for, to_text, unused_path},
    pitch::Tick,
    platform::{IS_A_BROWSER, background::Job, programs, storage},
    record::Recording,
    refereeing::lesson::Lesson,
};

/// The longest clip of a repetition. Its end is kept.
const LONGEST_CLIP_S: f32 = 60.0;

type Made = Result<PathBuf, String>;

#[derive(Resource)]
pub(crate) struct Handouts {
    data: DataFolder,
    jobs: Vec<(PathBuf, Job<Made>)>,
    made: Option<Made>,
}

impl FromWorld for Handouts {
    fn from_world(world: &mut World) -> Self {
        Self { data: world.resource::<Launch>().folder.clone(), jobs: Vec::new(), made: None }
    }
}

fn option(name: &str, path: &Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}

/// The window has the graphics, so another Touchline draws it.
fn render(
    recording: &Path,
    ticks: Range<Tick>,
    [title, camera]: [&str; 2],
    out: &Path,
) -> Result<(), String> {
    let opened = Recording::open(recording).map_err(|error| error.to_string())?;
    let [at, to] = [ticks.start, ticks.end]
        .map(|it| opened.time_at(it.clamp(opened.first_tick(), opened.last_tick())));
    let words = [
        format!("--at={at:.2}"),
        format!("--to={to:.2}"),
        format!("--title={title}"),
        format!("--camera={camera}"),
    ];
    let flags = ["render", "--names", "--arrows"].map(OsString::from);
    programs::touchline(flags.into_iter().chain(words.map(OsString::from)).chain([
        option("--out=", out),
        "--".into(),
        recording.into(),
    ]))
}

impl Handouts {
    /// `write` is given a path that no file has.
    pub(crate) fn make(
        &mut self,
        name: &str,
        extension: &str,
        write: impl FnOnce(&Path) -> Result<(), String> + Send + 'static,
    ) {
        let stem = Some(stem_for(name, LONGEST_STEM))
            .filter(|it| !it.is_empty())
            .unwrap_or(extension.to_owned());
        let path = unused_path(&self.data.own("handouts").unwrap_or_default(), &stem, extension);
        // A second click makes no second copy.
        if self.jobs.iter().all(|it| it.0 != path) {
            self.jobs.push((path.clone(), Job::start(move || write(&path).map(|()| path))));
        }
        self.made = None;
    }

    pub(crate) fn print(&mut self, name: &str, plan: Result<Plan, FileError>) {
        self.make(name, "pdf", |path| {
            plan.and_then(|it| it.write(path)).map_err(|error| error.to_string())
        });
    }

    /// `camera` is a name that `render` knows.
    pub(crate) fn film(
        &mut self,
        recording: PathBuf,
        ticks: Range<Tick>,
        title: String,
        camera: String,
    ) {
        self.make(&title.clone(), "mp4", move |out| {
            render(&recording, ticks, [&title, &camera], out)
        });
    }

    /// A folder for trainees' phones. Its key is kept in the data folder.
    pub(crate) fn pack(&mut self, lesson: &Lesson, is_an_exam: bool) {
        let (text, data) = (to_text(lesson), self.data.own(""));
        self.make(&lesson.name, if is_an_exam { "exam" } else { "pack" }, move |out| {
            let folder = programs::scratch_folder()?;
            let file = folder.path().join("lesson.ron");
            save(&file, |to| to.write_all(text.as_bytes())).map_err(|error| error.to_string())?;
            let data =
                data.filter(|it| storage::make_folder(it).is_ok()).map(|it| option("--data=", &it));
            let words = ["lesson".into(), file.into(), option("--out=", out)].into_iter();
            programs::touchline(words.chain(data).chain(is_an_exam.then(|| "--exam".into())))
        });
    }

    /// One that has not begun is played first, by the scripts and the cases.
    pub(crate) fn film_repetition(&mut self, mut repetition: Repetition) {
        let title = repetition.practice.title();
        self.make(&title.clone(), "mp4", move |out| {
            let is_unplayed = repetition.last_tick() == Tick(0);
            while is_unplayed && !repetition.game().is_over() {
                repetition.step(None);
            }
            let folder = programs::scratch_folder()?;
            let (recording, end) = (folder.path().join("repetition.tlr"), repetition.last_tick());
            repetition.timeline.record(&recording).map_err(|error| error.to_string())?;
            let start = Tick(end.0.saturating_sub(Tick::from_seconds(LONGEST_CLIP_S).0));
            render(&recording, start..end, [&title, "broadcast"], out)
        });
    }

    fn offer(&mut self, ui: &mut egui::Ui) {
        let Some(made) = self.made.clone() else {
            ui.label("Making it. Each clip can take a minute, and you can go on meanwhile.");
            return;
        };
        problem(ui, made.as_ref().err().map(String::as_str));
        made.iter()
            .for_each(|path| _ = ui.colored_label(GOOD, format!("Saved as {}", path.display())));
        ui.horizontal(|ui| {
            let ways = made.iter().flat_map(|path| match IS_A_BROWSER {
                true => vec![("Download it", &**path)],
                false => vec![("Open it", &**path), ("Show its folder", folder_of(path))],
            });
            for (label, path) in ways {
                if let Some(Err(cause)) = ui.button(label).clicked().then(|| programs::show(path)) {
                    self.made = Some(Err(format!("No program opens {}: {cause}", path.display())));
                }
            }
            self.made.take_if(|_| ui.button("Close").clicked());
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    // One that is under way when the window closes is seen through.
    let finish =
        |mut handouts: ResMut<Handouts>| handouts.jobs.iter_mut().for_each(|it| _ = it.1.wait());
    app.init_resource::<Handouts>()
        .add_systems(EguiPrimaryContextPass, show.in_set(Screens))
        .add_systems(Last, finish.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>));
}

fn show(
    mut contexts: EguiContexts,
    mut handouts: ResMut<Handouts>,
    screen: Res<State<Screen>>,
) -> Result {
    handouts.made.take_if(|_| screen.is_changed());
    handouts.made = handouts.jobs.iter_mut().find_map(|it| it.1.take()).or(handouts.made.take());
    handouts.jobs.retain(|it| it.1.is_busy());
    if !handouts.jobs.is_empty() || handouts.made.is_some() {
        panel(contexts.ctx_mut()?, "handout", Align2::RIGHT_BOTTOM, [MARGIN, TOOLBAR_ROOM], |ui| {
            ui.set_width(300.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            egui::Frame::group(ui.style()).stroke((1.0, GOOD)).show(ui, |ui| handouts.offer(ui));
        });
    }
    Ok(())
}
