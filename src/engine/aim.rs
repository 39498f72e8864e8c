//! What the bot plays for, and the weights that self-play found for each aim.

use std::sync::OnceLock;

use strum::{IntoStaticStr, VariantArray};

use super::features::{FEATURES, GROUPS};
use crate::game::RankedBy;
use crate::game::{Clear, Game, Goal};

/// Values are in these parts of one attack, or of what an aim counts instead.
pub const UNIT: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Aim {
    Attack,
    /// Points, where spins and back to back count.
    Score,
    /// Points, where only rows count.
    Plain,
    Sprint,
    Dig,
}

impl Aim {
    pub fn of(game: &Game) -> Aim {
        match (game.mode.goal, game.mode.ranked_by) {
            (Goal::Outlast, _) => Aim::Attack,
            (Goal::Garbage(_), _) => Aim::Dig,
            (_, RankedBy::Time) => Aim::Sprint,
            _ if game.rules.spins => Aim::Score,
            _ => Aim::Plain,
        }
    }

    /// `dug` counts the rows of garbage among those cleared.
    #[inline(always)]
    pub fn reward(self, clear: &Clear, dug: u32) -> i32 {
        match self {
            Aim::Attack => UNIT * clear.attack as i32,
            Aim::Score => UNIT * clear.points.min(9999) as i32 / 360,
            Aim::Plain => UNIT * clear.points as i32 / 40,
            Aim::Sprint => 4 * UNIT * clear.rows as i32,
            Aim::Dig => 3 * UNIT * dug as i32,
        }
    }

    /// What a reward keeps, of 1024, for coming one piece later.
    pub fn patience(self) -> i32 {
        if matches!(self, Aim::Sprint | Aim::Dig) { 930 } else { 1000 }
    }

    pub fn weights(self) -> &'static Weights {
        static WEIGHTS: [OnceLock<Weights>; Aim::VARIANTS.len()] = [const { OnceLock::new() }; _];
        let text = match self {
            Aim::Attack => include_str!("weights/attack.txt"),
            Aim::Score => include_str!("weights/score.txt"),
            Aim::Plain => include_str!("weights/plain.txt"),
            Aim::Sprint => include_str!("weights/sprint.txt"),
            Aim::Dig => include_str!("weights/dig.txt"),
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
        (numbers.len() == GROUPS.iter().map(|group| group.length).sum::<usize>()).then_some(weights)
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for group in GROUPS {
            text += &format!("# {}\n", group.name);
            for numbers in self.0[group.start..][..group.length].chunks(32) {
                text += &(numbers.iter().map(i16::to_string).collect::<Vec<String>>().join(" ") + "\n");
            }
        }
        text
    }
}
