//! The entries of the short list at the left of the menu.

use super::destination::Destination;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Goes back to the game, whether it is paused or over.
    Resume,
    Restart,
    NewGame,
    Versus,
    Learn,
    History,
    Settings,
    Help,
    Quit,
}

impl Entry {
    /// The entries from the top of the list to its bottom. Up wraps round, here and among the destinations,
    /// which keeps every feature within eight key presses of a running game.
    pub const ALL: [Entry; 9] = [
        Entry::Resume,
        Entry::NewGame,
        Entry::Versus,
        Entry::Learn,
        Entry::History,
        Entry::Settings,
        Entry::Help,
        Entry::Restart,
        Entry::Quit,
    ];

    pub fn label(self, is_game_over: bool) -> &'static str {
        match self {
            Entry::Resume if is_game_over => "Back",
            Entry::Resume => "Resume",
            Entry::Restart => "Restart",
            Entry::NewGame => "New game",
            Entry::Versus => "Versus",
            Entry::Learn => "Learn",
            Entry::History => "History",
            Entry::Settings => "Settings",
            Entry::Help => "Help",
            Entry::Quit => "Quit",
        }
    }

    /// Returns the sentence that says what this entry is for.
    pub fn sentence(self, is_game_over: bool) -> &'static str {
        match self {
            Entry::Resume if is_game_over => "Go back to the result of this game.",
            Entry::Resume => "Carry on from where you paused.",
            Entry::Restart => "Start again with the same rules and mode.",
            Entry::NewGame => "Choose the rules and the mode of a new game.",
            Entry::Versus => "Play against the computer or a friend.",
            Entry::Learn => "Take lessons, train, and learn from your mistakes.",
            Entry::History => "See your progress, your best scores and all your games.",
            Entry::Settings => "Change the colours, the keys and much more.",
            Entry::Help => "See all the keys, the rules and what words mean.",
            Entry::Quit if is_game_over => "Leave modoki.",
            Entry::Quit => "Leave modoki. Once you have placed a piece, your game is saved for next time.",
        }
    }

    /// Returns whether this entry has an empty row above it, if the window is high enough.
    pub fn starts_group(self) -> bool {
        matches!(self, Entry::NewGame | Entry::Restart)
    }

    /// Returns the destinations that the panel lists for this entry. Most entries have none.
    pub fn destinations(self) -> &'static [Destination] {
        use Destination::*;
        match self {
            Entry::Versus => &[Computer, FriendAtKeyboard, Host, Join],
            Entry::Learn => &[Course, Training, Review, Drill, Demo],
            Entry::History => &[Progress, BestScores, UnfinishedGames, AllGames],
            Entry::Resume | Entry::Restart | Entry::NewGame | Entry::Settings | Entry::Help | Entry::Quit => {
                &[]
            }
        }
    }
}
