mod ledger;
mod lines;
mod link;

use super::Terms;
use crate::game::Setup;
use crate::game::mode::VERSUS;
use crate::game::rules::MODERN;
use crate::round::Name;

fn terms() -> Terms {
    let setup = Setup { rules: &MODERN, mode: &VERSUS, level: 3, seed: 77, ..Setup::default() };
    Terms { setup, name: Name::new("Ann Lee"), first_to: 3, rival_level: 5 }
}
