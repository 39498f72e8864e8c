//! The paragraphs that explain terms at the end of a subcommand's `--help` and of its reports.
//!
//! clap does not wrap text, so the lines are broken here to fit in 80 columns.

pub const ACCURACY_EXPLANATION: &str =
    "Accuracy is how close your placements were to the coach's best moves.";
pub const FINESSE_EXPLANATION: &str =
    "A finesse fault is a key press beyond the fewest needed to place a piece.";
pub const JSTRIS_SCORE_EXPLANATION: &str =
    "A Jstris replay holds no score, so its score here follows the Modern rules.";

const REPLAY: &str = "A replay is a file that records a game; `modoki --record FILE` saves one.";
const FUMEN: &str = "\
A fumen is a text code for boards that players share, such as v115@vhAAgH.
You can give the code itself, a link to it, or a file that contains it.";

pub const DRILL: &str = "\
You get the board from each mistake again, and look for a better move. As with
flash cards, a position returns soon if you miss it, and later if you solve it.";

pub const BOT: &str = "\
The bot talks on standard input and output in TBP, the protocol that
falling-block games and bots share. To play against another bot that uses TBP,
run `modoki --opponent-command CMD`, where CMD is the command that starts it.";

pub const IMPORT: &str = "\
In TETR.IO, download a replay: a game is a .ttr file, and a match a .ttrm file.
In Jstris, open a replay and save its data, the long text that starts with
N4Ig, in a text file.

Every single-player game is added, and your side of every round of a match.
A game is added only once, and other kinds of file are skipped. If a file or a
round is refused, the others are still imported, and the exit status is 2.";

const TRAIN: &str = "\
Without a file, you choose from the course and the built-in exercises.
A fumen with several pages is practised as an opener, which is a fixed way to
stack the first pieces. A fumen with one page, or a replay, is practised as a
board to clear. A lesson file gives a board, its pieces and a goal.";

const QUEUE_PATTERNS: &str = "\
A queue is the order in which the pieces come. This command counts the queues
that allow a perfect clear, and shows one solution. Patterns for --queue:
  TIO       exactly these pieces, in this order
  *         any one piece
  [SZ]      either S or Z
  [^T]      any piece except T
  *p4       any four different pieces, in any order
  [SZT]!    all of S, Z and T, in any order
  I,[^I]p4  an I, and then four different pieces that are not I";

/// Explains the two kinds of input that most subcommands accept.
pub fn files() -> String {
    format!("{REPLAY}\n{FUMEN}")
}

pub fn review() -> String {
    format!("{ACCURACY_EXPLANATION}\n{FINESSE_EXPLANATION}\n{}", files())
}

pub fn stats() -> String {
    format!("{ACCURACY_EXPLANATION}\n{FINESSE_EXPLANATION}")
}

pub fn train() -> String {
    format!("{TRAIN}\n\n{}", files())
}

pub fn solve() -> String {
    format!("{QUEUE_PATTERNS}\n\n{}", files())
}
