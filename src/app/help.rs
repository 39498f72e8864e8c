//! The screen of help: the aim, the player's own keys, the rule sets and the modes.

use super::list::{self, Nav};
use super::{App, Next, Screen};
use crate::config::BINDINGS;
use crate::game::{Mode, Rules};
use crate::support::text::wrap;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Page, Row, Tone};

const TOPICS: [&str; 3] = ["Keys", "Rule sets", "Modes"];
const AIM: &str = "Fill a row and it goes. More rows at once score more.";

#[derive(Default)]
pub struct Help {
    topic: usize,
    selected: usize,
}

impl Help {
    /// Names, and what they stand for.
    fn entries(&self, app: &App) -> Vec<(String, &'static str)> {
        match self.topic {
            0 => BINDINGS
                .iter()
                .filter_map(|binding| Some((app.label(&[binding.command])?, binding.meaning)))
                .collect(),
            1 => Rules::ALL.map(|rules| (rules.name.to_owned(), rules.summary)).into(),
            _ => Mode::ALL.map(|mode| (mode.name.to_owned(), mode.summary)).into(),
        }
    }
}

impl Screen for Help {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let length = self.entries(app).len();
        let nav = list::navigate(event, &mut self.selected, length);
        if let Nav::Side { forward } = nav {
            *self = Help { topic: list::neighbour(self.topic, TOPICS.len(), forward), selected: 0 };
        }
        list::leave(nav, event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let area = Page::area(canvas);

        let mut page = Page {
            title: "HELP".to_owned(),
            heading: list::sheet_heading(TOPICS[self.topic], self.topic, TOPICS.len()),
            notes: vec![AIM.to_owned()],
            keys: "arrows choose  esc back",
            ..Page::default()
        };
        for (number, (name, meaning)) in self.entries(app).into_iter().enumerate() {
            page.selected = page.selected.or((number == self.selected).then_some(page.rows.len()));
            let (line, width) = (format!("{name:13}{meaning}"), area.width as usize - 4);
            let lines = if line.chars().count() <= width {
                vec![line]
            } else {
                wrap(&format!("{name}: {meaning}"), width)
            };
            page.rows.extend(lines.into_iter().map(|line| Row::text(line, Tone::Plain)));
        }
        page.draw(canvas, &app.look, area);
    }
}
