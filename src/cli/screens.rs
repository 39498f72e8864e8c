//! The commands that open a screen.

use std::path::PathBuf;

use super::args::{Cli, HostArgs, JoinArgs, PlayArgs, ResumeArgs};
use super::output::{CommandResult, print, warn};
use super::source::{self, Source};
use super::{choosing, coach};
use crate::app::screens::{
    Demo, Entrance, KeyboardMatch, NetworkMatch, Pages, Play, Screen, Watch, start_drill, start_review,
    start_training,
};
use crate::app::{self, App, Choice, MatchPlan, RunOptions};
use crate::coach::can_review;
use crate::config::{self, Loaded};
use crate::fumen::Document;
use crate::game::Setup;
use crate::game::mode::MARATHON;
use crate::game::rules::MODERN;
use crate::net::{self, Door, JoinCode};
use crate::replay::{Mark, Replay};
use crate::round::{Side, Venue};
use crate::store::{LastGameFile, Store};
use crate::terminal;
use crate::view::Tone;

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

pub struct Launcher<'a> {
    pub store: &'a Store,
    /// What the shell has just been told, which a screen would hide.
    pub notice: Option<String>,
}

impl Launcher<'_> {
    pub fn play(self, cli: Cli) -> CommandResult {
        if cli.players == Some(2) {
            return self.play_at_one_keyboard(cli);
        }
        let Cli { play: args, match_args, second_name, .. } = cli;
        if second_name.or(match_args.own.name).is_some() || match_args.second_level.is_some() {
            return Err("names and a second level are for a match between people; add --players 2".to_owned());
        }
        let settings = config::load()?;
        let choice = choosing::game_alone(&args, match_args.first_to, &settings.config)?;
        self.show(settings, args.record.path, |app| {
            (app.choice, app.opponent_command, app.announces_unfinished_game) =
                (choice, args.opponent_command, true);
            Box::new(Play::new(choice.new_game(), app))
        })
    }

    pub fn host(self, HostArgs { listen, code, game, match_args, record }: HostArgs) -> CommandResult {
        let settings = config::load()?;
        let plan = choosing::match_plan(&game, match_args, &settings.config)?;
        let door = Door::open(&listen.unwrap_or_default(), code.unwrap_or_else(JoinCode::fresh))?;
        self.show(settings, record.path, |app| {
            app.match_plan = plan;
            Box::new(NetworkMatch::host(door, app))
        })
    }

    pub fn join(self, JoinArgs { host, code, level, own, record }: JoinArgs) -> CommandResult {
        let settings = config::load()?;
        let mut plan = MatchPlan::from(&settings.config);
        if let Some(name) = own.name {
            plan.names[0] = name;
        }
        let admission = net::join(&host, code.join(" ").parse()?, plan.name(Side::First))?;
        self.show(settings, record.path, |app| {
            app.match_plan = plan;
            Box::new(NetworkMatch::guest(admission, level, app))
        })
    }

    fn play_at_one_keyboard(self, Cli { play, match_args, second_name, .. }: Cli) -> CommandResult {
        if play.opponent.is_some() || play.opponent_command.is_some() {
            return Err(
                "two players leave no seat for a bot; leave out --players 2 or the opponent".to_owned()
            );
        }
        let settings = config::load()?;
        let mut plan = choosing::match_plan(&play.game, match_args, &settings.config)?;
        if let Some(name) = second_name {
            plan.names[1] = name;
        }
        self.show(settings, play.record.path, |app| {
            app.match_plan = plan;
            Box::new(KeyboardMatch::new(app))
        })
    }

    pub fn demo(self, args: PlayArgs) -> CommandResult {
        let settings = config::load()?;
        let usual = Choice::from(&settings.config).under(&MODERN);
        let choice = choosing::game(&args, Choice { mode: &MARATHON, ..usual })?;
        crate::coach::check(choice.rules)?;
        self.show(settings, args.record.path, |app| {
            (app.choice, app.opponent_command) = (choice, args.opponent_command);
            Box::new(Demo::new(choice, app))
        })
    }

    pub fn resume(self, args: ResumeArgs) -> CommandResult {
        let store = self.store;
        let source = source::read_or_waiting(store, args.file.as_deref(), FirstPage::of)?;
        let settings = config::load()?;
        let (replay, word) = match source {
            Source::Fumen(FirstPage { position, page_count }) => {
                let seed = args.seed.unwrap_or_else(rand::random);
                let marks = Vec::from_iter(args.seed.map(|_| Mark::ChosenSeed));
                let uses = "`modoki watch` shows them all, and `modoki train` trains them as an opener";
                let word = (page_count > 1)
                    .then(|| format!("This is only the first of the fumen's {page_count} pages. {uses}."));
                (Replay { marks, ..settings.config.tuned(Setup { seed, ..position }) }, word)
            }
            Source::Replay(replay) if replay.venue() == Some(Venue::Network) => {
                return Err("a round over a network cannot be resumed; `modoki watch` shows it".to_owned());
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

    pub fn watch(self, path: Option<PathBuf>, seat: Option<u8>, record_to: Option<PathBuf>) -> CommandResult {
        let mut source = match path {
            Some(path) => source::read(&path, |text| Ok(Document::read(text)?))?,
            None => Source::Replay(source::load_or_latest(self.store, None)?.into()),
        };
        if let Source::Replay(replay) = source {
            source = Source::Replay(source::from_seat(*replay, seat)?.into());
        }
        self.show(config::load()?, record_to, |app| match source {
            Source::Replay(replay) => Watch::open(*replay, app),
            Source::Fumen(document) => Box::new(Pages::new(document)),
        })
    }

    /// Shows the review on a screen if there is one, and prints it if not.
    pub fn review(self, path: Option<PathBuf>, seat: Option<u8>, as_json: bool) -> CommandResult {
        let mut replay = source::from_seat(source::load_or_latest(self.store, path)?, seat)?;
        crate::coach::check(replay.setup.rules)?;
        if !self.store.holds(&replay) {
            // Only the review of a game on record is kept.
            replay.id = None;
        }
        if as_json || terminal::check().is_err() {
            return coach::print_review(self.store, replay, as_json);
        }
        self.show(config::load()?, None, |app| Box::new(start_review(replay, app)))
    }

    pub fn drill(self) -> CommandResult {
        if !self.store.kept(&source::records(self.store)).any(can_review) {
            return Err("there is no game to drill yet; play one first".to_owned());
        }
        self.show(config::load()?, None, |app| Box::new(start_drill(None, app)))
    }

    pub fn train(self, path: Option<PathBuf>) -> CommandResult {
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
    ) -> CommandResult {
        terminal::check()?;
        let config_path = config::path();
        let record_file = record.map(LastGameFile::new).transpose()?;
        // The first warning shows on the screen, and the others wait in the shell.
        let mut warnings =
            settings.warnings.into_iter().map(|warning| warning.in_file(&config_path).to_string());
        let notice = self.notice.or_else(|| warnings.next());
        warn(warnings);
        let open = |app: &mut App| {
            if let Some(notice) = notice {
                app.notify(notice, Tone::Bad);
            }
            first(app)
        };
        let options =
            RunOptions { config: settings.config, config_path, store: self.store.clone(), record_file };
        let exit_report = app::run(options, open).map_err(|why| format!("cannot start: {why}"))?;
        if let Some(summary) = exit_report.summary.filter(|_| exit_report.status != Some(app::ERROR_STATUS)) {
            // The window may be gone.
            let _ = print(summary);
        }
        warn(exit_report.errors);
        Ok(exit_report.status.unwrap_or_default())
    }
}
