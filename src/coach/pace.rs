//! How quickly a player steers, as their keys show it.

use std::time::Duration;

use crate::engine::{Fingering, Reach, TimedInput};
use crate::game::rules::Gating;
use crate::game::{Action, Game, Input, Pad, Rules, Setup};
use crate::replay::{Move, Replay};
use crate::round::Side;

/// For a player who has shown too little.
const USUAL_REACTION: Duration = Duration::from_millis(200);
const USUAL_GAP: Duration = Duration::from_millis(80);
const USUAL_TAP_GAP: Duration = Duration::from_millis(167);
const FEWEST_SAMPLES: usize = 3;
/// Players speed up with gravity, so a pace is taken from so many pieces on each side.
const NEAR: usize = 20;

/// How a player plays, which decides what the coach may ask of them.
#[derive(Clone)]
pub struct Habits {
    pub pace: Pace,
    /// They used hold somewhere in the game.
    pub uses_hold: bool,
    /// Only where keys are sampled: how they stood, and how the player moves a piece.
    pub reach: Option<Reach>,
}

impl Habits {
    /// At one piece of a game, counted from 0.
    pub fn at(piece: usize, game: &[Steering], setup: &Setup, pad: Option<&Pad>, uses_hold: bool) -> Habits {
        let near = &game[piece.saturating_sub(NEAR)..game.len().min(piece + NEAR)];
        let reach = pad.map(|pad| Reach { pad: pad.clone(), fingering: fingering(near, setup.rules) });
        Habits { pace: Pace::of(near, setup), uses_hold, reach }
    }

    /// The rows that a piece falls while it is turned and taken to a wall.
    pub fn fall(&self, game: &Game) -> u8 {
        self.reach
            .as_ref()
            .map_or(self.pace.fall(game), |reach| game.fall_in(reach.fingering.frames_to_a_wall()))
    }
}

/// Whoever has shown no tapping is taken to hold keys. Only a terminal without releases gives taps alone.
fn fingering(near: &[Steering], rules: &Rules) -> Fingering {
    let shows = |stroke: fn(Action) -> Input| shows_any(near, &[Action::Left, Action::Right].map(stroke));
    let uses_das = shows(Input::Press) || !shows(Input::Tap);
    // Presses that are slower than a held key are its corrections.
    let gaps = near.iter().filter_map(Steering::tap_gap).filter(|&gap| !uses_das || gap < Pad::FULL_CHARGE);
    let tap_gap = median(gaps.collect());
    if uses_das { Fingering { tap_gap, ..Fingering::DAS } } else { tapping(tap_gap, rules) }
}

/// With no held keys, at the usual rate unless the player has shown their own.
pub fn tapping(own_gap: Option<u32>, rules: &Rules) -> Fingering {
    Fingering { uses_das: false, tap_gap: own_gap.or(Some(rules.ticks_in(USUAL_TAP_GAP))), tucks: true }
}

fn shows_any(near: &[Steering], keys: &[Input]) -> bool {
    near.iter().flat_map(|piece| &piece.keys).any(|timed| keys.contains(&timed.input))
}

/// In ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// From a piece's start to its first key.
    pub reaction: u32,
    /// Between two keys.
    pub gap: u32,
    /// None for a player who only taps.
    pub slide: Option<WallMove>,
    pub uses_180: bool,
    pub uses_soft_drop: bool,
}

/// The ticks that a move to the wall waits after its first column, and after each later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WallMove {
    pub delay: u32,
    pub interval: u32,
}

/// The keys that steered one piece.
#[derive(Clone, Default)]
pub struct Steering {
    /// The ticks before each but the drops, from the piece's start or the key before.
    waits: Vec<u32>,
    keys: Vec<TimedInput>,
}

impl Steering {
    /// For each piece of a game.
    pub fn all(replay: &Replay) -> Vec<Steering> {
        replay.moves().map(|played| Steering::of(&played, replay)).collect()
    }

    pub fn of(played: &Move, replay: &Replay) -> Steering {
        let (mut steering, mut last) = (Steering::default(), played.before.ticks);
        for timed in &replay.events[played.events.clone()] {
            if let Some(input @ (Input::Tap(action) | Input::Press(action))) = timed.key_of(Side::First) {
                steering.keys.push(TimedInput { tick: timed.tick, input });
                if !matches!(action, Action::Drop | Action::Down) {
                    steering.waits.push(timed.tick - std::mem::replace(&mut last, timed.tick));
                }
            }
        }
        steering
    }

    /// The mean time between the taps that took the piece one way, if there were several.
    fn tap_gap(&self) -> Option<u32> {
        let moves =
            self.keys.iter().filter(|timed| matches!(timed.input.action(), Action::Left | Action::Right));
        let moves = Vec::from_iter(moves);
        let run = moves
            .chunk_by(|one, next| one.input.action() == next.input.action())
            .find(|run| run.len() > 1)?;
        Some((run[run.len() - 1].tick - run[0].tick).div_ceil(run.len() as u32 - 1))
    }
}

fn median(mut ticks: Vec<u32>) -> Option<u32> {
    ticks.sort_unstable();
    (ticks.len() >= FEWEST_SAMPLES).then(|| ticks[ticks.len() / 2])
}

impl Pace {
    fn fall(&self, game: &Game) -> u8 {
        const KEYS: u32 = 5;
        game.fall_in(self.reaction + KEYS * self.gap)
    }

    /// A player who never takes a piece down is asked to only where it leaves them time.
    pub fn allows_tucks(&self, game: &Game) -> bool {
        const CALM_FALL: u8 = 4;
        self.uses_soft_drop || self.fall(game) <= CALM_FALL
    }

    fn of(near: &[Steering], setup: &Setup) -> Pace {
        let rules = setup.rules;
        let reactions = near.iter().filter_map(|piece| piece.waits.first().copied()).collect();
        let gaps = near.iter().flat_map(|piece| piece.waits.iter().skip(1).copied()).collect();
        let shows = |keys: &[Input]| shows_any(near, keys);
        let taps_and_presses =
            |actions: [Action; 2]| [actions.map(Input::Tap), actions.map(Input::Press)].concat();
        let slide = match rules.gating {
            _ if shows(&taps_and_presses([Action::Leftmost, Action::Rightmost])) => Some(WallMove::default()),
            Gating::Open(own) if shows(&[Action::Left, Action::Right].map(Input::Press)) => {
                let handling = own.tuned(setup.tuning);
                let interval = handling.move_interval.as_nanos().div_ceil(rules.tick_nanos.into()) as u32;
                Some(WallMove { delay: handling.move_delay, interval })
            }
            _ => None,
        };
        Pace {
            reaction: median(reactions).unwrap_or(rules.ticks_in(USUAL_REACTION)),
            gap: median(gaps).unwrap_or(rules.ticks_in(USUAL_GAP)),
            slide,
            uses_180: shows(&[Input::Tap(Action::Half), Input::Press(Action::Half)]),
            uses_soft_drop: shows(&taps_and_presses([Action::Down, Action::Floor])),
        }
    }
}
