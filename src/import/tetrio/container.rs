//! Finds the games in a TETR.IO file, whichever of its two layouts it has.
//!
//! | | old layout (to version 18 of the rules) | new layout |
//! |---|---|---|
//! | a single-player game | `data` | `replay` |
//! | a player's game in a match | `data[round].replays[player]` | `replay.rounds[round][player].replay` |
//! | options and name | in the `full` event | beside the events |
//! | totals | in the `end` event | beside the events |

use std::borrow::Cow;
use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::ending::{Ending, RecordedBoard, Totals};
use super::events::{Layout, RawEvent, TimedEvent, parse_events};
use super::frames_to_time;
use super::options::Options;
use crate::import::ImportError;
use crate::import::json::{BoundedList, parse_file, parse_part};
use crate::import::limits::{MAX_ROUNDS, MAX_TOTAL_TIME};

pub struct Container<'a> {
    /// TETR.IO's name for the mode, such as `league` or `40l`. It is empty for a match in a room.
    pub mode_name: String,
    pub date: Option<Timestamp>,
    pub games: Games<'a>,
}

pub enum Games<'a> {
    Solo(Box<RecordedGame<'a>>),
    /// The two players' games in each round, in the order of the file.
    Match(Vec<[RecordedGame<'a>; 2]>),
}

/// One player's game. Its parts are parsed when they are asked for, so that a fault in them refuses only this
/// game.
pub struct RecordedGame<'a> {
    /// The player's name as the file has it, which is not safe to show.
    pub username: String,
    layout: Layout,
    body: GameBody<'a>,
    /// The length of a single-player game in the old layout, in milliseconds.
    old_final_time: Option<f64>,
}

#[derive(Deserialize)]
struct TopLevel<'a> {
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    replay: Option<&'a RawValue>,
    #[serde(borrow)]
    endcontext: Option<&'a RawValue>,
    gametype: Option<String>,
    gamemode: Option<String>,
    #[serde(borrow)]
    ts: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct GameBody<'a> {
    #[serde(borrow)]
    events: Vec<RawEvent<'a>>,
    #[serde(borrow)]
    options: Option<&'a RawValue>,
    #[serde(borrow)]
    results: Option<&'a RawValue>,
}

// The parts of the new layout.

#[derive(Deserialize)]
struct NewReplay<'a> {
    #[serde(borrow)]
    rounds: Option<BoundedList<BoundedList<NewEntry<'a>, 2>, MAX_ROUNDS>>,
}

#[derive(Deserialize)]
struct NewEntry<'a> {
    username: String,
    #[serde(borrow)]
    replay: GameBody<'a>,
}

#[derive(Deserialize)]
struct NewResults {
    stats: Totals,
    gameoverreason: Option<String>,
}

// The parts of the old layout.

#[derive(Deserialize)]
struct OldRound<'a> {
    #[serde(borrow)]
    replays: BoundedList<GameBody<'a>, 2>,
}

#[derive(Deserialize)]
struct OldEndContext {
    #[serde(rename = "finalTime")]
    final_time: Option<f64>,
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
struct OldUsername {
    username: Option<String>,
}

#[derive(Deserialize)]
struct OldEndEvent<'a> {
    #[serde(borrow)]
    reason: Option<Cow<'a, str>>,
    export: OldExport,
}

#[derive(Deserialize)]
struct OldExport {
    stats: Totals,
    game: Option<FinalState>,
}

// The parts of an `end` event that hold the final board.

#[derive(Deserialize)]
struct NewEndEvent {
    game: Option<FinalState>,
}

#[derive(Deserialize)]
struct FinalState {
    board: Option<RecordedBoard>,
}

impl<'a> Container<'a> {
    pub fn parse(text: &'a str) -> Result<Container<'a>, ImportError> {
        let top_level: TopLevel = parse_file(text)?;
        let is_structured = |part: &&RawValue| part.get().starts_with(['{', '[']);
        let games = if let Some(replay) = top_level.replay.filter(is_structured) {
            parse_new_layout(replay)?
        } else if let Some(data) = top_level.data.filter(is_structured) {
            parse_old_layout(data, top_level.endcontext)?
        } else {
            return Err(ImportError::OtherKind);
        };
        let date = match top_level.ts {
            Some(date) => Some(parse_part(date, "the date")?),
            None => None,
        };
        let mode_name = top_level.gamemode.or(top_level.gametype).unwrap_or_default();
        Ok(Container { mode_name, date, games })
    }

    /// Returns the sum of the frames of all the games.
    pub fn total_frames(&self) -> u64 {
        let games = match &self.games {
            Games::Solo(game) => std::slice::from_ref(&**game),
            Games::Match(rounds) => rounds.as_flattened(),
        };
        games.iter().map(|game| u64::from(game.last_frame())).sum()
    }
}

fn parse_new_layout(replay: &RawValue) -> Result<Games<'_>, ImportError> {
    let new_game =
        |username, body| RecordedGame { username, layout: Layout::New, body, old_final_time: None };
    let NewReplay { rounds } = parse_part(replay, "the rounds")?;
    let Some(rounds) = rounds else {
        return Ok(Games::Solo(Box::new(new_game(String::new(), parse_part(replay, "the game")?))));
    };
    let mut games = Vec::new();
    for round in all_rounds(rounds)? {
        games.push(both_players(round)?.map(|entry| new_game(entry.username, entry.replay)));
    }
    Ok(Games::Match(games))
}

fn parse_old_layout<'a>(
    data: &'a RawValue,
    end_context: Option<&RawValue>,
) -> Result<Games<'a>, ImportError> {
    let is_match = data.get().starts_with('[');
    if !is_match {
        let mut game = RecordedGame::in_old_layout(parse_part(data, "the game")?)?;
        if let Some(end_context) = end_context {
            game.old_final_time = parse_part::<OldEndContext>(end_context, "the result")?.final_time;
        }
        return Ok(Games::Solo(Box::new(game)));
    }
    let mut games = Vec::new();
    for round in all_rounds::<OldRound>(parse_part(data, "the rounds")?)? {
        let [first, second] = both_players(round.replays)?;
        games.push([RecordedGame::in_old_layout(first)?, RecordedGame::in_old_layout(second)?]);
    }
    Ok(Games::Match(games))
}

fn all_rounds<T>(rounds: BoundedList<T, MAX_ROUNDS>) -> Result<Vec<T>, ImportError> {
    if rounds.length > MAX_ROUNDS { Err(ImportError::TooManyRounds) } else { Ok(rounds.items) }
}

fn both_players<T>(round: BoundedList<T, 2>) -> Result<[T; 2], ImportError> {
    if round.length > 2 {
        return Err(ImportError::unsupported(format!("a match between {} players", round.length)));
    }
    round.items.try_into().map_err(|_| ImportError::damaged("a round has fewer than two players"))
}

impl<'a> GameBody<'a> {
    fn first_event(&self, kind: &str) -> Result<&RawEvent<'a>, ImportError> {
        let event = self.events.iter().find(|event| event.kind == kind);
        event.ok_or_else(|| ImportError::damaged(format!("a game has no `{kind}` event")))
    }

    fn full_event(&self) -> Result<OldFullEvent<'a>, ImportError> {
        self.first_event("full")?.parse_data()
    }
}

impl<'a> RecordedGame<'a> {
    fn in_old_layout(body: GameBody<'a>) -> Result<RecordedGame<'a>, ImportError> {
        let OldUsername { username } = parse_part(body.full_event()?.options, "the options")?;
        Ok(RecordedGame {
            username: username.unwrap_or_default(),
            layout: Layout::Old,
            body,
            old_final_time: None,
        })
    }

    fn last_frame(&self) -> u32 {
        self.body.events.iter().map(|event| event.frame).max().unwrap_or(0)
    }

    /// Returns whether the file says that the player won the round.
    pub fn is_winner(&self) -> bool {
        self.ending().is_ok_and(|ending| ending.has_won)
    }

    pub fn options(&self) -> Result<Options, ImportError> {
        match self.layout {
            Layout::Old => {
                let full = self.body.full_event()?;
                Options::parse(full.options, full.game.and_then(|state| state.handling), self.layout)
            }
            Layout::New => {
                let options = self.body.options.ok_or(ImportError::damaged("a game has no options"))?;
                Options::parse(options, None, self.layout)
            }
        }
    }

    pub fn events(&self) -> Result<Vec<TimedEvent>, ImportError> {
        parse_events(&self.body.events, self.layout)
    }

    pub fn ending(&self) -> Result<Ending, ImportError> {
        let end_event = self.body.first_event("end");
        // In the new layout the totals are elsewhere, so a game that was left can do without the event.
        let frame = end_event.as_ref().map_or(self.last_frame(), |event| event.frame);
        let (totals, reason, final_state) = match self.layout {
            Layout::Old => {
                let end: OldEndEvent = end_event?.parse_data()?;
                (end.export.stats, end.reason.map(Cow::into_owned), end.export.game)
            }
            Layout::New => {
                let results = self.body.results.ok_or(ImportError::damaged("a game has no results"))?;
                let results: NewResults = parse_part(results, "the results")?;
                let final_state = match end_event {
                    Ok(event) => event.parse_data::<NewEndEvent>()?.game,
                    Err(_) => None,
                };
                (results.stats, results.gameoverreason, final_state)
            }
        };

        let time = match totals.final_time.or(self.old_final_time) {
            Some(milliseconds) => Duration::try_from_secs_f64(milliseconds / 1000.0)
                .map_err(|_| ImportError::damaged("the length of a game is not a time"))?,
            None => frames_to_time(frame.into()),
        };
        if time > MAX_TOTAL_TIME {
            return Err(ImportError::TooLong);
        }
        Ok(Ending {
            frame,
            length: Duration::from_millis((time.as_secs_f64() * 1000.0).round() as u64),
            has_won: matches!(reason.as_deref(), Some("winner" | "clear")),
            totals,
            board: final_state.and_then(|state| state.board),
        })
    }
}
