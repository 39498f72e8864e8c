//! The text that the list and an attempt both show about an exercise: its instructions and its terms.

use crate::app::App;
use crate::app::hud::input_advice;
use crate::app::screens;
use crate::coach::training::{Exercise, InstructionPart, SuccessRate, Term};
use crate::config::Command;
use crate::store::TrainingLog;
use crate::view::{Importance, Note, Paragraph, Sentence, Tone};

/// Returns a command's key as a part of a sentence.
pub fn key_in_sentence(command: Command, app: &App) -> Note {
    Note::new(input_advice::bracketed_key_label(command, app), Tone::Accent)
}

/// Returns the instructions of an exercise, with the player's own keys filled in.
pub fn instructions(exercise: &Exercise, app: &App) -> Sentence {
    let to_note = |part: &InstructionPart| match part {
        InstructionPart::Text(text) => Note::new(text, Tone::Plain),
        InstructionPart::Key(command) => key_in_sentence(*command, app),
    };
    exercise.instructions.iter().map(to_note).collect()
}

/// Returns a paragraph that explains each of `terms`.
pub fn definitions(terms: &[Term], importance: Importance) -> Paragraph {
    let define = |term: &Term| {
        vec![Note::new(format!("{}: ", term.name()), Tone::Gold), Note::new(term.definition(), Tone::Plain)]
    };
    Paragraph::new(terms.iter().map(define).collect(), importance)
}

/// Returns the warning of a lesson that teaches something which the default game does not have.
pub fn rules_note(exercise: &Exercise, importance: Importance) -> Option<Paragraph> {
    let note = exercise.course.as_ref()?.rules_note()?;
    Some(Paragraph::plain(note, Tone::Dim, importance))
}

/// Returns a sentence about the player's recent attempts at an exercise.
pub fn recent_results(exercise: &Exercise, log: &TrainingLog) -> String {
    let summary = SuccessRate::from_attempts(log.attempts(&exercise.id)).summary();
    summary.unwrap_or_else(|| "You have not tried this yet.".to_owned())
}

/// Returns every term that an exercise introduces or uses, for the help.
pub fn terms_for_help(exercise: &Exercise, app: &App) -> Vec<screens::Term> {
    let mut terms = exercise.terms.to_vec();
    terms.extend(Term::find_in(exercise.summary));
    for board in [exercise.first_board(), exercise] {
        terms.extend(instructions(board, app).iter().flat_map(|part| Term::find_in(&part.text)));
    }
    for term in exercise.terms {
        terms.extend(Term::find_in(term.definition()));
    }
    terms.sort();
    terms.dedup();
    terms.into_iter().map(screens::Term::from_glossary).collect()
}
