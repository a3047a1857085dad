//! The list of a squad's players, and one player's abilities.

use bevy_egui::egui::{self, CentralPanel, DragValue, Grid, Panel, Slider, Ui};

use crate::{
    app::widgets::{bar, field, fixed_bar, heading, hint, is_entered, limit, pick_any, row},
    body::{Ability, HEIGHTS_CM},
    scenario::squad::{LONGEST_PLAYERS_NAME, Member, NUMBERS, Squad},
};

#[derive(Default)]
pub(super) struct PlayerList {
    /// Whose abilities are shown, by his place in the list.
    chosen: usize,
    typed: String,
}

/// A name with a number before or after it, which he gets if it is free.
fn newcomer(typed: &str, squad: &Squad) -> Option<Member> {
    let number = |word: &&str| {
        word.trim_matches(['#', '.', ',']).parse::<u8>().ok().filter(|it| NUMBERS.contains(it))
    };
    let wanted = typed.split_whitespace().find_map(|word| number(&word));
    let name =
        Vec::from_iter(typed.split_whitespace().filter(|word| number(word).is_none())).join(" ");
    let mut member = Member::new(squad.free_number(wanted.unwrap_or(1)).or(squad.free_number(1))?);
    member.name = name.trim_matches(',').chars().take(LONGEST_PLAYERS_NAME).collect();
    (wanted.is_some() || !name.is_empty()).then_some(member)
}

fn abilities(ui: &mut Ui, member: &mut Member) {
    heading(ui, &member.called());
    let Ability { pace, stamina, control, passing, shooting, heading, tackling, keeping } =
        &mut member.ability;
    let names =
        ["Pace", "Stamina", "Control", "Passing", "Shooting", "Heading", "Tackling", "Keeping"];
    Grid::new("abilities").show(ui, |ui| {
        for (name, value) in names
            .into_iter()
            .zip([pace, stamina, control, passing, shooting, heading, tackling, keeping])
        {
            let mut mark = (*value * 10.0).round() as u8;
            row(ui, name, |ui| ui.add(Slider::new(&mut mark, 0..=10)))
                .changed()
                .then(|| *value = f32::from(mark) / 10.0);
        }
    });
    hint(ui, "Out of 10, against others of the same age. 5 is average.");
}

impl PlayerList {
    /// Returns whether he stays.
    fn line(&mut self, ui: &mut Ui, squad: &mut Squad, place: usize) -> bool {
        let (old, mut number) = (squad.members[place].number, squad.members[place].number);
        ui.add(DragValue::new(&mut number).range(NUMBERS).update_while_editing(false));
        if number != old {
            // Whoever wears it changes shirts with him.
            [(number, 0), (old, number), (0, old)]
                .into_iter()
                .for_each(|(from, to)| squad.renumber(from, to));
        }
        let member = &mut squad.members[place];
        field(ui, &mut member.name, 170.0, "no name").has_focus().then(|| self.chosen = place);
        pick_any(ui, &mut member.role, "Anywhere");
        pick_any(ui, &mut member.wing, "Either");
        pick_any(ui, &mut member.foot, "Not given");
        ui.horizontal(|ui| limit(ui, &mut member.height_cm, 160, HEIGHTS_CM, " cm"));
        pick_any(ui, &mut member.sex, "As team");
        ui.selectable_value(&mut self.chosen, place, "Abilities");
        let stays = !ui.button("×").on_hover_text("Remove from the squad").clicked();
        ui.end_row();
        stays
    }

    pub(super) fn show(&mut self, ui: &mut Ui, squad: &mut Squad) {
        fixed_bar(ui, Panel::right("abilities"), 240.0, |ui| {
            squad.members.get_mut(self.chosen).into_iter().for_each(|member| abilities(ui, member));
        });
        CentralPanel::default().frame(bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                let entry =
                    field(ui, &mut self.typed, 330.0, "Type a number and a name, and press Enter");
                if is_entered(&entry) || ui.button("Add").clicked() {
                    squad.members.extend(newcomer(&std::mem::take(&mut self.typed), squad));
                    entry.request_focus();
                }
            });
            egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                Grid::new("players").striped(true).min_col_width(16.0).show(ui, |ui| {
                    _ = ["No.", "Name", "Position", "Side", "Stronger foot", "Height", "Sex"]
                        .map(|name| hint(ui, name));
                    ui.end_row();
                    let leaver = (0..squad.members.len())
                        .filter(|&place| !self.line(ui, squad, place))
                        .last();
                    if let Some(gone) = leaver.map(|place| squad.members.remove(place).number) {
                        let is_worn = squad.member(gone).is_some();
                        squad.keep(|number| is_worn || number != gone);
                    }
                });
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_player_gets_his_number_or_the_next_that_is_free() {
        let mut squad = Squad::blank();
        for typed in ["9 Left Back", "李 9", "  ", "#1, Keeper", "Anybody"] {
            squad.members.extend(newcomer(typed, &squad));
        }
        let entered = Vec::from_iter(squad.members.iter().map(|it| (it.number, &*it.name)));
        assert_eq!(entered, [(9, "Left Back"), (10, "李"), (1, "Keeper"), (2, "Anybody")]);
    }
}
