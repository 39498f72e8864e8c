//! Training finesse: one place at a time on an empty board, the weakest most often.

use std::collections::HashMap;

use super::trial::{Deal, Standing, TryState, outline_of, start_on};
use crate::coach::blueprint::places;
use crate::coach::effect::{Cells, Effect};
use crate::engine::{Node, Placement, Shapes, Stack, keys_to_cells};
use crate::game::random::{Purpose, Stream};
use crate::game::rules::MODERN;
use crate::game::{Block, Game, Kind, Setup, Spin};
use crate::replay::Recording;
use crate::store::Try;

/// A place is weak until it has had so many clean tries in a row.
const RECENT_TRIES: usize = 3;

/// It is stored: the kind, its clockwise turns, and its leftmost column counted from 1.
pub fn place_name(place: Placement) -> String {
    format!("{}{}-{}", place.kind, place.orientation, place.x + 1)
}

/// Half of the deals are weak places, each as often as it has been missed of late. The rest are those tried least.
pub fn deal(seed: u64, tries: &[Try]) -> Deal {
    let mut results: HashMap<&str, Vec<bool>> = HashMap::new();
    for entry in tries {
        results.entry(entry.place.as_deref().unwrap_or_default()).or_default().push(entry.solved);
    }
    let results_of =
        |place: Placement| results.get(place_name(place).as_str()).map_or(&[][..], Vec::as_slice);
    let (empty, last) = (Node::new(Stack::from_rows([])), tries.last().and_then(|entry| entry.place.clone()));
    let mut all = Vec::from_iter(
        Kind::ALL
            .into_iter()
            .flat_map(|kind| places(&empty, kind))
            .map(|place| Placement { spin: Spin::None, ..place }),
    );
    all.retain(|&place| Some(place_name(place)) != last);
    let mut weak = Vec::new();
    for &place in &all {
        weak.extend(
            results_of(place).iter().rev().take(RECENT_TRIES).filter(|&&solved| !solved).map(|_| place),
        );
    }
    let fewest = all.iter().map(|&place| results_of(place).len()).min();
    all.retain(|&place| Some(results_of(place).len()) == fewest);
    let mut random = Stream::new(seed, Purpose::Pieces);
    let pool = if random.below(2) == 0 && !weak.is_empty() { weak } else { all };
    let target = pool[random.below(pool.len())];
    Deal { setup: Setup { queue: [target.kind].into(), ..start_on(&[], seed) }, target: Some(target) }
}

pub fn standing(deal: &Deal, recording: &Recording, played: Option<&Effect>) -> Standing {
    let Some(target) = deal.target else { return Standing::default() };
    let cells = Cells::of(Shapes::of(&MODERN), target);
    let fault = |words: &str| {
        let keys = keys_to_cells(&Game::new(&deal.setup), target, false).unwrap_or_default();
        Standing { keys, ..Standing::new(TryState::Failed, words) }
    };
    match played {
        None => Standing {
            outline: outline_of(cells, Block::of(target.kind)).collect(),
            way: vec![target],
            ..Standing::default()
        },
        Some(effect) if effect.cells != cells => fault("Not that place. Once more, with:"),
        Some(_) if recording.round.first().tally.faults > 0 => fault("Fewer keys would do. Once more, with:"),
        Some(_) => Standing::new(TryState::Solved, "Clean."),
    }
}
