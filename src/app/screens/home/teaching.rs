//! The home screen's page for teaching: by showing, by editing, from matches, and by imitation.

use std::path::PathBuf;

use bevy_egui::egui::{self, Grid, Ui};

use crate::{
    agent::cases::Chapter,
    app::{
        Launch,
        document::free_name,
        settings::Booking,
        state::KickOff,
        widgets::{Notice, button, capitalised, field, heading, hint, notice, row, title},
    },
    files::{DataFolder, FileError, LONGEST_STEM, counted, save, stem_for, unused_path},
    learn::{
        Whose,
        learner::Learner,
        tree::{FOLDS, Imitation, Task, arff},
    },
    platform::background::Job,
    scenario::Base,
};

enum Learned {
    /// Its name, and what it was learned from.
    Style(String, String),
    /// With its data set.
    Tree(Imitation, String),
}

#[derive(Default)]
pub(crate) struct TeachingPage {
    pub sources: String,
    whose: String,
    name: String,
    is_two_classes: bool,
    is_unpruned: bool,
    numbers: String,
    job: Job<Result<Learned, FileError>>,
    tree: Option<(Imitation, String)>,
    notice: Notice,
}

impl TeachingPage {
    fn learn(&mut self, data: &DataFolder, is_a_tree: bool) -> Result<(), String> {
        let typed = self.sources.trim().trim_matches(['"', '\'']);
        let paths = [if typed.is_empty() { data.recordings() } else { PathBuf::from(typed) }];
        let whose: Option<Whose> =
            Some(self.whose.trim()).filter(|it| !it.is_empty()).map(str::parse).transpose()?;
        let style = (!is_a_tree).then(|| free_name::<Chapter>(data, &self.name)).transpose()?;
        let (data, prunes) = (data.clone(), !self.is_unpruned);
        let task = if self.is_two_classes { Task::Two } else { Task::All };
        self.job = Job::start(move || {
            let mut learner = Learner::new(&paths, whose, &data)?;
            if let Some((name, path)) = style {
                let taught = learner.teach(Base::read(&data, "standard")?, None, None)?;
                save(&path, |out| out.write_all(taught.style.text(&taught.about).as_bytes()))?;
                let about = format!(
                    "{}. {} {}",
                    counted(taught.style.cases.len(), "case"),
                    taught.about,
                    learner.notes.join(" ")
                );
                return Ok(Learned::Style(name, about));
            }
            let traces = learner.traces()?;
            let tree = Imitation::learn(&traces, task, prunes).ok_or_else(|| {
                learner.lacks(&format!(
                    "a tree needs {FOLDS} decisions on the ball, and there are fewer"
                ))
            })?;
            Ok(Learned::Tree(tree, arff(task, &traces)))
        });
        Ok(())
    }

    fn keep(&self, data: &DataFolder, extension: &str, text: &str) -> Result<PathBuf, String> {
        let stem = Some(stem_for(&self.name, LONGEST_STEM))
            .filter(|it| !it.is_empty())
            .unwrap_or("tree".to_owned());
        let path = unused_path(&data.own("trees").unwrap_or_default(), &stem, extension);
        save(&path, |out| out.write_all(text.as_bytes()))
            .map(|()| path)
            .map_err(|error| error.to_string())
    }

    fn show_tree(&mut self, ui: &mut Ui, launch: &mut Launch) {
        let Some((tree, data_set)) = &self.tree else { return };
        heading(ui, "His habits");
        ui.label(tree.habits.join(" "));
        hint(ui, tree.evaluation.to_string());
        let (mut uses, mut exports) = (false, false);
        ui.horizontal(|ui| {
            uses = ui.button("Use the tree as home's brain").clicked();
            field(ui, &mut self.numbers, 190.0, "for all, or shirts such as 7, 11");
            exports = ui.button("Save the data as ARFF").clicked();
        });
        if uses {
            let numbers = self
                .numbers
                .split([',', ';', ' '])
                .filter(|it| !it.is_empty())
                .map(str::parse::<u8>);
            let numbers: Result<Vec<u8>, _> = numbers.collect();
            let numbers = numbers.map_err(|_| "Write shirt numbers, such as 7, 11.".to_owned());
            let path =
                numbers.and_then(|numbers| self.keep(&launch.folder, "ron", &tree.text(&numbers)));
            launch.choices.brains[0] = path.as_ref().ok().map(|path| path.display().to_string());
            self.notice = Some(path.map(|path| {
                format!("Saved as {}. Home uses it in the next match.", path.display())
            }));
        } else if exports {
            self.notice = Some(
                self.keep(&launch.folder, "arff", data_set)
                    .map(|path| format!("Saved as {}", path.display())),
            );
        }
        egui::CollapsingHeader::new("What he did, by what the tree said").show(ui, |ui| {
            let classes = tree.task.classes();
            Grid::new("confusion").show(ui, |ui| {
                [""].into_iter()
                    .chain(classes.iter().map(|(name, _)| *name))
                    .for_each(|name| _ = hint(ui, name));
                for ((name, _), counts) in classes.iter().zip(&tree.evaluation.confusion) {
                    ui.end_row();
                    hint(ui, *name);
                    counts.iter().for_each(|count| _ = ui.label(count.to_string()));
                }
            });
        });
        egui::CollapsingHeader::new("The tree as rules").show(ui, |ui| {
            tree.rules
                .iter()
                .filter(|rule| rule.seen > 0)
                .for_each(|rule| _ = ui.label(rule.to_string()));
        });
    }

    /// Returns the match that is asked for.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        launch: &mut Launch,
        booking: &mut Booking,
    ) -> Option<KickOff> {
        match self.job.take() {
            Some(Ok(Learned::Style(name, about))) => {
                self.notice = Some(Ok(format!("Home now plays the style {name}: {about}")));
                booking.styles[0] = name;
            }
            Some(Ok(Learned::Tree(tree, data_set))) => self.tree = Some((tree, data_set)),
            Some(Err(error)) => self.notice = Some(Err(error.to_string())),
            None => {}
        }
        title(ui, "Teach from a drill");
        ui.label("Under Coach, press Teach on any drill: show the move a few times, keep or drop each lesson, and see before and after.");
        title(ui, "Teach in a match");
        ui.label("Play a move a few times, and your team picks it up at once. Or pause, click a player and change his cases. The teams are those under Play.");
        let lessons = [("Show them", KickOff::Teaching), ("Edit the cases", KickOff::EditingCases)];
        let lesson = ui
            .horizontal(|ui| {
                lessons.into_iter().filter(|(label, _)| button(ui, label, None)).last()
            })
            .inner;
        ui.separator();
        title(ui, "Learn from matches");
        Grid::new("course").show(ui, |ui| {
            row(ui, "From", |ui| {
                field(
                    ui,
                    &mut self.sources,
                    480.0,
                    "your recordings, or type or drop a recording or a folder of tables",
                )
            });
            row(ui, "Whom", |ui| {
                field(
                    ui,
                    &mut self.whose,
                    300.0,
                    "you, or type home, away or a shirt such as home:9",
                )
            });
            row(ui, "Name", |ui| field(ui, &mut self.name, 300.0, "for the style or the tree"));
        });
        ui.add_enabled_ui(!self.job.is_busy(), |ui| {
            ui.horizontal(|ui| {
                let (is_a_style, is_a_tree) =
                    (button(ui, "Learn a style", None), button(ui, "Imitate with a tree", None));
                ui.checkbox(&mut self.is_two_classes, "Only forward or safe");
                ui.checkbox(&mut self.is_unpruned, "No pruning");
                if is_a_style || is_a_tree {
                    self.notice =
                        self.learn(&launch.folder, is_a_tree).err().map(|it| Err(capitalised(&it)));
                }
            });
        });
        self.job.is_busy().then(|| hint(ui, "Learning…"));
        notice(ui, &self.notice);
        self.show_tree(ui, launch);
        lesson.map(|(_, lesson)| lesson)
    }
}
