//! What a lesson may ask for.

use std::str::FromStr;

use crate::coach::effect::{Cells, Effect};
use crate::game::{HEIGHT, Spin};
use crate::support::text::{counted, quoted, whole_number};

const FORMS: &str = "`fill`, `lines N`, `quad`, `spin single`, `spin double`, `spin triple`, `combo N`, `perfect`, `clean`, `height N` or `finesse`";
const SIZES: [&str; 3] = ["single", "double", "triple"];
const MOST: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The cells that the lesson marks.
    Fill,
    Lines(u32),
    Quad,
    Spin {
        rows: u32,
    },
    Combo(u32),
    Perfect,
    Clean,
    Height(u32),
    Finesse,
}

/// What a try has done so far.
pub struct Deeds<'a> {
    pub moves: &'a [Effect],
    /// The marks that are still empty.
    pub marks: Cells,
    pub faults: u32,
}

impl FromStr for Objective {
    type Err = String;

    fn from_str(text: &str) -> Result<Objective, String> {
        let lower = text.to_ascii_lowercase();
        let number = |word: &str, most: u32| whole_number("the number of a goal", word, 1..=most);
        let unknown = || format!("unknown goal {}: use {FORMS}", quoted(text));
        Ok(match Vec::from_iter(lower.split_whitespace())[..] {
            ["fill"] => Objective::Fill,
            ["lines", count] => Objective::Lines(number(count, MOST)?),
            ["quad"] => Objective::Quad,
            ["spin", size] => Objective::Spin {
                rows: 1 + SIZES.iter().position(|&name| name == size).ok_or_else(unknown)? as u32,
            },
            ["combo", count] => Objective::Combo(number(count, MOST)?),
            ["perfect"] => Objective::Perfect,
            ["clean"] => Objective::Clean,
            ["height", rows] => Objective::Height(number(rows, HEIGHT as u32)?),
            ["finesse"] => Objective::Finesse,
            _ => return Err(unknown()),
        })
    }
}

impl Objective {
    /// It can be reached, where the others can only be kept to.
    pub fn is_feat(self) -> bool {
        !matches!(self, Objective::Clean | Objective::Height(_) | Objective::Finesse)
    }

    /// As something that the player is told to do.
    pub fn words(self) -> String {
        match self {
            Objective::Fill => "fill the marked cells".to_owned(),
            Objective::Lines(rows) => format!("clear {}", counted(rows, "row")),
            Objective::Quad => "score a quad".to_owned(),
            Objective::Spin { rows } => format!("score a T-spin {}", SIZES[rows as usize - 1]),
            Objective::Combo(length) => format!("reach combo {length}"),
            Objective::Perfect => "empty the board".to_owned(),
            Objective::Clean => "leave no cell covered".to_owned(),
            Objective::Height(rows) => format!("end at most {} high", counted(rows, "row")),
            Objective::Finesse => "waste no key".to_owned(),
        }
    }

    /// None if it holds.
    pub fn shortfall(self, &Deeds { moves, marks, faults }: &Deeds) -> Option<String> {
        let (clears, stack) =
            (|| moves.iter().map(|effect| effect.clear), moves.last().map(|last| last.after.stack));
        let (covered, height) = stack.map_or((0, 0), |stack| (stack.covered(), stack.height as u32));
        let lines: u32 = clears().map(|clear| clear.rows).sum();
        let combo = clears().map(|clear| clear.combo).fold(0, u32::max);
        let is_or_are = |count: u32| if count == 1 { "is" } else { "are" };
        let (holds, words) = match self {
            Objective::Fill => (
                marks.count() == 0,
                format!(
                    "{} {} still empty.",
                    counted(marks.count(), "marked cell"),
                    is_or_are(marks.count())
                ),
            ),
            Objective::Lines(rows) => {
                (lines >= rows, format!("That cleared {lines} of {}.", counted(rows, "row")))
            }
            Objective::Quad => (
                clears().any(|clear| clear.rows >= 4),
                "That was no quad: four rows must go at once.".to_owned(),
            ),
            Objective::Spin { rows } => (
                clears().any(|clear| clear.spin == Spin::Full && clear.rows >= rows),
                format!(
                    "That was no T-spin {}: the T must turn into its slot as its last move.",
                    SIZES[rows as usize - 1]
                ),
            ),
            Objective::Combo(length) => (combo >= length, format!("The combo got to {combo}, not {length}.")),
            Objective::Perfect => (clears().any(|clear| clear.perfect), "The board is not empty.".to_owned()),
            Objective::Clean => {
                (covered == 0, format!("{} {} covered.", counted(covered, "cell"), is_or_are(covered)))
            }
            Objective::Height(rows) => {
                (height <= rows, format!("The stack is {height} rows high, not {rows}."))
            }
            Objective::Finesse => (faults == 0, "Fewer keys would do:".to_owned()),
        };
        (!holds).then_some(words)
    }
}
