//! Learns the weights with which the bot evaluates boards, one step of gradient descent at a time.
//!
//! A *node* is a board together with its hold, combo and garbage. Its *features* are the facts that hold for
//! it, such as "a well three rows deep next to the wall", and each is an index into the table of weights. Its
//! evaluation is the sum of the weights of its features. The *target* is a better estimate of its value,
//! which a search has found by looking ahead. To move the sum towards the target, each of those weights is
//! corrected by a small fraction of the *error*, the difference between the two.

use crate::engine::bitboard::BITS_PER_ROW;
use crate::engine::features::{WEIGHT_TABLE_SIZE, for_each_feature};
use crate::engine::{SearchNode, Stack, VALUE_UNIT, Weights};
use crate::game::PieceKind;

/// The largest error that is corrected in one step. [`VALUE_UNIT`] is the value of sending one row of
/// garbage. Without a limit, the very low target of a lost game would upset every weight involved.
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
    /// good. `pieces_before_t` is the number of pieces that come before the next T, on which some features
    /// depend. Returns the node's error before the update.
    pub fn learn_with_mirror_image(
        &mut self,
        node: &SearchNode,
        pieces_before_t: u32,
        target: f32,
        learning_rate: f32,
    ) -> f32 {
        let error = self.learn(node, pieces_before_t, target, learning_rate);
        self.learn(&mirror_image(node), pieces_before_t, target, learning_rate);
        error
    }

    fn learn(&mut self, node: &SearchNode, pieces_before_t: u32, target: f32, learning_rate: f32) -> f32 {
        let mut features = Vec::new();
        for_each_feature(node, pieces_before_t, |feature| features.push(feature));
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

/// Flips the stack from left to right, and swaps the spare piece (the one that hold offers) for its mirror
/// image, such as J for L.
fn mirror_image(node: &SearchNode) -> SearchNode {
    let unused_bits = u16::BITS - BITS_PER_ROW as u32;
    let mirrored_rows = node.stack.rows.map(|row| row.reverse_bits() >> unused_bits);
    let stack = Stack::from_rows(mirrored_rows);
    SearchNode { stack, spare_piece: node.spare_piece.map(PieceKind::mirrored), ..*node }
}
