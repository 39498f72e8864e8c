//! The text of each tab of the help.

use super::document::Document;
use super::key_tables::{other_keys, piece_keys};
use crate::app::App;
use crate::app::screens::{ScreenHelp, Term, terms};
use crate::game::{Mode, Rules};
use crate::view::Tone;

/// The aim of the game, for someone who has never seen it.
pub const HOW_TO_PLAY: &str = "Pieces fall one at a time. Move and rotate them to fill a line from wall to \
                               wall, and that line clears. The game is over when the stack reaches the top.";

const TIPS: [(&str, &str); 3] = [
    ("Stay flat", "A low, even stack has room for every piece."),
    ("Avoid holes", "An empty cell under a block keeps its line from clearing."),
    ("Clear more", "Several lines at once score more. Four lines are a quad."),
];

/// The subject of one tab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// The screen that the help was opened from.
    ThisScreen,
    HowToPlay,
    Keys,
    Rules,
    Modes,
    Words,
}

impl Topic {
    /// The topics in the order of their tabs.
    pub const ALL: [Topic; 6] =
        [Topic::ThisScreen, Topic::HowToPlay, Topic::Keys, Topic::Rules, Topic::Modes, Topic::Words];

    pub fn title(self) -> &'static str {
        match self {
            Topic::ThisScreen => "This screen",
            Topic::HowToPlay => "How to play",
            Topic::Keys => "Keys",
            Topic::Rules => "Rules",
            Topic::Modes => "Modes",
            Topic::Words => "Words",
        }
    }
}

pub fn write_about_screen(document: &mut Document, help: &ScreenHelp, app: &App) {
    document.add_paragraph(&help.summary, Tone::Plain);
    let own_keys: Vec<(String, String)> =
        help.keys.iter().map(|entry| (entry.keys.clone(), entry.description.to_owned())).collect();
    document.add_table("KEYS", &own_keys);
    if let Some(rules) = help.rules {
        document.add_table(&piece_keys_heading(rules), &piece_keys(rules, app));
        // A screen that lists its own keys, such as an exercise, does not have those of an ordinary game.
        if help.keys.is_empty() {
            document.add_table("OTHER KEYS", &other_keys(rules, app));
        }
    }
    document.add_table("WORDS", &term_rows(&help.terms));
}

pub fn write_how_to_play(document: &mut Document) {
    document.add_paragraph(HOW_TO_PLAY, Tone::Plain);
    document
        .add_paragraph("Each of the seven pieces is named after the letter that it looks like.", Tone::Plain);
    document.add_pieces();
    document.add_table("", &TIPS.map(|(name, tip)| (name.to_owned(), tip.to_owned())));
    document.add_paragraph("The course, under Learn in the menu, teaches all this step by step.", Tone::Dim);
}

pub fn write_keys(document: &mut Document, rules: &Rules, app: &App) {
    document.add_table(&piece_keys_heading(rules), &piece_keys(rules, app));
    document.add_table("OTHER KEYS", &other_keys(rules, app));
    document.add_paragraph("You can change any of these keys in the menu, under Settings.", Tone::Dim);
}

pub fn write_rules(document: &mut Document) {
    document
        .add_paragraph("The rules decide how pieces move and score. Choose them under New game.", Tone::Dim);
    document.add_table("", &Rules::ALL.map(|rules| (rules.title.to_owned(), rules.summary.to_owned())));
}

pub fn write_modes(document: &mut Document) {
    document
        .add_paragraph("The mode decides what you play for. Choose it under New game or Versus.", Tone::Dim);
    document.add_table("", &Mode::ALL.map(|mode| (mode.title.to_owned(), mode.summary.to_owned())));
}

pub fn write_words(document: &mut Document) {
    document.add_spaced_table(&term_rows(&terms::ALL));
}

fn piece_keys_heading(rules: &Rules) -> String {
    format!("THE PIECE, UNDER {} RULES", rules.title.to_uppercase())
}

fn term_rows(terms: &[Term]) -> Vec<(String, String)> {
    terms.iter().map(|term| (term.name.to_owned(), term.meaning.to_owned())).collect()
}
