//! Writes small Jstris replays for tests.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::tetrio_builder::merge;

// The values of the header's `m`.
pub const SPRINT_20: u32 = 0x1_0002;
pub const FREE_PLAY: u32 = 0x2_0001;
pub const CHEESE_10: u32 = 0x3_0001;

// The codes of the actions that have further bits.
pub const GARBAGE: u32 = 11;
pub const GARBAGE_BAR: u32 = 13;
pub const REPEAT: u32 = 14;
pub const AUXILIARY: u32 = 15;

/// Every game starts at 2026-05-06 12:00 UTC.
pub const START_MILLISECONDS: u64 = 1_778_068_800_000;
/// The time from one action of [`JstrisGame::act`] to the next.
pub const ACTION_MILLISECONDS: u64 = 100;

/// A replay with a clock that starts at 0. The game ends at the clock.
#[derive(Clone)]
pub struct JstrisGame {
    header: Value,
    bits: Vec<bool>,
    milliseconds: u64,
}

impl JstrisGame {
    pub fn new(seed: &str, mode: u32) -> JstrisGame {
        let header = json!({"v": 3.3, "seed": seed, "m": mode, "r": 0, "softDropId": 4, "das": 100});
        JstrisGame { header, bits: Vec::new(), milliseconds: 0 }
    }

    /// Adds or replaces the members of the header that this object has.
    pub fn header(mut self, members: Value) -> JstrisGame {
        merge(&mut self.header, members);
        self
    }

    pub fn wait(mut self, milliseconds: u64) -> JstrisGame {
        self.milliseconds += milliseconds;
        self
    }

    /// Adds a number to the stream, with its most significant bit first.
    pub fn bits(mut self, number: u32, bit_count: u32) -> JstrisGame {
        self.bits.extend((0..bit_count).rev().map(|index| number >> index & 1 == 1));
        self
    }

    /// Adds the time and the code of an action, without advancing the clock.
    pub fn code(self, code: u32) -> JstrisGame {
        let short_time = (self.milliseconds % 4094) as u32;
        self.bits(short_time, 12).bits(code, 4)
    }

    pub fn garbage(self, rows: u32, hole_column: u32) -> JstrisGame {
        self.code(GARBAGE).bits(rows, 5).bits(hole_column, 4)
    }

    /// Advances the clock and adds an action for each letter.
    ///
    /// `<` and `>` move by one column and `[` and `]` to the wall, `c`, `a` and `f` rotate clockwise,
    /// counter-clockwise and by 180, `h` holds, `s` toggles soft drop, `v` falls, and `.` hard-drops.
    pub fn act(mut self, letters: &str) -> JstrisGame {
        const LETTERS_BY_CODE: &str = "<>[]acf.svh";
        for letter in letters.chars() {
            self = self.wait(ACTION_MILLISECONDS).code(LETTERS_BY_CODE.find(letter).unwrap() as u32);
        }
        self
    }

    /// Places one piece for each word, with the letters of [`JstrisGame::act`] and then a hard drop.
    pub fn place(self, words: &str) -> JstrisGame {
        words.split_whitespace().fold(self, |game, word| game.act(word.trim_matches('.')).act("."))
    }

    pub fn to_json(&self) -> Value {
        // Jstris fills the stream with ones up to a multiple of 32 bits, and those mark its end.
        let mut bits = self.bits.clone();
        bits.resize(bits.len().next_multiple_of(32), true);
        let to_byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let bytes: Vec<u8> = bits.chunks(8).map(to_byte).collect();

        let end = START_MILLISECONDS + self.milliseconds;
        let mut header = json!({"gameStart": START_MILLISECONDS, "gameEnd": end});
        merge(&mut header, self.header.clone());
        json!({"c": header, "d": STANDARD.encode(bytes)})
    }

    /// Returns the text that the site shows.
    pub fn to_compressed(&self) -> String {
        lz_str::compress_to_encoded_uri_component(self.to_json().to_string().as_str())
    }
}
