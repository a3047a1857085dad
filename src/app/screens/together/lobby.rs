//! The lobby, in which each person picks a seat.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::{
    Party, Surroundings,
    party::programme,
    person::{COLOURS, LocalPerson},
};
use crate::{
    app::{
        input::{Action, is_pressed},
        seat::Device,
        state::Navigate,
        widgets::{CASE, badge, button, capitalised, hint, panel, pick, title},
    },
    net::{Direction, Lobby, NOT_ENCRYPTED, SeatChoice, Status, ToHost},
    pitch::Side,
};

const WIDTH: f32 = 780.0;

impl Party {
    fn heading(&mut self, ui: &mut Ui, lobby: &Lobby, around: &mut Surroundings) {
        ui.horizontal(|ui| {
            title(ui, format!("{:.50}", lobby.title));
            lobby.layout.is_drill.then(|| hint(ui, format!("repetition {}", lobby.repetition)));
            let Some(host) = self.host.as_mut().filter(|_| lobby.status != Status::Playing) else {
                return;
            };
            // The folder is read only while the list is open.
            let drills = std::iter::once(()).flat_map(|()| around.launch.folder.names_in("drills"));
            let (mut chosen, all) = (None, [None].into_iter().chain(drills.map(Some)).map(Some));
            pick(ui, &mut chosen, all, |it| match it {
                None => "Play something else".to_owned(),
                Some(None) => "The match that is chosen under Play".to_owned(),
                Some(Some(drill)) => capitalised(&drill.replace('-', " ")),
            });
            if let Some(Err(cause)) =
                chosen.map(|drill| programme(drill.as_deref(), around).map(|it| host.book(it)))
            {
                self.notice.show(cause);
            }
        });
        if let Some((address, code)) = self.host.as_ref().and_then(|it| it.invitation()) {
            ui.label(
                RichText::new(format!("Others join at {address} with the code {code}"))
                    .size(18.0)
                    .color(CASE),
            );
            hint(ui, NOT_ENCRYPTED);
        }
        (!lobby.notes.is_empty()).then(|| {
            egui::ScrollArea::vertical().max_height(52.0).show(ui, |ui| ui.label(&lobby.notes))
        });
    }

    fn people_here(&mut self, ui: &mut Ui) {
        let Some(host) = &mut self.host else { return };
        ui.horizontal(|ui| {
            for (place, person) in self.people.iter().enumerate().filter(|_| self.people.len() > 1)
            {
                let name = person
                    .guest
                    .lobby
                    .as_ref()
                    .map_or(String::new(), |it| format!("{:.12}", it.people[it.you].name));
                let lack = if person.has_a_pad || person.device == Device::Keyboard {
                    ""
                } else {
                    ", unplugged"
                };
                ui.selectable_value(
                    &mut self.picking,
                    place,
                    RichText::new(name + lack).color(COLOURS[place]).size(15.0),
                );
            }
            let count = self.people.len();
            if count < COLOURS.len()
                && button(ui, "Add a pad", Action::AddPerson)
                && let Ok(name) = format!("Pad {count}").parse()
            {
                self.people.push(LocalPerson::new(host.seat_here(name), Device::Pad(count - 1)));
                (self.people[0].device, self.picking) = (Device::Keyboard, count);
            }
            if count > 1 {
                ui.checkbox(&mut self.is_split, "Split screen").on_hover_text(Action::Split.key());
                self.is_split ^= is_pressed(ui.ctx(), Action::Split);
                self.people.pop_if(|_| ui.button("Remove the last").clicked());
                self.people[0].device =
                    if self.people.len() > 1 { Device::Keyboard } else { Device::Any };
                self.picking = self.picking.min(self.people.len() - 1);
            }
        });
    }

    /// Returns the one that was clicked.
    fn seats(
        ui: &mut Ui,
        lobby: &Lobby,
        own: SeatChoice,
        around: &Surroundings,
    ) -> Option<SeatChoice> {
        let mut chosen = None;
        ui.columns(3, |columns| {
            for (ui, side) in columns.iter_mut().zip([Some(Side::Home), Some(Side::Away), None]) {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.horizontal(|ui| match side.map(|it| &around.fixture.sheets[it]) {
                    Some(sheet) => badge(ui, &sheet.name, sheet.kit.shirt, 15.0),
                    None => _ = ui.label(RichText::new("Others").size(15.0)),
                });
                for (seat, role) in
                    lobby.seats.iter().filter(|it| it.0.player().map(|it| it.side()) == side)
                {
                    let sitters = lobby.people.iter().filter(|it| {
                        it.seat == *seat && (it.is_present || *seat != SeatChoice::Spectator)
                    });
                    let names = sitters.map(|it| {
                        format!("{:.14}{}", it.name, if it.is_present { "" } else { " (away)" })
                    });
                    let label = seat.player().map_or(seat.in_words(&lobby.sheets), |it| {
                        format!("{}  {role}", lobby.sheets.tag(lobby.sheets.shirt(it)))
                    });
                    let names = RichText::new(format!("{:.24}", Vec::from_iter(names).join(", ")))
                        .color(CASE);
                    let entry = egui::Button::new(label)
                        .right_text(names)
                        .selected(*seat == own)
                        .truncate();
                    ui.add(entry.min_size(egui::vec2(ui.available_width(), 20.0)))
                        .clicked()
                        .then(|| chosen = Some(*seat));
                }
            }
        });
        chosen
    }

    pub(super) fn lobby(
        &mut self,
        ctx: &egui::Context,
        commands: &mut Commands,
        lobby: &Lobby,
        around: &mut Surroundings,
    ) {
        panel(ctx, "lobby", Align2::CENTER_CENTER, [0.0; 2], |ui| {
            ui.set_width(WIDTH);
            (ui.style_mut().wrap_mode, ui.spacing_mut().item_spacing.y) =
                (Some(egui::TextWrapMode::Wrap), 7.0);
            self.heading(ui, lobby, around);
            self.people_here(ui);
            let mut chosen = Self::seats(ui, lobby, self.people[self.picking].seat(), around);
            let waiting = format!(
                "Click a seat. {} starts play. The computer plays the rest.",
                lobby.people[lobby.leader].name
            );
            ui.colored_label(CASE, self.notice.text().unwrap_or(&waiting));
            ui.horizontal(|ui| {
                if lobby.status != Status::Lobby {
                    self.shows_seats = !button(ui, "Back to it", Action::Dismiss);
                } else if self.leads() && button(ui, "Start", Action::Confirm) {
                    self.direct(Direction::Play);
                    self.shows_seats = false;
                }
                if button(ui, "Any player", Action::TakeOver) {
                    let free = lobby
                        .seats
                        .iter()
                        .filter_map(|it| it.0.player())
                        .filter(|&it| lobby.sitter(SeatChoice::Player(it)).is_none());
                    chosen = free
                        .max_by_key(|it| (it.side() == Side::Home, *it))
                        .map(SeatChoice::Player);
                }
                button(ui, "Coach", Action::BeTheCoach).then(|| chosen = Some(SeatChoice::Coach));
                let ends = self.host.is_some() && lobby.people.len() > self.people.len();
                button(ui, if ends { "End it for everybody" } else { "Leave" }, Action::Depart)
                    .then(|| commands.back());
            });
            chosen
                .into_iter()
                .for_each(|seat| self.people[self.picking].guest.ask(ToHost::Sit(seat)));
        });
    }
}
