//! What a try shows.

use super::attempt::Attempt;
use crate::app::App;
use crate::app::hud::keys;
use crate::coach::training::{Exercise, Guidance, Standing, Stock, Subject, Success, TryState, Word};
use crate::config::Command;
use crate::engine::clears::spread_out;
use crate::engine::{Shapes, keys_by_steps, keys_to, keys_to_cells};
use crate::game::{Action, Block, Game, Kind, Point, Spin};
use crate::store::Try;
use crate::view::{Canvas, Desk, KeyHelp, Note, Scene, Tile, Tiles, Tone, legend};

/// An exercise's words, with the player's own keys in them.
pub fn sentences(exercise: &Exercise, app: &App) -> String {
    let spell = |word: &Word| match word {
        Word::Text(text) => text.clone(),
        &Word::Key(command) => keys::in_a_sentence(command, app),
    };
    exercise.words.iter().map(spell).collect()
}

pub fn attempt(attempt: &Attempt, exercise: &Exercise, tries: &[Try], canvas: &mut Canvas, app: &App) {
    let mut game = attempt.live.game().clone();
    let (tiles, status) = (tiles(attempt, app), status(attempt, exercise, app));
    // Pieces that are none of the exercise's own stay out of sight.
    match exercise.stock(&attempt.live.recording) {
        Stock::Endless => {}
        Stock::Left(pieces) => canvas.look.previews = pieces,
        Stock::Overdrawn => (canvas.look.previews, game.hold) = (0, None),
    }
    let success =
        Success::of(tries).words().map_or("Not tried yet".to_owned(), |words| format!("Solved {words}"));
    let left_out: &[Action] =
        if attempt.has_another_piece(exercise) { &[Action::Half] } else { &[Action::Half, Action::Hold] };
    let play_keys = keys::of_play_without(left_out, &game, app);
    let desk = Desk {
        scene: Scene { title: "train".to_owned(), ..Scene::new(&game, tiles) },
        title: vec![Note::new(&exercise.title, Tone::Strong), Note::new(success, Tone::Quiet)],
        task: vec![Note::new(sentences(exercise, app), Tone::Plain)],
        status,
        is_over: !attempt.is_open() || attempt.last.is_some(),
        play_keys: if attempt.is_open() { play_keys } else { Vec::new() },
        other_keys: other_keys(attempt, exercise, app),
    };
    desk.draw(canvas);
}

fn outline(attempt: &Attempt) -> Vec<(Point, Block)> {
    let Standing { outline, way, .. } = &attempt.standing;
    match attempt.guidance {
        _ if attempt.shows_way && way.len() > 1 => {
            let pieces =
                spread_out(attempt.live.game().rules, &attempt.live.game().board, way).into_iter().zip(way);
            pieces.flat_map(|(cells, place)| cells.map(|cell| (cell, Block::of(place.kind)))).collect()
        }
        _ if attempt.shows_way => outline.clone(),
        Guidance::Colours => outline.clone(),
        Guidance::Silhouette => {
            // The T keeps its colour, since the shape is about its slot.
            let faded = |block: Block| if block.kind == Some(Kind::T) { block } else { Block::GREY };
            outline.iter().map(|&(cell, block)| (cell, faded(block))).collect()
        }
        Guidance::Nothing => Vec::new(),
    }
}

fn tiles(attempt: &Attempt, app: &App) -> Tiles {
    let game = attempt.live.game();
    let mut tiles = if attempt.is_open() {
        Tiles::of(game, &app.appearance())
    } else {
        Tiles::of_board(&game.board, &app.appearance())
    };
    let ghost = game.piece().map(|piece| game.board.slide(piece, Point::DOWN));
    for (cell, block) in outline(attempt) {
        // The ghost covers what its piece may fill, so that a fit is seen, but no other piece's place.
        let is_anothers = block.kind.is_some_and(|kind| Some(kind) != ghost.map(|ghost| ghost.kind));
        match tiles.get(cell) {
            Tile::Blank | Tile::Dot => tiles.set(cell, Tile::Outline(block)),
            Tile::Ghost(_) if is_anothers => tiles.set(cell, Tile::Outline(block)),
            _ => {}
        }
    }
    let hinted = attempt.standing.way.first().map(|&next| Shapes::of(game.rules).piece(next));
    if let Some(hinted) =
        hinted.filter(|it| attempt.shows_way && ghost.is_none_or(|ghost| ghost.place() != it.place()))
    {
        for cell in hinted.cells() {
            if !matches!(tiles.get(cell), Tile::Falling(_)) {
                tiles.set(cell, Tile::Hint);
            }
        }
    }
    if let Some(locked) =
        game.last_locked.filter(|it| it.clear.rows == 0 && attempt.standing.outcome == TryState::Failed)
        && !game.board.fits(&locked.piece)
    {
        tiles.add(&locked.piece, Tile::Placed);
    }
    tiles
}

/// The keys from where the piece is now to the next place of a solution.
fn way_in_words(game: &Game, standing: &Standing, exercise: &Exercise, app: &App) -> Note {
    let undo = keys::in_a_sentence(Command::Undo, app);
    let Some(&next) = standing.way.first() else {
        return Note::new(format!("No way on is known from here: {undo} goes back."), Tone::Bad);
    };
    let plain = match &exercise.subject {
        Subject::Lesson(lesson) if lesson.goes_by_steps => keys_by_steps(game, next),
        _ => keys_to_cells(game, next, false).filter(|_| next.spin == Spin::None),
    };
    match plain.or_else(|| keys_to(game, next)).or_else(|| keys_to_cells(game, next, true)) {
        Some(actions) => Note::new(format!("The {}: {}", next.kind, keys::spell(&actions, app)), Tone::Good),
        None => {
            Note::new(format!("The {} cannot get there from here: {undo} goes back.", next.kind), Tone::Bad)
        }
    }
}

fn status(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<Note> {
    let (game, said) = (attempt.live.game(), attempt.last.as_ref().unwrap_or(&attempt.standing));
    let tone = match said.outcome {
        TryState::Open => Tone::Strong,
        TryState::Solved => Tone::Good,
        TryState::Failed => Tone::Bad,
    };
    let mut notes = vec![Note::new(&said.words, tone), Note::new(keys::spell(&said.keys, app), Tone::Strong)];
    let wants_other =
        attempt.standing.way.first().zip(game.piece()).is_some_and(|(next, piece)| next.kind != piece.kind);
    let is_guided = matches!(exercise.subject, Subject::Opener(_))
        && attempt.guidance == Guidance::Colours
        && !attempt.standing.outline.is_empty();
    match attempt.standing.outcome {
        TryState::Open if attempt.shows_way => {
            notes.push(way_in_words(game, &attempt.standing, exercise, app))
        }
        TryState::Open if is_guided && wants_other && !game.has_held => {
            let hold = keys::in_a_sentence(Command::Play(Action::Hold), app);
            let words = game.hold.map_or(format!("Hold this one with {hold}."), |held| {
                format!("{hold} brings the {held} back.")
            });
            notes.push(Note::new(words, Tone::Plain))
        }
        TryState::Solved if attempt.before_help.is_some() => {
            notes.push(Note::new("It counts once you do it with no undo or hint.", Tone::Plain))
        }
        _ => {}
    }
    notes.retain(|note| !note.text.is_empty());
    notes
}

fn other_keys(attempt: &Attempt, exercise: &Exercise, app: &App) -> Vec<KeyHelp> {
    let [hint, undo, restart] =
        [Command::Hint, Command::Undo, Command::Restart].map(|command| keys::label(&[command], app));
    let is_lesson = matches!(exercise.subject, Subject::Lesson(_));
    let (show, back) = ((hint.as_str(), if attempt.shows_way { "hide" } else { "show me" }), ("esc", "list"));
    let restart = (restart.as_str(), if is_lesson { "again" } else { "new deal" });
    let undo = (undo.as_str(), "undo");
    match attempt.standing.outcome {
        TryState::Open if matches!(exercise.subject, Subject::Finesse) => legend(&[show, back]),
        TryState::Open => legend(&[show, restart, undo, back]),
        TryState::Solved if is_lesson => legend(&[("enter", "next lesson"), restart, back]),
        TryState::Solved if attempt.before_help.is_some() => {
            legend(&[("enter", "same again"), restart, back])
        }
        TryState::Solved => legend(&[("enter", "new deal"), back]),
        TryState::Failed if is_lesson => legend(&[(&hint, "show me"), restart, undo, back]),
        TryState::Failed => legend(&[(&hint, "show me"), ("enter", "same again"), restart, undo, back]),
    }
}
