use strum::VariantArray;

use super::bindings::Preset;
use super::read::parse;
use super::write::edit;
use super::*;
use crate::game::{Action, Setup};
use crate::support::text::Remark;
use crate::terminal::{Key, Keyboard};

fn key(name: &str) -> Key {
    Key::named(name).unwrap()
}

pub fn config(text: &str) -> Config {
    parse(text).unwrap().config
}

#[test]
fn what_config_prints_reads_back_as_the_same_settings() {
    let mut changed = config("name = 'Zoë B'\npreset = 'vi'\n[keys]\nhold = ['tab', '#']\nquit = []");
    for setting in &SETTINGS[..SETTINGS.len() - 1] {
        changed.apply(&changed.step(setting, true));
    }
    for config in [Config::default(), changed] {
        let read = parse(&describe(&config)).unwrap();
        assert_eq!((describe(&read.config), read.warnings), (describe(&config), vec![]));
        // Printed keys become the player's own, so it is the keys in force that stay the same.
        assert!(BINDINGS.iter().all(|it| read.config.keys.of(it.command) == config.keys.of(it.command)));
        assert_eq!(
            Config { keys: config.keys.clone(), seat_keys: config.seat_keys.clone(), ..read.config },
            config
        );
    }
}

#[test]
fn each_preset_gives_each_action_a_key_of_its_own() {
    for set in KeySet::BOTH {
        for keys in Preset::VARIANTS.iter().map(|&preset| Keymap::new(set, preset, Default::default())) {
            assert!(
                set.bindings()
                    .iter()
                    .all(|bound| keys.command(keys.of(bound.command)[0]) == Some(bound.command))
            );
        }
    }
}

#[test]
fn the_handling_that_is_shown_is_the_one_that_is_used() {
    let set = config("das = 83\narr = 4\nsoft_drop = 17\ndas_cut = 25\ninitial_keys = 'every'");
    let shown =
        ["das", "arr", "soft_drop", "das_cut", "drop_guard"].map(|name| (setting(name).value)(&set).label());
    assert_eq!(shown, ["80 ms", "4 ms", "17 ms", "30 ms", "100 ms"]);
    let used =
        "das 8\narr 4ms\nsoft-drop 17ms\ndas-cut 3\ndrop-guard 10\nsoft-drop-first 1\ninitial-keys 1\n";
    assert!(set.tuned(Setup::default()).heading().ends_with(used));
}

#[test]
fn a_short_repeat_steps_by_the_millisecond_and_auto_from_its_usual_value() {
    let stepped = |name, from: &str, forward| {
        let mut config = config(&format!("{name} = {from}"));
        config.apply(&config.step(setting(name), forward));
        (setting(name).value)(&config).label()
    };
    let up = ["'auto'", "0", "49", "50", "83", "1000"].map(|from| stepped("arr", from, true));
    assert_eq!(up, ["21 ms", "1 ms", "50 ms", "60 ms", "90 ms", "1000 ms"]);
    let down = ["'auto'", "0", "1", "50", "60", "83"].map(|from| stepped("arr", from, false));
    assert_eq!(down, ["19 ms", "0 ms", "0 ms", "49 ms", "50 ms", "80 ms"]);
    assert_eq!([stepped("das", "'auto'", false), stepped("countdown", "1500", false)], ["140 ms", "1400 ms"]);
}

#[test]
fn previews_are_a_number_and_true_is_all() {
    let shown =
        |value| config(&format!("previews = {value}")).look(crate::view::tests::usual().abilities).previews;
    assert_eq!(["true", "false", "'on'", "3", "0"].map(shown), [5, 0, 5, 3, 0]);
    assert!(parse("previews = 6").is_err());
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
        ("name = 'a/b'", 1, "up to 16 letters"),
        ("[two_players]\nfirst_left = 'j'\nsecond_hold = 'j'", 3, "`j` is bound twice"),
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

fn binding(name: &str) -> &'static Binding {
    BINDINGS.iter().find(|binding| binding.name == name).unwrap()
}

fn setting(name: &str) -> &'static Setting {
    SETTINGS.iter().find(|setting| setting.name == name).unwrap()
}

#[test]
fn a_whole_number_may_be_written_in_any_way_that_toml_has() {
    for number in ["1_00", "0x64", "0o144", "0b1100100", "+100", "'100'"] {
        assert_eq!(config(&format!("das = {number}\nlevel = {number}")), config("das = 100\nlevel = 100"));
    }
}

#[test]
fn each_of_very_many_unknown_settings_is_warned_of_with_its_line() {
    let text: String = (1..=20_000).map(|line| format!("unknown{line} = 1\n")).collect();
    assert!(parse(&text).unwrap().warnings.iter().map(|warning| warning.line).eq(1..=20_000));
}

#[test]
fn a_change_keeps_comments_and_unknown_settings() {
    let mut text =
        "# mine\nDAS = 100 # quick\nsound = true\n\n[keys]\n# left hand\nhold = 'tab' # near\n".to_owned();
    let mut shown = config(&text);
    let steps = ["das", "grid"].map(|name| shown.step(setting(name), false));
    for change in steps.into_iter().chain([Change::Bind(binding("left"), key("tab"))]) {
        shown.apply(&change);
        text = edit(&text, &change).unwrap();
    }
    assert_eq!(
        text,
        "# mine\nDAS = 90 # quick\nsound = true\ngrid = false\n\n[keys]\n# left hand\nhold = \"left\" # near\nleft = \"tab\"\n"
    );
    assert_eq!(config(&text), shown);
    let found = edit("# only this", &Change::Set(setting("preset"), config("preset = 'vi'").into())).unwrap();
    assert_eq!(found, "# only this\npreset = \"vi\"\n");
}

#[test]
fn a_players_keys_lie_over_every_preset_and_outlive_it_until_they_are_reset() {
    const KEYS: &str = "[keys]\nhold = ['k', 'tab']\ndrop = 'space'\n";
    let (mut text, mut shown) = (KEYS.to_owned(), config(KEYS));
    for _ in Preset::VARIANTS {
        let change = shown.step(setting("preset"), true);
        shown.apply(&change);
        text = edit(&text, &change).unwrap();
        assert!(text.ends_with(KEYS) && config(&text) == shown, "{text}");
        assert_eq!(shown.keys.command(key("k")), Some(Command::Play(Action::Hold)));
    }
    assert_eq!(shown, config(KEYS));
    assert_eq!(edit(KEYS, &Change::Reset(binding("hold"))).unwrap(), "[keys]\ndrop = 'space'\n");
}

#[test]
fn the_keys_that_config_printed_can_be_made_to_follow_the_preset_at_once() {
    let printed = describe(&config("keys.hold = 'tab'")).replace("preset = \"arrows\"", "preset = \"wasd\"");
    let found = config(&edit(&printed, &Change::ResetCopies).unwrap());
    assert_eq!(found.keys, config("preset = 'wasd'\nkeys.hold = 'tab'").keys);
}

#[test]
fn a_reset_undoes_a_swap_and_keeps_the_comments() {
    let swapped = edit("das = 0\n", &Change::Bind(binding("drop"), key("x"))).unwrap();
    assert_eq!(config(&swapped).keys.of(Command::Play(Action::Cw)), [key("space")]);
    assert_eq!(edit(&swapped, &Change::Reset(binding("drop"))).unwrap(), "das = 0\n");
    let found =
        edit("# keys\n[keys]\n# my notes\ndrop = 'b' # why\n# end\n", &Change::Reset(binding("drop")))
            .unwrap();
    assert_eq!(found, "# keys\n# my notes\n# why\n# end\n");
}

#[test]
fn rebinding_changes_only_that_key_in_a_file_that_has_changed_meanwhile() {
    let (file, bind) =
        ("[keys]\nhold = 'tab'\nquit = 'm'\n", |name| Change::Bind(binding("pause"), key(name)));
    assert_eq!(edit(file, &bind("o")).unwrap(), format!("{file}pause = \"o\"\n"));
    assert_eq!(edit(file, &bind("m")).unwrap(), "[keys]\nhold = 'tab'\nquit = \"p\"\npause = \"m\"\n");
}

#[test]
fn only_keys_that_can_come_are_offered_and_free_ones_stand_in() {
    let xterm = Keyboard::default();
    let [kitty, console] =
        [Keyboard { reports_releases: true, ..xterm }, Keyboard { is_linux_console: true, ..xterm }];
    let offered = |settings, action, keyboard| {
        let (keys, command) = (config(settings).keys, Command::Play(action));
        let key = keys.first_on(command, keyboard)?;
        assert_eq!(keys.command_on(key, keyboard), Some(command));
        Some(key.name())
    };
    let on_each = |settings, action| {
        [kitty, xterm, console, Keyboard::WINDOWS].map(|it| offered(settings, action, it).unwrap_or_default())
    };
    assert_eq!(on_each("", Action::Leftmost), ["shift+left", "shift+left", "s", "shift+left"]);
    assert_eq!(on_each("preset = 'guideline'", Action::Rightmost), ["", "shift+right", "d", "shift+right"]);
    assert_eq!(on_each("preset = 'guideline'", Action::Ccw), ["ctrl", "z", "z", "z"]);
    assert_eq!(on_each("keys.hold = 'shift'", Action::Hold), ["shift", "c", "c", "c"]);
    assert_eq!(
        offered("preset = 'guideline'", Action::Hold, Keyboard { is_known_by_name: true, ..xterm }).unwrap(),
        "shift"
    );
    assert_eq!(on_each("keys.hold = 'f'", Action::Floor)[2], "");
    assert_eq!(config("").keys.command_on(key("s"), xterm), None);
}

#[test]
fn two_players_have_keys_and_handling_of_their_own() {
    let [first_hold, second_hold] = [7, 18].map(|number| &KeySet::TwoPlayers.bindings()[number]);
    let text = edit("keys.hold = 'tab'\nsecond_das = 80\n", &Change::Bind(first_hold, key("l"))).unwrap();
    assert!(text.ends_with("[two_players]\nfirst_hold = \"l\"\nsecond_hold = \"c\"\n"), "{text}");
    let set = config(&text);
    assert_eq!(set.seat_keys.command(key("c")), Some(second_hold.command));
    assert_eq!(
        (set.keys.command(key("tab")), set.keys.command(key("l"))),
        (Some(Command::Play(Action::Hold)), None)
    );
    let heading = set.tuned(crate::replay::parse("modoki replay 3\npeople keyboard").unwrap()).heading();
    assert!(
        heading.contains("\nrival das 8\nrival drop-guard 10\n") && !heading.contains("\ndas"),
        "{heading}"
    );
}
