//! What there is to say to a player: hints, reviews with their reasons, drills, progress and training.

mod blueprint;
mod book;
mod cards;
mod damage;
mod effect;
mod error;
mod flaw;
mod hint;
mod mistake;
mod outlook;
mod pace;
mod perfect;
mod plans;
mod progress;
mod purpose;
mod reach;
mod review;
#[cfg(test)]
mod tests;
pub mod training;
mod verdict;
mod words;

pub use cards::{Card, cards};
pub use error::{Error, check, refusal};
pub use hint::{Asker, Hint, hint};
pub use mistake::Mistake;
pub use progress::{
    Career, CommonestWeakness, Measure, RECENT, Rival, RoundsAgainst, can_review, commonest_weakness,
    shows_progress,
};
pub use review::{Review, review};
pub use verdict::{Advice, Grade, Verdict};
