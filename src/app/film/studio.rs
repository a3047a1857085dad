//! The viewer with an image in place of its window, drawn one picture at a time.

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPrimaryContextPass,
    egui::{self, Align2},
};

use super::{Captions, FilmError};
use crate::{
    app::{
        Film, WindowSize,
        playback::{Angle, Footage, Moment, OffsideCheck, Stock, overlay},
        state::{Frame, window},
        viewer::{
            add_viewer,
            camera::{MainCamera, Rig},
            scene::{Ghost, offside::OffsidePlanes},
            shown::{Fixture, Shown},
        },
        widgets::{CASE, fonts, panel, picture::Picture, scoreline, set_style},
    },
    files::FileError,
    pitch::PlayerId,
};

/// Meshes, shaders, fonts and the layout of text each take a frame or two to settle.
const WARM_UP_FRAMES: usize = 5;
/// A picture comes back within a frame or two of being drawn.
const MOST_FRAMES_FOR_A_PICTURE: usize = 100;
/// Words keep their share of the picture, as if it were this many points wide and high.
const LAID_OUT_FOR: Vec2 = Vec2::new(640.0, 480.0);

/// What is being filmed.
#[derive(Resource)]
struct Set {
    footage: Footage,
    angle: Angle,
    offside: Option<PlayerId>,
    captions: Captions,
    size: Vec2,
    /// The measure whose planes are drawn.
    check: Option<OffsideCheck>,
    picture: Option<Image>,
}

pub(super) struct Studio {
    app: App,
    target: Handle<Image>,
}

impl Studio {
    pub(super) fn open(film: Film) -> Result<Self, FilmError> {
        let Film {
            recording, at, lens, offside, captions, size: WindowSize(width, height), ..
        } = film;
        let angle = lens.angle(&recording.sheets_at(at));
        let angle = angle.map_err(|cause| FileError::new(recording.path(), cause))?;
        let footage = Footage::new(recording, at)?;
        let mut app = window::open(None).map_err(FilmError::CannotDraw)?;
        let shown = Shown { snapshot: footage.frames.snapshot(), advanced_s: 0.0 };
        add_viewer(&mut app, shown, footage.fixture());
        let blank = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(blank);
        let aimed_at = RenderTarget::from(target.clone());
        let retarget = move |mut camera: Single<&mut RenderTarget, With<MainCamera>>| {
            **camera = aimed_at.clone();
        };
        let size = UVec2::new(width, height).as_vec2();
        app.insert_resource(Set {
            footage,
            angle,
            offside,
            captions,
            size,
            check: None,
            picture: None,
        })
        .add_plugins(EguiPlugin::default())
        .add_systems(Update, (retarget.run_if(run_once), publish).in_set(Frame::Step))
        .add_systems(EguiPrimaryContextPass, caption);
        app.finish();
        app.cleanup();
        (0..WARM_UP_FRAMES).for_each(|_| app.update());
        Ok(Self { app, target })
    }

    /// The picture of a moment, or of the one that it opened at.
    pub(super) fn shoot(&mut self, moment: Option<Moment>) -> Result<Image, FilmError> {
        let world = self.app.world_mut();
        if let Some(moment) = moment {
            world.resource_mut::<Set>().footage.frames.wind(moment)?;
        }
        let keep = |captured: On<ScreenshotCaptured>, mut set: ResMut<Set>| {
            set.picture = Some(captured.image.clone());
        };
        world.spawn(Screenshot::image(self.target.clone())).observe(keep);
        for _ in 0..MOST_FRAMES_FOR_A_PICTURE {
            self.app.update();
            let world = self.app.world_mut();
            let waited = world.resource::<RenderDevice>().poll(PollType::wait_indefinitely());
            waited.map_err(|cause| FilmError::CannotDraw(cause.to_string()))?;
            if let Some(picture) = world.resource_mut::<Set>().picture.take() {
                return Ok(picture);
            }
        }
        Err(FilmError::CannotDraw("the graphics adapter gives no picture back".to_owned()))
    }
}

fn publish(
    mut set: ResMut<Set>,
    mut shown: ResMut<Shown>,
    mut rig: ResMut<Rig>,
    (mut planes, mut ghost): (ResMut<OffsidePlanes>, ResMut<Ghost>),
) {
    let (frames, snapshot) = (&set.footage.frames, set.footage.frames.snapshot());
    ghost.0 = set.footage.ghost();
    let check = set.footage.check(&snapshot, set.offside);
    rig.fixed = Some(set.angle.outlook(frames, &snapshot, check.as_ref(), set.size.x / set.size.y));
    *shown = Shown { advanced_s: snapshot.tick.since(shown.snapshot.tick), snapshot };
    set.check =
        check.filter(|_| set.offside.is_some() || set.angle == Angle::Stock(Stock::Offside));
    planes.0 = set.check.map(|check| check.measure);
}

fn caption(
    mut contexts: EguiContexts,
    set: Res<Set>,
    rig: Res<Rig>,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
) -> Result {
    let (ctx, snapshot, sheets) = (contexts.ctx_mut()?, &shown.snapshot, &fixture.sheets);
    set_style(ctx, (set.size / LAID_OUT_FOR).min_element());
    let (painter, frame) = (ctx.layer_painter(egui::LayerId::background()), ctx.viewport_rect());
    let picture = Picture { frame, outlook: rig.outlook(), snapshot };
    if set.captions.has_arrows {
        picture.arrows(&painter, &fixture.layout.arrows, egui::Color32::from_white_alpha(150));
        picture.arrows(&painter, set.footage.pass_at(snapshot.tick).as_slice(), CASE);
    }
    // Close up, his shirt says who he is.
    picture.label(
        &painter,
        sheets,
        |_| {
            set.captions.has_names
                || matches!(set.angle, Angle::Stock(Stock::Overhead | Stock::Offside))
        },
        &[],
    );
    if let Some(check) = &set.check {
        overlay::name_parts(&painter, &picture, check, sheets);
        overlay::state_margin(&painter, frame, check, sheets);
    } else if set.angle == Angle::Stock(Stock::GoalLine) {
        overlay::state_goal_line(&painter, frame, snapshot.ball.position, &fixture.layout.field);
    }
    if let Some(caveat) = set.footage.frames.recording.provenance().caveat() {
        panel(ctx, "caveat", Align2::LEFT_TOP, [8.0, 52.0], |ui| _ = ui.small(caveat));
    }
    if let Some(words) = &set.captions.title {
        panel(ctx, "title", Align2::CENTER_BOTTOM, [0.0, 8.0], |ui| {
            ui.set_max_width(frame.width() - 40.0);
            ui.add(egui::Label::new(egui::RichText::new(words).size(17.0).strong()).truncate());
        });
    }
    panel(ctx, "scoreboard", Align2::LEFT_TOP, [8.0; 2], |ui| {
        ui.horizontal(|ui| scoreline::show(ui, snapshot, &fixture, &set.footage.events, 2));
    });
    fonts::bring_in_what_is_missing(ctx);
    Ok(())
}
