//! The weights that self-play found for each aim, and their files.

use std::sync::OnceLock;

use strum::VariantArray;

use super::aim::Aim;
use super::features::{FEATURES, GROUPS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub Box<[i16; FEATURES]>);

impl Weights {
    pub fn of(aim: Aim) -> &'static Weights {
        static WEIGHTS: [OnceLock<Weights>; Aim::VARIANTS.len()] = [const { OnceLock::new() }; _];
        let text = match aim {
            Aim::Attack => include_str!("weights/attack.txt"),
            Aim::Score => include_str!("weights/score.txt"),
            Aim::Plain => include_str!("weights/plain.txt"),
            Aim::Sprint => include_str!("weights/sprint.txt"),
            Aim::Dig => include_str!("weights/dig.txt"),
        };
        WEIGHTS[aim as usize].get_or_init(|| Weights::read(text).expect("a test reads the built-in weights"))
    }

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
