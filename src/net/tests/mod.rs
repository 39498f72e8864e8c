//! The unit tests of the network module, and the sample data that they share. Matches between two running
//! programs are tested in `tests/binary/`.

mod address;
mod confirmed_round;
mod join_code;
mod link;
mod wire_format;

use super::MatchTerms;
use crate::game::Setup;
use crate::game::mode::VERSUS;
use crate::game::rules::MODERN;
use crate::round::PlayerName;

/// Returns the terms (the proposed game and the sender's settings) of a modern versus match.
fn sample_terms() -> MatchTerms {
    let setup = Setup { rules: &MODERN, mode: &VERSUS, level: 3, seed: 77, ..Setup::default() };
    MatchTerms { setup, name: PlayerName::new("Ann Lee"), first_to: 3, opponent_level: 5 }
}
