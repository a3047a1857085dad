//! The home screen: the five jobs down the left, and the chosen one's page beside them.

mod booking;
mod file_list;
mod importing;
mod refereeing;
mod teaching;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, RichText, Ui},
};
use strum::VariantArray;

use self::{booking::BookingPage, file_list::FileList, teaching::TeachingPage};
use crate::{
    app::{
        Launch,
        handouts::Handouts,
        input::{Action, dropped, is_pressed},
        settings::{self, Settings, SettingsFile, controls::Rebinding},
        state::{
            AddScreen, Challenge, Gather, KickOff, LastRecording, ListDrills, Navigate, Screen,
            ShowCareer, entitle,
        },
        viewer::{
            lettering,
            shown::{Fixture, Shown},
        },
        widgets::{AVATAR, button, hint, panel, problem, scrolled, title},
    },
    career::Career,
    files::DataFolder,
    pitch::PlayerId,
    record::Recording,
};

const MENU_WIDTH: f32 = 220.0;
const PAGE: egui::Vec2 = egui::vec2(640.0, 470.0);

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
enum Page {
    #[default]
    Play,
    Coach,
    Referee,
    Analyse,
    Teach,
    Controls,
    Settings,
}

#[derive(Resource, Default)]
struct Home {
    page: Page,
    form: BookingPage,
    files: FileList,
    teaching: TeachingPage,
    /// Whether he has neither played nor done the tutorial.
    is_new: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Home>()
        .draws(Screen::Home, show)
        .add_systems(OnEnter(Screen::Home), line_up)
        .add_systems(Update, (take_dropped_files, set_title).run_if(in_state(Screen::Home)));
}

fn line_up(
    launch: Res<Launch>,
    mut shown: ResMut<Shown>,
    mut fixture: ResMut<Fixture>,
    mut home: ResMut<Home>,
) {
    home.form.forget();
    home.is_new = Career::open(&launch.folder)
        .is_ok_and(|it| !it.has_done_the_tutorial && it.matches.is_empty());
    home.files.list_again();
    (*fixture, *shown) = (Fixture::of(&launch.setup), Shown::line_up(&launch));
}

fn take_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut commands: Commands,
    launch: Res<Launch>,
    mut home: ResMut<Home>,
) {
    let paths = dropped(&mut drops);
    match (&paths[..], home.page) {
        ([], _) => return,
        (_, Page::Teach) => return home.teaching.sources = paths[0].display().to_string(),
        ([path], _) if Recording::is_one(path) => home.files.open(path, &mut commands),
        _ => {
            home.files.list(&launch.out);
            home.files.importing.start(paths, &launch.out);
        }
    }
    home.page = Page::Analyse;
}

fn logo(ui: &mut Ui) {
    let (space, _) = ui.allocate_exact_size(egui::vec2(MENU_WIDTH, 56.0), egui::Sense::hover());
    for quad in lettering::quads("TOUCHLINE", 1.0) {
        let corners = quad.map(|at| space.center() + egui::vec2(at.x + 0.15 * at.y, -at.y) * 33.0);
        ui.painter().add(egui::Shape::convex_polygon(
            corners.into_iter().rev().collect(),
            Color32::WHITE,
            (0.6, Color32::WHITE),
        ));
    }
    ui.painter().hline(space.x_range().shrink(4.0), space.bottom(), (3.0, AVATAR));
    ui.add_space(14.0);
}

/// Returns the page that was asked for.
fn menu(ui: &mut Ui, open: Page, exit: &mut MessageWriter<AppExit>) -> Option<Page> {
    logo(ui);
    let mut asked = None;
    for &page in Page::VARIANTS {
        let key = Action::OpenPage.nth(page as usize);
        let size = if (page as u8) < Page::Controls as u8 { 21.0 } else { 15.0 };
        let entry = egui::Button::selectable(
            page == open,
            RichText::new(page.to_string()).size(size).strong(),
        );
        let entry = entry
            .right_text(RichText::new(key.to_string()).weak())
            .min_size(egui::vec2(MENU_WIDTH, 1.9 * size));
        if ui.add(entry).clicked() || is_pressed(ui.ctx(), key) {
            asked = Some(page);
        }
    }
    if crate::platform::IS_A_BROWSER {
        return asked;
    }
    let quit = egui::Button::selectable(false, RichText::new("Quit").size(15.0).strong())
        .right_text(RichText::new(Action::Quit.key()).weak());
    exit.write_batch(
        ui.add(quit.min_size(egui::vec2(MENU_WIDTH, 28.0))).clicked().then_some(AppExit::Success),
    );
    asked
}

fn ways_to_play(ui: &mut Ui, commands: &mut Commands, is_new: bool) {
    ui.horizontal(|ui| {
        button(ui, "Learn to play", Action::Tutorial).then(|| commands.open(Challenge::Tutorial));
        for (&page, key) in
            ShowCareer::VARIANTS.iter().zip([Action::Cup, Action::Challenges, Action::YourPlayer])
        {
            button(ui, &page.to_string(), key).then(|| commands.open(page));
        }
        button(ui, "Together", Action::Together)
            .then(|| commands.open(Gather::Join(None, None, None)));
    });
    is_new.then(|| ui.colored_label(AVATAR, "New here? Learning to play takes two minutes."));
}

fn show(
    (mut contexts, mut commands): (EguiContexts, Commands),
    (mut home, mut launch, last): (ResMut<Home>, ResMut<Launch>, Res<LastRecording>),
    (mut settings, mut rebinding, settings_file): (
        ResMut<Settings>,
        ResMut<Rebinding>,
        Res<SettingsFile>,
    ),
    (mut exit, mut handouts): (MessageWriter<AppExit>, ResMut<Handouts>),
) -> Result {
    let (is_new, Home { page, form, files, teaching, .. }, mut asked) =
        (home.is_new, &mut *home, None);
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        match *page {
            Page::Play | Page::Coach => {
                ways_to_play(ui, &mut commands, is_new);
                if form.show(ui, &mut launch, &mut settings)
                    && form.book(&mut launch, &settings.last_match)
                {
                    commands.open(if launch.control.is_some() {
                        KickOff::Friendly
                    } else {
                        KickOff::Plain
                    });
                }
                last.0.as_ref().map(|report| hint(ui, report));
            }
            Page::Referee => {
                refereeing::show(ui, &mut commands, &launch.folder);
                ui.separator();
                title(ui, "Review a match");
                files.show(ui, &mut commands, None);
            }
            Page::Analyse => {
                title(ui, "Open a match, and ask what if");
                files.show(ui, &mut commands, Some(&launch.out));
            }
            Page::Teach => {
                let lesson = teaching.show(ui, &mut launch, &mut settings.last_match);
                if let Some(lesson) =
                    lesson.filter(|_| form.book(&mut launch, &settings.last_match))
                {
                    let player = launch
                        .control
                        .unwrap_or(PlayerId::at(9.min(launch.setup.terms.a_side - 1)));
                    launch.control = (lesson == KickOff::Teaching).then_some(player);
                    commands.open(lesson);
                }
                problem(ui, form.problem.as_deref());
            }
            Page::Controls => settings::controls::show(ui, &mut settings, &mut rebinding),
            Page::Settings => {
                settings::page::show(ui, &mut settings);
                if !crate::platform::IS_A_BROWSER
                    && ui.button("Write out the shipped cases and settings, for editing").clicked()
                {
                    handouts.make("shipped", "files", |folder| {
                        DataFolder::write_shipped(folder, false)
                            .map(drop)
                            .map_err(|it| it.to_string())
                    });
                }
            }
        }
        problem(ui, settings_file.problem.as_deref());
    };
    panel(contexts.ctx_mut()?, "home", Align2::CENTER_CENTER, [0.0; 2], |ui| {
        egui::Frame::new().inner_margin(14).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| asked = menu(ui, *page, &mut exit));
                ui.add_space(22.0);
                ui.vertical(|ui| scrolled(ui, PAGE, contents));
            });
        });
    });
    match asked {
        Some(Page::Coach) => commands.open(ListDrills),
        Some(Page::Referee | Page::Analyse) => files.list(&launch.out),
        _ => {}
    }
    *page = asked.filter(|&asked| asked != Page::Coach).unwrap_or(*page);
    Ok(())
}

fn set_title(home: Res<Home>, mut window: Single<&mut Window>) {
    let name = if home.page == Page::Play { "Home".to_owned() } else { home.page.to_string() };
    entitle(
        &mut window,
        [name]
            .into_iter()
            .chain(home.files.importing.state().filter(|_| home.page == Page::Analyse)),
    );
}
