//! Defines [`Event`], the input of a round, which is one game for a single player or two games played against
//! each other. A replay is a list of events with their times.

use crate::game::Input;
use crate::game::imported::Step;

/// Something that happens to one player of a round.
///
/// Apart from the passing of time, only events change a player's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The player taps, presses or releases a key.
    Key(Input),
    /// The player receives an attack of this many garbage rows: grey rows with one hole, which will rise
    /// from the bottom of their board. The column of the hole is not part of the event, since it follows
    /// from the round's random seed.
    Garbage(u8),
    /// The player gives up, and so loses the round.
    Forfeit,
    /// No more events will arrive from the player, for example because their network connection is lost.
    /// Their game stops where it is, and does not count as a defeat.
    Disconnected,
    /// The game takes a step that another program took. Only an imported game has these events. Its keys are
    /// counted, but move nothing.
    Step(Step),
}
