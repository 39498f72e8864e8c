//! The coach's place for one piece.

use super::task::Task;
use super::{App, hud};
use crate::engine::{self, Placement, Shapes};
use crate::game::{Game, Point};
use crate::view::{Scene, Tile, Tone};

pub struct Hint {
    /// The count of locked pieces when it was asked for.
    pieces: u32,
    task: Task<Vec<Placement>>,
    places: Option<Vec<Placement>>,
}

impl Hint {
    pub fn ask(game: &Game, app: &App) -> Hint {
        let asked = game.clone();
        Hint {
            pieces: game.pieces,
            task: Task::start(app, move |work| crate::coach::hints(&asked, true, &|| work.is_abandoned())),
            places: None,
        }
    }

    /// Takes the answer if it has come. None once its piece has locked.
    pub fn follow(mut self, game: &Game) -> Option<Hint> {
        self.places = self.places.or_else(|| self.task.answer());
        (game.pieces == self.pieces).then_some(self)
    }

    /// The best place that can still be reached, and the keys from where the piece is now.
    pub fn show(&self, scene: &mut Scene, app: &App) {
        let game = scene.game;
        if let Some((place, keys)) =
            self.places.iter().flatten().find_map(|&place| Some((place, engine::keys_to(game, place)?)))
        {
            let is_free = |cell: &Point| game.piece().is_none_or(|piece| !piece.cells().contains(cell));
            Shapes::of(game.rules)
                .piece(place)
                .cells()
                .into_iter()
                .filter(is_free)
                .for_each(|cell| scene.tiles.set(cell, Tile::Hint));
            scene.notes = vec![("Hint:".to_owned(), Tone::Good), (hud::spell(&keys, app), Tone::Strong)];
        }
    }
}
