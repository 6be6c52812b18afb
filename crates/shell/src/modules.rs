//! Modules from files and `node_modules`.

use std::cell::OnceCell;
use std::fs;
use std::path::{self, Path};

use colobus::{Error, ModuleLoader, Object, Realm, Result};
use oxc_resolver::{ResolveError, ResolveOptions, Resolver};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

const ESCAPED_IN_URL: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'?').add(b'\\');

/// A module's name is the real path of its file.
#[derive(Default)]
pub struct Files(OnceCell<Resolver>);

fn resolver() -> Resolver {
    Resolver::new(ResolveOptions {
        condition_names: vec!["import".into()],
        main_fields: vec!["module".into(), "main".into()],
        extensions: vec![".js".into(), ".mjs".into()],
        builtin_modules: true,
        ..ResolveOptions::default()
    })
}

/// The name of the module in a file, or of code that has no file.
pub fn name_of(path: &Path) -> String {
    fs::canonicalize(path).as_deref().unwrap_or(path).display().to_string()
}

impl ModuleLoader for Files {
    type Text = String;

    fn resolve(&self, specifier: &str, referrer: &str) -> Result<String> {
        let referrer = path::absolute(Path::new(".").join(referrer))?;
        match self.0.get_or_init(resolver).resolve(referrer.parent().unwrap_or(&referrer), specifier) {
            Ok(found) => Ok(found.path().display().to_string()),
            Err(ResolveError::Builtin { .. }) => Err(Error::new(format!(
                "Cannot import '{specifier}': it is part of Node, and this is not Node"
            ))),
            Err(error) => Err(Error::new(format!("{error} imported from {}", referrer.display()))),
        }
    }

    fn load(&self, _: &Realm, name: &str) -> Result<String> {
        let text =
            fs::read_to_string(name).map_err(|error| Error::new(format!("Cannot read {name}: {error}")))?;
        Ok(crate::globals::without_mark(text))
    }

    fn describe(&self, name: &str, meta: &Object) -> Result<()> {
        meta.set("url", format!("file://{}", utf8_percent_encode(name, ESCAPED_IN_URL)))?;
        meta.set("filename", name)?;
        meta.set("dirname", Path::new(name).parent().map(|folder| folder.display().to_string()))
    }
}
