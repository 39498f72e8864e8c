//! modoki is a falling-block game for the terminal, with a built-in coach that grades moves and trains the
//! player.
//!
//! The crate is a single binary. Its top-level modules are:
//!
//! - [`cli`] parses the command line, and [`app`] runs the main loop and the screens.
//! - [`view`] draws into a grid of characters, [`terminal`] reads keys and shows that grid, and [`config`]
//!   holds the player's settings.
//! - [`coach`] grades moves and provides exercises, using the [`engine`], which searches for good moves.
//! - [`store`] saves games, and [`net`] connects two players.
//! - [`replay`] is the file format for recorded games, and [`fumen`] the one in which players share boards.
//!   [`import`] turns the replays of TETR.IO and Jstris into ours.
//! - [`round`] runs a solo game, or one round of a match between two players. It feeds each player's keys to
//!   their game, passes garbage between them and decides who has won.
//! - [`game`] simulates one board under a set of rules, and does no input or output.
//! - [`support`] has small helpers for text, files and errors.
//!
//! `docs/code.md` is the guide for contributors. It has a diagram of the layers and a glossary.

mod app;
mod cli;
mod coach;
mod config;
mod engine;
mod fumen;
mod game;
mod import;
mod net;
mod replay;
mod round;
mod store;
mod support;
mod terminal;
mod view;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
