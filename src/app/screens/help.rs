//! The screen of help: the aim, the player's own keys, the rule sets and the modes.

use super::list::Sheets;
use super::{Next, Screen};
use crate::app::App;
use crate::app::hud::keys::label;
use crate::config::BINDINGS;
use crate::game::{Mode, Rules};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, KeyHelp, ListRow, Page, Tone, legend, width_of};

const AIM: &str = "Fill a row and it goes. More rows at once score more.";

struct HelpSheet {
    title: &'static str,
    /// Keys or names, and what they stand for.
    entries: fn(&App) -> Vec<KeyHelp>,
}

const TOPICS: [HelpSheet; 3] = [
    HelpSheet { title: "Keys", entries: keys },
    HelpSheet {
        title: "Rule sets",
        entries: |_| legend(&Rules::ALL.map(|rules| (rules.name, rules.summary))),
    },
    HelpSheet { title: "Modes", entries: |_| legend(&Mode::ALL.map(|mode| (mode.name, mode.summary))) },
];

fn keys(app: &App) -> Vec<KeyHelp> {
    BINDINGS.iter().flat_map(|bound| legend(&[(&label(&[bound.command], app), bound.meaning)])).collect()
}

pub struct Help(Sheets);

impl Help {
    pub fn new() -> Help {
        Help(Sheets::new(TOPICS.len(), None))
    }
}

impl Screen for Help {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        self.0.key(event, (TOPICS[self.0.shown].entries)(app).len(), app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (area, topic) = (Page::area(canvas), &TOPICS[self.0.shown]);
        let mut page = Page::new("HELP", &["arrows choose", "esc back"]);
        page.heading = self.0.heading(topic.title);
        page.notes.push(AIM.to_owned());
        for (number, KeyHelp { keys, meaning }) in (topic.entries)(app).into_iter().enumerate() {
            if number == self.0.selected {
                page.selected = Some(page.rows.len());
            }
            match format!("{keys:13}{meaning}") {
                line if width_of(&line) <= area.width - 4 => page.rows.push(ListRow::text(line, Tone::Plain)),
                _ => page.rows.extend(ListRow::wrapped(&format!("{keys}: {meaning}"), Tone::Plain, area)),
            }
        }
        page.draw(canvas, area);
    }
}
