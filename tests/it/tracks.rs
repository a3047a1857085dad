//! Positions read from a folder of tables, to be held against another's.

use std::{collections::BTreeMap, fs, path::Path};

/// By period, hundredths of a second, and team with number.
pub struct Tracks(pub BTreeMap<(u8, u32, String), [f32; 2]>);

impl Tracks {
    pub fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join("tracking.csv")).unwrap();
        let rows = text.lines().skip(1).filter_map(|line| {
            let cells: Vec<_> = line.split(',').collect();
            let time = (cells[1].parse::<f64>().unwrap() * 100.0).round() as u32;
            let key = (cells[0].parse().unwrap(), time, format!("{}:{}", cells[2], cells[3]));
            let at = [cells[5].parse::<f32>().ok()?, cells[6].parse().ok()?];
            at[0].is_finite().then_some((key, at))
        });
        Self(rows.collect())
    }

    /// With each period's clock started at its first frame.
    pub fn timed_from_first_frames(self) -> Self {
        let mut starts = BTreeMap::new();
        let rows = self.0.into_iter().map(|((period, time, who), at)| {
            ((period, time - *starts.entry(period).or_insert(time), who), at)
        });
        Self(rows.collect())
    }

    /// The furthest, along x or y, that any of its positions is from the other's, in metres.
    #[track_caller]
    pub fn furthest_from(&self, other: &Self) -> f32 {
        assert!(!self.0.is_empty());
        let gaps = self.0.iter().map(|(key, at)| {
            let theirs = other.0.get(key).unwrap_or_else(|| panic!("{key:?} is missing"));
            (at[0] - theirs[0]).abs().max((at[1] - theirs[1]).abs())
        });
        gaps.fold(0.0, f32::max)
    }
}
