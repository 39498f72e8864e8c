//! Checks the replay of an imported game, after all of its lines have been read.
//!
//! Such a replay has a `source` line, and holds the steps that another program took. Key presses can never be
//! impossible, but a step can, so all steps are tried here and the first impossible one is an error.

use jiff::Timestamp;

use super::Parser;
use crate::replay::{ImportedPlayer, Origin, ParseError, Source};
use crate::round::Venue;
use crate::support::error::LineError;

/// The settings that only an imported game can have, besides `source`.
const IMPORT_SETTINGS: [&str; 7] =
    ["date", "round", "surge", "pieces", "milliseconds", "rival pieces", "rival milliseconds"];
/// The settings that an imported game cannot have.
const SETTINGS_OF_OWN_GAMES: [&str; 7] = ["versus", "opponent", "queue", "skip", "hold", "row", "phase"];

/// What the lines of a file have said about where its game comes from.
#[derive(Default)]
pub(super) struct ImportLines {
    pub source: Option<Source>,
    pub date: Option<Timestamp>,
    pub round: Option<u32>,
    pub has_surge: bool,
    pub players: [ImportedPlayer; 2],
    /// The number of the line of each step, in order.
    pub step_lines: Vec<usize>,
}

impl Parser {
    /// Checks that the file has either all that an imported game needs, or none of its lines.
    pub(super) fn build_origin(&self) -> Result<Option<Origin>, LineError<ParseError>> {
        let lines = &self.import_lines;
        let Some(source) = lines.source else {
            let imported_venue_line =
                self.line_with_setting("people").filter(|_| self.venue == Some(Venue::Imported));
            let first_line = self.first_line_with_any(&IMPORT_SETTINGS);
            return match first_line.or(lines.step_lines.first().copied()).or(imported_venue_line) {
                Some(line_number) => Err(LineError::new(line_number, ParseError::NeedsSource)),
                None => Ok(None),
            };
        };

        let own_game_line = self.first_line_with_any(&SETTINGS_OF_OWN_GAMES);
        if let Some(line_number) = own_game_line.or(self.first_human_match_event_line) {
            return Err(LineError::new(line_number, ParseError::NotForImportedGame));
        }
        let setup = &self.replay.setup;
        let expected_venue = setup.mode.is_versus().then_some(Venue::Imported);
        if self.venue != expected_venue {
            return Err(self.error_at_setting("source", ParseError::ImportedMatchIsIncomplete));
        }
        if !setup.rules.attack.has_table() || setup.mode.is_practice {
            return Err(self.error_at_setting("source", ParseError::UnsuitableForImport));
        }
        Ok(Some(Origin {
            source,
            date: lines.date,
            round: lines.round,
            has_surge: lines.has_surge,
            players: lines.players.clone(),
        }))
    }

    fn first_line_with_any(&self, setting_names: &[&str]) -> Option<usize> {
        setting_names.iter().filter_map(|name| self.line_with_setting(name)).min()
    }

    /// Checks that every step of the finished replay is possible.
    pub(super) fn check_steps(&self) -> Result<(), LineError<ParseError>> {
        match self.replay.first_impossible_step() {
            Some((index, cause)) => Err(LineError::new(self.import_lines.step_lines[index], cause)),
            None => Ok(()),
        }
    }
}
