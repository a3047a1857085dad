//! The formation editor: who starts, in what role, and where he stands with the ball and without.

use bevy::{math::Rect, prelude::Vec2};
use bevy_egui::egui::{Grid, Panel, Ui};
use strum::VariantArray;

use crate::{
    agent::{Formation, Place, Position, Role},
    app::{
        state::Launch,
        widgets::{button, field, fixed_bar, heading, hint, pick, pitch_board::PitchBoard, row},
    },
    pitch::{Field, Layout},
    scenario::{
        Format, Formations, SIZES_OF_A_SIDE,
        drill::{Team, Who},
        squad::Squad,
    },
};

/// The part of a half's length and width that the team's block is drawn over.
const BLOCK: Vec2 = Vec2::new(0.58, 0.8);

#[derive(Default)]
pub(super) struct FormationBoard {
    is_defending: bool,
    /// The place in the formation that is being dragged.
    held: Option<usize>,
    /// For a copy.
    name: String,
    /// The pitch for the number of players that was last shown.
    pitch: Option<(usize, Field)>,
}

impl FormationBoard {
    fn place<'a>(&self, position: &'a mut Position) -> &'a mut Place {
        if self.is_defending { &mut position.defence } else { &mut position.attack }
    }

    fn choose(&mut self, ui: &mut Ui, squad: &mut Squad, known: &Formations, launch: &Launch) {
        let (before, a_side) =
            (squad.formation.clone(), known.get(&squad.formation).map(Formation::a_side));
        Grid::new("format").show(ui, |ui| {
            row(ui, "A side", |ui| {
                for size in SIZES_OF_A_SIDE
                    .into_iter()
                    .filter(|&it| ui.selectable_label(Some(it) == a_side, it.to_string()).clicked())
                {
                    squad.formation =
                        Format::of(size, &launch.folder).map_or(before.clone(), |it| it.formation);
                }
            });
            let alike =
                known.iter().filter(|it| Some(it.1.a_side()) == a_side).map(|it| it.0.clone());
            row(ui, "Formation", |ui| pick(ui, &mut squad.formation, alike, String::clone));
            row(ui, "Copy it as", |ui| {
                field(ui, &mut self.name, 110.0, "a new name");
                let name = self.name.trim().to_owned();
                if ui.button("Copy").clicked() && !name.is_empty() && !known.contains_key(&name) {
                    squad
                        .formations
                        .extend(known.get(&before).map(|it| (name.clone(), it.clone())));
                    (squad.formation, self.name) = (name, String::new());
                }
            });
        });
        let is_a_copy = squad.formations.get(&squad.formation) == known.get(&before);
        if squad.formation != before && !is_a_copy {
            squad.line_up.clear();
        }
    }

    fn line_up(ui: &mut Ui, squad: &mut Squad, formation: &mut Formation) {
        let starters = squad.starters(formation);
        Grid::new("line-up").show(ui, |ui| {
            for (place, &old) in starters.iter().enumerate() {
                let (mut position, mut number) = (formation.at(place), old);
                let roles = Role::VARIANTS
                    .iter()
                    .copied()
                    .filter(|&it| (it == Role::Keeper) == (place == 0));
                pick(ui, &mut position.role, roles, Role::to_string);
                formation.set(place, position);
                let name = |&number: &u8| {
                    format!("{number} {:.18}", squad.member(number).map_or("", |it| &it.name))
                };
                pick(ui, &mut number, squad.members.iter().map(|it| it.number), name);
                if number != old {
                    let swapped =
                        |it: u8| if [old, number].contains(&it) { it ^ old ^ number } else { it };
                    squad.line_up = starters.iter().copied().map(swapped).collect();
                }
                ui.end_row();
            }
        });
    }

    fn board(&mut self, ui: &mut Ui, squad: &Squad, formation: &mut Formation, launch: &Launch) {
        let a_side = formation.a_side();
        self.pitch.take_if(|it| it.0 != a_side);
        let read =
            || (a_side, Format::of(a_side, &launch.folder).map_or(Field::FULL, |it| it.field()));
        let (field, mut sheets) =
            (self.pitch.get_or_insert_with(read).1, launch.setup.sheets().clone());
        sheets.0[0].kit = squad.kit;
        sheets.0[0].names = squad.members.iter().map(|it| (it.number, it.name.clone())).collect();
        let (view, half) =
            (Rect::from_center_half_size(Vec2::ZERO, field.corner() + 2.5), field.corner() * BLOCK);
        let mut board = PitchBoard::new(
            ui,
            ui.available_rect_before_wrap(),
            (&Layout { field, ..Layout::default() }, &sheets),
            view,
        );
        let spots = Vec::from_iter((0..a_side).map(|place| {
            match Vec2::from(*self.place(&mut formation.at(place))) {
                _ if place == 0 => -0.93 * field.goal(),
                Vec2 { x: depth, y: across } => half * Vec2::new(2.0 * depth - 1.0, across),
            }
        }));
        let grabbed = board
            .grabbed()
            .and_then(|at| spots.iter().position(|it| it.distance(at) < board.reach_m()));
        self.held = grabbed.or(self.held).filter(|_| board.response.dragged());
        if let Some((place, to)) = self.held.zip(board.pointer()) {
            let mut position = formation.at(place);
            *self.place(&mut position) =
                Place::near(Vec2::new(to.x / half.x / 2.0 + 0.5, to.y / half.y));
            formation.set(place, position);
        }
        for (place, number) in squad.starters(formation).into_iter().enumerate() {
            board.diagram.shirt(
                spots[place],
                Who { team: Team::Home, number },
                place == 0,
                self.held == Some(place),
            );
        }
        board.paint(ui);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        squad: &mut Squad,
        shared: &Formations,
        launch: &Launch,
    ) {
        let known = squad.formations(shared);
        let (name, mut formation) = (squad.formation.clone(), known.get(&squad.formation).cloned());
        fixed_bar(ui, Panel::left("line-up"), 300.0, |ui| {
            self.choose(ui, squad, &known, launch);
            heading(ui, "Who starts");
            formation.iter_mut().for_each(|formation| Self::line_up(ui, squad, formation));
            heading(ui, "Where they stand");
            ui.horizontal(|ui| {
                [(false, "With the ball"), (true, "Without it")]
                    .map(|(it, name)| ui.selectable_value(&mut self.is_defending, it, name))
            });
            hint(ui, "Drag a player. The shape moves up, down and across with the ball.");
            if shared.contains_key(&name)
                && squad.formations.contains_key(&name)
                && button(ui, "Back to the usual shape", None)
            {
                (formation, _) = (None, squad.formations.remove(&name));
            }
        });
        let Some(mut formation) = formation else { return };
        self.board(ui, squad, &mut formation, launch);
        if formation != known[&name] {
            // Nobody changes places because somebody has been moved.
            squad.line_up = squad.starters(&known[&name]);
            squad.formations.insert(name, formation);
        }
    }
}
