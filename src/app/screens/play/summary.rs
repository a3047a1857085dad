//! The cards for which play stands still: before the kick-off, at half-time, at a red card and at full time.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Grid, Label, RichText, Ui},
};

use super::{Live, card, live::start_afresh, own_match::Halt};
use crate::{
    analysis::rating::Rating,
    app::{
        input::Action,
        playback::{Moments, Room},
        settings::{Booking, Settings},
        state::{KickOff, Launch, Navigate},
        viewer::camera::way_round,
        widgets::{
            AVATAR, BAD, GOOD, button, heading, hint, page, panel, problem, scoreline, scrolled,
            title,
        },
    },
    coaching::highlights::best_and_worst,
    pitch::{PlayerId, Snapshot},
};

const MARKS: egui::Vec2 = egui::vec2(280.0, 330.0);
const DECISIONS: egui::Vec2 = egui::vec2(560.0, 330.0);

/// As the broadcast camera has it.
fn attacking(player: PlayerId, frame: &Snapshot) -> &'static str {
    if player.side().forward() * way_round(frame) > 0.0 { "right" } else { "left" }
}

fn ready(ui: &mut Ui, live: &mut Live, (settings, has_a_pad): (&Settings, bool)) {
    let (sheets, setup) = (live.game().sheets(), live.game().setup());
    let cup = live.own.career.iter().flatten().filter_map(|it| it.cup.as_ref()?.next_tie()).next();
    let round = cup
        .filter(|_| live.own.kind == KickOff::CupTie)
        .map_or(String::new(), |it| format!("{}: ", it.0));
    title(ui, format!("{round}{} v {}", sheets.0[0].name, sheets.0[1].name));
    if let Some(player) = live.own.player {
        let role = setup.briefings[0].positions[player.index()].role.to_string().to_lowercase();
        let way = attacking(player, &live.game().snapshot());
        ui.colored_label(
            AVATAR,
            format!(
                "You are {}, the {role} with the blue ring. You attack to the {way}.",
                sheets.name(player)
            ),
        );
    }
    card::for_a_player(ui, settings, has_a_pad);
    live.pace.paused = !button(ui, "Kick off", Action::Confirm);
}

fn marks(ui: &mut Ui, rating: Rating) {
    ui.label(RichText::new(format!("Your rating: {:.1}", rating.mark())).size(24.0).color(AVATAR));
    hint(ui, "Out of ten. Everybody starts at 6.");
    Grid::new("deeds").spacing([14.0, 2.0]).min_col_width(24.0).show(ui, |ui| {
        for (deed, count, added) in rating.lines() {
            let added =
                RichText::new(format!("{added:+.2}")).color(if added > 0.0 { GOOD } else { BAD });
            for cell in [deed.into(), count.to_string().into(), added] {
                ui.add(Label::new(cell).extend());
            }
            ui.end_row();
        }
    });
}

/// Returns those to watch, if one is asked for.
fn decisions(ui: &mut Ui, live: &Live) -> Option<Moments> {
    let (lists, mut asked) = (best_and_worst(&live.own.highlights), None);
    if !live.own.judging.is_empty() {
        hint(ui, "Playing out your options…");
        return None;
    } else if lists.iter().all(Vec::is_empty) {
        ui.label("There is no decision to judge yet. Find room and call for the ball.");
    } else if lists[0].is_empty() {
        ui.label(
            "None of your decisions has scored well yet. Look for the team-mate who has room.",
        );
    }
    let mut places = 0..;
    for (list, (name, colour)) in
        lists.iter().zip([("Your best decisions", GOOD), ("To think about", BAD)])
    {
        (!list.is_empty()).then(|| heading(ui, name));
        for (it, place) in list.iter().zip(&mut places) {
            ui.horizontal_top(|ui| {
                ui.button("Watch").clicked().then(|| asked = Some(place));
                ui.add_sized(
                    [64.0, 18.0],
                    Label::new(RichText::new(format!("{} of 100", it.score)).color(colour))
                        .extend(),
                );
                ui.add(Label::new(&it.words).wrap());
            });
        }
    }
    let moments = lists.concat().iter().map(|it| (it.tick, it.words.clone())).collect();
    Some(Moments { player: live.own.player?, moments, place: asked? })
}

/// What comes after this match. A cup that is over has nothing.
fn next_match(ui: &mut Ui, live: &mut Live, launch: &mut Launch) -> bool {
    let cup = live.own.career.iter().flatten().find_map(|it| it.cup.as_ref());
    let is_asked = match cup.filter(|_| live.own.kind == KickOff::CupTie) {
        None => live.own.kind != KickOff::CupTie && button(ui, "Rematch", Action::Rematch),
        Some(cup) => match Booking::of_cup(cup) {
            Some(tie) if button(ui, "Next tie", Action::Rematch) => {
                tie.load(launch).map_err(|error| live.own.career = Some(Err(error))).is_ok()
            }
            Some(_) => false,
            None => {
                let has_won = cup.winner() == Some(&cup.team);
                ui.colored_label(
                    AVATAR,
                    if has_won { "You have won the cup!" } else { "You are out of the cup." },
                );
                false
            }
        },
    };
    launch.seed = launch.seed.wrapping_add(is_asked.into());
    is_asked
}

pub(super) fn show(
    (mut contexts, pads): (EguiContexts, Query<(), With<Gamepad>>),
    (mut live, mut launch, settings): (ResMut<Live>, ResMut<Launch>, Res<Settings>),
    (mut actions, mut commands): (MessageWriter<Action>, Commands),
) -> Result {
    let (ctx, live) = (contexts.ctx_mut()?, &mut *live);
    let mut stock = |ui: &mut Ui, live: &mut Live| {
        let when = if live.is_over() { "Full time" } else { "Half-time" };
        title(
            ui,
            format!(
                "{when}: {}",
                scoreline::in_words(&live.game().snapshot(), live.game().sheets())
            ),
        );
        if let Some(player) = live.own.player.filter(|_| !live.is_over()) {
            let way = attacking(player, &live.game().snapshot());
            ui.colored_label(AVATAR, format!("You change ends, and now attack to the {way}."));
        }
        if let Some(rating) = live.rating() {
            let mut watched = None;
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.push_id("marks", |ui| scrolled(ui, MARKS, |ui| marks(ui, rating)))
                });
                ui.vertical(|ui| scrolled(ui, DECISIONS, |ui| watched = decisions(ui, live)));
            });
            let room = watched.and_then(|it| live.room(|whole| Room::of_moments(whole, it)));
            room.into_iter().for_each(|it| commands.open(it));
        }
        ui.horizontal(|ui| {
            if !live.is_over() {
                live.pace.paused = !button(ui, "Play on", Action::Confirm);
            } else if button(
                ui,
                if live.own.kind == KickOff::CupTie { "The cup" } else { "Home screen" },
                Action::Confirm,
            ) {
                commands.back();
            } else if next_match(ui, live, &mut launch) {
                commands.queue(start_afresh);
            }
            for (label, action) in [("Figures", Action::Figures), ("Replay", Action::InstantReplay)]
            {
                actions.write_batch(button(ui, label, action).then_some(action));
            }
        });
        ui.set_max_width(MARKS.x + DECISIONS.x);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        live.recording.report().map(|report| hint(ui, report));
        let lost = live.own.career.iter().find_map(|it| it.as_ref().err());
        problem(ui, lost.map(|it| format!("This match is not in your record: {it}")).as_deref());
    };
    match live.own.halt {
        _ if live.is_over() || live.own.halt == Some(Halt::Interval) => {
            panel(ctx, "summary", Align2::CENTER_CENTER, [0.0; 2], |ui| {
                _ = egui::Frame::new().inner_margin(10).show(ui, |ui| stock(ui, live))
            });
        }
        Some(Halt::Ready) => {
            page(ctx, "ready", |ui| ready(ui, live, (&settings, !pads.is_empty())))
        }
        Some(_) => page(ctx, "sent off", |ui| {
            title(ui, "You have been sent off");
            ui.horizontal(|ui| {
                live.own.is_skipping =
                    button(ui, "On to the result, and the next match", Action::Confirm);
                live.pace.paused =
                    !live.own.is_skipping && !button(ui, "Watch the rest", Action::Pause);
            });
        }),
        None => {}
    }
    Ok(())
}
