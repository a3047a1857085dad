//! The person's own pages: his cup, the challenges, and his player's record.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Grid, RichText, Ui},
};

use crate::{
    app::{
        input::Action,
        settings::{Booking, Settings},
        state::{AddScreen, Challenge, KickOff, Launch, Navigate, Screen, ShowCareer, entitle},
        viewer::shown::{Fixture, Shown},
        widgets::{
            AVATAR, CASE, button, capitalised, field, gauge, heading, hint, one_of, panel, problem,
            row, scrolled, stars, title,
        },
    },
    career::{
        Career,
        challenges::{CHALLENGES, TRIES},
        cup::{Cup, ROUNDS, Tie},
    },
    files::{DataFolder, FileError, counted},
    scenario::drill::Drill,
};

const PAGE: egui::Vec2 = egui::vec2(800.0, 400.0);
/// So many of his latest matches are listed.
const LISTED: usize = 30;

#[derive(Resource, Default)]
struct Pages {
    career: Career,
    /// As it is being typed.
    name: String,
    /// The names of the challenges' drills.
    titles: Vec<String>,
    /// Whether giving up the cup has been asked for once.
    is_doubted: bool,
    problem: Option<String>,
}

fn tie(ui: &mut Ui, tie: &Tie, own: &str) {
    for (side, team) in tie.teams.iter().enumerate() {
        let score = tie.result.map_or(String::new(), |(goals, kicks)| match kicks {
            [0, 0] => goals[side].to_string(),
            _ => format!("{} ({})", goals[side], kicks[side]),
        });
        let line = RichText::new(format!("{}  {score}", capitalised(team))).size(16.0);
        let line = if tie.winner().is_some_and(|it| it != team) { line.weak() } else { line };
        ui.label(if team == own { line.color(AVATAR) } else { line });
    }
    ui.add_space(10.0);
}

impl Pages {
    fn take(&mut self, career: Result<Career, FileError>) {
        self.problem = career.map(|it| self.career = it).err().map(|it| it.to_string());
    }

    fn cup(
        &mut self,
        ui: &mut Ui,
        (launch, booking): (&mut Launch, &Booking),
        commands: &mut Commands,
    ) {
        if let Some(cup) = &self.career.cup {
            ui.columns(ROUNDS.len(), |columns| {
                for ((ui, name), round) in columns.iter_mut().zip(ROUNDS).zip(0..) {
                    heading(ui, name);
                    cup.rounds
                        .get(round)
                        .into_iter()
                        .flatten()
                        .for_each(|it| tie(ui, it, &cup.team));
                }
            });
            cup.winner().map(|it| {
                ui.label(
                    RichText::new(format!("{} win the cup", capitalised(it)))
                        .size(20.0)
                        .color(CASE),
                )
            });
        }
        let next = self.career.cup.as_ref().and_then(Booking::of_cup);
        let (player, a_side) =
            (booking.control.or(Booking::default().control), booking.a_side.unwrap_or(11));
        let team = &booking.teams[player.map_or(0, |it| it.side() as usize)];
        let mut draws = false;
        ui.horizontal(|ui| match &next {
            Some(tie) => {
                if button(ui, &format!("Play {}", capitalised(&tie.teams[1])), Action::Confirm) {
                    launch.seed = launch.seed.wrapping_add(1);
                    self.problem = tie
                        .load(launch)
                        .map(|()| commands.open(KickOff::CupTie))
                        .err()
                        .map(|it| it.to_string());
                }
                let is_asked = button(
                    ui,
                    if self.is_doubted { "Really give this cup up" } else { "Start another" },
                    None,
                );
                draws = is_asked && std::mem::replace(&mut self.is_doubted, true);
            }
            None => draws = button(ui, "Draw a new cup", Action::Confirm),
        });
        hint(
            ui,
            format!(
                "A new cup is for {}, {a_side} a side, with ties of {} and then penalties. Choose those under Play. It is saved after each tie.",
                capitalised(team),
                counted(booking.minutes, "minute")
            ),
        );
        if draws {
            let cup = Cup::draw(
                team,
                (player.map_or(0, |it| it.place()).min(a_side - 1), a_side),
                booking.minutes,
                launch.seed,
            );
            (launch.seed, self.is_doubted) = (launch.seed.wrapping_add(1), false);
            self.take(Career::change(&launch.folder, |it| it.cup = Some(cup)));
        }
    }

    fn challenges(&self, ui: &mut Ui, commands: &mut Commands) {
        hint(
            ui,
            format!(
                "You have {TRIES} tries. One win earns a star, three earn two, and five earn all three."
            ),
        );
        Grid::new("challenges").spacing([18.0, 8.0]).show(ui, |ui| {
            for (place, (name, title)) in CHALLENGES.into_iter().zip(&self.titles).enumerate() {
                let best = self.career.bests.get(name).copied().unwrap_or_default();
                button(ui, title, Action::PickTool.nth(place))
                    .then(|| commands.open(Challenge::Stars(name)));
                row(ui, "", |ui| {
                    stars(ui, best.stars());
                    (best.wins > 0).then(|| {
                        ui.label(format!(
                            "Your best: {} in {:.1} s",
                            counted(best.wins, "win"),
                            best.seconds.0
                        ))
                    });
                });
            }
        });
    }

    fn player(&mut self, ui: &mut Ui, data: &DataFolder) {
        let typed = ui
            .horizontal(|ui| {
                (ui.label("Name"), field(ui, &mut self.name, 240.0, "your player's name")).1
            })
            .inner;
        if typed.changed() {
            match Some(self.name.trim()).filter(|it| !it.is_empty()).map(str::parse).transpose() {
                Ok(name) => self.take(Career::change(data, |it| it.name = name)),
                Err(rule) => self.problem = Some(rule),
            }
        }
        let career = &self.career;
        let Some(mean) = career.mean_rating() else {
            ui.label("Play a match to its end, and it is listed here.");
            return;
        };
        let [matches, cups] =
            [counted(career.matches.len(), "match"), counted(career.cups_won, "cup")];
        ui.label(
            RichText::new(format!("{matches}, with a mean rating of {mean:.1}. {cups} won."))
                .size(16.0),
        );
        ui.columns_const(|[left, right]| {
            heading(left, "Ratings, the latest first");
            Grid::new("matches").show(left, |ui| {
                for it in career.matches.iter().rev().take(LISTED) {
                    let [[own, other], [ours, theirs]] =
                        [it.teams.clone(), it.score.map(|it| it.to_string())];
                    row(ui, &format!("{own:.14} {ours}-{theirs} {other:.14}"), |ui| {
                        (
                            gauge(ui, it.rating.0 / 10.0, 90.0, AVATAR),
                            ui.label(format!("{:.1}", it.rating.0)),
                        )
                    });
                }
            });
            for (team, mates) in &career.trust {
                heading(right, &format!("How {team} trust you"));
                Grid::new(team).min_row_height(14.0).show(right, |ui| {
                    for (number, trust) in mates {
                        row(ui, &format!("Number {number}"), |ui| {
                            (
                                gauge(ui, trust.level.0, 120.0, CASE),
                                ui.label(format!("{:.0}", 100.0 * trust.level.0)),
                            )
                        });
                    }
                });
            }
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    // Afresh each time, since a match may have changed it.
    let read = |mut commands: Commands, launch: Res<Launch>| {
        let title = |name| {
            Drill::source(&DataFolder::shipped(), name)
                .and_then(|it| Drill::read(&it))
                .map(|it| it.name)
        };
        let mut pages = Pages {
            titles: CHALLENGES.map(|it| title(it).unwrap_or_default()).to_vec(),
            ..default()
        };
        pages.take(Career::open(&launch.folder));
        pages.name = pages.career.name.clone().map(String::from).unwrap_or_default();
        commands.insert_resource(pages);
        commands.insert_resource(Fixture::of(&launch.setup));
        commands.insert_resource(Shown::line_up(&launch));
    };
    app.scoped::<Pages>(Screen::Career)
        .draws(Screen::Career, show)
        .add_systems(OnEnter(Screen::Career), read);
}

fn show(
    (mut contexts, mut commands, mut window): (EguiContexts, Commands, Single<&mut Window>),
    (mut pages, mut open): (ResMut<Pages>, ResMut<ShowCareer>),
    (mut launch, settings): (ResMut<Launch>, Res<Settings>),
) -> Result {
    panel(contexts.ctx_mut()?, "career", Align2::CENTER_CENTER, [0.0; 2], |ui| {
        ui.horizontal(|ui| {
            button(ui, "Back", Action::Leave).then(|| commands.back());
            title(
                ui,
                pages.career.name.as_ref().map_or(open.to_string(), |name| {
                    format!("{}: {:.30}", *open, name.to_string())
                }),
            );
            one_of(ui, &mut *open);
        });
        ui.separator();
        scrolled(ui, PAGE, |ui| {
            problem(ui, pages.problem.as_deref());
            match *open {
                ShowCareer::Cup => {
                    pages.cup(ui, (&mut launch, &settings.last_match), &mut commands)
                }
                ShowCareer::Challenges => pages.challenges(ui, &mut commands),
                ShowCareer::Player => pages.player(ui, &launch.folder),
            }
        });
    });
    let (career, is_the_cups) = (&pages.career, *open == ShowCareer::Cup);
    let round = career
        .cup
        .as_ref()
        .filter(|_| is_the_cups)
        .map(|it| it.next_tie().map_or("over", |it| it.0).to_owned());
    let name = career.name.clone().map(String::from);
    entitle(
        &mut window,
        [open.to_string()]
            .into_iter()
            .chain(name)
            .chain([counted(career.matches.len(), "match")])
            .chain(round),
    );
    Ok(())
}
