//! Turns the moves that a fumen shows into a replay without timing, which the coach can review.
//!
//! A fumen names neither its rules nor its mode, but both decide what a good move is. They are guessed here
//! from the moves. A fumen does not say how a piece got to its place either, so each piece counts as the best
//! spin that its cells allow.

use crate::engine::{Placement, SearchNode, ShapeTable, Stack};
use crate::fumen::{FumenDocument, FumenGame, FumenMove, NotAGame, PieceSource};
use crate::game::board::is_garbage_row;
use crate::game::mode::{DIG, ENDLESS, SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, LEAGUE, MODERN};
use crate::game::{Board, Goal, HEIGHT, Mode, PieceKind, Row, Rules, Setup, Spin};
use crate::replay::{Replay, UntimedEnding, UntimedMove};

const BAG_SIZE: usize = PieceKind::ALL.len();
/// The fewest pieces whose order shows how they were dealt and whether hold was used.
const MIN_PIECES_TO_JUDGE_ORDER: usize = 5 * BAG_SIZE;
/// The most by which one kind can have been played more often than another, if the pieces come in bags. The
/// unfinished bags at the start and at the end allow 1 each, and so does the piece in hold at each end.
const MAX_LEAD_WITH_BAGS: usize = 4;
/// A player whose rules do not reward a kind of spin makes at most one in this many pieces.
const PIECES_PER_ACCIDENTAL_SPIN: usize = 50;
/// The fewest line clears by spins of other pieces than the T that show that such spins were rewarded.
const MIN_ALL_SPINS: usize = 2;
/// The fewest rows of garbage on the first board of a game of Dig.
const MIN_DIG_ROWS: usize = 3;

/// The game that the pages of a fumen show.
pub struct FumenReplay {
    pub replay: Replay,
    piece_source: PieceSource,
}

impl FumenReplay {
    pub fn new(document: &FumenDocument) -> Result<FumenReplay, NotAGame> {
        let game = document.read_game()?;
        let (mode, custom_goal) = guess_mode(&game);
        let rules = guess_rules(&game, mode);
        let setup = Setup { rules, mode, custom_goal, level: rules.first_level, ..Setup::default() };
        let ending = guess_ending(&game, &setup);

        let mut moves: Vec<UntimedMove> =
            game.moves.iter().map(|shown| to_untimed_move(shown, rules)).collect();
        if let Goal::Garbage(_) = setup.goal() {
            // The garbage on the first board is part of what has to be dug out.
            moves[0].position.risen_rows = count_garbage_rows(&moves[0].position.rows) as u32;
        }
        Ok(FumenReplay { replay: Replay::untimed(setup, moves, ending), piece_source: game.piece_source })
    }

    /// Returns a sentence that tells the player what was assumed because the fumen does not say.
    pub fn describe_assumptions(&self) -> String {
        let setup = &self.replay.setup;
        let pieces = match self.piece_source {
            PieceSource::Quiz => "with the queue of its quiz".to_owned(),
            PieceSource::OrderOfPlay => "without hold".to_owned(),
            PieceSource::QuizContradicted { page_number } => {
                format!("without hold, as page {page_number} does not follow its quiz")
            }
        };
        format!("This fumen is judged as {} {}, {pieces}.", setup.rules.title, setup.mode.title)
    }
}

fn to_untimed_move(shown: &FumenMove, rules: &'static Rules) -> UntimedMove {
    let shapes = ShapeTable::for_rules(rules);
    let placement = best_placement(shown, rules);
    UntimedMove { position: shown.position.clone(), piece: shapes.to_piece(placement), spin: placement.spin }
}

/// Returns the placement of a move, with the best spin that `rules` allow there. A placement that they cannot
/// reach is no spin: the game may have been played under other rules.
fn best_placement(shown: &FumenMove, rules: &'static Rules) -> Placement {
    let shapes = ShapeTable::for_rules(rules);
    let kind = shown.piece.kind;
    let without_spin = shapes
        .placement_with_cells(kind, shown.piece.sorted_cells(), Spin::None)
        .expect("the piece of a move is on the board");

    let node = SearchNode::new(Stack::from_board(&Board::new(&shown.position.rows)));
    let mut reachable = Vec::new();
    if let Some(spawn) = node.spawn_placement(shapes, kind) {
        let fall_rows = 0;
        node.list_placements(shapes, spawn, fall_rows, &mut reachable);
    }
    let has_same_cells = |placement: &Placement| Placement { spin: Spin::None, ..*placement } == without_spin;
    reachable.into_iter().find(has_same_cells).unwrap_or(without_spin)
}

/// Returns `league` for a game with spins of other pieces than the T, `classic` for one that shows no sign of
/// hold or T-spins although it is long, and otherwise `modern`.
///
/// `classic` also stands in for the NES rules. Like them it has one preview, so the player is not blamed for
/// pieces that they may not have seen.
fn guess_rules(game: &FumenGame, mode: &Mode) -> &'static Rules {
    let clears = game.moves.iter().filter(|shown| shown.lines > 0);
    let placements = clears.map(|shown| best_placement(shown, &LEAGUE));
    let spins: Vec<Placement> = placements.filter(|placement| placement.spin != Spin::None).collect();
    let t_spin_count = spins.iter().filter(|placement| placement.spin == Spin::Full).count();
    let all_spin_count = spins.iter().filter(|placement| placement.kind != PieceKind::T).count();

    let kinds: Vec<PieceKind> = game.moves.iter().map(|shown| shown.piece.kind).collect();
    let stays_in_visible_rows = game.moves.iter().all(|shown| shown.position.rows.len() <= HEIGHT as usize);
    // Many people play a race or a match without hold, even under rules that have it.
    let is_endless_without_hold = mode.is_endless() && is_in_whole_bags(&kinds);
    let is_plain_game = game.piece_source == PieceSource::OrderOfPlay
        && kinds.len() >= MIN_PIECES_TO_JUDGE_ORDER
        && (is_endless_without_hold || !could_come_from_bags(&kinds))
        && t_spin_count * PIECES_PER_ACCIDENTAL_SPIN <= kinds.len()
        && stays_in_visible_rows;
    // In a race against the clock, such a spin is only a way to get a piece into a gap.
    let has_deliberate_all_spins = mode.default_goal_size().is_none()
        && all_spin_count >= MIN_ALL_SPINS
        && all_spin_count * PIECES_PER_ACCIDENTAL_SPIN > kinds.len();
    if is_plain_game {
        &CLASSIC
    } else if has_deliberate_all_spins {
        &LEAGUE
    } else {
        &MODERN
    }
}

/// Returns whether the pieces were played exactly as bags deal them, which shows that hold was not used.
fn is_in_whole_bags(kinds: &[PieceKind]) -> bool {
    let has_no_repeat = |bag: &[PieceKind]| (0..bag.len()).all(|index| !bag[..index].contains(&bag[index]));
    kinds.chunks(BAG_SIZE).all(has_no_repeat)
}

fn could_come_from_bags(kinds: &[PieceKind]) -> bool {
    let mut counts = [0; BAG_SIZE];
    kinds.iter().all(|&kind| {
        counts[kind as usize] += 1;
        counts.iter().all(|&count| counts[kind as usize] <= count + MAX_LEAD_WITH_BAGS)
    })
}

/// Returns the mode that the game looks like, and for Dig the number of its rows.
///
/// A game of Dig starts on messy garbage, and never has more of it than at the start. Garbage that rises in
/// any other game is from an opponent. A Sprint starts on an empty board, and ends as it reaches its goal.
fn guess_mode(game: &FumenGame) -> (&'static Mode, Option<u32>) {
    let first_rows = &game.moves[0].position.rows;
    let risen_rows: u32 = game.moves.iter().map(|shown| shown.position.risen_rows).sum();
    let most_garbage_rows = game.moves.iter().map(|shown| count_garbage_rows(&shown.position.rows)).max();
    if is_messy_garbage(first_rows) && most_garbage_rows == Some(first_rows.len()) {
        return (&DIG, Some(first_rows.len() as u32 + risen_rows));
    }
    if risen_rows > 0 {
        return (&VERSUS, None);
    }
    let total_lines: u32 = game.moves.iter().map(|shown| shown.lines).sum();
    let last_lines = game.moves.last().map_or(0, |shown| shown.lines);
    let sprint_lines = SPRINT.default_goal_size().expect("a sprint has a number of lines as its goal");
    let ends_at_goal = total_lines >= sprint_lines && total_lines - last_lines < sprint_lines;
    if first_rows.is_empty() && ends_at_goal { (&SPRINT, None) } else { (&ENDLESS, None) }
}

fn count_garbage_rows(rows: &[Row]) -> usize {
    rows.iter().filter(|row| is_garbage_row(row)).count()
}

/// Returns whether a stack only has rows of garbage with one hole each, of which no two are above each other.
fn is_messy_garbage(rows: &[Row]) -> bool {
    let has_one_hole = |row: &Row| row.iter().filter(|cell| cell.is_none()).count() == 1;
    rows.len() >= MIN_DIG_ROWS
        && rows.iter().all(|row| is_garbage_row(row) && has_one_hole(row))
        && rows.windows(2).all(|pair| pair[0] != pair[1])
}

fn guess_ending(game: &FumenGame, setup: &Setup) -> UntimedEnding {
    let has_reached_goal = match setup.goal() {
        // A game is only taken for a Sprint if it reaches the goal.
        Goal::Lines(_) => true,
        Goal::Garbage(_) => count_garbage_rows(game.final_board.stack()) == 0,
        Goal::None | Goal::Time(_) | Goal::OutlastOpponent => false,
    };
    let has_room = |kind| game.final_board.fits(&setup.rules.spawn_piece(kind));
    let is_locked_out =
        |last: &FumenMove| last.lines == 0 && last.piece.sorted_cells().iter().all(|cell| cell.y < 0);
    let has_topped_out = game.ends_with_overlap
        || !PieceKind::ALL.into_iter().all(has_room)
        || game.moves.last().is_some_and(is_locked_out);
    if has_reached_goal {
        UntimedEnding::Won
    } else if has_topped_out {
        UntimedEnding::Lost
    } else {
        UntimedEnding::Unfinished
    }
}
