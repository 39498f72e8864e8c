//! Handles the keys of the play screen that do not move the piece, such as pause, restart, hint and undo.
//!
//! Each such key is bound to a [`Command`]. A command is ignored when it does not apply: undo and the editor
//! are only for practice mode, and watching and reviewing only for a game that is over. Hints and reviews come
//! from the *coach*, which does not support every rule set.

use std::time::Instant;

use jiff::Timestamp;

use super::editor::Editor;
use super::hint::RequestedHint;
use super::{Overlay, Play};
use crate::app::screens::{Next, Watch, start_review};
use crate::app::{App, NOTICE_DURATION, hud};
use crate::coach;
use crate::config::Command;
use crate::replay::Mark;
use crate::store::{Ending, Record};
use crate::terminal::{Code, KeyEvent};
use crate::view::Tone;

impl Play {
    /// Handles the press of a key that the game itself had no use for.
    pub(super) fn handle_command_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if self.live.game().is_over() {
            // These answer the question whether to play again, whatever the keys are bound to.
            if event.key.code == Code::Char('y') {
                self.play_again(event.at, app);
                return Next::Stay;
            }
            if event.key.code == Code::Char('n') {
                return Next::Quit;
            }
        }
        match app.command(event.key) {
            Some(command) => self.run_command(command, event.at, app),
            None => Next::Stay,
        }
    }

    fn run_command(&mut self, command: Command, now: Instant, app: &mut App) -> Next {
        if matches!(command, Command::Undo | Command::Redo | Command::Edit) {
            // These may replace the position that the hint was computed for.
            self.hint = None;
        }
        let game = self.live.game();
        let is_over = game.is_over();
        let is_practice = game.mode.sandbox;
        let can_get_hint = game.piece().is_some() && self.live.is_running();
        match command {
            Command::Quit => return Next::Quit,
            Command::Restart => self.play_again(now, app),
            Command::Pause => self.open_overlay(self.new_menu(app), app),

            Command::Review | Command::Hint if !game.rules.has_coach() => {
                app.notify(coach::refusal(game.rules), Tone::Plain);
            }
            Command::Hint if can_get_hint => self.request_hint(now, app),
            Command::Review if is_over => return Next::push(start_review(self.live.recording.sealed(), app)),
            Command::Watch if is_over => return Next::Push(Watch::open(self.live.recording.sealed(), app)),
            Command::Hint | Command::Review | Command::Watch => {}

            Command::Undo if is_practice => self.undo_history.undo(&mut self.live, app),
            Command::Redo if is_practice => self.undo_history.redo(&mut self.live, app),
            Command::Edit if is_practice => self.open_editor(app),
            Command::Undo | Command::Redo | Command::Edit => {}

            // These move a piece. They get here only when the game cannot take them, as in a countdown.
            Command::Play(_) | Command::Turn | Command::Seat(..) => {}
        }
        Next::Stay
    }

    fn open_editor(&mut self, app: &mut App) {
        let position = self.live.game().position(self.live.recording.replay.setup.seed);
        self.open_overlay(Overlay::Editor(Box::new(Editor::new(position))), app);
    }

    /// Asks the coach where to place the current piece, which keeps the game out of the high scores.
    ///
    /// In a race against the clock the key is easily hit by accident. So if such a game could still be ranked,
    /// the first press only shows a warning, and it takes a second while the warning is visible.
    fn request_hint(&mut self, now: Instant, app: &mut App) {
        // The ending and the date of this provisional record make no difference to whether it could be ranked.
        let could_be_ranked =
            Record::of(&self.live.recording, Ending::Quit, Timestamp::UNIX_EPOCH).could_rank();
        let was_just_warned =
            self.hint_warning_shown_at.is_some_and(|shown_at| now - shown_at < NOTICE_DURATION);
        if could_be_ranked && self.live.game().mode.timed && !was_just_warned {
            self.hint_warning_shown_at = Some(now);
            let hint_key = hud::keys::label(&[Command::Hint], app);
            app.notify_in_play(format!("Not ranked with a hint. Press {hint_key} again."), Tone::Strong);
            return;
        }
        if could_be_ranked {
            app.notify_in_play("With a hint, this game is not ranked.", Tone::Quiet);
        }
        self.live.recording.replay.mark(Mark::Hints);
        self.hint = Some(RequestedHint::request(&self.live.recording, app));
    }
}
