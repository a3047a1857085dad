//! The clock and the score in one row, with added time and a shoot-out's kicks.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::{AVATAR, badge, gauge};
use crate::{
    app::viewer::shown::Fixture,
    pitch::{
        Colour, Happening, MatchEvent, PlayerId, Side, Snapshot, TICKS_PER_SECOND, TeamSheets,
    },
};

const BOARD: Colour = Colour(30, 130, 70);
const SCORED: Color32 = Color32::from_rgb(70, 210, 110);
const MISSED: Color32 = Color32::from_rgb(240, 80, 70);
/// The kicks that each team has before sudden death, and the most that are drawn.
const ROUND: usize = 5;

/// Whom the person plays, and how much running he has left.
pub(crate) fn own_player(ui: &mut Ui, player: PlayerId, snapshot: &Snapshot, sheets: &TeamSheets) {
    ui.horizontal(|ui| {
        ui.colored_label(AVATAR, format!("You are {}", sheets.name(player)));
        ui.label("Stamina");
        gauge(ui, snapshot.players[player.index()].stamina, 80.0, AVATAR);
    });
}

/// `events` are the match's, and may run on past the snapshot. `decimals` are for the seconds.
pub(crate) fn show(
    ui: &mut Ui,
    snapshot: &Snapshot,
    fixture: &Fixture,
    events: &[MatchEvent],
    decimals: usize,
) {
    let events = &events[..events.partition_point(|event| event.tick <= snapshot.tick)];
    let [home, away] = Side::BOTH.map(|side| &fixture.sheets[side]);
    let large = |text: String| RichText::new(text).size(20.0).strong();
    let mut time = snapshot.clock.shown(fixture.half_length);
    time.added.take_if(|it| decimals == 0 && it.0 < TICKS_PER_SECOND);
    ui.label(large(format!("{time:.decimals$}")).monospace());
    if let Some(minutes) = added_minutes(events, snapshot.clock.period) {
        badge(ui, format!("+{minutes}"), BOARD, 17.0);
    }
    badge(ui, &home.name, home.kit.shirt, 17.0);
    ui.label(large(format!("{} – {}", snapshot.score[0], snapshot.score[1])));
    badge(ui, &away.name, away.kit.shirt, 17.0);
    if let Some(shoot_out) = snapshot.shoot_out {
        ui.separator();
        dots(ui, &kicks(events, Side::Home), shoot_out.taken);
        ui.label(large(format!("{} – {}", shoot_out.scored[0], shoot_out.scored[1])));
        dots(ui, &kicks(events, Side::Away), shoot_out.taken);
    }
}

pub(crate) fn in_words(snapshot: &Snapshot, sheets: &TeamSheets) -> String {
    let [home, away] = Side::BOTH.map(|side| &sheets[side].name);
    let kicks = snapshot.shoot_out.map_or(String::new(), |shoot_out| {
        format!(", {}-{} on penalties", shoot_out.scored[0], shoot_out.scored[1])
    });
    format!("{home} {}-{} {away}{kicks}", snapshot.score[0], snapshot.score[1])
}

/// What the fourth official's board has shown in this period.
fn added_minutes(events: &[MatchEvent], period: u8) -> Option<u8> {
    let mut this_period = events.iter().rev().take_while(|event| event.clock.period == period);
    this_period.find_map(|event| match event.what {
        Happening::AddedTime { minutes } => Some(minutes),
        _ => None,
    })
}

/// Whether each of a team's kicks went in.
fn kicks(events: &[MatchEvent], side: Side) -> Vec<bool> {
    let outcome = |event: &MatchEvent| match event.what {
        Happening::ShootOutKick { by, scored } if by.side() == side => Some(scored),
        _ => None,
    };
    events.iter().filter_map(outcome).collect()
}

/// The last five rounds: a disc for a goal, a cross for a miss, and a ring for a kick to come.
fn dots(ui: &mut Ui, kicks: &[bool], taken: [u16; 2]) {
    let first = usize::from(taken[0].max(taken[1])).saturating_sub(ROUND);
    let (row, _) =
        ui.allocate_exact_size(egui::vec2(14.0 * ROUND as f32, 14.0), egui::Sense::hover());
    for round in 0..ROUND {
        let centre = row.left_center() + egui::vec2(7.0 + 14.0 * round as f32, 0.0);
        match kicks.get(first + round) {
            Some(true) => _ = ui.painter().circle_filled(centre, 5.5, SCORED),
            Some(false) => {
                for arm in [egui::vec2(4.0, 4.0), egui::vec2(4.0, -4.0)] {
                    ui.painter().line_segment([centre - arm, centre + arm], (2.5, MISSED));
                }
            }
            None => _ = ui.painter().circle_stroke(centre, 4.5, (1.0, Color32::GRAY)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pitch::{Clock, Tick, Vec3};

    #[test]
    fn the_first_halfs_board_is_not_shown_in_the_second() {
        let (tick, what) = (Tick(9), Happening::AddedTime { minutes: 3 });
        let clock = Clock { period: 1, elapsed: tick };
        let events = [MatchEvent { tick, clock, at: Vec3::ZERO, what }];
        assert_eq!([1, 2].map(|period| added_minutes(&events, period)), [Some(3), None]);
    }
}
