//! The screen of past games: all of them, or those that can be resumed.

use super::list::{self, Nav};
use super::{Next, Screen, saved_game};
use crate::app::App;
use crate::game::Mode;
use crate::store::{Ending, Record, UNFINISHED_KEPT};
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, ListRow, Page, Tone};

/// Rows are made only for the games this near to the selected one.
const NEAR: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    All,
    Unfinished,
}

pub struct Games {
    listed: Listed,
    /// The id of the game under the menu.
    current: String,
    /// Counted from the latest.
    selected: usize,
    /// The only mode that shows, if one is chosen.
    mode: Option<&'static Mode>,
    hides_restarts: bool,
}

fn row(game: &Record) -> ListRow {
    let label = format!("{}  {}", game.local_date(), game.table().title());
    let ending = if game.restarted { "restarted".to_owned() } else { game.ending.to_string() };
    ListRow::new(label, format!("{}  {:10}", game.result(), ending))
}

/// The unfinished games but the one with the id `current`, the latest first.
pub fn resumable<'a>(current: &'a str, app: &'a App) -> impl Iterator<Item = &'a Record> {
    app.store.records().unfinished().take(UNFINISHED_KEPT).filter(move |game| game.id != current)
}

impl Games {
    pub fn new(listed: Listed, current: &str) -> Games {
        Games { listed, current: current.to_owned(), selected: 0, mode: None, hides_restarts: false }
    }

    /// The next mode that has a game; after the last, all.
    fn step_mode(&mut self, app: &App) {
        let passed = self
            .mode
            .and_then(|shown| Mode::ALL.iter().position(|&mode| mode == shown))
            .map_or(0, |at| at + 1);
        let has_game = |mode: &&Mode| app.store.records().games.iter().any(|game| game.mode == mode.name);
        (self.mode, self.selected) = (Mode::ALL.into_iter().skip(passed).find(has_game), 0);
    }

    fn filters(&self) -> Vec<ListRow> {
        let mode = format!("m mode: {}", self.mode.map_or("all", |mode| mode.name));
        let restarts = format!("r restarts: {}", if self.hides_restarts { "hidden" } else { "shown" });
        vec![ListRow::text(format!("{mode:20}{restarts}"), Tone::Quiet), ListRow::blank()]
    }

    /// The latest first.
    fn games<'a>(&'a self, app: &'a App) -> Box<dyn Iterator<Item = &'a Record> + 'a> {
        match self.listed {
            Listed::All => Box::new(app.store.records().games.iter().rev().filter(|game| {
                self.mode.is_none_or(|mode| mode.name == game.mode)
                    && !(self.hides_restarts && game.is_restart())
            })),
            Listed::Unfinished => Box::new(resumable(&self.current, app)),
        }
    }
}

impl Screen for Games {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let count = self.games(app).count();
        let nav = list::navigate(event, &mut self.selected, count);
        let selected = self.games(app).nth(self.selected);
        match (nav, selected) {
            (Nav::Enter, Some(game)) if self.listed == Listed::All => saved_game::watch(&game.id, app),
            (Nav::Right, Some(game)) if game.id == self.current => Next::Back,
            (Nav::Enter | Nav::Right, Some(game)) if game.can_resume() => saved_game::resume(&game.id, app),
            (Nav::Right, Some(game)) => {
                let why = if game.ending == Ending::Quit {
                    "A round over a network cannot be resumed."
                } else {
                    "That game is over."
                };
                Next::refused(why, app)
            }
            (Nav::Other, game) => match (event.key.code, game.map(|game| game.id.clone())) {
                (Code::Char('v'), Some(id))
                    if id == self.current && game.is_some_and(|game| game.ending == Ending::Quit) =>
                {
                    Next::refused("That game is still being played.", app)
                }
                (Code::Char('v'), Some(id)) => saved_game::review(&id, app),
                (Code::Char('s'), Some(id)) => saved_game::share(&id, app),
                (Code::Char('m'), _) if self.listed == Listed::All => {
                    self.step_mode(app);
                    Next::Stay
                }
                (Code::Char('r'), _) if self.listed == Listed::All => {
                    (self.hides_restarts, self.selected) = (!self.hides_restarts, 0);
                    Next::Stay
                }
                _ => list::leave(event, app),
            },
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let first = self.selected.saturating_sub(NEAR);
        let mut page = match self.listed {
            Listed::All => Page {
                heading: self.filters(),
                ..Page::new("GAMES", &["enter watch", "right resume", "v review", "s share", "esc back"])
            },
            Listed::Unfinished => {
                Page::new("UNFINISHED", &["enter resume", "v review", "s share", "esc back"])
            }
        };
        page.rows = self.games(app).skip(first).take(2 * NEAR).map(row).collect();
        if page.rows.is_empty() {
            let is_filtered = self.mode.is_some() || self.hides_restarts;
            return page.draw_empty(canvas, if is_filtered { "No such game." } else { "No games yet." });
        }
        page.selected = Some(self.selected - first);
        page.draw(canvas, Page::area(canvas));
    }
}
