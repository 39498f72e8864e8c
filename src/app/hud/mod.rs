//! The *HUD* (head-up display): what is shown around the board, on every screen that has one. It describes a
//! *round*, which is the game of one player, or of two side by side in a match.
//!
//! The `view` module knows how to draw a [`Scene`], which is a board with its panels. This module decides
//! what goes into the scene: the statistics ([`stats`]), short messages such as the name of the last line
//! clear ([`notes`]), and help on the player's own keys ([`keys`]). For a round with two boards, [`MatchHud`]
//! adds the second scene and the scoreboard, and [`match_result`] words the message that says who has won.

pub mod keys;
mod match_hud;
mod match_result;
mod notes;
mod stats;

use std::time::Duration;

pub use match_hud::MatchHud;
// `game_summary` is the line about the last game that is printed when the program ends.
pub use notes::{game_summary, notes_on_last_clear};
pub use stats::next_clock_tick;

use super::context::App;
use crate::game::Phase;
use crate::round::{Player, Round, Side};
use crate::store::Ranking;
use crate::view::{
    self, ANIMATION_FRAME_TICKS, Appearance, Canvas, Layout, LocalPlayers, MatchLayout, Scene, Size, Stat,
    Tone,
};

/// The warning that a terminal does not report key releases, from the longest wording to the shortest. The
/// first that fits the window is shown.
const KEY_RELEASE_WARNINGS: [&str; 3] = [
    "This terminal has sent no key releases, so held keys cannot be exact.",
    "Held keys cannot be exact here.",
    "Held keys: not exact",
];

/// How long that warning is shown if the window is so short that the warning covers the top of the board.
const KEY_RELEASE_WARNING_DURATION: Duration = Duration::from_secs(4);

/// Returns the scene of the first player. Its list of keys is empty, for each screen to fill in.
///
/// `ranking` says where the game stands in its high-score table. It is `None` for a game that is only
/// watched.
pub fn scene<'a>(round: &'a Round, ranking: Option<&Ranking>, appearance: &Appearance) -> Scene<'a> {
    let player = round.first_player();
    let stats = if round.second_player().is_some() {
        // In a match, all the other statistics are on the scoreboard.
        Vec::from_iter(stats::finesse_faults(player))
    } else {
        stats::solo_stats(player, ranking)
    };
    Scene { stats, notes: notes::side_notes(player, ranking), ..Scene::for_player(player, appearance) }
}

/// Returns the meter that shows how close a held move key is to repeating, for someone who plays at this
/// terminal. It is `None` if the rules have no such meter, or the terminal cannot tell that a key is held.
pub fn das_meter(player: &Player, app: &App) -> Option<Stat> {
    if can_detect_held_keys(app) { stats::das_meter(player) } else { None }
}

/// Returns whether the terminal has reported a key release, or is of a kind that is known to report them.
fn can_detect_held_keys(app: &App) -> bool {
    app.key_tracker.keyboard_support.expects_releases()
}

/// Draws a warning in the top row if the rules depend on how long keys are held, and the terminal cannot
/// tell.
pub fn draw_key_release_warning(round: &Round, canvas: &mut Canvas, app: &App) {
    let game = &round.first_player().game;
    let depends_on_held_keys = game.rules.samples_keys_per_tick();
    if !depends_on_held_keys || can_detect_held_keys(app) {
        return;
    }
    let has_free_top_row = layout(round, canvas).board_area.y > 0;
    if has_free_top_row || game.time() < KEY_RELEASE_WARNING_DURATION {
        view::draw_header(canvas, &KEY_RELEASE_WARNINGS, Tone::Dim);
    }
}

/// Returns the smallest terminal that the round's one or two boards fit in. Like [`layout`], it assumes that
/// only the first player sits at this terminal.
pub fn min_size(round: &Round) -> Size {
    if round.second_player().is_some() { LocalPlayers::One.min_window_size() } else { view::MIN_WINDOW_SIZE }
}

/// Returns where the first player's board and panels are on the canvas.
pub fn layout(round: &Round, canvas: &Canvas) -> Layout {
    let rules = round.first_player().game.rules;
    if round.second_player().is_some() {
        MatchLayout::fit(canvas.area(), rules, LocalPlayers::One).boards[Side::First as usize]
    } else {
        Layout::fit(canvas.area(), rules)
    }
}

/// Draws the first player's scene. In a match, it also draws the second player's scene and the scoreboard.
pub fn draw(first_scene: Scene, match_hud: Option<&MatchHud>, canvas: &mut Canvas) {
    match match_hud {
        Some(match_hud) => {
            let second_scene = match_hud.second_scene(&first_scene, canvas.appearance);
            match_hud.draw([first_scene, second_scene], canvas);
        }
        None => first_scene.draw(canvas, canvas.area()),
    }
}

/// Returns the number of ticks until the screen changes although no piece moves, or `None` if it never does.
pub fn ticks_until_redraw(round: &Round) -> Option<u32> {
    let game = &round.first_player().game;
    let mut ticks_until_changes = Vec::new();

    let shows_clock = game.mode.is_timed || round.second_player().is_some();
    if shows_clock {
        let tick_of_next_displayed_time = next_clock_tick(game.rules, round.ticks);
        ticks_until_changes.push(tick_of_next_displayed_time - round.ticks);
    }
    for player in round.players() {
        // The animations of a lock and of a line clear run between two pieces.
        if matches!(player.game.phase, Phase::BetweenPieces { .. }) {
            ticks_until_changes.push(ANIMATION_FRAME_TICKS);
        }
        ticks_until_changes.extend(notes::ticks_until_clear_notes_disappear(player));
    }
    ticks_until_changes.into_iter().min()
}
