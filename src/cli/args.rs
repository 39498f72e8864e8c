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
//! - *classic*, *space*, *nes* and *modern* are rule sets. Classic is this program's own plain game, without
//!   hold or kicks, and space has pieces of several colours.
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
    /// 2 for a match at one keyboard; by default modern versus
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u8).range(1..=2))]
    pub players: Option<u8>,
    #[command(flatten)]
    pub match_args: MatchArgs,
    /// The right player's name [default: friend]
    #[arg(long, value_name = "NAME", value_hint = ValueHint::Other, value_parser = parse_player_name)]
    pub second_name: Option<PlayerName>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// The flags that choose a game, whoever plays it.
#[derive(Args, Clone, Copy)]
pub struct GameArgs {
    /// The rule set [default: classic]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of_names(|rules: &Rules| rules.summary))]
    pub rules: Option<&'static Rules>,
    /// What to play for [default: endless]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of_names(|mode: &Mode| mode.summary))]
    pub mode: Option<&'static Mode>,
    /// The lines of a sprint or the rows of a dig, 1 to 1000 [default: 40, 18]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(1, MAX_GOAL))]
    pub goal: Option<u32>,
    /// The start level, 1 to 1000, or 0 to 29 in nes [default: the lowest]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(0, MAX_LEVEL))]
    pub level: Option<u32>,
    /// Deal the same pieces every time
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    pub seed: Option<u64>,
}

// The flags of a plain `modoki` and of `demo`, which add a bot opponent and `--record` to `GameArgs`.
#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The bot's level in versus, 1 to 10 [default: 1]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = number_in_range(1, Opponent::MAX_BOT_STRENGTH), conflicts_with = "opponent_command")]
    pub opponent: Option<u32>,
    /// Play versus against a bot that speaks TBP
    #[arg(long, value_name = "CMD")]
    pub opponent_command: Option<String>,
    #[command(flatten)]
    pub record: RecordArg,
}

// The flags that matches at one keyboard and over the network share.
#[derive(Args)]
pub struct MatchArgs {
    /// The rounds that win a match, 1 to 99 [default: 2]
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
    #[arg(help = format!("Where to listen; port 0 takes a free one [default: every interface, port {DEFAULT_PORT}]"))]
    pub listen: Option<Address>,
    /// The code that lets your friend in [default: five fresh words]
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
    #[arg(help = format!("A name, IPv4 or IPv6 [default port: {DEFAULT_PORT}]"))]
    pub host: Address,
    /// The code on your friend's screen, in any letter case, with dashes or spaces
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
    /// What your friend sees you as [default: your login name]
    #[arg(long, value_name = "NAME", value_hint = ValueHint::Other, value_parser = parse_player_name)]
    pub name: Option<PlayerName>,
}

#[derive(Args)]
pub struct PlayerNumberArg {
    /// In a round between people, 0 for the host or the left player and 1 for the other [default: yours]
    #[arg(id = "seat", long = "seat", value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u8).range(0..=1))]
    pub number: Option<u8>,
}

#[derive(Args)]
pub struct ResumeArgs {
    /// A replay or a fumen
    pub file: Option<PathBuf>,
    // A replay has its own seed, so after one this applies only to the games that the player starts next.
    /// Deal the same pieces every time, on a fumen's board and in new games
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub record: RecordArg,
    /// The bot of a match that was played against another program
    #[arg(long, value_name = "CMD")]
    pub opponent_command: Option<String>,
}

#[derive(Args)]
pub struct RecordArg {
    /// Write the last game to this replay file
    #[arg(long = "record", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
pub struct OutputFormat {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    /// A fumen string with a page for each piece
    Fumen,
    /// An asciicast v2, for asciinema
    Cast,
}

#[derive(Subcommand)]
pub enum Command {
    /// Continue the latest unfinished game, or any file
    Resume(ResumeArgs),
    /// Watch the last game or any replay, or step through a fumen
    Watch {
        /// A replay or a fumen
        file: Option<PathBuf>,
        #[command(flatten)]
        player: PlayerNumberArg,
        #[command(flatten)]
        record: RecordArg,
    },
    /// Go through the mistakes of the last game, or of any file
    Review {
        /// A replay
        file: Option<PathBuf>,
        #[command(flatten)]
        player: PlayerNumberArg,
        #[command(flatten)]
        format: OutputFormat,
    },
    // The "line" is the `modoki join` command that the friend must type.
    /// Wait for a friend, and show the line that they join with
    #[command(mut_arg("rules", |flag| flag.hide_possible_values(true).help("classic, space, nes or modern [default: modern]")))]
    #[command(mut_arg("mode", |flag| flag.hide_possible_values(true).help("versus, or a race in any other mode but practice [default: versus]")))]
    Host(HostArgs),
    /// Join a friend who hosts a match
    Join(JoinArgs),
    /// Learn and practise: a course, openers, perfect clears and more
    Train {
        /// A fumen of many pages (an opener), a fumen of one or a replay (a board to clear), or a lesson
        file: Option<PathBuf>,
    },
    /// Play your mistakes again, as they come due
    Drill,
    /// Watch the bot play; by default a modern marathon
    #[command(mut_arg("rules", |flag| flag.help("The rule set [default: modern]")))]
    #[command(mut_arg("mode", |flag| flag.help("What to play for [default: marathon]")))]
    #[command(after_help = "The defaults of --level and --opponent follow your settings.")]
    Demo(PlayArgs),
    /// List the places for the piece at the end of a file, best first
    Hint {
        /// A replay, a fumen, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        format: OutputFormat,
    },
    /// Count the queues that can empty a board, and show how
    Solve(super::solve::SolveArgs),
    /// List the high scores
    Scores(OutputFormat),
    /// Show your progress: results, accuracy, speed and finesse
    Stats(OutputFormat),
    /// Print the settings with their meanings, and their file's path
    Config,
    /// Print the last game, or any file, in another format
    Export {
        /// A replay, a fumen, or - for standard input
        file: Option<PathBuf>,
        #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "fumen")]
        to: ExportFormat,
        #[command(flatten)]
        player: PlayerNumberArg,
    },
    /// Play a replay file without a terminal and print the outcome
    Verify {
        /// A replay, a fumen, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        format: OutputFormat,
    },
    /// Speak TBP, the bot protocol, on standard input and output
    Bot,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, as roff
    Man,
    /// Measure the bot
    #[command(hide = true)]
    Bench(super::bench::BenchArgs),
    /// Tune the bot's weights by self-play
    #[command(hide = true)]
    Tune(super::tune::TuneArgs),
}

/// Returns a parser for a number from `min` to `max`, both included.
fn number_in_range(min: u32, max: u32) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(min)..=i64::from(max))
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
