//! A recording's outer layer: a signature, a version, and checksummed, compressed chunks.

use std::{
    io::{self, Read, Write},
    ops::Range,
    path::Path,
};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    block::{PARTS, Part},
    v1,
};
use crate::{files::FileError, platform::storage};

const SIGNATURE: &[u8; 8] = b"TOUCHLN\n";
const VERSION: u32 = 4;
/// Ten seconds of play come to under one megabyte.
const LARGEST_CHUNK_BYTES: u64 = 16 << 20;
/// Ours are under ten levels deep.
const DEEPEST: usize = 32;

pub(super) fn write_start(to: &mut dyn Write) -> io::Result<()> {
    to.write_all(SIGNATURE)?;
    to.write_all(&VERSION.to_le_bytes())
}

/// A length, a checksum, and the deflated bytes.
pub(super) fn write_chunk(
    to: &mut dyn Write,
    part: Part,
    value: &impl Serialize,
) -> io::Result<()> {
    let bytes = match part {
        Part::Header | Part::Log => rmp_serde::to_vec_named(value),
        // These are most of a file, so their fields go by order.
        Part::Frames | Part::Decisions => rmp_serde::to_vec(value),
    };
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(&bytes.map_err(io::Error::other)?)?;
    let packed = encoder.finish()?;
    to.write_all(&(packed.len() as u32).to_le_bytes())?;
    to.write_all(&xxh3_64(&packed).to_le_bytes())?;
    to.write_all(&packed)
}

/// A recording's version, and what follows it.
fn after_start(file: &[u8]) -> Option<(u32, &[u8])> {
    let (version, rest) = file.strip_prefix(SIGNATURE)?.split_first_chunk()?;
    Some((u32::from_le_bytes(*version), rest))
}

/// `None` unless the file begins as a recording does.
pub(super) fn version_of(path: &Path) -> Option<u32> {
    let mut start = [0; SIGNATURE.len() + size_of::<u32>()];
    storage::open(path).and_then(|mut file| file.read_exact(&mut start)).ok()?;
    after_start(&start).map(|(version, _)| version)
}

pub(super) fn refuse_newer(path: &Path) -> Result<(), FileError> {
    match version_of(path) {
        Some(version) if version > VERSION => Err(FileError::newer(path, version)),
        _ => Ok(()),
    }
}

/// A whole file, and where each of its chunks lies.
pub(super) struct Container {
    pub version: u32,
    bytes: Vec<u8>,
    chunks: Vec<Range<usize>>,
}

impl Container {
    /// Checks every chunk. A last one that is cut short is left out.
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let (version, rest) = after_start(&bytes).ok_or("this is not a Touchline recording")?;
        if !(1..=VERSION).contains(&version) {
            return Err(format!(
                "the recording is version {version}, and this Touchline reads versions 1 to {VERSION}"
            ));
        }
        let chunks = find_chunks(&bytes, rest)?;
        Ok(Self { version, bytes, chunks })
    }

    pub(super) fn blocks(&self) -> usize {
        self.chunks.len().saturating_sub(1) / PARTS
    }

    /// A chunk as it lies in the file. The header is in block 0.
    pub(super) fn packed(&self, block: usize, part: Part) -> &[u8] {
        &self.bytes[self.chunks[block * PARTS + part as usize].clone()]
    }

    pub(super) fn read<T: DeserializeOwned>(&self, block: usize, part: Part) -> Result<T, String> {
        let damaged = |cause: String| format!("the recording is damaged: {cause:.200}");
        let mut bytes = unpack(self.packed(block, part))?;
        if self.version == 1 {
            bytes = v1::upgrade(part, &bytes).map_err(damaged)?;
        }
        let mut reader = rmp_serde::Deserializer::from_read_ref(&bytes);
        reader.set_max_depth(DEEPEST);
        T::deserialize(&mut reader).map_err(|cause| damaged(cause.to_string()))
    }
}

fn find_chunks(file: &[u8], mut rest: &[u8]) -> Result<Vec<Range<usize>>, String> {
    let mut chunks = Vec::new();
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some((checksum, after)) = after.split_first_chunk()
    {
        let (length, start) = (u32::from_le_bytes(*length) as usize, file.len() - after.len());
        let damaged = || format!("the recording is damaged in the block at byte {start}");
        if length as u64 > LARGEST_CHUNK_BYTES {
            return Err(damaged());
        }
        let Some((packed, after)) = after.split_at_checked(length) else { break };
        if xxh3_64(packed) != u64::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        chunks.push(start..start + length);
        rest = after;
    }
    Ok(chunks)
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut decoder = DeflateDecoder::new(packed).take(LARGEST_CHUNK_BYTES + 1);
    decoder.read_to_end(&mut bytes).map_err(|cause| cause.to_string())?;
    match bytes.len() as u64 > LARGEST_CHUNK_BYTES {
        true => Err("a block unpacks to more than 16 MiB".to_owned()),
        false => Ok(bytes),
    }
}
