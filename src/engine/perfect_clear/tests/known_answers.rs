//! Checks the solver of perfect clears against the answers of other solvers, and times it on the same
//! problems.
//!
//! The answers are in `tests/golden/perfect-clears.json`, which names their sources. A *pattern* is a text
//! such as `T,*p4` that stands for a set of queues of pieces.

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

/// A problem and its answer, which is a count or a yes or no.
#[derive(Deserialize)]
struct Case<Solvable> {
    #[serde(alias = "board")]
    name: String,
    /// The rows of the board, top first.
    rows: Vec<String>,
    /// The number of lines to clear.
    height: u32,
    #[serde(alias = "queue")]
    pattern: String,
    hold: bool,
    solvable: Solvable,
    /// The answer if pieces may also rotate by 180 degrees.
    solvable_with_180: Solvable,
    /// The number of queues in the pattern. Cases with a single queue leave it out.
    total: Option<u32>,
}

#[derive(Deserialize)]
struct Openings {
    /// Queues from the start of a game, each of which can clear an empty board.
    queues: Vec<String>,
}

/// A way to run the solver. Each test tries both of [`VARIANTS`].
#[derive(Clone, Copy)]
struct Variant {
    with_180: bool,
    threads: usize,
}

const VARIANTS: [Variant; 2] =
    [Variant { with_180: false, threads: 1 }, Variant { with_180: true, threads: 3 }];

fn known_answers() -> KnownAnswers {
    serde_json::from_str(include_str!("../../../../tests/golden/perfect-clears.json")).unwrap()
}

impl<Solvable: Copy> Case<Solvable> {
    fn solve_and_verify(&self, variant: Variant) -> Answer {
        let problem = TestProblem {
            rows: &parse_rows(&self.rows),
            height: self.height,
            pattern: &self.pattern,
            allowed_moves: AllowedMoves { hold: self.hold, rotate_180: variant.with_180, ..STANDARD_MOVES },
            threads: variant.threads,
        };
        problem.solve_and_verify()
    }

    fn expected(&self, variant: Variant) -> Solvable {
        if variant.with_180 { self.solvable_with_180 } else { self.solvable }
    }
}

#[test]
fn the_number_of_solvable_queues_is_right_for_each_known_pattern() {
    let cases = known_answers().pattern_cases;
    assert_eq!(cases.len(), 12);
    for variant in VARIANTS {
        for case in &cases {
            let answer = case.solve_and_verify(variant);
            assert_eq!(answer.solvable_count, case.expected(variant), "{}", case.name);
            assert_eq!(Some(answer.queue_count), case.total, "{}", case.name);
        }
    }
}

#[test]
fn each_known_single_queue_is_solved_exactly_if_it_is_solvable() {
    let cases = known_answers().single_queue_cases;
    assert_eq!(cases.len(), 30);
    for variant in VARIANTS {
        for case in &cases {
            let is_solved = case.solve_and_verify(variant).solvable_count == 1;
            assert_eq!(is_solved, case.expected(variant), "{} {}", case.name, case.pattern);
        }
    }
}

#[test]
fn each_known_opening_is_solved() {
    let queues = known_answers().openings.queues;
    assert_eq!(queues.len(), 50);
    for variant in VARIANTS {
        for queue in &queues {
            let mut problem = TestProblem::new(&[], OPENING_HEIGHT, queue);
            problem.allowed_moves.rotate_180 = variant.with_180;
            problem.threads = variant.threads;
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

    for case in known.pattern_cases.iter().filter(|case| case.total == Some(FULL_BAG_QUEUE_COUNT)) {
        let rows = parse_rows(&case.rows);
        let mut problem = TestProblem::new(&rows, case.height, &case.pattern);
        problem.allowed_moves.hold = case.hold;
        println!("{}: {:.1} ms", case.name, millis_to_solve(&problem));
    }
}
