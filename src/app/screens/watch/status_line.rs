//! Draws the last row of the screen that plays back a recorded game.
//!
//! The row shows the state of the playback, its speed, the time, a progress bar, and the keys that the
//! recorded player is pressing. A narrow window leaves out the time, and then the keys. The keys are shown
//! here because beside the board they would seem to belong to the text that announces a line clear.
//!
//! Times are measured in *ticks*, the steps of the game's clock. A *round* holds the games of all the
//! recorded players, of whom [`Side::First`] is the one who made the recording.

use std::time::Duration;

use crate::app::{App, hud};
use crate::game::{Action, Input};
use crate::replay::{self, Playback, Timeline};
use crate::round::Side;
use crate::support::text::format_clock;
use crate::view::{Canvas, Rect, Style, Tone, progress_bar, text_width};

/// How long a key stays in the list after it was pressed.
const KEY_DISPLAY_DURATION: Duration = Duration::from_millis(300);
/// The most key presses that are listed, not counting keys that have been held for longer.
const MAX_RECENT_PRESSES: usize = 5;
/// The number of latest events that are searched for pressed and held keys, which bounds the work for a
/// frame.
const MAX_EVENTS_SEARCHED: usize = 200;
/// The width in columns of the list of keys. The list is left out if it would take more than half of the row.
const KEY_LIST_WIDTH: i32 = 26;
/// The time is shown only if the row has at least this many columns apart from the list of keys.
const MIN_WIDTH_FOR_TIME: i32 = 50;

pub struct StatusLine<'a> {
    /// The word for the state of the playback, such as `paused`.
    pub state_label: &'static str,
    /// The speed, such as `2x`.
    pub speed_label: &'static str,
    /// The whole recorded game.
    pub timeline: &'a Timeline,
    /// The moment that is shown: the state of the round, and how many recorded events have led to it.
    pub current: &'a Playback,
}

impl StatusLine<'_> {
    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let row = canvas.area().last_row();
        let key_list_width = if row.width >= 2 * KEY_LIST_WIDTH { KEY_LIST_WIDTH } else { 0 };
        let status_width = row.width - key_list_width;

        let current_tick = self.current.round.ticks;
        let end_tick = self.timeline.end().round.ticks;
        // The labels are padded, so that the rest of the row stays in place when they change.
        let mut text = format!(" {:7} {:>4} ", self.state_label, self.speed_label);
        if status_width >= MIN_WIDTH_FOR_TIME {
            let rules = self.current.game().rules;
            text += &format!(
                "{} / {} ",
                format_clock(rules.duration_of(current_tick)),
                format_clock(rules.duration_of(end_tick))
            );
        }
        // One column stays empty after the bar.
        let bar = progress_bar(current_tick, end_tick, status_width - text_width(&text) - 1);

        // This keeps temporary notices from being drawn over the row.
        canvas.has_footer = true;
        canvas.fill(row, ' ', Style::PLAIN);
        canvas.draw_line(row, 0, &text, Style::PLAIN);
        canvas.draw_text(text_width(&text), row.y, &bar, canvas.tone_style(Tone::Dim));

        let key_names: Vec<String> = self
            .active_keys()
            .into_iter()
            .map(|action| hud::keys::key_label_or_action_name(action, app))
            .collect();
        let key_list_area = Rect { x: status_width, width: key_list_width, ..row };
        canvas.draw_line(key_list_area, 0, &format!("Keys: {}", key_names.join(" ")), Style::PLAIN);
    }

    /// Returns the keys that the first player has been holding for a while, followed by those that they have
    /// just pressed.
    fn active_keys(&self) -> Vec<Action> {
        let played_count = self.current.events_played;
        let first_searched = played_count.saturating_sub(MAX_EVENTS_SEARCHED);
        let events = &self.timeline.replay.events[first_searched..played_count];
        let display_ticks = self.current.game().rules.ticks_in(KEY_DISPLAY_DURATION);

        let mut recent_presses = Vec::new();
        for event in events {
            // A tap is a press that no release follows, as sent by a terminal that cannot report releases.
            let is_recent = event.tick + display_ticks > self.current.round.ticks;
            if is_recent && let Some(Input::Tap(action) | Input::Press(action)) = event.key_input(Side::First)
            {
                recent_presses.push(action);
            }
        }

        let mut keys = replay::keys_held_after(events, Side::First);
        keys.retain(|action| !recent_presses.contains(action));
        let first_listed_press = recent_presses.len().saturating_sub(MAX_RECENT_PRESSES);
        keys.extend(&recent_presses[first_listed_press..]);
        keys
    }
}
