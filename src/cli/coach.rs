//! `modoki hint` and `modoki review`, printed.

use std::path::Path;

use serde::Serialize;

use super::output::{Outcome, PieceJson, print, print_json};
use super::source;
use crate::coach::{self, Mistake};
use crate::engine::{Placement, Shapes, keys_to};
use crate::game::{Game, Spin};
use crate::replay::Replay;
use crate::support::text::counted;

/// A place, with the rows that it clears and the keys that get there.
#[derive(Serialize)]
struct Place {
    #[serde(flatten)]
    piece: PieceJson,
    spin: Option<Spin>,
    lines: u32,
    keys: Vec<&'static str>,
}

#[derive(Serialize)]
struct Hints {
    placements: Vec<Place>,
}

#[derive(Serialize)]
struct ReviewJson {
    pieces: u32,
    accuracy: Option<u32>,
    finesse: Finesse,
    worth: Vec<u64>,
    mistakes: Vec<MistakeJson>,
}

#[derive(Serialize)]
struct Finesse {
    keys: u32,
    faults: u32,
}

#[derive(Serialize)]
struct MistakeJson {
    piece: u32,
    tick: u32,
    grade: String,
    loss: f64,
    reason: Option<String>,
    board: Vec<String>,
    played: Place,
    better: Place,
}

impl Place {
    fn of(game: &Game, placement: Placement) -> Place {
        let (mut after, mut keys) = (game.clone(), Vec::new());
        for key in keys_to(game, placement).unwrap_or_default() {
            after.act(key);
            keys.push(key.into());
        }
        let piece = Shapes::of(game.rules).piece(placement).into();
        let spin = Some(placement.spin).filter(|&spin| spin != Spin::None);
        Place { piece, spin, lines: after.lines - game.lines, keys }
    }

    fn in_words(&self) -> String {
        let spin = self.spin.map(|spin| format!(", {spin} spin")).unwrap_or_default();
        let lines = if self.lines > 0 { format!(", {}", counted(self.lines, "line")) } else { String::new() };
        self.keys.join(" ") + &spin + &lines
    }
}

pub fn hint(path: &Path, as_json: bool) -> Outcome {
    let game = &source::load(path)?.play().first().game.clone();
    coach::check(game.rules)?;
    let best_first = coach::hints(game, false, &|| false);
    let placements: Vec<Place> = best_first.into_iter().map(|place| Place::of(game, place)).collect();
    let lines = (1..).zip(&placements).map(|(rank, place)| format!("{rank:>3}  {}", place.in_words()));
    match as_json {
        true => print_json(&Hints { placements }),
        false if placements.is_empty() => print("No piece is falling at the end of this file."),
        false => print(lines.collect::<Vec<String>>().join("\n")),
    }
}

fn mistake_json(Mistake { before, verdict, .. }: &Mistake) -> MistakeJson {
    MistakeJson {
        piece: before.pieces + 1,
        tick: before.ticks,
        grade: verdict.grade().to_string(),
        loss: verdict.cost(),
        reason: verdict.reason.clone(),
        board: before.board.to_text(),
        played: Place::of(before, verdict.played),
        better: Place::of(before, verdict.best),
    }
}

pub fn print_review(replay: &Replay, as_json: bool) -> Outcome {
    let review = coach::review(replay, &|_, _| true).ok_or("the game could not be reviewed")?;
    let (mut text, mistakes) = (review.headline(), Vec::from_iter(review.mistakes.iter().map(mistake_json)));
    for (mistake, MistakeJson { grade, better, .. }) in review.mistakes.iter().zip(&mistakes) {
        text += &format!("\n{mistake} ({grade}). Better: {}", better.in_words());
    }
    let coach::Review { end, accuracy, worth, .. } = review;
    let (pieces, finesse) = (end.game.pieces, Finesse { keys: end.tally.keys, faults: end.tally.faults });
    if as_json { print_json(&ReviewJson { pieces, accuracy, finesse, worth, mistakes }) } else { print(text) }
}
