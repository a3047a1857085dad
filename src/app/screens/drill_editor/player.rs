//! The form for one player: who he is, how good, and what he is told to do.

use bevy_egui::egui::{DragValue, Grid, Slider, Ui};
use strum::VariantArray;

use super::{
    conditions::{self, Names},
    things::{script, to_a_tenth},
};
use crate::{
    agent::Role,
    app::widgets::{field, heading, hint, one_of, pick, row},
    pitch::{TeamSheets, Vec2},
    scenario::drill::{Drill, Player, Plays, Team, When},
};

fn identity(ui: &mut Ui, drill: &mut Drill, place: usize) {
    let old = drill.players[place].who;
    let mut who = old;
    ui.horizontal(|ui| {
        one_of(ui, &mut who.team);
        ui.add(
            DragValue::new(&mut who.number)
                .range(1..=99)
                .prefix("number ")
                .update_while_editing(false),
        );
    });
    let is_taken =
        drill.players.iter().any(|other| other.who != old && other.who.clashes_with(who));
    let free = if is_taken { drill.newcomer(who.team, who.number) } else { Some(who) };
    free.filter(|&who| who != old).into_iter().for_each(|who| drill.rename_player(old, who));
    let Player { who, at, .. } = drill.players[place];
    ui.horizontal(|ui| {
        ui.add_enabled_ui(who.team != Team::Neutral, |ui| {
            ui.radio_value(&mut drill.trainee, who, "The trainee")
        });
        if ui.button("Start with the ball").clicked() {
            let ahead = who.team.side().unwrap_or(drill.ball.side).turn(Vec2::X);
            (drill.ball.at, drill.ball.height) =
                (to_a_tenth(drill.field().within_lines(at + 0.6 * ahead, 0.0)), 0.0);
            (drill.ball.velocity, drill.ball.restart) =
                (drill.players[place].velocity.extend(0.0), None);
        }
    });
}

fn abilities(ui: &mut Ui, player: &mut Player, usual: Role, names: &Names) {
    Grid::new("abilities").show(ui, |ui| {
        let roles = [None].into_iter().chain(Role::VARIANTS.iter().copied().map(Some));
        row(ui, "Role", |ui| {
            pick(ui, &mut player.role, roles, |it| {
                it.map_or(format!("By the place: {usual}"), |it| it.to_string())
            })
        });
        for (name, value) in
            [("Skill", &mut player.skill), ("Pace", &mut player.pace), ("Mood", &mut player.mood)]
        {
            row(ui, name, |ui| ui.add(Slider::new(value, 0.0..=1.0).max_decimals(2)));
        }
        row(ui, "Thinking time", |ui| {
            ui.add(
                Slider::new(&mut player.thinking, 0.01..=4.0)
                    .logarithmic(true)
                    .max_decimals(2)
                    .suffix("×"),
            )
        });
        let zones = [None].into_iter().chain(names.zones.iter().cloned().map(Some));
        row(ui, "Stays in", |ui| {
            pick(ui, &mut player.locked_in, zones, |it| {
                format!("{:.20}", it.as_deref().unwrap_or("no zone"))
            })
        });
        if player.velocity != Vec2::ZERO {
            let speed = format!("{:.1} m/s", player.velocity.length());
            if row(ui, "Starts at", |ui| (ui.label(speed), ui.button("Stand still").clicked()).1) {
                (player.velocity, player.facing) = Default::default();
            }
        }
    });
}

fn variants(ui: &mut Ui, player: &mut Player, variant: &mut Option<String>) {
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(variant, None, "Usual");
        player.variants.keys().for_each(|name| _ = ui.selectable_value(variant, Some(name.clone()), name));
        let about = "Each repetition draws one variant for each team. Give team-mates a variant of one name to have them act together.";
        if ui.button("Add a variant").on_hover_text(about).clicked() {
            let name = (1..).map(|number| format!("variant {number}")).find(|name| !player.variants.contains_key(name));
            player.variants.extend(name.clone().map(|name| (name, player.script.clone())));
            *variant = name;
        }
    });
    let Some(old) = variant.clone().filter(|name| player.variants.contains_key(name)) else {
        return;
    };
    let mut name = old.clone();
    let is_removed = ui
        .horizontal(|ui| {
            (field(ui, &mut name, 120.0, "its name"), ui.button("Remove it").clicked()).1
        })
        .inner;
    if is_removed || !player.variants.contains_key(&name) {
        *variant = Some(name).filter(|_| !is_removed);
        let script = player.variants.remove(&old);
        player.variants.extend(variant.clone().zip(script));
    }
}

pub(super) fn show(
    ui: &mut Ui,
    drill: &mut Drill,
    place: usize,
    variant: &mut Option<String>,
    sheets: &TeamSheets,
) {
    if drill.players[place].is_a_mannequin() {
        hint(ui, "A mannequin stands still, and is in the way of the ball and of players.");
        return;
    }
    heading(ui, &sheets.plainly(&drill.players[place].who.to_string()));
    identity(ui, drill, place);
    let names = Names::of(drill, sheets);
    let usual = drill.role_of(&Player { role: None, ..drill.players[place].clone() });
    let player = &mut drill.players[place];
    abilities(ui, player, usual, &names);
    heading(ui, "Steps");
    variants(ui, player, variant);
    let own = (player.who, player.at);
    conditions::script(ui, script(player, variant.as_deref()), own, &names);
    heading(ui, "Decides freely");
    let trigger =
        if let Plays::Until(when) = &player.plays { when.clone() } else { When::After(3.0) };
    let first = if player.scripts().all(Vec::is_empty) {
        "From the start"
    } else {
        "When the steps are done"
    };
    ui.radio_value(&mut player.plays, Plays::ThenFree, first);
    ui.radio_value(&mut player.plays, Plays::Until(trigger), "On a trigger");
    if let Plays::Until(when) = &mut player.plays {
        ui.horizontal_wrapped(|ui| conditions::condition(ui, when, &names));
    }
    ui.radio_value(&mut player.plays, Plays::Scripted, "Never");
    if drill.players[place].who == drill.trainee {
        hint(ui, "These steps are used whenever nobody plays this part.");
    }
}
