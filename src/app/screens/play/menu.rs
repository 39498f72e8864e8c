//! The pause, which is the menu.

use strum::{IntoStaticStr, VariantArray};

use crate::app::screens::games::{Games, Listed, resumable};
use crate::app::screens::list::{self, Nav};
use crate::app::screens::train::{Entrance, start_training};
use crate::app::screens::{Next, help::Help, scores::Scores, settings::Settings};
use crate::app::screens::{progress::start_progress, thinking::start_drill};
use crate::app::{App, Choice};
use crate::coach::can_review;
use crate::config::{BotNumber, Command, Rounds, StartLevel, Value};
use crate::engine::Strength;
use crate::game::{Mode, Setup};
use crate::replay::Recording;
use crate::round::Opponent;
use crate::store::Table;
use crate::support::text::per_second;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, Rect, Tone};

const GOALS: [u32; 5] = [10, 20, 40, 100, 1000];

/// In the order, and under the names, that they show with.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
enum Item {
    Resume,
    Restart,
    Unfinished,
    Rules,
    Mode,
    Goal,
    Level,
    Opponent,
    #[strum(serialize = "First to")]
    FirstTo,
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

/// The next of the [`GOALS`] and the mode's usual one, or the one before.
fn stepped_goal(mode: &Mode, goal: Option<u32>, forward: bool) -> Option<u32> {
    let (now, all) = (goal.or(mode.usual_goal())?, GOALS.into_iter().chain(mode.usual_goal()));
    let stepped = if forward { all.filter(|&it| it > now).min() } else { all.filter(|&it| it < now).max() };
    mode.unusual_goal(stepped.or(goal))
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
            (Nav::Enter, Item::Settings) => Next::push(Settings::default()),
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
            (side @ (Nav::Left | Nav::Right), _) => {
                self.step(item, side == Nav::Right);
                Next::Stay
            }
            (Nav::Other, _) => match app.command(event.key) {
                Some(Command::Pause) => return Chosen::Resume,
                Some(Command::Restart) => return Chosen::Start(self.draft),
                _ => list::leave(event, app),
            },
            (Nav::Nothing, _) => Next::Stay,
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
        let is_offered = |item: &Item| match item {
            Item::Unfinished => self.unfinished(app) > 0,
            Item::Goal => self.draft.mode.usual_goal().is_some(),
            Item::Opponent | Item::FirstTo => self.draft.mode.has_rival(),
            _ => true,
        };
        Item::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn step(&mut self, item: Item, forward: bool) {
        let Choice { rules, mode, goal, level, opponent, first_to, .. } = &mut self.draft;
        match (item, opponent) {
            (Item::Rules, _) => rules.step(forward),
            (Item::Mode, _) => {
                mode.step(forward);
                *goal = None;
            }
            (Item::Goal, _) => *goal = stepped_goal(mode, *goal, forward),
            (Item::Level, _) => *level = StartLevel::stepped(*level, forward),
            (Item::FirstTo, _) => *first_to = Rounds::stepped(*first_to, forward),
            (Item::Opponent, Opponent::Bot(number)) => *number = BotNumber::stepped(*number, forward),
            (Item::Opponent, program) => *program = Opponent::Bot(1),
            _ => {}
        }
    }

    /// The value of an item that Left and Right change, and a few words about it.
    fn value_of(&self, item: Item) -> Option<(String, Option<String>)> {
        let Choice { rules, mode, goal, level, opponent, .. } = self.draft.suited();
        Some(match (item, opponent) {
            (Item::Rules, _) => (rules.name.to_owned(), Some(rules.summary.to_owned())),
            (Item::Mode, _) => (mode.name.to_owned(), Some(mode.summary.to_owned())),
            (Item::Goal, _) => {
                let goal = goal.or(mode.usual_goal())?;
                (goal.to_string(), Some(format!("{}, with scores of its own", mode.spell_goal(goal))))
            }
            (Item::Level, _) if rules.is_too_high_to_rank(level) => {
                (level.to_string(), Some(format!("as fast as {}, and not ranked", rules.fastest_level())))
            }
            (Item::Level, _) => (level.to_string(), Some("the level to start at".to_owned())),
            (Item::FirstTo, _) => {
                (self.draft.first_to.to_string(), Some("the rounds that win a match".to_owned()))
            }
            (Item::Opponent, Opponent::Program) => ("bot".to_owned(), None),
            (Item::Opponent, Opponent::Bot(number)) => {
                let speed = per_second(1, Strength::numbered(number).pace);
                (number.to_string(), Some(format!("{speed} pieces a second")))
            }
            _ => return None,
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let mut page = Page::new(if self.is_over { "MENU" } else { "PAUSED" }, &[]);
        for item in self.items(app) {
            if item == self.selected {
                page.selected = Some(page.rows.len());
            }
            page.rows.push(match self.value_of(item) {
                Some((value, _)) => list::choice_row(item.into(), &value, item == self.selected),
                None if item == Item::Unfinished => {
                    list::choice_row(item.into(), &self.unfinished(app).to_string(), false)
                }
                None if item == Item::Resume && self.is_over => ListRow::new("Back", ""),
                None => ListRow::new(<&str>::from(item), ""),
            });
        }
        if let Some((_, Some(about))) = self.value_of(self.selected) {
            page.notes = vec![about, "Enter starts it.".to_owned()];
        }
        page.notes.extend(match self.selected {
            Item::Train => Some("lessons, openers and more".to_owned()),
            Item::Review => Some("the mistakes of your last game".to_owned()),
            Item::Drill => Some("play your mistakes again".to_owned()),
            Item::Progress => Some("your games over time".to_owned()),
            _ => None,
        });
        page.draw(canvas, area);
    }
}
