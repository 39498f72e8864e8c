//! Performs the last step of parsing a replay file: checks that its lines agree with each other, fills in
//! the defaults and builds the [`Replay`].
//!
//! Settings can come in any order, so a check that involves two of them has to wait until the whole file has
//! been read. Each error still points to the line that is most likely to be the mistake.
//!
//! A file holds one round: a single player's game, or two games played against each other. The second player,
//! whom the format calls `rival`, is a bot or a human. Against a bot the mode is *versus*, in which the
//! players send each other garbage, and the setting `opponent` says which bot it is. Only a round between two
//! humans has a *venue*, which says whether they share a keyboard or play over a network.

use super::Parser;
use super::setting::SECOND_PLAYER_PREFIX;
use crate::game::HEIGHT;
use crate::replay::contents::DEFAULT_OPPONENT;
use crate::replay::{ParseError, Replay, ReplayFlag, TimedEvent};
use crate::round::{Event, HumanMatch, PlayerName, Side, Venue};
use crate::support::error::LineError;
use crate::support::text::parse_number_in_range;

/// The settings that only a round between two humans can have, besides all those about the second player.
const HUMAN_MATCH_SETTINGS: [&str; 5] = [
    "seat",     // Which player is the host.
    "first-to", // The number of rounds that win the match.
    "name",     // The first player's name.
    "wins",     // The rounds of this match that the first player has won so far.
    "matches",  // The earlier matches that the first player has won.
];

impl Parser {
    /// Builds the replay, after all the lines have been parsed.
    pub(super) fn into_replay(mut self) -> Result<Replay, LineError<ParseError>> {
        self.replay.origin = self.build_origin()?;
        if self.venue.is_some() {
            self.check_human_match()?;
        } else {
            self.check_round_with_one_human()?;
        }
        self.apply_tetrio_variant()?;
        self.check_back_to_back()?;
        self.check_goal()?;
        self.check_versus_revision()?;
        self.check_board_height()?;
        self.check_end_tick()?;
        self.apply_levels()?;

        // A file with no `end` line ends at its last event.
        self.replay.end_tick = self.replay.end_tick.max(self.last_event_tick());
        // A goal that equals the mode's own is stored as `None`, so that equal games have equal setups.
        self.replay.setup.custom_goal =
            self.replay.setup.mode.normalise_custom_goal(self.replay.setup.custom_goal);
        if let Some(venue) = self.venue {
            self.replay.human_match = Some(self.build_human_match(venue));
        } else if self.replay.setup.mode.is_versus() {
            self.complete_bot_match();
        }
        // A file says that the bot forfeited with the line `mark forfeit`, which is parsed as a flag. A
        // `Replay` has an event for that instead, so the flag is dropped.
        self.replay.flags.retain(|&flag| flag != ReplayFlag::Forfeit);
        self.check_steps()?;
        Ok(self.replay)
    }

    /// Checks that two humans can play the file's mode and rules, and that it names no bot.
    fn check_human_match(&self) -> Result<(), LineError<ParseError>> {
        let setup = &self.replay.setup;
        if let Err(cause) = setup.mode.check_rules_for_two_humans(setup.rules) {
            // Practice mode has no winner under any rules. For any other mode, the rules are the problem.
            let setting_at_fault = if setup.mode.is_practice { "mode" } else { "rules" };
            return Err(self.error_at_setting(setting_at_fault, cause));
        }
        if let Some(line_number) = self.line_with_setting("opponent") {
            return Err(LineError::new(line_number, ParseError::BotInHumanMatch));
        }
        Ok(())
    }

    /// Checks a single-player round or a round against a bot: it must have no line that needs two humans,
    /// and none about a second player unless its mode has one.
    fn check_round_with_one_human(&self) -> Result<(), LineError<ParseError>> {
        if let Some(line_number) = self.first_human_match_setting_line().or(self.first_human_match_event_line)
        {
            return Err(LineError::new(line_number, ParseError::NeedsHumanMatch));
        }
        let setup = &self.replay.setup;
        if let Err(cause) = setup.mode.check_rules_for_one_human(setup.rules) {
            return Err(self.error_at_setting("mode", cause));
        }
        if !setup.mode.is_versus()
            && let Some(line_number) = self.first_rival_event_line.or(self.line_with_setting("opponent"))
        {
            return Err(LineError::new(line_number, ParseError::OpponentNotAllowed));
        }
        Ok(())
    }

    /// Returns the number of the first line with a setting that only a round between two humans can have.
    fn first_human_match_setting_line(&self) -> Option<usize> {
        let needs_two_humans =
            |name: &str| name.starts_with(SECOND_PLAYER_PREFIX) || HUMAN_MATCH_SETTINGS.contains(&name);
        let setting = self.seen_settings.iter().find(|seen| needs_two_humans(&seen.name))?;
        Some(setting.line_number)
    }

    /// Creates an error that points to the line of a setting, or to line 1 if the file leaves it out.
    pub(super) fn error_at_setting(
        &self,
        setting_name: &str,
        cause: impl Into<ParseError>,
    ) -> LineError<ParseError> {
        LineError::new(self.line_with_setting(setting_name).unwrap_or(1), cause)
    }

    /// Replaces the rules with the variant that the `tetrio` line names.
    fn apply_tetrio_variant(&mut self) -> Result<(), LineError<ParseError>> {
        let Some(spins) = self.tetrio_spins else { return Ok(()) };
        let rules = self.replay.setup.rules;
        let Some(variant) = rules.tetrio_variant(spins) else {
            let cause = ParseError::VariantNotAllowed { rules_name: rules.name };
            return Err(self.error_at_setting("tetrio", cause));
        };
        // A variant has the name of its rule set, so a game under it must never be ranked with those games.
        let is_own_ranked_game = self.replay.origin.is_none() && !self.replay.setup.mode.is_practice;
        if is_own_ranked_game {
            return Err(self.error_at_setting("tetrio", ParseError::VariantNeedsPractice));
        }
        self.replay.setup.rules = variant;
        Ok(())
    }

    /// Checks that only rules with a surge give the length of a back-to-back chain.
    fn check_back_to_back(&self) -> Result<(), LineError<ParseError>> {
        let setup = &self.replay.setup;
        if setup.streak.difficult_clears > 1 && setup.rules.attack.surge().is_none() {
            let cause = ParseError::ChainNotAllowed { rules_name: setup.rules.name };
            return Err(self.error_at_setting("back-to-back", cause));
        }
        Ok(())
    }

    /// Checks that a `goal` line, which gives the number of lines or rows to clear, appears only in a mode
    /// that lets the player choose that number.
    fn check_goal(&self) -> Result<(), LineError<ParseError>> {
        let can_choose_goal = self.replay.setup.mode.default_goal_size().is_some();
        if !can_choose_goal && let Some(line_number) = self.line_with_setting("goal") {
            return Err(LineError::new(line_number, ParseError::GoalNotAllowed));
        }
        Ok(())
    }

    fn check_versus_revision(&self) -> Result<(), LineError<ParseError>> {
        if !self.replay.setup.mode.is_versus()
            && let Some(line_number) = self.line_with_setting("versus")
        {
            return Err(LineError::new(line_number, ParseError::VersusRevisionNotAllowed));
        }
        Ok(())
    }

    /// Checks that the `row` lines, which draw the starting board, fit in the visible rows and the hidden
    /// ones above them.
    fn check_board_height(&self) -> Result<(), LineError<ParseError>> {
        let rules = self.replay.setup.rules;
        let max_rows = (HEIGHT + rules.hidden_rows) as usize;
        if let Some(first_extra_line) = self.lines_with_setting("row").nth(max_rows) {
            let cause = ParseError::TooManyRows { rules_name: rules.name, max_rows };
            return Err(LineError::new(first_extra_line, cause));
        }
        Ok(())
    }

    fn check_end_tick(&self) -> Result<(), LineError<ParseError>> {
        let end_tick = self.replay.end_tick;
        let last_event_tick = self.last_event_tick();
        if end_tick < last_event_tick
            && let Some(line_number) = self.line_with_setting("end")
        {
            let cause = ParseError::EndBeforeLastEvent { end_tick, last_event_tick };
            return Err(LineError::new(line_number, cause));
        }
        Ok(())
    }

    /// Sets both players' start levels. By default the first player starts at the lowest level of the rules,
    /// and the second at the same level as the first.
    fn apply_levels(&mut self) -> Result<(), LineError<ParseError>> {
        let lowest_level = self.replay.setup.rules.first_level;
        let first_player_level = self.parse_level(Side::First)?.unwrap_or(lowest_level);
        self.replay.setup.level = first_player_level;
        self.second_player_setup.level = self.parse_level(Side::Second)?.unwrap_or(first_player_level);
        Ok(())
    }

    /// Returns the level that the file gives for a player, or `None` if it gives none.
    fn parse_level(&self, side: Side) -> Result<Option<u32>, LineError<ParseError>> {
        let Some(unparsed) = &self.levels[side as usize] else { return Ok(None) };
        let valid_levels = self.replay.setup.rules.start_levels();
        match parse_number_in_range("level", &unparsed.word, valid_levels) {
            Ok(level) => Ok(Some(level)),
            Err(cause) => Err(LineError::new(unparsed.line_number, cause)),
        }
    }

    fn build_human_match(&self, venue: Venue) -> HumanMatch {
        let [first_name, second_name] = &self.names;
        // Outside versus both players must start at the same level, so `with_player_setup` then ignores the
        // second player's own. It keeps their other personal settings, such as DAS.
        let second_player_setup =
            self.replay.setup.with_player_setup(self.second_player_setup.player_setup());
        HumanMatch {
            venue,
            host: if self.is_second_player_host { Side::Second } else { Side::First },
            // Each player gets a default name if the file gives none.
            names: [first_name.or_fallback("player"), PlayerName::for_second_player(second_name.as_str())],
            second_setup: second_player_setup.player_setup(),
            score: self.match_score,
        }
    }

    /// Fills in the default bot, and turns the line `mark forfeit` into the bot's last event.
    fn complete_bot_match(&mut self) {
        let replay = &mut self.replay;
        replay.opponent.get_or_insert(DEFAULT_OPPONENT);
        if replay.flags.contains(&ReplayFlag::Forfeit) {
            replay.events.push(TimedEvent {
                tick: replay.end_tick,
                side: Side::Second,
                event: Event::Forfeit,
            });
        }
    }
}
