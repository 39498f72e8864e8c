use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use super::course::LESSONS;
use super::*;
use crate::coach::{Grade, review};
use crate::engine::tests::play;
use crate::engine::{Placement, keys_to, keys_to_cells};
use crate::fumen;
use crate::game::rules::MODERN;
use crate::game::tests::setup;
use crate::game::{Action, Kind};
use crate::replay::Recording;
use crate::store::{TrainingLog, Try};

/// A try, as the screen runs it.
struct Run<'a> {
    exercise: &'a Exercise,
    deal: Deal,
    recording: Recording,
    standing: Standing,
}

impl Run<'_> {
    fn new(exercise: &Exercise, seed: u64) -> Run<'_> {
        let deal = exercise.first_deal(seed, &TrainingLog::default());
        let recording = Recording::new(deal.setup.clone());
        Run { exercise, standing: exercise.standing(&deal, &recording), deal, recording }
    }

    fn tap(&mut self, keys: &[Action]) -> &Standing {
        for &key in keys {
            self.recording.tap(key);
        }
        self.standing = self.exercise.standing(&self.deal, &self.recording);
        if self.standing.outcome == TryState::Open {
            if let Some(position) = self.exercise.refilled(&self.recording) {
                self.recording = Recording::new(position);
            }
            self.exercise.take_last_from_hold(&mut self.recording);
        }
        &self.standing
    }

    fn place(&mut self, place: Placement) -> &Standing {
        let game = self.recording.game();
        self.tap(&keys_to(game, place).or_else(|| keys_to_cells(game, place, true)).unwrap())
    }

    /// Plays what a hint would show, to the end.
    fn solve(&mut self) -> TryState {
        while self.standing.outcome == TryState::Open {
            self.place(self.standing.way[0]);
        }
        self.standing.outcome
    }
}

fn built_in(id: &str) -> Exercise {
    syllabus().into_iter().flat_map(|section| section.exercises).find(|exercise| exercise.id == id).unwrap()
}

fn tries(exercise: &str, results: &str) -> Vec<Try> {
    let entry = |result| Try {
        version: 1,
        exercise: exercise.into(),
        date: Timestamp::UNIX_EPOCH,
        solved: result == '+',
        place: None,
        combo: None,
    };
    results.chars().map(entry).collect()
}

#[test]
fn every_lesson_has_two_sentences_that_name_a_key_is_solved_by_its_way_and_failed_by_idle_drops() {
    let course = syllabus().remove(0).exercises;
    assert_eq!(course.len(), 21);
    for (exercise, (_, text)) in course.iter().zip(LESSONS) {
        assert_eq!(
            text.lines().filter(|line| line.starts_with("say ") && line.ends_with('.')).count(),
            2,
            "{}",
            exercise.id
        );
        assert!(exercise.words.iter().any(|word| matches!(word, Word::Key(_))), "{}", exercise.id);
        assert_eq!(Run::new(exercise, 0).solve(), TryState::Solved, "{}", exercise.id);
        let mut idle = Run::new(exercise, 0);
        while idle.tap(&[Action::Drop]).outcome == TryState::Open {}
        assert_eq!(idle.standing.outcome, TryState::Failed, "{}", exercise.id);
    }
}

const LESSON: &str =
    "modoki lesson 1\ntitle Lesson #1\nsay Go {left}.\nqueue OO\nrow X**XXXX**X\nrow X**XXXX**X\ngoal fill\n";

#[test]
fn a_mistake_in_a_lesson_names_its_line() {
    for (old, new, line, cause) in [
        ("lesson 1", "lesson 2", 1, "version 2 is newer"),
        ("modoki lesson 1", "hello", 1, "not a lesson"),
        ("title Lesson #1", "", 1, "needs a `title`"),
        ("goal fill", "", 1, "needs a `goal`"),
        ("queue OO", "queue O", 4, "cannot fill the marks"),
        ("goal fill", "goal perfect\npieces 1", 4, "No perfect clear"),
        ("queue OO", "", 1, "needs a `queue`"),
        ("{left}", "{jump}", 3, "unknown key `jump`"),
        ("{left}", "{left", 3, "not closed"),
        ("Go", &"o".repeat(300), 3, "at most 300"),
        ("queue OO", "queue OQ", 4, "`Q` is no piece"),
        ("queue OO", &format!("queue {}", "O".repeat(101)), 4, "at most 100"),
        ("row X**XXXX**X", "row X**X", 5, "not `X**X`"),
        ("row X**XXXX**X", "row XXXXXXXXXX", 5, "full already"),
        ("row X**XXXX**X", &"row .XXXXXXXXX\n".repeat(21), 25, "at most 20 rows"),
        ("goal fill", "goal lines 0", 7, "from 1 to 100"),
        ("goal fill", "goal spin quad", 7, "unknown goal"),
        ("row X**XXXX**X\nrow X**XXXX**X", "\n", 7, "needs cells marked"),
        ("goal fill", "goal fill\npieces 3", 8, "from 1 to the 2"),
        ("goal fill", "goal fill\nseed 3", 8, "unknown line `seed`"),
        ("goal fill", "goal fill\nqueue I", 8, "already given on line 4"),
        ("goal fill", "goal fill\nkeys hop", 8, "unknown action"),
        ("goal fill", "goal quad\nkeys drop\nkeys drop", 9, "do not solve"),
        ("goal fill", "goal quad\nkeys drop drop\nkeys drop", 9, "after the lesson has ended"),
        ("goal fill", &format!("goal fill{}goal quad", "\n".repeat(1000)), 1007, "at most 1000 lines"),
    ] {
        let mistake = Exercise::of_lesson(&LESSON.replacen(old, new, 1)).err().unwrap();
        assert!(mistake.line == line && mistake.cause.contains(cause), "{new}: {mistake:?}");
    }
}

#[test]
fn results_go_with_a_lessons_task_and_not_with_its_words_or_spacing() {
    let id = |old: &str, new: &str| Exercise::of_lesson(&LESSON.replacen(old, new, 1)).unwrap().id;
    for (old, new) in [("Go", "Move"), ("goal fill", "\n GOAL  Fill # all")] {
        assert_eq!(id(old, new), id("", ""), "{new}");
    }
    for (old, new) in [("fill", "quad"), ("**", ".*"), ("OO", "OO\nhold T"), ("OO", "OO\npieces 2")] {
        assert_ne!(id(old, new), id("", ""), "{new}");
    }
}

#[test]
fn a_lesson_reads_in_any_letter_case_and_deals_its_last_piece_out_of_hold() {
    let exercise = Exercise::of_lesson(&format!(
        "# mine\n\n{}",
        LESSON.replace("OO", "OTO").replace("fill", "fill # both").to_uppercase()
    ))
    .unwrap();
    assert_eq!(exercise.title, "LESSON #1");
    let mut run = Run::new(&exercise, 0);
    run.tap(&[Action::Hold, Action::Drop]);
    run.tap(&[Action::Leftmost, Action::Right, Action::Drop]);
    assert_eq!(run.recording.game().piece().unwrap().kind, Kind::O);
    assert_eq!(run.tap(&[Action::Rightmost, Action::Left, Action::Drop]).outcome, TryState::Solved);
}

#[test]
fn every_opener_is_dealt_fresh_bags_that_build_it_and_a_review_calls_every_move_book() {
    for exercise in syllabus().remove(1).exercises {
        let mut bags = HashSet::new();
        for seed in 0..6 {
            let mut run = Run::new(&exercise, seed << 32);
            bags.insert(run.recording.game().pieces_to_come(7));
            assert!(run.deal.setup.queue.is_empty() && !run.standing.outline.is_empty());
            while run.standing.outcome == TryState::Open {
                assert!(!run.place(run.standing.way[0]).words.contains("slide"), "{}", exercise.id);
            }
            assert_eq!(run.standing.outcome, TryState::Solved, "{}", exercise.id);
            let lines = [("tki", 2), ("dt", 5), ("mko", 2), ("pco", 4)]
                .iter()
                .find(|(id, _)| exercise.id.starts_with(id))
                .unwrap()
                .1;
            assert_eq!(run.recording.game().lines, lines, "{}", exercise.id);
            let review = review(&run.recording.replay, &|_, _| true).unwrap();
            assert!(review.verdicts.iter().all(|verdict| verdict.grade == Grade::Book), "{}", exercise.id);
        }
        assert_eq!(bags.len(), 6, "{}", exercise.id);
    }
}

#[test]
fn a_piece_that_is_astray_too_early_or_not_spun_is_told_at_once() {
    use Action::*;
    let tki = built_in("tki");
    let told = |queue: &str, keys: &[&[Action]]| {
        let mut run = Run::new(&tki, 0);
        run.recording = Recording::new(crate::game::Setup {
            queue: setup(&MODERN, queue, &[]).queue,
            ..run.deal.setup.clone()
        });
        let standings = Vec::from_iter(keys.iter().map(|keys| run.tap(keys).clone()));
        let (last, earlier) = standings.split_last().unwrap();
        assert!(earlier.iter().all(|it| it.outcome == TryState::Open), "{queue}: {earlier:?}");
        assert_eq!(last.outcome, TryState::Failed, "{queue}: {}", last.words);
        run.standing.words
    };
    assert_eq!(told("ILOZSJT", &[&[Leftmost, Drop]]), "The I does not go there.");
    assert!(told("LTZJSIO", &[&[Cw, Leftmost, Drop]]).contains("but not yet"));
    assert!(told("ITLZSOJ", &[&[Drop], &[Half, Left, Left, Drop]]).contains("spin in"));
}

#[test]
fn a_lesson_that_cannot_be_solved_any_more_ends_at_once() {
    for (id, words) in [("lesson-well", "cannot fill the marks"), ("lesson-perfect", "No perfect clear")] {
        assert!(Run::new(&built_in(id), 0).tap(&[Action::Leftmost, Action::Drop]).words.contains(words));
    }
}

#[test]
fn an_outline_fades_with_success_and_returns_with_failure() {
    let guidance =
        ["", "+", "++", "++++", "+++++++-", "++-"].map(|results| Guidance::after(&tries("", results)));
    use Guidance::*;
    assert_eq!(guidance, [Colours, Colours, Silhouette, Nothing, Silhouette, Colours]);
}

fn board(rows: &[&str]) -> Result<Exercise, String> {
    Exercise::of_board(&setup(&MODERN, "", rows))
}

#[test]
fn perfect_clears_are_dealt_solvable_and_a_lost_one_is_told_at_once() {
    let needs_two_alike = board(&["XXXXXXXX.."; 4]).unwrap();
    let tall = board(&["XX........"; 6]).unwrap();
    for exercise in [built_in("clear-pco"), built_in("clear-empty"), needs_two_alike, tall] {
        let mut queues = HashSet::new();
        for seed in 0..5 {
            let mut run = Run::new(&exercise, seed << 32);
            queues.insert(run.recording.game().pieces_to_come(7));
            assert_eq!(run.solve(), TryState::Solved, "{}", exercise.id);
            assert!(run.recording.game().board.stack().is_empty());
        }
        assert_eq!(queues.len(), 5);
    }
    let own = Exercise::of_board(&setup(&MODERN, "OOOOO", &["XXXXXX...."; 4])).unwrap();
    let mut run = Run::new(&own, 0);
    assert_eq!(
        run.tap(&[Action::Rightmost, Action::Left, Action::Drop]).words,
        "No perfect clear is left with these pieces."
    );
    assert!(
        Run::new(&own, 0)
            .tap(&[Action::Leftmost, Action::Drop])
            .words
            .contains("stands out above the 4 rows")
    );
    assert!(board(&["X........."]).err().unwrap().contains("multiple of 4"));
    assert!(
        board(&["X.XXXXXXXX", "XXXX.XXXXX", "XXXXXX.XXX", "XXXXXXXX.X"]).err().unwrap().contains("no queue")
    );
}

#[test]
fn finesse_goes_through_every_place_and_then_the_weak_ones_come_most() {
    let (exercise, mut log, mut dealt) =
        (built_in("finesse"), TrainingLog::default(), HashMap::<String, u32>::new());
    for seed in 0..600 {
        let deal = exercise.deal(seed, &log);
        let entry = exercise.entry(&deal, &Standing::new(TryState::Solved, ""), Timestamp::UNIX_EPOCH);
        let place = entry.place.clone().unwrap();
        log.add(Try { solved: place != "T0-1", ..entry });
        *dealt.entry(place).or_default() += 1;
    }
    let weak = dealt.remove("T0-1").unwrap();
    assert!(dealt.len() == 161 && dealt.values().all(|&count| 10 * count < weak), "{weak}");

    let mut run = Run::new(&exercise, 1);
    let fewest = keys_to_cells(run.recording.game(), run.deal.target.unwrap(), false).unwrap();
    let fault = run.tap(&[&[Action::Left, Action::Right], &fewest[..]].concat());
    assert_eq!((fault.outcome, &fault.keys), (TryState::Failed, &fewest));
    assert_eq!(Run::new(&exercise, 1).tap(&fewest).outcome, TryState::Solved);
}

#[test]
fn a_combo_can_reach_its_goal_and_outlast_the_walls() {
    let (exercise, mut longest) = (built_in("combos"), 0);
    for seed in 0..6 {
        let mut run = Run::new(&exercise, seed << 32);
        while let Some(&next) = run.standing.way.first().filter(|_| run.standing.combo < Some(45)) {
            run.place(next);
            assert_eq!(run.recording.game().board.stack().len(), 14);
        }
        let ended = run.tap(&[Action::Leftmost, Action::Drop]);
        assert_eq!(ended.outcome, TryState::Solved, "{}", ended.words);
        longest = longest.max(ended.combo.unwrap());
    }
    assert_eq!(longest, 45);
    assert_eq!(Run::new(&exercise, 0).tap(&[Action::Leftmost, Action::Drop]).outcome, TryState::Failed);
}

#[test]
fn the_pages_of_a_fumen_are_an_opener_whether_they_hold_pieces_or_colours() {
    let dt = built_in("dt");
    let mut played = Run::new(&dt, 0);
    played.solve();
    // Made with the npm package tetris-fumen: two ways to build TKI in colours, the first also with its T as a page's piece.
    let coloured = "v115@Ahi0DeglBeBtg0Q4CeglCeBtR4RphlAezhQ4RpJeAg?HvhAFqBEhg0BeglBeBtAeQ4i0glxwQahWR4RpAeglwwxSQL?gHQ4RpJeAAA";
    for (fumen, lines) in [(fumen::export(&played.recording.replay), 5), (coloured.to_owned(), 2)] {
        let exercise = Exercise::of_fumen(&fumen).unwrap();
        for seed in 0..3 {
            let mut run = Run::new(&exercise, seed << 32);
            assert!(run.deal.setup.queue.is_empty());
            assert_eq!((run.solve(), run.recording.game().lines), (TryState::Solved, lines));
            assert!(run.standing.words.contains("T-spin"));
        }
    }
    let drawing = Exercise::of_fumen("v115@Ahi0DeglBeBtg0Q4CeglCeBtR4RphlAezhQ4RpJeAg?H").unwrap();
    assert_eq!(Run::new(&drawing, 0).standing.words, "6 pieces to go.");
    // Two Ls that touch, on one page.
    let pair = Exercise::of_fumen("v115@JhhlFejlFeglBeglPeAgHvhAAAA").unwrap();
    assert_eq!(Run::new(&pair, 0).solve(), TryState::Solved);
    // No bags bring five squares.
    let mut squares = Recording::new(setup(&MODERN, &"O".repeat(29), &[]));
    for count in 0..29 {
        play(
            &mut squares,
            Placement {
                kind: Kind::O,
                orientation: 0,
                x: count % 5 * 2,
                y: 0,
                spin: crate::game::Spin::None,
            },
        );
        match (count, Exercise::of_fumen(&fumen::export(&squares.replay))) {
            (4, exercise) => assert_eq!(Run::new(&exercise.unwrap(), 0).solve(), TryState::Solved),
            (28, exercise) => {
                assert!(exercise.err().unwrap().contains("page 29 of the fumen: an opener has at most 28"))
            }
            _ => {}
        }
    }
}

#[test]
fn next_is_the_first_unsolved_lesson_then_the_untried_then_the_weakest() {
    let (sections, mut log) = (syllabus(), TrainingLog::default());
    let mut next_after = |id: &str, results: &str| {
        for entry in tries(id, results) {
            log.add(entry);
        }
        let (section, number) = next_up(&sections, &log);
        sections[section].exercises[number].id.clone()
    };
    assert_eq!(
        [next_after("lesson-moving", "--"), next_after("lesson-moving", "+-")],
        ["lesson-moving", "lesson-turning"]
    );
    for lesson in &sections[0].exercises {
        next_after(&lesson.id, "+");
    }
    assert_eq!(next_after("tki", ""), "tki");
    for exercise in sections[1..].iter().flat_map(|section| &section.exercises) {
        next_after(&exercise.id, "+");
    }
    assert_eq!(next_after("mko", "-"), "mko");
}
