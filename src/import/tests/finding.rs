//! Tests of finding replays on the disk.

use std::fs::{self, File};
use std::path::PathBuf;

use super::samples;
use crate::import::{ImportError, MAX_FILE_BYTES, ReadError, list_files, read_file};

#[test]
fn a_folder_is_listed_in_order_of_name_without_its_hidden_files() {
    let folder = tempfile::tempdir().unwrap();
    let path_of = |name: &str| folder.path().join(name);
    fs::create_dir(path_of("b")).unwrap();
    for name in ["c", "b/inner", "a", ".hidden"] {
        fs::write(path_of(name), "").unwrap();
    }
    // A link to a folder could otherwise make the list endless.
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), path_of("loop")).unwrap();

    let found = list_files(&[folder.path().to_owned(), path_of("missing")]);
    let found: Vec<PathBuf> = found.into_iter().map(Result::unwrap).collect();
    assert_eq!(found, ["a", "b/inner", "c", "missing"].map(path_of));
}

#[test]
fn a_replay_is_recognised_by_its_content_and_other_files_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        read_file(&folder.path().join(name))
    };
    for (_, text) in samples::files() {
        assert!(read("download", &text).unwrap().is_some());
    }
    assert!(read("page.html", "<html>").unwrap().is_none());
    assert!(matches!(read("failed.TTRM", "<html>"), Err(ReadError::Invalid(ImportError::OtherKind))));
    assert!(matches!(read_file(&folder.path().join("missing")), Err(ReadError::Io(_))));
}

#[test]
fn a_huge_file_is_an_error_only_if_it_starts_like_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let read_padded = |start: &str| {
        let path = folder.path().join("huge");
        fs::write(&path, start).unwrap();
        File::options().write(true).open(&path).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
        read_file(&path)
    };
    assert!(read_padded("a video").unwrap().is_none());
    assert!(matches!(
        read_padded(r#"{"endcontext":"#),
        Err(ReadError::Invalid(ImportError::TooLarge { .. }))
    ));
}
