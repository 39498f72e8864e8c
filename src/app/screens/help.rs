//! The screen of help: the aim, the player's own keys, the rule sets and the modes.

use super::list::Sheets;
use super::{Next, Screen};
use crate::app::App;
use crate::app::hud::keys::label;
use crate::config::{BINDINGS, Binding, Command};
use crate::game::{Mode, Rules};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, KeyHelp, ListRow, Page, Tone, legend, width_of};

const AIM: &str = "Fill a row and it goes. More rows at once score more.";

struct HelpSheet {
    title: &'static str,
    /// Keys or names, and what they stand for.
    entries: fn(&Rules, &App) -> Vec<KeyHelp>,
}

const TOPICS: [HelpSheet; 3] = [
    HelpSheet { title: "Keys of these rules", entries: keys },
    HelpSheet {
        title: "Rule sets",
        entries: |_, _| legend(&Rules::ALL.map(|rules| (rules.name, rules.summary))),
    },
    HelpSheet { title: "Modes", entries: |_, _| legend(&Mode::ALL.map(|mode| (mode.name, mode.summary))) },
];

fn keys(rules: &Rules, app: &App) -> Vec<KeyHelp> {
    let works = |bound: &&Binding| !matches!(bound.command, Command::Play(action) if !rules.allows(action));
    let entry = |bound: &Binding| legend(&[(&label(&[bound.command], app), bound.meaning)]);
    BINDINGS.iter().filter(works).flat_map(entry).collect()
}

pub struct Help {
    sheets: Sheets,
    /// Only their keys are listed.
    rules: &'static Rules,
}

impl Help {
    pub fn new(rules: &'static Rules) -> Help {
        Help { sheets: Sheets::new(TOPICS.len(), None), rules }
    }
}

impl Screen for Help {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        self.sheets.key(event, (TOPICS[self.sheets.shown].entries)(self.rules, app).len(), app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (area, topic) = (Page::area(canvas), &TOPICS[self.sheets.shown]);
        let mut page = Page::new("HELP", &["arrows choose", "esc back"]);
        page.heading = self.sheets.heading(topic.title);
        page.notes.push(AIM.to_owned());
        for (number, KeyHelp { keys, meaning }) in (topic.entries)(self.rules, app).into_iter().enumerate() {
            if number == self.sheets.selected {
                page.selected = Some(page.rows.len());
            }
            match format!("{keys:13}{meaning}") {
                line if width_of(&line) <= Page::inside(area).width => {
                    page.rows.push(ListRow::text(line, Tone::Plain))
                }
                _ => page.rows.extend(ListRow::wrapped(&format!("{keys}: {meaning}"), Tone::Plain, area)),
            }
        }
        page.draw(canvas, area);
    }
}
