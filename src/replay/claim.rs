//! The result that a file says its keys give.

use std::fmt::{self, Display, Formatter};

use crate::game::Game;
use crate::round::{Outcome, Round, Side};
use crate::support::text::{fingerprint, quoted};

const FIGURES: [&str; 6] = ["state", "ticks", "score", "lines", "pieces", "board"];

/// Any of the [`FIGURES`], as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim([Option<String>; FIGURES.len()]);

impl Claim {
    pub fn of(round: &Round) -> Claim {
        let game = &round.first().game;
        let state = match round.result() {
            Some(Outcome::Won(Side::First)) => "won",
            Some(Outcome::Won(Side::Second)) => "lost",
            Some(Outcome::Drawn) => "drawn",
            None => "playing",
        };
        let figures: [&dyn ToString; _] =
            [&state, &game.ticks, &game.score, &game.lines, &game.pieces, &checksum(game)];
        Claim(figures.map(|figure| Some(figure.to_string())))
    }

    /// Reads words such as `score=40`.
    pub fn read<'a>(words: impl Iterator<Item = &'a str>) -> Result<Claim, String> {
        let mut claim = Claim::default();
        for word in words {
            let word = word.to_ascii_lowercase();
            let (name, value) = word.split_once('=').unwrap_or_default();
            match FIGURES.iter().position(|&figure| figure == name).map(|slot| &mut claim.0[slot]) {
                Some(slot @ None) if !value.is_empty() => *slot = Some(value.to_owned()),
                _ => {
                    let (all, word) = (FIGURES.join(", "), quoted(&word));
                    return Err(format!(
                        "a result gives each of {all} at most once, as in `score=40`, not {word}"
                    ));
                }
            }
        }
        Ok(claim)
    }

    /// How the round differs from it, if it does.
    pub fn check(&self, round: &Round) -> Result<(), String> {
        let mut differences = Vec::new();
        for ((name, claimed), actual) in
            FIGURES.iter().zip(&self.0).zip(Claim::of(round).0.into_iter().flatten())
        {
            if let Some(claimed) = claimed.as_ref().filter(|&claimed| *claimed != actual) {
                differences.push(format!("{name} {} but its keys give {actual}", quoted(claimed)));
            }
        }
        if differences.is_empty() {
            Ok(())
        } else {
            Err(format!("the file claims {}", differences.join("; ")))
        }
    }
}

/// Of the board's rows, then the piece's letter and cells.
fn checksum(game: &Game) -> String {
    let mut text = game.board.to_text().concat();
    if let Some(piece) = game.piece() {
        text.push(piece.kind.letter());
        text.extend(piece.place().map(|cell| format!(" {},{}", cell.x, cell.y)));
    }
    fingerprint(&text)
}

impl Display for Claim {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let given = FIGURES.iter().zip(&self.0).filter_map(|(name, value)| Some((name, value.as_ref()?)));
        write!(out, "result{}", given.map(|(name, value)| format!(" {name}={value}")).collect::<String>())
    }
}
