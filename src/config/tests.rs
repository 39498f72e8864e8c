use super::file::{edit, parse};
use super::keymap::PRESETS;
use super::*;
use crate::game::Action;
use crate::terminal::key::Key;

fn key(name: &str) -> Key {
    Key::named(name).unwrap()
}

fn config(text: &str) -> Config {
    parse(text).unwrap().0
}

#[test]
fn what_config_prints_reads_back_as_the_same_settings() {
    let mut changed = config("preset = 'vi'\n[keys]\nhold = ['tab', '#']\nquit = []");
    Setting::ALL[..Setting::Preset as usize]
        .iter()
        .for_each(|&setting| changed.set(setting, setting.allowed().step(changed.get(setting), true)));
    for config in [Config::default(), changed] {
        assert_eq!(parse(&describe(&config)), Ok((config, Vec::new())));
    }
}

#[test]
fn each_preset_gives_each_action_a_key_of_its_own() {
    for keymap in (0..PRESETS.len()).map(Keymap::preset) {
        assert!(keymap.0.iter().enumerate().all(|(binding, keys)| keymap.owner(keys[0]) == Some(binding)));
    }
}

#[test]
fn handling_is_rounded_to_the_tick() {
    assert_eq!(
        config("das = 117\narr = 4").tuning(Rules::ALL[0]),
        Tuning { move_delay: Some(12), move_interval: Some(0), drop_interval: None }
    );
}

#[test]
fn letter_case_changes_nothing() {
    assert_eq!(
        config("Soft-Drop = 0\nRULES = 'Modern'\n[Keys]\nHOLD = 'Tab'"),
        config("soft_drop = 0\nrules = 'modern'\nkeys.hold = 'tab'")
    );
}

#[test]
fn a_mistake_names_the_line_the_setting_and_what_is_allowed() {
    for value in
        ["0.5", "-1", "nan", "1e99", "1001", "true", "[1]", "'fast'", "fast", "", "99999999999999999999"]
    {
        let (line, cause) = parse(&format!("# mine\ndas = {value}\n")).unwrap_err();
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
        assert!(
            parse(text).is_err_and(|error| error.0 == line && error.1.contains(cause)),
            "{:?}",
            parse(text)
        );
    }
}

#[test]
fn unknown_settings_and_keys_taken_from_the_preset_warn() {
    let (config, warnings) = parse("sound = true\n[keys]\nhold = 'x'\ndas = 5").unwrap();
    assert_eq!(warnings.iter().map(|warning| warning.0).collect::<Vec<_>>(), [1, 4, 3]);
    assert_eq!(
        (config.keymap.command(key("x")), config.keymap.key(Command::Play(Action::Cw))),
        (Some(Command::Play(Action::Hold)), None)
    );
}

#[test]
fn a_change_keeps_comments_and_unknown_settings() {
    let text = "# mine\nDAS = 100 # quick\nsound = true\n\n[keys]\n# left hand\nhold = 'tab' # near\n";
    let (old, mut new) = (config(text), config(text));
    new.set(Setting::Das, 90);
    new.set(Setting::Grid, 0);
    assert_eq!(new.keymap.bind(0, key("tab")), Some(8));
    let edited = edit(text, &old, &new).unwrap();
    assert_eq!(
        edited,
        "# mine\nDAS = 90 # quick\nsound = true\ngrid = false\n\n[keys]\n# left hand\nhold = \"left\" # near\nleft = \"tab\"\n"
    );
    assert_eq!(config(&edited), new);

    new.set(Setting::Preset, 1);
    assert_eq!(config(&edit(&edited, &config(&edited), &new).unwrap()), new);
    assert_eq!(
        edit("# only this", &Config::default(), &config("preset = 'vi'")).unwrap(),
        "# only this\npreset = \"vi\"\n"
    );
}
