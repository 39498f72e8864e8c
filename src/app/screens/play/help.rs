//! The help about a game that is being played, or has just ended.

use crate::app::App;
use crate::app::hud::keys;
use crate::app::screens::{ScreenHelp, Term, terms};
use crate::config::Command;
use crate::game::rules::PanelSet;
use crate::game::spin::ImmobileSpins;
use crate::game::{Action, Game, SpinRule};

const NES_TERMS: [Term; 3] = [
    Term { name: "Since I", meaning: "The number of pieces that you have had since the last long I piece." },
    Term { name: "Quad rate", meaning: "The share of your lines that you cleared four at a time." },
    Term {
        name: "DAS charge",
        meaning: "A move key that you hold down starts to repeat when this bar is full.",
    },
];
const SHADED_GARBAGE: Term =
    Term { name: "Shaded bar", meaning: "Garbage that has only just arrived, and cannot rise yet." };
const PACE: Term =
    Term { name: "Ahead, behind", meaning: "How this game compares with your best one at the same point." };

pub fn game_help(game: &Game, app: &App) -> ScreenHelp {
    let title = format!("{} {}", game.rules.title, game.mode.name);
    if game.is_over() {
        let key_for = |command: Command| keys::key_label(&[command], app);
        let review_key = if game.rules.has_coach() { key_for(Command::ReviewGame) } else { String::new() };
        let keys = [
            ("y", "play again"),
            ("n", "quit"),
            (&keys::result_card_key_label(app), "show the board, or the result again"),
            (&review_key, "have the coach review your moves"),
            (&key_for(Command::WatchReplay), "watch the replay"),
            ("esc", "open the menu"),
        ];
        return ScreenHelp::new(title, "The game is over, and has been saved.", &keys)
            .with_terms(&terms_on_screen(game, app));
    }
    let summary = format!("Fill a line from wall to wall to clear it. {}", game.mode.summary);
    ScreenHelp::new(title, summary, &[]).with_piece_keys(game.rules).with_terms(&terms_on_screen(game, app))
}

/// Returns the terms that can appear around the board of `game`.
fn terms_on_screen(game: &Game, app: &App) -> Vec<Term> {
    let rules = game.rules;
    let shows_technique = game.mode.is_timed || app.config.live_statistics;
    let has_bonuses = rules.scoring.bonuses.is_some();
    let candidates = [
        (game.level_progress().is_some(), terms::LEVEL),
        (game.has_timed_levels(), terms::TIMED_LEVEL),
        (rules.has_ghost, terms::GHOST),
        (rules.allows(Action::Hold), terms::HOLD),
        (game.mode.is_versus(), terms::GARBAGE),
        (game.mode.is_versus(), terms::INCOMING),
        (game.mode.is_versus() && rules.garbage.wait_ticks > 0, SHADED_GARBAGE),
        (true, terms::STACK),
        (true, terms::QUAD),
        (rules.spin_rule != SpinRule::NoSpins, terms::T_SPIN),
        (rules.spin_rule.immobile_spins() != ImmobileSpins::None, terms::ALL_SPIN),
        (has_bonuses, terms::BACK_TO_BACK),
        (rules.attack.surge().is_some(), terms::SURGE),
        (has_bonuses, terms::COMBO),
        (has_bonuses, terms::PERFECT_CLEAR),
        (shows_technique, terms::PPS),
        (shows_technique && game.tracks_attack(), terms::APM),
        (shows_technique && rules.applies_keys_on_arrival(), terms::FINESSE),
        (game.mode.is_timed && !game.mode.is_versus(), PACE),
    ];
    let mut shown: Vec<Term> =
        candidates.into_iter().filter_map(|(is_shown, term)| is_shown.then_some(term)).collect();
    if rules.side_panels == PanelSet::Nes {
        shown.extend(NES_TERMS);
    }
    shown
}
