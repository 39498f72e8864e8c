//! The words and figures around a game.

use super::App;
use super::driver::GUEST_PACE;
use crate::config::Command;
use crate::engine::LEVELS;
use crate::game::RankedBy;
use crate::game::{Action, Game, Goal, Phase};
use crate::round::Round;
use crate::store::{Record, Standing};
use crate::support::text::{clock, counted, per_second, ratio};
use crate::view::{
    Canvas, Legend, Line, Look, PAIR_SMALLEST, Rect, SMALLEST, Scene, Size, Stat, Tiles, Tone, halves,
};

/// How long a clear is named.
pub const LABEL_TICKS: u32 = 200;
/// A running clock shows tenths.
pub const CLOCK_TICKS: u32 = 10;

/// A round as every screen shows it, with no keys yet.
pub fn scene<'a>(round: &'a Round, standing: &Standing, look: &Look) -> Scene<'a> {
    let game = &round.first().game;
    Scene {
        game,
        tiles: Tiles::of(game, look),
        hidden: false,
        title: if !game.mode.has_purpose() {
            game.rules.name.to_owned()
        } else {
            format!("{} {}", game.rules.name, game.mode.name)
        },
        stats: stats(round, standing.best.as_ref()),
        legend: Legend::new(),
        notes: if game.is_over() { outcome(game, standing) } else { notes(round) },
        banner: None,
    }
}

/// For a game that is only watched, and so has no high score to beat.
pub fn onlookers_scene<'a>(round: &'a Round, look: &Look) -> Scene<'a> {
    let mut scene = scene(round, &Standing::default(), look);
    scene.stats.retain(|(name, _)| *name != "HIGH SCORE");
    scene
}

pub fn needs(round: &Round) -> Size {
    if round.second().is_some() { PAIR_SMALLEST } else { SMALLEST }
}

/// The part of the window that the player's game is in.
pub fn area(round: &Round, canvas: &Canvas) -> Rect {
    if round.second().is_some() { halves(canvas.area())[0] } else { canvas.area() }
}

/// Draws the player's scene, and beside it the rival of a match.
pub fn draw(scene: Scene, round: &Round, replay: &crate::replay::Replay, canvas: &mut Canvas, look: &Look) {
    scene.draw(canvas, look, area(round, canvas));
    if let Some(crate::round::Seat { game: rival, .. }) = round.second() {
        let opponent = replay.opponent.map_or(0, u32::from);
        let level = (opponent as usize).checked_sub(1);
        let pace = level.map_or(GUEST_PACE, |level| LEVELS[level].pace);
        let scene = Scene {
            game: rival,
            tiles: Tiles::of(rival, &Look { ghost: false, ..*look }),
            title: if level.is_some() { format!("opponent {opponent}") } else { "other bot".to_owned() },
            stats: vec![("ATTACK", rival.attack.to_string()), ("PIECES/S", per_second(1, pace))],
            legend: Legend::new(),
            notes: Vec::new(),
            ..scene
        };
        scene.draw(canvas, look, halves(canvas.area())[1]);
    }
}

fn stats(round: &Round, best: Option<&Record>) -> Vec<Stat> {
    let game = &round.first().game;
    let speed = ("PIECES/S", per_second(game.pieces, game.rules.time_of(round.first().tally.last_lock_tick)));
    if game.mode.has_rival() {
        return vec![
            ("ATTACK", game.attack.to_string()),
            time(game),
            speed,
            ("FINESSE", counted(round.first().tally.faults, "fault")),
        ];
    }
    let score = ("SCORE", game.score.to_string());
    let lines = match game.mode.goal {
        Goal::Lines(goal) => ("LINES", format!("{}/{goal}", game.lines)),
        Goal::Garbage(_) => ("ROWS LEFT", game.to_go().unwrap_or(0).to_string()),
        _ => ("LINES", game.lines.to_string()),
    };
    let mut stats = match game.mode.ranked_by {
        RankedBy::Time => vec![time(game), lines],
        RankedBy::Score if game.mode.timed => vec![time(game), score, lines],
        RankedBy::Score => {
            let high_score = best.map_or(0, |best| best.score).max(game.score);
            vec![score, ("HIGH SCORE", high_score.to_string()), ("LEVEL", game.level().to_string()), lines]
        }
        RankedBy::Nothing => vec![score, lines, ("PIECES", game.pieces.to_string())],
    };
    let trains =
        game.mode.timed || game.mode.sandbox || game.rules.panels == crate::game::rules::Panels::Technique;
    if trains && !game.mode.sandbox {
        stats.push(speed);
    }
    if game.mode.timed || game.mode.sandbox {
        stats.push(("KEYS/PIECE", ratio(round.first().tally.keys.into(), game.pieces.into())));
    }
    if trains && game.rules.has_instant_keys() {
        stats.push(("FINESSE", counted(round.first().tally.faults, "fault")));
    }
    if let Some(best) = best.filter(|_| game.mode.timed) {
        let lead = round.first().tally.lead_over(&best.splits, game.mode.ranked_by).unwrap_or(0);
        let amount = if game.mode.ranked_by == RankedBy::Time {
            format!("{:.2} s", game.rules.time_of(lead.unsigned_abs() as u32).as_secs_f64())
        } else {
            lead.unsigned_abs().to_string()
        };
        stats.extend([("BEST", best.result()), (if lead < 0 { "BEHIND" } else { "AHEAD" }, amount)]);
    }
    stats
}

fn time(game: &Game) -> Stat {
    let mut time = match game.mode.goal {
        Goal::Time(_) if !game.is_over() => {
            clock(game.rules.time_of(game.to_go().unwrap_or(0).next_multiple_of(CLOCK_TICKS)))
        }
        _ => clock(game.time()),
    };
    if !game.is_over() {
        time.pop();
    }
    ("TIME", time)
}

fn notes(round: &Round) -> Vec<Line> {
    let (game, mut notes) = (&round.first().game, Vec::new());
    if let Some((clear, _)) = round
        .first()
        .tally
        .last_clear
        .map(|clear| (clear, round.first().tally.last_clear_tick))
        .filter(|(_, tick)| game.rules.scoring.bonuses.is_some() && game.ticks < tick + LABEL_TICKS)
    {
        notes.push((clear.name().to_uppercase(), Tone::Good));
        let extras = [
            (clear.perfect, "perfect clear".to_owned()),
            (clear.back_to_back, "back to back".to_owned()),
            (clear.combo > 0, format!("combo {}", clear.combo)),
        ];
        notes.extend(extras.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| (words, Tone::Strong)));
    }
    notes
}

/// In practice, what would have done for the last piece.
pub fn shorter_keys(round: &Round, app: &App) -> Vec<Line> {
    let Some(keys) = round.first().tally.shorter_keys.filter(|_| round.first().game.mode.sandbox) else {
        return Vec::new();
    };
    vec![("Fewer keys:".to_owned(), Tone::Bad), (spell(&[keys, &[Action::Drop]].concat(), app), Tone::Strong)]
}

pub fn key_name(action: Action, app: &App) -> String {
    app.label(&[Command::Play(action)]).unwrap_or_else(|| action.to_string())
}

/// Actions as the player's own keys. Where keys can be held, the way to the wall is to hold one.
pub fn spell(actions: &[Action], app: &App) -> String {
    let key = |action: Action| key_name(action, app);
    let word = |&action: &Action| match action {
        Action::Leftmost if app.releases => format!("hold {}", key(Action::Left)),
        Action::Rightmost if app.releases => format!("hold {}", key(Action::Right)),
        _ => key(action),
    };
    actions.iter().map(word).collect::<Vec<String>>().join(", ")
}

fn outcome(game: &Game, standing: &Standing) -> Vec<Line> {
    let mut lines = Vec::new();
    if let (Some(rank), among) = (standing.rank, standing.ranked) {
        lines.push((format!("Rank {rank} of {among}"), Tone::Good));
        lines.extend((rank == 1 && among > 1).then(|| ("New best!".to_owned(), Tone::Good)));
    }
    let words = if game.mode.has_rival() { "You outlasted it" } else { "Goal reached" };
    lines.extend((game.phase == Phase::Won).then(|| (words.to_owned(), Tone::Strong)));
    lines
}

/// One line for the shell.
pub fn summary(game: &Game) -> String {
    let goal = if game.phase == Phase::Won {
        format!(" Goal reached in {}.", clock(game.time()))
    } else {
        String::new()
    };
    format!("Score {}, {}, level {}.{goal}", game.score, counted(game.lines, "line"), game.level())
}

/// The entries that have a key.
pub fn legend(entries: &[(&[Command], &'static str)], app: &App) -> Legend {
    entries.iter().filter_map(|&(commands, meaning)| Some((app.label(commands)?, meaning))).collect()
}

/// The keys of play under these rules.
pub fn keys_of_play(game: &Game, app: &App) -> Legend {
    use {Action::*, Command::Play};
    let trains =
        game.rules.panels == crate::game::rules::Panels::Technique || game.mode.timed || game.mode.sandbox;
    let entries: [(&[Command], &str); 9] = [
        (&[Play(Left), Play(Right)], "move"),
        (&[Command::Turn, Play(game.rules.main_turn)], "turn"),
        (&[Play(Drop)], "drop"),
        (&[Play(Down)], "down"),
        (&[Play(Hold)], "hold"),
        (&[Play(Ccw)], "turn back"),
        (&[Play(Half)], "turn 180"),
        (&[Play(Leftmost), Play(Rightmost)], "to wall"),
        (&[Play(Floor)], "to floor"),
    ];
    let is_offered = |(commands, _): &(&[Command], &str)| {
        commands[0].action(game.rules).is_some_and(|action| trains || !action.goes_all_the_way())
    };
    legend(&entries.into_iter().filter(is_offered).collect::<Vec<_>>(), app)
}
