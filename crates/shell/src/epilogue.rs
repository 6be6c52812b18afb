//! What the shell tells about a run, however that ends.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use colobus::{Error, Realm, Result, unstable};

use crate::arguments::Arguments;
use crate::{explorer, globals, hooks};

pub struct Epilogue {
    has_stats: bool,
    has_report: bool,
    /// Opened before the run, so that none is wasted on a path that cannot be written. It stays open, or the
    /// reader of a pipe would leave.
    page: Option<(PathBuf, File)>,
}

fn failure(path: &std::path::Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

impl Epilogue {
    /// The error is a message for the user.
    pub fn new(arguments: &Arguments) -> Result<Epilogue, String> {
        let open = |path: &PathBuf| {
            let file = File::options().write(true).create(true).truncate(false).open(path);
            file.map(|file| (path.clone(), file)).map_err(|error| failure(path, &error))
        };
        let page = arguments.engine.explore.as_ref().map(open).transpose()?;
        Ok(Epilogue { has_stats: arguments.engine.stats, has_report: arguments.engine.explain, page })
    }

    pub fn write(&self, realm: &Realm) -> Result<()> {
        if self.has_stats {
            hooks::jit::print_stats(realm)?;
        }
        if self.has_report
            && let Some(report) = unstable::report(realm)?
        {
            write!(io::stderr(), "\n{report}")?;
        }
        let Some((path, _)) = &self.page else { return Ok(()) };
        let written = unstable::enter(realm, |cx| {
            let mut page = Vec::new();
            Ok(explorer::write_page(cx, &mut page).and_then(|()| globals::write_file(path, &page)))
        })?;
        written.map_err(|error| Error::new(failure(path, &error)))
    }
}
