//! The case editor: lists on the left, one case on the right, and its agents on the pitch between.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2},
};

use super::{
    Lessons,
    form::CaseForm,
    lists::{Choice, Lists},
    team_cases::{TeamCases, to_save},
};
use crate::{
    agent::{
        Glance,
        cases::{FootballCase, letter},
    },
    app::{
        Launch,
        input::Action,
        screens::play::Live,
        settings::Settings,
        viewer::shown::{Inspected, Shown},
        widgets::{MARGIN, TOOLBAR_ROOM, hint, notice, panel, scrolled, tool},
    },
    cbr::{Agent, Binding},
    pitch::Side,
};

const LISTS_WIDTH: f32 = 270.0;
const FORM_WIDTH: f32 = 350.0;
/// The height kept clear for the scoreboard.
const SCOREBOARD_ROOM: f32 = 116.0;

#[derive(Default)]
pub(super) struct CaseEditor {
    /// The team whose cases are shown, and the chosen one. With none it is the winner.
    side: Option<Side>,
    chosen: Option<String>,
    /// The case on the right.
    shown: Option<String>,
    lists: Lists,
    form: CaseForm,
}

impl CaseEditor {
    pub(super) fn new(latest: Option<(Side, String)>) -> Self {
        let (side, chosen) = latest.unzip();
        Self { side, chosen, ..default() }
    }

    /// For the window's title.
    pub(super) fn state(&self, teams: &[Option<TeamCases>; 2]) -> String {
        let team = teams[self.side.unwrap_or(Side::Home) as usize].as_ref();
        let is_saved = teams.iter().flatten().all(|team| team.document.is_saved());
        let case = team.zip(self.shown.as_ref()).and_then(|(team, name)| team.case(name));
        let weights =
            |case: &FootballCase| case.perceptions.iter().map(|(_, weight)| weight).sum::<f32>();
        let case = case.map_or("no case".to_owned(), |it| {
            format!("\"{}\", weighing {:.2}", it.solution.name, weights(it))
        });
        format!("editing {case}, {}", if is_saved { "saved" } else { "not saved" })
    }
}

pub(crate) fn show(
    mut contexts: EguiContexts,
    (live, shown, mut inspected): (Res<Live>, Res<Shown>, ResMut<Inspected>),
    (lessons, mut launch, mut settings): (ResMut<Lessons>, ResMut<Launch>, ResMut<Settings>),
    mut actions: MessageWriter<Action>,
) -> Result {
    let Lessons { editor: Some(editor), teams, latest, .. } = lessons.into_inner() else {
        return Ok(());
    };
    let (ctx, game) = (contexts.ctx_mut()?, live.game());
    let player = inspected.player(&shown.snapshot).unwrap_or(crate::pitch::PlayerId::at(9));
    let side = player.side();
    if editor.side.replace(side).is_some_and(|old| old != side) {
        *editor = CaseEditor { side: Some(side), ..default() };
    }
    let Some(team) = &mut teams[side as usize] else { return Ok(()) };
    let glance =
        &mut Glance::of(game.mind_of(player).0.clone(), &game.setup().briefings[side as usize]);
    let ranking = glance.ranking(&team.playbook);
    let ranking: Vec<_> = ranking
        .into_iter()
        .map(|found| (team.playbook[found.case].solution.name.clone(), found))
        .collect();
    let height = ctx.content_rect().height() - TOOLBAR_ROOM - 20.0;

    panel(ctx, "case lists", Align2::LEFT_TOP, [MARGIN, SCOREBOARD_ROOM], |ui| {
        let choice = Choice { game, player, ranking: &ranking };
        let size = egui::vec2(LISTS_WIDTH, height - SCOREBOARD_ROOM);
        ui.vertical(|ui| {
            scrolled(ui, size, |ui| {
                editor.lists.show(ui, (team, glance), &choice, &mut editor.chosen)
            })
        });
    });
    let chosen = editor.chosen.clone().filter(|name| team.case(name).is_some());
    editor.shown = chosen.or(ranking.first().map(|(name, _)| name.clone()));
    let found = ranking
        .iter()
        .find(|(name, _)| Some(name) == editor.shown.as_ref())
        .map(|&(_, found)| found);
    let binding: Binding = found.map(|found| found.binding).unwrap_or_default();
    let cast = glance
        .cast(&binding)
        .into_iter()
        .zip(0..)
        .filter_map(|(player, agent)| Some((letter(Agent(agent)), player?)));
    inspected.cast = Some(cast.collect());

    panel(ctx, "case", Align2::RIGHT_TOP, [MARGIN; 2], |ui| {
        ui.horizontal(|ui| {
            let side = to_save(teams, side) as usize;
            if let Some(team) = &mut teams[side]
                && team
                    .document
                    .bar(ui, 120.0)
                    .is_some_and(|done| team.follow(&done, &launch.folder))
            {
                launch.choices.cases[side] = Some(team.origin.clone());
                settings.last_match.styles[side].clone_from(&team.origin);
            }
            actions.write_batch(
                tool(ui, egui::Button::new("Close"), Action::Cases).then_some(Action::Cases),
            );
        });
        ui.set_max_width(FORM_WIDTH);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        teams.iter().flatten().for_each(|team| notice(ui, &team.document.notice));
        let Some(team) = &mut teams[side as usize] else { return };
        scrolled(
            ui,
            egui::vec2(FORM_WIDTH, height + MARGIN - ui.cursor().top()),
            |ui| match editor.shown.clone() {
                Some(name) => {
                    if let Some(name) = editor.form.show(ui, (team, glance), &name, found) {
                        (editor.chosen, *latest) = (Some(name.clone()), Some((side, name)));
                    }
                }
                None => _ = hint(ui, "No case applies to him just now. Choose one under Search."),
            },
        );
    });
    teams.iter_mut().flatten().for_each(|team| _ = team.document.settle(ctx));
    Ok(())
}
