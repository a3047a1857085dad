mod clips;
mod sittings;

use std::sync::LazyLock;

use super::{Kind, Mix, Paper, Studio};

static STUDIO: LazyLock<Studio> = LazyLock::new(|| Studio::open().unwrap());

fn paper(seed: u64, questions: usize, kinds: &[Kind]) -> Paper {
    Paper { seed, questions, kinds: kinds.to_vec(), offside: Mix::default() }
}
