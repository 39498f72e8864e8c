//! Small games for the tests of any module.
//!
//! A script that was written from the description of the formats chose the placements and worked out the
//! totals. The files in `tests/data/import/` are these games, and `UPDATE_SAMPLES=1 cargo test samples`
//! writes them again.

use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};

use super::jstris_builder::{JstrisGame, SPRINT_20};
use super::tetrio_builder::{Container, TetrioGame, match_file};
use crate::import::{self, ImportedFile};
use crate::round::{Outcome, Side};

/// Returns the rounds of a league match between `ann` and `bo`, who win one each. Both send quads, cancel
/// garbage and clear some, until one of them drops their pieces in the middle.
///
/// | round | winner | length | pieces, lines and attack of `ann` | those of `bo` |
/// |---|---|---|---|---|
/// | 1 | `ann` | 20.4 s | 40, 8, 9 | 34, 13, 7 |
/// | 2 | `bo` | 16.8 s | 28, 8, 9 | 33, 12, 15 |
pub fn match_rounds() -> [[TetrioGame; 2]; 2] {
    let ann_first = TetrioGame::league(1002)
        .place(">>> h>>> . << h> h>> ha<<< a< a<< hc<<<< h >>> h>>> a <<< c> >>> >>> ha< c>>>> h>> ha c>>>")
        .place("c> c<<<< h<<< hf<< hf hc>>> h> c>>>> h<<< f>>> << . hc> h< >>> h a<<<<")
        .attack_at(731, 6, 1)
        .attack_at(875, 1, 1)
        .cleared(8, 9, 0)
        .at(1224.0)
        .ends_with("winner");
    let bo_first = TetrioGame::league(1002)
        .named("bo")
        .pace(36)
        .place(">>>> h>>>> > < ha<<< ha<<<< ha< > c <<< hf<< f<<< >> >>>> a>>>>> h>>> a> < hf>>> a<<<< >")
        .place("h<< c>>>> a<<< . . . . . . . . . .")
        .attack_at(611, 4, 0)
        .attack_at(941, 5, 2)
        .cleared(13, 7, 4);

    let opening = ">>> h> f>>> <<< h h<<< >> << h< a<<< h>>> > c>>> < h> hf>>> c>>>> h c<<<< a<< c<<<< c>>>>";
    let ann_second = TetrioGame::league(2022)
        .pace(36)
        .place(opening)
        .place(". . . . . .")
        .attack_at(521, 4, 0)
        .attack_at(671, 1, 1)
        .attack_at(971, 6, 2)
        .cleared(8, 9, 0);
    let bo_second = TetrioGame::league(2022)
        .named("bo")
        .place(opening)
        .place("h<< < >> h<< ha<<< f>>> >>> > h< c>>>> hc>>>")
        .attack_at(623, 4, 1)
        .attack_at(803, 5, 2)
        .cleared(12, 15, 4)
        .at(1008.0)
        .ends_with("winner");
    // As in real files, the order of the players changes from round to round.
    [[ann_first, bo_first], [bo_second, ann_second]]
}

/// Returns a TETR.IO game in which `ann` reaches her goal of 10 lines with 26 pieces in 13 seconds.
pub fn solo_game() -> TetrioGame {
    TetrioGame::new(42)
        .options(json!({"objective": {"type": "lines", "count": 10}}))
        .place("<<<< h< h< <<< h>>>> hc> h>>> f< >>>> f<< > c>>>> a>>> c>>>> f< ha<<<< a<< hc ha< a>>>>")
        .place("f>>>> a>> c<<< > < a<<<<")
        .cleared(10, 0, 0)
        .final_board(&["i.........", "i..oo....."])
        .ends_with("clear")
}

/// Returns a Jstris sprint of 20 lines with 53 pieces.
pub fn jstris_game() -> JstrisGame {
    JstrisGame::new("modoki", SPRINT_20)
        .place("<<< . << h>> >>>> hc>> <<< c>>> . c>>>> hc>>> f a>>>>> f>> >> . f<<< f<<< h<< h a<<< ha<<<<")
        .place("ha<< >> h >>>> f<<< < >> h> <<< >>>> hf>> hc>>>> h<<< < > f<<< f>>>> >> h< f> >>>> <<< h<<")
        .place("hc>>>> >> h<<< f ha<<<< c> < c>>>>")
}

/// Returns the `.ttrm` file of [`match_rounds`], in the new layout.
pub fn match_json() -> Value {
    match_file(Container::New, &match_rounds())
}

/// Returns the `.ttr` file of [`solo_game`], in the old layout.
pub fn solo_json() -> Value {
    solo_game().to_solo_file(Container::Old, "custom")
}

pub fn imported_match() -> ImportedFile {
    import::read(&match_json().to_string()).unwrap()
}

pub fn imported_solo_game() -> ImportedFile {
    import::read(&solo_json().to_string()).unwrap()
}

pub fn imported_jstris_game() -> ImportedFile {
    import::read(&jstris_game().to_compressed()).unwrap()
}

/// Returns the name and the text of each file in `tests/data/import/`.
pub fn files() -> [(&'static str, String); 4] {
    [
        ("match.ttrm", match_json().to_string()),
        ("solo.ttr", solo_json().to_string()),
        ("jstris.json", jstris_game().to_json().to_string()),
        ("jstris.txt", jstris_game().to_compressed()),
    ]
}

#[test]
fn the_files_for_the_tests_of_the_binary_hold_the_samples() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/import");
    for (name, text) in files() {
        if env::var_os("UPDATE_SAMPLES").is_some() {
            fs::write(folder.join(name), &text).unwrap();
        }
        assert!(fs::read_to_string(folder.join(name)).unwrap() == text, "{name} is out of date");
    }
}

/// Returns the pieces, the lines, the attack and the milliseconds of a game.
fn totals(file: &ImportedFile, index: usize, side: Side) -> (u32, u32, u32, u128) {
    let replay = file.replay(index, side).unwrap();
    let round = replay.play_to_end();
    let game = &round.first_player().game;
    (game.pieces_locked, game.lines, game.attack, replay.length(&round).as_millis())
}

#[test]
fn the_match_has_its_totals_and_winners_from_either_side() {
    let file = imported_match();
    let ann = file.side_of("ann").unwrap();
    let bo = file.side_of("BO").unwrap();
    assert_eq!(totals(&file, 0, ann), (40, 8, 9, 20_400));
    assert_eq!(totals(&file, 0, bo), (34, 13, 7, 20_400));
    assert_eq!(totals(&file, 1, ann), (28, 8, 9, 16_800));
    assert_eq!(totals(&file, 1, bo), (33, 12, 15, 16_800));
    for (index, side, winner) in [(0, ann, Side::First), (0, bo, Side::Second), (1, ann, Side::Second)] {
        assert_eq!(file.replay(index, side).unwrap().play_to_end().outcome(), Some(Outcome::Won(winner)));
    }
}

#[test]
fn the_single_player_games_have_their_totals() {
    let (pieces, lines, _, milliseconds) = totals(&imported_solo_game(), 0, Side::First);
    assert_eq!((pieces, lines, milliseconds), (26, 10, 13_000));
    let (pieces, lines, _, _) = totals(&imported_jstris_game(), 0, Side::First);
    assert_eq!((pieces, lines), (53, 20));
}
