//! What a move leads to over the next few pieces, placed as a person would place them.

use super::damage::{Damage, POINT};
use super::effect::{Effect, is_prize};
use super::pace::Habits;
use crate::engine::{Aim, Fingering, Node, Placement, Position, Shapes};
use crate::game::{Clear, Game, HEIGHT, Kind, Locking, Spin};

/// A person follows a line through for so many pieces. The boards on the way count too, by these
/// tenths, so that a mess is not excused by a clever way out of it.
const SHARES: [i32; 3] = [4, 3, 3];
/// The lines that are followed further after the second piece.
const BEAM: usize = 5;
pub const DEAD: i32 = 100 * POINT;
/// Where points or attack count: what a quad or a spin earns, and what each other row costs.
const PRIZE: i32 = 130;
const PERFECT_CLEAR: i32 = 200;
const BURNT_ROW: i32 = 12;
/// Both weigh so many times as much where a game for points is a game for quads.
const QUAD_STAKES: i32 = 3;
/// For a slot that still waits for its T.
const WAITING_SLOT: i32 = 40;
/// The height up to which a stack is safe. Gravity lowers it from the first towards the second.
const SAFE: u32 = 10;
const SAFEST: u32 = 6;

/// A move and the best that can follow it.
#[derive(Clone, Debug)]
pub struct Line {
    pub placements: Vec<Placement>,
    pub cost: i32,
    /// Every way on ends the game within the pieces that show.
    pub is_fatal: bool,
    pub reaches_goal: bool,
}

#[derive(Clone)]
struct OpenLine {
    line: Line,
    node: Node,
    earned: i32,
}

/// A game that samples keys, and how its player moves a piece.
struct LaterReach {
    game: Game,
    fingering: Fingering,
}

impl LaterReach {
    fn places(&self, node: &Node, kind: Kind) -> Vec<Placement> {
        self.fingering.later_places(&self.game, &node.stack, kind)
    }
}

pub struct Outlook {
    pub shapes: &'static Shapes,
    pub position: Position,
    aim: Aim,
    safe_height: u32,
    /// A piece that has landed leaves time for another key.
    can_tuck: bool,
    /// Where keys are sampled, later pieces too are held to what the player reaches.
    later_reach: Option<LaterReach>,
}

impl Outlook {
    /// None while no piece is falling.
    pub fn of(game: &Game, habits: &Habits) -> Option<Outlook> {
        let (&Habits { pace, uses_hold, .. }, fall) = (habits, habits.fall(game));
        let position = Position::of(game)?;
        let position = Position { fall, uses_hold: uses_hold && position.uses_hold, ..position };
        let safe_height = (HEIGHT as u32 - 4).saturating_sub(fall.into()).clamp(SAFEST, SAFE);
        let has_time = game.rules.locking != Locking::WhenBlocked || game.fall_in(pace.gap) == 0;
        let can_tuck = has_time && pace.allows_tucks(game);
        let reach = habits.reach.as_ref();
        let later_reach = reach.map(|reach| LaterReach {
            game: game.clone(),
            fingering: Fingering { tucks: false, ..reach.fingering },
        });
        Some(Outlook {
            shapes: Shapes::of(game.rules),
            position,
            aim: Aim::of(game),
            safe_height,
            can_tuck,
            later_reach,
        })
    }

    /// Safe unless gravity is fast.
    pub fn is_low(node: &Node) -> bool {
        node.stack.height as u32 <= SAFE
    }

    pub fn effect(&self, placement: Placement) -> Effect {
        Effect::of(self.shapes, &self.position.node, placement)
    }

    /// Each piece of a line, on the board that the one before has left.
    pub fn effects(&self, line: &Line) -> Vec<Effect> {
        let mut effects: Vec<Effect> = Vec::new();
        for &placement in &line.placements {
            let before = effects.last().map_or(self.position.node, |last| last.after);
            effects.push(Effect::of(self.shapes, &before, placement));
        }
        effects
    }

    /// The cells of a slot that is ready for its spin are no holes.
    pub fn damage(&self, node: &Node) -> Damage {
        let plain = Damage::of(node, self.safe_height);
        let Some(spin) = Effect::of_ready_spin(self.shapes, node) else { return plain };
        let spun = Damage::of(&spin.after, self.safe_height);
        let spun = Damage { surface: spun.surface + WAITING_SLOT, danger: plain.danger, ..spun };
        if spun.total() < plain.total() { spun } else { plain }
    }

    /// It locks above the top, or leaves the next piece no room.
    pub fn ends_game(&self, effect: &Effect) -> bool {
        let Position { node, piece, queue, .. } = &self.position;
        let took_next = effect.placement.kind != piece.kind && node.reserve.is_none();
        let can_escape = |next: Kind| {
            self.later_reach.as_ref().is_some_and(|it| !it.places(&effect.after, next).is_empty())
        };
        let is_blocked = |&next: &Kind| effect.after.start(self.shapes, next).is_none() && !can_escape(next);
        let is_above = self.shapes.rules.hidden_rows > 0
            && node.is_locked_out(self.shapes, effect.placement, &effect.clear);
        effect.after.to_go != Some(0)
            && (is_above || queue.get(usize::from(took_next)).is_some_and(is_blocked))
    }

    pub fn plays_for_quads(&self) -> bool {
        self.aim == Aim::Plain && self.shapes.rules.scoring.is_all_about_quads()
    }

    fn earnings(&self, clear: &Clear) -> i32 {
        let stakes = if self.plays_for_quads() { QUAD_STAKES } else { 1 };
        match self.aim {
            _ if clear.perfect => PERFECT_CLEAR,
            Aim::Sprint | Aim::Dig => 0,
            _ if is_prize(clear) => stakes * PRIZE * clear.rows.min(2) as i32 / 2,
            _ => -stakes * BURNT_ROW * clear.rows as i32,
        }
    }

    /// What the board after a move costs, with no look at the pieces to come.
    pub fn first_cost(&self, effect: &Effect) -> i32 {
        match effect.after.to_go {
            Some(0) => -DEAD,
            _ if self.ends_game(effect) => 2 * DEAD,
            _ => self.damage(&effect.after).total() - self.earnings(&effect.clear),
        }
    }

    pub fn line(&self, first: Placement) -> Line {
        let (effect, queue) = (self.effect(first), self.position.other().1);
        let (cost, is_fatal) = (self.first_cost(&effect), self.ends_game(&effect));
        let line =
            Line { placements: vec![first], cost, is_fatal, reaches_goal: effect.after.to_go == Some(0) };
        if is_fatal || line.reaches_goal || queue.is_empty() {
            return line;
        }
        let (node, earned) = (self.after(&effect), self.earnings(&effect.clear));
        let mut branches =
            vec![OpenLine { line: Line { cost: cost * SHARES[0] / 10, ..line }, node, earned }];
        let depth = queue.len().min(SHARES.len() - 1);
        for (ply, &next) in (1..).zip(&queue[..depth]) {
            let share = if ply == depth { SHARES[ply..].iter().sum() } else { SHARES[ply] };
            let grown = self.grow(&branches, next, share);
            if grown.is_empty() {
                return Line { cost: DEAD + cost / 10, is_fatal: true, ..branches.swap_remove(0).line };
            }
            branches = grown;
            if branches[0].line.reaches_goal {
                // The sooner the better, and nothing else counts.
                return Line { cost: ply as i32 * POINT / 2 - DEAD, ..branches.swap_remove(0).line };
            }
        }
        branches.swap_remove(0).line
    }

    /// The best few ways on with the next piece or the one in reserve, best first.
    fn grow(&self, branches: &[OpenLine], next: Kind, share: i32) -> Vec<OpenLine> {
        let mut best: Vec<OpenLine> = Vec::new();
        for branch in branches {
            for placement in self.plain_places(&branch.node, next) {
                let mut node = branch.node;
                node.reserve = if placement.kind == next { node.reserve } else { Some(next) };
                let (clear, _) = node.place(self.shapes, placement);
                let earned = branch.earned + self.earnings(&clear);
                let cost = match node.to_go {
                    Some(0) => -DEAD,
                    _ if branch.node.is_locked_out(self.shapes, placement, &clear) => continue,
                    _ => branch.line.cost + (self.damage(&node).total() - earned) * share / 10,
                };
                let rank = best.partition_point(|other| other.line.cost <= cost);
                if rank < BEAM {
                    let placements = [&branch.line.placements[..], &[placement]].concat();
                    let line =
                        Line { placements, cost, is_fatal: false, reaches_goal: node.to_go == Some(0) };
                    best.insert(rank, OpenLine { line, node, earned });
                    best.truncate(BEAM);
                }
            }
        }
        best
    }

    /// Whether the piece after a move, or the one in reserve then, can be placed without covering a cell.
    pub fn has_clean_place(&self, first: &Effect) -> bool {
        let node = self.after(first);
        let places = self.position.other().1.first().map(|&next| self.plain_places(&node, next));
        places.into_iter().flatten().any(|place| Effect::of(self.shapes, &node, place).covered.count() == 0)
    }

    /// The board after a first move, with the piece that is then in reserve.
    fn after(&self, first: &Effect) -> Node {
        let falling = self.position.piece.kind;
        let reserve = if first.placement.kind == falling { self.position.other().0 } else { Some(falling) };
        Node { reserve, ..first.after }
    }

    /// Drops, tucks of one column, and spins.
    fn plain_places(&self, node: &Node, next: Kind) -> Vec<Placement> {
        // Where nothing hurries a piece that has room, the engine finds the same places sooner, and the tucks.
        let is_calm = self.position.fall == 0 && node.start(self.shapes, next).is_some();
        if let Some(limit) = self.later_reach.as_ref().filter(|_| !is_calm) {
            return limit.places(node, next);
        }
        let (mut places, heights) = (Vec::new(), node.stack.heights());
        node.list_choices(self.shapes, next, self.position.fall, &mut places);
        let is_drop = |place: &Placement, shift: i32| {
            let cells = self.shapes.shape(*place).cells.into_iter();
            let clearances = cells.map(|cell| {
                let height = heights.get(usize::try_from(i32::from(place.x) + cell.x + shift).ok()?)?;
                Some(i32::from(place.y) + cell.y - *height as i32)
            });
            clearances.min() == Some(Some(0))
        };
        places.retain(|place| {
            is_drop(place, 0)
                || self.can_tuck && (place.spin == Spin::Full || is_drop(place, -1) || is_drop(place, 1))
        });
        places
    }
}
