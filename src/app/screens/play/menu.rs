//! The pause, which is the menu.

use crate::app::screens::demo::Demo;
use crate::app::screens::friend::MatchSetup;
use crate::app::screens::games::{Games, Listed, resumable};
use crate::app::screens::list::{self, Nav};
use crate::app::screens::options::GameOption;
use crate::app::screens::train::{Entrance, start_training};
use crate::app::screens::{Next, help::Help, saved_game, scores::Scores, settings::Settings};
use crate::app::screens::{progress::start_progress, thinking::start_drill};
use crate::app::{App, Choice};
use crate::coach::{self, can_review};
use crate::config::{Command, KeySet};
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::Table;
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, ListRow, Page, Rect};

/// Under the names that they show with.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
enum Item {
    Resume,
    Restart,
    Unfinished,
    Option(GameOption),
    #[strum(serialize = "Play a friend")]
    Friend,
    Coach,
    Scores,
    Games,
    Settings,
    Help,
    Quit,
    Train,
    Review,
    Drill,
    Progress,
    Demo,
    Back,
}

/// The page that [`Item::Coach`] leads to.
const OF_THE_COACH: [Item; 6] =
    [Item::Train, Item::Review, Item::Drill, Item::Progress, Item::Demo, Item::Back];
/// The height from which empty rows part the groups of items.
const ROOM_FOR_GAPS: i32 = 20;

impl Item {
    fn about(self) -> Option<&'static str> {
        Some(match self {
            Item::Unfinished => "go on with a game that you left",
            Item::Friend => "here, or over a network",
            Item::Coach => "train, review, drill, progress and demo",
            Item::Games => "watch, review or share any game",
            Item::Settings => "keys, handling and colours",
            Item::Train => "lessons, openers and more",
            Item::Review => "the mistakes of your last game",
            Item::Drill => "play your mistakes again",
            Item::Progress => "your games over time",
            Item::Demo => "watch the bot play the game that you have chosen",
            _ => return None,
        })
    }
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
        let items = self.items(app);
        let nav = list::navigate_among(event, &mut self.selected, &items);
        Chosen::Next(match (nav, self.selected) {
            (Nav::Enter, Item::Resume) => return Chosen::Resume,
            (Nav::Enter, Item::Settings) => {
                Next::push(Settings::new(KeySet::OnePlayer, self.draft.suited().rules))
            }
            (Nav::Enter, Item::Friend) => {
                app.match_plan.follow(self.draft.suited(), &app.config);
                Next::push(MatchSetup::new())
            }
            (Nav::Enter, Item::Scores) => Next::push(Scores::new(self.table, app)),
            (Nav::Enter, Item::Games) => Next::push(Games::new(Listed::All, &self.id)),
            (Nav::Enter, Item::Unfinished) => Next::push(Games::new(Listed::Unfinished, &self.id)),
            (Nav::Enter, Item::Train) => {
                Next::push(start_training(self.board.clone().map_or(Entrance::List, Entrance::ListWith), app))
            }
            (Nav::Enter, Item::Review) => self.review(app),
            (Nav::Enter, Item::Drill) => Next::push(start_drill(None, app)),
            (Nav::Enter, Item::Progress) => Next::push(start_progress(self.table, app)),
            (Nav::Enter, Item::Demo) => match coach::check(self.draft.suited().rules) {
                Ok(()) => Next::push(Demo::new(self.draft.suited(), app)),
                Err(refusal) => Next::refused(refusal, app),
            },
            (Nav::Enter, Item::Coach) => self.select(Item::Train),
            (Nav::Enter, Item::Back) => self.select(Item::Coach),
            (Nav::Other, _) if self.shows_coach() && event.key.code == Code::Esc => self.select(Item::Coach),
            (Nav::Enter, Item::Help) => Next::push(Help::new(self.draft.suited().rules)),
            (Nav::Enter, Item::Quit) => Next::Quit,
            (Nav::Enter, _) => return Chosen::Start(self.draft),
            (side @ (Nav::Left | Nav::Right), Item::Option(option)) => {
                if option == GameOption::Level {
                    // It is the level of the rules that show.
                    self.draft = self.draft.suited();
                }
                option.step(&mut self.draft, side == Nav::Right);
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

    fn select(&mut self, item: Item) -> Next {
        self.selected = item;
        Next::Stay
    }

    fn shows_coach(&self) -> bool {
        OF_THE_COACH.contains(&self.selected)
    }

    /// Not the game that is paused, whose board and queue a pause hides.
    fn review(&self, app: &mut App) -> Next {
        let mut games = app.store.records().games.iter().rev();
        if let Some(game) = games.find(|game| can_review(game) && (self.is_over || game.id != self.id)) {
            return saved_game::review(&game.id, app);
        }
        Next::refused("There is no game to review yet.", app)
    }

    fn unfinished(&self, app: &App) -> usize {
        resumable(&self.id, app).count()
    }

    fn items(&self, app: &App) -> Vec<Item> {
        use {GameOption::*, Item::*};
        if self.shows_coach() {
            return OF_THE_COACH.to_vec();
        }
        let mut items = vec![Resume, Restart];
        items.extend((self.unfinished(app) > 0).then_some(Unfinished));
        items.extend(GameOption::of_game(self.draft.mode).into_iter().map(Option));
        if self.draft.mode.has_rival() {
            items.extend([Option(Opponent), Option(FirstTo)]);
        }
        items.extend([Friend, Coach, Scores, Games, Settings, Help, Quit]);
        items
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let title = match self.is_over {
            _ if self.shows_coach() => "COACH",
            true => "MENU",
            false => "PAUSED",
        };
        let mut page = Page::new(title, &[]);
        for item in self.items(app) {
            if area.height >= ROOM_FOR_GAPS
                && matches!(item, Item::Option(GameOption::Rules) | Item::Friend | Item::Back)
            {
                page.rows.push(ListRow::blank());
            }
            let row = match item {
                Item::Option(option) => {
                    list::choice_row(option.into(), &option.value(self.draft.suited()), item == self.selected)
                }
                Item::Unfinished => list::choice_row(item.into(), &self.unfinished(app).to_string(), false),
                Item::Resume if self.is_over => ListRow::new("Back", ""),
                _ => ListRow::new(<&str>::from(item), ""),
            };
            page.add(row, item == self.selected);
        }
        if let Item::Option(option) = self.selected
            && let Some(about) = option.about(self.draft.suited())
        {
            page.notes = vec![about, "Enter starts it.".to_owned()];
        }
        page.notes.extend(self.selected.about().map(str::to_owned));
        page.draw(canvas, area);
    }
}
