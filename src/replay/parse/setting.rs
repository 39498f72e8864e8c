//! Parses the setting lines of a replay file, such as `mode sprint` or `rival das 10`.
//!
//! Some settings exist once per player. They apply to the first player, or to the second if the line starts
//! with `rival`. All other settings are about the round as a whole, which is the game of one player or the
//! games of two against each other. Times are given in ticks, the game's fixed time steps.
//!
//! [`names::parse`] looks a value up by its name, such as the mode called `sprint`. Its first argument, like
//! that of [`parse_number_in_range`], is what an error message calls the value.

use std::iter;
use std::ops::RangeInclusive;
use std::str::SplitWhitespace;
use std::time::Duration;

use super::values::{
    parse_date, parse_handling_flag, parse_handling_ticks, parse_hold, parse_id, parse_interval, parse_queue,
    parse_rules,
};
use super::{Parser, SeenSetting, UnparsedLevel};
use crate::game::board::row_from_text;
use crate::game::mode::MAX_GOAL;
use crate::game::rules::MAX_TICKS;
use crate::game::setup::{MAX_COMBO, MAX_SKIPPED_PIECES};
use crate::game::{HEIGHT, VersusRevision};
use crate::replay::ParseError;
use crate::replay::claimed_result::ClaimedResult;
use crate::round::{MatchScore, Opponent, PlayerName, Side};
use crate::support::names;
use crate::support::text::parse_number_in_range;

/// The start of the name of a setting that applies to the second player.
pub(super) const SECOND_PLAYER_PREFIX: &str = "rival ";
/// The settings that a file may give more than once. A `row` is one row of the starting board. A `mark` is a
/// fact about how the game was played: `mark hints`, for example, says that the player asked for a hint.
const REPEATABLE_SETTINGS: [&str; 2] = ["row", "mark"];

const MAX_MATCHES_WON: u32 = 1_000_000;
/// The most rows that a board has under any rules: the visible ones, and as many hidden ones above them.
const MAX_BOARD_ROWS: usize = 2 * HEIGHT as usize;
/// The highest value of the setting `phase`, which is where the NES console's frame counter starts. That
/// counter runs from 0 to 3, and the NES rules time line clears by it.
const MAX_INITIAL_FRAME_COUNTER: u32 = 3;

/// A setting line whose name has been read. Its methods consume the words of the value.
struct SettingLine<'words, 'text> {
    line_number: usize,
    /// The name in lower case, including [`SECOND_PLAYER_PREFIX`] if the line has it.
    name: String,
    /// The player to whom the setting applies.
    side: Side,
    words: &'words mut SplitWhitespace<'text>,
}

impl<'words, 'text> SettingLine<'words, 'text> {
    fn new(line_number: usize, first_word: &str, words: &'words mut SplitWhitespace<'text>) -> Self {
        if first_word.eq_ignore_ascii_case("rival") {
            let second_word = words.next().unwrap_or_default();
            let name = format!("{SECOND_PLAYER_PREFIX}{}", second_word.to_ascii_lowercase());
            SettingLine { line_number, name, side: Side::Second, words }
        } else {
            SettingLine { line_number, name: first_word.to_ascii_lowercase(), side: Side::First, words }
        }
    }

    /// Reads a value of one word.
    fn word(&mut self) -> Result<&'text str, ParseError> {
        self.words.next().ok_or_else(|| ParseError::MissingValue { name: self.name.clone() })
    }

    /// Reads a value that takes up the rest of the line, and has at least one word.
    fn all_words(&mut self) -> Result<impl Iterator<Item = &'text str>, ParseError> {
        let first_word = self.word()?;
        Ok(iter::once(first_word).chain(&mut *self.words))
    }

    fn number(&mut self, range: RangeInclusive<u32>) -> Result<u32, ParseError> {
        let word = self.word()?;
        Ok(parse_number_in_range(&self.name, word, range)?)
    }

    fn versus_revision(&mut self) -> Result<VersusRevision, ParseError> {
        let number = self.number(VersusRevision::First.number()..=VersusRevision::LATEST.number())?;
        Ok(VersusRevision::from_repr(number).expect("the revisions are numbered without gaps"))
    }

    /// Reads `1` as `true` and `0` as `false`.
    fn flag(&mut self) -> Result<bool, ParseError> {
        Ok(self.number(0..=1)? == 1)
    }
}

impl Parser {
    /// Parses a setting line, given its first word and an iterator over the others. Any words after the
    /// setting's value are left in the iterator.
    pub(super) fn parse_setting(
        &mut self,
        line_number: usize,
        first_word: &str,
        words: &mut SplitWhitespace,
    ) -> Result<(), ParseError> {
        let mut line = SettingLine::new(line_number, first_word, words);
        if !REPEATABLE_SETTINGS.contains(&line.name.as_str())
            && let Some(first_line) = self.line_with_setting(&line.name)
        {
            return Err(ParseError::DuplicateSetting { name: line.name, first_line });
        }

        let is_known = self.apply_player_setting(&mut line)? || self.apply_round_setting(&mut line)?;
        if !is_known {
            return Err(match line.side {
                Side::First => ParseError::UnknownSetting { name: first_word.to_owned() },
                Side::Second => ParseError::UnknownRivalSetting { name: line.name },
            });
        }

        // Later checks use this list to find a setting's line. None of them looks for a mark, and a file may
        // hold any number of those, so they are left out.
        if line.name != "mark" {
            self.seen_settings.push(SeenSetting { name: line.name, line_number });
        }
        Ok(())
    }

    /// Applies a setting that each player has for themselves. Returns `false` if the line is no such setting.
    fn apply_player_setting(&mut self, line: &mut SettingLine) -> Result<bool, ParseError> {
        let player_index = line.side as usize;
        let setup = match line.side {
            Side::First => &mut self.replay.setup,
            Side::Second => &mut self.second_player_setup,
        };
        let name = line.name.strip_prefix(SECOND_PLAYER_PREFIX).unwrap_or(&line.name).to_owned();
        match name.as_str() {
            // The level is parsed after the last line, because the valid levels depend on the rules.
            "level" => {
                let word = line.word()?.to_owned();
                self.levels[player_index] = Some(UnparsedLevel { word, line_number: line.line_number });
            }

            // The player's handling, which is how the game responds to held keys. DAS is the delay before a
            // held key repeats, and ARR is the interval between the repeats.
            "das" => {
                setup.repeat_timing_overrides.move_delay_ticks =
                    Some(parse_handling_ticks(&name, line.word()?)?)
            }
            "arr" => setup.repeat_timing_overrides.move_interval = Some(parse_interval(&name, line.word()?)?),
            "soft-drop" => {
                setup.repeat_timing_overrides.soft_drop_interval = Some(parse_interval(&name, line.word()?)?)
            }
            // For how long a held move key stops repeating after a rotation or a spawn.
            "das-cut" => setup.handling_options.das_cut_ticks = parse_handling_ticks(&name, line.word()?)?,
            // For how long a hard drop is ignored after a piece has locked by itself.
            "drop-guard" => {
                setup.handling_options.drop_guard_ticks = parse_handling_ticks(&name, line.word()?)?
            }
            // Whether a fast sideways move with soft drop held falls into a gap instead of passing over it.
            "soft-drop-first" => {
                setup.handling_options.soft_drop_before_shift = parse_handling_flag(&name, line.word()?)?
            }
            "initial-keys" => {
                setup.handling_options.applies_held_keys_on_spawn = parse_handling_flag(&name, line.word()?)?
            }
            // For how long a move key had already been held when the game started.
            "charged" => setup.das_charge_ticks = parse_handling_ticks(&name, line.word()?)?,

            // The player's name and their score before this round, in a match between two humans.
            "name" => {
                let words: Vec<&str> = line.all_words()?.collect();
                self.names[player_index] = PlayerName::new(&words.join(" "));
            }
            // No match takes more than `MAX_FIRST_TO` wins, so a player who is still playing has fewer.
            "wins" => {
                self.match_score.rounds_won[player_index] = line.number(0..=MatchScore::MAX_FIRST_TO - 1)?
            }
            "matches" => self.match_score.matches_won[player_index] = line.number(0..=MAX_MATCHES_WON)?,

            // The player's pieces and the length of their game, if it was imported.
            "pieces" => {
                self.import_lines.players[player_index].pieces = parse_queue(line.all_words()?)?.into()
            }
            "milliseconds" => {
                let milliseconds = line.number(0..=u32::MAX)?;
                self.import_lines.players[player_index].length = Duration::from_millis(milliseconds.into());
            }

            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Applies a setting of the round as a whole. Returns `false` if the line is no such setting.
    fn apply_round_setting(&mut self, line: &mut SettingLine) -> Result<bool, ParseError> {
        let setup = &mut self.replay.setup;
        match line.name.as_str() {
            // The game.
            "rules" => setup.rules = parse_rules(line.word()?)?,
            // This is applied after the last line, because it selects a variant of the rules.
            "tetrio" => self.tetrio_spins = Some(names::parse("spin rule", line.word()?)?),
            "mode" => setup.mode = names::parse("mode", line.word()?)?,
            "versus" => setup.versus_revision = line.versus_revision()?,
            "goal" => setup.custom_goal = Some(line.number(1..=MAX_GOAL)?),
            "seed" => setup.seed = parse_number_in_range("seed", line.word()?, 0..=u64::MAX)?,

            // The match, if the round is part of one. `opponent` is the strength of the built-in bot, or 0
            // for an external bot. `people` says whether two humans share a keyboard or play over a network.
            "opponent" => {
                self.replay.opponent = Some(Opponent::from(line.number(0..=Opponent::MAX_BOT_STRENGTH)?))
            }
            "people" => self.venue = Some(names::parse("kind of match", line.word()?)?),
            // `seat 1` says that the second player is the host or, at a shared keyboard, sits on the left.
            "seat" => self.is_second_player_host = line.flag()?,
            "first-to" => self.match_score.first_to = line.number(1..=MatchScore::MAX_FIRST_TO)?,

            // The position at the start. `queue` lists the pieces that come before the random ones. `skip` is
            // how many random pieces are discarded, so that a game can start from the middle of another.
            "queue" => setup.queue = parse_queue(line.all_words()?)?.into(),
            "skip" => setup.skipped_pieces = line.number(0..=MAX_SKIPPED_PIECES)?,
            "hold" => setup.hold = Some(parse_hold(line.word()?)?),
            "combo" => setup.streak.consecutive_clears = line.number(0..=MAX_COMBO)?,
            "back-to-back" => setup.streak.difficult_clears = line.number(0..=MAX_COMBO)?,
            "phase" => setup.initial_frame_counter = line.number(0..=MAX_INITIAL_FRAME_COUNTER)?,
            "row" => {
                setup.rows.push(row_from_text(line.word()?)?);
                // The exact limit depends on the rules, so it is checked after the last line.
                if setup.rows.len() > MAX_BOARD_ROWS {
                    return Err(ParseError::TooManyRowsForAnyRules);
                }
            }

            // Where and when the game was played, if it was imported.
            "source" => self.import_lines.source = Some(names::parse("source", line.word()?)?),
            "date" => self.import_lines.date = Some(parse_date(line.word()?)?),
            "surge" => self.import_lines.has_surge = line.flag()?,
            "round" => self.import_lines.round = Some(line.number(1..=u32::MAX)?),

            // Facts about the recording. `id` links it to its entry in the list of saved games. `result` is
            // the outcome and score that the file states, against which a playback can be verified.
            "id" => self.replay.id = Some(parse_id(line.word()?)?),
            "mark" => self.replay.add_flag(names::parse("mark", line.word()?)?),
            "end" => self.replay.end_tick = line.number(0..=MAX_TICKS)?,
            "result" => self.replay.claimed_result = ClaimedResult::parse(line.all_words()?)?,

            _ => return Ok(false),
        }
        Ok(true)
    }
}
