//! A whole game: each move's verdict, how the game went, and the mistakes that are worth a look.

use std::cmp::Reverse;

use super::damage::{Damage, POINT};
use super::effect::Effect;
use super::outlook::Outlook;
use super::pace::{Habits, Steering};
use super::plans::{Step, plans};
use super::verdict::{Hindsight, Judge, Verdict};
use crate::engine::{Placement, Position, Shapes};
use crate::game::{Game, Locked, Phase};
use crate::replay::{GoesOn, Replay};
use crate::round::Seat;
use crate::store::{Entry, KeptMistake, KeptReview};
use crate::support::text::counted;

const LISTED: usize = 5;
/// The same flaw again within so many pieces is the same lesson.
const SAME_LESSON: usize = 3;
/// The damage under which a stack is in order, and that from which it is in trouble.
const IN_ORDER: i32 = 5 * POINT;
const IN_TROUBLE: i32 = 15 * POINT;
/// A stack in trouble that stays as high as this to the end is past saving.
const HOPELESS_HEIGHT: usize = 15;
/// A turning point is looked for in so many pieces before the trouble. A mistake that is this much
/// further off must be twice as grave.
const PIECES_BEFORE_TROUBLE: usize = 14;
const HALVING_DISTANCE: usize = 6;
/// Accuracy forgives so much of each loss as a matter of taste.
const TASTE: i32 = POINT / 4;
/// No one move counts for more than this.
const HEAVIEST: i32 = 7 * POINT;
/// Accuracy falls by a factor of e for each mean loss of this much.
const ACCURACY_SCALE: f64 = 1.6 * POINT as f64;

pub struct Review {
    /// The reviewed seat at the end of the game.
    pub end: Seat,
    /// One for each piece.
    pub verdicts: Vec<Verdict>,
    /// The player's at each piece.
    pub habits: Vec<Habits>,
    /// How the game stood after each piece, from 0 to 100.
    pub worth: Vec<u64>,
    /// The pieces, counted from 0, of a few mistakes in positions that were not lost yet: the turning
    /// point, then the gravest.
    pub listed: Vec<usize>,
    /// The mistake from which a lost game did not recover.
    pub turning_point: Option<usize>,
}

/// How a board stood when its piece came.
struct BoardState {
    damage: Damage,
    height: usize,
}

pub fn placement_of(game: &Game, locked: &Locked) -> Placement {
    Shapes::of(game.rules).canonical(&locked.piece, locked.clear.spin)
}

/// None if `goes_on` says to stop.
pub fn review(replay: &Replay, goes_on: GoesOn) -> Option<Review> {
    let (end, shapes) = (replay.play().first().clone(), Shapes::of(replay.setup.rules));
    let (mut steps, mut steering): (Vec<Step>, Vec<Steering>) = Default::default();
    for played in replay.moves() {
        if !goes_on(0, end.game.pieces) {
            return None;
        }
        let before = Position::of(&played.before)?.node;
        let effect = Effect::of(shapes, &before, placement_of(&played.before, &played.locked));
        steps.push(Step::new(&before, effect, steps.last()));
        steering.push(Steering::of(&played, replay));
    }
    let (mut habits, plans) = (Vec::new(), plans(shapes, &steps));
    let is_lost = end.game.phase == Phase::Lost;
    let last_low = steps.iter().rposition(|step| Outlook::is_low(&step.effect.after));

    let (mut verdicts, mut boards, mut course) = (Vec::new(), Vec::new(), Form::default());
    for (piece, played) in replay.moves().enumerate() {
        if !goes_on(piece as u32, end.game.pieces) {
            return None;
        }
        habits.push(Habits::at(
            piece,
            &steering,
            &replay.setup,
            played.pad.as_ref(),
            end.game.hold.is_some(),
        ));
        let judge = Judge::new(&played.before, &habits[piece])?;
        let hindsight = Hindsight {
            plan: plans[piece],
            never_came_down: is_lost && last_low < Some(piece),
            next_piece_covered: steps
                .get(piece + 1)
                .is_some_and(|next| next.effect.covered.count() > 0 && plans[piece + 1].is_none()),
        };
        let (effect, before) = (&steps[piece].effect, &judge.outlook.position.node);
        let verdict = judge.verdict(effect.placement, hindsight);
        course.follow(effect, judge.outlook.damage(&effect.after), &verdict);
        boards.push(BoardState { damage: judge.outlook.damage(before), height: before.stack.height });
        verdicts.push(verdict);
    }
    let mistakes = mistakes(&verdicts, &boards, end.game.phase);
    let turning_point = turning_point(&mistakes, &verdicts, &boards).filter(|_| is_lost);
    let listed = listed(&mistakes, turning_point, &verdicts);
    Some(Review { end, verdicts, habits, worth: course.worth, listed, turning_point })
}

/// Leaves out the end of a game that was past saving, unless it began so.
fn mistakes(verdicts: &[Verdict], boards: &[BoardState], ending: Phase) -> Vec<usize> {
    let has_hope = |it: &BoardState| it.damage.total() < IN_TROUBLE || it.height < HOPELESS_HEIGHT;
    let last_hope = boards.iter().rposition(has_hope).filter(|_| ending != Phase::Won);
    let pieces = 0..last_hope.map_or(verdicts.len(), |last| last + 1);
    pieces.filter(|&piece| verdicts[piece].is_mistake() && !verdicts[piece].was_lost).collect()
}

/// The gravest mistake on or near the stack's last way into trouble. The move that ended the game only
/// if there is no other.
fn turning_point(mistakes: &[usize], verdicts: &[Verdict], boards: &[BoardState]) -> Option<usize> {
    // The garbage that a game starts with is not the player's doing.
    let last_under =
        |damage: i32| boards.iter().rposition(|it| it.damage.total() - boards[0].damage.total() < damage);
    let (in_order, afloat) = (last_under(IN_ORDER)?, last_under(IN_TROUBLE)?);
    let slide = afloat.saturating_sub(PIECES_BEFORE_TROUBLE)..=afloat;
    mistakes.iter().copied().filter(|&piece| piece >= in_order).min_by_key(|&piece| {
        let distance = piece.abs_diff(piece.clamp(*slide.start(), *slide.end()));
        let weight = verdicts[piece].loss as usize * HALVING_DISTANCE / (HALVING_DISTANCE + distance);
        (verdicts[piece].ends_game, Reverse(weight))
    })
}

fn listed(mistakes: &[usize], turning_point: Option<usize>, verdicts: &[Verdict]) -> Vec<usize> {
    let (mut gravest_first, mut listed) = (mistakes.to_vec(), Vec::from_iter(turning_point));
    gravest_first.sort_by_key(|&piece| Reverse(verdicts[piece].loss));
    for piece in gravest_first {
        let repeats = |&other: &usize| {
            other.abs_diff(piece) <= SAME_LESSON && verdicts[other].reason() == verdicts[piece].reason()
        };
        if listed.len() < LISTED && !listed.iter().any(repeats) {
            listed.push(piece);
        }
    }
    listed
}

/// How a game stands, piece by piece: its recent form, set against the damage on its board.
#[derive(Default)]
struct Form {
    form: i32,
    worth: Vec<u64>,
}

impl Form {
    /// An empty board with no form stands at two thirds.
    const START: i32 = 10 * POINT;
    const SOUND_MOVE: i32 = POINT / 2;
    const BY_ROWS: [i32; 5] = [0, 50, 150, 300, 600];

    fn follow(&mut self, effect: &Effect, damage: Damage, verdict: &Verdict) {
        let rows = if effect.is_spin() { 2 * effect.clear.rows } else { effect.clear.rows };
        let earned = Form::BY_ROWS[rows.min(4) as usize] + i32::from(verdict.is_sound()) * Form::SOUND_MOVE;
        self.form += earned - self.form / 16;
        let damage = if verdict.plan.is_some() { damage.total() - damage.holes / 2 } else { damage.total() };
        let good = Form::START + self.form;
        let worth = if verdict.ends_game { 0 } else { 100 * good / (good + Form::START / 2 + damage) };
        self.worth.push(worth as u64);
    }
}

impl Review {
    /// The piece that gave up the shortest perfect clear, unless it is among the listed mistakes.
    pub fn missed_perfect_clear(&self) -> Option<usize> {
        let missed = (0..self.verdicts.len()).filter(|&piece| self.verdicts[piece].misses_perfect_clear);
        missed
            .min_by_key(|&piece| self.verdicts[piece].better.line.len())
            .filter(|piece| !self.listed.contains(piece))
    }

    /// The listed mistakes, and then a perfect clear that was missed.
    pub fn worth_a_look(&self) -> Vec<usize> {
        self.listed.iter().copied().chain(self.missed_perfect_clear()).collect()
    }

    /// From 0 to 100; none for a game with no piece.
    pub fn accuracy(&self) -> Option<u8> {
        // Where nothing would have helped, there was nothing to get right. And a low, flat stack passes up
        // more perfect clears than a high one, for which it is no worse.
        let counts =
            |verdict: &&Verdict| !verdict.was_lost && (verdict.is_mistake() || !verdict.misses_perfect_clear);
        let open = Vec::from_iter(self.verdicts.iter().filter(counts));
        let losses = open.iter().map(|verdict| f64::from((verdict.loss - TASTE).clamp(0, HEAVIEST)));
        let mean = losses.sum::<f64>() / open.len().max(1) as f64;
        (!self.verdicts.is_empty()).then(|| (100.0 * (-mean / ACCURACY_SCALE).exp()).round() as u8)
    }

    pub fn headline(&self) -> String {
        let Some(accuracy) = self.accuracy() else { return "No piece was placed.".to_owned() };
        let mut words = format!("Accuracy {accuracy}% over {}", counted(self.end.game.pieces, "piece"));
        if self.end.game.rules.has_instant_keys() {
            words += &format!(", {}", counted(self.end.tally.faults, "finesse fault"));
        }
        if self.end.game.rules.scoring.is_all_about_quads() {
            words += &format!(", {}% of lines in quads", self.end.quad_share());
        }
        words
    }

    /// "Piece 12 (T): covers one cell".
    pub fn spell(&self, piece: usize) -> String {
        let verdict = &self.verdicts[piece];
        let reason = verdict.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("Piece {} ({}){reason}", piece + 1, verdict.played.kind)
    }

    /// Its grade, or more than that.
    pub fn label(&self, piece: usize) -> String {
        if self.turning_point == Some(piece) {
            "turning point".into()
        } else {
            self.verdicts[piece].grade.to_string()
        }
    }

    /// What is remembered of it, for the game with this id.
    pub fn kept(&self, id: &str) -> KeptReview {
        let mistake = |&piece: &usize| {
            Some(KeptMistake {
                piece: piece as u32 + 1,
                weakness: self.verdicts[piece].flaw.as_ref()?.weakness,
            })
        };
        let (Game { pieces, ticks, .. }, mistakes) =
            (&self.end.game, self.listed.iter().filter_map(mistake).collect());
        KeptReview {
            version: KeptReview::VERSION,
            id: id.to_owned(),
            pieces: *pieces,
            ticks: *ticks,
            accuracy: self.accuracy(),
            mistakes,
        }
    }

    /// Stretched or squeezed to so many points, each the mean of its part of the game.
    pub fn course(&self, points: usize) -> Vec<u64> {
        let part = |point: usize| point * self.worth.len() / points;
        let parts =
            (0..points).filter_map(|point| self.worth.get(part(point)..part(point + 1).max(part(point) + 1)));
        parts.map(|worth| worth.iter().sum::<u64>() / worth.len() as u64).collect()
    }
}
