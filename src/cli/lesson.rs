//! `touchline lesson`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use indicatif::ProgressBar;

use super::{existing, tell_notes};
use crate::{
    app::{PackCamera, WindowSize},
    files::{DataFolder, OutputJob, counted},
    refereeing::{
        Key,
        lesson::{
            Lesson,
            page::{Reveal, clip_name, page},
        },
    },
};

#[derive(Args)]
pub(super) struct MakePack {
    /// A lesson's name, or a file
    lesson: String,
    /// The folder for index.html and the clips
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Leave out the rulings, titles, notes and drawings
    #[arg(long)]
    exam: bool,
    /// The clips' width and height
    #[arg(long, value_name = "WxH", default_value = "854x480")]
    size: WindowSize,
    #[arg(from_global)]
    force: bool,
}

impl MakePack {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let source = Lesson::source(data, &self.lesson)?;
        let (lesson, path) = (Lesson::read(&source)?, source.path.display());
        if lesson.items.is_empty() {
            bail!("{path}: the lesson has no incident");
        }
        let mut job = OutputJob::new("lesson", std::slice::from_ref(&source.path), self.force);
        let mut claim = |name: &str| job.claim(&self.out.join(name), existing::unmarked);
        let (index, mut incidents) = (claim("index.html")?, Vec::new());
        for (place, item) in lesson.items.iter().enumerate() {
            let excerpt = item
                .excerpt()
                .map_err(|cause| anyhow!("{path}: in incident {}, {cause}", place + 1))?;
            let outputs = (0..item.angles().len()).map(|angle| claim(&clip_name(place, angle)));
            incidents.push((excerpt, item.angles(), outputs.collect::<Result<Vec<_>, _>>()?));
        }
        Key::of(&lesson).keep(data)?;
        let clips: usize = incidents.iter().map(|it| it.1.len()).sum();
        let (mut camera, bar) = (PackCamera::new(self.size), ProgressBar::new(clips as u64));
        let (mut reveals, mut note) = (Vec::new(), None);
        for (excerpt, angles, outputs) in incidents {
            for (angle, output) in angles.iter().zip(outputs) {
                output.write(|out| camera.clip(&excerpt, angle, out).map(|said| note = said))?;
                bar.inc(1);
            }
            if !self.exam {
                let pictures =
                    angles.iter().map(|it| camera.still(&excerpt, it)).collect::<Result<_, _>>()?;
                reveals.push(Reveal { considerations: excerpt.considerations()?, pictures });
            }
        }
        bar.finish_and_clear();
        index.save(&page(&lesson, &reveals))?;
        tell_notes(note.as_slice());
        let (what, clips) =
            (if self.exam { "an exam" } else { "a lesson" }, counted(clips, "clip"));
        Ok(writeln!(
            io::stdout(),
            "{}: {what} with {clips}; hand out the whole folder",
            self.out.display()
        )?)
    }
}
