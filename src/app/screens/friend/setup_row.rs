//! The rows of the screen on which a match between two humans is set up, with their labels and explanations.
//!
//! The rows edit a [`MatchPlan`], which holds the choices for the match. In the versus mode, the players send
//! each other garbage. Any other mode is a *race*, in which they play separate games with the same pieces.

use super::{MatchKind, messages};
use crate::app::MatchPlan;
use crate::app::screens::game_option::GameOption;
use crate::round::Side;
use crate::support::text::count_with_noun;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetupRow {
    /// Starts a match for two players at this keyboard.
    PlayAtKeyboard,
    /// Opens the port, and starts to wait for a guest on the network.
    Host,
    /// Takes a host's address and join code (the password of its match), and connects.
    Join,
    Rules,
    Mode,
    /// The number of lines that finish a race.
    Goal,
    /// The number of rounds that win the match.
    RoundsToWin,
    /// The start level of both players in a race.
    SharedLevel,
    /// One player's start level in versus.
    Level(Side),
    Name(Side),
    /// Opens the key bindings for two players.
    Keys,
    /// The address and port on which to wait for a guest.
    ListenAddress,
}

impl SetupRow {
    /// Returns the row that starts a match of this kind.
    pub fn start_of(kind: MatchKind) -> SetupRow {
        match kind {
            MatchKind::OneKeyboard => SetupRow::PlayAtKeyboard,
            MatchKind::Host => SetupRow::Host,
            MatchKind::Join => SetupRow::Join,
        }
    }

    /// Returns the rows that a match of this kind needs in the mode of `plan`, from top to bottom.
    pub fn all_for(kind: MatchKind, plan: &MatchPlan) -> Vec<SetupRow> {
        let mut rows = vec![SetupRow::start_of(kind)];
        // The host chooses the game for a guest.
        if kind != MatchKind::Join {
            rows.extend(SetupRow::game_rows(plan));
        }
        rows.push(SetupRow::Name(Side::First));
        match kind {
            MatchKind::OneKeyboard => rows.extend([SetupRow::Name(Side::Second), SetupRow::Keys]),
            MatchKind::Host => rows.push(SetupRow::ListenAddress),
            MatchKind::Join => {}
        }
        rows
    }

    fn game_rows(plan: &MatchPlan) -> Vec<SetupRow> {
        let mut rows = vec![SetupRow::Rules, SetupRow::Mode];
        if plan.game.mode.default_goal_size().is_some() {
            rows.push(SetupRow::Goal);
        }
        rows.push(SetupRow::RoundsToWin);
        if plan.game.mode.is_versus() {
            rows.extend(Side::BOTH.map(SetupRow::Level));
        } else {
            rows.push(SetupRow::SharedLevel);
        }
        rows
    }

    /// Returns whether a blank line separates this row from the one above it.
    pub fn starts_group(self) -> bool {
        matches!(self, SetupRow::Rules | SetupRow::Name(Side::First))
    }

    pub fn label(self) -> &'static str {
        match self {
            SetupRow::PlayAtKeyboard => "Start the match",
            SetupRow::Host => "Start hosting",
            SetupRow::Join => "Address and code",
            SetupRow::Rules => "Rules",
            SetupRow::Mode => "Mode",
            SetupRow::Goal => "Lines",
            SetupRow::RoundsToWin => "Rounds to win",
            SetupRow::SharedLevel => "Level",
            SetupRow::Level(Side::First) => "Your level",
            SetupRow::Level(Side::Second) => "Friend's level",
            SetupRow::Name(Side::First) => "Your name",
            SetupRow::Name(Side::Second) => "Friend's name",
            SetupRow::Keys => "Change keys",
            SetupRow::ListenAddress => "Port",
        }
    }

    /// Returns the row's value if Left and Right change it, and otherwise `None`.
    pub fn adjustable_value(self, plan: &MatchPlan) -> Option<String> {
        let game = plan.game;
        match self {
            SetupRow::Rules => Some(game.rules.title.to_owned()),
            SetupRow::Mode => Some(game.mode.title.to_owned()),
            SetupRow::Goal => Some(game.goal.or(game.mode.default_goal_size())?.to_string()),
            SetupRow::RoundsToWin => Some(game.first_to.to_string()),
            SetupRow::SharedLevel | SetupRow::Level(Side::First) => Some(game.level.to_string()),
            SetupRow::Level(Side::Second) => Some(plan.effective_second_level().to_string()),
            SetupRow::PlayAtKeyboard
            | SetupRow::Host
            | SetupRow::Join
            | SetupRow::Name(_)
            | SetupRow::Keys
            | SetupRow::ListenAddress => None,
        }
    }

    /// Returns the sentences that are shown under the list while this row is selected.
    pub fn explanation(self, plan: &MatchPlan) -> String {
        let text = match self {
            SetupRow::PlayAtKeyboard => {
                "You play on the left and your friend on the right. The next screen shows both sets of keys, \
                 and waits until you are both ready."
            }
            SetupRow::Host => {
                "Lets a friend on the same Wi-Fi or network join. A friend in another house needs a VPN or \
                 an SSH tunnel."
            }
            SetupRow::Join => "Type or paste the line that your friend's screen shows, and press Enter.",
            SetupRow::Rules => plan.game.rules.summary,
            SetupRow::Mode => return messages::describe_mode(plan.game.mode),
            SetupRow::Goal => "The first player to clear this many lines wins the round.",
            SetupRow::RoundsToWin => {
                let rounds = count_with_noun(plan.game.first_to, "round");
                return format!("A round is one game. The first player to win {rounds} wins the match.");
            }
            SetupRow::SharedLevel => "You both start at this level. Pieces fall faster at a higher level.",
            SetupRow::Level(_) => {
                "Pieces fall faster at a higher level. Give the stronger player a higher one for an \
                 even match."
            }
            SetupRow::Name(Side::First) => "This name is shown on your board.",
            SetupRow::Name(Side::Second) => "This name is shown on the right board.",
            SetupRow::Keys => "Choose the keys of both players, and how fast the right player's keys repeat.",
            SetupRow::ListenAddress => {
                "The port is the number on which this computer waits for your friend. Change it only if \
                 it is in use: type PORT or ADDRESS:PORT, or 0 for any free port."
            }
        };
        text.to_owned()
    }

    /// Changes this row's value in `plan` to the next one, or to the previous one if `forward` is `false`.
    /// It does nothing for a row that has no list of values.
    pub fn step_value(self, plan: &mut MatchPlan, forward: bool) {
        match self {
            SetupRow::Rules => step_option(GameOption::Rules, plan, forward),
            SetupRow::Mode => step_option(GameOption::Mode, plan, forward),
            SetupRow::Goal => step_option(GameOption::Goal, plan, forward),
            SetupRow::RoundsToWin => step_option(GameOption::FirstTo, plan, forward),
            SetupRow::SharedLevel | SetupRow::Level(Side::First) => {
                step_option(GameOption::Level, plan, forward)
            }
            SetupRow::Level(Side::Second) => {
                // Until a level is chosen here, the second player's effective level is the first player's.
                let current_level = plan.effective_second_level();
                plan.second_level = Some(plan.game.rules.adjacent_start_level(current_level, forward));
            }
            SetupRow::PlayAtKeyboard
            | SetupRow::Host
            | SetupRow::Join
            | SetupRow::Name(_)
            | SetupRow::Keys
            | SetupRow::ListenAddress => {}
        }
    }
}

/// Steps one option of the game, and skips the combinations of rules and mode that two humans cannot play.
fn step_option(option: GameOption, plan: &mut MatchPlan, forward: bool) {
    option.step(&mut plan.game, forward);
    while plan.game.mode.check_rules_for_two_humans(plan.game.rules).is_err() {
        option.step(&mut plan.game, forward);
    }
}
