//! The screen that plays back a recorded game, with the controls of a video player.
//!
//! A *replay* is a game's setup plus its inputs, each at a *tick* (a step of the game's clock, usually 10
//! ms). The screen simulates the game from those. The player can pause, change the speed, and seek by time or
//! by piece.
//!
//! It is opened by `modoki watch`, by the watch key after a game, or from the lists of games and scores.
//! Enter *takes over*: it closes every screen and starts a practice game from the position shown. Esc goes
//! back.
//!
//! `speed` has the playback speeds, and `status_line` draws the last row, with the time and a progress bar.

mod speed;
mod status_line;

use std::time::{Duration, Instant};

use super::loading::simulate_then_open;
use super::play::PlayScreen;
use super::{Screen, ScreenHelp, Transition, list, terms};
use crate::app::live::Clock;
use crate::app::{App, Task, hud};
use crate::game::Game;
use crate::replay::{Playback, Replay, Timeline};
use crate::round::Player;
use crate::support::text::count_with_noun;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{Appearance, Canvas, LegendEntry, Size, Tone};
use speed::PlaybackSpeed;
use status_line::StatusLine;

/// How far Left and Right seek.
const SEEK_STEP: Duration = Duration::from_secs(5);
/// The time between two frames while the replay is playing.
const FRAME_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
enum PlaybackState {
    /// The clock counts the ticks that pass in real time.
    Playing(Clock),
    Paused,
}

pub struct WatchScreen {
    /// The replay, with snapshots that make seeking fast.
    timeline: Timeline,
    /// The moment of the replay that is shown. Its `round` holds the state of the one or two games.
    current: Playback,
    state: PlaybackState,
    speed: PlaybackSpeed,
    /// Whether Enter starts a practice game from the position shown.
    can_take_over: bool,
    /// The task that makes the timeline from the other player's side, while that is awaited.
    swap_task: Option<Task<Timeline>>,
}

/// Returns the first moment that is worth showing. An imported game has no pieces until its first step, so it
/// starts once every board has one.
fn first_moment(timeline: &Timeline) -> Playback {
    let has_begun = |player: &Player| player.game.pieces_spawned > 0 || player.game.is_over();
    Playback::new(&timeline.replay)
        .run_until(&timeline.replay, |moment| moment.round.players().iter().all(has_begun))
}

impl WatchScreen {
    /// Simulates the whole replay once to take the snapshots, and returns the screen. For a very long replay
    /// it returns a screen with a progress bar instead, which gives way to this one when that is done.
    pub fn open(replay: Replay, app: &mut App) -> Box<dyn Screen> {
        simulate_then_open(replay, app, Timeline::new, |timeline, _app| WatchScreen::new(timeline))
    }

    /// Works like [`WatchScreen::open`], but the player cannot take over. It is for watching an earlier game
    /// of a match that is still going on. Taking over closes every screen, which would end the match.
    pub fn open_without_takeover(replay: Replay, app: &mut App) -> Box<dyn Screen> {
        simulate_then_open(replay, app, Timeline::new, |timeline, _app| WatchScreen {
            can_take_over: false,
            ..WatchScreen::new(timeline)
        })
    }

    fn new(timeline: Timeline) -> WatchScreen {
        let current = first_moment(&timeline);
        let state = PlaybackState::Playing(Clock::start(current.game().rules, Instant::now()));
        WatchScreen {
            timeline,
            current,
            state,
            speed: PlaybackSpeed::real_time(),
            can_take_over: true,
            swap_task: None,
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self.state, PlaybackState::Playing(_))
    }

    fn is_at_end(&self) -> bool {
        let end = self.timeline.end();
        // Several inputs can share the last tick, so the tick alone does not identify the end.
        self.current.round.ticks == end.round.ticks && self.current.events_played == end.events_played
    }

    fn seek_to_start(&mut self) {
        self.current = first_moment(&self.timeline);
    }

    fn seek_to_tick(&mut self, tick: u32) {
        self.current = self.timeline.at_tick(tick);
    }

    /// Shows the moment at which this many pieces have locked and the next has spawned, and pauses there.
    fn pause_at_piece(&mut self, locked_pieces: u32) {
        self.current = if locked_pieces == 0 {
            first_moment(&self.timeline)
        } else {
            self.timeline.at_piece(locked_pieces)
        };
        self.state = PlaybackState::Paused;
    }

    /// Pauses, or starts playing at the time `now`. At the end of the replay, it plays from the start again.
    fn toggle_pause(&mut self, now: Instant) {
        if self.is_playing() {
            self.state = PlaybackState::Paused;
            return;
        }
        if self.is_at_end() {
            self.seek_to_start();
        }
        self.state = PlaybackState::Playing(Clock::start(self.current.game().rules, now));
    }

    /// Starts to prepare the other player's side, if the game was between two people. If that is being
    /// prepared already, it is cancelled instead.
    fn toggle_swap(&mut self, app: &App) {
        if self.swap_task.take().is_some() {
            return;
        }
        let Some(swapped) = self.timeline.replay.with_players_swapped() else { return };
        let task = app
            .workers
            .start(move |progress| Timeline::new(swapped, &|done, total| progress.report(done, total)));
        self.swap_task = Some(task);
    }

    /// Shows the same moment from the other player's side, if that has been prepared.
    fn finish_swap_if_ready(&mut self) {
        let Some(timeline) = self.swap_task.as_ref().and_then(Task::take_result) else { return };
        self.swap_task = None;
        self.timeline = timeline;
        self.seek_to_tick(self.current.round.ticks);
    }

    /// Starts a practice game from the position shown, unless its piece has no room to spawn.
    fn take_over(&self, app: &mut App) -> Transition {
        // With the recorded game's seed, the same pieces follow.
        let seed = self.timeline.replay.setup.seed;
        let position = self.current.game().to_practice_setup(seed);
        if !Game::can_start_from(&position) {
            app.notify("A piece has no room to spawn here. Go back a piece or two.", Tone::Bad);
            return Transition::Stay;
        }
        let waiting_rows = self.current.game().incoming_garbage.row_count();
        if waiting_rows > 0 {
            let rows = count_with_noun(waiting_rows, "row");
            app.notify(format!("Practice leaves out the {rows} of waiting garbage."), Tone::Warning);
        }
        PlayScreen::go_to_practice(position)
    }

    /// Handles the keys that seek or change the speed, which repeat while they are held. Returns `false` for
    /// any other key.
    fn handle_repeatable_key(&mut self, event: KeyEvent) -> bool {
        let tick = self.current.round.ticks;
        let seek_ticks = self.current.game().rules.ticks_in(SEEK_STEP);
        let locked_pieces = self.current.game().pieces_locked;
        match event.key.code {
            KeyCode::Left if event.key.shift => self.pause_at_piece(locked_pieces.saturating_sub(1)),
            KeyCode::Right if event.key.shift => self.pause_at_piece(locked_pieces + 1),
            KeyCode::Char(',') => self.pause_at_piece(locked_pieces.saturating_sub(1)),
            KeyCode::Char('.') => self.pause_at_piece(locked_pieces + 1),
            KeyCode::Left => self.seek_to_tick(tick.saturating_sub(seek_ticks)),
            KeyCode::Right => self.seek_to_tick(tick + seek_ticks),
            KeyCode::Home => self.seek_to_start(),
            KeyCode::End => self.current = self.timeline.end().clone(),
            KeyCode::Char(digit @ '0'..='9') => {
                // A digit jumps to that many tenths of the way through the replay.
                let tenths = digit as u32 - '0' as u32;
                self.seek_to_tick(self.timeline.end().round.ticks * tenths / 10);
            }
            KeyCode::Up => self.speed.increase(),
            KeyCode::Down => self.speed.decrease(),
            _ => return false,
        }
        true
    }

    fn is_between_two_people(&self) -> bool {
        self.timeline.replay.human_match.is_some()
    }

    fn key_legend(&self, app: &App) -> Vec<LegendEntry> {
        let entries = [
            ("space", if self.is_playing() { "pause" } else { "play" }),
            ("←→", "5 seconds"),
            (", .", "one piece"),
            ("↑↓", "speed"),
            (if self.can_take_over { "enter" } else { "" }, "take over"),
            (if self.is_between_two_people() { "o" } else { "" }, "other player"),
        ];
        hud::keys::screen_legend(&entries, app)
    }

    fn state_label(&self) -> &'static str {
        if self.swap_task.is_some() {
            "loading"
        } else if self.is_at_end() {
            "end"
        } else if self.is_playing() {
            "playing"
        } else {
            "paused"
        }
    }
}

impl Screen for WatchScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.kind == KeyEventKind::Release {
            return Transition::Stay;
        }
        let is_handled = self.handle_repeatable_key(event);
        if is_handled || !event.is_press() {
            return Transition::Stay;
        }
        match event.key.code {
            KeyCode::Char(' ' | 'p') => self.toggle_pause(event.received_at),
            KeyCode::Char('o') => self.toggle_swap(app),
            KeyCode::Enter => {
                if self.can_take_over {
                    return self.take_over(app);
                }
            }
            _ => return list::handle_back_or_quit(event, app),
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let round = &self.current.round;
        // An effect that stood still would hide the position that the player has paused to look at.
        canvas.appearance =
            Appearance { shows_effects: app.config.effects && self.is_playing(), ..app.appearance() };
        // The status line has the last row to itself, unless the board needs every row.
        let has_status_row = canvas.size.height > self.min_size().height;
        let (above_status, status_row) = canvas.area().split_bottom(has_status_row.into());
        let status_line = StatusLine {
            state_label: self.state_label(),
            speed_label: self.speed.label(),
            timeline: &self.timeline,
            current: &self.current,
        };
        hud::draw_replay(&self.timeline.replay, round, self.key_legend(app), canvas, above_status);
        status_line.draw(canvas, status_row, app);
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        let keys = [
            ("space", "pause or play"),
            ("←→", "go back or forward 5 seconds"),
            (", .", "go back or forward one piece"),
            ("0-9", "jump to that many tenths of the game"),
            ("home end", "jump to the start or the end"),
            ("↑↓", "play faster or slower"),
            (if self.can_take_over { "enter" } else { "" }, "take over: play on from here, in practice mode"),
            (if self.is_between_two_people() { "o" } else { "" }, "watch from the other player's side"),
            ("esc", "go back"),
        ];
        let mut summary =
            "This plays a saved game again, exactly as it happened. The last row shows the keys \
            that were pressed."
                .to_owned();
        if let Some(origin) = &self.timeline.replay.origin {
            summary += &format!(" The game is imported: {}.", origin.title());
        }
        Some(ScreenHelp::new("Replay", summary, &keys).with_terms(&[terms::PPS, terms::APM, terms::FINESSE]))
    }

    fn min_size(&self) -> Size {
        hud::min_size(&self.current.round)
    }

    fn advance(&mut self, now: Instant, _app: &mut App) -> Transition {
        self.finish_swap_if_ready();
        let PlaybackState::Playing(clock) = &mut self.state else { return Transition::Stay };
        // Both calls consume whole ticks, and keep any fraction of a tick for the next frame.
        let real_ticks_passed = clock.take_due_ticks(now);
        let ticks_to_play = self.speed.take_ticks_to_play(real_ticks_passed);
        if ticks_to_play > 0 {
            let replay = &self.timeline.replay;
            let target_tick = self.current.round.ticks + ticks_to_play;
            let has_reached_target = |moment: &Playback| moment.is_at_tick(replay, target_tick);
            self.current = self.current.clone().run_until(replay, has_reached_target);
        }
        if self.is_at_end() {
            self.state = PlaybackState::Paused;
        }
        Transition::Stay
    }

    /// Returns when the next frame is due, or `None` while paused.
    fn wake_at(&self, _app: &App) -> Option<Instant> {
        let PlaybackState::Playing(clock) = self.state else { return None };
        let ticks_per_frame = self.current.game().rules.ticks_in(FRAME_INTERVAL);
        Some(clock.deadline(ticks_per_frame))
    }

    /// Pauses when, for example, the terminal loses the focus or the process is suspended.
    fn pause_for_interruption(&mut self, _app: &mut App) {
        self.state = PlaybackState::Paused;
    }
}
