//! The page on which a match is chosen.

use std::sync::Arc;

use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        Launch,
        input::Action,
        settings::{Booking, Settings},
        viewer::kit::told_apart,
        widgets::{badge, button, capitalised, field, hint, one_of, pick, problem, row, title},
    },
    pitch::{PlayerId, Side},
    scenario::Setup,
};

const LENGTHS: [f32; 7] = [1.0, 4.0, 10.0, 20.0, 45.0, 60.0, 90.0];

/// What the page holds besides the [`Booking`].
#[derive(Default)]
pub(super) struct BookingPage {
    /// Text, because a number field would round a large seed. Empty for a new match each time.
    seed: String,
    /// What the launch's setup was last read for.
    read: Option<([String; 2], [String; 2])>,
    /// Why the last kick-off failed.
    pub problem: Option<String>,
}

impl BookingPage {
    /// Reads the files afresh, so that an edited case base is played without a restart.
    fn read(&mut self, launch: &mut Launch, booking: &Booking) {
        launch.choices.scenario = Some(booking.teams.join(" v "));
        launch.choices.cases =
            booking.styles.clone().map(|style| Some(style).filter(|it| it != "standard"));
        launch.choices.minutes = Some(booking.minutes);
        let setup = Setup::load(&launch.folder, &launch.choices);
        self.problem =
            setup.map(|setup| launch.setup = Arc::new(setup)).err().map(|error| error.to_string());
        self.read = Some((booking.teams.clone(), booking.styles.clone()));
    }

    /// Returns whether the match can kick off.
    pub(super) fn book(&mut self, launch: &mut Launch, booking: &Booking) -> bool {
        self.read(launch, booking);
        launch.control = booking.control;
        match self.seed.trim() {
            "" => launch.seed = launch.seed.wrapping_add(1),
            seed => match seed.parse() {
                Ok(seed) => launch.seed = seed,
                Err(_) => {
                    self.problem = Some("The seed must be a whole number, such as 7.".to_owned())
                }
            },
        }
        self.problem.is_none()
    }

    /// Returns whether a kick-off is asked for.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        launch: &mut Launch,
        settings: &mut Settings,
    ) -> bool {
        let booking = &mut settings.last_match;
        if self
            .read
            .as_ref()
            .is_none_or(|(teams, styles)| (teams, styles) != (&booking.teams, &booking.styles))
        {
            self.read(launch, booking);
        }
        title(ui, "Play a match, or watch one");
        let (data, setup) = (&launch.folder, &launch.setup);
        let sheets = told_apart(setup.sheets().clone());
        egui::Grid::new("booking").spacing([14.0, 11.0]).show(ui, |ui| {
            for side in Side::BOTH {
                row(ui, &capitalised(&side.to_string()), |ui| {
                    badge(ui, "   ", sheets[side].kit.shirt, 13.0);
                    // The folders are read only while a list is open.
                    let teams = std::iter::once(()).flat_map(|()| data.names_in("teams"));
                    pick(ui, &mut booking.teams[side as usize], teams, |name| capitalised(name));
                    ui.label("Style");
                    let styles = std::iter::once(()).flat_map(|()| data.style_names());
                    let styles = ["standard".to_owned()].into_iter().chain(styles);
                    pick(ui, &mut booking.styles[side as usize], styles, |name| capitalised(name));
                });
            }
            row(ui, "You", |ui| {
                ui.selectable_value(&mut booking.control, None, "Watch");
                for side in Side::BOTH {
                    let place = booking.control.map_or(9, PlayerId::place);
                    ui.selectable_value(
                        &mut booking.control,
                        Some(PlayerId::new(side, place)),
                        format!("Play for {}", sheets[side].name),
                    );
                }
            });
            if let Some(chosen) = &mut booking.control {
                let role = |player: PlayerId| {
                    setup.briefings[0].positions[player.index()].role.to_string()
                };
                row(ui, "Your shirt", |ui| {
                    for player in chosen.side().players() {
                        ui.selectable_value(
                            chosen,
                            player,
                            sheets.shirt(player).number.to_string(),
                        )
                        .on_hover_text(role(player));
                    }
                    hint(ui, role(*chosen));
                });
                row(ui, "Opponents", |ui| one_of(ui, &mut settings.difficulty));
                row(ui, "Camera", |ui| one_of(ui, &mut settings.view));
                row(ui, "Restarts", |ui| {
                    ui.checkbox(&mut settings.quick_restarts, "Quicker than in real football")
                });
            }
            row(ui, "Minutes", |ui| {
                LENGTHS.map(|it| ui.selectable_value(&mut booking.minutes, it, it.to_string()))
            });
            row(ui, "Seed", |ui| field(ui, &mut self.seed, 160.0, "a new one each time"));
        });
        if let Some(brain) = launch.choices.brains[0].clone() {
            launch.choices.brains[0]
                .take_if(|_| ui.button(format!("Stop using {brain} as home's brain")).clicked());
        }
        ui.add_space(10.0);
        let is_asked = button(ui, "Kick off", Action::Confirm);
        problem(ui, self.problem.as_deref());
        is_asked
    }
}
