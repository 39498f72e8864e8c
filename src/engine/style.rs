//! What the bot plays for, and the weights that self-play found for each aim.

use std::sync::OnceLock;

use strum::{IntoStaticStr, VariantArray};

use super::features::{FEATURES, TABLES};
use crate::game::RankedBy;
use crate::game::{Clear, Game, Goal};

/// Values are in these parts of one attack, or of what a style counts instead.
pub const UNIT: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    Attack,
    /// Points, where spins and back to back count.
    Score,
    /// Points, where only rows count.
    Plain,
    Sprint,
    Dig,
}

impl Style {
    pub fn of(game: &Game) -> Style {
        match (game.mode.goal, game.mode.ranked_by) {
            (Goal::Outlast, _) => Style::Attack,
            (Goal::Garbage(_), _) => Style::Dig,
            (_, RankedBy::Time) => Style::Sprint,
            _ if game.rules.spins => Style::Score,
            _ => Style::Plain,
        }
    }

    /// `dug` counts the rows of garbage among those cleared.
    #[inline(always)]
    pub fn reward(self, clear: &Clear, dug: u32) -> i32 {
        match self {
            Style::Attack => UNIT * clear.attack as i32,
            Style::Score => UNIT * clear.points.min(9999) as i32 / 360,
            Style::Plain => UNIT * clear.points as i32 / 40,
            Style::Sprint => 4 * UNIT * clear.rows as i32,
            Style::Dig => 3 * UNIT * dug as i32,
        }
    }

    /// What a reward keeps, of 1024, for coming one piece later.
    pub fn patience(self) -> i32 {
        if matches!(self, Style::Sprint | Style::Dig) { 930 } else { 1000 }
    }

    pub fn weights(self) -> &'static Weights {
        static WEIGHTS: [OnceLock<Weights>; Style::VARIANTS.len()] = [const { OnceLock::new() }; _];
        let text = match self {
            Style::Attack => include_str!("weights/attack.txt"),
            Style::Score => include_str!("weights/score.txt"),
            Style::Plain => include_str!("weights/plain.txt"),
            Style::Sprint => include_str!("weights/sprint.txt"),
            Style::Dig => include_str!("weights/dig.txt"),
        };
        WEIGHTS[self as usize].get_or_init(|| Weights::read(text).expect("a test reads the built-in weights"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub Box<[i16; FEATURES]>);

impl Weights {
    pub fn zero() -> Weights {
        Weights(Box::new([0; FEATURES]))
    }

    pub fn read(text: &str) -> Option<Weights> {
        let words = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let numbers: Vec<i16> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let mut weights = Weights::zero();
        weights.0.get_mut(..numbers.len())?.copy_from_slice(&numbers);
        (numbers.len() == TABLES.iter().map(|table| table.length).sum::<usize>()).then_some(weights)
    }

    pub fn to_text(&self) -> String {
        let line =
            |numbers: &[i16]| numbers.iter().map(i16::to_string).collect::<Vec<String>>().join(" ") + "\n";
        let lines = |start: usize, length: usize| {
            self.0[start..start + length].chunks(32).map(line).collect::<String>()
        };
        TABLES.map(|table| format!("# {}\n{}", table.name, lines(table.start, table.length))).concat()
    }
}
