//! The panel on which an official gives the restart and the card, while play waits.

use bevy_egui::egui::{self, Ui};
use strum::VariantArray;

use crate::{
    app::{
        input::{Action, is_pressed},
        viewer::shown::{Fixture, nearest},
        widgets::{badge, button, capitalised, footer, hint, pick, title},
    },
    pitch::{Official, PlayerId, RestartKind, Side, Signal, Snapshot, Vec2},
    refereeing::Sanction,
};

#[derive(Default)]
pub(crate) struct Choice {
    card: Sanction,
    /// With none it is the player whom the restart is given against.
    to: Option<PlayerId>,
}

/// What he is to decide on.
pub(crate) struct Stoppage<'a> {
    pub official: Official,
    pub frame: &'a Snapshot,
    pub fixture: &'a Fixture,
    pub at: Vec2,
    /// Whether play has no restart until he gives one.
    pub is_awaited: bool,
    pub involved: Vec<PlayerId>,
}

impl Stoppage<'_> {
    /// The one of that team who was in the incident, or else the nearest to it.
    fn offender(&self, side: Side) -> Option<PlayerId> {
        let is_of_it = |it: PlayerId| it.side() == side;
        self.involved
            .iter()
            .copied()
            .find(|&it| is_of_it(it))
            .or(nearest(self.frame, self.at, is_of_it))
    }
}

impl Choice {
    fn cards(&mut self, ui: &mut Ui, Stoppage { frame, fixture, .. }: &Stoppage) {
        for (place, &card) in Sanction::VARIANTS.iter().enumerate() {
            let key = Action::PickCard.nth(place);
            let entry = egui::Button::new(format!("{card}  {key}")).selected(self.card == card);
            (ui.add(entry).clicked() || is_pressed(ui.ctx(), key)).then(|| self.card = card);
        }
        if self.card != Sanction::NoCard {
            let players = [None].into_iter().chain(frame.playing().map(|it| Some(it.0)));
            ui.label("for");
            let name = |player| fixture.sheets.name(player);
            pick(ui, &mut self.to, players, |it| {
                it.map_or("the player who is penalised".to_owned(), name)
            });
        }
    }

    pub(crate) fn show(&mut self, ctx: &egui::Context, stoppage: &Stoppage) -> Option<Signal> {
        use RestartKind::*;
        let (sheets, is_the_referee) =
            (&stoppage.fixture.sheets, stoppage.official == Official::Referee);
        let (at, field) = (stoppage.at, stoppage.fixture.layout.field);
        let is_a_goal_line = at.x.abs() > field.half_length;
        let attackers = if at.x > 0.0 { Side::Home } else { Side::Away };
        let is_after_a_goal = stoppage.frame.restart.is_some_and(|it| it.kind == KickOff);
        let (mut given, mut keys) = (None, 0..);
        footer(ctx, "choice", 720.0, |ui| {
            title(
                ui,
                if is_the_referee { "What do you give?" } else { "The ball is out. Whose is it?" },
            );
            is_the_referee.then(|| ui.horizontal(|ui| self.cards(ui, stoppage)));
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
                let label = if stoppage.is_awaited {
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
                            "A card with no free kick needs its player chosen."
                        } else {
                            "Choose any card first."
                        },
                    );
                });
            }
        });
        let restart = given?;
        let to = self.to.or_else(|| stoppage.offender(restart?.1.opponents()));
        Some(Signal::Give { restart, card: to.zip(self.card.card()) })
    }
}
