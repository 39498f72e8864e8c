//! What the help key shows about the settings screen.

use crate::app::screens::{ScreenHelp, Term, terms};

const CUSTOM_KEY: Term =
    Term { name: "*", meaning: "Marks a key that you chose yourself. Backspace resets it." };
const HANDLING: Term = Term { name: "Handling", meaning: "How a piece responds to keys that you hold down." };
const MILLISECOND: Term = Term { name: "ms", meaning: "A millisecond, which is a thousandth of a second." };

pub fn screen_help() -> ScreenHelp {
    let summary = "Every change is saved at once. A row that is grey, or has its value in brackets, has no \
                   effect in this terminal or under these rules. Select it to see why. You can still change \
                   it.";
    let keys = [
        ("↑↓", "choose a row, or go up to the tabs"),
        ("←→", "change the value"),
        ("0-9", "type a number"),
        ("enter", "change the value or the key"),
        ("backspace", "reset to the default"),
        ("tab", "go to the next tab"),
        ("shift+tab", "go to the previous tab"),
        ("esc", "cancel, or go back"),
    ];
    ScreenHelp::new("Settings", summary, &keys).with_terms(&[
        CUSTOM_KEY,
        terms::ARR,
        terms::DAS,
        terms::FINESSE,
        terms::GHOST,
        HANDLING,
        terms::HARD_DROP,
        terms::HOLD,
        terms::LOCK,
        MILLISECOND,
        terms::PPS,
        terms::SOFT_DROP,
    ])
}
