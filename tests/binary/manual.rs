//! The help, the completions and the manual page.

use std::collections::BTreeSet;

use crate::home::Home;

/// Every command, as the completions for fish list them.
fn commands(home: &Home) -> BTreeSet<String> {
    let script = home.run(&["completions", "fish"]).out;
    let lines = script.lines().filter(|line| line.contains("needs_command\" -f -a "));
    let names = lines.map(|line| line.split('"').nth(3).unwrap().to_owned());
    names.filter(|name| !["help", "bench", "tune"].contains(&name.as_str())).collect()
}

#[test]
fn the_help_opens_with_how_to_play_and_groups_every_command_but_those_for_work_on_the_bot() {
    let home = Home::new();
    for flag in ["-h", "--help"] {
        let help = home.run(&[flag]).out;
        let groups = help.split("Your games:").nth(1).unwrap().split("Options").next().unwrap();
        let listed = groups.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        assert_eq!(listed.map(str::to_owned).collect::<BTreeSet<_>>(), commands(&home));
        assert!(help.starts_with("Run modoki to play") && groups.contains("  resume "), "{help}");
    }
    assert_eq!([["bench", "--help"], ["tune", "--help"]].map(|args| home.run(&args).status), [0, 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_demo_plays_the_defaults_that_its_help_states() {
    let home = Home::new();
    let help = home.run(&["demo", "--help"]).out;
    assert!(help.contains("[default: modern]") && help.contains("[default: marathon]"), "{help}");
    home.write(crate::home::CONFIG, "rules = 'space'\nmode = 'dig'");
    home.open(&["demo"]).until("modern marathon");
}

#[test]
fn each_shell_gets_completions_and_the_manual_page_has_every_command() {
    let home = Home::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = home.run(&["completions", shell]);
        assert!(script.status == 0 && script.out.contains("opponent-command"), "{shell}");
    }
    assert!(home.run(&["completions", "fish"]).out.contains("2>/dev/null\n    or return 0\n"));
    assert_eq!(home.run(&["completions", "cmd"]).status, 2);
    let page = home.run(&["man"]).out;
    let sections = page.lines().filter_map(|line| line.strip_prefix(".SS "));
    assert_eq!(sections.map(str::to_owned).collect::<BTreeSet<_>>(), commands(&home));
    assert!(page.contains("\n.TH modoki 1") && page.contains("\nmodoki export [OPTIONS] [FILE]\n"));
}
