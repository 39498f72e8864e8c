//! Draws a round of two players: both boards, and the scoreboard between them.
//!
//! A *round* is one game for each of the two, and a *match* is a series of rounds. A [`Scene`] is one board
//! with the panels around it.

use std::time::Duration;

use super::{player_scene, stats};
use crate::game::rules::PanelSet;
use crate::game::{Goal, RankedBy};
use crate::replay::{Origin, Replay};
use crate::round::{MatchScore, Opponent, Outcome, Player, Round, Side};
use crate::view::{
    Appearance, LocalPlayers, MatchView, Note, PLAYER_TONES, Scene, Scoreboard, ScoreboardStat, StatKind,
    Tone,
};

/// What is shown of a round of two players. A screen may adjust the public fields before it draws.
pub struct MatchHud<'a> {
    pub players: [&'a Player; 2],
    pub names: [String; 2],
    /// Whether one or both of the players sit at this terminal.
    pub local_players: LocalPlayers,
    /// The score of the match before this round, or `None` if no score is shown.
    pub score_before_round: Option<MatchScore>,
    /// The round-trip time of the connection, in a network match.
    pub round_trip_time: Option<Duration>,
    /// The result, or `None` while the round is not over.
    pub(super) outcome: Option<Outcome>,
    /// The number of ticks that the round has run for.
    ticks: u32,
    is_against_bot: bool,
    /// The lines that say which round of which program an imported round is. Any other round has none.
    origin_lines: Vec<String>,
    /// Whether either player started above the first level. The levels are then shown in every mode.
    has_raised_start_level: bool,
    has_different_start_levels: bool,
}

impl<'a> MatchHud<'a> {
    /// Describes `round`, which is the current state of `replay`. Returns `None` if it has only one player.
    pub fn new(replay: &Replay, round: &'a Round) -> Option<MatchHud<'a>> {
        let second_player = round.second_player()?;
        let names = match &replay.human_match {
            Some(humans) => humans.names.each_ref().map(ToString::to_string),
            None => {
                // Unless the match is between two humans, the second player is a bot. If the replay does not
                // say which, it is shown as an external one, which is a separate program.
                let bot = replay.opponent.unwrap_or(Opponent::ExternalBot);
                ["you".to_owned(), bot.to_string()]
            }
        };
        let second_start_level = replay.human_match.as_ref().map(|humans| humans.second_setup.level);
        let highest_start_level = second_start_level.unwrap_or(0).max(replay.setup.level);
        Some(MatchHud {
            players: [round.first_player(), second_player],
            names,
            local_players: LocalPlayers::One,
            score_before_round: replay.human_match.as_ref().map(|humans| humans.score),
            round_trip_time: None,
            outcome: round.outcome(),
            ticks: round.ticks,
            has_raised_start_level: highest_start_level > replay.setup.rules.first_level,
            has_different_start_levels: second_start_level.is_some_and(|level| level != replay.setup.level),
            is_against_bot: replay.human_match.is_none(),
            origin_lines: replay.origin.as_ref().map(describe_origin).unwrap_or_default(),
        })
    }

    /// Returns the second player's scene. It shares the first scene's banner (the text across the board, such
    /// as a countdown), and its pieces are hidden if the first scene's are, as during a pause.
    pub fn second_scene(&self, first_scene: &Scene, appearance: Appearance) -> Scene<'a> {
        let player = self.players[1];
        // The ghost, which shows where a piece will land, only helps someone who plays at this terminal.
        let is_local_player = self.local_players == LocalPlayers::Both;
        let appearance = Appearance { shows_ghost: appearance.shows_ghost && is_local_player, ..appearance };
        let passed_best_tick = None;
        Scene {
            is_board_hidden: first_scene.is_board_hidden,
            banner: first_scene.banner.clone(),
            ..player_scene(player, passed_best_tick, &appearance)
        }
    }

    /// Returns the view of both scenes and the scoreboard, with the players' names, colours and results
    /// added.
    pub fn view<'s>(&self, mut scenes: [Scene<'s>; 2]) -> MatchView<'s> {
        for (side, scene) in Side::BOTH.into_iter().zip(&mut scenes) {
            if !scene.is_board_hidden && self.player_who_finished_first() == Some(side) {
                scene.banner = Some(Note::new("FINISHED", Tone::Strong));
            }
            scene.title.clone_from(&self.names[side as usize]);
            // A title that does not fit in the board's border is replaced by the short title. That is left
            // empty here, so that a long name is cut off instead.
            scene.short_title = "";
            scene.border_tone = PLAYER_TONES[side as usize];
            scene.uses_bare_layout = false;
            if let Some(result) = self.result_callout(side) {
                scene.callouts = vec![result];
            }
        }
        MatchView { scenes, scoreboard: self.scoreboard(), local_players: self.local_players }
    }

    fn scoreboard(&self) -> Scoreboard {
        let mut scoreboard = Scoreboard {
            rounds_won: None,
            score_details: self.origin_lines.clone(),
            stats: self.scoreboard_stats(),
        };
        if let Some(score_before_round) = self.score_before_round {
            let score = score_before_round.after_round(self.outcome);
            scoreboard.rounds_won = Some(score.rounds_won);
            // An imported match does not record how many wins it was played to, and has no rematches.
            if !self.players[0].game.is_imported() {
                scoreboard.score_details.extend(describe_match(score));
            }
        }
        if self.players[0].game.has_timed_levels() {
            let [first_level, second_level] = self.players.map(|player| player.game.level());
            // The start levels decide the form, because over a network the current ones differ for a moment
            // at each change of level.
            scoreboard.score_details.push(if self.has_different_start_levels {
                format!("levels {first_level}:{second_level}")
            } else {
                format!("level {first_level}")
            });
        }
        let mode = self.players[0].game.mode;
        if !mode.is_versus() {
            scoreboard.score_details.push(mode.name.to_owned());
        }
        scoreboard
    }

    /// Returns the statistics on the scoreboard, with the most important first.
    fn scoreboard_stats(&self) -> Vec<ScoreboardStat> {
        let game = &self.players[0].game;
        let mut shown_stats = self.progress_stats();
        if game.tracks_attack() {
            shown_stats.push(self.per_player(StatKind::AttackRate, stats::attack_per_minute));
        }
        if game.rules.side_panels == PanelSet::Nes {
            // NES players watch their share of four-line clears and their wait for an I piece, and not their
            // speed.
            shown_stats.push(self.per_player(StatKind::Quads, stats::quad_rate));
            shown_stats.push(self.per_player(StatKind::Drought, |player| player.stats.pieces_since_last_i));
        } else {
            shown_stats.push(self.per_player(StatKind::Speed, stats::pieces_per_second));
        }
        shown_stats.extend(self.finesse_stat());
        if let Some(round_trip) = self.round_trip_time {
            shown_stats.push(shared_stat(StatKind::RoundTrip, format!("{} ms", round_trip.as_millis())));
        }
        let has_clock_stopped = self.outcome.is_some();
        shown_stats.push(shared_stat(StatKind::Time, stats::clock_text(game, self.ticks, has_clock_stopped)));

        // A level that rises with the time is shown under the score instead.
        let does_level_matter = game.mode.ranked_by == RankedBy::Score || self.has_raised_start_level;
        if does_level_matter && !game.has_timed_levels() {
            shown_stats.push(self.per_player(StatKind::Level, |player| player.game.level()));
        }
        shown_stats
    }

    /// Returns the finesse faults of both players, or only of the first if the second is a bot. Returns
    /// `None` under rules that do not count them.
    fn finesse_stat(&self) -> Option<ScoreboardStat> {
        let [first_faults, second_faults] = self.players.map(stats::finesse_faults);
        let second_value = if self.is_against_bot { "-".to_owned() } else { second_faults?.to_string() };
        Some(ScoreboardStat {
            kind: StatKind::Finesse,
            values: vec![first_faults?.to_string(), second_value],
        })
    }

    /// Returns the statistics that show who is closer to winning.
    fn progress_stats(&self) -> Vec<ScoreboardStat> {
        let game = &self.players[0].game;
        if game.goal == Goal::OutlastOpponent {
            vec![self.per_player(StatKind::Garbage, |player| player.game.incoming_garbage.row_count())]
        } else if game.mode.ranked_by == RankedBy::Time {
            // This is a race to clear a number of lines, or to dig through garbage.
            vec![self.per_player(StatKind::LinesLeft, |player| player.game.remaining_to_goal().unwrap_or(0))]
        } else {
            vec![
                self.per_player(StatKind::Score, |player| player.game.score),
                self.per_player(StatKind::Lines, |player| player.game.lines),
            ]
        }
    }

    /// Returns a statistic that has one value for each player.
    fn per_player<T: ToString>(&self, kind: StatKind, value: impl Fn(&Player) -> T) -> ScoreboardStat {
        ScoreboardStat { kind, values: self.players.iter().map(|player| value(player).to_string()).collect() }
    }
}

/// Returns the lines under the score of an imported round, with the most important first.
fn describe_origin(origin: &Origin) -> Vec<String> {
    let (program, mode) = origin.source.program_and_mode();
    let round = origin.round.map(|number| format!("round {number}"));
    round.into_iter().chain([program.to_owned(), mode.to_owned()]).collect()
}

/// Returns the lines under the score that say how many rounds win the match, and who won any earlier matches.
fn describe_match(score: MatchScore) -> Vec<String> {
    let mut lines = vec![format!("first to {}", score.first_to)];
    let [first_matches_won, second_matches_won] = score.matches_won;
    if first_matches_won > 0 || second_matches_won > 0 {
        lines.push(format!("matches {first_matches_won}:{second_matches_won}"));
    }
    lines
}

/// Returns a statistic that has a single value for the whole round.
fn shared_stat(kind: StatKind, value: String) -> ScoreboardStat {
    ScoreboardStat { kind, values: vec![value] }
}
