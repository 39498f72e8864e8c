//! Finds the options of a TETR.IO game that the simulator lacks.

use crate::game::{BUFFER_ROWS, HEIGHT, WIDTH};
use crate::import::ImportError;
use crate::import::members::Members;
use crate::support::text::quoted;

/// The options that name a rule. Each has its key, what an error calls it, and its supported values.
const CHOICES: [(&str, &str, &[&str]); 5] = [
    ("survivalmode", "garbage that the game makes itself, in the survival mode", &["none"]),
    ("garbageentry", "the garbage entry", &["instant"]),
    ("bagtype", "the bag type", &["7-bag", "7bag"]),
    ("kickset", "the kick table", &["SRS+"]),
    ("combotable", "the combo table", &["multiplier"]),
];

/// The options that must be off or 0. Each has its key, and what an error calls a game that uses it.
const FEATURES: [(&str, &str); 6] = [
    ("are", "a game with a delay between pieces (ARE)"),
    ("lineclear_are", "a game with a delay between pieces (ARE)"),
    ("infinite_movement", "a game with infinite movement"),
    ("infinitemovement", "a game with infinite movement"),
    ("infinite_hold", "a game with infinite hold"),
    ("inverted", "a game with inverted controls"),
];

/// The options for garbage that the simulator ignores, each with the value that it assumes.
const ASSUMED_GARBAGE_NUMBERS: [(&str, f64); 12] = [
    ("cancelmultiplier", 1.0),
    ("garbageabsolutecap", 0.0),
    ("garbagecapincrease", 0.0),
    ("garbageholesize", 1.0),
    ("garbagephase", 0.0),
    ("garbagequeue", 0.0),
    ("messiness_center", 0.0),
    ("messiness_nosame", 0.0),
    ("messiness_timeout", 0.0),
    ("receivemultiplier", 1.0),
    ("shielded", 0.0),
    ("usebombs", 0.0),
];
const ASSUMED_GARBAGE_CHOICES: [(&str, &str); 2] =
    [("garbageblocking", "combo blocking"), ("passthrough", "zero")];

/// Refuses a game that the simulator cannot play at all.
pub fn check(options: &Members) -> Result<(), ImportError> {
    if options.text("bagtype").as_deref() == Some("zenith") {
        return Err(ImportError::unsupported("Quick Play"));
    }
    check_board(options)?;
    for (key, name, supported) in CHOICES {
        if let Some(value) = options.text(key).filter(|value| !supported.contains(&value.as_str())) {
            return Err(ImportError::unsupported(format!("{name} {}", quoted(&value))));
        }
    }
    for (key, name) in FEATURES {
        if options.flag(key)? == Some(true) {
            return Err(ImportError::unsupported(name));
        }
    }
    Ok(())
}

fn check_board(options: &Members) -> Result<(), ImportError> {
    let width = options.whole("boardwidth")?.unwrap_or(WIDTH);
    let height = options.whole("boardheight")?.unwrap_or(HEIGHT);
    if width != WIDTH || height != HEIGHT {
        return Err(ImportError::unsupported(format!("a board of {width} columns and {height} rows")));
    }
    let hidden_rows = options.whole("boardbuffer")?.unwrap_or(BUFFER_ROWS);
    if hidden_rows != BUFFER_ROWS {
        return Err(ImportError::unsupported(format!("a board with {hidden_rows} hidden rows")));
    }
    if options.text("map").is_some() {
        return Err(ImportError::unsupported("a game that starts on a map"));
    }
    Ok(())
}

/// Returns the key of an option for garbage that does not have the value which the simulator assumes.
///
/// Such an option can move a hole, or change when a row rises, without changing any total.
pub fn find_ignored_garbage_option(options: &Members) -> Option<&'static str> {
    for (key, assumed) in ASSUMED_GARBAGE_NUMBERS {
        if !options.number(key).is_ok_and(|value| value.is_none_or(|value| value == assumed)) {
            return Some(key);
        }
    }
    let differs = |&(key, assumed): &(&str, &str)| options.text(key).is_some_and(|value| value != assumed);
    ASSUMED_GARBAGE_CHOICES.into_iter().find(differs).map(|(key, _)| key)
}
