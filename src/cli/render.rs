//! `touchline render`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use indicatif::ProgressBar;

use super::{existing, options::within, tell_notes};
use crate::{
    app::{Captions, Film, Lens, WindowSize},
    files::OutputJob,
    pitch::{MatchTime, Shirt},
};

/// The length of a clip that is given no end.
const USUAL_CLIP_S: f32 = 10.0;

#[derive(Args)]
pub(super) struct Render {
    /// A .tlr file
    recording: PathBuf,
    /// The time on the scoreboard: the picture, or the start of the clip
    #[arg(long, value_name = "MM:SS")]
    at: MatchTime,
    /// The end of the clip [default: ten seconds on]
    #[arg(long, value_name = "MM:SS")]
    to: Option<MatchTime>,
    /// broadcast, overhead, close, offside, goal-line, behind-goal, contact, or the eyes of referee,
    /// assistant-1, assistant-2 or a player such as home:9
    #[arg(long, value_name = "NAME", default_value = "broadcast")]
    camera: Lens,
    /// Draw the offside planes for this attacker, such as home:9
    #[arg(long, value_name = "PLAYER")]
    offside: Option<Shirt>,
    /// Words for the foot of the picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Put each player's number and name over him
    #[arg(long)]
    names: bool,
    /// Draw a drill's arrows, and one for each pass
    #[arg(long)]
    arrows: bool,
    /// A clip's speed; 0.25 is slow motion
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = within(0.05, 16.0))]
    speed: f64,
    /// The picture's width and height [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    size: Option<WindowSize>,
    /// The .png or .mp4 to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[arg(from_global)]
    force: bool,
}

impl Render {
    pub(super) fn run(self) -> Result<()> {
        let Self { camera: lens, out, .. } = self;
        let is = |kind: &str| out.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind));
        let is_clip = is("mp4");
        if !is_clip && !is("png") {
            bail!("{}: the name must end in .png or .mp4", out.display());
        } else if !is_clip && self.to.is_some() {
            bail!("{}: a PNG is one picture; leave out --to, or write an .mp4", out.display());
        }
        let recording = super::open(&self.recording)?;
        let at = recording.tick_at(self.at)?;
        let usual_end = at.after(USUAL_CLIP_S).min(recording.last_tick());
        let to = self.to.map_or(Ok(usual_end), |to| recording.tick_at(to))?;
        if is_clip && to <= at {
            bail!(
                "the clip would end at {:.2}, which is not after its start",
                recording.time_at(to)
            );
        }
        let offside = self.offside.map(|shirt| recording.sheets_at(at).wearer(shirt)).transpose();
        let offside = offside.map_err(|cause| anyhow!("{}: {cause}", self.recording.display()))?;
        let output = OutputJob::new("render", &[self.recording], self.force)
            .claim(&out, existing::unmarked)?;
        let size = self.size.unwrap_or_default();
        let captions = Captions {
            title: self.title,
            has_names: self.names,
            has_arrows: self.arrows,
            is_bare: false,
        };
        output.write(|out| {
            let film = Film { recording, at, lens, offside, captions, size, out: out.to_owned() };
            if !is_clip {
                return Ok(film.still()?);
            }
            let bar = ProgressBar::no_length();
            let made = film.clip(to, self.speed, |done, frames| {
                bar.set_length(frames);
                bar.set_position(done);
            });
            bar.finish_and_clear();
            tell_notes(made?.as_slice());
            Ok(())
        })
    }
}
