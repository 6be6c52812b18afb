//! Modules from files and `node_modules`. A module's name is the real path of its file, or its URL if that has a
//! query or a fragment.

pub(crate) mod disk;
mod manifest;
mod search;

use std::fmt::Display;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use disk::Disk;
use oxc_resolver::ResolveError;
use percent_encoding::percent_decode_str;
use search::{Found, Search};
use url::{Position, Url};

use crate::class::{IfSend, SendProof};
use crate::loader::Verb;
use crate::{Error, ModuleFormat, ModuleLoader, Object, Realm, Result, SourceReader};

/// The name of the module, with no text, that stands for those that a package's `browser` field leaves out.
const EMPTY: &str = "colobus:empty";

/// A [`ModuleLoader`] for the files and the npm packages in a folder: ES modules, CommonJS and JSON.
///
/// ```no_run
/// let js = colobus::Runtime::new()?;
/// js.set_module_loader(colobus::Files::new("plugins")?.env([("NODE_ENV", "production")]));
/// let plugin = js.import("./main.js")?.wait()?;
/// # Ok::<(), colobus::Error>(())
/// ```
pub struct Files {
    search: Arc<Search>,
    inherits_env: bool,
    env: Vec<(String, String)>,
}

impl Files {
    /// Loads from `folder`, and reads nothing outside it, whatever a specifier, a link or a package says. The host's
    /// own specifiers, and the names of its scripts, are relative to that.
    pub fn new(folder: impl AsRef<Path>) -> Result<Files> {
        let folder = folder.as_ref();
        let disk = Disk::folder(folder);
        disk.map(Files::on)
            .map_err(|error| Error::new(format!("Cannot load modules from {}: {error}", folder.display())))
    }

    /// Loads any file that the process can read, starting from the working directory. It is for trusted scripts.
    pub fn unconfined() -> Files {
        Files::on(Disk::Whole)
    }

    fn on(disk: Disk) -> Files {
        Files { search: Arc::new(Search::new(disk, Vec::new())), inherits_env: false, env: Vec::new() }
    }

    /// Adds conditions for the `exports` and `imports` of packages, such as `"development"`.
    pub fn conditions(self, conditions: impl IntoIterator<Item = impl Into<String>>) -> Files {
        let all =
            self.search.conditions.iter().cloned().chain(conditions.into_iter().map(Into::into)).collect();
        Files { search: Arc::new(Search::new(self.search.disk.clone(), all)), ..self }
    }

    /// Adds variables to `process.env`, which starts empty.
    pub fn env(
        mut self,
        variables: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Files {
        for (name, value) in variables {
            let name = name.into();
            self.env.retain(|known| known.0 != name);
            self.env.push((name, value.into()));
        }
        self
    }

    /// Gives `process.env` this process's own variables too, but for those that [`Files::env`] sets.
    pub fn inherit_env(self) -> Files {
        Files { inherits_env: true, ..self }
    }
}

/// A clone remembers nothing of the files, so a new runtime sees them as they are then.
impl Clone for Files {
    fn clone(&self) -> Files {
        let search = Arc::new(Search::new(self.search.disk.clone(), self.search.conditions.clone()));
        Files { search, inherits_env: self.inherits_env, env: self.env.clone() }
    }
}

impl ModuleLoader for Files {
    type Text = String;

    fn resolve(&self, specifier: &str, referrer: &str) -> Result<String> {
        let base = url_of(&self.search.disk, referrer)?;
        let request =
            Request { search: &self.search, verb: Verb::Import, specifier, referrer: path_of(&base)? };
        let url = request.locate(&base)?;
        match url.scheme() {
            "file" => {}
            "node" => {
                return Err(
                    request.failure(ResolveError::Builtin { resolved: url.into(), is_runtime_module: true })
                );
            }
            _ if url.as_str() == EMPTY => return Ok(EMPTY.into()),
            _ => {
                return Err(refuse(specifier, "only files can be imported")
                    .with_code("ERR_UNSUPPORTED_ESM_URL_SCHEME"));
            }
        }
        match request.find(&path_of(&url)?.to_string_lossy())? {
            Found::File(path, _) => name_of(&path, suffix(&url)),
            Found::Nothing => Ok(EMPTY.into()),
        }
    }

    fn resolve_required(&self, specifier: &str, referrer: &str) -> Result<String> {
        let referrer = path_of(&url_of(&self.search.disk, referrer)?)?;
        match (Request { search: &self.search, verb: Verb::Require, specifier, referrer }).find(specifier)? {
            Found::File(path, _) => name_of(&path, ""),
            Found::Nothing => Ok(EMPTY.into()),
        }
    }

    fn load(&self, realm: &Realm, name: &str) -> Result<String> {
        if name == EMPTY {
            return Ok(String::new());
        }
        let path = file_of(&self.search.disk, name)?;
        if path.extension().is_some_and(|extension| extension == "node") {
            return Err(Error::new(format!("Cannot load {name}: Colobus has no native addons")));
        }
        let admit = |size: u64| realm.attempt(|cx| cx.reserve(size.min(u32::MAX.into()) as usize));
        self.search.disk.text(&path, admit).map_err(|error| match error.is_limit() {
            true => error,
            false => Error::new(format!("Cannot read {name}: {}", error.message())),
        })
    }

    fn format(&self, name: &str) -> Result<ModuleFormat> {
        if name == EMPTY {
            return Ok(ModuleFormat::CommonJs);
        }
        let path = file_of(&self.search.disk, name)?;
        Ok(match path.extension().and_then(|extension| extension.to_str()) {
            Some("mjs" | "mts") => ModuleFormat::Module,
            Some("cjs" | "cts") => ModuleFormat::CommonJs,
            Some("json") => ModuleFormat::Json,
            _ if path.parent().is_some_and(|folder| self.search.has_modules(folder)) => ModuleFormat::Module,
            _ => ModuleFormat::BySyntax,
        })
    }

    fn describe(&self, name: &str, meta: &Object) -> Result<()> {
        let url = url_of(&self.search.disk, name)?;
        let path = path_of(&url)?;
        meta.set("url", url.as_str())?;
        meta.set("filename", path.display().to_string())?;
        meta.set("dirname", path.parent().map(|folder| folder.display().to_string()))?;
        let search = self.search.clone();
        let resolve = move |specifier: String| -> Result<String> {
            let request = Request {
                search: &search,
                verb: Verb::Import,
                specifier: &specifier,
                referrer: path.clone(),
            };
            let found = request.locate(&url)?;
            if found.scheme() == "file"
                && let Some(real) = search.disk.real_file(&path_of(&found)?)
            {
                return Ok(file_url(&real, suffix(&found))?.into());
            }
            Ok(found.into())
        };
        meta.define("resolve", crate::Sendable(resolve))
    }

    fn environment(&self) -> Option<Vec<(String, String)>> {
        let mut variables = self.env.clone();
        if self.inherits_env {
            let own = std::env::vars_os()
                .map(|(name, value)| (name.display().to_string(), value.display().to_string()));
            variables.extend(own.filter(|(name, _)| self.env.iter().all(|given| given.0 != *name)));
        }
        Some(variables)
    }

    fn source_reader(&self) -> Option<SourceReader> {
        let disk = self.search.disk.clone();
        Some(Arc::new(move |name, most_bytes| {
            let admit = |size| match size <= most_bytes as u64 {
                true => Ok(()),
                false => Err(std::io::Error::from(std::io::ErrorKind::FileTooLarge)),
            };
            disk.text(&file_of(&disk, name).ok()?, admit).ok()
        }))
    }

    fn send_proof() -> Option<SendProof<Self>> {
        (&PhantomData).send_proof()
    }
}

/// One `import` or `require`.
struct Request<'a> {
    search: &'a Search,
    verb: Verb,
    specifier: &'a str,
    referrer: PathBuf,
}

impl Request<'_> {
    /// The URL that an import's specifier stands for. Only a package has to exist.
    fn locate(&self, base: &Url) -> Result<Url> {
        let specifier = self.specifier;
        let is_relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
        if is_relative || specifier == "." || specifier == ".." {
            return base.join(specifier).map_err(|error| refuse(specifier, error));
        }
        if let Ok(url) = Url::parse(specifier) {
            return Ok(url);
        }
        // A `#` at the start names one of a package's own imports.
        let suffix_start =
            specifier.match_indices(['?', '#']).map(|(index, _)| index).find(|&index| index > 0);
        let (name, suffix) = specifier.split_at(suffix_start.unwrap_or(specifier.len()));
        check_separators(name)?;
        match self.search.find(self.verb, self.folder(), &percent_decode_str(name).decode_utf8_lossy()) {
            Ok(Found::File(path, own_suffix)) => {
                file_url(&path, if suffix.is_empty() { &own_suffix } else { suffix })
            }
            Ok(Found::Nothing) => Url::parse(EMPTY).map_err(Error::new),
            Err(ResolveError::Builtin { resolved, .. }) => Url::parse(&resolved).map_err(Error::new),
            Err(error) => Err(self.failure(error)),
        }
    }

    fn folder(&self) -> &Path {
        self.referrer.parent().unwrap_or(&self.referrer)
    }

    fn find(&self, request: &str) -> Result<Found> {
        self.search.find(self.verb, self.folder(), request).map_err(|error| self.failure(error))
    }

    /// Words an error, with the `code` that Node has for it.
    fn failure(&self, error: ResolveError) -> Error {
        let Request { verb, specifier, .. } = *self;
        let referrer = self.referrer.display();
        let origin =
            format!("{} from {referrer}", if verb == Verb::Import { "imported" } else { "required" });
        let code = match &error {
            ResolveError::Builtin { .. } => {
                let error = verb.not_found(format!(
                    "Cannot {} '{specifier}' from {referrer}: Colobus has no Node modules",
                    verb.word()
                ));
                return if specifier.starts_with("node:") {
                    error.with_code("ERR_UNKNOWN_BUILTIN_MODULE")
                } else {
                    error
                };
            }
            ResolveError::Json(json) => {
                let problem = manifest::read(&self.search.disk, &json.path).err();
                let problem = problem.map_or(json.message.clone(), |problem| problem.to_string());
                let message =
                    format!("Cannot read {} for '{specifier}' {origin}: {problem}", json.path.display());
                return Error::new(message).with_code("ERR_INVALID_PACKAGE_CONFIG");
            }
            ResolveError::PackagePathNotExported { .. } => "ERR_PACKAGE_PATH_NOT_EXPORTED",
            ResolveError::PackageImportNotDefined(..) => "ERR_PACKAGE_IMPORT_NOT_DEFINED",
            ResolveError::InvalidPackageTarget(..) => "ERR_INVALID_PACKAGE_TARGET",
            ResolveError::InvalidModuleSpecifier(..) => "ERR_INVALID_MODULE_SPECIFIER",
            ResolveError::InvalidPackageConfig(_) | ResolveError::InvalidPackageConfigDirectory(_) => {
                "ERR_INVALID_PACKAGE_CONFIG"
            }
            _ => return verb.not_found(format!("Cannot find module '{specifier}' {origin}")),
        };
        Error::new(format!("{error} {origin}")).with_code(code)
    }
}

fn name_of(real: &Path, suffix: &str) -> Result<String> {
    match (suffix, real.to_str()) {
        ("", Some(name)) => Ok(name.into()),
        _ => Ok(file_url(real, suffix)?.into()),
    }
}

/// The file of the module with this name.
fn file_of(disk: &Disk, name: &str) -> Result<PathBuf> {
    if name.starts_with("file://") {
        return path_of(&Url::parse(name).map_err(Error::new)?);
    }
    Ok(disk.absolute(Path::new(name))?)
}

/// The URL of the module or the script with this name. Code that has no file counts as being where relative paths start.
fn url_of(disk: &Disk, name: &str) -> Result<Url> {
    if name.starts_with("file://") {
        return Url::parse(name).map_err(Error::new);
    }
    let path = file_of(disk, if name.is_empty() { "<host>" } else { name })?;
    file_url(&disk.real_path(&path).unwrap_or(path), "")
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

fn refuse(specifier: &str, reason: impl Display) -> Error {
    Error::new(format!("Cannot import '{specifier}': {reason}")).with_code("ERR_INVALID_MODULE_SPECIFIER")
}
