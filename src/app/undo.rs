//! Going back and forth in practice, piece by piece and across edits.

use super::App;
use super::session::Session;
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::Ending;

#[derive(Default)]
pub struct History {
    /// The games that edits have replaced, the latest last.
    edited: Vec<Recording>,
    undone: Vec<Undone>,
}

enum Undone {
    Piece(Recording),
    Edit(Recording),
}

fn switch(session: &mut Session, next: Session, app: &mut App) -> Recording {
    session.leave(Ending::Restarted, app);
    std::mem::replace(session, next).recording
}

impl History {
    /// An edit starts a new game from the position.
    pub fn edit(&mut self, session: &mut Session, position: Setup, app: &mut App) {
        self.edited.push(switch(session, Session::start(position, app), app));
        self.undone.clear();
    }

    pub fn undo(&mut self, session: &mut Session, app: &mut App) {
        if let Some(pieces) = session.game().pieces.checked_sub(1) {
            let earlier = Recording::from_moment(session.recording.replay.clone(), |playback| {
                playback.is_at_piece(pieces)
            });
            self.undone.push(Undone::Piece(std::mem::replace(&mut session.recording, earlier)));
        } else if let Some(before) = self.edited.pop() {
            self.undone.push(Undone::Edit(switch(session, Session::fork(&before), app)));
        }
    }

    pub fn redo(&mut self, session: &mut Session, app: &mut App) {
        match self.undone.pop() {
            Some(Undone::Piece(mut later)) => {
                later.replay.id = session.recording.replay.id.take();
                later.let_go();
                session.recording = later;
            }
            Some(Undone::Edit(later)) => self.edited.push(switch(session, Session::fork(&later), app)),
            None => {}
        }
    }

    /// A piece was placed: what was undone no longer follows.
    pub fn branch(&mut self) {
        self.undone.clear();
    }
}
