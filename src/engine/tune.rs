//! Finds an aim's weights by self-play: each position's worth is moved towards what a search from it finds.

use super::bits::FULL_ROW;
use super::features::{FEATURES, features};
use super::search::{LOST, t_wait};
use super::{Aim, Budget, Node, Position, Search, Shapes, Stack, UNIT, Weights};
use crate::game::random::{Dealer, Purpose, Stream};
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::{Action, Kind, Setup};

const EPISODE: u32 = 300;
/// With one preview and no cost for holes, self-play settles on a floor of them and plays on top of it.
const PLAIN_TIDINESS: i32 = 12;
/// The step of learning shrinks to this part of itself over a run.
const LAST_STEP: f32 = 0.1;
/// A lost game would otherwise shake every weight.
const LARGEST_ERROR: f32 = 4.0 * UNIT as f32;

pub struct TuningRun {
    pub aim: Aim,
    pub positions: u32,
    pub width: usize,
    /// The part of an error that each weight takes up, at first.
    pub step: f32,
    pub seed: u64,
}

/// How a stretch of the run went.
pub struct Stretch {
    pub positions: u32,
    /// For each piece that was played as well as it could be.
    pub reward: f32,
    pub error: f32,
}

struct Episode {
    position: Position,
    dealer: Dealer,
    age: u32,
    /// Bad moves and garbage come, so that bad boards get their worth too.
    is_rough: bool,
}

fn with_garbage(stack: &Stack, holes: impl Iterator<Item = usize>) -> Stack {
    Stack::from_rows(holes.map(|hole| FULL_ROW ^ 1 << hole).chain(stack.rows))
}

impl Episode {
    fn new(shapes: &Shapes, aim: Aim, dice: &mut Stream) -> Episode {
        let seed = dice.below(usize::MAX) as u64;
        let mut dealer = Dealer::new(&Setup { rules: shapes.rules, seed, ..Setup::default() });
        let garbage = if aim == Aim::Dig { 1 + dice.below(10) } else { 0 };
        let mut hole = dice.below(10);
        let holes = (0..garbage).map(|_| {
            hole = (hole + 1 + dice.below(9)) % 10;
            hole
        });
        let reserve = shapes.rules.allows(Action::Hold).then(|| dealer.deal().kind);
        let stack = with_garbage(&Stack::from_rows([]), holes);
        let node = Node { reserve, garbage: garbage as u32, ..Node::new(stack) };
        let mut position = Position::new(aim, node, shapes.starts[0]);
        position.uses_hold = reserve.is_some();
        position.tidiness = if aim == Aim::Plain { PLAIN_TIDINESS } else { 0 };
        Episode { position, dealer, age: 0, is_rough: dice.below(3) == 0 }
    }

    /// Brings the next piece. False if it has no room.
    fn deal(&mut self, shapes: &Shapes) -> bool {
        let kind = self.dealer.deal().kind;
        self.position.queue = self.dealer.previews().map(|piece| piece.kind).collect();
        self.age += 1;
        let Some(start) = self.position.node.start(shapes, kind) else { return false };
        self.position.piece = start;
        true
    }
}

fn mirrored(node: &Node) -> Node {
    let stack = Stack::from_rows(node.stack.rows.map(|row| row.reverse_bits() >> 6));
    Node { stack, reserve: node.reserve.map(Kind::mirrored), ..*node }
}

struct Learner {
    weights: Weights,
    exact: Vec<f32>,
    /// How often each weight has been moved. A rare one takes larger steps.
    visits: Vec<f32>,
}

impl Learner {
    /// Moves the worth of a node towards a target, and gives the error that it had.
    fn learn(&mut self, node: &Node, t_wait: u32, target: f32, step: f32) -> f32 {
        let mut present = Vec::new();
        features(node, t_wait, |feature| present.push(feature));
        let error = target - present.iter().map(|&feature| self.exact[feature]).sum::<f32>();
        for &feature in &present {
            self.visits[feature] += 1.0;
            let pace = (20.0 / self.visits[feature].sqrt().sqrt()).clamp(0.3, 4.0);
            self.exact[feature] += step * pace * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
            self.weights.0[feature] = self.exact[feature].round() as i16;
        }
        error
    }
}

pub fn tune(run: &TuningRun, weights: Weights, mut report: impl FnMut(Stretch, &Weights)) {
    let (aim, mut dice) = (run.aim, Stream::new(run.seed, Purpose::Garbage));
    let shapes = Shapes::new(if aim == Aim::Plain { &CLASSIC } else { &MODERN }, false);
    let exact = weights.0.iter().map(|&weight| weight.into()).collect();
    let mut learner = Learner { weights, exact, visits: vec![0.0; FEATURES] };
    let mut episode = Episode::new(&shapes, aim, &mut dice);
    // Taken off each target, so that worths stay near 0 instead of growing to all future rewards.
    let mut baseline = 0.0;
    let (mut rewards, mut pieces, mut errors, stretch) = (0.0, 0.0, 0.0, run.positions.div_ceil(20));
    for number in 1..=run.positions {
        let is_alive = episode.deal(&shapes);
        let (position, budget) = (&episode.position, Budget { width: run.width, depth: 6 });
        let search = Search { shapes: &shapes, weights: &learner.weights, position, budget };
        let ranking = search.among(&if is_alive { search.first_moves() } else { Vec::new() }, &|| false);

        let step = run.step * (1.0 - (1.0 - LAST_STEP.sqrt()) * number as f32 / run.positions as f32).powi(2);
        let wait = t_wait(&[&[position.piece.kind], &position.queue[..]].concat(), 0);
        let is_dug = aim == Aim::Dig && position.node.garbage == 0;
        let target = if is_dug { 0.0 } else { (ranking.value() as f32 - baseline).max(LOST as f32) };
        let error = learner.learn(&position.node, wait, target, step);
        learner.learn(&mirrored(&position.node), wait, target, step);
        errors += error * error;
        if aim != Aim::Dig && !episode.is_rough && ranking.leaf.is_some() {
            baseline += 0.001 * target;
        }

        let Some(leaf) = ranking.leaf.filter(|_| episode.age < EPISODE && !is_dug) else {
            episode = Episode::new(&shapes, aim, &mut dice);
            continue;
        };
        let (node, luck) = (&mut episode.position.node, dice.below(100));
        if luck < 8 {
            // The search trusts the worth of the end of its line, so that must be put to the test too.
            *node = leaf;
            for _ in 1..ranking.moves[0].depth {
                episode.dealer.deal();
            }
        } else {
            let among = match luck {
                ..20 if episode.is_rough => ranking.moves.len(),
                ..11 => 4,
                _ => 1,
            };
            let placement = ranking.moves[dice.below(among.min(ranking.moves.len()))].placement;
            if placement.kind != episode.position.piece.kind {
                node.reserve = Some(episode.position.piece.kind);
            }
            let (clear, dug) = node.place(&shapes, placement);
            if !episode.is_rough {
                (rewards, pieces) = (rewards + aim.reward(&clear, dug) as f32, pieces + 1.0);
            } else if luck >= 93 && aim == Aim::Attack {
                node.stack =
                    with_garbage(&node.stack, std::iter::repeat_n(dice.below(10), 1 + dice.below(5)));
            }
        }
        if number % stretch == 0 || number == run.positions {
            let reward = rewards / pieces / UNIT as f32;
            let error = (errors / stretch as f32).sqrt() / UNIT as f32;
            report(Stretch { positions: number, reward, error }, &learner.weights);
            (rewards, pieces, errors) = (0.0, 0.0, 0.0);
        }
    }
}
