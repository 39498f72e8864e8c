//! The coach's place for one piece.

use crate::app::hud::keys::spell;
use crate::app::{App, Task};
use crate::coach;
use crate::engine::{Placement, Shapes, keys_to};
use crate::game::Game;
use crate::view::{Note, Scene, Tile, Tone};

pub struct Hint {
    task: Task<Vec<Placement>>,
    /// Best first; empty until the coach has answered.
    places: Vec<Placement>,
}

impl Hint {
    pub fn ask(game: Game, app: &App) -> Hint {
        let task = app.workers.start(move |task| coach::hints(&game, true, &|| task.is_abandoned()));
        Hint { task, places: Vec::new() }
    }

    pub fn collect_answer(&mut self) {
        self.places.extend(self.task.answer().unwrap_or_default());
    }

    /// Shows the best place that can still be reached, and the keys from where the piece is now.
    pub fn show(&self, scene: &mut Scene, app: &App) {
        let game = scene.game;
        let reachable = self.places.iter().find_map(|&place| Some((place, keys_to(game, place)?)));
        let Some(((place, keys), piece)) = reachable.zip(game.piece()) else { return };
        for cell in Shapes::of(game.rules).piece(place).cells() {
            if !piece.cells().contains(&cell) {
                scene.tiles.set(cell, Tile::Hint);
            }
        }
        scene.notes = vec![Note::new("Hint:", Tone::Good), Note::new(spell(&keys, app), Tone::Strong)];
    }
}
