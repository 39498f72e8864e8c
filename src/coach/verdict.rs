//! One move, measured against the best that its player could have made.

use serde::Serialize;

use super::damage::POINT;
use super::effect::Effect;
use super::flaw::{Flaw, flaw};
use super::outlook::{Line, Outlook};
use super::pace::Habits;
use super::perfect::Chance;
use super::plans::{Plan, Step, plans};
use super::purpose::purpose;
use super::reach::ways;
use super::words::in_words;
use crate::engine::{Placement, Route};
use crate::game::{Action, Game};

/// The least loss of each grade.
const GOOD: i32 = POINT / 5;
const INACCURACY: i32 = POINT;
const MISTAKE: i32 = 2 * POINT;
const BLUNDER: i32 = 5 * POINT;
const GREATEST_LOSS: i32 = 20 * POINT;
/// So many moves are followed through, by the boards that they leave.
const CANDIDATES: usize = 16;
/// A move that covers cells must be better than a clean one by so much to be advised.
const CLEAN_BONUS: i32 = 120;
/// Within this, covering cells is an even trade, and what the game made of them decides.
const FAIR_TRADE: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Book,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// What the coach would play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The move, and the next pieces after it.
    pub line: Vec<Placement>,
    /// To the first of those. It has no keys if that is out of reach.
    pub route: Route,
    pub purpose: String,
}

impl Advice {
    /// For a line that ends in a perfect clear.
    pub fn to_clear(outlook: &Outlook, keys: Vec<Action>, line: Vec<Placement>) -> Advice {
        let pieces = in_words(line.len() as u32, "piece");
        let purpose = match outlook.effect(line[0]).covered.count() {
            _ if line.len() == 1 => "scores a perfect clear".to_owned(),
            0 => format!("leads to a perfect clear in {pieces}"),
            cells => format!("covers {} for a perfect clear in {pieces}", in_words(cells, "cell")),
        };
        Advice { route: Route::untimed(line[0], keys), line, purpose }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub played: Placement,
    pub grade: Grade,
    /// In parts of a [`POINT`].
    pub loss: i32,
    /// Every mistake and blunder has one.
    pub flaw: Option<Flaw>,
    pub plan: Option<Plan>,
    pub ends_game: bool,
    pub better: Advice,
    /// Nothing in reach would have outlived the pieces that showed.
    pub was_lost: bool,
    /// It gives up a perfect clear that was in sight, which is then the better line.
    pub misses_perfect_clear: bool,
}

/// What the rest of a game shows about one of its moves.
#[derive(Clone, Copy)]
pub struct Hindsight {
    pub plan: Option<Plan>,
    /// The game was lost before the stack was low again.
    pub never_came_down: bool,
    pub next_piece_covered: bool,
}

impl Hindsight {
    /// No overhang paid off, and every risk that the move took went wrong.
    pub const WORST: Hindsight = Hindsight { plan: None, never_came_down: true, next_piece_covered: true };
}

/// The moves that a player has in one position, and the best of them.
pub struct Judge {
    pub outlook: Outlook,
    pub ways: Vec<Route>,
    /// The piece has started on blocks, and the player cannot get it off them.
    pub has_no_way: bool,
    best: Line,
    has_clean_way: bool,
    chance: Option<Chance>,
}

impl Judge {
    /// None while no piece is falling.
    pub fn new(game: &Game, habits: &Habits) -> Option<Judge> {
        let outlook = Outlook::of(game, habits)?;
        let mut ways = match &habits.reach {
            Some(reach) => reach.routes(game),
            None => ways(game, &habits.pace, outlook.position.uses_hold),
        };
        let has_no_way = ways.is_empty();
        if has_no_way {
            // Only a quicker hand would do better, so every move is as good.
            ways.push(Route::untimed(outlook.position.piece, Vec::new()));
        }
        let mut effects: Vec<Effect> = ways.iter().map(|way| outlook.effect(way.placement)).collect();
        let has_clean_way =
            effects.iter().any(|effect| effect.covered.count() == 0 && !outlook.ends_game(effect));
        let surcharge = |effect: &Effect| if effect.covered.count() > 0 { CLEAN_BONUS } else { 0 };
        effects.sort_by_cached_key(|effect| outlook.first_cost(effect) + surcharge(effect));
        let lines =
            effects.iter().take(CANDIDATES).map(|effect| (outlook.line(effect.placement), surcharge(effect)));
        let (best, _) = lines.min_by_key(|(line, surcharge)| line.cost + surcharge)?;
        let chance = Chance::of(game, &outlook.position, habits.pace.uses_180);
        Some(Judge { outlook, ways, has_no_way, best, has_clean_way, chance })
    }

    pub fn best(&self) -> Placement {
        self.best.placements[0]
    }

    /// What the coach's own next pieces make of the cells that a line's first move covers.
    fn plan_of(&self, line: &Line) -> Option<Plan> {
        let steps = self.outlook.effects(line).into_iter().map(|effect| Step {
            effect,
            risen: 0,
            starts_empty: false,
        });
        plans(self.outlook.shapes, &Vec::from_iter(steps))[0]
    }

    fn line_of(&self, first: Placement) -> Line {
        if first == self.best() { self.best.clone() } else { self.outlook.line(first) }
    }

    pub fn advice(&self, placement: Placement) -> Advice {
        let line = self.line_of(placement);
        let purpose = purpose(&self.outlook, &line, self.plan_of(&line), self.has_clean_way);

        Advice { line: line.placements, route: self.route_to(placement), purpose }
    }

    /// A perfect clear that is in sight and begins with one of these moves.
    fn perfect_clear(&self, first_moves: &[Placement]) -> Option<Advice> {
        let line = self.chance.as_ref()?.line(first_moves)?;
        Some(Advice::to_clear(&self.outlook, self.route_to(line[0]).keys, line))
    }

    fn route_to(&self, placement: Placement) -> Route {
        self.ways
            .iter()
            .find(|way| way.placement == placement)
            .cloned()
            .unwrap_or(Route::untimed(placement, Vec::new()))
    }

    /// For a move that no game follows: the coach's own next pieces stand in for it.
    pub fn verdict_alone(&self, played: Placement) -> Verdict {
        let line = self.line_of(played);
        let plan = self.perfect_clear(&[played]).map(|_| Plan::PerfectClear).or_else(|| self.plan_of(&line));
        self.verdict_on(&line, Hindsight { plan, ..Hindsight::WORST })
    }

    pub fn verdict(&self, played: Placement, hindsight: Hindsight) -> Verdict {
        self.verdict_on(&self.line_of(played), hindsight)
    }

    /// A perfect clear is hard to see and no part of many a sound plan, so missing one is no mistake by itself.
    fn verdict_on(&self, line: &Line, hindsight: Hindsight) -> Verdict {
        let verdict = self.verdict_by_damage(line, hindsight);
        if let Some(own) = self.perfect_clear(&[verdict.played]) {
            // What it covers is forgiven only if the player did go on to clear it.
            if verdict.plan.is_some() || self.outlook.effect(verdict.played).covered.count() == 0 {
                let grade = if verdict.grade == Grade::Book { Grade::Book } else { Grade::Best };
                return Verdict { grade, loss: 0, flaw: None, better: own, ..verdict };
            }
        } else if verdict.grade != Grade::Book
            && let Some(better) =
                self.perfect_clear(&Vec::from_iter(self.ways.iter().map(|way| way.placement)))
        {
            let loss = verdict.loss.max(INACCURACY);
            let flaw = Some(Flaw::of_perfect_clear(verdict.flaw.as_ref().filter(|_| verdict.is_mistake())));
            return Verdict {
                grade: Grade::of(loss),
                loss,
                flaw,
                better,
                misses_perfect_clear: true,
                ..verdict
            };
        }
        verdict
    }

    fn verdict_by_damage(&self, line: &Line, hindsight: Hindsight) -> Verdict {
        let played = line.placements[0];
        let is_excused = |&plan: &Plan| plan != Plan::Passing || line.cost - self.best.cost < FAIR_TRADE;
        let plan = hindsight.plan.filter(is_excused).filter(|_| !line.is_fatal);
        let better = self.advice(self.best());
        let flaw = if plan.is_none() && played != self.best() {
            flaw(&self.outlook, line, &self.best)
        } else {
            None
        };
        let cost = (line.cost - self.best.cost).clamp(0, GREATEST_LOSS);
        let loss = match plan {
            Some(Plan::Opener(_)) => 0,
            Some(_) => cost.min(GOOD),
            None if flaw.is_none() => (cost / 2).min(INACCURACY - 1),
            None if line.is_fatal => cost,
            None => self.loss_of_flaw(line, &better, hindsight),
        };
        let grade = if let Some(Plan::Opener(_)) = plan { Grade::Book } else { Grade::of(loss) };
        let flaw = flaw.filter(|_| grade >= Grade::Inaccuracy);
        let ends_game = self.outlook.ends_game(&self.outlook.effect(played));
        Verdict {
            played,
            grade,
            loss,
            flaw,
            plan,
            ends_game,
            better,
            was_lost: self.best.is_fatal,
            misses_perfect_clear: false,
        }
    }

    /// For a line that is worse in a way that shows, but does not end the game.
    fn loss_of_flaw(&self, line: &Line, better: &Advice, hindsight: Hindsight) -> i32 {
        let [played, best] = [line.placements[0], self.best()].map(|place| self.outlook.effect(place));
        let (covered, best_covered) = (played.net_covered(), best.covered.count());
        let (difference, damage) = (line.cost - self.best.cost, self.outlook.damage(&played.after));
        // So near the goal, only the pieces that it takes are at stake.
        let cost = difference.clamp(0, if self.best.reaches_goal { MISTAKE - 1 } else { GREATEST_LOSS });
        let is_risky = damage.danger > 0 && hindsight.never_came_down;
        let forces_hole = hindsight.next_piece_covered && !self.outlook.has_clean_place(&played);
        let is_best_higher = self.outlook.damage(&best.after).danger >= damage.danger + FAIR_TRADE;
        let is_lesser_evil = difference <= if is_best_higher { FAIR_TRADE } else { -FAIR_TRADE };
        let wastes_an_i = self.outlook.plays_for_quads() && best.clear.rows >= 4 && played.clear.rows < 4;
        if wastes_an_i || covered > 0 && best_covered == 0 && !is_lesser_evil && !line.reaches_goal {
            cost.max(MISTAKE)
        } else if damage.holes == 0 && !is_risky && !forces_hole {
            // Among clean stacks, it is mostly a matter of style.
            (cost / 2).min(MISTAKE - 1)
        } else if best_covered > covered || covered == 0 && is_best_higher {
            // The better move has a price too, which not every good player would pay.
            cost / 2
        } else if damage.holes == 0 || covered == 0 && better.route.keys.contains(&Action::Floor) {
            cost.min(BLUNDER - 1)
        } else {
            cost
        }
    }
}

impl Grade {
    fn of(loss: i32) -> Grade {
        match loss {
            ..GOOD => Grade::Best,
            GOOD..INACCURACY => Grade::Good,
            INACCURACY..MISTAKE => Grade::Inaccuracy,
            MISTAKE..BLUNDER => Grade::Mistake,
            BLUNDER.. => Grade::Blunder,
        }
    }
}

impl Verdict {
    pub fn is_mistake(&self) -> bool {
        self.grade >= Grade::Mistake
    }

    /// Nothing is to be said against it.
    pub fn is_sound(&self) -> bool {
        self.grade < Grade::Inaccuracy && !self.ends_game
    }

    /// The loss, to a tenth of a point.
    pub fn points(&self) -> f64 {
        f64::from(self.loss * 10 / POINT) / 10.0
    }

    /// What is wrong with it, or what excuses it.
    pub fn reason(&self) -> Option<String> {
        let paid_off = |with: &str| Some(format!("its overhang pays off with {with}"));
        match (&self.flaw, self.plan) {
            (Some(flaw), _) => Some(flaw.words.clone()),
            _ if self.ends_game => Some("ends the game, as any move in reach would".to_owned()),
            (_, Some(Plan::Opener(name))) => Some(format!("part of the {name} opener")),
            (_, Some(Plan::Spin)) => paid_off("a spin"),
            (_, Some(Plan::PerfectClear)) => paid_off("a perfect clear"),
            (_, Some(Plan::Combo)) => Some("part of a combo".to_owned()),
            (_, Some(Plan::Skim)) => paid_off("the next clear"),
            (_, Some(Plan::Tuck)) => paid_off("a tuck"),
            (_, Some(Plan::Passing)) => Some("what it covers is soon open again".to_owned()),
            (_, Some(Plan::Meanwhile) | None) => None,
        }
    }
}
