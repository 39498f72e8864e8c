//! The result that a file says its keys give.

use std::fmt::{self, Display, Formatter};

use crate::game::{Game, Phase};
use crate::support::text::quoted;

const FIGURES: [&str; 6] = ["state", "ticks", "score", "lines", "pieces", "board"];

/// Any of the [`FIGURES`], as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim([Option<String>; FIGURES.len()]);

impl Claim {
    pub fn of(game: &Game) -> Claim {
        let state = match game.phase {
            Phase::Lost => "lost",
            Phase::Won => "won",
            _ => "playing",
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
            let slot = FIGURES
                .iter()
                .position(|&figure| figure == name)
                .filter(|&slot| claim.0[slot].is_none() && !value.is_empty());
            let refusal = || {
                format!(
                    "a result gives each of {} at most once, as in `score=40`, not {}",
                    FIGURES.join(", "),
                    quoted(&word)
                )
            };
            claim.0[slot.ok_or_else(refusal)?] = Some(value.to_owned());
        }
        Ok(claim)
    }

    pub fn is_empty(&self) -> bool {
        *self == Claim::default()
    }

    /// How the game differs from it, if it does.
    pub fn check(&self, game: &Game) -> Result<(), String> {
        let actual = Claim::of(game).0.into_iter().flatten();
        let differs = |((name, claimed), actual): ((&&str, &Option<String>), String)| {
            claimed
                .as_ref()
                .filter(|&claimed| *claimed != actual)
                .map(|claimed| format!("{name} {} but its keys give {actual}", quoted(claimed)))
        };
        let differences: Vec<String> = FIGURES.iter().zip(&self.0).zip(actual).filter_map(differs).collect();
        if differences.is_empty() {
            Ok(())
        } else {
            Err(format!("the file claims {}", differences.join("; ")))
        }
    }
}

/// 32-bit FNV-1a of the board's rows, then the piece's letter and cells.
fn checksum(game: &Game) -> String {
    let piece = game.piece().map(|piece| {
        format!(
            "{}{}",
            piece.kind.letter(),
            piece.place().map(|cell| format!(" {},{}", cell.x, cell.y)).concat()
        )
    });
    let text = game.board.to_text().concat() + &piece.unwrap_or_default();
    format!(
        "{:08x}",
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    )
}

impl Display for Claim {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "result")?;
        FIGURES
            .iter()
            .zip(&self.0)
            .try_for_each(|(name, value)| value.iter().try_for_each(|value| write!(out, " {name}={value}")))
    }
}
