//! `modoki solve`

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, ValueHint, value_parser};
use serde::Serialize;

use super::output::{CommandResult, Json, print, print_json};
use super::source::{self, Source};
use crate::engine::Stack;
use crate::engine::clears::{
    AllowedMoves, Answer, Field, Headway, MAX_HEIGHT, MAX_LENGTH, Pattern, Problem, QueueTooShort, Solution,
    spread_out,
};
use crate::fumen;
use crate::game::rules::MODERN;
use crate::game::{Block, Board, Kind, Row, Setup};
use crate::round::Side;
use crate::support::text::counted;

const FIRST_REPORT: Duration = Duration::from_secs(1);
const REPORT_GAP: Duration = Duration::from_millis(200);
/// In a log each report stays, so they are rare.
const LOGGED_REPORT_GAP: Duration = Duration::from_secs(5);
const UNSOLVABLE_PRINTED: usize = 8;

#[derive(Args)]
pub struct SolveArgs {
    /// A replay, a fumen, or - for standard input [default: an empty board]
    file: Option<PathBuf>,
    /// The queues, such as TIOSZ, '*p7' or 'I,[^I]p4' [default: the file's hold, piece and previews]
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::Other, required_unless_present = "file")]
    queue: Option<String>,
    /// The rows of the clear, 1 to 8 [default: the least from 4 up]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u32).range(1..=i64::from(MAX_HEIGHT)))]
    height: Option<u32>,
    /// Play each piece as it comes
    #[arg(long)]
    no_hold: bool,
    /// Allow the half turn
    #[arg(long = "180")]
    half_turns: bool,
    /// How many threads to use, 1 to 256 [default: one for each core]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    format: Json,
}

#[derive(Serialize)]
struct AnswerJson {
    height: u32,
    solvable: u32,
    total: u32,
    unsolvable: Vec<String>,
    solution: Option<SolutionJson>,
}

#[derive(Serialize)]
struct SolutionJson {
    queue: String,
    keys: Vec<&'static str>,
    fumen: String,
    /// The kinds in the order in which they are placed.
    order: String,
    /// Top first, with `X` for the blocks that were there.
    board: Vec<String>,
}

/// What a file brings to the question.
#[derive(Default)]
struct Given {
    rows: Vec<Row>,
    pieces: Vec<Kind>,
}

impl Given {
    /// A fumen has only the pieces that it names, where a game goes on dealing.
    fn in_file(path: &Path, with_hold: bool) -> Result<Given, String> {
        Ok(match source::read(path, |text| Ok(fumen::position(text)?))? {
            Source::Replay(replay) => {
                let game = replay.play().first().game.clone();
                Given { rows: game.settled_board().unfilled_rows(), pieces: game.pieces_in_sight(with_hold) }
            }
            Source::Fumen(Setup { rows, hold, queue, .. }) => {
                let held = hold.filter(|_| with_hold).into_iter();
                let pieces = held.chain(queue.iter().copied()).take(MAX_LENGTH).collect();
                Given { rows: Board::new(&rows).unfilled_rows(), pieces }
            }
        })
    }
}

pub fn run(args: SolveArgs) -> CommandResult {
    let moves = AllowedMoves { rules: &MODERN, hold: !args.no_hold, half_turns: args.half_turns };
    let Given { rows, pieces } =
        args.file.map(|file| Given::in_file(&file, moves.hold)).transpose()?.unwrap_or_default();
    let pattern = match &args.queue {
        Some(text) => text.parse()?,
        None if pieces.is_empty() => {
            return Err("the file names no pieces: give --queue, such as '*p7'".into());
        }
        None => Pattern::of(&pieces),
    };
    let stack = Stack::of(&Board::new(&rows));
    let field = args.height.map_or_else(|| Field::usual(&stack), |height| Field::new(&stack, height))?;
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let problem =
        Problem { field, pattern: &pattern, moves, threads: args.threads.map_or(cores, usize::from) };
    let Answer { solvable, total, unsolvable, solution } =
        solve_with_progress(&problem).map_err(|error| error.to_string())?;
    let answer = AnswerJson {
        height: field.height,
        solvable,
        total,
        unsolvable: unsolvable.iter().map(|queue| Kind::letters(queue)).collect(),
        solution: solution.map(|solution| solution_json(&solution, rows, moves)),
    };
    if args.format.json { print_json(&answer) } else { print(to_text(&answer)) }
}

/// Progress goes to standard error: on a terminal in one line, which is wiped at the end.
fn solve_with_progress(problem: &Problem) -> Result<Answer, QueueTooShort> {
    let (is_watched, total) = (io::stderr().is_terminal(), problem.pattern.count());
    let (began, due) = (Instant::now(), Cell::new(FIRST_REPORT));
    let answer = problem.solve(&|Headway { solvable, searched }| {
        if began.elapsed() >= due.get() {
            due.set(began.elapsed() + if is_watched { REPORT_GAP } else { LOGGED_REPORT_GAP });
            let (percent, seconds) = (100.0 * searched, began.elapsed().as_secs());
            let words = format!(
                "{seconds} s: {solvable} of {total} solvable so far, {percent:.1}% of all ways tried"
            );
            let _ = write!(io::stderr(), "{words}{}", if is_watched { '\r' } else { '\n' });
        }
        true
    });
    if is_watched && due.get() > FIRST_REPORT {
        let _ = write!(io::stderr(), "{:78}\r", "");
    }
    answer
}

fn solution_json(solution: &Solution, rows: Vec<Row>, moves: AllowedMoves) -> SolutionJson {
    let grey = Vec::from_iter(rows.iter().map(|row| row.map(|cell| cell.and(Some(Block::GREY)))));
    let (mut board, replay) = (Board::new(&grey), solution.played(rows, moves).replay);
    for (cells, placement) in
        spread_out(moves.rules, &board, &solution.placements).into_iter().zip(&solution.placements)
    {
        for cell in cells {
            board.set(cell, Some(Block::of(placement.kind)));
        }
    }
    let keys = replay.events.iter().filter_map(|timed| Some(timed.key_of(Side::First)?.action().into()));
    SolutionJson {
        queue: Kind::letters(&solution.queue),
        keys: keys.collect(),
        fumen: fumen::export(&replay),
        order: solution.placements.iter().map(|placement| placement.kind.letter()).collect(),
        board: board.to_text(),
    }
}

fn to_text(AnswerJson { height, solvable, total, unsolvable, solution }: &AnswerJson) -> String {
    let share = 100.0 * f64::from(*solvable) / f64::from(*total);
    // Rounding must not make all or none of nearly that.
    let share = if (1..*total).contains(solvable) { share.clamp(0.01, 99.99) } else { share };
    let mut text = format!(
        "{solvable} of {} can clear {}: {share:.2}%",
        counted(*total, "queue"),
        counted(*height, "row")
    );
    if let Some(SolutionJson { queue, fumen, order, board, .. }) = solution {
        text += &format!("\n\nOne solution, for the queue {queue}, placed in the order {order}:\n");
        for row in board {
            text += &format!(
                "\n {}",
                String::from_iter(row.chars().flat_map(|cell| [' ', if cell == 'X' { '#' } else { cell }]))
            );
        }
        text += &format!("\n\n{fumen}");
    }
    if solution.is_some() && !unsolvable.is_empty() {
        let shown = &unsolvable[..unsolvable.len().min(UNSOLVABLE_PRINTED)];
        text += &format!("\n\nWith no solution: {}", shown.join(" "));
        if let more @ 1.. = total - solvable - shown.len() as u32 {
            text += &format!(" and {more} more");
        }
    }
    text
}
