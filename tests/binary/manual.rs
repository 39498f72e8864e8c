//! Tests of the program's own documentation: `--help`, the shell completions and the manual page.
//!
//! Each test runs the `modoki` program in a [`TestHome`], a temporary home directory.

use std::collections::BTreeSet;

use crate::fixtures::assert_contains;
use crate::home::{EXIT_BAD_INPUT, TestHome};

/// The subcommands for measuring and tuning the bot. They work, but are not advertised to players.
const DEVELOPER_COMMANDS: [&str; 2] = ["bench", "tune"];

/// Returns the names of the subcommands that the help and the manual page should list.
///
/// They are taken from the completion script for the fish shell, which is generated from the argument
/// parser and so cannot miss one. It has a line like this for each:
///
/// ```text
/// complete -c modoki -n "__fish_modoki_needs_command" -f -a "resume" -d 'Continue...'
/// ```
fn player_commands(home: &TestHome) -> BTreeSet<String> {
    let script = home.run(&["completions", "fish"]).stdout;
    let mut commands = BTreeSet::new();
    for line in script.lines() {
        let Some((_, from_name)) = line.split_once("needs_command\" -f -a \"") else { continue };
        let (name, _) = from_name.split_once('"').unwrap();
        if name != "help" && !DEVELOPER_COMMANDS.contains(&name) {
            commands.insert(name.to_owned());
        }
    }
    commands
}

#[test]
fn the_help_starts_with_how_to_play_and_lists_every_command_for_players() {
    let home = TestHome::new();
    for flag in ["-h", "--help"] {
        let help = home.run(&[flag]).stdout;
        assert!(help.starts_with("Run modoki to play"), "{help}");

        // The commands are listed in groups, from the heading of the first group to that of the options.
        let from_first_group = help.split("Your games:").nth(1).unwrap();
        let command_groups = from_first_group.split("Options").next().unwrap();
        assert_contains(command_groups, "  resume ");

        // A command is the first word of an indented line.
        let indented_lines = command_groups.lines().filter_map(|line| line.strip_prefix("  "));
        let listed_commands: BTreeSet<String> =
            indented_lines.map(|line| line.split(' ').next().unwrap().to_owned()).collect();
        assert_eq!(listed_commands, player_commands(&home));
    }
}

#[test]
fn the_developer_commands_have_their_own_help() {
    let home = TestHome::new();
    for command in DEVELOPER_COMMANDS {
        assert_eq!(home.run(&[command, "--help"]).exit_code, 0, "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_demo_uses_the_defaults_in_its_help_and_not_those_in_the_settings() {
    // `modoki demo` shows the bot playing. The defaults in question are the rule set and the mode.
    let home = TestHome::new();
    let help = home.run(&["demo", "--help"]).stdout;
    assert_contains(&help, "[default: modern]");
    assert_contains(&help, "[default: marathon]");

    // The settings name another rule set and another mode. `launch` starts the program on a pseudo-terminal,
    // which the tests support only on Linux.
    home.write(crate::home::CONFIG_FILE, "rules = 'space'\nmode = 'dig'");
    home.launch(&["demo", "--record", "game"]).wait_for_text("The computer is placing").quit();
    assert_contains(&home.read("game"), "rules modern/1\nmode marathon\n");
}

#[test]
fn completions_are_printed_for_each_supported_shell_and_no_other() {
    let home = TestHome::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let output = home.run(&["completions", shell]);
        assert_eq!(output.exit_code, 0, "{shell}");
        // As a spot check, the script must know the flag `--opponent-command`.
        assert!(output.stdout.contains("opponent-command"), "{shell}");
    }
    assert_eq!(home.run(&["completions", "cmd"]).exit_code, EXIT_BAD_INPUT);
}

#[test]
fn the_fish_completions_continue_after_an_option_that_lacks_its_value() {
    // The script parses the command line so far, which fails while an option still lacks its value. As clap
    // generates it, the script then gives up with `or return`, and so offers no values. The program changes
    // that to `or return 0`, which reports success.
    let script = TestHome::new().run(&["completions", "fish"]).stdout;
    assert_contains(&script, "2>/dev/null\n    or return 0\n");
}

#[test]
fn the_manual_page_has_a_section_for_every_command_for_players() {
    let home = TestHome::new();
    let page = home.run(&["man"]).stdout;
    // The page is in roff, where `.TH` is the title and `.SS` starts a subsection.
    assert_contains(&page, "\n.TH modoki 1");
    assert_contains(&page, "\nmodoki export [OPTIONS] [FILE]\n");
    let subsections: BTreeSet<String> =
        page.lines().filter_map(|line| line.strip_prefix(".SS ")).map(str::to_owned).collect();
    assert_eq!(subsections, player_commands(&home));
}
