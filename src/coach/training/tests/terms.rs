//! Tests that training explains each term before it uses it, for a player who works through the syllabus from
//! its first exercise to its last.

use strum::VariantArray;

use super::{SEED, TestAttempt};
use crate::coach::training::{Exercise, InstructionPart, Term, syllabus};
use crate::game::Action;

/// Returns what a player reads at one board, apart from the definitions of its terms.
fn texts_of(board: &Exercise) -> Vec<String> {
    let mut texts = vec![board.title.clone(), board.summary.to_owned()];
    for part in &board.instructions {
        if let InstructionPart::Text(text) = part {
            texts.push(text.clone());
        }
    }
    if let Some(details) = &board.course {
        texts.push(details.praise.to_owned());
        texts.extend(details.rules_note());

        let mut solved = TestAttempt::new(board, SEED);
        solved.follow_hints();
        texts.push(solved.status.message);
        texts.extend(solved.status.goals.into_iter().map(|goal| goal.description));

        let mut failed = TestAttempt::new(board, SEED);
        while failed.is_in_progress() {
            texts.push(failed.play_keys(&[Action::HardDrop]).message.clone());
        }
    }
    texts
}

#[test]
fn a_term_is_found_in_any_letter_case_but_not_inside_another_word() {
    assert_eq!(Term::find_in("Two HOLES, then a t-spin."), [Term::Hole, Term::TSpin]);
    assert_eq!(Term::find_in("The whole board."), []);
}

#[test]
fn every_term_is_explained_before_it_is_used() {
    let mut explained = Vec::new();
    for exercise in syllabus().into_iter().flat_map(|section| section.exercises) {
        explained.extend(exercise.terms);
        for text in [texts_of(exercise.first_board()), texts_of(&exercise)].concat() {
            for term in Term::find_in(&text) {
                assert!(explained.contains(&term), "{} uses {term:?} too early: {text}", exercise.id);
            }
        }
    }
}

#[test]
fn terms_are_introduced_in_the_order_of_the_glossary() {
    let mut introduced = Vec::new();
    for exercise in syllabus().into_iter().flat_map(|section| section.exercises) {
        for &term in exercise.terms {
            if !introduced.contains(&term) {
                introduced.push(term);
            }
        }
    }
    // The screen explains this term on the tab for the player's own exercises.
    introduced.push(Term::Fumen);
    assert_eq!(introduced, Term::VARIANTS);
}

#[test]
fn a_definition_uses_only_earlier_terms() {
    for &term in Term::VARIANTS {
        for used in Term::find_in(term.definition()) {
            assert!(used <= term, "the definition of {term:?} uses {used:?}");
        }
    }
}
