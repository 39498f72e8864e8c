//! The screen of help: the aim, the player's own keys, the rule sets and the modes.

use super::list::{self, Nav};
use super::{Next, Screen};
use crate::app::context::App;
use crate::app::hud::keys::label;
use crate::config::BINDINGS;
use crate::game::{Mode, Rules};
use crate::support::names::neighbour;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, KeyHelp, ListRow, Page, Tone, legend, width_of};

const AIM: &str = "Fill a row and it goes. More rows at once score more.";

struct Topic {
    title: &'static str,
    /// Keys or names, and what they stand for.
    entries: fn(&App) -> Vec<KeyHelp>,
}

const TOPICS: [Topic; 3] = [
    Topic { title: "Keys", entries: keys },
    Topic { title: "Rule sets", entries: |_| legend(&Rules::ALL.map(|rules| (rules.name, rules.summary))) },
    Topic { title: "Modes", entries: |_| legend(&Mode::ALL.map(|mode| (mode.name, mode.summary))) },
];

fn keys(app: &App) -> Vec<KeyHelp> {
    BINDINGS.iter().flat_map(|bound| legend(&[(&label(&[bound.command], app), bound.meaning)])).collect()
}

#[derive(Default)]
pub struct Help {
    topic: usize,
    selected: usize,
}

impl Screen for Help {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        match list::navigate(event, &mut self.selected, (TOPICS[self.topic].entries)(app).len()) {
            Nav::Sideways { forward } => {
                *self = Help { topic: neighbour(self.topic, TOPICS.len(), forward), selected: 0 }
            }
            Nav::Other => return list::leave(event, app),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (area, topic) = (Page::area(canvas), &TOPICS[self.topic]);
        let mut page = Page::new("HELP", &["arrows choose", "esc back"]);
        page.heading = list::sheet_heading(topic.title, self.topic, TOPICS.len());
        page.notes.push(AIM.to_owned());
        for (number, KeyHelp { keys, meaning }) in (topic.entries)(app).into_iter().enumerate() {
            if number == self.selected {
                page.selected = Some(page.rows.len());
            }
            match format!("{keys:13}{meaning}") {
                line if width_of(&line) <= area.width - 4 => page.rows.push(ListRow::text(line, Tone::Plain)),
                _ => page.rows.extend(ListRow::wrapped(&format!("{keys}: {meaning}"), Tone::Plain, area)),
            }
        }
        page.draw(canvas, &app.look(), area);
    }
}
