//! The coach's place for one piece.

use crate::app::hud::keys::{self, spell_route};
use crate::app::{App, Task};
use crate::coach::{self, Asker};
use crate::engine::{Placement, Reach, Route, Shapes, keys_to};
use crate::game::{Game, Pad, Spin};
use crate::replay::Recording;
use crate::view::{Note, Scene, Tile, Tone};

pub struct AskedHint {
    /// So many pieces had locked before its own.
    pieces: u32,
    task: Task<Option<coach::Hint>>,
    answer: Option<coach::Hint>,
}

impl AskedHint {
    pub fn ask(recording: &Recording, app: &App) -> AskedHint {
        let (replay, seat) = (recording.replay.clone(), recording.round.first().clone());
        let asker = if app.keys.keyboard.has_releases() { Asker::Player } else { Asker::PlayerWhoOnlyTaps };
        let task = app.workers.start(move |task| coach::hint(&replay, &seat, asker, &|| task.is_cancelled()));
        AskedHint { pieces: recording.game().pieces, task, answer: None }
    }

    /// It outlasts its piece until the next comes, which is the time to hold a key for that.
    pub fn is_outdated(&self, game: &Game) -> bool {
        game.pieces > self.pieces && (game.piece().is_some() || game.is_over())
    }

    pub fn collect_answer(&mut self) {
        if let Some(answer) = self.task.take_result() {
            self.answer = answer;
        }
    }

    /// Shows the best place that can still be reached, why, and the keys from where the piece is now.
    pub fn show(&self, scene: &mut Scene, pad: Option<&Pad>, app: &App) {
        let (game, Some(hint)) = (scene.game, &self.answer) else { return };
        if game.pieces > self.pieces {
            if let Some((locked, pad)) = game.last_locked.zip(pad)
                && let Some(key) =
                    hint.key_after(Shapes::of(game.rules).canonical(&locked.piece, Spin::None), pad.charge)
            {
                scene.notes.push(Note::new(format!("Hold {} now.", keys::name(key, app)), Tone::Strong));
            }
            return;
        }
        let routes =
            pad.cloned().zip(hint.fingering).map(|(pad, fingering)| Reach { pad, fingering }.routes(game));
        let route_to = |place: Placement| match &routes {
            Some(routes) => routes.iter().find(|route| route.placement == place).cloned(),
            None => keys_to(game, place).map(|keys| Route::untimed(place, keys)),
        };
        let reachable = hint.places.iter().find_map(|advice| Some((advice, route_to(advice.line[0])?)));
        let Some(((advice, route), piece)) = reachable.zip(game.piece()) else { return };
        for cell in Shapes::of(game.rules).piece(advice.line[0]).cells() {
            if !piece.cells().contains(&cell) {
                scene.tiles.set(cell, Tile::Hint);
            }
        }
        let why = Note::new(format!("Hint: {}", advice.purpose), Tone::Good);
        scene.notes = vec![why, Note::new(spell_route(&route, app), Tone::Strong)];
        if let Some(key) = hint.key_after(route.placement, route.charge) {
            let words = format!("Once it locks, hold {} for the next.", keys::name(key, app));
            scene.notes.push(Note::new(words, Tone::Strong));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Workers;
    use crate::game::Setup;
    use crate::game::rules::NES;

    #[test]
    fn a_hint_lasts_through_the_entry_delay_and_no_longer() {
        let mut recording = Recording::new(Setup { rules: &NES, level: 19, ..Setup::default() });
        let hint = AskedHint { pieces: 0, task: Workers::on_threads(|| {}).start(|_| None), answer: None };
        while recording.game().pieces == 0 || recording.game().piece().is_none() {
            assert!(!hint.is_outdated(recording.game()), "frame {}", recording.round.ticks);
            recording.tick();
        }
        assert!(hint.is_outdated(recording.game()));
    }
}
