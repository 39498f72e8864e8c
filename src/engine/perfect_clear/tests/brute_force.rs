//! Compares the solver of perfect clears with a brute-force search, on small random boards.
//!
//! The brute-force search shares no code with the solver. It moves pieces with the game's own rules to find
//! every order of pieces that empties a board, and then checks which queues can produce one of those orders.
//! The *field* is the rows that must be cleared. A *pattern* is a set of queues. In the game's coordinates, y
//! counts down from the top of the visible board, and is negative in the [`BUFFER_ROWS`] hidden rows above
//! it.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::{TestProblem, always_continue};
use crate::engine::Stack;
use crate::engine::perfect_clear::problem::MAX_LISTED_UNSOLVABLE;
use crate::engine::perfect_clear::{AllowedMoves, Field, Pattern, Problem};
use crate::game::board::BUFFER_ROWS;
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::{Action, Block, Board, HEIGHT, KickTable, Piece, PieceKind, Point, Rules, WIDTH};

const CELLS_PER_PIECE: usize = 4;

/// A set of orders in which pieces can be placed.
type PieceOrders = HashSet<Vec<PieceKind>>;

/// The numbers of rows and columns that hold every position of a piece, with room to spare.
const POSITION_ROWS: usize = 48;
const POSITION_COLUMNS: usize = 16;

/// A set of positions of one piece, indexed by row, column and orientation. It is faster than a hash set.
struct VisitedPositions([[[bool; 4]; POSITION_COLUMNS]; POSITION_ROWS]);

impl VisitedPositions {
    /// Adds the position of a piece, and returns whether it is new.
    fn insert(&mut self, piece: Piece) -> bool {
        /// The furthest that the 4x4 box around a piece can stick out past a wall or the ceiling.
        const MARGIN: i32 = 3;
        let row = (piece.position.y + BUFFER_ROWS + MARGIN) as usize;
        let column = (piece.position.x + MARGIN) as usize;
        let was_visited = mem::replace(&mut self.0[row][column][usize::from(piece.orientation)], true);
        !was_visited
    }
}

/// Returns every position in which keys can bring a piece to rest. Some may be listed twice.
fn resting_positions(board: &Board, field_height: i32, kind: PieceKind, moves: AllowedMoves) -> Vec<Piece> {
    /// A piece whose 4x4 box starts this far above the field is too high for any kick to reach into it.
    const START_ROWS_ABOVE_FIELD: i32 = 7;
    let mut start = moves.rules.spawn_piece(kind);
    start.position.y = HEIGHT - field_height - START_ROWS_ABOVE_FIELD;

    let mut keys = vec![Action::Left, Action::Right, Action::SoftDrop, Action::RotateCw, Action::RotateCcw];
    if moves.rotate_180 {
        keys.push(Action::Rotate180);
    }
    keys.retain(|&key| moves.rules.allows(key));

    let mut visited = VisitedPositions([[[false; _]; _]; _]);
    let mut unexplored = vec![start];
    let mut resting = Vec::new();
    while let Some(piece) = unexplored.pop() {
        for &key in &keys {
            if let Some((moved, _spin)) = moves.rules.apply_action(board, piece, key) {
                if visited.insert(moved) {
                    unexplored.push(moved);
                }
            } else if key == Action::SoftDrop {
                resting.push(piece);
            }
        }
    }
    resting
}

/// Returns every order of pieces that can clear the field. `cache` holds earlier results, by the board's
/// text.
fn clearing_orders(
    board: &Board,
    field_height: i32,
    moves: AllowedMoves,
    cache: &mut HashMap<Vec<String>, PieceOrders>,
) -> PieceOrders {
    if field_height == 0 {
        return PieceOrders::from([Vec::new()]);
    }
    if let Some(orders) = cache.get(&board.to_text_rows()) {
        return orders.clone();
    }
    let mut orders = PieceOrders::new();
    for kind in PieceKind::ALL {
        for piece in resting_positions(board, field_height, kind, moves) {
            let sticks_out_of_field = piece.bounds().top < HEIGHT - field_height;
            if sticks_out_of_field {
                continue;
            }
            let mut board_after = board.clone();
            for cell in piece.cells() {
                board_after.set_block(cell, Some(Block::GREY));
            }
            let cleared_lines = board_after.clear_full_rows().count() as i32;
            for later_pieces in clearing_orders(&board_after, field_height - cleared_lines, moves, cache) {
                orders.insert([&[kind], later_pieces.as_slice()].concat());
            }
        }
    }
    cache.insert(board.to_text_rows(), orders.clone());
    orders
}

/// Returns whether pieces can be placed in `order`, given the queue and the piece in hold.
fn can_play_in_order(
    order: &[PieceKind],
    held: Option<PieceKind>,
    queue: &[PieceKind],
    has_hold: bool,
) -> bool {
    let Some((&wanted, rest_of_order)) = order.split_first() else { return true };
    let next = queue.first().copied();
    let rest_of_queue = queue.get(1..).unwrap_or_default();
    if next == Some(wanted) && can_play_in_order(rest_of_order, held, rest_of_queue, has_hold) {
        return true;
    }
    if !has_hold {
        return false;
    }
    match held {
        // Swap the next piece for the held one, and place that. This works even if the queue has ended.
        Some(held) => held == wanted && can_play_in_order(rest_of_order, next, rest_of_queue, has_hold),
        // Put the next piece into the empty hold, and place nothing yet.
        None => next.is_some() && can_play_in_order(order, next, rest_of_queue, has_hold),
    }
}

/// Returns a solid field from which a random hollow of `empty_cell_count` cells has been dug, starting at the
/// top. Returns `None` if that leaves a row full.
fn random_board(random: &mut RandomStream, field_height: i32, empty_cell_count: usize) -> Option<Board> {
    // Steps up make overhangs. Steps of two rows down make hollows that only join once a line has been
    // cleared.
    let up = Point::new(0, -1);
    let two_down = Point::new(0, 2);
    let steps = [Point::LEFT, Point::RIGHT, Point::DOWN, Point::DOWN, two_down, up];

    let full_row = [Some(Block::GREY); WIDTH as usize];
    let mut board = Board::new(&vec![full_row; field_height as usize]);
    let start_column = random.next_below(WIDTH as usize) as i32;
    let mut hollow = vec![Point::new(start_column, HEIGHT - field_height)];
    while hollow.len() < empty_cell_count {
        let step = steps[random.next_below(steps.len())];
        let cell = hollow[random.next_below(hollow.len())] + step;
        if board.block_at(cell).is_some() && !hollow.contains(&cell) {
            hollow.push(cell);
        }
    }
    for cell in hollow {
        board.set_block(cell, None);
    }
    if board.full_rows().count() == 0 { Some(board) } else { None }
}

struct RandomProblem {
    board: Board,
    field_height: i32,
    moves: AllowedMoves,
    pattern: Pattern,
}

impl RandomProblem {
    /// Returns a problem that takes one to three pieces, and one more in every 25th attempt, since those are
    /// slow to search. Returns `None` if the random board is unusable.
    fn generate(rules: &'static Rules, attempt: usize, random: &mut RandomStream) -> Option<RandomProblem> {
        // The field is two to eight rows high.
        let field_height = 2 + random.next_below(7) as i32;
        let mut piece_count = 1 + random.next_below(3);
        if attempt.is_multiple_of(25) {
            piece_count += 1;
        }
        let board = random_board(random, field_height, CELLS_PER_PIECE * piece_count)?;
        // Two problems in three allow hold, if the rule set has it.
        let hold = random.next_below(3) > 0 && rules.allows(Action::Hold);
        let moves = AllowedMoves { rules, hold, rotate_180: random.next_below(2) == 0 };

        // In a pattern, `*` is any piece, `[^O]p2` is two different pieces other than O, and `[TLJI]` is one
        // of those four. `slots` has an entry for each position in the queue. Truncating it cuts the queues
        // to the number of pieces that fill the field, or to one more.
        let pattern_text = ["*,*,[^O]p2,[TLJI],*", "*,[^O]p2,[TLJI],*"][random.next_below(2)];
        let mut pattern: Pattern = pattern_text.parse().unwrap();
        pattern.slots.truncate(piece_count + random.next_below(2));
        Some(RandomProblem { board, field_height, moves, pattern })
    }

    /// Checks that the solver and the brute-force search agree. Returns whether any queue is solvable.
    fn compare_solver_with_brute_force(&self, description: &str) -> bool {
        /// Of the solvable queues, one in so many is also solved alone and played in the real game.
        const QUEUES_PER_SAMPLE: usize = 150;

        let moves = self.moves;
        let orders = clearing_orders(&self.board, self.field_height, moves, &mut HashMap::new());
        let is_solvable = |queue: &Vec<PieceKind>| {
            orders.iter().any(|order| can_play_in_order(order, None, queue, moves.hold))
        };
        let queues = (0..self.pattern.queue_count()).map(|index| self.pattern.nth_queue(index));
        let (solvable, mut unsolvable): (Vec<_>, Vec<_>) = queues.partition(is_solvable);
        // The solver lists only the first of the unsolvable queues, up to this limit.
        unsolvable.truncate(MAX_LISTED_UNSOLVABLE);

        let height = self.field_height as u32;
        let field = Field::new(&Stack::from_board(&self.board), height).unwrap();
        let problem = Problem { field, pattern: &self.pattern, allowed_moves: moves, threads: 1 };
        let on_progress = always_continue;
        let answer = problem.solve(&on_progress).unwrap();
        assert_eq!(answer.solvable_count as usize, solvable.len(), "{description}");
        assert_eq!(answer.unsolvable_queues, unsolvable, "{description}");

        for queue in solvable.iter().step_by(QUEUES_PER_SAMPLE) {
            let letters = PieceKind::letters(queue);
            // The letters are a pattern that stands for this one queue.
            let problem = TestProblem {
                allowed_moves: moves,
                ..TestProblem::new(self.board.stack(), height, &letters)
            };
            assert_eq!(problem.solve_and_verify().solvable_count, 1, "{description}");
        }
        !solvable.is_empty()
    }
}

#[test]
fn the_solver_agrees_with_a_brute_force_search_under_every_rule_set() {
    for &rules in Rules::REGISTERED {
        // A kick is an offset that a piece tries when it has no room to rotate in place. With kicks there are
        // far more cases to cover, and more of the boards are solvable.
        let has_kicks = rules.kicks != KickTable::NONE;
        let attempt_count = if has_kicks { 400 } else { 150 };
        let min_solvable_boards = if has_kicks { 80 } else { 15 };
        let min_solvable_heights = if has_kicks { 6 } else { 3 };

        let seed = 11;
        let mut random = RandomStream::new(seed, StreamPurpose::Pieces);
        let mut solvable_board_count = 0;
        let mut solvable_heights = HashSet::new();
        for attempt in 0..attempt_count {
            let Some(problem) = RandomProblem::generate(rules, attempt, &mut random) else { continue };
            let description =
                format!("{} attempt {attempt}: {:#?}", rules.name, problem.board.to_text_rows());
            if problem.compare_solver_with_brute_force(&description) {
                solvable_board_count += 1;
                solvable_heights.insert(problem.field_height);
            }
        }
        // Enough boards, of enough different heights, must be solvable for the test to mean something.
        assert!(solvable_board_count >= min_solvable_boards, "{}: {solvable_board_count}", rules.name);
        assert!(solvable_heights.len() >= min_solvable_heights, "{}: {solvable_heights:?}", rules.name);
    }
}
