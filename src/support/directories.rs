//! Finds the directories for the user's settings and saved games on each platform.

use std::path::PathBuf;

use etcetera::base_strategy::{choose_base_strategy, choose_native_strategy};
use etcetera::{BaseStrategy, HomeDirError};

/// The name of the program's own directory inside the platform's data and config directories.
const PROGRAM_DIR: &str = "modoki";
/// The directory that is used if the user has no home directory. It is relative to the working directory.
const FALLBACK_DIR: &str = ".modoki";

/// Returns the directory for saved games, which is `~/.local/share/modoki` by default on Linux.
pub fn data_directory() -> PathBuf {
    match choose_native_strategy() {
        Ok(platform) => platform.data_dir().join(PROGRAM_DIR),
        Err(HomeDirError) => PathBuf::from(FALLBACK_DIR),
    }
}

/// Returns the path of the configuration file called `file_name`, which need not exist.
///
/// On macOS the file belongs in `~/.config/modoki`, as is usual for terminal programs. A file in the native
/// location, `~/Library/Preferences/modoki`, is used only if there is none in `~/.config/modoki`. On other
/// platforms the two locations are the same.
pub fn config_file(file_name: &str) -> PathBuf {
    // A strategy is `etcetera`'s name for a convention on where directories go. On macOS, the base strategy
    // follows XDG (`~/.config`), and the native one follows Apple.
    let preferred = config_directory(choose_base_strategy()).join(file_name);
    let native = config_directory(choose_native_strategy()).join(file_name);
    choose_config_file(preferred, native)
}

fn config_directory(platform: Result<impl BaseStrategy, HomeDirError>) -> PathBuf {
    match platform {
        Ok(platform) => platform.config_dir().join(PROGRAM_DIR),
        Err(HomeDirError) => PathBuf::from(FALLBACK_DIR),
    }
}

/// Returns `preferred`, unless `alternative` is the only one of the two files that exists.
fn choose_config_file(preferred: PathBuf, alternative: PathBuf) -> PathBuf {
    if alternative.exists() && !preferred.exists() { alternative } else { preferred }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_alternative_config_file_is_used_only_while_the_preferred_one_is_missing() {
        let directory = tempfile::tempdir().unwrap();
        let preferred = directory.path().join("preferred");
        let alternative = directory.path().join("alternative");
        let chosen = || choose_config_file(preferred.clone(), alternative.clone());

        // Other files in the same directory make no difference.
        fs::write(directory.path().join("unrelated"), "").unwrap();
        assert_eq!(chosen(), preferred);

        fs::write(&alternative, "").unwrap();
        assert_eq!(chosen(), alternative);

        fs::write(&preferred, "").unwrap();
        assert_eq!(chosen(), preferred);
    }
}
