//! Where rules that sample keys let a piece get to, and the presses and releases that take it there.

use std::collections::VecDeque;

use super::shapes::{Placement, Shapes};
use super::stack::Stack;
use crate::game::Action::{self, Ccw, Cw, Down, Floor, Left, Right};
use crate::game::{Board, Game, Input, Kind, Pad, Piece, Point, Rules, Spin};

/// Frames between two presses of a turn.
const TURN_GAP: u32 = 6;
/// With fewer frames to a row, gravity takes a piece to its tuck soon enough, and a soft drop would lock it.
const SLOW_GRAVITY: u32 = 8;
/// The steps after the first that take an upright I to the further wall.
const STEPS_TO_A_WALL: u32 = 4;

/// How someone moves a piece sideways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingering {
    pub uses_das: bool,
    /// The frames from one tap to the next, for someone who taps.
    pub tap_gap: Option<u32>,
    /// One more key may follow once the piece has landed.
    pub tucks: bool,
}

impl Fingering {
    pub const DAS: Fingering = Fingering { uses_das: true, tap_gap: None, tucks: true };

    /// Whoever does not tap presses no sooner again than a held key would repeat.
    fn press_gap(self) -> u32 {
        self.tap_gap.unwrap_or(Pad::FULL_CHARGE)
    }

    pub fn frames_to_a_wall(self) -> u32 {
        let repeat = Pad::FULL_CHARGE - Pad::RUNNING_CHARGE;
        STEPS_TO_A_WALL * if self.uses_das { repeat.min(self.press_gap()) } else { self.press_gap() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedInput {
    /// As in a replay: it counts from the next frame.
    pub tick: u32,
    pub input: Input,
}

/// One way to lock a piece in a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub placement: Placement,
    /// They end in the drop. Where keys are sampled they only say what the piece does: its turns, then a column each.
    pub keys: Vec<Action>,
    /// Only where keys are sampled. They end when the piece has locked, with no key down.
    pub inputs: Vec<TimedInput>,
    /// How they take the piece sideways before it lands, if they do.
    pub sweep: Option<Sweep>,
    /// What the inputs leave charged for the next piece.
    pub charge: u32,
}

impl Route {
    /// For keys that need no timing.
    pub fn untimed(placement: Placement, keys: Vec<Action>) -> Route {
        Route { placement, keys, inputs: Vec::new(), sweep: None, charge: 0 }
    }

    /// A move that is down at its start, if the piece is to stay in its column.
    pub fn lets_go_of(&self) -> Option<Action> {
        let first = self.inputs.iter().find(|timed| matches!(timed.input.action(), Left | Right))?;
        match first.input {
            Input::Release(held) if self.sweep.is_none() => Some(held),
            _ => None,
        }
    }
}

/// What the places of a piece depend on, besides the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    pub pad: Pad,
    pub fingering: Fingering,
}

impl Reach {
    /// The plainest route to each place of the falling piece.
    pub fn routes(&self, game: &Game) -> Vec<Route> {
        let chute = Chute::of(game, &game.board, self.fingering);
        game.piece()
            .map_or(Vec::new(), |piece| chute.routes(Run::new(&chute, self.pad.clone(), piece, game.ticks)))
    }
}

impl Fingering {
    /// The places of a later piece of a game, for which a held move has kept its charge.
    pub fn later_places(self, game: &Game, stack: &Stack, kind: Kind) -> Vec<Placement> {
        let board = stack.board();
        let (chute, piece) = (Chute::of(game, &board, self), game.rules.new_piece(kind));
        let pads = [Left, Right].map(|key| Pad::holding(key, Pad::RUNNING_CHARGE));
        let routes = pads.into_iter().flat_map(|pad| chute.routes(Run::new(&chute, pad, piece, 0)));
        let mut places = Vec::from_iter(routes.map(|route| route.placement));
        places.sort_unstable();
        places.dedup();
        places
    }
}

struct Chute<'a> {
    rules: &'static Rules,
    board: &'a Board,
    frames_a_row: Option<u32>,
    fingering: Fingering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// With a key that is down already, and the charge that it has.
    HeldOn,
    HeldAfresh,
    Tapped,
}

impl<'a> Chute<'a> {
    fn of(game: &Game, board: &'a Board, fingering: Fingering) -> Chute<'a> {
        Chute { rules: game.rules, board, frames_a_row: game.ticks_a_row(), fingering }
    }

    fn landed(&self, piece: Piece) -> Piece {
        self.board.slide(piece, Point::DOWN)
    }

    fn routes(&self, start: Run) -> Vec<Route> {
        let mut steered = Vec::new();
        for turns in [&[][..], &[Cw], &[Ccw], &[Cw, Cw]] {
            let run = Run { turns: turns.to_vec().into(), ..start.clone() };
            steered.push(run.clone());
            for sweep in [Sweep::HeldOn, Sweep::HeldAfresh, Sweep::Tapped] {
                for direction in [Left, Right] {
                    run.clone().sweep(direction, sweep, &mut steered);
                }
            }
        }
        let mut routes = Vec::new();
        for run in &mut steered {
            run.finish_turns();
            // A piece may need its turn to get as far as the wall.
            run.keys.sort_by_key(|key| key.turn().is_none());
            self.offer(run, &mut routes);
        }
        for run in steered.iter().filter(|run| self.fingering.tucks && !run.is_locked) {
            for key in [Left, Right, Cw, Ccw] {
                let tucked = self.rules.apply(self.board, self.landed(run.piece), key);
                if tucked.is_some_and(|(piece, _)| self.is_new(piece, &routes)) {
                    self.offer(&run.clone().tuck(key), &mut routes);
                }
            }
        }
        routes
    }

    fn placement(&self, piece: Piece) -> Placement {
        Shapes::of(self.rules).canonical(&self.landed(piece), Spin::None)
    }

    /// A piece that would lock on top of a block has no place.
    fn is_new(&self, piece: Piece, routes: &[Route]) -> bool {
        let placement = self.placement(piece);
        self.board.fits(&self.landed(piece)) && routes.iter().all(|route| route.placement != placement)
    }

    fn offer(&self, run: &Run, routes: &mut Vec<Route>) {
        if !self.is_new(run.piece, routes) {
            return;
        }
        let Run { piece, keys, inputs, sweep, pad, .. } = run.clone().dropped();
        // A tap that was still waiting may have taken it elsewhere.
        if self.is_new(piece, routes) {
            routes.push(Route { placement: self.placement(piece), keys, inputs, sweep, charge: pad.charge });
        }
    }
}

/// A piece on its way, played frame by frame with the game's own pad.
#[derive(Clone)]
struct Run<'a> {
    chute: &'a Chute<'a>,
    pad: Pad,
    piece: Piece,
    tick: u32,
    is_locked: bool,
    /// Those still to be pressed, which go along with whatever else is.
    turns: VecDeque<Action>,
    /// The ticks from which a turn, and a move, may be pressed again.
    turn_from: u32,
    move_from: u32,
    sweep: Option<Sweep>,
    keys: Vec<Action>,
    inputs: Vec<TimedInput>,
}

impl<'a> Run<'a> {
    fn new(chute: &'a Chute, pad: Pad, piece: Piece, tick: u32) -> Run<'a> {
        let (turns, keys, inputs) = Default::default();
        Run {
            chute,
            pad,
            piece,
            tick,
            is_locked: false,
            turns,
            turn_from: 0,
            move_from: 0,
            sweep: None,
            keys,
            inputs,
        }
    }

    fn hold_only(&mut self, wanted: [Option<Action>; 2]) {
        for key in [Left, Right, Down, Cw, Ccw] {
            if wanted.contains(&Some(key)) != self.pad.is_down(key) {
                let input = if self.pad.is_down(key) { Input::Release(key) } else { Input::Press(key) };
                self.pad.input(input);
                self.inputs.push(TimedInput { tick: self.tick, input });
            }
        }
    }

    /// Plays a frame with one key held or none, and the next turn if that is due.
    fn frame(&mut self, key: Option<Action>) {
        if self.is_locked {
            return;
        }
        let turn = self
            .turns
            .front()
            .copied()
            .filter(|&turn| self.tick >= self.turn_from && !self.pad.was_held(turn));
        if turn.is_some() {
            self.turns.pop_front();
            self.turn_from = self.tick + TURN_GAP;
        }
        self.hold_only([key, turn]);
        let Chute { rules, board, frames_a_row, .. } = *self.chute;
        let frame = self.pad.steer(rules, board, self.piece, frames_a_row);
        self.keys.extend(turn.filter(|_| frame.piece.sprite != self.piece.sprite));
        if frame.piece.position.x != self.piece.position.x {
            self.keys.extend(key);
            self.move_from = self.tick + self.chute.fingering.press_gap();
        }
        (self.piece, self.is_locked, self.tick) = (frame.piece, frame.locks, self.tick + 1);
    }

    fn press(&mut self, direction: Action) {
        while !self.is_locked && (self.pad.was_held(direction) || self.tick < self.move_from) {
            self.frame(None);
        }
        self.move_from = self.tick + self.chute.fingering.press_gap();
        self.frame(Some(direction));
    }

    /// Goes as far one way as it can, and notes the run as it is after each column.
    fn sweep(mut self, direction: Action, sweep: Sweep, runs: &mut Vec<Run<'a>>) {
        let Chute { rules, board, fingering, .. } = *self.chute;
        let is_offered = match sweep {
            Sweep::HeldOn => fingering.uses_das && self.pad.is_down(direction),
            Sweep::HeldAfresh => fingering.uses_das,
            Sweep::Tapped => fingering.tap_gap.is_some(),
        };
        let mut needs_press = sweep != Sweep::HeldOn;
        let may_move =
            |run: &Run| !run.turns.is_empty() || rules.apply(board, run.piece, direction).is_some();
        while is_offered && !self.is_locked && may_move(&self) {
            let column = self.piece.position.x;
            if needs_press {
                self.press(direction)
            } else {
                self.frame(Some(direction))
            }
            needs_press = sweep == Sweep::Tapped;
            if self.piece.position.x != column {
                runs.push(Run { sweep: Some(sweep), ..self.clone() });
            }
        }
    }

    fn finish_turns(&mut self) {
        while !self.is_locked && !self.turns.is_empty() {
            self.frame(None);
        }
    }

    /// Down must be new for a soft drop to begin.
    fn frame_of_soft_drop(&mut self) {
        self.frame((self.pad.is_soft_dropping() || !self.pad.was_held(Down)).then_some(Down));
    }

    /// Takes the piece down until it rests, then presses one key.
    fn tuck(mut self, key: Action) -> Run<'a> {
        let (rest, frames_a_row) = (self.chute.landed(self.piece), self.chute.frames_a_row);
        while !self.is_locked
            && self.piece.position.y < rest.position.y
            && self.chute.landed(self.piece) == rest
        {
            match frames_a_row {
                Some(..SLOW_GRAVITY) => self.frame(None),
                _ => self.frame_of_soft_drop(),
            }
        }
        self.keys.push(Floor);
        if key.turn().is_some() {
            self.turns.push_back(key);
            self.finish_turns();
        } else {
            self.press(key);
        }
        self
    }

    fn dropped(mut self) -> Run<'a> {
        while !self.is_locked {
            self.frame_of_soft_drop();
        }
        self.hold_only([None; 2]);
        if self.inputs.last().is_none_or(|last| last.tick < self.tick) {
            // It has locked with no key down, and a replay with these inputs must still run that far.
            self.inputs.push(TimedInput { tick: self.tick, input: Input::Release(Down) });
        }
        self.keys.push(Down);
        self
    }
}
