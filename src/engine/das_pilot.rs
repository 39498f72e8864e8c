//! Plays rules that sample keys, moving pieces only by holding a key.

use std::collections::VecDeque;

use super::foresight::rank_routes;
use super::node::Position;
use super::routes::{Fingering, Reach, Route, TimedInput};
use crate::game::{Action, Game, Input, Pad};
use crate::round::{Event, Seat};

const DIRECTIONS: [Action; 2] = [Action::Left, Action::Right];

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

/// As it will be when its entry delay is over.
fn at_next_piece(mut seat: Seat) -> Seat {
    while seat.game.piece().is_none() && !seat.game.is_over() {
        seat.tick();
    }
    seat
}

/// The route that a new piece will probably take. A key that is down before it comes keeps its charge.
fn likely_route(seat: &Seat) -> Option<Route> {
    // The piece after it does not show yet.
    let (position, charge) =
        (Position { queue: Vec::new(), ..Position::of(&seat.game)? }, seat.pad()?.charge);
    let reach = DIRECTIONS.map(|key| Reach { pad: Pad::holding(key, charge), fingering: Fingering::DAS });
    let routes = reach.iter().flat_map(|reach| reach.routes(&seat.game)).collect();
    best_route(&seat.game, position, routes)
}

fn direction_of(route: Route) -> Option<Action> {
    route.keys.into_iter().find(|key| DIRECTIONS.contains(key))
}

/// The key to hold once a route has locked its piece, if the next piece needs that to get to its place.
/// Its place is a guess, which is not worth telling where a fresh press will do.
pub fn key_to_hold_after(seat: &Seat, route: &Route) -> Option<Action> {
    let mut locked = seat.clone();
    for &TimedInput { tick, input } in &route.inputs {
        for _ in locked.game.ticks..tick {
            locked.tick();
        }
        locked.apply(Event::Key(input));
    }
    let ahead = at_next_piece(locked);
    let next = likely_route(&ahead)?;
    let afresh = Reach { pad: ahead.pad()?.clone(), fingering: Fingering::DAS }.routes(&ahead.game);
    if afresh.iter().any(|route| route.placement == next.placement) { None } else { direction_of(next) }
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
                None => {
                    let next = likely_route(&at_next_piece(seat.clone()));
                    self.inputs.extend(next.and_then(direction_of).map(press));
                }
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
