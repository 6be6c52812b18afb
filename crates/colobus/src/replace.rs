//! Writing a file so that a failure leaves the old one as it was.
//!
//! The contents go to a new file, which is then renamed over the old. Where that would change more than the
//! contents, or cannot be done, the old file is overwritten, after making sure of the room.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

/// More symbolic links in a row than any system follows.
const MAX_LINKS: usize = 64;

/// `print` takes the contents if the path names standard output.
pub fn write(path: &Path, contents: &[u8], print: fn(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let target = follow_links(path)?;
    if let Some(number) = descriptor(&target) {
        // Opening a standard stream again would lose its position, and what has been printed.
        return match number {
            1 => print(contents),
            2 => io::stderr().write_all(contents),
            _ => fs::write(path, contents),
        };
    }
    // This also refuses a file that the user may not write, which renaming would not.
    let mut file = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return create(&target, contents),
        opened => opened?,
    };
    let old = file.metadata()?;
    if !old.is_file() {
        return file.write_all(contents);
    }
    if !colobus_os::has_extended_attributes(&file) && rename_over(&target, &old, contents)? {
        return Ok(());
    }
    // The files of `/proc` and `/sys` store nothing, and must be written from the start.
    #[cfg(target_os = "linux")]
    if std::os::unix::fs::MetadataExt::blocks(&old) == 0 {
        return fs::write(path, contents);
    }
    overwrite(&mut file, old.len(), contents)
}

/// Where a path leads, which need not exist. It stops at a name for an open descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        match (fs::read_link(&path), path.parent()) {
            (Ok(target), Some(folder)) if descriptor(&path).is_none() => path = folder.join(target),
            _ => break,
        }
    }
    Ok(path)
}

/// The number in a path such as `/dev/fd/1`.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (fs::canonicalize(path.parent()?).ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(number)
}

fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let written = File::create(path)?.write_all(contents);
    if written.is_err() {
        _ = fs::remove_file(path);
    }
    written
}

/// Gives `false`, having changed nothing, if a new file cannot take the old one's place.
fn rename_over(path: &Path, old: &Metadata, contents: &[u8]) -> io::Result<bool> {
    let temporary = path.with_file_name(format!(".colobus-{:016x}", RandomState::new().hash_one(path)));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let Ok(new) = options.write(true).create_new(true).open(&temporary) else { return Ok(false) };
    let renamed = fill(new, old, contents).map(|is_fit| is_fit && fs::rename(&temporary, path).is_ok());
    if !matches!(renamed, Ok(true)) {
        _ = fs::remove_file(&temporary);
    }
    renamed
}

/// Gives `false` if the new file cannot be made like the old.
fn fill(mut new: File, old: &Metadata, contents: &[u8]) -> io::Result<bool> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() != 1 || fchown(&new, Some(old.uid()), Some(old.gid())).is_err() {
            return Ok(false);
        }
    }
    new.write_all(contents)?;
    Ok(new.set_permissions(old.permissions()).is_ok())
}

/// Writes the end first, since that is what a full disk or a limit on size refuses.
fn overwrite(file: &mut File, old_len: u64, contents: &[u8]) -> io::Result<()> {
    let (start, end) = contents.split_at(old_len.min(contents.len().saturating_sub(1) as u64) as usize);
    file.seek(SeekFrom::Start(start.len() as u64))?;
    if let Err(error) = file.write_all(end) {
        _ = file.set_len(old_len);
        return Err(error);
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(contents.len() as u64)
}
