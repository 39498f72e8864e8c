//! The two seats of a match, and the scoreboard between them.

use std::time::Duration;

use super::{figures, notes};
use crate::game::rules::PanelSet;
use crate::game::{Game, Goal, RankedBy};
use crate::replay::Replay;
use crate::round::{Opponent, Outcome, Round, Seat, Series, Side};
use crate::support::text::per_minute;
use crate::view::{Canvas, Court, Figure, Look, MatchFigure, Scene, Scoreboard, Seating};

pub struct Rivals<'a> {
    pub seats: [&'a Seat; 2],
    pub names: [String; 2],
    pub seating: Seating,
    /// As it stood before this round.
    pub series: Option<Series>,
    pub round_trip: Option<Duration>,
    pub(super) outcome: Option<Outcome>,
    ticks: u32,
}

impl<'a> Rivals<'a> {
    /// None for a game alone.
    pub fn of(replay: &Replay, round: &'a Round) -> Option<Rivals<'a>> {
        let seats = [round.first(), round.second()?];
        let names = match &replay.people {
            Some(people) => people.names.each_ref().map(ToString::to_string),
            None => ["you".to_owned(), replay.opponent.unwrap_or(Opponent::Program).to_string()],
        };
        let series = replay.people.as_ref().map(|people| people.series);
        let (outcome, ticks) = (round.outcome(), round.ticks);
        Some(Rivals { seats, names, seating: Seating::One, series, round_trip: None, outcome, ticks })
    }

    /// The second seat, as hidden as the first and with its countdown.
    pub fn second_scene(&self, first: &Scene, look: Look) -> Scene<'a> {
        let (seat, is_own) = (self.seats[1], self.seating == Seating::Both);
        let look = Look { ghost: look.ghost && is_own, ..look };
        let board = Scene::of_seat(seat, &look);
        Scene { notes: notes::of(seat, None), hidden: first.hidden, banner: first.banner.clone(), ..board }
    }

    pub fn draw(&self, scenes: [Scene; 2], canvas: &mut Canvas) {
        let court = Court::fit(canvas.area(), self.seats[0].game.rules, self.seating);
        self.scoreboard().draw(canvas, court.scoreboard);
        for (side, scene) in Side::BOTH.into_iter().zip(scenes) {
            let title = self.names[side as usize].clone();
            let banner = self.banner(side).filter(|_| !scene.hidden).or(scene.banner);
            Scene { title, short_title: "", banner, ..scene }.draw_in(canvas, &court.seats[side as usize]);
        }
    }

    fn scoreboard(&self) -> Scoreboard {
        let Game { rules, mode, .. } = self.seats[0].game;
        let series = self.series.map(|series| series.after(self.outcome));
        let mut about_score = Vec::from_iter(series.map(|series| format!("first to {}", series.first_to)));
        if let Some([first, second]) = series.map(|series| series.matches).filter(|won| *won != [0; 2]) {
            about_score.push(format!("matches {first}:{second}"));
        }
        let score = series.map(|Series { wins: [first, second], .. }| format!("{first} : {second}"));
        Scoreboard { title: [rules.name, mode.name], score, about_score, figures: self.figures() }
    }

    fn figures(&self) -> Vec<MatchFigure> {
        let game = &self.seats[0].game;
        let both = |figure: Figure, value: fn(&Seat) -> String| MatchFigure {
            figure,
            values: self.seats.map(value).into(),
        };
        let one = |figure: Figure, value: String| MatchFigure { figure, values: vec![value] };
        let lines = both(Figure::Lines, |seat| seat.game.lines.to_string());
        let mut all = match (game.goal, game.mode.ranked_by) {
            (Goal::Outlast, _) => vec![both(Figure::Garbage, |seat| seat.game.incoming.rows().to_string())],
            (Goal::Garbage(_), _) => vec![both(Figure::RowsLeft, |seat| seat.game.dig.left.to_string())],
            (_, RankedBy::Time) => {
                vec![both(Figure::LinesLeft, |seat| seat.game.to_go().unwrap_or(0).to_string())]
            }
            _ => vec![both(Figure::Score, |seat| seat.game.score.to_string()), lines],
        };
        if game.has_attack() {
            all.push(both(Figure::AttackRate, |seat| per_minute(seat.game.attack, seat.game.time())));
        }
        if game.rules.panels == PanelSet::Counts {
            all.push(both(Figure::Quads, figures::quad_share));
            all.push(both(Figure::Drought, |seat| seat.tally.since_an_i.to_string()));
        } else {
            all.push(both(Figure::Speed, figures::speed));
        }
        all.extend(self.round_trip.map(|time| one(Figure::RoundTrip, format!("{} ms", time.as_millis()))));
        all.push(one(Figure::Time, figures::time(game, self.ticks, self.outcome.is_some())));
        let levels = self.seats.map(|seat| seat.game.level());
        if game.mode.ranked_by == RankedBy::Score || levels != [game.rules.first_level; 2] {
            all.push(both(Figure::Level, |seat| seat.game.level().to_string()));
        }
        all
    }
}
