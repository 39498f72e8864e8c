//! modoki: a falling-block game for the terminal.

mod app;
mod cli;
mod files;
mod game;
mod keys;
mod replay;
mod store;
mod terminal;
mod text;
mod view;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
