//! The panel on which he gives the restart and the card, while play waits.

use bevy_egui::egui::{self, Ui};
use strum::VariantArray;

use crate::{
    app::{
        input::{Action, is_pressed},
        widgets::{badge, button, capitalised, footer, hint, pick, title},
    },
    pitch::{Official, PlayerId, RestartKind, Side, Signal, TeamSheets},
    refereeing::{Sanction, whistle::Appointment},
};

#[derive(Default)]
pub(super) struct Choice {
    card: Sanction,
    /// With none it is the player whom the restart is given against.
    to: Option<PlayerId>,
}

/// The one of that team who was in the incident, or else the nearest to it.
fn offender(appointment: &Appointment, side: Side) -> Option<PlayerId> {
    let (game, calls) = (appointment.game(), appointment.calls());
    let (frame, at) = (game.snapshot(), game.place_in_question());
    let gap = |it: &PlayerId| frame.players[it.index()].position.distance(at);
    let there =
        calls.last().filter(|it| it.at.distance(at) < 3.0).into_iter().flat_map(|it| &it.involved);
    let nearest =
        side.players().filter(|&it| frame.is_playing(it)).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    there.copied().find(|it| it.side() == side).or(nearest)
}

impl Choice {
    fn cards(&mut self, ui: &mut Ui, appointment: &Appointment) {
        for (place, &card) in Sanction::VARIANTS.iter().enumerate() {
            let key = Action::PickCard.nth(place);
            let entry = egui::Button::new(format!("{card}  {key}")).selected(self.card == card);
            (ui.add(entry).clicked() || is_pressed(ui.ctx(), key)).then(|| self.card = card);
        }
        if self.card != Sanction::NoCard {
            let frame = appointment.game().snapshot();
            let players = [None].into_iter().chain(frame.playing().map(|it| Some(it.0)));
            ui.label("for");
            let name = |player| appointment.game().sheets().name(player);
            pick(ui, &mut self.to, players, |it| {
                it.map_or("the player who is penalised".to_owned(), name)
            });
        }
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        appointment: &Appointment,
        sheets: &TeamSheets,
    ) -> Option<Signal> {
        use RestartKind::*;
        let (game, is_the_referee) =
            (appointment.game(), appointment.official == Official::Referee);
        let (at, field) = (game.place_in_question(), game.setup().layout.field);
        let is_a_goal_line = at.x.abs() > field.half_length;
        let attackers = if at.x > 0.0 { Side::Home } else { Side::Away };
        let is_after_a_goal = game.snapshot().restart.is_some_and(|it| it.kind == KickOff);
        let (mut given, mut keys) = (None, 0..);
        footer(ctx, "choice", 720.0, |ui| {
            title(
                ui,
                if is_the_referee { "What do you give?" } else { "The ball is out. Whose is it?" },
            );
            is_the_referee.then(|| ui.horizontal(|ui| self.cards(ui, appointment)));
            egui::Grid::new("restarts").spacing([8.0, 6.0]).show(ui, |ui| {
                for side in Side::BOTH.into_iter().filter(|_| !is_after_a_goal) {
                    let kinds: &[_] = match (is_the_referee, is_a_goal_line) {
                        (true, _) => &[FreeKick, IndirectFreeKick, Penalty],
                        (false, false) => &[ThrowIn],
                        (false, true) if side == attackers => &[Corner],
                        (false, true) => &[GoalKick],
                    };
                    ui.horizontal(|ui| {
                        badge(ui, format!("To {}", sheets[side].name), sheets[side].kit.shirt, 15.0)
                    });
                    for (&kind, place) in kinds.iter().zip(&mut keys) {
                        if button(
                            ui,
                            &capitalised(&kind.to_string()),
                            Action::PickRestart.nth(place),
                        ) {
                            given = Some(Some((kind, side)));
                        }
                    }
                    ui.end_row();
                }
            });
            if is_the_referee {
                let label = if game.awaits_a_restart() {
                    "No offence: drop the ball"
                } else {
                    "The restart stands"
                };
                let is_for_nobody = self.card != Sanction::NoCard && self.to.is_none();
                ui.horizontal(|ui| {
                    ui.add_enabled_ui(!is_for_nobody, |ui| {
                        button(ui, label, Action::Leave).then(|| given = Some(None))
                    });
                    hint(
                        ui,
                        if is_for_nobody {
                            "For that, say whom the card is for."
                        } else {
                            "Choose any card first."
                        },
                    );
                });
            }
        });
        let restart = given?;
        let to = self.to.or_else(|| offender(appointment, restart?.1.opponents()));
        Some(Signal::Give { restart, card: to.zip(self.card.card()) })
    }
}
