//! The help screen, which has a tab each for the player's keys, the rule sets and the modes.
//!
//! It is opened by Help in the pause menu, and Esc goes back there.

use super::tabs::Tabs;
use super::{Screen, ScreenHelp, Transition};
use crate::app::{App, hud};
use crate::config::{Command, ONE_PLAYER_BINDINGS};
use crate::game::rules::CLASSIC;
use crate::game::{Mode, Rules};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListPage, ListRow, Rect, Tone, text_width};

/// The sentence at the bottom of every tab.
const AIM_OF_THE_GAME: &str = "Fill a row and it goes. More rows at once score more.";
const NAME_COLUMN_WIDTH: usize = 13;

/// The subject of one tab.
#[derive(Clone, Copy)]
enum Topic {
    Keys,
    RuleSets,
    Modes,
}

impl Topic {
    /// The topics in the order of their tabs.
    const ALL: [Topic; 3] = [Topic::Keys, Topic::RuleSets, Topic::Modes];

    fn title(self) -> &'static str {
        match self {
            Topic::Keys => "Keys of these rules",
            Topic::RuleSets => "Rule sets",
            Topic::Modes => "Modes",
        }
    }
}

/// One item of a tab's list.
struct Entry {
    /// The name of a key, a rule set or a mode.
    name: String,
    description: &'static str,
}

impl Entry {
    fn new(name: impl Into<String>, description: &'static str) -> Entry {
        Entry { name: name.into(), description }
    }

    /// Returns one row with the name and the description in two columns. If that is too wide for a page that
    /// fills `page_area`, it returns `name: description` wrapped over several rows.
    fn to_rows(&self, page_area: Rect) -> Vec<ListRow> {
        let Entry { name, description } = self;
        let in_columns = format!("{name:NAME_COLUMN_WIDTH$}{description}");
        if text_width(&in_columns) <= ListPage::inner_area(page_area).width {
            vec![ListRow::text(in_columns, Tone::Plain)]
        } else {
            ListRow::wrapped(&format!("{name}: {description}"), Tone::Plain, page_area)
        }
    }
}

/// Returns an entry for each command that has a key which works in this terminal. Actions on the piece that
/// `rules` lack, such as hold, are left out. So are the separate keys for two players at one keyboard.
fn key_entries(rules: &Rules, app: &App) -> Vec<Entry> {
    let mut entries = Vec::new();
    for binding in ONE_PLAYER_BINDINGS.iter() {
        if let Command::Piece(action) = binding.command
            && !rules.allows(action)
        {
            continue;
        }
        let key_label = hud::keys::key_label(&[binding.command], app);
        if !key_label.is_empty() {
            entries.push(Entry::new(key_label, binding.description));
        }
    }
    entries
}

pub struct HelpScreen {
    tabs: Tabs,
    /// The rule set whose keys are listed.
    rules: &'static Rules,
    /// The help about the screen that this one was opened from, if any.
    screen_help: Option<ScreenHelp>,
}

impl HelpScreen {
    pub fn new(rules: &'static Rules) -> HelpScreen {
        let initial_tab = 0;
        HelpScreen { tabs: Tabs::new(Topic::ALL.len(), initial_tab), rules, screen_help: None }
    }

    /// Opens the help about one screen.
    pub fn about_screen(help: ScreenHelp) -> HelpScreen {
        let rules = help.rules.unwrap_or(&CLASSIC);
        HelpScreen { screen_help: Some(help), ..HelpScreen::new(rules) }
    }

    fn current_topic(&self) -> Topic {
        Topic::ALL[self.tabs.current]
    }

    fn current_entries(&self, app: &App) -> Vec<Entry> {
        match self.current_topic() {
            Topic::Keys => key_entries(self.rules, app),
            Topic::RuleSets => Rules::ALL.iter().map(|rules| Entry::new(rules.name, rules.summary)).collect(),
            Topic::Modes => Mode::ALL.iter().map(|mode| Entry::new(mode.name, mode.summary)).collect(),
        }
    }
}

impl Screen for HelpScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let entry_count = self.current_entries(app).len();
        // The tabs handle every key: the arrows change the tab or the selected entry, and Esc goes back.
        self.tabs.handle_key(event, entry_count, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let area = ListPage::default_area(canvas);
        let mut page = ListPage::new("HELP", &["arrows choose", "esc back"]);
        page.heading = self.tabs.heading(self.current_topic().title());
        let summary = self.screen_help.as_ref().map_or(AIM_OF_THE_GAME, |help| &help.summary);
        page.footnotes.push(summary.to_owned());
        for (index, entry) in self.current_entries(app).iter().enumerate() {
            // An entry may wrap onto several rows, of which only the first is highlighted.
            if index == self.tabs.selected_row {
                page.selected = Some(page.rows.len());
            }
            page.rows.extend(entry.to_rows(area));
        }
        page.draw(canvas, area);
    }
}
