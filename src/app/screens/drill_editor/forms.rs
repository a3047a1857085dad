//! The forms for the selected thing, the rules, the pitch and the notes.

use std::ops::RangeInclusive;

use bevy_egui::egui::{DragValue, Grid, Slider, TextEdit, Ui};
use strum::VariantArray;

use super::{
    conditions::{Names, conditions},
    player,
    things::Thing,
    tools::Hand,
};
use crate::{
    app::widgets::{field, heading, hint, limit, pick, row},
    pitch::{RestartKind, Side, TeamSheets, Vec2, Vec3},
    scenario::drill::{Drill, LONGEST_S, SIZES, Team, When},
};

const RESTARTS: [RestartKind; 6] = {
    use RestartKind::*;
    [GoalKick, Corner, ThrowIn, FreeKick, IndirectFreeKick, Penalty]
};
const GOALS: [(&str, Option<Vec2>); 4] = [
    ("None", None),
    ("3 × 2", Some(Vec2::new(3.0, 2.0))),
    ("5 × 2", Some(Vec2::new(5.0, 2.0))),
    ("Full", Some(Vec2::new(7.32, 2.44))),
];

fn metres(ui: &mut Ui, value: &mut f32, range: RangeInclusive<f32>) {
    ui.add(
        DragValue::new(value)
            .range(range)
            .speed(0.1)
            .max_decimals(2)
            .suffix(" m")
            .update_while_editing(false),
    );
}

/// A restart puts the ball where that restart is taken.
fn ball(ui: &mut Ui, drill: &mut Drill) {
    let holder = drill.holder().map(|it| it.who).filter(|it| it.team.plays_for(drill.ball.side));
    let (field, old, ball) = (drill.field(), drill.ball, &mut drill.ball);
    let restarts = [None].into_iter().chain(RESTARTS.map(Some));
    row(ui, "Starts", |ui| {
        pick(ui, &mut ball.restart, restarts, |it| {
            it.map_or("in open play".to_owned(), |it| {
                format!("at a {it}").replace("a indirect", "an indirect")
            })
        })
    });
    row(ui, "For", |ui| {
        Side::BOTH.map(|side| ui.selectable_value(&mut ball.side, side, side.to_string()))
    });
    if ball.velocity != Vec3::ZERO && row(ui, "It is moving", |ui| ui.button("Stop it").clicked()) {
        (ball.velocity, ball.height) = (Vec3::ZERO, 0.0);
    }
    let wing = field.half_width.copysign(ball.at.y);
    ball.at = match ball.restart.filter(|_| (ball.restart, ball.side) != (old.restart, old.side)) {
        Some(RestartKind::Corner) => ball.side.turn(field.goal()).with_y(wing),
        Some(RestartKind::ThrowIn) => ball.at.with_y(wing),
        Some(RestartKind::GoalKick) => {
            -ball.side.turn(field.goal() - field.goal_area().with_y(0.0))
        }
        Some(RestartKind::Penalty) => ball.side.turn(field.penalty_mark()),
        _ => ball.at,
    };
    // Whoever had it goes with it, to take the restart.
    for taker in drill.players.iter_mut().filter(|it| Some(it.who) == holder && ball.at != old.at) {
        taker.at = ball.at - ball.side.turn(Vec2::X) * 0.5;
    }
}

fn equipment(ui: &mut Ui, drill: &mut Drill, thing: Thing) {
    match thing {
        Thing::Ball => ball(ui, drill),
        Thing::Label(place) => {
            _ = row(ui, "Words", |ui| {
                field(ui, &mut drill.labels[place].1, 230.0, "on the diagram")
            })
        }
        Thing::Goal(place) => {
            let goal = &mut drill.mini_goals[place];
            row(ui, "Width", |ui| metres(ui, &mut goal.width, 0.5..=drill.pitch.y));
            row(ui, "Attacked by", |ui| {
                Side::BOTH
                    .map(|side| ui.selectable_value(&mut goal.attacked_by, side, side.to_string()))
            });
            row(ui, "Gate", |ui| ui.checkbox(&mut goal.is_gate, "Play goes on through it"));
        }
        Thing::Zone(place) | Thing::Corner(place, _) => {
            let (old, size) = (drill.zones[place].name.clone(), drill.zones[place].area().size());
            let mut name = old.clone();
            row(ui, "Name", |ui| field(ui, &mut name, 180.0, "the zone's name"));
            row(ui, "Size", |ui| {
                ui.label(format!("{:.1} × {:.1} m; drag a corner", size.x, size.y))
            });
            if drill.zone(&name).is_none_or(|same| same.name == old) {
                drill.rename_zone(&old, &name);
            }
        }
        _ => {}
    }
}

pub(super) fn selected(ui: &mut Ui, drill: &mut Drill, hand: &mut Hand, sheets: &TeamSheets) {
    let Some(thing) = hand.selected.filter(|it| it.place(drill, hand.variant.as_deref()).is_some())
    else {
        hint(
            ui,
            "Click a player, the ball, a zone or a goal on the pitch. What counts as success is under Rules, or under Points.",
        );
        return;
    };
    if let Thing::Player(place) | Thing::Step(place, _) = thing {
        player::show(ui, drill, place, &mut hand.variant, sheets);
    } else {
        Grid::new("thing").show(ui, |ui| equipment(ui, drill, thing));
    }
    ui.add_space(8.0);
    let label = match thing {
        Thing::Ball => return,
        Thing::Player(_) => "Remove this player",
        Thing::Step(..) => "Remove this step",
        _ => "Remove it",
    };
    if ui.button(label).clicked() {
        thing.remove(drill, hand.variant.as_deref());
        hand.selected = None;
    }
}

pub(super) fn rules(ui: &mut Ui, drill: &mut Drill, sheets: &TeamSheets) {
    let (names, side) = (Names::of(drill, sheets), drill.trainee.team.side().unwrap_or(Side::Home));
    let variants: std::collections::BTreeSet<_> =
        Team::VARIANTS.iter().flat_map(|&team| drill.variants(team)).cloned().collect();
    let Drill { rules, success, stop, vary, .. } = drill;
    Grid::new("rules").show(ui, |ui| {
        row(ui, "Time limit", |ui| limit(ui, &mut rules.seconds, 15.0, 1.0..=LONGEST_S, " s"));
        row(ui, "Touch limit", |ui| limit(ui, &mut rules.touches, 2, 1..=10, ""));
        row(ui, "Offside", |ui| ui.checkbox(&mut rules.offside, ""));
        row(ui, "Dead ball", |ui| ui.checkbox(&mut rules.restarts, "Restart and play on"));
        row(ui, "Follow the ball", |ui| {
            ui.add(Slider::new(&mut rules.follow, 0.0..=1.0).max_decimals(2))
        })
        .on_hover_text(
            "At 0 each player keeps to where you put him. At 1 the teams shift with the ball.",
        );
    });
    heading(ui, "It succeeds on any of these");
    conditions(ui, success, &names, When::Passes(side, 5));
    heading(ui, "It stops on any of these");
    conditions(ui, stop, &names, When::Wins(side.opponents()));
    heading(ui, "Each repetition differs");
    Grid::new("variation").show(ui, |ui| {
        row(ui, "Places by", |ui| metres(ui, &mut vary.place_m, 0.0..=10.0));
        row(ui, "Timing by", |ui| {
            ui.add(DragValue::new(&mut vary.timing_s).range(0.0..=5.0).speed(0.05).suffix(" s"))
        });
        row(ui, "Wings", |ui| ui.checkbox(&mut vary.mirror, "Half are on the other wing"));
    });
    vary.without.retain(|name| variants.contains(name));
    for name in variants {
        let mut is_drawn = !vary.without.contains(&name);
        if ui.checkbox(&mut is_drawn, format!("Variant: {name}")).changed() {
            vary.without.retain(|other| *other != name);
            vary.without.extend((!is_drawn).then_some(name));
        }
    }
}

pub(super) fn pitch(ui: &mut Ui, drill: &mut Drill) {
    let mut size = drill.pitch;
    Grid::new("pitch").show(ui, |ui| {
        row(ui, "Length", |ui| metres(ui, &mut size.x, SIZES[0].clone()));
        row(ui, "Width", |ui| metres(ui, &mut size.y, SIZES[1].clone()));
        row(ui, "Goals", |ui| {
            GOALS.map(|(name, goals)| ui.selectable_value(&mut drill.goals, goals, name))
        });
        if let Some(goals) = &mut drill.goals {
            row(ui, "Goal width", |ui| metres(ui, &mut goals.x, 1.0..=7.32));
            row(ui, "Goal height", |ui| metres(ui, &mut goals.y, 0.5..=2.44));
        }
    });
    hint(
        ui,
        "Everything on the pitch stretches with it. For a keeper, give a player the role Keeper.",
    );
    if size != drill.pitch {
        drill.resize(size);
    }
}

pub(super) fn notes(ui: &mut Ui, drill: &mut Drill) {
    hint(ui, "The trainee reads these before he starts, and they are printed on the plan.");
    ui.add(TextEdit::multiline(&mut drill.notes).desired_width(f32::INFINITY).desired_rows(14));
}
