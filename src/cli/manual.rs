//! The help, the manual page and the completions, all made from the arguments.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;

const HOW_TO_PLAY: &str = "\
Run modoki to play at once. Left and Right move, Up turns, Down drops a row
and Space drops. Fill a row and it goes. p opens the menu, and q quits.";

/// clap has no headings for commands. A test holds this to the commands that there are.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Your games", &["resume", "watch", "scores", "stats"]),
    ("A friend", &["host", "join"]),
    ("The coach", &["train", "review", "drill", "hint", "solve", "demo"]),
    ("Files and other programs", &["verify", "export", "bot"]),
    ("Setting up", &["config", "completions", "man"]),
];
const FOOTER: &str = "`modoki help COMMAND` tells more. For work on the bot, see `bench` and `tune`.";

/// The command line, with a help that opens with how to play.
pub fn command() -> Command {
    let (command, mut groups) = (Cli::command(), String::new());
    for (heading, names) in GROUPS {
        groups += &format!("\n{heading}:\n");
        for verb in names.iter().filter_map(|&name| command.find_subcommand(name)) {
            groups += &format!("  {:13}{}\n", verb.get_name(), verb.get_about().unwrap_or_default());
        }
    }
    let usage = "{usage-heading} {usage}";
    command.help_template(format!(
        "{HOW_TO_PLAY}\n\n{usage}\n{groups}\nOptions of a game (your settings change the defaults):\n{{options}}\n\n{FOOTER}"
    ))
}

/// One page for all the commands, so that a package has one file to install.
pub fn write_man_page(out: &mut dyn Write) -> io::Result<()> {
    let mut command = Cli::command().long_about(HOW_TO_PLAY).disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    write_usage(command.clone(), out)?;
    writeln!(out, ".SH COMMANDS")?;
    for verb in command.get_subcommands().filter(|verb| !verb.is_hide_set()) {
        let mut roff = Vec::new();
        write_usage(verb.clone(), &mut roff)?;
        // Its own headings become paragraphs.
        let roff = String::from_utf8_lossy(&roff);
        let lines =
            Vec::from_iter(roff.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line }));
        writeln!(out, ".SS {}\n{}", verb.get_name(), lines.join("\n"))?;
    }
    out.write_all(include_bytes!("manual.roff"))
}

fn write_usage(mut command: Command, out: &mut dyn Write) -> io::Result<()> {
    // clap_mangen's own synopsis leaves out the values of options.
    let usage = command.render_usage().to_string().replace('-', "\\-");
    let forms = Vec::from_iter(usage.trim_start_matches("Usage:").lines().map(str::trim));
    writeln!(out, ".SH SYNOPSIS\n.nh\n{}", forms.join("\n.br\n"))?;
    let page = Man::new(command);
    page.render_description_section(out)?;
    page.render_options_section(out)
}

pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "modoki", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    // The script for fish gives up at an option that still lacks its value, which is when it is wanted.
    if shell == Shell::Fish { script.replacen("or return\n", "or return 0\n", 1) } else { script }
}
