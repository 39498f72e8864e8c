//! Finds the parts of one player's game in a TETR.IO file.
//!
//! | | old layout | new layout |
//! |---|---|---|
//! | options and name | in the `full` event | beside the events |
//! | totals | in the `end` event | beside the events |
//! | final board | in the `end` event | in the `end` event of a league match |

use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::ending::{Ending, RecordedBoard, Totals};
use super::events::{Layout, RawEvent, TimedEvent, parse_events};
use super::frames_to_time;
use super::options::Options;
use crate::import::ImportError;
use crate::import::json::is_object;
use crate::import::members::Members;

/// One player's game. Its options and its events are parsed when they are asked for, so that a fault in them
/// refuses only this game.
pub struct RecordedGame<'a> {
    /// The player's name as the file has it, which is not safe to show.
    pub username: String,
    pub layout: Layout,
    body: GameBody<'a>,
    pub ending: Result<Ending, ImportError>,
}

/// The object that holds a game's events.
#[derive(Deserialize)]
pub struct GameBody<'a> {
    #[serde(borrow)]
    events: Vec<RawEvent<'a>>,
    #[serde(borrow)]
    options: Option<&'a RawValue>,
    #[serde(borrow)]
    results: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct OldFullEvent<'a> {
    #[serde(borrow)]
    options: &'a RawValue,
    #[serde(borrow)]
    game: Option<OldStartState<'a>>,
}

#[derive(Deserialize)]
struct OldStartState<'a> {
    #[serde(borrow)]
    handling: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct OldEndEvent<'a> {
    reason: Option<String>,
    #[serde(borrow)]
    export: OldExport<'a>,
}

#[derive(Deserialize)]
struct OldExport<'a> {
    #[serde(borrow)]
    stats: &'a RawValue,
    game: Option<FinalState>,
}

#[derive(Deserialize)]
struct NewEndEvent {
    game: Option<FinalState>,
}

#[derive(Deserialize)]
struct FinalState {
    board: Option<RecordedBoard>,
}

impl<'a> RecordedGame<'a> {
    pub fn in_new_layout(body: GameBody<'a>, username: String) -> RecordedGame<'a> {
        RecordedGame { username, layout: Layout::New, ending: body.new_ending(), body }
    }

    /// Creates a game of the old layout. The `end_context` of a single-player game gives its exact length.
    pub fn in_old_layout(
        body: GameBody<'a>,
        end_context: Option<&RawValue>,
    ) -> Result<RecordedGame<'a>, ImportError> {
        let options = Members::parse(body.full_event()?.options, "the options")?;
        let username = options.text("username").unwrap_or_default();
        Ok(RecordedGame { username, layout: Layout::Old, ending: body.old_ending(end_context), body })
    }

    /// Returns the longer of the time that the events take and the length that the file states.
    pub fn longest_time(&self) -> Duration {
        let stated_length = self.ending.as_ref().map_or(Duration::ZERO, |ending| ending.length);
        stated_length.max(frames_to_time(self.body.last_frame().into()))
    }

    /// Returns whether the file says that the player won the round.
    pub fn is_winner(&self) -> bool {
        self.ending.as_ref().is_ok_and(|ending| ending.has_won)
    }

    pub fn options(&self) -> Result<Options, ImportError> {
        match self.layout {
            Layout::Old => {
                let full = self.body.full_event()?;
                Options::parse(full.options, full.game.and_then(|state| state.handling))
            }
            Layout::New => {
                let options = self.body.options.ok_or(ImportError::damaged("a game has no options"))?;
                Options::parse(options, None)
            }
        }
    }

    pub fn events(&self) -> Result<Vec<TimedEvent>, ImportError> {
        parse_events(&self.body.events, self.layout)
    }
}

impl<'a> GameBody<'a> {
    fn first_event(&self, kind: &str) -> Result<&RawEvent<'a>, ImportError> {
        let event = self.events.iter().find(|event| event.kind == kind);
        event.ok_or_else(|| ImportError::damaged(format!("a game has no `{kind}` event")))
    }

    fn full_event(&self) -> Result<OldFullEvent<'a>, ImportError> {
        self.first_event("full")?.parse_data()
    }

    fn last_frame(&self) -> u32 {
        self.events.iter().map(|event| event.frame).max().unwrap_or(0)
    }

    fn old_ending(&self, end_context: Option<&RawValue>) -> Result<Ending, ImportError> {
        let end_event = self.first_event("end")?;
        let OldEndEvent { reason, export } = end_event.parse_data()?;
        let mut totals = Totals::parse(export.stats)?;
        if let Some(end_context) = end_context.filter(|end_context| is_object(end_context)) {
            totals.final_time = Members::parse(end_context, "the result")?.amount("finalTime")?;
        }
        Ok(Ending::new(end_event.frame, reason, totals, export.game.and_then(|state| state.board)))
    }

    fn new_ending(&self) -> Result<Ending, ImportError> {
        let results = self.results.ok_or(ImportError::damaged("a game has no results"))?;
        let results = Members::parse(results, "the results")?;
        let totals = Totals::parse(results.raw("stats").ok_or_else(|| results.missing("stats"))?)?;

        // The totals are not in the `end` event, so a game that was left can do without it.
        let end_event = self.first_event("end").ok();
        let frame = end_event.map_or_else(|| self.last_frame(), |event| event.frame);
        let board = match end_event.filter(|event| event.has_data()) {
            Some(event) => event.parse_data::<NewEndEvent>()?.game.and_then(|state| state.board),
            None => None,
        };
        Ok(Ending::new(frame, results.text("gameoverreason"), totals, board))
    }
}
