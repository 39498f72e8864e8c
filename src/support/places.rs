//! Where files live.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use etcetera::base_strategy::{choose_base_strategy, choose_native_strategy};

/// Stands in where the system knows no home directory.
const HOMELESS: &str = ".modoki";

pub fn data_directory() -> PathBuf {
    choose_native_strategy().map_or_else(|_| HOMELESS.into(), |system| system.data_dir().join("modoki"))
}

/// In `~/.config` on macOS too, as terminal programs have it.
pub fn config_file(name: &str) -> PathBuf {
    let usual = choose_base_strategy().map(|system| system.config_dir().join("modoki"));
    let native = choose_native_strategy().map(|system| system.config_dir().join("modoki"));
    let [usual, native] = [usual, native].map(|directory| directory.unwrap_or(HOMELESS.into()).join(name));
    unless_only_the_other_exists(usual, native)
}

/// On macOS a player's settings may be in `~/Library/Preferences`, and stay in use there.
fn unless_only_the_other_exists(path: PathBuf, other: PathBuf) -> PathBuf {
    if other.exists() && !path.exists() { other } else { path }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_in_the_old_place_is_used_until_there_is_one_in_the_new() {
        let home = tempfile::tempdir().unwrap();
        let [new, old] = ["new", "old"].map(|name| home.path().join(name));
        for (made, expected) in [(&home.path().join("other"), &new), (&old, &old), (&new, &new)] {
            fs::write(made, "").unwrap();
            assert_eq!(&unless_only_the_other_exists(new.clone(), old.clone()), expected);
        }
    }
}
