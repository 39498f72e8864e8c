//! The subcommands that open a screen, and the plain `modoki`, which starts a game.
//!
//! Each method of [`Launcher`] first does everything that can fail, such as reading a file or connecting to
//! another player, so that an error is printed in the shell. Only then does it take over the terminal, and
//! run the main loop with the right first screen.
//!
//! A *replay* holds the setup and the inputs of a game, and `--record` names a file to write the last game's
//! replay to. The [`Store`] is the player's saved games. A *fumen* is a string that encodes pages of boards.
//! The *coach* is the part of the program that judges moves. An *opponent command* is a shell command that
//! starts another program as the bot to play against.
//!
//! A [`GameChoice`] is the rules, mode and level for new games, and a [`MatchPlan`] adds the names of two
//! players. Of those, [`Side::First`] is the local player, or the left one at a shared keyboard.

use std::path::{Path, PathBuf};

use super::args::{Cli, HostArgs, JoinArgs, PlayArgs, ResumeArgs, SelectionArgs};
use super::game_options::{self, OptionError};
use super::input::{self, OwnOrImported, ReplayOrFumen};
use super::output::{print, print_warning, print_warnings};
use super::selection::{game_of, own_name};
use super::{CliError, CommandResult, review};
use crate::app::screens::{
    DemoScreen, FumenViewerScreen, KeyboardMatchScreen, MatchToList, NetworkMatchScreen, OpenAs, PlayScreen,
    RoundsScreen, Screen, TrainingStart, WatchScreen, start_drill, start_review, start_review_with_notice,
    start_training,
};
use crate::app::{self, App, ExitReport, GameChoice, MatchPlan, RunOptions, SUCCESS_STATUS};
use crate::coach::FumenReplay;
use crate::config::{self, Config, LoadedConfig};
use crate::fumen::{FumenDocument, FumenError, NotAGame};
use crate::game::Setup;
use crate::game::mode::MARATHON;
use crate::game::rules::MODERN;
use crate::import::ImportedFile;
use crate::net::{self, JoinCode, Listener};
use crate::replay::{Replay, ReplayFlag};
use crate::round::{Side, Venue};
use crate::store::{LastGameFile, Store};
use crate::view::Tone;
use crate::{coach, terminal};

/// Stands for the path of `--record` in a subcommand that does not have that flag.
const NO_RECORDING: Option<PathBuf> = None;

pub struct Launcher<'a> {
    pub store: &'a Store,
    /// A warning that has just been printed. The first screen shows it again, since it hides the shell's
    /// text.
    pub startup_warning: Option<String>,
}

impl Launcher<'_> {
    /// Runs `modoki` without a subcommand.
    pub fn play(self, cli: Cli) -> CommandResult {
        if cli.players == Some(2) { self.play_at_one_keyboard(cli) } else { self.play_alone(cli) }
    }

    fn play_alone(self, cli: Cli) -> CommandResult {
        // The players' names and the second player's start level apply only to a match between two people.
        let has_name = cli.match_args.local_player.name.is_some() || cli.second_name.is_some();
        if has_name || cli.match_args.second_level.is_some() {
            return Err(OptionError::NeedsTwoPlayers.into());
        }
        let args = cli.play;
        let settings = config::load()?;
        let choice = game_options::single_player_game(&args, cli.match_args.first_to, &settings.config)?;
        self.run_screens(settings, args.record.path, |app| {
            app.game_choice = choice;
            app.opponent_command = args.opponent_command;
            // This shows a notice if there is an earlier game to resume, which the player may have forgotten.
            app.announces_unfinished_game = true;
            Box::new(PlayScreen::new(choice.new_game(), app))
        })
    }

    fn play_at_one_keyboard(self, cli: Cli) -> CommandResult {
        if cli.play.opponent.is_some() || cli.play.opponent_command.is_some() {
            return Err(OptionError::BotWithTwoPlayers.into());
        }
        let settings = config::load()?;
        let mut plan = game_options::two_player_match(&cli.play.game, cli.match_args, &settings.config)?;
        if let Some(name) = cli.second_name {
            plan.names[Side::Second as usize] = name;
        }
        self.run_screens(settings, cli.play.record.path, |app| {
            app.match_plan = plan;
            Box::new(KeyboardMatchScreen::new(app))
        })
    }

    pub fn host(self, args: HostArgs) -> CommandResult {
        let settings = config::load()?;
        let plan = game_options::two_player_match(&args.game, args.match_args, &settings.config)?;
        let join_code = args.code.unwrap_or_else(JoinCode::generate);
        let listener = Listener::open(&args.listen.unwrap_or_default(), join_code)?;
        self.run_screens(settings, args.record.path, |app| {
            app.match_plan = plan;
            Box::new(NetworkMatchScreen::host(listener, app))
        })
    }

    pub fn join(self, args: JoinArgs) -> CommandResult {
        let settings = config::load()?;
        let mut plan = MatchPlan::from(&settings.config);
        if let Some(name) = args.local_player.name {
            plan.names[Side::First as usize] = name;
        }
        // The code is several words, which the shell may have split into separate arguments.
        let join_code: JoinCode = args.code.join(" ").parse()?;
        let connection = net::join(&args.host, join_code, plan.name(Side::First))?;
        self.run_screens(settings, args.record.path, |app| {
            app.match_plan = plan;
            Box::new(NetworkMatchScreen::guest(connection, args.level, app))
        })
    }

    /// Shows the built-in bot playing.
    pub fn demo(self, args: PlayArgs) -> CommandResult {
        let settings = config::load()?;
        let defaults =
            GameChoice { mode: &MARATHON, ..GameChoice::from(&settings.config).with_rules(&MODERN) };
        let choice = game_options::game_with_defaults(&args, defaults)?;
        // The bot can play only the rules that the coach supports.
        coach::check_rules_are_supported(choice.rules)?;
        self.run_screens(settings, args.record.path, |app| {
            app.game_choice = choice;
            app.opponent_command = args.opponent_command;
            Box::new(DemoScreen::new(choice, app))
        })
    }

    pub fn resume(self, args: ResumeArgs) -> CommandResult {
        let source = match &args.file {
            Some(path) => input::load_replay_or_fumen(path, FumenStart::parse)?,
            None => ReplayOrFumen::Replay(Box::new(input::load_unfinished_game(self.store)?)),
        };
        let settings = config::load()?;
        let game = match source {
            ReplayOrFumen::Fumen(start) => ResumedGame::from_fumen(start, args.seed, &settings.config),
            ReplayOrFumen::Replay(replay) => {
                ResumedGame::from_replay(*replay, args.file.as_deref(), self.store)?
            }
        };
        self.run_screens(settings, args.record.path, |app| {
            if let Some(notice) = game.notice {
                app.notify(notice, Tone::Plain);
            }
            // The games that follow the resumed one use the seed too.
            app.game_choice.seed = args.seed;
            app.opponent_command = args.opponent_command;
            PlayScreen::resume(game.replay, app)
        })
    }

    /// Shows the replay or fumen at `path`, or the latest saved game if there is no path. In a match,
    /// `selection` chooses the round and the player.
    pub fn watch(
        self,
        path: Option<PathBuf>,
        selection: &SelectionArgs,
        record_path: Option<PathBuf>,
    ) -> CommandResult {
        let source = match path {
            Some(path) => match input::load_any(&path, FumenDocument::parse)? {
                OwnOrImported::Own(source) => source,
                OwnOrImported::Imported(file) => {
                    return self.open_imported(file, path, selection, OpenAs::Watch, record_path);
                }
            },
            None => ReplayOrFumen::Replay(Box::new(input::load_latest_game(self.store)?)),
        };
        match source {
            ReplayOrFumen::Replay(replay) => {
                let replay = selection.choose_side(*replay)?;
                self.run_screens(config::load()?, record_path, |app| WatchScreen::open(replay, app))
            }
            ReplayOrFumen::Fumen(document) => {
                self.run_screens(config::load()?, record_path, |_| Box::new(FumenViewerScreen::new(document)))
            }
        }
    }

    /// Shows the coach's review of a game. It is printed instead if JSON is wanted or there is no terminal.
    pub fn review(self, path: Option<PathBuf>, selection: &SelectionArgs, as_json: bool) -> CommandResult {
        let is_printed = as_json || terminal::check_usable().is_err();
        let source = match path {
            Some(path) => match input::load_any(&path, FumenToReview::parse)? {
                OwnOrImported::Own(source) => source,
                OwnOrImported::Imported(file) if is_printed => {
                    let replay = selection.choose_game(&file, &path)?;
                    return self.review_replay(replay, is_printed, as_json);
                }
                OwnOrImported::Imported(file) => {
                    return self.open_imported(file, path, selection, OpenAs::Review, NO_RECORDING);
                }
            },
            None => ReplayOrFumen::Replay(Box::new(input::load_latest_game(self.store)?)),
        };
        match source {
            ReplayOrFumen::Replay(replay) => {
                self.review_replay(selection.choose_side(*replay)?, is_printed, as_json)
            }
            ReplayOrFumen::Fumen(FumenToReview::Game(game)) => {
                let assumptions = game.describe_assumptions();
                let replay = selection.choose_side(game.replay)?;
                if !is_printed {
                    return self.run_screens(config::load()?, NO_RECORDING, |app| {
                        Box::new(start_review_with_notice(replay, assumptions, app))
                    });
                }
                let status = review::run(self.store, replay, as_json)?;
                if as_json { Ok(status) } else { print(assumptions) }
            }
            // Such a fumen is a game without moves, and scripts rely on the exit status 0 that this gives.
            ReplayOrFumen::Fumen(FumenToReview::FirstBoard { setup, reason }) => {
                let replay = selection.choose_side(Replay::from(*setup))?;
                print_warning(reason);
                review::run(self.store, replay, as_json)
            }
        }
    }

    fn review_replay(self, replay: Replay, is_printed: bool, as_json: bool) -> CommandResult {
        coach::check_rules_are_supported(replay.setup.rules)?;
        let replay = self.store.without_id_unless_saved(replay);
        if is_printed {
            return review::run(self.store, replay, as_json);
        }
        self.run_screens(config::load()?, NO_RECORDING, |app| Box::new(start_review(replay, app)))
    }

    /// Opens a file from TETR.IO or Jstris. A match opens as a list of its rounds, unless `selection` and the
    /// name in the settings choose both a round and a player.
    fn open_imported(
        self,
        file: ImportedFile,
        path: PathBuf,
        selection: &SelectionArgs,
        action: OpenAs,
        record_path: Option<PathBuf>,
    ) -> CommandResult {
        let in_file = |cause| input::invalid_whole_file(&path, cause);
        let round_index = selection.round_index(&file).map_err(in_file)?;
        let side = match selection.side(&file).map_err(in_file)? {
            Some(side) => Some(side),
            None => file.side_of(&own_name()?).ok(),
        };
        let is_game_chosen = round_index.is_some() && side.is_some();
        let round_index = round_index.unwrap_or(0);

        if let Some(names) = file.names.clone().filter(|_| !is_game_chosen) {
            let screen =
                RoundsScreen::new(MatchToList { file, names, path, round_index, own_side: side }, action);
            return self.run_screens(config::load()?, record_path, |_| Box::new(screen));
        }
        let side = side.unwrap_or(Side::First);
        let replay = self.store.without_id_unless_saved(game_of(&file, round_index, side, &path)?);
        self.run_screens(config::load()?, record_path, |app| action.open(replay, app))
    }

    /// Lets the player try the positions of their past mistakes again.
    pub fn drill(self) -> CommandResult {
        let game_results = input::load_records(self.store);
        if !self.store.games_with_replays(&game_results).any(coach::is_reviewable_game) {
            return Err(CliError::NoGameToDrill);
        }
        let mistake_category_filter = None;
        self.run_screens(config::load()?, NO_RECORDING, |app| {
            Box::new(start_drill(mistake_category_filter, app))
        })
    }

    /// Opens the exercise in the file at `path`, or the list of exercises if there is no path.
    pub fn train(self, path: Option<PathBuf>) -> CommandResult {
        let start = match path {
            Some(path) => TrainingStart::Exercise(input::load_exercise(&path)?.into()),
            None => TrainingStart::List,
        };
        self.run_screens(config::load()?, NO_RECORDING, |app| Box::new(start_training(start, app)))
    }

    /// Runs the main loop until the program is to end. `record_path` is the value of `--record`.
    fn run_screens(
        self,
        settings: LoadedConfig,
        record_path: Option<PathBuf>,
        open_first_screen: impl FnOnce(&mut App) -> Box<dyn Screen>,
    ) -> CommandResult {
        terminal::check_usable()?;
        let config_path = config::path();
        // This checks now that the file can be written, so that the player does not find out after the game.
        let record_file = record_path.map(LastGameFile::new).transpose()?;

        // A screen has room for one warning. The others are printed, and can be read when the program ends.
        let mut config_warnings =
            settings.warnings.into_iter().map(|warning| warning.in_file(&config_path).to_string());
        let warning_on_screen = self.startup_warning.or_else(|| config_warnings.next());
        print_warnings(config_warnings);

        let options =
            RunOptions { config: settings.config, config_path, store: self.store.clone(), record_file };
        let result = app::run(options, |app| {
            if let Some(warning) = warning_on_screen {
                app.notify(warning, Tone::Bad);
            }
            open_first_screen(app)
        });
        let exit_report = result.map_err(CliError::CannotStartMainLoop)?;
        print_exit_report(&exit_report);
        Ok(exit_report.status.unwrap_or(SUCCESS_STATUS))
    }
}

/// Prints what the screens left for the shell: a summary such as the final score, unless the program ends
/// with an error, and then any error messages.
fn print_exit_report(report: &ExitReport) {
    if let Some(summary) = &report.summary
        && report.status != Some(app::ERROR_STATUS)
    {
        // This fails if the terminal has been closed, which should not change the exit status.
        let _ = print(summary);
    }
    print_warnings(&report.errors);
}

/// What `modoki review` makes of a fumen.
enum FumenToReview {
    Game(Box<FumenReplay>),
    /// The pages are not a game, so there is only a practice game that starts from the first of them.
    FirstBoard {
        setup: Box<Setup>,
        reason: NotAGame,
    },
}

impl FumenToReview {
    fn parse(fumen: &str) -> Result<FumenToReview, FumenError> {
        let document = FumenDocument::parse(fumen)?;
        match FumenReplay::new(&document) {
            Ok(game) => Ok(FumenToReview::Game(Box::new(game))),
            Err(reason) => Ok(FumenToReview::FirstBoard {
                setup: Box::new(document.page(0).to_practice_setup()?),
                reason,
            }),
        }
    }
}

/// The part of a fumen that `modoki resume` uses.
struct FumenStart {
    /// A practice game that starts from the board on the first page.
    setup: Setup,
    page_count: usize,
}

impl FumenStart {
    fn parse(fumen: &str) -> Result<FumenStart, FumenError> {
        let document = FumenDocument::parse(fumen)?;
        let first_page = document.page(0);
        Ok(FumenStart { setup: first_page.to_practice_setup()?, page_count: document.page_count })
    }
}

/// The game that `modoki resume` continues.
struct ResumedGame {
    replay: Replay,
    /// An explanation for the player, if the game may not be what they expect.
    notice: Option<String>,
}

impl ResumedGame {
    /// Starts a game on a fumen's board. A fumen has no random seed or key handling, so those are filled in.
    fn from_fumen(start: FumenStart, chosen_seed: Option<u64>, config: &Config) -> ResumedGame {
        let seed = chosen_seed.unwrap_or_else(rand::random);
        let mut replay = config.apply_handling(Setup { seed, ..start.setup });
        if chosen_seed.is_some() {
            // This notes in the replay that the player may have known the pieces in advance.
            replay.add_flag(ReplayFlag::ChosenSeed);
        }
        let page_count = start.page_count;
        let notice = (page_count > 1).then(|| {
            format!(
                "This is only the first of the fumen's {page_count} pages. \
                 `modoki watch` shows them all, and `modoki train` lets you practise building them."
            )
        });
        ResumedGame { replay, notice }
    }

    /// Continues a replay. `path` is the file that it came from, or `None` for the latest unfinished game.
    fn from_replay(replay: Replay, path: Option<&Path>, store: &Store) -> Result<ResumedGame, CliError> {
        if replay.origin.is_some() {
            return Err(CliError::CannotResumeImportedGame);
        }
        if replay.venue() == Some(Venue::Network) {
            return Err(CliError::CannotResumeNetworkRound);
        }
        let is_open_elsewhere = replay.id.as_ref().is_some_and(|id| store.is_in_play(id));
        let notice = if is_open_elsewhere {
            Some("That game is open in another window, so this is a copy of it.")
        } else if path.is_none() && store.has_game_in_play() {
            Some("One game is open in another window, so this is your next unfinished game.")
        } else {
            None
        };
        // Unless the replay is identical to one of the player's saved games, `prepare_to_resume` makes it a
        // new game, flagged as one whose pieces the player may know.
        Ok(ResumedGame { replay: store.prepare_to_resume(replay), notice: notice.map(str::to_owned) })
    }
}
