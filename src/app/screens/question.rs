//! A question with a list of answers, which a screen shows in place of its own content.

use super::ScreenHelp;
use super::list::ListAction;
use super::selection::Selection;
use crate::app::App;
use crate::app::hud::keys::help_key_label;
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, Click, Note, Page, Row, Tone, draw_notes, legend, notes_height};

const MAX_TEXT_COLUMNS: i32 = 96;
const MAX_LIST_COLUMNS: i32 = 48;

/// A question whose answers each stand for a value of `T`.
pub struct Question<T> {
    /// The title of the page.
    pub title: &'static str,
    pub prompt: String,
    /// The sentences under the prompt, which a small window leaves out.
    pub explanation: String,
    /// The label and the value of each answer. The one without a value cancels.
    pub answers: Vec<(String, Option<T>)>,
    pub selection: Selection,
}

/// What a key or a click has done to a question.
pub enum Response<T> {
    Chosen(T),
    Cancelled,
    /// The question is still open.
    Undecided,
    /// The question has no use for the key.
    OtherKey,
}

impl<T: Clone> Question<T> {
    pub fn handle_key(&mut self, event: KeyEvent) -> Response<T> {
        match self.selection.handle_key(event, self.answers.len()) {
            ListAction::Enter => self.selected_answer(),
            ListAction::OtherKey if event.key.code == KeyCode::Esc => Response::Cancelled,
            ListAction::OtherKey => Response::OtherKey,
            ListAction::Left | ListAction::Right | ListAction::NothingToDo => Response::Undecided,
        }
    }

    pub fn handle_click(&mut self, click: &Click) -> Response<T> {
        if let Click::Row { index, .. } = *click
            && self.selection.handle_click(index) == ListAction::Enter
        {
            return self.selected_answer();
        }
        Response::Undecided
    }

    fn selected_answer(&self) -> Response<T> {
        let (_label, value) = &self.answers[self.selection.index];
        value.clone().map_or(Response::Cancelled, Response::Chosen)
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let help_key = help_key_label(app);
        let keys = legend(&[("↑↓", "choose"), ("enter", "confirm"), (&help_key, "help"), ("esc", "cancel")]);
        let body = Page::new(self.title, keys).draw(canvas);
        let (area, _) = body.inset(1, 0).split_left(MAX_TEXT_COLUMNS);

        let mut notes = vec![
            Note::new(&self.prompt, Tone::Strong),
            Note::new(&self.explanation, Tone::Plain),
            Note::new("", Tone::Plain),
        ];
        if notes_height(&notes, area.width) + self.answers.len() as i32 > area.height {
            notes.truncate(1);
        }
        let (list_area, _) = draw_notes(canvas, area, &notes).inset(-1, 0).split_left(MAX_LIST_COLUMNS);
        let rows = self.answers.iter().map(|(label, _value)| Row::label(label)).collect();
        self.selection.list(rows).draw(canvas, list_area);
    }

    pub fn help(&self) -> ScreenHelp {
        let keys = [("↑↓", "choose an answer"), ("enter", "confirm it"), ("esc", "cancel")];
        ScreenHelp::new(self.title, format!("{} {}", self.prompt, self.explanation), &keys)
    }
}
