//! Draws a round of two players: both boards, and the scoreboard between them.

use std::time::Duration;

use super::{notes, stats};
use crate::game::rules::PanelSet;
use crate::game::{Goal, RankedBy};
use crate::replay::Replay;
use crate::round::{Opponent, Outcome, Round, Seat, Series, Side};
use crate::support::text::per_minute;
use crate::view::{Canvas, Court, Figure, Look, MatchFigure, Scene, Scoreboard, Seating};

/// What is shown of a round of two players. A screen may adjust the public fields before it draws.
pub struct Rivals<'a> {
    pub seats: [&'a Seat; 2],
    pub names: [String; 2],
    /// Whether one or both of the players sit at this terminal.
    pub seating: Seating,
    /// The score of the match before this round, or `None` if the round is not part of a series.
    pub series: Option<Series>,
    /// The round-trip time of the connection, in a network match.
    pub round_trip: Option<Duration>,
    /// The result, or `None` while the round is not over.
    pub(super) outcome: Option<Outcome>,
    /// The number of ticks that the round has run for.
    ticks: u32,
}

impl<'a> Rivals<'a> {
    /// Describes `round`, which is the current state of `replay`. Returns `None` if it has only one player.
    pub fn of(replay: &Replay, round: &'a Round) -> Option<Rivals<'a>> {
        let second_player = round.second()?;
        let names = match &replay.people {
            Some(humans) => humans.names.each_ref().map(ToString::to_string),
            None => ["you".to_owned(), replay.opponent.unwrap_or(Opponent::Program).to_string()],
        };
        Some(Rivals {
            seats: [round.first(), second_player],
            names,
            seating: Seating::One,
            series: replay.people.as_ref().map(|humans| humans.series),
            round_trip: None,
            outcome: round.outcome(),
            ticks: round.ticks,
        })
    }

    /// Returns the second player's scene. It shares the first scene's banner, such as a countdown, and its pieces
    /// are hidden if the first scene's are.
    pub fn second_scene(&self, first_scene: &Scene, appearance: Look) -> Scene<'a> {
        let player = self.seats[1];
        // The ghost, which shows where a piece will land, only helps someone who plays at this terminal.
        let is_local_player = self.seating == Seating::Both;
        let appearance = Look { ghost: appearance.ghost && is_local_player, ..appearance };
        Scene {
            notes: notes::side_notes(player, None),
            hidden: first_scene.hidden,
            banner: first_scene.banner.clone(),
            ..Scene::of_seat(player, &appearance)
        }
    }

    /// Draws the scoreboard and both scenes, with the players' names and results added.
    pub fn draw(&self, scenes: [Scene; 2], canvas: &mut Canvas) {
        let layout = Court::fit(canvas.area(), self.seats[0].game.rules, self.seating);
        self.scoreboard().draw(canvas, layout.scoreboard);
        for (side, scene) in Side::BOTH.into_iter().zip(scenes) {
            let result_banner = if scene.hidden { None } else { self.result_banner(side) };
            let banner = result_banner.or(scene.banner);
            let titled_scene =
                Scene { title: self.names[side as usize].clone(), short_title: "", banner, ..scene };
            titled_scene.draw_in(canvas, &layout.seats[side as usize]);
        }
    }

    fn scoreboard(&self) -> Scoreboard {
        let game = &self.seats[0].game;
        let mut scoreboard = Scoreboard {
            title: [game.rules.name, game.mode.name],
            score: None,
            about_score: Vec::new(),
            figures: self.scoreboard_stats(),
        };
        if let Some(score_before_round) = self.series {
            let score = score_before_round.after(self.outcome);
            scoreboard.score = Some(format!("{} : {}", score.wins[0], score.wins[1]));
            scoreboard.about_score.push(format!("first to {}", score.first_to));
            if score.matches != [0, 0] {
                scoreboard.about_score.push(format!("matches {}:{}", score.matches[0], score.matches[1]));
            }
        }
        scoreboard
    }

    /// Returns the statistics on the scoreboard, with the most important first.
    fn scoreboard_stats(&self) -> Vec<MatchFigure> {
        let game = &self.seats[0].game;
        let mut rows = self.progress_stats();
        if game.has_attack() {
            rows.push(
                self.per_player(Figure::AttackRate, |player| {
                    per_minute(player.game.attack, player.game.time())
                }),
            );
        }
        if game.rules.panels == PanelSet::Counts {
            rows.push(self.per_player(Figure::Quads, stats::quad_rate));
            rows.push(self.per_player(Figure::Drought, |player| player.tally.since_an_i));
        } else {
            rows.push(self.per_player(Figure::Speed, stats::pieces_per_second));
        }
        if let Some(round_trip) = self.round_trip {
            rows.push(shared_stat(Figure::RoundTrip, format!("{} ms", round_trip.as_millis())));
        }
        rows.push(shared_stat(Figure::Time, stats::clock_text(game, self.ticks, self.outcome.is_some())));

        let is_anyone_above_first_level =
            self.seats.iter().any(|player| player.game.level() != game.rules.first_level);
        if game.mode.ranked_by == RankedBy::Score || is_anyone_above_first_level {
            rows.push(self.per_player(Figure::Level, |player| player.game.level()));
        }
        rows
    }

    /// Returns the statistics that show who is closer to winning.
    fn progress_stats(&self) -> Vec<MatchFigure> {
        let game = &self.seats[0].game;
        if game.goal == Goal::Outlast {
            vec![self.per_player(Figure::Garbage, |player| player.game.incoming.rows())]
        } else if let Goal::Garbage(_) = game.goal {
            vec![self.per_player(Figure::RowsLeft, |player| player.game.dig.left)]
        } else if game.mode.ranked_by == RankedBy::Time {
            vec![self.per_player(Figure::LinesLeft, |player| player.game.to_go().unwrap_or(0))]
        } else {
            vec![
                self.per_player(Figure::Score, |player| player.game.score),
                self.per_player(Figure::Lines, |player| player.game.lines),
            ]
        }
    }

    /// Returns a statistic that has one value for each player.
    fn per_player<T: ToString>(&self, kind: Figure, value: impl Fn(&Seat) -> T) -> MatchFigure {
        MatchFigure {
            figure: kind,
            values: self.seats.iter().map(|player| value(player).to_string()).collect(),
        }
    }
}

/// Returns a statistic that has a single value for the whole round.
fn shared_stat(kind: Figure, value: String) -> MatchFigure {
    MatchFigure { figure: kind, values: vec![value] }
}
