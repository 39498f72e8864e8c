//! What can be trained. Each kind of exercise deals a try, and says after every piece how that stands.

mod clearing;
mod combo;
mod course;
mod exercise;
mod finesse;
mod goal;
mod lesson;
mod lesson_file;
mod opening;
mod pages;
mod success;
mod syllabus;
#[cfg(test)]
mod tests;
mod trial;

pub use exercise::{Exercise, Subject};
pub use lesson::Word;
pub use lesson_file::is_lesson;
pub use success::{Guidance, Success, next_up};
pub use syllabus::{Section, syllabus};
pub use trial::{Deal, Standing, Stock, TryState};
