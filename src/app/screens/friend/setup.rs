//! The screen on which a match between people is set up.

use std::time::Instant;

use super::{network::NetworkMatch, one_keyboard::KeyboardMatch};
use crate::app::screens::list::{self, Nav};
use crate::app::screens::options::GameOption;
use crate::app::screens::text_field::TextField;
use crate::app::screens::{Next, Screen, settings::Settings};
use crate::app::{App, MatchPlan, Task};
use crate::config::{KeySet, SETTINGS};
use crate::net::{self, Address, Admission, Door, JoinCode};
use crate::round::{Name, Side};
use crate::support::text::sentence;
use crate::terminal::{Code, KeyEvent, Pasted};
use crate::view::{Canvas, ListRow, Page};

/// The columns of a row that go to the frame, the margins and the marks of a choice.
const AROUND_A_FIELD: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SetupRow {
    AtKeyboard,
    Host,
    Join,
    Option(GameOption),
    SecondLevel,
    Name(Side),
    Keys,
    Listen,
}

pub struct MatchSetup {
    selected: SetupRow,
    /// The selected entry's text, while it is typed.
    typing: Option<TextField>,
    /// Why the last Enter came to nothing.
    refusal: Option<String>,
    listen: Address,
    /// A call to a host that has not been answered yet.
    joining: Option<Task<Result<Admission, String>>>,
    /// The opening of the port to host on. It runs on a worker, because it may have to look up a host name.
    opening_port: Option<Task<Result<Door, crate::net::ListenError>>>,
}

fn entries(MatchPlan { choice, .. }: &MatchPlan) -> Vec<SetupRow> {
    use {GameOption::*, SetupRow::*};
    let mut all = vec![AtKeyboard, Host, Join];
    all.extend(GameOption::of_game(choice.mode).into_iter().map(Option));
    all.extend(choice.mode.has_rival().then_some(SecondLevel));
    all.extend([Option(FirstTo), Name(Side::First), Name(Side::Second), Keys, Listen]);
    all
}

impl SetupRow {
    fn label(self) -> &'static str {
        match self {
            SetupRow::AtKeyboard => "Play at this keyboard",
            SetupRow::Host => "Host a match",
            SetupRow::Join => "Join a match",
            SetupRow::Listen => "Host on",
            SetupRow::Option(option) => option.into(),
            SetupRow::SecondLevel => "Friend's level",
            SetupRow::Name(Side::First) => "Your name",
            SetupRow::Name(Side::Second) => "Friend's name",
            SetupRow::Keys => "Keys for two",
        }
    }

    fn about(self, plan: &MatchPlan) -> String {
        match self {
            SetupRow::AtKeyboard => "Two boards, and a set of keys for each of you.",
            SetupRow::Host => "For a friend on your network. You get one line to give them.",
            SetupRow::Join => {
                "Type or paste the line that your friend's screen shows. The host chooses the game."
            }
            SetupRow::Listen => "The port that you host on, or ADDRESS:PORT. Port 0 takes a free one.",
            SetupRow::Option(GameOption::Rules) => plan.choice.rules.summary,
            SetupRow::Option(GameOption::Mode) if plan.choice.mode.has_rival() => {
                "What you clear rises under the other's stack. The last one standing wins."
            }
            SetupRow::Option(GameOption::Mode) => {
                return format!("A race on the same pieces: {}.", plan.choice.mode.summary);
            }
            SetupRow::Option(GameOption::Goal) => "The first to clear so many wins.",
            SetupRow::Option(GameOption::FirstTo) => "The rounds that win a match.",
            SetupRow::Option(_) => "The level to start at.",
            SetupRow::SecondLevel => "A higher level for the stronger player makes an even game.",
            SetupRow::Name(Side::First) => "What your friend sees you as. Enter changes it.",
            SetupRow::Name(Side::Second) => "For the right player at this keyboard. Enter changes it.",
            SetupRow::Keys => "The keys of both players at this keyboard, and the right player's handling.",
        }
        .to_owned()
    }

    /// Passes over what two people cannot play.
    fn step(self, plan: &mut MatchPlan, forward: bool) {
        match self {
            SetupRow::Option(option) => {
                option.step(&mut plan.choice, forward);
                while plan.choice.mode.check_for_people(plan.choice.rules).is_err() {
                    option.step(&mut plan.choice, forward);
                }
            }
            SetupRow::SecondLevel => {
                plan.second_level = Some(plan.choice.rules.start_level_beside(plan.second_level(), forward))
            }
            _ => {}
        }
    }
}

fn rename(side: Side, text: &str, app: &mut App) -> Result<(), String> {
    let key = if side == Side::First { "name" } else { "second_name" };
    let setting = SETTINGS.iter().find(|setting| setting.name == key);
    let change = setting.and_then(|setting| app.config.typed(setting, text));
    app.change_config(change.ok_or_else(Name::refusal)?);
    app.match_plan.names[side as usize] = Name::new(text);
    Ok(())
}

/// The line may come with `modoki join` before it, or without.
fn call(line: &str, app: &App) -> Result<Task<Result<Admission, String>>, String> {
    let line = line.split_once("modoki join").map_or(line, |(_, rest)| rest).trim();
    let (address, code) = line.split_once(' ').ok_or("give the address, a space and the code")?;
    let (address, code) = (Address::of_host(address)?, code.parse()?);
    let name = app.match_plan.name(Side::First);
    Ok(app.workers.start(move |_| net::join(&address, code, name).map_err(String::from)))
}

impl MatchSetup {
    pub fn new() -> MatchSetup {
        MatchSetup {
            selected: SetupRow::AtKeyboard,
            typing: None,
            refusal: None,
            listen: Address::default(),
            joining: None,
            opening_port: None,
        }
    }

    /// As if this line had been typed to join a match.
    pub fn calling(line: &str, app: &App) -> MatchSetup {
        let typing = Some(TextField { text: line.to_owned() });
        MatchSetup { selected: SetupRow::Join, typing, joining: call(line, app).ok(), ..MatchSetup::new() }
    }

    fn enter(&mut self, app: &mut App) -> Result<Next, String> {
        match (self.selected, &self.typing) {
            (SetupRow::AtKeyboard, _) => return Ok(Next::replace_all(KeyboardMatch::new)),
            (SetupRow::Host, _) => {
                let address = self.listen.clone();
                self.opening_port =
                    Some(app.workers.start_urgent(move || Door::open(&address, JoinCode::fresh())));
            }
            (SetupRow::Join | SetupRow::Listen, None) => {
                self.typing = Some(TextField { text: String::new() })
            }
            (SetupRow::Join, Some(field)) => self.joining = Some(call(&field.text, app)?),
            (SetupRow::Listen, Some(field)) => {
                self.listen = field.text.trim().parse()?;
                self.typing = None;
            }
            (SetupRow::Keys, _) => {
                return Ok(Next::push(Settings::new(KeySet::TwoPlayers, app.match_plan.choice.rules)));
            }
            (SetupRow::Name(side), None) => {
                self.typing = Some(TextField { text: app.match_plan.names[side as usize].to_string() })
            }
            (SetupRow::Name(side), Some(field)) => {
                rename(side, &field.text, app)?;
                self.typing = None;
            }
            (SetupRow::Option(_) | SetupRow::SecondLevel, _) => self.selected = SetupRow::AtKeyboard,
        }
        Ok(Next::Stay)
    }

    fn row(&self, entry: SetupRow, plan: &MatchPlan, room: usize) -> ListRow {
        let (label, is_selected) = (entry.label(), entry == self.selected);
        match (entry, self.typing.as_ref().filter(|_| is_selected)) {
            (_, Some(field)) => list::choice_row(label, &field.shown(room), false),
            (SetupRow::Option(option), _) => list::choice_row(label, &option.value(plan.choice), is_selected),
            (SetupRow::SecondLevel, _) => {
                list::choice_row(label, &plan.second_level().to_string(), is_selected)
            }
            (SetupRow::Name(side), _) => list::choice_row(label, plan.name(side).as_str(), false),
            (SetupRow::Listen, _) => {
                let Address { host, port } = &self.listen;
                let place = if host.is_empty() { format!("port {port}") } else { self.listen.to_string() };
                list::choice_row(label, &place, false)
            }
            _ => ListRow::new(label, ""),
        }
    }
}

impl Screen for MatchSetup {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if self.joining.is_some() {
            if event.is_fresh() && event.key.code == Code::Esc {
                self.joining = None;
            }
            return Next::Stay;
        }
        if event.is_fresh() {
            self.refusal = None;
        }
        if event.is_fresh() && event.key.code == Code::Enter {
            return self.enter(app).unwrap_or_else(|refusal| {
                self.refusal = Some(sentence(&refusal));
                Next::Stay
            });
        }
        if let Some(field) = &mut self.typing {
            if !field.key(event) && event.key.code == Code::Esc {
                self.typing = None;
            }
            return Next::Stay;
        }
        let nav = list::navigate_among(event, &mut self.selected, &entries(&app.match_plan));
        match nav {
            Nav::Left | Nav::Right => self.selected.step(&mut app.match_plan, nav == Nav::Right),
            Nav::Other => return list::leave(event, app),
            _ => {}
        }
        Next::Stay
    }

    fn is_busy(&self) -> bool {
        self.opening_port.is_some()
    }

    fn advance(&mut self, _: Instant, _: &mut App) -> Next {
        if let Some(opened) = self.opening_port.as_ref().and_then(Task::take_result) {
            self.opening_port = None;
            match opened {
                Ok(door) => return Next::replace_all(|app| NetworkMatch::host(door, app)),
                Err(cause) => self.refusal = Some(sentence(&cause.to_string())),
            }
        }
        match self.joining.as_ref().and_then(Task::take_result) {
            Some(Ok(admission)) => {
                return Next::replace_all(move |app| NetworkMatch::guest(admission, None, app));
            }
            Some(Err(cause)) => (self.joining, self.refusal) = (None, Some(sentence(&cause))),
            None => {}
        }
        Next::Stay
    }

    fn handle_paste(&mut self, pasted: Pasted, _: &mut App) {
        if let Some(field) = &mut self.typing {
            field.paste(pasted);
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (plan, area) = (&app.match_plan, Page::area(canvas));
        let mut page = match self.typing {
            Some(_) => Page::new("PLAY A FRIEND", &["enter done", "esc cancel"]),
            None => Page::new("PLAY A FRIEND", &["arrows choose and change", "enter select", "esc back"]),
        };
        for entry in entries(plan) {
            if let SetupRow::Option(GameOption::Rules) | SetupRow::Name(Side::First) = entry {
                page.rows.push(ListRow::blank());
            }
            page.add(self.row(entry, plan, area.width as usize - AROUND_A_FIELD), entry == self.selected);
        }
        let calling = self.joining.as_ref().map(|_| "Calling your friend. Esc cancels.".to_owned());
        page.notes.push(calling.or(self.refusal.clone()).unwrap_or_else(|| self.selected.about(plan)));
        page.draw(canvas, area);
    }
}
