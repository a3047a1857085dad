//! A pen for any picture that stands still, on whatever screen. Its lines go when the picture moves.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Id, LayerId, Order},
};

use crate::{
    app::{
        handouts::Handouts,
        input::{Action, is_pressed},
        seat::Avatar,
        state::{Screen, Screens},
        viewer::{camera::Rig, shown::Shown, still::save_png},
        widgets::{
            CASE, panel,
            picture::{PEN_WIDTH, PenLines, pens_room},
            tool,
        },
    },
    pitch::Tick,
};

const INKS: [Color32; 3] = [CASE, Color32::from_rgb(255, 70, 70), Color32::WHITE];
/// A picture is frozen once it has stood for this long.
const STILL_S: f32 = 0.4;

#[derive(Default)]
struct Pen {
    /// The picture that it is on, and for how long that has stood.
    picture: (Screen, Tick),
    still_s: f32,
    is_in_hand: bool,
    ink: usize,
    /// Its own buttons are left out of the frame that is saved.
    is_saving: bool,
}

impl Pen {
    fn buttons(&mut self, ui: &mut egui::Ui, PenLines(lines): &mut PenLines) {
        self.is_in_hand ^=
            tool(ui, egui::Button::new("Pen").selected(self.is_in_hand), Action::Pen)
                || is_pressed(ui.ctx(), Action::Pen);
        self.is_in_hand = self.is_in_hand && !is_pressed(ui.ctx(), Action::Leave);
        if self.is_in_hand {
            for (place, ink) in INKS.into_iter().enumerate() {
                ui.selectable_value(&mut self.ink, place, egui::RichText::new("⏺").color(ink));
            }
            lines.pop_if(|_| ui.button("Undo").clicked());
            self.is_saving =
                ui.button("Save").on_hover_text("Save this picture as a PNG").clicked();
        }
    }

    fn draw(&self, ctx: &egui::Context, PenLines(lines): &mut PenLines) {
        let room = pens_room(ctx, None);
        let sheet = egui::Area::new(Id::new("pen's sheet")).fixed_pos(room.min);
        let stroke = sheet.show(ctx, |ui| ui.allocate_rect(room, egui::Sense::DRAG)).inner;
        lines.extend(stroke.drag_started().then(|| (INKS[self.ink], Vec::new())));
        if let Some(((_, line), point)) = lines.last_mut().zip(stroke.interact_pointer_pos()) {
            line.extend((line.last() != Some(&point)).then_some(point));
        }
        ctx.move_to_top(stroke.layer_id);
        ctx.set_sublayer(stroke.layer_id, LayerId::new(Order::Middle, Id::new("pen")));
    }
}

pub(super) fn plugin(app: &mut App) {
    // It is first, so that Esc puts it away and leaves no screen.
    app.init_resource::<PenLines>().add_systems(EguiPrimaryContextPass, show.before(Screens));
}

fn show(
    (mut contexts, mut commands, mut pen): (EguiContexts, Commands, Local<Pen>),
    (screen, time): (Res<State<Screen>>, Res<Time<Real>>),
    (shown, rig, mut lines): (Res<Shown>, Res<Rig>, ResMut<PenLines>),
    avatar: Res<Avatar>,
) -> Result {
    let (ctx, picture) = (contexts.ctx_mut()?, (**screen, shown.snapshot.tick));
    let has_a_picture = !rig.is_covered
        && match **screen {
            // It is a coach's tool.
            Screen::Play => avatar.player().is_none(),
            screen => matches!(screen, Screen::Replay | Screen::Training),
        };
    if !has_a_picture || picture != pen.picture || shown.advanced_s != 0.0 {
        (*pen, *lines) = (Pen { picture, ink: pen.ink, ..default() }, default());
        return Ok(());
    }
    pen.still_s += time.delta_secs();
    if std::mem::take(&mut pen.is_saving) {
        let keep = |captured: On<ScreenshotCaptured>, mut handouts: ResMut<Handouts>| {
            let image = captured.image.clone();
            handouts
                .make("picture", "png", |path| save_png(image, path).map_err(|it| it.to_string()));
        };
        commands.spawn(Screenshot::primary_window()).observe(keep);
    } else if pen.still_s > STILL_S {
        pen.is_in_hand.then(|| pen.draw(ctx, &mut lines));
        panel(ctx, "pen", Align2::LEFT_CENTER, [4.0, 0.0], |ui| pen.buttons(ui, &mut lines));
    }
    let painter = ctx.layer_painter(LayerId::new(Order::Foreground, Id::new("pen's lines")));
    lines.0.iter().for_each(|(ink, line)| _ = painter.line(line.clone(), (PEN_WIDTH, *ink)));
    Ok(())
}
