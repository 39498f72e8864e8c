use std::collections::{HashMap, HashSet};
use std::time::Instant;

use serde::Deserialize;

use super::*;
use crate::engine::Stack;
use crate::game::board::SKY;
use crate::game::random::{Purpose, Stream};
use crate::game::rules::MODERN;
use crate::game::tests::rows_of;
use crate::game::{Action, Block, Board, HEIGHT, Input, KickTable, Kind, Piece, Point, Row, Rules, WIDTH};
use crate::round::Event;

#[derive(Deserialize)]
struct Case<T> {
    #[serde(alias = "board")]
    name: String,
    rows: Vec<String>,
    height: u32,
    #[serde(alias = "queue")]
    pattern: String,
    hold: bool,
    solvable: T,
    solvable_with_180: T,
    total: Option<u32>,
}

#[derive(Deserialize)]
struct Openings {
    queues: Vec<String>,
}

#[derive(Deserialize)]
struct Known {
    boards: Vec<Case<u32>>,
    singles: Vec<Case<bool>>,
    openings: Openings,
}

const USUAL: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, half_turns: false };

fn known() -> Known {
    serde_json::from_str(include_str!("../../../tests/golden/perfect-clears.json")).unwrap()
}

fn solve(rows: &[Row], height: u32, pattern: &str, moves: AllowedMoves, threads: usize) -> Answer {
    let field = Field::new(&Stack::of(&Board::new(rows)), height).unwrap();
    Problem { field, pattern: &pattern.parse().unwrap(), moves, threads }.solve(&|_| true).unwrap()
}

/// Its solution is played in the real game too, if keys act at once there.
fn checked(rows: &[Row], height: u32, pattern: &str, moves: AllowedMoves, threads: usize) -> Answer {
    let answer = solve(rows, height, pattern, moves, threads);
    assert_eq!(answer.solution.is_some(), answer.solvable > 0);
    assert_eq!(answer.unsolvable.len() as u32, (answer.total - answer.solvable).min(100));
    if let Some(solution) = answer.solution.as_ref().filter(|_| moves.rules.has_instant_keys()) {
        let recording = solution.played(rows.to_vec(), moves);
        // What a seed deals after the queue must not matter.
        for seed in 0..3 {
            let mut replay = recording.replay.clone();
            replay.setup.seed = seed;
            let game = replay.play().first().game.clone();
            assert_eq!((game.settled_board().stack().len(), game.lines), (0, height), "{pattern}");
        }
        let uses = |action| {
            recording.replay.events.iter().any(|timed| timed.event == Event::Key(Input::Tap(action)))
        };
        assert!((moves.hold || !uses(Action::Hold)) && (moves.half_turns || !uses(Action::Half)));
        assert!(!answer.unsolvable.contains(&solution.queue));
    }
    answer
}

impl<T> Case<T> {
    fn answer(&self, half_turns: bool, threads: usize) -> Answer {
        checked(
            &rows_of(&self.rows),
            self.height,
            &self.pattern,
            AllowedMoves { hold: self.hold, half_turns, ..USUAL },
            threads,
        )
    }
}

#[test]
fn every_known_answer_agrees_with_and_without_the_180() {
    let Known { boards, singles, openings } = known();
    assert_eq!([boards.len(), singles.len(), openings.queues.len()], [12, 30, 50]);
    for (threads, half_turns) in [(1, false), (3, true)] {
        for case in &boards {
            let answer = case.answer(half_turns, threads);
            let solvable = if half_turns { case.solvable_with_180 } else { case.solvable };
            assert_eq!((answer.solvable, Some(answer.total)), (solvable, case.total), "{}", case.name);
        }
        for case in &singles {
            let answer = case.answer(half_turns, threads);
            let solvable = if half_turns { case.solvable_with_180 } else { case.solvable };
            assert_eq!(answer.solvable == 1, solvable, "{} {}", case.name, case.pattern);
        }
        for queue in &openings.queues {
            assert_eq!(checked(&[], 4, queue, AllowedMoves { half_turns, ..USUAL }, threads).solvable, 1);
        }
    }
}

/// Every place that keys reach, by the game's own rules.
fn places(board: &Board, height: i32, kind: Kind, moves: AllowedMoves) -> Vec<Piece> {
    use Action::*;
    /// A piece whose 4x4 sprite starts this far above the field is too high for any kick to reach into it.
    const START_ROWS_ABOVE: i32 = 7;
    let mut start = moves.rules.new_piece(kind);
    start.position.y = HEIGHT - height - START_ROWS_ABOVE;
    let mut keys = vec![Left, Right, Down, Cw, Ccw, Half];
    keys.retain(|&key| moves.rules.allows(key) && (moves.half_turns || key != Half));
    let (mut seen, mut open, mut resting) = ([[[false; 4]; 16]; 48], vec![start], Vec::new());
    let mut is_new = |piece: Piece| {
        !std::mem::replace(
            &mut seen[(piece.position.y + SKY + 3) as usize][(piece.position.x + 3) as usize]
                [usize::from(piece.orientation)],
            true,
        )
    };
    while let Some(piece) = open.pop() {
        for &action in &keys {
            match moves.rules.apply(board, piece, action) {
                Some((moved, _)) if is_new(moved) => open.push(moved),
                None if action == Down => resting.push(piece),
                _ => {}
            }
        }
    }
    resting
}

/// Every order of kinds that empties a board, by trying every place of every piece.
fn orders(
    board: &Board,
    height: i32,
    moves: AllowedMoves,
    known: &mut HashMap<Vec<String>, HashSet<Vec<Kind>>>,
) -> HashSet<Vec<Kind>> {
    let mut all = HashSet::from_iter((height == 0).then(Vec::new));
    if let Some(orders) = known.get(&board.to_text()).or((height == 0).then_some(&all)) {
        return orders.clone();
    }
    for kind in Kind::ALL {
        for piece in places(board, height, kind, moves)
            .into_iter()
            .filter(|piece| piece.bounds().top >= HEIGHT - height)
        {
            let mut after = board.clone();
            for cell in piece.cells() {
                after.set(cell, Some(Block::GREY));
            }
            let full = after.close_full_rows();
            for rest in orders(&after, height - full.count() as i32, moves, known) {
                all.insert([&[kind], &rest[..]].concat());
            }
        }
    }
    known.insert(board.to_text(), all.clone());
    all
}

fn can_play(order: &[Kind], held: Option<Kind>, queue: &[Kind], hold: bool) -> bool {
    let Some((&wanted, rest)) = order.split_first() else { return true };
    let (next, later) = (queue.first().copied(), queue.get(1..).unwrap_or_default());
    next == Some(wanted) && can_play(rest, held, later, hold)
        || hold && held == Some(wanted) && can_play(rest, next, later, hold)
        || hold && held.is_none() && next.is_some() && can_play(order, next, later, hold)
}

/// Full rows from which a hollow of so many cells has been dug, with overhangs, and rows that join only once others go.
fn any_board(random: &mut Stream, height: i32, cells: usize) -> Option<Board> {
    let mut board = Board::new(&vec![[Some(Block::GREY); WIDTH as usize]; height as usize]);
    let mut dug = vec![Point::new(random.below(10) as i32, HEIGHT - height)];
    while dug.len() < cells {
        let step = [Point::LEFT, Point::RIGHT, Point::DOWN, Point::DOWN, Point::new(0, 2), Point::new(0, -1)]
            [random.below(6)];
        let cell = dug[random.below(dug.len())] + step;
        if board.block(cell).is_some() && !dug.contains(&cell) {
            dug.push(cell);
        }
    }
    for cell in dug {
        board.set(cell, None);
    }
    board.full_rows().count().eq(&0).then_some(board)
}

#[test]
fn it_agrees_with_a_plain_search_over_the_real_game_under_every_rule_set() {
    for &rules in Rules::REGISTERED {
        // Kicks make far more cases.
        compare_with_a_plain_search(rules, if rules.kicks == KickTable::NONE { 150 } else { 400 });
    }
}

fn compare_with_a_plain_search(rules: &'static Rules, rounds: usize) {
    let (mut random, mut solvable, mut heights) = (Stream::new(11, Purpose::Pieces), 0, HashSet::new());
    for round in 0..rounds {
        let (height, pieces) =
            (2 + random.below(7) as i32, 1 + random.below(3) + usize::from(round % 25 == 0));
        let Some(board) = any_board(&mut random, height, 4 * pieces) else { continue };
        let hold = random.below(3) > 0 && rules.allows(Action::Hold);
        let moves = AllowedMoves { rules, hold, half_turns: random.below(2) == 0 };
        let text = ["*", "*", "[^O]p2", "[TLJI]", "*"][random.below(2)..].join(",");
        let mut pattern: Pattern = text.parse().unwrap();
        pattern.slots.truncate(pieces + random.below(2));
        let orders = orders(&board, height, moves, &mut HashMap::new());
        let field = Field::new(&Stack::of(&board), height as u32).unwrap();
        let answer = Problem { field, pattern: &pattern, moves, threads: 1 }.solve(&|_| true).unwrap();
        let (can, cannot): (Vec<_>, Vec<_>) = (0..pattern.count())
            .map(|number| pattern.queue(number))
            .partition(|queue| orders.iter().any(|order| can_play(order, None, queue, moves.hold)));
        let expected = (can.len() as u32, &cannot[..cannot.len().min(100)]);
        let case = format!("{} round {round}: {:#?}", rules.name, board.to_text());
        assert_eq!((answer.solvable, &answer.unsolvable[..]), expected, "{case}");
        for queue in can.iter().step_by(150) {
            assert_eq!(checked(board.stack(), height as u32, &Kind::letters(queue), moves, 1).solvable, 1);
        }
        if !can.is_empty() {
            solvable += 1;
            heights.insert(height);
        }
    }
    // Enough of the boards must be solvable for the test to mean something. Without kicks fewer are.
    let (min_solvable, min_heights) = if rules.kicks == KickTable::NONE { (15, 3) } else { (80, 6) };
    assert!(
        solvable >= min_solvable && heights.len() >= min_heights,
        "{} {solvable} {heights:?}",
        rules.name
    );
}

#[test]
fn the_last_piece_is_taken_out_of_hold_whatever_comes_after_the_queue() {
    let answer = checked(&rows_of(&["XXXXXX...."; 4]), 4, "ITLL", USUAL, 1);
    assert_eq!(answer.solution.unwrap().placements[3].kind, Kind::T);
}

#[test]
fn a_field_of_more_than_ten_pieces_is_solved_too() {
    assert_eq!(checked(&[], 6, "SJITZOLJITZOLSTI", USUAL, 2).solvable, 1);
    assert_eq!(checked(&[], 8, "SJITZOLJITZOLSTILOSZJ", USUAL, 2).solvable, 1);
    // Squares fill it alone. Beside eleven of them, no other piece leaves a shape that they fill.
    let box_of_twelve = rows_of(&["XXXX......"; 8]);
    let answer = checked(&box_of_twelve, 8, "OOOOOOOOOOO,[OT]", AllowedMoves { hold: false, ..USUAL }, 1);
    assert_eq!((answer.solvable, answer.total, answer.unsolvable[0][11]), (1, 2, Kind::T));
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    let field = Field::new(&Stack::from_rows([]), 4).unwrap();
    let problem = Problem { field, pattern: &"*p7,*p3".parse().unwrap(), moves: USUAL, threads: 1 };
    let answer = problem.solve(&|_| false).unwrap();
    assert!(answer.solvable < answer.total / 2, "{}", answer.solvable);
}

#[test]
fn a_search_that_never_comes_to_a_tiling_still_asks_whether_to_stop() {
    let rows = rows_of(&[[".X........"; 4], ["XX........"; 4]].concat());
    let field = Field::new(&Stack::of(&Board::new(&rows)), 8).unwrap();
    let (pattern, asked) = ("TOSZJLTOSZJLTOSZJL".parse().unwrap(), std::cell::Cell::new(0));
    let problem = Problem { field, pattern: &pattern, moves: USUAL, threads: 1 };
    let answer = problem.solve(&|_| asked.replace(asked.get() + 1) < 100).unwrap();
    assert_eq!((answer.solvable, asked.get()), (0, 101));
}

#[test]
fn patterns_read_as_players_write_them() {
    let queues = |text: &str| {
        let pattern: Pattern = text.parse().unwrap();
        Vec::from_iter((0..pattern.count()).map(|number| Kind::letters(&pattern.queue(number)))).join(" ")
    };
    assert_eq!(queues(" t i, [sz] ! "), "TISZ TIZS");
    assert_eq!(queues("[^IOTS]P2,O"), "ZJO ZLO JZO JLO LZO LJO");
    assert_eq!(queues("[TI],[TI]"), "II IT TI TT");
    assert_eq!(
        ["*", "*!", "*p7,*p4", "I,*p4"].map(|text| text.parse::<Pattern>().unwrap().count()),
        [7, 5040, 4_233_600, 840]
    );
    for (text, cause) in [
        ("", "it is empty"),
        ("T,,I", "part 2"),
        ("TQ", "`Q` is no piece"),
        ("*p8", "from 1 to 7"),
        ("[SZ]p", "from 1 to 2"),
        ("*p0", "from 1 to 7"),
        ("[SZ", "not closed"),
        ("[]", "no choice"),
        ("[^IOTSZJL]", "no choice"),
        ("[SS]", "twice"),
        ("Tp2", "`P` is no piece"),
        ("\x1b[2J", "\\u{1b}"),
        ("*!,*!", "limit of 5000000"),
        (&"*".repeat(90), "limit of 5000000"),
        (&"T".repeat(101), "limit of 100"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_usual_height_is_the_least_from_four_up_that_can_be_cleared() {
    let height =
        |rows: &[&str]| Field::usual(&Stack::of(&Board::new(&rows_of(rows)))).map(|field| field.height);
    assert_eq!([height(&[]), height(&["XX........"]), height(&["XXXX......"; 6])], [Ok(4), Ok(5), Ok(6)]);
    assert!(height(&["X........."]).unwrap_err().to_string().contains("multiple of 4"));
    assert!(height(&["XXXX......"; 9]).unwrap_err().to_string().contains("limit of 8"));
}

#[test]
#[ignore = "a benchmark"]
fn figures_of_the_solver() {
    let Known { boards, openings, .. } = known();
    let millis = |work: &dyn Fn() -> Answer| {
        let began = Instant::now();
        assert!(work().total > 0);
        began.elapsed().as_secs_f64() * 1e3
    };
    let mut random = Stream::new(1, Purpose::Pieces);
    let pattern: Pattern = "*p7,*p4".parse().unwrap();
    let fresh =
        (0..5000).map(|_| Kind::letters(&pattern.queue(random.below(pattern.count() as usize) as u32)));
    for queues in [openings.queues, fresh.collect()] {
        let mut times = Vec::from_iter(queues.iter().map(|queue| millis(&|| solve(&[], 4, queue, USUAL, 1))));
        times.sort_by(f64::total_cmp);
        println!(
            "{} openings: median {:.2} ms, worst {:.2} ms",
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
    for case in boards.iter().filter(|case| case.total == Some(5040)) {
        let moves = AllowedMoves { hold: case.hold, ..USUAL };
        println!(
            "{}: {:.1} ms",
            case.name,
            millis(&|| solve(&rows_of(&case.rows), case.height, &case.pattern, moves, 1))
        );
    }
}
