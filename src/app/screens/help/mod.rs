//! The help, which has tabs for how to play, the keys, the rules, the modes and the words that the game uses.
//!
//! Help in the main menu opens it on how to play. The help key opens it from any screen, with one more tab in
//! front, which is about that screen. Esc or the help key closes it.
//!
//! [`topics`] writes the text of a tab into a [`Document`], which this screen scrolls.

mod document;
mod key_tables;
mod topics;

use std::cell::Cell;

use super::list::{self, ROWS_PER_PAGE};
use super::selection::{NEXT_TAB_HINT, tab_after_key_or_arrow};
use super::{Screen, ScreenHelp, Transition};
use crate::app::App;
use crate::config::KeySet;
use crate::game::Rules;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{Canvas, Click, Page, Rect, TabBar, Tone, legend};
use document::Document;
pub use topics::HOW_TO_PLAY;
use topics::Topic;

/// The greatest width of the text. Longer lines would be hard to read.
const MAX_TEXT_COLUMNS: i32 = 110;
/// The least height of a body that has an empty row under the tabs.
const MIN_ROWS_FOR_GAP: i32 = 16;

pub struct HelpScreen {
    /// The index of the current tab in [`HelpScreen::topics`].
    tab: usize,
    /// The index of the first visible line. Only drawing knows how long the text is, so it keeps this in
    /// range.
    first_line: Cell<usize>,
    /// The rule set whose keys are listed, or `None` for that of the player's latest game.
    rules: Option<&'static Rules>,
    /// The help about the screen that this one was opened from, if any.
    screen_help: Option<ScreenHelp>,
}

impl HelpScreen {
    /// Opens the help on how to play, with the keys of `rules`.
    pub fn new(rules: &'static Rules) -> HelpScreen {
        HelpScreen { tab: 0, first_line: Cell::new(0), rules: Some(rules), screen_help: None }
    }

    /// Opens the help about one screen.
    pub fn about_screen(help: ScreenHelp) -> HelpScreen {
        HelpScreen { tab: 0, first_line: Cell::new(0), rules: help.rules, screen_help: Some(help) }
    }

    fn topics(&self) -> Vec<Topic> {
        let has_screen_help = self.screen_help.is_some();
        Topic::ALL.into_iter().filter(|&topic| has_screen_help || topic != Topic::ThisScreen).collect()
    }

    fn show_tab(&mut self, tab: usize) {
        self.tab = tab;
        self.first_line.set(0);
    }

    /// Returns the text of the current tab, laid out for `width` columns.
    fn document(&self, width: i32, app: &App) -> Document {
        let mut document = Document::new(width);
        match self.topics()[self.tab] {
            Topic::ThisScreen => {
                if let Some(help) = &self.screen_help {
                    topics::write_about_screen(&mut document, help, app);
                }
            }
            Topic::HowToPlay => topics::write_how_to_play(&mut document),
            Topic::Keys => {
                topics::write_keys(&mut document, self.rules.unwrap_or(app.game_choice.rules), app)
            }
            Topic::Rules => topics::write_rules(&mut document),
            Topic::Modes => topics::write_modes(&mut document),
            Topic::Words => topics::write_words(&mut document),
        }
        document
    }

    /// Returns the first visible line after a key, or `None` if that key does not scroll.
    fn first_line_after_key(&self, code: KeyCode) -> Option<usize> {
        let first_line = self.first_line.get();
        match code {
            KeyCode::Up => Some(first_line.saturating_sub(1)),
            KeyCode::Down => Some(first_line.saturating_add(1)),
            KeyCode::PageUp => Some(first_line.saturating_sub(ROWS_PER_PAGE)),
            KeyCode::PageDown => Some(first_line.saturating_add(ROWS_PER_PAGE)),
            KeyCode::Home => Some(0),
            KeyCode::End => Some(usize::MAX),
            _ => None,
        }
    }
}

impl Screen for HelpScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.kind == KeyEventKind::Release {
            return Transition::Stay;
        }
        let is_help_key = KeySet::ALL.into_iter().any(|key_set| app.help_key(key_set) == Some(event.key));
        if let Some(tab) = tab_after_key_or_arrow(event, self.tab, self.topics().len()) {
            self.show_tab(tab);
        } else if let Some(first_line) = self.first_line_after_key(event.key.code) {
            self.first_line.set(first_line);
        } else if is_help_key && event.is_press() {
            return Transition::Back;
        }
        list::handle_back_or_quit(event, app)
    }

    fn handle_click(&mut self, click: &Click, _app: &mut App) -> Transition {
        if let Click::Tab(tab) = *click {
            self.show_tab(tab);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let keys = legend(&[NEXT_TAB_HINT, ("↑↓", "scroll"), ("esc", "back")]);
        let tabs = TabBar::new(self.topics().into_iter().map(Topic::title), self.tab);
        let context = self.screen_help.as_ref().map_or("", |help| &help.title);
        let body = Page::new("Help", keys).with_context(context).with_tabs(tabs).draw(canvas);

        let gap_rows = if body.height >= MIN_ROWS_FOR_GAP { 1 } else { 0 };
        // The last two columns are for the scroll bar and the gap before it.
        let (text_area, _) =
            body.skip_columns(1).skip_rows(gap_rows).split_left(MAX_TEXT_COLUMNS.min(body.width - 3));
        let document = self.document(text_area.width, app);
        let last_first_line = document.height().saturating_sub(text_area.height.max(0) as usize);
        let first_line = self.first_line.get().min(last_first_line);
        self.first_line.set(first_line);
        document.draw(canvas, text_area, first_line);

        if last_first_line > 0 {
            let scroll_bar = Rect { x: body.right() - 1, width: 1, ..text_area };
            draw_scroll_bar(canvas, scroll_bar, first_line, document.height());
        }
    }
}

/// Draws a bar that shows which part of a text of `line_count` lines is visible. `area` is as high as that
/// part.
fn draw_scroll_bar(canvas: &mut Canvas, area: Rect, first_line: usize, line_count: usize) {
    let to_row = |line: usize| (line as i32 * area.height + line_count as i32 - 1) / line_count as i32;
    let top = to_row(first_line).min(area.height - 1);
    let bottom = to_row(first_line + area.height.max(0) as usize).max(top + 1);
    canvas.fill(area, '│', canvas.line_style(Tone::Faint));
    canvas.fill(area.skip_rows(top).first_rows(bottom - top), '┃', canvas.line_style(Tone::Accent));
}
