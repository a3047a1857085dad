//! Play as it goes: one camera for everybody here, or a part of the screen for each.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText};

use super::{
    Party, Surroundings,
    person::{COLOURS, LocalPerson},
};
use crate::{
    app::{
        input::{Action, asked, is_pressed},
        seat::{hud, rings},
        viewer::{
            camera::{Outlook, Rig, View, behind, monitors::Monitors},
            shown::Shown,
        },
        widgets::{
            CASE, MARGIN, PANEL, capitalised, help, minimap, panel, picture::Picture,
            release_focus, restart_choice::Stoppage, scoreline,
        },
    },
    coaching::FIELD_OF_VIEW_DEG,
    net::{Direction, Lobby, SeatChoice, Status},
    pitch::{Person, PlayerId, Snapshot},
};

/// His own view, if it rides with him.
fn outlook(person: &LocalPerson, snapshot: &Snapshot, aspect_ratio: f32) -> Option<Outlook> {
    match (person.officiant, person.rig.head, person.rig.view) {
        (Some(officiant), _, view) if view.is_steered() => Some(officiant.outlook(view, snapshot)),
        (_, Some(head), View::Behind) => {
            Some(behind(snapshot.players[head.player.index()].position, head.gaze()).into())
        }
        (_, Some(head), View::FirstPerson) => Some(wide(head.outlook(snapshot), aspect_ratio)),
        _ => None,
    }
}

fn wide(outlook: Outlook, aspect_ratio: f32) -> Outlook {
    Outlook { shot: outlook.shot.across(FIELD_OF_VIEW_DEG, aspect_ratio.max(1.2)), ..outlook }
}

pub(super) fn aim(
    (party, shown, monitors): (Res<Party>, Res<Shown>, Res<Monitors>),
    window: Single<&Window>,
    mut rig: ResMut<Rig>,
) {
    let (snapshot, first) = (&shown.snapshot, &party.people[0]);
    (rig.view, rig.fixed, rig.panes, rig.company) = default();
    let Some(lobby) =
        first.guest.lobby.as_ref().filter(|it| it.status != Status::Lobby && !party.shows_seats)
    else {
        return;
    };
    if party.has_the_board(lobby) {
        let player = party.eyes(lobby, snapshot);
        let eyes = Outlook::through_eyes(
            Person::Player(player),
            snapshot,
            snapshot.players[player.index()].gaze,
        );
        return rig.panes = vec![wide(eyes, monitors.aspect_ratio(0))];
    }
    rig.company = party.people.iter().filter_map(|it| it.avatar.player()).collect();
    // The mouse is held while this view is one that it turns.
    rig.view = first.rig.view;
    if party.is_split && party.people.len() > 1 {
        let own = |(pane, person)| {
            outlook(person, snapshot, monitors.aspect_ratio(pane)).unwrap_or(rig.shot.into())
        };
        rig.panes = party.people.iter().enumerate().map(own).collect();
    } else {
        rig.fixed = outlook(first, snapshot, window.width().max(1.0) / window.height().max(1.0));
    }
}

pub(super) fn ring_the_people(
    mut gizmos: Gizmos,
    (party, shown, rig): (Res<Party>, Res<Shown>, Res<Rig>),
) {
    for (person, colour) in party.people.iter().zip(COLOURS).filter(|_| shown.advanced_s > 0.0) {
        rings::mark(&mut gizmos, &shown, &rig, (&person.avatar, colour));
    }
}

/// Side by side for two, and in quarters for more.
fn part_of(window: egui::Rect, place: usize, count: usize) -> egui::Rect {
    let size = window.size() / egui::vec2(2.0, if count > 2 { 2.0 } else { 1.0 });
    egui::Rect::from_min_size(
        window.min + size * egui::vec2((place % 2) as f32, (place / 2) as f32),
        size,
    )
    .shrink(1.5)
}

impl Party {
    /// Over everybody who is a person, but for the one whose picture it is.
    fn names(
        &self,
        painter: &egui::Painter,
        picture: &Picture,
        (lobby, own): (&Lobby, Option<PlayerId>),
    ) {
        for (player, figure) in picture.snapshot.playing().filter(|it| own != Some(it.0)) {
            let Some((name, head)) = lobby
                .sitter(SeatChoice::Player(player))
                .zip(picture.place(figure.position.extend(1.9)))
            else {
                continue;
            };
            let here = self.people.iter().position(|it| it.avatar.player() == Some(player));
            let words = painter.layout_no_wrap(
                format!("{name:.14}"),
                FontId::proportional(12.0),
                here.map_or(Color32::WHITE, |it| COLOURS[it]),
            );
            let patch =
                Align2::CENTER_BOTTOM.anchor_size(head - egui::vec2(0.0, 22.0), words.size());
            painter.rect_filled(patch.expand(2.0), 3, PANEL);
            painter.galley(patch.min, words, Color32::WHITE);
        }
    }

    fn panes(&self, ctx: &egui::Context, lobby: &Lobby, around: &mut Surroundings) {
        let (whole, window, count) = (
            ctx.layer_painter(egui::LayerId::background()),
            ctx.viewport_rect(),
            around.rig.panes.len(),
        );
        (count > 0).then(|| whole.rect_filled(window, 0, PANEL));
        for pane in 0..count.clamp(1, self.people.len()) {
            let frame = if count == 0 { window } else { part_of(window, pane, count) };
            let outlook = if count == 0 {
                Some(around.rig.outlook())
            } else {
                around.monitors.paint(pane, &whole, frame, Color32::WHITE)
            };
            let Some(picture) =
                outlook.map(|outlook| Picture { frame, outlook, snapshot: &around.shown.snapshot })
            else {
                continue;
            };
            let painter = whole.with_clip_rect(frame);
            picture.label(
                &painter,
                &around.fixture.sheets,
                |_| around.settings.numbers || lobby.layout.is_drill,
                &[],
            );
            let own =
                self.people[pane].avatar.player().filter(|_| count > 0 || self.people.len() == 1);
            self.names(&painter, &picture, (lobby, own));
            for (_, person) in
                self.people.iter().enumerate().filter(|it| count == 0 || it.0 == pane)
            {
                hud::assist(&painter, &picture, &person.avatar);
            }
        }
    }

    fn restarts(
        &mut self,
        ctx: &egui::Context,
        lobby: &Lobby,
        around: &Surroundings,
    ) -> Option<()> {
        let (person, frame) =
            (self.people.iter_mut().find(|it| it.choice.is_some())?, &around.shown.snapshot);
        let (official, at) = (
            person.officiant?.official,
            lobby.awaited.map(|it| it.1).or(frame.restart.map(|it| it.spot))?,
        );
        let stoppage = Stoppage {
            official,
            frame,
            fixture: &around.fixture,
            at,
            is_awaited: lobby.awaited.is_some(),
            involved: Vec::new(),
        };
        let signal = person.choice.as_mut()?.show(ctx, &stoppage);
        signal.into_iter().for_each(|it| person.give(it));
        Some(())
    }

    pub(super) fn picture(
        &mut self,
        ctx: &egui::Context,
        lobby: &Lobby,
        around: &mut Surroundings,
    ) {
        self.panes(ctx, lobby, around);
        let (snapshot, settings) = (&around.shown.snapshot, &around.settings);
        panel(ctx, "scoreboard", Align2::LEFT_TOP, [MARGIN; 2], |ui| {
            match lobby.layout.is_drill {
                true => {
                    _ = ui.label(
                        RichText::new(format!("{}, {:.0} s", lobby.title, snapshot.tick.seconds()))
                            .size(17.0),
                    )
                }
                false => {
                    _ = ui.horizontal(|ui| {
                        scoreline::show(ui, snapshot, &around.fixture, &self.events, 0)
                    })
                }
            }
            if let Some(player) = lobby.seat().player().filter(|_| self.people.len() == 1) {
                scoreline::own_player(ui, player, snapshot, &lobby.sheets);
            }
            if let Some((official, _)) = lobby.awaited {
                ui.colored_label(CASE, format!("{official} is deciding"));
            } else if let Some(restart) = snapshot.restart {
                let taker = self
                    .people
                    .iter()
                    .filter(|it| it.avatar.is_awaited(snapshot))
                    .find_map(|it| it.avatar.player());
                let taker = taker.map_or(lobby.sheets[restart.side].name.clone(), |it| {
                    format!("{}: yours to take", lobby.name(it))
                });
                ui.colored_label(
                    CASE,
                    format!("{} to {taker}", capitalised(&restart.kind.to_string())),
                );
            }
        });
        if settings.minimap && !lobby.layout.is_drill {
            let ringed = self
                .people
                .iter()
                .zip(COLOURS)
                .filter_map(|(it, colour)| Some((it.avatar.player()?, colour)));
            minimap::show(ctx, snapshot, &around.fixture, &Vec::from_iter(ringed));
        }
        if self.restarts(ctx, lobby, around).is_some() {
            return;
        }
        panel(ctx, "keys", Align2::CENTER_BOTTOM, [0.0, MARGIN], |ui| {
            self.notice.text().map(|it| ui.colored_label(CASE, it));
            self.commentary
                .text()
                .filter(|_| settings.commentary && !lobby.layout.is_drill)
                .map(|it| ui.label(RichText::new(it).size(15.0)));
            let signals = self
                .people
                .iter()
                .filter_map(|it| Some(it.officiant?.keys(&settings.bindings, it.has_a_pad)));
            let freezes = self.leads().then(|| format!("{} freezes", Action::Pause.key()));
            let keys = signals.chain(freezes).chain([format!(
                "{} for the keys, {} for the seats",
                Action::Help.key(),
                Action::Menu.key()
            )]);
            ui.label(RichText::new(Vec::from_iter(keys).join(", ")).size(12.0));
        });
        self.shows_keys ^= is_pressed(ctx, Action::Help);
        if self.shows_keys {
            let has_a_pad = self.people.iter().any(|it| it.has_a_pad);
            panel(ctx, "card", Align2::RIGHT_TOP, [MARGIN; 2], |ui| {
                help::players_card(ui, &settings.bindings, has_a_pad, &[Action::Power])
            });
        }
        match asked(ctx, &[Action::Menu, Action::Pause, Action::Blank]) {
            Some((Action::Menu, _)) => {
                self.shows_seats = true;
                // With nobody else to keep waiting, it is a pause.
                (lobby.people.len() == self.people.len()).then(|| self.direct(Direction::Freeze));
            }
            Some((action, _)) => self.direct(if action == Action::Pause {
                Direction::Freeze
            } else {
                Direction::Ask
            }),
            None => {}
        }
        release_focus(ctx);
    }
}
