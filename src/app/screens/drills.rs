//! The list of drills, as cards: unsaved ones, the coach's own, and those that are shipped.

use bevy::{math::Vec2, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, CentralPanel, RichText, Ui},
};

use crate::{
    app::{
        Launch,
        club::Club,
        document::Document,
        input::Action,
        settings::Settings,
        state::{AddScreen, Navigate, Purpose, Screen, ShowResults, entitle},
        widgets::{BAD, bar, button, canvas, field, pick, problem, title, top_bar, whole_window},
    },
    coaching::{Diagram, Look, Session},
    files::{DataFolder, FileError},
    pitch::TeamSheets,
    plot::drawing::Drawing,
    scenario::{
        drill::Drill,
        squad::{Member, Squad},
    },
};

const CARD: egui::Vec2 = egui::vec2(228.0, 132.0);
/// A card is drawn this many times as large, so that its players do not crowd it.
const REDUCTION: f32 = 1.6;

struct Card {
    document: Document<Drill>,
    picture: Drawing,
    is_sound: bool,
    /// Whether Discard has been pressed once.
    is_doubted: bool,
}

#[derive(Resource)]
struct Library {
    cards: Vec<Card>,
    unreadable: Vec<FileError>,
    /// Why a drill did not start.
    problem: Option<String>,
}

#[derive(Clone, Copy)]
enum Choice {
    Play(Purpose),
    Edit,
    Discard,
}

impl Card {
    fn of(document: Document<Drill>, sheets: &TeamSheets) -> Self {
        let (drill, size) = (&document.value, Vec2::new(CARD.x, CARD.y) * REDUCTION);
        let mut diagram = Diagram::new((&drill.layout(), sheets), drill.grid(), size, Look::Turf);
        diagram.cast(drill, None);
        Self {
            is_sound: drill.faults().is_empty(),
            picture: diagram.drawing,
            document,
            is_doubted: false,
        }
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        let (drill, mut choice) = (&self.document.value, None);
        ui.set_width(CARD.x);
        let (frame, picture) = ui.allocate_exact_size(CARD, egui::Sense::CLICK);
        canvas::paint_in(&ui.painter_at(frame), frame, &self.picture);
        let picture =
            if drill.notes.is_empty() { picture } else { picture.on_hover_text(&drill.notes) };
        ui.add(egui::Label::new(RichText::new(&drill.name).size(15.0).strong()).truncate());
        ui.horizontal(|ui| {
            for (label, purpose) in [("Play", Purpose::Play), ("Teach", Purpose::Teach)] {
                ui.add_enabled(self.is_sound, egui::Button::new(label))
                    .clicked()
                    .then(|| choice = Some(Choice::Play(purpose)));
            }
            if ui.button("Edit").clicked() || picture.clicked() {
                choice = Some(Choice::Edit);
            }
            if self.document.is_saved() {
                let about = drill.numbers();
                ui.add(egui::Label::new(RichText::new(about).weak()).truncate());
            } else if ui
                .button(if self.is_doubted { "Really discard" } else { "Discard" })
                .clicked()
            {
                choice = std::mem::replace(&mut self.is_doubted, true).then_some(Choice::Discard);
            } else if !self.is_doubted {
                ui.colored_label(BAD, "Not saved");
            }
        });
        choice
    }
}

impl Library {
    fn of(data: &DataFolder, club: &Club) -> Self {
        // A file of the user's may have a shipped one's name, and both are offered.
        let shipped = DataFolder::shipped();
        let own = data.names_in("drills").into_iter().map(|name| Drill::source(data, &name));
        let own = own.filter(|source| !source.as_ref().is_ok_and(DataFolder::is_shipped));
        let sources = own.chain(
            shipped.names_in("drills").into_iter().map(|name| Drill::source(&shipped, &name)),
        );
        let rescued =
            Document::<Drill>::rescues(data).into_iter().map(|path| Document::rescued(&path, data));
        let mut library =
            Self { cards: Vec::new(), unreadable: Vec::new(), problem: club.problem.clone() };
        for document in rescued.chain(sources.map(|source| Document::open(&source?, data))) {
            match document {
                Ok(document) => {
                    library.cards.push(Card::of(document, &club.sheets.clone().unnamed()))
                }
                Err(error) => library.unreadable.push(error),
            }
        }
        library
    }

    fn cards(&mut self, ui: &mut Ui) -> Option<(usize, Choice)> {
        let (columns, mut asked) =
            (((ui.available_width() + 8.0) / (CARD.x + 14.0)).max(1.0) as usize, None);
        self.unreadable.iter().for_each(|error| problem(ui, Some(&error.to_string())));
        egui::Grid::new("cards").spacing([14.0, 14.0]).show(ui, |ui| {
            for (place, card) in self.cards.iter_mut().enumerate() {
                asked =
                    ui.vertical(|ui| card.show(ui)).inner.map(|choice| (place, choice)).or(asked);
                if (place + 1) % columns == 0 {
                    ui.end_row();
                }
            }
        });
        asked
    }
}

pub(super) fn plugin(app: &mut App) {
    // Afresh each time, since the editor may have changed the files.
    let list = |mut commands: Commands, launch: Res<Launch>, club: Res<Club>| {
        commands.insert_resource(Library::of(&launch.folder, &club))
    };
    app.scoped::<Library>(Screen::Drills)
        .draws(Screen::Drills, show)
        .add_systems(OnEnter(Screen::Drills), list);
}

fn show(
    (mut contexts, mut commands, mut window): (EguiContexts, Commands, Single<&mut Window>),
    (mut library, launch, mut settings): (ResMut<Library>, Res<Launch>, ResMut<Settings>),
    club: Res<Club>,
) -> Result {
    entitle(&mut window, ["Drills".to_owned()]);
    let (ui, data) = (&mut whole_window(contexts.ctx_mut()?, "library"), &launch.folder);
    top_bar(ui, |ui| {
        if button(ui, "Home", Action::Leave) {
            commands.back();
        }
        title(ui, "Drills");
        if button(ui, "New drill", Action::New) {
            commands.open(Document::new(Drill::blank(), data));
        }
        if button(ui, "Squad", Action::Squad) {
            commands.open(Document::latest(settings.squad.as_deref(), Squad::blank(), data));
        }
        if button(ui, "Sessions", Action::Sessions) {
            commands.open(Document::latest(settings.session.as_deref(), Session::blank(), data));
        }
        if button(ui, "Results", Action::Results) {
            commands.open(ShowResults(None));
        }
        ui.label("Trainee");
        field(ui, &mut settings.trainee, 130.0, "a name")
            .on_hover_text("Results are kept under this name.");
        if let Some(squad) = &club.squad {
            pick(ui, &mut settings.trainee, squad.members.iter().map(Member::called), |name| {
                if squad.members.iter().any(|it| it.called() == *name) {
                    format!("{name:.16}")
                } else {
                    "From the squad".to_owned()
                }
            });
        }
    });
    let cards = CentralPanel::default().frame(bar().inner_margin(14)).show(ui, |ui| {
        problem(ui, library.problem.as_deref());
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| library.cards(ui)).inner
    });
    match cards.inner {
        Some((place, Choice::Play(purpose))) => {
            let training =
                club.train_typed(&library.cards[place].document.value, &settings.trainee, purpose);
            library.problem = training.map(|it| commands.open(it)).err();
        }
        Some((place, Choice::Edit)) => commands.open(library.cards.remove(place).document),
        Some((place, Choice::Discard)) => library.cards.remove(place).document.forget_rescue(),
        None => {}
    }
    Ok(())
}
