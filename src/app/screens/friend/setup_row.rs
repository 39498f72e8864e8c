//! The rows of the screen on which a match between two humans is set up, with their labels and help texts.
//!
//! The rows edit a [`MatchPlan`], which holds the choices for the match. Its `game` field has the rules, the
//! mode and the other options of the main menu. In the versus mode, the players send each other garbage. Any
//! other mode is a *race*, in which they play separate games with the same pieces.

use crate::app::MatchPlan;
use crate::app::screens::game_option::GameOption;
use crate::round::Side;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetupRow {
    /// Starts a match for two players at this keyboard.
    PlayAtKeyboard,
    /// Starts to wait for a guest on the network.
    Host,
    /// Takes a host's address and join code (the password of its match), and connects.
    Join,
    /// One of the options that the main menu has too, such as the rules or the mode.
    GameOption(GameOption),
    /// The second player's start level. Only versus has this row, because a race has one level for both.
    SecondLevel,
    Name(Side),
    /// Opens the key bindings for two players.
    Keys,
    /// The address and port on which to wait for a guest.
    ListenAddress,
}

impl SetupRow {
    /// Returns the rows that apply to the mode of `plan`, from top to bottom.
    pub fn all_for(plan: &MatchPlan) -> Vec<SetupRow> {
        let mode = plan.game.mode;
        let mut rows = vec![SetupRow::PlayAtKeyboard, SetupRow::Host, SetupRow::Join];
        rows.extend(GameOption::for_mode(mode).into_iter().map(SetupRow::GameOption));
        if mode.is_versus() {
            rows.push(SetupRow::SecondLevel);
        }
        rows.extend([
            // This is the number of rounds that win the match.
            SetupRow::GameOption(GameOption::FirstTo),
            SetupRow::Name(Side::First),
            SetupRow::Name(Side::Second),
            SetupRow::Keys,
            SetupRow::ListenAddress,
        ]);
        rows
    }

    /// Returns whether a blank line is drawn above this row.
    pub fn starts_group(self) -> bool {
        matches!(self, SetupRow::GameOption(GameOption::Rules) | SetupRow::Name(Side::First))
    }

    pub fn label(self) -> &'static str {
        match self {
            SetupRow::PlayAtKeyboard => "Play at this keyboard",
            SetupRow::Host => "Host a match",
            SetupRow::Join => "Join a match",
            // A game option converts to its own label.
            SetupRow::GameOption(option) => option.into(),
            SetupRow::SecondLevel => "Friend's level",
            SetupRow::Name(Side::First) => "Your name",
            SetupRow::Name(Side::Second) => "Friend's name",
            SetupRow::Keys => "Keys for two",
            SetupRow::ListenAddress => "Host on",
        }
    }

    /// Returns the text that is shown under the list while this row is selected.
    pub fn help_text(self, plan: &MatchPlan) -> String {
        let text = match self {
            SetupRow::PlayAtKeyboard => "Two boards, and a set of keys for each of you.",
            SetupRow::Host => "For a friend on your network. You get one line to give them.",
            SetupRow::Join => {
                "Type or paste the line that your friend's screen shows. The host chooses the game."
            }
            SetupRow::GameOption(option) => return option_help_text(option, plan),
            SetupRow::SecondLevel => "A higher level for the stronger player makes an even game.",
            SetupRow::Name(Side::First) => "What your friend sees you as. Enter changes it.",
            SetupRow::Name(Side::Second) => "For the right player at this keyboard. Enter changes it.",
            SetupRow::Keys => "The keys of both players at this keyboard, and the right player's handling.",
            SetupRow::ListenAddress => "The port that you host on, or ADDRESS:PORT. Port 0 takes a free one.",
        };
        text.to_owned()
    }

    /// Changes this row's value in `plan` to the next one, or to the previous one if `forward` is `false`.
    /// It does nothing for a row that has no list of values.
    pub fn step_value(self, plan: &mut MatchPlan, forward: bool) {
        if let SetupRow::GameOption(option) = self {
            option.step(&mut plan.game, forward);
            // Combinations of rules and mode that two humans cannot play are skipped.
            while plan.game.mode.check_rules_for_two_humans(plan.game.rules).is_err() {
                option.step(&mut plan.game, forward);
            }
        } else if self == SetupRow::SecondLevel {
            // Until a level is chosen here, the second player's effective level is the first player's.
            let current_level = plan.effective_second_level();
            plan.second_level = Some(plan.game.rules.adjacent_start_level(current_level, forward));
        }
    }
}

fn option_help_text(option: GameOption, plan: &MatchPlan) -> String {
    let mode = plan.game.mode;
    let text = match option {
        GameOption::Rules => plan.game.rules.summary,
        GameOption::Mode => {
            if !mode.is_versus() {
                return format!("A race on the same pieces: {}.", mode.summary);
            }
            "What you clear rises under the other's stack. The last one standing wins."
        }
        // The goal is the number of lines that finish a race.
        GameOption::Goal => "The first to clear so many wins.",
        GameOption::FirstTo => "The rounds that win a match.",
        // `Opponent` chooses a bot, so this screen never has that row. It is listed only for exhaustiveness.
        GameOption::Level | GameOption::Opponent => "The level to start at.",
    };
    text.to_owned()
}
