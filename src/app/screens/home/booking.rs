//! The page on which a match is chosen.

use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        Launch,
        input::Action,
        settings::{Booking, Settings},
        widgets::{badge, button, capitalised, field, hint, one_of, pick, problem, row, title},
    },
    pitch::{PlayerId, Side, kit::told_apart},
    scenario::SIZES_OF_A_SIDE,
};

const LENGTHS: [f32; 9] = [1.0, 4.0, 10.0, 20.0, 40.0, 45.0, 50.0, 60.0, 90.0];

/// What the page holds besides the [`Booking`].
#[derive(Default)]
pub(super) struct BookingPage {
    /// Text, because a number field would round a large seed. Empty for a new match each time.
    seed: String,
    /// What the launch's setup was last read for.
    read: Option<Booking>,
    /// Why the last kick-off failed.
    pub problem: Option<String>,
}

impl BookingPage {
    /// Reads the files afresh, so that an edited case base is played without a restart.
    fn read(&mut self, launch: &mut Launch, booking: &Booking) {
        self.problem = booking.load(launch).err().map(|error| error.to_string());
        self.read = Some(booking.clone());
    }

    /// The files may have changed since.
    pub(super) fn forget(&mut self) {
        self.read = None;
    }

    /// Returns whether the match can kick off.
    pub(super) fn book(&mut self, launch: &mut Launch, booking: &Booking) -> bool {
        self.read(launch, booking);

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
        let is_read = |it: &Booking| {
            (&it.teams, &it.styles, it.a_side) == (&booking.teams, &booking.styles, booking.a_side)
        };
        if !self.read.as_ref().is_some_and(is_read) {
            self.read(launch, booking);
        }
        title(ui, "Play a match, or watch one");
        let (data, setup) = (&launch.folder, &launch.setup);
        let sheets = told_apart(setup.sheets().clone());
        egui::Grid::new("booking").spacing([14.0, 7.0]).show(ui, |ui| {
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
            let a_side = setup.terms.a_side;
            booking.control =
                booking.control.map(|it| PlayerId::new(it.side(), it.place().min(a_side - 1)));
            row(ui, "A side", |ui| {
                for size in SIZES_OF_A_SIDE {
                    ui.selectable_label(size == a_side, size.to_string())
                        .clicked()
                        .then(|| booking.a_side = Some(size));
                }
                let pitch = 2.0 * setup.layout.field.corner();
                hint(
                    ui,
                    format!(
                        "{} × {} m, {} against {}",
                        pitch.x, pitch.y, setup.formations[0].1, setup.formations[1].1
                    ),
                );
            });
            row(ui, "You", |ui| {
                ui.selectable_value(&mut booking.control, None, "Watch");
                for side in Side::BOTH {
                    let place = booking.control.map_or(9.min(a_side - 1), PlayerId::place);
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
                    for player in chosen.side().players().take(a_side) {
                        ui.selectable_value(
                            chosen,
                            player,
                            sheets.shirt(player).number.to_string(),
                        )
                        .on_hover_text(role(player));
                    }
                    hint(
                        ui,
                        sheets
                            .given_name(sheets.shirt(*chosen))
                            .map_or(role(*chosen), str::to_owned),
                    );
                });
                row(ui, "Opponents", |ui| one_of(ui, &mut settings.difficulty));
                row(ui, "Camera", |ui| one_of(ui, &mut settings.view));
                row(ui, "Restarts", |ui| {
                    ui.checkbox(&mut settings.quick_restarts, "No waiting");
                    ui.checkbox(&mut settings.set_pieces, "I take the set pieces")
                });
            }
            row(ui, "Minutes", |ui| {
                LENGTHS.map(|it| ui.selectable_value(&mut booking.minutes, it, it.to_string()))
            });
            row(ui, "Referee", |ui| {
                ui.checkbox(&mut booking.limited_referee, "Rules only from what he can see")
            });
            row(ui, "Seed", |ui| field(ui, &mut self.seed, 160.0, "a new one each time"));
        });
        if let Some(brain) = launch.choices.brains[0].clone() {
            launch.choices.brains[0]
                .take_if(|_| ui.button(format!("Stop using {brain} as home's brain")).clicked());
        }
        ui.add_space(4.0);
        let is_asked = button(ui, "Kick off", Action::Confirm);
        problem(ui, self.problem.as_deref());
        is_asked
    }
}
