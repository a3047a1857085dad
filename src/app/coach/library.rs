//! The list of drills, as cards: unsaved ones, the coach's own, and those that are shipped.

use bevy::math::Vec2;
use bevy_egui::egui::{self, CentralPanel, Key, Panel, RichText, Ui};

use super::{Draft, Wish};
use crate::{
    app::ui::{
        canvas,
        widgets::{BAD, bar, button, field, hint, problem, title, whole_window},
    },
    coaching::{Diagram, Look},
    files::{DataFolder, FileError},
    plot::drawing::Drawing,
    scenario::drill::Drill,
};

const CARD: egui::Vec2 = egui::vec2(228.0, 132.0);
/// A card is drawn this many times as large, so that its players do not crowd it.
const REDUCTION: f32 = 1.6;

struct Card {
    draft: Draft,
    picture: Drawing,
    is_sound: bool,
    /// Whether Discard has been pressed once.
    is_doubted: bool,
}

pub(super) struct Library {
    cards: Vec<Card>,
    unreadable: Vec<FileError>,
}

impl Card {
    fn of(draft: Draft) -> Self {
        let (drill, size) = (&draft.drill, Vec2::new(CARD.x, CARD.y) * REDUCTION);
        let mut diagram = Diagram::new(&drill.layout(), Diagram::used(drill), size, Look::Turf);
        diagram.cast(drill, None);
        Self {
            is_sound: drill.faults().is_empty(),
            picture: diagram.drawing,
            draft,
            is_doubted: false,
        }
    }

    /// `None` if nothing is asked, and an empty wish if it is to be discarded.
    fn show(&mut self, ui: &mut Ui) -> Option<Option<Wish>> {
        let (drill, mut wish) = (&self.draft.drill, None);
        ui.set_width(CARD.x);
        let (frame, picture) = ui.allocate_exact_size(CARD, egui::Sense::CLICK);
        canvas::paint_in(&ui.painter_at(frame), frame, &self.picture);
        let picture =
            if drill.notes.is_empty() { picture } else { picture.on_hover_text(&drill.notes) };
        ui.add(egui::Label::new(RichText::new(&drill.name).size(15.0).strong()).truncate());
        ui.horizontal(|ui| {
            if ui.add_enabled(self.is_sound, egui::Button::new("Play")).clicked() {
                wish = Some(Some(Wish::Play(drill.clone().into())));
            }
            if ui.button("Edit").clicked() || picture.clicked() {
                wish = Some(Some(Wish::Edit(self.draft.clone().into())));
            }
            if self.draft.is_saved() {
                let about =
                    format!("{}, {:.0} × {:.0} m", drill.numbers(), drill.pitch.x, drill.pitch.y);
                ui.add(egui::Label::new(RichText::new(about).weak()).truncate());
            } else if ui
                .button(if self.is_doubted { "Really discard" } else { "Discard" })
                .clicked()
            {
                wish = std::mem::replace(&mut self.is_doubted, true).then_some(None);
            } else if !self.is_doubted {
                ui.colored_label(BAD, "Not saved");
            }
        });
        wish
    }
}

impl Library {
    pub(super) fn of(data: &DataFolder) -> Self {
        let open = |name: String| Draft::open(&Drill::source(data, &name)?, data);
        let mut saved: Vec<_> = data.names_in("drills").into_iter().map(open).collect();
        // A file of the user's may have a shipped one's name, and both are offered.
        let shipped = DataFolder::shipped();
        let is_hidden =
            |name: &String| !Drill::source(data, name).is_ok_and(|it| DataFolder::is_shipped(&it));
        let hidden = shipped.names_in("drills").into_iter().filter(is_hidden);
        saved.extend(hidden.map(|name| Draft::open(&Drill::source(&shipped, &name)?, data)));
        saved.sort_by_key(|draft| draft.as_ref().is_ok_and(Draft::is_shipped));
        let mut library = Self { cards: Vec::new(), unreadable: Vec::new() };
        for draft in Draft::rescued(data).into_iter().chain(saved) {
            match draft {
                Ok(draft) => library.cards.push(Card::of(draft)),
                Err(error) => library.unreadable.push(error),
            }
        }
        library
    }

    fn cards(&mut self, ui: &mut Ui) -> Option<Wish> {
        let (columns, mut asked) =
            (((ui.available_width() + 8.0) / (CARD.x + 14.0)).max(1.0) as usize, None);
        egui::Grid::new("cards").spacing([14.0, 14.0]).show(ui, |ui| {
            for (place, card) in self.cards.iter_mut().enumerate() {
                asked = ui
                    .vertical(|ui| card.show(ui))
                    .inner
                    .map(|wish| (place, wish))
                    .or(asked.take());
                if (place + 1) % columns == 0 {
                    ui.end_row();
                }
            }
        });
        let (place, wish) = asked?;
        if wish.is_none() {
            self.cards.remove(place).draft.forget_rescue();
        }
        wish
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        (data, trainee): (&DataFolder, &mut String),
        trouble: Option<&str>,
    ) -> Option<Wish> {
        let (ui, mut wish) = (&mut whole_window(ctx, "library"), None);
        Panel::top("heading").frame(bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                let home = button(ui, "Home", &[Key::Escape]).then_some(Wish::Back);
                title(ui, "Drills");
                let new = button(ui, "New drill", &[Key::N])
                    .then(|| Wish::Edit(Draft::new(Drill::blank(), data).into()));
                wish = home.or(new).or(button(ui, "Results", &[Key::R]).then_some(Wish::Results));
                ui.label("Trainee");
                field(ui, trainee, 160.0, "his name");
                hint(ui, "Results are kept under this name.");
            });
            problem(ui, trouble);
        });
        CentralPanel::default().frame(bar().inner_margin(14)).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.unreadable.iter().for_each(|error| problem(ui, Some(&error.to_string())));
                wish = self.cards(ui).or(wish.take());
            });
        });
        wish
    }
}
