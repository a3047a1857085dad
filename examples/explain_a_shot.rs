//! Plays until somebody shoots, and prints why he did.
//!
//! `cargo run --release --no-default-features --example explain_a_shot`

use std::sync::Arc;

use touchline::{
    DataFolder, FileError,
    pitch::{Happening, Purpose, TouchKind},
    scenario::{Choices, Setup},
    sim::Match,
};

fn main() -> Result<(), FileError> {
    let setup = Setup::load(&DataFolder::shipped(), &Choices::default())?;
    let mut game = Match::new(Arc::new(setup), 7);
    while !game.is_over() {
        game.step();
        for event in game.events() {
            if let Happening::Touch { touch, .. } = event.what
                && touch.kind == TouchKind::Strike(Purpose::Shot)
                && let Some(why) = game.explain(touch.by)
            {
                println!(
                    "{} shoots after {:.0} s",
                    game.sheets().shirt(touch.by),
                    event.tick.seconds()
                );
                why.ranking
                    .iter()
                    .for_each(|it| println!("{:.2}  {}: {}", it.score, it.case, it.plan));
                return Ok(());
            }
        }
    }
    Ok(())
}
