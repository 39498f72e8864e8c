//! The pause, which is the menu.

use crate::app::screens::friend::MatchSetup;
use crate::app::screens::games::{Games, Listed, resumable};
use crate::app::screens::list::{self, Nav};
use crate::app::screens::options::GameOption;
use crate::app::screens::train::{Entrance, start_training};
use crate::app::screens::{Next, help::Help, scores::Scores, settings::Settings};
use crate::app::screens::{progress::start_progress, thinking::start_drill};
use crate::app::{App, Choice};
use crate::coach::can_review;
use crate::config::{Command, KeySet};
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::Table;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, Rect, Tone};

/// Under the names that they show with.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
enum Item {
    Resume,
    Restart,
    Unfinished,
    Option(GameOption),
    #[strum(serialize = "Play a friend")]
    Friend,
    Settings,
    Scores,
    Games,
    Train,
    Review,
    Drill,
    Progress,
    Help,
    Quit,
}

pub enum Chosen {
    Resume,
    Start(Choice),
    Next(Next),
}

pub struct Menu {
    /// What Enter would start. It becomes the player's choice only then.
    draft: Choice,
    /// The id and the table of the game under the menu.
    id: String,
    table: Table<'static>,
    is_over: bool,
    /// That of a practice game, which Train offers for perfect clears.
    board: Option<Box<Setup>>,
    /// Not a row: more items come once the records have been read.
    selected: Item,
}

impl Menu {
    pub fn new(draft: Choice, Recording { replay, round }: &Recording) -> Menu {
        let (id, table) = (replay.id.clone().unwrap_or_default(), Table::without_friend(replay));
        let game = &round.first().game;
        let board = (game.mode.sandbox && !game.board.stack().is_empty())
            .then(|| game.position(replay.setup.seed).into());
        Menu { draft, id, table, board, is_over: round.is_over(), selected: Item::Resume }
    }

    pub fn key(&mut self, event: KeyEvent, app: &mut App) -> Chosen {
        let (items, item) = (self.items(app), self.selected);
        let mut row = items.iter().position(|&other| other == item).unwrap_or(0);
        let nav = list::navigate(event, &mut row, items.len());
        self.selected = items[row];
        Chosen::Next(match (nav, item) {
            (Nav::Enter, Item::Resume) => return Chosen::Resume,
            (Nav::Enter, Item::Settings) => {
                Next::push(Settings::new(KeySet::OnePlayer, self.draft.suited().rules))
            }
            (Nav::Enter, Item::Friend) => Next::push(MatchSetup::new()),
            (Nav::Enter, Item::Scores) => Next::push(Scores::new(self.table, app)),
            (Nav::Enter, Item::Games) => Next::push(Games::new(Listed::All, &self.id)),
            (Nav::Enter, Item::Unfinished) => Next::push(Games::new(Listed::Unfinished, &self.id)),
            (Nav::Enter, Item::Train) => {
                Next::push(start_training(self.board.clone().map_or(Entrance::List, Entrance::ListWith), app))
            }
            (Nav::Enter, Item::Review) => self.review(app),
            (Nav::Enter, Item::Drill) => Next::push(start_drill(None, app)),
            (Nav::Enter, Item::Progress) => Next::push(start_progress(self.table, app)),
            (Nav::Enter, Item::Help) => Next::push(Help::new()),
            (Nav::Enter, Item::Quit) => Next::Quit,
            (Nav::Enter, _) => return Chosen::Start(self.draft),
            (side @ (Nav::Left | Nav::Right), Item::Option(option)) => {
                option.step(&mut self.draft, side == Nav::Right, &app.config);
                Next::Stay
            }
            (Nav::Other, _) => match app.command(event.key) {
                Some(Command::Pause) => return Chosen::Resume,
                Some(Command::Restart) => return Chosen::Start(self.draft),
                _ => list::leave(event, app),
            },
            _ => Next::Stay,
        })
    }

    /// Not the game that is paused, whose board and queue a pause hides.
    fn review(&self, app: &mut App) -> Next {
        let mut games = app.library.records().games.iter().rev();
        if let Some(game) = games.find(|game| can_review(game) && (self.is_over || game.id != self.id)) {
            return Next::Review(game.id.clone());
        }
        app.notify("There is no game to review yet.", Tone::Plain);
        Next::Stay
    }

    fn unfinished(&self, app: &App) -> usize {
        resumable(&self.id, app).count()
    }

    fn items(&self, app: &App) -> Vec<Item> {
        use {GameOption::*, Item::*};
        let is_offered = |item: &Item| match item {
            Unfinished => self.unfinished(app) > 0,
            Option(Goal) => self.draft.mode.usual_goal().is_some(),
            Option(Opponent | FirstTo) => self.draft.mode.has_rival(),
            _ => true,
        };
        let options = [Rules, Mode, Goal, Level, Opponent, FirstTo].map(Option);
        let screens = [Friend, Settings, Scores, Games, Train, Review, Drill, Progress, Help, Quit];
        [Resume, Restart, Unfinished].into_iter().chain(options).chain(screens).filter(is_offered).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let mut page = Page::new(if self.is_over { "MENU" } else { "PAUSED" }, &[]);
        for item in self.items(app) {
            if item == self.selected {
                page.selected = Some(page.rows.len());
            }
            page.rows.push(match item {
                Item::Option(option) => {
                    list::choice_row(option.into(), &option.value(self.draft.suited()), item == self.selected)
                }
                Item::Unfinished => list::choice_row(item.into(), &self.unfinished(app).to_string(), false),
                Item::Resume if self.is_over => ListRow::new("Back", ""),
                _ => ListRow::new(<&str>::from(item), ""),
            });
        }
        if let Item::Option(option) = self.selected
            && let Some(about) = option.about(self.draft.suited())
        {
            page.notes = vec![about, "Enter starts it.".to_owned()];
        }
        page.notes.extend(match self.selected {
            Item::Friend => Some("here, or over a network".to_owned()),
            Item::Train => Some("lessons, openers and more".to_owned()),
            Item::Review => Some("the mistakes of your last game".to_owned()),
            Item::Drill => Some("play your mistakes again".to_owned()),
            Item::Progress => Some("your games over time".to_owned()),
            _ => None,
        });
        page.draw(canvas, area);
    }
}
