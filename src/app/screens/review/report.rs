//! Everything that the review screen knows about one game. It is gathered once, on a worker thread.
//!
//! Pieces are identified by their index, counted from 0. The player sees them numbered from 1.

use crate::coach::{
    GameAnalysis, GameHistory, GameSpeed, Grade, Metric, Mistake, PieceTiming, Review, format_seconds,
};
use crate::game::{Game, HEIGHT, Rules};
use crate::replay::{Replay, Timeline};
use crate::store::{Record, ScoreTable, Store};

/// How the player has done in their other games with the same rules and mode. A field is `None` if the saved
/// games do not give it, as when the reviewed game is not one of them.
#[derive(Default)]
pub struct Baseline {
    /// The saved result of the reviewed game itself.
    pub own_record: Option<Record>,
    pub best_other_game: Option<Record>,
    /// The mean accuracy of the latest games, as a percentage.
    pub usual_accuracy: Option<u64>,
    /// The mean speed of the latest games, in hundredths of a piece per second.
    pub usual_speed: Option<u64>,
}

impl Baseline {
    fn load(replay: &Replay, store: &Store) -> Baseline {
        let Some(game_id) = &replay.id else { return Baseline::default() };
        let records = store.records().value;
        let coach_history = store.coach_history().value;
        let table = ScoreTable::for_game(replay);
        let other_games =
            records.games.iter().filter(|game| game.score_table() == table && game.id != *game_id);
        let history = GameHistory::for_table(table, other_games.collect(), &coach_history);
        Baseline {
            own_record: records.games.iter().find(|game| game.id == *game_id).cloned(),
            best_other_game: records.ranking(table, game_id).best_other_game,
            usual_accuracy: history.trend(Metric::Accuracy).recent_mean(),
            usual_speed: history.trend(Metric::Speed).recent_mean(),
        }
    }
}

pub struct GameReport {
    /// The coach's findings, which include a *verdict* (a grade, and the coach's own move) for each piece.
    pub review: Review,
    /// The game's replay, from which the board at any piece can be rebuilt.
    pub timeline: Timeline,
    pub analysis: GameAnalysis,
    pub baseline: Baseline,
    /// The height of the stack in rows after each piece, without any part that is above the playfield.
    pub stack_heights: Vec<u32>,
    /// The blamed piece of every incident, starting with those that mattered most.
    pub mistakes: Vec<usize>,
}

impl GameReport {
    /// Plays the replay again and reads the saved games, so it must not be called on the main loop.
    pub fn new(review: Review, timeline: Timeline, store: &Store) -> GameReport {
        let replay = &timeline.replay;
        let height_of = |game: &Game| (game.board.stack_without_full_rows().len() as u32).min(HEIGHT as u32);
        // The board after a piece is the board on which the next one spawns.
        let mut stack_heights: Vec<u32> =
            replay.played_pieces().skip(1).map(|played| height_of(&played.game_before)).collect();
        stack_heights.resize(review.verdicts.len(), height_of(&review.final_state.game));
        GameReport {
            analysis: GameAnalysis::new(replay, &review, store),
            baseline: Baseline::load(replay, store),
            stack_heights,
            mistakes: review.all_mistakes(),
            review,
            timeline,
        }
    }

    /// Returns the reviewed player's game at its end.
    pub fn final_game(&self) -> &Game {
        &self.review.final_state.game
    }

    pub fn rules(&self) -> &'static Rules {
        self.final_game().rules
    }

    pub fn piece_count(&self) -> usize {
        self.review.verdicts.len()
    }

    /// Returns the speed of the game, or `None` if its replay has no timing.
    pub fn speed(&self) -> Option<&GameSpeed> {
        self.analysis.speed.as_ref()
    }

    /// Returns the time and the keys that a piece took, or `None` if the replay has no timing.
    pub fn timing_of(&self, piece: usize) -> Option<&PieceTiming> {
        self.speed().map(|speed| &speed.timing.pieces[piece])
    }

    /// Returns the pieces that had a pause, starting with the longest pause.
    pub fn pauses(&self) -> &[usize] {
        self.speed().map_or(&[], |speed| &speed.timing.pauses)
    }

    /// Returns the game at the moment when a piece spawned.
    pub fn game_before(&self, piece: usize) -> Game {
        self.timeline.at_piece(piece as u32).game().clone()
    }

    /// Formats a number of ticks as a length of time, such as `1.9 s` or `30.8 min`.
    pub fn format_ticks(&self, ticks: u32) -> String {
        format_seconds(self.rules().duration_of(ticks))
    }

    /// Returns whether a move is an inaccuracy or worse, in a position that the best move would have
    /// survived.
    pub fn can_retry(&self, piece: usize) -> bool {
        let verdict = &self.review.verdicts[piece];
        // Grades are ordered from the best to the worst.
        verdict.grade >= Grade::Inaccuracy && !verdict.was_already_lost
    }

    /// Returns the position of a piece, for the player to try again.
    pub fn position_to_retry(&self, piece: usize) -> Mistake {
        Mistake {
            game_before: self.game_before(piece),
            // With the game's seed, the same pieces follow in the retry.
            seed: self.timeline.replay.setup.seed,
            // The coach compares the retry only with moves that this player could make, judging by their
            // habits: how fast they were, and which keys they used.
            habits: self.review.habits[piece].clone(),
            verdict: self.review.verdicts[piece].clone(),
        }
    }
}
