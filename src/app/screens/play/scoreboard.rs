//! The score, the clock, captions and the window's title.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, RichText},
};

use super::{Live, Overlay, teaching::Lessons};
use crate::{
    app::{
        input::Action,
        seat::Avatar,
        settings::{Settings, controls::Rebinding},
        state::entitle,
        viewer::shown::{Fixture, Shown},
        widgets::{AVATAR, CASE, MARGIN, TOOLBAR_ROOM, capitalised, panel, scoreline},
    },
    pitch::{Restart, TeamSheets},
    playing::Turn,
};

pub(super) fn show(
    mut contexts: EguiContexts,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    avatar: Res<Avatar>,
    (live, settings): (Res<Live>, Res<Settings>),
) -> Result {
    let (snapshot, sheets) = (&shown.snapshot, &fixture.sheets);
    panel(contexts.ctx_mut()?, "scoreboard", Align2::LEFT_TOP, [MARGIN; 2], |ui| {
        ui.horizontal(|ui| scoreline::show(ui, snapshot, &fixture, &live.events, 0));
        if let Some(player) = avatar.player() {
            scoreline::own_player(ui, player, snapshot, sheets);
        }
        if let Some(restart) = snapshot.restart.filter(|_| live.is_under_way()) {
            ui.colored_label(CASE, restart_in_words(restart, sheets));
            if live.own.turn == Turn::ToTake && avatar.is_awaited(snapshot) {
                let aim = if avatar.target.is_some() { "move the target" } else { "aim" };
                let [pass, loft, shoot] =
                    [Action::Pass, Action::Loft, Action::Shoot].map(|it| settings.bindings.key(it));
                ui.colored_label(
                    AVATAR,
                    format!("Yours to take: {aim}, then press {pass}, {loft} or {shoot}"),
                );
            }
        }
    });
    Ok(())
}

fn restart_in_words(restart: Restart, sheets: &TeamSheets) -> String {
    let kind = capitalised(&restart.kind.to_string());
    let waiting = if restart.ready.is_some() { "" } else { ", waiting for the referee" };
    format!("{kind} to {}{waiting}", sheets[restart.side].name)
}

pub(super) fn show_captions(
    mut contexts: EguiContexts,
    (live, settings): (Res<Live>, Res<Settings>),
    (shown, fixture): (Res<Shown>, Res<Fixture>),
) -> Result {
    let (ctx, Live { captions, recording, .. }) = (contexts.ctx_mut()?, &*live);
    if live.goal_replay.is_some() {
        panel(ctx, "rerun", Align2::RIGHT_TOP, [MARGIN; 2], |ui| {
            ui.label(RichText::new("Replay").size(20.0).strong());
            ui.label(format!("{} skips it", settings.bindings.key(Action::Pass)));
        });
    } else if let Some(headline) = captions.headline.text().filter(|_| !live.is_over()) {
        panel(ctx, "headline", Align2::CENTER_TOP, [0.0, 100.0], |ui| {
            ui.set_width(340.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(headline).size(30.0).strong());
                ui.label(
                    RichText::new(scoreline::in_words(&shown.snapshot, &fixture.sheets)).size(17.0),
                );
            });
        });
    }
    let lost = recording.report().filter(|_| matches!(recording.outcome, Some(Err(_))));
    let lines = [
        (lost.as_deref(), Color32::LIGHT_RED),
        (captions.notice.text(), CASE),
        (
            captions.commentary.text().filter(|_| settings.commentary && live.is_under_way()),
            Color32::WHITE,
        ),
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

/// The state of play.
pub(super) fn set_title(
    (live, shown, fixture, avatar): (Res<Live>, Res<Shown>, Res<Fixture>, Res<Avatar>),
    (overlay, rebinding, lessons): (Res<Overlay>, Res<Rebinding>, Res<Lessons>),
    mut window: Single<&mut Window>,
) {
    let halt = if live.is_over() {
        "full time".to_owned()
    } else {
        live.own.halt.map_or("paused".to_owned(), |it| it.to_string())
    };
    let parts = [
        Some(scoreline::in_words(&shown.snapshot, &fixture.sheets)),
        Some(shown.snapshot.clock.shown(fixture.half_length).to_string()),
        avatar
            .player()
            .map(|it| format!("{}, kicks: {}", fixture.sheets.shirt(it), avatar.strikes())),
        lessons.state(),
        match &*overlay {
            Overlay::Figures(figures) => Some(figures.title().to_owned()),
            Overlay::Menu(menu) => Some(menu.page.to_string()),
            Overlay::None => None,
        },
        rebinding.state(),
        (!live.is_running()).then_some(halt),
    ];
    entitle(&mut window, parts.into_iter().flatten());
}
