//! The feelings board, which a live match and the replay room share.

use bevy_egui::egui::{self, Align, ComboBox, Layout, Painter, Ui};
use strum::VariantArray;

use super::{
    dials, face_beside,
    history::History,
    marks::{self, Ties},
    plots, squad,
};
use crate::{
    agent::Felt,
    app::{
        viewer::shown::{Inspected, Subject},
        widgets::{FAINT, picture::Picture},
    },
    pitch::{MatchEvent, PlayerId, Side, Snapshot, Spirits, TEAM_SIZE, TeamSheets, Tick},
    record::Recording,
    sim::{Intervention, Match},
};

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::VariantArray)]
enum Page {
    #[default]
    Team,
    Plots,
    Coach,
}

/// The moment that the board is about.
pub(crate) struct Sight<'a> {
    pub snapshot: &'a Snapshot,
    pub sheets: &'a TeamSheets,
    pub events: &'a [MatchEvent],
}

/// The feelings of a match so far, and which of them are being looked at.
pub(crate) struct FeelingsBoard {
    pub(crate) player: PlayerId,
    pub(crate) now: Option<Spirits>,
    history: History,
    /// Who was in the inspector when it last looked.
    inspected: Subject,
    page: Page,
    ties: Ties,
    /// The place of the team-mate whom the dials are about.
    mate: usize,
}

impl Default for FeelingsBoard {
    fn default() -> Self {
        // Formations end with their forwards.
        let player = PlayerId::new(Side::Home, TEAM_SIZE - 2);
        Self {
            player,
            now: None,
            history: History::default(),
            inspected: Subject::Nobody,
            page: Page::default(),
            ties: Ties::default(),
            mate: player.place(),
        }
    }
}

/// A choice of team and of a player in it.
pub(crate) fn choose_player(ui: &mut Ui, player: &mut PlayerId, sheets: &TeamSheets) {
    choose_side(ui, player, sheets);
    let name = |player| format!("Number {}", sheets.shirt(player).number);
    let list = ComboBox::from_id_salt("player").width(88.0).height(300.0);
    list.selected_text(name(*player)).show_ui(ui, |ui| {
        for mate in player.side().players() {
            ui.selectable_value(player, mate, name(mate));
        }
    });
}

/// A choice of team, which keeps the player's place.
pub(crate) fn choose_side(ui: &mut Ui, player: &mut PlayerId, sheets: &TeamSheets) {
    for side in Side::BOTH {
        let name: String = sheets[side].name.chars().take(14).collect();
        ui.selectable_value(player, PlayerId::new(side, player.place()), name);
    }
}

impl FeelingsBoard {
    /// Keeps up with a live match, whether or not the board is open.
    pub(crate) fn follow(&mut self, game: &Match, inspected: &Inspected) {
        self.history.follow(game);
        self.now = Some(game.spirits());
        self.notice(inspected);
    }

    /// A click on the pitch chooses here too.
    fn notice(&mut self, inspected: &Inspected) {
        let was = std::mem::replace(&mut self.inspected, inspected.subject);
        if let Subject::Player(player) = inspected.subject
            && was != inspected.subject
        {
            self.player = player;
        }
    }

    /// The board of a live match. It returns the turn of a dial.
    pub(crate) fn coach(
        &mut self,
        ui: &mut Ui,
        sight: &Sight,
        game: &Match,
        inspected: &mut Inspected,
    ) -> Option<Intervention> {
        self.show(ui, sight, inspected, game.tick());
        (self.page == Page::Coach).then(|| dials::show(ui, game, self.player, &mut self.mate))?
    }

    /// The board of a recording, at a snapshot of it. It returns a moment to go to.
    pub(crate) fn review(
        &mut self,
        ui: &mut Ui,
        (recording, events): (&Recording, &[MatchEvent]),
        (snapshot, sheets): (&Snapshot, &TeamSheets),
        inspected: &mut Inspected,
    ) -> Option<Tick> {
        if self.now.is_none() {
            self.history = History::of(recording);
        }
        self.now = self.history.at(snapshot.tick).map(|(_, spirits)| spirits.clone());
        self.notice(inspected);
        let sight = Sight { snapshot, sheets, events };
        let clicked = self.show(ui, &sight, inspected, recording.last_tick());
        if self.page == Page::Coach { dials::list_turns(ui, recording) } else { clicked }
    }

    /// Everything but the coach's page. It returns the moment that was clicked in a plot.
    fn show(
        &mut self,
        ui: &mut Ui,
        sight: &Sight,
        inspected: &mut Inspected,
        end: Tick,
    ) -> Option<Tick> {
        let Some(now) = &self.now else {
            ui.colored_label(FAINT, "This recording ends before anybody feels anything.");
            return None;
        };
        let (before, mut clicked) = (self.player, None);
        ui.spacing_mut().item_spacing = egui::vec2(5.0, 3.0);
        ui.horizontal(|ui| choose_player(ui, &mut self.player, sight.sheets));
        let morale = &now.players[self.player.index()];
        let (name, felt) = (sight.sheets.name(self.player), Felt::of(self.player, morale));
        face_beside(ui, felt, &format!("{name} is {felt}."));
        ui.horizontal(|ui| {
            for &page in Page::VARIANTS {
                ui.selectable_value(&mut self.page, page, page.to_string());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let list = ComboBox::from_id_salt("ties").selected_text(self.ties.to_string());
                let list = list.width(140.0).show_ui(ui, |ui| {
                    for &ties in Ties::VARIANTS {
                        ui.selectable_value(&mut self.ties, ties, ties.to_string());
                    }
                });
                list.response.on_hover_text("The arrows on the pitch");
            });
        });
        ui.separator();
        match self.page {
            Page::Team => squad::show(ui, sight, now, &mut self.player),
            Page::Plots => clicked = plots::show(ui, sight, &self.history, self.player, end),
            Page::Coach => {}
        }
        if self.player != before && matches!(inspected.subject, Subject::Player(_)) {
            inspected.subject = Subject::Player(self.player);
        }
        clicked
    }

    /// Draws everybody's mood and the chosen arrows of trust on a picture.
    pub(crate) fn mark(&self, painter: &Painter, picture: &Picture) {
        let Some(now) = &self.now else { return };
        marks::trust(painter, picture, now, (self.ties, self.player));
        marks::faces(painter, picture, now, true);
    }
}
