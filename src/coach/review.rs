//! Each move of a game, measured against the engine's.

use std::cmp::Reverse;

use super::reason::Effect;
use crate::engine::{Budget, Placement, Position, Search, Shapes, UNIT, WON};
use crate::game::{Game, Locked};
use crate::replay::Replay;
use crate::round::Seat;
use crate::support::text::counted;

const QUICK: Budget = Budget::nodes(8_000);
/// For the moves that look worst, so that none is blamed for what a narrow search missed.
const THOROUGH: Budget = Budget::nodes(30_000);
const SECOND_LOOKS: usize = 12;
const SHOWN: usize = 5;
const CANDIDATES: usize = 2;
/// Two searches of equally good moves differ by about this much.
const NOISE: i32 = UNIT / 2;
const MISTAKE: i32 = 2 * UNIT;
const BLUNDER: i32 = 4 * UNIT;
const GREATEST_LOSS: i32 = 20 * UNIT;
/// The engine can mend a hole with keys that few players have, so a covered cell that costs anything
/// costs up to this much more, and a sealed one twice that.
const COVERING: i32 = UNIT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub played: Placement,
    pub best: Placement,
    /// What the played move leads to, and how much less that is than the best.
    pub value: i32,
    pub loss: i32,
    pub reason: Option<String>,
}

#[derive(PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Mistake,
    Blunder,
}

#[derive(Clone)]
pub struct Mistake {
    pub before: Game,
    pub seed: u64,
    /// The player used hold somewhere in the game. Else the coach does without it too.
    pub uses_hold: bool,
    pub verdict: Verdict,
}

pub struct Review {
    /// The reviewed seat at the end of the game.
    pub end: Seat,
    /// How good the position was after each piece, from 0 to 100.
    pub worth: Vec<u64>,
    /// From 0 to 100; none for a game with no piece.
    pub accuracy: Option<u32>,
    /// Only the worst few, worst first.
    pub mistakes: Vec<Mistake>,
}

impl Verdict {
    fn of(before: &Game, uses_hold: bool, locked: &Locked, budget: Budget) -> Option<Verdict> {
        let (shapes, position) = (Shapes::of(before.rules), Position { uses_hold, ..Position::of(before)? });
        let played = shapes.canonical(&locked.piece, locked.clear.spin);
        let search = Search::new(shapes, &position, budget);
        let ranking = search.run(&|| false);
        let best = ranking.moves.first().map_or(played, |rated| rated.placement);
        // The played move gets a beam of its own, which errs on its side.
        let value = if best == played { ranking.value() } else { search.among(&[played], &|| false).value() };
        let [ours, theirs] = [played, best].map(|placement| Effect::of(shapes, &position.node, placement));
        let loss = match ranking.value() {
            WON => i32::from(value < WON) * UNIT,
            best => (best - value).clamp(0, GREATEST_LOSS),
        };
        let weight = i32::from(ours.covered > theirs.covered) + i32::from(ours.sealed > theirs.sealed);
        let loss = loss + weight * COVERING.min(4 * loss);
        // A hole may cost the engine nothing and still be no move that it would think of.
        let is_candidate = ranking.moves.iter().take(CANDIDATES).any(|rated| rated.placement == played);
        let seals_needlessly = ours.sealed > theirs.sealed && !is_candidate && value < WON;
        let loss = if seals_needlessly { loss.max(MISTAKE) } else { loss };
        Some(Verdict { played, best, value, loss, reason: ours.fault(&theirs) })
    }

    fn is_mistake(&self) -> bool {
        self.loss >= MISTAKE && self.reason.is_some()
    }

    pub fn is_sound(&self) -> bool {
        self.loss <= NOISE
    }

    pub fn grade(&self) -> Grade {
        if self.loss >= BLUNDER { Grade::Blunder } else { Grade::Mistake }
    }

    /// In attack, or in what the mode counts instead.
    pub fn cost(&self) -> f64 {
        (f64::from(self.loss) * 10.0 / f64::from(UNIT)).round() / 10.0
    }

    /// From 0 to 1: a half for the least loss that is a mistake.
    fn accuracy(&self) -> f64 {
        1.0 / (1.0 + (f64::from((self.loss - NOISE).max(0)) / f64::from(MISTAKE - NOISE)).powi(2))
    }
}

impl Mistake {
    /// Judges another try at the same position.
    pub fn judge(&self, locked: &Locked) -> Option<Verdict> {
        Verdict::of(&self.before, self.uses_hold, locked, THOROUGH)
    }

    pub fn is_bettered_by(&self, verdict: &Verdict) -> bool {
        verdict.loss + NOISE < self.verdict.loss
    }
}

/// `goes_on` hears how many pieces of how many are done. None if it says to stop.
pub fn review(replay: &Replay, goes_on: &dyn Fn(u32, u32) -> bool) -> Option<Review> {
    let end = replay.play().first().clone();
    let (uses_hold, steps) = (end.game.hold.is_some(), end.game.pieces + SECOND_LOOKS as u32);
    let (mut verdicts, mut suspects) = (Vec::new(), Vec::new());
    for played in replay.moves() {
        let verdict = Verdict::of(&played.before, uses_hold, &played.locked, QUICK)
            .filter(|_| goes_on(played.before.pieces, steps))?;
        if verdict.is_mistake() {
            suspects.push((Reverse(verdict.loss), verdicts.len(), played));
            suspects.sort_by_key(|&(loss, number, _)| (loss, number));
            suspects.truncate(SECOND_LOOKS);
        }
        verdicts.push(verdict);
    }
    let mut mistakes = Vec::new();
    for (step, (_, number, played)) in (end.game.pieces..).zip(suspects) {
        verdicts[number] = Verdict::of(&played.before, uses_hold, &played.locked, THOROUGH)
            .filter(|_| goes_on(step, steps))?;
        let verdict = verdicts[number].clone();
        if verdict.is_mistake() {
            mistakes.push(Mistake { before: played.before, seed: replay.setup.seed, uses_hold, verdict });
        }
    }
    mistakes.sort_by_key(|mistake| Reverse(mistake.verdict.loss));
    mistakes.truncate(SHOWN);
    let accuracy = verdicts.iter().map(Verdict::accuracy).sum::<f64>() / verdicts.len() as f64;
    let accuracy = (!verdicts.is_empty()).then_some((100.0 * accuracy).round() as u32);
    let worth = verdicts.iter().map(|verdict| (55 + verdict.value * 5 / (2 * UNIT)).clamp(0, 100) as u64);
    Some(Review { end, worth: worth.collect(), accuracy, mistakes })
}

impl Review {
    pub fn headline(&self) -> String {
        let Some(accuracy) = self.accuracy else { return "No piece was placed.".to_owned() };
        let faults = counted(self.end.tally.faults, "finesse fault");
        format!("Accuracy {accuracy}% over {}, {faults}", counted(self.end.game.pieces, "piece"))
    }

    /// Stretched or squeezed to so many points, each the lowest of its part of the game.
    pub fn course(&self, points: usize) -> Vec<u64> {
        let part = |point: usize| point * self.worth.len() / points;
        let parts = (0..points).map(|point| part(point)..part(point + 1).max(part(point) + 1));
        parts.filter_map(|pieces| self.worth.get(pieces)?.iter().min().copied()).collect()
    }
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (letter, reason) = (self.verdict.played.kind.letter(), self.verdict.reason.as_deref());
        write!(out, "Piece {} ({letter}): {}", self.before.pieces + 1, reason.unwrap_or_default())
    }
}
