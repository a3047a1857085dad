mod clips;
mod sittings;

use std::sync::LazyLock;

use super::{ClipMaker, Kind, Mix, TestPlan};

static STUDIO: LazyLock<ClipMaker> = LazyLock::new(|| ClipMaker::open().unwrap());

fn paper(seed: u64, questions: usize, kinds: &[Kind]) -> TestPlan {
    TestPlan { seed, questions, kinds: kinds.to_vec(), offside: Mix::default() }
}
