//! End-to-end tests, which run the compiled `modoki` program as a player would.
//!
//! # How a test drives the program
//!
//! Each test makes a [`TestHome`](home::TestHome): a temporary home directory with a fixed environment, so
//! that tests can run in parallel and never touch real settings or games. The test writes any files
//! that it needs there, and then starts the program in one of two ways.
//!
//! - **With pipes.** [`TestHome::run`](home::TestHome::run) runs a command to its end and returns its exit
//!   code and output. This works on every platform.
//! - **On a pseudo-terminal.** A [`PtySession`](pty_session::PtySession) plays the part of the player's
//!   terminal. It sends the bytes that keys produce (named in [`keys`]), and feeds what the program writes to
//!   a terminal emulator, so that the test can read the screen. These tests run on Linux only.
//!
//! A typical test sends keys, waits for some text to appear, quits, and then checks the saved files:
//!
//! ```text
//! let home = TestHome::new();
//! let mut terminal = home.start_game(&["--record", "game"]);
//! terminal.send(LEFT).send(PAUSE).wait_for_text("PAUSED");
//! terminal.quit();
//! assert_eq!(home.replay_actions("game"), ["left"]);
//! ```
//!
//! The program runs in real time, so tests wait for a condition and not for a duration. **Every wait is
//! an assertion:** if the condition does not hold within 20 seconds, the test fails and prints the
//! screen. Many tests therefore contain no `assert!` at all. A wait for a text to vanish passes at once if
//! the text was never there, so a test should first wait for it to appear.
//!
//! The score and the clock are drawn in half blocks, so a test looks for them with [`large_digits`]. The main
//! menu hides the whole game, and the card after a game hides the statistics until Tab is pressed.
//!
//! Two features of the program let a test see exactly what happened in a game. `--record FILE` writes
//! the game as a replay, which is a text file of the game's setup and every input, and
//! `modoki verify FILE --json` plays a replay and reports the final board and statistics.
//!
//! Debug builds also read two environment variables that exist only for these tests.
//! `MODOKI_PANIC_KEY` names a key that makes the program panic, and `MODOKI_SLOW_ESCAPE` makes it wait
//! much longer for the rest of an escape sequence.
//!
//! # Where to start reading
//!
//! Read [`home`] and [`pty_session`] for the harness, and then [`play`] for some simple tests.
//!
//! A test of what one screen does with its keys needs no terminal, and belongs in `src/app/screens/tests`.

// The harness, which contains no tests. `fixtures` has shared test data, `large_digits` finds a score or a
// clock on the screen, `match_player` drives one side of a match between two people, `mouse` makes clicks and
// drags, and `steps` has common actions in a game, such as choosing from the menu.
mod fixtures;
mod home;
#[cfg(target_os = "linux")]
mod keys;
mod large_digits;
#[cfg(target_os = "linux")]
mod match_player;
#[cfg(target_os = "linux")]
mod mouse;
#[cfg(target_os = "linux")]
mod pty_session;
#[cfg(target_os = "linux")]
mod steps;

// Tests of commands that need no terminal. `formats` covers file formats, `importing` the files of TETR.IO
// and Jstris, `manual` the help and the manual page, and `solve` the solver of perfect clears.
mod bot;
mod formats;
mod importing;
mod league;
mod manual;
mod solve;
mod verify;

// Tests on a pseudo-terminal. Those whose names need a gloss are:
//
// - `background`: the question of whether the terminal is dark or light.
// - `coach`: hints, and reviews that grade the moves of a game.
// - `editor`: the board editor of practice mode.
// - `fumen_pages`: the viewer that steps through a fumen.
// - `idle`: screens that must send nothing while they wait.
// - `progress`: the summaries of how a player has done over many games.
// - `record`: the `--record` flag.
// - `scripts`: text with combining marks, such as Thai and Hindi.
// - `terminal_faults`: unusual input, interruptions and signals.
// - `train`: lessons and exercises.
// - `two_players` and `versus`: matches at one keyboard, and against a bot.
// - `watch`: the replay viewer.
#[cfg(target_os = "linux")]
mod background;
#[cfg(target_os = "linux")]
mod coach;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod fumen_pages;
#[cfg(target_os = "linux")]
mod idle;
#[cfg(target_os = "linux")]
mod import_benchmark;
#[cfg(target_os = "linux")]
mod imported_screens;
#[cfg(target_os = "linux")]
mod menu;
#[cfg(target_os = "linux")]
mod modes;
#[cfg(target_os = "linux")]
mod nes;
#[cfg(target_os = "linux")]
mod network;
#[cfg(target_os = "linux")]
mod output_rate;
#[cfg(target_os = "linux")]
mod play;
#[cfg(target_os = "linux")]
mod progress;
#[cfg(target_os = "linux")]
mod record;
#[cfg(target_os = "linux")]
mod resume;
mod review_summary;
#[cfg(target_os = "linux")]
mod scores;
#[cfg(target_os = "linux")]
mod scripts;
#[cfg(target_os = "linux")]
mod terminal_faults;
#[cfg(target_os = "linux")]
mod train;
#[cfg(target_os = "linux")]
mod two_players;
#[cfg(target_os = "linux")]
mod versus;
#[cfg(target_os = "linux")]
mod watch;
