//! The options with which a screen adapts a [`LiveRound`](super::LiveRound), which runs one *round* (the game
//! of one player, or of two side by side) in real time. They are what distinguishes a normal game from the
//! demo (in which the player watches a bot), a training exercise or a network match.

use super::bot::PieceController;

/// When the game's clock starts, both at the beginning of a round and after a pause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClockStart {
    /// The clock starts immediately.
    Immediately,
    /// The clock starts after a countdown in two cases: at the beginning of a mode that shows a clock, such
    /// as a sprint, and at every start or resumption of a round between two humans. Otherwise it starts
    /// immediately.
    AfterCountdown,
    /// The clock starts with the first key that controls the piece.
    OnFirstKey,
}

/// The options of one live round.
pub struct RoundOptions {
    /// Whether the keyboard or a bot controls the first player's pieces. There is no such option for the
    /// second player, because the round's setup already says who that is.
    pub first_player_controller: PieceController,
    /// When the clock starts.
    pub clock_start: ClockStart,
    /// Whether the round's result and replay are saved to the disk.
    pub is_saved: bool,
    /// Whether an interruption, such as the terminal losing the focus, stops the clock. If this is `false`,
    /// an interruption only releases the held keys.
    pub can_pause: bool,
}

impl RoundOptions {
    /// The options of a normal game. Other screens start from these and override what differs.
    pub const NORMAL_GAME: RoundOptions = RoundOptions {
        first_player_controller: PieceController::Keyboard,
        clock_start: ClockStart::AfterCountdown,
        is_saved: true,
        can_pause: true,
    };
}
