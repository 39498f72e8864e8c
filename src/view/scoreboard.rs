//! The score of a match, and both players' figures side by side.

use super::{Canvas, Figure, Rect, Tone, width_of};

/// With fewer rows there are no empty ones.
const AIRY: i32 = 20;
const LONGEST_LABEL: i32 = 10;

/// A figure of the round, or one of each seat.
pub struct MatchFigure {
    pub figure: Figure,
    pub values: Vec<String>,
}

pub struct Scoreboard {
    /// What is played, which only a high window shows.
    pub title: [&'static str; 2],
    /// The rounds won, if they are known.
    pub score: Option<String>,
    pub about_score: Vec<String>,
    /// The most important come first, since a low window drops the last.
    pub figures: Vec<MatchFigure>,
}

impl MatchFigure {
    /// Two long values get a row each.
    fn rows(&self, width: i32) -> i32 {
        let needed = self.values.iter().map(|value| width_of(value) + 1).sum::<i32>() - 1;
        if needed > width { 3 } else { 2 }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let strong = canvas.tone(Tone::Strong);
        canvas.centred(area, 0, self.figure.into(), canvas.tone(Tone::Quiet));
        if let [first, second] = &self.values[..] {
            let x = area.right() - width_of(second).min(area.width);
            canvas.line(area, 1, first, strong);
            canvas.line(
                Rect { x, width: area.right() - x, ..area },
                self.rows(area.width) - 1,
                second,
                strong,
            );
        } else {
            canvas.centred(area, 1, &self.values.concat(), strong);
        }
    }
}

impl Scoreboard {
    pub fn draw(&self, canvas: &mut Canvas, whole: Rect) {
        let mut area = whole.inset(((whole.width - LONGEST_LABEL) / 2).min(2), 0);
        let figure_rows: i32 = self.figures.iter().map(|figure| figure.rows(area.width)).sum();
        let mut heading = Vec::new();
        // The title and the score take five rows, and a figure three.
        if area.height >= AIRY.max(5 + 3 * self.figures.len() as i32) {
            heading.extend(self.title.map(|word| (word, Tone::Quiet)));
            heading.push(("", Tone::Plain));
        }
        heading.extend(self.score.as_deref().map(|score| (score, Tone::Good)));
        let about_rows = if area.height >= AIRY { self.about_score.len() } else { 1 };
        heading.extend(self.about_score.iter().take(about_rows).map(|line| (line.as_str(), Tone::Quiet)));
        for (line, tone) in heading {
            canvas.centred(Rect { x: whole.x, width: whole.width, ..area }, 0, line, canvas.tone(tone));
            area = area.below(1);
        }
        let mut spare_rows = (area.height - figure_rows).max(0);
        let gap = (spare_rows / self.figures.len().max(1) as i32).clamp(1, 2);
        for figure in &self.figures {
            area = area.below(gap.min(spare_rows));
            spare_rows -= gap.min(spare_rows);
            if figure.rows(area.width) <= area.height {
                figure.draw(canvas, area);
            }
            area = area.below(figure.rows(area.width));
        }
    }
}
