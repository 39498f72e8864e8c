//! The kinds of text that a screen hands to the view.

use super::Tone;

#[derive(Clone)]
pub struct Note {
    pub text: String,
    pub tone: Tone,
}

impl Note {
    pub fn new(text: impl Into<String>, tone: Tone) -> Note {
        Note { text: text.into(), tone }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Figure {
    Score,
    #[strum(serialize = "HIGH SCORE")]
    HighScore,
    Level,
    Lines,
    #[strum(serialize = "ROWS LEFT")]
    RowsLeft,
    #[strum(serialize = "LINES LEFT")]
    LinesLeft,
    Pieces,
    Quads,
    #[strum(serialize = "SINCE I")]
    Drought,
    Das,
    Time,
    #[strum(serialize = "PIECES/S")]
    Speed,
    #[strum(serialize = "KEYS/PIECE")]
    KeysAPiece,
    Finesse,
    #[strum(serialize = "ATTACK/MIN")]
    AttackRate,
    Garbage,
    #[strum(serialize = "ROUND TRIP")]
    RoundTrip,
    Best,
    Ahead,
    Behind,
    Position,
}

#[derive(Clone)]
pub struct Stat {
    pub figure: Figure,
    pub value: String,
}

impl Figure {
    pub fn of(self, value: impl ToString) -> Stat {
        Stat { figure: self, value: value.to_string() }
    }
}

/// An entry of a legend.
#[derive(Clone)]
pub struct KeyHelp {
    pub keys: String,
    pub meaning: &'static str,
}

/// What has no key is left out.
pub fn legend(entries: &[(&str, &'static str)]) -> Vec<KeyHelp> {
    let bound = entries.iter().filter(|(keys, _)| !keys.is_empty());
    bound.map(|&(keys, meaning)| KeyHelp { keys: keys.to_owned(), meaning }).collect()
}
