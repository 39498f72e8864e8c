//! Defines [`Source`], the program and the mode in which an imported game was played.

use serde::{Deserialize, Serialize};

use crate::game::BUFFER_ROWS;

/// The program and the mode in which an imported game was played. Its string form is its name in replays and
/// records.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Source {
    TetrioLeague,
    /// A match in a public or private room.
    TetrioRoom,
    TetrioSprint,
    TetrioBlitz,
    TetrioCustom,
    JstrisSprint,
    JstrisCheese,
    JstrisUltra,
    JstrisSurvival,
    JstrisPcMode,
    JstrisTsd,
    JstrisFreePlay,
}

impl Source {
    /// Returns the name that people see: the program's, followed by its own name for the mode.
    pub fn title(self) -> &'static str {
        match self {
            Source::TetrioLeague => "TETR.IO Tetra League",
            Source::TetrioRoom => "TETR.IO room",
            Source::TetrioSprint => "TETR.IO 40 Lines",
            Source::TetrioBlitz => "TETR.IO Blitz",
            Source::TetrioCustom => "TETR.IO custom game",
            Source::JstrisSprint => "Jstris sprint",
            Source::JstrisCheese => "Jstris cheese race",
            Source::JstrisUltra => "Jstris ultra",
            Source::JstrisSurvival => "Jstris survival",
            Source::JstrisPcMode => "Jstris PC Mode",
            Source::JstrisTsd => "Jstris 20TSD",
            Source::JstrisFreePlay => "Jstris free play",
        }
    }

    /// Returns the number of rows above the visible board in which the program keeps blocks.
    pub fn hidden_rows(self) -> i32 {
        if self.is_jstris() { 1 } else { BUFFER_ROWS }
    }

    /// Returns the two parts of [`Source::title`]: the name of the program, and its name for the mode.
    pub fn program_and_mode(self) -> (&'static str, &'static str) {
        self.title().split_once(' ').unwrap_or_default()
    }

    /// Returns whether a game has the score that the other program gave it. A Jstris replay holds none, so
    /// its score follows from our rules.
    pub fn has_own_score(self) -> bool {
        !self.is_jstris()
    }

    fn is_jstris(self) -> bool {
        match self {
            Source::TetrioLeague
            | Source::TetrioRoom
            | Source::TetrioSprint
            | Source::TetrioBlitz
            | Source::TetrioCustom => false,
            Source::JstrisSprint
            | Source::JstrisCheese
            | Source::JstrisUltra
            | Source::JstrisSurvival
            | Source::JstrisPcMode
            | Source::JstrisTsd
            | Source::JstrisFreePlay => true,
        }
    }

    /// Returns whether the mode always has levels.
    pub fn has_levels(self) -> bool {
        self == Source::TetrioBlitz
    }

    /// Returns whether the games are rounds of matches between two players.
    pub fn is_match(self) -> bool {
        matches!(self, Source::TetrioLeague | Source::TetrioRoom)
    }
}
