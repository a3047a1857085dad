//! `touchline host` and `touchline join`.

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, bail};
use clap::{Args, value_parser};

use super::{heard_or_not, options::MatchOptions, tell};
use crate::{
    analysis::commentary,
    files::DataFolder,
    net::{
        self, Address, Code, Guest, NOT_ENCRYPTED, Programme, ScriptedGuest, Status, USUAL_PORT,
    },
    pitch::{Shirt, TICK_S},
    platform::{clock::seed_from_the_time, listener::own_addresses},
    results::Name,
    scenario::{Choices, Setup},
};

#[cfg(feature = "app")]
use crate::app;

/// A host with no window stays this many ticks after full time, for the last frames to arrive.
const FAREWELL: u32 = 150;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);

/// Asks a host or a guest with no window to end. False if there is none, or it has been asked before.
pub(super) fn stop() -> bool {
    IS_RUNNING.swap(false, Ordering::Relaxed)
}

/// Calls `tick` fifty times a second, for as long as it returns true.
fn keep_time(mut tick: impl FnMut() -> Result<bool>) -> Result<()> {
    let mut due = Instant::now();
    IS_RUNNING.store(true, Ordering::Relaxed);
    while IS_RUNNING.load(Ordering::Relaxed) && tick()? {
        // A longer gap is a sleeping computer, and is not made up.
        due = if due.elapsed().as_secs() < 2 {
            due + Duration::from_secs_f32(TICK_S)
        } else {
            Instant::now()
        };
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(())
}

fn place_to_listen(text: &str) -> Result<SocketAddr, String> {
    let bare = |_| text.trim().parse::<IpAddr>().map(|it| (it, USUAL_PORT).into());
    text.trim().parse().or_else(bare).map_err(|_| {
        format!("write one of this computer's addresses, such as 127.0.0.1:{USUAL_PORT}")
    })
}

#[derive(Args)]
pub(super) struct Host {
    #[command(flatten)]
    options: MatchOptions,
    /// The first match's or repetition's seed [default: from the time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The address and port to listen on [default: this computer's on its private network, port 7822]
    #[arg(long, value_name = "ADDRESS", value_parser = place_to_listen)]
    listen: Option<SocketAddr>,
    /// The six digits that guests must give [default: drawn at random]
    #[arg(long)]
    code: Option<Code>,
    /// The folder of the browser's build, to serve to guests [default: web/ beside the program]
    #[arg(long, value_name = "FOLDER")]
    web: Option<PathBuf>,
    /// Where to save recordings [default: recordings/ in the data folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Open no window. The coach, or else the first guest, starts play
    #[arg(long)]
    no_window: bool,
    /// With no window, start as soon as this many people have seats
    #[arg(long, value_name = "N", requires = "no_window", value_parser = value_parser!(u8).range(..=26))]
    start_at: Option<u8>,
    #[command(flatten)]
    #[cfg(feature = "app")]
    window: Window,
}

#[cfg(feature = "app")]
#[derive(Args)]
struct Window {
    /// The window's width and height [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    size: Option<app::WindowSize>,
}

#[derive(Args)]
pub(super) struct Join {
    /// The address that the host shows
    address: Address,
    /// The code that the host shows [default: asked for in the window]
    #[arg(long)]
    code: Option<Code>,
    /// Your name [default: the trainee's in the settings]
    #[arg(long)]
    name: Option<Name>,
    /// Open no window, and print the commentary
    #[arg(long, requires = "code")]
    no_window: bool,
    /// With no window, have a script play this player, such as home:9
    #[arg(long, value_name = "PLAYER", requires = "no_window")]
    control: Option<Shirt>,
    #[command(flatten)]
    #[cfg(feature = "app")]
    window: Window,
}

impl Host {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        if let Some(web) = self.web.as_ref().filter(|it| !it.join("index.html").is_file()) {
            bail!(
                "{}: there is no index.html in it, so it is not the browser's build",
                web.display()
            );
        }
        let programme = Programme {
            setup: Arc::new(self.options.load(data)?),
            seed: self.seed.unwrap_or_else(seed_from_the_time),
            recordings: self.out.clone().unwrap_or_else(|| data.recordings()),
            results: data.results(),
        };
        let (is_a_drill, mut host) =
            (programme.setup.practice().is_some(), net::Host::new(programme));
        let code =
            self.code.clone().map_or_else(Code::fresh, Ok).map_err(|cause| anyhow!(cause))?;
        let address = self.listen.unwrap_or_else(|| (own_addresses()[0], USUAL_PORT).into());
        let address =
            host.listen(address, self.web.clone(), code.clone()).map_err(|cause| anyhow!(cause))?;
        heard_or_not(writeln!(
            io::stdout(),
            "Hosting on {address} with the code {code}. {NOT_ENCRYPTED}"
        ))?;
        #[cfg(feature = "app")]
        if !self.no_window {
            let (launch, mut waiting) =
                (super::replay::at_the_home_screen(data, self.window.size)?, Some(host));
            match app::gather(launch, || app::Gather::Host(waiting.take().map(Box::new))) {
                Err(app::WindowError::CannotOpen(obstacle)) => {
                    tell(format_args!("No window opens, because {obstacle}."))
                }
                ended => return Ok(ended?),
            }
            host = waiting.expect("no window has taken it");
        }
        let mut ended = 0;
        keep_time(|| {
            let is_full = self.start_at.is_some_and(|it| host.seated() >= it.into());
            (is_full && host.status() == Status::Lobby).then(|| host.start());
            host.tick();
            host.notices().iter().for_each(|it| tell(format_args!("{it}")));
            ended = if host.status() == Status::Ended && !is_a_drill { ended + 1 } else { 0 };
            Ok(ended < FAREWELL)
        })?;
        host.close().iter().for_each(|it| tell(format_args!("{it}")));
        Ok(())
    }
}

impl Join {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        #[cfg(feature = "app")]
        if !self.no_window {
            let launch = super::replay::at_the_home_screen(data, self.window.size)?;
            return match app::gather(launch, || {
                app::Gather::Join(Some(self.address), self.code, self.name)
            }) {
                Err(app::WindowError::CannotOpen(obstacle)) => {
                    bail!("no window opens, because {obstacle}; --no-window joins without one")
                }
                ended => Ok(ended?),
            };
        }
        let Some(code) = &self.code else {
            bail!("give the code that the host shows, with --code")
        };
        let name = self
            .name
            .map_or_else(|| "Guest".parse(), Ok)
            .map_err(|cause: String| anyhow!(cause))?;
        let body = Setup::load(data, &Choices::default())?.body;
        let mut scripted =
            ScriptedGuest::new(Guest::join(&self.address, code, name, body), self.control);
        keep_time(|| {
            let (events, guest) = (scripted.tick(), &scripted.guest);
            for (event, lobby) in events.iter().zip(guest.lobby.iter().cycle()) {
                if let Some(line) = commentary(event, &lobby.sheets, &lobby.layout.field) {
                    writeln!(
                        io::stdout(),
                        "{} {}",
                        event.clock.shown(lobby.half_length),
                        lobby.sheets.with_names(&line).replace(char::is_control, "")
                    )?;
                }
            }
            match guest.parting.as_ref().or(guest.refusal.as_ref()) {
                Some(reason) if reason == net::ENDED => Ok(false),
                Some(reason) => bail!("{}: {reason}", self.address),
                None => Ok(true),
            }
        })
    }
}
