//! What the host of a network match sees until a guest joins: the command that the guest has to run.

use crate::app::App;
use crate::app::screens::{PlayScreen, Transition, list};
use crate::config::Command;
use crate::net::Listener;
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{self, Canvas, Note, Tone};

/// The [`Listener`], which is the host's open port, can be reached at one or more addresses. The command uses
/// the first, which is the most likely to work, and up to this many others are suggested.
const MAX_OTHER_ADDRESSES: usize = 3;

/// Returns the guest's command line. Its join code is the secret without which the host admits nobody.
fn join_command(listener: &Listener) -> String {
    format!("modoki join {} {}", listener.addresses[0], listener.join_code())
}

/// Handles a key, and returns which screen to show next. `c` copies the guest's command, Esc or the pause key
/// (which opens the menu during a game) stops hosting, and the quit key ends the program.
pub fn handle_key(listener: &Listener, event: KeyEvent, app: &mut App) -> Transition {
    if !event.is_press() {
        Transition::Stay
    } else if event.key.code == KeyCode::Char('c') {
        app.pending_clipboard_text = Some(join_command(listener));
        app.notify("Copied, if your terminal allows that.", Tone::Good);
        Transition::Stay
    } else if event.key.code == KeyCode::Esc || app.command_for(event.key) == Some(Command::Pause) {
        PlayScreen::go_to_main_menu()
    } else {
        list::handle_back_or_quit(event, app)
    }
}

pub fn draw(listener: &Listener, canvas: &mut Canvas, app: &App) {
    let match_settings = app.match_plan.game;
    let game_description = format!(
        "{} {}, first to {}.",
        match_settings.rules.name, match_settings.mode.name, match_settings.first_to
    );
    let paragraphs = [
        Note::new("WAITING FOR A FRIEND", Tone::Strong),
        Note::new(format!("You host {game_description} Give your friend this line to run:"), Tone::Plain),
        Note::new(join_command(listener), Tone::Good),
        Note::new(describe_reachability(listener), Tone::Plain),
        Note::new("c copy the line   esc stop hosting", Tone::Dim),
    ];
    view::draw_paragraphs(canvas, &paragraphs);
}

/// Returns a sentence that says from where the address in the command can be reached.
fn describe_reachability(listener: &Listener) -> String {
    let other_addresses: Vec<String> =
        listener.addresses[1..].iter().take(MAX_OTHER_ADDRESSES).map(ToString::to_string).collect();
    if listener.addresses[0].ip().is_loopback() {
        "Only this machine, or a tunnel to it, can reach that address.".to_owned()
    } else if other_addresses.is_empty() {
        "It works on your local network. From further away it takes a VPN or ssh -L.".to_owned()
    } else {
        format!("From another network, such as a VPN, try {} in its place.", other_addresses.join(" or "))
    }
}
