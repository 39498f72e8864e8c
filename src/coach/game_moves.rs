//! The moves of a whole game, read in a first pass over its replay so that each can be judged in hindsight.
//!
//! From them the *coach*, the part of the program that judges moves, learns the player's speed, what followed
//! each move, and which overhangs paid off as part of a *plan* such as a T-spin. Pieces are identified by
//! their index, counted from 0.

use super::abandonment::{PieceControl, first_abandoned_piece};
use super::effect::MoveEffect;
use super::habits::PlayerHabits;
use super::judge::{Hindsight, MoveJudge};
use super::later_moves::LaterMoves;
use super::piece_inputs::PieceInputs;
use super::plans::{Plan, find_plans};
use super::played_move::PlayedMove;
use super::review::placement_of;
use super::verdict::Verdict;
use crate::engine::{Position, ShapeTable};
use crate::game::Phase;
use crate::replay::{PlayedPiece, ProgressCallback, Replay};
use crate::round::Player;

/// The first player's moves in a replay.
pub struct GameMoves<'a> {
    replay: &'a Replay,
    /// The player's game and statistics at the end of the replay.
    pub final_state: Player,
    /// What each move did to the board. These are followed by the moves that the coach would have made next,
    /// so that a plan which was still possible when the game stopped is seen to pay off.
    moves: Vec<PlayedMove>,
    /// The keys that made each move.
    inputs: Vec<PieceInputs>,
    /// The plan, if any, that each move was part of.
    plans: Vec<Option<Plan>>,
    /// The piece from which the player had stopped playing, or `None` if they played to the end.
    pub first_abandoned_piece: Option<usize>,
}

/// The judgement of one move.
pub struct JudgedPiece {
    pub verdict: Verdict,
    /// The player's speed and use of the keys around the piece.
    pub habits: PlayerHabits,
    /// The judge of the position in which the move was made.
    pub judge: MoveJudge,
}

impl<'a> GameMoves<'a> {
    /// Plays `replay` and records its moves. `report_progress` is called with 0 and the number of pieces. If
    /// it returns `false`, the result is `None`.
    pub fn read(replay: &'a Replay, report_progress: ProgressCallback) -> Option<GameMoves<'a>> {
        let final_state = replay.play_to_end().first_player().clone();
        let shapes = ShapeTable::for_rules(replay.setup.rules);
        let mut moves: Vec<PlayedMove> = Vec::new();
        let mut inputs = Vec::new();
        let mut controls = Vec::new();
        let mut last_piece = None;
        for played in replay.played_pieces() {
            if !report_progress(0, final_state.game.pieces_locked) {
                return None;
            }
            let board_before = Position::from_game(&played.game_before)?.root_node;
            let placement = placement_of(&played.game_before, &played.locked_piece);
            let effect = MoveEffect::new(shapes, &board_before, placement);
            // A comparison with the board that the previous move left shows how much garbage has risen.
            moves.push(PlayedMove::new(&board_before, effect, moves.last()));

            let piece_inputs = PieceInputs::new(&played, replay);
            controls.push(PieceControl::new(&played, &piece_inputs));
            inputs.push(piece_inputs);
            last_piece = Some(played);
        }

        let first_abandoned_piece = first_abandoned_piece(&controls, &final_state.game);
        let mut game_moves =
            GameMoves { replay, final_state, moves, inputs, plans: Vec::new(), first_abandoned_piece };
        if let Some(last_piece) = last_piece {
            game_moves.append_continuation(&last_piece)?;
        }
        game_moves.plans = find_plans(shapes, &game_moves.moves);
        Some(game_moves)
    }

    /// Appends the best moves that could have followed the last piece, with the pieces that were visible.
    fn append_continuation(&mut self, last_piece: &PlayedPiece) -> Option<()> {
        let last_index = self.moves.len() - 1;
        // A plan may count on hold even if the player has not needed it yet, as the hints do.
        let habits = PlayerHabits { uses_hold: true, ..self.habits(last_index, last_piece) };
        let judge = MoveJudge::new(&last_piece.game_before, &habits)?;
        let line = judge.best_line_from(self.moves[last_index].effect.placement);
        // The imagined moves stop before a tuck (a slide under an overhang), unless the player uses soft drop
        // or the tuck is part of a perfect clear.
        let is_perfect_clear = line.iter().any(|effect| effect.clear.is_perfect_clear);
        let is_expected = |effect: &MoveEffect| {
            let is_tuck = effect.covered_cells_filled > 0 && !effect.is_spin_clear();
            !is_tuck || is_perfect_clear || habits.pace.uses_soft_drop
        };
        let continuation = line.into_iter().skip(1).take_while(is_expected);
        self.moves.extend(continuation.map(PlayedMove::hypothetical));
        Some(())
    }

    /// Returns the moves that were really played.
    pub fn played(&self) -> &[PlayedMove] {
        &self.moves[..self.inputs.len()]
    }

    fn habits(&self, piece: usize, played: &PlayedPiece) -> PlayerHabits {
        // Hold never becomes empty again, so the end of the game shows whether the player ever used it.
        let uses_hold = self.final_state.game.hold.is_some();
        let controller = played.controller.as_ref();
        PlayerHabits::estimate_near_piece(piece, &self.inputs, &self.replay.setup, controller, uses_hold)
    }

    /// Judges the move `played`, which has the index `piece`. Returns `None` if no piece was falling.
    pub fn judge(&self, piece: usize, played: &PlayedPiece) -> Option<JudgedPiece> {
        let game = &self.final_state.game;
        // The imagined moves stand in for the real ones only if the game could have been continued.
        let moves = if game.is_over() { self.played() } else { &self.moves };
        let is_last_move = piece + 1 == self.played().len();
        let hindsight = Hindsight {
            plan: self.plans[piece],
            later: LaterMoves {
                moves: &moves[piece..],
                ends_without_loss: game.phase == Phase::Won,
                is_next_move_real: !is_last_move,
            },
            is_abandoned: self.first_abandoned_piece.is_some_and(|first| piece >= first),
            ends_in_top_out: game.phase == Phase::Lost && !self.final_state.has_forfeited,
        };
        let habits = self.habits(piece, played);
        let judge = MoveJudge::new(&played.game_before, &habits)?;
        let verdict = judge.verdict(hindsight);
        Some(JudgedPiece { verdict, habits, judge })
    }
}
