//! The *HUD* (head-up display): what is shown around the board, on every screen that has one. It describes a
//! *round*, which is the game of one player, or of two side by side in a match.
//!
//! The `view` module knows how to draw a [`Scene`], which is a board with its panels. This module decides
//! what goes into the scene: the statistics ([`stats`]), the announcements of clears and new levels
//! ([`callouts`]), and help on the player's own keys ([`keys`] and [`input_advice`]). For a round with two
//! boards, [`MatchHud`] adds the second scene and the scoreboard.
//!
//! When a round has ended, [`solo_result`](mod@solo_result) or [`match_result`] words its [`GameResult`], and
//! a [`ResultDisplay`] shows that on a card. [`draw_replay`] draws a recorded game, which has no card.

mod callouts;
pub mod input_advice;
pub mod keys;
mod match_hud;
mod match_result;
mod result_display;
mod solo_result;
mod stats;
mod watched;

use std::time::Duration;

pub use match_hud::MatchHud;
pub use result_display::{GameResult, ResultDisplay, yes_no_prompt};
pub use solo_result::{compare_with_other_games, game_summary, is_solo_game_celebrated, solo_result};
pub use watched::{SCORED_BY_OUR_RULES, draw_replay};

use super::context::App;
use crate::game::rules::PanelSet;
use crate::round::{Player, Round, Side};
use crate::store::Ranking;
use crate::view::{
    self, Appearance, Canvas, Effects, FooterMessage, LocalPlayers, Rect, Scene, Size, Stat, Tone,
};

/// The warning that a terminal does not report key releases, from the longest wording to the shortest.
const KEY_RELEASE_WARNINGS: [&str; 3] = [
    "This terminal cannot tell when a key is held, so tap the keys to move.",
    "Tap keys to move: holding is not exact here.",
    "Tap keys to move.",
];

/// How long that warning is shown at the start of a game.
const KEY_RELEASE_WARNING_DURATION: Duration = Duration::from_secs(8);

/// How a game that the player is playing compares with their saved ones.
pub struct Standing<'a> {
    pub ranking: &'a Ranking,
    /// Whether the game, as it stands, counts for the high scores.
    pub could_be_ranked: bool,
    /// The tick at which the player passed their best score in this game, if they have.
    pub passed_best_tick: Option<u32>,
}

/// Returns the scene of the first player. Its list of keys is empty, for each screen to fill in. `standing`
/// is `None` for a game that is only watched, and for a match.
pub fn scene<'a>(round: &'a Round, standing: Option<Standing>, appearance: &Appearance) -> Scene<'a> {
    let player = round.first_player();
    let passed_best_tick = standing.as_ref().and_then(|standing| standing.passed_best_tick);
    let mut scene = player_scene(player, passed_best_tick, appearance);
    // In a match, the statistics are on the scoreboard.
    if round.second_player().is_none() {
        scene.stats = stats::solo_stats(player, standing.as_ref(), appearance);
    }
    scene
}

/// Returns a player's board with its effects and call-outs.
fn player_scene<'a>(player: &'a Player, passed_best_tick: Option<u32>, appearance: &Appearance) -> Scene<'a> {
    let mut scene = Scene::for_player(player, passed_best_tick, appearance);
    if reacts_to_play(player) {
        scene.callouts = callouts::callouts(player, passed_best_tick);
    }
    scene
}

/// Returns whether a player's board has call-outs and effects. The bare look of the `console` rules has
/// neither.
fn reacts_to_play(player: &Player) -> bool {
    player.game.rules.side_panels != PanelSet::Bare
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

/// Returns a warning for the start of a game, if its rules depend on how long keys are held and the terminal
/// cannot tell.
pub fn key_release_warning(round: &Round, app: &App) -> Option<FooterMessage> {
    let game = &round.first_player().game;
    let depends_on_held_keys = game.rules.samples_keys_per_tick();
    let is_needed =
        depends_on_held_keys && !can_detect_held_keys(app) && game.time() < KEY_RELEASE_WARNING_DURATION;
    is_needed.then(|| FooterMessage::new(KEY_RELEASE_WARNINGS, Tone::Dim))
}

/// Returns the smallest terminal that the round's one or two boards fit in, if only the first player sits at
/// it.
pub fn min_size(round: &Round) -> Size {
    if round.second_player().is_some() { LocalPlayers::One.min_window_size() } else { view::MIN_WINDOW_SIZE }
}

/// Draws the first player's scene in `area`. In a match, it also draws the second player's scene and the
/// scoreboard.
pub fn draw(first_scene: Scene, match_hud: Option<&MatchHud>, canvas: &mut Canvas, area: Rect) {
    match match_hud {
        Some(match_hud) => {
            let second_scene = match_hud.second_scene(&first_scene, canvas.appearance);
            match_hud.view([first_scene, second_scene]).draw(canvas, area);
        }
        None => first_scene.draw(canvas, area),
    }
}

/// Returns the number of ticks until the screen changes although no piece moves, or `None` if it never does.
/// `passed_best_tick` is as in [`Standing`].
pub fn ticks_until_redraw(
    round: &Round,
    passed_best_tick: Option<u32>,
    appearance: &Appearance,
) -> Option<u32> {
    let game = &round.first_player().game;
    let shows_clock = game.mode.is_timed || round.second_player().is_some();
    let until_clock_changes =
        shows_clock.then(|| stats::next_clock_tick(game.rules, round.ticks) - round.ticks);

    let until_player_changes = |(side, player): (Side, &Player)| {
        let passed_best_tick = passed_best_tick.filter(|_| side == Side::First);
        let effects = appearance.shows_effects.then(|| Effects::new(player, passed_best_tick));
        let until_effects_change = effects.and_then(|effects| effects.ticks_until_change());
        [until_effects_change, callouts::ticks_until_callouts_change(player, passed_best_tick)]
    };
    // The clock of a game that is over has stopped, so nothing on its side changes any more.
    let players = Side::BOTH.into_iter().zip(round.players());
    let changing_players = players.filter(|(_, player)| reacts_to_play(player) && !player.game.is_over());
    changing_players.flat_map(until_player_changes).flatten().chain(until_clock_changes).min()
}
