//! Defines [`GameLog`], in which a simulator writes down one player's game as it plays it.

use std::time::Duration;

use crate::game::imported::{PiecePosition, Step};
use crate::game::rules::DEFAULT_TICK;
use crate::game::{Input, Piece, PieceKind, RepeatTimingOverrides};
use crate::round::Event;

/// One player's events so far, each with the tick of our own game's clock in which it happened.
#[derive(Default)]
pub struct GameLog {
    events: Vec<(u32, Event)>,
    /// The tick that new events get.
    tick: u32,
    /// Where the falling piece was last seen.
    last_position: Option<PiecePosition>,
}

/// One player's whole game, after it has been checked against its file.
pub struct PlayedGame {
    /// The events in order, each with its tick. The last one ends the game.
    pub events: Vec<(u32, Event)>,
    /// The pieces in the order in which they were dealt, in whole bags.
    pub pieces: Vec<PieceKind>,
    pub length: Duration,
    /// The player's timing for held keys, from which the coach knows how fast they reach a wall.
    pub handling: RepeatTimingOverrides,
}

/// Returns the whole ticks in a time, after that has been rounded to milliseconds as a game's length is. A
/// clock that shows hundredths of a second then reads the same for the ticks as for the length.
fn whole_ticks(time: Duration) -> u32 {
    const HALF_MILLISECOND: Duration = Duration::from_micros(500);
    ((time + HALF_MILLISECOND).as_nanos() / DEFAULT_TICK.as_nanos()) as u32
}

impl GameLog {
    /// Sets the time of the events that follow. The log's clock never runs backwards.
    pub fn set_time(&mut self, time: Duration) {
        self.tick = self.tick.max(whole_ticks(time));
    }

    pub fn add_key(&mut self, input: Input) {
        self.events.push((self.tick, Event::Key(input)));
    }

    pub fn add_step(&mut self, step: Step) {
        if let Step::Spawn(position) | Step::Hold(position) | Step::Move(position) = step {
            self.last_position = Some(position);
        }
        self.events.push((self.tick, Event::Step(step)));
    }

    /// Notes where the falling piece is now. Of several moves in a row within one tick, only the last is
    /// kept, since no frame could show the others.
    pub fn add_move(&mut self, piece: &Piece) {
        let position = PiecePosition::from_piece(piece);
        if self.last_position == Some(position) {
            return;
        }
        if let Some(&(tick, Event::Step(Step::Move(_)))) = self.events.last()
            && tick == self.tick
        {
            self.events.pop();
        }
        self.add_step(Step::Move(position));
    }

    /// Ends the game after `length`, or with its last event if that is later, and returns all its events.
    pub fn finish(mut self, length: Duration, has_won: bool) -> Vec<(u32, Event)> {
        self.set_time(length);
        self.add_step(if has_won { Step::Win } else { Step::Lose });
        self.events
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_reads_the_same_for_the_ticks_of_a_game_as_for_its_length() {
        let mut log = GameLog::default();
        log.set_time(Duration::from_nanos(99_999_999));
        log.add_step(Step::Score(1));
        let ticks: Vec<u32> =
            log.finish(Duration::from_millis(47_698), true).iter().map(|event| event.0).collect();
        assert_eq!(ticks, [10, 4769]);
    }
}
