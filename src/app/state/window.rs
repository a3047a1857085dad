//! Getting a window and a graphics adapter, or a plain reason why there is none.

use std::{
    any::Any,
    ops::RangeInclusive,
    panic,
    str::FromStr,
    sync::atomic::{AtomicBool, Ordering},
};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::ExitCondition,
    winit::WinitPlugin,
};

const SIDES: RangeInclusive<u32> = 120..=8192;

static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Asks the window to close. False if there is none, or if it has been asked before.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn close_window() -> bool {
    let was_open = IS_OPEN.swap(false, Ordering::Relaxed);
    if was_open {
        bevy::app::TerminalCtrlCHandlerPlugin::gracefully_exit();
    }
    was_open
}

/// Width and height in pixels, written `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WindowSize(pub u32, pub u32);

impl Default for WindowSize {
    fn default() -> Self {
        Self(1280, 720)
    }
}

impl FromStr for WindowSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
        let sides = text.split_once(['x', 'X', '×']);
        sides.and_then(|(width, height)| Some(Self(side(width)?, side(height)?))).ok_or_else(|| {
            let (least, most) = SIDES.into_inner();
            format!("write a width and a height from {least} to {most}, such as 1280x720")
        })
    }
}

/// An app with Bevy's own plugins, connected to the display. With no size it needs none.
pub(crate) fn open(size: Option<WindowSize>) -> Result<App, String> {
    // Bevy panics when either is missing, and offers no way to ask first.
    if crate::platform::IS_A_BROWSER {
        return Ok(connect(size));
    }
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(|| connect(size));
    panic::set_hook(usual_hook);
    IS_OPEN.store(app.is_ok() && size.is_some(), Ordering::Relaxed);
    app.map_err(|payload| plain_cause(&*payload))
}

fn connect(size: Option<WindowSize>) -> App {
    let primary_window = size.map(|WindowSize(width, height)| Window {
        title: "Touchline".to_owned(),
        resolution: (width, height).into(),
        name: Some("touchline".to_owned()),
        // These two are for a page.
        canvas: Some("#touchline".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    });
    let exit_condition =
        if size.is_some() { ExitCondition::OnAllClosed } else { ExitCondition::DontExit };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window, exit_condition, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // Otherwise the match would start behind an empty picture.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    // It would add a frame between a key and its effect.
    #[cfg(not(target_arch = "wasm32"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    let mut app = App::new();
    match size {
        Some(_) => app.add_plugins(plugins),
        None => app.add_plugins(plugins.disable::<WinitPlugin>()),
    };
    app
}

fn plain_cause(payload: &dyn Any) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    match text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default() {
        text if text.contains("event loop") => "there is no display".to_owned(),
        text if text.contains("GPU") => "there is no graphics adapter".to_owned(),
        text => format!("the graphics did not start: {text}"),
    }
}

/// Sets the window's title, for a task bar or a screen reader.
pub(crate) fn entitle(window: &mut Mut<Window>, parts: impl IntoIterator<Item = String>) {
    let title = parts.into_iter().fold("Touchline".to_owned(), |title, part| title + " | " + &part);
    if window.title != title {
        window.title = title;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_two_sides_that_a_window_can_have() {
        assert_eq!("640 X 360".parse(), Ok(WindowSize(640, 360)));
        for text in ["640", "0x0", "640x", "99999x720", "-640x360"] {
            assert!(text.parse::<WindowSize>().is_err(), "{text}");
        }
    }
}
