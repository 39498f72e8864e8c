//! modoki: a falling-block game for the terminal.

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
