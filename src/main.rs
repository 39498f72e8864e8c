//! modoki is a falling-block game for the terminal, with a coach that reviews games and trains the player.
//!
//! The crate is a single binary. Its top-level modules are:
//!
//! - [`cli`] parses the command line, and [`app`] runs the main loop and the screens.
//! - [`view`] draws into a grid of characters, [`terminal`] reads keys and shows that grid, and [`config`]
//!   holds the player's settings.
//! - [`coach`] grades moves and provides exercises, using the [`engine`], which searches for good moves.
//! - [`store`] saves games, and [`net`] connects two players.
//! - [`replay`] and [`fumen`] are the file formats for games and for boards.
//! - [`round`] runs the game of one player, or of two side by side, from their keys and attacks.
//! - [`game`] holds the rules, and does no input or output.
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
