//! The case editor: lists on the left, one case on the right, and its agents on the pitch between.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Key, Ui},
};

use super::{
    Book, Lessons,
    book::to_save,
    form::Form,
    lists::{Lists, Scene},
};
use crate::{
    agent::{
        Glance,
        cases::{FootballCase, letter},
    },
    app::{
        Launch,
        live::Live,
        requests::Request,
        settings::Settings,
        shown::{Inspected, Shown},
        ui::{
            MARGIN, TOOLBAR_ROOM, panel,
            widgets::{Notice, field, hint, is_commanded, is_entered, notice, scrolled},
        },
    },
    cbr::{Agent, Binding},
    files::DataFolder,
    pitch::Side,
};

const LISTS_WIDTH: f32 = 270.0;
const FORM_WIDTH: f32 = 350.0;
/// The height kept clear for the scoreboard.
const SCOREBOARD_ROOM: f32 = 116.0;

#[derive(Default)]
pub(super) struct Editor {
    /// The team whose cases are shown, and the chosen one. With none it is the winner.
    side: Option<Side>,
    chosen: Option<String>,
    /// The case on the right.
    shown: Option<String>,
    lists: Lists,
    form: Form,
    style: Option<String>,
    notice: Notice,
}

impl Editor {
    pub(super) fn new(latest: Option<(Side, String)>) -> Self {
        let (side, chosen) = latest.unzip();
        Self { side, chosen, ..default() }
    }

    /// For the window's title.
    pub(super) fn state(&self, books: &[Option<Book>; 2]) -> String {
        let book = books[self.side.unwrap_or(Side::Home) as usize].as_ref();
        let is_saved = books.iter().flatten().all(|book| book.is_saved);
        let case = book.zip(self.shown.as_ref()).and_then(|(book, name)| book.case(name));
        let weights =
            |case: &FootballCase| case.perceptions.iter().map(|(_, weight)| weight).sum::<f32>();
        let case = case.map_or("no case".to_owned(), |it| {
            format!("\"{}\", weighing {:.2}", it.solution.name, weights(it))
        });
        format!("editing {case}, {}", if is_saved { "saved" } else { "not saved" })
    }

    /// Returns the team whose style has just been saved, if one has.
    fn saving(
        &mut self,
        ui: &mut Ui,
        books: &mut [Option<Book>; 2],
        data: &DataFolder,
    ) -> Option<Side> {
        let side = to_save(books, self.side?);
        let book = books[side as usize].as_mut()?;
        let name = self.style.get_or_insert_with(|| book.usual_name(data));
        ui.label("Style");
        let is_entered = is_entered(&field(ui, name, 130.0, "a name to save it as"));
        let saves = ui.button(if book.is_saved { "Saved" } else { "Save" }).clicked()
            || is_entered
            || is_commanded(ui.ctx(), Key::S);
        if saves {
            self.notice =
                Some(book.save_as(data, name).map(|path| format!("Saved as {}", path.display())));
        }
        if ui.button("Undo").clicked()
            || (!ui.ctx().text_edit_focused() && is_commanded(ui.ctx(), Key::Z))
        {
            book.undo();
        }
        (saves && matches!(self.notice, Some(Ok(_)))).then_some(side)
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    (live, shown, mut inspected): (Res<Live>, Res<Shown>, ResMut<Inspected>),
    (lessons, mut launch, mut settings): (ResMut<Lessons>, ResMut<Launch>, ResMut<Settings>),
    mut requests: MessageWriter<Request>,
) -> Result {
    let Lessons { editor: Some(editor), books, latest, .. } = lessons.into_inner() else {
        return Ok(());
    };
    let (ctx, game) = (contexts.ctx_mut()?, live.game());
    let player = inspected.player(&shown.snapshot).unwrap_or(crate::pitch::PlayerId::at(9));
    let side = player.side();
    if editor.side.replace(side).is_some_and(|old| old != side) {
        *editor = Editor { side: Some(side), ..default() };
    }
    let Some(book) = &mut books[side as usize] else { return Ok(()) };
    let glance =
        &mut Glance::of(game.mind_of(player).0.clone(), &game.setup().briefings[side as usize]);
    let ranking = glance.ranking(&book.playbook);
    let ranking: Vec<_> = ranking
        .into_iter()
        .map(|found| (book.playbook[found.case].solution.name.clone(), found))
        .collect();
    let height = ctx.content_rect().height() - TOOLBAR_ROOM - 20.0;

    panel(ctx, "case lists", Align2::LEFT_TOP, [MARGIN, SCOREBOARD_ROOM], |ui| {
        let scene = Scene { game, player, ranking: &ranking };
        let size = egui::vec2(LISTS_WIDTH, height - SCOREBOARD_ROOM);
        ui.vertical(|ui| {
            scrolled(ui, size, |ui| {
                editor.lists.show(ui, (book, glance), &scene, &mut editor.chosen)
            })
        });
    });
    let chosen = editor.chosen.clone().filter(|name| book.case(name).is_some());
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
            if let Some(side) = editor.saving(ui, books, &launch.folder)
                && let Some(book) = &books[side as usize]
            {
                launch.choices.cases[side as usize] = Some(book.origin.clone());
                settings.last_match.styles[side as usize].clone_from(&book.origin);
            }
            requests.write_batch(
                ui.button("Close").on_hover_text("V").clicked().then_some(Request::ToggleCases),
            );
        });
        let Some(book) = &mut books[side as usize] else { return };
        scrolled(ui, egui::vec2(FORM_WIDTH, height - MARGIN - 22.0), |ui| {
            match editor.shown.clone() {
                Some(name) => {
                    if let Some(name) = editor.form.show(ui, (book, glance), &name, found) {
                        (editor.chosen, *latest) = (Some(name.clone()), Some((side, name)));
                    }
                }
                None => _ = hint(ui, "No case applies to him just now. Choose one under Search."),
            }
            notice(ui, &editor.notice);
        });
    });
    let goes_on = ctx.text_edit_focused() || ctx.input(|input| input.pointer.any_down());
    books.iter_mut().flatten().for_each(|book| book.is_mid_edit &= goes_on);
    Ok(())
}
