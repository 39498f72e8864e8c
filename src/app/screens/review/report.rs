//! Everything that the review screen knows about one game. It is gathered once, on a worker thread.
//!
//! Pieces are identified by their index, counted from 0. The player sees them numbered from 1.

use crate::coach::{GameHistory, GameTiming, Grade, Metric, Mistake, Review};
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
    pub timing: GameTiming,
    pub baseline: Baseline,
    /// The height of the stack in rows after each piece, without any part that is above the playfield.
    pub stack_heights: Vec<u32>,
    /// Every mistake and blunder, starting with those that mattered most.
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
            timing: GameTiming::measure(replay),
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

    /// Returns the game at the moment when a piece spawned.
    pub fn game_before(&self, piece: usize) -> Game {
        self.timeline.at_piece(piece as u32).game().clone()
    }

    /// Formats a number of ticks as a length of time, such as `1.9 s` or `30.8 min`.
    pub fn format_ticks(&self, ticks: u32) -> String {
        const SECONDS_PER_MINUTE: f64 = 60.0;
        const MAX_SHOWN_SECONDS: f64 = 200.0;
        let seconds = self.rules().duration_of(ticks).as_secs_f64();
        if seconds < MAX_SHOWN_SECONDS {
            format!("{seconds:.1} s")
        } else {
            format!("{:.1} min", seconds / SECONDS_PER_MINUTE)
        }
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
