//! The panel on one player's mind.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Align2, Layout},
};

use crate::{
    app::{
        minds::decision,
        seat::Avatar,
        viewer::shown::{Fixture, Inspected, Shown, Subject},
        widgets::{AVATAR, MARGIN, TOOLBAR_ROOM, badge, panel},
    },
    pitch::kit::shirt_colour,
};

const WIDTH: f32 = 290.0;

pub(super) fn show(
    mut contexts: EguiContexts,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    avatar: Res<Avatar>,
    mut inspected: ResMut<Inspected>,
) -> Result {
    let Some(player) = inspected.player(&shown.snapshot) else { return Ok(()) };
    let (ctx, sheets) = (contexts.ctx_mut()?, &fixture.sheets);
    let room = ctx.content_rect().height() - TOOLBAR_ROOM - 70.0;
    panel(ctx, "inspector", Align2::RIGHT_TOP, [MARGIN; 2], |ui| {
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            badge(ui, sheets.name(player), shirt_colour(player, sheets), 16.0);
            let mut following = inspected.subject == Subject::OnTheBall;
            if ui.checkbox(&mut following, "Follow the ball").changed() {
                inspected.subject =
                    if following { Subject::OnTheBall } else { Subject::Player(player) };
            }
            if ui
                .with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close"))
                .inner
                .clicked()
            {
                inspected.subject = Subject::Nobody;
            }
        });
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        let scroll = egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        scroll.show(ui, |ui| match &inspected.explanation {
            _ if avatar.player() == Some(player) => {
                ui.colored_label(AVATAR, "You are deciding for him.");
            }
            Some(explanation) => decision::show(ui, explanation, sheets),
            None => {
                ui.label("He has not decided anything yet.");
            }
        });
    });
    Ok(())
}
