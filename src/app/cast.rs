//! A replay as an asciicast v2: the frames that a terminal of 80x24 would be sent.

use std::io::{self, Write};

use serde_json::json;

use super::hud::{self, CLOCK_TICKS};
use crate::config::Config;
use crate::replay::{Playback, Replay};
use crate::terminal::Painter;
use crate::view::{Abilities, Canvas, Depth, Size};

const SIZE: Size = Size::new(80, 24);

pub fn write_cast(replay: &Replay, config: &Config, out: &mut dyn Write) -> io::Result<()> {
    let look = config.look(Abilities { depth: Depth::Full, unicode: true });
    writeln!(
        out,
        "{}",
        json!({"version": 2, "width": SIZE.width, "height": SIZE.height, "env": {"TERM": "xterm-256color"}})
    )?;
    let mut event = |ticks: u32, text: &str| {
        writeln!(out, "{}", json!([replay.setup.rules.time_of(ticks).as_millis() as f64 / 1e3, "o", text]))
    };
    let (mut painter, mut canvas) = (Painter::default(), Canvas::new(SIZE, true));
    let mut playback = Playback::new(replay);
    let (mut drawn, mut goes_on) = (None, true);
    while goes_on {
        let tick = playback.game().ticks;
        while !playback.is_at_tick(replay, tick) && playback.step(replay) {}
        let game = playback.game();
        let moment = Some((game.phase, playback.played, tick / CLOCK_TICKS));
        if std::mem::replace(&mut drawn, moment) != moment {
            canvas.clear(look.unicode());
            let scene = hud::onlookers_scene(&playback.round, &look);
            hud::draw(scene, &playback.round, replay, &mut canvas, &look);
            Some(painter.paint(&canvas))
                .filter(|frame| !frame.is_empty())
                .map(|frame| event(tick, frame))
                .transpose()?;
        }
        goes_on = playback.step(replay);
    }
    // The last frame stays a second, and the player's shell gets its cursor back.
    canvas.cursor = Some(crate::game::Point::new(0, SIZE.height - 1));
    event(
        playback.game().ticks + replay.setup.rules.ticks_in(std::time::Duration::from_secs(1)),
        painter.paint(&canvas),
    )
}
