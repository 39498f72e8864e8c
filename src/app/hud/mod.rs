//! A round as every screen shows it: its boards, with figures, notes and keys around them.

mod figures;
pub mod keys;
mod match_words;
mod notes;
mod rivals;

pub use figures::next_clock_tick;
pub use notes::{of_clear as clear_notes, summary};
pub use rivals::Rivals;

use std::time::Duration;

use super::context::App;
use crate::game::Phase;
use crate::round::{Round, Seat};
use crate::store::Placing;
use crate::view::{self, Canvas, Court, EFFECT_FRAME, Layout, Look, Scene, Seating, Size, Stat, Tone};

/// The first seat, with no keys yet. A game that is only watched has no standing.
pub fn scene<'a>(round: &'a Round, standing: Option<&Placing>, look: &Look) -> Scene<'a> {
    let seat = round.first();

    // The other figures of a match are on its scoreboard.
    let stats = match round.second() {
        Some(_) => Vec::from_iter(figures::finesse(seat)),
        None => figures::of(seat, standing),
    };
    Scene { stats, notes: notes::of(seat, standing), ..Scene::of_seat(seat, look) }
}

/// The charge of a held move, for someone who plays on this terminal, if it means anything here.
pub fn charge(seat: &Seat, app: &App) -> Option<Stat> {
    figures::charge(seat).filter(|_| app.keys.keyboard.has_releases())
}

/// Says in one line if the rules time held keys and the terminal cannot. A window with no row to spare
/// has it for the start of a game only.
pub fn draw_caveat(round: &Round, canvas: &mut Canvas, app: &App) {
    const FORMS: [&str; 3] = [
        "This terminal has sent no key releases, so held keys cannot be exact.",
        "Held keys cannot be exact here.",
        "Held keys: not exact",
    ];
    const START: Duration = Duration::from_secs(4);
    let game = &round.first().game;
    let applies = game.rules.samples_keys() && !app.keys.keyboard.has_releases();
    if applies && (game.time() < START || layout(round, canvas).wall.y > 0) {
        view::draw_header(canvas, &FORMS, Tone::Quiet);
    }
}

pub fn needs(round: &Round) -> Size {
    if round.second().is_some() { Seating::One.smallest() } else { view::SMALLEST }
}

/// Where the first seat is drawn.
pub fn layout(round: &Round, canvas: &Canvas) -> Layout {
    let rules = round.first().game.rules;
    match round.second() {
        Some(_) => Court::fit(canvas.area(), rules, Seating::One).seats[0],
        None => Layout::fit(canvas.area(), rules),
    }
}

/// Draws the first seat's scene, and with it the rest of a match.
pub fn draw(first: Scene, rivals: Option<&Rivals>, canvas: &mut Canvas) {
    let Some(rivals) = rivals else { return first.draw(canvas, canvas.area()) };
    let second = rivals.second_scene(&first, canvas.look);
    rivals.draw([first, second], canvas);
}

/// Ticks until a round's scene changes though no piece moves, if it ever does.
pub fn next_frame(round: &Round) -> Option<u32> {
    let game = &round.first().game;
    let has_clock = game.mode.timed || round.second().is_some();
    let clock_moves = has_clock.then(|| next_clock_tick(game.rules, round.ticks) - round.ticks);
    let is_between_pieces =
        round.seats().iter().any(|seat| matches!(seat.game.phase, Phase::BetweenPieces { .. }));
    let label_goes = round.seats().iter().filter_map(notes::label_ticks_left);
    label_goes.chain(clock_moves).chain(is_between_pieces.then_some(EFFECT_FRAME)).min()
}
