//! What the help key shows about the menu. A panel that sets up a game has a page of its own.

use super::destination::Destination;
use super::entry::Entry;
use super::form::{FormKind, MAKE_DEFAULT_KEY};
use super::{Focus, PauseMenu};
use crate::app::screens::{ScreenHelp, Term, terms};
use crate::app::{App, hud};
use crate::config::Command;

const RULES: Term = Term {
    name: "Rules",
    meaning: "How pieces move, rotate and score. The Rules tab describes each choice.",
};
const MODE: Term = Term {
    name: "Mode",
    meaning: "What you play for, such as a score or a time. The Modes tab describes each choice.",
};
const START_LEVEL: Term = Term {
    name: "Start level",
    meaning: "The level that you start at. At higher levels, pieces fall faster and lines score more.",
};
const LINES: Term = Term { name: "Lines", meaning: "How many lines you must clear to finish Sprint or Dig." };
const COMPUTER_LEVEL: Term =
    Term { name: "Computer level", meaning: "How fast and how well the computer plays, from 1 to 10." };
const ROUNDS_TO_WIN: Term = Term {
    name: "Rounds to win",
    meaning: "A round lasts until one stack reaches the top. The first to win this many wins the match.",
};
const MAKE_DEFAULT: Term =
    Term { name: "Make default", meaning: "Makes the chosen game the one that starts when you open modoki." };

impl PauseMenu {
    pub fn help(&self, app: &App) -> ScreenHelp {
        match self.selected_form_kind() {
            Some(kind) => form_help(kind),
            None => menu_help(app),
        }
    }

    /// Returns the kind of form that has the focus, or that the selected row leads to.
    fn selected_form_kind(&self) -> Option<FormKind> {
        match &self.focus {
            Focus::Form(form) => Some(form.kind),
            Focus::Entries => (self.entry() == Entry::NewGame).then_some(FormKind::Solo),
            Focus::Destinations(selection) => {
                let destination = self.entry().destinations().get(selection.index);
                (destination == Some(&Destination::Computer)).then_some(FormKind::Computer)
            }
        }
    }
}

fn form_help(kind: FormKind) -> ScreenHelp {
    let keys = [
        ("↑↓", "choose in a column"),
        ("←→ tab", "change the column; on an option, the arrows change its value"),
        ("0-9", "type the selected option's number; Backspace erases a digit"),
        ("enter", "start the game"),
        (MAKE_DEFAULT_KEY, "make it the default"),
        ("esc", "leave the panel"),
    ];
    match kind {
        FormKind::Solo => {
            let summary = "Choose the rules, the mode and the options of a game for one player.";
            let terms = [
                RULES,
                MODE,
                START_LEVEL,
                LINES,
                MAKE_DEFAULT,
                terms::HARD_DROP,
                terms::HOLD,
                terms::T_SPIN,
                terms::WALL_KICK,
            ];
            ScreenHelp::new("New game", summary, &keys).with_terms(&terms)
        }
        FormKind::Computer => {
            let summary = "Set up a match against the computer. The lines that you clear send it garbage.";
            let terms = [
                COMPUTER_LEVEL,
                ROUNDS_TO_WIN,
                RULES,
                START_LEVEL,
                MAKE_DEFAULT,
                terms::GARBAGE,
                terms::STACK,
            ];
            ScreenHelp::new(Destination::Computer.label(), summary, &keys).with_terms(&terms)
        }
    }
}

fn menu_help(app: &App) -> ScreenHelp {
    let key_for = |command: Command| hud::keys::key_label(&[command], app);
    let summary = "The game is stopped while the menu is open. Choose an entry with the keys or the mouse, \
        and the panel beside it shows what it offers.";
    let most_destinations = Entry::ALL.iter().map(|entry| entry.destinations().len()).max().unwrap_or(0);
    let numbers = format!("1-{most_destinations}");
    let keys = [
        ("↑↓", "choose"),
        ("←→", "leave or enter the panel"),
        ("enter", "open what is selected"),
        (&numbers, "open a numbered choice of Versus, Learn or History"),
        ("esc", "leave the panel, or go back to the game"),
        (&key_for(Command::Pause), "go back to the game"),
        (&key_for(Command::Restart), "restart"),
        (&key_for(Command::Quit), "quit"),
    ];
    let terms =
        [terms::GARBAGE, terms::GHOST, terms::LEVEL, terms::OPENER, terms::PERFECT_CLEAR, terms::STACK];
    ScreenHelp::new("Menu", summary, &keys).with_terms(&terms)
}
