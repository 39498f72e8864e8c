//! The built-in bots: the ten opponents of versus mode, and the bot of the demo, a game that the player
//! only watches.
//!
//! All of them use the same beam search. Its [`SearchBudget`] says how many pieces it looks ahead (`depth`),
//! and how many sequences of moves it keeps after each piece (`beam_width`). A weaker opponent is slower,
//! looks less far ahead, does not try to attack (to send garbage rows to the player), and makes deliberate
//! mistakes.

use std::time::Duration;

use super::{Objective, Placement, Position, Search, SearchBudget, ShapeTable};
use crate::game::Game;
use crate::game::random::{RandomStream, StreamPurpose};
use crate::round::Opponent;

/// The time that a search is assumed to take. The bot plans from where the piece will have fallen to by then.
const THINKING_TIME: Duration = Duration::from_millis(60);
/// A deliberate mistake is a random choice among this many of the best placements.
const MISTAKE_CHOICES: usize = 12;
/// The number of pieces after which a harmless opponent makes a mistake with every piece.
const PIECES_BEFORE_DECLINE: usize = 38;
/// From then on, its [`MISTAKE_CHOICES`] grow by this many with each piece, so that its mistakes get worse.
const EXTRA_MISTAKE_CHOICES_PER_PIECE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PlayStyle {
    /// The bot never attacks, and after a while it plays worse and worse until it tops out.
    Harmless,
    /// The bot clears lines as soon as it can, and only attacks by chance.
    ClearsLines,
    /// The bot plays for the objective of the game's mode, which in versus is attack.
    PlaysToWin,
}

/// The settings that make up one bot.
#[derive(Clone, Copy)]
pub struct BuiltInBot {
    /// The time from a piece's appearance until the bot locks it.
    pub time_per_piece: Duration,
    budget: SearchBudget,
    style: PlayStyle,
    /// The chance of a deliberate mistake with each piece, in percent.
    mistake_percent: usize,
}

/// The opponents of versus mode, from the weakest to the strongest.
pub const OPPONENTS: [BuiltInBot; Opponent::MAX_BOT_STRENGTH as usize] = [
    // The arguments are the milliseconds per piece, the search's budget, the style and the percentage of
    // mistakes.
    BuiltInBot::new(2000, SearchBudget { depth: 1, beam_width: 1 }, PlayStyle::Harmless, 20),
    BuiltInBot::new(1600, SearchBudget { depth: 1, beam_width: 1 }, PlayStyle::ClearsLines, 25),
    BuiltInBot::new(1250, SearchBudget { depth: 1, beam_width: 1 }, PlayStyle::ClearsLines, 8),
    BuiltInBot::new(1000, SearchBudget { depth: 2, beam_width: 4 }, PlayStyle::PlaysToWin, 8),
    BuiltInBot::new(800, SearchBudget { depth: 2, beam_width: 8 }, PlayStyle::PlaysToWin, 3),
    BuiltInBot::new(650, SearchBudget { depth: 3, beam_width: 8 }, PlayStyle::PlaysToWin, 0),
    BuiltInBot::new(550, SearchBudget { depth: 4, beam_width: 16 }, PlayStyle::PlaysToWin, 0),
    BuiltInBot::new(450, SearchBudget { depth: 6, beam_width: 30 }, PlayStyle::PlaysToWin, 0),
    BuiltInBot::new(380, SearchBudget { depth: 6, beam_width: 120 }, PlayStyle::PlaysToWin, 0),
    BuiltInBot::new(300, SearchBudget { depth: 6, beam_width: 600 }, PlayStyle::PlaysToWin, 0),
];

impl BuiltInBot {
    const fn new(
        millis_per_piece: u64,
        budget: SearchBudget,
        style: PlayStyle,
        mistake_percent: usize,
    ) -> BuiltInBot {
        BuiltInBot { time_per_piece: Duration::from_millis(millis_per_piece), budget, style, mistake_percent }
    }

    /// Returns the opponent of this strength, from 1 (the weakest) to 10.
    pub fn opponent(strength: u32) -> BuiltInBot {
        OPPONENTS[strength as usize - 1]
    }

    /// Returns the bot of the demo, which plays any mode to win at the given pace and makes no deliberate
    /// mistakes. It looks as far ahead as opponent 10, but with a narrower beam.
    pub const fn for_demo(time_per_piece: Duration) -> BuiltInBot {
        BuiltInBot {
            time_per_piece,
            budget: SearchBudget { depth: 6, beam_width: 300 },
            style: PlayStyle::PlaysToWin,
            mistake_percent: 0,
        }
    }

    /// Returns the bot's *plan*: the placements that it would play next, in its order of preference. The
    /// search is cut short once `should_stop` returns `true`.
    ///
    /// The plan is empty if no piece is falling, if the piece has no room, or if the bot is harmless and
    /// every placement would attack.
    pub fn plan(&self, game: &Game, should_stop: &dyn Fn() -> bool) -> Vec<Placement> {
        let Some(mut position) = Position::from_game(game) else { return Vec::new() };
        position.rows_fallen_before_input = game.rows_fallen_in(game.rules.ticks_in(THINKING_TIME));
        if self.style != PlayStyle::PlaysToWin {
            // The objective is what the search plays for. `Sprint` rewards every line alike, so the bot does
            // not save up for attacks. That keeps its stack low, so it needs no penalty for a high one.
            position.objective = Objective::Sprint;
            position.height_penalty = 0;
        }
        let shapes = ShapeTable::for_rules(game.rules);
        let mut plan = Search::new(shapes, &position, self.budget).run(should_stop).placements();
        if self.style == PlayStyle::Harmless {
            plan.retain(|&placement| {
                let mut board_copy = position.root_node;
                let clear = board_copy.place(shapes, placement);
                clear.attack == 0
            });
        }
        self.add_mistake(&mut plan, game, &position);
        plan
    }

    /// Sometimes removes the best few placements from a plan, so that the bot plays a worse one.
    fn add_mistake(&self, plan: &mut Vec<Placement>, game: &Game, position: &Position) {
        let mut mistake_percent = self.mistake_percent;
        let mut choice_count = MISTAKE_CHOICES;
        let pieces_locked = game.pieces_locked as usize;
        if self.style == PlayStyle::Harmless && pieces_locked >= PIECES_BEFORE_DECLINE {
            let pieces_in_decline = pieces_locked - PIECES_BEFORE_DECLINE;
            mistake_percent = 100;
            choice_count += EXTRA_MISTAKE_CHOICES_PER_PIECE * pieces_in_decline;
        }
        // Seeding from the game makes the bot's play reproducible without any state of its own.
        let seed = position.root_node.stack.hash() ^ u64::from(game.pieces_locked);
        let mut random = RandomStream::new(seed, StreamPurpose::BOT_MISTAKES);
        if random.next_below(100) < mistake_percent {
            let chosen_rank = random.next_below(plan.len().min(choice_count));
            plan.drain(..chosen_rank);
        }
    }
}
