//! The pause, which is the menu.

use super::games::Games;
use super::help::Help;
use super::list::{self, Nav};
use super::scores::Scores;
use super::session::{Choice, Session};
use super::settings::Settings;
use super::stats::Stats;
use super::{App, Next};
use crate::config::{BotNumber, Bounded, Command, StartLevel, Value};
use crate::engine::LEVELS;
use crate::store::Table;
use crate::support::text::per_second;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Legend, Page, Rect, Row, legend};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Resume,
    Restart,
    Rules,
    Mode,
    Level,
    Opponent,
    Settings,
    Scores,
    Games,
    Stats,
    Help,
    Quit,
}

const ITEMS: &[Item] = &[
    Item::Resume,
    Item::Restart,
    Item::Rules,
    Item::Mode,
    Item::Level,
    Item::Opponent,
    Item::Settings,
    Item::Scores,
    Item::Games,
    Item::Stats,
    Item::Help,
    Item::Quit,
];

pub enum Chosen {
    Resume,
    Start(Choice),
    Next(Next),
}

pub struct Menu {
    /// For the next game.
    choice: Choice,
    /// Of the game under the menu.
    table: Table<'static>,
    selected: usize,
    is_over: bool,
}

impl Menu {
    pub fn new(session: &Session) -> Menu {
        Menu {
            choice: session.choice,
            table: Table::of(&session.recording.replay),
            selected: 0,
            is_over: session.game().is_over(),
        }
    }

    pub fn key(&mut self, event: KeyEvent, app: &mut App) -> Chosen {
        let items = self.items();
        let item = items[self.selected];
        let next = match (list::navigate(event, &mut self.selected, items.len()), item) {
            (Nav::Back, _) | (Nav::Enter, Item::Resume) => return Chosen::Resume,
            (Nav::Enter, Item::Settings) => Next::Push(Box::new(Settings::default())),
            (Nav::Enter, Item::Scores) => Next::Push(Box::new(Scores::new(self.table, app))),
            (Nav::Enter, Item::Games) => Next::Push(Box::new(Games::default())),
            (Nav::Enter, Item::Stats) => Next::Push(Box::new(Stats::new(self.table, app))),
            (Nav::Enter, Item::Help) => Next::Push(Box::new(Help::default())),
            (Nav::Enter, Item::Quit) => Next::Quit,
            (Nav::Enter, _) => return Chosen::Start(self.choice),
            (Nav::Side { forward }, _) => {
                self.step(item, forward);
                Next::Stay
            }
            (Nav::Other, _) => match app.config.keys.command(event.key) {
                Some(Command::Pause) => return Chosen::Resume,
                Some(Command::Restart) => return Chosen::Start(self.choice),
                Some(Command::Quit) => Next::Quit,
                _ => Next::Stay,
            },
            (Nav::Nothing, _) => Next::Stay,
        };
        Chosen::Next(next)
    }

    fn items(&self) -> Vec<Item> {
        ITEMS.iter().copied().filter(|&item| item != Item::Opponent || self.choice.mode.has_rival()).collect()
    }

    fn step(&mut self, item: Item, forward: bool) {
        let choice = &mut self.choice;
        match item {
            Item::Rules => choice.rules.step(forward),
            Item::Mode => choice.mode.step(forward),
            Item::Level => {
                let mut level: StartLevel = Bounded(choice.level);
                level.step(forward);
                choice.level = level.0;
            }
            Item::Opponent => {
                let mut number: BotNumber = Bounded(choice.opponent);
                number.step(forward);
                choice.opponent = number.0;
            }
            _ => {}
        }
    }

    pub fn legend(app: &App) -> Legend {
        let (sideways, upright) = list::arrows(app);
        legend(&[(upright, "choose"), (sideways, "change"), ("enter", "select"), ("esc", "back")])
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App, area: Rect) {
        let (choice, items) = (self.choice.suited(), self.items());
        let pace = LEVELS
            .get((choice.opponent as usize).wrapping_sub(1))
            .map(|level| format!("{} pieces a second", per_second(1, level.pace)));
        let value = |item: Item| match item {
            Item::Rules => Some(choice.rules.name.to_owned()),
            Item::Mode => Some(choice.mode.name.to_owned()),
            Item::Level => Some(choice.level.to_string()),
            Item::Opponent => {
                Some(if choice.opponent == 0 { "bot".to_owned() } else { choice.opponent.to_string() })
            }
            _ => None,
        };
        let row = |&item: &Item| match value(item) {
            Some(value) => list::choice_row(&format!("{item:?}"), value, item == items[self.selected]),
            None if item == Item::Resume && self.is_over => Row::new("Back", ""),
            None => Row::new(format!("{item:?}"), ""),
        };
        let about = match items[self.selected] {
            Item::Opponent => pace.as_deref(),
            Item::Rules => Some(choice.rules.summary),
            Item::Mode => Some(choice.mode.summary),
            Item::Level => Some("the level to start at"),
            _ => None,
        };
        let page = Page {
            title: if self.is_over { "MENU" } else { "PAUSED" }.to_owned(),
            rows: items.iter().map(row).collect(),
            selected: Some(self.selected),
            notes: about
                .map(|about| vec![about.to_owned(), "Enter starts it.".to_owned()])
                .unwrap_or_default(),
            ..Page::default()
        };
        page.draw(canvas, &app.look, area);
    }
}
