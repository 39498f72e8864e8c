//! Finds the games in a TETR.IO file, whichever of its two layouts it has.
//!
//! | | old layout (to version 18 of the rules) | new layout |
//! |---|---|---|
//! | a single-player game | `data` | `replay` |
//! | a player's game in a match | `data[round].replays[player]` | `replay.rounds[round][player].replay` |

use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::recorded_game::{GameBody, RecordedGame};
use crate::import::ImportError;
use crate::import::json::{BoundedList, is_object, parse_file, parse_part};
use crate::import::limits::{MAX_PIECES, MAX_ROUNDS, MAX_TOTAL_TIME};

pub struct Container<'a> {
    /// TETR.IO's name for the mode, such as `league` or `40l`. It is empty for a match in a room.
    pub mode_name: String,
    pub date: Option<Timestamp>,
    pub games: Games<'a>,
}

pub enum Games<'a> {
    Solo(Box<RecordedGame<'a>>),
    Match(Vec<RecordedRound<'a>>),
}

/// The two players' games in the order of the file, or the reason why the round cannot be read.
pub type RecordedRound<'a> = Result<[RecordedGame<'a>; 2], ImportError>;

type RawRounds<'a> = BoundedList<&'a RawValue, MAX_ROUNDS>;

#[derive(Deserialize)]
struct TopLevel<'a> {
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    replay: Option<&'a RawValue>,
    #[serde(borrow)]
    endcontext: Option<&'a RawValue>,
    #[serde(borrow)]
    gametype: Option<&'a RawValue>,
    #[serde(borrow)]
    gamemode: Option<&'a RawValue>,
    #[serde(borrow)]
    ts: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct NewReplay<'a> {
    #[serde(borrow)]
    rounds: Option<RawRounds<'a>>,
}

#[derive(Deserialize)]
struct NewEntry<'a> {
    username: Option<String>,
    #[serde(borrow)]
    replay: GameBody<'a>,
}

#[derive(Deserialize)]
struct OldRound<'a> {
    #[serde(borrow)]
    replays: BoundedList<GameBody<'a>, 2>,
}

impl<'a> Container<'a> {
    pub fn parse(text: &'a str) -> Result<Container<'a>, ImportError> {
        let top_level: TopLevel = parse_file(text)?;
        let mode = top_level.gamemode.or(top_level.gametype);
        let mode_name: String =
            mode.and_then(|name| serde_json::from_str(name.get()).ok()).unwrap_or_default();
        if mode_name == "zenith" {
            return Err(ImportError::unsupported("Quick Play"));
        }
        // Other programs write JSON with `data` and `events` too, and their files are not damaged replays.
        let is_surely_replay = mode.or(top_level.ts).or(top_level.endcontext).is_some();
        let games = match top_level.games() {
            Err(ImportError::Damaged(_)) if !is_surely_replay => return Err(ImportError::OtherKind),
            games => games?,
        };
        let date = top_level.ts.map(|date| serde_json::from_str(date.get()));
        // The rules of garbage depend on the date, so one that cannot be read is not ignored.
        let date = date.transpose().map_err(|_| ImportError::damaged("its date (`ts`) cannot be read"))?;
        Ok(Container { mode_name, date, games })
    }

    /// Refuses a file whose games together are too long, or have too many pieces.
    pub fn check_limits(&self) -> Result<(), ImportError> {
        let games: Vec<&RecordedGame> = match &self.games {
            Games::Solo(game) => vec![game],
            Games::Match(rounds) => rounds.iter().flatten().flatten().collect(),
        };
        let times = games.iter().map(|game| game.longest_time());
        if times.fold(Duration::ZERO, Duration::saturating_add) > MAX_TOTAL_TIME {
            return Err(ImportError::TooLong);
        }
        let piece_counts = games.iter().flat_map(|game| &game.ending).map(|ending| ending.totals.pieces);
        if piece_counts.fold(0, u32::saturating_add) > MAX_PIECES {
            return Err(ImportError::TooManyPieces);
        }
        Ok(())
    }
}

impl<'a> TopLevel<'a> {
    fn games(&self) -> Result<Games<'a>, ImportError> {
        if let Some(replay) = self.replay.filter(|replay| is_object(replay)) {
            let NewReplay { rounds } = parse_part(replay, "the rounds")?;
            if let Some(rounds) = rounds {
                return parse_rounds(rounds, parse_new_round);
            }
            let game = RecordedGame::in_new_layout(parse_part(replay, "the game")?, String::new());
            return Ok(Games::Solo(Box::new(game)));
        }
        let Some(data) = self.data else { return Err(ImportError::OtherKind) };
        if !is_object(data) {
            return parse_rounds(parse_part(data, "the rounds")?, parse_old_round);
        }
        let game = RecordedGame::in_old_layout(parse_part(data, "the game")?, self.endcontext)?;
        Ok(Games::Solo(Box::new(game)))
    }
}

/// Parses each round. It fails unless at least one of them can be read.
fn parse_rounds<'a>(
    rounds: RawRounds<'a>,
    parse_round: fn(&'a RawValue) -> RecordedRound<'a>,
) -> Result<Games<'a>, ImportError> {
    let parsed_rounds: Vec<RecordedRound> = rounds.items.into_iter().map(parse_round).collect();
    if parsed_rounds.iter().all(Result::is_err) {
        let first_error = parsed_rounds.into_iter().find_map(Result::err);
        return Err(first_error.unwrap_or_else(|| ImportError::damaged("the match has no rounds")));
    }
    if rounds.length > MAX_ROUNDS {
        return Err(ImportError::TooManyRounds);
    }
    Ok(Games::Match(parsed_rounds))
}

fn parse_new_round(round: &RawValue) -> RecordedRound<'_> {
    let entries: [NewEntry; 2] = both_players(parse_part(round, "the round")?)?;
    Ok(entries.map(|entry| RecordedGame::in_new_layout(entry.replay, entry.username.unwrap_or_default())))
}

fn parse_old_round(round: &RawValue) -> RecordedRound<'_> {
    let OldRound { replays } = parse_part(round, "the round")?;
    let [first, second] = both_players(replays)?;
    Ok([RecordedGame::in_old_layout(first, None)?, RecordedGame::in_old_layout(second, None)?])
}

fn both_players<T>(round: BoundedList<T, 2>) -> Result<[T; 2], ImportError> {
    if round.length > 2 {
        return Err(ImportError::unsupported(format!("a match between {} players", round.length)));
    }
    round.items.try_into().map_err(|_| ImportError::damaged("a round has fewer than two players"))
}
