//! A coach's report on one match or many.
//!
//! A [`Scout`] takes in a match and gives its [`Figures`], which add up over matches. They are laid
//! out once, as a [`Sheet`] of words and drawings that the page and the window only have to paint.

mod cases;
mod coverage;
mod figures;
mod heat;
mod outcome;
mod page;
mod pictures;
mod scout;
mod season;
pub(crate) mod sheet;
mod stopwatch;
pub(crate) mod table;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use pictures::ground::Ground;
pub(crate) use scout::Scout;
pub(crate) use season::{Scouted, Season};
