//! [`CurrentGame`], what the menu knows about the game behind it, and the panel that sums that game up.
//!
//! The panel never shows the board or the pieces, so that a pause cannot be used to plan a move.

use std::time::Duration;

use crate::app::live::available_opponent;
use crate::app::screens::history::resumable_games;
use crate::app::{App, GameChoice};
use crate::game::{Phase, RankedBy, Setup};
use crate::replay::Recording;
use crate::round::{MatchScore, Opponent, Outcome, Side};
use crate::store::ScoreTable;
use crate::support::text::{count_with_noun, format_clock, with_commas, wrap};
use crate::view::{BigText, Canvas, DigitSize, Note, Rect, Tone, notes_height, truncate};

/// The least height of a panel whose score is drawn at double size.
const MIN_ROWS_FOR_DOUBLE_DIGITS: i32 = 20;
/// The rows of the summary apart from its large number and its sentences: the title, the unit of the number,
/// the statistics, and an empty row after each.
const ROWS_BESIDE_NUMBER: i32 = 6;

/// How a match against the computer stands.
struct MatchState {
    /// The bot that really plays, which may be standing in for the one that the replay names.
    opponent: Opponent,
    /// The score, including the current round if that is over.
    score: MatchScore,
    round_winner: Option<Side>,
}

impl MatchState {
    /// Names the result of a round that is over, or of the match if that round has decided it.
    fn result(&self) -> &'static str {
        match (self.score.winner(), self.round_winner) {
            (Some(Side::First), _) => "Match won",
            (Some(Side::Second), _) => "Match lost",
            (None, Some(Side::First)) => "Round won",
            (None, Some(Side::Second)) => "Round lost",
            (None, None) => "Round drawn",
        }
    }

    /// Returns the rounds that the player and the bot have won, such as "0:1".
    fn rounds_won(&self) -> String {
        let [won, lost] = self.score.rounds_won;
        format!("{won}:{lost}")
    }
}

pub struct CurrentGame {
    /// The rules, mode and options of the game.
    pub choice: GameChoice,
    /// The id under which the game is saved, or an empty string if it has none. The lists of saved games use
    /// it to tell this game from the others.
    pub id: String,
    /// The game's high-score table, on which the screens for scores and progress open.
    pub table: ScoreTable<'static>,
    pub is_over: bool,
    /// Whether the player has reached the goal.
    is_won: bool,
    /// This is `None` for a game without an opponent.
    match_state: Option<MatchState>,
    /// The position of a practice game whose board is not empty. Training offers it as a board to clear.
    pub practice_position: Option<Box<Setup>>,
    score: u64,
    time: Duration,
    lines: u32,
    level: u32,
    pieces: u32,
}

impl CurrentGame {
    pub fn new(recording: &Recording, score_before_round: MatchScore, app: &App) -> CurrentGame {
        let outcome = recording.round.outcome();
        let match_state = recording.replay.opponent.map(|opponent| MatchState {
            opponent: available_opponent(opponent, app),
            score: score_before_round.after_round(outcome),
            round_winner: outcome.and_then(Outcome::winner),
        });
        let game = recording.game();
        let practice_position = if game.mode.is_practice && !game.board.stack().is_empty() {
            Some(Box::new(game.to_practice_setup(recording.replay.setup.seed)))
        } else {
            None
        };
        CurrentGame {
            choice: app.game_choice,
            match_state,
            id: recording.replay.id.clone().unwrap_or_default(),
            // A game against a human has a table for that opponent, but this menu never opens over one.
            table: ScoreTable::without_human_opponent(&recording.replay),
            is_over: recording.round.is_over(),
            is_won: game.phase == Phase::Won,
            practice_position,
            score: game.score,
            time: game.time(),
            lines: game.lines,
            level: game.level(),
            pieces: game.pieces_locked,
        }
    }

    pub fn other_unfinished_game_count(&self, app: &App) -> usize {
        resumable_games(&self.id, app).count()
    }

    pub fn state(&self) -> &'static str {
        if !self.is_over {
            "Paused"
        } else if let Some(match_state) = &self.match_state {
            match_state.result()
        } else if self.is_won {
            "Finished"
        } else {
            "Game over"
        }
    }

    /// Returns the text for the top right of the menu, such as "Paused: classic, 2,480 points".
    pub fn status(&self) -> String {
        let GameChoice { rules, mode, .. } = self.choice;
        let game =
            if mode.is_endless() { rules.name.to_owned() } else { format!("{} {}", rules.name, mode.name) };
        let result = if let Some(match_state) = &self.match_state {
            format!("rounds {}", match_state.rounds_won())
        } else if self.is_played_for_time() {
            format_clock(self.time)
        } else {
            format!("{} points", with_commas(self.score))
        };
        format!("{}: {game}, {result}", self.state())
    }

    fn is_played_for_time(&self) -> bool {
        self.choice.mode.ranked_by == RankedBy::Time
    }

    fn title(&self) -> String {
        match &self.match_state {
            Some(MatchState { opponent, .. }) => format!("{}, against {opponent}", self.choice.rules.title),
            None => self.choice.title(),
        }
    }

    /// Draws the game's name and statistics in the middle of `area`, with `notes` under them.
    pub fn draw_summary(&self, canvas: &mut Canvas, area: Rect, notes: &[Note]) {
        let (number, unit) = if let Some(match_state) = &self.match_state {
            (match_state.rounds_won(), "ROUNDS WON")
        } else if self.is_played_for_time() {
            (format_clock(self.time), "TIME")
        } else {
            (self.score.to_string(), "SCORE")
        };
        let text_rows = ROWS_BESIDE_NUMBER + notes_height(notes, area.width);
        let max_size =
            if area.height >= MIN_ROWS_FOR_DOUBLE_DIGITS { DigitSize::Double } else { DigitSize::Normal };
        let big_number = BigText::fit(&number, max_size, area.skip_rows(text_rows), canvas);
        let number_rows = big_number.map_or(1, |big| big.size.rows());

        let mut free = area.skip_rows(((area.height - text_rows - number_rows) / 2).max(0));
        free = draw_centred_row(canvas, free, &self.title(), Tone::Strong).skip_rows(1);
        free = draw_centred_row(canvas, free, unit, Tone::Dim);
        free = match big_number {
            Some(big) => {
                big.draw_centred(canvas, free, Tone::Accent);
                free.skip_rows(number_rows)
            }
            None => draw_centred_row(canvas, free, &number, Tone::Accent),
        };
        free = draw_centred_row(canvas, free.skip_rows(1), &self.statistics(), Tone::Plain).skip_rows(1);
        for note in notes {
            for line in wrap(&note.text, area.width.max(1) as usize) {
                free = draw_centred_row(canvas, free, &line, note.tone);
            }
        }
    }

    fn statistics(&self) -> String {
        let lines = count_with_noun(self.lines, "line");
        let pieces = count_with_noun(self.pieces, "piece");
        let has_levels = self.choice.rules.lines_per_level.is_some();
        if has_levels {
            format!("Level {} · {lines} · {pieces}", self.level)
        } else {
            format!("{lines} · {pieces}")
        }
    }
}

/// Draws a line of text in the middle of the first row of `area`, and returns the rest of the area.
fn draw_centred_row(canvas: &mut Canvas, area: Rect, text: &str, tone: Tone) -> Rect {
    canvas.draw_centred(area, 0, &truncate(text, area.width), canvas.tone_style(tone));
    area.skip_rows(1)
}
