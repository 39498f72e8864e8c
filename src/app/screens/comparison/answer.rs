//! Remembers whether the player may see the coach's answer to a position.

use std::cell::Cell;
use std::rc::Rc;

/// Whether the coach's answer to one position is hidden.
///
/// Clones share their state. An answer that is revealed on the retry screen is therefore also revealed in the
/// review that opened it.
#[derive(Clone)]
pub struct AnswerVisibility {
    is_hidden: Rc<Cell<bool>>,
}

impl AnswerVisibility {
    pub fn new(is_hidden: bool) -> AnswerVisibility {
        AnswerVisibility { is_hidden: Rc::new(Cell::new(is_hidden)) }
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden.get()
    }

    pub fn reveal(&self) {
        self.is_hidden.set(false);
    }
}
