//! One thing to train, of whatever kind.

use jiff::Timestamp;

use super::clearing::Clearing;
use super::lesson::{Lesson, Word};
use super::opening::OpenerExercise;
use super::trial::{Deal, Standing, Stock, TryState, moves_of};
use super::{combo, finesse, lesson_file, pages};
use crate::engine::Stack;
use crate::fumen::Document;
use crate::game::Setup;
use crate::replay::{self, Recording};
use crate::store::{Entry, TrainingLog, Try, to_the_second};
use crate::support::text::{Remark, fingerprint};

pub enum Subject {
    Lesson(Lesson),
    Opener(OpenerExercise),
    PerfectClear(Clearing),
    Finesse,
    Combo,
}

pub struct Exercise {
    /// Tries are remembered under it, so it can never change.
    pub id: String,
    pub title: String,
    pub words: Vec<Word>,
    pub subject: Subject,
}

/// The same for the same content, wherever it came from.
fn own_id(content: &str) -> String {
    format!("own-{}", fingerprint(content))
}

impl Exercise {
    pub fn new(id: &str, title: &str, words: &str, subject: Subject) -> Exercise {
        let words = Word::read_all(words).expect("a test reads every built-in exercise");
        Exercise { id: id.to_owned(), title: title.to_owned(), words, subject }
    }

    pub fn of_lesson(text: &str) -> Result<Exercise, Remark> {
        let lesson_file::File { title, words, lesson, essence } = lesson_file::read(text)?;
        Ok(Exercise { id: own_id(&essence), title, words, subject: Subject::Lesson(lesson) })
    }

    /// A lesson, or a replay for the board at its end.
    pub fn of_file(text: &str) -> Result<Exercise, Remark> {
        if !replay::is_replay(text) {
            return Exercise::of_lesson(text);
        }
        let round = replay::parse(text)?.play();
        Exercise::of_board(&round.first().game.position(0))
            .map_err(|cause| Remark::new(text.lines().count(), cause))
    }

    /// One page is a board to clear, and more are an opener. So is a drawing of pieces that no queue clears.
    pub fn of_fumen(fumen: &str) -> Result<Exercise, String> {
        let document = Document::read(fumen)?;
        let words = "Build the shape of your fumen. Hold a piece that has no place yet with {hold}.";
        let opener = || {
            Ok(Exercise::new(
                &own_id(fumen),
                "Your opener",
                words,
                Subject::Opener(pages::opening(&document)?),
            ))
        };
        if document.page_count > 1 {
            return opener();
        }
        let page = document.page(0);
        match Exercise::of_board(&page.position()?) {
            Err(cause) if page.piece.is_none() => opener().map_err(|_| cause),
            board => board,
        }
    }

    pub fn of_board(position: &Setup) -> Result<Exercise, String> {
        let clearing = Clearing::of(position)?;
        let id = own_id(&clearing.outline_as_text());
        let words = "Empty the board. Every queue that is dealt here can do it.";
        Ok(Exercise::new(&id, "From your board", words, Subject::PerfectClear(clearing)))
    }

    /// The first since it was chosen. For a board that came with a queue which clears it, that is the one.
    pub fn first_deal(&self, seed: u64, log: &TrainingLog) -> Deal {
        if let Subject::PerfectClear(clearing) = &self.subject
            && let Some(own) = clearing.own_deal()
        {
            return own.into();
        }
        self.deal(seed, log)
    }

    pub fn deal(&self, seed: u64, log: &TrainingLog) -> Deal {
        match &self.subject {
            Subject::Lesson(lesson) => lesson.setup.clone().into(),
            Subject::Opener(opening) => opening.deal(seed).into(),
            Subject::PerfectClear(clearing) => clearing.deal(seed).into(),
            Subject::Finesse => finesse::deal(seed, log.tries(&self.id)),
            Subject::Combo => combo::deal(seed).into(),
        }
    }

    /// For a try whose latest piece has just come.
    pub fn standing(&self, deal: &Deal, recording: &Recording) -> Standing {
        let (game, moves) = (recording.game(), moves_of(&recording.replay));
        // Practice empties a board that is full.
        if moves.last().is_some_and(|last| last.after.stack != Stack::of(&game.board)) {
            return Standing::new(TryState::Failed, "The stack has reached the top.");
        }
        match &self.subject {
            Subject::Lesson(lesson) => lesson.standing(recording, &moves),
            Subject::Opener(opening) => opening.standing(game, &moves),
            Subject::PerfectClear(clearing) => clearing.standing(game),
            Subject::Finesse => finesse::standing(deal, recording, moves.first()),
            Subject::Combo => combo::standing(recording),
        }
    }

    /// The position that takes the place of an open try's, where the board is topped up after each piece.
    pub fn refilled(&self, recording: &Recording) -> Option<Setup> {
        matches!(self.subject, Subject::Combo).then(|| combo::refilled(recording))
    }

    pub fn stock(&self, recording: &Recording) -> Stock {
        match self.subject {
            Subject::Lesson(_) | Subject::Finesse => {
                recording.undealt().map_or(Stock::Overdrawn, Stock::Left)
            }
            _ => Stock::Endless,
        }
    }

    /// Brings the last of counted pieces out of hold, once the queue has run out.
    pub fn take_last_from_hold(&self, recording: &mut Recording) {
        if let Subject::Lesson(_) = self.subject {
            recording.take_last_from_hold();
        }
    }

    /// What is remembered of a try that has ended or was given up.
    pub fn entry(&self, deal: &Deal, standing: &Standing, date: Timestamp) -> Try {
        Try {
            version: Try::VERSION,
            exercise: self.id.clone(),
            date: to_the_second(date),
            solved: standing.outcome == TryState::Solved || standing.combo >= Some(combo::GOAL),
            place: deal.target.map(finesse::place_name),
            combo: standing.combo,
        }
    }
}
