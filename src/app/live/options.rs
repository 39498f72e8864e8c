//! The options with which a screen adapts a [`LiveRound`](super::LiveRound), which runs one *round* (the game
//! of one player, or of two side by side) in real time. They are what distinguishes a normal game from the
//! demo, a training exercise or a network match.

use super::bot::PieceController;

/// When the game's clock starts, both at the beginning of a round and after a pause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClockStart {
    /// The clock starts immediately.
    Immediately,
    /// The clock starts after a countdown where one is called for, and otherwise immediately. A timed mode
    /// has a countdown at its beginning. A round between two humans has one in every mode, and also after
    /// each pause.
    AfterCountdown,
    /// The clock starts with the first key that controls the piece.
    OnFirstKey,
}

/// The options of one live round.
pub struct RoundOptions {
    /// Who controls the first player's pieces. The second player, if any, is part of the round's own setup.
    pub first_player_controller: PieceController,
    /// When the clock starts.
    pub clock_start: ClockStart,
    /// Whether the round is saved among the player's games.
    pub is_saved: bool,
    /// Whether an interruption, such as the terminal losing the focus, stops the clock. If this is `false`,
    /// an interruption only releases the held keys.
    pub can_pause: bool,
}

impl RoundOptions {
    /// The options of a normal game. Other screens start from these and override what differs.
    pub const PLAY: RoundOptions = RoundOptions {
        first_player_controller: PieceController::Keyboard,
        clock_start: ClockStart::AfterCountdown,
        is_saved: true,
        can_pause: true,
    };
}
