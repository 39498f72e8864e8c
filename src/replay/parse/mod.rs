//! Parses the text of a replay file.
//!
//! # The format
//!
//! ```text
//! modoki replay 1          # The format and its version always come first.
//! rules classic            # A setting is a name and a value. This one picks the default rule set.
//! queue OT                 # The first two pieces. Random ones follow.
//! row XXXXXXXX..           # The board at the start, from top to bottom. X is a grey block.
//! row XXXXXXXX..
//! 0 right                  # An event is a tick and an action. This one taps a key.
//! 3 +right                 # This one presses a key and holds it,
//! 40 -right                # and this one releases it.
//! 41 drop                  # This is a hard drop.
//! end 100                  # The tick at which the replay stops.
//! result score=40 lines=2  # The result, which playing the events back should reproduce.
//! ```
//!
//! A tick is the game's fixed time step, usually 10 ms. Events must be in order of time. Settings can come in
//! any order and anywhere in the file, and each has a default. Only `row` and `mark` may be repeated. A
//! `mark` states a fact about how the game was played: `mark hints` says that hints were used. Letter case,
//! spacing, blank lines and comments make no difference.
//!
//! A file holds one round: a single player's game, or two games played against each other. There is a second
//! player if it has `mode versus` (against a bot) or a `people` line (between two humans). The word `rival`
//! makes a line apply to that player, as in `rival name Bo` or `52 rival drop`.
//!
//! # Parsing
//!
//! The first step reads the lines one by one into a [`Parser`], using [`event`] and [`setting`], with
//! [`values`] for the values of settings. The second step, in [`validate`], checks whatever depends on more
//! than one line and builds the [`Replay`]. [`imported`] adds the checks of a game from another program.

mod event;
mod imported;
mod setting;
mod validate;
mod values;

use std::str::SplitWhitespace;

use super::lines::{meaningful_lines, stated_version, words_before_comment};
use super::{FORMAT_VERSION, ParseError, Replay, TimedEvent};
use crate::game::Setup;
use crate::game::spin::ImmobileSpins;
use crate::round::{Event, MatchScore, PlayerName, Side, Venue};
use crate::support::error::LineError;
use imported::ImportLines;

// These limit the number in a setting for key handling, such as `das`, and the length of a replay's id.
pub use values::{MAX_HANDLING_VALUE, MAX_ID_LENGTH};

/// The size of the largest replay file that is read: 256 MiB, ten times what a day of fast play writes.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Parses a replay file. It stops at the first error.
pub fn parse(text: &str) -> Result<Replay, LineError<ParseError>> {
    let mut lines = meaningful_lines(text);
    let Some((first_line_number, first_line)) = lines.next() else {
        let line_number = 1;
        return Err(LineError::new(line_number, ParseError::Empty));
    };
    check_version_line(first_line).map_err(|cause| LineError::new(first_line_number, cause))?;

    let mut parser = Parser::default();
    for (line_number, line) in lines {
        parser.parse_line(line_number, line).map_err(|cause| LineError::new(line_number, cause))?;
    }
    parser.into_replay()
}

/// Checks that a line is `modoki replay N`, with a version that this program can read.
fn check_version_line(line: &str) -> Result<(), ParseError> {
    const WORDS_IN_VERSION_LINE: usize = 3;
    let version = stated_version(line).filter(|&version| version > 0).ok_or(ParseError::NotAReplay)?;
    if version > u64::from(FORMAT_VERSION) {
        return Err(ParseError::NewerVersion { version });
    }
    reject_extra_words(words_before_comment(line).skip(WORDS_IN_VERSION_LINE))
}

fn reject_extra_words<'a>(mut remaining_words: impl Iterator<Item = &'a str>) -> Result<(), ParseError> {
    match remaining_words.next() {
        Some(word) => Err(ParseError::ExtraWord { word: word.to_owned() }),
        None => Ok(()),
    }
}

/// What the lines of a file have said so far.
#[derive(Default)]
struct Parser {
    /// The replay, as far as single lines determine it.
    replay: Replay,

    // The line numbers that an error may have to point to once the whole file has been read.
    /// The settings that have been read, in the order of the file.
    seen_settings: Vec<SeenSetting>,
    /// The line of the second player's first event.
    first_rival_event_line: Option<usize>,
    /// The line of the first event that is incoming garbage, a forfeit or a disconnection. Only a
    /// round between humans can have one.
    first_human_match_event_line: Option<usize>,

    /// Each player's `level` setting, indexed by [`Side`].
    levels: [Option<UnparsedLevel>; 2],
    /// The spin rule of the `tetrio` setting, if the file has one.
    tetrio_spins: Option<ImmobileSpins>,

    // The settings of a round between two humans.
    /// Whether the two humans share a keyboard or play over a network, as the `people` line says. It is
    /// `None` unless two humans play.
    venue: Option<Venue>,
    /// Whether the second player is the host of the match. The file says so with the line `seat 1`.
    is_second_player_host: bool,
    /// The players' names, indexed by [`Side`].
    names: [PlayerName; 2],
    /// The score of the match (a series of rounds) before this round, and the number of wins that it takes.
    match_score: MatchScore,
    /// The second player's start level and key handling. The other fields of this setup are not used.
    second_player_setup: Setup,

    import_lines: ImportLines,
}

/// A setting that has been read, and where.
struct SeenSetting {
    /// The name in lower case, with `rival ` in front if it is about the second player.
    name: String,
    line_number: usize,
}

/// The value of a `level` line. It is parsed last, because the valid levels depend on the rules, which a
/// later line may set.
struct UnparsedLevel {
    word: String,
    line_number: usize,
}

impl Parser {
    /// Parses any line after the first.
    fn parse_line(&mut self, line_number: usize, line: &str) -> Result<(), ParseError> {
        let mut words = words_before_comment(line);
        let Some(first_word) = words.next() else { return Ok(()) };
        // A negative number counts as a tick too, so that the error is about the number.
        let starts_with_tick = first_word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        if starts_with_tick {
            self.parse_event(line_number, first_word, &mut words)?;
        } else {
            self.parse_setting(line_number, first_word, &mut words)?;
        }
        reject_extra_words(words)
    }

    fn parse_event(
        &mut self,
        line_number: usize,
        tick_word: &str,
        words: &mut SplitWhitespace,
    ) -> Result<(), ParseError> {
        let timed_event = TimedEvent::parse(tick_word, words)?;
        let previous_tick = self.last_event_tick();
        if timed_event.tick < previous_tick {
            return Err(ParseError::TickOutOfOrder { tick: timed_event.tick, previous_tick });
        }
        if timed_event.side == Side::Second {
            self.first_rival_event_line.get_or_insert(line_number);
        }
        match timed_event.event {
            Event::Key(_) => {}
            Event::Step(_) => self.import_lines.step_lines.push(line_number),
            Event::Garbage(_) | Event::Forfeit | Event::Disconnected => {
                self.first_human_match_event_line.get_or_insert(line_number);
            }
        }
        self.replay.events.push(timed_event);
        Ok(())
    }

    /// Returns the tick of the last event so far, or 0 if there is none.
    fn last_event_tick(&self) -> u32 {
        self.replay.events.last().map_or(0, |last| last.tick)
    }

    /// Returns the numbers of all the lines so far that give the setting with this name.
    fn lines_with_setting(&self, name: &str) -> impl Iterator<Item = usize> {
        self.seen_settings.iter().filter(move |seen| seen.name == name).map(|seen| seen.line_number)
    }

    /// Returns the number of the first line that gives the setting with this name, if any does.
    fn line_with_setting(&self, name: &str) -> Option<usize> {
        self.lines_with_setting(name).next()
    }
}
