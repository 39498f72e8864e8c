//! The *delays* of a game, which are the rows of the Speed tab's list: its pauses, finesse faults, misdrops
//! and other slow pieces.

use std::cmp::Reverse;

use super::report::GameReport;
use crate::coach::{GameSpeed, Repair};
use crate::support::text::count_with_noun;
use crate::view::Tone;

#[derive(Clone, PartialEq, Eq)]
pub enum DelayKind {
    Pause {
        /// The misdropped piece whose cost includes the pause, if there is one.
        after_misdrop: Option<usize>,
    },
    FinesseFault {
        extra_keys: u32,
    },
    Misdrop(Repair),
    /// The piece took unusually long, although it had no pause.
    Slow,
}

/// One thing that held the player up.
pub struct Delay {
    /// The index of the piece, counted from 0.
    pub piece: usize,
    pub kind: DelayKind,
    /// The time that it cost, or `None` if that is not estimated.
    pub lost_ticks: Option<u32>,
}

/// Returns every delay of a game, starting with the most costly.
pub fn list_delays(speed: &GameSpeed) -> Vec<Delay> {
    let losses = &speed.losses;
    let delay = |piece, kind, lost_ticks| Delay { piece, kind, lost_ticks: Some(lost_ticks) };
    let mut delays = Vec::new();
    for repair in
        losses.repairs.iter().filter(|repair| repair.lost_ticks > 0 || repair.later_piece_count() > 0)
    {
        delays.push(delay(repair.misdropped_piece(), DelayKind::Misdrop(repair.clone()), repair.lost_ticks));
    }
    for pause in &losses.pauses {
        delays.push(delay(
            pause.piece,
            DelayKind::Pause { after_misdrop: pause.after_misdrop },
            pause.lost_ticks,
        ));
    }
    for cost in &losses.faults {
        let extra_keys =
            speed.timing.pieces[cost.piece].fault.as_ref().map_or(0, |fault| fault.extra_key_presses);
        delays.push(delay(cost.piece, DelayKind::FinesseFault { extra_keys }, cost.lost_ticks));
    }
    delays.sort_by_key(|delay| Reverse(delay.lost_ticks));
    let slow_pieces = speed.timing.slow_pieces.iter();
    delays.extend(slow_pieces.map(|&piece| Delay { piece, kind: DelayKind::Slow, lost_ticks: None }));
    delays
}

impl Delay {
    pub fn tone(&self) -> Tone {
        match self.kind {
            DelayKind::Pause { .. } => Tone::Gold,
            DelayKind::Misdrop(_) => Tone::Warning,
            DelayKind::FinesseFault { .. } | DelayKind::Slow => Tone::Plain,
        }
    }

    /// Returns the one word that names the kind of delay.
    pub fn name(&self) -> &'static str {
        match self.kind {
            DelayKind::Pause { .. } => "pause",
            DelayKind::FinesseFault { .. } => "finesse",
            DelayKind::Misdrop(_) => "misdrop",
            DelayKind::Slow => "slow",
        }
    }

    /// Describes the delay in a few words, as in "paused for 1.2 s".
    pub fn describe(&self, report: &GameReport, speed: &GameSpeed) -> String {
        let timing = &speed.timing.pieces[self.piece];
        match &self.kind {
            DelayKind::Pause { .. } => format!("paused for {}", report.format_ticks(timing.hesitation_ticks)),
            DelayKind::FinesseFault { extra_keys } => count_with_noun(*extra_keys, "extra key"),
            DelayKind::Misdrop(repair) => {
                let misdrops = match repair.later_misdrop_count {
                    0 => "misdrop".to_owned(),
                    later_count => format!("{} misdrops", later_count + 1),
                };
                if !repair.is_complete {
                    format!("{misdrops}, never fixed")
                } else if repair.later_piece_count() == 0 {
                    misdrops
                } else {
                    format!("{misdrops}, {} to fix", report.format_ticks(repair.ticks))
                }
            }
            DelayKind::Slow => format!("took {} in all", report.format_ticks(timing.total_ticks())),
        }
    }

    /// Returns the cost for a list. One that is part of a misdrop's is in brackets, and an unknown one is
    /// empty.
    pub fn format_cost(&self, report: &GameReport) -> String {
        let Some(lost_ticks) = self.lost_ticks else { return String::new() };
        let cost = format!("{:.2} s", report.rules().duration_of(lost_ticks).as_secs_f64());
        if matches!(self.kind, DelayKind::Pause { after_misdrop: Some(_) }) {
            format!("({cost})")
        } else {
            cost
        }
    }

    /// Returns the sentence that says how the cost is estimated.
    pub fn explain(&self, report: &GameReport, speed: &GameSpeed) -> String {
        let timing = &speed.timing;
        match self.kind {
            DelayKind::Pause { after_misdrop: None } => {
                let usual_wait = report.format_ticks(timing.usual_hesitation_ticks);
                format!("You usually wait {usual_wait} before a key, so only the rest of a pause is lost.")
            }
            DelayKind::Pause { after_misdrop: Some(piece) } => {
                format!("This pause counts towards the misdrop just before it, at piece {}.", piece + 1)
            }
            DelayKind::FinesseFault { .. } => {
                let seconds = report.rules().duration_of(timing.usual_key_gap_ticks).as_secs_f64();
                format!("Finesse is using the fewest keys. Each extra one costs you about {seconds:.2} s.")
            }
            DelayKind::Misdrop(_) => {
                "A misdrop costs the time by which fixing it put you behind your pace.".to_owned()
            }
            DelayKind::Slow => {
                "This is not a pause: the time went on moving the piece or letting it fall.".to_owned()
            }
        }
    }
}
