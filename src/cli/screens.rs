//! The commands that open a screen.

use std::path::PathBuf;

use super::args::{PlayArgs, ResumeArgs};
use super::coach;
use super::output::{Outcome, print, warn};
use super::source::{self, Source};
use crate::app::screens::{
    Demo, Entrance, Pages, Play, Screen, Watch, start_drill, start_review, start_training,
};
use crate::app::{self, App, Choice, FirstScreen};
use crate::coach::can_review;
use crate::config::{self, Loaded};
use crate::fumen::Document;
use crate::game::Setup;
use crate::game::mode::{MARATHON, SPRINT, VERSUS};
use crate::game::rules::MODERN;
use crate::replay::{Mark, Replay};
use crate::round::Opponent;
use crate::store::{LastGameFile, Store};
use crate::terminal;
use crate::view::Tone;

/// Flags win over the defaults. An opponent asks for a match, a match for rules with attack,
/// and a goal for a race.
fn choose(args: &PlayArgs, defaults: Choice) -> Result<Choice, String> {
    let program = args.opponent_command.as_ref().map(|_| Opponent::Program);
    let opponent = program.or(args.opponent.map(Opponent::Bot));
    let mode = args.mode.unwrap_or(match (opponent, args.goal) {
        (Some(_), _) => &VERSUS,
        (_, Some(_)) if defaults.mode.usual_goal().is_none() => &SPRINT,
        _ => defaults.mode,
    });
    if args.goal.is_some() && mode.usual_goal().is_none() {
        return Err(format!("{} takes no --goal; use --mode sprint or --mode dig", mode.name));
    }
    if let Some(rules) = args.rules {
        mode.check(rules)?;
    }
    if opponent.is_some() && !mode.has_rival() {
        return Err(format!("{} has no opponent; use --mode versus", mode.name));
    }
    if mode.daily && args.seed.is_some() {
        let advice = "for a seed of your own use --mode sprint";
        return Err(format!("the daily sprint takes its seed from the date; {advice}"));
    }
    let (rules, level) = (args.rules.unwrap_or(defaults.rules), args.level.unwrap_or(defaults.level));
    let opponent = opponent.unwrap_or(defaults.opponent);
    Ok(Choice { rules, mode, goal: args.goal, level, seed: args.seed, opponent, ..defaults }.suited())
}

/// What `resume` takes from a fumen.
struct FirstPage {
    position: Setup,
    page_count: usize,
}

impl FirstPage {
    fn of(fumen: &str) -> Result<FirstPage, String> {
        let document = Document::read(fumen)?;
        Ok(FirstPage { position: document.page(0).position()?, page_count: document.page_count })
    }
}

pub struct Launcher {
    /// What the shell has just been told, which a screen would hide.
    pub notice: Option<String>,
}

impl Launcher {
    pub fn play(self, args: PlayArgs, first_to: Option<u32>) -> Outcome {
        let settings = config::load()?;
        let usual = Choice::from(&settings.config);
        let choice =
            choose(&args, first_to.map_or(usual, |first_to| Choice { mode: &VERSUS, first_to, ..usual }))?;
        if first_to.is_some() && !choice.mode.has_rival() {
            return Err(format!(
                "{} alone has no rounds to win; use --mode versus or --players 2",
                choice.mode.name
            ));
        }
        self.show(settings, args.record.path, |app| {
            (app.choice, app.opponent_command, app.tells_of_waiting_game) =
                (choice, args.opponent_command, true);
            Box::new(Play::new(choice.new_game(), app))
        })
    }

    pub fn demo(self, args: PlayArgs) -> Outcome {
        let settings = config::load()?;
        let choice =
            choose(&args, Choice { rules: &MODERN, mode: &MARATHON, ..Choice::from(&settings.config) })?;
        crate::coach::check(choice.rules)?;
        self.show(settings, args.record.path, |app| {
            (app.choice, app.opponent_command) = (choice, args.opponent_command);
            Box::new(Demo::new(app))
        })
    }

    pub fn resume(self, args: ResumeArgs) -> Outcome {
        let (store, source, settings) =
            (Store::open(), source::read_or_waiting(args.file.as_deref(), FirstPage::of)?, config::load()?);
        let (replay, word) = match source {
            Source::Fumen(FirstPage { position, page_count }) => {
                let seed = args.seed.unwrap_or_else(rand::random);
                let marks = Vec::from_iter(args.seed.map(|_| Mark::ChosenSeed));
                let uses = "`modoki watch` shows them all, and `modoki train` trains them as an opener";
                let word = (page_count > 1)
                    .then(|| format!("This is only the first of the fumen's {page_count} pages. {uses}."));
                (Replay { marks, ..settings.config.tuned(Setup { seed, ..position }) }, word)
            }
            Source::Replay(replay) => {
                let word = if replay.id.as_ref().is_some_and(|id| store.is_open(id)) {
                    Some("That game is open in another window, so this is a copy of it.")
                } else if args.file.is_none() && store.has_open_game() {
                    Some("One game is open in another window; this is the next that waits.")
                } else {
                    None
                };
                (store.prepare_to_resume(*replay), word.map(str::to_owned))
            }
        };
        self.show(settings, args.record.path, |app| {
            if let Some(word) = word {
                app.notify(word, Tone::Plain);
            }
            (app.choice.seed, app.opponent_command) = (args.seed, args.opponent_command);
            Play::resume(replay, app)
        })
    }

    pub fn watch(self, path: Option<PathBuf>, record_to: Option<PathBuf>) -> Outcome {
        let source = match path {
            Some(path) => source::read(&path, Document::read)?,
            None => Source::Replay(source::load_or_latest(None)?.into()),
        };
        self.show(config::load()?, record_to, |app| match source {
            Source::Replay(replay) => Watch::open(*replay, app),
            Source::Fumen(document) => Box::new(Pages::new(document)),
        })
    }

    /// Shows the review on a screen if there is one, and prints it if not.
    pub fn review(self, path: Option<PathBuf>, as_json: bool) -> Outcome {
        let mut replay = source::load_or_latest(path)?;
        crate::coach::check(replay.setup.rules)?;
        if !Store::open().holds(&replay) {
            // Only the review of a game on record is kept.
            replay.id = None;
        }
        if as_json || terminal::check().is_err() {
            return coach::print_review(replay, as_json);
        }
        self.show(config::load()?, None, |app| Box::new(start_review(replay, app)))
    }

    pub fn drill(self) -> Outcome {
        if !Store::open().kept(&source::records()).any(can_review) {
            return Err("there is no game to drill yet; play one first".to_owned());
        }
        self.show(config::load()?, None, |app| Box::new(start_drill(None, app)))
    }

    pub fn train(self, path: Option<PathBuf>) -> Outcome {
        let exercise = path.as_deref().map(source::exercise).transpose()?;
        let entrance = exercise.map_or(Entrance::List, |exercise| Entrance::Exercise(exercise.into()));
        self.show(config::load()?, None, |app| Box::new(start_training(entrance, app)))
    }

    /// Runs a screen on the terminal, then says what the screen left to say.
    fn show(
        self,
        settings: Loaded,
        record: Option<PathBuf>,
        first: impl FnOnce(&mut App) -> Box<dyn Screen>,
    ) -> Outcome {
        terminal::check()?;
        let record = record.map(LastGameFile::new).transpose()?;
        // The first warning shows on the screen, and the others wait in the shell.
        let mut warnings = settings.warnings.iter().map(|warning| warning.in_file(&config::path()));
        let notice = self.notice.or_else(|| warnings.next());
        warn(warnings);
        let open: FirstScreen = Box::new(|app| {
            if let Some(notice) = notice {
                app.notify(notice, Tone::Bad);
            }
            first(app)
        });
        let farewell =
            app::run(settings.config, record, open).map_err(|why| format!("cannot start: {why}"))?;
        if let Some(summary) = farewell.summary.filter(|_| farewell.status != Some(app::REFUSED)) {
            // The window may be gone.
            let _ = print(summary);
        }
        warn(farewell.troubles);
        Ok(farewell.status.unwrap_or_default())
    }
}
