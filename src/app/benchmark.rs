//! Measures the window: an empty lit pitch, and then a match with the same window and camera.

use std::time::Duration;

use bevy::{
    camera::visibility::RenderLayers, prelude::*, render::renderer::RenderAdapterInfo,
    window::PresentMode,
};
use bevy_egui::EguiPrimaryContextPass;
use cpu_time::ThreadTime;
use hdrhistogram::Histogram;

use super::{
    Launch, WindowError,
    input::Action,
    run_with,
    screens::play::Live,
    settings::{Settings, SettingsFile},
    state::{Frame, KickOff, Navigate, Request, Screen, Screens},
    viewer::{camera::MainCamera, quality::Quality},
};
use crate::files::{DataFolder, Source};

/// Shaders compile in the first frames of each part, which are not counted.
const WARM_UP_FRAMES: u32 = 20;
const EMPTY_S: f64 = 10.0;
/// The render layer of the empty pitch.
const EMPTY: usize = 7;
/// Memory is reported after each of this many parts of the match.
const PARTS: u32 = 9;

#[derive(Resource)]
pub(crate) struct Benchmark {
    doublings: u8,
    frames: u32,
    seconds: f64,
    played_s: f64,
    empty_rate: Option<f64>,
    /// The main thread's CPU time when our systems last began.
    began: Duration,
    spent: Duration,
    spent_us: Histogram<u32>,
    megabytes: Vec<u64>,
}

impl Request for Benchmark {
    const SCREEN: Screen = Screen::Benchmark;
}

/// Plays the launch's match at `2^doublings` times real speed, and prints the figures.
pub(crate) fn benchmark(
    launch: Launch,
    quality: Quality,
    doublings: u8,
) -> Result<(), WindowError> {
    run_with(launch, |world| {
        let (settings_file, mut settings) = SettingsFile::open(&DataFolder::shipped());
        (settings.quality, settings.goal_replays) = (Some(quality), false);
        world.insert_resource(settings_file);
        world.insert_resource::<Settings>(settings);
        let (frames, seconds, played_s, empty_rate, began, spent, megabytes) = default();
        let spent_us = Histogram::new(3).expect("three digits are allowed");
        world.commands().open(Benchmark {
            doublings,
            frames,
            seconds,
            played_s,
            empty_rate,
            began,
            spent,
            spent_us,
            megabytes,
        });
    })
}

pub(crate) fn plugin(app: &mut App) {
    let is_on = resource_exists::<Benchmark>;
    let start = |mut it: ResMut<Benchmark>| it.began = ThreadTime::now().as_duration();
    let stop = |it: ResMut<Benchmark>| {
        let it = it.into_inner();
        it.spent += ThreadTime::now().as_duration().saturating_sub(it.began);
    };
    let update = ((measure, start).chain().before(Frame::Listen), stop.after(Frame::Draw));
    app.add_systems(PostStartup, lay_an_empty_pitch.run_if(is_on))
        .add_systems(Update, update.run_if(is_on))
        .add_systems(
            EguiPrimaryContextPass,
            (start.before(Screens), stop.after(Screens)).run_if(is_on),
        );
}

fn lay_an_empty_pitch(
    mut commands: Commands,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    camera: Single<Entity, With<MainCamera>>,
    mut window: Single<&mut Window>,
) {
    let (grass, layer) = (Plane3d::new(Vec3::Z, Vec2::new(52.5, 34.0)), RenderLayers::layer(EMPTY));
    let green = materials.add(Color::srgb(0.2, 0.5, 0.2));
    commands.spawn((Mesh3d(meshes.add(grass)), MeshMaterial3d(green), layer.clone()));
    commands.spawn((DirectionalLight::default(), layer.clone()));
    commands.entity(*camera).insert(layer);
    window.present_mode = PresentMode::AutoNoVsync;
}

/// Only Linux says.
fn resident_megabytes() -> Option<u64> {
    let status = Source::read("/proc/self/status".as_ref()).ok()?.text;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(kilobytes.trim_end_matches("kB").trim().parse::<u64>().ok()? / 1024)
}

fn measure(
    (time, adapter, mut commands): (Res<Time<Real>>, Res<RenderAdapterInfo>, Commands),
    (bench, mut live): (ResMut<Benchmark>, Option<ResMut<Live>>),
    camera: Single<Entity, With<MainCamera>>,
    (mut actions, mut exit): (MessageWriter<Action>, MessageWriter<AppExit>),
) {
    let bench = bench.into_inner();
    let spent = std::mem::take(&mut bench.spent);
    let played_s = live.as_ref().map_or(0.0, |live| live.game().tick().seconds());
    bench.frames += 1;
    if bench.frames <= WARM_UP_FRAMES {
        return bench.played_s = played_s;
    }
    bench.seconds += time.delta_secs_f64();
    let rate = f64::from(bench.frames - WARM_UP_FRAMES) / bench.seconds;
    let (Some(live), Some(empty_rate)) = (&mut live, bench.empty_rate) else {
        if bench.seconds >= EMPTY_S {
            (bench.empty_rate, bench.frames, bench.seconds) = (Some(rate), 0, 0.0);
            commands.entity(*camera).insert(RenderLayers::default());
            commands.open(KickOff::Plain);
            actions.write_batch((0..bench.doublings).map(|_| Action::Faster));
        }
        return;
    };
    bench.spent_us.saturating_record(spent.as_micros() as u64);
    if live.pace.paused {
        actions.write(Action::Pause);
    }
    let part_s = 2.0 * live.game().setup().half_length().seconds() / f64::from(PARTS);
    if played_s >= part_s * (bench.megabytes.len() + 1) as f64 {
        bench.megabytes.extend(resident_megabytes());
    }
    if live.is_over() {
        let [median, p99] =
            [0.5, 0.99].map(|share| bench.spent_us.value_at_quantile(share) as f64 / 1000.0);
        println!("Adapter: {}", adapter.name);
        println!("Empty lit pitch: {empty_rate:.1} frames a second");
        println!("Match: {rate:.1} frames a second, {:.0}% of that", 100.0 * rate / empty_rate);
        println!("Our systems: {median:.2} ms of CPU a frame at the median, {p99:.2} ms at p99");
        println!("Clock: {:.3} s of play in a second", (played_s - bench.played_s) / bench.seconds);
        println!("Resident megabytes through the match: {:?}", bench.megabytes);
        exit.write(AppExit::Success);
    }
}
