//! One block of a session: its time, its drill, its progressions and its groups.

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, DragValue, Grid, TextEdit, Ui};

use super::{SessionEditor, present};
use crate::{
    app::{
        club::Club,
        widgets::{canvas, field, heading, hint, limit, pick, row},
    },
    coaching::{
        Diagram, Look, Session,
        groups::groups,
        session::{BLOCK_MINUTES, Block},
    },
    scenario::{drill::Drill, squad::Member},
};

const PICTURE: Vec2 = Vec2::new(480.0, 230.0);

pub(super) enum Ask {
    Play,
    /// With the name of its file, unless it came with the session.
    Edit(Option<String>),
}

fn progressions(ui: &mut Ui, block: &mut Block, drill: &Drill, club: &Club) {
    heading(ui, "Go on to");
    drill
        .progressions
        .is_empty()
        .then(|| hint(ui, "This drill has no progressions. Edit it to add some."));
    block.progressions.retain(|name| drill.progression(name).is_ok());
    for it in &drill.progressions {
        let mut is_used = block.progressions.contains(&it.name);
        if ui
            .checkbox(
                &mut is_used,
                format!("{}: {}", it.name, club.sheets.plainly(&it.changes(drill))),
            )
            .changed()
        {
            block.progressions.retain(|name| *name != it.name);
            block.progressions.extend(is_used.then(|| it.name.clone()));
        }
    }
}

impl SessionEditor {
    fn groups(&mut self, ui: &mut Ui, block: &mut Block, drill: &Drill, present: &[&Member]) {
        heading(ui, "Groups");
        ui.horizontal(|ui| {
            for (by_ability, name) in [(false, "Even"), (true, "Like with like")] {
                ui.selectable_value(&mut block.by_ability, by_ability, name)
                    .changed()
                    .then(|| block.swaps.clear());
            }
            ui.label("Most grids");
            limit(ui, &mut block.grids, 2, 1..=20, "");
        });
        hint(ui, "Click two players to swap them.");
        for (group, grid) in groups(block, drill, present).iter().zip(1_u8..) {
            for (part, shirts) in group.parts() {
                ui.horizontal_wrapped(|ui| {
                    hint(ui, format!("Grid {grid}, {}:", part.to_lowercase()));
                    for member in shirts
                        .iter()
                        .filter_map(|&it| present.iter().find(|member| member.number == it))
                    {
                        let name = egui::Button::new(member.called())
                            .selected(self.picked == Some(member.number));
                        if ui.add(name.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                            match self.picked.take() {
                                Some(first) => block.swaps.push((first, member.number)),
                                None => self.picked = Some(member.number),
                            }
                        }
                    }
                });
            }
        }
    }

    pub(super) fn block(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        club: &Club,
    ) -> Option<(Ask, Drill)> {
        let (drill, present) = (
            self.drill(session, session.blocks.get(self.chosen)?).cloned(),
            present(session, club),
        );
        let Session { blocks, drills: carried, .. } = session;
        let block = &mut blocks[self.chosen];
        Grid::new("block").show(ui, |ui| {
            let usual = Block::default().title_with(drill.as_ref()).to_owned();
            row(ui, "Title", |ui| field(ui, &mut block.title, 300.0, &usual));
            row(ui, "Minutes", |ui| {
                ui.add(DragValue::new(&mut block.minutes).range(BLOCK_MINUTES))
            });
            let names = carried
                .keys()
                .filter(|it| !self.library.contains_key(*it))
                .chain(self.library.keys());
            let title = |name: &Option<String>| {
                let drill =
                    name.as_ref().and_then(|name| carried.get(name).or(self.library.get(name)));
                drill.map_or("None".to_owned(), |it| it.name.clone())
            };
            row(ui, "Drill", |ui| {
                pick(
                    ui,
                    &mut block.drill,
                    [None].into_iter().chain(names.cloned().map(Some)),
                    title,
                )
            });
        });
        ui.add(
            TextEdit::multiline(&mut block.notes)
                .desired_width(f32::INFINITY)
                .desired_rows(1)
                .hint_text("Notes for the timetable"),
        );
        let drill = drill?;
        let mut diagram = Diagram::new(
            (&drill.layout(), &club.sheets.clone().unnamed()),
            drill.grid(),
            PICTURE,
            Look::Turf,
        );
        diagram.cast(&drill, None);
        let (frame, _) =
            ui.allocate_exact_size(egui::vec2(PICTURE.x, PICTURE.y), egui::Sense::hover());
        canvas::paint_in(&ui.painter_at(frame), frame, &diagram.drawing);
        let file = block.drill.clone().filter(|name| !carried.contains_key(name));
        let offers = [
            ("Play it", Ask::Play),
            (
                if file.is_some() { "Edit the drill" } else { "Make a copy of my own" },
                Ask::Edit(file),
            ),
        ];
        let asked = ui
            .horizontal(|ui| offers.into_iter().filter(|it| ui.button(it.0).clicked()).last())
            .inner;
        ui.label(club.sheets.plainly(&drill.aims().join(" ")));
        progressions(ui, block, &drill, club);
        (!present.is_empty()).then(|| self.groups(ui, block, &drill, &present));
        asked.map(|(_, ask)| (ask, drill))
    }
}
