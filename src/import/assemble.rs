//! Builds our own replay from the games that a simulator has played.

use jiff::Timestamp;

use super::ImportError;
use super::game_log::PlayedGame;
use crate::game::{Mode, PlayerSetup, Rules, Setup};
use crate::replay::{ImportedPlayer, Origin, Replay, Source, TimedEvent};
use crate::round::{HumanMatch, MatchScore, PlayerName, Side, Venue};

/// What kind of game was played, in the other program's terms and in ours.
#[derive(Clone, Copy)]
pub struct GameKind {
    pub source: Source,
    pub date: Option<Timestamp>,
    /// The rule set under which the game is reviewed and retried.
    pub rules: &'static Rules,
    /// Our mode that is nearest to the other program's.
    pub mode: &'static Mode,
    /// The number of lines or rows of garbage to clear, if the game is a race.
    pub goal: Option<u32>,
    /// Whether the game is a round of a match that had the same surge as `rules`.
    pub has_surge: bool,
}

/// The place of a round in its match.
pub struct RoundInMatch {
    /// The number of the round, counted from 1.
    pub number: u32,
    pub names: [PlayerName; 2],
    /// How the match stood before the round.
    pub score: MatchScore,
}

/// Returns the replay of a single-player game.
pub fn solo_replay(kind: GameKind, game: PlayedGame) -> Result<Replay, ImportError> {
    let replay = replay_of(kind, &[game], None);
    check_steps(&replay)?;
    Ok(replay)
}

/// Returns the replay of a round, as the first of the two players saw it.
pub fn round_replay(
    kind: GameKind,
    games: [PlayedGame; 2],
    round: RoundInMatch,
) -> Result<Replay, ImportError> {
    let mut replay = replay_of(kind, &games, Some(round.number));
    let second_setup =
        PlayerSetup { repeat_timing_overrides: games[1].handling, ..replay.setup.player_setup() };
    replay.human_match = Some(HumanMatch {
        venue: Venue::Imported,
        host: Side::First,
        names: round.names,
        second_setup,
        score: round.score,
    });
    check_steps(&replay)?;
    Ok(replay)
}

fn replay_of(kind: GameKind, games: &[PlayedGame], round: Option<u32>) -> Replay {
    let mut players: [ImportedPlayer; 2] = Default::default();
    let mut events = Vec::new();
    for (side, game) in Side::BOTH.into_iter().zip(games) {
        players[side as usize] =
            ImportedPlayer { pieces: game.pieces.as_slice().into(), length: game.length };
        events.extend(game.events.iter().map(|&(tick, event)| TimedEvent { tick, side, event }));
    }
    // The sort is stable, so each player's events stay in their order.
    events.sort_by_key(|event| event.tick);

    let setup = Setup {
        rules: kind.rules,
        mode: kind.mode,
        custom_goal: kind.mode.normalise_custom_goal(kind.goal),
        level: kind.rules.first_level,
        repeat_timing_overrides: games[0].handling,
        ..Setup::default()
    };
    Replay {
        setup,
        origin: Some(Origin {
            source: kind.source,
            date: kind.date,
            round,
            has_surge: kind.has_surge,
            players,
        }),
        end_tick: events.last().map_or(0, |last| last.tick),
        events,
        ..Replay::default()
    }
}

/// Makes sure that our game can follow every step, as it must when the saved replay is read again.
fn check_steps(replay: &Replay) -> Result<(), ImportError> {
    match replay.first_impossible_step() {
        Some((_index, cause)) => Err(cause.into()),
        None => Ok(()),
    }
}
