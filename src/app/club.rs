//! The coach's own squad and style, which every drill and session is drawn and played with.

use std::sync::Arc;

use bevy::{prelude::*, state::state::StateTransitionSystems};

use super::{
    document::{Command, Document},
    settings::Settings,
    state::{Launch, Purpose, Screen, Train},
};
use crate::{
    files::{DataFolder, FileError, Source},
    pitch::TeamSheets,
    results::Name,
    scenario::{
        Choices, Setup,
        drill::{Drill, sheets_for},
        formations,
        squad::Squad,
    },
};

#[derive(Resource)]
pub(crate) struct Club {
    /// One that can play.
    pub squad: Option<Squad>,
    /// The kits and names for diagrams.
    pub sheets: TeamSheets,
    /// Why the squad that was chosen is not in use.
    pub problem: Option<String>,
    choices: Choices,
    data: DataFolder,
}

fn team_file(name: &str, data: &DataFolder) -> Result<Source, FileError> {
    data.config(&format!("teams/{name}.ron"))
}

impl Club {
    pub(crate) fn of(settings: &Settings, data: &DataFolder) -> Self {
        let read = |name: &String| Squad::read(&team_file(name, data)?, &formations(data)?);
        let squad = settings.squad.as_ref().map(read).transpose();
        let problem =
            squad.as_ref().err().map(|error| format!("Your squad is not in use: {error}"));
        let (squad, style) = (squad.ok().flatten(), &settings.last_match.styles[0]);
        let sheets = [data, &DataFolder::shipped()]
            .into_iter()
            .find_map(|it| sheets_for(squad.as_ref(), it).ok());
        let choices = Choices {
            squad: settings.squad.clone().filter(|_| squad.is_some()),
            cases: [data.style(style).is_ok().then(|| style.clone()), None],
            ..default()
        };
        Self {
            squad,
            sheets: sheets.expect("the shipped files are sound"),
            problem,
            choices,
            data: data.clone(),
        }
    }

    /// For the drill of this name.
    pub(crate) fn choices_for(&self, drill: &str) -> Choices {
        Choices { scenario: Some(drill.to_owned()), ..self.choices.clone() }
    }

    pub(crate) fn set_up(&self, drill: &Drill, as_drawn: bool) -> Result<Arc<Setup>, FileError> {
        Setup::of_drill_with(&self.data, drill, Choices { as_drawn, ..self.choices.clone() })
            .map(Arc::new)
    }

    /// A trainee who is in the squad plays in his own shirt, at his own size.
    pub(crate) fn train(
        &self,
        drill: &Drill,
        trainee: Name,
        purpose: Purpose,
    ) -> Result<Train, FileError> {
        let mut members = self.squad.iter().flat_map(|squad| &squad.members);
        let own =
            members.find(|it| it.called().to_lowercase() == trainee.to_string().to_lowercase());
        let own = own.filter(|_| purpose == Purpose::Play);
        let drill = own.map_or(drill.clone(), |it| drill.clone().starring(it.number));
        Ok(Train { setup: self.set_up(&drill, purpose == Purpose::Show)?, drill, trainee, purpose })
    }

    /// The same, for a name as it was typed.
    pub(crate) fn train_typed(
        &self,
        drill: &Drill,
        trainee: &str,
        purpose: Purpose,
    ) -> Result<Train, String> {
        let name = trainee.parse().map_err(|cause| format!("The trainee needs a name: {cause}"))?;
        self.train(drill, name, purpose).map_err(|error| error.to_string())
    }

    /// Saves a drawn set piece in the squad's file, in place of any of its name. Either way it says how that went.
    pub(crate) fn adopt(&self, drill: &Drill, settings: &mut Settings) -> Result<String, String> {
        let name = self
            .choices
            .squad
            .as_ref()
            .ok_or("A set piece belongs to a squad. Enter yours first, under Squad.")?;
        let routine = drill.routine().map_err(|cause| format!("This is no set piece: {cause}."))?;
        let document =
            team_file(name, &self.data).and_then(|it| Document::<Squad>::open(&it, &self.data));
        let mut document = document.map_err(|error| error.to_string())?;
        document.value.routines.retain(|it| it.name != routine.name);
        document.value.routines.push(routine);
        if !document.obey(&Command::Save) {
            return document.notice.unwrap_or(Err(String::new()));
        }
        settings.squad = Some(document.stored_as());
        Ok(format!("{} now plays this in its matches, from either side.", document.value.name))
    }
}

pub(super) fn plugin(app: &mut App) {
    // Afresh on each of the coach's screens, since another may have changed the files.
    let read = |mut commands: Commands, launch: Res<Launch>, settings: Res<Settings>| {
        commands.insert_resource(Club::of(&settings, &launch.folder));
    };
    let is_the_coachs = |screen: Res<State<Screen>>| {
        matches!(**screen, Screen::Drills | Screen::DrillEditor | Screen::Session | Screen::Results)
    };
    let read = read.run_if(state_changed::<Screen>.and_then(is_the_coachs));
    app.add_systems(StateTransition, read.in_set(StateTransitionSystems::TransitionSchedules));
}
