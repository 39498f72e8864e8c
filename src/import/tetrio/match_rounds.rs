//! Plays the rounds of a TETR.IO match, with each player on the same side in all of them.

use super::container::{Container, RecordedRound};
use super::playback::play;
use super::recorded_game::RecordedGame;
use crate::game::mode::VERSUS;
use crate::import::assemble::{GameKind, RoundInMatch, round_replay};
use crate::import::{GameError, ImportError, ImportedFile};
use crate::replay::{Replay, Source};
use crate::round::{MatchScore, PlayerName, Side};

/// Only this much of a name is read. TETR.IO allows 16 characters.
const MAX_USERNAME_CHARS: usize = 200;

/// The games of a round, indexed by [`Side`], or the reason why the round cannot be read.
type OrderedRound<'a> = Result<[&'a RecordedGame<'a>; 2], ImportError>;

pub fn read(container: &Container, rounds: &[RecordedRound]) -> ImportedFile {
    let usernames = rounds.iter().flatten().next().map(usernames_of).unwrap_or_default();
    let names = player_names(usernames);
    let rounds: Vec<OrderedRound> = rounds.iter().map(|round| order_players(round, usernames)).collect();
    let scores = scores_before(&rounds);

    let mut games = Vec::new();
    for (number, (round, score)) in (1..).zip(rounds.into_iter().zip(scores)) {
        let place = RoundInMatch { number, names: names.clone(), score };
        let round = round.map_err(|cause| GameError { round: Some(number), player: None, cause });
        games.push(round.and_then(|recorded| read_round(container, recorded, place)));
    }
    ImportedFile { names: Some(names), games }
}

fn usernames_of<'a>(games: &'a [RecordedGame; 2]) -> [&'a str; 2] {
    games.each_ref().map(|game| game.username.as_str())
}

/// Puts the games of a round in the order of `usernames`. The file's order changes from round to round.
fn order_players<'a>(round: &'a RecordedRound<'a>, usernames: [&str; 2]) -> OrderedRound<'a> {
    let games = round.as_ref().map_err(ImportError::clone)?;
    let [first, second] = games;
    if usernames_of(games) == usernames {
        Ok([first, second])
    } else if usernames_of(games) == [usernames[1], usernames[0]] {
        Ok([second, first])
    } else {
        Err(ImportError::unsupported("a round between other players than those of the first round"))
    }
}

/// Makes two names that are safe to show, and that differ in more than letter case.
fn player_names(usernames: [&str; 2]) -> [PlayerName; 2] {
    let fallbacks = ["player 1", "player 2"];
    let names = [0, 1].map(|index| {
        let start: String = usernames[index].chars().take(MAX_USERNAME_CHARS).collect();
        PlayerName::new(&start).or_fallback(fallbacks[index])
    });
    if names[0].matches(&names[1]) { fallbacks.map(PlayerName::new) } else { names }
}

fn winner_of(round: &OrderedRound) -> Option<Side> {
    let games = round.as_ref().ok()?;
    Side::BOTH.into_iter().find(|&side| games[side as usize].is_winner())
}

/// Returns how the match stood before each round. A file does not say how many wins the match was played to,
/// so that is taken to be the fewest with which nobody had won it before its last round.
fn scores_before(rounds: &[OrderedRound]) -> Vec<MatchScore> {
    let mut wins_before_each_round = Vec::new();
    let mut wins = [0; 2];
    for round in rounds {
        wins_before_each_round.push(wins);
        if let Some(winner) = winner_of(round) {
            // A replay cannot hold a higher score.
            wins[winner as usize] = (wins[winner as usize] + 1).min(MatchScore::MAX_FIRST_TO - 1);
        }
    }
    let first_to = wins_before_each_round.iter().flatten().max().map_or(1, |most_wins| most_wins + 1);
    let to_score = |rounds_won| MatchScore { rounds_won, ..MatchScore::new(first_to) };
    wins_before_each_round.into_iter().map(to_score).collect()
}

fn read_round(
    container: &Container,
    recorded: [&RecordedGame; 2],
    round: RoundInMatch,
) -> Result<Replay, GameError> {
    let number = Some(round.number);
    let play_side = |side: Side| {
        let recorded = recorded[side as usize];
        let is_match = true;
        let played = recorded
            .options()
            .and_then(|options| Ok((play(container, recorded, &options, is_match)?, options)));
        played.map_err(|cause| {
            // Both players have the same rules, so such a refusal is not about one of them.
            let is_about_rules = matches!(cause, ImportError::Unsupported(_));
            let player = (!is_about_rules).then(|| round.names[side as usize].clone());
            GameError { round: number, player, cause }
        })
    };
    let (first_game, options) = play_side(Side::First)?;
    let (second_game, _) = play_side(Side::Second)?;

    let source = if container.mode_name == "league" { Source::TetrioLeague } else { Source::TetrioRoom };
    let has_surge = options.attack.surge() == options.rules.attack.surge();
    let kind =
        GameKind { source, date: container.date, rules: options.rules, mode: &VERSUS, goal: None, has_surge };
    round_replay(kind, [first_game, second_game], round).map_err(|cause| GameError {
        round: number,
        player: None,
        cause,
    })
}
