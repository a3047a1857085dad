//! What a host needs for 22 guests, and what a poor network costs one. `docs/hosting.md` gives the figures.

use std::error::Error;

use touchline::hosting::{full_house, passes};

/// The host's and the guests' together, where the system tells it.
fn resident_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|it| it.starts_with("VmRSS"))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? / 1024)
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let (folder, asked) = (tempfile::tempdir()?, Vec::from_iter(std::env::args()));
    let is_asked = |part: &str| asked.iter().any(|it| it == part);
    if is_asked("host") {
        let mut memory = Vec::new();
        let it = full_house(90.0, folder.path(), || memory.extend(resident_megabytes()))?;
        println!(
            "{} guests for {:?}: the host took {:.1?}, and {:.0?} in its worst second",
            it.guests, it.played, it.hosting, it.worst_second
        );
        println!(
            "{} KB/s to each; a recording of {} MB, which verifies",
            it.bytes_a_second / 1000,
            it.recording_bytes >> 20
        );
        println!(
            "MB in use, every ten minutes from the second: {:?}",
            Vec::from_iter(memory.iter().skip(1).step_by(10))
        );
        if it.guests < 22 || it.worst_second.as_secs() > 0 || it.bytes_a_second > 100_000 {
            return Err("the host does not keep up".into());
        }
    }
    for (is_relayed, way) in [(false, "at the host's computer"), (true, "through the relay")]
        .into_iter()
        .filter(|_| is_asked("relay"))
    {
        let [played, completed] = passes(9000..9096, 10.0, is_relayed, folder.path())?;
        println!("{way}: {completed} passes completed of {played}, in 96 matches of 10 minutes");
    }
    Ok(())
}
