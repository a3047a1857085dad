//! The home screen: the five jobs down the left, and the chosen one's page beside them.

mod booking;
mod importing;
mod shelf;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Key, RichText, Ui},
};
use strum::VariantArray;

use self::{booking::Form, shelf::Shelf};
use crate::{
    app::{
        Frame, Launch,
        coach::Coach,
        front::{Front, at},
        lettering,
        live::Tape,
        quiz::Quiz,
        requests::Request,
        settings::{self, Drawer, Settings, controls::Rebinding},
        teach::Classroom,
        ui::{
            self, panel,
            widgets::{button, hint, is_pressed, problem, scrolled, title},
        },
    },
    record::Recording,
    refereeing::TestPlan,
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

const KEYS: [Key; Page::VARIANTS.len()] = [Key::P, Key::C, Key::R, Key::A, Key::T, Key::K, Key::S];

#[derive(Resource, Default)]
struct Home {
    page: Page,
    form: Form,
    shelf: Shelf,
    classroom: Classroom,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Home>()
        .add_systems(
            Update,
            (take_dropped_files, set_title).in_set(Frame::Obey).run_if(at(Front::Home)),
        )
        .add_systems(EguiPrimaryContextPass, show.in_set(ui::Overlays).run_if(at(Front::Home)));
}

fn take_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut commands: Commands,
    launch: Res<Launch>,
    mut home: ResMut<Home>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let paths: Vec<PathBuf> = dropped.collect();
    match (&paths[..], home.page) {
        ([], _) => return,
        (_, Page::Teach) => return home.classroom.sources = paths[0].display().to_string(),
        ([path], _) if Recording::is_one(path) => home.shelf.open(path, &mut commands),
        _ => {
            home.shelf.list(&launch.out);
            home.shelf.importing.start(paths, &launch.out);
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
    ui.painter().hline(space.x_range().shrink(4.0), space.bottom(), (3.0, ui::AVATAR));
    ui.add_space(14.0);
}

/// Returns the page that was asked for.
fn menu(ui: &mut Ui, open: Page, listens: bool, exit: &mut MessageWriter<AppExit>) -> Option<Page> {
    logo(ui);
    let mut asked = None;
    for (&page, key) in Page::VARIANTS.iter().zip(KEYS) {
        let size = if (page as u8) < Page::Controls as u8 { 21.0 } else { 15.0 };
        let entry = egui::Button::selectable(
            page == open,
            RichText::new(page.to_string()).size(size).strong(),
        );
        let entry = entry
            .right_text(RichText::new(key.name()).weak())
            .min_size(egui::vec2(MENU_WIDTH, 1.9 * size));
        if ui.add(entry).clicked() || (listens && is_pressed(ui.ctx(), &[key])) {
            asked = Some(page);
        }
    }
    let quit = egui::Button::selectable(false, RichText::new("Quit").size(15.0).strong())
        .right_text(RichText::new("Ctrl+Q").weak());
    exit.write_batch(
        ui.add(quit.min_size(egui::vec2(MENU_WIDTH, 28.0))).clicked().then_some(AppExit::Success),
    );
    asked
}

fn show(
    (mut contexts, mut commands): (EguiContexts, Commands),
    (mut home, mut launch, tape): (ResMut<Home>, ResMut<Launch>, Res<Tape>),
    (mut settings, mut rebinding, drawer): (ResMut<Settings>, ResMut<Rebinding>, Res<Drawer>),
    (mut requests, mut exit): (MessageWriter<Request>, MessageWriter<AppExit>),
) -> Result {
    let (Home { page, form, shelf, classroom }, mut asked) = (&mut *home, None);
    panel(contexts.ctx_mut()?, "home", Align2::CENTER_CENTER, [0.0; 2], |ui| {
        egui::Frame::new().inner_margin(14).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| asked = menu(ui, *page, !rebinding.has_the_keys, &mut exit));
                ui.add_space(22.0);
                ui.vertical(|ui| {
                    scrolled(ui, PAGE, |ui| {
                        ui.spacing_mut().item_spacing.y = 6.0;
                        match page {
                            Page::Play | Page::Coach => {
                                if form.show(ui, &mut launch, &mut settings) {
                                    requests.write_batch(form.book(&mut launch, &settings.last_match).then_some(Request::KickOff));
                                }
                                tape.report().map(|report| hint(ui, report));
                            }
                            Page::Referee => {
                                title(ui, "Test a referee");
                                ui.label("Clips made to order, seen once from the touchline, with the margin and the Law after each.");
                                if button(ui, "Offside and foul test", &[Key::O]) {
                                    commands.insert_resource(Quiz::open(None, TestPlan::fresh(), launch.folder.results()));
                                }
                                ui.separator();
                                title(ui, "Review a match");
                                shelf.show(ui, &mut commands, None);
                            }
                            Page::Analyse => {
                                title(ui, "Open a match, and ask what if");
                                shelf.show(ui, &mut commands, Some(&launch.out));
                            }
                            Page::Teach => {
                                if let Some(lesson) = classroom.show(ui, &mut launch, &mut settings.last_match) {
                                    let booked = form.book(&mut launch, &settings.last_match);
                                    launch.control = lesson.control(launch.control);
                                    requests.write_batch([Request::KickOff, lesson.request()].into_iter().filter(|_| booked));
                                }
                                problem(ui, form.problem.as_deref());
                            }
                            Page::Controls => settings::controls::show(ui, &mut settings, &mut rebinding),
                            Page::Settings => settings::page::show(ui, &mut settings),
                        }
                        problem(ui, drawer.problem.as_deref());
                    });
                });
            });
        });
    });
    match asked {
        Some(Page::Coach) => commands.insert_resource(Coach::of_library(&launch.folder)),
        Some(Page::Referee | Page::Analyse) => shelf.list(&launch.out),
        _ => {}
    }
    *page = asked.filter(|&asked| asked != Page::Coach).unwrap_or(*page);
    Ok(())
}

fn set_title(home: Res<Home>, mut window: Single<&mut Window>) {
    let name = if home.page == Page::Play { "Home".to_owned() } else { home.page.to_string() };
    ui::entitle(
        &mut window,
        [name]
            .into_iter()
            .chain(home.shelf.importing.state().filter(|_| home.page == Page::Analyse)),
    );
}
