//! A lesson: a position, what is to be done there, and words that name the player's own keys.

use super::clearing::{ANY, NO_CLEAR};
use super::goal::{Deeds, Objective};
use super::trial::{Standing, TryState, outline_of};
use crate::coach::effect::{Cells, Effect};
use crate::config::{BINDINGS, Command};
use crate::engine::clears::{Field, MAX_HEIGHT, MOST_TILES};
use crate::engine::{Placement, Stack};
use crate::game::{Action, Block, Game, Setup, WIDTH};
use crate::replay::Recording;
use crate::support::text::{counted, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Text(String),
    /// It stands for whatever key the player has for it.
    Key(Command),
}

pub struct Lesson {
    pub setup: Setup,
    pub goals: Vec<Objective>,
    pub marks: Cells,
    /// The most that may be placed.
    pub pieces: u32,
    /// The moves of the author's solution, if there is one.
    pub solution: Vec<Effect>,
    /// That has no move to a wall, so a hint has none.
    pub goes_by_steps: bool,
}

impl Word {
    /// Text in which `{left}` stands for a key, by its name in the settings.
    pub fn read_all(mut text: &str) -> Result<Vec<Word>, String> {
        let mut words = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let (name, after) = rest.split_once('}').ok_or("a `{` is not closed")?;
            let Some(binding) =
                BINDINGS.iter().find(|binding| binding.name.eq_ignore_ascii_case(name.trim()))
            else {
                let names = Vec::from_iter(BINDINGS.iter().map(|binding| binding.name)).join(", ");
                return Err(format!("unknown key {}: use one of {names}", quoted(name)));
            };
            words.extend([Word::Text(before.to_owned()), Word::Key(binding.command)]);
            text = after;
        }
        words.push(Word::Text(text.to_owned()));
        Ok(words)
    }
}

impl Lesson {
    pub fn standing(&self, recording: &Recording, moves: &[Effect]) -> Standing {
        let (tally, left) = (&recording.round.first().tally, self.pieces.saturating_sub(moves.len() as u32));
        let marks = moves.iter().fold(self.marks, |marks, effect| effect.carry(marks));
        let deeds = Deeds { moves, marks, faults: tally.faults };
        let shortfall = self.goals.iter().find_map(|goal| goal.shortfall(&deeds));
        let wasted =
            Objective::Finesse.shortfall(&deeds).filter(|_| self.goals.contains(&Objective::Finesse));
        let standing = match (wasted, shortfall) {
            (Some(words), _) => {
                let keys = [tally.shorter_keys.unwrap_or_default(), &[Action::Drop]].concat();
                Standing { keys, ..Standing::new(TryState::Failed, words) }
            }
            (_, None) if left == 0 || self.goals.iter().any(|goal| goal.is_feat()) => {
                Standing::new(TryState::Solved, "Done!")
            }
            (_, Some(words)) if left == 0 => Standing::new(TryState::Failed, words),
            _ => self.dead_end(recording.game(), &deeds, left).unwrap_or_else(|| {
                let goals = Vec::from_iter(self.goals.iter().map(|goal| goal.words())).join(", ");
                let words = format!("Goal: {goals}.\n{} left.", counted(left, "piece"));
                Standing { way: self.next_move(moves), ..Standing::new(TryState::Open, words) }
            }),
        };
        Standing { outline: outline_of(marks, Block::GREY).collect(), ..standing }
    }

    /// Why the goals are out of reach, where that is easy to tell.
    fn dead_end(&self, game: &Game, deeds: &Deeds, left: u32) -> Option<Standing> {
        let is_unmet = |goal: Objective| self.goals.contains(&goal) && goal.shortfall(deeds).is_some();
        if is_unmet(Objective::Fill) && deeds.marks.count() > 4 * left {
            return Some(Standing::new(TryState::Failed, "The pieces that are left cannot fill the marks."));
        }
        let stack = Stack::of(&game.board);
        let blocks = stack.blocks() + 4 * left;
        // Beyond that there may be a clear which the solver cannot find, or not at once.
        let is_decidable = left as usize <= MOST_TILES && blocks <= MAX_HEIGHT * WIDTH as u32;
        if !is_unmet(Objective::Perfect) || !is_decidable {
            return None;
        }
        let queue = game.pieces_to_come(self.setup.pieces_given() - game.pieces as usize);
        let mut fields = Field::all(&stack).take_while(|field| field.pieces_needed() <= left as usize);
        fields
            .all(|field| ANY.clear(field, &queue, &|| false).is_none())
            .then(|| Standing::new(TryState::Failed, NO_CLEAR))
    }

    /// Only for a player who has kept to the solution so far.
    fn next_move(&self, moves: &[Effect]) -> Vec<Placement> {
        let has_kept_to_it =
            moves.iter().zip(&self.solution).all(|(played, shown)| played.cells == shown.cells);
        Vec::from_iter(self.solution.get(moves.len()).filter(|_| has_kept_to_it).map(|next| next.placement))
    }
}
