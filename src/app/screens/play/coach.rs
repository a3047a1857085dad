//! What is put over the picture for one who plays: where to stand, a warning, a word, and hints.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, FontId, RichText},
};

use super::{Live, own_match::VEIL_S};
use crate::{
    app::{
        input::Action,
        seat::{Avatar, Inputs},
        settings::Settings,
        viewer::{camera::Rig, shown::Shown},
        widgets::{AVATAR, BAD, GOOD, MARGIN, PANEL, capitalised, panel, picture::Picture},
    },
    pitch::{Field, PlayerId, Snapshot},
    playing::{Turn, advice},
};

/// His place is not marked while he is this near to it.
const IN_PLACE_M: f32 = 4.0;
const SHOOTING_M: f32 = 24.0;
const DUEL_M: [f32; 2] = [3.5, 14.0];

/// Those that he could use just now, the most basic first.
fn of_use(player: PlayerId, frame: &Snapshot, field: &Field) -> &'static [Action] {
    use Action::*;
    let here = frame.players[player.index()].position;
    let to_ball = here.distance(frame.ball.position.truncate());
    match frame.holder.filter(|_| frame.restart.is_none()) {
        Some(it)
            if it == player && here.distance(player.side().turn(field.goal())) < SHOOTING_M =>
        {
            &[Shoot, Pass]
        }
        Some(it) if it == player => &[Pass, CallForSupport, Feint, Through, Loft],
        Some(it) if it.side() == player.side() => &[Forward, CallForBall, Sprint],
        Some(_) if to_ball < DUEL_M[0] => &[Tackle, Chase],
        Some(_) if to_ball < DUEL_M[1] => &[Chase],
        _ => &[Forward, Sprint],
    }
}

fn hint(action: Action, inputs: &Inputs) -> String {
    let (bindings, has_a_pad) = (&inputs.settings.bindings, inputs.has_a_pad());
    let (key, pass) = (bindings.name(action, has_a_pad), bindings.name(Action::Pass, has_a_pad));
    match action {
        Action::Forward => format!("Run with {}", bindings.ways(has_a_pad)),
        Action::Sprint => format!("Hold {key} to sprint"),
        Action::Pass => format!("{key} passes to the ringed team-mate"),
        Action::Through => format!("{key} plays it in front of him"),
        Action::Loft => format!("{key} lifts it"),
        Action::Shoot => format!("Hold {key} for power, and let go to shoot"),
        Action::CallForBall => format!("Find room, and call for it with {key}"),
        Action::CallForSupport => format!("{key} and {pass} together play a one-two"),
        Action::Feint => format!("{key} feints"),
        Action::Chase => format!("Hold {key} to close him down"),
        _ => format!("{key} tackles, when you can see the ball"),
    }
}

/// A hint goes for good once its control has been used at the right moment.
pub(super) fn learn(
    mut sets: ParamSet<(Inputs, ResMut<Settings>)>,
    (mut live, avatar): (ResMut<Live>, Res<Avatar>),
    shown: Res<Shown>,
) {
    let inputs = sets.p0();
    live.own.coaching = inputs.settings.coaching;
    let Some(player) = avatar.player().filter(|_| avatar.is_in_play) else { return };
    let is_used = |it: &&Action| {
        inputs.is_down(**it) || **it == Action::Forward && avatar.intent.run != Vec2::ZERO
    };
    // These do the same at any moment.
    let timely = of_use(player, &shown.snapshot, &live.game().setup().layout.field).iter();
    let used = Vec::from_iter(
        timely.chain(&[Action::Forward, Action::Sprint, Action::Chase]).filter(is_used),
    );
    sets.p1().learned.extend(used);
}

pub(super) fn mark_his_place(
    mut gizmos: Gizmos,
    (live, avatar, shown): (Res<Live>, Res<Avatar>, Res<Shown>),
) {
    let (frame, is_on) = (
        &shown.snapshot,
        avatar.is_in_play && live.own.coaching.place && live.own.turn == Turn::His,
    );
    let Some(player) = avatar.player().filter(|&it| is_on && frame.holder != Some(it)) else {
        return;
    };
    let (here, place) = (frame.players[player.index()].position, live.game().place_for(player));
    if here.distance(place) > IN_PLACE_M {
        let (ink, way) = (Color::srgb(1.0, 0.95, 0.6), (place - here).normalize());
        gizmos.rect(place.extend(0.03), Vec2::splat(1.6), ink);
        for step in 0..(here.distance(place).min(12.0) as u8).saturating_sub(3) {
            let from = here + way * (2.0 + f32::from(step));
            gizmos.line(from.extend(0.03), (from + 0.3 * way).extend(0.03), ink);
        }
    }
}

pub(super) fn show(
    (mut contexts, inputs): (EguiContexts, Inputs),
    (live, avatar): (Res<Live>, Res<Avatar>),
    (shown, rig): (Res<Shown>, Res<Rig>),
) -> Result {
    let (ctx, snapshot, own) = (contexts.ctx_mut()?, &shown.snapshot, &live.own);
    let Some(player) = avatar.player().filter(|_| avatar.is_in_play) else { return Ok(()) };
    let (painter, frame) = (ctx.layer_painter(egui::LayerId::background()), ctx.viewport_rect());
    painter.rect_filled(frame, 0, Color32::BLACK.gamma_multiply(own.veil_s / VEIL_S));
    let is_offside = own.coaching.offside && advice::is_offside(player, live.game(), snapshot);
    let remark = own.remark.0.text().map(|it| (it, if own.remark.1 { GOOD } else { BAD }));
    if let Some((words, colour)) = remark.or(is_offside.then_some(("Offside", BAD))) {
        let feet = Picture { frame, outlook: rig.outlook(), snapshot }
            .place(snapshot.players[player.index()].position.extend(0.0));
        let at = feet
            .filter(|&it| frame.shrink(90.0).contains(it))
            .unwrap_or(frame.lerp_inside([0.5, 0.72]));
        let words = painter.layout_no_wrap(words.to_owned(), FontId::proportional(16.0), colour);
        let patch = Align2::CENTER_TOP.anchor_size(at + egui::vec2(0.0, 36.0), words.size());
        painter.rect_filled(patch.expand(4.0), 5, PANEL);
        painter.galley(patch.min, words, colour);
    }
    let mut useful = of_use(player, snapshot, &live.game().setup().layout.field).iter();
    if let Some(&action) =
        useful.find(|it| own.coaching.hints && !inputs.settings.learned.contains(it))
    {
        let words = RichText::new(capitalised(&hint(action, &inputs))).size(16.0).color(AVATAR);
        panel(ctx, "hint", Align2::LEFT_BOTTOM, [MARGIN; 2], |ui| _ = ui.label(words));
    }
    Ok(())
}
