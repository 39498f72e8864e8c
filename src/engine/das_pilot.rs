//! Plays rules that sample keys, moving pieces only by holding a key.

use std::collections::VecDeque;

use super::foresight::rank_routes;
use super::node::Position;
use super::routes::{Fingering, Reach, Route, TimedInput};
use crate::game::{Action, Game, Input, Pad};
use crate::round::Seat;

/// It thinks between two frames, since a plan that came a frame late would reach less far.
#[derive(Default)]
pub struct DasPilot {
    /// It thinks when a piece starts and when it locks. So many of those had come when it last did.
    thought_at: u32,
    inputs: VecDeque<TimedInput>,
}

fn best_route(game: &Game, position: Position, routes: Vec<Route>) -> Option<Route> {
    let best = *rank_routes(game, position, Fingering::DAS, &routes).first()?;
    routes.into_iter().find(|route| route.placement == best)
}

fn plan(game: &Game, pad: &Pad) -> Option<Vec<TimedInput>> {
    let routes = Reach { pad: pad.clone(), fingering: Fingering::DAS }.routes(game);
    Some(best_route(game, Position::of(game)?, routes)?.inputs)
}

/// The way that the next piece will probably go. A key that is down before it comes keeps its charge.
fn key_to_hold(seat: &Seat, pad: &Pad) -> Option<Action> {
    let mut ahead = seat.clone();
    while ahead.game.piece().is_none() && !ahead.game.is_over() {
        ahead.tick();
    }
    // The piece after it does not show yet.
    let position = Position { queue: Vec::new(), ..Position::of(&ahead.game)? };
    let directions = [Action::Left, Action::Right];
    let reach = directions.map(|key| Reach { pad: Pad::holding(key, pad.charge), fingering: Fingering::DAS });
    let routes = reach.iter().flat_map(|reach| reach.routes(&ahead.game)).collect();
    best_route(&ahead.game, position, routes)?.keys.into_iter().find(|key| directions.contains(key))
}

impl DasPilot {
    /// The next press or release that is due now.
    pub fn input(&mut self, seat: &Seat) -> Option<Input> {
        let (game, pad) = (&seat.game, seat.pad()?);
        let moment = game.pieces_started + game.pieces;
        if self.thought_at != moment {
            self.thought_at = moment;
            let press = |key: Action| TimedInput { tick: game.ticks, input: Input::Press(key) };
            match game.piece() {
                Some(_) => self.inputs = plan(game, pad).unwrap_or_default().into(),
                None => self.inputs.extend(key_to_hold(seat, pad).map(press)),
            }
        }
        let due = self.inputs.front().filter(|next| next.tick <= game.ticks)?.input;
        self.inputs.pop_front();
        Some(due)
    }

    pub fn ticks_until_input(&self, game: &Game) -> Option<u32> {
        self.inputs.front().map(|next| next.tick.saturating_sub(game.ticks).max(1))
    }
}
