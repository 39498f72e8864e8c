//! Generates the top-level `--help`, the man page and the shell completions from the argument definitions.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;

const HOW_TO_PLAY: &str = "\
Run modoki to play at once. Left and Right move the piece, and Up rotates it.
Down moves it down faster (soft drop), and Space drops it at once (hard drop).
Fill a line to clear it. Press p for the menu, or q to quit.";

/// The headings in the help, each with the subcommands that are listed under it. clap cannot group
/// subcommands by itself. A test checks that no visible subcommand is missing here.
const SUBCOMMAND_GROUPS: [(&str, &[&str]); 5] = [
    ("Your games", &["resume", "watch", "import", "scores", "stats"]),
    ("Play a friend", &["host", "join"]),
    ("Learn", &["train", "review", "drill", "hint", "solve", "demo"]),
    ("Files and other programs", &["verify", "export", "bot"]),
    ("Setting up", &["config", "completions", "man"]),
];
/// The width in characters of the column of subcommand names in the help.
const NAME_COLUMN_WIDTH: usize = 13;
const OPTIONS_HEADING: &str = "Options for a game (your settings change the defaults):";
const FOOTER: &str = "\
Run `modoki help COMMAND` to learn more about a command.
Developers can measure and tune the computer player with `bench` and `tune`.";

/// Returns the definition of the command line, with a help text that begins with how to play.
pub fn command() -> Command {
    let command = Cli::command();
    let subcommands = list_subcommands(&command);
    // These are placeholders that clap fills in.
    let usage = "{usage-heading} {usage}";
    let options = "{options}";
    command.help_template(format!(
        "{HOW_TO_PLAY}\n\n{usage}\n{subcommands}\n{OPTIONS_HEADING}\n{options}\n\n{FOOTER}"
    ))
}

fn list_subcommands(command: &Command) -> String {
    let mut text = String::new();
    for (heading, names) in SUBCOMMAND_GROUPS {
        text += &format!("\n{heading}:\n");
        for subcommand in names.iter().filter_map(|&name| command.find_subcommand(name)) {
            let name = subcommand.get_name();
            let summary = subcommand.get_about().unwrap_or_default();
            text += &format!("  {name:NAME_COLUMN_WIDTH$}{summary}\n");
        }
    }
    text
}

/// Writes the man page in roff, its markup language, in which `.SH` begins a section and `.SS` a subsection.
///
/// One page covers all the subcommands, so that a package has only one file to install.
pub fn write_man_page(out: &mut dyn Write) -> io::Result<()> {
    let mut command = Cli::command().long_about(HOW_TO_PLAY).disable_help_subcommand(true);
    // Building adds the automatic flags such as `--help`, and gives each subcommand its full name for its
    // usage line, such as `modoki join`.
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    write_usage_sections(command.clone(), out)?;
    writeln!(out, ".SH COMMANDS")?;
    for subcommand in command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set()) {
        write_subcommand(subcommand, out)?;
    }
    // `manual.roff` has the sections that are not generated.
    out.write_all(include_bytes!("manual.roff"))
}

fn write_subcommand(subcommand: &Command, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, ".SS {}", subcommand.get_name())?;
    let mut sections = Vec::new();
    write_usage_sections(subcommand.clone(), &mut sections)?;
    if subcommand.get_after_help().is_some() {
        Man::new(subcommand.clone()).render_extra_section(&mut sections)?;
    }
    for line in String::from_utf8_lossy(&sections).lines() {
        // A subsection cannot contain sections, so each heading becomes the start of a paragraph.
        let line = if line.starts_with(".SH") { ".PP" } else { line };
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Writes the synopsis, the description and the options of a command.
fn write_usage_sections(mut command: Command, out: &mut dyn Write) -> io::Result<()> {
    // clap_mangen's own synopsis leaves out the values of options, so it is made from clap's usage text.
    // In roff, the dash of a flag is written `\-`.
    let usage = command.render_usage().to_string().replace('-', "\\-");
    let usage_lines: Vec<&str> = usage.trim_start_matches("Usage:").lines().map(str::trim).collect();
    // `.nh` turns hyphenation off, and `.br` is a line break.
    writeln!(out, ".SH SYNOPSIS\n.nh\n{}", usage_lines.join("\n.br\n"))?;
    let page = Man::new(command);
    page.render_description_section(out)?;
    page.render_options_section(out)
}

/// Returns the script that gives `shell` its tab completion.
pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "modoki", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    if shell != Shell::Fish {
        return script;
    }
    // The fish script offers the top-level options only if a function reports that no subcommand has been
    // typed yet. That function parses the command line, and fails through `or return` if an option still
    // lacks its value, which is exactly when the values should be offered. `return 0` makes it succeed.
    script.replacen("or return\n", "or return 0\n", 1)
}
