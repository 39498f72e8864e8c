//! How `modoki hint`, `modoki review` and `modoki verify` print a piece and a placement, as JSON and as text.
//!
//! A *placement* is the position in which a piece locks. The *coach* is the part of the program that judges
//! moves, and its [`Advice`] is a placement for the falling piece, followed by those that it plans next.

use serde::{Serialize, Serializer};

use crate::coach::Advice;
use crate::engine::{Placement, ShapeTable, TimedInput, find_keys};
use crate::game::{Action, Game, Input, Piece, PieceKind, Spin};
use crate::support::text::count_with_noun;

#[derive(Serialize)]
pub struct PieceJson {
    kind: PieceKind,
    /// The column and the row of each of the piece's four cells, counted from 0 at the top left of the board.
    pub cells: [[i32; 2]; 4],
}

impl From<Piece> for PieceJson {
    fn from(piece: Piece) -> PieceJson {
        PieceJson { kind: piece.kind, cells: piece.sorted_cells().map(|cell| [cell.x, cell.y]) }
    }
}

/// Returns the pieces that the coach would place after the one that `advice` is about.
pub fn planned_pieces(game: &Game, advice: &Advice) -> Vec<PieceJson> {
    let later_placements = &advice.placements[1..];
    later_placements.iter().map(|&placement| PieceJson::from(piece_at(game, placement))).collect()
}

/// Converts a placement from the compact form that the bot uses to a piece on the board of `game`.
fn piece_at(game: &Game, placement: Placement) -> Piece {
    ShapeTable::for_rules(game.rules).to_piece(placement)
}

/// The input that takes a piece to its placement.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum InputSequenceJson {
    /// The keys to tap, in order.
    Keys(#[serde(serialize_with = "serialize_keys")] Vec<Action>),
    /// Presses and releases, each with the number of the tick (the game's step of time) in which it happens.
    /// This is for rules such as `nes`, under which the timing of a key matters.
    Inputs(#[serde(serialize_with = "serialize_timed_inputs")] Vec<TimedInput>),
}

/// Writes each key by its name in replay files.
fn serialize_keys<S: Serializer>(keys: &[Action], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(keys.iter().map(Action::to_string))
}

/// Writes each input as a pair of its tick and its name in replay files.
fn serialize_timed_inputs<S: Serializer>(inputs: &[TimedInput], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(inputs.iter().map(|timed| (timed.tick, timed.input.to_string())))
}

impl InputSequenceJson {
    /// Uses either `keys` or `timed_inputs`, whichever suits the game's rules.
    fn new(game: &Game, keys: &[Action], timed_inputs: &[TimedInput]) -> InputSequenceJson {
        if game.rules.samples_keys_per_tick() {
            InputSequenceJson::Inputs(timed_inputs.to_vec())
        } else {
            InputSequenceJson::Keys(keys.to_vec())
        }
    }

    fn to_text(&self) -> String {
        let steps: Vec<String> = match self {
            InputSequenceJson::Keys(keys) => keys.chunk_by(Action::eq).map(describe_repeated_key).collect(),
            InputSequenceJson::Inputs(inputs) => inputs.iter().map(describe_timed_input).collect(),
        };
        if steps.is_empty() { "no keys".to_owned() } else { steps.join(", ") }
    }
}

/// Describes one or more consecutive taps of the same key, as in "left 3 times".
fn describe_repeated_key(taps: &[Action]) -> String {
    let key = describe_key(taps[0]);
    if taps.len() == 1 { key.to_owned() } else { format!("{key} {} times", taps.len()) }
}

/// Describes an input with its timing, as in "press left on frame 12".
fn describe_timed_input(timed: &TimedInput) -> String {
    let verb = match timed.input {
        Input::Tap(_) => "tap",
        Input::Press(_) => "press",
        Input::Release(_) => "release",
    };
    format!("{verb} {} on frame {}", describe_key(timed.input.action()), timed.tick)
}

/// Returns the words that players use for a key, which differ from its name in replay files.
fn describe_key(key: Action) -> &'static str {
    match key {
        Action::Left => "left",
        Action::Right => "right",
        Action::SoftDrop => "soft drop",
        Action::HardDrop => "hard drop",
        Action::RotateCw => "rotate right",
        Action::RotateCcw => "rotate left",
        Action::Rotate180 => "rotate 180",
        Action::Hold => "hold",
        Action::ToLeftWall => "move to left wall",
        Action::ToRightWall => "move to right wall",
        Action::ToFloor => "soft drop to floor",
    }
}

/// A placement, with what it clears and the input that plays it.
#[derive(Serialize)]
pub struct PlacementJson {
    #[serde(flatten)]
    piece: PieceJson,
    /// The kind of spin, or `None` if the placement is not one.
    spin: Option<Spin>,
    /// The name of that spin for people, such as "S-spin".
    #[serde(skip)]
    spin_title: Option<String>,
    /// The number of lines that it clears.
    lines: u32,
    #[serde(flatten)]
    input_sequence: InputSequenceJson,
    /// What the placement is good for. Only a placement that the coach recommends has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl PlacementJson {
    /// Describes a placement of the falling piece, with the fewest keys that reach it. Under rules in which
    /// the timing of keys matters, the given `timed_inputs` are printed in place of those keys.
    pub fn new(game: &Game, placement: Placement, timed_inputs: &[TimedInput]) -> PlacementJson {
        // The list of keys is empty if no sequence of taps reaches the placement.
        let keys = find_keys(game, placement).unwrap_or_default();
        PlacementJson::with_inputs(game, placement, InputSequenceJson::new(game, &keys, timed_inputs))
    }

    /// Describes the placement that the coach recommends, with the coach's keys and reason.
    pub fn from_advice(game: &Game, advice: &Advice) -> PlacementJson {
        let timed_inputs = &advice.inputs.timed_inputs;
        let input_sequence = InputSequenceJson::new(game, &advice.inputs.keys, timed_inputs);
        let mut placement = PlacementJson::with_inputs(game, advice.recommended_placement(), input_sequence);
        placement.reason = Some(advice.purpose.clone());
        placement
    }

    fn with_inputs(game: &Game, placement: Placement, input_sequence: InputSequenceJson) -> PlacementJson {
        let piece = piece_at(game, placement);
        let mut board_after_lock = game.board.clone();
        let rows_kept_above_board = game.rules.hidden_rows;
        board_after_lock.add_piece(&piece, rows_kept_above_board);
        PlacementJson {
            piece: PieceJson::from(piece),
            spin: (placement.spin != Spin::None).then_some(placement.spin),
            spin_title: placement.spin.title(placement.kind),
            lines: board_after_lock.full_rows().count(),
            input_sequence,
            reason: None,
        }
    }

    /// Returns the keys, followed by the spin, the cleared lines and the reason, where there are any.
    pub fn to_text(&self) -> String {
        let mut text = self.input_sequence.to_text();
        if let Some(spin_title) = &self.spin_title {
            text += &format!("; {spin_title}");
        }
        if self.lines > 0 {
            text += &format!("; clears {}", count_with_noun(self.lines, "line"));
        }
        if let Some(reason) = &self.reason {
            text += &format!(" ({reason})");
        }
        text
    }
}
