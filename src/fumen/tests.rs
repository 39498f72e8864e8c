use serde_json::{Value, json};

use super::comment::Comment;
use super::escapes::{escape, unescape};
use super::field::{DIGITS, FumenField};
use super::quiz::Quiz;
use super::read::pages;
use super::*;
use crate::game::board::{EMPTY_ROW, row_to_text};
use crate::game::location::Location;
use crate::game::mode::{DIG, ENDLESS, PRACTICE};
use crate::game::rules::MODERN;
use crate::game::tests::{any_setup, dice};
use crate::game::{Block, Game, Kind, Row, Rules, Setup};
use crate::replay::tests::any_recording;
use crate::replay::{self, Replay};

const SLOT: &str = "v115@HhD8FeC8CeH8AeE8JeFLJvhBpoBAAA";

#[test]
fn strings_from_another_encoder_give_their_pages() {
    let files = [
        include_str!("../../tests/golden/fumen.json"),
        include_str!("../../tests/golden/fumen-unusual.json"),
    ];
    for vector in files.into_iter().flat_map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()) {
        let pages: Vec<_> = pages(vector["fumen"].as_str().unwrap()).unwrap().map(Result::unwrap).collect();
        assert_eq!(pages.len(), vector["pages"].as_array().unwrap().len());
        for (page, expected) in pages.iter().zip(vector["pages"].as_array().unwrap()) {
            assert_eq!(json!(page.rows.iter().map(row_to_text).collect::<Vec<_>>()), expected["board"]);
            let mut cells = page.piece.map(|piece| piece.place().map(|cell| [cell.x, 19 - cell.y]));
            cells.iter_mut().for_each(|cells| cells.sort());
            assert_eq!(json!(cells), expected["piece"]["cells"]);
        }
    }
}

#[test]
fn a_board_is_written_as_that_encoder_writes_it() {
    for fumen in ["v115@vhAAgH", "v115@HhD8FeC8CeH8AeE8JeAgH"] {
        assert_eq!(export(&Replay::from(position(fumen).unwrap())), fumen);
    }
}

fn as_text(rows: &[Row]) -> Vec<String> {
    rows.iter().map(row_to_text).collect()
}

#[test]
fn an_export_reads_back_piece_by_piece_and_ends_on_the_last_board() {
    for (rules, seed) in Rules::ALL.into_iter().flat_map(|rules| (0..30).map(move |seed| (rules, seed))) {
        let setup = match seed % 3 {
            0 => Setup { mode: &DIG, rows: Vec::new(), ..any_setup(rules, seed) },
            1 => Setup { mode: &ENDLESS, ..any_setup(rules, seed) },
            _ => Setup { mode: &PRACTICE, ..any_setup(rules, seed) },
        };
        let replay = any_recording(setup, 4000).replay;
        let pages: Vec<_> = pages(&export(&replay)).unwrap().map(Result::unwrap).collect();
        let game = replay.play().first().game.clone();
        let last = pages.last().unwrap();
        assert!(
            pages.len() as u32 == game.pieces
                || pages.len() as u32 == game.pieces + 1 && last.piece.is_none()
        );
        for (page, turn) in pages.iter().zip(replay.moves()) {
            let was_emptied = game.mode.sandbox && page.rows.is_empty();
            assert!(was_emptied || as_text(&page.rows) == turn.before.rows());
            let place = turn.locked.piece.place();
            assert_eq!(page.piece.map(Location::place), Some(place).filter(|_| place[0].y >= -3));
        }
        let end = FumenField::from_rows(&last.rows).after(last.piece, 0);
        assert_eq!(end, FumenField::from_rows(&game.position(0).rows), "{} {seed}", rules.name);
    }
}

fn exported_boards(lines: &str) -> Vec<Vec<String>> {
    let fumen = export(&replay::parse(&format!("modoki replay 1\n{lines}")).unwrap());
    pages(&fumen).unwrap().map(|page| as_text(&page.unwrap().rows)).collect()
}

#[test]
fn cells_that_vanish_above_the_top_are_not_on_the_last_page() {
    let boards = exported_boards(&format!("rules space\nqueue T\n{}0 drop", "row ...XXXX...\n".repeat(19)));
    assert_eq!((boards.len(), boards[1].len(), &*boards[1][0]), (2, 20, "...TTT...."));
}

#[test]
fn a_page_shows_a_board_that_a_hold_emptied() {
    let tower = "row ......X...\n".repeat(21);
    let boards = exported_boards(&format!("rules modern\nmode practice\nqueue TI\n{tower}0 hold\n0 drop"));
    assert_eq!(boards, [Vec::<String>::new()]);
}

#[test]
fn a_full_row_that_no_piece_has_cleared_is_exported_without_a_lock() {
    let replay = replay::parse("modoki replay 1\nrow XXXXXXXXXX").unwrap();
    assert_eq!(export(&replay), "v115@bhJ8JeAgl");
}

#[test]
fn links_hold_the_same_position() {
    let links = [
        format!("https://example.org/?{SLOT}#top"),
        format!("see x/#?d={}&a=1", SLOT.replace('@', "%40").replace('v', "%76").replacen("%76", "m", 1)),
    ];
    for link in links {
        assert_eq!(position(&find(&link).unwrap()), position(SLOT));
    }
    assert_eq!(*position(SLOT).unwrap().queue, [Kind::T]);
    assert_eq!(find("game-v115.replay"), None);
}

#[test]
fn white_space_may_part_a_fumen_anywhere() {
    for at in "v115@".len()..SLOT.len() {
        for gap in [" ", "\n", "?\r\n  ", "\n\n", "\t", "\u{3000}", "\u{feff}", "%0A"] {
            for after in ["", "&a=1", "\nFind the spin.\nGood luck"] {
                let text = format!("{}{gap}{}{after}", &SLOT[..at], &SLOT[at..]);
                assert_eq!(find(&text).as_deref(), Some(SLOT), "{text:?}");
            }
        }
    }
}

#[test]
fn what_follows_a_fumen_is_not_part_of_it() {
    for after in [" is my board", "\nfind the spin\nand win", "\nv115@vhAAgH", "\nこれ", ") and more"] {
        assert_eq!(find(&format!("v110@7eAA4G or {SLOT}{after}")).as_deref(), Some(SLOT), "{after:?}");
    }
    let fault = |text: &str| position(&find(text).unwrap()).unwrap_err();
    assert!(fault("v115@HhD8FeC8\nFind the spin.").contains("cut short"));
    assert!(fault("v115@bhD8\nZeAgH\nGood luck!").contains("cut short"));
    assert!(fault("v115@HhD8\nFeC8CeH8Ae*8JeFLJvhBpoBAAA").contains("`*`"));
}

#[test]
fn a_quiz_gives_the_hold_and_the_queue() {
    let setup = position("v115@vhAAgWXAFLDmClcJSAVjiSAVG88AYe88A5sDCA").unwrap();
    assert_eq!((setup.hold, &*setup.queue), (Some(Kind::O), &[Kind::T, Kind::S, Kind::Z][..]));
}

fn read_quiz(comment: &str) -> Result<Option<Quiz>, String> {
    Ok(Comment::read(comment).quiz()?.cloned())
}

#[test]
fn words_after_a_quiz_are_not_pieces() {
    for comment in [
        "#Q=[L](S)IZ find it",
        "#Q=[L](S)IZ it is easy",
        "#Q=[L](S)IZ T-spin",
        "#Q=[L](S)IZ;it",
        "#Q=[L](S)IZ, then clear",
        "#Q=[L](S)IZを置く",
        "#Q=[L](S)IZ\u{3000}Tスピン",
        "#Q=[L](S) IZ find it",
        "#Q= [ L ] ( S ) I Z ",
        "#Q=[l](s)i z",
        "#Q=[l](s)iz find it",
        "#Q=[L]()SIZ",
        "#Q=[L]SIZ",
        "#Q=[]();#Q=[L](S)IZ;#Q=[](T)",
    ] {
        let quiz = read_quiz(comment).unwrap().unwrap();
        assert_eq!((quiz.hold, &*quiz.queue), (Some(Kind::L), &[Kind::S, Kind::I, Kind::Z][..]), "{comment}");
    }
    for comment in ["", "it", "#Q=[]()", "#Q=[]();it", "see #Q=[L](S)"] {
        assert!(read_quiz(comment).unwrap().is_none(), "{comment}");
    }
}

#[test]
fn a_quiz_that_is_not_clear_is_refused() {
    for (comment, cause) in [
        ("#Q=[L](S)IZ it", "`it` may be pieces or words"),
        ("#Q=[L](S)IZ T spin", "may be pieces"),
        ("#Q=[L](S) I think", "may be pieces"),
        ("#Q=[L](S)I,Z", "may be pieces"),
        ("#Q=[L](S)IXZ", "`X` is no piece"),
        ("#Q=[あ](S)", "`あ` is no piece"),
        ("#Q=[\x1b](S)", r"`\u{1b}` is no piece"),
        ("#Q=[LS](I)", "only one"),
        ("#Q=[L](SIZ", "must read"),
        ("#Q=[L]*S)IZ", "must read"),
        ("#Q=LSIZ", "must read"),
    ] {
        assert!(read_quiz(comment).is_err_and(|error| error.contains(cause)), "{comment}");
    }
}

#[test]
fn damaged_strings_are_refused_with_a_cause_and_never_panic() {
    for (fumen, cause) in [
        ("v115@vDAgH", "no colour"),
        ("v115@", "cut short"),
        ("v100@7eAA4G", "only v115 and v110"),
        ("v115@vh*", "`*`"),
        (&SLOT[..34], "page 3"),
    ] {
        assert!(position(fumen).is_err_and(|error| error.contains(cause)), "{fumen}");
    }
    let mut dice = dice(1);
    let refused = (0..5000).filter(|_| {
        let mut bytes = SLOT.as_bytes().to_vec();
        bytes[5 + dice.below(30)] = DIGITS[dice.below(64)];
        position(str::from_utf8(&bytes).unwrap()).is_err()
    });
    assert!((1000..5000).contains(&refused.count()));
}

/// A fumen with one grey cell in row 21, the lower of the two in which pieces start.
fn with_a_cell_at_the_start(column: usize) -> String {
    let mut rows = vec![EMPTY_ROW; 21];
    rows[0][column] = Some(Block::GREY);
    export(&Replay::from(Setup { rules: &MODERN, rows, queue: [Kind::O].into(), ..Setup::default() }))
}

#[test]
fn a_tall_stack_opens_whole_on_any_seed_or_is_refused() {
    for column in [0, 3, 6] {
        let setup = position(&with_a_cell_at_the_start(column)).unwrap();
        assert_eq!(setup.queue.is_empty(), column == 0);
        for seed in 0..50 {
            assert_eq!(Game::new(&Setup { seed, ..setup.clone() }).board.stack().len(), 21);
        }
    }
    assert!(position(&with_a_cell_at_the_start(4)).unwrap_err().contains("no room for any piece"));
    // The cell is in column 6, and the page has an I.
    assert!(position("v115@ZeA8UhRQJ").unwrap_err().contains("no room for its first piece, I,"));
}

#[test]
fn comments_come_out_in_their_own_letters() {
    let mut pages = pages("v115@vhAAgWiAlvs2AUr78AwXrVBFbcRAV3WEByXf8BmjsR?ASonRAyfAAA").unwrap();
    assert_eq!(pages.next().unwrap().unwrap().comment, "あ é 𠮷 5%");
    assert_eq!(unescape("%u30 %+1 %zz %%41 %uD842"), "%u30 %+1 %zz %A \u{fffd}");
}

/// This and the next were made with the npm package tetris-fumen, which reads the same comments from them.
const LESSON: &str = "v115@bhilQeRQYNAzOEXE0oo2AGD0dEOAAAAvhCTtB1pQxA?UYHDBQDxRA1dE6B0XHDBQpjRA1d0KBFY3JBmBhRA1d8UByX?fGBGQHSA1dkRBiAAAAAAPAA";
/// `#Q=[](T)IOSZ;#Q=[](L);Well done`, then I, an O that does not lock, O, T, J, Z, S and L.
const TWO_QUIZZES: &str = "v115@vhIxOY9AFLDmClcJSAVDEHBEooRBUoAVBJ3jFDl8ES?AysmSATGEHBCYP6BFbWVCFrwRATj0qDMD98AQWDKEFBAAAT?rfTrB1xB2pBUhB3iByfBAAA";

fn each_page(fumen: &str, describe: impl Fn(Diagram) -> String) -> Vec<String> {
    let document = Document::read(fumen).unwrap();
    (0..document.page_count).map(|index| describe(document.page(index))).collect()
}

#[test]
fn a_comment_stands_until_a_page_sets_another_or_an_empty_one() {
    let words = each_page(LESSON, |page| page.comment.words.to_string());
    assert_eq!(words, ["Start flat.", "Start flat.", "Tスピンの形を作る", ""]);
}

#[test]
fn a_quiz_loses_each_piece_that_locks_and_gives_way_to_the_next() {
    let left = each_page(TWO_QUIZZES, |page| {
        assert_eq!(&*page.comment.words, "Well done");
        let Setup { hold, queue, .. } = page.position().unwrap();
        format!("[{}]{}", Kind::letters(hold.as_slice()), Kind::letters(&queue))
    });
    assert_eq!(left, ["[]TIOSZ", "[T]OSZ", "[T]OSZ", "[T]SZ", "[S]Z", "[S]Z", "[]S", "[]L", "[]"]);
}

#[test]
fn the_words_of_a_comment_are_all_but_the_quizzes_that_can_be_read() {
    for (text, words, is_clear) in [
        ("one; two", "one; two", true),
        ("#Q=[L](S)IZ find it;a;b", "find it\na;b", true),
        ("#Q=[L](S)IZ, then clear", "then clear", true),
        ("#Q=[L](S) I Z", "", true),
        ("#Q=[L](S);#Q=?", "#Q=?", true),
        ("#Q=[LS](I) oops", "#Q=[LS](I) oops", false),
    ] {
        let comment = Comment::read(text);
        assert_eq!((&*comment.words, comment.quiz().is_ok()), (words, is_clear), "{text}");
    }
}

#[test]
fn any_page_of_a_long_fumen_is_what_reading_in_order_gives() {
    // Each repeat is 64 pages with no field of their own, each with a T.
    let pieces: String = (0..64).map(|page| format!("1{}A", char::from(DIGITS[10 + page / 2]))).collect();
    let fumen = format!("v115@vhAAgWBAYBAAA{}", format!("vh/{pieces}").repeat(40));
    let document = Document::read(&fumen).unwrap();
    assert_eq!(document.page_count, 2561);
    for (index, expected) in pages(&fumen).unwrap().map(Result::unwrap).enumerate() {
        if [0, 1, 500, 1023].contains(&(index % 1024)) {
            let page = document.page(index);
            assert_eq!((page.rows, page.piece, &*page.comment.words), (expected.rows, expected.piece, "x"));
        }
    }
    assert_eq!(document.page(usize::MAX).piece, document.page(2560).piece);
}

#[test]
fn a_position_is_written_with_its_quiz_as_that_encoder_writes_it() {
    for fumen in ["v115@RhQ4Iei0AeD8BtJeAgWXAFLDmClcJSAVzbSAVG88A4c88A5dfBA", "v115@vhAAgH"] {
        assert_eq!(export_position(&position(fumen).unwrap()), fumen);
    }
    assert_eq!(escape("a+é あ𠮷"), "a+%E9%20%u3042%uD842%uDFB7");
}

#[test]
fn a_queue_too_long_for_a_comment_is_cut() {
    let setup = Setup { hold: Some(Kind::I), queue: vec![Kind::T; 5000].into(), ..Setup::default() };
    let copy = position(&export_position(&setup)).unwrap();
    assert_eq!((copy.hold, &*copy.queue), (setup.hold, &setup.queue[..4000]));
}
