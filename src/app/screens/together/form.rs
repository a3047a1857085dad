//! The page on which a person chooses to play here, to host, or to join.

use std::net::IpAddr;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{Party, Surroundings, party::programme};
use crate::{
    app::{
        input::Action,
        state::{Gather, Navigate},
        widgets::{
            button, capitalised, field, heading, hint, is_entered, page, pick, problem, title,
        },
    },
    net::{Code, Guest, Host, NOT_ENCRYPTED, USUAL_PORT},
    platform::listener::own_addresses,
    results::Name,
};

#[derive(Resource)]
pub(super) struct MeetingForm {
    /// With none it is the trainee's in the settings.
    name: Option<String>,
    address: String,
    code: String,
    /// Those that can be listened on, and the one that is chosen. A browser has none.
    own: (Vec<IpAddr>, usize),
    /// What the command line has already settled.
    host: Option<Box<Host>>,
    joins: bool,
    problem: Option<String>,
}

impl FromWorld for MeetingForm {
    fn from_world(world: &mut World) -> Self {
        let (name, address, code, host, joins, problem) = default();
        let mut form =
            Self { own: (own_addresses(), 0), name, address, code, host, joins, problem };
        match world.resource_mut::<Gather>().into_inner() {
            Gather::Host(host) => form.host = host.take(),
            Gather::Join(address, code, name) => {
                form.address.extend(address.as_ref().map(ToString::to_string));
                form.code.extend(code.as_ref().map(ToString::to_string));
                (form.name, form.joins) = (name.as_ref().map(Name::to_string), code.is_some());
            }
        }
        form
    }
}

/// While the host has yet to answer.
pub(super) fn wait(ctx: &egui::Context, commands: &mut Commands) {
    page(ctx, "joining", |ui| {
        title(ui, "Joining…");
        button(ui, "Cancel", Action::Leave).then(|| commands.remove_resource::<Party>());
    });
}

impl MeetingForm {
    /// For the window's title.
    pub(super) fn state(&self) -> String {
        self.problem.clone().unwrap_or("the form".to_owned())
    }

    pub(super) fn part(&mut self, reason: &str) {
        self.problem = Some(format!("{}.", capitalised(reason)));
    }

    fn name(&self, around: &Surroundings) -> Result<Name, String> {
        self.name
            .as_ref()
            .unwrap_or(&around.settings.trainee)
            .parse()
            .map_err(|rule| format!("Type your name: {rule}."))
    }

    fn host(&self, listens: bool, around: &mut Surroundings) -> Result<Party, String> {
        let (name, mut host) = (self.name(around)?, Host::new(programme(None, around)?));
        if let Some(&address) = self.own.0.get(self.own.1).filter(|_| listens) {
            let (code, mut listen) =
                (Code::fresh()?, |port, code| host.listen((address, port).into(), None, code));
            // Any port will do if another program has the usual one, since the screen shows it.
            listen(USUAL_PORT, code.clone())
                .or_else(|_| listen(0, code))
                .map_err(|it| capitalised(&it))?;
        }
        Ok(Party::hosting(host, name))
    }

    fn join(&self, around: &Surroundings) -> Result<Party, String> {
        let whole = |cause: String| format!("{}.", capitalised(&cause));
        let (address, code) =
            (self.address.parse().map_err(whole)?, self.code.parse().map_err(whole)?);
        Ok(Party::joining(Guest::join(
            &address,
            &code,
            self.name(around)?,
            around.launch.setup.body,
        )))
    }

    fn choices(&mut self, ui: &mut Ui, around: &mut Surroundings) -> Option<Result<Party, String>> {
        let mut made = None;
        heading(ui, "On this computer");
        ui.horizontal(|ui| {
            button(ui, "Play here", Action::PlayHere)
                .then(|| made = Some(self.host(false, around)));
            hint(ui, "Up to four people, on the keyboard and pads.");
        });
        heading(ui, "For others on your network");
        ui.horizontal(|ui| {
            if self.own.0.is_empty() {
                hint(ui, "A browser cannot host. That needs the download.");
                return;
            }
            button(ui, "Host", Action::Host).then(|| made = Some(self.host(true, around)));
            let (all, chosen) = &mut self.own;
            ui.label("on");
            pick(ui, chosen, 0..all.len(), |&it| {
                format!(
                    "{}{}",
                    all[it],
                    if all[it].is_loopback() { ", for this computer alone" } else { "" }
                )
            });
        });
        heading(ui, "With somebody who is hosting");
        ui.horizontal(|ui| {
            ui.label("Address");
            field(ui, &mut self.address, 190.0, "192.168.1.20");
            ui.label("Code");
            let is_typed = is_entered(&field(ui, &mut self.code, 90.0, "six digits"));
            (button(ui, "Join", Action::Confirm) || is_typed)
                .then(|| made = Some(self.join(around)));
        });
        hint(ui, format!("{NOT_ENCRYPTED} If you drop out, join again under the same name."));
        made
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        commands: &mut Commands,
        around: &mut Surroundings,
    ) {
        let mut made = self
            .name(around)
            .ok()
            .and_then(|name| Some(Ok(Party::hosting(*self.host.take()?, name))));
        std::mem::take(&mut self.joins).then(|| made = Some(self.join(around)));
        page(ctx, "meeting", |ui| {
            title(ui, "Play or train together");
            ui.horizontal(|ui| {
                ui.label("Your name");
                field(ui, self.name.as_mut().unwrap_or(&mut around.settings.trainee), 200.0, "");
            });
            made = self.choices(ui, around).or(made.take());
            problem(ui, self.problem.as_deref());
            button(ui, "Back", Action::Leave).then(|| commands.back());
        });
        if let Some(made) = made {
            self.problem = made.map(|party| commands.insert_resource(party)).err();
        }
    }
}
