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

use super::{
    Captions, FilmError,
    video::{FRAMES_PER_SECOND, Video},
};
use crate::{
    app::{
        WindowSize,
        playback::{Footage, Moment, OffsideCheck, overlay},
        state::{Frame, window},
        viewer::{
            add_viewer,
            camera::{MainCamera, Outlook, Rig},
            scene::{Ghost, offside::OffsidePlanes},
            shown::{Fixture, Shown},
        },
        widgets::{CASE, fonts, panel, picture::Picture, scoreline, set_style},
    },
    pitch::{Angle, PlayerId, Stock, Tick},
    refereeing::lesson::SavedAngle,
};

/// Meshes, shaders, fonts and the layout of text each take a frame or two to settle.
const WARM_UP_FRAMES: usize = 5;
/// A picture comes back within a frame or two of being drawn.
const MOST_FRAMES_FOR_A_PICTURE: usize = 100;
/// Words keep their share of the picture, as if it were this many points wide and high.
const LAID_OUT_FOR: Vec2 = Vec2::new(640.0, 480.0);

/// What is being filmed.
#[derive(Resource)]
pub(super) struct Subject {
    pub footage: Footage,
    pub angle: SavedAngle,
    pub offside: Option<PlayerId>,
    pub captions: Captions,
}

#[derive(Resource)]
struct Set {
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
    pub(super) fn open(
        subject: Subject,
        WindowSize(width, height): WindowSize,
    ) -> Result<Self, FilmError> {
        let footage = &subject.footage;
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
        app.insert_resource(Set { size, check: None, picture: None })
            .add_plugins(EguiPlugin::default())
            .add_systems(Update, (retarget.run_if(run_once), publish).in_set(Frame::Step))
            .add_systems(EguiPrimaryContextPass, caption);
        app.finish();
        app.cleanup();
        let mut studio = Self { app, target };
        studio.turn_to(subject);
        Ok(studio)
    }

    pub(super) fn turn_to(&mut self, subject: Subject) {
        self.app.insert_resource(subject.footage.fixture()).insert_resource(subject);
        (0..WARM_UP_FRAMES).for_each(|_| self.app.update());
    }

    /// The play from one moment to another, at so many times real speed.
    pub(super) fn record(
        &mut self,
        mut video: Video,
        (from, to, speed): (Moment, Tick, f64),
        progress: impl Fn(u64, u64),
    ) -> Result<Option<String>, FilmError> {
        let step_s = speed / f64::from(FRAMES_PER_SECOND);
        let frames = ((-from.seconds_since(to) / step_s).round() as u64).max(1);
        for frame in 0..frames {
            let picture = self.shoot(Some(from.after(frame as f64 * step_s)))?;
            video.add(picture.data.as_deref().unwrap_or_default())?;
            progress(frame + 1, frames);
        }
        Ok(video.finish()?)
    }

    /// The picture of a moment, or of the one that it opened at.
    pub(super) fn shoot(&mut self, moment: Option<Moment>) -> Result<Image, FilmError> {
        let world = self.app.world_mut();
        if let Some(moment) = moment {
            world.resource_mut::<Subject>().footage.frames.wind(moment)?;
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
    (mut set, subject): (ResMut<Set>, Res<Subject>),
    mut shown: ResMut<Shown>,
    mut rig: ResMut<Rig>,
    (mut planes, mut ghost): (ResMut<OffsidePlanes>, ResMut<Ghost>),
) {
    let (frames, snapshot) = (&subject.footage.frames, subject.footage.frames.snapshot());
    ghost.0 = subject.footage.ghost();
    let check = subject.footage.check(&snapshot, subject.offside);
    let SavedAngle { camera, zoom_stops, .. } = subject.angle;
    let outlook = camera.outlook(frames, &snapshot, check.as_ref(), set.size.x / set.size.y);
    rig.fixed = Some(Outlook { shot: outlook.shot.zoomed(zoom_stops.exp2()), ..outlook });
    *shown = Shown { advanced_s: snapshot.tick.since(shown.snapshot.tick), snapshot };
    let is_measured = subject.offside.is_some() || camera == Angle::Stock(Stock::Offside);
    set.check = check.filter(|_| is_measured && !subject.captions.is_bare);
    planes.0 = set.check.map(|check| check.measure);
}

fn caption(
    mut contexts: EguiContexts,
    (set, subject): (Res<Set>, Res<Subject>),
    rig: Res<Rig>,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
) -> Result {
    let (ctx, snapshot, sheets) = (contexts.ctx_mut()?, &shown.snapshot, &fixture.sheets);
    set_style(ctx, (set.size / LAID_OUT_FOR).min_element());
    let (painter, frame) = (ctx.layer_painter(egui::LayerId::background()), ctx.viewport_rect());
    let picture = Picture { frame, outlook: rig.outlook(), snapshot };
    if subject.captions.has_arrows {
        picture.arrows(&painter, &fixture.layout.arrows, egui::Color32::from_white_alpha(150));
        picture.arrows(&painter, subject.footage.pass_at(snapshot.tick).as_slice(), CASE);
    }
    // Close up, his shirt says who he is.
    picture.label(
        &painter,
        sheets,
        |_| {
            subject.captions.has_names
                || matches!(subject.angle.camera, Angle::Stock(Stock::Overhead | Stock::Offside))
        },
        &[],
    );
    picture.draw(&painter, &subject.angle.lines);
    if subject.captions.is_bare {
        return Ok(());
    } else if let Some(check) = &set.check {
        overlay::name_parts(&painter, &picture, check, sheets);
        overlay::state_margin(&painter, frame, check, sheets);
    } else if subject.angle.camera == Angle::Stock(Stock::GoalLine) {
        overlay::state_goal_line(&painter, frame, snapshot.ball.position, &fixture.layout.field);
    }
    if let Some(caveat) = subject.footage.frames.recording.provenance().caveat() {
        panel(ctx, "caveat", Align2::LEFT_TOP, [8.0, 52.0], |ui| _ = ui.small(caveat));
    }
    if let Some(words) = &subject.captions.title {
        panel(ctx, "title", Align2::CENTER_BOTTOM, [0.0, 8.0], |ui| {
            ui.set_max_width(frame.width() - 40.0);
            ui.add(egui::Label::new(egui::RichText::new(words).size(17.0).strong()).truncate());
        });
    }
    panel(ctx, "scoreboard", Align2::LEFT_TOP, [8.0; 2], |ui| {
        ui.horizontal(|ui| scoreline::show(ui, snapshot, &fixture, &subject.footage.events, 2));
    });
    fonts::bring_in_what_is_missing(ctx);
    Ok(())
}
