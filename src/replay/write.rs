//! Writes a [`Replay`] in the text format that [`mod@super::parse`] describes.
//!
//! A file holds one round: a single player's game, or two games played against each other. It consists of a
//! header with the setup, the flags (facts such as "a hint was used"), one line per event, the tick at which
//! the replay ends, and the result. A tick is the game's fixed time step. Most settings are left out when
//! they have their default value.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::step_text::write_step;
use super::{ImportedPlayer, Origin, Replay, ReplayFlag, TimedEvent};
use crate::game::board::row_to_text;
use crate::game::rules::DEFAULT_TICK;
use crate::game::{HandlingOptions, PieceKind, PlayerSetup, Setup, VersusRevision};
use crate::round::{Event, HumanMatch, Side};

const FIRST_VERSION: u32 = 1;
/// The format version that added the `goal` line (a custom number of lines to clear), key repeat intervals in
/// milliseconds, and the [`HandlingOptions`].
const VERSION_WITH_GOAL_AND_HANDLING_OPTIONS: u32 = 2;
/// The format version that added rounds between two humans.
const VERSION_WITH_HUMAN_MATCHES: u32 = 3;
/// The format version that added the `phase` line, which holds [`Setup::initial_frame_counter`]. The NES
/// rules time their line clears by that counter.
const VERSION_WITH_INITIAL_FRAME_COUNTER: u32 = 4;
/// The format version that added the line `mark damaged`.
const VERSION_WITH_DAMAGED_FLAG: u32 = 5;
/// The format version that added the `versus` line, which holds the [`VersusRevision`].
const VERSION_WITH_VERSUS_REVISION: u32 = 5;
/// The format version that added imported games.
const VERSION_WITH_IMPORTS: u32 = 6;

impl Replay {
    /// Returns the header: the lines at the start of the file, which cannot change once the game has begun.
    /// Each line ends with a line break.
    pub fn header(&self) -> String {
        let setup = &self.setup;
        let mut header = HeaderWriter::default();
        header.line("modoki replay", self.lowest_format_version());
        header.optional_line("id", self.id.as_ref());
        // The revision is the version of the rule set's gameplay, which is separate from that of the file
        // format.
        header.line("rules", format_args!("{}/{}", setup.rules.name, setup.rules.revision));
        if setup.rules.is_tetrio_variant() {
            header.line("tetrio", <&str>::from(setup.rules.spin_rule.immobile_spins()));
        }
        header.line("mode", setup.mode.name);
        if setup.versus_revision != VersusRevision::First {
            header.line("versus", setup.versus_revision.number());
        }
        header.optional_line("goal", setup.custom_goal);
        header.line("level", setup.level);
        header.line("seed", setup.seed);
        // The number is the strength of the built-in bot, or 0 for an external bot.
        header.optional_line("opponent", self.opponent.map(u32::from));
        header.handling_lines(&setup.player_setup());
        header.start_position_lines(setup);
        if let Some(human_match) = &self.human_match {
            header.human_match_lines(human_match);
        }
        if let Some(origin) = &self.origin {
            header.origin_lines(origin, self.human_match.is_some());
        }
        header.text
    }

    /// Returns the lowest format version that supports the replay's rules and all of its lines.
    fn lowest_format_version(&self) -> u32 {
        let setup = &self.setup;
        let repeat_intervals =
            [setup.repeat_timing_overrides.move_interval, setup.repeat_timing_overrides.soft_drop_interval];
        let mut given_intervals = repeat_intervals.into_iter().flatten();
        let needs_milliseconds = given_intervals.any(|interval| !is_whole_ticks(interval));
        let version_for_lines = if self.origin.is_some() {
            VERSION_WITH_IMPORTS
        } else if setup.versus_revision != VersusRevision::First {
            VERSION_WITH_VERSUS_REVISION
        } else if setup.initial_frame_counter > 0 {
            VERSION_WITH_INITIAL_FRAME_COUNTER
        } else if self.human_match.is_some() {
            VERSION_WITH_HUMAN_MATCHES
        } else if setup.custom_goal.is_some()
            || needs_milliseconds
            || setup.handling_options != HandlingOptions::default()
        {
            VERSION_WITH_GOAL_AND_HANDLING_OPTIONS
        } else {
            FIRST_VERSION
        };
        // This is the first format version whose readers know the rule set.
        let version_for_rules = setup.rules.min_format_version;
        let is_damaged = self.flags.contains(&ReplayFlag::Damaged);
        let version_for_flags = if is_damaged { VERSION_WITH_DAMAGED_FLAG } else { FIRST_VERSION };
        version_for_lines.max(version_for_rules).max(version_for_flags)
    }

    /// Returns the line that stands for one of this replay's events, without a line break.
    pub fn event_line(&self, event: &TimedEvent) -> String {
        if self.is_bot_forfeit(event) { ReplayFlag::Forfeit.to_string() } else { event.to_string() }
    }

    /// Returns whether the event is a bot's forfeit. Version 1 of the format has no event line for that, so
    /// it is written as the line `mark forfeit`, without its tick.
    fn is_bot_forfeit(&self, event: &TimedEvent) -> bool {
        event.event == Event::Forfeit && self.human_match.is_none()
    }
}

/// Collects the `NAME VALUE` lines of a header.
#[derive(Default)]
struct HeaderWriter {
    text: String,
    /// The text that is put before the name of each line.
    prefix: &'static str,
}

impl HeaderWriter {
    fn line(&mut self, name: &str, value: impl Display) {
        self.text += &format!("{}{name} {value}\n", self.prefix);
    }

    fn optional_line(&mut self, name: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.line(name, value);
        }
    }

    fn line_unless_zero(&mut self, name: &str, number: u32) {
        if number > 0 {
            self.line(name, number);
        }
    }

    /// Writes `NAME 1` for an option that is on, and nothing for one that is off.
    fn flag_line(&mut self, name: &str, is_on: bool) {
        if is_on {
            self.line(name, 1);
        }
    }

    /// Writes a player's handling, which is how the game responds to their held keys. For example, `das` is
    /// the delay before a held key repeats, and `arr` is the interval between the repeats.
    fn handling_lines(&mut self, player: &PlayerSetup) {
        self.optional_line("das", player.repeat_timing_overrides.move_delay_ticks);
        self.optional_line("arr", player.repeat_timing_overrides.move_interval.map(format_interval));
        self.optional_line(
            "soft-drop",
            player.repeat_timing_overrides.soft_drop_interval.map(format_interval),
        );
        // `HandlingOptions` explains each of the next four.
        self.line_unless_zero("das-cut", player.handling_options.das_cut_ticks);
        self.line_unless_zero("drop-guard", player.handling_options.drop_guard_ticks);
        self.flag_line("soft-drop-first", player.handling_options.soft_drop_before_shift);
        self.flag_line("initial-keys", player.handling_options.applies_held_keys_on_spawn);
        // This is how long a move key had been held when the game started, which counts towards DAS.
        self.line_unless_zero("charged", player.das_charge_ticks);
    }

    /// Writes whatever makes the start of the game differ from an empty board with the seed's pieces.
    fn start_position_lines(&mut self, setup: &Setup) {
        self.line_unless_zero("phase", setup.initial_frame_counter);
        // These fixed pieces come before the random ones, of which the first `skip` are discarded.
        if !setup.queue.is_empty() {
            self.line("queue", PieceKind::letters(&setup.queue));
        }
        self.line_unless_zero("skip", setup.skipped_pieces);
        self.optional_line("hold", setup.hold.map(PieceKind::letter));
        self.line_unless_zero("combo", setup.streak.consecutive_clears);
        self.line_unless_zero("back-to-back", setup.streak.difficult_clears);
        for row in &setup.rows {
            self.line("row", row_to_text(row));
        }
    }

    /// Writes the lines of a round between two humans. Those about the second player start with `rival`.
    fn human_match_lines(&mut self, human_match: &HumanMatch) {
        self.line("people", <&str>::from(human_match.venue));
        // The value is 0 if this replay's first player hosted the match, and otherwise 1.
        self.line("seat", human_match.player_number(Side::First));
        self.line("first-to", human_match.score.first_to);
        self.name_and_score_lines(human_match, Side::First);

        self.prefix = "rival ";
        self.name_and_score_lines(human_match, Side::Second);
        self.line("level", human_match.second_setup.level);
        self.handling_lines(&human_match.second_setup);
        self.prefix = "";
    }

    /// Writes where an imported game was played, and each player's pieces.
    fn origin_lines(&mut self, origin: &Origin, has_second_player: bool) {
        self.line("source", <&str>::from(origin.source));
        self.optional_line("date", origin.date);
        self.optional_line("round", origin.round);
        self.flag_line("surge", origin.has_surge);
        self.imported_player_lines(origin.player(Side::First));
        if has_second_player {
            self.prefix = "rival ";
            self.imported_player_lines(origin.player(Side::Second));
            self.prefix = "";
        }
    }

    fn imported_player_lines(&mut self, player: &ImportedPlayer) {
        self.line("milliseconds", player.length.as_millis());
        if !player.pieces.is_empty() {
            self.line("pieces", PieceKind::letters(&player.pieces));
        }
    }

    fn name_and_score_lines(&mut self, human_match: &HumanMatch, side: Side) {
        self.line("name", human_match.name(side));
        self.line_unless_zero("wins", human_match.score.rounds_won[side as usize]);
        self.line_unless_zero("matches", human_match.score.matches_won[side as usize]);
    }
}

fn is_whole_ticks(interval: Duration) -> bool {
    interval.as_nanos().is_multiple_of(DEFAULT_TICK.as_nanos())
}

/// Formats a key repeat interval as a number of ticks if that is exact, and otherwise as in `17ms`.
fn format_interval(interval: Duration) -> String {
    let milliseconds = interval.as_millis();
    if is_whole_ticks(interval) {
        (milliseconds / DEFAULT_TICK.as_millis()).to_string()
    } else {
        format!("{milliseconds}ms")
    }
}

/// Writes the whole replay file.
impl Display for Replay {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(&self.header())?;
        for flag in &self.flags {
            writeln!(formatter, "{flag}")?;
        }
        // A bot's forfeit is written as a flag, so it goes with the other flags.
        let bot_forfeits = self.events.iter().filter(|event| self.is_bot_forfeit(event));
        let other_events = self.events.iter().filter(|event| !self.is_bot_forfeit(event));
        for event in bot_forfeits.chain(other_events) {
            writeln!(formatter, "{}", self.event_line(event))?;
        }
        writeln!(formatter, "end {}", self.end_tick)?;
        // The `result` line states the outcome, so that playing the events back can confirm it.
        if !self.claimed_result.is_empty() {
            writeln!(formatter, "{}", self.claimed_result)?;
        }
        Ok(())
    }
}

/// Writes a line such as `mark hints`, without a line break.
impl Display for ReplayFlag {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write!(formatter, "mark {}", <&str>::from(self))
    }
}

/// Writes a line such as `120 +left` (left is pressed at tick 120) or `300 rival garbage 4` (the second
/// player receives four rows), without a line break.
impl Display for TimedEvent {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let tick = self.tick;
        let prefix = match self.side {
            Side::First => "",
            Side::Second => "rival ",
        };
        match self.event {
            Event::Key(input) => write!(formatter, "{tick} {prefix}{input}"),
            Event::Garbage(rows) => write!(formatter, "{tick} {prefix}garbage {rows}"),
            Event::Forfeit => write!(formatter, "{tick} {prefix}forfeit"),
            Event::Disconnected => write!(formatter, "{tick} {prefix}gone"),
            Event::Step(step) => {
                write!(formatter, "{tick} {prefix}")?;
                write_step(step, formatter)
            }
        }
    }
}
