//! What a person has chosen, kept in `settings.ron` in the data folder.

pub(crate) mod controls;
pub(crate) mod page;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, io, ops::RangeInclusive, path::PathBuf, sync::Arc};

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use serde::{Deserialize, Serialize};

use super::{
    input::{Action, Bindings},
    state::Frame,
    viewer::{camera::View, quality::Quality, stereo::Stereo},
};
use crate::{
    app::state::Launch,
    career::{Career, cup::Cup},
    files::{DataFolder, FileError, Source, Version, save},
    pilot::Assistance,
    pitch::PlayerId,
    platform::storage,
    scenario::{MINUTES, Setup},
    sim::Difficulty,
};

const TEXT_PERCENT: RangeInclusive<u16> = 70..=120;
const MOUSE_PERCENT: RangeInclusive<u16> = 20..=400;
const VOLUME_PERCENT: RangeInclusive<u16> = 0..=100;

/// Whatever a file leaves out is as it is at the first start.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Settings {
    version: Version<3>,
    /// Chosen from the graphics adapter at the first start.
    pub quality: Option<Quality>,
    pub text_percent: u16,
    pub volume_percent: u16,
    pub mouse_percent: u16,
    pub assistance: Assistance,
    pub difficulty: Difficulty,
    /// The camera for a match that the person plays in.
    pub view: View,
    pub minimap: bool,
    pub commentary: bool,
    pub goal_replays: bool,
    /// Whether everybody has his number over his head.
    pub numbers: bool,
    /// Whether a stoppage in a person's match is cut short.
    pub quick_restarts: bool,
    /// Whether he takes his team's corners, penalties and attacking free kicks.
    pub set_pieces: bool,
    pub coaching: Coaching,
    /// The controls whose hints have gone, since he has used them.
    pub learned: BTreeSet<Action>,
    pub stereo: Stereo,
    pub trainee: String,
    /// The name of the file of the team that drills and sessions are for.
    pub squad: Option<String>,
    /// That of the session that was last saved or opened.
    pub session: Option<String>,
    /// And of the lesson.
    pub lesson: Option<String>,
    pub last_match: Booking,
    pub bindings: Bindings,
}

/// What he is told while he plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Coaching {
    pub place: bool,
    pub offside: bool,
    pub praise: bool,
    pub calls: bool,
    pub hints: bool,
}

impl Default for Coaching {
    fn default() -> Self {
        Self { place: true, offside: true, praise: true, calls: true, hints: true }
    }
}

/// A match as it is chosen on the home screen. Pairs are home's and then away's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Booking {
    pub teams: [String; 2],
    pub styles: [String; 2],
    /// With none, the number that home's formation is for.
    pub a_side: Option<usize>,
    pub minutes: f32,
    /// The person's place among the 22, or none to watch.
    pub control: Option<PlayerId>,
    /// Whether the officials rule only from what they could see.
    pub limited_referee: bool,
    #[serde(skip)]
    pub is_a_cup_tie: bool,
}

impl Booking {
    /// Makes it the launch's match, from the files as they are now.
    pub(crate) fn load(&self, launch: &mut Launch) -> Result<(), FileError> {
        let size = self.a_side.map_or(String::new(), |it| format!(", {it} a side"));
        launch.choices.scenario = Some(
            self.teams.join(" v ") + &size + if self.is_a_cup_tie { ", to a finish" } else { "" },
        );
        launch.choices.cases =
            self.styles.clone().map(|style| Some(style).filter(|it| it != "standard"));
        (launch.choices.minutes, launch.choices.squad) = (Some(self.minutes), None);
        (launch.choices.progression, launch.choices.as_drawn) = (None, false);
        launch.choices.limited_referee = self.limited_referee;
        let name = Career::open(&launch.folder).ok().and_then(|it| it.name);
        launch.choices.named = self.control.zip(name.map(String::from));
        launch.setup = Arc::new(Setup::load(&launch.folder, &launch.choices)?);
        let last = launch.setup.terms.a_side - 1;
        launch.control = self.control.map(|it| PlayerId::new(it.side(), it.place().min(last)));
        Ok(())
    }

    /// That of his next tie.
    pub(crate) fn of_cup(cup: &Cup) -> Option<Self> {
        let (teams, control) = (cup.next_tie()?.1.teams.clone(), Some(PlayerId::at(cup.place)));
        Some(Self {
            teams,
            control,
            a_side: Some(cup.a_side),
            minutes: cup.minutes.0,
            is_a_cup_tie: true,
            ..default()
        })
    }
}

impl Default for Booking {
    fn default() -> Self {
        Self {
            teams: ["harbour", "uplands"].map(str::to_owned),
            styles: ["standard"; 2].map(str::to_owned),
            a_side: None,
            minutes: 10.0,
            control: Some(PlayerId::at(9)),
            limited_referee: false,
            is_a_cup_tie: false,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            quality: None,
            text_percent: 100,
            volume_percent: 70,
            mouse_percent: 100,
            assistance: default(),
            difficulty: default(),
            view: default(),
            minimap: true,
            commentary: true,
            goal_replays: true,
            numbers: false,
            quick_restarts: true,
            set_pieces: true,
            coaching: default(),
            learned: default(),
            stereo: default(),
            trainee: "Trainee".to_owned(),
            squad: None,
            session: None,
            lesson: None,
            last_match: default(),
            bindings: default(),
        }
    }
}

/// The file, and what is in it.
#[derive(Resource)]
pub(crate) struct SettingsFile {
    /// `None` if there is no data folder, or the file there could not be read and must be kept.
    path: Option<PathBuf>,
    saved: Settings,
    pub problem: Option<String>,
}

impl Settings {
    fn read(source: &Source) -> Result<Self, FileError> {
        let settings: Self = source.parse()?;
        let whole =
            |range: RangeInclusive<u16>| f32::from(*range.start())..=f32::from(*range.end());
        for (name, value, range) in [
            ("text_percent", settings.text_percent.into(), whole(TEXT_PERCENT)),
            ("mouse_percent", settings.mouse_percent.into(), whole(MOUSE_PERCENT)),
            ("volume_percent", settings.volume_percent.into(), whole(VOLUME_PERCENT)),
            ("eye_distance_mm", settings.stereo.eye_distance_mm, Stereo::EYE_DISTANCES_MM),
            ("convergence_m", settings.stereo.convergence_m, Stereo::CONVERGENCES_M),
            ("minutes", settings.last_match.minutes, MINUTES),
        ] {
            if !range.contains(&value) {
                let cause =
                    format!("`{name}` is {value}; make it {} to {}", range.start(), range.end());
                return Err(source.error_at(name, cause));
            }
        }
        Ok(settings)
    }
}

pub(crate) fn check(path: &std::path::Path) -> Result<(), FileError> {
    Settings::read(&Source::read(path)?).map(drop)
}

impl SettingsFile {
    pub(crate) fn open(data: &DataFolder) -> (Self, Settings) {
        let path = data.own("settings.ron");
        let read = path
            .as_ref()
            .filter(|path| storage::exists(path))
            .map(|path| Settings::read(&Source::read(path)?));
        let settings_file = match read.transpose() {
            Ok(saved) => Self { path, saved: saved.unwrap_or_default(), problem: None },
            Err(error) => {
                let problem =
                    format!("{error}. The file is left as it is, and changes are not saved.");
                Self { path: None, saved: default(), problem: Some(problem) }
            }
        };
        let settings = settings_file.saved.clone();
        (settings_file, settings)
    }

    fn keep(&mut self, settings: &Settings) {
        let Some(path) = self.path.as_ref().filter(|_| self.saved != *settings) else { return };
        let style = ron::ser::PrettyConfig::new()
            .depth_limit(2)
            .extensions(ron::extensions::Extensions::IMPLICIT_SOME);
        let text = ron::ser::to_string_pretty(settings, style).map_err(io::Error::other);
        let saved = save(path, |file| writeln!(file, "{}", text?));
        self.problem = saved.err().map(|error| format!("The settings are not saved: {error}"));
        self.saved = settings.clone();
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<controls::Rebinding>()
        .add_systems(Update, controls::rebind.before(Frame::Listen))
        .add_systems(Update, choose_quality.in_set(Frame::Obey))
        .add_systems(Last, keep);
}

fn choose_quality(
    adapter: Res<RenderAdapterInfo>,
    mut settings: ResMut<Settings>,
    mut quality: ResMut<Quality>,
) {
    quality.set_if_neq(*settings.quality.get_or_insert_with(|| Quality::suiting(&adapter)));
}

/// Not while a slider is being dragged.
fn keep(
    settings: Res<Settings>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut settings_file: ResMut<SettingsFile>,
) {
    if !mouse.pressed(MouseButton::Left) {
        settings_file.keep(&settings);
    }
}
