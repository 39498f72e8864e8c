//! Checks the solver of perfect clears against the answers of other solvers, and times it on the same
//! problems.
//!
//! The answers are in `tests/golden/perfect-clears.json`, which names their sources. A *pattern* is a text
//! that stands for a set of queues of pieces. For example, `T,*p4` is a T followed by any four different
//! pieces in any order.

use std::time::Instant;

use serde::Deserialize;

use super::{STANDARD_MOVES, TestProblem};
use crate::engine::perfect_clear::{AllowedMoves, Answer, Pattern};
use crate::game::PieceKind;
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::tests::parse_rows;

/// The number of lines in a perfect clear from an empty board at the start of a game.
const OPENING_HEIGHT: u32 = 4;

#[derive(Deserialize)]
struct KnownAnswers {
    /// Problems with many queues, for which the number of solvable ones is known.
    #[serde(rename = "boards")]
    pattern_cases: Vec<Case<u32>>,
    /// Problems with one queue, for which it is known whether it is solvable.
    #[serde(rename = "singles")]
    single_queue_cases: Vec<Case<bool>>,
    openings: Openings,
}

/// A problem and its known answer. `Outcome` is the number of solvable queues, or a `bool` for one queue.
#[derive(Deserialize)]
struct Case<Outcome> {
    #[serde(alias = "board")]
    name: String,
    /// The rows of the board, top first.
    rows: Vec<String>,
    /// The number of lines to clear.
    height: u32,
    #[serde(alias = "queue")]
    pattern: String,
    #[serde(rename = "hold")]
    allows_hold: bool,
    solvable: Outcome,
    /// The answer if pieces may also rotate by 180 degrees.
    solvable_with_180: Outcome,
    /// The number of queues in the pattern. Cases with a single queue leave it out.
    #[serde(rename = "total")]
    queue_count: Option<u32>,
}

#[derive(Deserialize)]
struct Openings {
    /// Queues from the start of a game, each of which can clear an empty board.
    queues: Vec<String>,
}

#[derive(Clone, Copy)]
struct SolverSettings {
    with_180: bool,
    threads: usize,
}

const SETTINGS_TO_TEST: [SolverSettings; 2] =
    [SolverSettings { with_180: false, threads: 1 }, SolverSettings { with_180: true, threads: 3 }];

fn known_answers() -> KnownAnswers {
    serde_json::from_str(include_str!("../../../../tests/golden/perfect-clears.json")).unwrap()
}

impl<Outcome: Copy> Case<Outcome> {
    /// Runs the solver. If it finds a solution, this checks it by playing it in a real game.
    fn solve_and_verify(&self, settings: SolverSettings) -> Answer {
        let problem = TestProblem {
            rows: &parse_rows(&self.rows),
            height: self.height,
            pattern: &self.pattern,
            allowed_moves: AllowedMoves {
                hold: self.allows_hold,
                rotate_180: settings.with_180,
                ..STANDARD_MOVES
            },
            threads: settings.threads,
        };
        problem.solve_and_verify()
    }

    fn expected(&self, settings: SolverSettings) -> Outcome {
        if settings.with_180 { self.solvable_with_180 } else { self.solvable }
    }
}

#[test]
fn the_number_of_solvable_queues_is_right_for_each_known_pattern() {
    let cases = known_answers().pattern_cases;
    assert_eq!(cases.len(), 12);
    for settings in SETTINGS_TO_TEST {
        for case in &cases {
            let answer = case.solve_and_verify(settings);
            assert_eq!(answer.solvable_count, case.expected(settings), "{}", case.name);
            assert_eq!(Some(answer.queue_count), case.queue_count, "{}", case.name);
        }
    }
}

#[test]
fn each_known_single_queue_is_solved_if_and_only_if_it_is_solvable() {
    let cases = known_answers().single_queue_cases;
    assert_eq!(cases.len(), 30);
    for settings in SETTINGS_TO_TEST {
        for case in &cases {
            let is_solved = case.solve_and_verify(settings).solvable_count == 1;
            assert_eq!(is_solved, case.expected(settings), "{} {}", case.name, case.pattern);
        }
    }
}

#[test]
fn each_known_opening_is_solved() {
    let queues = known_answers().openings.queues;
    assert_eq!(queues.len(), 50);
    for settings in SETTINGS_TO_TEST {
        for queue in &queues {
            let mut problem = TestProblem::new(&[], OPENING_HEIGHT, queue);
            problem.allowed_moves.rotate_180 = settings.with_180;
            problem.threads = settings.threads;
            assert_eq!(problem.solve_and_verify().solvable_count, 1, "{queue}");
        }
    }
}

fn millis_to_solve(problem: &TestProblem) -> f64 {
    let started_at = Instant::now();
    assert!(problem.solve().queue_count > 0);
    started_at.elapsed().as_secs_f64() * 1000.0
}

fn print_opening_times(queues: &[String]) {
    let time_queue = |queue: &String| millis_to_solve(&TestProblem::new(&[], OPENING_HEIGHT, queue));
    let mut millis: Vec<f64> = queues.iter().map(time_queue).collect();
    millis.sort_by(f64::total_cmp);
    let median = millis[millis.len() / 2];
    let worst = millis[millis.len() - 1];
    println!("{} openings: median {median:.2} ms, worst {worst:.2} ms", millis.len());
}

#[test]
#[ignore = "a benchmark for the docs"]
fn benchmark_solver() {
    /// The number of orders of the seven piece kinds, which the largest known patterns have as their queues.
    const FULL_BAG_QUEUE_COUNT: u32 = 5040;
    const RANDOM_OPENING_COUNT: usize = 5000;

    let known = known_answers();
    print_opening_times(&known.openings.queues);

    // This is a whole bag in any order, and then four pieces of the next.
    let first_eleven_pieces: Pattern = "*p7,*p4".parse().unwrap();
    let seed = 1;
    let mut random = RandomStream::new(seed, StreamPurpose::Pieces);
    let mut random_openings = Vec::new();
    for _ in 0..RANDOM_OPENING_COUNT {
        let index = random.next_below(first_eleven_pieces.queue_count() as usize) as u32;
        random_openings.push(PieceKind::letters(&first_eleven_pieces.nth_queue(index)));
    }
    print_opening_times(&random_openings);

    for case in known.pattern_cases.iter().filter(|case| case.queue_count == Some(FULL_BAG_QUEUE_COUNT)) {
        let rows = parse_rows(&case.rows);
        let mut problem = TestProblem::new(&rows, case.height, &case.pattern);
        problem.allowed_moves.hold = case.allows_hold;
        println!("{}: {:.1} ms", case.name, millis_to_solve(&problem));
    }
}
