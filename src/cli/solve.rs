//! `modoki solve`, which counts the queues of pieces that allow a *perfect clear*: emptying the board
//! completely.
//!
//! The board comes from a replay or a fumen (a string that encodes boards). The queues come from a *pattern*
//! such as `*p7`, which stands for all orders of the seven pieces. The search itself is in
//! [`crate::engine::perfect_clear`].

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, ValueHint, value_parser};
use serde::Serialize;

use super::CommandResult;
use super::args::OutputFormat;
use super::input::{self, InputError, ReplayOrFumen};
use super::output::{print, print_json};
use crate::engine::Stack;
use crate::engine::perfect_clear::{
    AllowedMoves, Answer, Field, FieldError, MAX_HEIGHT, MAX_QUEUE_LENGTH, Pattern, PatternError, Problem,
    QueueTooShort, Solution, SolverProgress, cells_on_original_board,
};
use crate::fumen;
use crate::game::rules::MODERN;
use crate::game::{Block, Board, PieceKind, Row, Rules};
use crate::round::Side;
use crate::support::text::count_with_noun;

/// A search that ends sooner than this prints no progress.
const FIRST_PROGRESS_DELAY: Duration = Duration::from_secs(1);
/// The time between progress reports on a terminal, where each overwrites the one before.
const TERMINAL_PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// The time between progress reports in a file or a pipe, where each adds a line.
const LOG_PROGRESS_INTERVAL: Duration = Duration::from_secs(5);
/// The number of spaces that is enough to erase a progress report on a terminal.
const PROGRESS_LINE_WIDTH: usize = 78;
/// The most queues without a solution that the text output lists.
const MAX_UNSOLVABLE_QUEUES_SHOWN: usize = 8;

// The doc comments of the fields are the text of `--help`.
#[derive(Args)]
pub struct SolveArgs {
    /// A replay, a fumen, or - for standard input [default: an empty board]
    file: Option<PathBuf>,
    /// The pieces to use, such as TIOSZ or '*p7' [default: those in the file]
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::Other, required_unless_present = "file")]
    queue: Option<String>,
    /// How many lines to clear, 1 to 8 [default: 4, or more if the board needs it]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u32).range(1..=i64::from(MAX_HEIGHT)))]
    height: Option<u32>,
    /// Do not use hold
    #[arg(long)]
    no_hold: bool,
    /// Allow rotating by 180 degrees
    #[arg(long = "180")]
    allow_180: bool,
    /// How many threads to use, 1 to 256 [default: one for each core]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    format: OutputFormat,
}

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error("the file does not say which pieces to use: add an option such as --queue '*p7'")]
    NoQueue,
    #[error(transparent)]
    InvalidPattern(#[from] PatternError),
    #[error(transparent)]
    UnsuitableBoard(#[from] FieldError),
    #[error(transparent)]
    QueueTooShort(#[from] QueueTooShort),
}

/// The result as `--json` prints it. The text output is made from it too.
#[derive(Serialize)]
struct AnswerJson {
    /// The number of rows that the perfect clear fills and clears.
    height: u32,
    /// The number of queues that allow a perfect clear.
    solvable: u32,
    /// The number of queues in the pattern.
    total: u32,
    /// Queues that allow none, each as a string of piece letters. A long list is cut short.
    unsolvable: Vec<String>,
    /// One solution for one of the solvable queues, or `None` if no queue is solvable.
    solution: Option<SolutionJson>,
}

#[derive(Serialize)]
struct SolutionJson {
    queue: String,
    /// The keys that play the solution.
    keys: Vec<&'static str>,
    fumen: String,
    /// The letters of the pieces in the order in which they are placed. Hold can make it differ from the
    /// queue.
    order: String,
    /// The filled board, top row first. Each cell has the letter of its piece, or `X` if it was filled
    /// already.
    board: Vec<String>,
}

/// The board to empty, and the pieces that came with it. The default is an empty board and no pieces.
#[derive(Default)]
struct StartPosition {
    rows: Vec<Row>,
    /// The held piece, if hold may be used, followed by the falling piece and the next ones.
    pieces: Vec<PieceKind>,
}

impl StartPosition {
    fn load(path: &Path, can_hold: bool) -> Result<StartPosition, InputError> {
        // Of a fumen only the first page is used. It is parsed as the setup of a game.
        match input::load_replay_or_fumen(path, fumen::parse_practice_setup)? {
            // A game never runs out of pieces, so those that the player can see at its end are used.
            ReplayOrFumen::Replay(replay) => {
                let final_round = replay.play_to_end();
                let game = &final_round.first_player().game;
                // The replay may end in the middle of a line clear, or have full rows left from its starting
                // board. The solver needs a board with neither.
                let rows = game.board_after_clear().stack_without_full_rows();
                Ok(StartPosition { rows, pieces: game.visible_pieces(can_hold) })
            }
            ReplayOrFumen::Fumen(setup) => {
                let mut pieces = Vec::new();
                if can_hold {
                    pieces.extend(setup.hold);
                }
                pieces.extend(setup.queue.iter());
                pieces.truncate(MAX_QUEUE_LENGTH);
                Ok(StartPosition { rows: Board::new(&setup.rows).stack_without_full_rows(), pieces })
            }
        }
    }
}

pub fn run(args: SolveArgs) -> CommandResult {
    let start = match &args.file {
        Some(path) => StartPosition::load(path, !args.no_hold)?,
        None => StartPosition::default(),
    };
    let answer = solve(&args, start)?;
    if args.format.json { print_json(&answer) } else { print(to_text(&answer)) }
}

fn solve(args: &SolveArgs, start: StartPosition) -> Result<AnswerJson, SolveError> {
    let pattern = if let Some(text) = &args.queue {
        text.parse()?
    } else if start.pieces.is_empty() {
        return Err(SolveError::NoQueue);
    } else {
        Pattern::from_queue(&start.pieces)
    };
    // A `Stack` is the board as bit masks, and a `Field` is its bottom rows, which the pieces must fill. The
    // default height is the lowest, from four rows up, that covers the stack and leaves room for a whole
    // number of pieces.
    let stack = Stack::from_board(&Board::new(&start.rows));
    let field = match args.height {
        Some(height) => Field::new(&stack, height)?,
        None => Field::at_default_height(&stack)?,
    };
    let threads = match args.threads {
        Some(threads) => usize::from(threads),
        None => thread::available_parallelism().map_or(1, NonZero::get),
    };
    let allowed_moves = AllowedMoves { rules: &MODERN, hold: !args.no_hold, rotate_180: args.allow_180 };

    let answer = solve_with_progress(&Problem { field, pattern: &pattern, allowed_moves, threads })?;
    Ok(AnswerJson {
        height: field.height,
        solvable: answer.solvable_count,
        total: answer.queue_count,
        unsolvable: answer.unsolvable_queues.iter().map(|queue| PieceKind::letters(queue)).collect(),
        solution: answer.solution.map(|solution| solution_json(&solution, start.rows, allowed_moves)),
    })
}

/// Solves the problem, and reports the progress of a long search on standard error.
fn solve_with_progress(problem: &Problem) -> Result<Answer, QueueTooShort> {
    let is_terminal = io::stderr().is_terminal();
    let report_interval = if is_terminal { TERMINAL_PROGRESS_INTERVAL } else { LOG_PROGRESS_INTERVAL };
    let line_ending = if is_terminal { '\r' } else { '\n' };
    let start = Instant::now();
    let next_report_after = Cell::new(FIRST_PROGRESS_DELAY);

    let answer = problem.solve(&|progress| {
        let elapsed = start.elapsed();
        if elapsed >= next_report_after.get() {
            next_report_after.set(elapsed + report_interval);
            let report = describe_progress(&progress, problem.pattern.queue_count(), elapsed);
            let _ = write!(io::stderr(), "{report}{line_ending}");
        }
        // The search is never cancelled.
        true
    });

    let has_reported = next_report_after.get() > FIRST_PROGRESS_DELAY;
    if is_terminal && has_reported {
        let blank_line = " ".repeat(PROGRESS_LINE_WIDTH);
        let _ = write!(io::stderr(), "{blank_line}\r");
    }
    answer
}

fn describe_progress(progress: &SolverProgress, queue_count: u32, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs();
    let solvable = progress.solvable_count;
    let percent = 100.0 * progress.fraction_searched;
    format!("{seconds} s: {solvable} of {queue_count} solvable so far, {percent:.1}% of the search done")
}

fn solution_json(solution: &Solution, start_rows: Vec<Row>, moves: AllowedMoves) -> SolutionJson {
    let board = filled_board(solution, &start_rows, moves.rules);
    // The keys and the fumen are taken from a one-player game in which the solution is played.
    let replay = solution.to_recording(start_rows, moves).replay;
    let inputs = replay.events.iter().filter_map(|event| event.key_input(Side::First));
    SolutionJson {
        queue: PieceKind::letters(&solution.queue),
        keys: inputs.map(|input| input.action().into()).collect(),
        fumen: fumen::export(&replay),
        order: solution.placements.iter().map(|placement| placement.kind.letter()).collect(),
        board: board.to_text_rows(),
    }
}

/// Returns the start board in grey with all the solution's pieces on it, as if no line were ever cleared.
fn filled_board(solution: &Solution, start_rows: &[Row], rules: &'static Rules) -> Board {
    let grey_if_filled = |cell: Option<Block>| cell.and(Some(Block::GREY));
    let grey_rows: Vec<Row> = start_rows.iter().map(|row| row.map(grey_if_filled)).collect();
    let mut board = Board::new(&grey_rows);
    let cells_of_each_piece = cells_on_original_board(rules, &board, &solution.placements);
    for (placement, cells) in solution.placements.iter().zip(cells_of_each_piece) {
        for cell in cells {
            board.set_block(cell, Some(Block::from_kind(placement.kind)));
        }
    }
    board
}

fn to_text(answer: &AnswerJson) -> String {
    let mut paragraphs = vec![describe_count(answer)];
    if let Some(solution) = &answer.solution {
        let SolutionJson { queue, order, .. } = solution;
        paragraphs
            .push(format!("For example, with the queue {queue}, place the pieces in the order {order}:"));
        paragraphs.push(draw_board(&solution.board));
        paragraphs.push(format!(
            "To step through it, give this fumen (board code) to `modoki watch`:\n{}",
            solution.fumen
        ));
        if !answer.unsolvable.is_empty() {
            paragraphs.push(list_unsolvable_queues(answer));
        }
    }
    paragraphs.join("\n\n")
}

fn describe_count(answer: &AnswerJson) -> String {
    let mut percent = 100.0 * f64::from(answer.solvable) / f64::from(answer.total);
    // Rounding must not show 0% if some queue is solvable, or 100% if some queue is not.
    if answer.solvable > 0 && answer.solvable < answer.total {
        percent = percent.clamp(0.01, 99.99);
    }
    let queues = count_with_noun(answer.total, "queue");
    let lines = count_with_noun(answer.height, "line");
    format!("{} of {queues} can make a perfect clear of {lines}: {percent:.2}%", answer.solvable)
}

/// Spaces the cells out so that they look square, and draws `X`, a block of the start board, as `#`.
fn draw_board(rows: &[String]) -> String {
    let mut lines = Vec::new();
    for row in rows {
        let mut line = " ".to_owned();
        for cell in row.chars() {
            line.push(' ');
            line.push(if cell == 'X' { '#' } else { cell });
        }
        lines.push(line);
    }
    lines.join("\n")
}

fn list_unsolvable_queues(answer: &AnswerJson) -> String {
    let shown_count = answer.unsolvable.len().min(MAX_UNSOLVABLE_QUEUES_SHOWN);
    let mut text = format!("Queues with no solution: {}", answer.unsolvable[..shown_count].join(" "));
    let omitted_count = answer.total - answer.solvable - shown_count as u32;
    if omitted_count > 0 {
        text += &format!(" and {omitted_count} more");
    }
    text
}
