//! Modules from files.

use std::fs;
use std::path::Path;

use colobus::{Error, ModuleLoader, Object, Realm, Result};

/// A module's name is the real path of its file.
pub struct Files;

/// The name of the module in a file, or of code that has no file.
pub fn name_of(path: &Path) -> String {
    fs::canonicalize(path).as_deref().unwrap_or(path).display().to_string()
}

impl ModuleLoader for Files {
    type Text = String;

    fn resolve(&self, specifier: &str, referrer: &str) -> Result<String> {
        let path = fs::canonicalize(Path::new(referrer).with_file_name("").join(specifier));
        let path = path
            .map_err(|_| Error::new(format!("Cannot find module '{specifier}' imported from {referrer}")))?;
        Ok(path.display().to_string())
    }

    fn load(&self, _: &Realm, name: &str) -> Result<String> {
        let text =
            fs::read_to_string(name).map_err(|error| Error::new(format!("Cannot read {name}: {error}")))?;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    fn describe(&self, name: &str, meta: &Object) -> Result<()> {
        meta.set("filename", name)?;
        meta.set("dirname", Path::new(name).parent().map(|folder| folder.display().to_string()))
    }
}
