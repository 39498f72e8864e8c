//! The update rule of tuning: a step of gradient descent on the weights of the evaluation.
//!
//! A board's evaluation is the sum of one weight for each of its features. To move that sum towards a target,
//! each of those weights is corrected by a small fraction of the error. A *node* is a board together with its
//! hold, combo and garbage.

use crate::engine::bitboard::BITS_PER_ROW;
use crate::engine::features::{WEIGHT_TABLE_SIZE, for_each_feature};
use crate::engine::{SearchNode, Stack, VALUE_UNIT, Weights};
use crate::game::PieceKind;

/// The largest error that is corrected in one step, which is the value of four lines of attack. A lost game
/// would otherwise upset every weight involved.
const MAX_ERROR: f32 = 4.0 * VALUE_UNIT as f32;

/// A weight's learning rate is multiplied by this number divided by the fourth root of its number of updates,
/// within the two limits below. Rare features thus learn faster than common ones.
const RARITY_SCALE: f32 = 20.0;
const MIN_RARITY_FACTOR: f32 = 0.3;
const MAX_RARITY_FACTOR: f32 = 4.0;

/// The weights that are being learnt. Its vectors are indexed by feature.
pub struct Learner {
    /// The weights rounded to integers, as the search uses them.
    rounded_weights: Weights,
    /// The weights without rounding, in which small corrections can add up.
    exact_weights: Vec<f32>,
    update_counts: Vec<f32>,
}

impl Learner {
    pub fn new(weights: Weights) -> Learner {
        let exact_weights = weights.by_feature.iter().map(|&weight| weight.into()).collect();
        Learner { rounded_weights: weights, exact_weights, update_counts: vec![0.0; WEIGHT_TABLE_SIZE] }
    }

    pub fn weights(&self) -> &Weights {
        &self.rounded_weights
    }

    /// Moves the evaluation of a node towards `target`, and then that of its mirror image, which is equally
    /// good. `t_wait` is the number of pieces before the next T. Returns the node's error before the update.
    pub fn learn_with_mirror_image(
        &mut self,
        node: &SearchNode,
        t_wait: u32,
        target: f32,
        learning_rate: f32,
    ) -> f32 {
        let error = self.learn(node, t_wait, target, learning_rate);
        self.learn(&mirror_image(node), t_wait, target, learning_rate);
        error
    }

    fn learn(&mut self, node: &SearchNode, t_wait: u32, target: f32, learning_rate: f32) -> f32 {
        let mut features = Vec::new();
        for_each_feature(node, t_wait, |feature| features.push(feature));
        let evaluation: f32 = features.iter().map(|&feature| self.exact_weights[feature]).sum();
        let error = target - evaluation;
        let limited_error = error.clamp(-MAX_ERROR, MAX_ERROR);
        for &feature in &features {
            self.update_counts[feature] += 1.0;
            let fourth_root = self.update_counts[feature].sqrt().sqrt();
            let rarity_factor = (RARITY_SCALE / fourth_root).clamp(MIN_RARITY_FACTOR, MAX_RARITY_FACTOR);
            self.exact_weights[feature] += learning_rate * rarity_factor * limited_error;
            self.rounded_weights.by_feature[feature] = self.exact_weights[feature].round() as i16;
        }
        error
    }
}

/// Flips the stack from left to right, and swaps the piece in hold for its mirror image.
fn mirror_image(node: &SearchNode) -> SearchNode {
    let unused_bits = u16::BITS - BITS_PER_ROW as u32;
    let mirrored_rows = node.stack.rows.map(|row| row.reverse_bits() >> unused_bits);
    let stack = Stack::from_rows(mirrored_rows);
    SearchNode { stack, spare_piece: node.spare_piece.map(PieceKind::mirrored), ..*node }
}
