//! Keeps keys that were meant for a round from answering the question that follows it.

use std::time::{Duration, Instant};

const STILLNESS: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Afterplay {
    until: Option<Instant>,
}

impl Afterplay {
    pub fn saw_play(&mut self, now: Instant) {
        self.until = Some(now + STILLNESS);
    }

    /// A key that plays is for the last round until such keys have been still for a moment.
    pub fn swallows(&mut self, pressed: Instant) -> bool {
        let is_for_play = self.until.is_some_and(|until| pressed < until);
        if is_for_play {
            self.saw_play(pressed);
        }
        is_for_play
    }
}

#[test]
fn keys_are_swallowed_until_a_second_of_stillness() {
    let (mut afterplay, start) = (Afterplay::default(), Instant::now());
    assert!(!afterplay.swallows(start));
    afterplay.saw_play(start);
    let swallowed = [900, 1800, 2700, 3700].map(|ms| afterplay.swallows(start + Duration::from_millis(ms)));
    assert_eq!(swallowed, [true, true, true, false]);
}
