//! Small random damage to a file.

use std::io::{Read, Write};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use rand::{RngExt, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

const NUMBERS: &str = "0 1 -1 2 12 23 99 255 256 65536 4294967296 18446744073709551615 0.0001 -0.0 1e9 1e38 -1e38 1e308 NaN inf";
const SCRAPS: &str =
    "( ) [ ] { } \" , ; : < > & \\ = é \u{feff} \n \r \0 None null [] \"\" <a> &#0;";

/// The places of the runs of bytes that `belongs` picks.
fn runs(bytes: &[u8], belongs: fn(&u8) -> bool) -> Vec<std::ops::Range<usize>> {
    let mut end = 0;
    let all = bytes.chunk_by(|a, b| belongs(a) == belongs(b)).filter_map(|run| {
        end += run.len();
        belongs(&run[0]).then(|| end - run.len()..end)
    });
    all.collect()
}

/// Most changes keep the syntax, so that they reach what lies behind it.
pub fn text(dice: &mut Dice, bytes: &mut Vec<u8>) {
    let one_of = |dice: &mut Dice, all: &str| {
        Vec::from_iter(all.split(' ')).choose(dice).unwrap().as_bytes().to_vec()
    };
    let any = |dice: &mut Dice, belongs| runs(bytes, belongs).choose(dice).cloned().unwrap_or(0..0);
    let [word, line]: [fn(&u8) -> bool; 2] = [u8::is_ascii_alphanumeric, |&it| it != b'\n'];
    let at = dice.random_range(0..=bytes.len());
    let (place, new) = match dice.random_range(0..12) {
        0..5 => (any(dice, |it| b"0123456789.".contains(it)), one_of(dice, NUMBERS)),
        5 | 6 => (any(dice, word), bytes[any(dice, word)].to_vec()),
        7 => (any(dice, line), Vec::new()),
        8 => (any(dice, line), bytes[any(dice, line)].to_vec()),
        9 => (at..at, one_of(dice, SCRAPS)),
        10 => (at..at, one_of(dice, SCRAPS).repeat(5000)),
        _ => (at..bytes.len(), Vec::new()),
    };
    bytes.splice(place, new);
}

/// Changes the inside of one chunk, and puts its checksum right.
pub fn recording(dice: &mut Dice, file: &mut Vec<u8>) {
    let (mut chunks, mut start) = (Vec::new(), 12);
    while start < file.len() {
        let end = start + 12 + u32::from_le_bytes(*file[start..].first_chunk().unwrap()) as usize;
        chunks.push(std::mem::replace(&mut start, end)..end);
    }
    let (chunk, mut bytes) = (chunks.choose(dice).unwrap().clone(), Vec::new());
    DeflateDecoder::new(&file[chunk.start + 12..chunk.end]).read_to_end(&mut bytes).unwrap();
    // What the rest depends on lies near the start.
    let reach = *[8, 200, usize::MAX].choose(dice).unwrap();
    let at = dice.random_range(0..bytes.len().min(reach));
    let (random, nan) = ([dice.random()], f32::NAN.to_le_bytes());
    let (old, new) =
        *[(1, &random[..]), (1, &[0]), (1, &[127]), (1, &[255, 255, 255, 255, 15]), (4, &nan)]
            .choose(dice)
            .unwrap();
    bytes.splice(at..bytes.len().min(at + old), new.iter().copied());
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&bytes).unwrap();
    let packed = encoder.finish().unwrap();
    let (length, checksum) = (packed.len() as u32, xxhash_rust::xxh3::xxh3_64(&packed));
    file.splice(chunk, [&length.to_le_bytes()[..], &checksum.to_le_bytes(), &packed].concat());
}
