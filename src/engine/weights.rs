//! The learnt weights by which the engine rates a board, and the text format in which they are stored.
//!
//! There is one weight for each [feature](super::features) that a board can have, and one set of weights for
//! each objective (what the engine plays for). `modoki tune` learns them, and the files in `weights/` are
//! compiled into the program.
//!
//! A file lists the weights in order, as integers separated by white space. Lines that start with `#` are
//! comments.

use std::sync::OnceLock;

use strum::VariantArray;

use super::features::{FEATURE_COUNT, GROUPS, WEIGHT_TABLE_SIZE};
use super::objective::Objective;

const WEIGHTS_PER_LINE: usize = 32;

/// A table of weights, indexed by feature. It is padded with zeros to a power of two, so that an index is
/// cheap to keep in bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub by_feature: Box<[i16; WEIGHT_TABLE_SIZE]>,
}

impl Weights {
    /// Returns the weights that are compiled in for an objective. They are parsed on first use.
    pub fn built_in(objective: Objective) -> &'static Weights {
        static PARSED: [OnceLock<Weights>; Objective::VARIANTS.len()] = [const { OnceLock::new() }; _];
        let text = match objective {
            Objective::Attack => include_str!("weights/attack.txt"),
            // `Score` is for rules that give points for T-spins. `LineScore`, which is called `plain` on the
            // command line, is for rules that give points only for lines.
            Objective::Score => include_str!("weights/score.txt"),
            Objective::LineScore => include_str!("weights/plain.txt"),
            Objective::Sprint => include_str!("weights/sprint.txt"),
            Objective::Dig => include_str!("weights/dig.txt"),
        };
        // Parsing cannot fail here, because a test parses each of these files.
        PARSED[objective as usize]
            .get_or_init(|| Weights::parse(text).expect("a test reads the built-in weights"))
    }

    pub fn zero() -> Weights {
        Weights { by_feature: Box::new([0; WEIGHT_TABLE_SIZE]) }
    }

    /// Parses a file of weights. Returns `None` unless it holds exactly one integer for each feature.
    pub fn parse(text: &str) -> Option<Weights> {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let words = lines.flat_map(str::split_whitespace);
        let numbers: Vec<i16> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        if numbers.len() != FEATURE_COUNT {
            return None;
        }
        let mut weights = Weights::zero();
        weights.by_feature[..FEATURE_COUNT].copy_from_slice(&numbers);
        Some(weights)
    }

    /// Formats the weights as a file, with a comment before each group of features.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for group in GROUPS {
            text += &format!("# {}\n", group.heading);
            let group_weights = &self.by_feature[group.start..group.start + group.size()];
            for line in group_weights.chunks(WEIGHTS_PER_LINE) {
                let words: Vec<String> = line.iter().map(i16::to_string).collect();
                text += &words.join(" ");
                text.push('\n');
            }
        }
        text
    }
}
