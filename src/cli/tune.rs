//! `modoki tune`

use std::path::PathBuf;

use clap::Args;

use super::{Outcome, print};
use crate::engine::tune::{Lesson, tune};
use crate::engine::{Style, Weights};
use crate::support::text::in_file;
use crate::support::{files, names};

#[derive(Args)]
pub struct TuneArgs {
    /// attack, score, plain, sprint or dig
    #[arg(value_parser = |name: &str| names::read::<Style>("style", name))]
    style: Style,
    /// The weights to improve; from nothing if it does not exist
    file: PathBuf,
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// Of the search's beam
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    width: u16,
    /// The first step of learning, in millionths
    #[arg(long, default_value_t = 1000)]
    step: u16,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(TuneArgs { style, file, positions, width, step, seed }: TuneArgs) -> Outcome {
    let text = file
        .exists()
        .then(|| files::read_text(&file, 1 << 20))
        .transpose()
        .map_err(|error| in_file(&file, error))?;
    let weights = text
        .map_or(Some(Weights::zero()), |text| Weights::read(&text))
        .ok_or_else(|| in_file(&file, "not a file of weights"))?;
    files::check_replaceable(&file).map_err(|error| in_file(&file, error))?;
    let mut outcome = Ok(0);
    tune(
        &Lesson { style, positions, width: width.into(), step: f32::from(step) / 1e6, seed },
        weights,
        |progress, weights| {
            let saved = files::replace(&file, &weights.to_text()).map_err(|error| in_file(&file, error));
            outcome = saved.and_then(|()| {
                print(format!(
                    "{} positions: reward {:.3} a piece, error {:.3}",
                    progress.positions, progress.reward, progress.error
                ))
            });
        },
    );
    outcome
}
