//! Writes a recording from finished frames and events, for play that cannot be played again.

use std::{
    io::{self, Write},
    mem::take,
    path::Path,
};

use super::{
    Header, Provenance,
    block::Log,
    container::refuse_newer,
    packer::{write_block, write_header},
    writer::{BLOCK_TICKS, FRAME_TICKS},
};
use crate::{
    files::{FileError, save},
    pitch::{Layout, MatchEvent, Snapshot, TeamSheets, Tick},
    scenario::Choices,
};

/// Stills fill a block by their number, since ten seconds may hold only one.
const LEAST_FRAMES: usize = (BLOCK_TICKS / FRAME_TICKS) as usize;

/// What is said of the frames.
#[derive(Clone)]
pub(crate) struct Cover {
    pub sheets: TeamSheets,
    pub half_length: Tick,
    pub layout: Layout,
    /// Those of the match that a branch was taken from.
    pub choices: Choices,
    pub provenance: Provenance,
}

/// Both must be in order of time, and the last event no later than the last frame.
pub(crate) fn assemble(
    path: &Path,
    cover: Cover,
    frames: impl IntoIterator<Item = Snapshot>,
    events: &[MatchEvent],
) -> Result<(), FileError> {
    refuse_newer(path)?;
    save(path, |file| assemble_into(file, cover, frames, events))
}

/// The same, as the bytes of such a file.
pub(crate) fn assemble_into(
    to: &mut dyn Write,
    cover: Cover,
    frames: impl IntoIterator<Item = Snapshot>,
    mut events: &[MatchEvent],
) -> io::Result<()> {
    let mut frames = frames.into_iter().peekable();
    let first = frames.peek().ok_or_else(|| io::Error::other("there is no frame to write"))?;
    let Cover { sheets, half_length, layout, choices, provenance } = cover;
    let header = Header {
        made_by: env!("CARGO_PKG_VERSION").to_owned(),
        sheets,
        half_length,
        layout,
        seed: 0,
        choices,
        fingerprint: 0,
        first_tick: first.tick,
        provenance,
    };
    write_header(to, &header)?;
    let (mut log, mut block, mut period) = (Log::default(), Vec::<Snapshot>::new(), 1);
    while let Some(frame) = frames.next() {
        if std::mem::replace(&mut period, frame.clock.period) != period {
            log.periods.push((period, Tick(frame.tick.0.saturating_sub(frame.clock.elapsed.0))));
        }
        (log.last_tick, log.is_last) = (frame.tick, frames.peek().is_none());
        block.push(frame);
        let is_full =
            block.len() >= LEAST_FRAMES && log.last_tick.0 - block[0].tick.0 >= BLOCK_TICKS;
        if is_full || log.is_last {
            let due;
            (due, events) = events.split_at(events.partition_point(|it| it.tick <= log.last_tick));
            log.events = due.to_vec();
            write_block(to, &take(&mut log), &take(&mut block), &[])?;
        }
    }
    Ok(())
}
