//! What the screens need to know about the [`Source`] of an imported game, so as not to show a number as the
//! other program's when it is ours.

use super::Source;

impl Source {
    /// Returns the two parts of [`Source::title`]: the name of the program, and its name for the mode.
    pub fn program_and_mode(self) -> (&'static str, &'static str) {
        self.title().split_once(' ').unwrap_or_default()
    }

    /// Returns whether a game has the score that the other program gave it. A Jstris replay holds none, so
    /// its score follows from our rules.
    pub fn has_own_score(self) -> bool {
        match self {
            Source::TetrioLeague
            | Source::TetrioRoom
            | Source::TetrioSprint
            | Source::TetrioBlitz
            | Source::TetrioCustom => true,
            Source::JstrisSprint
            | Source::JstrisCheese
            | Source::JstrisUltra
            | Source::JstrisSurvival
            | Source::JstrisPcMode
            | Source::JstrisTsd
            | Source::JstrisFreePlay => false,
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
