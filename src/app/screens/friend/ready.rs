//! The page that two players at one keyboard see before they play. It shows both sets of keys for as long as
//! they want, lets them try each key, and waits until both have said that they are ready.

use super::messages;
use super::player_panel::{self, PanelContent, PlayerPanel, Status};
use crate::app::App;
use crate::app::hud::keys::key_label;
use crate::config::{Command, KeySet};
use crate::game::{Action, Rules};
use crate::replay::Recording;
use crate::round::Side;
use crate::terminal::{Key, KeyCode};
use crate::view::{Canvas, Note, Page, Tone, legend};

/// The actions whose key says that a player is ready, in order of preference. Some rules have no hard drop.
const READY_ACTIONS: [Action; 2] = [Action::HardDrop, Action::SoftDrop];

#[derive(Default)]
pub struct ReadyPage {
    is_ready: [bool; 2],
    /// The action whose key each player has tried last.
    tried_actions: [Option<Action>; 2],
}

/// Returns the command with which a player gets ready, or `None` if they have no key for one and must press
/// Enter.
fn ready_command(side: Side, rules: &Rules, app: &App) -> Option<Command> {
    let allowed_actions = READY_ACTIONS.into_iter().filter(|&action| rules.allows(action));
    let mut commands = allowed_actions.map(|action| Command::SharedKeyboard(side, action));
    commands.find(|&command| !key_label(&[command], app).is_empty())
}

/// Returns the name of the key with which a player gets ready.
fn ready_key_label(side: Side, rules: &Rules, app: &App) -> String {
    ready_command(side, rules, app).map_or("enter".to_owned(), |command| key_label(&[command], app))
}

impl ReadyPage {
    pub fn handle_key_press(&mut self, key: Key, rules: &Rules, app: &App) {
        let keymap = app.config.keymap(KeySet::TwoPlayers);
        let command = keymap.command_with_fallbacks(key, app.key_tracker.keyboard_support);
        if let Some(command) = command {
            self.tried_actions[command.side() as usize] = command.action(rules);
        }
        for side in Side::BOTH {
            let is_ready_key = match ready_command(side, rules, app) {
                Some(ready_command) => command == Some(ready_command),
                None => key.code == KeyCode::Enter,
            };
            self.is_ready[side as usize] |= is_ready_key;
        }
    }

    pub fn are_both_ready(&self) -> bool {
        self.is_ready == [true, true]
    }

    /// Draws the page for `round`, which is about to start or to continue.
    pub fn draw(&self, round: &Recording, canvas: &mut Canvas, app: &App) {
        let rules = round.game().rules;
        let help_key = app.help_key(KeySet::TwoPlayers).map(Key::name).unwrap_or_default();
        let [left_key, right_key] = Side::BOTH.map(|side| ready_key_label(side, rules, app));
        let keys = legend(&[
            (&left_key, "left player ready"),
            (&right_key, "right player ready"),
            (&help_key, "help"),
            ("esc", "menu"),
        ]);
        let body = Page::new("Get ready", keys).with_context(messages::describe_match(round)).draw(canvas);

        let panels = Side::BOTH.map(|side| PlayerPanel {
            side,
            name: app.match_plan.name(side).to_string(),
            content: PanelContent::Keys {
                rows: player_panel::shared_keyboard_keys(side, rules, app),
                highlighted: self.tried_actions[side as usize],
            },
            status: Some(if self.is_ready[side as usize] {
                Status::Ready
            } else {
                Status::MustPress(ready_key_label(side, rules, app))
            }),
        });
        let heading = if round.has_begun() {
            "The round continues where you left it. Try your keys first.".to_owned()
        } else {
            format!("{} Try your keys first.", messages::how_to_win(round.game()))
        };
        let remark = Note::new(messages::shared_keyboard_advice(rules, app), Tone::Dim);
        player_panel::draw_panels_between_notes(
            canvas,
            body,
            Note::new(heading, Tone::Strong),
            &panels,
            remark,
        );
    }
}
