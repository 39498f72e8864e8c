//! How files are read and replaced.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

/// Creates the directory that a file is to be in, for this user's eyes alone.
pub fn make_room(path: &Path) -> io::Result<()> {
    let Some(directory) = path.parent() else { return Ok(()) };
    let missing: Vec<&Path> =
        directory.ancestors().take_while(|it| it.file_name().is_some() && !it.exists()).collect();
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)?;
    missing.into_iter().try_for_each(sync_directory_of)
}

/// The bytes of a file, or of standard input for `-`. More than `limit` of them are refused.
pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MiB", limit >> 20));
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if fs::metadata(path)?.len() > limit => return Err(too_large()),
        _ => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Random letters in a draft's name, which keep the drafts of two programs apart.
const DRAFT_LETTERS: usize = 8;

/// Whatever happens meanwhile, the file holds all of its old text or all of the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    replace_by_draft(path, text, DRAFT_LETTERS)
}

/// For a file that has one writer at a time, who then takes over any draft that a killed one left.
pub fn replace_alone(path: &Path, text: &str) -> io::Result<()> {
    replace_by_draft(path, text, 0)
}

fn replace_by_draft(path: &Path, text: &str, letters: usize) -> io::Result<()> {
    let Some(path) = place_to_rename_to(path)? else { return fs::write(path, text) };
    let draft = draft_beside(&path, letters)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().write_all(text.as_bytes())?;
    draft.as_file().sync_data()?;
    draft.into_temp_path().persist(&path)?;
    sync_directory_of(&path)
}

/// Where links lead, since a rename would put a plain file in a link's place. None for a device or a
/// pipe, which is written to. An error for what should be left alone.
fn place_to_rename_to(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(None),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        // A rename needs no right to write the file, so it is opened to see that there is one.
        Ok(_) => File::options().write(true).open(path).and_then(|_| fs::canonicalize(path)).map(Some),
        Err(_) if path.is_symlink() => Err(io::Error::other("it is a link to a file that is missing")),
        Err(_) if !ends_in_its_name(path) => Err(io::Error::other("that names a directory, not a file")),
        Err(_) => Ok(Some(path.to_owned())),
    }
}

/// Not so for `new/` and `new/.`, though `new` counts as their name.
fn ends_in_its_name(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
}

/// A new name outlives a power cut only once its directory is on disk.
pub fn sync_directory_of(path: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(path::absolute(path)?.parent().unwrap_or(path))
        .and_then(|directory| directory.sync_all())
    {
        // Windows and some file systems do not let a directory be synced.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => Ok(()),
        result => result,
    }
}

/// Fails now if [`replace`] would fail later, and changes nothing.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    place_to_rename_to(path)?.map_or(Ok(()), |path| draft_beside(&path, DRAFT_LETTERS)?.close())
}

/// Made by `File::create`, so that it has ordinary permissions and not those of a temporary file.
fn draft_beside(path: &Path, letters: usize) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(&format!(".{}.draft", path.file_name().unwrap_or_default().display()))
        .rand_bytes(letters)
        .make_in(path.parent().unwrap_or(path), |draft| File::create(draft))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_only_file_and_the_name_of_a_directory_are_refused_and_nothing_is_left_behind() {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join("file");
        replace(&file, "first").and_then(|()| replace(&file, "second")).unwrap();
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        for path in [&file, &home.path().join("new/"), &home.path().join("new/."), home.path()] {
            assert!(check_replaceable(path).is_err() && replace(path, "third").is_err(), "{path:?}");
        }
        assert_eq!((fs::read(&file).unwrap(), fs::read_dir(&home).unwrap().count()), (b"second".to_vec(), 1));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_new_directories_are_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let home = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "a/b/target"].map(|name| home.path().join(name));
        symlink(&target, &link).and_then(|()| make_room(&target)).unwrap();
        assert!(replace(&link, "lost").unwrap_err().to_string().contains("a link to a file that is missing"));
        fs::write(&target, "").and_then(|()| replace(&link, "through")).unwrap();
        assert_eq!((link.is_symlink(), fs::read(&target).unwrap()), (true, b"through".to_vec()));
        assert_eq!(fs::metadata(home.path().join("a")).unwrap().permissions().mode() & 0o777, 0o700);
    }
}
