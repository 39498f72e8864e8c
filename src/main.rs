//! modoki: a falling-block game for the terminal.

mod app;
mod bot;
mod cli;
mod config;
mod files;
mod finesse;
mod fumen;
mod game;
mod keys;
mod location;
mod replay;
mod round;
mod store;
mod terminal;
mod text;
mod versus;
mod view;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
