//! How a match over a network looks: before a round, in it, after it, and while its link is broken.

use std::time::Instant;

use super::match_menu::MatchMenu;
use super::{look_back, words};
use crate::app::App;
use crate::app::hud::{self, Rivals};
use crate::app::live::{DisconnectReason, RemoteMatch};
use crate::config::Command;
use crate::game::{Action, Game};
use crate::net::Outage;
use crate::round::Side;
use crate::view::{self, Canvas, Court, KeyHelp, Note, Scene, Seating, Tone, legend};

/// The panel is too narrow for their keys.
const LEFT_OUT: [Action; 4] = [Action::Ccw, Action::Half, Action::Leftmost, Action::Floor];

pub fn draw(remote: &RemoteMatch, is_host: bool, menu: Option<&MatchMenu>, canvas: &mut Canvas, app: &App) {
    let open = remote.open_round();
    let shown = open.map_or(remote.on_record(), |round| &round.live.recording);
    let Some(mut rivals) = Rivals::of(&shown.replay, &shown.round) else { return };
    if let Some(round) = open {
        rivals.seats[1] = &round.ledger.account(Side::Second).seat;
    }
    rivals.round_trip =
        remote.link.round_trip.filter(|_| remote.link.outage.is_none() && remote.parting.is_none());
    // Nobody gets time to think that the other does not.
    let hidden = remote.round.is_none() || open.is_some() && remote.link.outage.is_some();
    let scene = hud::scene(&shown.round, None, &app.appearance());
    let own = Scene {
        stats: Vec::from_iter(hud::charge(shown.round.first(), app)),
        hidden,
        own_keys: keys(remote, app),
        ..scene
    };
    let theirs = rivals.second_scene(&own, app.appearance());
    let mut scenes = [own, theirs];
    for (side, scene) in Side::BOTH.into_iter().zip(&mut scenes) {
        let (is_ready, in_lobby) = match side {
            Side::First => (remote.is_ready, "PRESS ENTER"),
            Side::Second => (remote.is_friend_ready(), "NOT READY"),
        };
        scene.banner = match open.and_then(|round| round.live.banner()) {
            Some(countdown) => Some(countdown),
            None if remote.parting == Some(DisconnectReason::Lost) => Some(Note::new("LINK LOST", Tone::Bad)),
            None if remote.parting.is_some() => None,
            None if remote.link.outage.is_some() => Some(Note::new("STOPPED", Tone::Bad)),
            None if is_ready => Some(Note::new("READY", Tone::Good)),
            None => remote.round.is_none().then(|| Note::new(in_lobby, Tone::Strong)),
        };
    }
    rivals.draw(scenes, canvas);
    hud::draw_caveat(&shown.round, canvas, app);
    draw_footer(remote, &rivals, is_host, canvas, app);
    if let Some(menu) = menu {
        let about = match (open, remote.link.outage) {
            (None, _) => "",
            (Some(_), None) => "The round goes on. To leave is to forfeit it.",
            (Some(_), Some(_)) => "The link is broken. To leave ends the round with no winner.",
        };
        let court = Court::fit(canvas.area(), shown.game().rules, Seating::One);
        menu.draw(canvas, court.seats[1].wall, "MENU", about);
    }
}

fn keys(remote: &RemoteMatch, app: &App) -> Vec<KeyHelp> {
    let next = remote.next.game();
    let mut keys = match &remote.round {
        Some(round) if round.is_closed && (!remote.is_ready || remote.parting.is_some()) => {
            look_back::keys_offered(app)
        }
        _ => hud::keys::of_play_without(&LEFT_OUT, next, app),
    };
    if remote.may_get_ready() && next.mode.has_rival() {
        keys.extend(legend(&[("- +", "level")]));
    }
    keys
}

/// The keys that the panel leaves out.
fn draw_other_keys(remote: &RemoteMatch, canvas: &mut Canvas, app: &App) {
    let [in_panel, all] =
        [&LEFT_OUT[..], &[]].map(|left_out| hud::keys::of_play_without(left_out, remote.next.game(), app));
    let mut others = all;
    others.retain(|key| in_panel.iter().all(|shown| shown.meaning != key.meaning));
    others.extend(legend(&[("esc", "menu"), (&hud::keys::label(&[Command::Quit], app), "forfeit")]));
    view::draw_key_row(canvas, &others);
}

fn draw_parting(remote: &RemoteMatch, parting: DisconnectReason, is_host: bool, canvas: &mut Canvas) {
    let mut news = words::parting(parting, &remote.friend());
    let round = &remote.on_record().round;
    if !round.is_over() && round.is_played() {
        news += " The round is kept.";
    }
    let question = match parting {
        _ if is_host => "Wait for a friend",
        DisconnectReason::Lost => "Join again",
        _ => "Play alone",
    };
    view::draw_question(canvas, &news, question);
}

fn draw_footer(remote: &RemoteMatch, rivals: &Rivals, is_host: bool, canvas: &mut Canvas, app: &App) {
    if let Some(parting) = remote.parting {
        return draw_parting(remote, parting, is_host, canvas);
    }
    let friend = remote.friend();
    if let Some(Outage { trouble, lost_at }) = remote.link.outage {
        let seconds = lost_at.saturating_duration_since(Instant::now()).as_secs() + 1;
        let short = format!("Waiting {seconds} s for it to mend.");
        let long = format!("{} Waiting {seconds} s more.", words::trouble(trouble, &friend));
        return view::draw_footer(canvas, &[&long, &short], Tone::Bad);
    }
    if remote.open_round().is_some() {
        return match rivals.chase() {
            Some(chase) => view::draw_footer(canvas, &[&chase], Tone::Plain),
            None => draw_other_keys(remote, canvas, app),
        };
    }
    let levels = words::levels(&remote.next.replay);
    let question = format!("{}{levels}", rivals.what_next());
    match rivals.verdict() {
        _ if remote.is_ready => view::draw_footer(canvas, &[&format!("Waiting for {friend}.")], Tone::Plain),
        Some(_) if remote.is_friend_ready() => {
            view::draw_question(canvas, &format!("{friend} is ready."), &question)
        }
        Some(verdict) => view::draw_question(canvas, &verdict, &question),
        None => {
            let (aim, call) = (words::aim(remote.next.game()), format!("Press Enter to play{levels}."));
            let Game { rules, mode, .. } = remote.next.game();
            let forms = [
                format!("{friend} is here. {} {}: {aim} {call}", rules.name, mode.name),
                format!("{friend} is here. {aim} {call}"),
                format!("{friend} is here. {call}"),
                call,
            ];
            view::draw_footer(canvas, &forms.each_ref().map(String::as_str), Tone::Strong)
        }
    }
}
