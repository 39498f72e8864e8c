//! Works out who the player might be, when matches could not be imported because they lack the player's name.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::round::PlayerName;
use crate::store::{ImportFailure, ImportSummary};

/// Someone who plays in matches that could not be imported, because neither player has the player's name.
pub struct Candidate {
    pub name: PlayerName,
    /// The files of those of the matches that they play in.
    pub paths: Vec<PathBuf>,
}

/// Returns everyone who plays in such a match, starting with whoever is in the most.
pub fn find_candidates(summary: &ImportSummary) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for failure in &summary.failures {
        let ImportFailure::Player(unknown) = &failure.cause else { continue };
        for name in &unknown.names {
            match candidates.iter_mut().find(|candidate| candidate.name.matches(name)) {
                Some(candidate) => candidate.paths.push(failure.path.clone()),
                None => candidates.push(Candidate { name: name.clone(), paths: vec![failure.path.clone()] }),
            }
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.paths.len()));
    candidates
}
