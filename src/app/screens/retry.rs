//! Playing the position of a mistake again, and hearing whether that was better.

use std::time::Instant;

use super::comparison::Comparison;
use super::{Next, Screen, list};
use crate::app::hud::keys;
use crate::app::live::{Begins, LiveRound, Policy};
use crate::app::{App, KeyUse};
use crate::coach::{Mistake, Verdict};
use crate::config::Command;
use crate::replay::Recording;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{Canvas, Figure, Note, PAIR_SMALLEST, Scene, Size, Stat, Tiles, Tone, legend};

pub struct Retry {
    mistake: Mistake,
    live: LiveRound,
    /// Once the piece has locked.
    judged: Option<Box<Comparison>>,
    /// Whether the first try mended the mistake, once there has been one.
    pub first_try: Option<bool>,
    /// What a drill adds: how far it has got, and what Enter leads to after a try.
    pub counter: Option<Stat>,
    pub then: &'static str,
}

fn set_up(mistake: &Mistake, app: &mut App) -> LiveRound {
    let policy = Policy { begins: Begins::WithAKey, is_kept: false, ..Policy::PLAY };
    let recording = Recording::new(app.config.tuned(mistake.before.position(mistake.seed)));
    let mut live = LiveRound::new(recording, policy, app);
    live.start(Instant::now(), app);
    live
}

impl Retry {
    pub fn new(mistake: Mistake, app: &mut App) -> Retry {
        Retry {
            live: set_up(&mistake, app),
            mistake,
            judged: None,
            first_try: None,
            counter: None,
            then: "done",
        }
    }

    fn judge_if_locked(&mut self, app: &mut App) {
        let game = self.live.game();
        if let Some(locked) = game.last_locked {
            self.mistake.habits.uses_hold |= game.hold.is_some();
            if let Some(verdict) = self.mistake.judge(&locked) {
                self.first_try.get_or_insert(self.mistake.is_mended_by(&verdict));
                self.judged = Some(Box::new(Comparison::new(self.mistake.before.clone(), verdict)));
            }
            self.live.stop(app);
        } else if game.board != self.mistake.before.board {
            // Practice empties the board where a game would be over.
            app.notify("That ends the game: the piece has no room.", Tone::Bad);
            self.first_try.get_or_insert(false);
            self.live = set_up(&self.mistake, app);
        }
    }

    fn comments(&self, verdict: &Verdict) -> Vec<Note> {
        let (is_mended, in_the_game) = (self.mistake.is_mended_by(verdict), &self.mistake.verdict);
        let words = match verdict.played {
            same if same == in_the_game.played => "The same place as in the game.",
            _ if self.mistake.is_out_of_reach(verdict) => {
                "Out of reach: at that level the piece falls too fast."
            }
            _ if verdict.ends_game => return vec![Note::new("No better: that ends the game.", Tone::Bad)],
            _ if !is_mended && verdict.grade < in_the_game.grade => "Less bad, but still a mistake.",
            _ if !is_mended => "No better than in the game.",
            best if best == verdict.better.line[0] => "Better than in the game.",
            _ if verdict.is_sound() => "Better: as good as the coach's move.",
            _ => "Better than in the game, but there is more to be had.",
        };
        let mut notes = vec![Note::new(words, if is_mended { Tone::Good } else { Tone::Bad })];
        notes.extend(
            verdict.flaw.as_ref().map(|flaw| Note::new(format!("Yours: {}.", flaw.words), Tone::Plain)),
        );
        if self.counter.is_some() && self.first_try == Some(false) {
            notes.push(Note::new("This position will come again.", Tone::Quiet));
        }
        notes
    }

    /// Whether the key is the one that goes on after a try.
    pub fn is_done(&self, event: KeyEvent) -> bool {
        self.judged.is_some() && event.is_fresh() && event.key.code == Code::Enter
    }
}

impl Screen for Retry {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if self.is_done(event) {
            return Next::Back;
        }
        match (&mut self.judged, event.key.code) {
            (None, _) if self.live.key(event, app) => self.judge_if_locked(app),
            _ if event.stroke == Stroke::Release => {}
            (Some(comparison), Code::Up | Code::Down) => comparison.step(event.key.code == Code::Down),
            _ if event.is_fresh() && app.command(event.key) == Some(Command::Restart) => {
                (self.live, self.judged) = (set_up(&self.mistake, app), None)
            }
            _ => return list::leave(event, app),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (game, again) = (self.live.game(), keys::label(&[Command::Restart], app));
        if let Some(comparison) = &self.judged {
            let [_, upright] = keys::arrows(app);
            let legend = legend(&[
                (upright, "what follows"),
                (&again, "again"),
                ("enter", self.then),
                ("esc", "back"),
            ]);
            return comparison.draw(canvas, self.comments(&comparison.verdict), legend, app);
        }
        let mut scene = Scene::new(game, Tiles::of(game, &app.appearance()));
        scene.title = if self.counter.is_some() { "drill" } else { "retry" }.to_owned();
        scene.stats.extend(self.counter.clone());
        scene.notes.push(Note::new("Find a better place for this piece.", Tone::Plain));
        if self.mistake.habits.reach.is_some() {
            scene.stats.push(Figure::Level.of(self.mistake.before.level()));
            scene
                .notes
                .push(Note::new("It waits, but only a place in reach at this level counts.", Tone::Quiet));
        }
        if let waiting @ 1.. = self.mistake.before.incoming.rows() {
            scene.notes.push(Note::new(format!("Garbage waiting: {waiting}"), Tone::Bad));
        }
        scene.legend = keys::of_play(game, app);
        scene.legend.extend(legend(&[(&again, "again"), ("esc", "back")]));
        scene.draw(canvas, canvas.area());
    }

    fn key_use(&self) -> KeyUse {
        if self.judged.is_none() { KeyUse::Play } else { KeyUse::Menu }
    }

    fn min_size(&self) -> Size {
        PAIR_SMALLEST
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        if self.judged.is_none() {
            self.live.advance(now, app);
            self.judge_if_locked(app);
        }
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.live.wake_at(None)
    }

    fn interrupt(&mut self, app: &mut App) {
        self.live.interrupt(app);
    }
}
