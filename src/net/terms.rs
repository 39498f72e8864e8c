//! The terms of a network match: what one player proposes to play, and with which personal settings.
//!
//! The host sends its terms when a guest joins, and both players send theirs before each round (one game of
//! the match). The terms reuse the format of a replay file's header (the lines of settings before the first
//! event), so that there is only one parser for settings. To fit into one line of the protocol, the header's
//! lines are joined with `;`:
//!
//! ```text
//! modoki replay 3;rules modern;mode versus;...
//! ```

use std::fmt::{self, Display, Formatter};

use crate::game::{PlayerSetup, Setup};
use crate::replay::{self, Replay};
use crate::round::{HumanMatch, MatchScore, PlayerName, Side, Venue};

/// The text that takes the place of the line breaks in a replay header.
const LINE_SEPARATOR: &str = ";";

/// What the sender proposes to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchTerms {
    /// The rules, mode, goal (such as the number of lines in a sprint) and seed, with the sender's own start
    /// level and key handling (such as DAS). The board is always empty.
    pub setup: Setup,
    /// The sender's name.
    pub name: PlayerName,
    /// The number of rounds that a player must win in order to win the match.
    pub first_to: u32,
    /// The level at which the sender expects the receiver to start.
    pub opponent_level: u32,
}

/// The reason why the terms that the other player sent cannot be used.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TermsError {
    /// The terms are not a valid replay header. For example, they name rules that this version lacks.
    #[error("{0}")]
    InvalidHeader(replay::ParseError),
    /// The header describes a game for one player, or one against a bot.
    #[error("it is not a match between two people")]
    NotTwoPlayers,
    /// The header has a `tetrio` line, which is only for imported games and for practice from them.
    #[error("its rules are only for games imported from TETR.IO")]
    TetrioVariant,
}

impl MatchTerms {
    /// Parses terms that were received from the other player, who is not trusted.
    pub fn parse(text: &str) -> Result<MatchTerms, TermsError> {
        let replay_text = to_replay_text(text);
        let replay = replay::parse(&replay_text).map_err(|error| TermsError::InvalidHeader(error.cause))?;
        // Only the replay of a round between two people has this part, which describes the players.
        let human_match = replay.human_match.ok_or(TermsError::NotTwoPlayers)?;
        if replay.setup.rules.is_tetrio_variant() {
            return Err(TermsError::TetrioVariant);
        }
        // A header can hold more than these settings, such as a prepared board or a fixed queue of pieces.
        // Those are dropped, so that the sender cannot give itself an advantage.
        let Setup {
            rules,
            mode,
            custom_goal,
            versus_revision,
            level,
            seed,
            repeat_timing_overrides,
            handling_options,
            ..
        } = replay.setup;
        Ok(MatchTerms {
            setup: Setup {
                rules,
                mode,
                custom_goal,
                versus_revision,
                level,
                seed,
                repeat_timing_overrides,
                handling_options,
                ..Setup::default()
            },
            // The sender is the header's first player, and the receiver is its second.
            name: human_match.name(Side::First).clone(),
            first_to: human_match.score.first_to,
            opponent_level: human_match.second_setup.level,
        })
    }

    /// Returns whether these terms have the same rules, mode (with its revision) and goal as `setup`.
    pub fn has_same_rules_mode_and_goal(&self, setup: &Setup) -> bool {
        self.setup.rules == setup.rules
            && self.setup.mode == setup.mode
            && self.setup.versus_revision == setup.versus_revision
            && self.setup.custom_goal == setup.custom_goal
    }
}

/// Expands one line of terms into the text of a complete replay that has no events.
fn to_replay_text(terms: &str) -> String {
    let mut text = String::new();
    for line in terms.split(LINE_SEPARATOR) {
        if let Some(name) = line.strip_prefix("name ") {
            // An unsuitable name should not prevent a match, so it is cleaned up before the parser sees it.
            // If nothing is left of it, it becomes "friend", the default name for an opponent.
            text += &format!("name {}\n", PlayerName::for_second_player(name));
        } else {
            text += &format!("{line}\n");
        }
    }
    // The `end` line gives the replay's length in ticks. With a length of 0, the parser rejects any event at
    // a later tick that the sender has slipped in.
    text + "end 0\n"
}

impl Display for MatchTerms {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        // A header describes both players. The sender is the first, and the receiver is the second. Of this
        // part, `parse` only uses the sender's name, the receiver's level and `first_to`. The other values,
        // including who the host is, are placeholders.
        let human_match = HumanMatch {
            venue: Venue::Network,
            host: Side::First,
            names: [self.name.clone(), PlayerName::for_second_player("")],
            second_setup: PlayerSetup { level: self.opponent_level, ..Setup::default().player_setup() },
            score: MatchScore::new(self.first_to),
        };
        let replay =
            Replay { setup: self.setup.clone(), human_match: Some(human_match), ..Replay::default() };
        formatter.write_str(&replay.header().trim_end().replace('\n', LINE_SEPARATOR))
    }
}
