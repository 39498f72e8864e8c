//! `modoki tune`

use std::path::PathBuf;

use clap::Args;

use super::output::{CommandResult, print};
use crate::engine::tune::{Stretch, TuningRun, tune};
use crate::engine::{Aim, Weights};
use crate::support::text::{decode, in_file};
use crate::support::{files, names};

#[derive(Args)]
pub struct TuneArgs {
    /// attack, score, plain, sprint or dig
    #[arg(value_parser = |name: &str| names::read::<Aim>("aim", name))]
    aim: Aim,
    /// The weights to improve; from nothing if it does not exist
    file: PathBuf,
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// The width of the search's beam
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    width: u16,
    /// The first step of learning, in millionths
    #[arg(long, default_value_t = 1000)]
    step: u16,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(TuneArgs { aim, file, positions, width, step, seed }: TuneArgs) -> CommandResult {
    let failure = |error: std::io::Error| in_file(&file, error);
    let no_weights = in_file(&file, "not a file of weights");
    let weights = match files::read_bytes(&file, 1 << 20) {
        Err(error) if files::is_missing(&error) => Weights::zero(),
        bytes => Weights::read(&decode(&bytes.map_err(failure)?)).ok_or(no_weights)?,
    };
    files::check_replaceable(&file).map_err(failure)?;
    let run = TuningRun { aim, positions, width: width.into(), step: f32::from(step) / 1e6, seed };
    let mut outcome = Ok(0);
    tune(&run, weights, |Stretch { positions, reward, error }, weights| {
        let line = format!("{positions} positions: reward {reward:.3} a piece, error {error:.3}");
        outcome = files::replace(&file, &weights.to_text()).map_err(failure).and_then(|()| print(line));
    });
    outcome
}
