//! Scripted players. They share nothing with the coach but the moves, and look at no preview.

use crate::engine::{Budget, Node, Placement, Position, Search, Shapes, keys_to};
use crate::game::random::Stream;
use crate::game::tests::dice;
use crate::game::{Action, Game, Kind, Point, Setup};
use crate::replay::Recording;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Clears whatever it can.
    Flat,
    /// Stacks for quads around a well in this column.
    Well(usize),
    /// The engine's moves, with its tucks and spins.
    Spinner,
}

#[derive(Clone, Copy, Debug)]
pub struct Script {
    pub style: Style,
    /// Of 100 pieces: those that land a column off, and those for which it takes its second or third choice.
    pub misdrops: usize,
    pub careless: usize,
    pub uses_hold: bool,
    /// In ticks: before the first key, between keys, and for the whole piece.
    pub reaction: u32,
    pub gap: u32,
    pub time: u32,
}

pub const CLEAN: Script = Script {
    style: Style::Well(9),
    misdrops: 0,
    careless: 0,
    uses_hold: true,
    reaction: 25,
    gap: 8,
    time: 100,
};

pub struct Scripted {
    pub recording: Recording,
    /// Counted from 0.
    pub misdropped: Vec<usize>,
}

/// The taps of each straight drop: turns, then moves, then the drop.
fn drops(game: &Game, uses_hold: bool) -> Vec<Vec<Action>> {
    use Action::*;
    let mut all = Vec::new();
    for hold in [&[][..], &[Hold]].into_iter().take(1 + usize::from(uses_hold && game.rules.allows(Hold))) {
        let back: &[Action] = if game.rules.allows(Ccw) { &[Ccw] } else { &[Cw, Cw, Cw] };
        for turns in [&[], &[Cw][..], back, &[Cw, Cw]] {
            for columns in [0_i32, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5] {
                let moves = vec![if columns < 0 { Left } else { Right }; columns.unsigned_abs() as usize];
                all.push([hold, turns, &moves, &[Drop]].concat());
            }
        }
    }
    all
}

fn landing(game: &Game, keys: &[Action]) -> Option<Placement> {
    let mut game = game.clone();
    for &key in &keys[..keys.len() - 1] {
        game.act(key);
    }
    Some(
        Shapes::of(game.rules)
            .canonical(&game.board.slide(game.piece()?, Point::DOWN), crate::game::Spin::None),
    )
}

impl Script {
    /// Lower is better.
    fn dislike(&self, shapes: &Shapes, before: &Node, place: Placement) -> i32 {
        let mut node = *before;
        let (clear, _) = node.place(shapes, place);
        let mut heights = node.stack.heights().to_vec();
        let mut cost = 80 * node.stack.covered() as i32 + 3 * i32::from(place.y);
        let is_calm = before.stack.height < 12 && before.stack.covered() == 0;
        match self.style {
            Style::Well(column) if is_calm => {
                let is_quad = clear.rows == 4 && place.kind == Kind::I;
                let fills_well = heights.remove(column) + clear.rows > before.stack.heights()[column];
                cost += if is_quad { -100 } else { 45 * i32::from(fills_well) };
            }
            _ => cost += 3 * i32::from(place.y) - 12 * clear.rows as i32,
        }
        let steps = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1]) as i32);
        cost + steps.map(|step| 3 * step + step.min(4).pow(2)).sum::<i32>()
    }

    fn choose(&self, game: &Game, dice: &mut Stream) -> Vec<Action> {
        let (shapes, position) = (Shapes::of(game.rules), Position::of(game).unwrap());
        let rank = if dice.below(100) < self.careless { 1 + dice.below(2) } else { 0 };
        if self.style == Style::Spinner {
            let places = Search::new(shapes, &position, Budget::nodes(5000)).run(&|| false).placements();
            return places.get(rank).and_then(|&place| keys_to(game, place)).unwrap_or(vec![Action::Drop]);
        }
        let all = drops(game, self.uses_hold).into_iter();
        let mut all = Vec::from_iter(all.filter_map(|keys| Some((landing(game, &keys)?, keys))));
        all.sort_by_cached_key(|(place, keys)| {
            (self.dislike(shapes, &position.node, *place), *place, keys.len())
        });
        all.dedup_by_key(|(place, _)| *place);
        all.swap_remove(rank.min(all.len() - 1)).1
    }

    /// In real time, so gravity may spoil a move.
    pub fn play(&self, setup: Setup, pieces: u32) -> Scripted {
        let (mut dice, mut misdropped) = (dice(setup.seed), Vec::new());
        let mut recording = Recording::new(setup);
        while recording.game().pieces < pieces && !recording.game().is_over() {
            let (game, mut keys) = (recording.game().clone(), self.choose(recording.game(), &mut dice));
            if dice.below(100) < self.misdrops {
                keys.insert(keys.len() - 1, [Action::Left, Action::Right][dice.below(2)]);
                misdropped.push(game.pieces as usize);
            }
            for (number, key) in (0..).zip(keys) {
                let due = self.reaction + number * self.gap;
                let due = game.ticks
                    + if key == Action::Drop && game.fall_in(self.time) < 9 {
                        due.max(self.time)
                    } else {
                        due
                    };
                let is_in_play = |now: &Game| now.pieces == game.pieces && !now.is_over();
                while recording.game().ticks < due && is_in_play(recording.game()) {
                    recording.tick();
                }
                if is_in_play(recording.game()) {
                    recording.tap(key);
                }
            }
            while recording.game().piece().is_none() && !recording.game().is_over() {
                recording.tick();
            }
        }
        Scripted { recording, misdropped }
    }
}
