//! Draws a recorded game that is only watched, for the replay screen and for an exported recording.
//!
//! An *imported* game is one that was played in another program. Its scene says where it is from, and leaves
//! out or labels whatever that program did not count as we do.

use super::solo_result::ending_note;
use super::{MatchHud, draw, scene};
use crate::game::Game;
use crate::replay::{Replay, Source};
use crate::round::Round;
use crate::view::{Canvas, LegendEntry, Note, Rect, Scene, StatKind, Tone};

/// What is said beside a score that the other program did not record.
pub const SCORED_BY_OUR_RULES: &str = "Scored by modoki's rules";

/// Draws `round`, which is one moment of `replay`, in `area`. `legend` is the list of keys, and may be empty.
pub fn draw_replay(
    replay: &Replay,
    round: &Round,
    legend: Vec<LegendEntry>,
    canvas: &mut Canvas,
    area: Rect,
) {
    // A game that is only watched is not compared with the high scores.
    let standing = None;
    let mut first_scene = scene(round, standing, &canvas.appearance);
    first_scene.legend = legend;

    // This adds the opponent's board, the names and the score. It is `None` for a game with one player.
    let match_hud = MatchHud::new(replay, round);
    if match_hud.is_none() {
        if let Some(origin) = &replay.origin {
            adapt_to_source(&mut first_scene, origin.source);
        }
        first_scene.notes.extend(ending_note(&round.first_player().game));
    }
    draw(first_scene, match_hud.as_ref(), canvas, area);
}

/// Adapts the scene of an imported game for one player.
fn adapt_to_source(scene: &mut Scene, source: Source) {
    let (program, _mode) = source.program_and_mode();
    source.title().clone_into(&mut scene.title);
    scene.short_title = program;

    scene.stats.retain(|stat| stat.kind != StatKind::Level);
    let score_index = scene.stats.iter().position(|stat| stat.kind == StatKind::Score);
    if let Some(score_index) = score_index {
        if shows_level(scene.game, source) {
            scene.stats.insert(score_index + 1, StatKind::Level.with_value(scene.game.level()));
        }
        if !source.has_own_score() {
            scene.notes.push(Note::new(SCORED_BY_OUR_RULES, Tone::Dim));
        }
    }
}

/// Returns whether an imported game has levels. A custom game may, which shows once its level has risen.
fn shows_level(game: &Game, source: Source) -> bool {
    source.has_levels() || game.level() > game.rules.first_level
}
