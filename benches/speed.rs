//! Context building, retrieval, the tick and a whole match.

use std::sync::Arc;

use divan::Bencher;
use touchline::{
    DataFolder, Workload,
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
