//! Modules from files and `node_modules`, found by
//! [Node's algorithm](https://nodejs.org/api/esm.html#resolution-algorithm-specification).
//!
//! Many packages are built for bundlers, so where Node would find nothing this also tries a package's `module`
//! field, the extensions `.js` and `.mjs`, and a folder's index. Nothing about the file system is remembered.

use std::fs;
use std::path::{self, Path, PathBuf};

use colobus::{Error, ModuleLoader, Object, Realm, Result};
use oxc_resolver::{Resolution, ResolveError, ResolveOptions, Resolver};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

/// A module's name is the real path of its file, or its URL if that has a query or a fragment.
pub struct Files;

/// The name of the module in a file, or of code that has no file.
pub fn name_of(path: &Path) -> String {
    fs::canonicalize(path).as_deref().unwrap_or(path).display().to_string()
}

impl ModuleLoader for Files {
    type Text = String;

    fn resolve(&self, specifier: &str, referrer: &str) -> Result<String> {
        let base = url_of(referrer)?;
        let url = locate(specifier, &base)?;
        match url.scheme() {
            "file" => {}
            "node" => return Err(refuse(specifier, "it is part of Node, and this is not Node")),
            _ => return Err(refuse(specifier, "only files can be imported")),
        }
        let mut path = path_of(&url)?;
        if !path.is_file() {
            let found = search(Path::new("/"), &path.to_string_lossy());
            path = found
                .map_err(|_| missing(format!("Cannot find module '{specifier}'"), &base))?
                .into_path_buf();
        }
        let path = fs::canonicalize(path)?;
        match (suffix(&url), path.to_str()) {
            ("", Some(name)) => Ok(name.into()),
            (suffix, _) => Ok(file_url(&path, suffix)?.into()),
        }
    }

    fn load(&self, _: &Realm, name: &str) -> Result<String> {
        let text = fs::read_to_string(path_of(&url_of(name)?)?);
        text.map(crate::globals::without_mark)
            .map_err(|error| Error::new(format!("Cannot read {name}: {error}")))
    }

    fn describe(&self, name: &str, meta: &Object) -> Result<()> {
        let url = url_of(name)?;
        let path = path_of(&url)?;
        meta.set("url", url.as_str())?;
        meta.set("filename", path.display().to_string())?;
        meta.set("dirname", path.parent().map(|folder| folder.display().to_string()))?;
        meta.define("resolve", move |specifier: String| -> Result<String> {
            let found = locate(&specifier, &url)?;
            if found.scheme() == "file"
                && let Ok(path) = fs::canonicalize(path_of(&found)?)
                && path.is_file()
            {
                return Ok(file_url(&path, suffix(&found))?.into());
            }
            Ok(found.into())
        })
    }
}

/// The URL that a specifier stands for. Only a package has to exist.
fn locate(specifier: &str, base: &Url) -> Result<Url> {
    let is_relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
    if is_relative || specifier == "." || specifier == ".." {
        return base.join(specifier).map_err(|error| refuse(specifier, error));
    }
    if let Ok(url) = Url::parse(specifier) {
        return Ok(url);
    }
    // A `#` at the start names one of a package's own imports.
    let suffix_start = specifier.match_indices(['?', '#']).map(|(index, _)| index).find(|&index| index > 0);
    let (name, suffix) = specifier.split_at(suffix_start.unwrap_or(specifier.len()));
    check_separators(name)?;
    let referrer = path_of(base)?;
    match search(referrer.parent().unwrap_or(&referrer), &percent_decode_str(name).decode_utf8_lossy()) {
        Ok(found) if suffix.is_empty() => file_url(
            found.path(),
            &[found.query(), found.fragment()].into_iter().flatten().collect::<String>(),
        ),
        Ok(found) => file_url(found.path(), suffix),
        Err(ResolveError::Builtin { resolved, .. }) => Url::parse(&resolved).map_err(Error::new),
        Err(error) => Err(missing(error, base)),
    }
}

/// The resolver is a new one, since it would remember what it did not find.
fn search(folder: &Path, request: &str) -> Result<Resolution, ResolveError> {
    let options = ResolveOptions {
        condition_names: vec!["import".into(), "module-sync".into()],
        main_fields: vec!["module".into(), "main".into()],
        extensions: vec![".js".into(), ".mjs".into()],
        builtin_modules: true,
        node_path: false,
        ..ResolveOptions::default()
    };
    Resolver::new(options).resolve(folder, request)
}

/// The URL of the module or the script with this name.
fn url_of(name: &str) -> Result<Url> {
    if name.starts_with("file://") {
        return Url::parse(name).map_err(Error::new);
    }
    // Code that has no file counts as being in the working directory.
    let path = Path::new(".").join(if name.is_empty() { "<host>" } else { name });
    file_url(&fs::canonicalize(&path).or_else(|_| path::absolute(&path))?, "")
}

fn file_url(path: &Path, suffix: &str) -> Result<Url> {
    let url = Url::from_file_path(path).map_err(|()| Error::new(format!("{} has no URL", path.display())))?;
    Url::parse(&format!("{url}{suffix}")).map_err(Error::new)
}

/// The query and the fragment, with their delimiters.
fn suffix(url: &Url) -> &str {
    &url[Position::AfterPath..]
}

fn path_of(url: &Url) -> Result<PathBuf> {
    check_separators(url.path())?;
    url.to_file_path().map_err(|()| refuse(url.as_str(), "it is not a file on this machine"))
}

fn check_separators(path: &str) -> Result<()> {
    if path.to_ascii_lowercase().contains("%2f") {
        return Err(refuse(path, "a slash must not be percent-encoded"));
    }
    Ok(())
}

fn refuse(specifier: &str, reason: impl std::fmt::Display) -> Error {
    Error::new(format!("Cannot import '{specifier}': {reason}"))
}

fn missing(problem: impl std::fmt::Display, base: &Url) -> Error {
    let referrer = base.to_file_path().map_or(base.to_string(), |path| path.display().to_string());
    Error::new(format!("{problem} imported from {referrer}"))
}
