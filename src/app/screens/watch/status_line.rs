//! Draws the last row of the screen that plays back a recorded game.
//!
//! The row shows the state of the playback, its speed, the time, a progress bar, and the keys that the
//! recorded player is pressing. A narrow window leaves out the keys, and then the time. The keys are shown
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
use crate::view::{
    Canvas, Rect, RowAlignment, Tone, draw_key_row, draw_progress_bar, legend, text_width, truncate,
};

/// How long a key stays in the list after it was pressed.
const KEY_DISPLAY_DURATION: Duration = Duration::from_millis(300);
/// The most key presses that are listed, not counting keys that have been held for longer.
const MAX_RECENT_PRESSES: usize = 5;
/// The number of latest events that are searched for pressed and held keys, which bounds the work for a
/// frame.
const MAX_EVENTS_SEARCHED: usize = 200;
/// The width in columns of the list of keys.
const KEY_LIST_WIDTH: i32 = 20;
const MIN_WIDTH_FOR_KEY_LIST: i32 = 60;
const HELP_KEY_WIDTH: i32 = 9;
const KEY_LIST_LABEL: &str = "  Keys: ";
/// The time is shown only if the row has at least this many columns apart from the list of keys.
const MIN_WIDTH_FOR_TIME: i32 = 40;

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
    pub fn draw(&self, canvas: &mut Canvas, row: Rect, app: &App) {
        // Beside two boards there is no room for the legend, so the key that shows it is listed here.
        let help_key = legend(&[(&hud::keys::help_key_label(app), "help")]);
        let has_help_key = self.current.round.second_player().is_some();
        let (row, help_area) = row.inset(1, 0).split_right(if has_help_key { HELP_KEY_WIDTH } else { 0 });
        draw_key_row(canvas, help_area, &help_key, RowAlignment::Centre);

        let key_list_width = if row.width >= MIN_WIDTH_FOR_KEY_LIST { KEY_LIST_WIDTH } else { 0 };
        let (status_area, key_list_area) = row.split_right(key_list_width);

        // The labels are padded, so that the rest of the row stays in place when they change.
        let state = format!("{:7} {:>4} ", self.state_label, self.speed_label);
        let (state_area, mut bar_area) = status_area.split_left(text_width(&state));
        canvas.draw_line(state_area, 0, &state, canvas.tone_style(Tone::Accent));

        let current_tick = self.current.round.ticks;
        let end_tick = self.timeline.end().round.ticks;
        if status_area.width >= MIN_WIDTH_FOR_TIME {
            let clock_at = |tick: u32| format_clock(self.current.game().rules.duration_of(tick));
            let time = format!(" {} / {}", clock_at(current_tick), clock_at(end_tick));
            let (rest, time_area) = bar_area.split_right(text_width(&time));
            canvas.draw_line(time_area, 0, &time, canvas.tone_style(Tone::Plain));
            bar_area = rest;
        }
        draw_progress_bar(canvas, bar_area, current_tick.into(), end_tick.into(), Tone::Accent);

        if key_list_width > 0 {
            let key_names: Vec<String> = self
                .active_keys()
                .into_iter()
                .map(|action| hud::keys::key_label_or_action_name(action, app))
                .collect();
            let (label_area, names_area) = key_list_area.split_left(text_width(KEY_LIST_LABEL));
            canvas.draw_line(label_area, 0, KEY_LIST_LABEL, canvas.tone_style(Tone::Dim));
            let names = key_names.join(" ");
            canvas.draw_line(
                names_area,
                0,
                &truncate(&names, names_area.width),
                canvas.tone_style(Tone::Strong),
            );
        }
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
