//! The live round, its bots and undo, with time, disk and thought all in the test's hands.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::*;
use crate::app::store_handle::StoreHandle;
use crate::app::{App, KeyUse, Workers, task};
use crate::config::Config;
use crate::game::mode::{ENDLESS, PRACTICE, SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::setup;
use crate::game::{Mode, Rules, Setup};
use crate::replay::{Recording, Replay};
use crate::round::{Opponent, Side};
use crate::store::{Job, Store};
use crate::terminal::{Key, Keyboard, Modifiers, RawKey};
use crate::view::tests::usual;

const PLAY: Policy = Policy::PLAY;

struct Rig {
    live: LiveRound,
    app: App,
    now: Instant,
    disk: Receiver<Job>,
    thoughts: Receiver<task::Work>,
}

fn game(rules: &'static Rules, mode: &'static Mode) -> Replay {
    Setup { mode, ..setup(rules, "OOOOOOOOOOOO", &[]) }.into()
}

impl Rig {
    fn start(replay: Replay, policy: Policy) -> Rig {
        let ((jobs, disk), (tasks, thoughts), now) = (mpsc::channel(), mpsc::channel(), Instant::now());
        let workers =
            Workers { spawn: Arc::new(move |job, _| tasks.send(job).unwrap()), wake_loop: Arc::new(|| ()) };
        // No disk thread takes the jobs, so nothing is written to these paths.
        let store = StoreHandle::new(Store::in_directory("unused"), jobs);
        let mut app = App::new(Config::default(), "unused".into(), usual().abilities, store, workers);
        // No program can be started with a NUL in its command line.
        app.opponent_command = Some("\0".to_owned());
        app.keys.keyboard = Keyboard { reports_releases: true, ..Keyboard::default() };
        let mut live = LiveRound::new(Recording::new(replay), policy, &mut app);
        live.start(now, &mut app);
        Rig { live, app, now, disk, thoughts }
    }

    fn wait(&mut self, millis: u64) -> &mut Rig {
        self.now += Duration::from_millis(millis);
        self.live.advance(self.now, &mut self.app);
        self
    }

    fn press(&mut self, name: &str) -> &mut Rig {
        let raw = RawKey::pressed(Key::named(name).unwrap().code, Modifiers::default());
        let event = self.app.keys.track(raw, self.now, &self.app.config.keys, KeyUse::Play);
        self.live.key(event, &mut self.app);
        self
    }

    fn saved(&self) -> Vec<String> {
        let describe = |job| match job {
            Job::Checkpoint(replay) => format!("checkpoint {}", replay.end),
            Job::Keep { record, .. } => format!("{:?} {}", record.ending, record.pieces),
            _ => unreachable!(),
        };
        self.disk.try_iter().map(describe).collect()
    }

    fn events(&self) -> Vec<String> {
        self.live.recording.replay.events.iter().map(ToString::to_string).collect()
    }
}

#[test]
fn it_runs_at_the_tick_of_its_rules_and_sleeps_until_the_next_change() {
    const FRAMES: Rules = Rules { tick_nanos: 16_639_267, ..CLASSIC };
    let ticks = |rules| Rig::start(game(rules, &PRACTICE), PLAY).wait(60_000).live.game().ticks;
    assert_eq!([&CLASSIC, &FRAMES].map(ticks), [6000, 3605]);
    let mut rig = Rig::start(game(&CLASSIC, &ENDLESS), PLAY);
    assert_eq!(rig.wait(45).live.wake_at(None), Some(rig.now + Duration::from_millis(255)));
}

#[test]
fn a_countdown_charges_a_move_and_gives_the_first_piece_the_hold_and_the_turn_that_are_down() {
    let mut rig = Rig::start(game(&MODERN, &SPRINT), PLAY);
    assert_eq!(
        rig.wait(1400)
            .press("left")
            .press("x")
            .press("space")
            .press("c")
            .live
            .banner()
            .and_then(|note| note.text.parse::<u32>().ok()),
        Some(1)
    );
    assert_eq!(rig.wait(120).events(), ["0 +hold", "0 +cw", "0 +left"]);
    assert_eq!((rig.live.recording.replay.setup.charged, rig.live.game().ticks), (10, 2));
}

#[test]
fn keys_that_went_down_before_any_release_count_at_the_start_only_once_releases_are_known() {
    for (are_known, expected) in [(true, &["0 +cw"][..]), (false, &[])] {
        let mut rig = Rig::start(game(&MODERN, &SPRINT), PLAY);
        rig.app.keys.keyboard.reports_releases = false;
        rig.press("x").app.keys.keyboard.reports_releases = are_known;
        assert_eq!(rig.wait(1500).events(), expected);
    }
}

#[test]
fn the_countdown_is_as_long_as_its_setting() {
    for (millis, ticks) in [(0, 300), (600, 240), (3000, 0)] {
        let mut rig = Rig::start(game(&MODERN, &SPRINT), PLAY);
        rig.app.config.countdown.0 = Duration::from_millis(millis);
        rig.live.start(rig.now, &mut rig.app);
        assert_eq!(rig.wait(3000).live.game().ticks, ticks);
    }
}

#[test]
fn it_saves_from_the_first_piece_on_and_keeps_the_game_once_if_its_policy_says_so() {
    for (is_kept, expected) in [(true, &["checkpoint 50", "checkpoint 350", "Lost 10"][..]), (false, &[])] {
        let mut rig = Rig::start(game(&CLASSIC, &ENDLESS), Policy { is_kept, ..PLAY });
        rig.wait(500).press("space").wait(3500);
        assert!((0..20).any(|_| rig.press("space").live.round().is_over()));
        rig.wait(5000);
        rig.live.finish(Fate::Left, &mut rig.app);
        assert_eq!(rig.saved(), expected);
    }
}

#[test]
fn an_interruption_lets_go_of_the_keys_and_stops_the_clock_if_the_policy_allows() {
    for (may_pause, ticks) in [(true, 10), (false, 110)] {
        let mut rig = Rig::start(game(&CLASSIC, &ENDLESS), Policy { may_pause, ..PLAY });
        rig.press("left").wait(100);
        rig.live.interrupt(&mut rig.app);
        assert_eq!(rig.wait(1000).events(), ["0 +left", "10 -left"]);
        assert_eq!((rig.live.game().ticks, rig.live.wake_at(None).is_none()), (ticks, may_pause));
    }
}

#[test]
fn a_round_that_begins_with_a_key_waits_for_one_that_plays() {
    let mut rig = Rig::start(game(&MODERN, &PRACTICE), Policy { begins: Begins::WithAKey, ..PLAY });
    assert_eq!(rig.wait(900).press("h").wait(900).press("x").wait(50).live.game().ticks, 5);
}

#[test]
fn a_bot_asks_once_waits_for_its_answer_and_locks_at_its_pace() {
    let mut rig = Rig::start(Replay { opponent: Some(Opponent::Bot(4)), ..game(&MODERN, &VERSUS) }, PLAY);
    assert!(rig.wait(1500 + 200).events().is_empty());
    let [thought] = Vec::from_iter(rig.thoughts.try_iter()).try_into().ok().expect("one question");
    thought();
    assert_eq!([790, 10].map(|millis| rig.wait(millis).live.round()[Side::Second].game.pieces), [0, 1]);
    assert_eq!((rig.events().pop().unwrap(), rig.thoughts.try_iter().count()), ("100 rival drop".into(), 1));
}

#[test]
fn a_program_that_cannot_be_started_makes_no_match() {
    let rig = Rig::start(Replay { opponent: Some(Opponent::Program), ..game(&MODERN, &VERSUS) }, PLAY);
    assert!(
        rig.app.exit_report.status == Some(2)
            && rig.app.exit_report.errors[0].contains("could not be started")
    );
}

#[test]
fn undo_and_redo_go_piece_by_piece_and_across_an_edit() {
    let (mut rig, mut history) = (Rig::start(game(&MODERN, &PRACTICE), PLAY), History::default());
    let Rig { live, app, .. } = rig.press("space").press("left").press("space");
    history.edit(live, Setup { mode: &PRACTICE, ..setup(&MODERN, "T", &["X........."]) }.into(), app);
    let [undo, redo] = [History::undo, History::redo];
    let boards = [undo, undo, undo, undo, redo, redo, redo, redo].map(|step| {
        step(&mut history, live, app);
        (live.game().pieces, live.game().rows().len())
    });
    assert_eq!(boards, [(2, 4), (1, 2), (0, 0), (0, 0), (1, 2), (2, 4), (0, 1), (0, 1)]);
    assert_eq!(
        rig.saved(),
        ["checkpoint 0", "Restarted 2", "checkpoint 0", "checkpoint 0", "Restarted 2", "checkpoint 0"]
    );
}
