mod incidents;
mod lessons;
mod officiating;
mod offside;
mod sets;
mod sittings;

use std::sync::LazyLock;

use super::{ClipMaker, Kind, Question, TestPlan, exam::test_plan::Order};

static STUDIO: LazyLock<ClipMaker> = LazyLock::new(|| ClipMaker::open().unwrap());

fn paper(seed: u64, questions: usize, kinds: &[Kind]) -> TestPlan {
    TestPlan { seed, questions, kinds: kinds.to_vec(), ..TestPlan::fresh() }
}

fn question(order: Order) -> Question {
    order.make(&STUDIO).unwrap_or_else(|_| panic!("{order:?}")).swap_remove(0)
}
