//! Steps that many tests take in the running game, such as losing it or choosing an item from its menu,
//! and the landmarks on its screen by which tests find their way.
//!
//! The steps are further methods of [`TestHome`] (a temporary home directory) and [`PtySession`] (the program
//! running on a pseudo-terminal), so that they chain with basic methods such as `send` and `wait_for_text`.

use crate::home::TestHome;
use crate::keys::{DOWN, ENTER, ESC, HARD_DROP, RIGHT};
use crate::large_digits::shows_large_digits;
use crate::pty_session::PtySession;

/// The question that is asked after a lost game.
pub const GAME_OVER_PROMPT: &str = "GAME OVER. Try Again ? [y/n] ";

/// Text that is on the screen whenever the main menu is open, on a terminal of the default size.
pub const MAIN_MENU: &str = " New game  ";

/// Text from the key legend of the replay viewer, which shows that the viewer is open. To take over is to
/// play on from the moment shown.
pub const REPLAY_VIEWER_LEGEND: &str = "take over";

/// One cell of the ghost piece, which marks where the falling piece would land.
pub const GHOST_CELL: &str = "░░";

/// The screen row of the board's bottom row, on a terminal of the default size.
pub const BOARD_BOTTOM_ROW: u16 = 21;

/// The number of screen columns that one cell of the board takes, on a terminal of the default size.
pub const COLUMNS_PER_CELL: u16 = 2;

/// The name and value of the environment variable that makes a debug build panic when [`PANIC_KEY`] is
/// pressed.
pub const PANIC_KEY_ENV: (&str, &str) = ("MODOKI_PANIC_KEY", PANIC_KEY);

/// The key that causes a panic under [`PANIC_KEY_ENV`].
pub const PANIC_KEY: &str = "!";

/// The exit code of a Rust program that has panicked.
pub const EXIT_PANIC: i32 = 101;

/// What the clock reads before a timed game begins. In ultra mode it counts down from two minutes.
const CLOCK_START_TIMES: [&str; 2] = ["0:00.0", "2:00.0"];

/// More rows than any menu has. A search that has moved down this often is going round in circles.
const MAX_MENU_ROWS: usize = 50;

impl TestHome {
    /// Starts `modoki` on a terminal, and waits until a game is on the screen.
    #[track_caller]
    pub fn start_game(&self, args: &[&str]) -> PtySession {
        let mut terminal = self.launch(args);
        // Every mode shows at least one of these labels beside the board.
        terminal.wait_for_any_text(&["SCORE", "TIME", "PIECES"]);
        terminal
    }
}

impl PtySession {
    /// Waits until the countdown before a timed game is over and the clock is running.
    #[track_caller]
    pub fn wait_for_countdown_to_end(&mut self) -> &mut PtySession {
        self.wait_until("the clock to run", |terminal| {
            let screen = terminal.text();
            // The clock of a match has ordinary digits, and that of any other game has large ones.
            let shows_time = |time: &&str| screen.contains(time) || shows_large_digits(&screen, time);
            screen.contains("TIME") && !CLOCK_START_TIMES.iter().any(shows_time)
        })
    }

    /// Waits until a statistic beside the board has this value in the row of its label.
    #[track_caller]
    pub fn wait_for_statistic(&mut self, label: &str, value: &str) -> &mut PtySession {
        let expected = format!(" {label} {value} ");
        self.wait_until(&expected, |terminal| {
            terminal.text().split_whitespace().collect::<Vec<_>>().join(" ").contains(&expected)
        })
    }

    /// Waits until the game redraws without any input, as it does when the piece falls a row. By then
    /// its main loop has handled every key and message that was waiting for it.
    #[track_caller]
    pub fn wait_for_piece_to_fall(&mut self) -> &mut PtySession {
        self.wait_until_input_is_read();
        let length_before = self.output.len();
        self.wait_until("the piece to fall", |terminal| terminal.output.len() > length_before)
    }

    /// Drops pieces in the middle of the board until they reach the top and the game asks whether to
    /// play again.
    #[track_caller]
    pub fn lose_game(&mut self) -> &mut PtySession {
        self.wait_until("the game to end", |terminal| {
            if terminal.text().contains("? [y/n]") {
                return true;
            }
            // Down is the soft drop, for the rule sets that have no hard drop.
            terminal.send(DOWN).send(HARD_DROP);
            false
        })
    }

    /// Moves down a list until the item whose text starts with `label` is highlighted. A number or a mark in
    /// front of the label is ignored.
    #[track_caller]
    pub fn select_menu_item(&mut self, label: &str) -> &mut PtySession {
        self.wait_until("a menu", |terminal| !terminal.highlighted_text().is_empty());
        for _ in 0..MAX_MENU_ROWS {
            let current_item = self.highlighted_text();
            let item_text = current_item.trim_start();
            let after_mark = item_text.split_once(' ').filter(|(mark, _)| mark.chars().count() == 1);
            if item_text.starts_with(label)
                || after_mark.is_some_and(|(_, rest)| rest.trim_start().starts_with(label))
            {
                return self;
            }
            self.send_and_wait_for_selection_to_move(DOWN);
        }
        panic!("no menu item starts with {label}:\n{}", self.text())
    }

    /// Highlights the menu item whose text starts with `label`, and presses Enter.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut PtySession {
        self.select_menu_item(label).send(ENTER)
    }

    /// Opens a feature by the labels that lead to it in the main menu, such as `["History", "All games"]` or
    /// `["Settings"]`. The menu must be open or about to open, and its focus may be anywhere.
    #[track_caller]
    pub fn open_from_menu(&mut self, labels: &[&str]) -> &mut PtySession {
        self.focus_menu_entries();
        let (last_label, earlier_labels) = labels.split_last().unwrap();
        for label in earlier_labels {
            self.select_menu_item(label).send_and_wait_for_selection_to_move(ENTER);
        }
        self.choose(last_label)
    }

    /// Waits for the main menu, and moves its focus out of the panel, to where Esc closes the menu.
    #[track_caller]
    pub fn focus_menu_entries(&mut self) -> &mut PtySession {
        self.wait_for_text(MAIN_MENU);
        while self.text().contains("esc back") {
            self.send_and_wait_for_selection_to_move(ESC);
        }
        self
    }

    /// Chooses the rules and the mode under New game in the main menu, such as "Modern" and "Sprint". The
    /// focus is then on Start, below the options, so Enter starts the game.
    #[track_caller]
    pub fn set_up_new_game(&mut self, rules: &str, mode: &str) -> &mut PtySession {
        self.focus_menu_entries().select_menu_item("New game").send_and_wait_for_selection_to_move(ENTER);
        self.select_menu_item(rules).send_and_wait_for_selection_to_move(RIGHT);
        self.select_menu_item(mode).send_and_wait_for_selection_to_move(RIGHT)
    }

    #[track_caller]
    fn send_and_wait_for_selection_to_move(&mut self, key: &str) -> &mut PtySession {
        let item_before = self.highlighted_text();
        self.send(key)
            .wait_until("the selection to move", |terminal| terminal.highlighted_text() != item_before)
    }

    /// Returns the text of the selected item of a menu, which is bold on a coloured bar.
    fn highlighted_text(&self) -> String {
        self.cells()
            .filter(|cell| cell.inverse() || (cell.bold() && cell.bgcolor() != vt100::Color::Default))
            .map(|cell| cell.contents())
            .collect()
    }
}
