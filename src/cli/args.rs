//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedI64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint, value_parser};

use super::output::Json;
use crate::game::mode::MAX_GOAL;
use crate::game::rules::MAX_LEVEL;
use crate::game::{Mode, Rules};
use crate::net::{Address, JoinCode, USUAL_PORT};
use crate::round::{Name, Opponent, Series};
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
    #[arg(long, value_name = "NAME", value_hint = ValueHint::Other, value_parser = name)]
    pub second_name: Option<Name>,
    #[command(subcommand)]
    pub verb: Option<Verb>,
}

#[derive(Args)]
pub struct GameArgs {
    /// The rule set [default: classic]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = by_name(|rules: &Rules| rules.summary))]
    pub rules: Option<&'static Rules>,
    /// What to play for [default: endless]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = by_name(|mode: &Mode| mode.summary))]
    pub mode: Option<&'static Mode>,
    /// The lines of a sprint or the rows of a dig, 1 to 1000 [default: 40, 18]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = within(1, MAX_GOAL))]
    pub goal: Option<u32>,
    /// The start level, 1 to 1000, or 0 to 29 in nes [default: the lowest]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = within(0, MAX_LEVEL))]
    pub level: Option<u32>,
    /// Deal the same pieces every time
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The bot's level in versus, 1 to 10 [default: 1]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = within(1, Opponent::STRONGEST), conflicts_with = "opponent_command")]
    pub opponent: Option<u32>,
    /// Play versus against a bot that speaks TBP
    #[arg(long, value_name = "CMD")]
    pub opponent_command: Option<String>,
    #[command(flatten)]
    pub record: RecordTo,
}

#[derive(Args)]
pub struct MatchArgs {
    /// The rounds that win a match, 1 to 99 [default: 2]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = within(1, Series::LONGEST))]
    pub first_to: Option<u32>,
    /// Your friend's start level in versus [default: yours]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = within(0, MAX_LEVEL))]
    pub second_level: Option<u32>,
    #[command(flatten)]
    pub own: OwnName,
}

#[derive(Args)]
pub struct HostArgs {
    #[arg(long, value_name = "ADDRESS:PORT", value_hint = ValueHint::Other)]
    #[arg(help = format!("Where to listen; port 0 takes a free one [default: every interface, port {USUAL_PORT}]"))]
    pub listen: Option<Address>,
    /// The code that lets your friend in [default: five fresh words]
    #[arg(long, value_hint = ValueHint::Other)]
    pub code: Option<JoinCode>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub match_args: MatchArgs,
    #[command(flatten)]
    pub record: RecordTo,
}

#[derive(Args)]
pub struct JoinArgs {
    #[arg(value_name = "HOST[:PORT]", value_hint = ValueHint::Other, value_parser = Address::of_host)]
    #[arg(help = format!("A name, IPv4 or IPv6 [default port: {USUAL_PORT}]"))]
    pub host: Address,
    /// The code on your friend's screen, in any letter case, with dashes or spaces
    #[arg(required = true, value_hint = ValueHint::Other)]
    pub code: Vec<String>,
    /// Your start level in versus [default: the one that the host has set]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = within(0, MAX_LEVEL))]
    pub level: Option<u32>,
    #[command(flatten)]
    pub own: OwnName,
    #[command(flatten)]
    pub record: RecordTo,
}

#[derive(Args)]
pub struct OwnName {
    /// What your friend sees you as [default: your login name]
    #[arg(long, value_name = "NAME", value_hint = ValueHint::Other, value_parser = name)]
    pub name: Option<Name>,
}

#[derive(Args)]
pub struct SeatArg {
    /// In a round between people, 0 for the host or the left player and 1 for the other [default: yours]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, value_parser = value_parser!(u8).range(0..=1))]
    pub seat: Option<u8>,
}

#[derive(Args)]
pub struct ResumeArgs {
    /// A replay or a fumen
    pub file: Option<PathBuf>,
    /// Deal the same pieces every time, on a fumen's board and in new games
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub record: RecordTo,
    /// The bot of a match that was played against another program
    #[arg(long, value_name = "CMD")]
    pub opponent_command: Option<String>,
}

#[derive(Args)]
pub struct RecordTo {
    /// Write the last game to this replay file
    #[arg(long = "record", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Export {
    /// A fumen string with a page for each piece
    Fumen,
    /// An asciicast v2, for asciinema
    Cast,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Continue the latest unfinished game, or any file
    Resume(ResumeArgs),
    /// Watch the last game or any replay, or step through a fumen
    Watch {
        /// A replay or a fumen
        file: Option<PathBuf>,
        #[command(flatten)]
        seat: SeatArg,
        #[command(flatten)]
        record: RecordTo,
    },
    /// Go through the mistakes of the last game, or of any file
    Review {
        /// A replay
        file: Option<PathBuf>,
        #[command(flatten)]
        seat: SeatArg,
        #[command(flatten)]
        format: Json,
    },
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
        format: Json,
    },
    /// Count the queues that can empty a board, and show how
    Solve(super::solve::SolveArgs),
    /// List the high scores
    Scores(Json),
    /// Show your progress: results, accuracy, speed and finesse
    Stats(Json),
    /// Print the settings with their meanings, and their file's path
    Config,
    /// Print the last game, or any file, in another format
    Export {
        /// A replay, a fumen, or - for standard input
        file: Option<PathBuf>,
        #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "fumen")]
        to: Export,
        #[command(flatten)]
        seat: SeatArg,
    },
    /// Play a replay file without a terminal and print the outcome
    Verify {
        /// A replay, a fumen, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        format: Json,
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

fn within(least: u32, most: u32) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(least)..=i64::from(most))
}

fn name(text: &str) -> Result<Name, String> {
    Name::exactly(text).ok_or_else(Name::refusal)
}

/// Takes one of a list of values, each of which the help explains.
fn by_name<T: Named + Send + Sync>(summary: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    let listed = T::VARIANTS.iter().map(|&value| PossibleValue::new(value.into()).help(summary(value)));
    PossibleValuesParser::new(listed).try_map(|name| names::read("name", &name))
}
