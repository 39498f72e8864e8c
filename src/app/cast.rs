//! Exports a replay as an *asciicast*, the terminal recording that asciinema plays.
//!
//! Version 2 of that format is one line of JSON with the terminal's size, and then a line for each piece of
//! output: `[seconds since the start, "o", text]`. The text is what the game would send to a real terminal.

use std::borrow::Cow;
use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use super::hud;
use crate::config::Config;
use crate::game::{Phase, Point};
use crate::replay::{Playback, Replay};
use crate::terminal::Painter;
use crate::view::{Appearance, Background, Canvas, ColourDepth, DisplayCapabilities, Size};

const TERMINAL_SIZE: Size = Size::new(80, 24);

/// How long the final position is shown before the recording ends.
const LAST_FRAME_DURATION: Duration = Duration::from_secs(1);

const DISABLE_LINE_WRAP: &str = "\x1b[?7l";
const ENABLE_LINE_WRAP: &str = "\x1b[?7h";

/// Everything that a frame depends on. A tick that changes none of this needs no new frame.
#[derive(PartialEq)]
struct FrameState {
    /// The phase of each player's game: whether a piece is falling and where it is, or else whether the game
    /// is between two pieces or over.
    phases: Vec<Phase>,
    /// The number of the replay's events, such as key presses, that have been applied.
    events_played: usize,
    /// The tick at which the clock, an effect or a call-out next changes, if any does.
    next_redraw_tick: Option<u32>,
}

impl FrameState {
    fn new(playback: &Playback, appearance: &Appearance) -> FrameState {
        // The round holds the game of each of the one or two players.
        let round = &playback.round;
        let passed_best_tick = None;
        let ticks_until_redraw = hud::ticks_until_redraw(round, passed_best_tick, appearance);
        FrameState {
            phases: round.players().iter().map(|player| player.game.phase).collect(),
            events_played: playback.events_played,
            next_redraw_tick: ticks_until_redraw.map(|ticks| round.ticks + ticks),
        }
    }
}

/// Writes `replay` to `out` as an asciicast, with the colours and characters that `config` asks for.
pub fn write_cast(replay: &Replay, config: &Config, out: &mut dyn Write) -> io::Result<()> {
    let header = json!({
        "version": 2,
        "width": TERMINAL_SIZE.width,
        "height": TERMINAL_SIZE.height,
        "env": {"TERM": "xterm-256color"},
    });
    writeln!(out, "{header}")?;

    let rules = replay.setup.rules;
    let appearance = config.appearance(DisplayCapabilities {
        colour_depth: ColourDepth::Full,
        unicode: true,
        background: Background::Dark,
    });
    // The painter turns each canvas into the text and escape codes that change the previous frame into it.
    let mut painter = Painter::default();
    let mut canvas = Canvas::new(TERMINAL_SIZE, appearance);
    let mut playback = Playback::new(replay);
    let mut last_frame_state = None;
    loop {
        // A step of the playback either applies one event or advances the clock by a tick. This applies the
        // remaining events of the current tick, so that it is drawn only once.
        let tick = playback.round.ticks;
        playback = playback.run_until(replay, |playback| playback.is_at_tick(replay, tick));

        let frame_state = Some(FrameState::new(&playback, &appearance));
        if frame_state != last_frame_state {
            last_frame_state = frame_state;
            canvas.clear(appearance);
            let no_keys = Vec::new();
            let area = canvas.area();
            hud::draw_replay(replay, &playback.round, no_keys, &mut canvas, area);
            let output = paint_without_wrapping(&mut painter, &canvas);
            write_output(&output, rules.duration_of(playback.round.ticks), out)?;
        }
        let has_more_to_play = playback.step(replay);
        if !has_more_to_play {
            break;
        }
    }

    // The cursor is shown again, or it would stay hidden in the shell of whoever plays the recording.
    canvas.cursor = Some(Point::new(0, TERMINAL_SIZE.height - 1));
    write_output(painter.paint(&canvas), rules.duration_of(playback.round.ticks) + LAST_FRAME_DURATION, out)
}

/// Returns the output for a frame. If the viewer's terminal might draw a player's name wider than expected,
/// line wrapping is off during the frame, so that the name cannot spill into the next row.
fn paint_without_wrapping<'a>(painter: &'a mut Painter, canvas: &Canvas) -> Cow<'a, str> {
    let output = painter.paint(canvas);
    if output.is_empty() || canvas.variable_clusters().is_empty() {
        return Cow::Borrowed(output);
    }
    Cow::Owned(format!("{DISABLE_LINE_WRAP}{output}{ENABLE_LINE_WRAP}"))
}

/// Writes the line that sends `text` to the terminal at `time`, unless there is no text.
fn write_output(text: &str, time: Duration, out: &mut dyn Write) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let seconds = time.as_millis() as f64 / 1000.0;
    writeln!(out, "{}", json!([seconds, "o", text]))
}
