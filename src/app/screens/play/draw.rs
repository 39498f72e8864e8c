//! What the screen of play shows.

use super::hint::AskedHint;
use super::menu::Menu;
use crate::app::App;
use crate::app::hud::{self, Rivals, keys};
use crate::app::live::{LiveRound, seated};
use crate::config::Command::{self, *};
use crate::game::{Action, Game};
use crate::replay::Recording;
use crate::round::Series;
use crate::view::{self, Canvas, Figure, KeyHelp, Note, Scene, Tone, legend};

pub fn playing(live: &LiveRound, series: Series, hint: Option<&AskedHint>, canvas: &mut Canvas, app: &App) {
    let mut scene = scene(&live.recording, app);
    scene.legend = keys_offered(live.game(), app);
    scene.banner = live.banner();
    if let Some(hint) = hint {
        hint.show(&mut scene, live.round().first().pad(), app);
    }
    let rivals = rivals(live, series, app);
    if rivals.is_some() && live.game().is_over() {
        // The question takes the last row.
        scene.own_keys = std::mem::take(&mut scene.legend);
    }
    hud::draw(scene, rivals.as_ref(), canvas);
    hud::draw_caveat(live.round(), canvas, app);
    match rivals.as_ref().and_then(|rivals| Some((rivals.verdict()?, rivals.what_next()))) {
        Some((verdict, question)) => view::draw_question(canvas, &verdict, question),
        None => view::draw_prompt(canvas, live.game().phase, "YOU WIN!"),
    }
}

pub fn paused(live: &LiveRound, series: Series, menu: &Menu, canvas: &mut Canvas, app: &App) {
    let [sideways, upright] = keys::arrows(app);
    let legend = legend(&[(upright, "choose"), (sideways, "change"), ("enter", "select"), ("esc", "back")]);
    let scene = Scene { hidden: true, legend, ..scene(&live.recording, app) };
    hud::draw(scene, rivals(live, series, app).as_ref(), canvas);
    menu.draw(canvas, Scene::menu_area(live.game(), &hud::layout(live.round(), canvas), canvas.area()), app);
}

pub fn rivals<'a>(live: &'a LiveRound, series: Series, app: &App) -> Option<Rivals<'a>> {
    let mut rivals = Rivals::of(&live.recording.replay, live.round())?;
    rivals.names[1] = seated(live.recording.replay.opponent?, app).to_string();
    rivals.series = Some(series);
    Some(rivals)
}

fn scene<'a>(Recording { round, replay }: &'a Recording, app: &App) -> Scene<'a> {
    let mut scene = hud::scene(round, Some(&app.store.standing(replay)), &app.appearance());
    if hud::charge(round.first(), app).is_none() {
        scene.stats.retain(|stat| stat.figure != Figure::Das);
    }
    if let Some(fewer) = round.first().tally.shorter_keys.filter(|_| replay.setup.mode.sandbox) {
        let fewer = keys::spell(&[fewer, &[Action::Drop]].concat(), app);
        scene.notes.extend([Note::new("Fewer keys:", Tone::Bad), Note::new(fewer, Tone::Strong)]);
    }
    scene
}

fn keys_offered(game: &Game, app: &App) -> Vec<KeyHelp> {
    let key = |command: Command| keys::label(&[command], app);
    if game.is_over() {
        let [v, w] = [Review, Watch].map(key);
        return legend(&[("y", "again"), ("n", "quit"), (&v, "review"), (&w, "watch"), ("esc", "menu")]);
    }
    let mut offered = keys::of_play(game, app);
    if game.mode.sandbox {
        offered.extend(legend(&[(&keys::label(&[Undo, Redo], app), "undo, redo"), (&key(Edit), "edit")]));
    }
    let [hint, restart, pause, quit] = [Command::Hint, Restart, Pause, Quit].map(key);
    offered.extend(legend(&[
        (&hint, "hint"),
        (&restart, "restart"),
        (&pause, "pause, menu"),
        (&quit, "quit"),
    ]));
    offered
}
