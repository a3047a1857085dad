//! The pause menu's pages for the manager.

use bevy_egui::egui::{Button, Grid, Ui};
use strum::VariantArray;

use crate::{
    app::widgets::{AVATAR, GOOD, capitalised, gauge, heading, hint},
    pitch::{PlayerId, Shirt, Side, Strategy},
    sim::{Instruction, Intervention, Match},
};

fn team(ui: &mut Ui, game: &Match, side: &mut Side) {
    ui.horizontal(|ui| Side::BOTH.map(|it| ui.selectable_value(side, it, &game.sheets()[it].name)));
    ui.separator();
}

pub(super) fn substitutions(
    ui: &mut Ui,
    game: &Match,
    side: &mut Side,
    off: &mut Option<PlayerId>,
) -> Option<Instruction> {
    team(ui, game, side);
    let (snapshot, positions) =
        (game.snapshot(), &game.setup().briefings[*side as usize].positions);
    let waiting = |player: PlayerId| {
        game.interventions()
            .iter()
            .rev()
            .find_map(|(_, it)| match *it {
                Intervention::Instruction(Instruction::Substitute { place, on })
                    if place == player =>
                {
                    Some(on)
                }
                _ => None,
            })
            .filter(|&on| on != game.sheets().shirt(player).number)
    };
    off.take_if(|player| player.side() != *side || waiting(*player).is_some());
    ui.columns_const(|[playing, bench]| {
        heading(playing, "Who comes off?");
        Grid::new("playing").show(playing, |ui| {
            for player in side.players().filter(|&it| snapshot.is_playing(it)) {
                let figure = &snapshot.players[player.index()];
                let name = format!(
                    "{}, {}",
                    game.sheets().tag(game.sheets().shirt(player)),
                    positions[player.index()].role
                );
                ui.add(
                    Button::selectable(*off == Some(player), name)
                        .wrap_mode(bevy_egui::egui::TextWrapMode::Extend),
                )
                .clicked()
                .then(|| *off = Some(player));
                gauge(ui, figure.stamina, 60.0, AVATAR);
                waiting(player).map(|on| ui.colored_label(GOOD, format!("{on} waits")));
                ui.end_row();
            }
        });
        heading(bench, "Who comes on?");
        let mut chosen = None;
        for substitute in game.substitutes(*side) {
            let offer = Button::new(format!(
                "{}, {}",
                game.sheets().tag(Shirt { side: *side, number: substitute.number }),
                substitute.role
            ));
            if bench.add_enabled(off.is_some(), offer).clicked() {
                chosen = off
                    .take()
                    .map(|place| Instruction::Substitute { place, on: substitute.number });
            }
        }
        let is_empty = game.substitutes(*side).next().is_none();
        hint(
            bench,
            if is_empty {
                "The bench is empty."
            } else {
                "He comes on at the next stoppage. The bars show stamina."
            },
        );
        chosen
    })
}

pub(super) fn tactics(ui: &mut Ui, game: &Match, side: &mut Side) -> Option<Instruction> {
    team(ui, game, side);
    let now = game.setup().briefings[*side as usize].tactics;
    let (mut strategy, mut line_m) = (now.ordered, now.line_m.0);
    heading(ui, "Formation");
    let (known, playing) = &game.setup().formations[*side as usize];
    let names = |ui: &mut Ui| {
        known
            .keys()
            .enumerate()
            .filter(|(_, name)| ui.selectable_label(*name == playing, *name).clicked())
            .last()
    };
    if let Some((place, _)) = ui.horizontal_wrapped(names).inner {
        return Some(Instruction::Formation(*side, place));
    }
    heading(ui, "Strategy");
    let own =
        format!("Let the team read the game (now: {})", game.spirits().strategies[*side as usize]);
    ui.radio_value(&mut strategy, None, own);
    for &choice in Strategy::VARIANTS {
        ui.radio_value(&mut strategy, Some(choice), capitalised(&choice.to_string()));
    }
    heading(ui, "Defensive line");
    ui.horizontal(|ui| {
        for (metres, name) in [
            (-10.0, "Very deep"),
            (-5.0, "Deep"),
            (0.0, "Usual"),
            (5.0, "High"),
            (10.0, "Very high"),
        ] {
            ui.selectable_value(&mut line_m, metres, name);
        }
    });
    hint(
        ui,
        match line_m {
            0.0 => "Where this team usually holds it.".to_owned(),
            ..0.0 => format!("{:.0} m deeper than usual.", -line_m),
            _ => format!("{line_m:.0} m higher than usual."),
        },
    );
    heading(ui, "Width");
    let mut width_m = now.width_m.0;
    ui.horizontal(|ui| {
        for (metres, name) in [(-8.0, "Narrow"), (0.0, "As usual"), (8.0, "Wide")] {
            ui.selectable_value(&mut width_m, metres, name);
        }
    });
    if width_m != now.width_m.0 {
        return Some(Instruction::Width(*side, width_m));
    }
    ((strategy, line_m) != (now.ordered, now.line_m.0)).then_some(Instruction::Tactics {
        side: *side,
        strategy,
        line_m,
    })
}
