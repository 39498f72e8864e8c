use std::time::{Duration, Instant};

use super::KeyUse::{self, *};
use super::{Control, KeyTracker};
use crate::config::tests::config;
use crate::game::Action::*;
use crate::game::Input::{self, Press, Release, Tap};
use crate::game::rules::MODERN;
use crate::round::Side;
use crate::terminal::Keyboard;
use crate::terminal::tests::raw_keys;

/// The names of the keys that go down.
fn meant(settings: &str, key_use: KeyUse, bytes: &str) -> Vec<String> {
    let (mut tracker, keys) = (KeyTracker::default(), config(settings).keys);
    let events = raw_keys(&[bytes]).into_iter().map(|raw| tracker.track(raw, Instant::now(), &keys, key_use));
    events.filter(|event| event.is_fresh()).map(|event| event.key.name()).collect()
}

/// The keys come 33 ms apart, as a terminal repeats them.
fn inputs(mut tracker: KeyTracker, settings: &str, bytes: &str) -> Vec<Input> {
    let (keys, start) = (config(settings).keys, Instant::now());
    let input = |(number, raw)| {
        let event = tracker.track(raw, start + Duration::from_millis(33) * number, &keys, Play);
        let action = keys.command(event.key).and_then(|command| command.action(&MODERN));
        Some(tracker.input(event, action.map(|action| Control { side: Side::First, action }))?.1)
    };
    (0..).zip(raw_keys(&[bytes])).filter_map(input).collect()
}

fn unix() -> KeyTracker {
    KeyTracker::default()
}

#[test]
fn keys_are_taps_until_a_release_has_come_and_a_held_keys_repeats_do_nothing() {
    let found = inputs(unix(), "", "\x1b[D\x1b[1;1:3D\x1b[D\x1b[1;1:2D\x1b[1;1:3D");
    assert_eq!(found, [Tap(Left), Press(Left), Release(Left)]);
    assert_eq!(inputs(unix(), "", "\x1b[32;1:2u\x1b[1;1:2D"), [Press(Left)]);
}

#[test]
fn a_second_press_on_windows_is_a_repeat() {
    assert_eq!(inputs(KeyTracker::new(Keyboard::WINDOWS), "", "xx\x1b[120;1:3u"), [Press(Cw), Release(Cw)]);
}

#[test]
fn a_held_space_without_releases_is_one_drop_unless_another_key_comes_between() {
    assert_eq!(inputs(unix(), "", &" ".repeat(20)).len(), 1);
    assert_eq!(inputs(unix(), "", " \x1b[D ").len(), 3);
}

#[test]
fn a_letter_of_another_script_is_its_base_key_unless_it_is_bound() {
    let russian = "\x1b[1089::99;5u\x1b[1103::122;5u\x1b[1081::113u\x1b[1095:1063:120;2u\x1b[1089::99u";
    assert_eq!(meant("", Play, russian), ["ctrl+c", "ctrl+z", "q", "x", "c"]);
    assert_eq!(meant("keys.hold = 'й'", Play, russian)[2], "й");
}

#[test]
fn a_latin_layout_goes_by_what_is_typed() {
    let [german_z, german_slash, french_a, french_e] = ["122::121", "55:47;2", "97::113", "233::50"];
    let bytes = [german_z, german_slash, french_a, french_e, "44:60;2"].map(|key| format!("\x1b[{key}u"));
    assert_eq!(meant("", Play, &bytes.concat()), ["z", "/", "a", "é", "<"]);
}

#[test]
fn a_key_comes_up_whatever_is_held_by_then() {
    let bytes = "\x1b[57441;2u\x1b[44:60;2u\x1b[57441;1:3u\x1b[44;3:3u";
    assert_eq!(inputs(unix(), "keys.left = '<'", bytes), [Press(Left), Release(Left)]);
}

#[test]
fn a_key_with_alt_super_or_an_unbound_ctrl_is_no_key() {
    let chords = "\x1br\x1b[114;3u\x1b[113;9u\x1b[1;3D\x0e";
    assert_eq!(meant("", Menu, chords), [""; 5]);
    assert_eq!(meant("", Rebinding, chords)[4], "ctrl+n");
    assert_eq!(meant("keys.hold = 'ctrl+n'", Play, "\x0e\x1b\x03"), ["ctrl+n", "ctrl+c"]);
}

#[test]
fn a_bound_modifier_is_a_key_and_in_play_modifies_no_other() {
    let bound = "[keys]\nhold = 'shift'\nccw = 'ctrl'\n180 = 'Left Alt'";
    let bytes = "\x1b[57447;2u\x1b[1;2D\x1b[57442;6u\x1b[57443;8u\x1b[120:88;8u\x1b[57447;7:3u";
    let expected = [Press(Hold), Press(Left), Press(Ccw), Press(Half), Press(Cw), Release(Hold)];
    assert_eq!(inputs(unix(), bound, bytes), expected);
    let chords = "\x1b[57442;5u\x1b[99;5u\x1b[122;5u";
    assert_eq!(meant(bound, Play, chords), ["lctrl", "c", "z"]);
    assert_eq!(meant(bound, Menu, chords), ["lctrl", "ctrl+c", "ctrl+z"]);
    assert_eq!(
        meant(bound, Play, "\x03\x1b[1;2D"),
        ["ctrl+c", "shift+left"],
        "where modifiers do not come alone"
    );
}

#[test]
fn the_side_that_is_not_bound_still_modifies() {
    let bytes = "\x1b[57441;2u\x1b[1;2D\x1b[57447;2u\x1b[1;2C";
    assert_eq!(meant("keys.hold = 'lshift'", Play, bytes), ["lshift", "left", "rshift", "shift+right"]);
}
