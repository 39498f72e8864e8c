//! The options with which a screen adapts a [`LiveRound`](super::LiveRound), the game that it runs in real
//! time. They are what distinguishes a normal game from the demo, a training exercise or a network match.

use super::bot::Player;

/// When the game's clock starts, both at the beginning of a round and after a pause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begins {
    /// The clock starts immediately.
    AtOnce,
    /// The clock starts after a countdown where one is called for, and otherwise immediately. A timed mode
    /// has a countdown at its beginning. A round between two humans has one in every mode, and also after
    /// each pause.
    AfterCountdown,
    /// The clock starts with the first key that controls the piece.
    WithAKey,
}

/// The options of one live round.
pub struct Policy {
    /// Who controls the first player's pieces. The second player, if any, is part of the round's own setup.
    pub player: Player,
    /// When the clock starts.
    pub begins: Begins,
    /// Whether the round is saved among the player's games.
    pub is_kept: bool,
    /// Whether an interruption, such as the terminal losing the focus, stops the clock. If this is `false`,
    /// an interruption only releases the held keys.
    pub may_pause: bool,
}

impl Policy {
    /// The options of a normal game. Other screens start from these and override what differs.
    pub const PLAY: Policy =
        Policy { player: Player::Keyboard, begins: Begins::AfterCountdown, is_kept: true, may_pause: true };
}
