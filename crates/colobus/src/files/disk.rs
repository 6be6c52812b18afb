//! The files that a loader may see. All that it learns of the file system comes through here.
//!
//! A confined one follows a path itself, a step at a time, and gives up at the first that leaves its folder. So it
//! never touches anything outside, and its answer cannot depend on what is there.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError};
use url::Url;

use super::manifest;

/// The links that one path may lead through, as on Linux.
const MOST_LINKS: usize = 40;

#[derive(Clone, Debug)]
pub(super) enum Disk {
    Whole,
    Folder {
        /// Its real path.
        root: PathBuf,
        /// The path that the host gave, which may lead through links.
        alias: PathBuf,
    },
}

impl Disk {
    pub fn folder(path: &Path) -> io::Result<Disk> {
        let root = canonicalize(path)?;
        if !root.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        Ok(Disk::Folder { root, alias: path::absolute(path)? })
    }

    /// Takes a relative path to start in the folder, or else in the working directory.
    pub fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        match self {
            Disk::Whole => path::absolute(path),
            Disk::Folder { root, .. } => Ok(root.join(path)),
        }
    }

    /// An absolute path without its links and dots, if it leads to something that may be seen.
    pub fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let Disk::Folder { root, alias } = self else { return canonicalize(path) };
        let without_alias = |path: &Path| match path.strip_prefix(alias) {
            Ok(rest) if !path.starts_with(root) => root.join(rest),
            _ => path.into(),
        };
        let mut real = PathBuf::new();
        let mut rest = without_alias(path);
        let mut links = 0;
        loop {
            let mut steps = rest.components();
            let Some(step) = steps.next() else { break };
            let mut after = steps.as_path().to_path_buf();
            match step {
                Component::CurDir => {}
                Component::ParentDir => _ = real.pop(),
                Component::Prefix(_) | Component::RootDir => real.push(step),
                Component::Normal(name) => {
                    real.push(name);
                    // The folders above the root are known to be no links.
                    let is_on_the_way = root.starts_with(&real);
                    if !is_on_the_way && !real.starts_with(root) || links > MOST_LINKS {
                        return Err(io::ErrorKind::NotFound.into());
                    }
                    if !is_on_the_way && fs::symlink_metadata(&real)?.is_symlink() {
                        after = without_alias(&fs::read_link(&real)?).join(after);
                        real.pop();
                        links += 1;
                    }
                }
            }
            rest = after;
        }
        if real.starts_with(root) { Ok(real) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    /// The real path of a plain file. A device or a pipe might never end.
    pub fn real_file(&self, path: &Path) -> Option<PathBuf> {
        self.real_path(path).ok().filter(|real| real.is_file())
    }

    /// `admit` is told the size first.
    pub fn text<E: From<io::Error>>(
        &self,
        path: &Path,
        admit: impl FnOnce(u64) -> Result<(), E>,
    ) -> Result<String, E> {
        let real = self.real_file(path).ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        admit(fs::metadata(&real)?.len())?;
        let mut text = fs::read_to_string(real)?;
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(text)
    }
}

/// The real path, spelled as a path that came from a URL is. On Windows the system's spelling is another.
pub fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let respelled = cfg!(windows).then(|| Url::from_file_path(&real).ok()?.to_file_path().ok());
    Ok(respelled.flatten().unwrap_or(real))
}

/// The resolver sees no links, only what they lead to. It reads nothing but `package.json` files.
impl FileSystem for Disk {
    fn new() -> Disk {
        Disk::Whole
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    /// The resolver takes any failure here for a missing file, so one that is not valid is given as no JSON at all.
    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        match manifest::read(self, path) {
            Ok(fields) => Ok(fields.to_string()),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok("invalid".into()),
            Err(error) => Err(error),
        }
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        match self {
            Disk::Whole => fs::metadata(path),
            Disk::Folder { .. } => fs::metadata(self.real_path(path)?),
        }
        .map(Into::into)
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.real_path(path)
    }
}
