//! Puts a clip in the scene: its moment, the official's view, and the evidence once it is answered.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui::LayerId};

use super::{Page, Quiz};
use crate::{
    app::{
        playback::{OffsideCheck, overlay::name_parts},
        viewer::{
            camera::{Rig, Shot},
            scene::offside::{ATTACKER, OffsidePlanes},
            shown::{Fixture, Shown, between},
        },
        widgets::picture::Picture,
    },
    pitch::{Snapshot, TICK_S},
    refereeing::{Evidence, Exam, Viewpoint},
};

const FOUL_RING_M: f32 = 0.5;

/// The moment that an exam has reached, and where its official then stands.
pub(super) fn moment(exam: &Exam) -> (Snapshot, Viewpoint) {
    let (question, position) = (exam.question(), exam.position());
    let at = |tick: f32| (&question.run.frames[tick as usize], &question.views[tick as usize]);
    let [(earlier, from), (later, to)] = [position.floor(), position.ceil()].map(at);
    let share = position.fract();
    let (eye, target) = (from.eye.lerp(to.eye, share), from.target.lerp(to.target, share));
    (between(earlier, later, share), Viewpoint { eye, target, ..*to })
}

/// A picture as wide as the viewpoint asks, whatever the shape of the window.
fn shot(view: Viewpoint, window: &Window) -> Shot {
    let aspect_ratio = window.width().max(1.0) / window.height().max(1.0);
    Shot::looking(view.eye, view.target, 1.0).across(view.across_rad.to_degrees(), aspect_ratio)
}

pub(super) fn play(
    time: Res<Time<Real>>,
    window: Single<&Window>,
    mut quiz: ResMut<Quiz>,
    mut shown: ResMut<Shown>,
    mut teams: ResMut<Fixture>,
    mut rig: ResMut<Rig>,
    mut planes: ResMut<OffsidePlanes>,
) {
    let Page::Clip { exam, own_view, .. } = &mut quiz.page else {
        (rig.fixed, planes.0, shown.advanced_s) = (None, None, 0.0);
        return;
    };
    let own = Fixture::of(&exam.studio.setup);
    if teams.sheets != own.sheets {
        *teams = own;
    }
    let before = exam.position();
    exam.advance(time.delta_secs());
    let (snapshot, view) = moment(exam);
    *shown = Shown { snapshot, advanced_s: (exam.position() - before) * TICK_S };
    let close_up = exam.marked().is_some() && !*own_view;
    rig.fixed = Some(shot(if close_up { exam.question().close_up } else { view }, &window).into());
    planes.0 = match exam.evidence() {
        Some(Evidence::Offside(_, measure)) => Some(measure),
        _ => None,
    };
}

pub(super) fn label_the_planes(
    mut contexts: EguiContexts,
    quiz: Res<Quiz>,
    shown: Res<Shown>,
    rig: Res<Rig>,
) -> Result {
    if let Page::Clip { exam, .. } = &quiz.page
        && let Some(Evidence::Offside(runner, measure)) = exam.evidence()
    {
        let (ctx, snapshot) = (contexts.ctx_mut()?, &shown.snapshot);
        let picture = Picture { frame: ctx.viewport_rect(), outlook: rig.outlook(), snapshot };
        let painter = ctx.layer_painter(LayerId::background());
        name_parts(
            &painter,
            &picture,
            &OffsideCheck::of(runner, measure),
            exam.studio.setup.sheets(),
        );
    }
    Ok(())
}

pub(super) fn ring_the_foul(quiz: Res<Quiz>, mut gizmos: Gizmos) {
    if let Page::Clip { exam, .. } = &quiz.page
        && let Some(Evidence::Foul(at)) = exam.evidence()
    {
        for radius_m in [0.04, FOUL_RING_M] {
            gizmos.circle(at.extend(0.03), radius_m, ATTACKER);
        }
    }
}
