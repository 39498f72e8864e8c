//! The commands that the player can bind keys to.

use super::KeySet;
use crate::game::{Action, Rules};
use crate::round::Side;

/// Something that a key can do during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    /// Moves, rotates, drops or holds the piece when one player has the keyboard.
    Piece(Action),
    /// Rotates the piece clockwise or counter-clockwise, whichever is the rule set's main rotation.
    RotateInDefaultDirection,
    /// Moves, rotates, drops or holds the piece of one of two players who share the keyboard.
    SharedKeyboard(Side, Action),
    /// Pauses the game and opens the menu.
    Pause,
    Restart,
    Quit,
    /// Takes back the last piece, or the last edit of the board, in practice mode.
    Undo,
    /// Repeats the step that was last taken back.
    Redo,
    /// Opens the board editor in practice mode.
    EditBoard,
    /// Plays the replay of the game that has just ended.
    WatchReplay,
    /// Shows a good placement for the current piece. The game then no longer counts for the high scores.
    ShowHint,
    /// Opens an analysis of the mistakes in the game that has just ended.
    ReviewGame,
}

impl Command {
    /// Returns the player whom the command belongs to. That is the first player unless two players share
    /// the keyboard.
    pub fn side(self) -> Side {
        if let Command::SharedKeyboard(side, _) = self { side } else { Side::First }
    }

    /// Returns the group of key bindings in which this command's keys are configured. Commands that are not
    /// about the piece, such as `Pause`, are configured with the keys for one player.
    pub fn key_set(self) -> KeySet {
        if let Command::SharedKeyboard(..) = self { KeySet::TwoPlayers } else { KeySet::OnePlayer }
    }

    /// Returns what the command does to the piece. Returns `None` if it is not about the piece, or if the
    /// rules do not have its action, as when they have no hold.
    pub fn action(self, rules: &Rules) -> Option<Action> {
        match self {
            Command::Piece(action) | Command::SharedKeyboard(_, action) => {
                rules.allows(action).then_some(action)
            }
            Command::RotateInDefaultDirection => Some(rules.default_rotation),
            Command::Pause
            | Command::Restart
            | Command::Quit
            | Command::Undo
            | Command::Redo
            | Command::EditBoard
            | Command::WatchReplay
            | Command::ShowHint
            | Command::ReviewGame => None,
        }
    }
}
