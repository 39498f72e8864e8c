use std::time::Duration;

use strum::VariantArray;

use super::keymap::Preset;
use super::read::parse;
use super::write::edit;
use super::*;
use crate::game::rules::CLASSIC;
use crate::game::{Action, Rules, Setup, Tuning};
use crate::support::text::Remark;
use crate::terminal::Key;

fn key(name: &str) -> Key {
    Key::named(name).unwrap()
}

pub fn config(text: &str) -> Config {
    parse(text).unwrap().config
}

#[test]
fn what_config_prints_reads_back_as_the_same_settings() {
    let mut changed = config("preset = 'vi'\n[keys]\nhold = ['tab', '#']\nquit = []");
    for setting in &SETTINGS[..SETTINGS.len() - 1] {
        changed.change(setting, |value| value.step(true));
    }
    for config in [Config::default(), changed] {
        assert_eq!(parse(&describe(&config)), Ok(Loaded { config, warnings: Vec::new() }));
    }
}

#[test]
fn each_preset_gives_each_action_a_key_of_its_own() {
    for keys in Preset::VARIANTS.iter().map(|&preset| Keymap::from(preset)) {
        assert!(BINDINGS.iter().all(|bound| keys.command(keys.of(bound.command)[0]) == Some(bound.command)));
    }
}

#[test]
fn handling_is_rounded_to_the_rule_sets_tick() {
    let tuning = |rules| config("das = 117\narr = 4").tuned(Setup { rules, ..Setup::default() }).setup.tuning;
    let found = tuning(&CLASSIC);
    assert_eq!(found, Tuning { move_delay: Some(12), move_interval: Some(0), drop_interval: None });
    assert_eq!(tuning(&Rules { tick_nanos: 16_639_267, ..CLASSIC }).move_delay, Some(7));
}

#[test]
fn letter_case_changes_nothing() {
    let found = config("Soft-Drop = 0\nRULES = 'Modern'\n[Keys]\nHOLD = 'Tab'");
    assert_eq!(found, config("soft_drop = 0\nrules = 'modern'\nkeys.hold = 'tab'"));
}

#[test]
fn a_mistake_names_the_line_the_setting_and_what_is_allowed() {
    for value in
        ["0.5", "-1", "nan", "1e99", "1001", "true", "[1]", "'fast'", "fast", "", "99999999999999999999"]
    {
        let Remark { line, cause } = parse(&format!("# mine\ndas = {value}\n")).unwrap_err();
        assert!(line == 2 && cause.contains("das") && cause.contains("from 0 to 1000"), "{value}: {cause}");
    }
    let mistakes = [
        ("theme = 'neon'", 1, "\"colourblind\""),
        ("das = 1\nDAS = 2", 2, "already set on line 1"),
        ("[keys]\nleft = 'j'\nhold = 'J'", 3, "`j` is bound twice, to `left` and `hold`"),
        ("[keys]\nleft = 'esc'", 2, "not esc"),
        ("keys = 3", 1, "must be a table"),
    ];
    for (text, line, cause) in mistakes {
        let holds = parse(text).is_err_and(|error| error.line == line && error.cause.contains(cause));
        assert!(holds, "{:?}", parse(text));
    }
}

#[test]
fn unknown_settings_and_keys_taken_from_the_preset_warn() {
    let Loaded { config, warnings } = parse("sound = true\n[keys]\nhold = 'x'\ndas = 5").unwrap();
    assert_eq!(warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [1, 4, 3]);
    let found = (config.keys.command(key("x")), config.keys.of(Command::Play(Action::Cw)));
    assert_eq!(found, (Some(Command::Play(Action::Hold)), &[][..]));
}

#[test]
fn a_change_keeps_comments_and_unknown_settings() {
    let text = "# mine\nDAS = 100 # quick\nsound = true\n\n[keys]\n# left hand\nhold = 'tab' # near\n";
    let (old, mut new) = (config(text), config(text));
    (new.das, new.grid) = (Some(Duration::from_millis(90)), false);
    assert_eq!(new.keys.bind(Command::Play(Action::Left), key("tab")).unwrap().name, "hold");
    let edited = edit(text, &old, &new).unwrap();
    assert_eq!(
        edited,
        "# mine\nDAS = 90 # quick\nsound = true\ngrid = false\n\n[keys]\n# left hand\nhold = \"left\" # near\nleft = \"tab\"\n"
    );
    assert_eq!(config(&edited), new);

    new.change(SETTINGS.last().unwrap(), |preset| preset.step(true));
    assert_eq!(config(&edit(&edited, &config(&edited), &new).unwrap()), new);
    let found = edit("# only this", &Config::default(), &config("preset = 'vi'")).unwrap();
    assert_eq!(found, "# only this\npreset = \"vi\"\n");
}
