//! `modoki hint` and `modoki review`, printed.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde::Serialize;

use super::output::{CommandResult, PieceJson, print, print_json, warn};
use super::source;
use crate::coach::{self, Advice, Asker, Grade, Hint, Review};
use crate::engine::{Placement, Shapes, TimedInput, keys_to};
use crate::game::{Action, Game, Kind, Spin};
use crate::replay::{Replay, TimedEvent, Timeline};
use crate::round::Side;
use crate::store::Store;
use crate::support::text::{counted, percent};

/// A place, with the rows that it clears and the keys that get there.
#[derive(Serialize)]
struct Place {
    #[serde(flatten)]
    piece: PieceJson,
    spin: Option<Spin>,
    lines: u32,
    #[serde(flatten)]
    way: WayJson,
    /// What it is good for, if the coach puts it forward.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum WayJson {
    Keys(Vec<&'static str>),
    /// Where keys are sampled: each a tick and an input, as a replay writes them.
    Inputs(Vec<(u32, String)>),
}

impl WayJson {
    fn new(game: &Game, keys: &[Action], inputs: &[TimedInput]) -> WayJson {
        match game.rules.samples_keys() {
            true => {
                WayJson::Inputs(inputs.iter().map(|timed| (timed.tick, timed.input.to_string())).collect())
            }
            false => WayJson::Keys(keys.iter().map(|&key| key.into()).collect()),
        }
    }
}

#[derive(Serialize)]
struct Hints {
    placements: Vec<Place>,
    perfect_clear: Option<PerfectClear>,
}

#[derive(Serialize)]
struct PerfectClear {
    /// Its keys may start with hold.
    first: Place,
    /// The pieces that follow.
    line: Vec<PieceJson>,
}

#[derive(Serialize)]
struct ReviewJson {
    pieces: u32,
    accuracy: Option<u8>,
    finesse: Finesse,
    worth: Vec<u64>,
    mistakes: Vec<MistakeJson>,
    /// Each move that gave one up.
    missed_perfect_clears: Vec<MistakeJson>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    piece: usize,
    kind: Kind,
    loss: f64,
    grade: Grade,
    reason: Option<String>,
}

#[derive(Serialize)]
struct Finesse {
    keys: u32,
    faults: u32,
}

#[derive(Serialize)]
struct MistakeJson {
    piece: usize,
    tick: u32,
    milliseconds: u64,
    grade: Grade,
    turning_point: bool,
    loss: f64,
    reason: Option<String>,
    board: Vec<String>,
    played: Place,
    better: Place,
    /// The pieces that follow the better move.
    line: Vec<PieceJson>,
}

impl Place {
    fn new(game: &Game, placement: Placement, way: WayJson) -> Place {
        let shapes = Shapes::of(game.rules);
        let (mut board, piece) = (game.board.clone(), shapes.piece(placement));
        board.freeze(&piece, game.rules.hidden_rows);
        let spin = Some(placement.spin).filter(|&spin| spin != Spin::None);
        Place { piece: piece.into(), spin, lines: board.full_rows().count(), way, reason: None }
    }

    /// With these inputs where keys are sampled, and else with the fewest keys.
    fn of(game: &Game, placement: Placement, inputs: &[TimedInput]) -> Place {
        Place::new(game, placement, WayJson::new(game, &keys_to(game, placement).unwrap_or_default(), inputs))
    }

    fn advised(game: &Game, advice: &Advice) -> Place {
        let way = WayJson::new(game, &advice.route.keys, &advice.route.inputs);
        Place { reason: Some(advice.purpose.clone()), ..Place::new(game, advice.line[0], way) }
    }

    fn in_words(&self) -> String {
        let spin = self.spin.map(|spin| format!(", {spin} spin")).unwrap_or_default();
        let lines = if self.lines > 0 { format!(", {}", counted(self.lines, "line")) } else { String::new() };
        let reason = self.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        let way = match &self.way {
            WayJson::Keys(keys) => keys.join(" "),
            WayJson::Inputs(inputs) => {
                Vec::from_iter(inputs.iter().map(|(tick, input)| format!("{tick} {input}"))).join(", ")
            }
        };
        way + &spin + &lines + &reason
    }
}

pub fn hint(path: &Path, as_json: bool) -> CommandResult {
    let replay = source::load(path)?;
    let seat = replay.play().first().clone();
    let game = &seat.game;
    coach::check(game.rules)?;
    let Hint { places, perfect_clear, .. } =
        coach::hint(&replay, &seat, Asker::Program, &|| false).unwrap_or_default();
    let mut placements =
        Vec::from_iter(places.iter().map(|advice| Place::of(game, advice.line[0], &advice.route.inputs)));
    if let Some((first, advice)) = placements.first_mut().zip(places.first()) {
        first.reason = Some(advice.purpose.clone());
    }
    let mut lines = Vec::from_iter(
        (1..).zip(&placements).map(|(rank, place)| format!("{rank:>3}  {}", place.in_words())),
    );
    if let Some(advice) = perfect_clear.as_ref().filter(|&advice| places.first() != Some(advice)) {
        lines.insert(0, format!("With hold: {}", Place::advised(game, advice).in_words()));
    }
    let perfect_clear = perfect_clear.map(|advice| PerfectClear {
        first: Place::advised(game, &advice),
        line: later_pieces(game, &advice),
    });
    match as_json {
        true => print_json(&Hints { placements, perfect_clear }),
        false if game.piece().is_some() && placements.is_empty() => print("The piece has no place in reach."),
        false if placements.is_empty() => print("No piece is falling at the end of this file."),
        false => print(lines.join("\n")),
    }
}

fn later_pieces(game: &Game, advice: &Advice) -> Vec<PieceJson> {
    advice.line[1..].iter().map(|&next| Shapes::of(game.rules).piece(next).into()).collect()
}

/// From a piece's start to its lock.
fn inputs_played(piece: usize, timeline: &Timeline) -> Vec<TimedInput> {
    let (replay, start) = (&timeline.replay, timeline.at_piece(piece as u32));
    let lock = start.clone().run(replay, |moment| moment.game().pieces as usize > piece);
    let as_input =
        |timed: &TimedEvent| Some(TimedInput { tick: timed.tick, input: timed.key_of(Side::First)? });
    replay.events[start.played..lock.played].iter().filter_map(as_input).collect()
}

fn mistake_json(review: &Review, piece: usize, timeline: &Timeline) -> MistakeJson {
    let (verdict, moment) = (&review.verdicts[piece], timeline.at_piece(piece as u32));
    let (before, better) = (moment.game(), &verdict.better);
    MistakeJson {
        piece: piece + 1,
        tick: before.ticks,
        milliseconds: before.time().as_millis() as u64,
        grade: verdict.grade,
        turning_point: review.turning_point == Some(piece),
        loss: verdict.points(),
        reason: verdict.reason(),
        board: before.board.to_text(),
        played: Place::of(before, verdict.played, &inputs_played(piece, timeline)),
        better: Place::advised(before, better),
        line: later_pieces(before, better),
    }
}

/// A long game's progress shows on standard error, if someone is looking at that.
fn review_with_progress(replay: &Replay) -> Option<Review> {
    const LONG: u32 = 1000;
    let is_watched = io::stderr().is_terminal();
    coach::review(replay, &|done, all| {
        if is_watched && all >= LONG && (done % 100 == 1 || done + 1 == all) {
            let words =
                if done + 1 == all { String::new() } else { format!("Reviewing: {}%", percent(done, all)) };
            let _ = write!(io::stderr(), "\r{words:20}\r");
        }
        true
    })
}

pub fn print_review(store: &Store, replay: Replay, as_json: bool) -> CommandResult {
    let review = review_with_progress(&replay).ok_or("the game could not be reviewed")?;
    if let Some(kept) = replay.id.as_ref().map(|id| review.kept(id)).filter(|kept| store.lacks(kept)) {
        warn(store.add(&kept).err().map(|cause| format!("the review was not kept: {cause}")));
    }
    let timeline = Timeline::new(replay, &|_, _| true);
    if !as_json {
        let mut text = review.headline();
        for piece in review.worth_a_look() {
            let better =
                Place::advised(timeline.at_piece(piece as u32).game(), &review.verdicts[piece].better);
            text += &format!(
                "\n{} ({}). Better: {}",
                review.spell(piece),
                review.label(piece),
                better.in_words()
            );
        }
        return print(text);
    }
    let as_mistake = |piece: usize| mistake_json(&review, piece, &timeline);
    let mistakes = review.listed.iter().copied().map(as_mistake).collect();
    let missed = (0..review.verdicts.len()).filter(|&piece| review.verdicts[piece].misses_perfect_clear);
    let (missed_perfect_clears, mut moves) = (missed.map(as_mistake).collect(), Vec::new());
    for (piece, verdict) in (1..).zip(&review.verdicts) {
        let (kind, loss, reason) = (verdict.played.kind, verdict.points(), verdict.reason());
        moves.push(MoveJson { piece, kind, loss, grade: verdict.grade, reason });
    }
    let (accuracy, Review { end, worth, .. }) = (review.accuracy(), review);
    let finesse = Finesse { keys: end.tally.keys, faults: end.tally.faults };
    print_json(&ReviewJson {
        pieces: end.game.pieces,
        accuracy,
        finesse,
        worth,
        mistakes,
        missed_perfect_clears,
        moves,
    })
}
