//! The perfect clear that the pieces in sight allow, if they allow one.

use crate::engine::perfect_clear::{AllowedMoves, Field};
use crate::engine::{Placement, Position, Shapes};
use crate::game::{Game, PieceKind, Spin};

/// A position in which some perfect clear is in sight.
pub struct PerfectClearFinder {
    shapes: &'static Shapes,
    position: Position,
    /// Those that the pieces can fill, the lowest first.
    fields: Vec<Field>,
    /// All that may be asked of the player.
    allowed: AllowedMoves,
}

impl PerfectClearFinder {
    /// None too where the rules do not reward a perfect clear, garbage is to rise, or the goal comes first.
    pub fn new(game: &Game, position: &Position, half_turns: bool) -> Option<PerfectClearFinder> {
        let node = position.node;
        let allowed = AllowedMoves { rules: game.rules, hold: position.uses_hold, rotate_180: half_turns };
        if !game.rules.scoring.rewards_perfect_clears()
            || node.incoming_garbage > 0
            || game.dig.rows_left > game.dig.rows_on_board
        {
            return None;
        }
        let queue = game.visible_pieces(allowed.hold);
        let can_be_filled = |field: &Field| {
            node.lines_to_goal.is_none_or(|rows| field.height <= rows)
                && allowed.solve_queue(*field, &queue, &|| false).is_some()
        };
        let fields = Vec::from_iter(Field::at_every_height(&node.stack).filter(can_be_filled));
        (!fields.is_empty()).then(|| PerfectClearFinder {
            shapes: Shapes::for_rules(game.rules),
            position: position.clone(),
            fields,
            allowed,
        })
    }

    /// The shortest that begins with one of these moves.
    pub fn shortest_sequence(&self, first_moves: &[Placement]) -> Option<Vec<Placement>> {
        for &field in &self.fields {
            for moves in self.move_sets() {
                if let Some(line) = first_moves.iter().find_map(|&first| self.line_from(first, field, moves))
                {
                    return Some(line);
                }
            }
        }
        None
    }

    /// Returns the subsets of the allowed moves, the plainest first, so that a player is not told to hold or to
    /// rotate 180 if the clear can be made without.
    fn move_sets(&self) -> Vec<AllowedMoves> {
        let choices = |is_allowed: bool| if is_allowed { &[false, true][..] } else { &[false] };
        let mut sets = Vec::new();
        for &half_turns in choices(self.allowed.rotate_180) {
            for &hold in choices(self.allowed.hold) {
                sets.push(AllowedMoves { hold, rotate_180: half_turns, ..self.allowed });
            }
        }
        sets
    }

    fn line_from(&self, first: Placement, field: Field, moves: AllowedMoves) -> Option<Vec<Placement>> {
        let (position, rest) = (&self.position, field.after_placing(self.shapes, first)?);
        if rest.height == 0 {
            return Some(vec![first]);
        }
        let queue: Vec<PieceKind> = match position.piece.kind {
            falling if falling == first.kind => {
                position.node.reserve.filter(|_| moves.hold).iter().chain(&position.queue).copied().collect()
            }
            falling if moves.hold => [&[falling], position.queue_after_reserve()].concat(),
            _ => return None,
        };
        let line = [vec![first], moves.solve_queue(rest, &queue, &|| false)?].concat();
        self.outruns_gravity(&line).then_some(line)
    }

    /// The solver knows no gravity, which may take a piece past its way in.
    fn outruns_gravity(&self, line: &[Placement]) -> bool {
        let (mut node, mut places) = (self.position.node, Vec::new());
        line.windows(2).all(|pair| {
            node.place(self.shapes, pair[0]);
            places.clear();
            if let Some(start) = node.spawn(self.shapes, pair[1].kind) {
                node.list_placements(self.shapes, start, self.position.fall_rows, &mut places);
            }
            places.iter().any(|&place| Placement { spin: Spin::None, ..place } == pair[1])
        })
    }
}
