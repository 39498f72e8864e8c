//! Reads and writes fumens, the strings in which players of falling-block games share boards.
//!
//! A fumen looks like `v115@HhD8FeC8CeH8AeE8JeAgH`, and is often part of a link to the web editor of the
//! same name. It holds one or more pages. Each page has a board, perhaps a piece, and perhaps a comment. A
//! comment can contain a quiz, which gives the hold piece and the queue of pieces to play. Versions 115 and
//! 110 of the format are read, and version 115 is written.
//!
//! Reading goes through these steps:
//!
//! 1. [`find`] or [`find_in_file`] picks the fumen out of a link, a pasted text or a file.
//! 2. [`FumenDocument::parse`] decodes and checks it.
//! 3. [`FumenDocument::page`] gives any page as a [`FumenPage`].
//! 4. [`FumenPage::to_practice_setup`] turns a page into the starting position of a game in practice mode.
//!
//! [`parse_practice_setup`] does steps 2 to 4 for the first page. [`FumenDocument::read_game`] instead reads
//! all the pages as the moves of one game.
//!
//! In the other direction, [`export`] writes a whole game with a page per piece, and [`export_position`]
//! writes a single position.
//!
//! Start with [`encoding`], which explains the format with an example. [`read`] and [`write`](mod@write)
//! decode and encode the pages. [`field`] is a board in the form in which a fumen stores it, and [`escapes`]
//! is the JavaScript `%XX` escaping that comments are stored with.

mod comment;
mod document;
mod encoding;
mod error;
mod escapes;
mod field;
mod file;
mod game;
mod practice;
mod quiz;
mod read;
mod search;
#[cfg(test)]
mod tests;
mod write;

pub use document::{FumenDocument, FumenPage};
pub use error::FumenError;
pub use file::find_in_file;
pub use game::{FumenGame, FumenMove, NotAGame, PieceSource};
pub use practice::parse_practice_setup;
pub use search::find;
pub use write::{export, export_position};
