//! How a match over a network looks: before a round, in it, after it, and while its link is broken.

use std::time::Instant;

use super::match_menu::MatchMenu;
use super::words;
use crate::app::App;
use crate::app::hud::{self, Rivals};
use crate::app::live::RemoteMatch;
use crate::game::Action;
use crate::net::Outage;
use crate::round::Side;
use crate::view::{self, Canvas, Court, KeyHelp, Note, Scene, Seating, Tone, legend};

/// The panel is too narrow for their keys, and a first match can do without them.
const LEFT_OUT: [Action; 4] = [Action::Ccw, Action::Half, Action::Leftmost, Action::Floor];

pub fn draw(game: &RemoteMatch, is_host: bool, menu: Option<&MatchMenu>, canvas: &mut Canvas, app: &App) {
    let open = game.open_round();
    let shown = open.map_or(game.on_record(), |round| &round.live.recording);
    let Some(mut rivals) = Rivals::of(&shown.replay, &shown.round) else { return };
    if let Some(round) = open {
        rivals.seats[1] = &round.ledger.account(Side::Second).seat;
    }
    rivals.round_trip = game.link.round_trip.filter(|_| game.link.outage.is_none() && game.parting.is_none());
    // Nobody gets time to think that the other does not.
    let hidden = game.round.is_none() || open.is_some() && game.link.outage.is_some();
    let scene = hud::scene(&shown.round, None, &app.look());
    let own = Scene { stats: Vec::new(), hidden, own_keys: keys(game, app), ..scene };
    let theirs = rivals.second_scene(&own, app.look());
    let mut scenes = [own, theirs];
    for (side, scene) in Side::BOTH.into_iter().zip(&mut scenes) {
        let (is_ready, in_lobby) = match side {
            Side::First => (game.is_ready, "PRESS ENTER"),
            Side::Second => (game.is_friend_ready(), "NOT READY"),
        };
        scene.banner = match open.and_then(|round| round.live.countdown()) {
            Some(number) => Some(Note::new(number.to_string(), Tone::Strong)),
            None if game.parting.is_some() => None,
            None if game.link.outage.is_some() => Some(Note::new("STOPPED", Tone::Bad)),
            None if is_ready => Some(Note::new("READY", Tone::Good)),
            None => game.round.is_none().then(|| Note::new(in_lobby, Tone::Strong)),
        };
    }
    rivals.draw(scenes, canvas);
    draw_footer(game, is_host, canvas);
    if let Some(menu) = menu {
        let about = if open.is_some() { "The round goes on. To leave is to forfeit it." } else { "" };
        let court = Court::fit(canvas.area(), shown.game().rules, Seating::One);
        menu.draw(canvas, court.seats[1].wall, "MENU", about);
    }
}

fn keys(game: &RemoteMatch, app: &App) -> Vec<KeyHelp> {
    let next = game.next.game();

    let mut keys = match &game.round {
        Some(round) if round.is_closed && (!game.is_ready || game.parting.is_some()) => {
            words::keys_after_round(app)
        }
        _ => hud::keys::of_play_without(&LEFT_OUT, next, app),
    };
    if game.may_get_ready() && next.mode.has_rival() {
        keys.extend(legend(&[("- +", "level")]));
    }
    keys
}

fn draw_footer(game: &RemoteMatch, is_host: bool, canvas: &mut Canvas) {
    let (friend, recording) = (game.friend(), game.on_record());
    if let Some(parting) = game.parting {
        let question = if is_host { "Wait for a friend" } else { "Play alone" };
        return view::draw_question(canvas, &words::parting(parting, &friend), question);
    }
    if let Some(Outage { trouble, lost_at }) = game.link.outage {
        let seconds = lost_at.saturating_duration_since(Instant::now()).as_secs() + 1;
        let short = format!("Waiting {seconds} s for it to mend.");
        let long = format!("{} Waiting {seconds} s more.", words::trouble(trouble, &friend));
        return view::draw_footer(canvas, &[&long, &short], Tone::Bad);
    }
    let levels = words::levels(&game.next.replay);
    let question = format!("{}{levels}", words::what_next(recording));
    match (game.open_round(), words::verdict(recording)) {
        (Some(round), _) if round.live.game().is_over() => {
            view::draw_footer(canvas, &[&format!("{friend} plays on.")], Tone::Plain)
        }
        (Some(_), _) => {}
        _ if game.is_ready => view::draw_footer(canvas, &[&format!("Waiting for {friend}.")], Tone::Plain),
        (None, Some(_)) if game.is_friend_ready() => {
            view::draw_question(canvas, &format!("{friend} is ready."), &question)
        }
        (None, Some(verdict)) => view::draw_question(canvas, &verdict, &question),
        (None, None) => {
            let forms = [&format!("{friend} is here. Press Enter to play{levels}."), "Press Enter to play."];
            view::draw_footer(canvas, &forms, Tone::Strong)
        }
    }
}
