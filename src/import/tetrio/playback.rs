//! Plays one player's game in a TETR.IO file, and checks it against the file.
//!
//! Two rules are not known for certain. If a game depends on one of them, and does not match the file under
//! the likelier reading, it is played again under the other.

use jiff::Timestamp;

use super::attack::MiniQuad;
use super::container::Container;
use super::ending::Ending;
use super::events::{Event, Layout, TimedEvent};
use super::options::Options;
use super::recorded_game::RecordedGame;
use super::simulator::{Conditions, Simulator};
use crate::game::Action;
use crate::import::ImportError;
use crate::import::game_log::PlayedGame;

pub fn play(
    container: &Container,
    recorded: &RecordedGame,
    options: &Options,
    is_match: bool,
) -> Result<PlayedGame, ImportError> {
    let events = recorded.events()?;
    let ending = recorded.ending.as_ref().map_err(ImportError::clone)?;
    let is_old_layout = recorded.layout == Layout::Old;
    let conditions = Conditions {
        // The old layout went out of use before any of the changes that depend on the date.
        date: container.date.or(is_old_layout.then_some(Timestamp::UNIX_EPOCH)),
        is_match,
        // The new layout leaves out only defaults, and it writes this option whenever it is on.
        allows_180: options.allows_180.unwrap_or(is_old_layout),
        mini_quad: MiniQuad::LikeQuad,
    };
    let mut result = play_with_either_mini_quad(options, &events, ending, conditions);
    if result.is_err() && options.allows_180.is_none() && uses_180(&events) {
        let conditions = Conditions { allows_180: !conditions.allows_180, ..conditions };
        result = play_with_either_mini_quad(options, &events, ending, conditions).or(result);
    }

    if !is_match {
        ending.check_objective(options.objective)?;
    }

    // Only a final board can show that an option which the simulator ignores has made no difference.
    let receives_garbage = events.iter().any(|timed| matches!(timed.event, Event::Attack(_)));
    let is_confirmed_by_board = result.is_ok() && ending.board.is_some();
    if let Some(key) = options.ignored_garbage_option
        && receives_garbage
        && !is_confirmed_by_board
    {
        return Err(ImportError::unsupported(format!("a game with the garbage option `{key}`")));
    }
    result
}

fn uses_180(events: &[TimedEvent]) -> bool {
    events
        .iter()
        .any(|timed| matches!(&timed.event, Event::Key(key) if key.action == Some(Action::Rotate180)))
}

/// Plays the game under the `conditions`. If that fails after a mini spin of four lines, it tries the other
/// value of such a clear. Only one of the two values can give the recorded attack.
fn play_with_either_mini_quad(
    options: &Options,
    events: &[TimedEvent],
    ending: &Ending,
    conditions: Conditions,
) -> Result<PlayedGame, ImportError> {
    let mut simulator = Simulator::new(options, conditions);
    let checked = simulator.play(events, ending).and_then(|()| ending.check(&simulator, conditions.is_match));
    let Err(error) = checked else { return Ok(simulator.into_played_game(ending)) };
    if simulator.totals.mini_quads == 0 || conditions.mini_quad == MiniQuad::LikeFullSpin {
        return Err(error);
    }
    let conditions = Conditions { mini_quad: MiniQuad::LikeFullSpin, ..conditions };
    play_with_either_mini_quad(options, events, ending, conditions).map_err(|_| error)
}
