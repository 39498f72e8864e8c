//! Defines the flags and the subcommands, for clap to parse.
//!
//! The doc comments on the fields and variants are the text of `--help`, so they are written for players. The
//! names of the fields become the names of the flags, which are released and must not change.
//!
//! These terms appear in the help:
//!
//! - A *replay* is a file with a game's setup and key presses, and a *fumen* is a string that encodes boards.
//! - *sprint*, *dig*, *marathon*, *endless*, *practice* and *versus* are modes. A sprint is to clear 40 lines
//!   quickly, and a dig 18 rows of garbage. A marathon is 150 lines for score, endless lasts until the player
//!   tops out, and practice has no gravity and no end. In versus, line clears send garbage to the opponent.
//! - A *round* is one game of a match, and a *friend* is the other person in a match between two people.
//! - In a match at one keyboard, the *left* and the *right* player are named after the sides of the screen.
//!   In a *race*, both players play the same mode side by side, and send no garbage.
//! - *classic*, *space*, *nes*, *modern* and *league* are rule sets. Classic is this program's own plain
//!   game, without hold or kicks, and space has pieces of several colours.
//! - *TBP* is the protocol through which bots for falling-block games talk to a game.
//! - An *opener* is a fixed way to stack the first pieces, and a *perfect clear* empties the board.
//! - A *lesson* is a text file with a board, a queue and a goal, and the *course* is the built-in lessons.
//! - *Finesse* is placing each piece with the fewest key presses, and *accuracy* is a grade for a whole game.
//! - Past mistakes *come due* on a schedule, as flash cards do.
//! - The bot's *weights* are the numbers with which it evaluates a board.
//!
//! `ValueHint::Other` keeps shell completions from offering file names as the value of a flag.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedI64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint, value_parser};

use super::help_text;
use crate::game::mode::MAX_GOAL;
use crate::game::rules::MAX_LEVEL;
use crate::game::{Mode, Rules};
use crate::net::{Address, DEFAULT_PORT, JoinCode};
use crate::round::{InvalidName, MatchScore, Opponent, PlayerName};
use crate::support::names::{self, Named};

/// A falling-block game for the terminal
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(flatten)]
    pub play: PlayArgs,
    /// Use 2 to play a friend at this keyboard (modern versus by default)
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u8).range(1..=2))]
    pub players: Option<u8>,
    #[command(flatten)]
    pub match_args: MatchArgs,
    /// The name of the player on the right [default: friend]
    #[arg(long, value_name = "NAME", value_hint = ValueHint::Other, value_parser = parse_player_name)]
    pub second_name: Option<PlayerName>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// The flags that choose a game, whoever plays it.
#[derive(Args, Clone, Copy)]
pub struct GameArgs {
    /// How pieces move, rotate and score [default: classic]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of_names(|rules: &Rules| rules.summary))]
    pub rules: Option<&'static Rules>,
    /// The goal of the game [default: endless]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of_names(|mode: &Mode| mode.summary))]
    pub mode: Option<&'static Mode>,
    /// Lines to clear, 1 to 1000 [default: 40 in sprint, 18 in dig]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(1, MAX_GOAL))]
    pub goal: Option<u32>,
    /// The start level, 1 to 1000, or 0 to 29 under nes rules [default: the lowest]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(0, MAX_LEVEL))]
    pub level: Option<u32>,
    /// Choose the order of the pieces: the same number gives the same order
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    pub seed: Option<u64>,
}

// The flags of a plain `modoki` and of `demo`, which add a bot opponent and `--record` to `GameArgs`.
#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Play versus against the computer at this level, 1 to 10 [default: 1]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(1, Opponent::MAX_BOT_STRENGTH), conflicts_with = "opponent_command")]
    pub opponent: Option<u32>,
    /// Play versus against an external bot (see `modoki help bot`)
    #[arg(long, value_name = "CMD")]
    pub opponent_command: Option<String>,
    #[command(flatten)]
    pub record: RecordArg,
}

// The flags that matches at one keyboard and over the network share.
#[derive(Args)]
pub struct MatchArgs {
    /// How many rounds you must win to win a match, 1 to 99 [default: 2]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(1, MatchScore::MAX_FIRST_TO))]
    pub first_to: Option<u32>,
    /// Your friend's start level in versus [default: yours]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(0, MAX_LEVEL))]
    pub second_level: Option<u32>,
    #[command(flatten)]
    pub local_player: NameArg,
}

#[derive(Args)]
pub struct HostArgs {
    #[arg(long, value_name = "ADDRESS:PORT", value_hint = ValueHint::Other)]
    #[arg(help = format!("Where to wait for your friend; port 0 picks a free port [default: all addresses, port {DEFAULT_PORT}]"))]
    pub listen: Option<Address>,
    /// The code that your friend needs to join [default: five random words]
    #[arg(long, value_hint = ValueHint::Other)]
    pub code: Option<JoinCode>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub match_args: MatchArgs,
    #[command(flatten)]
    pub record: RecordArg,
}

#[derive(Args)]
pub struct JoinArgs {
    #[arg(value_name = "HOST[:PORT]", value_hint = ValueHint::Other, value_parser = Address::parse_remote)]
    #[arg(help = format!("Your friend's IP address or host name [default port: {DEFAULT_PORT}]"))]
    pub host: Address,
    /// The code on your friend's screen, with dashes or spaces between its words
    #[arg(required = true, value_hint = ValueHint::Other)]
    pub code: Vec<String>, // The shell splits a code that is typed with spaces into its words.
    /// Your start level in versus [default: the one that the host has set]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(0, MAX_LEVEL))]
    pub level: Option<u32>,
    #[command(flatten)]
    pub local_player: NameArg,
    #[command(flatten)]
    pub record: RecordArg,
}

#[derive(Args)]
pub struct NameArg {
    /// The name that your friend sees [default: your login name]
    #[arg(long, value_name = "NAME", value_hint = ValueHint::Other, value_parser = parse_player_name)]
    pub name: Option<PlayerName>,
}

// The flags that choose one game of a file, and one player's view of it.
#[derive(Args, Default)]
pub struct SelectionArgs {
    /// Which round of a TETR.IO match to use, counted from 1
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = parse_round_number)]
    pub round: Option<u32>,
    /// Whose side of a match to use [default: yours]
    #[arg(long, value_name = "NAME", value_hint = ValueHint::Other, conflicts_with = "seat")]
    pub player: Option<String>,
    /// The same, by position: 0 is the host, the left player or the one listed first, and 1 the other
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u8).range(0..=1))]
    pub seat: Option<u8>,
}

#[derive(Args)]
pub struct ResumeArgs {
    /// A replay or a fumen
    pub file: Option<PathBuf>,
    // A replay has its own seed, so after one this applies only to the games that the player starts next.
    /// Choose the order of the pieces, for a fumen's board and for new games
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub record: RecordArg,
    /// The command that starts the external bot, if the match was against one
    #[arg(long, value_name = "CMD")]
    pub opponent_command: Option<String>,
}

#[derive(Args)]
pub struct RecordArg {
    /// Save a replay of the last game to this file
    #[arg(long = "record", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
pub struct OutputFormat {
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    /// A fumen with one page for each piece
    Fumen,
    /// A terminal recording for the asciinema player (asciicast v2)
    Cast,
}

#[derive(Subcommand)]
pub enum Command {
    /// Continue your latest unfinished game, or play on from a file
    #[command(after_help = help_text::files())]
    Resume(ResumeArgs),
    /// Watch a replay of your last game, or of a file
    #[command(after_help = help_text::files())]
    Watch {
        /// A replay (also from TETR.IO or Jstris) or a fumen
        file: Option<PathBuf>,
        #[command(flatten)]
        selection: SelectionArgs,
        #[command(flatten)]
        record: RecordArg,
    },
    /// See the mistakes in your last game, or in a replay file
    #[command(after_help = help_text::review())]
    Review {
        /// A replay (also from TETR.IO or Jstris), or a fumen of a game
        file: Option<PathBuf>,
        #[command(flatten)]
        selection: SelectionArgs,
        #[command(flatten)]
        format: OutputFormat,
    },
    /// Add your TETR.IO and Jstris games to History
    #[command(after_help = help_text::IMPORT)]
    Import {
        /// Replay files, or folders to search for them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Your name in the matches [default: the `name` setting]
        #[arg(long, value_name = "NAME", value_hint = ValueHint::Other)]
        player: Option<String>,
    },
    /// Host a match over the network, and wait for a friend to join
    #[command(mut_arg("rules", |flag| flag.hide_possible_values(true).help("classic, modern, league, nes or space [default: modern]")))]
    #[command(mut_arg("mode", |flag| flag.hide_possible_values(true).help("versus, or any other mode except practice to race side by side [default: versus]")))]
    Host(HostArgs),
    /// Join a match that a friend is hosting
    Join(JoinArgs),
    /// Learn to play with a course and exercises
    #[command(after_help = help_text::train())]
    Train {
        /// A fumen, a replay or a lesson file to practise
        file: Option<PathBuf>,
    },
    /// Practise the mistakes from your recent games
    #[command(after_help = help_text::DRILL)]
    Drill,
    /// Watch the computer play
    #[command(mut_arg("rules", |flag| flag.help("How pieces move, rotate and score [default: modern]")))]
    #[command(mut_arg("mode", |flag| flag.help("The goal of the game [default: marathon]")))]
    #[command(after_help = "The defaults of --level and --opponent follow your settings.")]
    Demo(PlayArgs),
    /// List the best placements for the current piece in a file
    #[command(after_help = help_text::files())]
    Hint {
        /// A replay, a fumen, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        format: OutputFormat,
    },
    /// Find perfect clears (moves that empty the whole board)
    #[command(after_help = help_text::solve())]
    Solve(super::solve::SolveArgs),
    /// List the high scores
    Scores(OutputFormat),
    /// Show how your results, accuracy and speed are changing
    #[command(after_help = help_text::stats())]
    Stats(OutputFormat),
    /// Print all settings, what they do and where they are saved
    Config,
    /// Convert your last game or a file to a format for sharing
    #[command(after_help = help_text::files())]
    Export {
        /// A replay (also from TETR.IO or Jstris), a fumen, or - for standard input
        file: Option<PathBuf>,
        /// The format to print
        #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "fumen")]
        to: ExportFormat,
        #[command(flatten)]
        selection: SelectionArgs,
    },
    /// Check a replay file and print how the game ended
    #[command(after_help = help_text::files())]
    Verify {
        /// A replay (also from TETR.IO or Jstris), a fumen, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        selection: SelectionArgs,
        #[command(flatten)]
        format: OutputFormat,
    },
    /// Run the computer player as a bot for another program
    #[command(after_help = help_text::BOT)]
    Bot,
    /// Print a script that adds tab completion to your shell
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in the roff format that `man` reads
    Man,
    /// Measure the computer player's speed and strength
    #[command(hide = true)]
    Bench(super::bench::BenchArgs),
    /// Tune the weights with which the computer player rates a board
    #[command(hide = true)]
    Tune(super::tune::TuneArgs),
}

/// Returns a parser for a number from `min` to `max`, both included.
fn number_in_range(min: u32, max: u32) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(min)..=i64::from(max))
}

fn parse_round_number(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|&round| round > 0).ok_or("rounds are counted from 1")
}

fn parse_player_name(text: &str) -> Result<PlayerName, InvalidName> {
    PlayerName::parse(text).ok_or(InvalidName)
}

/// Returns a parser for the name of one of `T`'s values. `describe` gives the help text for each value.
fn one_of_names<T: Named + Send + Sync>(describe: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    let possible_values =
        T::VARIANTS.iter().map(|&value| PossibleValue::new(value.into()).help(describe(value)));
    let noun_in_error = "name";
    PossibleValuesParser::new(possible_values).try_map(move |name| names::parse(noun_in_error, &name))
}
