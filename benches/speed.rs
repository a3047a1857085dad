//! Context building, retrieval, the tick, a whole match and its recording.

use std::sync::{Arc, LazyLock};

use divan::Bencher;
use touchline::{
    DataFolder, Workload,
    pitch::{PlayerId, Tick},
    record::{Recorder, Recording},
    scenario::{Choices, Setup},
    sim::Match,
};

const ACQUIRED: [usize; 3] = [1000, 10_000, 100_000];

fn main() {
    divan::main();
}

fn setup() -> Setup {
    Setup::load(&DataFolder::shipped(), &Choices::default()).expect("the shipped files are valid")
}

fn workload(acquired: Option<usize>) -> Workload {
    Workload::new(setup(), acquired).expect("the shipped match gives cases and situations")
}

/// One sample for each of the workload's situations.
#[divan::bench_group(sample_count = 1000, sample_size = 1)]
mod context {
    use super::*;

    #[divan::bench]
    fn view(bencher: Bencher) {
        let mut workload = workload(None);
        bencher.bench_local(|| workload.view());
    }

    #[divan::bench]
    fn every_predicate(bencher: Bencher) {
        let mut workload = workload(None);
        bencher.bench_local(|| workload.every_predicate());
    }
}

#[divan::bench_group(sample_count = 1000, sample_size = 1)]
mod retrieval {
    use super::*;

    #[divan::bench]
    fn shipped_tree(bencher: Bencher) {
        let mut workload = workload(None);
        bencher.bench_local(|| workload.search());
    }

    #[divan::bench]
    fn shipped_scan(bencher: Bencher) {
        let mut workload = workload(None);
        bencher.bench_local(|| workload.scan());
    }

    #[divan::bench(args = ACQUIRED)]
    fn acquired_tree(bencher: Bencher, cases: usize) {
        let mut workload = workload(Some(cases));
        bencher.bench_local(|| workload.search());
    }
}

/// A sample is one simulated second, and together they are the first half.
#[divan::bench(sample_count = 2700, sample_size = 50)]
fn tick(bencher: Bencher) {
    let mut game = Match::new(Arc::new(setup()), 1);
    bencher.bench_local(|| game.step());
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn whole_match(bencher: Bencher) {
    let (setup, mut seed) = (Arc::new(setup()), 0);
    bencher.bench_local(|| {
        seed += 1;
        let mut game = Match::new(setup.clone(), seed);
        while !game.is_over() {
            game.step();
        }
        game.digest()
    });
}

/// A full match's recording.
#[divan::bench_group(sample_size = 1)]
mod recording {
    use super::*;

    /// Kept in memory, because a static is never dropped and would leave its file behind.
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let (path, mut game) = (folder.path().join("a.tlr"), Match::new(Arc::new(setup()), 1));
        let mut recorder = Recorder::create(&path, &game).expect("the folder is writable");
        while !game.is_over() {
            game.step();
            recorder.add(&game).expect("the disk has room");
        }
        recorder.finish().expect("the disk has room");
        let bytes = std::fs::read(path).expect("it has just been written");
        let (megabytes, minutes) = (bytes.len() as f64 / 1e6, game.tick().seconds() / 60.0);
        eprintln!("\nThe recording of {minutes:.1} minutes takes {megabytes:.1} MB");
        bytes
    });

    fn file() -> tempfile::NamedTempFile {
        let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
        std::fs::write(&file, &*BYTES).expect("the disk has room");
        file
    }

    #[divan::bench(sample_count = 20)]
    fn open(bencher: Bencher) {
        let file = file();
        bencher.bench_local(|| Recording::open(file.path()).expect("it is whole"));
    }

    /// What the replay room reads to show a moment with a player's decision open.
    #[divan::bench(sample_count = 500)]
    fn seek(bencher: Bencher) {
        let recording = Recording::open(file().path()).expect("it is whole");
        let (mut from, player) = (Tick(0), PlayerId::all().nth(9).expect("there are 22"));
        bencher.bench_local(|| {
            from = Tick((from.0 + 104_729) % recording.last_tick().0);
            let frames = recording.frames_between(from, from + Tick::from_seconds(2.0));
            (frames.expect("it is whole"), recording.explain(player, from).expect("it is whole"))
        });
    }
}

/// On one core, with the reading of the drill's files.
#[divan::bench_group(sample_count = 10, sample_size = 1)]
mod drill {
    use super::*;

    fn counter() -> Arc<Setup> {
        let mut choices = Choices::default();
        choices.scenario = Some("counter-3v2".to_owned());
        Arc::new(Setup::load(&DataFolder::shipped(), &choices).expect("the drill is shipped"))
    }

    #[divan::bench]
    fn fifty_counters() {
        let setup = counter();
        for mut game in (1..=50).map(|seed| Match::new(setup.clone(), seed)) {
            while !game.is_over() {
                game.step();
            }
        }
    }

    #[divan::bench]
    fn reset() -> Match {
        Match::new(counter(), 1)
    }
}
