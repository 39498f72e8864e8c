//! Small games for the tests of what a review says about speed and about versus.
//!
//! Every piece is an O, and five of them side by side clear two lines. The tests choose which pieces count as
//! mistakes, so that they do not depend on how moves are graded.

use std::ops::RangeInclusive;

use super::incident::{Damage, Incident};
use super::{Grade, Review};
use crate::replay::{self, Replay};

/// The fewest keys for each of the five places of an O, from the left.
const KEYS_BY_PLACE: [&[&str]; 5] =
    [&["leftmost"], &["left", "left"], &[], &["right", "right"], &["rightmost"]];
/// The ticks between two keys of one piece.
const KEY_GAP_TICKS: u32 = 5;
/// A floor on which five O pieces clear two lines without emptying the board.
pub const FLOOR: &str = "row .XXXXXXXXX\n";

/// The timed lines of a replay.
#[derive(Default)]
pub struct Script {
    lines: Vec<(u32, String)>,
    /// The word that marks the second player's lines, or nothing for the first player's.
    prefix: &'static str,
    tick: u32,
    piece_count: usize,
    end_tick: Option<u32>,
}

impl Script {
    pub fn for_opponent() -> Script {
        Script { prefix: "rival ", ..Script::default() }
    }

    pub fn wait(mut self, ticks: u32) -> Script {
        self.tick += ticks;
        self
    }

    /// Adds a line such as `forfeit` at the current tick.
    pub fn event(mut self, text: &str) -> Script {
        self.lines.push((self.tick, format!("{}{text}", self.prefix)));
        self
    }

    /// Plays a piece that takes `ticks`, and ends with these keys and a hard drop.
    pub fn piece(mut self, keys: &[&str], ticks: u32) -> Script {
        self = self.wait(ticks - keys.len() as u32 * KEY_GAP_TICKS);
        for key in keys {
            self = self.event(key).wait(KEY_GAP_TICKS);
        }
        self.piece_count += 1;
        self.event("drop")
    }

    /// Places `count` pieces side by side with the fewest keys, each in `ticks`.
    pub fn flat(mut self, count: usize, ticks: u32) -> Script {
        for _ in 0..count {
            let keys = KEYS_BY_PLACE[self.piece_count % KEYS_BY_PLACE.len()];
            self = self.piece(keys, ticks);
        }
        self
    }

    /// Drops `count` pieces on top of each other, each in `ticks`.
    pub fn tower(self, count: usize, ticks: u32) -> Script {
        (0..count).fold(self, |script, _| script.piece(&[], ticks))
    }

    /// Adds the lines of the other player.
    pub fn against(mut self, opponent: Script) -> Script {
        self.lines.extend(opponent.lines);
        self.lines.sort_by_key(|&(tick, _)| tick);
        self
    }

    /// Lets the game run on without any more keys, until this tick or its end.
    pub fn until(mut self, tick: u32) -> Script {
        self.end_tick = Some(tick);
        self
    }

    /// Returns the replay under the modern rules whose further `settings` are these lines.
    pub fn to_replay(&self, settings: &str) -> Replay {
        let events: String = self.lines.iter().map(|(tick, text)| format!("{tick} {text}\n")).collect();
        let end = self.end_tick.map(|tick| format!("end {tick}\n")).unwrap_or_default();
        let queue = "O".repeat(250);
        replay::parse(&format!("modoki replay 3\nrules modern\nqueue {queue}\n{settings}{events}{end}"))
            .unwrap()
    }

    /// Returns a sprint of eight lines, which 20 pieces fill.
    pub fn to_sprint(&self) -> Replay {
        self.to_replay("mode sprint\ngoal 8\n")
    }

    /// Returns a round against the computer, in which both boards start with `rows`.
    pub fn to_bot_round(&self, rows: &str) -> Replay {
        self.to_replay(&format!("mode versus\nopponent 3\n{rows}"))
    }

    /// Returns a round between Ann and Bo over a network, in which garbage arrives as the script says.
    pub fn to_network_round(&self) -> Replay {
        self.to_replay("mode versus\npeople network\nseat 0\nfirst-to 1\nname Ann\nrival name Bo\n")
    }
}

/// Returns a round in which the computer empties its board twice in a second, while the player hardly moves.
pub fn round_lost_to_spike() -> Replay {
    let opponent = Script::for_opponent().wait(500).flat(10, 20);
    Script::default().flat(1, 200).wait(500).flat(3, 40).against(opponent).to_bot_round("")
}

/// Reviews a game, and replaces its mistakes with misdrops whose repairs are these pieces. One that
/// lasts until the final piece is never repaired.
pub fn review_with_misdrops(replay: &Replay, misdrops: &[RangeInclusive<usize>]) -> Review {
    let mut review = super::review(replay, &|_done, _total| true).unwrap();
    let last_piece = review.verdicts.len().saturating_sub(1);
    let to_incident = |pieces: &RangeInclusive<usize>| Incident {
        blamed_piece: *pieces.start(),
        pieces: pieces.clone(),
        damage: if *pieces.end() == last_piece {
            Damage::NeverRepaired
        } else {
            Damage::RepairedBy(*pieces.end())
        },
        loss: 500,
    };
    review.set_incidents(misdrops.iter().map(to_incident).collect());
    review.turning_point = None;
    for verdict in &mut review.verdicts {
        verdict.flaw = None;
        verdict.grade = Grade::Good;
        verdict.ends_game = false;
    }
    for pieces in misdrops {
        review.verdicts[*pieces.start()].grade = Grade::Mistake;
    }
    review
}
