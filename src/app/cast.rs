//! A replay as an asciicast v2: the frames that a terminal of 80x24 would be sent.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use super::hud;
use crate::config::Config;
use crate::game::Point;
use crate::replay::{Playback, Replay};
use crate::terminal::Painter;
use crate::view::{Abilities, Canvas, Depth, Size};

const SIZE: Size = Size::new(80, 24);
const LAST_FRAME_TIME: Duration = Duration::from_secs(1);

pub fn write_cast(replay: &Replay, config: &Config, out: &mut dyn Write) -> io::Result<()> {
    let look = config.look(Abilities { depth: Depth::Full, unicode: true });
    let rules = replay.setup.rules;
    let env = json!({"TERM": "xterm-256color"});
    writeln!(out, "{}", json!({"version": 2, "width": SIZE.width, "height": SIZE.height, "env": env}))?;
    let (mut painter, mut canvas) = (Painter::default(), Canvas::new(SIZE, look));
    let mut write_frame = |time: Duration, canvas: &Canvas| match painter.paint(canvas) {
        "" => Ok(()),
        frame => writeln!(out, "{}", json!([time.as_millis() as f64 / 1e3, "o", frame])),
    };
    let (mut playback, mut drawn, mut goes_on) = (Playback::new(replay), None, true);
    while goes_on {
        let tick = playback.round.ticks;
        playback = playback.run(replay, |playback| playback.is_at_tick(replay, tick));
        let phases = Vec::from_iter(playback.round.seats().iter().map(|seat| seat.game.phase));
        let moment = (phases, playback.played, hud::next_clock_tick(rules, tick));
        if drawn.as_ref() != Some(&moment) {
            drawn = Some(moment);
            canvas.clear(look);
            hud::draw(
                hud::scene(&playback.round, None, &look),
                hud::Rivals::of(replay, &playback.round).as_ref(),
                &mut canvas,
            );
            write_frame(rules.time_of(playback.round.ticks), &canvas)?;
        }
        goes_on = playback.step(replay);
    }
    // The viewer's shell gets its cursor back.
    canvas.cursor = Some(Point::new(0, SIZE.height - 1));
    write_frame(rules.time_of(playback.round.ticks) + LAST_FRAME_TIME, &canvas)
}
