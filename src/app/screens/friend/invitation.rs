//! What a host sees while waiting: the line to give to a friend.

use crate::app::App;
use crate::app::screens::{Next, Play, list};
use crate::config::Command;
use crate::net::Door;
use crate::terminal::{Code, KeyEvent};
use crate::view::{self, Canvas, Note, Tone};

const MOST_OTHER_ADDRESSES: usize = 3;

fn line_to_join(door: &Door) -> String {
    format!("modoki join {} {}", door.addresses[0], door.code())
}

pub fn key(door: &Door, event: KeyEvent, app: &mut App) -> Next {
    match event.key.code {
        _ if !event.is_fresh() => Next::Stay,
        Code::Char('c') => {
            app.pending_clipboard_text = Some(line_to_join(door));
            app.notify("Copied, if your terminal allows that.", Tone::Good);
            Next::Stay
        }
        code if code == Code::Esc || app.command(event.key) == Some(Command::Pause) => {
            Play::go_to_main_menu()
        }
        _ => list::leave(event, app),
    }
}

pub fn draw(door: &Door, canvas: &mut Canvas, app: &App) {
    let choice = app.match_plan.choice;
    let game = format!("{} {}, first to {}.", choice.rules.name, choice.mode.name, choice.first_to);
    let others =
        Vec::from_iter(door.addresses[1..].iter().take(MOST_OTHER_ADDRESSES).map(ToString::to_string));
    let reach = if door.addresses[0].ip().is_loopback() {
        "Only this machine, or a tunnel to it, can reach that address.".to_owned()
    } else if others.is_empty() {
        "It works on your local network. From further away it takes a VPN or ssh -L.".to_owned()
    } else {
        format!("From another network, such as a VPN, try {} in its place.", others.join(" or "))
    };
    view::draw_paragraphs(
        canvas,
        &[
            Note::new("WAITING FOR A FRIEND", Tone::Strong),
            Note::new(format!("You host {game} Give your friend this line to run:"), Tone::Plain),
            Note::new(line_to_join(door), Tone::Good),
            Note::new(reach, Tone::Plain),
            Note::new("c copy the line   esc stop hosting", Tone::Quiet),
        ],
    );
}
