//! Going back and forth in practice, piece by piece and across edits.

use super::round::LiveRound;
use super::saver::Switch;
use crate::app::App;
use crate::replay::{Recording, Replay};

#[derive(Default)]
pub struct History {
    /// The games that edits have replaced, the latest last.
    edited: Vec<Replay>,
    undone: Vec<Undone>,
}

/// The game as it was before an undo.
enum Undone {
    Piece(Replay),
    Edit(Replay),
}

fn switch(live: &mut LiveRound, replay: Replay, app: &mut App) -> Replay {
    app.choice.follow(&replay);
    live.switch_to(replay, Switch::Edit, app).0
}

impl History {
    pub fn edit(&mut self, live: &mut LiveRound, position: Replay, app: &mut App) {
        self.edited.push(switch(live, position, app));
        self.forget_undone();
    }

    pub fn undo(&mut self, live: &mut LiveRound, app: &mut App) {
        if let Some(pieces) = live.game().pieces.checked_sub(1) {
            let later = live.recording.replay.clone();
            live.recording = Recording::from_moment(later.clone(), |moment| moment.is_at_piece(pieces));
            self.undone.push(Undone::Piece(later));
        } else if let Some(before) = self.edited.pop() {
            self.undone.push(Undone::Edit(switch(live, before, app)));
        }
    }

    pub fn redo(&mut self, live: &mut LiveRound, app: &mut App) {
        let id = live.recording.replay.id.clone();
        match self.undone.pop() {
            Some(Undone::Piece(later)) => live.recording = Recording::new(Replay { id, ..later }),
            Some(Undone::Edit(later)) => self.edited.push(switch(live, later, app)),
            None => {}
        }
    }

    /// Once another piece is placed, what was undone no longer follows.
    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }
}
