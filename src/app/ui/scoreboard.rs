//! The score, the clock, captions and the window's title.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, RichText},
};

use super::{AVATAR, CASE, MARGIN, TOOLBAR_ROOM, figures::Figures, panel, scoreline};
use crate::{
    app::{
        avatar::Avatar,
        live::{Captions, Live, Tape},
        requests::Request,
        shown::{Fixture, Shown},
    },
    pitch::{Restart, RestartKind, TeamSheets},
};

pub(super) fn show(
    mut contexts: EguiContexts,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    avatar: Res<Avatar>,
    live: Res<Live>,
) -> Result {
    let (snapshot, sheets) = (&shown.snapshot, &fixture.sheets);
    panel(contexts.ctx_mut()?, "scoreboard", Align2::LEFT_TOP, [MARGIN; 2], |ui| {
        ui.horizontal(|ui| scoreline::show(ui, snapshot, &fixture, &live.events, 0));
        if let Some(player) = avatar.player() {
            ui.horizontal(|ui| {
                ui.colored_label(AVATAR, format!("You are {}", sheets.shirt(player)));
                let stamina = snapshot.players[player.index()].stamina;
                ui.label("Stamina");
                let bar = egui::ProgressBar::new(stamina).desired_width(80.0).desired_height(6.0);
                ui.add(bar.fill(AVATAR));
            });
        }
        if let Some(restart) = snapshot.restart.filter(|_| !live.is_over()) {
            ui.colored_label(CASE, restart_in_words(restart, sheets));
            if avatar.is_awaited(snapshot) {
                ui.colored_label(AVATAR, "Yours to take: aim, then press J, K or L");
            }
        }
    });
    Ok(())
}

fn restart_in_words(restart: Restart, sheets: &TeamSheets) -> String {
    let kind = match restart.kind {
        RestartKind::KickOff => "Kick-off",
        RestartKind::ThrowIn => "Throw-in",
        RestartKind::GoalKick => "Goal kick",
        RestartKind::Corner => "Corner",
        RestartKind::FreeKick => "Free kick",
        RestartKind::IndirectFreeKick => "Indirect free kick",
        RestartKind::Penalty => "Penalty",
        RestartKind::DroppedBall => "Dropped ball",
    };
    let waiting = if restart.ready.is_some() { "" } else { ", waiting for the referee" };
    format!("{kind} to {}{waiting}", sheets[restart.side].name)
}

pub(super) fn show_captions(
    mut contexts: EguiContexts,
    captions: Res<Captions>,
    live: Res<Live>,
    tape: Res<Tape>,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    mut requests: MessageWriter<Request>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let headline = if live.is_over() { Some("Full time") } else { captions.headline.text() };
    if let Some(headline) = headline {
        panel(ctx, "headline", Align2::CENTER_TOP, [0.0, 100.0], |ui| {
            ui.set_width(340.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(headline).size(30.0).strong());
                ui.label(
                    RichText::new(scoreline::in_words(&shown.snapshot, &fixture.sheets)).size(17.0),
                );
                if live.is_over() {
                    ui.label(tape.report().unwrap_or_default());
                    if ui.button("Review in the replay room").clicked() {
                        requests.write(Request::Replay);
                    }
                    if ui.button("Home screen").clicked() {
                        requests.write(Request::Leave);
                    }
                }
            });
        });
    }
    let lost = tape.report().filter(|_| matches!(tape.outcome, Some(Err(_))));
    let lines = [
        (lost.as_deref(), Color32::LIGHT_RED),
        (captions.notice.text(), CASE),
        (captions.commentary.text(), Color32::WHITE),
    ];
    if lines.iter().any(|(text, _)| text.is_some()) {
        panel(ctx, "captions", Align2::CENTER_BOTTOM, [0.0, TOOLBAR_ROOM], |ui| {
            for (text, colour) in lines {
                text.map(|text| ui.label(RichText::new(text).size(15.0).color(colour)));
            }
        });
    }
    Ok(())
}

/// The state of play, for a task bar or a screen reader.
pub(super) fn set_title(
    live: Option<Res<Live>>,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    avatar: Res<Avatar>,
    figures: Option<Res<Figures>>,
    mut window: Single<&mut Window>,
) {
    let mut parts = vec!["Touchline".to_owned()];
    if let Some(live) = live {
        parts.push(scoreline::in_words(&shown.snapshot, &fixture.sheets));
        parts.push(shown.snapshot.clock.shown(fixture.half_length).to_string());
        parts.extend(avatar.player().map(|player| {
            format!("{}, kicks: {}", fixture.sheets.shirt(player), avatar.strikes())
        }));
        parts.extend(figures.map(|figures| figures.title().to_owned()));
        if !live.is_running() {
            parts.push(if live.is_over() { "full time" } else { "paused" }.to_owned());
        }
    }
    let title = parts.join(" | ");
    if window.title != title {
        window.title = title;
    }
}
